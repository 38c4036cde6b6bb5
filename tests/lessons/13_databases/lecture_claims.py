import pandas as pd
from pyproj import Geod

# pandas and pyproj, on the bundled files, are the second opinion on the engine.
raw = datasets.load("flights")
raw["late"] = 100 * (raw["arr_delay_min"].dropna() >= 15)
hour_pct = raw.groupby("hour")["late"].mean()
dest_pct = raw.groupby("dest")["late"].mean()[busy["dest"]]
ports = datasets.load("airports").set_index("faa")

says("most of them in the eastern half", (served["longitude"] > -96).mean() > 0.5)
says(
    "Each arrow is many-to-one",
    *(
        not datasets.load(table).duplicated(key.split(" + ")).any()
        for table, key, *_ in links
    ),
)
says("arrives at least", setting("AVG(CAST(arr_delay_min >= #"))
given("flights at hour 18")
says("SQL says", db.execute(six_sql).df()["late_pct"].iloc[1])
says("Our 15 minutes", setting("hourly_sql, [#]"))
says(
    "climbs from",
    hour_pct[5],
    hour_pct[21],
    hour_pct.idxmax() == 21,
    (hourly.set_index("hour")["late_pct"] - hour_pct).abs().max() < 1e-9,
)
curves = [db.execute(hourly_sql, [m]).df().set_index("hour")["late_pct"] for m in steps]
says(
    "worse at every setting",
    all(c.loc[17:21].min() > c.loc[5:9].max() for c in curves),
)

no_plane = ~raw["tailnum"].isin(datasets.load("planes")["tailnum"])
lost_pct = 100 * no_plane.groupby(raw["carrier"]).mean()
says("We have lost", no_plane.sum())
says("loses 96%", lost_pct["MQ"], lost_pct["AA"])
absent = raw.loc[~raw["dest"].isin(ports.index), "dest"]
says("are missing, with", len(absent), set(absent) == {"BQN", "PSE", "SJU", "STT"})
says(
    "The worst are all in the eastern half",
    busy.loc[busy["late_pct"] > 30, "longitude"].min() > -96,
)
says(
    "Richmond is worst",
    dest_pct["RIC"],
    dest_pct["MIA"],
    dest_pct.idxmax() == "RIC",
    dest_pct.rank()[["MIA", "BOS"]].max() <= 3,
    round(dest_pct["BOS"]) == round(dest_pct["MIA"]),
)
express = raw["carrier"] == "EV"
says("runs 86%", 100 * express[raw["dest"] == "RIC"].mean())
says("places with at least", setting("'EV') >= #"))
says("At nearly all these places", (gap > 0).mean() > 0.85)
worst_for_rest = same_place.set_index("dest")["rest"].idxmax()
says("also the worst of these places", worst_for_rest == "RIC")
says("farthest to the right", worst_for_rest == "RIC")
routes = db.execute(same_place_sql.replace("BY dest", "BY dest, origin")).df()
says("still worse on", (routes["ev"] > routes["rest"]).sum(), len(routes))
says(
    "Most ExpressJet flights leave", (raw.loc[express, "origin"] == "EWR").mean() > 0.5
)

sphere = Geod(a=6_371_000, f=0)
km = pd.Series(
    [sphere.inv(-74.01, 40.71, p.longitude, p.latitude)[2] for p in ports.itertuples()],
    ports.index,
)
km /= 1000
says("lie within", setting("40.71) <= #"))
says("latitude is about", sphere.inv(0, 0, 0, 1)[2] / 1000)
east_km = sphere.inv(0, 40.71, 1, 40.71)[2] / 1000
says("longitude is only about", east_km, 500 / 111.2, 500 / east_km)
says("holds the whole circle", set(nearby["faa"]) == set(km.index[km <= 500]))
says("The box keeps", boxed.sum(), (km <= 500).sum())
says("Pittsburgh passes", "PIT" in local.index[boxed & ~circled])
says("Boston and Richmond are inside", km[["BOS", "RIC"]].max() < 500)
near_pct = raw["late"].groupby(raw["dest"].map(km <= 500)).mean()
says("almost equally often", abs(near_pct.diff().iloc[1]) < 0.5)
says("Flights of up to", setting("40.71) <= #"), abs(near_pct.diff().iloc[1]) < 0.5)
says("Boston is nearer still", km["BOS"] < km["RIC"], dest_pct.rank()["BOS"] <= 3)

says("the same year", setting('.parquet") for i in range(#)'))
says("allow it only", setting("memory_limit = '#MB'"))
says(
    "The percentages are the same",
    (repeated.set_index("hour")["late_pct"] - hour_pct).abs().max() < 1e-9,
    not os.path.exists(folder.name),
)
says(
    "close to the SQL that we wrote",
    (by_hour.execute()["late_pct"] - hourly["late_pct"]).abs().max() < 1e-9,
)

says("About 24%", raw["late"].mean())
early, evening = raw[raw["hour"].between(5, 7)], raw[raw["hour"].between(19, 21)]
says(
    "about three times as often",
    2.8 < evening["late"].mean() / early["late"].mean() < 3.2,
)
ratio = evening.groupby("month")["late"].mean() / early.groupby("month")["late"].mean()
says("worse in every month", ratio.min() > 1.5, ratio.max() > 2 * ratio.min())
says("One query summarised", 50, setting("memory_limit = '#MB'"), 50e6 <= rows < 51e6)
untimed = raw[raw["arr_delay_min"].isna()]
says("They leave out", len(untimed), untimed["dep_time"].isna().mean() > 0.5)
says("always true", len(pasted) == len(ports), sent.empty)
says("A real name", "Eagle's Nest Airport" in set(ports["name"]))
says(
    "The median flight lands",
    -raw["arr_delay_min"].median(),
    tally[past_half]["arr_delay_min"].iloc[0] == raw["arr_delay_min"].median(),
)
given("Java 17 or 21")
half_key = db.execute("SELECT COUNT(*) FROM flights JOIN weather USING (time_hour)")
says("nearly three times as many", 2.9 < half_key.fetchall()[0][0] / len(raw) < 3)

# The numbers of parts and questions.
given("3. Joins")
given("4. From a query")
given("5. A spatial")
given("6. A table")
given("7. Other engines")
given("3. In the spatial query")
to_richmond = raw[raw["dest"] == "RIC"]
says("they have only", to_richmond.loc[to_richmond["carrier"] != "EV", "late"].count())
says("leave later than", to_richmond["hour"].mean() > raw["hour"].mean() + 1)
