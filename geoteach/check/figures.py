"""Check a chart or a map by what it draws, however it was made."""

import inspect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from geoteach.check import forms
from geoteach.check.compare import difference
from geoteach.check.drawn import (
    MOST_CLASSES,
    Marks,
    bars_on,
    flattened,
    is_colour_bar,
    is_mesh,
    marks_on,
    numbers_in,
    placed_on,
    ticks_on,
)
from geoteach.check.forms import Fault, Rules
from geoteach.check.mistakes import Mistakes
from geoteach.check.outcomes import KnownMistake, WrongAnswer, explained
from geoteach.check.verbs import listed, message, require, verb, visible
from geoteach.check.visibility import note_value_checked

Words = bool | str | Sequence[str]
_LEGEND_LABEL = (
    " `plots.classed_map` takes it as `label=`. A colour bar from `.plot` takes it as "
    '`legend_kwds={"label": ...}`.'
)
_NEAR = 1e-3  # As a share of the data's extent: less than a pixel.


@verb
def figure(
    drawn: Any,
    *,
    points: tuple[Any, Any] | None = None,
    line: tuple[Any, Any] | None = None,
    bars: Any = None,
    histogram: Any = None,
    layer: Any = None,
    image: Any = None,
    colours: Any = None,
    log: Literal["x", "y", "both", "neither", None] = None,
    colour_limits: tuple[float, float] | None = None,
    centred: bool = False,
    x_label: Words = False,
    y_label: Words = False,
    title: Words = False,
    legend: Words = False,
    mistakes: Mistakes = (),
    about: str = "",
) -> None:
    """Check the data, the scale and the labels of a chart or a map.

    Parameters
    ----------
    drawn
        The student's Axes, or a Figure or seaborn grid in which one panel must pass.
    points, line : (x, y)
        Markers in any order, or one line that runs along x.
    bars : Series or dict
        Each label's bar, upright or horizontal, in any order.
    histogram
        The values that were counted, in any bins.
    layer : GeoDataFrame or GeoSeries
        Shapes, in the CRS in which they must be drawn.
    image : array
    colours
        The values that colour ``layer`` or ``points``, in their order, or a column's
        name. A Series with the layer's labels may be in any order. They may be drawn
        on a continuous scale or in any classes.
    log, colour_limits, centred
        Which axes are logarithmic; the colour scale's ends; zero at its middle.
    x_label, y_label, title, legend : True, str or list of str
        Must be there, and hold these words. A colour bar counts as a legend.
    mistakes : list of (dict or predicate, message)
        A dict holds a wrong figure's data, such as ``{"colours": "count"}``.
    """
    data = {"points": points, "line": line, "bars": bars, "histogram": histogram}
    data |= {"layer": layer, "image": image, "colours": colours}
    coloured = points is not None or layer is not None
    require(colours is None or coloured, "colours", "given with `layer` or `points`")
    known = listed(mistakes)
    for wrong, _ in known:
        fits = callable(wrong) or (isinstance(wrong, dict) and set(wrong) <= set(data))
        require(fits, "mistakes", f"predicates, or dicts with keys from {list(data)}")
    rules = visible(Rules(rtol=1e-4))
    labels = {"x label": x_label, "y label": y_label, "title": title, "legend": legend}
    panels = _panels(drawn, about)
    right = [ax for ax in panels if not _data_fault(ax, data, rules)]
    faults = [
        _scale_fault(ax, log, colour_limits, centred, rules) or _label_fault(ax, labels)
        for ax in right
    ] or [_data_fault(panels[0], data, rules)]
    if faults[0] is None or None in faults:
        note_value_checked()
        return
    for wrong, cause in known:
        for ax in right or panels:
            fits = False
            with suppress(Exception):  # A predicate need not expect every figure.
                if callable(wrong):
                    fits = wrong(ax)
                else:
                    fits = not right and not _data_fault(ax, data | wrong, rules)
            if fits:
                raise KnownMistake(message(faults[0].because(cause), about))
    # The steps are about the data, and a fault of scale or label speaks for itself.
    raise (explained if right else WrongAnswer)(message(faults[0], about))


def _panels(drawn: Any, about: str) -> list[Any]:
    from matplotlib.axes import Axes

    found: list[Any] = []
    for item in flattened(drawn):
        whole = getattr(getattr(item, "figure", None), "axes", [])
        owner = item if isinstance(item, Axes) else getattr(item, "axes", None)
        found += [owner] if isinstance(owner, Axes) else whole
    if panels := [ax for ax in found if ax.has_data() and not is_colour_bar(ax)]:
        return panels
    if inspect.ismethod(drawn):
        fault = Fault("is a method.", "Call it, with `()` after its name.")
    elif found:
        fault = Fault("is an empty figure.", "Draw on your own axes, with `ax=ax`.")
    else:
        kind = "None" if drawn is None else forms.kind_name(type(drawn))
        fault = Fault(
            f"is {kind}, but we asked for the axes of a figure.",
            "Keep what the plotting call returns, as in `ax = table.plot(...)`. "
            "`plt.show()` returns None.",
        )
    raise WrongAnswer(message(fault, about))


def _data_fault(ax: Any, data: dict[str, Any], rules: Rules) -> Fault | None:
    fault = None
    if data["layer"] is not None:
        fault = _layer_fault(ax, data["layer"], data["colours"], rules)
    if not fault and data["points"] is not None:
        fault = _xy_fault(ax, data["points"], "points", data["colours"], rules)
    if not fault and data["line"] is not None:
        fault = _xy_fault(ax, data["line"], "line", None, rules)
    if not fault and data["bars"] is not None:
        fault = _bar_fault(ax, pd.Series(data["bars"]), rules)
    if not fault and data["histogram"] is not None:
        fault = _histogram_fault(ax, pd.Series(data["histogram"]).dropna())
    if not fault and data["image"] is not None:
        fault = _image_fault(ax, data["image"], rules)
    return fault


def _marks_fault(
    artists: list[Marks], boxes: np.ndarray, colours: Any, noun: str, rules: Rules
) -> Fault | None:
    """Look for the marks in all the artists together, and in each one alone."""
    from scipy.spatial import KDTree

    if not artists:
        return Fault(f"draws no {noun}.", level="kind")
    scale = np.tile(np.ptp(boxes.reshape(-1, 2), axis=0), 2)
    scale = np.where(scale > 0, scale, 1)
    wanted = KDTree(boxes / scale)
    needed = (
        np.full(len(boxes), True) if colours is None else colours.notna().to_numpy()
    )
    gaps = [KDTree(a.boxes / scale).query(wanted.data) for a in artists]
    strays = [(wanted.query(a.boxes / scale)[0] > _NEAR).any() for a in artists]
    # An artist that holds other marks too is context, and shows none of ours.
    ours = [n for n, stray in enumerate(strays) if not stray]
    # Where marks coincide, there is no telling which colour is whose.
    alone = wanted.query(wanted.data, k=2)[0][:, 1] > 1e-9
    fault = None
    for group in [ours, ours[::-1], *([n] for n in ours)]:
        paint = np.full((len(boxes), 5), np.nan)
        best = np.full(len(boxes), _NEAR)
        for n in group:
            gap, at = gaps[n]
            new = gap < best - 1e-9
            best[new] = gap[new]
            paint[new] = np.c_[artists[n].colours, artists[n].values][at[new]]
        if (best < _NEAR)[needed].all():
            if colours is None:
                return None
            kept = needed & alone
            if not (found := _colour_fault(paint[kept], colours[kept], rules)):
                return None
            fault = fault or found
    shown = np.any([gap < _NEAR for gap, _ in gaps], axis=0)[needed]
    if fault or shown.all():
        return fault or Fault(
            f"draws more {noun} than we asked for.", "Check the rows."
        )
    if shown.mean() > 0.1 and ours:
        return Fault(f"leaves out some of the {noun}.", "Check which rows you drew.")
    return Fault(f"does not draw the {noun} that we asked for.", level="shape")


def _colour_fault(paint: np.ndarray, wanted: pd.Series, rules: Rules) -> Fault | None:
    fault = Fault("is not coloured by the values that we asked for.")
    shades, classes = np.unique(paint[:, :4].round(4), axis=0, return_inverse=True)
    classes = classes.ravel()  # NumPy 2.0.0 gives a column.
    if len(shades) == 1 < wanted.nunique():
        return Fault(
            "is all in one colour.",
            "Either no column gives the colours, or all its values fall into one class "
            "of your `breaks`.",
        )
    if wanted.dtype.kind not in "iuf":
        pairs = set(zip(classes, wanted, strict=True))
        return None if len(pairs) == len(shades) == wanted.nunique() else fault
    values = paint[:, 4]
    # GeoPandas may colour by class number, and other code by plain colours.
    if not (np.isnan(values).any() or np.isin(values, range(MOST_CLASSES)).all()):
        found = difference(values, wanted.to_numpy(float), rules)
        return found and fault.because(found.cause)
    spans = wanted.groupby(classes).agg(["min", "max"]).sort_values("min")
    if (spans["max"].to_numpy()[:-1] > spans["min"].to_numpy()[1:]).any():
        return fault
    numbers = pd.Series(values).groupby(classes).min()[spans.index]
    if len(numbers) > 2 and (np.diff(numbers) < 0).all():
        return fault.because("The order is reversed. Check the sign of the values.")
    if len(shades) > len(wanted) / 2:
        # Classes of one never overlap, but a true scale darkens or lightens steadily.
        steps = np.diff(shades[spans.index, :3] @ [0.3, 0.59, 0.11])
        if np.count_nonzero(np.diff(np.sign(steps[abs(steps) > 0.02]))) > 1:
            return fault
    return None


def _layer_fault(ax: Any, layer: Any, colours: Any, rules: Rules) -> Fault | None:
    parts = layer.geometry.reset_index(drop=True).explode(index_parts=False)
    parts = parts[~(parts.isna() | parts.is_empty)]
    if colours is not None:
        column = layer[colours] if isinstance(colours, str) else colours
        labelled = isinstance(column, pd.Series) and column.index.is_unique
        if labelled and layer.index.isin(column.index).all():
            column = column.loc[layer.index]
        colours = pd.Series(column).iloc[parts.index].reset_index(drop=True)
    noun = "points" if (parts.geom_type == "Point").all() else "shapes"
    artists = list(marks_on(ax, noun))
    fault = _marks_fault(artists, parts.bounds.to_numpy(), colours, noun, rules)
    if fault and fault.level == "shape" and parts.crs:
        for crs in (4326, 3857, parts.estimate_utm_crs()):
            boxes = parts.to_crs(crs).bounds.to_numpy()
            if not _marks_fault(artists, boxes, None, noun, rules):
                text = f"is drawn in the wrong CRS. It should be in {parts.crs.name}."
                return Fault(text, "Reproject with `.to_crs(...)` before you draw.")
    return fault


def _xy_fault(ax: Any, xy: Any, kind: str, colours: Any, rules: Rules) -> Fault | None:
    artists = list(marks_on(ax, kind))

    def against(x: Any, y: Any) -> Fault | None:
        try:
            places = np.c_[placed_on(ax.xaxis, x), placed_on(ax.yaxis, y)]
        except (TypeError, ValueError):  # Such as dates, on an axis of numbers.
            return Fault("has the wrong kind of values on an axis.", level="shape")
        real = np.isfinite(places).all(axis=1)
        shades = None if colours is None else pd.Series(colours)[real]
        return _marks_fault(artists, np.tile(places[real], 2), shades, kind, rules)

    fault = against(*xy)
    if fault and any(_holds_one_word(axis) for axis in (ax.xaxis, ax.yaxis)):
        return Fault(
            "draws a piece of text in place of the values.",
            'A name in quotes is only text. Give the column itself: `table["name"]`.',
        )
    if fault and artists and not against(*xy[::-1]):
        return Fault("has x and y swapped.", "x runs across the page, and y runs up.")
    if fault and kind == "line" and artists:
        fault = replace(fault, text="does not draw the line that we asked for.")
    if fault and fault.level == "shape":
        return fault.because("Check which column is on each axis, and its units.")
    if not fault and kind == "line":
        steps = [np.diff(artist.boxes[:, 0]) for artist in artists]
        artists = [
            artist
            for artist, step in zip(artists, steps, strict=True)
            if (step >= 0).all() or (step <= 0).all()
        ]
        if against(*xy):
            return Fault("has a line that doubles back.", "Sort by x before you draw.")
    return fault


def _holds_one_word(axis: Any) -> bool:
    labels = list(ticks_on(axis).values())
    return axis.have_units() and len(labels) == 1 and not labels[0][:1].isdigit()


def _bar_fault(ax: Any, wanted: pd.Series, rules: Rules) -> Fault | None:
    faults = []
    named = wanted.dropna().rename(str)
    for axis, sizes in bars_on(ax):
        ticks, centres = ticks_on(axis), sizes[:, 0] + sizes[:, 1] / 2
        nearest = [min(ticks, key=lambda t: abs(t - c), default=c) for c in centres]
        readings = [[ticks.get(tick, "") for tick in nearest]]
        if not pd.api.types.is_string_dtype(wanted.index):
            # Numbers and dates may be positions, or be written in any way.
            if set(readings[0]) != set(named.index):
                readings.append([f"{centre:.10g}" for centre in centres])
            if len(sizes) == len(wanted) and set(readings[0]) != set(named.index):
                readings.insert(0, list(wanted.sort_index().rename(str).index))
        for labels in readings:
            found = pd.Series(sizes[:, 2], labels).dropna()
            found = found[(found != 0) | found.index.isin(named.index)]
            if not (fault := difference(found, named, rules)):
                return None
            if fault.level == "shape":  # The causes that a table has do not hold.
                fault = replace(fault, cause="")
            text = fault.text.replace("index labels", "labels").replace(" row", " bar")
            faults.append(replace(fault, text=text.replace("in bar", "for the bar")))
    return faults[0] if faults else Fault("draws no bars.")


def _histogram_fault(ax: Any, wanted: pd.Series) -> Fault | None:
    values = np.sort(wanted.to_numpy(float))
    fault = Fault("draws no bars, and so no histogram.")
    for _, sizes in bars_on(ax):
        start, width, length = sizes.T
        gap = max(0, np.min(start[1:] - (start + width)[:-1], initial=width[0])) / 2
        edges = np.r_[start - gap, start[-1] + width[-1] + gap]
        # A value on an edge may have gone to either side.
        slack = 1e-9 * np.abs(edges).max()
        low, high = (np.searchsorted(values, edges + s) for s in (-slack, slack))
        inside = high[-1] - low[0]
        for heights in (length, length * np.diff(edges)):  # Counts, or densities.
            below = low[0] + inside * np.cumsum(heights) / (heights.sum() or 1)
            fits = (below >= low[1:] - 0.01) & (below <= high[1:] + 0.01)
            if fits.all() and len(sizes) > 1 and inside >= 0.9 * len(values):
                return None
        fault = Fault(
            "is not a histogram of the values that we asked for.",
            "Check the column, its units, and which rows you drew.",
        )
    return fault


def _image_fault(ax: Any, wanted: Any, rules: Rules) -> Fault | None:
    def plain(grid: Any) -> np.ndarray:
        return np.ma.filled(np.ma.asarray(grid, float), np.nan)

    grids = [a.get_array() for a in [*ax.images, *filter(is_mesh, ax.collections)]]
    faults = [difference(plain(grid), plain(wanted), rules) for grid in grids]
    if None in faults:
        return None
    last = faults[-1] if faults else None
    return last.at("has an image that") if last else Fault("draws no image.")


def _scale_fault(
    ax: Any, log: str | None, limits: Any, centred: bool, rules: Rules
) -> Fault | None:
    for name, scale in (("x", ax.get_xscale()), ("y", ax.get_yscale())):
        wanted = "log" if log in (name, "both") else "linear"
        if log and scale != wanted:
            text = f"has a {scale} {name} axis, but should have a {wanted} one."
            return Fault(text, f'Use `.set_{name}scale("{wanted}")` on your axes.')
    scales = [a for a in [*ax.images, *ax.collections] if a.get_array() is not None]
    if limits is not None and not any(
        np.allclose(scale.get_clim(), limits, 1e-3) for scale in scales
    ):
        ends = f" It should run from {limits[0]:g} to {limits[1]:g}." * rules.reveal
        text = f"does not have the colour limits that we asked for.{ends}"
        return Fault(text, "Set them with `vmin=` and `vmax=`.")
    if centred and not _is_centred(ax, scales):
        text = "has a colour scale that is not centred on zero."
        return Fault(
            text,
            "With `classed_map`, add `centre_on_zero=True`. Otherwise give `vmin=` and "
            "`vmax=` one size and opposite signs.",
        )
    return None


def _is_centred(ax: Any, scales: list[Any]) -> bool:
    """Say whether zero has the middle of the colour scale, or its neutral colour."""
    from matplotlib import colormaps

    for scale in scales:
        low, high = scale.get_clim()
        if low < 0 < high and not hasattr(scale.norm, "boundaries"):
            # Seaborn centres by cutting the colour map, and leaves the limits alone.
            light = scale.cmap(np.linspace(0, 1, 101))[:, :3].sum(axis=1)
            turns = [at / 100 for at in (light.argmin(), light.argmax()) if 2 < at < 98]
            middles = [0.5, *turns] if scale.cmap.name not in colormaps else [0.5]
            if np.isclose(float(scale.norm(0)), middles, 0, 0.02).any():
                return True
    # In classes, the legend's limits mirror each other.
    legend = ax.get_legend()
    text = " ".join(entry.get_text() for entry in legend.texts) if legend else ""
    cuts = sorted(set(numbers_in(text)))
    return any(
        len(inner) > 1 and np.allclose(inner, -np.array(inner[::-1]))
        for inner in (cuts, cuts[1:-1])
    )


def _label_fault(ax: Any, labels: dict[str, Words]) -> Fault | None:
    whole = ax.figure
    keys = [key for key in [ax.get_legend(), *whole.legends] if key]
    key_texts = [t.get_text() for key in keys for t in [key.get_title(), *key.texts]]
    for bar in filter(is_colour_bar, [*whole.axes, *ax.child_axes]):
        key_texts += [bar.get_xlabel(), bar.get_ylabel(), bar.get_title(), "colour bar"]
    titles = [ax.get_title(side) for side in ("left", "center", "right")]
    found = {
        "x label": ([ax.get_xlabel(), whole.get_supxlabel()], ".set_xlabel(...)"),
        "y label": ([ax.get_ylabel(), whole.get_supylabel()], ".set_ylabel(...)"),
        "title": ([*titles, whole.get_suptitle()], ".set_title(...)"),
        "legend": (key_texts, "legend=True` or `.legend()"),
    }
    for name, wanted in labels.items():
        texts, way = found[name]
        text = " ".join(" ".join(texts).casefold().split())
        if wanted and not text:
            if name == "title" and any(key.get_title().get_text() for key in keys):
                return Fault(
                    f"has a title on its legend, but none of its own. Use `{way}`."
                )
            return Fault(f"has no {name}. Add one with `{way}`.")
        words = [wanted] if isinstance(wanted, str) else wanted
        for word in [] if isinstance(words, bool) else words:
            if word.casefold() not in text:
                way = _LEGEND_LABEL if name == "legend" else ""
                return Fault(f'needs "{word}" in its {name}.{way}')
    return None
