by_band = sales.groupby(pd.qcut(sales["north_km"], 5, labels=False))["price"].median()
peaks = by_band[[2, 3]].min() > by_band[[0, 4]].max()
says("Prices are high across the middle", peaks)
says(
    "The two sides match",
    abs(pool["price"].median() - test_homes["price"].median()) < 5,
)
says("train on only", len(homes))
says("We use three", folds.n_splits == 3)
says("far better than either", step_mae["Forest"] < 0.8 * step_mae.drop("Forest").min())
says("three folds made", len(search.cv_results_["params"]) * search.n_splits_)
says("Did we need all", surface.size)
says("gets most of the gain", best[2] - best[3] > 0.8 * (best[2] - best.min()))
says("It can even rise", best[4] > best[3])
says("best number of trees is our largest", surface.min().idxmin() == max(sizes))
contest = by_fold.mean()
says(
    "almost tied for first place",
    set(contest.nsmallest(2).index) == {"Bagging", "Boosting"},
    np.ptp(contest.nsmallest(2)) < 2,
)
says("the line loses in every fold", (by_fold.idxmax(axis=1) == "Line").all())
says("One fold is hard for every model", by_fold.idxmax().nunique() == 1)
says("The leader does not win every fold", (by_fold.idxmin(axis=1) != winner).any())
says(
    "Most of the gap between",
    mae["Log line"] - mae[winner] < (mae["Line"] - mae[winner]) / 4,
)
says("two new samples of", len(samples["A"]), len(validation))
says(
    "still last, by a long way",
    (again.loc["Line"] > again.drop("Line").max() + 15).all(),
)
says("Boosting is best in both samples", (again.idxmin() == "Boosting").all())
says(
    "bagging has fallen back", (again.loc["Bagging"] > again.loc["Boosting"] + 2).all()
)
says("kNN has caught up", again.loc["kNN"].mean() < again.loc["Forest"].mean() + 1)
says("six times as many", len(large) == 6 * len(homes))
assert large.index.intersection(validation.index).empty
gain = again.mean(axis=1) - large_mae
says("The log line gains almost nothing", abs(gain["Log line"]) < 2)
says("all of them now beat it", large_mae.idxmax() == "Log line")
says("The forest has passed boosting", large_mae["Forest"] < large_mae["Boosting"] - 2)
says("did best on the large sample", large_mae.idxmin() == "Forest")


def validation_mae(model, rows):
    fitted = clone(model).fit(rows[features], rows["price"])
    return mean_absolute_error(
        validation["price"], fitted.predict(validation[features])
    )


long_boosting = clone(boosting).set_params(n_estimators=300, learning_rate=0.1)
says(
    "whose 40 small trees are too few",
    boosting.n_estimators,
    validation_mae(long_boosting, large) < large_mae["Boosting"] - 3,
)
says(
    "With hundreds of trees and logs",
    validation_mae(clone(log_boosting).set_params(regressor=long_boosting), large)
    < large_mae["Forest"] - 3,
)
big_forest = clone(forest).set_params(n_estimators=100)
big_forest_mae = np.mean([validation_mae(big_forest, s) for s in samples.values()])
says(
    "With 100 trees",
    big_forest.n_estimators,
    abs(big_forest_mae - again.loc["Boosting"].mean()) < 2,
)
says("our first 800 homes", len(homes))
says("the two are about equal", abs(log_boosting_mae - spatial_mae["Log line"]) < 3)
says("into squares", blocks.block_size_m / 1000)
loss = spatial_mae - mae
says("It copies the prices", loss["kNN"] > loss["Log line"])
says("Every model gets worse", (loss > 0).all())
says("The log line loses least", loss.idxmin() == spatial_mae.idxmin() == "Log line")
by_price = residual.abs().groupby(pd.qcut(predicted, 4, labels=False)).median()
says("largest for expensive homes", by_price.idxmax() == 3)
three = again.assign(first=mae)
says("With 800 homes", len(homes), three.mean(axis=1).idxmin() == "Boosting")
says("with 4,800 homes", len(large), large_mae["Log line"] > large_mae["Forest"] + 10)
says(
    "One result held in every sample",
    (three.idxmax() == "Line").all(),
    validation_mae(models["Line"], large) > large_mae.max() + 15,
)
says(
    "the log line was close behind",
    (three.loc["Log line"] - three.loc["Boosting"] < 7).all(),
)
north = importance.loc["north_km"]
says("far more to the five flexible", north.drop("Line").min() > 3 * north["Line"])
difference = importance["Bagging"] - importance["Boosting"]
says("Bagging relies on", difference["living_sqft"] > 0 > difference["grade"])
says("have the same MAE", scores["MAE"].iloc[0] == scores["MAE"].iloc[1])
says("RMSE is twice", scores["RMSE"].iloc[1] == 2 * scores["RMSE"].iloc[0])
says("so its R² is negative", scores["R²"].iloc[2] < 0)
says("Take 100 homes", *noise.shape, pick.k)
says("seem to predict prices", leaky.mean() > 0.3, honest.mean() < 0)
says("three values of each make", 3**5)

# The parts' numbers.
for part in range(3, 8):
    given(f"## {part}")
svr_search = searches["SVR"]
says(
    "was the largest that we tried",
    svr_search.best_params_["model__C"] == max(svr_search.param_grid["model__C"]),
)
