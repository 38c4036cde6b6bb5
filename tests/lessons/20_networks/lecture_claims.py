given("pace of 80 metres")
says("five minutes is", LIMIT_M)
given("| home | bridge |", 300, 100, 150, 200, 300, 200, 500, 100, 150, 200, 450)
says("There are 50", len(components))
says("A typical address moves", addresses["snap_m"].median(), LIMIT_M)
by_circle, by_street = (100 * (m <= LIMIT_M).mean() for m in (straight_m, walk_m))
says("The circles said", by_circle, by_street)
by_squares = 100 * (mended_walk_m <= LIMIT_M).mean()
says("supermarkets in our file,", by_squares, by_circle, by_street)
says("more than 150 m", setting("buffer(-#)"))
given("gives 37")
says(
    "Siltasaari is now cut off",
    (addresses.geometry.y[to_station_m.isna()] > 6_672_800).all(),
    to_station_m.isna().sum() > 50,
)
says(
    "door changes little",
    abs((door_to_node_m <= LIMIT_M).mean() - by_street / 100) < 0.04,
)
says(
    "more than the choice of method",
    100 * (any_shop_m <= LIMIT_M).mean() - by_street > by_circle - by_street,
)
given("labelled 1522 and 4635")
says("a typical walk is", detour.median(), LIMIT_M, LIMIT_M / detour.median())
says("half the area", 0.45 < detour.median() ** -2 < 0.55)
says("Nearly all dots", (walk_m > straight_m).mean() > 0.95)
given("about 100 m from a shop", 100, 500)
says("hard to believe in a city", ((straight_m < 110) & (walk_m > 500)).sum() > 2)
says("The share rises", by_street, by_squares)
says(
    "a third of the gap",
    0.3 < (by_squares - by_street) / (by_circle - by_street) < 0.37,
)
says(
    "south of the railway",
    (gained.geometry.y < terminus.geometry.y.iloc[0]).mean() > 0.7,
)
in_tunnels = corners.loc[streets.index[has_tag(streets, '"tunnel"=>"yes"')], "node"]
says("three of the six", shops["node"].isin(in_tunnels).sum() == 3)
fewer_shops_m = walks_to(inner_shops["node"], network)
whole, one_lost, cut = (
    (m[is_inside] <= LIMIT_M).mean() for m in (walk_m, fewer_shops_m, inner_walk_m)
)
says(
    "losing one supermarket",
    len(shops) - len(inner_shops) == 1,
    whole - one_lost > 0.7 * (whole - cut),
)
strange_m = mended_walk_m[(straight_m < 130) & (walk_m > 500)]
says("strange walks shrink", round(strange_m.max(), -1))
says("doubles the share", 1.9 < 100 * (any_shop_m <= LIMIT_M).mean() / by_street < 2.1)
