given("Landsat 7")
says("There are 6 bands", *bands.shape)
given("the point x =", 293_000, 9_117_000)
says("It is 4,224 m east", 293_000 - left, column, top - 9_117_000, row)
given("with near infrared 90", 90, 30, 60, 120, 0.5, 60, 90)
says("whole numbers from 0 to", 0, np.iinfo(bands.dtype).max)
says("nothing is negative", difference.min() >= 0, ndvi.min() < 0)
given("is above 0.2")
given("(10,000 m²)")
given("over 300 m")
says("Far cells are", 100 * len(far) / len(cells), 100 * far_share)
says("About a third", 0.3 < far_share < 0.37)

three = {"Jardim Atlântico", "Rio Doce", "Peixinhos"}
residents = sectors.groupby("district")["population"].sum()
says(
    "have the most people who",
    set(far.groupby("district")["people"].sum().nlargest(3).index) == three,
)
says("the most residents", set(residents.nlargest(3).index) == three)
says("runs from", trials["People far (%)"].min(), trials["People far (%)"].max())
same = [set(names.split(", ")) == three for names in trials["Most people far"]]
says("seven of the nine", sum(same) == 7)
says(
    "the other two trials",
    not any(same[i] for i in trials["People far (%)"].nsmallest(2).index),
)
rates = far.groupby("district")["people"].sum() / residents
says("about half or more", rates[list(three)].min() > 0.48)
says("higher still", rates["Casa Caiada"] > rates[list(three)].max())

shares = [np.nanmean(grid[inside][is_urban]) for grid in green_by_size.values()]
says("less of the built-up city", shares == sorted(shares, reverse=True))
given("with cells of 10 m", 10, 3, 4)
given("The ground rises", 0.3, 0.4, 0.3, 0.4, 0.5)
says("an angle of", np.degrees(np.arctan(rise[1, 1])))
says("cells are 90 m wide", dem.res[0])
says("heights 90 m apart", dem.res[0])
medians = cells.groupby("is_far")["slope_deg"].median()
says("less than half", medians[True] < medians[False] / 2)
says("have no data", new_red.mask.sum() > 0, not new_red.mask[5:-5, 5:-5].any())
says("One group is water", group_ndvi.iloc[0] < -0.5, group_ndvi.iloc[-1] > 0.2)
brightness = model.cluster_centers_.mean(axis=1)
says("two are built or bare", brightness.argmax() == group_ndvi.index[1])

at_500 = people_beyond["Over 500 m"]
says("At 500 m, only", 500, round(at_500["Peixinhos"], -2))
says("more than twice as many", at_500["Casa Caiada"] > 2 * at_500["Peixinhos"])
at_750 = people_beyond["Over 750 m"]
says("At 750 m", limit_m, at_750["Casa Caiada"] > at_750["Rio Doce"])
farthest = at_750[["Jardim Atlântico", "Casa Caiada"]].sum()
says("farthest live mostly", farthest > 0.8 * at_750.sum())
first_two = [set(counts.nlargest(2).index) for _, counts in people_beyond.items()]
says("second at every distance", all("Jardim Atlântico" in two for two in first_two))
is_built = cells["ndvi"] <= 0.2
built_cells = is_built.groupby(cells["sector"]).transform("sum")
moved = cells["sector"].map(sectors["population"]) * is_built / built_cells
says(
    "matters little here",
    abs(moved[cells["is_far"]].sum() / moved.sum() - far_share) < 0.01,
)
loose = trials.nsmallest(2, "People far (%)")["Most people far"]
says("is not among the three", not loose.str.contains("Jardim Atlântico").any())
given("1 o'clock is 12")
spot_row, spot_column = dem.index(297_960, 9_117_970)
spot = np.sort(
    height_m[spot_row - 2 : spot_row + 3, spot_column - 2 : spot_column + 3], axis=None
)
says("far higher than its neighbours", spot[-1] > spot[-2] + 25)
