# %% q1 right
names = listings.overlay(neighbourhoods)[["id", "neighbourhood"]]
placed = listings.merge(names, how="left")

# %% q1 mistake: inner join
swap('how="left", ', "")

# %% q1 wrong
placed = neighbourhoods.sjoin(listings, how="left")

# %% q1 wrong
swap('"within"', '"contains"')

# %% q1 visible-only
placed = listings.sjoin(neighbourhoods, how="left")
placed["neighbourhood"] = placed["borough"]

# %% q2 right
joined = neighbourhoods.sjoin(rail_stops, how="left")
stop_counts = joined.groupby("neighbourhood")["stop_id"].count()

# %% q2 mistake: left out
stop_counts = rail_stops.sjoin(neighbourhoods)["neighbourhood"].value_counts()

# %% q2 mistake: row numbers
swap('.set_index("neighbourhood")', "")

# %% q2 mistake: missing value
swap(".fillna(0)", "")

# %% q2 mistake: counted as 1
joined = neighbourhoods.sjoin(rail_stops, how="left")
stop_counts = joined.groupby("neighbourhood").size()

# %% q2 mistake: counts of listings
swap("rail_stops", "listings")

# %% q2 visible-only
stop_counts = pd.Series(0, index=neighbourhoods["neighbourhood"])
stop_counts.iloc[0] = len(rail_stops)

# %% q3 right
counts = officer_table.groupby("neighbourhood")["listings"].max()
with_counts = neighbourhoods.join(counts, on="neighbourhood").fillna({"listings": 0})

# %% q3 mistake: appear twice
with_counts = neighbourhoods.merge(officer_table, how="left")

# %% q3 mistake: is lost
swap('how="left", ', "")

# %% q3 mistake: missing value
swap(".fillna(0)", "")

# %% q3 wrong
with_counts = officer_table.drop_duplicates().merge(neighbourhoods, how="right")

# %% q3 visible-only
swap(".fillna(0)", ".fillna(0).to_numpy()[::-1]")

# %% q4 right
density_map = area_densities.plot(
    "listings_per_km2", legend=True, legend_kwds={"label": "Listings per km2"}
)

# %% q4 mistake: shows stops
swap('"listings_per_km2"', '"stops_per_km2"')

# %% q4 visible-only
density_map = plots.classed_map(
    area_densities, "listings_per_km2", label="Listings per km²"
)
density_map.set_xscale("log")

# %% q4 wrong
density_map = area_densities.plot("listings_per_km2")

# %% q5 right
size = neighbourhoods.dissolve("borough").area
a = listings.sjoin(neighbourhoods)["borough"].value_counts() / size
b = rail_stops.sjoin(neighbourhoods)["borough"].value_counts() / size
borough_r = round(a.corr(b), 2)

# %% q5 mistake: mean of the densities
means = area_densities.groupby("borough").mean(numeric_only=True)
borough_r = means["listings_per_km2"].corr(means["stops_per_km2"])

# %% q5 mistake: sums of densities
sums = area_densities.groupby("borough").sum(numeric_only=True)
borough_r = sums["listings_per_km2"].corr(sums["stops_per_km2"])

# %% q5 mistake: area twice
sums = area_densities.groupby("borough").sum(numeric_only=True)
sums = sums.div(sums["area_km2"], axis=0)
borough_r = sums["listings_per_km2"].corr(sums["stops_per_km2"])

# %% q5 mistake: boroughs' counts
a = listings.sjoin(neighbourhoods)["borough"].value_counts()
borough_r = a.corr(rail_stops.sjoin(neighbourhoods)["borough"].value_counts())

# %% q5 mistake: for neighbourhoods
swap('"borough"', '"neighbourhood"')

# %% q5 visible-only
borough_r = 0.748

# %% q5 wrong
borough_r = 0.72

# %% q5 mistake: of the ranks
swap('/ totals["area_km2"])', '/ totals["area_km2"], method="spearman")')

# %% q6 right
cut = area_densities.clip(walk_zone)
estimated_near = round(cut.area @ cut["listings_per_km2"] / 1e6)

# %% q6 mistake: before cutting
swap("pieces.area / 1_000_000", 'pieces["area_km2"]')

# %% q6 mistake: units
swap(" / 1_000_000", "")

# %% q6 mistake: a share
swap(".sum()", ".sum() / len(listings) * 100")

# %% q6 mistake: count of the points
estimated_near = len(listings.clip(walk_zone))

# %% q6 visible-only
estimated_near = 11_550

# %% q7 right
rail_m = listings.distance(rail_stops.union_all()).round()

# %% q7 mistake: whole table
swap('nearest["metres"]', "nearest")

# %% q7 mistake: for each stop
rail_m = rail_stops.sjoin_nearest(listings, distance_col="metres")["metres"]

# %% q7 wrong
swap('nearest["metres"]', 'nearest["metres"] / 1000')

# %% q7 visible-only
rail_m = pd.Series(rail_stops.distance(listings.geometry[0]).min(), listings.index)
