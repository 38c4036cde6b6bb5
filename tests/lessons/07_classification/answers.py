# %% q1 right
too_late = ("dep_time", "air_time_min", "dep_delay_min")

# %% q1 wrong
too_late = ["dep_delay_min", "air_time_min", "dep_time", "sched_arr_time"]

# %% q1 wrong
too_late = ["dep_delay_min"]

# %% q1 wrong
swap('"air_time_min"', '"air_time"')

# %% q1 wrong
too_late = ["dep_delay_min, air_time_min, dep_time"]

# %% q1 visible-only
swap('"dep_time"', '"air_time_min"')

# %% q2 right
tn, fp, fn, tp = metrics.confusion_matrix(
    validation_flights["late"], validation_flights["chance"] >= 0.2
).ravel()
outcomes = {"tn": tn, "fp": fp, "fn": fn, "tp": tp}

# %% q2 wrong
outcomes = {"tp": 395, "fp": 418, "fn": 1113, "tn": 3074}

# %% q2 wrong
outcomes = {"tp": 3074, "fp": 1113, "fn": 418, "tn": 395}

# %% q2 wrong
swap(">=", ">")

# %% q2 wrong
swap("0.2", "0.5")

# %% q2 wrong
swap("(~warned & ~late)", "(~(warned & late))")

# %% q2 wrong
outcomes = dict.fromkeys(["tp", "fp", "fn", "tn"], len(validation_flights))

# %% q2 visible-only
outcomes = {"tp": 400, "fp": 1108, "fn": 413, "tn": 3079}

# %% q3 right
scores = {"precision": 0.35, "sensitivity": 0.22, "specificity": 0.92}

# %% q3 right
swap(">=", ">")

# %% q3 wrong
swap("0.3", "0.2")

# %% q3 wrong
swap("warned[late]", "late[warned]")

# %% q3 wrong
swap("1 - ", "")

# %% q3 wrong
swap("late[warned]", "(late & warned)")

# %% q3 visible-only
scores = {"precision": 0.383, "sensitivity": 0.24, "specificity": 0.925}

# %% q4 right
late, chance = validation_flights["late"], validation_flights["chance"]
cost_by_threshold = pd.Series(
    {t: np.where(chance >= t, ~late, 4 * late).sum() for t in candidate_thresholds}
)

# %% q4 right
swap(">=", ">")

# %% q4 mistake: Only one cost
cost_by_threshold = pd.Series({0.5: 3240})

# %% q4 wrong
swap(">= step", ">= 0.2")

# %% q4 mistake: cost of 9
swap("4 *", "9 *")

# %% q4 mistake: swapped
swap("4 * (late & ~warned).sum() +", "(late & ~warned).sum() + 4 *")

# %% q4 mistake: Both mistakes
swap(".sum() +", ".sum() + 4 *")

# %% q4 visible-only
cost_by_threshold = pd.Series([3147] * 7 + [3240], candidate_thresholds)

# %% q5 needs q4

# %% q5 right
figure, cost_chart = plt.subplots()
cost_chart.plot(candidate_thresholds, cost_by_threshold.to_numpy())
cost_chart.set(xlabel="Warning threshold", ylabel="Cost")

# %% q5 wrong
cost_chart = cost_by_threshold.plot()

# %% q5 wrong
cost_chart = cost_by_threshold.plot()
cost_chart.set_xlabel = "Threshold"
cost_chart.set_ylabel = "Cost"

# %% q5 wrong
swap("cost_chart.set(", 'cost_chart.set(yscale="log", ')

# %% q5 right
cost_chart = cost_by_threshold.plot().set(xlabel="Threshold", ylabel="Cost")

# %% q5 visible-only
swap("cost_chart.set(", "cost_chart.set(ylim=(0, 1), ")

# %% q6 right
late = validation_flights["late"]
caught = late & (validation_flights["chance"] >= 0.2)
periods = validation_flights["period"]
sensitivity_by_period = caught.groupby(periods).sum() / late.groupby(periods).sum()
sensitivity_by_period = sensitivity_by_period.round(2)

# %% q6 mistake: for all flights
swap('[validation_flights["late"]]', "")

# %% q6 mistake: Divide by
caught = validation_flights["late"] & (validation_flights["chance"] >= 0.2)
sensitivity_by_period = caught.groupby(validation_flights["period"]).mean()

# %% q6 mistake: counts
swap(".mean()", ".sum()")

# %% q6 mistake: precision
sent = validation_flights[validation_flights["chance"] >= 0.2]
sensitivity_by_period = sent.groupby("period")["late"].mean()

# %% q6 wrong
swap("0.2", "0.3")

# %% q6 mistake: mean probability
swap('["warned"].mean()', '["chance"].mean()')

# %% q6 mistake: whole day's
swap(".mean()", ".sum() / len(late_flights)")

# %% q6 wrong
sensitivity_by_period = pd.Series(0.486, ["morning", "afternoon", "evening"])

# %% q6 visible-only
swap(".mean()", '.mean()\nsensitivity_by_period["morning"] += 0.02')

# %% q7 right
encode = make_column_transformer(
    (OneHotEncoder(drop="first", sparse_output=False), ["month", "origin", "carrier"]),
    ("passthrough", ["hour"]),
)
model = make_pipeline(encode, StandardScaler(), LogisticRegression())
model.fit(training_flights, training_flights["late"])
model_chance = pd.Series(model.predict_proba(validation_flights)[:, 1])

# %% q7 mistake: a column for each class
swap("[:, 1]", "")

# %% q7 mistake: for the training flights
swap("validation_flights", "training_flights")

# %% q7 mistake: These are classes
swap("_proba(validation_flights[features])[:, 1]", "(validation_flights[features])")

# %% q7 mistake: not being late
swap("[:, 1]", "[:, 0]")

# %% q7 mistake: used as a number
swap('"origin", "month"]', '"origin"]')

# %% q7 wrong
swap(
    'training_flights[features], training_flights["late"]',
    'validation_flights[features], validation_flights["late"]',
)

# %% q7 wrong
swap(', remainder="passthrough"', "")

# %% q7 wrong
swap('"origin", "month"]', '"month"]')
swap('"origin", "month", "hour"]', '"month", "hour"]')

# %% q7 mistake: picks a row
swap("[:, 1]", "[1]")

# %% q7 visible-only
model_chance = np.resize([0.129, 0.166, 0.175, 0.230], 5000)
