given("## 3")
given("## 4")
given("## 5")
given("## 6")
given("3. You have ten years")
given("are 65 or over")
given("each of 500 flats")
given("| 48 | Nine steps")
given("| 12 | Your prices")
given("| 5 | A short answer")
given("| 35 | A report")
given("y = 25x, for x from 1 to 10")
given("| Ask | 00 |", 0, 1, 2, 4, 6, 8, 10, 11, 14, 14)

belt = georgia["pct_black"] >= 40
says(
    "where incomes are mostly low",
    (georgia.loc[belt, "income_k"] < georgia["income_k"].median()).mean() > 0.7,
)
low, high = six["income_k"][:3], six["income_k"][3:]
toy = {
    n: six["income_k"][:n].var(ddof=0) * n + six["income_k"][n:].var(ddof=0) * (6 - n)
    for n in range(1, 6)
}
says("Try 13", six["pct_bachelor"][2:4].mean())
says(
    "a mean of 22, so their residuals are −2, 0 and 2, and the squares add to 8",
    low.mean(),
    *(low - low.mean()),
    ((low - low.mean()) ** 2).sum(),
)
says("a mean of 36, and also give 8", high.mean(), ((high - high.mean()) ** 2).sum())
says("That is 16 in all", toy[3])
says("No other split comes close", sorted(toy.values())[1] > 5 * toy[3])
asked = [features[i] for i in small_tree.tree_.feature if i >= 0]
says("are at most 8.5%", small_tree.tree_.threshold[0], asked[0] == "pct_elderly")
says("asks about population on one side", asked[1:] == ["population", "y_m"])
says(r"the prediction is about \$42,000", 1000 * small_tree.tree_.value[3].item())
says("perfect on its training rows", mae(y, deep_tree.predict(X)) < 1e-9)
says("it loses to OLS", ols_mae < tree_mae)
says("it stays uneven", (np.diff(steps.mean(axis=0)) > 2).sum() > 5)
says("leaves out about 37%", 100 * bagged.notna().mean().mean(), within=0.02)
says("beat both one tree and this OLS", bagged_mae < ols_mae)
says(
    "the errors are less correlated",
    variety["error_correlation"].is_monotonic_increasing,
)
says(
    "one feature is a little worse",
    variety["one_tree_mae"].idxmax() == 1,
    variety["forest_mae"].idxmax() == 1,
)
says(
    "about as well as bagging",
    abs(variety.loc[8, "forest_mae"] - variety.loc[3, "forest_mae"]) < 0.15,
)
says(
    "and then more and more slowly",
    (curves.loc[5] > curves.loc[60]).all(),
    ((curves.loc[50] - curves.loc[60]).abs() < 0.1).all(),
)
worst = scores.loc[scores["mae"].idxmax()]
says(
    "Small samples with large leaves are worst",
    worst["max_samples"] == 0.3,
    worst["min_samples_leaf"] == 10,
)
says(
    "A sample of about 35 rows",
    int(worst["max_samples"] * len(X)),
    worst["min_samples_leaf"],
    all(t.get_n_leaves() <= 3 for t in forests[scores["mae"].idxmax()].estimators_),
)
says("almost tied", np.ptp(scores["mae"].nsmallest(2)) < 0.15)
forest_usd = 1000 * mae(test_y, forest.predict(test_X))
says(r"misses by about \$2,300", forest_usd, within=0.04)
says(r"mean error of about \$2,300", forest_usd, within=0.04)
says(
    r"\$2,600 for OLS and \$4,400 for the median",
    1000 * mae(test_y, ols.predict(test_X)),
    1000 * (test_y - y.median()).abs().mean(),
)
says("40 counties are few", len(test_counties))
lead = repeats["OLS with logarithms"] - repeats["Forest"]
says(r"within \$100 of the forest", 100, abs(lead.mean()) < 0.1, (lead < 0).sum() > 1)
says("Plain OLS is usually worst", (repeats.idxmax(axis=1) == "OLS").mean() > 0.5)
named = georgia.assign(residual=residual).set_index("county")
says(
    "Liberty and Clarke are predicted far too high",
    set(named["residual"].nsmallest(2).index) == {"Liberty", "Clarke"},
    named["residual"].idxmax() == named["income_k"].idxmax() == "Fayette",
    set(misses["county"]) == {"Liberty", "Clarke", "Fayette"},
)
says(
    "Liberty and Clarke have few elderly",
    (named.loc[["Liberty", "Clarke"], "pct_elderly"] < 9).all(),
)
euros = {way: mae(flats["price"], np.exp(log_guess[way])) for way in log_guess}
for way in ("out-of-bag", "shuffled folds"):
    says("an error of about €16 a night", euros[way], within=0.05)
says("it is about €22", euros["folds by host"], within=0.03)
says("hosts who have only one", (host_size == 1).mean() > 0.5)
quick = RandomForestRegressor(10, max_features=0.33, random_state=0)
all_X, all_y = homes[city.features], np.log(homes["price"])
by_row = cross_val_predict(quick, all_X, all_y, cv=shuffled)
by_host = cross_val_predict(
    quick, all_X, all_y, cv=GroupKFold(5), groups=homes["host_id"]
)
city_gap = mae(homes["price"], np.exp(by_host)) - mae(homes["price"], np.exp(by_row))
says("the gap is under €1", 1, 0 < city_gap < 1)
near = homes["centre_km"] < 2
says(
    "concentrated near the centre",
    (homes["price"][near] > 110).mean() > (homes["price"][~near] > 110).mean(),
)
noise = importance.loc[["random_number", "coin"]]
says(
    "several times as much as the coin",
    noise["training"].iloc[0] > 2.5 * noise["training"].iloc[1],
)
says(
    "both are near zero",
    noise["shuffled"].abs().max() < 0.15 * importance["shuffled"].max(),
)
says("The forest uses `pct_black`", importance.loc["pct_black", "shuffled"] > 0.05)
north = georgia["y_m"].rank(pct=True) > 0.75
line_mae, trees_mae = (
    mae(income[north], rival.fit(plain[~north], income[~north]).predict(plain[north]))
    for rival in [LinearRegression(), trees]
)
says("more than twice the forest's", line_mae > 2 * trees_mae)
says("the forest stops at the edge", np.ptp(answers) == 0)
