longest = temperature_f.index.to_series().diff().max()
says("The longest real gap is five hours", longest == pd.Timedelta(6, "h"))
scores = pd.DataFrame({n: (true_f - f)[is_hidden].abs() for n, f in smoothed_f.items()})
says("has a lower MAE than interpolation", scores[3].mean() < interpolation_mae)
says("fills only a third", abs(scores[3].notna().mean() - 1 / 3) < 0.01)
says("these are the easiest", scores[9][scores[3].notna()].mean() < scores[9].mean())
says("an MAE of 2.5", scores.dropna(axis="columns").mean().min())
says("Interpolation scores 1.6", interpolation_mae)

stormy = naive_forecast(daily_flights, mondays[1])
says("very few flights on Friday and Saturday", (stormy.iloc[4:6] < 500).all())
says(
    "does the same validation for the median forecast",
    np.allclose(own_residuals, test_days["residual"]),
)
says(
    "The deepest are at Thanksgiving", str(own_residuals.idxmin())[:10] == "2013-11-28"
)
says("gather in July and December", set(coverage_pct.nsmallest(2).index) == {7, 12})
gain = test_errors["Seasonal naive"] - test_errors["Yours"]
after_holidays = gain["2013-07-08":"2013-07-14"].sum()
after_holidays += gain["2013-12-02":"2013-12-08"].sum()
says("mainly in the weeks after holidays", after_holidays > gain.sum() / 2)
says("six months: 37", *test_errors.mean()[["Yours", "Seasonal naive"]])
says("median error is 17", *test_errors.median()[["Yours", "Seasonal naive"]])
says("covers 85%", 100 * covered.mean())
says("From August to November", coverage_pct.loc[8:11].min() >= 86)
says("only 71% in July", *coverage_pct.loc[[7, 12]])

given("only the 28 days")
given("wants a 90%")
given("month number, 7 to 12")
given("set them to", -50, 50)
given("about 100 words")
