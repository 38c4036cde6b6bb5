from itertools import combinations, pairwise

from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.metrics import silhouette_samples

age = ages["age"]


def best_cut(k):
    """On a line, the best clusters are runs of sorted values: try every cut."""
    return min(
        sum(part.var() * len(part) for part in np.split(np.sort(age), cuts))
        for cuts in combinations(range(1, len(age)), k - 1)
    )


def colours_follow_members(before, after):
    """Whether no other numbering leaves more rows in their old colour."""
    shared = pd.crosstab(before, after).to_numpy()
    return shared[linear_sum_assignment(-shared)].sum() == (before == after).sum()


def narrowest_gap(view, groups):
    """The shortest distance between two clusters, in the view's own spread."""
    pairs = combinations([view[groups == group] for group in range(3)], 2)
    return min(cdist(*pair).min() for pair in pairs) / view.std()


says("191 addresses", 191, "191 addresses" in datasets.describe("snow_deaths").notes)
says(
    "south of Oxford Street",
    address_xy["y"].max() < pump_xy.loc["Oxford Street 1", "y"],
)
given("by guessing the centres:", 21, 30, 35)
first_labels = cdist(ages, [[21], [30], [35]]).argmin(axis=1)
first_means = ages.groupby(first_labels).mean()
says(
    "took 21, 23, 23, 24 and 25, whose mean is 23.2",
    *sorted(age[first_labels == 0]),
    first_means["age"][0],
)
says("move to 30.8 and 40.4", *first_means["age"][1:])
second_labels = cdist(ages, first_means).argmin(axis=1)
says("the age 35 is nearer", *age[second_labels != first_labels])
says("The third iteration changes nothing", (second_labels == labels).all())
says("is 0.904. Read", 1 - best_cut(3) / total, np.isclose(inertia, best_cut(3)))
given("Now start from", 30, 37, 43)
says(
    "ends with a higher inertia, and one centre lies in a gap",
    poor.inertia_ > inertia + 1,
    (age - poor.cluster_centers_[0, 0]).abs().min() >= 2,
)
says("puts the youngest ten under one centre", (poor.labels_ == 0).sum() == 10)
says("only about 40% of", 100 * np.isclose(endings, inertia).mean(), within=0.15)
says(
    "These are the centres that we found by hand",
    np.allclose(np.sort(best.cluster_centers_.ravel()), centres["age"]),
)
says(
    "it makes just one start",
    any(KMeans(3, random_state=s).fit(ages).inertia_ > inertia + 1 for s in range(20)),
)

descent = [cdist(death_xy, step, "sqeuclidean").min(axis=1).sum() for step in path]
says("Neither step can raise the inertia", all(a >= b for a, b in pairwise(descent)))
says(
    "The first two iterations do most",
    descent[0] - descent[2] > 0.8 * (descent[0] - descent[-1]),
)
gaps = (age - 35).abs()
own, other = gaps[(labels == 1) & (age != 35)].mean(), gaps[labels == 2].mean()
says(
    "The age 35 is on average 4.2 from its own group and 6.0 from the oldest group, "
    "so it scores (6.0 − 4.2) / 6.0 = 0.3",
    35,
    *(own, other, other, own, other),
    silhouette_samples(ages, labels)[years.index(35)],
)
age_share = age_scores["Between/total"]
says(
    "from 0.904 to 0.976",
    *age_share[[3, 4]],
    np.isclose(age_share[4], 1 - best_cut(4) / total),
)
says("a fifth adds almost nothing", age_share[5] - age_share[4] < 0.01)
gains, soho_fit = soho_scores["Between/total"].diff(), soho_scores["Silhouette"]
says("always rises with k", (gains.dropna() > 0).all())
says("a gentle bend at three", gains[3] > 2 * gains[4], gains[4] > 0.05)
says("has a small peak there", soho_fit[3] > soho_fit[[2, 4]].max())
says("just as high at eight", abs(soho_fit[8] - soho_fit[3]) < 0.01)
says("about 0.4 for every k", soho_fit.mean(), np.ptp(soho_fit) < 0.07)
assert all(colours_follow_members(shades[k - 1], shades[k]) for k in soho_models)

typical = simulated.median()
says("of a cloud score about 0.35", typical["Cloud"], within=0.03)
says("Soho's 0.40 is higher", soho_fit[3], soho_fit[3] > simulated["Cloud"].max())
says("scores about the same as Soho", abs(typical["Square"] - soho_fit[3]) < 0.015)
says(
    "but among the squares",
    0.2 < (simulated["Square"] > soho_fit[3]).mean() < 0.8,
)
says("with a silhouette of 0.35", typical["Cloud"], within=0.03)

# One cloud again, with its addresses drawn from points along the streets.
kerbs = streets.segmentize(4).get_coordinates().to_numpy()
chance = multivariate_normal(death_xy.mean(), spread).pdf(kerbs)
draw, on_streets = np.random.default_rng(0), []
for _ in range(100):
    houses = draw.choice(kerbs, len(toll), p=chance / chance.sum()).repeat(toll, axis=0)
    slices = KMeans(3, n_init=4, random_state=0).fit_predict(houses)
    on_streets.append(silhouette_score(houses, slices))
says("That cloud scores about 0.39", np.median(on_streets), within=0.02)
says("sometimes beats Soho", 0.02 < np.mean(on_streets > soho_fit[3]) < 0.5)

by_pump = nearest_pump.value_counts()
says(
    "Of the 583 deaths, 363 are nearest to the Broad Street pump, and no other pump "
    "has more than 65",
    toll.sum(),
    by_pump["Broad Street"],
    by_pump.drop("Broad Street").max(),
)
victims = soho_models[3].labels_[nearest_pump == "Broad Street"]
says("divide its deaths between them", np.bincount(victims).min() > len(victims) / 5)
says("no centre lies on a pump", soho_models[3].transform(pump_xy).min() > 50)
says("lies 27 m from", np.linalg.norm(death_xy.mean() - pump_xy.loc["Broad Street"]))
three_sources = soho_models[3].cluster_centers_.mean(axis=0)
says("would give a similar mean", np.linalg.norm(three_sources - death_xy.mean()) < 15)
says("about 80 m away", miss_m, within=0.06)

steady = stability.median()
says("come back much the same", steady[3] > 0.8, steady[[4, 5]].max() < steady[3])
says("asked 1,000 Australians", len(tourists), motives.shape[1] == 20)
says(
    "Every silhouette is below 0.15",
    0.15,
    all(silhouette_score(motives, m.labels_) < 0.15 for m in segments.values()),
)
made_up_groups = KMeans(3, n_init=10, random_state=0).fit_predict(made_up)
(_, made_up_side, made_up_face), (_, tourist_side, tourist_face) = views
says(
    "the colours are mixed in both panels",
    silhouette_score(made_up_side, made_up_groups) < 0.02,
    silhouette_score(tourist_side, segments[3].labels_) < 0.02,
)
flat_centres = pd.DataFrame(tourist_face).groupby(segments[3].labels_).mean()
full_centres = motives.groupby(segments[3].labels_).mean()
says(
    "At 90°, the view shows the centres",
    90,
    np.allclose(
        cdist(flat_centres, flat_centres), cdist(full_centres, full_centres), atol=0.01
    ),
)
says("now have wide gaps", narrowest_gap(made_up_face, made_up_groups) > 0.5)
says("but the colours touch", narrowest_gap(tourist_face, segments[3].labels_) < 0.1)

in_two, in_three, in_four, in_five = (
    table.rename(lambda name: name.removeprefix("motive_"))
    for table in profiles.values()
)
says("B is higher on every motive", (in_two["B"] > in_two["A"]).all())
says(
    "A wants rest and little else", list(in_three.index[in_three["A"] > 50]) == ["rest"]
)
says(
    "B wants fun and a change of scene",
    (in_three.loc[["fun", "change_of_scene"]].idxmax(axis=1) == "B").all(),
)
says(
    "C wants nature and local life",
    (in_three.loc[["experience_nature", "local_life"]].idxmax(axis=1) == "C").all(),
)
says(
    "divide over whether they keep to a budget",
    np.ptp(in_four.loc["keep_to_budget", ["B", "C"]]) > 80,
    (in_four.loc["fun", ["B", "C"]] > 60).all(),
)
says(
    "a small segment appears that says yes to most things",
    in_five["E"].mean() > 50,
    (letters[5] == "E").sum() < 150,
)
given("tries every k from", 2, 8, 8)
given("## 3")
given("## 4")
given("## 5")
given("## 6")
given("3. Burglaries")
says("also higher at four", age_scores["Silhouette"].diff()[4] > 0.05)
