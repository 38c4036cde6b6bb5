# %% q1 right
sectors = gpd.read_file(datasets.path("olinda_sectors")).to_crs(31985)

# %% q1 mistake: only says where
sectors = census_file

# %% q1 visible-only
sectors = gpd.read_file(census_file).assign(population=1)

# %% q2 right
sites_m = sites.to_crs(epsg=31985)

# %% q2 mistake: for Seattle
swap("31985", "32610")

# %% q2 mistake: still degrees
sites_m = sites.set_crs(31985, allow_override=True)

# %% q2 visible-only
sites_m = sites.set_geometry(sites.to_crs(31985).translate(5000, 0))

# %% q2 wrong
sites_m = sites

# %% q2 mistake: another CRS
swap("31985", "3185")

# %% q3 right
city_km2 = round(olinda.dissolve().area.iloc[0] / 1000**2)

# %% q3 mistake: in square metres
swap(" / 1_000_000", "")

# %% q3 mistake: 1,000 m by 1,000 m
swap("1_000_000", "1000")

# %% q3 mistake: one number
swap(".sum()", "")

# %% q3 mistake: in degrees
city_km2 = sum(shape.area for shape in olinda.to_crs(4326).geometry) / 1_000_000

# %% q3 visible-only
city_km2 = 41.1

# %% q3 wrong
city_km2 = olinda.to_crs(3857).area.sum() / 1_000_000

# %% q4 right
merged = olinda.dissolve(by="district")
merged["population"] = olinda.groupby("district")["population"].sum()

# %% q4 mistake: one shape
swap('"district", ', "")

# %% q4 mistake: first sector
swap(', aggfunc="sum"', "")

# %% q4 mistake: drops the shapes
merged = olinda.groupby("district")["population"].sum()

# %% q4 visible-only
merged = olinda.dissolve("district").assign(population=377_779 / 32)

# %% q5 right
density = (urban.population / urban.area_km2).round().sort_values()

# %% q5 mistake: per person
density = urban["area_km2"] / urban["population"]

# %% q5 mistake: multiplied
swap(" / ", " * ")

# %% q5 mistake: rural area
districts = olinda.dissolve("district", aggfunc="sum")
density = districts["population"] / districts.area * 1_000_000

# %% q5 visible-only
density = pd.Series(3621, index=urban.index)

# %% q6 right
density_map = detail.plot(column="people_per_km2", cmap="Blues", legend=True)
density_map.set(title="Crowding in Olinda")

# %% q6 mistake: count of people
swap('"people_per_km2"', '"population"')

# %% q6 wrong
swap(" in Olinda", "")

# %% q7 right
guadalupe_zone = guadalupe_site.copy()
guadalupe_zone["geometry"] = guadalupe_site.buffer(1000)

# %% q7 mistake: 1 metre
swap("1000", "1")

# %% q7 mistake: both sites
guadalupe_zone = sites.to_crs(31985).buffer(1000)

# %% q7 wrong
guadalupe_zone = rio_doce_zone

# %% q8 right
is_near = centres.within(rio_doce_zone.geometry.iloc[0])
rio_doce_people = centres[is_near]["population"].sum()

# %% q8 right
inside = centres.overlay(rio_doce_zone, how="intersection")
rio_doce_people = inside["population"].sum()

# %% q8 right
is_near = centres.distance(rio_doce_zone.centroid.iloc[0]) <= 1000
rio_doce_people = centres[is_near]["population"].sum()

# %% q8 mistake: site in Guadalupe
swap("rio_doce_zone", "guadalupe_site.buffer(1000)")

# %% q8 mistake: number of sectors
rio_doce_people = len(centres.clip(rio_doce_zone))

# %% q8 mistake: whole city
swap('inside["population"]', 'centres["population"]')

# %% q8 mistake: whole district
rio_doce_people = urban.loc["Rio Doce", "population"]

# %% q8 mistake: touches the zone
swap("centres", "olinda")

# %% q8 visible-only
rio_doce_people = 34_400

# %% q8 wrong
rio_doce_people = 30_000
