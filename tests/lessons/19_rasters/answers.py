# %% q1 right
hill_m = next(dem.sample([(296_000, 9_114_000)]))[0]

# %% q1 mistake: row comes first
swap("height_m[row, column]", "height_m[column, row]")

# %% q1 visible-only
hill_m = 45

# %% q1 mistake: use them to look
hill_m = dem.index(296_000, 9_114_000)

# %% q2 right
figure, height_map = plt.subplots()
plt.colorbar(height_map.imshow(height_m), label="Height in metres")
plt.title("Olinda")

# %% q2 wrong
swap("imshow(height_m", "imshow(zones")

# %% q2 visible-only
swap("imshow(height_m", "imshow(height_m.T")

# %% q2 mistake: Add a colour bar
figure, height_map = plt.subplots()
height_map.imshow(height_m)
height_map.set_title("Olinda")

# %% q2 wrong
swap('cmap="YlOrBr"', 'origin="lower"')

# %% q2 wrong
swap('cmap="YlOrBr"', "vmin=-0.8, vmax=0.8")

# %% q3 right
down, across = np.gradient(height_m, 90)
slope_deg = np.rad2deg(np.arctan(np.sqrt(down**2 + across**2))).round(2)

# %% q3 mistake: too steep
swap(", dem.res[0]", "")

# %% q3 mistake: too steep
swap("dem.res", "scene.res")

# %% q3 mistake: not degrees
swap("np.degrees", "")

# %% q3 visible-only
swap("np.hypot(south, east)", "np.hypot(south, east)[::-1]")

# %% q3 mistake: into an angle
swap("np.arctan", "")

# %% q3 wrong
swap("np.hypot(south, east)", "south + east")

# %% q4 right
fine_height_m = np.zeros(zones.shape)
reproject(
    rasterio.band(dem, 1),
    fine_height_m,
    dst_transform=scene.transform,
    dst_crs=scene.crs,
    resampling=Resampling.bilinear,
)

# %% q4 mistake: Do not store
swap("reproject(", "fine_height_m = reproject(")

# %% q4 wrong
swap("bilinear", "nearest")

# %% q4 wrong
swap("bilinear", "cubic")

# %% q4 visible-only
swap(");", ")\nfine_height_m[:100] = 0")

# %% q4 mistake: whole number
swap("scene.shape, np.nan", 'scene.shape, 0, dtype="int32"')
swap("dst_nodata=np.nan", "dst_nodata=0")

# %% q4 mistake: too small
swap("    height_m,", "    height_m / 5,")

# %% q4 wrong
fine_height_m = np.full(scene.shape, np.nan)

# %% q5 right
sector_height_m = cells.pivot_table("height_m", "sector")["height_m"].round(1)

# %% q5 mistake: totals
swap("mean", "sum")

# %% q5 wrong
first = cells[cells["sector"] == 0]["height_m"].mean()
sector_height_m = pd.Series(first, index=sectors.index)

# %% q5 mistake: medians
swap("mean", "median")

# %% q5 visible-only
swap(".mean()", ".mean()\nsector_height_m.loc[400:] = 0")

# %% q5 mistake: districts
swap('"sector"', '"district"')

# %% q6 right
low_percent = (cells.people * (cells.height_m < 10)).sum() / 3777.79

# %% q6 mistake: fraction
swap("100 * ", "")

# %% q6 mistake: share of the land
low_percent = 100 * (cells["height_m"] < 10).mean()

# %% q6 mistake: number of people
low_percent = cells[cells["height_m"] < 10]["people"].sum()

# %% q6 visible-only
low_percent = 39.75

# %% q6 mistake: exactly 10 m
swap("< 10", "<= 10")

# %% q6 mistake: looks rounded
low_percent = round(100 * cells.query("height_m <= 10")["people"].sum() / 377_779)

# %% q6 mistake: higher ground
swap("< 10", "> 10")

# %% q7 right
steep_people = (cells.people * (cells.slope_deg > 5)).groupby(cells.district).sum()

# %% q7 mistake: numbers of cells
swap(".sum()", ".count()")

# %% q7 mistake: whole populations
swap("steep.groupby", "cells.groupby")

# %% q7 wrong
swap("> 5", ">= 5")

# %% q7 visible-only
swap(".sum()", ".sum()\nsteep_people.index = steep_people.index[::-1]")

# %% q7 mistake: means
swap(".sum()", ".mean()")

# %% q7 mistake: districts' names
swap('"district"', '"sector"')

# %% q7 mistake: every district
swap(".sum()", ".sum().nlargest(5)")

# %% q7 mistake: rounded
swap(".sum()", ".sum().round(-2)")

# %% q7 right
swap(".sum()", ".sum().round()")
