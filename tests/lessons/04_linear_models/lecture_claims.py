# The cases worked by hand.
given("(1, 25), (10, 250), (100, 2500) and (200, 5000). What is $y$ when $x$ is 40?")
rule = np.polyfit([1, 10, 100, 200], [25, 250, 2500, 5000], 1)
says("The rule is $y = 25x$, so the answer is 1,000", rule[0], np.polyval(rule, 40))
by_library = smf.ols("price ~ bedrooms", data=four).fit()
a, b = by_library.params
says(
    "700 / 5 = 140",
    four["product"].sum(),
    four["square"].sum(),
    b,
)
says(
    "500 − 140 × 2.5 = 150",
    four["price"].mean(),
    b,
    four["bedrooms"].mean(),
    a,
    np.allclose([a, b], [150, 140]),
)
says(
    "1 − 42,000 / 140,000 = 0.7",
    1,
    by_library.ssr,
    by_library.centered_tss,
    by_library.rsquared,
    np.allclose([by_library.ssr, by_library.centered_tss], [42_000, 140_000]),
)

a, b = simple.params
says(r"Each bedroom goes with about \$177,000 more", b)
says(r"How much of the \$177,000", b)
says("the p-value is tiny", simple.pvalues["bedrooms"] < 1e-10)
given("A 95% confidence interval")
given("in 95% of samples")
given("multiply by 100")
says(
    "169,321 + 3 × 176,792 = 699,697",
    a,
    3,
    b,
    simple.predict({"bedrooms": [3]}).iloc[0],
)
says(
    r"Each square foot goes with \$433 more, and each bedroom with about \$63,000 *less*",
    sized.params["living_sqft"],
    -sized.params["bedrooms"],
)
says("all slope down", (np.diff(plane, axis=1) < 0).all())


def by_band(fit, n):
    return fit.resid.groupby(pd.qcut(fit.fittedvalues, n), observed=True)


def fan(fit):
    spreads = by_band(fit, 4).std()
    return spreads.max() / spreads.min()


sag = by_band(sized, 20).mean()
says(
    "starts above zero, falls below it and rises again",
    sag.iloc[0] > 50_000,
    sag.min() < -50_000,
    sag.iloc[-1] > 50_000,
)
says("the dots spread out", fan(sized) > 2.5)
says("a band of much more even width", fan(logged) < 1.5)
says("stays close to zero", by_band(logged, 20).mean().abs().max() < 0.12)
says(
    "the very largest homes are too high",
    logged.resid[homes["living_sqft"].nlargest(10).index].mean() < -0.1,
)
says("a price that is 3.1%", -100 * np.expm1(logged.params["bedrooms"]))
south_to_north = logged.resid.groupby(pd.cut(homes.geometry.y, 5), observed=True).mean()
says(
    "homes in the far south and far north for less",
    (south_to_north.iloc[[0, -1]] < 0).all(),
    (south_to_north.iloc[[2, 3]] > 0).all(),
)
by_place = logged.resid.groupby(homes["neighbourhood"]).median()
says(
    "Homes in Queen Anne sell for more",
    by_place["Queen Anne"] > 0.1,
    by_place["Rainier Beach"] < -0.1,
)
says("here Alaska Junction", homes["neighbourhood"].min() == "Alaska Junction")
says(
    "Madison Park sells for",
    percent.filter(like="T.Madison Park").item(),
    -percent.filter(like="T.Rainier Beach").item(),
)
rebased = smf.ols(formula.replace("neighbourhood", "C(neighbourhood, Sum)"), homes)
says(
    "none of the predictions",
    np.allclose(rebased.fit().fittedvalues, placed.fittedvalues),
)
says("risen from 0.54 to 0.77", logged.rsquared, placed.rsquared)
low, high = 100 * np.expm1(careful.conf_int().loc["bedrooms"])
says("from −0.9% to +0.9%", low, high)
extra_bedrooms = smf.ols("bedrooms ~ living_sqft", data=homes).fit().resid
address = placed.predict(homes.assign(bedrooms=3, living_sqft=1500))
says("tend to be in cheaper neighbourhoods", extra_bedrooms.corr(address) < -0.1)
old = smf.ols("price_usd ~ old", homes.assign(old=homes["age_years"] > 50)).fit()
says("gives a dummy named", "old[T.True]" in old.params)
spots = homes[["geometry"]].assign(residual=placed.resid)
pairs = spots.sjoin_nearest(spots, exclusive=True)
says(
    "still not independent", pairs["residual_left"].corr(pairs["residual_right"]) > 0.2
)
for name, fit in usual.items():
    says("widens every interval", clustered[name].bse["bedrooms"] > fit.bse["bedrooms"])
*first_three, last = clustered.values()
says(
    "standard error grows from", simple.bse["bedrooms"], first_three[0].bse["bedrooms"]
)
says(
    "still have small p-values",
    max(fit.pvalues["bedrooms"] for fit in first_three) < 0.01,
)
says("an interval that contains zero", last.pvalues["bedrooms"] > 0.05)
least, most = tries["slope (%)"].agg(["min", "max"])
says("a loss of 2% to a gain of 3%", -least, most)
says("wider than our interval", least < low, most > high)
says("a few per cent at most", tries.abs().max().max() < 5)
says("its sign depends", (tries["low"] > 0).any(), (tries["high"] < 0).any())
says(r"a loss of \$42,000", -in_dollars.params["bedrooms"])
says(r"shrinks to \$17,000", -trimmed.params["bedrooms"])

says("Training R² only rises", scores["training"].is_monotonic_increasing)
says(
    "At degree 14 there are 15 coefficients for 15 points, and the fit is perfect",
    scores.index.max(),
    len(curves[14].coef),
    len(training),
    np.isclose(scores.loc[14, "training"], 1),
)
says(
    "peaks at a low degree, and ends up *negative*",
    2 <= scores["validation"].idxmax() <= 5,
    scores.loc[14, "validation"] < 0,
)
says("cannot follow the bend", (scores.loc[1] < scores.loc[2] - 0.1).all())
says(
    "swings away from the true curve",
    np.abs(curves[11](along) - true_curve(along)).max() > 1.5,
)
says("54 coefficients for 7,958 homes", len(placed.params), placed.nobs)
says(r"a bedroom goes with \$177,000", simple.params["bedrooms"])
says("about the same price", -1 < low < 0 < high < 1)

given("cars in the 1920s")
a, b = braking.params
says("adds 3.93 feet, with a standard error of 0.42", b, braking.bse["speed_mph"])
says(
    "R² is 0.651, adjusted R² is 0.644 and F is 89.57",
    braking.rsquared,
    braking.rsquared_adj,
    braking.fvalue,
)
says("a standard deviation of about 0.4", slopes["Bootstrap"].std())
says("of about 0.4, as the formula said", slopes["Simulation"].std())
says("No shuffle reaches the observed slope", slopes["Permutation"].abs().max() < b)
says(
    "over a hundred times what it was",
    twice.bse["living_sqft"] > 100 * sized.bse["living_sqft"],
)
says(r"still add up to about \$433", twice.params.filter(like="sqft").sum())
says("as good as before", abs(twice.rsquared - sized.rsquared) < 0.001)
says("a correlation of 0.64", homes["bedrooms"].corr(homes["living_sqft"]))
for mph, feet in tipped:
    says("about 40 feet below the old line", a + b * mph - feet)
ordinary_shift, extreme_shift = (f.params["speed_mph"] - b for f in tipped.values())
says(
    "only the one with leverage moves the slope much",
    abs(ordinary_shift) < 0.05,
    extreme_shift < -0.4,
)
says(
    "a high R² and tiny p-values",
    ordinary.rsquared > 0.75,
    ordinary.pvalues.max() < 0.001,
)
given("among 19 simulated ones")
says("a p-value of 0.05", 1 / 20)
says("tips vary more on large bills", by_band(tipping, 4).std().is_monotonic_increasing)
without, with_place, with_noise = (row for _, row in comparison.iterrows())
says("Adding place improves both", (with_place < without)[["aic", "bic"]].all())
says(
    "But AIC and BIC both get worse",
    (with_noise > with_place)[["r2", "aic", "bic"]].all(),
)
says("The straight line goes below zero", straight.predict(lots).min() < 0)
says(
    "follows the observed shares",
    (logistic.predict(shares) - shares["townhouse"]).abs().max() < 0.1,
)
says("far fewer than twice", np.exp(poisson.params.iloc[1]) < 1.5)
says("Ours is 0.15", poisson.pearson_chi2 / poisson.df_resid)

says("are in panel", plots.lineup_answer(seed=int(setting("tipping, seed=#"))))
given("$x^3$")
says("At degree 11", setting('start={"degree": #'))

# The numbers of the headings.
for part in range(3, 7):
    given(f"## {part}")
says("by chance adjusted R² too", padded.rsquared_adj > placed.rsquared_adj)
