"""Maps of a variable in classes, and of cross-validation folds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from geoteach.plots import backdrop, layers
from geoteach.plots.axes import category_colours
from geoteach.plots.breaks import class_breaks, class_labels
from geoteach.plots.scale import scale_bar
from geoteach.plots.theme import DIVERGING, SEQUENTIAL

if TYPE_CHECKING:
    from geoteach.spatial import BlockKFold
    from geoteach.spatial.ground import Layer

MAX_CATEGORIES = 20


def classed_map(
    layer: Layer,
    values: str | ArrayLike,
    *,
    label: str | None = None,
    unit: str = "",
    k: int = 5,
    scheme: str = "quantiles",
    breaks: Sequence[float] | None = None,
    centre_on_zero: bool = False,
    cmap: str | None = None,
    outline: Layer | None = None,
    missing: str = "no data",
    suppressed: str | ArrayLike | None = None,
    markersize: float | None = None,
    legend: bool = True,
    scale: bool = True,
    context: bool = True,
    names: bool = True,
    source: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Map polygons or points in a few classes, with a legend, scale bar and context.

    Parameters
    ----------
    layer : GeoDataFrame or GeoSeries
        Drawn in its own CRS, so other layers in that CRS can go on top.
    values : str, Series or array
        A column's name, a Series matched by index, or an array matched by position.
        A Series whose index may be mere row numbers of other rows is refused.
        Text and categoricals get a colour each. Missing values are marked.
    label, unit : str
        The legend's title, and the unit of its numbers: ``"$"``, ``"%"``, ``"m"``.
    k, scheme
        How many classes, and how to choose them: see `class_breaks`.
    breaks : list of float, optional
        The cuts between classes. Give several maps the same ones to compare them.
    centre_on_zero : bool
        Blue below zero and red above, for residuals and changes.
    cmap : str, optional
        A Matplotlib colour map, in place of the course's.
    outline : GeoDataFrame or GeoSeries, optional
        Boundaries to draw for context, in any CRS.
    missing : str
        What the legend calls missing values, such as "not significant".
    suppressed : str, Series or array of bool, optional
        The rows whose values rest on too few cases to show, such as ``counts < 10``.
        They are grey, have their own line in the legend and do not affect the breaks.
    markersize : float, optional
        A point's area. By default, more points are drawn smaller.
    legend, scale : bool
        Whether to draw the legend and the scale bar, which needs a CRS.
    context, names : bool
        Whether to draw water, roads and borders, and with them place names: see
        `context`. A layer with no CRS gets none.
    source : str, optional
        Where the data came from, for the source line under the map.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from geopandas import GeoSeries
    >>> homes = GeoSeries.from_xy([0, 400, 900], [0, 700, 300], crs=27700)
    >>> ax = classed_map(homes, [950, 1400, None], breaks=[1200], unit="£")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['£1,200 or more', 'under £1,200', 'no data (1)']

    To map error by group, index the areas by the group's name::

        errors = spatial.error_by_group(observed, predicted, sales["area"])
        classed_map(areas.set_index("area"), errors["mape"], unit="%")
    """
    from geoteach.spatial import ground

    ground.require_layer(layer, "layer")
    column = values_of(layer, values)
    located = ~(layer.geometry.isna() | layer.geometry.is_empty).to_numpy()
    hidden = np.full(len(layer), False)
    if suppressed is not None:
        flags = values_of(layer, suppressed, "suppressed")
        if not flags.dropna().isin([True, False]).all():
            raise ValueError(
                "`suppressed` must be True or False for each row, as in `counts < 10`."
            )
        hidden = flags.isin([True]).to_numpy()
    shapes, hidden = layer.geometry[located], hidden[located]
    column = column[located].mask(hidden)
    if shapes.empty:
        raise ValueError("`layer` has nothing to draw. Check the filter that made it.")
    if (
        shapes.crs
        and shapes.crs.is_geographic
        and max(abs(shapes.total_bounds[1::2])) > 91
    ):
        ground.ground_crs(shapes)  # Raises, and says what the numbers look like.
    are_points = layers.are_points(shapes)
    classes, colours, entries = classify(
        column, are_points, breaks, unit, k, scheme, centre_on_zero, cmap
    )
    classes = np.where(hidden, layers.SUPPRESSED, classes)

    edges = None if outline is None else outline.geometry
    if edges is not None and edges.crs != shapes.crs:
        ground.require_crs(edges, "outline")
        ground.require_crs(shapes, "layer")
        edges = edges.to_crs(shapes.crs)
    ax = layers.map_axes(shapes, edges, ax)
    layers.draw_classes(ax, shapes, classes, colours, markersize)
    if edges is not None:
        layers.draw_outline(ax, edges, filled=are_points)
    if legend:
        title = label if label is not None else str(column.name or "")
        words = {layers.SUPPRESSED: "too few to show", layers.MISSING: missing}
        gaps = {
            gap: f"{words[gap]} ({count:,})"
            for gap in words
            if (count := np.count_nonzero(classes == gap))
        }
        layers.draw_legend(ax, shapes, entries, title, gaps)
    if context and shapes.crs:
        backdrop.context(ax, shapes.crs, names=names)
    if source:
        backdrop.add_source(ax, source)
    return scale_bar(ax, shapes.crs) if scale and shapes.crs else ax


def fold_map(
    cv: BlockKFold, *, outline: Layer | None = None, ax: Axes | None = None
) -> Axes:
    """Map the fold in which each row is held out.

    Parameters
    ----------
    cv : BlockKFold
        The folds. For any other kind, give `classed_map` each row's fold as text.
    outline : GeoDataFrame or GeoSeries, optional
        Boundaries to draw for context, in any CRS.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from geopandas import GeoSeries
    >>> from geoteach.spatial import BlockKFold
    >>> homes = GeoSeries.from_xy([0, 10, 5000], [0, 900, 3000], crs=27700)
    >>> ax = fold_map(BlockKFold(homes, block_size_m=1000, n_splits=2))
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['1 (n = 2)', '2 (n = 1)']
    """
    sizes = cv.folds.value_counts()
    folds = cv.folds.astype("category").cat.rename_categories(
        lambda fold: f"{fold} (n = {sizes[fold]:,})"
    )
    return classed_map(
        cv.geometry, folds, label="Held out in fold", outline=outline, ax=ax
    )


def classify(
    column: pd.Series,
    are_points: bool,
    breaks: Sequence[float] | None,
    unit: str,
    k: int = 5,
    scheme: str = "quantiles",
    centre_on_zero: bool = False,
    cmap: str | None = None,
) -> tuple[np.ndarray, list[Any], list[tuple[str, Any]]]:
    """Return each row's class, each class's colour, and the legend's entries."""
    if column.dtype.kind in "iuf":
        column = column.astype(float).replace([np.inf, -np.inf], np.nan)
        is_constant = breaks is None and column.nunique() == 1 and not centre_on_zero
        if breaks is None:
            breaks = class_breaks(
                column, k=k, scheme=scheme, centre_on_zero=centre_on_zero
            )
        classes, texts = _by_breaks(column, breaks, unit)
        colours = _ramp(breaks, cmap, centre_on_zero, are_points)
        entries = list(zip(texts, colours, strict=False))[::-1]
        if is_constant:
            del entries[1:]
    else:
        classes, texts, colours = _by_category(column, cmap)
        entries = list(zip(texts, colours, strict=True))
    return classes, colours, entries


def values_of(layer: Layer, values: str | ArrayLike, name: str = "values") -> pd.Series:
    from geoteach.spatial.rows import match_rows

    columns = list(getattr(layer, "columns", []))
    if isinstance(values, str):
        if values not in columns:
            raise KeyError(f"`layer` has no column {values!r}. It has {columns}.")
        values = layer[values]
    if isinstance(values, pd.DataFrame):
        raise ValueError(
            f"`{name}` must be one column, but it is a table with {list(values)}. "
            'Pick one of them, as in `table["name"]`.'
        )
    column = pd.Series(values)
    if not isinstance(values, pd.Series):
        if len(column) != len(layer):
            raise ValueError(
                f"`{name}` has {len(column):,} rows, but `layer` has {len(layer):,}."
            )
    elif column.name in columns and _agree(column, layer[column.name]):
        column = layer[column.name]
    else:
        column = match_rows(column, layer.index, name, "layer")
    return column.infer_objects()


def _agree(whole: pd.Series, part: pd.Series) -> bool:
    """Whether `part` is `whole` filtered or sorted, so that the labels are real."""
    return whole.index.is_unique and whole.reindex(part.index).equals(part)


def _by_breaks(
    column: pd.Series, breaks: Sequence[float], unit: str
) -> tuple[np.ndarray, list[str]]:
    if np.ndim(breaks) != 1:
        raise ValueError(
            f"`breaks` must be a list of the cuts between classes, not {breaks!r}. "
            "For a number of classes, use `k=`."
        )
    if not (np.isfinite(breaks).all() and np.all(np.diff(breaks) > 0)):
        raise ValueError(
            f"`breaks` must be finite and rising, not {list(breaks)}. Give only the "
            "cuts between classes: the first and last class are open-ended."
        )
    classes = np.where(column.isna(), layers.MISSING, np.digitize(column, breaks))
    if len(breaks) == 0:
        return classes, ["all values"] if column.notna().any() else []
    return classes, class_labels(list(breaks), column, unit=unit)


def _ramp(
    breaks: Sequence[float], cmap: str | None, centre_on_zero: bool, are_points: bool
) -> list[Any]:
    if not centre_on_zero:
        # Small dots need more ink than polygons to be seen.
        shades = np.linspace(0.22 if are_points else 0.08, 0.92, len(breaks) + 1)
        return list(colormaps[cmap or SEQUENTIAL](shades))
    below = sum(cut <= 0 for cut in breaks)
    above = sum(cut >= 0 for cut in breaks)
    steps = np.array(
        [*range(-below, 0), *[0] * (0 not in breaks), *range(1, above + 1)]
    )
    colours = colormaps[cmap or DIVERGING](0.5 + 0.4 * steps / max(below, above, 1))
    if are_points:
        colours[steps == 0] = (0.84, 0.84, 0.84, 1)
    return list(colours)


def _by_category(
    column: pd.Series, cmap: str | None
) -> tuple[np.ndarray, list[str], list[Any]]:
    categories = pd.Categorical(column)
    n = len(categories.categories)
    if n > MAX_CATEGORIES:
        raise ValueError(
            f"The values are {n:,} categories, such as {categories.categories[0]!r}, "
            f"and a map can tell {MAX_CATEGORIES} apart at most. Group them or, if "
            "they are numbers held as text, convert them."
        )
    if cmap or categories.ordered:
        colours = list(colormaps[cmap or SEQUENTIAL](np.linspace(0.15, 0.92, n)))
    else:
        colours = category_colours(n)
    return categories.codes, [str(name) for name in categories.categories], colours
