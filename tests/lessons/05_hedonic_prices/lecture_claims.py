says("we set 40%", 100 * len(test_homes) / len(sales))
says("a radius of 1,000 m and for k = 3", setting("schools, radius_m=#"), 3)
says("draw a sample of", len(shown))
says("for the radius. At", setting('start={"radius_m": #'))
says("A buffer of 250 m is empty for most homes", 250, (counts[250] == 0).mean() > 0.5)
says("Large areas collect more schools", schools_by_area.corr(shapes.area) > 0.3)
says(
    "The only grade 4 home fell among the test homes",
    4,
    (test_homes["grade"] == 4).sum() == 1,
    not (homes["grade"] == 4).any(),
)
says("cover every possible value", sales["quality"].notna().all())
given("0.01 is about 1%")
says("costs about 3.8% less", -100 * across.params["school_km"])
says("The p-value becomes", clustered.pvalues["school_km"])
says("the slope even changes sign", within.params["school_km"] > 0)
northing = homes.geometry.y
says(
    "homes in the south for less",
    across.resid[northing < northing.quantile(0.15)].mean() < -0.05,
    across.resid[homes["neighbourhood"] == "Queen Anne"].mean() > 0.05,
)

# Change one training price: that home's own feature must stay as it was.
before, after = homes.copy(), homes.copy()
after.loc[homes.index[0], "price_usd"] *= 10
for version in (before, after):
    add_nearby_price(version, test_homes.copy())
says(
    "never count a home as its own neighbour",
    before["nearby_price"].iloc[0] == after["nearby_price"].iloc[0],
    not before["nearby_price"].equals(after["nearby_price"]),
)
blind = predict_usd(chosen, homes, test_homes.drop(columns="price_usd"))
says("Use only the prices of training homes", bool(np.allclose(blind, predicted)))
says("any with fewer than", setting("n_sales >= #"))

given("homes, which sold for", 200, 500, 1000, 250, 500, 900)
by_hand = scores(pd.Series([200, 500, 1000]), pd.Series([250, 500, 900]))
says("(50 + 0 + 100) / 3 = 50", 250 - 200, 0, 1000 - 900, 3, by_hand["MAE"])
says("(25% + 0% + 10%) / 3 = 11.7%", 5000 / 200, 0, 10_000 / 1000, 3, by_hand["MAPE"])
easy, hard, last = shuffled.mean(), blocked.mean(), compared[-1]
says(r"from about \$229,000 to \$128,000", easy["Baseline"], easy["Structure"])
says(
    "make almost no difference",
    abs(easy["Structure"] - easy["Structure + amenities"]) < 1000,
)
says(r"the MAE is about \$91,000", easy[last], easy.idxmin() == last)
says("by thousands of dollars from fold", np.ptp(shuffled[last]) > 2000)
says(r"from \$91,000 to \$105,000", easy[last], hard[last])
says("The one with area dummies", (hard - easy).idxmax() == last)
says("Structure alone hardly", hard["Structure"] < 1.03 * easy["Structure"])
says("better without the dummies", hard.idxmin() == "Structure + nearby price")

result = scores(observed, predicted)
says(r"about \$92,000 and the MAPE is 14%", result["MAE"], result["MAPE"])
says("The RMSE is much larger", result["RMSE"] > 1.5 * result["MAE"])
says("those with at least", setting('every_area["n"] >= #'))
says("largest in Madison Park", by_area["mae"].idxmax() == "Madison Park")
worst = [ROXHILL, "Columbia City", "Brighton/Dunlap"]
typical_usd = sales.groupby("neighbourhood")["price_usd"].median()
city_usd = sales["price_usd"].median()
says(
    "All three are in the south, and cheaper",
    list(by_area.index[:3]) == worst,
    (shapes.centroid.y[worst] < northing.quantile(0.3)).all(),
    (typical_usd[worst] < city_usd).all(),
)
roxhill = error_pct[test_homes["neighbourhood"] == ROXHILL]
wild = roxhill.nlargest(4).index
says("almost the same as the city's", abs(roxhill.median() - error_pct.median()) < 0.3)
says(
    "sold for far less than predicted",
    (observed[wild] < predicted[wild] / 2).all(),
    roxhill.drop(wild).mean() < error_pct.mean(),
)
says("almost no link with price", abs(r) < 0.15)
says("no neighbourhood is always on it", times_worst.max() < 6)
says("Brighton/Dunlap appears most often", times_worst.idxmax() == "Brighton/Dunlap")
northern = ["Sandpoint", "Roosevelt/Ravenna"]
says(
    "which are expensive, appear as often",
    (typical_usd[northern] > city_usd).all(),
    (times_worst[northern] == times_worst[ROXHILL]).all(),
)
says("with a mean error of", result["MAPE"])
local_usd = homes.groupby("neighbourhood")["price_usd"].median()
local_usd = test_homes["neighbourhood"].map(local_usd)
cheapest = error_pct[local_usd <= local_usd.quantile(0.25)]
says(
    "in the cheapest neighbourhoods", abs(cheapest.median() - error_pct.median()) < 0.5
)
says("about one percentage point", 0.5 < cheapest.mean() - error_pct.mean() < 1.5)

says(r"by about \$166,000, and your colleague by about \$12,000", *late_usd)
says("a correlation of 0.10", homes["price_usd"].corr(homes["school_km"]))
says("they also have larger lots", homes["lot_sqft"].corr(homes["school_km"]) > 0.2)
says("is only 0.03", homes["price_usd"].corr(homes["school_km"], method="spearman"))
says(
    "the steady climb is gone",
    by_observed.is_monotonic_increasing,
    by_predicted.iloc[0] > by_predicted.iloc[-1] > 0,
)
says("seems to beat every model", np.mean(leaky_maes) < mae_usd.min().min())
given("660, meaning feet")
given("a radius of 660 metres")
says("more than ten times the area", 10 < 0.3048**-2 < 11)

for part in range(3, 7):
    given(f"## {part}")
says("is the best in all five", (shuffled.idxmin(axis="columns") == last).all())
small_blocks = spatial.BlockKFold(homes, block_size_m=2000)
small_maes = [np.mean(fold_maes(formulas[name], small_blocks)) for name in compared[1:]]
says("with smaller ones, those two models", np.ptp(small_maes) < 2000)
says(
    "The other two do have higher medians",
    (by_area["median_error"][worst[1:]] > error_pct.median() + 2).all(),
)
too_high_pct = 100 * (predicted - observed) / observed
says("is not valued too high", too_high_pct[cheapest.index].median() < 0)
