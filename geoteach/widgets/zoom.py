"""A map that pans, zooms and shows a row's values, with no network."""

import html
import json
from collections.abc import Sequence
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import to_hex
from numpy.typing import ArrayLike

from geoteach.plots import context_data, layers, maps
from geoteach.widgets.painter import Painter, to_png
from geoteach.widgets.still import widget_or_picture

_MOST_COLUMNS = 8
_REACH_PIXELS = 8
_ROUNDS = 12
_WATER = {"stroke": False, "fillColor": "#D3E2EA", "fillOpacity": 1}
_CONTEXT: dict[str, dict[str, Any]] = {
    "sea": _WATER,
    "land": _WATER | {"fillColor": "#F6F5F1"},
    "park": _WATER | {"fillColor": "#DFE9D5"},
    "lake": _WATER,
    "bay": _WATER,
    "river": {"color": "#7FA9C4", "weight": 1.5},
    "street": {"color": "#CCCCCC", "weight": 0.7},
    "road": {"color": "#999999", "weight": 1.2},
    "rail": {"color": "#777777", "weight": 1},
    "border": {"color": "#777777", "weight": 1, "dashArray": "4 3"},
}
_UNDER_THE_DATA = ("sea", "land", "park")
_MOST_NAMES = 30


class ZoomMap:
    """An interactive map and a still picture of it. Make one with `zoom_map`."""

    def __init__(
        self, layer: Any, values: Any, columns: list[str], tiles: bool, style: dict
    ) -> None:
        import ipyleaflet

        ax: Any = maps.classed_map(layer, values, **style)
        plt.close(ax.figure)
        self.figure = ax.figure
        self.picture = to_png(Painter(ax.figure, []).redraw())
        column = maps.values_of(layer, values)
        title = style["label"] or str(column.name or "Value")
        located = ~(layer.geometry.isna() | layer.geometry.is_empty).to_numpy()
        self.shapes = layer.geometry[located].to_crs(4326)
        self.rows = pd.DataFrame(layer)[columns][located].assign(
            **{} if column.name in columns else {title: column[located].array}
        )
        self.are_points = layers.are_points(self.shapes)
        classes, colours, key = maps.classify(
            column[located], self.are_points, style["breaks"], style["unit"]
        )

        west, south, east, north = self.shapes.total_bounds
        narrowing = np.cos(np.radians((south + north) / 2))
        degrees = max((north - south) / narrowing, 0.7 * (east - west), 0.002)
        self.map = ipyleaflet.Map(
            center=((south + north) / 2, (west + east) / 2),
            zoom=max(np.floor(4 * np.log2(700 / degrees)) / 4, 0),
            zoom_snap=0.25,
            scroll_wheel_zoom=True,
            prefer_canvas=True,
            layout={"height": "540px"},
        )
        # Dots are drawn in several rounds, or the last class would bury the others.
        rounds = _ROUNDS if self.are_points else 1
        turn = np.random.default_rng(0).integers(rounds, size=len(classes))
        data = [
            self._class(rows, colour)
            for now in range(rounds)
            for n, colour in [(layers.MISSING, "#BBBBBB"), *enumerate(colours)]
            if (rows := (classes == n) & (turn == now)).any()
        ]
        self.map.layers = (
            (*self.map.layers, *data) if tiles else self._among_context(data)
        )
        self.readout = ipywidgets.HTML(_box("Point at the map."))
        for widget, corner in (
            (ipywidgets.HTML(_legend(title, key)), "bottomright"),
            (self.readout, "topright"),
        ):
            self.map.add(ipyleaflet.WidgetControl(widget=widget, position=corner))
        self.map.add(ipyleaflet.ScaleControl(position="bottomleft", imperial=False))
        self.map.on_interaction(self._on_mouse)

    def _class(self, rows: np.ndarray, colour: Any) -> Any:
        fill = {"fillColor": to_hex(colour), "fillOpacity": 0.85}
        edge = {"color": "#555555", "weight": 0.4, "stroke": not self.are_points}
        size = {"radius": 2 if len(rows) > 5_000 else 4}
        return _drawn(self.shapes[rows].to_numpy(), fill | edge | size)

    def _among_context(self, data: list[Any]) -> tuple[Any, ...]:
        import ipyleaflet
        import shapely

        frame = shapely.box(*self.shapes.total_bounds)
        view = frame.buffer(0.01 * frame.length + 0.001).bounds
        found = context_data.in_view(self.shapes.crs, view)
        drawn = {
            kind: _drawn(
                np.array([f.shape for f in found if f.kind == kind], object), style
            )
            for kind, style in _CONTEXT.items()
        }
        below = [
            drawn.pop(k) for k in (_CONTEXT if self.are_points else _UNDER_THE_DATA)
        ]
        names = [
            ipyleaflet.Marker(
                location=(point.y, point.x),
                icon=ipyleaflet.DivIcon(html=_name(name), icon_size=[0, 0]),
                draggable=False,
                keyboard=False,
            )
            for name, point in _spread_out(found, frame.length / 32)
        ]
        credits = ", ".join(dict.fromkeys(filter(None, (f.credit for f in found))))
        line = ipywidgets.HTML(f"<small>Map: {html.escape(credits)}</small>")
        self.map.add(ipyleaflet.WidgetControl(widget=line, position="bottomleft"))
        return (*below, *data, *drawn.values(), *names)

    def _on_mouse(self, **event: Any) -> None:
        if event.get("type") in ("mousemove", "click"):
            self.point_at(*event["coordinates"][::-1])

    def point_at(self, longitude: float, latitude: float) -> None:
        """Show the values of the row at a place, as the mouse does."""
        from shapely import Point

        pixel = 360 / 256 / 2**self.map.zoom
        _, found = self.shapes.sindex.nearest(
            Point(longitude, latitude),
            max_distance=pixel * (_REACH_PIXELS if self.are_points else 1),
        )
        lines = ["Point at the map."]
        if len(found):
            row = self.rows.iloc[[found[0]]]
            lines = [
                f"<b>{_text(name)}</b>: {_text(row[name].iloc[0])}" for name in row
            ]
            if len(found) > 1:
                lines.append(f"One of {len(found)} rows here.")
        self.readout.value = _box("<br>".join(lines))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return widget_or_picture(self.map, self.picture, "Run this cell to zoom.")


def zoom_map(
    layer: Any,
    values: str | ArrayLike,
    *,
    columns: Sequence[str] | None = None,
    label: str | None = None,
    unit: str = "",
    breaks: Sequence[float] | None = None,
    source: str | None = None,
    tiles: bool = False,
) -> ZoomMap:
    """Map points or polygons, to drag, zoom and point at.

    Leave it as a cell's last line to show it. It uses the bundled water, roads and
    names, and contacts no network. Where no kernel runs, it shows as a still picture.

    Parameters
    ----------
    layer : GeoDataFrame
        In any CRS.
    values, label, unit, breaks, source
        As in `plots.classed_map`. Numbers are coloured by quintile by default.
    columns : list of str, optional
        What to show for the row under the mouse. By default, the first eight columns.
    tiles : bool
        Fetch OpenStreetMap's street map in place of the bundled context. This needs a
        connection, and tells that server where you are looking.

    Examples
    --------
    >>> from geoteach import datasets
    >>> georgia = zoom_map(datasets.load("georgia"), "income_usd", columns=["county"])
    >>> georgia.point_at(-83.37, 33.95)
    >>> "Clarke" in georgia.readout.value
    True
    """
    from geoteach.spatial import ground

    ground.require_layer(layer, "layer")
    ground.require_crs(layer, "layer")
    known = [n for n in getattr(layer, "columns", []) if n != layer.geometry.name]
    if unknown := [name for name in columns or () if name not in known]:
        raise KeyError(f"`layer` has no column {unknown[0]!r}. It has {known}.")
    shown = known[:_MOST_COLUMNS] if columns is None else list(columns)
    style = {"label": label, "unit": unit, "breaks": breaks, "source": source}
    return ZoomMap(layer, values, shown, tiles, style)


def _drawn(shapes: np.ndarray, style: dict[str, Any]) -> Any:
    """Make one layer of one feature: a feature for each row would be far slower."""
    import ipyleaflet
    import shapely

    rounded = shapely.transform(shapely.get_parts(shapes), lambda xy: xy.round(5))
    if len(rounded) and not shapely.get_dimensions(rounded).any():
        whole = shapely.multipoints(rounded)
    else:
        whole = shapely.geometrycollections(rounded)
    geometry = json.loads(shapely.to_geojson(whole))
    feature = {"type": "Feature", "properties": {}, "geometry": geometry}
    style = style | {"interactive": False}
    return ipyleaflet.GeoJSON(data=feature, style=style, point_style=style)


def _spread_out(found: list[context_data.Feature], gap: float) -> list[tuple[str, Any]]:
    """Choose the most important names that lie at least ``gap`` apart."""
    chosen: list[tuple[str, Any]] = []
    for _, name, _, point in context_data.named(found):
        if all(point.distance(other) > gap for _, other in chosen):
            chosen.append((name, point))
    return chosen[:_MOST_NAMES]


def _text(value: Any) -> str:
    if pd.isna(value) is True:
        value = "missing"
    elif isinstance(value, float):
        value = f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.6g}"
    # Two dollar signs would make a formula.
    return html.escape(str(value)[:120]).replace("$", "<span>$</span>")


def _name(name: str) -> str:
    style = (
        "display: inline-block; transform: translate(-50%, -50%); white-space: nowrap; "
        "color: #222; background: #FFFFFFB0; line-height: 1.1; pointer-events: none"
    )
    return f'<span style="{style}">{_text(name)}</span>'


def _legend(title: str, key: list[tuple[str, Any]]) -> str:
    lines = [f'<span style="color: {to_hex(c)}">■</span> {_text(t)}' for t, c in key]
    return _box("<br>".join([f"<b>{_text(title)}</b>", *lines]))


def _box(markup: str) -> str:
    style = "line-height: 1.4; padding: 2px 6px; color: #222"
    return f'<div class="tex2jax_ignore" style="{style}">{markup}</div>'
