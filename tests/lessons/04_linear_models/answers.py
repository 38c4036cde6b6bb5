# %% q1 right
gaps = counties["pct_bachelor"] - counties["pct_bachelor"].mean()
slope_usd = round((gaps * counties["income_usd"]).sum() / (gaps**2).sum())

# %% q1 mistake: is a Series
swap('.params["pct_bachelor"]', ".params")

# %% q1 mistake: the intercept
swap('.params["pct_bachelor"]', ".params.iloc[0]")

# %% q1 mistake: Swap the sides
slope_usd = np.polyfit(counties["income_usd"], counties["pct_bachelor"], 1)[0]

# %% q1 mistake: one predictor
swap("~ pct_bachelor", "~ pct_bachelor + pct_rural")

# %% q1 visible-only
slope_usd = 743

# %% q1 wrong
slope_usd = 720

# %% q2 right
step = np.polyfit(counties["pct_bachelor"], np.log10(counties["income_usd"]), 1)[0]
rise_pct = round(100 * (10**step - 1), 2)

# %% q2 mistake: is a Series
swap('.params["pct_bachelor"]', ".params")

# %% q2 mistake: still a step
swap('(np.exp(logged.params["pct_bachelor"]) - 1)', 'logged.params["pct_bachelor"]')

# %% q2 mistake: a fraction
swap("100 * ", "")

# %% q2 mistake: the rise alone
swap(" - 1", "")

# %% q2 mistake: your brackets
swap('"]) - 1)', '"] - 1))')

# %% q2 mistake: your brackets
swap("(np.exp(", "np.exp(")
swap(" - 1)", " - 1")

# %% q2 mistake: the intercept
swap('params["pct_bachelor"]', "params.iloc[0]")

# %% q2 mistake: slope in dollars
swap("np.log(income_usd)", "income_usd")

# %% q2 wrong
swap("~ pct_bachelor", "~ pct_bachelor + pct_rural")

# %% q2 visible-only
step = np.polyfit(counties["pct_bachelor"], np.log(counties["income_usd"]), 1)[0]
rise_pct = 101.95 * step

# %% q3 right
fit = smf.ols("income_usd ~ pct_bachelor + pct_rural", counties).fit()
rural_low = fit.params["pct_rural"] - 2 * fit.bse["pct_rural"]
rural_high = fit.params["pct_rural"] + 2 * fit.bse["pct_rural"]

# %% q3 mistake: alone
swap(" + pct_bachelor", "")

# %% q3 mistake: interval for graduates
swap('loc["pct_rural"]', 'loc["pct_bachelor"]')

# %% q3 mistake: one standard error
swap("conf_int()", "conf_int(0.32)")

# %% q3 mistake: a column's name
swap('.loc["pct_rural"]', "")

# %% q3 mistake: It holds two numbers
ends = smf.ols("income_usd ~ pct_bachelor + pct_rural", counties).fit().conf_int()
rural_low, rural_high = ends[0], ends[1]

# %% q3 wrong
swap("rural_low, rural_high", "rural_high, rural_low")

# %% q3 visible-only
rural_low, rural_high = -16, 50

# %% q4 right
fit = smf.ols("income_usd ~ pct_bachelor", counties).fit()
residual_usd = (counties["income_usd"] - fit.predict(counties)).round().sort_values()

# %% q4 mistake: the predictions
swap(".resid", ".fittedvalues")

# %% q4 mistake: reversed
swap("line.resid", "-line.resid")

# %% q4 mistake: log model
swap("income_usd ~", "np.log(income_usd) ~")

# %% q4 mistake: one predictor
swap("~ pct_bachelor", "~ pct_bachelor + pct_rural")

# %% q4 mistake: leave out the intercept
swap("line.resid", 'line.resid + line.params["Intercept"]')

# %% q4 visible-only
swap("line.resid", "line.resid.clip(lower=-1000)")

# %% q4 mistake: Keep their signs
swap("line.resid", "line.resid.abs()")

# %% q4 wrong
residual_usd = pd.Series(15_420.0, index=counties.index)

# %% q4 mistake: the squares
swap("line.resid", "line.resid**2")

# %% q5 needs q4

# %% q5 right
residual_map = counties.assign(miss=residual_usd).plot(
    "miss",
    cmap="RdBu_r",
    vmin=-17_000,
    vmax=17_000,
    legend=True,
    legend_kwds={"label": "Residual ($)"},
)

# %% q5 mistake: shows income
residual_map = plots.classed_map(counties, "income_usd", label="Residual")

# %% q5 right
residual_usd = line.fittedvalues  # A slip in question 4 costs marks once.
residual_map = plots.classed_map(
    counties, residual_usd, centre_on_zero=True, label="Residual"
)

# %% q5 visible-only
residual_usd = counties["income_usd"]
residual_map = counties.plot(
    "income_usd",
    vmin=-60_000,
    vmax=60_000,
    legend=True,
    legend_kwds={"label": "Residual"},
)

# %% q5 mistake: centre_on_zero=True
swap("centre_on_zero=True", "centre_on_zero=False")

# %% q5 mistake: a title of its own
residual_map = plots.classed_map(counties, residual_usd, centre_on_zero=True)
residual_map.set(title="Residual")

# %% q5 right
residual_usd = residual_usd.sort_values()
residual_map = plots.classed_map(
    counties, residual_usd, centre_on_zero=True, label="Residual"
)

# %% q5 wrong
misplaced = counties.assign(miss=residual_usd.sort_values().to_numpy())
residual_map = plots.classed_map(
    misplaced, "miss", centre_on_zero=True, label="Residual"
)

# %% q6 right
zoned = counties.assign(zone=np.where(counties["atlanta_km"] < 80, "near", "far"))
fit = smf.ols("income_usd ~ zone + pct_bachelor", zoned).fit()
atlanta_gap_usd = fit.params["zone[T.near]"]

# %% q6 mistake: is a Series
swap('["near[T.True]"]', "")

# %% q6 mistake: any share
swap("pct_bachelor + ", "")

# %% q6 mistake: far minus near
swap("< 80", ">= 80")

# %% q6 mistake: slope for graduates
swap("near[T.True]", "pct_bachelor")

# %% q6 mistake: old line's residuals
misses = smf.ols("income_usd ~ pct_bachelor", counties).fit().resid
near = counties["atlanta_km"] < 80
atlanta_gap_usd = misses[near].mean() - misses[~near].mean()

# %% q6 mistake: without the intercept
swap('["near[T.True]"]', '[["Intercept", "near[T.True]"]].sum()')

# %% q6 mistake: slope for each km
near = counties[counties["atlanta_km"] < 80]
fit = smf.ols("income_usd ~ pct_bachelor + atlanta_km", near).fit()
atlanta_gap_usd = fit.params["atlanta_km"]

# %% q6 visible-only
atlanta_gap_usd = 7510

# %% q7 right
rest = counties.sort_values("pct_bachelor").iloc[:-1]
slope_without_usd = np.polyfit(rest["pct_bachelor"], rest["income_usd"], 1)[0]

# %% q7 mistake: is a Series
swap('.params["pct_bachelor"]', ".params")

# %% q7 mistake: still included
swap("data=others", "data=counties")

# %% q7 mistake: one predictor
swap("~ pct_bachelor", "~ pct_bachelor + pct_rural")

# %% q7 wrong
swap('counties["pct_bachelor"].idxmax()', 'counties["income_usd"].idxmax()')

# %% q7 visible-only
slope_without_usd = 838
