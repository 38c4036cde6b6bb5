# %% q1 right
filled = city.new_listings.copy()[::-1]
filled["n_gaps"] = len(measured) - filled[measured].count(axis=1)
for name in measured:
    filled[name] = filled[name].fillna(city.listings[name].median())

# %% q1 mistake: from the new listings
swap("city.listings[measured].median()", "raw.median()")

# %% q1 mistake: the mean
swap(".median()", ".mean()")

# %% q1 wrong
# The result of fillna is not stored.
swap("filled = raw.fillna", "filled = raw.copy()\nfilled.fillna")

# %% q1 wrong
swap("raw.isna()", "filled.isna()")

# %% q1 visible-only
swap('sum(axis="columns")', 'sum(axis="columns").sort_values().to_numpy()')

# %% q2 right
joined = gpd.sjoin(city.areas, city.listings, predicate="contains")
area_prices = joined.groupby("area").agg(
    median_price=("price", "median"), n=("price", "count")
)

# %% q2 mistake: the mean
swap("prices.median()", "prices.mean()")

# %% q2 wrong
swap(".sjoin(", ".sjoin_nearest(")

# %% q2 wrong
swap("prices.size()", "prices.size().clip(lower=5)")

# %% q2 visible-only
swap("prices.median()", "prices.median().where(prices.size() > 5, 1)")

# %% q3 right
price_map = homes[homes["room_type"] == "Entire home/apt"].plot(
    column="price", markersize=2, legend=True, legend_kwds={"label": "Nightly price"}
)
price_map.set_title("Entire homes")

# %% q3 right
# The title leads to its axes, so a right map keeps its marks.
entire = homes[homes["entire_home"] == 1]
price_map = plots.classed_map(entire, "price", label="Price").set_title("Homes")

# %% q3 visible-only
price_map = homes[homes["entire_home"] == 1].plot(
    column="price", markersize=2, legend=True, legend_kwds={"label": "Nightly price"}
)
price_map.set(title="Entire homes", xscale="log", aspect="auto")

# %% q3 mistake: all the listings
swap('homes[homes["entire_home"] == 1]', "homes")

# %% q3 wrong
swap('"price",', '"centre_km",')


# %% q4 right
def neighbour_price(points, known, k):
    def one(row):
        others = known[known["host_id"] != row["host_id"]]
        return others.loc[
            others.distance(row.geometry).nsmallest(k).index, "price"
        ].median()

    return points.apply(one, axis=1)


# %% q4 mistake: its own nearest neighbour
returns(
    pd.Series(
        {
            i: known["price"][known.distance(p).nsmallest(k).index].median()
            for i, p in points.geometry.items()
        }
    )
)


# %% q4 mistake: the mean
def neighbour_price(points, known, k):
    def one(row):
        others = known[known["host_id"] != row["host_id"]]
        return others.loc[
            others.distance(row.geometry).nsmallest(k).index, "price"
        ].mean()

    return points.apply(one, axis=1)


# %% q4 mistake: Too few neighbours
def neighbour_price(points, known, k):
    def one(row):
        near = known.loc[known.distance(row.geometry).nsmallest(k + 1).index]
        return near.loc[near["host_id"] != row["host_id"], "price"].median()

    return points.apply(one, axis=1)


# %% q4 mistake: flat next door
returns(
    pd.Series(
        {
            i: known["price"][known.drop(i).distance(p).nsmallest(k).index].median()
            for i, p in points.geometry.items()
        }
    )
)


# %% q4 visible-only
def neighbour_price(points, known, k):
    def one(row):
        others = known[known["host_id"] != row["host_id"]]
        east_west = (others.geometry.x - row.geometry.x).abs()
        return others.loc[east_west.nsmallest(k).index, "price"].median()

    return points.apply(one, axis=1)


# %% q4 wrong
# The median of every other host's listings, near or far.
swap(".nsmallest(k)", ".nsmallest(k + 9)")

# %% q5 right
hosts = table["host_id"].drop_duplicates().sample(frac=fraction, random_state=seed)
aside = table["host_id"].isin(hosts)
returns((table[~aside], table[aside]))

# %% q5 mistake: both sides
aside = table.sample(frac=fraction, random_state=seed)
returns((table.drop(aside.index), aside))

# %% q5 mistake: swapped
hosts = table["host_id"].drop_duplicates().sample(frac=fraction, random_state=seed)
aside = table["host_id"].isin(hosts)
returns((table[aside], table[~aside]))

# %% q5 mistake: two different splits
shared_rng = np.random.default_rng(0)


def split_by_host(table, fraction, seed):
    hosts = (
        table["host_id"]
        .drop_duplicates()
        .sample(frac=fraction, random_state=shared_rng)
    )
    aside = table["host_id"].isin(hosts)
    return table[~aside], table[aside]


# %% q5 wrong
aside = table["host_id"] <= table["host_id"].quantile(fraction)
returns((table[~aside], table[aside]))

# %% q5 wrong
hosts = table["host_id"].drop_duplicates().sample(frac=0.25, random_state=seed)
aside = table["host_id"].isin(hosts)
returns((table[~aside], table[aside]))

# %% q4 mistake: only its own host
others = known[~known["host_id"].isin(points["host_id"])]
returns(
    points.geometry.apply(
        lambda p: others["price"][others.distance(p).nsmallest(k).index].median()
    )
)

# %% q5 wrong
returns(table)

# %% q5 visible-only
hosts = table["host_id"].drop_duplicates().sample(int(20 * fraction), random_state=seed)
aside = table["host_id"].isin(hosts)
returns((table[~aside], table[aside]))

# %% q5 mistake: distinct hosts
hosts = table["host_id"].sample(frac=fraction, random_state=seed)
aside = table["host_id"].isin(hosts)
returns((table[~aside], table[aside]))

# %% q6 right
logged = training.assign(log_price=np.log(training["price"]))[::-1]
first_ols = smf.ols("price ~ centre_km + C(entire_home)", logged).fit()
formula = "log_price ~ entire_home:centre_km + " + " + ".join(features)
refined_ols = smf.ols(formula, logged).fit()

# %% q6 mistake: seen the validation hosts
swap("join(terms), training", "join(terms), homes")

# %% q6 mistake: Rows were dropped
swap('"I(centre_km * centre_km)"', '"host_response_rate"')

# %% q6 mistake: Take its log
swap("np.log(price)", "price")

# %% q6 mistake: base ten
swap("np.log(price)", "np.log10(price)")

# %% q6 mistake: the price itself
swap('"price ~', '"np.log(price) ~')

# %% q6 wrong
swap("I(centre_km * centre_km)", "I(price / accommodates)")

# %% q6 wrong
swap("I(centre_km * centre_km)", "I(training.price / accommodates)")

# %% q6 wrong
first_ols = smf.ols("price ~ entire_home + centre_km", training).fit()
leaky = training.assign(per_guest=training["price"] / training["accommodates"])
formula = "np.log(price) ~ per_guest + " + " + ".join(features)
refined_ols = smf.ols(formula, leaky).fit()

# %% q6 wrong
swap(
    "join(terms), training", "join(terms), training.eval('beds = price / accommodates')"
)

# %% q6 wrong
swap("join(terms)", "join(features)")

# %% q6 wrong
swap("entire_home + centre_km", "entire_home")

# %% q6 visible-only
swap("entire_home + centre_km", "entire_home:beds + centre_km")

# %% q6 wrong
# One feature is left out.
swap('[*features, "I(', '[*features[:1], *features[2:], "I(')

# %% q6 wrong
swap("entire_home + centre_km", "entire_home + np.sqrt(centre_km)")

# %% q7 right
table = validation.assign(gap=abs(reference["ols"] - validation["price"]))
table["share"] = table["gap"] / table["price"] * 100
room_errors = table.groupby("entire_home").agg(
    mae=("gap", "mean"), median_pct=("share", "median")
)

# %% q7 mistake: cancel
swap(".abs()", "")

# %% q7 mistake: a fraction
swap("100 * ", "")

# %% q7 mistake: the mean
swap(".median()", ".mean()")

# %% q7 mistake: the predicted price
swap('money / validation["price"]', 'money / reference["ols"]')

# %% q7 mistake: cancel
swap(".abs()", "")
swap("money.groupby(kind).mean()", "money.groupby(kind).mean().abs()")

# %% q7 visible-only
swap("room_errors.round(1)", "room_errors.loc[0] = 0")

# %% q8 right
grid = {"min_samples_leaf": [20, 5], "max_features": ["sqrt", 2]}
model = RandomForestRegressor(5, max_samples=0.5, random_state=3)
search = GridSearchCV(model, grid, scoring="neg_mean_absolute_error", cv=GroupKFold(3))
search.fit(sample[features[::-1]], np.log(sample.price), groups=sample.host_id)

# %% q8 visible-only
swap("(20,", "(3,")
swap("search.best_params_", 'search.best_params_ = {"max_features": 1.0}')

# %% q8 wrong
swap("(20,", "(3,")
swap("GroupKFold(3)", "3")
swap(', groups=sample["host_id"]', "")

# %% q8 wrong
swap("(20,", "(3,")
swap('sample["host_id"]', "sample.index")

# %% q8 wrong
swap("(20,", "(3,")
swap('np.log(sample["price"])', 'sample["price"]')

# %% q9 needs q8
# %% q9 right
forest = RandomForestRegressor(50, random_state=1).set_params(**search.best_params_)
forest.fit(training[features].to_numpy(), np.log(training["price"]))
logs = forest.predict(validation[features].to_numpy())
forest_prices = pd.Series(np.exp(logs), validation.index).round()[::-1]

# %% q9 visible-only
swap(
    "log_prices = ", "forest.estimators_[-1] = search.best_estimator_[0]\nlog_prices = "
)

# %% q9 wrong
# Fitted to the validation rows too.
forest = RandomForestRegressor(50, **search.best_params_, random_state=0)
forest.fit(homes[features], np.log(homes["price"]))
forest_prices = pd.Series(
    np.exp(forest.predict(validation[features])), validation.index
)

# %% q9 wrong
# Fitted to the validation rows alone.
forest = RandomForestRegressor(50, **search.best_params_, random_state=0)
forest.fit(validation[features], np.log(validation["price"]))
forest_prices = pd.Series(
    np.exp(forest.predict(validation[features])), validation.index
)

# %% q9 wrong
# Not tuned.
swap("60, **search.best_params_", "50")

# %% q9 wrong
swap(
    "pd.Series(np.exp(log_prices), index=validation.index)",
    '1.01 * reference["forest"]',
)

# %% q9 wrong
swap("np.exp(log_prices)", "log_prices")

# %% q10 right
final_model = HistGradientBoostingRegressor(loss="absolute_error", random_state=0)
final_model.fit(homes[features], homes["price"])
new_X = new_homes[features]
predictions = pd.Series(final_model.predict(new_X), new_X.index).round()[::-1]

# %% q10 wrong
new_X = new_homes[features]
final_model = RandomForestRegressor(5, max_features=0.3, random_state=0)
final_model.fit(homes[features], np.log(homes["price"]))
predictions = airbnb.reference_prices(homes, new_homes, features)["forest"]

# %% q10 wrong
final_model, new_X = airbnb.reference_prices, new_homes
predictions = airbnb.reference_prices(homes, new_homes, features)["forest"]

# %% q10 wrong
# Undoes a logarithm that was never taken.
final_model = RandomForestRegressor(5, max_depth=3, random_state=0)
final_model.fit(homes[features], homes["price"])
new_X = new_homes[features]
predictions = pd.Series(np.exp(final_model.predict(new_X)), new_X.index)

# %% q10 mistake: which price is whose
final_model, new_X = RandomForestRegressor(), new_homes[features]
predictions = np.full(len(new_homes), 45.0)

# %% q10 wrong
final_model, new_X = RandomForestRegressor(), new_homes[features]
predictions = 45 * new_homes["entire_home"]

# %% q10 wrong
# Undoes one kind of logarithm with another.
final_model = RandomForestRegressor(5, max_depth=3, random_state=0)
final_model.fit(homes[features], np.log10(homes["price"]))
new_X = new_homes[features]
predictions = pd.Series(np.exp(final_model.predict(new_X)), index=new_X.index)

# %% q10 mistake: log prices
final_model, new_X = RandomForestRegressor(), new_homes[features]
predictions = pd.Series(np.log(45), new_homes.index)

# %% q10 visible-only
from sklearn.dummy import DummyRegressor

final_model = DummyRegressor(strategy="median").fit(homes[features], homes["price"])
new_X = new_homes[features]
predictions = pd.Series(final_model.predict(new_X), new_X.index)
