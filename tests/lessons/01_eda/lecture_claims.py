import statsmodels.formula.api as smf

house = sales["home_type"] == "house"
mean_gap, median_gap = by_type.loc["house"] - by_type.loc["townhouse"]


def welch(table):
    prices = dict(list(table.groupby("home_type", observed=True)["price_usd"]))
    test = stats.ttest_ind(prices["house"], prices["townhouse"], equal_var=False)
    return prices["house"].mean() - prices["townhouse"].mean(), test


yearly = all_sales.groupby(all_sales["sale_date"].dt.year)["price_usd"].median()
says("Prices rose over the years", yearly.idxmax() == yearly.index.max() == 2016)
says("6,198 houses and 1,906 townhouses", house.sum(), (~house).sum())
says("About one sale in four", 0.22 < (~house).mean() < 0.28)
says("5,000 / 5 = 1,000", street.sum(), len(street), street.mean())
says("once they are sorted: 500", street.median())
says(r"The mean is about \$710,000", price_usd.mean())
says(r"is \$625,000", price_usd.median())
says(r"The distance between the two, \$322,500", stats.iqr(price_usd))
given("from 250,000 to 500,000 is as far as from 500,000 to a million")
says("Prices are skewed to the right", price_usd.skew() > 3)
says("form a nearly even hill", abs(np.log(price_usd).skew()) < 1)
highest = sales.nlargest(5, "price_usd")
says(
    "All five are very large homes, and four are beside the water",
    highest["living_sqft"].min() > size_sqft.quantile(0.99),
    highest["waterfront"].sum() == 4,
)

given("within 1.5 IQRs")
says(
    "The boxes overlap a great deal, but the houses reach much further",
    price_usd[house].median() < price_usd[~house].quantile(0.75),
    price_usd[house].quantile(0.99) > 2 * price_usd[~house].quantile(0.95),
)
says(r"The average house cost \$148,000 more", mean_gap)
says(r"the gap is only \$53,000", median_gap)
_, citywide = welch(sales)
says("The gap is 20 times", citywide.statistic)
says(
    "has 86 zeros after the decimal point",
    np.floor(-np.log10(citywide.pvalue)),
    f"{citywide.pvalue:.2g}" == "3.3e-87",
)
given("a result with p below 0.05")
by_zone = smf.ols("price_usd ~ house", sales.assign(house=house.astype(int))).fit(
    cov_type="cluster", cov_kwds={"groups": pd.factorize(sales["assessment_area"])[0]}
)
says("this p-value is too small", by_zone.tvalues["house"] < citywide.statistic / 2)
says("still gives p below 0.05", 0.05, by_zone.pvalues["house"] < 0.05)

with_price = correlations["price_usd"].drop("price_usd")
says("floor area, at 0.74 against 0.39", *with_price[["living_sqft", "bedrooms"]])
given("It runs from −1")
says("Price goes most closely with floor area", with_price.idxmax() == "living_sqft")
rooms = ["living_sqft", "bedrooms", "bathrooms"]
says("all go together", correlations.loc[rooms, rooms].min(axis=None) > 0.45)
says(
    "We would expect 949 larger townhouses, and there are only 545",
    (~house).sum() * is_larger.mean(),
    (~house & is_larger).sum(),
)
says("Again, luck is a poor explanation", size_test.pvalue < 1e-6)
says(
    "Townhouses fill a narrow range of sizes",
    stats.iqr(size_sqft[~house]) < stats.iqr(size_sqft[house]) / 2,
)
says("where most townhouses lie", (~is_house).sum() > (~house).sum() / 2)
similar_gap, like_for_like = welch(similar)
says(
    r"now about \$9,000, with p = 0.13",
    round(similar_gap, -3),
    like_for_like.pvalue,
)
says("about 13% of the time", 100 * like_for_like.pvalue)

says("The first is EPSG:4326", 4326, sales.crs.to_epsg() == 4326)
says(
    "only about two-thirds of the ground",
    abs(np.cos(np.radians(sales["latitude"].mean())) - 2 / 3) < 0.02,
)
says("Townhouses are smaller", size_sqft[~house].median() < size_sqft[house].median())
says("less than a tenth of it", 0 < similar_gap < mean_gap / 10)
south_to_north = (
    projected["usd_per_sqft"]
    .groupby(pd.cut(sales["latitude"], 8, labels=False))
    .median()
)
says(
    "expensive in the middle of the city and cheap at its northern and southern ends",
    south_to_north.idxmax() in (3, 4),
    set(south_to_north.nsmallest(3).index) == {0, 1, 7},
)
says("in 15 of 20 zones", (zone_gap_usd > 0).sum(), len(zone_gap_usd))
says(r"comes back: it is now about \$16,000", saving_usd, saving_usd > similar_gap)
zone_level = similar.groupby("assessment_area", observed=True)["price_usd"].transform(
    "mean"
)
says(
    "are in slightly more expensive zones",
    1.01 < zone_level[~is_house].mean() / zone_level[is_house].mean() < 1.05,
)
says(
    r"sold for \$148,000 less on average, but they are also smaller",
    mean_gap,
    similar_gap < mean_gap / 4,
)
hoods = datasets.load("seattle_areas").to_crs(32610)[["neighbourhood", "geometry"]]
in_hoods = similar[["home_type", "price_usd", "geometry"]].to_crs(32610).sjoin(hoods)
by_hood = in_hoods.groupby(["neighbourhood", "home_type"], observed=True)["price_usd"]
hood_n = by_hood.size().unstack(fill_value=0).query("house >= 10 and townhouse >= 10")
hood_gap = by_hood.mean().unstack().eval("house - townhouse")[hood_n.index]
hood_saving = (hood_gap * hood_n["townhouse"]).sum() / hood_n["townhouse"].sum()
says(r"is about \$31,000", hood_saving)
says(r"save only about \$16,000", saving_usd, hood_saving)
typical = similar.groupby("home_type", observed=True)[
    ["lot_sqft", "age_years", "grade"]
].median()
ratio = typical.loc["house"] / typical.loc["townhouse"]
says("four times the land", round(ratio["lot_sqft"]) == 4)
says(
    "much newer, and one grade better",
    ratio["age_years"] > 5,
    typical.loc["townhouse", "grade"] - typical.loc["house", "grade"] == 1,
)
says(r"about \$73,000 cheaper", graded_gap_usd)
says("Price and lot size have 0.31", with_price["lot_sqft"])
says("it falls to 0.09", price_usd.corr(sales["lot_sqft"], method="spearman"))

says(
    "it is close to the t-test's", abs(as_extreme.mean() - like_for_like.pvalue) < 0.04
)
narrow_gap, _ = welch(sales[size_sqft.between(1400, 1600)])
wide_gap, wide = welch(sales[size_sqft.between(1000, 2000)])
says(
    "The gap changes sign, and the widest range makes it significant",
    narrow_gap < 0 < wide_gap,
    wide.pvalue < 0.05,
)
says(
    "a small fraction of the one that we began with",
    np.abs([narrow_gap, similar_gap, wide_gap]).max() < mean_gap / 8,
)
says("a correlation of 0.00", with_price["age_years"])
says(
    "New homes and very old ones both cost more than those in between",
    price_by_age.iloc[[0, -1]].min() > price_by_age.iloc[1:-1].max(),
)
says('p = 0.13 as "a 13% chance', like_for_like.pvalue, 100 * like_for_like.pvalue)

raw, by_means = gaps_usd["mean"].iloc[:, 0], gaps_usd["mean"].iloc[:, 1]
raw_medians, by_medians = gaps_usd["median"].iloc[:, 0], gaps_usd["median"].iloc[:, 1]
says(
    "most of the gap disappears in every year",
    (by_means < raw / 3).all(),
    np.isclose(by_means[2016], saving_usd),
)
says("smaller from the start", (raw_medians < raw).all())
early_share = (by_medians / raw_medians).loc[:2012]
says("nearly half of it stays", early_share.between(0.4, 0.5).all())
says(
    "both gaps are smaller, and smallest in the last two years",
    (by_medians < raw_medians).all(),
    set(by_means.nsmallest(2).index) == {2015, 2016},
    set(by_medians.nsmallest(2).index) == {2015, 2016},
)
says(r"medians it is about \$6,000", round(by_medians[2016], -3))
says(r"it was about \$45,000", by_means[2011])

# Settings, inputs and worked examples.
says("five homes sold for", *street)
says("Keep only homes of", setting("between(#, 1800)"), setting("between(1200, #)"))
says("wherever at least", setting('min(axis="columns") >= #'))
says("and repeat 2,000", len(lucky_gaps))
