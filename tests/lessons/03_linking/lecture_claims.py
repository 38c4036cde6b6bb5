says("5,000 square feet is about 465", 5000, 5000 * 0.3048**2)
from_centre_m = homes.distance(spots.geometry["Downtown"].centroid)
lot_by_ring = homes.groupby(pd.cut(from_centre_m, [0, 4000, 10_000, 30_000]))[
    "lot_sqft"
].median()
says("lots are smaller near Downtown", lot_by_ring.is_monotonic_increasing)
says("C and D are lost", set(register.merge(sold)["parcel"]) == {"A", "B"})
says(
    "Each gives four rows",
    sorted(register.merge(sold, how="left")["parcel"]) == [*"AABC"],
    sorted(register.merge(sold, how="right")["parcel"]) == [*"AABD"],
)
says("invented 1,991 sales", len(careless) - len(sales))
says("we keep its latest sale", in_2016["sale_date"].is_monotonic_increasing)
says(
    "For all homes r is 0.32",
    lot_price_r(homes),
    100 * (1 - len(ordinary) / len(homes)),
    lot_price_r(ordinary),
    lot_price_r(homes, "spearman"),
)
says("more than doubles", mercator.area.sum() > 2 * areas.area.sum())
says(
    "Every home has exactly one neighbourhood",
    placed.index.equals(homes.index),
    placed["neighbourhood"].notna().all(),
    areas["precinct"].nunique() == 5,
)
top = truth.nlargest(2, "mean")
says(
    "Madison Park's mean is well above its median",
    top.index[0] == "Madison Park",
    top["mean"].iloc[0] > 1.1 * top["median"].iloc[0],
)
says("comes second with just two homes", top.loc["Eastlake - East", "count"] == 2)
says("only 52 rows for 61 neighbourhoods", len(summary), len(areas))
empty = set(truth.index[truth["count"] == 0])
says(
    "The nine areas with no sales",
    len(empty) == 9,
    {"Downtown Commercial", "Belltown", "Commercial Harbor Island"} <= empty,
)
says(
    "The count is high in large areas",
    truth["count"].corr(truth.area) > 0.5,
    truth.loc["Northgate", "count"] > 400,
)
says("most numerous in the north", placed["precinct"].mode()[0] == "North")
says(
    "highest in the middle of the city and lowest in the south",
    set(truth.nlargest(5, "median")["precinct"]) <= {"East", "West"},
    set(truth.nsmallest(5, "median")["precinct"]) <= {"South", "Southwest"},
)
says(
    "disappears for neighbourhoods, and it reverses for precincts",
    abs(lot_price_r(neighbourhood_means)) < 0.05,
    lot_price_r(precinct_means) < -0.7,
    lot_price_r(placed.groupby("precinct")[pair].median()) < -0.7,
)
says(
    "have the smallest lots and the highest prices",
    set(precinct_means.nsmallest(2, "lot_sqft").index) == {"East", "West"},
    set(precinct_means.nlargest(2, "price_usd").index) == {"East", "West"},
)
says("Inside 38 of these 42", (inside > 0).sum(), len(inside))
says("the typical correlation is", inside.median(), lot_price_r(homes, "spearman"))
house_ids = in_2016[in_2016["home_type"] == "house"]["parcel_id"]
houses = placed[placed["parcel_id"].isin(house_ids)]
says("about zero if we leave out", abs(lot_price_r(houses, "spearman")) < 0.05)
house_r = pd.Series(
    lot_price_r(group, "spearman")
    for _, group in houses.groupby("neighbourhood")
    if len(group) >= 30
)
says("changes this little", (house_r > 0).mean() > 0.85, house_r.median() > 0.2)

says("With 1,000 m cells", setting("geometry.x // #"))
says("x = 552,340 is in column 552", 552_340, 552_340 // 1000)
says("fewer than 10 homes", setting('cells["homes"] >= #'))
grid_r = pd.Series({size: lot_price_r(cells) for size, cells in occupied.items()})
says(
    "anywhere between 0.29 and 0.60, with no steady trend",
    grid_r.min(),
    grid_r.max(),
    not grid_r.is_monotonic_increasing and not grid_r.is_monotonic_decreasing,
)
kilometre = occupied[1000]
says(
    "At 1,000 m, leaving out",
    start["cell_size_m"],
    lot_price_r(kilometre),
    lot_price_r(kilometre[kilometre["homes"] >= 10]),
)
says(
    "The cells with the largest lots hold fewer",
    kilometre.nlargest(3, "lot_sqft")["homes"].max() < 10,
)
every, trimmed = shifts.values()
says("the positions roughly agree", every[250].max() - every[250].min() < 0.15)
says("With 5,000 m cells", every.columns[-1], every[5000].min(), every[5000].max())
says("still runs from", trimmed[5000].min(), trimmed[5000].max())
says("the correlations are lower", (trimmed.mean() < every.mean()).all())

given("a tract has 80 sales")
says("80 × 0.25 = 20", 80, 1 / 4, 80 / 4)
says("about 500 homes are lost", tracts["sold"].sum() - pieces["first_try"].sum())
says("The total is restored", abs(pieces["repaired"].sum() - in_tract.sum()) < 1e-6)
says(
    "The repaired estimate is best",
    estimates.sub(truth["count"], axis="index").abs().mean().idxmin() == "repaired",
)
says("Most neighbourhoods are within 25", 25, (errors.abs() < 25).mean() > 0.5)
says(
    "is given 52 homes",
    estimates.loc["Commercial Duwamish", "repaired"],
    "Commercial Duwamish" in empty,
)
says(
    "tend to have bigger houses", records["lot_sqft"].corr(records["living_sqft"]) > 0.3
)

says(
    "hold in all three years",
    by_year["home"].between(0.3, 0.4).all(),
    (by_year["precinct"] < -0.8).all(),
)
says("their r is nearly 0.3", by_year.loc[[2014, 2015], "neighbourhood"].min())
once = all_sales.drop_duplicates(["year", "parcel_id"], keep="last")
is_eastlake = once["neighbourhood"] == "Eastlake - East"
others = once[~is_eastlake].groupby(["year", "neighbourhood"])[pair].mean()
says(
    "very few sales", once[is_eastlake]["year"].value_counts()[by_year.index].max() < 10
)
says(
    "r is close to zero in every year",
    all(abs(lot_price_r(others.loc[year])) < 0.12 for year in by_year.index),
)
says("from 1.15 to 1.70", hosts["listings"].mean(), joined["listings"].mean())
says("123 rows too many", len(near) - len(homes))
says("Two pairs of schools share a site", schools.geometry.duplicated().sum() == 2)
given("a table of 500 schools to a table of inspections, and get 740 rows")
given("## 3")
given("## 4")
given("## 5")
given("## 6")
given("3. Districts with")
says("Take cells of", setting("shifted_r(homes, #,"))
says(
    "only about twenty cells",
    15
    <= homes.groupby([homes.geometry.x // 5000, homes.geometry.y // 5000]).ngroups
    < 25,
)
outside_m = homes.distance(tracts.union_all())
says("One home lies just outside", (outside_m > 0).sum() == 1, outside_m.max() < 10)
lost = (
    tracts.set_index("tract_id")["sold"] - pieces.groupby("tract_id")["first_try"].sum()
)
on_lake = tracts[tracts.centroid.x > 553_000]["tract_id"]
says("tracts on the east side", lost[on_lake].sum() > 0.95 * lost.sum())
says(r"wrong by about \$37,000", errors_usd.abs().mean())
says("hundreds of thousands of dollars", truth["mean"].std() > 200_000)
