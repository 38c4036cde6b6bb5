"""Water, roads, borders and place names for wherever a map looks.

These are plain artists that look at the limits when they are drawn. So they follow a
later zoom, never move the limits, and are not among the collections that hold data.
"""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform

from geoteach.plots import context_data
from geoteach.plots.names import Name, Names

_WATER, _SHORE = "#D3E2EA", "#9DB9C9"
_LINE: dict[str, Any] = {"fill": False, "joinstyle": "round"}
# By zorder: under images, under polygons, and between polygons and points. Lakes go
# over polygons because districts are often drawn straight across them.
_STYLES: dict[float, dict[str, dict[str, Any]]] = {
    -1: {"land": {"fc": "#F6F5F1", "lw": 0}, "sea": {"fc": _WATER, "lw": 0}},
    0.6: {"park": {"fc": "#DFE9D5", "lw": 0}},
    1: {
        "river": _LINE | {"ec": "#8DB8D4", "lw": 1.2},
        "lake": {"fc": _WATER, "ec": _SHORE, "lw": 0.5},
        "bay": {"fc": _WATER, "lw": 0},
        "street": _LINE | {"ec": "#77777750", "lw": 0.4},
        "road": _LINE | {"ec": "#66666690", "lw": 0.8},
        "rail": _LINE | {"ec": "#55555590", "lw": 0.6},
        "border": _LINE | {"ec": "#666666", "lw": 0.7, "ls": (0, (5, 1.5))},
    },
}
_SQUARE_INCHES_A_NAME = 0.75


def context(
    ax: Axes, crs: Any, *, names: bool = True, source: str | None = None
) -> Axes:
    """Add water, main roads or railways, borders and place names to a map.

    Call it after drawing the data. It needs no network and leaves the limits alone.
    The course's own places have detail. Elsewhere there are the names of towns and,
    on maps over 300 km across, coasts, lakes and borders.

    Parameters
    ----------
    ax : Axes
        The map.
    crs : CRS, EPSG code or GeoDataFrame
        What the map is drawn in.
    names : bool
        Whether to name places. A larger map has more names.
    source : str, optional
        Where your own data came from. It starts the source line under the figure,
        which goes on to credit the context that was drawn.

    Returns
    -------
    Axes

    Examples
    --------
    >>> from geoteach import datasets
    >>> schools = datasets.load("seattle_schools")
    >>> ax = context(schools.plot(), schools.crs, source="Seattle Public Schools")
    """
    from pyproj import CRS

    if (crs := getattr(crs, "crs", crs)) is None:
        raise ValueError(
            "The map has no CRS, so there is no telling where on Earth it is. Give the "
            "layer its CRS first, with `.set_crs(...)`."
        )
    crs = CRS.from_user_input(crs)
    for old in list(ax.artists):
        if isinstance(old, Shapes | PlaceNames):
            old.remove()
    if crs.geodetic_crs is not None:  # A site's own grid is nowhere on Earth.
        for dots in ax.collections:
            is_scatter = isinstance(dots, PathCollection) and len(dots.get_sizes())
            if is_scatter and dots.zorder == 1:
                dots.set_zorder(1.01)
        for zorder in _STYLES:
            ax.add_artist(Shapes(crs, zorder))
        if names:
            ax.add_artist(PlaceNames(crs))
    return add_source(ax, source)


def add_source(ax: Axes, source: str | None) -> Axes:
    """Give the axes a source line, or add to the one that they have."""
    lines = [artist for artist in ax.artists if isinstance(artist, SourceLine)]
    line: Any = lines[0] if lines else ax.add_artist(SourceLine())
    line.set_clip_on(False)
    line.sources += [source] if source else []
    return ax


def _in_view(artist: Any) -> list[context_data.Feature]:
    ax = artist.axes
    (left, right), (bottom, top) = ax.get_xbound(), ax.get_ybound()
    return context_data.in_view(artist.crs, (left, bottom, right, top))


class Shapes(Artist):
    """The kinds of context that share one zorder."""

    def __init__(self, crs: Any, zorder: float) -> None:
        super().__init__()
        self.crs, self.styles = crs, _STYLES[zorder]
        self._rows: list[context_data.Feature] | None = None
        self._patches: list[PathPatch] = []
        self.set(zorder=zorder, in_layout=False)

    def credits(self) -> list[str]:
        drawn = self.styles.keys() - {"land"}
        return [row.credit for row in _in_view(self) if row.kind in drawn]

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        if (rows := _in_view(self)) is not self._rows:
            self._rows = rows
            self._patches = [
                PathPatch(_path(shapes), transform=ax.transData, snap=False, **style)
                for kind, style in self.styles.items()
                if (shapes := [row.shape for row in rows if row.kind == kind])
            ]
        for patch in self._patches if self.get_visible() else []:
            patch.set_clip_box(ax.bbox)
            patch.draw(renderer)


class PlaceNames(Names):
    """As many of the most important names as the map has room for, spread out."""

    zorder = 5  # After the names that `label` adds, so as to make way for them.

    def __init__(self, crs: Any) -> None:
        super().__init__([])
        self.crs = crs

    def credits(self) -> list[str]:
        wanted = {name.text for name in self.wanted()}
        return [row.credit for row in _in_view(self) if row.name in wanted]

    def wanted(self) -> list[Name]:
        ax: Any = self.axes
        to_inches = ax.transData - ax.figure.dpi_scale_trans
        area = ax.bbox.width * ax.bbox.height / ax.figure.dpi**2
        size = 8 if area > 9 else 7
        room = min(area // _SQUARE_INCHES_A_NAME, 22) if area > 3.5 else 0
        written = {text.get_text() for text in ax.texts}
        written |= {n.text for a in ax.artists for n in getattr(a, "names", [])}
        rows = context_data.named([f for f in _in_view(self) if f.name not in written])
        names: list[Name] = []
        spots = np.empty((0, 2))
        for kind, text, _, point in rows:
            if len(names) >= room:
                break
            xy = point.coords[0]
            spot = to_inches.transform(xy)
            if kind == "water_name":
                if area > 9 or len(names) < 2:
                    names.append(Name(text, xy, size, "#36698A", italic=True))
            elif not (abs(spots - spot) < (0.3, 0.2)).all(axis=1).any():
                names.append(Name(text, xy, size, "#1A1A1A"))
                spots = np.vstack([spots, spot])
        return names


class SourceLine(Artist):
    """The credits of all the maps in a figure, written once, under the lowest."""

    zorder = -2  # Below everything that a slider repaints.

    def __init__(self) -> None:
        super().__init__()
        self.sources: list[str] = []
        self.text = Text(size=7, color="#666666", va="top", parse_math=False)
        self.text.set_transform(IdentityTransform())

    def get_tightbbox(self, renderer: Any = None) -> Bbox | None:
        if not self._update(renderer):
            return None
        # Ask the layout for height only: the width is wrapped to what there is.
        box = self.text.get_window_extent(renderer)
        return Bbox.from_extents(box.x0, box.y0, box.x0 + 1, box.y1)

    def draw(self, renderer: Any) -> None:
        if self.get_visible() and self._update(renderer):
            self.text.draw(renderer)

    def _update(self, renderer: Any) -> str:
        ax: Any = self.axes
        panels = [p for outer in ax.figure.axes for p in [outer, *outer.child_axes]]
        artists = [artist for panel in panels for artist in panel.artists]
        lines: list[Any] = [a for a in artists if isinstance(a, SourceLine)]
        if self is not min(lines, key=lambda s: _lowest_first(s.axes), default=self):
            return ""
        credits = [c for a in artists if hasattr(a, "credits") for c in a.credits()]
        parts = {"Data": [s for line in lines for s in line.sources], "Map": credits}
        words = " ".join(
            f"{heading}: {', '.join(dict.fromkeys(filter(None, names))).rstrip('.')}."
            for heading, names in parts.items()
            if any(names)
        )
        point = ax.figure.dpi / 72
        above = [ax.bbox, ax.xaxis.get_tightbbox(renderer) if ax.axison else None]
        above += [a.get_tightbbox(renderer) for a in artists if hasattr(a, "size_bar")]
        legend = ax.get_legend()
        key = legend.get_window_extent(renderer) if legend else ax.bbox
        above += [key] if key.x0 < ax.bbox.x1 or key.y0 < ax.bbox.y0 else []
        right = max(key.x1, *(panel.bbox.x1 for panel in ax.figure.axes))
        letters = max(int((right - ax.bbox.x0) / (4.1 * point)), 20)
        bottom = min(box.y0 for box in above if box is not None)
        self.text.set(figure=ax.figure, text=fill(words, letters))
        self.text.set_position((ax.bbox.x0, bottom - 2 * point))
        return words


def _lowest_first(ax: Axes) -> tuple[bool, float, float]:
    cell = ax.get_subplotspec()
    box = cell.get_position(ax.figure) if cell else ax.get_position()  # type: ignore[arg-type]
    is_inset = ax not in ax.figure.axes
    return is_inset, round(box.y0, 2), box.x0


def _path(shapes: list[Any]) -> Path:
    """Join lines, or polygons with their holes, into one path."""
    import shapely

    if shapely.get_dimensions(shapes[0]) == 2:
        shapes = shapely.get_rings(shapely.normalize(shapes))
    xy, line = shapely.get_coordinates(shapes, return_index=True)
    starts = np.diff(line, prepend=-1) != 0
    return Path(xy, np.where(starts, Path.MOVETO, Path.LINETO).astype(Path.code_type))
