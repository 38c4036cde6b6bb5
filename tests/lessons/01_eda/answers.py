# %% q1 right
click_percent = round(100 * log.Clicks.mean() / log.Impressions.mean(), 2)

# %% q1 mistake: fraction
swap("100 * ", "")

# %% q1 mistake: own rate
click_percent = 100 * (log.Clicks / log.Impressions).mean()

# %% q1 mistake: number of visitors
click_percent = 100 * log.Clicks.mean()

# %% q1 mistake: every click
swap('log["Clicks"]', "(log.Clicks > 0)")

# %% q1 visible-only
click_percent = 1.82

# %% q2 right
known_age_years = log[log.Signed_In == 1].Age.mean()

# %% q2 mistake: still included
known_age_years = log.Age.mean()

# %% q2 mistake: only the false ages
swap("> 0", "== 0")

# %% q2 mistake: median
swap(".mean()", ".median()")

# %% q2 mistake: young readers
swap("> 0", ">= 18")

# %% q2 mistake: every column
swap('known["Age"]', "known")

# %% q2 visible-only
known_age_years = 42.195

# %% q2 mistake: one decimal
swap(".mean()", ".mean().round()")

# %% q3 right
means = week.groupby(week.Band.astype(str))[["Clicks", "Impressions"]].mean()
band_percent = (100 * means.Clicks / means.Impressions).round(2)

# %% q3 mistake: fractions
swap("100 * ", "")

# %% q3 mistake: own rate
rates = 100 * week.Clicks / week.Impressions
band_percent = rates.groupby(week.Band, observed=True).mean()

# %% q3 mistake: number of visitors
swap('["Impressions"].sum()', ".size()")

# %% q3 mistake: own total
swap('by_band["Impressions"]', "week.Impressions")

# %% q3 visible-only
band_percent = pd.Series(1.085, index=bands)

# %% q4 right
chart = flights.query("dep_delay_min <= 180").dep_delay_min.plot.hist()
chart.set_xlabel("Minutes late")

# %% q4 right
swap(", bins=45", "")

# %% q4 right
shown = flights[flights.dep_delay_min <= 180]
chart = sns.histplot(shown.dep_delay_min, bins=50).set(xlabel="minutes")

# %% q4 mistake: every delay
swap("<= 180", "<= 9999")

# %% q4 wrong
swap("chart.set(", 'chart.set(yscale="log", ')

# %% q4 mistake: left early
swap(" <= 180", ".between(0, 180)")

# %% q4 wrong
swap("Delay (minutes)", "Delay")

# %% q4 mistake: only the longest
swap("<= 180", "> 180")

# %% q4 wrong
swap("histplot(", "histplot(y=")

# %% q4 visible-only
swap("chart.set(", "chart.set(xlim=(200, 1000), ")

# %% q5 right
by_airport = flights.groupby("origin").dep_delay_min.describe().round(1)
by_airport = by_airport.rename(columns={"50%": "median"})

# %% q5 mistake: longest delays
swap("flights.", "flights[flights.dep_delay_min <= 180].")

# %% q5 mistake: a delay of 0
swap("flights.", "flights.fillna(0).")

# %% q5 visible-only
by_airport = pd.DataFrame({"mean": 12.048, "median": -1}, index=["EWR", "JFK", "LGA"])

# %% q6 right
delays = one_day.set_index("origin").dep_delay_min
day_p = stats.ttest_ind(
    delays["LGA"], delays["EWR"], equal_var=False, nan_policy="omit"
)[1]

# %% q6 mistake: a missing delay
swap('.dropna(subset="dep_delay_min")', "")

# %% q6 mistake: an empty group
swap('"EWR"', '"EWR".lower()')

# %% q6 wrong
swap('"EWR"', '"ewr"')

# %% q6 mistake: equal spreads
swap(", equal_var=False", "")

# %% q6 mistake: a delay of 0
swap('.dropna(subset="dep_delay_min")', ".fillna(0)")

# %% q6 mistake: looks like t
swap(".pvalue", ".statistic")

# %% q6 mistake: whole year
swap("one_day", "flights")

# %% q6 wrong
swap(".pvalue", "")

# %% q6 wrong
swap('"EWR"', '"JFK"')

# %% q6 visible-only
day_p = 0.208

# %% q7 right
flown = flights.dropna()
late_by_hour = (
    100 * pd.crosstab(flown.hour, flown.dep_delay_min > 15, normalize="index")[True]
)

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 mistake: as on time
swap('.dropna(subset="dep_delay_min")', "")

# %% q7 mistake: exactly 15
swap("> 15", ">= 15")

# %% q7 mistake: one total
swap(".mean()", ".sum() / len(flown)")

# %% q7 mistake: one total
swap(".mean()", ".sum() / flown.late.sum()")

# %% q7 mistake: the late ones
swap("> 15", "<= 15")

# %% q7 mistake: mean delays
late_by_hour = flights.groupby("hour").dep_delay_min.mean()

# %% q7 visible-only
late_by_hour = pd.Series(34.83, index=range(6, 22))

# %% q8 right
good = (flights.dep_delay_min <= 15).groupby([flights.origin, flights.hour]).mean()
newark_risk = 100 - 100 * good["EWR", 7]
laguardia_risk = 100 - 100 * good["LGA", 19]

# %% q8 mistake: fraction
swap("newark_risk = 100 * ", "newark_risk = ")

# %% q8 mistake: as on time
swap(' | flights["dep_delay_min"].isna()', "")

# %% q8 mistake: were dropped
swap("is_bad = ", "flights = flights.dropna()\nis_bad = ")

# %% q8 mistake: exactly 15
swap("> 15", ">= 15")

# %% q8 wrong
swap('(flights["dep_delay_min"] > 15)', 'flights["dep_delay_min"] > 15')

# %% q8 mistake: both late and cancelled
swap(" | ", " & ")

# %% q8 mistake: flights that left
swap(
    "is_bad[is_early_newark].mean()",
    "is_bad[is_early_newark].sum() / flights.dep_delay_min[is_early_newark].count()",
)

# %% q8 wrong
swap("== 19", "== 7")

# %% q8 mistake: all the flights of the year
swap("is_bad[is_early_newark].mean()", "(is_bad & is_early_newark).mean()")

# %% q8 visible-only
newark_risk, laguardia_risk = 12.55, 34.9
