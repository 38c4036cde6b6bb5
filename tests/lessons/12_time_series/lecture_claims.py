january = cities["label"].str[-5:]
says(
    "clocks are further ahead of UTC",
    (january.drop(["Melbourne", "Sydney"]) < january["Melbourne"]).all(),
)
says("No row is repeated", not repeated.any(), pedestrians["count"].notna().all())
lowest = monthly_total.nsmallest(3)
says(
    "May and October are far below every other month",
    list(lowest.index.month[:2]) == [5, 10],
    lowest.iloc[1] < lowest.iloc[2] / 2,
)
says("25 days of May and 26 days of October", *missing_days.iloc[[4, 9]])
long_day = station_counts.loc["2015-04-05"]
given("two rows for 02:00")
given("one count for 02:00")
says("November also lost", missing_days.iloc[10])
says("the other row is a gap", long_day[long_day.index.hour == 2].count() == 1)
says("lasted 25 hours", len(long_day))
local = daily.loc[daily["weekday"] == 6, "people"]
says("about four times as busy", round(sundays.mean() / local.mean()) == 4)

pale = daily[(daily["weekday"] < 5) & (daily["people"] < 8000)]
says(
    "The pale weekdays are public holidays and the days around Christmas",
    (pale["holiday"] | ~pale.index.day_of_year.isin(range(3, 357))).all(),
)
says(
    "a holiday looks like a weekend", daily.loc[daily["holiday"], "people"].max() < 4000
)
working = profile.loc[False]
says("peaks at 08:00 and 17:00", working[:12].idxmax(), 0, working[12:].idxmax(), 0)
says("both disappear", profile.loc[True].max() < working.max() / 10)
recorded = station_2015.dropna()
says(
    "we can get the same predictions",
    np.allclose(model.predict(recorded), regression(recorded, recorded)),
)

says("made-up hours:", *five.dropna())
says("last value forward: 400", five.ffill()[2])
says("Halfway from 400 to 800 is 600", five[1], five[3], five.interpolate()[2])
says("(100 + 400 + 800 + 300) / 4 = 400", *five.dropna(), 4, window.mean()[2])
says("the peak on a Tuesday morning", start.day_of_week == 1, hidden.sum() == 1)
says("That is a large error", residuals[hidden].iloc[0] > truth[start] / 3)
peaks = fills[12].iloc[[0, 9]].div(winter["people"], axis="index").dropna()
says(
    "The three quick methods miss both peaks; the regression follows them",
    (peaks.drop(columns="regression") < 0.7).all(axis=None),
    peaks["regression"].between(0.9, 1.1).all(),
)
says(
    "the regression wins at every length",
    (fill_mae["Station"].idxmin(axis="columns") == "regression").all(),
)
winners = fill_mae["Park"].idxmin(axis="columns")
says(
    "interpolation is best for a short gap",
    (winners.loc[[1, 3]] == "interpolation").all(),
    winners.loc[24] == "regression",
)

tried = {n: roll("2015-03-02", "2015-12-21", n) for n in [1, 4, 8]}
tried = pd.Series({n: (t.people - t.forecast).abs().mean() for n, t in tried.items()})
says(
    "Four weeks is best, though only just", tried.idxmin() == 4, tried[8] < tried[4] + 1
)
test_mae = misses.abs().mean()
says(
    "MAE is 52 people an hour, against 82", *test_mae[["Regression", "Seasonal naive"]]
)
says("their median errors are the same", misses.abs().median().round().nunique() == 1)
by_date = daily_residuals.tz_localize(None)
closed = [day for day in by_date.index if day in calendar and day.day_of_week < 5]
week_later = [day + pd.Timedelta(7, "D") for day in closed]
says(
    "makes the baseline wrong twice",
    len(closed) > 5,
    by_date.loc[closed, "Seasonal naive"].max() < -10_000,
    by_date.loc[week_later, "Seasonal naive"].min() > 10_000,
)
says("avoids both", by_date.loc[closed + week_later, "Regression"].abs().max() < 5000)
says(
    "its MAE is 53, and the baseline has 50",
    *mae_by_kind.loc["Other weeks", ["Regression", "Seasonal naive"]],
)
gain = misses["Seasonal naive"].abs() - misses["Regression"].abs()
says("all of the regression's gain", gain[near_holiday].sum() >= gain.sum())

for number in ["## 3", "## 4", "## 5", "## 6", "3. You build"]:
    given(number)
given("We want 80%")
given("residuals. The 0.1", 0.1, 0.9)
given("near 80%")
given("Our 80%")
given("get an 80%")
says("close to our aim", abs(inside.mean() - 0.8) < 0.05)
says("covers 99%", *100 * coverage.loc["one width", ["night", "rush hours"]])
says("covers only 62%", *100 * coverage.loc["by hour", ["rush hours", "all hours"]])
says("from March to October", month_coverage.loc[3:10].between(76, 84).all())
says("It is lowest from December", set(month_coverage.nsmallest(3).index) == {12, 1, 2})
says("came from March to December", validation.index.month.min() == 3)
whole_year = roll("2015-01-05", "2015-12-21", 4)
whole_year["residual"] = whole_year["people"] - whole_year["forecast"]
spread = whole_year.groupby(["day_off", "hour"])["residual"]
limits = [test["forecast"] + look_up(spread.quantile(q), test) for q in (0.1, 0.9)]
widened = 100 * test["people"].between(*limits).groupby(test.index.month).mean()
says("helps only a little", (widened - month_coverage)[[12, 1, 2]].between(0, 7).all())
month_mae = misses["Regression"].abs().groupby(test.index.month).mean()
says("larger in summer", month_mae[[12, 1, 2]].min() > month_mae.loc[3:10].max())
says("missed by 52", test_mae["Regression"])
one_week = roll("2016-01-04", "2016-12-19", 1)
says("still has an MAE of", (one_week.people - one_week.forecast).abs().mean())
given("So 80% lie")
early = daily_residuals.loc["2016-01":"2016-02", "Regression"]
says("is mostly too low", (early > 0).mean() > 0.6, early.mean() > 1000)
peak_hours = shown[rush[shown.index]]
says("that was about 3,000 people at 08:00", peak_hours["forecast"].iloc[0], 8, 0)
says(
    "most of the peaks were above it",
    (peak_hours["people"] > peak_hours["upper"]).mean() > 0.5,
    hit.mean() < inside_by_hour.mean() - 0.1,
)
says("but by 236", misses["Regression"][rush].abs().mean())
christmas = forecast_week(pd.Timestamp("2016-12-26", tz="Australia/Melbourne"), 4)
says(
    "the MAE is 330",
    (christmas.people - christmas.forecast).abs().mean(),
    len(christmas) < 7 * 24,
)
says(
    "The last gap is the single",
    gap_hours.iloc[-1] == 1,
    missing["2015-04-05"].sum() == 1,
)
given("afternoon of 8 February")
says("So 24 hours after noon", 24, (saturday_noon + pd.Timedelta(24, "h")).hour, 0)
says("held 74%", 100 * inside_by_hour.mean())
days = test[["people", "lower", "upper"]].dropna().resample("D").sum()
says(
    "would be too wide",
    days["people"].between(days["lower"], days["upper"]).mean() > 0.85,
)

says("gaps of many days", gap_hours[gap_hours > 120].sum() > 0.8 * missing.sum())
says("most of each bar is filled", (imputed > monthly_total).iloc[[4, 9]].all())
says(
    "stops on the afternoon of the 8th and starts again around midday on the 9th",
    8,
    9,
    february.loc["2013-02-08 18:00":"2013-02-09 10:00"].sum() < 5,
    february.loc["2013-02-09 12:00":"2013-02-09 18:00"].min() > 0,
)
says("leaves New York at", take_off.hour, take_off.minute, landing.hour, landing.minute)
says(
    "three hours longer than the clocks suggest",
    (landing - take_off) - (landing.tz_localize(None) - take_off.tz_localize(None))
    == pd.Timedelta(3, "h"),
)

# Spoiling everything from the origin on must leave the forecasts as they were.
origin = pd.Timestamp("2016-04-04", tz="Australia/Melbourne")
honest = forecast_week(origin, 4).drop(columns="people")
station = station.assign(people=station["people"].mask(station.index >= origin, 1e6))
says(
    "forecast from the weeks before it",
    honest.equals(forecast_week(origin, 4).drop(columns="people")),
)
