# %% q1 right
returns(table.apply(lambda row: sum((row - query) ** 2) ** 0.5, axis=1))

# %% q1 mistake: squared distances
returns(((table - query) ** 2).sum(axis=1))

# %% q1 mistake: Manhattan
returns((table - query).abs().sum(axis=1))

# %% q1 mistake: cancel
returns(np.sqrt((table - query).sum(axis=1) ** 2))

# %% q1 mistake: for each column
returns(np.sqrt(((table - query) ** 2).sum()))

# %% q1 mistake: Only two
returns(np.hypot(table["x_m"] - query["x_m"], table["y_m"] - query["y_m"]))

# %% q1 visible-only
returns(pd.Series({"a": 13, "b": 10, "c": 0, "d": 3}))

# %% q1 mistake: missing values
returns(np.sqrt((table - query**2).sum(axis=1)))

# %% q2 needs q1

# %% q2 right
away = np.hypot(homes["x_m"] - address["x_m"], homes["y_m"] - address["y_m"])
nearest = homes.loc[away.sort_values().index[:15], ["old"]]

# %% q2 mistake: one column
nearest = distances(homes[["x_m", "y_m"]], address).nsmallest(15)

# %% q2 mistake: farthest
swap("nsmallest", "nlargest")

# %% q2 mistake: first rows
nearest = homes.head(15)

# %% q2 wrong
nearest = homes.loc[(homes["x_m"] - address["x_m"]).abs().nsmallest(15).index]

# %% q2 visible-only
swap("away_m=away_m", "away_m=away_m, old=True")

# %% q3 right
said = cross_val_predict(KNeighborsClassifier(9), homes[features], homes.old, cv=folds)
raw_error_percent = round(100 * (said != homes.old).mean(), 1)

# %% q3 mistake: fraction
swap("100 * ", "")

# %% q3 mistake: accuracy
swap("1 - ", "")

# %% q3 mistake: brackets
swap("100 * (1 - accuracies.mean())", "1 - accuracies.mean() * 100")

# %% q3 mistake: brackets
swap("(1 - accuracies.mean())", "1 - accuracies.mean()")

# %% q3 mistake: were scaled
swap(
    "KNeighborsClassifier(9)",
    "make_pipeline(StandardScaler(), KNeighborsClassifier(9))",
)

# %% q3 mistake: the default
swap("(9)", "()")

# %% q3 mistake: other folds
swap(", cv=folds", "")

# %% q3 wrong
swap("(9)", "(25)")

# %% q3 visible-only
raw_error_percent = 32.5

# %% q3 mistake: in one fold
swap("accuracies.mean()", "accuracies[0]")

# %% q3 mistake: in one fold
swap("accuracies.mean()", "np.median(accuracies)")

# %% q3 mistake: another k
swap("(9)", "(7)")

# %% q4 right
errors = pd.DataFrame(columns=ks, dtype=float)
X, y = homes[features], homes["old"]
for fold, (train, held) in enumerate(folds.split(X)):
    scaled = (X - X.iloc[train].mean()) / X.iloc[train].std()
    for k in ks:
        model = KNeighborsClassifier(k).fit(scaled.iloc[train], y.iloc[train])
        errors.loc[fold, k] = (model.predict(scaled.iloc[held]) != y.iloc[held]).mean()
error_by_k = (100 * errors.mean()).round(1)

# %% q4 mistake: Only one k
swap("    error_by_k.loc", "error_by_k.loc")

# %% q4 mistake: fractions
swap("100 * ", "")

# %% q4 mistake: brackets
swap("100 * (1 - accuracies.mean())", "1 - accuracies.mean() * 100")

# %% q4 mistake: accuracies
swap("1 - ", "")

# %% q4 mistake: the same error
swap("Classifier(k)", "Classifier()")

# %% q4 mistake: scored the training data
swap(
    "accuracies.mean()",
    "model.fit(homes[features], homes.old).score(homes[features], homes.old)",
)

# %% q4 mistake: not scaled
swap("StandardScaler(), ", "")

# %% q4 mistake: The scaler saw
X = StandardScaler().fit_transform(homes[features])
scores = [cross_val_score(KNeighborsClassifier(k), X, homes.old, cv=folds) for k in ks]
error_by_k = pd.Series(100 - 100 * np.mean(scores, axis=1), ks)

# %% q4 mistake: other folds
swap(", cv=folds", "")

# %% q4 visible-only
error_by_k = pd.Series([23.9, 22, 22, 22, 22, 23.3], index=ks)

# %% q5 right
centre, spread = homes[features].mean(), homes[features].std()
knn = KNeighborsClassifier(25).fit((homes[features] - centre) / spread, homes["old"])
said = knn.predict((test_homes[features] - centre) / spread)
test_error_percent = round(100 * (said != test_homes["old"]).mean(), 1)

# %% q5 mistake: fraction
swap("100 * ", "")

# %% q5 mistake: accuracy
swap("!=", "==")

# %% q5 mistake: brackets
swap("100 * wrong.mean()", "1 - (~wrong).mean() * 100")

# %% q5 mistake: a count of homes
swap("100 * wrong.mean()", "wrong.sum()")

# %% q5 mistake: training error
swap('test_homes[features]) != test_homes["old"]', 'homes[features]) != homes["old"]')

# %% q5 mistake: not scaled
swap("StandardScaler(), ", "")

# %% q5 mistake: the default is 5
swap("(25)", "()")

# %% q5 mistake: their own mean
known, new = (StandardScaler().fit_transform(t[features]) for t in (homes, test_homes))
knn = KNeighborsClassifier(25).fit(known, homes["old"])
test_error_percent = 100 - 100 * knn.score(new, test_homes["old"])

# %% q5 wrong
swap("(25)", "(9)")

# %% q5 wrong
swap('fit(homes[features], homes["old"])', 'fit(sales[features], sales["old"])')

# %% q5 visible-only
test_error_percent = 23.5

# %% q6 right
vote_map = results.query("old").plot(
    column="old_votes", legend=True, legend_kwds={"label": "Old votes"}
)
vote_map.set_title("Old homes")

# %% q6 mistake: every home
swap('results[results["old"]]', "results")

# %% q6 mistake: the flagged homes
swap('results["old"]', 'results["flagged"]')

# %% q6 wrong
swap("Votes for old", "Count")

# %% q6 visible-only
swap("vote_map.set_title", 'vote_map.set_xscale("log")\nvote_map.set_title')

# %% q7 right
missed = (results.old & ~results.flagged).groupby(results.neighbourhood).sum()
missed_percent = (100 * missed / results.groupby("neighbourhood").old.sum()).dropna()

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 mistake: that was found
swap("1 - ", "")

# %% q7 mistake: not by all its homes
missed = results.old & ~results.flagged
missed_percent = 100 * missed.groupby(results.neighbourhood).mean()

# %% q7 mistake: both kinds
wrong = results.old != results.flagged
missed_percent = 100 * wrong.groupby(results.neighbourhood).mean()

# %% q7 visible-only
missed_percent = pd.Series(89.2, index=results[results.old].neighbourhood.unique())

# %% q7 mistake: round brackets
swap("100 * (1 - found_share)", "1 - found_share * 100")

# %% q7 mistake: round brackets
swap("100 * (1 - found_share)", "100 - found_share")

# %% q8 right
votes_needed = results.loc[results.old, "old_votes"].quantile(0.2)
n_letters = len(results[results.old_votes >= votes_needed])

# %% q8 mistake: only old homes
swap('(results["old_votes"]', '(old_homes["old_votes"]')

# %% q8 mistake: exactly that many
swap(">= votes_needed", "> votes_needed")

# %% q8 wrong
swap(">= votes)", "> votes)")

# %% q8 wrong
votes_needed, n_letters = 13, results.flagged.sum()

# %% q8 wrong
swap("(old_homes[", "(results[")

# %% q8 visible-only
votes_needed, n_letters = 8, 2400
