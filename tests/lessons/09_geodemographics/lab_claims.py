given("from 0 to 100")
given("about 100 words")
says("poorest group has", len(z_target), len(oac_target))
poorest_group = group_summary["pct_poverty"].idxmax()
richest_group = group_summary["income_usd"].idxmax()
says("holds only", poverty_share[poorest_group])
says("much lower mean", *group_summary["pct_poverty"][[richest_group, poorest_group]])
says(
    "But these",
    (peer_group == richest_group).sum(),
    group_summary["share of residents (%)"][richest_group],
    poverty_share[richest_group],
)
says("when most are not", georgia["pct_poverty"].max() < 50)
says(
    "Rural, older",
    group_summary["pct_elderly"].idxmax() == poorest_group,
    group_summary["pct_rural"][poorest_group] > 75,
)
says("Both plans miss most", max(reached.values()) < 50)
says("both miss Atlanta", "Fulton" not in [*z_target, *oac_target])
says("add up to 100", poverty_share.sum())
