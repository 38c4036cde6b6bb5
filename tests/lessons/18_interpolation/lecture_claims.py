says("the zinc in", len(samples))
given("if it has over 500 ppm")
says("So is", 100 * (log_zinc > limit).mean())
given("One sample is", 100, 800, 200, 300)
says("The estimate,", idw([[100, 0], [200, 0]], np.array([800, 300]), [[0, 0]], 2)[0])
given("For values of 6 and 7 this gives 0.5")
given("each 100 m wide")
says("We stop at", setting('pairs["distance"] <= #'))
says("a little under a kilometre", 850 < range_m < 1000)
says("a tenth of the sill", 0.08 < nugget / sill < 0.12)
given("are each about 200 m")
given("The dots start near", 0.1, 0.6, 800)
says("takes no average, gives", 100 * (nearest(places, log_zinc, cells) > limit).mean())
given("3. Someone dumped")
says("almost half", 0.45 < kriging_weights(three, [[0, 0]])[0, 0] < 0.5)
says("above the limit on", 100 * (zinc_ppm > 500).mean())
by_river = samples["river_distance_scaled"].lt(0.1).mean()
says("closer together near", by_river > grid["river_distance_scaled"].lt(0.1).mean())
scores, block_scores = rmse(errors), rmse(block_errors)
says("has the lowest RMSE", scores["Kriging"], scores.idxmin() == "Kriging")
power_scores = {
    p: rmse(validation_errors(lambda *data, p=p: idw(*data, p), one_each))
    for p in powers
}
says("the power of", min(power_scores, key=power_scores.get))
medians = errors.abs().median()
says("neighbour almost ties", abs(medians["Nearest"] - medians["Kriging"]) < 0.02)
says("An error of", scores["Kriging"], np.exp(scores["Kriging"]))
says("RMSE rises to", block_scores["Kriging"])
says("no better than the baseline", block_scores["Nearest"] >= block_scores["Mean"])
four = pd.qcut(places[:, 1], 4, labels=False)
in_four = [rmse(validation_errors(method, four)) for method in (krige, idw)]
says("kriging and IDW almost tie", abs(in_four[0] - in_four[1]) < 0.02)
given("about 95% of true values")
says("only small patches", clearly_over.mean() < 0.05)
says("over half of the land", unsure.mean() > 0.5)
bearing = np.degrees(np.arctan2(*(places[:, None] - places).T)) % 180
bearing = bearing[np.triu_indices(len(places), 1)]
short = pairs["distance"] < 600
along = pairs["semivariance"][short & (abs(bearing - 35) < 22)].mean()
across = pairs["semivariance"][short & (abs(bearing - 125) < 22)].mean()
says("faster across the study area", across > 1.3 * along)
with_trend = validation_errors(regression_krige, one_each, with_river)
says("regression kriging scores", rmse(with_trend))
gain = errors["Kriging"] ** 2 - with_trend**2
says("small enough to be chance", 0 < gain.mean() < 2 * gain.sem())
trend_score = rmse(validation_errors(trend, blocks, with_river))
says(
    "trend alone does as well", trend_score <= block_out < block_scores["Kriging"] - 0.1
)
says(
    "still has a lower RMSE",
    rmse(validation_errors(refit_and_krige, blocks)) < block_scores["IDW"],
    rmse(validation_errors(refit_and_krige, one_each)) < scores["IDW"],
)
says("The margin holds", 100 * np.mean(inside))
apart = cdist(places, places) + np.diag(np.full(len(places), np.inf))
too_low = block_errors["Kriging"].to_numpy() > 0
says("have the same colour", (too_low == too_low[apart.argmin(axis=1)]).mean() > 0.65)
