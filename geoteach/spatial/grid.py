"""Square cells laid over a layer."""

import numpy as np
import pandas as pd
import shapely
from geopandas import GeoDataFrame
from pyproj import CRS

from geoteach.spatial.ground import (
    Layer,
    all_points,
    ground_coordinates,
    ground_vertices,
    require_length,
)

MAX_CELLS = 2_000_000


def grid_cells(
    layer: Layer, *, cell_size_m: float, drop_empty: bool = False
) -> GeoDataFrame:
    """Cover a layer with square cells.

    Parameters
    ----------
    layer : GeoDataFrame or GeoSeries
        Any geometries, in any CRS, up to about 3,500 km across.
    cell_size_m : float
        The side of a cell in ground metres. Edges fall on multiples of it, so
        500 m cells nest inside 1,000 m cells.
    drop_empty : bool
        Keep only the cells that hold a point of the layer, or touch a shape.

    Returns
    -------
    GeoDataFrame
        At most two million squares in the layer's CRS. The index, ``cell``, counts
        row by row from the south-west and matches `cell_ids`.

    Examples
    --------
    >>> from geopandas import GeoSeries
    >>> homes = GeoSeries.from_xy([10, 20, 250], [10, 20, 150], crs=27700)
    >>> len(grid_cells(homes, cell_size_m=100))
    6
    >>> grid_cells(homes, cell_size_m=100, drop_empty=True).index.tolist()
    [0, 5]
    """
    xy, crs, first, shape = _lay_out(layer, cell_size_m)
    points_only = drop_empty and all_points(layer)
    held = np.unique(_number(xy, cell_size_m, first, shape)) if points_only else None
    if (shape.prod() if held is None else len(held)) > MAX_CELLS:
        raise ValueError(
            f"Cells of {cell_size_m:g} m make a grid of {shape[0]:,} by {shape[1]:,}, "
            f"over the limit of {MAX_CELLS:,} cells. Raise `cell_size_m` (metres)."
        )
    ids = np.arange(shape.prod()) if held is None else held
    row, column = np.divmod(ids, shape[0])
    x, y = column + first[0], row + first[1]
    squares = shapely.box(*(np.array([x, y, x + 1, y + 1]) * cell_size_m))
    cells = GeoDataFrame(geometry=squares, index=pd.Index(ids, name="cell"), crs=crs)
    if drop_empty and not points_only:
        touched = cells.sindex.query(layer.geometry.to_crs(crs), "intersects")[1]
        cells = cells.iloc[np.unique(touched)]
    return cells if crs == layer.crs else _to_own_crs(cells, layer.crs)


def cell_ids(layer: Layer, *, cell_size_m: float) -> pd.Series:
    """Say which cell of `grid_cells` holds each row, without a spatial join.

    Parameters
    ----------
    layer : GeoDataFrame or GeoSeries
        Any geometries, in any CRS. Polygons and lines stand at their centroids.
    cell_size_m : float
        The side of a cell in ground metres.

    Returns
    -------
    Series
        Indexed like ``layer``, with labels from the index of this same layer's
        `grid_cells`. A point on an edge belongs to the cell to its north or east.

    Examples
    --------
    >>> from geopandas import GeoSeries
    >>> homes = GeoSeries.from_xy([10, 20, 250], [10, 20, 150], crs=27700)
    >>> cell_ids(homes, cell_size_m=100).tolist()
    [0, 0, 5]
    """
    xy, crs, first, shape = _lay_out(layer, cell_size_m)
    if not all_points(layer):
        xy = ground_coordinates(layer, crs)
    ids = _number(xy, cell_size_m, first, shape)
    return pd.Series(ids, index=layer.index, name="cell")


def _lay_out(
    layer: Layer, cell_size_m: float
) -> tuple[np.ndarray, CRS, np.ndarray, np.ndarray]:
    require_length(cell_size_m=cell_size_m)
    xy, crs = ground_vertices(layer)
    if len(xy) == 0:
        raise ValueError("`layer` has no rows. Check the filter that made it.")
    if cell_size_m < 0.01:
        raise ValueError(f"Cell sizes are in metres, and {cell_size_m:g} is too small.")
    extent = np.array([(axis.min(), axis.max()) for axis in xy.T])
    first, last = np.floor(extent / cell_size_m).astype(np.int64).T
    return xy, crs, first, last - first + 1


def _number(
    xy: np.ndarray, cell_size_m: float, first: np.ndarray, shape: np.ndarray
) -> np.ndarray:
    column, row = (np.floor(xy / cell_size_m).astype(np.int64) - first).T
    return row * shape[0] + column


def _to_own_crs(cells: GeoDataFrame, crs: CRS) -> GeoDataFrame:
    cells = cells.to_crs(crs)
    left, _, right, _ = cells.bounds.to_numpy().T
    half_the_world = 180 if crs.is_geographic else 10_000_000
    if np.any(right - left > half_the_world):
        raise ValueError(
            f"Some cells cross the antimeridian, where {crs.name} would tear them. "
            "Convert the layer first, with `.to_crs(spatial.ground_crs(layer))`."
        )
    return cells
