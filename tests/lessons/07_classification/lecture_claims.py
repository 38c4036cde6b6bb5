from sklearn.base import clone

by_country = stays.groupby("country", observed=True)["family"].mean()
says(
    "bring children more often",
    by_country[["esp", "prt"]].min() > 1.3 * by_country[["gbr", "irl", "deu"]].max(),
)
says("countries with fewer than 100", setting('"family", #'))
by_season = stays.groupby(["country", stays["month"].isin([7, 8])], observed=True)
by_season = by_season["family"].mean()
season_gap = by_season["prt"] - by_season["gbr"]
says("almost wholly from July", abs(season_gap[False]) < 0.01, season_gap[True] > 0.1)
says("about one in ten", 0.09 < stays["family"].mean() < 0.11)
by_room = training.groupby("reserved_room_type", observed=True)["family"].mean()
says("above 60% for room types c, g and h", 60, by_room[family_rooms].min() > 0.6)
says("under 10% for the others", 10, by_room.drop(family_rooms).max() < 0.1)
says(
    "peaks in July and August",
    set(training.groupby("month")["family"].mean().nlargest(2).index) == {7, 8},
)
says("gets right, is 90%", 100 * (1 - stays["family"].mean()))
in_family_room = validation["reserved_room_type"].isin(family_rooms)
says("about half of the families", 0.45 < in_family_room[truth].mean() < 0.55)
says(
    "No. Families are rare",
    (chance >= 0.5)[truth].mean() <= in_family_room[truth].mean(),
    (chance >= 0.5)[~in_family_room].mean() < 0.01,
)
says("flags the family rooms first", in_family_room[chance >= 0.5].mean() > 0.95)
says("uses 0.5", 0.5, (logistic.predict(validation[features]) == (chance >= 0.5)).all())
says("The best threshold is", threshold)
says("which costs", cost(pd.Series([True]), pd.Series([False])))
one_in_ten = pd.Series([True] + [False] * 9)
says("which also costs", cost(one_in_ten, pd.Series([True] * 10)))
says(
    "than the 90% of doing nothing",
    100 * (1 - test["family"].mean()),
    (test_flagged == test["family"]).mean() < 0.88,
)
no_letters, by_model = 9 * test["family"].sum(), cost(test["family"], test_flagged)
by_rule = cost(test["family"], big_room | summer)
says("lowers the cost from", no_letters, by_model, by_rule)
says("almost as good", 0.85 < (no_letters - by_rule) / (no_letters - by_model) < 1)
says("finds the families in family rooms", found.loc[True, "mean"].min() > 0.97)
says("it finds almost none", found.loc[(False, False), "mean"] < 0.05)
spanish, british = (families[families["country"] == code] for code in ("esp", "gbr"))
says(
    "The model finds 85%",
    100 * spanish["found"].mean(),
    100 * british["found"].mean(),
)
says("Each group has fewer than", 100, max(len(spanish), len(british)) < 100)
margins = [1.96 * group["found"].sem() for group in (spanish, british)]
says("wrong by about ten", min(margins) > 0.07, max(margins) < 0.12)
hard = [(~g["family_room"] & ~g["summer"]).mean() for g in (spanish, british)]
says("more often book an ordinary room outside", hard[1] > 1.5 * hard[0])
says("seven families in ten", 0.67 < test_flagged[test["family"]].mean() < 0.74)
says("most of its letters", test["family"][test_flagged].mean() < 0.5)

says("on a log scale, from", path.index.min(), path.index.max())
says("does not improve the AUC", path["AUC"].max() - auc(logistic) < 0.002)
says("a shorter model for a small loss", path.query("kept < 25")["AUC"].max() > 0.84)
says(
    "The four AUCs are close",
    np.ptp([auc(logistic), auc(lda), auc(forest), path["AUC"].max()]) < 0.02,
)
says("only about 300 families", truth.sum(), within=0.03)
leads, country_gaps = [], []
for seed in range(4):
    seen, held = train_test_split(
        stays, test_size=0.4, stratify=stays["family"], random_state=seed + 1
    )
    pair = [clone(m).fit(seen[features], seen["family"]) for m in (logistic, forest)]
    areas = [metrics.roc_auc_score(held["family"], chances(m, held)) for m in pair]
    leads.append(areas[1] - areas[0])
    held_families = held[held["family"]]
    hits = pd.Series(chances(pair[0], held_families) >= threshold, held_families.index)
    hits = hits.groupby(held_families["country"], observed=True).mean()
    country_gaps.append(hits["esp"] - hits["gbr"])
shown_gap = spanish["found"].mean() - british["found"].mean()
says(
    "Spain was always ahead",
    min(country_gaps) > 0,
    0.35 < np.mean(country_gaps) / shown_gap < 0.65,
)
says("like the room rule", 0.45 < (chance >= 0.5)[truth].mean() < 0.55)
given("month 1 to month 12")
says("On four other splits", np.mean(leads), min(leads) > 0, within=0.5)
says("matters most by far", importance["reserved_room_type"] > 3 * importance.iloc[-2])
says(
    "Box-Cox is the most nearly symmetrical", shapes.skew().abs().idxmin() == "Box-Cox"
)
says("many stays have a lead time of", training["lead_time_days"].mode()[0] == 0)
says("day of the year useful", alone["day of year"] < 0.58, alone["its spline"] > 0.68)
says("close to guessing", abs(alone["weekend share"] - 0.5) < 0.06)
says("The log changes nothing", np.isclose(alone["lead time"], alone["its log"]))
recalls = np.diag(three.confusion_matrix)
says(
    "Babies are the hardest class",
    three.display_labels[recalls.argmin()] == "babies only",
)
baby_rooms = stays.loc[party == "babies only", "reserved_room_type"]
says("only a baby book an ordinary", baby_rooms.isin(family_rooms).mean() < 0.2)
says(
    "room matters far more than the month",
    (by_month["g"] - by_month["a"]).min() > 2 * max(map(np.ptp, by_month.values())),
)
says("because it books family rooms", in_family_room[truth & (score > 3)].mean() > 0.95)
says(
    "the families form two groups",
    0.3 < (score[truth] < 1).mean() < 0.6,
    (score[~truth] < 1).mean() > 0.9,
)

# Worked examples.
given("made-up week of", 100, 10, 24, 6)
given("| No children |", 72, 18, 4, 6)
says("did we get right?", 72 + 6, 100, 72 + 18, 100)
says("did we find?", 6, 4 + 6, 0, 4 + 6)
says("got no letter?", 72, 72 + 18, 90, 90)
says("reached a family?", 6, 18 + 6)
says("mean of sensitivity and specificity?", (6 / 10 + 72 / 90) / 2, (0 + 1) / 2)
says("| Ordinary |", 2, 8, 2, 10, 2 / 10, 2, 8, 2 / 8, np.log(2 / 8))
says("| Family room |", 6, 4, 6, 10, 6 / 10, 6, 4, 6 / 4, np.log(6 / 4))
says("= -1.39 +", np.log(2 / 8), np.log(6 / 4) - np.log(2 / 8))
given("0.5 for guessing")
given("99% accurate")
given("one slope in 200")
for part_number in (3, 4, 5, 6):
    given(f"## {part_number}.")
