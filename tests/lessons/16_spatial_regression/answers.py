# %% q1 right
X = areas[["pct_unemployed", "pct_professional"]]
ols_slope = spreg.OLS(areas["smr"], X).betas[1, 0]

# %% q1 mistake: Add
swap(" + pct_professional", "")

# %% q1 mistake: other predictor
swap('params["pct_unemployed"]', 'params["pct_professional"]')

# %% q1 mistake: standard error
swap("params", "bse")

# %% q1 wrong
swap('params["pct_unemployed"]', 'params["Intercept"]')

# %% q1 visible-only
ols_slope = 10.38

# %% q2 right
chart = areas.plot.scatter("expected_deaths", "residual")

# %% q2 mistake: Draw the residuals
swap('areas["residual"]', 'areas["smr"]')

# %% q2 mistake: swapped
chart = areas.plot.scatter("residual", "expected_deaths")

# %% q2 mistake: draws a line
swap("scatter(", "plot(")
swap(", s=12", "")

# %% q2 mistake: Label both
swap(', ylabel="OLS residual (SMR points)"', "")

# %% q2 wrong
swap("OLS residual", "Miss")

# %% q2 right
chart = plt.subplots()[1].plot(areas["expected_deaths"], areas["residual"], "o")
chart[0].axes.set(xlabel="Expected", ylabel="Residual (observed minus expected)")

# %% q2 visible-only
chart = areas.plot.scatter("expected_deaths", "residual")
chart.set(xlabel="expected residual", ylabel="expected residual")

# %% q3 right
z = areas["residual"]
residual_moran = (z * queen.lag(z)).sum() / (z**2).sum()

# %% q3 mistake: Use the residuals
swap('"residual"', '"smr"')

# %% q3 mistake: whole result
swap(").I", ")")

# %% q3 mistake: p-value
swap(").I", ").p_sim")

# %% q3 wrong
swap("queen", "Graph.build_knn(areas.centroid, k=8)")

# %% q3 visible-only
residual_moran = 0.0612

# %% q4 right
columns = ["smr", "pct_unemployed", "pct_professional"]
local = areas[columns] - areas.groupby("prefecture")[columns].transform("mean")
fixed_slope = (
    smf.ols("smr ~ pct_unemployed + pct_professional", local).fit().params.iloc[1]
)

# %% q4 mistake: no fixed effects
swap(" + C(prefecture)", "")

# %% q4 mistake: Keep
swap(" + pct_professional", "")

# %% q4 wrong
swap("params", "bse")

# %% q4 visible-only
fixed_slope = 9.79

# %% q5 right
X = areas[["pct_unemployed", "pct_professional"]]
p_queen = spreg.LMtests(spreg.OLS(areas["smr"], X), queen.to_W()).lml[1]

# %% q5 mistake: the statistic
swap("lm_lag[1]", "lm_lag[0]")

# %% q5 mistake: error test
swap("lm_lag", "lm_error")

# %% q5 mistake: robust test
swap("lm_lag", "rlm_lag")

# %% q5 mistake: the pair
swap("lm_lag[1]", "lm_lag")

# %% q5 wrong
swap(', "pct_professional"', "")

# %% q5 visible-only
p_queen = 0.082

# %% q6 right
X = areas[["pct_unemployed", "pct_professional"]]
error_slope = spreg.ML_Error(areas["smr"], X, w=nearest).betas[1, 0]

# %% q6 mistake: Use the weights
swap("nearest", "queen")

# %% q6 mistake: lag model
swap("ML_Error", "ML_Lag")

# %% q6 mistake: both predictors
swap(', "pct_professional"', "")

# %% q6 wrong
swap('loc["pct_unemployed"', 'loc["lambda"')

# %% q6 visible-only
error_slope = 8.55

# %% q7 right
X = areas[["pct_unemployed", "pct_professional"]]
fit = spreg.ML_Lag(areas["smr"], X, w=nearest)
lag_total = fit.betas[1, 0] * (fit.rho ** np.arange(50)).sum()

# %% q7 mistake: coefficient alone
swap(" / (1 - lag_model.rho)", "")

# %% q7 mistake: Use the weights
swap("nearest", "queen")

# %% q7 mistake: brackets
swap("(1 - lag_model.rho)", "1 - lag_model.rho")

# %% q7 mistake: own coefficient
X = areas[["pct_unemployed", "pct_professional"]]
lag_total = 8.4745 / (1 - spreg.ML_Lag(areas["smr"], X, w=nearest).rho)

# %% q7 wrong
swap(" / ", " * ")

# %% q7 wrong
swap(" / (1 - ", " * (1 + ")

# %% q7 visible-only
lag_total = 13.59
