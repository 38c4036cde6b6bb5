by_area = sales.sjoin(areas).groupby("neighbourhood")["price_usd"].median()
says(
    "Homes are expensive in Queen Anne",
    by_area[["Queen Anne", "Madison Park"]].min() > sales["price_usd"].quantile(0.75),
    by_area[["South Park", "Rainier Beach"]].max() < sales["price_usd"].quantile(0.25),
)
says("A new applicant is", *applicant)
says("the last borrower, aged", *borrowers.loc[10])
says("(33 - 48)", borrowers.loc[10, "age_years"], applicant["age_years"])
says("(150 - 142)", borrowers.loc[10, "loan_thousands"], applicant["loan_thousands"])
says(r"\sqrt{225 + 64} = 17", *gaps.loc[10] ** 2, raw_distance[10])
says("The last borrower is the nearest", raw_distance.idxmin() == 10)
nearest_scaled = scaled_distance.nsmallest(3).index
says(
    "The nearest is now 45 years old with a loan of 80, and did not default",
    *borrowers.loc[nearest_scaled[0]],
    defaulted[nearest_scaled[0]] == "N",
)
says("With k = 3, we take", 3, list(defaulted[nearest_scaled]) == [*"NYY"])
given("3. Repeat until")

# Unscaled masses tie often, and library versions may break ties differently.
says("get 27% wrong", 100 * raw_error, within=0.05)
says("against 56% for the baseline", 100 * baseline_error)
says("The error falls to 6%", 100 * scaled_error)
says("Bills differ by less than 30 mm", 30, 50, np.ptp(birds["bill_length_mm"]) < 30)
says("Training error is zero at", training_error[1] == 0)
says("error is lowest at k = 9", best_k)
says("from 5 to 65", 5, 65, np.ptp(validation_error.loc[5:65]) < 0.03)
says("just a few birds", len(birds) * np.ptp(validation_error.loc[5:65]) < 7)
says("only 51 training Chinstraps", (y == "Chinstrap").sum())
says("so among 151", max(regions_by_k), (regions_by_k[151] == 1).mean() < 0.05)
says("Five of the 86 test birds", len(wrong), wrong.sum() == 5)
says("close to the validation error", abs(wrong.mean() - validation_error.min()) < 0.01)

given("Errors of +10 and −30 give an MAE of 20")
unscaled_mae = validation_mae(KNeighborsRegressor(10), place_and_size)
says(
    "almost as well here, with 10 neighbours",
    10,
    unscaled_mae < 1.02 * mae_usd["place and size"].min(),
)
says(r"about \$177,000", mae_usd["place"].min())
says(r"about \$114,000", mae_usd["place and size"].min())
says("Every MAE in the right", mae_usd["place and size"].max() < mae_usd["place"].min())
says(
    "10 and 30 neighbours are almost equally good",
    10,
    30,
    ((mae_usd.loc[10] / mae_usd.loc[30] - 1).abs() < 0.02).all(),
)
says("With 300", setting("for k in [1, 10, #]"))
says("The middle map has the lowest", mae_usd["place"].idxmin() == 10)
says("The test MAE is", *errors_usd.mean())
says("half of the homes are within", errors_usd["kNN"].median())
says("The 11 waterfront homes", on_water.sum(), residual_usd[on_water].median())
similar = price_model[-1].kneighbors(
    price_model[0].transform(test_homes.loc[on_water, place_and_size])
)[1]
says(
    "Most of their nearest neighbours",
    (homes["waterfront"].to_numpy()[similar] == 0).mean() > 0.5,
)
says("only 10 of the 86", (is_dark_red & on_water).sum(), is_dark_red.sum())
by_group = pd.DataFrame({"usd": residual_usd.abs(), "predicted": predicted_usd})
by_group["share"] = by_group["usd"] / predicted_usd
rest, expensive = by_group[~is_expensive].mean(), by_group[is_expensive].mean()
says("larger as a percentage too", expensive["share"] > 1.2 * rest["share"])
says("over three times as large", 3 < expensive["usd"] / rest["usd"] < 4)
says(
    "the same percentage of a higher price",
    expensive["predicted"] / rest["predicted"] > expensive["share"] / rest["share"],
)
says(
    "Dark dots of both colours gather",
    is_expensive[is_dark_red].mean() > 3 * is_expensive.mean(),
    is_expensive[residual_usd < -300_000].mean() > 3 * is_expensive.mean(),
)
says("mean price of 30 nearby homes", price_k)
says("That estimate is wrong by", errors_usd["kNN"].mean())
says(
    "half the error",
    0.45 < errors_usd["kNN"].mean() / errors_usd["baseline"].mean() < 0.55,
)

says("in just the same way", list(defaulted[[raw_nearest, scaled_nearest]]) == [*"YN"])
city_centre, docks = districts.values()
says("nearer to the docks", euclidean(village, docks) < euclidean(village, city_centre))
says("nearer to the city centre", cosine(village, city_centre) < 1e-9)
says("We fit each model to", len(samples))
line, one, nine = (parts.loc[name] for name in models)
says("about equally bad", abs(line["error"] - one["error"]) < 0.03)
says("opposite reasons", line["bias"] > line["variance"], one["bias"] < one["variance"])
says(
    "much less variance, and get 15% wrong",
    100 * nine["error"],
    nine["bias"] > one["bias"],
    nine["variance"] < one["variance"] / 2,
)
says("would get about 10% wrong", 100 * np.mean(truth != fresh_labels), within=0.05)
says("more than double the error", (tries.loc[10] > 2 * tries.loc[0]).all())
says("rises steadily", noisy_error.is_monotonic_increasing)

for part in (3, 4, 5, 6):
    given(f"## {part}")
