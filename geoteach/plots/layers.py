"""Draw a layer whose rows already have classes and colours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.ticker import AutoLocator

from geoteach.plots.axes import legend_beside, new_axes
from geoteach.plots.theme import GREY

if TYPE_CHECKING:
    from geopandas import GeoSeries

MISSING, SUPPRESSED = -1, -2
_GAP_FILLS: dict[int, dict[str, Any]] = {
    MISSING: {"facecolor": "white", "edgecolor": "#B0B0B0", "hatch": "/////"},
    SUPPRESSED: {"facecolor": "#C4C4C4", "edgecolor": "#999999"},
}
_GAP_MARKERS = {MISSING: "x", SUPPRESSED: "_"}


class _TicksIfShown(AutoLocator):
    """Matplotlib measures the ticks of hidden axes each time it places a title."""

    def __call__(self) -> Sequence[float]:
        axis: Any = self.axis
        return super().__call__() if axis.axes.axison else []


def map_axes(shapes: GeoSeries, outline: GeoSeries | None, ax: Axes | None) -> Axes:
    """Prepare bare axes on which a ground metre is as long across as it is up."""
    if ax is None:
        bounds = (shapes if outline is None else outline).total_bounds
        width, height = bounds[2:] - bounds[:2]
        tall = (7, 7.5) if height > 1.5 * width else (7, 6)
        ax = new_axes(tall if height > 0.9 * width else (7.5, 4.8))
    _, bottom, _, top = shapes.total_bounds
    in_degrees = shapes.crs is not None and shapes.crs.is_geographic
    ax.set_aspect(1 / np.cos(np.radians((bottom + top) / 2)) if in_degrees else 1)
    ax.set_axis_off()
    ax.yaxis.set_major_locator(_TicksIfShown())
    ax.margins(0.02)
    return ax


def draw_classes(
    ax: Axes,
    shapes: GeoSeries,
    classes: np.ndarray,
    colours: Sequence[Any],
    markersize: float | None,
) -> None:
    """Colour each shape by its class, and mark those `MISSING` or `SUPPRESSED`."""
    missing = classes < 0
    fills = to_rgba_array(colours)[classes[~missing]]
    if are_points(shapes):
        size = markersize or float(np.clip(40_000 / len(shapes), 2, 36))
        xy = shapes.get_coordinates().to_numpy()
        # A table sorted by value would otherwise bury one end of the scale.
        order = np.random.default_rng(0).permutation(len(fills))
        x, y = xy[~missing][order].T
        rim = 0.3 if size > 15 else 0
        ax.scatter(x, y, s=size, c=fills[order], ec="#555555", lw=rim, zorder=2)
        for gap in np.unique(classes[missing]):
            x, y = xy[classes == gap].T
            marker = _GAP_MARKERS[gap]
            ax.scatter(x, y, s=size, c=GREY, marker=marker, lw=0.6, zorder=1.9)
        return
    # Dark edges would swamp small shapes, and none at all would leave pale seams.
    edges = "#00000040" if len(shapes) < 1000 else fills
    _draw_polygons(
        ax, shapes[~missing], facecolor=fills, edgecolor=edges, linewidth=0.4
    )
    for gap in np.unique(classes[missing]):
        _draw_polygons(ax, shapes[classes == gap], linewidth=0.4, **_GAP_FILLS[gap])


def draw_outline(ax: Axes, outline: GeoSeries, *, filled: bool) -> None:
    """Draw boundaries over a map, and under points a pale fill as well."""
    if not outline.geom_type.dropna().str.endswith("Polygon").all():
        outline.plot(ax=ax, color="#555555", linewidth=0.5, markersize=8, zorder=3)
        return
    if filled:
        _draw_polygons(ax, outline, facecolor="#F4F4F4", linewidth=0, zorder=0.5)
    _draw_polygons(
        ax, outline, facecolor="none", edgecolor="#55555599", linewidth=0.4, zorder=3
    )


def draw_legend(
    ax: Axes,
    shapes: GeoSeries,
    entries: list[tuple[str, Any]],
    title: str,
    gaps: dict[int, str],
) -> None:
    """Put a key of (label, colour) beside the map."""
    handles: list[Any]
    if are_points(shapes):
        dot: dict[str, Any] = {"marker": "o", "ms": 8, "ls": "", "mec": GREY}
        handles = [Line2D([], [], c=c, label=t, mew=0.4, **dot) for t, c in entries]
        handles += [
            Line2D([], [], c=GREY, marker=_GAP_MARKERS[gap], ls="", label=text)
            for gap, text in gaps.items()
        ]
    else:
        handles = [Patch(fc=c, ec=GREY, lw=0.4, label=t) for t, c in entries]
        handles += [Patch(label=t, lw=0.4, **_GAP_FILLS[g]) for g, t in gaps.items()]
    # With no slack on the right, constrained layout leaves the legend its full width.
    ax.set_anchor("E")
    legend_beside(ax, handles, title)


def are_points(shapes: GeoSeries) -> bool:
    """Tell a layer of points from one of polygons, and refuse any other."""
    import shapely

    kinds = set(np.unique(shapely.get_type_id(np.asarray(shapes.array))))
    if kinds <= {shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON}:
        return False
    if kinds == {shapely.GeometryType.POINT}:
        return True
    raise ValueError(
        f"The layer holds {', '.join(shapes.geom_type.unique())} geometries, but this "
        "map needs all points or all polygons. Filter on `.geom_type`, or use `.plot`."
    )


def _draw_polygons(ax: Axes, shapes: GeoSeries, **style: Any) -> None:
    # GeoPandas redraws the whole figure for each layer, which a slider cannot afford.
    import shapely

    # Normalising winds holes against their shells, so that they are left unfilled.
    parts, shape_of_part = shapely.get_parts(
        shapely.normalize(np.asarray(shapes.array)), return_index=True
    )
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    xy, ring_of_vertex = shapely.get_coordinates(rings, return_index=True)
    starts_ring = np.diff(ring_of_vertex, prepend=-1) != 0
    codes = np.where(starts_ring, Path.MOVETO, Path.LINETO).astype(Path.code_type)
    shape_of_vertex = shape_of_part[part_of_ring[ring_of_vertex]]
    ends = np.searchsorted(shape_of_vertex, np.arange(len(shapes) + 1))
    paths = [Path(xy[a:b], codes[a:b]) for a, b in zip(ends, ends[1:], strict=False)]
    ax.add_collection(PathCollection(paths, **style), autolim=False)
    ax.update_datalim(xy)
    ax.autoscale_view()
