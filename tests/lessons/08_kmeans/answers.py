# %% q1 right
borough_depots = flat_xy.assign(name=borough).pivot_table(index="name").round(2)[::-1]

# %% q1 mistake: medians
swap(".mean()", ".median()")

# %% q1 mistake: metres
swap("flat_xy", "flats.get_coordinates()")

# %% q1 wrong
swap(".mean()", ".mean().round()")

# %% q1 visible-only
borough_depots = flat_xy.groupby(borough).mean()
borough_depots.loc["Spandau"] += 0.3

# %% q2 right
workload = flat_xy.groupby(pairwise_distances(flat_xy, sites).argmin(axis=1)).size()

# %% q2 mistake: for each flat
swap(".value_counts()", "")

# %% q2 mistake: nearest flat to each site
swap("flat_xy, sites", "sites, flat_xy")

# %% q2 mistake: by borough
workload = borough.value_counts()

# %% q2 wrong
swap("flat_xy, sites", "flat_xy, flat_xy.groupby(borough).mean()")

# %% q2 visible-only
workload = pd.Series(0, index=sites.index)
workload[3], workload[0] = 15, len(flat_xy) - 15

# %% q3 right
nearest = pairwise_distances(points, centres).argmin(axis=1)
returns(pd.DataFrame([points[nearest == i].mean() for i in range(len(centres))]))

# %% q3 mistake: old centres
returns(centres)

# %% q3 mistake: medians
swap(".mean()", ".median()")

# %% q3 mistake: only one iteration
fitted = KMeans(len(centres), init=centres).fit(points)
returns(pd.DataFrame(fitted.cluster_centers_, columns=["x", "y"]))

# %% q3 mistake: are labels
returns(pairwise_distances_argmin(points, centres))

# %% q3 mistake: matches it to `points` by index
swap("groupby(labels)", "groupby(pd.Series(labels))")

# %% q3 wrong
swap(".mean()", ".mean().round(1)")

# %% q3 wrong
swap("groupby(labels)", "groupby(labels, sort=False)")

# %% q3 visible-only
swap(".mean()", ".mean().head(2)")

# %% q4 right
while not (moved := step(points, centres)).equals(centres):
    centres = moved
returns(centres)

# %% q4 wrong
fitted = KMeans(len(centres), init=centres, n_init=1, tol=0).fit(points)
returns(pd.DataFrame(fitted.cluster_centers_, columns=["x", "y"]))

# %% q4 wrong
fitted = KMeans(len(centres), init=step(points, centres), n_init=1, tol=0).fit(points)
returns(pd.DataFrame(fitted.cluster_centers_, columns=["x", "y"]))

# %% q4 wrong
swap("range(100)", "range(5)")

# %% q4 wrong
while not (moved := step(points, centres)).equals(centres):
    pass
returns(moved)

# %% q4 wrong
returns(step(points, centres))

# %% q4 wrong
swap("moved = step(", "centres = moved = step(")

# %% q4 mistake: starting centres
step(points, centres)
returns(centres)

# %% q4 mistake: from the same centres
swap("centres = moved", "pass")

# %% q4 mistake: from the same centres
swap("centres = moved", "pass")
swap("return centres", "pass")

# %% q4 right
while not step(points, centres).equals(centres):
    centres = step(points, centres)
returns(centres)

# %% q4 visible-only
centres = centres if len(centres) == 2 else points.head(12)
for _ in range(100):
    centres = step(points, centres)
returns(centres)

# %% q5 right
labels = KMeans(12, n_init=50, random_state=7).fit_predict(flat_xy)
best_depots = flat_xy.groupby(labels).mean()

# %% q5 wrong
swap("twelve.cluster_centers_", "twelve")

# %% q5 wrong
swap("cluster_centers_", "labels_")

# %% q5 wrong
swap("n_init=100", "init=sites")

# %% q5 wrong
swap("fit(flat_xy)", "fit(flat_xy / flat_xy.std())")

# %% q5 wrong
swap("n_clusters=12", "n_clusters=13")

# %% q5 visible-only
twelve = KMeans(12, n_init=100, random_state=0).fit(flat_xy)
best_depots = twelve.cluster_centers_
best_depots[np.bincount(twelve.labels_).argmin()] += 0.9

# %% q6 right
covered = pd.Series({k: round(100 * (trips_km[k] < 3).mean(), 1) for k in trips_km})
fewest = 6

# %% q6 mistake: mean trips
covered, fewest = trips_km.mean(), 4

# %% q6 mistake: fractions
covered, fewest = (trips_km <= 3).mean(), 6

# %% q6 mistake: counts
covered, fewest = (trips_km <= 3).sum(), 6

# %% q6 mistake: beyond the limit
covered, fewest = 100 * (trips_km > 3).mean(), 6

# %% q6 wrong
swap(".index.min()", ".idxmin()")

# %% q6 wrong
swap(">= 80", ">= 70")

# %% q6 wrong
swap(".index.min()", ".min()")

# %% q6 visible-only
covered, fewest = pd.Series([49.6, 90, 90, 90, 90, 90, 90], index=range(2, 9)), 3

# %% q7 right
trip_map = served.plot(column="trip_km", legend=True)
trip_map.set_title("Trip in km")

# %% q7 right
trip_map = plots.classed_map(served, "trip_km").set_title("Trip in km")

# %% q7 mistake: show the depot
trip_map = served.plot(column="depot", legend=True)
trip_map.set_title("Trip in km")

# %% q7 wrong
trip_map = served.plot(column="trip_km")
trip_map.set_title("Trip in km")

# %% q7 visible-only
trip_map = served.plot(column="trip_km", legend=True)
trip_map.set(title="Trip in km", xscale="log")
