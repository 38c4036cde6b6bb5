# %% q1 right
local = jfk_flights_utc.tz_convert("America/New_York")
jfk_per_day = local.groupby(local.index.date).size()

# %% q1 mistake: midnight in UTC
swap('.tz_convert("America/New_York")', "")

# %% q1 mistake: Every value is 1
swap(".sum()", ".mean()")

# %% q1 visible-only
jfk_per_day = pd.Series(296, index=pd.date_range("2013-01-01", periods=365))

# %% q2 right
hours = pd.date_range(temperature_f.index[0], temperature_f.index[-1], freq="h")
missing_hours = pd.Series(~hours.isin(temperature_f.index)).groupby(hours.month).sum()

# %% q2 wrong
swap('.asfreq("h")', "")

# %% q2 mistake: These are days
swap(".sum()", ".sum() / 24")

# %% q2 mistake: recorded hours are in them
swap(".sum()", ".count()")

# %% q2 visible-only
missing_hours = pd.Series([1] * 6 + [6] * 6, index=range(1, 13))

# %% q3 right
at, seen = np.flatnonzero(is_hidden), np.flatnonzero(gappy_f.notna())
line = np.interp(at, seen, gappy_f.iloc[seen])
interpolation_mae = round(np.mean(abs(line - true_f.iloc[at])), 2)

# %% q3 wrong
swap("gappy_f", "true_f")

# %% q3 mistake: over all hours
swap("[is_hidden]", "")

# %% q3 mistake: cancel
swap(".abs()", "")

# %% q3 mistake: sum of the errors
swap(".mean()", ".sum()")

# %% q3 wrong
swap(".interpolate()", ".ffill()")

# %% q3 visible-only
interpolation_mae = 1.69

# %% q4 right
dates = pd.date_range(origin, periods=7)
weeks = [counts[dates - pd.Timedelta(7 * n, "D")].to_numpy() for n in range(1, 5)]
returns(pd.Series(np.median(weeks, axis=0), dates))

# %% q4 mistake: means
swap(".median()", ".mean()")

# %% q4 mistake: more than four weeks
swap(".tail(28)", "")

# %% q4 mistake: median of four days
swap(".tail(28)", ".tail(7)")

# %% q4 mistake: after the origin
swap("[counts.index < origin]", "")

# %% q4 mistake: the origin itself
swap("< origin", "<= origin")

# %% q4 wrong
swap("counts[counts.index", "daily_flights[daily_flights.index")

# %% q4 mistake: Every value is blank
swap(".to_numpy()", "")

# %% q4 mistake: seven dates
swap(", index=pd.date_range(origin, periods=7)", "")

# %% q4 visible-only
level = 85 if origin.day == 6 else 95
returns(pd.Series(level + np.arange(7), pd.date_range(origin, periods=7)))

# %% q5 right
weeks = [naive_forecast(daily_flights, monday) for monday in mondays]
naive_residuals = pd.concat([daily_flights[week.index] - week for week in weeks])

# %% q5 wrong
swap("pd.concat(forecasts)", "forecasts[-1]")

# %% q5 mistake: still there
swap("(daily_flights - pd.concat(forecasts))", "daily_flights - pd.concat(forecasts)")

# %% q5 mistake: still there
swap(".dropna()", "")

# %% q5 mistake: These are the forecasts
swap("daily_flights - ", "")

# %% q5 mistake: should be negative
swap(".dropna()", ".dropna().abs()")

# %% q5 visible-only
naive_residuals = pd.Series(-453, index=pd.date_range("2013-02-04", "2013-12-29"))

# %% q6 right
low_residual, high_residual = np.percentile(
    validation_days["residual"], [5, 95]
).round()

# %% q6 mistake: 80% interval
swap("0.95", "0.9")

# %% q6 mistake: kept for the test
swap("validation_days", "test_days")

# %% q6 mistake: both tables
swap("validation_days", "pd.concat([validation_days, test_days])")

# %% q6 mistake: quantile of the counts
swap('"residual"', '"observed"')

# %% q6 visible-only
low_residual, high_residual = -85, 58

# %% q7 needs q6

# %% q7 right
low_residual, high_residual = -50, 50
above = test_days["observed"] >= test_days["forecast"] + low_residual
below = test_days["observed"] <= test_days["forecast"] + high_residual
coverage_pct = (100 * (above & below).groupby(test_days.index.month).mean()).round()

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 mistake: counts of days
covered = test_days["residual"].between(low_residual, high_residual)
coverage_pct = covered.groupby(covered.index.month).sum()

# %% q7 mistake: all the test days
swap(".mean()", ".sum() / len(test_days)")

# %% q7 mistake: outside the interval
swap("covered = ", "covered = ~")

# %% q7 mistake: built the interval
swap("test_days", "validation_days")

# %% q7 wrong
swap('"residual"', '"observed"')

# %% q7 visible-only
swap(".mean()", ".mean()\ncoverage_pct.loc[8] = 50")

# %% q8 needs q6 q7

# %% q8 right
figure, coverage_chart = plt.subplots()
coverage_chart.bar(coverage_pct.index, coverage_pct)
coverage_chart.axhline(90)
coverage_chart.set(xlabel="month", ylabel="coverage")

# %% q8 right
coverage_chart = coverage_pct.plot.bar().set(xlabel="Month", ylabel="Coverage")

# %% q8 wrong
swap("rot=0", "logy=True")

# %% q8 wrong
swap(".plot.bar(", ".plot.barh(")

# %% q8 visible-only
swap("rot=0", "ylim=(200, 300)")

# %% q8 wrong
swap("coverage_pct.plot", "(100 - coverage_pct).plot")
