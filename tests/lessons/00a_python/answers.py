# %% q1 right
clay_poor = round(0.357 * 3364)

# %% q1 mistake: Divide by 100
swap(" / 100", "")

# %% q1 mistake: not poor
swap("35.7", "(100 - 35.7)")

# %% q1 mistake: comma splits
clay_poor = 3, 364 * 35.7 / 100

# %% q1 mistake: a little over three
swap("3364", "3.364")

# %% q2 right
returns(rate / 100 * people)

# %% q2 mistake: per cent
swap(" / 100", "")

# %% q2 visible-only
returns(people * int(rate) / 100)

# %% q2 wrong
returns(people // 100 * rate)

# %% q3 right
returns("no help" if rate < 25 else "help")

# %% q3 mistake: Exactly 25
swap(">=", ">")

# %% q3 mistake: quotation marks
returns(help if rate >= 25 else "no help")

# %% q3 mistake: compare it with 25
swap(">= 25", ">= 0.25")

# %% q3 mistake: A low rate
returns("help" if rate >= 25 else None)

# %% q3 wrong
swap(">= 25", "> 24")

# %% q3 visible-only
swap("rate >= 25", "25 <= rate < 50")

# %% q4 right
poor_people = (counties.pct_poverty / 100 * counties.population).round()

# %% q4 mistake: Divide by 100
swap(" / 100", "")

# %% q4 mistake: rural people
swap("pct_poverty", "pct_rural")

# %% q4 mistake: Clay's rate
poor_people = counties["population"] * 35.7 / 100

# %% q4 visible-only
poor_people = counties["population"] * counties["pct_poverty"].clip(upper=35.7) / 100
poor_people.loc["Appling"] = 0

# %% q5 right
helped = census.query("pct_poverty >= 25").sort_values("poor")

# %% q5 mistake: below 25%
swap(">=", "<")

# %% q5 mistake: Every county
swap("25", "0.25")

# %% q5 mistake: come from `counties`
helped = counties[counties["pct_poverty"] >= 25]

# %% q5 visible-only
helped = census.head(37)

# %% q6 right
share = census["poor"] / census["poor"].sum()
reached_percent = round(share[census["pct_poverty"] >= 20].sum() * 100)

# %% q6 mistake: fraction
swap("100 * ", "")

# %% q6 mistake: percentage of counties
reached_percent = 100 * (census["pct_poverty"] >= 20).mean()

# %% q6 mistake: first plan
swap(">= 20", ">= 25")

# %% q6 mistake: all of Georgia's people
swap('census["poor"]', 'census["population"]')

# %% q6 visible-only
reached_percent = 31.5

# %% q6 wrong
reached_percent = 28

# %% q7 right
poor_by_kind = census["poor"].groupby(census["kind"]).agg("sum")

# %% q7 mistake: means
swap(".sum()", ".mean()")

# %% q7 mistake: count the counties
swap(".sum()", ".size()")

# %% q7 mistake: all the people
swap('"poor"', '"population"')

# %% q7 mistake: medians
swap(".sum()", ".median()")

# %% q7 visible-only
poor_by_kind = pd.Series({"rural": 0, "urban": census["poor"].sum()})

# %% q8 right
chart = census["poor"].sort_values().tail(10).plot.bar(ylabel="People in poverty")

# %% q8 mistake: highest rates
swap('10, "poor"', '10, "pct_poverty"')

# %% q8 mistake: first ten rows
swap('nlargest(10, "poor")', "head(10)")

# %% q8 right
chart = census.nlargest(10, "poor")["poor"].plot.barh().set(xlabel="Poor people")

# %% q8 wrong
chart = census.nlargest(10, "poor").plot.barh(xlabel="People")

# %% q8 wrong
swap("Poor people", "Count")
