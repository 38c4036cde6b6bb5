import geopandas as gpd
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import TwoSlopeNorm
from shapely import MultiPolygon, box

from geoteach import check, plots
from geoteach.check.outcomes import FaultyCheck

RANDOM = np.random.default_rng(0)
CELLS = [box(x, y, x + 1, y + 1) for x in range(6) for y in range(5)]
# An area with an island and a hole, and the enclave that fills the hole.
RING = box(7, 0, 10, 3).difference(box(8, 1, 9, 2))
CELLS += [box(8, 1, 9, 2), MultiPolygon([RING, box(7, 4, 8, 5)])]
AREAS = gpd.GeoDataFrame(
    {
        "rate": RANDOM.uniform(1, 40, 32),
        "count": RANDOM.integers(20, 900, 32),
        "kind": RANDOM.choice(list("abc"), 32),
    },
    geometry=gpd.GeoSeries(CELLS).scale(900, 900, origin=(0, 0)).translate(5e5, 2e5),
).set_crs(27700)
HOMES = AREAS.set_geometry(AREAS.representative_point())
STREETS = AREAS.set_geometry(AREAS.boundary).head(30)
TABLE = pd.DataFrame(AREAS.drop(columns="geometry"))
MEANS = TABLE.groupby("kind")["rate"].mean()
HOURLY = pd.Series([4.0, 9, 2], index=[5, 6, 18])
DAILY = pd.Series([3.0, 1, 4, 2], pd.date_range("2013-07-01", periods=4))
GRID = RANDOM.normal(size=(3, 4))

POINTS = {"points": (TABLE["count"], TABLE["rate"])}
RATES = {"layer": AREAS, "colours": "rate"}
DOTS = {"layer": HOMES, "colours": "rate"}
DAYS = {"line": (DAILY.index, DAILY)}
SPREAD = {"histogram": TABLE["rate"]}


@pytest.fixture(autouse=True)
def close_figures():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def scatter(table=TABLE, **options):
    return table.plot.scatter("count", "rate", **options)


def rates(**options):
    return AREAS.plot("rate", **options)


@pytest.mark.parametrize(
    ("draw", "wanted"),
    [
        (scatter, POINTS | {"x_label": "Count", "y_label": True, "log": "neither"}),
        (lambda: scatter(TABLE[::-1], logx=True).figure, POINTS | {"log": "x"}),
        (lambda: plt.plot(TABLE["count"], TABLE["rate"], "o"), POINTS),
        (lambda: sns.relplot(TABLE, x="count", y="rate", hue="kind"), POINTS),
        (lambda: sns.regplot(TABLE, x="count", y="rate", ci=None), POINTS),
        (
            lambda: sns.scatterplot(TABLE, x="count", y="rate", hue="rate"),
            POINTS | {"colours": TABLE["rate"], "legend": "rate"},
        ),
        (DAILY.plot, DAYS),
        (lambda: plt.plot(DAILY), DAYS),
        (lambda: sns.lineplot(DAILY), DAYS),
        (MEANS.plot, {"line": (MEANS.index, MEANS)}),
        (MEANS.plot.bar, {"bars": MEANS}),
        (MEANS.sort_values().plot.barh, {"bars": MEANS}),
        (lambda: plt.bar(MEANS.index, MEANS), {"bars": MEANS}),
        (lambda: sns.barplot(TABLE, x="kind", y="rate", hue="kind"), {"bars": MEANS}),
        (lambda: plt.bar(HOURLY.index, HOURLY), {"bars": HOURLY}),
        (HOURLY.sort_values().plot.bar, {"bars": HOURLY}),
        (DAILY.plot.bar, {"bars": DAILY}),
        (TABLE["rate"].hist, SPREAD),
        (lambda: plt.hist(TABLE["rate"], [0, 5, 20, 40], density=True), SPREAD),
        (lambda: plt.hist(TABLE["rate"], rwidth=0.8), SPREAD),
        (lambda: sns.histplot(TABLE, y="rate", kde=True), SPREAD),
        (lambda: sns.histplot(TABLE, x="rate", log_scale=True), SPREAD),
        (lambda: rates(legend=True), RATES | {"legend": True}),
        (lambda: rates(scheme="quantiles", legend=True), RATES | {"legend": True}),
        (lambda: rates(ax=AREAS.plot(color="grey")), RATES),
        (lambda: AREAS.plot(ax=rates(), facecolor="none"), RATES),
        (lambda: AREAS.boundary.plot(ax=rates()), RATES),
        (lambda: rates(vmin=0, vmax=50), RATES | {"colour_limits": (0, 50)}),
        (lambda: rates(vmin=-50, vmax=50), RATES | {"centred": True}),
        (lambda: plots.classed_map(AREAS, "rate"), RATES | {"legend": "rate"}),
        (lambda: plots.classed_map(HOMES, "rate", outline=AREAS), DOTS),
        (lambda: HOMES[::-1].plot("rate", ax=AREAS.plot()), DOTS),
        (lambda: HOMES.head(9).plot(ax=HOMES.plot()), {"layer": HOMES.head(9)}),
        (rates, RATES | {"colours": AREAS.rate.sort_values()}),
        (lambda: STREETS.plot("rate"), {"layer": STREETS, "colours": "rate"}),
        (lambda: AREAS.plot("kind"), RATES | {"colours": "kind"}),
        (
            lambda: plt.imshow(GRID, norm=TwoSlopeNorm(0)),
            {"image": GRID, "centred": True},
        ),
        (lambda: sns.heatmap(GRID), {"image": GRID, "legend": True}),
        (lambda: sns.heatmap(GRID, center=0), {"image": GRID, "centred": True}),
        (
            lambda: plots.classed_map(AREAS, AREAS.rate - 9, centre_on_zero=True),
            {"layer": AREAS, "colours": AREAS.rate - 9, "centred": True},
        ),
    ],
)
def test_any_valid_way_of_drawing_passes(draw, wanted):
    assert check.figure(draw(), **wanted) is None


@pytest.mark.parametrize(
    ("draw", "wanted", "message"),
    [
        (lambda: None, POINTS, r"`plt.show\(\)` returns None"),
        (lambda: TABLE, POINTS, "is a DataFrame"),
        (plt.subplots, POINTS, "empty"),
        (lambda: TABLE.plot.scatter("rate", "count"), POINTS, "swapped"),
        (lambda: TABLE.plot.scatter("count", "count"), POINTS, "which column"),
        (lambda: scatter(TABLE.head(20)), POINTS, "leaves out"),
        (lambda: TABLE.plot("count", "rate"), POINTS, "no points"),
        (scatter, POINTS | {"log": "y"}, "linear y axis"),
        (scatter, POINTS | {"title": True}, "no title"),
        (scatter, POINTS | {"y_label": ["rate", "%"]}, '"%" in its y label'),
        (lambda: TABLE.plot("count", "rate"), {"line": POINTS["points"]}, "doubles"),
        (DAILY.cumsum().plot, DAYS, "not draw the line"),
        (HOURLY.plot, DAYS, "not draw the line"),
        ((MEANS / 100).plot.bar, {"bars": MEANS}, "100 times"),
        (lambda: sns.countplot(TABLE, x="kind"), {"bars": MEANS}, "for the bar `a`"),
        (lambda: plt.bar(list("cba"), MEANS), {"bars": MEANS}, "wrong order"),
        (MEANS.head(2).plot.bar, {"bars": MEANS}, "2 bars"),
        (MEANS.plot, {"bars": MEANS}, "no bars"),
        (TABLE["count"].hist, SPREAD, "not a histogram"),
        (TABLE["rate"].head(25).hist, SPREAD, "not a histogram"),
        (AREAS.plot, RATES, "one colour"),
        (lambda: AREAS.plot("count"), RATES, "not coloured by"),
        (lambda: AREAS.plot("count", scheme="quantiles"), RATES, "not coloured by"),
        (lambda: plots.classed_map(AREAS, "count"), RATES, "not coloured by"),
        (lambda: plots.classed_map(AREAS, -AREAS.rate), RATES, "reversed"),
        (lambda: plots.classed_map(HOMES, -HOMES.rate), DOTS, "reversed"),
        (rates, RATES | {"colours": "kind"}, "not coloured by"),
        (
            lambda: sns.scatterplot(TABLE, x="count", y="rate", hue="count"),
            POINTS | {"colours": TABLE["rate"]},
            "not coloured by",
        ),
        (lambda: AREAS.to_crs(4326).plot("rate"), RATES, "wrong CRS"),
        (HOMES.plot, {"layer": HOMES.head(9)}, "more points"),
        (rates, RATES | {"legend": True}, "no legend"),
        (rates, RATES | {"centred": True}, "not centred"),
        (rates, RATES | {"colour_limits": (0, 50)}, "from 0 to 50"),
        (lambda: plt.imshow(GRID.T), {"image": GRID}, "swapped"),
        (lambda: sns.heatmap(GRID), {"image": GRID, "centred": True}, "not centred"),
        (
            lambda: plots.classed_map(AREAS, AREAS.rate - 9),
            {"layer": AREAS, "colours": AREAS.rate - 9, "centred": True},
            "not centred",
        ),
    ],
)
def test_a_wrong_figure_is_told_why(draw, wanted, message):
    with pytest.raises(check.WrongAnswer, match=message):
        check.figure(draw(), **wanted)


def test_a_foreseen_wrong_figure_is_named():
    mistakes = [({"colours": "kind"}, "Kinds."), ({"colours": "count"}, "Counts.")]
    with pytest.raises(
        check.KnownMistake, match="asked for.\nOne common cause: Counts.$"
    ):
        check.figure(AREAS.plot("count"), **RATES, mistakes=mistakes)


@pytest.mark.parametrize("options", [{"log": "xy"}, {"colors": "a"}, {"colours": "a"}])
def test_a_faulty_check_is_the_authors_error(options):
    with pytest.raises(FaultyCheck):
        check.figure(scatter(), **options)


def test_column_names_drawn_as_text_are_noticed():
    ax = plt.subplots()[1]
    ax.scatter("rooms", "price")
    with pytest.raises(check.WrongAnswer, match="only text"):
        check.figure(ax, points=([1, 2], [3, 4]))
