says("of the 159 counties", len(counties))
given("aged 65 or over")
says(r"about \$539 more", global_model.params["pct_bachelor"])
says(
    "Moran's I is 0.34",
    global_moran,
    np.isclose(np.polyfit(own, around, 1)[0], global_moran),
)
says("Clarke has the most negative residual", own.idxmin() == "Clarke")
bandwidth_km = fixed_model.bandwidth_ / 1000
says(
    "With a bandwidth of 150 km",
    bandwidth_km,
    75,
    1,
    (75 / 150) ** 2,
    2,
    (1 - (75 / 150) ** 2) ** 2,
)
says("Why did we use 150", bandwidth_km)
says(
    r"slope is \$296, a little over half",
    local_model.params["pct_bachelor"],
    0.5
    < local_model.params["pct_bachelor"] / global_model.params["pct_bachelor"]
    < 0.6,
)
says(
    "The library agrees",
    np.allclose(fixed_model.local_coef_.loc["Dougherty"], local_model.params),
)
says("The narrowest window has the highest R²", trials["R²"].is_monotonic_decreasing)
says(
    "With 10 neighbours, GWR",
    trials.index[0],
    trials.loc[10, "parameters"],
    len(counties),
)
given("under about 3")
says("is lowest at 34", aicc.idxmin())
says("The best bandwidth is", model.bandwidth_, 30, aicc[30] - aicc.min() < 3)
given("still there at 60")
says("The estimates run from", slopes.min(), slopes.max(), significant.sum())
says(
    "GWR therefore uses a higher",
    threshold > 2,
    significant.equals(model.significant()["pct_bachelor"]),
)
wide = gwr.GWR(80).fit(X, income_usd, counties)
says("With 80 neighbours", wide.bandwidth_, wide.significant()["pct_bachelor"].all())
says("surrounds Clarke County", not significant[["Clarke", *next_door]].any())
says("highest share of graduates", counties["pct_bachelor"].idxmax() == "Clarke")
says("It is one of 34", model.bandwidth_)
before, after = slopes[next_door].mean(), new_slopes[next_door].mean()
says("about five times", 4.5 < after / before < 5.5)
says(
    "mean slope rises from",
    before,
    after,
    set(next_door) == set(touching.neighbors["Clarke"]),
)
patch = ~significant & (centres.distance(centres["Clarke"]) < 80_000)
says(
    "most of the stripes disappear",
    new_clear.reindex(counties.index)[patch].notna().mean() > 0.7,
)
says(
    "in dozens of windows",
    sum(model.weights(name)["Clarke"] > 0 for name in counties.index) >= 24,
)
says(
    "R² rises from",
    global_model.rsquared,
    model.r2_,
    abs(esda.Moran(model.residuals_, touching, permutations=0).I) < 0.02,
)
cut = 100 * (1 - mae_usd["GWR"] / mae_usd["Global"])
rival_cut = 100 * (1 - mae_usd["Global + nearby residuals"] / mae_usd["Global"])
says("model's error by 44%", *cut.iloc[:2])
says("gets most of that gain", 0.75 < (rival_cut / cut)["Scattered counties"] < 1)
given("counties are on average", 1000)
says("on two sides of the state", (cut.iloc[2:] > 0).sum() == 2)
south_quarter = errors_usd(northness <= 1 / 4).mean()
north_quarter = errors_usd(northness > 3 / 4).mean()
says(
    "only the southern quarter",
    cut["The south"] < 0,
    south_quarter["GWR"] < south_quarter["Global"],
)
says(
    "loss in the north remains",
    cut["The north"] < -40,
    north_quarter["GWR"] > 1.4 * north_quarter["Global"],
)
noise_moran = np.mean([esda.Moran(row, touching, permutations=0).I for row in noise])
says("about as alike between neighbours", abs(noise_moran - global_moran) < 0.1)
says("We do this", len(spreads))
as_varied = (spreads > slopes.std()).sum()
says("often give local slopes", as_varied >= 20)
says("In 20 of the", as_varied, len(spreads))
says("The correlation is only", agreement)
says("In most of Georgia they clearly do", significant.mean() > 0.6, slopes.min() > 0)
south_west = (northness < 1 / 3) & (eastness < 1 / 3)
says(
    "In the south-west the slope looks smaller",
    slopes[south_west].median() < 0.7 * slopes.median(),
    significant[south_west].mean() < 0.3,
)
says(
    "AICc rises by 61",
    shorter.aicc_ - model.aicc_,
    slopes.median(),
    shorter.local_coef_["pct_bachelor"].median(),
)
given("a value above 30")
says("In 16 counties", (model.local_condition_ > 30).sum(), 30)
says("AICc prefers MGWR", multiscale.aicc_ < model.aicc_ - 3)
says("from 27 to 36", *multiscale.bandwidths_.agg(["min", "max"]))
says("Here are 2,000", len(flats))
says("about €12 more", city_slope)
says("from about €2 to €24", *berlin.local_coef_["accommodates"].agg(["min", "max"]))
given("## 3")
given("## 4")
given("## 5")
given("## 6")
at_60 = gwr.GWR(60).fit(X, income_usd, counties).local_coef_["pct_bachelor"]
says("The one around Clarke is", at_60["Clarke"] < 0.4 * at_60.median())
says(
    "becomes much weaker",
    at_60["Dougherty"] > 0.7 * at_60.median(),
    slopes["Dougherty"] < 0.55 * slopes.median(),
)
says("it is worse still", rival_cut["The north"] < cut["The north"])
