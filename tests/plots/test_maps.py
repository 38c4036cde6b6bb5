import geopandas as gpd
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pyproj import Geod
from shapely import Polygon, box

from geoteach import datasets, plots, spatial


def key(ax):
    legend = ax.get_legend()
    texts = [text.get_text() for text in legend.get_texts()]
    return dict(zip(texts, legend.legend_handles, strict=True))


def pixel(ax, x, y):
    ax.figure.canvas.draw()
    across, up = ax.transData.transform((x, y)).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-up, across] / 255


def test_shapes_are_painted_as_the_legend_says_and_holes_stay_empty():
    ring = Polygon(box(0, 0, 90, 90).exterior, [box(30, 30, 60, 60).exterior])
    islands = box(100, 0, 140, 40) | box(100, 50, 140, 90)
    shapes = gpd.GeoSeries([ring, None, islands], index=[*"abc"], crs=27700)
    values = pd.Series({"c": 2000.0, "b": 1.0, "a": 1999.5})
    ax = plots.classed_map(shapes, values, breaks=[2000], unit="$")
    fills = {label: patch.get_facecolor() for label, patch in key(ax).items()}
    assert pixel(ax, 10, 10) == pytest.approx(fills["under $2,000"], abs=0.01)
    assert pixel(ax, 120, 20) == pytest.approx(fills["$2,000 or more"], abs=0.01)
    assert pixel(ax, 120, 70) == pytest.approx(fills["$2,000 or more"], abs=0.01)
    assert pixel(ax, 45, 45).tolist() == [1, 1, 1, 1]


def test_shared_breaks_give_shared_colours(counties):
    keys = [
        key(plots.classed_map(counties, column, breaks=[5, 10, 40]))
        for column in ("pct_poverty", "pct_foreign_born")
    ]
    first, second = ({t: p.get_facecolor() for t, p in k.items()} for k in keys)
    assert first == second


def test_colours_turn_at_zero_even_with_lopsided_breaks(counties):
    ax = plots.classed_map(counties, "pct_black", breaks=[0, 5, 9], centre_on_zero=True)
    is_red = [p.get_facecolor()[0] > p.get_facecolor()[2] for p in key(ax).values()]
    assert is_red == [True, True, True, False]


def test_an_error_table_maps_in_one_call_and_absent_groups_show(counties):
    some = counties[:150]
    errors = spatial.error_by_group(some["income_usd"], [25_000] * 150, some["county"])
    ax = plots.classed_map(counties.set_index("county"), errors["mape"], unit="%")
    assert list(key(ax))[-1] == "no data (9)"


@pytest.mark.parametrize(
    "values",
    [[np.nan] * 3, [None] * 3, [4] * 3, pd.array([1, None, 3]), [True, False, True]],
)
def test_awkward_values_are_drawn(counties, values):
    for shapes in (counties.geometry[:3], counties.centroid[:3]):
        ax = plots.classed_map(shapes, values)
        ax.figure.canvas.draw()
        assert ("no data" in list(key(ax))[-1]) == pd.isna(values).any()


@pytest.mark.parametrize("size", [(9, 5), (7, 4.2), (10, 4)])
def test_legends_are_beside_the_maps_and_inside_the_figure(size):
    areas = datasets.load("seattle_areas")
    figure, axes = plt.subplots(1, 2, figsize=size)
    for ax in axes:
        values = np.linspace(-3e5, 3e5, len(areas))
        assert plots.classed_map(areas, values, unit="$", ax=ax) is ax
    figure.canvas.draw()
    for ax, right in zip(axes, [axes[1].bbox.x0, figure.bbox.x1], strict=True):
        legend = ax.get_legend().get_window_extent()
        assert ax.bbox.x1 <= legend.x0 < legend.x1 <= right


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"values": "incme"}, "no column 'incme'"),
        ({"values": [1, 2]}, "has 2 rows"),
        ({"values": pd.Series({"Fulton": 1})}, "set_index"),
        ({"values": "county"}, "159 categories"),
        ({"values": "pct_rural", "breaks": [5, 2]}, "rising"),
    ],
)
def test_bad_arguments_are_explained(counties, arguments, message):
    with pytest.raises((KeyError, ValueError), match=message):
        plots.classed_map(counties, **arguments)


@pytest.mark.parametrize("crs", [4326, 3857, 2285, 32610])
def test_the_scale_bar_is_true_on_the_ground(crs):
    areas = datasets.load("seattle_areas").to_crs(crs)
    ax = areas.plot()
    x, y = np.mean(ax.get_xlim()), np.mean(ax.get_ylim())
    bar = plots.scale_bar(ax, areas, length_m=5000).artists[0]
    width = bar.size_bar.get_children()[0].get_width()
    ends = gpd.GeoSeries.from_xy([x, x + width], [y, y], crs=crs).to_crs(4326)
    assert Geod(ellps="WGS84").line_length(ends.x, ends.y) == pytest.approx(5000, 1e-3)
    assert bar.txt_label.get_text() == "5 km"


def test_a_scale_bar_says_when_the_scale_varies_and_refuses_a_wrong_crs(counties):
    _, ax = plt.subplots(subplot_kw={"xlim": (-125, -65), "ylim": (25, 50)})
    assert "centre" in plots.scale_bar(ax, 4326).artists[0].txt_label.get_text()
    with pytest.raises(ValueError, match="cannot be degrees"):
        plots.scale_bar(counties.plot(), 4326)


def test_one_value_gets_one_class():
    homes = gpd.GeoSeries.from_xy([0, 400], [0, 700], crs=27700)
    assert list(key(plots.classed_map(homes, [5, 5]))) == ["5 or more"]


def test_a_layer_that_cannot_be_placed_is_explained():
    homes = gpd.GeoSeries.from_xy([530_000, 530_400], [180_100, 180_200])
    with pytest.raises(ValueError, match="cannot be degrees"):
        plots.classed_map(homes.set_crs(4326), [1, 2])
    with pytest.raises(ValueError, match="`outline` has no CRS"):
        plots.classed_map(homes.set_crs(27700), [1, 2], outline=homes.buffer(5))
    with pytest.raises(TypeError, match="points_from_xy"):
        plots.classed_map(pd.DataFrame({"price": [1, 2]}), "price")


def test_a_whole_table_or_one_break_is_refused_in_plain_words(counties):
    with pytest.raises(ValueError, match="must be one column"):
        plots.classed_map(counties, counties[["population", "pct_rural"]])
    with pytest.raises(ValueError, match="use `k=`"):
        plots.classed_map(counties, "population", breaks=3)
