from sklearn.dummy import DummyRegressor

median = DummyRegressor(strategy="median")
baseline = -cross_val_score(median, X, y, cv=folds, scoring=MAE).mean()
says("holds 700 houses", len(houses))
says("median age has an MAE of", baseline)
says("The baseline's error is", baseline)
says("Going from", 5 * 3**2, 5 * surface.size)
says("does not lower the MAE", best_by_size[3] - best_by_size[7] < 0.05)
says("from squares", blocks.block_size_m / 1000)
given("about 100 words")
says("The line is the weakest", (results.idxmax() == "Line").all())
says("lowest mean error with both", (results.idxmin() == "Forest").all())
says("All are higher", (results["Spatial folds"] > results["Shuffled folds"]).all())
by_band = (y - line_age).groupby(pd.qcut(X["north_km"], 5, labels=False)).median()
says("too young in the middle", by_band[2] > 5, by_band[4] < -5)
says("expect an error of about", test_mae, within=0.04)
extra = results.loc["Forest", "Spatial folds"] - results.loc["Forest", "Shuffled folds"]
says("two or three years more", 2 <= round(extra) <= 3)
says("about a fifth", 0.17 < 1 - test_mae / baseline < 0.25)
gap = results.loc["SVR"] - results.loc["Forest"]
says("about one year higher", (gap.round() == 1).all())
