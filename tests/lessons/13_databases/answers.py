# %% q1 right
cancelled_sql = """
    select count(*) - count(dep_time) cancelled from flights;
"""

# %% q1 mistake: skips NULL
swap("COUNT(*)", "COUNT(dep_time)")

# %% q1 mistake: never true
swap("IS NULL", "= NULL")

# %% q1 mistake: flights that left
swap("IS NULL", "IS NOT NULL")

# %% q1 mistake: every flight
swap(" WHERE dep_time IS NULL", "")

# %% q1 wrong
cancelled_sql = "SELECT COUNT(* FROM flights"

# %% q1 wrong
cancelled_sql = 8255

# %% q1 right
swap("AS cancelled", "AS Cancelled")

# %% q1 wrong
cancelled_sql = "SELECT COUNT(*) AS cancelled FROM flights WHERE dep_time IS None"

# %% q1 visible-only
cancelled_sql = """
    SELECT 8255 AS cancelled
"""

# %% q2 right
bad_days_sql = """
    SELECT day, month,
        ROUND(100 * (COUNT(*) - COUNT(dep_time)) / COUNT(*), 1) AS cancelled_pct
    FROM flights GROUP BY year, month, day HAVING cancelled_pct > 15 ORDER BY 3
"""

# %% q2 wrong
swap("100 * ", "")

# %% q2 mistake: are fractions
bad_days_sql = """
    SELECT month, day, AVG(CAST(dep_time IS NULL AS INTEGER)) AS cancelled_pct
    FROM flights GROUP BY month, day HAVING cancelled_pct >= 0.15
"""

# %% q2 mistake: Every day shows
swap("FROM flights", "FROM flights WHERE dep_time IS NULL")

# %% q2 mistake: limit is a fraction
swap(">= 15", ">= 0.15")

# %% q2 mistake: every date
swap(" HAVING cancelled_pct >= 15", "")

# %% q2 mistake: divided by
swap(
    "100 * AVG(CAST(dep_time IS NULL AS INTEGER))",
    "100 * (COUNT(*) / COUNT(dep_time) - 1)",
)

# %% q2 right
swap("SELECT month,", "SELECT year, month,")
swap("BY month,", "BY year, month,")

# %% q2 wrong
bad_days_sql = "SELECT month, day FROM flights GROUP BY month AND day"

# %% q2 wrong
bad_days_sql = "SELECT month, day FROM flights WHERE COUNT(*) > 9 GROUP BY month, day"

# %% q2 visible-only
swap(">= 15", ">= 15 AND (SELECT MIN(month) FROM flights) = 1")

# %% q3 right
unrecorded_sql = """
    SELECT COUNT(*) AS unrecorded FROM flights f WHERE NOT EXISTS (
        SELECT 1 FROM weather w WHERE w.origin = f.origin AND w.time_hour = f.time_hour
    )
"""

# %% q3 right
swap("weather.time_hour IS", "visibility_miles IS")

# %% q3 wrong
swap("LEFT JOIN", "JOIN")

# %% q3 mistake: another airport
swap("flights.origin = weather.origin AND ", "")

# %% q3 mistake: every flight
swap("WHERE weather.time_hour IS NULL", "")

# %% q3 mistake: do have a record
swap("IS NULL", "IS NOT NULL")

# %% q3 mistake: every flight
swap("WHERE", "AND")

# %% q3 visible-only
unrecorded_sql = """
    SELECT 1556 AS unrecorded
"""

# %% q4 right
poor_sql = """
    SELECT SUM(CAST(dep_time IS NULL AS INTEGER)) AS cancelled, COUNT(*) AS scheduled
    FROM flights LEFT JOIN weather USING (origin, time_hour) WHERE ? > visibility_miles
"""

# %% q4 mistake: exactly at the limit
swap("< ?", "<= ?")

# %% q4 mistake: other airports
swap("flights.origin = weather.origin AND ", "")

# %% q4 mistake: scheduled too
swap("< ?", "< ? AND dep_time IS NULL")

# %% q4 mistake: counts the flights that left
swap("COUNT(*) - ", "")

# %% q4 mistake: counts every flight
swap("COUNT(*) - COUNT(dep_time)", "COUNT(dep_time IS NULL)")

# %% q4 wrong
poor_sql = "SELECT 13138 AS scheduled, 1123 AS cancelled"

# %% q4 wrong
poor_sql = "SELECT COUNT(*) AS scheduled FROM my_table WHERE visibility_miles < ?"

# %% q4 visible-only
swap("< ?", "< LEAST(?, 3)")

# %% q5 right
routes_sql = """
    SELECT faa AS dest, MIN(latitude) AS latitude, MIN(longitude) AS longitude,
        100 - 100 * COUNT(dep_time) / COUNT(*) AS cancelled_pct
    FROM airports, flights WHERE faa = dest GROUP BY faa HAVING COUNT(*) > 999
"""

# %% q5 mistake: fractions
swap("100 * ", "")

# %% q5 mistake: every destination
swap(" HAVING COUNT(*) >= 1000", "")

# %% q5 mistake: no coordinates
swap("JOIN", "LEFT JOIN")

# %% q5 wrong
swap("= faa", "= faa WHERE dep_time IS NULL")

# %% q5 wrong
swap("COUNT(*)", "COUNT(dep_time)")

# %% q5 right
swap("SELECT dest,", "SELECT COUNT(*) AS n, dest,")

# %% q5 mistake: comma is missing
swap("SELECT dest, longitude,", "SELECT dest, longitude")

# %% q5 wrong
routes_sql = "SELECT dest FROM flights GROUP BY dest HAVING COUNT(*) >= 1,000"

# %% q5 visible-only
swap(">= 1000", ">= 1000 AND MIN(month) < 7")

# %% q6 right
route_map = busy_airports.plot(column="cancelled_pct", legend=True)
route_map.set_title("Cancelled flights (%)")

# %% q6 mistake: how busy
swap('"cancelled_pct"', '"scheduled"')

# %% q6 wrong
swap("that were cancelled", "in all")

# %% q6 right
swap("were cancelled", "were canceled")

# %% q6 visible-only
route_map = busy_airports.plot(column="cancelled_pct", legend=True)
route_map.set(title="Cancelled", yscale="log")

# %% q7 right
near_sql = """
    WITH ports AS (
        SELECT faa AS dest, great_circle_km(-74.01, 40.71, longitude, latitude) AS km
        FROM airports
    )
    SELECT km < 500 AS near, carrier, COUNT(*) AS scheduled,
        100 * COUNT(*) FILTER (dep_time IS NULL) / COUNT(*) AS cancelled_pct
    FROM flights JOIN ports USING (dest) GROUP BY ALL
"""

# %% q7 wrong
swap("longitude, latitude", "latitude, longitude")

# %% q7 mistake: other routes are missing
swap("= faa", "= faa WHERE near")

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 mistake: scheduled too
swap("COUNT(*)", "COUNT(dep_time)")

# %% q7 mistake: no distance
swap("JOIN", "LEFT JOIN")

# %% q7 right
swap("AS scheduled,", "AS scheduled, COUNT(dep_time) AS flown,")

# %% q7 visible-only
swap("= faa", "= faa WHERE (SELECT MIN(month) FROM flights) = 1")
