# %% q1 right
survived_pct = round(100 * titanic_passengers.dropna()["survived"].mean())

# %% q1 mistake: fraction
swap("100 * ", "")

# %% q1 mistake: a count
survived_pct = titanic_passengers.dropna()["survived"].sum()

# %% q1 mistake: for everyone
swap(".dropna()", "")

# %% q1 mistake: Divide by
swap(".mean()", ".sum() / 891")

# %% q1 mistake: every column
swap("dropna()", 'dropna(subset="cabin")')

# %% q1 visible-only
survived_pct = 66.85

# %% q2 right
week_eur = berlin_flats["weekly_price"].str[1:].str.replace(",", "").astype(float)

# %% q2 right
amounts = berlin_flats["weekly_price"].str.replace("[$,]", "", regex=True)
week_eur = pd.Series([float(amount) for amount in amounts])

# %% q2 mistake: with a comma became blanks
digits = berlin_flats["weekly_price"].str.replace("$", "")
week_eur = pd.to_numeric(digits, errors="coerce")

# %% q2 wrong
digits = berlin_flats["weekly_price"].str.replace("$", "").replace(",", "")
week_eur = pd.to_numeric(digits, errors="coerce")

# %% q2 mistake: were dropped
swap("(digits)", "(digits).dropna()")

# %% q2 mistake: still text
swap("pd.to_numeric(digits)", "digits")

# %% q2 mistake: Every price
week_eur = pd.to_numeric(berlin_flats["weekly_price"], errors="coerce")

# %% q2 mistake: with a comma
week_eur = pd.to_numeric(berlin_flats["weekly_price"].str[1:], errors="coerce")

# %% q2 mistake: free week
swap("(digits)", "(digits).fillna(0)")

# %% q2 mistake: decimal point
swap("[$,]", "[$,.]")

# %% q2 visible-only
swap("(digits)", "(digits).clip(upper=1095)")

# %% q3 right
codes = berlin_flats["zipcode"].str.extract(r"(\d\d\d\d\d)")[0]
postcodes = codes.where(codes.between("10115", "14199"))

# %% q3 right
result = []
for code in berlin_flats["zipcode"].str.extract(r"(\d{5})", expand=False):
    result.append(code if 10115 <= float(code) <= 14199 else None)
postcodes = pd.Series(result)

# %% q3 wrong
swap("(~in_berlin)", "(~in_berlin).sort_values().reset_index(drop=True)")

# %% q3 mistake: blanks are text
swap("(~in_berlin)", '(~in_berlin, "")')

# %% q3 wrong
postcodes = berlin_flats["zipcode"].str.extract(r"(\d{5})")

# %% q3 mistake: were dropped
swap(".mask(~in_berlin)", "[in_berlin]")

# %% q3 wrong
swap("{5}", "{3}")

# %% q3 mistake: are numbers
swap("five_digits.mask", "pd.to_numeric(five_digits).mask")

# %% q3 mistake: gained
swap("five_digits.mask", "pd.to_numeric(five_digits).astype(str).mask")

# %% q3 mistake: still there
swap(".mask(~in_berlin)", "")

# %% q3 mistake: good postcodes
swap("~", "")

# %% q3 mistake: unchanged
swap("five_digits.mask", 'berlin_flats["zipcode"].mask')

# %% q3 visible-only
swap("five_digits.mask", 'five_digits.replace("12047", "12049").mask')

# %% q3 wrong
swap(".between(10115, 14199)", ".isin([10115, 14199])")

# %% q4 right
kept = berlin_flats.drop_duplicates(["price", "host_id", "accommodates"])
n_repeats = len(berlin_flats) - len(kept)

# %% q4 mistake: every column
n_repeats = berlin_flats.duplicated().sum()

# %% q4 mistake: every row
swap(".sum()", ".count()")

# %% q4 mistake: would stay
swap(".sum()", ".eq(False).sum()")

# %% q4 mistake: first row
swap("])", "], keep=False)")

# %% q4 mistake: is missing
swap(', "price"', "")

# %% q4 visible-only
n_repeats = 222

# %% q4 mistake: one or two columns
swap('"host_id", ', "")

# %% q5 right
can_book = berlin_flats.query("availability_365 >= 1 and minimum_nights < 8")
can_book = can_book[can_book["maximum_nights"] > 6].reset_index(drop=True)

# %% q5 wrong
can_book = berlin_flats

# %% q5 mistake: no night open
swap("is_open & ", "")

# %% q5 mistake: One open night
swap("> 0", "> 1")

# %% q5 mistake: `maximum_nights`
swap(" & long_enough", "")

# %% q5 mistake: `minimum_nights`
swap(" & short_enough", "")

# %% q5 mistake: exactly seven
swap("<= 7", "< 7")

# %% q5 mistake: three nights
can_book = berlin_flats.query("availability_365 > 0")
can_book = can_book.query("minimum_nights <= 3 <= maximum_nights")

# %% q5 mistake: is blank
swap("& long_enough]", '& long_enough].dropna(subset="weekly_price")')

# %% q5 visible-only
can_book = berlin_flats.head(5080)

# %% q6 right
saving_pct = 100 - 100 * weekly_offers["week_eur"] / 7 / weekly_offers["price"]

# %% q6 right
savings = weekly_offers.eval("100 - 100 * week_eur / 7 / price")
saving_pct = pd.Series(list(savings))

# %% q6 mistake: were dropped
saving_pct = weekly_offers.eval("100 - 100 * week_eur / 7 / price").dropna()

# %% q6 mistake: fractions
swap("100 * ", "")

# %% q6 mistake: euros
saving_pct = weekly_offers.eval("7 * price - week_eur")

# %% q6 mistake: guest pays
saving_pct = weekly_offers.eval("100 * week_eur / 7 / price")

# %% q6 mistake: reversed
swap("100 * ", "-100 * ")

# %% q6 mistake: Divide by
swap("/ seven_nights_eur", '/ weekly_offers["week_eur"]')

# %% q6 mistake: one night
swap("7 * ", "")

# %% q6 mistake: brackets
saving_pct = weekly_offers.eval("100 * 7 * price - week_eur / (7 * price)")

# %% q6 mistake: were filled
swap('["week_eur"]', '["week_eur"].fillna(0)')

# %% q6 visible-only
saving_pct = weekly_offers.eval("100 - 100 * week_eur / 7 / price").clip(lower=-50)

# %% q7 right
shares = weekly_offers["week_eur"].isna().groupby(weekly_offers["borough"]).mean()
blank_pct = 100 * shares
blank_map = borough_shapes.assign(pct=blank_pct).plot(
    "pct", legend=True, legend_kwds={"label": "Blank (%)"}
)

# %% q7 mistake: count of blanks
swap(
    '100 * marked.groupby("borough")["is_blank"].mean()',
    'marked.groupby("borough")["is_blank"].sum()',
)

# %% q7 mistake: has a price
swap(".isna()", ".notna()")

# %% q7 mistake: fractions
swap("100 * ", "")

# %% q7 wrong
swap("Weekly price is blank", "Share")

# %% q7 mistake: own rows
swap(".mean()", ".sum() / len(marked)")

# %% q7 visible-only
swap(".mean()", ".mean().clip(upper=0.8)")

# %% q8 right
known = weekly_offers["saving_pct"].dropna()
n_cheaper, n_flats = (known > 0).sum(), len(weekly_offers)
pct_left_out = round(100 * n_cheaper / len(known))
pct_no_saving = round(100 * n_cheaper / n_flats)
pct_usual = round(100 - 100 * (known <= 0).sum() / n_flats)

# %% q8 right
swap("savings.dropna()", 'weekly_offers.dropna()["saving_pct"]')

# %% q8 mistake: fraction
swap("pct_usual = 100 * ", "pct_usual = ")

# %% q8 mistake: a count
swap("100 * (savings.dropna() > 0).mean()", "(savings > 0).sum()")

# %% q8 mistake: exactly 0
swap("fillna(0) > 0", "fillna(0) >= 0")

# %% q8 mistake: mean saving
swap("100 * (savings.dropna() > 0).mean()", "savings.mean()")

# %% q8 mistake: still count
swap(".dropna()", "")

# %% q8 visible-only
pct_left_out, pct_no_saving, pct_usual = 82.05, 21.35, 94.85
