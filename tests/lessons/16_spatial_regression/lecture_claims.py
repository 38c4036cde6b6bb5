says("about three standard errors", 2.8 < ols.tvalues["illiteracy"] < 3.3)
by_place = ols.resid.groupby(communes["province"]).mean()
says(
    "too many children",
    by_place[["Tiznit", "Berkane"]].max() < -0.4 < 0.4 < by_place["Zagora"],
)
given("repeat with 500")
given("about 5% of them")
says("At 0.9", max(false_alarms), false_alarms[0.9])
says("the test is fair", 3 < false_alarms[0.0] < 7)
says("grows from", ols.bse["illiteracy"], clustered.bse["illiteracy"])
says("about one standard error", 0.8 < clustered.tvalues["illiteracy"] < 1.3)
says("more than doubles", fixed.params["illiteracy"], fixed.tvalues["illiteracy"] > 2)
says("and λ is 0.63", error_model.lam, error_model.betas[1, 0])
given("Suppose that ρ is 0.5")
given("adds 0.5 more. That adds 0.25")
given("p below 0.05")
says(
    "prefers the error model",
    tests.rlm_error[0] > tests.rlm_lag[0],
    tests.rlm_lag[1] < 0.05,
)
says("Over half of the total", direct < total / 2)
slx_total = slx.t_test("illiteracy + illiteracy_nearby = 0")
says("not clearly different from zero", float(slx_total.pvalue) > 0.05)
says("The negative slope contradicts", slx.tvalues["illiteracy_nearby"] < -2)
says("The slope rises from", ols.params["illiteracy"], elsewhere.params["illiteracy"])
says("over three clustered", elsewhere.tvalues["illiteracy"] > 3)
says("Most communes are rural", communes["town"].mean() < 0.5)
says("eight of the nine", (slopes > 0).sum() == 8, slopes["Souss-Massa"] < 0)
says(
    "three times as steep",
    2.7 < by_people.params["illiteracy"] / ols.params["illiteracy"] < 3.3,
)
says("crime in 49", len(columbus))
says("With his list", estimates["Anselin's"]["rho"], estimates["Anselin's"]["lambda"])
says("about 0.1 more", fixed.params["illiteracy"])
given("a coefficient is 2 and ρ is 0.5")
given("2 / (1 − 0.5) = 4")
given("## 3")
given("## 4")
given("## 5")
given("## 6")
says("Here ρ is", lag_model.rho)
urban_slope, rural_slope = (
    smf.ols("children ~ illiteracy + C(province)", communes[communes["town"] == town])
    .fit()
    .params["illiteracy"]
    for town in (1, 0)
)
says("twice as steep among towns", 1.7 < urban_slope / rural_slope < 2.5)
