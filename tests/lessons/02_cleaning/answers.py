# %% q1 right
def blank_percent(values, groups):
    return 100 * pd.crosstab(groups, values.isna(), normalize="index")[True]


# %% q1 mistake: fractions
def blank_percent(values, groups):
    return values.isna().groupby(groups).mean()


# %% q1 mistake: is present
def blank_percent(values, groups):
    return 100 * values.notna().groupby(groups).mean()


# %% q1 mistake: counts
def blank_percent(values, groups):
    return values.isna().groupby(groups).sum()


# %% q1 mistake: denominator
def blank_percent(values, groups):
    return 100 * values.isna().groupby(groups).sum() / len(values)


# %% q1 mistake: share of all the blanks
def blank_percent(values, groups):
    return 100 * groups[values.isna()].value_counts(normalize=True)


# %% q1 mistake: share of all the blanks
def blank_percent(values, groups):
    return 100 * values.isna().groupby(groups).sum() / values.isna().sum()


# %% q1 mistake: skips the blanks
def blank_percent(values, groups):
    return 100 * values.isna().groupby(groups).sum() / values.groupby(groups).count()


# %% q1 mistake: has no blanks
def blank_percent(values, groups):
    return 100 * groups[values.isna()].value_counts() / groups.value_counts()


# %% q1 visible-only
def blank_percent(values, groups):
    return pd.Series({1: 25, 2: 0, 3: 100})


# %% q2 right
def fill_ages(ages, titles):
    medians = ages.groupby(titles).median().fillna(ages.median())
    ages[ages.isna()] = titles.map(medians)
    return ages


# %% q2 mistake: overall median. Use
def fill_ages(ages, titles):
    return ages.fillna(ages.median())


# %% q2 mistake: the mean
def fill_ages(ages, titles):
    return ages.fillna(ages.groupby(titles).transform("mean")).fillna(ages.median())


# %% q2 mistake: replaced too
def fill_ages(ages, titles):
    return ages.groupby(titles).transform("median").fillna(ages.median())


# %% q2 mistake: still blank
def fill_ages(ages, titles):
    return ages.fillna(ages.groupby(titles).transform("median"))


# %% q2 mistake: before filling
def fill_ages(ages, titles):
    ages = ages.fillna(ages.groupby(titles).transform("median"))
    return ages.fillna(ages.median())


# %% q2 mistake: overall mean
def fill_ages(ages, titles):
    return ages.fillna(ages.groupby(titles).transform("median")).fillna(ages.mean())


# %% q2 visible-only
def fill_ages(ages, titles):
    return ages.fillna(titles.map({"Master": 3, "Mr": 30, "Dr": 20}))


# %% q3 right
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    bands = pd.Series(
        pd.Categorical([None] * len(ages), names, ordered=True), ages.index
    )
    for start, name in zip([0, 13, 20, 60], names, strict=True):
        bands[ages >= start] = name
    return bands


# %% q3 mistake: left edge
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.cut(ages, [0, 13, 20, 60, np.inf], labels=names)


# %% q3 mistake: birthdays
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.cut(ages, [-1, 12, 19, 59, np.inf], labels=names)


# %% q3 mistake: oldest
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.cut(ages, [0, 13, 20, 60, 100], labels=names, right=False)


# %% q3 mistake: unknown age
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.Series(
        np.select([ages < 13, ages < 20, ages < 60], names[:3], "senior"), ages.index
    )


# %% q3 wrong
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.cut(ages, [0, 13, 20, 60, np.inf], labels=names, right=False).astype(
        object
    )


# %% q3 mistake: oldest
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.cut(ages, [0, 13, 20, 60, 120], labels=names, right=False)


# %% q3 visible-only
def age_band(ages):
    names = ["child", "teenager", "adult", "senior"]
    return pd.Series(
        pd.Categorical.from_codes([0, 0, 1, 1, 2, 2, 3, 3, -1], names, ordered=True),
        list("abcdefghi"),
    )


# %% q4 right
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.DataFrame({name: codes == code for code, name in names.items()})


# %% q4 right
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.get_dummies(codes.map(names)).reindex(
        columns=names.values(), fill_value=0
    )


# %% q4 mistake: carry the codes
def port_columns(codes):
    return pd.get_dummies(codes)


# %% q4 mistake: needs its column
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.get_dummies(codes.map(names))


# %% q4 mistake: guessed
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.DataFrame(
        {name: codes.fillna("S") == code for code, name in names.items()}
    )


# %% q4 mistake: is blank
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.get_dummies(codes.map(names)).reindex(columns=names.values())


# %% q4 mistake: renumbered
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.get_dummies(pd.Categorical(codes.map(names), list(names.values())))


# %% q4 visible-only
def port_columns(codes):
    names = {"C": "Cherbourg", "Q": "Queenstown", "S": "Southampton"}
    return pd.get_dummies(codes.map(names)).assign(Queenstown=0)


# %% q5 right
def high_for_group(values, groups, iqrs):
    low, high = (groups.map(values.groupby(groups).quantile(q)) for q in (0.25, 0.75))
    return values - high > iqrs * (high - low)


# %% q5 mistake: outliers themselves
def high_for_group(values, groups, iqrs):
    low, high = (groups.map(values.groupby(groups).quantile(q)) for q in (0.25, 0.75))
    return values[values > high + iqrs * (high - low)]


# %% q5 mistake: its own fence
def high_for_group(values, groups, iqrs):
    low, high = values.quantile([0.25, 0.75])
    return values > high + iqrs * (high - low)


# %% q5 mistake: low fare
def high_for_group(values, groups, iqrs):
    low, high = (groups.map(values.groupby(groups).quantile(q)) for q in (0.25, 0.75))
    return ~values.between(low - iqrs * (high - low), high + iqrs * (high - low))


# %% q5 mistake: strictly above
def high_for_group(values, groups, iqrs):
    low, high = (groups.map(values.groupby(groups).quantile(q)) for q in (0.25, 0.75))
    return values >= high + iqrs * (high - low)


# %% q5 mistake: did not move
def high_for_group(values, groups, iqrs):
    low, high = (groups.map(values.groupby(groups).quantile(q)) for q in (0.25, 0.75))
    return values > high + 1.5 * (high - low)


# %% q5 visible-only
def high_for_group(values, groups, iqrs):
    return values.isin([13] if iqrs > 1 else [13, 110])


# %% q6 right
def weekly_saving_percent(table):
    from geoteach import tables

    return 100 - 100 * tables.parse_number(table["weekly_price"]) / 7 / table["price"]


# %% q6 mistake: comma
def weekly_saving_percent(table):
    week = pd.to_numeric(table["weekly_price"].str.strip("$"), errors="coerce")
    return 100 * (1 - week / (7 * table["price"]))


# %% q6 mistake: fractions
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 1 - week / (7 * table["price"])


# %% q6 mistake: denominator
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 100 * (7 * table["price"] - week) / week


# %% q6 mistake: reversed
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 100 * (week / (7 * table["price"]) - 1)


# %% q6 mistake: free week
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 100 * (1 - week.fillna(0) / (7 * table["price"]))


# %% q6 mistake: still pays
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 100 * week / (7 * table["price"])


# %% q6 mistake: in euros
def weekly_saving_percent(table):
    week = table["weekly_price"].str.strip("$").str.replace(",", "").astype(float)
    return 7 * table["price"] - week


# %% q6 visible-only
def weekly_saving_percent(table):
    return pd.Series([10, 25, np.nan, -50], list("abcd"))


# %% q7 right
def clean_postcode(typed):
    codes = typed.str.extract(r"(?:^|\D)(\d{5})(?:\D|$)")[0]
    return codes.where(codes.isin([str(n) for n in range(10115, 14200)]))


# %% q7 mistake: as text
def clean_postcode(typed):
    codes = typed.str.extract(r"(?:^|\D)(\d{5})(?:\D|$)")[0]
    codes = codes.astype(float)
    return codes.where(codes.between(10115, 14199))


# %% q7 mistake: anywhere
def clean_postcode(typed):
    codes = typed.str.extract(r"^(\d{5})$")[0]
    return codes.where(codes.astype(float).between(10115, 14199))


# %% q7 mistake: Six digits
def clean_postcode(typed):
    codes = typed.str.extract(r"(\d{5})")[0]
    return codes.where(codes.astype(float).between(10115, 14199))


# %% q7 mistake: outside Berlin
def clean_postcode(typed):
    return typed.str.extract(r"(?:^|\D)(\d{5})(?:\D|$)")[0]


# %% q7 mistake: decimal numbers
def clean_postcode(typed):
    codes = typed.str.extract(r"(?<!\d)(\d{5})(?!\d)")[0].astype(float)
    return codes.where(codes.between(10115, 14199)).astype(str)


# %% q7 mistake: blanks have become text
def clean_postcode(typed):
    codes = typed.str.extract(r"(?<!\d)(\d{5})(?!\d)")[0]
    return codes.where(codes.astype(float).between(10115, 14199)).map(str)


# %% q7 mistake: blanks have become text
def clean_postcode(typed):
    codes = typed.str.extract(r"(?<!\d)(\d{5})(?!\d)")[0]
    return codes.where(codes.astype(float).between(10115, 14199), "")


# %% q7 mistake: A letter may touch
def clean_postcode(typed):
    codes = typed.str.extract(r"\b(\d{5})\b")[0]
    return codes.where(codes.astype(float).between(10115, 14199))


# %% q7 visible-only
def clean_postcode(typed):
    codes = typed.str.extract(r"(?:^|\D)(\d{5})(?:\D|$)")[0]
    return codes.where(codes.isin(["10115", "10405", "14199", "10709"]))


# %% q8 right
def loss_log(table, required):
    rows = []
    for step in range(len(required)):
        before = table.dropna(subset=required[:step])
        after = table.dropna(subset=required[: step + 1])
        rows.append([len(before) - len(after), len(after), after["price"].median()])
    return pd.DataFrame(rows, required, ["lost", "left", "median_price"])


# %% q8 mistake: whole table again
def loss_log(table, required):
    rows = []
    for step in range(len(required)):
        after = table.dropna(subset=required[step])
        rows.append([len(table) - len(after), len(after), after["price"].median()])
    return pd.DataFrame(rows, required, ["lost", "left", "median_price"])


# %% q8 mistake: running total
def loss_log(table, required):
    rows = []
    for step in range(len(required)):
        after = table.dropna(subset=required[: step + 1])
        rows.append([len(table) - len(after), len(after), after["price"].median()])
    return pd.DataFrame(rows, required, ["lost", "left", "median_price"])


# %% q8 mistake: other columns
def loss_log(table, required):
    rows = []
    for step in range(len(required)):
        before = table.dropna(subset=required[:step])
        after = before.dropna()
        rows.append([len(before) - len(after), len(after), after["price"].median()])
    return pd.DataFrame(rows, required, ["lost", "left", "median_price"])


# %% q8 mistake: before each step
def loss_log(table, required):
    rows = []
    for step in range(len(required)):
        before = table.dropna(subset=required[:step])
        after = table.dropna(subset=required[: step + 1])
        rows.append([len(before) - len(after), len(after), before["price"].median()])
    return pd.DataFrame(rows, required, ["lost", "left", "median_price"])


# %% q8 mistake: are means
def loss_log(table, required):
    steps = {}
    for column in required:
        before, table = len(table), table.dropna(subset=column)
        steps[column] = [before - len(table), len(table), table["price"].mean()]
    return pd.DataFrame(steps, ["lost", "left", "median_price"]).T


# %% q8 mistake: on its side
def loss_log(table, required):
    steps = {}
    for column in required:
        before, table = len(table), table.dropna(subset=column)
        steps[column] = [before - len(table), len(table), table["price"].median()]
    return pd.DataFrame(steps, ["lost", "left", "median_price"])


# %% q8 visible-only
def loss_log(table, required):
    return pd.DataFrame(
        {"lost": [2, 1], "left": [4, 3], "median_price": [60, 70]}, ["rating", "area"]
    )
