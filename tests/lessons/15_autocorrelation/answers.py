# %% q1 right
n_neighbours = pd.Series(
    {
        name: states.intersects(shape).sum() - 1
        for name, shape in states.geometry.items()
    }
)

# %% q1 mistake: values are equal
n_neighbours = Graph.build_knn(states.centroid, k=4).cardinalities

# %% q1 mistake: rook neighbours
swap(", rook=False", "")

# %% q1 mistake: own count
swap(".cardinalities", ".cardinalities > 0")

# %% q1 visible-only
n_neighbours = Graph.build_contiguity(states, rook=False).cardinalities.clip(upper=5)

# %% q2 right
pairs = Graph.build_contiguity(states, rook=False).neighbors
lag_2000 = pd.Series({s: log_income[2000][list(pairs[s])].mean() for s in pairs})
lag_2000 = lag_2000.round(2)

# %% q2 mistake: sums
swap('.transform("r")', "")

# %% q2 mistake: pesos
swap("log_income[2000]", 'states["income_2000"]')

# %% q2 mistake: rook neighbours
swap(", rook=False", "")

# %% q2 mistake: rounded too much
swap("index=states.index)", "index=states.index).round(1)")

# %% q2 wrong
lag_2000 = log_income[2000].to_numpy()

# %% q2 visible-only
swap("index=states.index)", "index=states.index).clip(upper=10.15)")

# %% q2 mistake: own values
lag_2000 = log_income[2000]

# %% q2 wrong
lag_2000 = pd.Series(10.09, index=states.index)

# %% q3 right
chart = start.plot.scatter("own", "lag", xlabel="Income", ylabel="Income nearby")

# %% q3 mistake: `own` first
swap('start["own"], start["lag"]', 'start["lag"], start["own"]')

# %% q3 wrong
swap("chart.set(", 'chart.set(xscale="log", ')

# %% q3 visible-only
swap('start["lag"])', 'start["lag"], alpha=0)')

# %% q3 wrong
chart = start.plot.scatter("own", "lag")

# %% q4 right
z = log_income - log_income.mean()
moran_by_year = ((z * z.apply(weights.lag)).sum() / (z**2).sum()).round(3)

# %% q4 mistake: pesos
swap("log_income[year]", "np.exp(log_income[year])")

# %% q4 mistake: p-values
swap(").I", ").p_sim")

# %% q4 mistake: same value
swap("log_income[year]", "log_income[2000]")

# %% q4 mistake: inside the loop
moran_by_year = pd.Series({2000: esda.Moran(log_income[2000], weights).I})

# %% q4 wrong
swap(").I", ").EI")

# %% q4 visible-only
moran_by_year = pd.Series([0.256] + 6 * [0.128], index=years)

# %% q5 right
rest = states[states.index != "Tabasco"]
moran_no_tabasco = esda.Moran(
    np.log(rest["income_1980"]), Graph.build_contiguity(rest, rook=False)
).I

# %% q5 mistake: still included
moran_no_tabasco = esda.Moran(log_income[1980], weights).I

# %% q5 mistake: rook neighbours
swap(", rook=False", "")

# %% q5 mistake: pesos
swap("log_income[1980]", 'states["income_1980"]')

# %% q5 mistake: for 2000
swap("1980", "2000")

# %% q5 mistake: whole result
swap(").I", ")")

# %% q5 visible-only
moran_no_tabasco = 0.2095

# %% q5 wrong
swap("1980", "1940")

# %% q6 right
four = Graph.build_knn(states.geometry.centroid, 4)
moran_nearest = round(esda.Moran(log_income[2000], four).I, 3)

# %% q6 mistake: queen weights
swap("], nearest)", "], weights)")

# %% q6 mistake: 8 neighbours
swap("k=4", "k=8")

# %% q6 mistake: for 1980
swap("2000", "1980")

# %% q6 mistake: Tabasco is missing
four = Graph.build_knn(states.drop("Tabasco").centroid, k=4)
moran_nearest = esda.Moran(log_income[2000].drop("Tabasco"), four).I

# %% q6 mistake: whole result
swap(").I", ")")

# %% q6 visible-only
moran_nearest = 0.062

# %% q6 wrong
swap("2000", "1950")

# %% q7 right
tests = esda.Moran_Local(log_income[2000], weights, permutations=9999, seed=1)
p = pd.Series(two_sided_p(tests), index=states.index)
local = pd.DataFrame({"p": p, "p_adjusted": false_discovery_control(p)})

# %% q7 mistake: one-sided
swap("two_sided_p(lisa)", "two_sided_p(lisa) / 2")

# %% q7 wrong
local = pd.DataFrame(index=states.index)
local["p"] = pd.Series(np.linspace(0, 1, 32))
local["p_adjusted"] = local["p"]

# %% q7 mistake: nearest neighbours
swap("weights,", "Graph.build_knn(states.centroid, k=4),")

# %% q7 wrong
swap('control(local["p"])', 'control(local["p"] / 2)')

# %% q7 mistake: are the same
swap('false_discovery_control(local["p"])', 'local["p"]')

# %% q7 mistake: too few shuffles
swap("permutations=9999, ", "")

# %% q7 wrong
swap("2000", "1990")

# %% q7 wrong
swap(
    '= false_discovery_control(local["p"])',
    '= pd.Series(false_discovery_control(local["p"]))',
)

# %% q7 visible-only
local = pd.DataFrame({"p": 0.9}, index=states.index)
local.loc["Sonora", "p"] = 0.32
local.loc["State of Mexico", "p"] = 0.56
local["p_adjusted"] = false_discovery_control(local["p"])
