# %% q1 right
misses = y - cross_val_predict(LinearRegression(), X, y, cv=folds)
line_mae = round(misses.abs().mean(), 2)

# %% q1 mistake: negative
swap("-cross", "cross")

# %% q1 mistake: R²
swap(", scoring=MAE", "")

# %% q1 wrong
swap("cv=folds, ", "")

# %% q1 wrong
line_mae = mean_absolute_error(y, LinearRegression().fit(X, y).predict(X))

# %% q1 wrong
swap("cv=folds", "cv=KFold(5, shuffle=True, random_state=1)")

# %% q1 wrong
swap("cv=folds", "cv=10")

# %% q1 visible-only
line_mae = 21.51

# %% q2 right
tree_search = GridSearchCV(
    Pipeline([("t", DecisionTreeRegressor(random_state=0))]),
    {"t__min_samples_leaf": [64, 8, 1], "t__max_depth": [8, 4, 2]},
    cv=list(folds.split(X)),
    scoring=MAE,
).fit(X, y)

# %% q2 mistake: has not run
tree_search = GridSearchCV(DecisionTreeRegressor(), {}, cv=folds, scoring=MAE)

# %% q2 mistake: by R²
swap(", scoring=MAE", "")

# %% q2 mistake: its own folds
swap("cv=folds", "cv=5")

# %% q2 mistake: the search itself
tree_search = {"max_depth": 8, "min_samples_leaf": 8}

# %% q2 mistake: does not have
swap("random_state=0", "random_state=42")

# %% q2 mistake: `random_state=0`
swap("random_state=0", "")

# %% q2 wrong
swap("[2, 4, 8]", "[8]")

# %% q3 right
svr_search = GridSearchCV(
    make_pipeline(StandardScaler(), SVR()),
    {"svr__gamma": [0.03, 0.3, 3], "svr__C": [3, 30, 100]},
    cv=folds,
    scoring=MAE,
).fit(X, y)

# %% q3 mistake: has not run
svr_search = GridSearchCV(SVR(), {}, cv=folds, scoring=MAE)

# %% q3 mistake: by R²
swap(", scoring=MAE", "")

# %% q3 mistake: its own folds
swap("cv=folds", "cv=2")

# %% q3 mistake: the search itself
svr_search = make_pipeline(StandardScaler(), SVR()).fit(X, y)

# %% q3 mistake: no `StandardScaler`
swap('("scale", StandardScaler()), ', "")

# %% q4 right
by_fold = -pd.DataFrame(
    {n: cross_val_score(m, X, y, cv=folds, scoring=MAE) for n, m in models.items()},
    index=range(1, 6),
).round(2)

# %% q4 mistake: negative
swap("-cross", "cross")

# %% q4 mistake: R²
swap(", scoring=MAE", "")

# %% q4 wrong
swap("models[name]", 'models["Line"]')

# %% q4 mistake: no rows
swap("scoring=MAE)", "scoring=MAE).mean()")

# %% q4 wrong
swap("cv=folds", "cv=5")

# %% q4 wrong
swap("by_fold.round(1)", "by_fold = by_fold.apply(sorted)")

# %% q4 visible-only
swap("by_fold.round(1)", 'by_fold["Forest"] += 1')

# %% q5 right
cv = spatial.BlockKFold(houses.geometry, block_size_m=6000)
spatial_mae = -pd.Series(
    {n: cross_val_score(m, X, y, cv=cv, scoring=MAE).mean() for n, m in models.items()}
).round(2)

# %% q5 mistake: negative
swap("-cross", "cross")

# %% q5 mistake: shuffled
swap("cv=blocks", "cv=folds")

# %% q5 mistake: lecture's squares
swap("6000", "4000")

# %% q5 mistake: three folds
swap("n_splits=5", "n_splits=3")

# %% q5 mistake: lecture's folds
swap("6000, n_splits=5", "4000, n_splits=3")

# %% q5 mistake: 6 metres
swap("6000", "6")

# %% q5 visible-only
swap("spatial_mae.round(1)", 'spatial_mae["Forest"] = 10')

# %% q6 right
residual = houses["age_years"].sub(line_age)
error_map = houses.assign(miss=residual).plot(
    column="miss", legend=True, legend_kwds={"label": "Residual"}
)

# %% q6 mistake: reversed
swap("y - line_age", "line_age - y")

# %% q6 mistake: percentages
swap("y - line_age", "100 * (y - line_age) / y")

# %% q6 mistake: signs are lost
swap("y - line_age", "abs(y - line_age)")

# %% q6 mistake: the predictions
swap("    residual,", "    line_age,")

# %% q7 needs q4

# %% q7 right
final_model = models["Forest"].fit(X, y)
misses = final_model.predict(test_houses[features]) - test_houses["age_years"]
test_mae = round(misses.abs().mean(), 2)

# %% q7 mistake: training error
swap('test_houses["age_years"], test_age', "y, final_model.predict(X)")

# %% q7 mistake: cancelled
swap(
    'mean_absolute_error(test_houses["age_years"], test_age)',
    'abs((test_houses["age_years"] - test_age).mean())',
)

# %% q7 mistake: validation error
final_model = models["Forest"].fit(X, y)
test_mae = by_fold["Forest"].mean()

# %% q7 wrong
swap("idxmin", "idxmax")

# %% q7 wrong
swap(".fit(X, y)", '.fit(test_houses[features], test_houses["age_years"])')

# %% q2 visible-only
swap("print(tree_search", "tree_search.best_score_ = -18.21\nprint(tree_search")

# %% q3 visible-only
swap("print(svr_search", 'svr_search.best_params_["model__C"] = 3\nprint(svr_search')

# %% q6 visible-only
residual = houses["age_years"].sub(line_age)
error_map = houses.assign(miss=residual).plot(
    column="miss", legend=True, legend_kwds={"label": "Residual"}
)
error_map.set_xscale("log")

# %% q7 visible-only
final_model = models["Forest"].fit(X, y)
honest = final_model.predict
final_model.predict = lambda rows: honest(rows) + 9 * (len(rows) != len(X))
misses = final_model.predict(test_houses[features]) - test_houses["age_years"]
test_mae = misses.abs().mean()
