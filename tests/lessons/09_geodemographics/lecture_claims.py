higher, lower, short = mean_z.index
typical = features.groupby(kind).median()
says("four hundred neighbourhoods", 390 < len(region) < 410)
given("used 41 features")
given("make 7", 7, 21, 52)
given("has 8 supergroups, 26 groups and 76 subgroups")
says("The counts give", children.corr(older), z["children"].corr(z["older people"]))
given("from 10 to 50, then 20 becomes (20 − 10) / (50 − 10) = 0.25")
says("in one tract,", features["older people"].max())
box = scaled.quantile(0.75) - scaled.quantile(0.25)
plain_box = min_max(features).quantile(0.75) - min_max(features).quantile(0.25)
says(
    "they are more spread out",
    (box > plain_box)[["older people", "home working"]].all(),
)
says("has become narrower", box["children"] < plain_box["children"])

two = PCA().fit(pair)
first = two.components_[0] * np.sign(two.components_[0, 0])
angle = 5 * round(np.degrees(np.arctan2(first[1], first[0])) / 5)
says("Near −50°", angle, 100 * two.explained_variance_ratio_[0])
says("Here they are about", *first)
given("0.1 above the mean for income, and 0.2 below")
says("Its score is", 0.6, 0.1, -0.8, -0.2, 0.6 * 0.1 + 0.8 * 0.2)
ends = {
    frozenset(pc1_loadings.nlargest(2).index),
    frozenset(pc1_loadings.nsmallest(2).index),
}
says(
    "On PC1, poverty",
    ends
    == {
        frozenset(["poverty", "production jobs"]),
        frozenset(["income", "computing jobs"]),
    },
)
says("Two components keep 59%", kept_percent[:2].sum())
says("PC2 is mostly long commutes", pca.components_[1, 5] ** 2 > 0.5)
says("their correlation is", scaled["income"].corr(scaled["poverty"]))

silhouettes = {k: silhouette_score(scaled, kmeans(scaled, k)) for k in range(2, 7)}
says(
    "the highest silhouette,",
    silhouettes[3],
    max(silhouettes, key=silhouettes.get) == 3,
)
says("children are 26%", *typical["children"][[lower, higher]], within=0.03)
says("One has higher incomes", typical["long commute"].idxmax() == higher)
says("more production jobs", typical["production jobs"].idxmax() == lower)
says("and fewer children", typical["children"].idxmin() == short)

touching = tracts.sindex.query(tracts.geometry, predicate="intersects")
one, other = kind.to_numpy()[touching[:, touching[0] != touching[1]]]
by_chance = (kind.value_counts(normalize=True) ** 2).sum()
says("classes form districts", (one == other).mean() > 1.6 * by_chance)
around = {
    name: kind[tracts.distance(spot) < 3000].mode()[0]
    for name, spot in towns.set_index("name").geometry.items()
}
says("are found in Davis", around["Davis"] == short)
says("around Folsom and Elk Grove", around["Folsom"] == around["Elk Grove"] == higher)
land = 100 * tracts.area[kind == higher].sum() / tracts.area.sum()
says("class has about", land, where_percent.loc[higher, "population"], within=0.05)

given("poverty rates: 2, 4, 10, 13 and 30")
says("The closest pair,", *five["poverty"].iloc[small_tree[0, :2].astype(int)])
says("also suggests three", np.diff(tree[:, 2])[::-1].argmax() + 2 == 3)
stay = pd.crosstab(kind, ward).max(axis=1).sum() / len(kind)
says("one tract in ten changes", 0.87 < stay < 0.93)
z_ward = fcluster(linkage(z, method="ward"), 3, criterion="maxclust")
says(
    "agree much less",
    adjusted_rand_score(kmeans(z, 3), z_ward) < adjusted_rand_score(kind, ward) - 0.15,
)

rates, shares = reach.iloc[:, 0], reach.iloc[:, 1]
says("About one in five", 18 < rates[lower] < 22)
says("is four times", 3.6 < rates[lower] / rates[higher] < 4.5)
says("the rate is only", rates[lower], within=0.03)
says("And about", 100 - shares[lower], within=0.05)
says(
    "class holds 46%",
    *where_percent.loc[lower, ["population", "black", "hispanic"]],
    within=0.03,
)
says("our largest class", kind.mode()[0] == lower)
says(
    "One group has a higher poverty",
    split["poverty"].idxmax() == split["computing jobs"].idxmin(),
)
says("are close to ours", 0.7 < adjusted_rand_score(kind, mixture.predict(scaled)) < 1)
says("no class that reaches", 80, 0.07 < (highest_percent < 80).mean() < 0.13)
says("keep only 30%", running["Bookings"][1])
needed = {name: (kept < 90).sum() + 1 for name, kept in running.items()}
says("To keep", 90, needed["Bookings"], stays.shape[1], needed["Shuffled"])
says("have more home working", z["older people"].corr(z["home working"]) > 0.1)
lost = 1 - pd.crosstab(kind, ward, normalize="index").max(axis=1)
says("is the least firm", lost.idxmax() == short, 0.27 < lost[short] < 0.34)
says("from richer tracts to poorer", abs(pc1_score.corr(scaled["income"])) > 0.7)
says("just ahead of two", 0 < silhouettes[3] - silhouettes[2] < 0.03)
others = [ward, kmeans(no_poverty, 3), kmeans(z, 3)]
for grouping in others:
    medians = features.groupby(grouping).median()
    found = [
        *medians["income"].agg(["idxmax", "idxmin"]),
        medians["long commute"].idxmin(),
    ]
    says(
        "The same three kinds appear",
        found == list(pd.crosstab(kind, grouping).idxmax(axis=1)),
        medians["production jobs"].idxmax() == found[1],
        medians["children"].idxmin() == found[2],
    )
moved = [1 - pd.crosstab(kind, g).max(axis=1).sum() / len(kind) for g in others]
says("one tract in six", 0.14 < moved[2] < 0.19, moved[2] == max(moved))
poorest_first = tracts.loc[features["poverty"].sort_values(ascending=False).index]
chosen = poorest_first["population"].cumsum() <= tracts["population"][is_lower].sum()
direct = 100 * poorest_first["in_poverty"][chosen].sum() / poor.sum()
says("They hold 77%", direct, direct > shares[lower], within=0.02)
six_incomes = scaled.assign(**{f"copy {n}": scaled["income"] for n in range(5)})
bands = pd.qcut(features["income"], 3, labels=False)
says(
    "more like income bands",
    adjusted_rand_score(bands, kmeans(six_incomes, 3))
    > 2 * adjusted_rand_score(bands, kind),
)
for number in range(3, 8):
    given(f"## {number}.")
