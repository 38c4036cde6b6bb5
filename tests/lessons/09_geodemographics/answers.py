# %% q1 right
from sklearn.preprocessing import minmax_scale

oac_scaled = np.log10(county_features + 1).apply(minmax_scale)

# %% q1 mistake: with no logarithm
swap("np.log(county_features + 1)", "county_features")

# %% q1 mistake: These are the logarithms
oac_scaled = np.log(county_features + 1)

# %% q1 mistake: Divide by the range
swap("(logged.max() - logged.min())", "logged.max()")

# %% q1 mistake: round each subtraction
swap("(logged - logged.min())", "logged - logged.min()")

# %% q1 mistake: Both subtractions
logged = np.log(county_features + 1)
oac_scaled = logged - logged.min() / logged.max() - logged.min()

# %% q1 visible-only
logged = np.log(county_features + 1)
oac_scaled = (logged - logged.min()) / (logged.max() - logged.min())
oac_scaled.loc["Clarke"] = 0.5

# %% q2 right
first_loadings = pd.Series(-np.linalg.svd(county_z)[2][0], county_z.columns).round(2)

# %% q2 mistake: for each county
first_loadings = pd.Series(PCA().fit_transform(county_z)[:, 0], georgia.index)

# %% q2 mistake: unscaled
swap("fit(county_z)", "fit(county_features)")

# %% q2 mistake: for `oac_scaled`
swap("fit(county_z)", "fit(np.log1p(county_features).apply(lambda c: c / np.ptp(c)))")

# %% q2 mistake: second component
swap("[0]", "[1]")

# %% q2 mistake: is a row
swap("[0]", "[:, 0]")

# %% q2 visible-only
first_loadings = pd.Series([1, 1, 1, -0.347, -1, -1], county_z.columns)

# %% q3 right
two_kept_percent = round(100 * np.linalg.eigvalsh(county_z.corr())[-2:].sum() / 6, 1)

# %% q3 mistake: fraction
swap("100 * ", "")

# %% q3 mistake: first component alone
swap(" + shares[1]", "")

# %% q3 mistake: second component alone
swap("shares[0] + ", "")

# %% q3 mistake: brackets
swap("(shares[0] + shares[1])", "shares[0] + shares[1]")

# %% q3 mistake: three components
swap("shares[1]", "shares[1] + shares[2]")

# %% q3 mistake: for `oac_scaled`
swap("fit(county_z)", "fit(np.log1p(county_features).apply(lambda c: c / np.ptp(c)))")

# %% q3 visible-only
two_kept_percent = 77.5

# %% q4 right
scored = georgia.assign(score=PCA(1).fit_transform(county_z)[:, 0])
first_score = scored["score"]
score_map = scored.plot(column="score", legend=True, legend_kwds={"label": "Score"})

# %% q4 mistake: negative scores
swap("county_scores[:, 0]", "-county_scores[:, 0]")

# %% q4 wrong
first_score = pd.Series(PCA().fit_transform(county_z)[:, 0], georgia.index)
score_map = plots.classed_map(georgia, "income_usd", label="Score")

# %% q4 mistake: far too large
swap("transform(county_z)", "transform(county_features)")

# %% q4 mistake: No score is negative
swap("county_scores[:, 0]", "abs(county_scores[:, 0])")

# %% q4 wrong
swap("county_scores[:, 0]", "county_scores[:, 0].clip(0)")

# %% q4 visible-only
swap("score_map = ", 'first_score["Clarke"] = 0\nscore_map = ')

# %% q5 right
from sklearn.cluster import AgglomerativeClustering

peer_group = pd.Series(AgglomerativeClustering(4).fit_predict(county_z), georgia.index)
peer_group = peer_group.sort_values()

# %% q5 mistake: at least three
swap(", 4,", ", 2,")

# %% q5 mistake: unscaled
swap("linkage(county_z", "linkage(county_features")

# %% q5 mistake: the option
swap(', method="ward"', "")

# %% q5 wrong
swap(", 4,", ", 3,")

# %% q5 visible-only
peer_group = pd.Series(
    fcluster(linkage(county_z, "ward"), 4, "maxclust"), georgia.index
)
one, other = peer_group.eq(3).idxmax(), peer_group.eq(4).idxmax()
peer_group[one], peer_group[other] = 4, 3

# %% q6 needs q5

# %% q6 right
weighted = (georgia["pct_poverty"] * georgia["population"]).groupby(peer_group).sum()
poverty_share = (100 * weighted / weighted.sum()).round(1)

# %% q6 mistake: numbers of people
swap(
    "100 * in_poverty.groupby(peer_group).sum() / in_poverty.sum()",
    "in_poverty.groupby(peer_group).sum()",
)

# %% q6 mistake: fractions
swap("100 * ", "")

# %% q6 mistake: within each group
swap("in_poverty.sum()", 'georgia["population"].groupby(peer_group).sum()')

# %% q6 mistake: whole population
swap("in_poverty.sum()", 'georgia["population"].sum()')

# %% q6 mistake: sum of the counties
swap('georgia["population"] * ', "")

# %% q6 mistake: means of the counties
poverty_share = georgia["pct_poverty"].groupby(peer_group).mean()

# %% q6 mistake: all residents
swap(' * georgia["pct_poverty"]', "")

# %% q6 visible-only
poverty_share = pd.Series(25.4, index=peer_group.unique())

# %% q7 needs q1 q5

# %% q7 right
from sklearn.cluster import AgglomerativeClustering

grouped = georgia.assign(group=AgglomerativeClustering(4).fit_predict(oac_scaled))
means = grouped.groupby("group")["pct_poverty"].transform("mean")
oac_target = sorted(means.index[means == means.max()], reverse=True)

# %% q7 wrong
swap("linkage(oac_scaled", "linkage(county_z")

# %% q7 wrong
swap("idxmax", "idxmin")

# %% q7 wrong
oac_target = list(georgia["pct_poverty"].nlargest(33).index)

# %% q7 visible-only
swap("poorest].index)", 'poorest].index)[1:] + ["Fulton"]')
