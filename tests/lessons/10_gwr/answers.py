# %% q1 right
metres = tracts.centroid.distance(tracts.centroid.loc[downtown])
downtown_weights = ((1 - (metres / 5000) ** 2) ** 2).where(metres < 5000, 0)

# %% q1 mistake: Clip before
swap(".clip(lower=0)", "")

# %% q1 mistake: last square
swap("(lower=0) ** 2", "(lower=0)")

# %% q1 mistake: Only one tract
swap(" / 1000", "")

# %% q1 mistake: lecture's bandwidth
swap("/ 5)", "/ 150)")

# %% q1 mistake: edges
swap("centres.distance", "tracts.distance")

# %% q1 wrong
swap("closeness.clip(lower=0) ** 2", "(closeness.clip(lower=0) ** 2).round(1)")

# %% q1 wrong
swap("closeness.clip(lower=0)", "closeness.where(closeness > 0)")

# %% q1 visible-only
swap("(lower=0) ** 2", "(lower=0).iloc[::-1].set_axis(tracts.index) ** 2")

# %% q2 right
import numpy as np

line = np.polyfit(tracts["income"], tracts["value"], 1, w=davis_weights**0.5)
davis_slope = round(line[0], 2)

# %% q2 mistake: global slope
swap(", weights=davis_weights", "")

# %% q2 mistake: before the
davis_slope = (
    smf.wls("income ~ value", tracts, weights=davis_weights).fit().params["value"]
)

# %% q2 mistake: intercept
swap('["income"]', '["Intercept"]')

# %% q2 visible-only
davis_slope = 1.102

# %% q3 right
fit = gwr.GWR(24).fit(tracts[["income"]], tracts["value"], tracts)
aicc_by_k = fit.bandwidth_curve([6, 12, 24, 40, 100, 399])["aicc"]

# %% q3 mistake: inside the loop
swap("    aicc_by_k.loc[k]", "aicc_by_k.loc[k]")

# %% q3 mistake: look like R²
swap("fit.aicc_", "fit.r2_")

# %% q3 wrong
swap("bandwidth=k", "bandwidth=40")

# %% q3 wrong
swap("fit.aicc_", "round(fit.aicc_)")

# %% q3 wrong
aicc_by_k = pd.Series(pd.Series(range(6)), index=[6, 12, 24, 40, 100, 399])

# %% q3 visible-only
aicc_by_k = pd.Series([1, 2, 3, 4, 4058.6, 5], index=[6, 12, 24, 40, 100, 399])

# %% q4 right
slope_map = tracts.assign(slope=model.local_coef_["income"]).plot(
    "slope", legend=True, legend_kwds={"label": "Local slope"}
)

# %% q4 mistake: income itself
slope_map = plots.classed_map(tracts, "income", label="Slope")

# %% q4 visible-only
slope_map = plots.classed_map(tracts, model.local_coef_["income"], label="Slope")
slope_map.set_xscale("log")

# %% q4 wrong
slope_map = plots.classed_map(tracts, model.local_coef_["intercept"], label="Slope")

# %% q5 right
clear_slopes = model.local_coef_.where(model.significant())["income"].round(2)

# %% q5 mistake: dropped
clear_slopes = model.local_coef_["income"][model.significant()["income"]]

# %% q5 mistake: flat slope
clear_slopes = model.local_coef_["income"] * model.significant()["income"]

# %% q5 mistake: single test
swap('model.critical_t()["income"]', "2")

# %% q5 mistake: significant slopes are hidden
swap(" > ", " < ")

# %% q5 visible-only
clear_slopes = model.local_coef_.where(model.significant())["income"].clip(lower=3)

# %% q6 right
margin = model.critical_t()["income"] * model.local_se_["income"]
low, high = rule.params["income"] - margin, rule.params["income"] + margin
differs = ~model.local_coef_["income"].between(low, high)

# %% q6 mistake: compares with zero
swap(' - rule.params["income"]', "")

# %% q6 mistake: only the steeper
swap(".abs()", "")

# %% q6 mistake: single test
swap('model.critical_t()["income"]', "1.96")

# %% q6 mistake: brackets round
slopes, errors = model.local_coef_["income"], model.local_se_["income"]
differs = abs(slopes - rule.params["income"] / errors) > model.critical_t()["income"]

# %% q6 mistake: Divide each gap
swap(' / model.local_se_["income"]', "")

# %% q6 visible-only
swap("differs.sum()", "differs = differs.sort_values().set_axis(tracts.index)")

# %% q7 right
scores = {}
for name, part in tracts.groupby("county"):
    rest = tracts.drop(part.index)
    fit = gwr.GWR(24).fit(rest[["income"]], rest["value"], rest)
    scores[name] = abs(fit.predict(part[["income"]], part) - part["value"]).mean()
gwr_mae = pd.Series(scores).round(1)

# %% q7 mistake: inside the loop
swap("    gwr_mae.loc[name]", "gwr_mae.loc[name]")

# %% q7 mistake: in the training data
swap('tracts[tracts["county"] != name]', "tracts")

# %% q7 mistake: cancel
swap(".abs()", "")

# %% q7 mistake: swapped
swap("    trained = ", "    hidden, known = known, hidden\n    trained = ")

# %% q7 mistake: its own bandwidth
swap("bandwidth=24", "")

# %% q7 wrong
gwr_mae = pd.Series(34.28, index=["El Dorado", "Placer", "Sacramento", "Yolo"])

# %% q7 wrong
swap("for name in", "so_far = []\nfor name in")
swap("    gwr_mae.loc", "    so_far.append(errors)\n    gwr_mae.loc")
swap("errors.abs()", "pd.concat(so_far).abs()")

# %% q7 visible-only
gwr_mae = pd.Series(43.18, index=["El Dorado", "Placer", "Sacramento", "Yolo"])
gwr_mae["El Dorado"] = 34.28
