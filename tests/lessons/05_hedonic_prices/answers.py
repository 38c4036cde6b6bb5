# %% q1 right
shapes = neighbourhoods.set_index("neighbourhood").geometry
inside = {name: stays.within(shape).sum() for name, shape in shapes.items()}
n_in_area = flats["neighbourhood"].map(inside)

# %% q1 mistake: for each area
n_in_area = stays.sjoin(neighbourhoods)["neighbourhood"].value_counts()

# %% q1 mistake: are missing
swap(".fillna(0)", "")

# %% q1 mistake: were dropped
swap(".fillna(0)", ".dropna()")

# %% q1 mistake: counts the flats
n_in_area = flats["neighbourhood"].map(flats["neighbourhood"].value_counts())

# %% q1 mistake: all the reviews
swap("stays.sjoin", "reviews.sjoin")

# %% q1 visible-only
swap(".fillna(0)", ".fillna(0).clip(upper=120)")

# %% q2 right
circles = flats[["geometry"]].set_geometry(flats.buffer(500))
n_in_buffer = circles.sjoin(stays, how="left").groupby(level=0)["date"].count()

# %% q2 mistake: swapped
swap("flats, stays", "stays, flats")

# %% q2 mistake: all the reviews
swap("stays", "reviews")

# %% q2 mistake: lecture's radius
swap("500", "1000")

# %% q2 visible-only
n_in_buffer = pd.Series(55, index=flats.index)

# %% q3 right
metres = KDTree(stays.get_coordinates()).query(flats.get_coordinates(), 5)[0]
nearest_km = pd.Series(metres.mean(axis=1) / 1000, flats.index).sort_values()

# %% q3 mistake: in metres
swap(" / 1000", "")

# %% q3 mistake: swapped
swap("flats, stays", "stays, flats")

# %% q3 mistake: all the reviews
swap("stays", "reviews")

# %% q3 mistake: only the nearest
swap(", k=5", "")

# %% q3 mistake: as in the lecture
swap("k=5", "k=3")

# %% q3 visible-only
nearest_km = pd.Series(0.1312, index=flats.index)

# %% q4 needs q3

# %% q4 right
distance_map = flats.plot(
    column=nearest_km, legend=True, legend_kwds={"label": "Distance (km)"}
)

# %% q4 mistake: shows prices
swap("nearest_km", '"price"')

# %% q4 visible-only
nearest_km = flats["price"]
distance_map = plots.classed_map(flats, nearest_km, label="km")

# %% q4 wrong
swap(" (km)", "")

# %% q5 right
test_types = test_flats["property_type"].copy()
times = test_types.map(training["property_type"].value_counts()).fillna(0)
test_types[times < 3] = "Rare"

# %% q5 wrong
test_types = test_flats["property_type"]

# %% q5 mistake: counts the types in
swap("training[", "test_flats[")

# %% q5 mistake: never appear
times = training["property_type"].value_counts()
test_types = test_flats["property_type"].replace(list(times.index[times < 3]), "Rare")

# %% q5 mistake: Too many
swap(">= 3", ">= 20")

# %% q5 mistake: exactly
swap(">= 3", "> 3")

# %% q5 wrong
swap('"Rare"', '"Other"')

# %% q5 visible-only
swap('"Rare")', '"Rare").sort_values().set_axis(types.index)')

# %% q6 right
maes = {}
for name in sorted(exposures):
    logs = smf.ols(f"{size_formula} + {name}", training).fit().predict(validation)
    maes[name] = round(np.mean(abs(np.exp(logs) - validation.price)), 2)
mae_by_exposure = pd.Series(maes)

# %% q6 mistake: Only the last
swap("    mae_by_exposure.loc", "mae_by_exposure.loc")

# %% q6 mistake: size alone
swap("fit.predict", "size_fit.predict")

# %% q6 mistake: still logarithms
swap("np.exp", "")

# %% q6 mistake: cancelled
swap(".abs()", "")

# %% q6 mistake: scores the training
swap(
    "validation))\n    mae_by_exposure.loc[name] = (validation",
    "training))\n    mae_by_exposure.loc[name] = (training",
)

# %% q6 mistake: scores the test
swap(
    "validation))\n    mae_by_exposure.loc[name] = (validation",
    "test_flats))\n    mae_by_exposure.loc[name] = (test_flats",
)

# %% q6 mistake: fitted to
swap("name, training", "name, validation")

# %% q6 mistake: formula grew
swap(
    'fit = smf.ols(size_formula + " + " + name,',
    'size_formula += " + " + name\n    fit = smf.ols(size_formula,',
)

# %% q6 visible-only
mae_by_exposure = pd.Series(24.51, index=exposures)

# %% q6 mistake: cancelled
swap(".abs().mean()", ".mean() * -1")

# %% q7 right
groups = (priced_flats.estimate / priced_flats.price).groupby(priced_flats.borough)
overcharge_pct = (100 * groups.median() - 100)[groups.size() >= 50].round(1)

# %% q7 mistake: too few
swap("[n_flats >= 50]", "")

# %% q7 mistake: are means
swap("median", "mean")

# %% q7 mistake: Keep the sign
swap("100 * error", "100 * error.abs()")

# %% q7 mistake: in euros
swap('100 * error / priced_flats["price"]', "error")

# %% q7 mistake: by the estimate
swap('/ priced_flats["price"]', '/ priced_flats["estimate"]')

# %% q7 mistake: reversed
swap("100 *", "-100 *")

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 visible-only
swap(".median()", ".median().clip(upper=0)")

# %% q7 mistake: No borough
swap("[n_flats >= 50]", "[by_borough >= 50]")
