# %% q1 right
pharmacies = amenities.query("amenity == 'pharmacy'").reset_index(drop=True)

# %% q1 wrong
swap('"pharmacy"', '"Pharmacy"')

# %% q1 visible-only
pharmacies = amenities.query("amenity == 'pharmacy'").iloc[[0] * 6]

# %% q1 wrong
swap('"pharmacy"]', '"pharmacy"].drop(columns="name")')

# %% q1 wrong
pharmacies = amenities.head(6)

# %% q2 right
snap_m = sites.distance(nodes.union_all()).round(1)

# %% q2 mistake: a row for each node
swap("sites.sjoin_nearest(nodes", "nodes.sjoin_nearest(sites")

# %% q2 mistake: nodes' numbers
swap('["snap_m"]', '["node"]')

# %% q2 visible-only
snap_m = pd.Series(10.9, sites.index)

# %% q3 right
ends = site_nodes["Kluuvi"], site_nodes["Siltasaari"]
route_m = round(nx.dijkstra_path_length(network, *ends, weight="length_m"))

# %% q3 mistake: counts the edges
swap(', weight="length_m"', "")

# %% q3 mistake: straight distance
route_m = sites.geometry["Siltasaari"].distance(sites.geometry["Kluuvi"])

# %% q3 visible-only
route_m = 1091

# %% q3 wrong
route_m = 1100

# %% q3 mistake: route's nodes
swap("shortest_path_length", "shortest_path")

# %% q4 right
each = [nx.shortest_path_length(graph, node, weight="length_m") for node in sources]
returns(pd.DataFrame([places["node"].map(reach) for reach in each]).min())

# %% q4 mistake: count the edges
swap(', weight="length_m"', "")

# %% q4 mistake: Only the first
swap("set(sources)", "{sources[0]}")

# %% q4 visible-only
returns(pd.Series({"a": 1000.0, "b": 500.0, "c": np.nan}))

# %% q4 wrong
swap('weight="length_m"', 'weight="length_m", cutoff=200')

# %% q5 right
key = {"label": "Walk (m)"}
walk_map = addresses.plot(column=walks["Today"], legend=True, legend_kwds=key)

# %% q5 wrong
swap("Walk to a pharmacy", "Metres")

# %% q5 wrong
swap('"Today"', '"University"')

# %% q5 visible-only
half = walks["Today"].iloc[::2].reindex(addresses.index, fill_value=0)
walk_map = plots.classed_map(addresses, half, breaks=[200, 400], label="Walk")

# %% q6 right
served = pd.Series({name: len(walks[walks[name] <= 400]) for name in walks})

# %% q6 mistake: too far
swap("<=", ">")

# %% q6 mistake: shares
swap(".sum()", ".mean()")

# %% q6 visible-only
served = pd.Series(999, walks.columns)

# %% q6 mistake: add up metres
served = walks[walks <= 400].sum()

# %% q6 mistake: not minutes
swap("400", "5")

# %% q7 right
longest_m = walks.describe().loc["max"].round()

# %% q7 mistake: labels
swap(".max()", ".idxmax()")

# %% q7 visible-only
longest_m = pd.Series(walks["Today"].max(), walks.columns)

# %% q8 right
level = make_network(edges.query("highway != 'steps'"))
reached = nx.multi_source_dijkstra_path_length(level, pharmacy_nodes)
cut_off = len([node for node in addresses["node"] if node not in reached])

# %% q8 wrong
swap("    step_free, set", "    network, set")

# %% q8 mistake: can reach
swap("isna", "notna")

# %% q8 visible-only
cut_off = 27

# %% q8 mistake: a share
swap(".sum()", ".mean()")

# %% q8 mistake: counts nodes
swap("addresses", "nodes")
