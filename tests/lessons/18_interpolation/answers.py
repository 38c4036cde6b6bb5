# %% q1 right
rain_map = train.plot(column="rain_mm", legend=True)

# %% q1 mistake: all the gauges
swap("train,", "gauges,")

# %% q1 visible-only
rain_map = train.plot(column="rain_mm", legend=True)
rain_map.set(xscale="log")

# %% q1 wrong
rain_map = train.plot(column="height_m", legend=True)

# %% q2 right
power_rmse = pd.Series({p: rmse(leave_one_out(p)) for p in range(6, 0, -1)}).round(2)

# %% q2 mistake: square root
swap("rmse(leave_one_out(power))", "(leave_one_out(power) ** 2).mean()")

# %% q2 wrong
swap("leave_one_out(power)", "leave_one_out(2)")

# %% q2 wrong
swap("rmse(leave_one_out(power))", "leave_one_out(power).std()")

# %% q2 visible-only
power_rmse = pd.Series([10.06, 9, 8, 7, 6, 7.16], index=range(1, 7))

# %% q3 right
close_semivariance = rmse(pairs.query("distance < 20")["difference"]) ** 2 / 2

# %% q3 mistake: Halve
swap(" / 2", "")

# %% q3 mistake: every pair
swap("< 20", "< 2000")

# %% q3 wrong
close_semivariance = pairs.query("distance < 20")["difference"].mean() ** 2 / 2

# %% q3 visible-only
close_semivariance = 31.55

# %% q4 right
swap("[10, 150, 70]", "[0, 160, 100]")

# %% q4 mistake: the sill
swap("nugget, sill, range_km", "nugget, range_km, sill")

# %% q4 wrong
range_km = 800.0

# %% q4 mistake: no `sigma`
swap('sigma=bands["doubt"], ', "")

# %% q4 mistake: negative nugget
swap(", bounds=(0, np.inf)", "")

# %% q4 visible-only
range_km = 84.4

# %% q5 right
grid_mm = pd.Series(krige(places, train["rain_mm"], cells, model))

# %% q5 wrong
swap("cells", "places")

# %% q5 visible-only
grid_mm = krige(places, rain, cells, model)
grid_mm[5:] = 45

# %% q5 mistake: none to undo
grid_mm = np.exp(krige(places, rain, cells, model))

# %% q5 wrong
swap("model)", "(0, 152.7, 83.5))")

# %% q6 right
test_rmse = rmse(results[["kriging", "idw", "baseline"]].sub(results.rain_mm, axis=0))

# %% q6 mistake: estimates themselves
swap('results["rain_mm"] - ', "")

# %% q6 mistake: new empty dict
swap("found = {}", "found = dict.fromkeys(range(1, 7), 7.0)")

# %% q6 wrong
swap("rmse(results", "np.std(results")

# %% q6 visible-only
test_rmse = pd.Series([11.11, 6.5, 5.3], index=["baseline", "idw", "kriging"])

# %% q7 right
both = results.query("rain_mm > 30 and kriging > 30")
found_percent = round(100 * len(both) / (results["rain_mm"] > 30).sum())

# %% q7 mistake: fraction
swap("100 * ", "")

# %% q7 mistake: gauges visited
found_percent = 100 * (results.query("kriging > 30")["rain_mm"] > 30).mean()

# %% q7 mistake: all the gauges
found_percent = 100 * results.eval("kriging > 30 and rain_mm > 30").mean()

# %% q7 mistake: `idw`
swap('"kriging"', '"idw"')

# %% q7 visible-only
found_percent = 59.5

# %% q8 right
visits = results.query("kriging + variance ** 0.5 > 30").sort_values("kriging")

# %% q8 mistake: plus the variance
swap("np.sqrt", "")

# %% q8 mistake: measured rain
swap('"kriging"', '"rain_mm"')

# %% q8 mistake: first plan
visits = results[results["kriging"] > 30]

# %% q8 right
visits = results.query("kriging + variance ** 0.5 > 30").reset_index(drop=True)

# %% q8 mistake: only gauges that measured
swap("upper_mm > 30", '(upper_mm > 30) & (results["rain_mm"] > 30)')

# %% q8 mistake: two standard deviations
swap("np.sqrt", "2 * np.sqrt")

# %% q8 mistake: still there
swap("results[upper_mm > 30]", "results.assign(visit=upper_mm > 30)")

# %% q8 wrong
swap("results[upper_mm > 30]", "results.where(upper_mm > 30)")

# %% q8 visible-only
visits = results.head(105)
