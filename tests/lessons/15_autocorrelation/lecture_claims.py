says("has six neighbours", n_neighbours.median() == 6)
says("Within 20 km", 20, band.cardinalities.max(), len(band.isolates))
says("leaves no islands", len(queen.isolates) == 0)
says("has eight neighbours", len(around) == 8)
given("| A | 10 | −20 | −10 | 200 | 400 |")
given("| B | 20 | −10 | −5 | 50 | 100 |")
given("| C | 40 | 10 | 5 | 50 | 100 |")
given("| D | 50 | 20 | 10 | 200 | 400 |")
given("500 / 1000 = 0.5")
says("so with 999", moran.permutations, moran.p_sim)
given("(−20 + 10) / 2 = −5")
checked = [
    esda.Moran(v, weights, permutations=0).I for v in (rate.rank(), rate - group_mean)
]
given("stays above 0.5")
says("in both checks", min(checked) > 0.5)
says("I falls from", slopes[4][0], 4, slopes[64][0], 64)
says("just made", len(communes))
given("values below 0.05")
given("about 5%")
given("p below 0.05")
says("have gone, and", (p_adjusted < 0.05).sum())
says("false clusters have gone", false_discovery_control(chance_p).min() > 0.05)
high = communes[communes["cluster"] == "high-high"]
south_west = high["province"].isin(["Essaouira", "Chichaoua", "Taroudannt"])
says("About half of the high-high", 0.45 < south_west.mean() < 0.55)
says("high rates are rural", not high["urban"].any())
says("hold only", 100 * people["high-high"] / people.sum())
says("low-low communes hold", 100 * people["low-low"] / people.sum())
says("still live elsewhere", share < 0.5)
national_rate = 100 * people.sum() / communes["aged_10_plus_2024"].sum()
says("mean of the communes,", rate.mean(), national_rate)
east = high.centroid.x > village.centroid.x.iloc[0] + 100_000
says(
    "looks larger only because",
    high.area[east].sum() > high.area[south_west].sum(),
    east.sum() < south_west.sum(),
)
says(
    "the clusters hold", 100 * communes.loc[near_red, "illiterate"].sum() / people.sum()
)
says("about half of the people", 47 < rate[red].mean() < 53)
says("rates just as high", (rate[~near_red] > rate[red].median()).sum() >= 10)
says("Most hot spots", high["hot_spot"].sum() > communes["hot_spot"].sum() / 2)
errors = [(guess - truth).abs().mean() for guess in (smooth, raw, truth.mean())]
says("Smoothing beats both", errors[0] < min(errors[1:]))
says("about half of the inequality", 0.45 < theil(group_mean) / theil(rate) < 0.55)
says("within the official", theil(region_mean) < theil(rate) / 2)
pieces = [
    queen.subgraph(group.index).n_components for _, group in communes.groupby("joined")
]
says("each is in one piece", set(pieces) == {1})
given("## 3")
given("## 4")
given("## 5")
given("## 6")
given("3. A commune has")
