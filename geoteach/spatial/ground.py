"""Turn layers into coordinates in ground metres, or say why that cannot be done."""

from typing import TypeAlias

import numpy as np
import shapely
from geopandas import GeoDataFrame, GeoSeries
from pyproj import CRS

from geoteach.spatial import projections
from geoteach.spatial.projections import LON_LAT, describe

Layer: TypeAlias = GeoDataFrame | GeoSeries

# A layer's own projection is kept up to the first error, which admits a UTM zone
# stretched over its neighbour. No projection is used past the second.
SOUND_SCALE_ERROR = 0.005
MAX_SCALE_ERROR = 0.01
_RELABEL = (
    "Find the CRS that the numbers are really in, and state it with "
    "`.set_crs(..., allow_override=True)`."
)


def ground_crs(layer: Layer, *, name: str = "layer") -> CRS:
    """Choose a CRS whose units are ground metres wherever a layer lies.

    Parameters
    ----------
    layer : GeoDataFrame or GeoSeries
        Any geometries, in any CRS.
    name : str
        What to call the layer in an error message.

    Returns
    -------
    pyproj.CRS
        The layer's own CRS if that is true to 0.5%. Otherwise (degrees, feet, Web
        Mercator) an azimuthal projection centred on the layer.

    Examples
    --------
    >>> ground_crs(GeoSeries.from_xy([530_000], [180_000], crs=27700)).to_epsg()
    27700
    """
    xy = _checked_vertices(layer, name)
    if len(xy) == 0:
        raise ValueError(f"`{name}` has no rows. Check the filter that made it.")
    return _choose_crs(xy, layer.crs)


def ground_coordinates(
    layer: Layer, crs: CRS | None = None, *, name: str = "layer"
) -> np.ndarray:
    """Give each row of a layer an x and a y in ground metres.

    Parameters
    ----------
    layer : GeoDataFrame or GeoSeries
        Any geometries, in any CRS. Polygons and lines stand at their centroids.
    crs : pyproj.CRS, optional
        What `ground_crs` chose for other places, to put these in the same frame.
        Coordinates from two calls can be compared only if they share it.
    name : str
        What to call the layer in an error message.

    Returns
    -------
    ndarray of shape (rows, 2)
        Distances between rows are within 1% of the truth, and in a city far closer.

    Raises
    ------
    ValueError
        If the CRS is missing or cannot be right, a geometry is empty, or the places
        are too far apart for one flat map (about 3,500 km).

    Examples
    --------
    >>> homes = GeoSeries.from_xy([13.40], [52.50], crs=4326)
    >>> stops = GeoSeries.from_xy([13.40], [52.51], crs=4326).to_crs(3857)
    >>> frame = ground_crs(homes)
    >>> gap = ground_coordinates(stops, frame) - ground_coordinates(homes, frame)
    >>> round(np.linalg.norm(gap))
    1113
    """
    xy, crs = ground_vertices(layer, crs, name=name)
    if all_points(layer):
        return xy
    return shapely.get_coordinates(layer.geometry.to_crs(crs).centroid.array)


def ground_vertices(
    layer: Layer, crs: CRS | None = None, *, name: str = "layer"
) -> tuple[np.ndarray, CRS]:
    """Give every vertex of a layer in ground metres, with the CRS that was used."""
    xy = _checked_vertices(layer, name)
    if len(xy) == 0:
        return xy, layer.crs if crs is None else crs
    crs = _choose_crs(xy, layer.crs) if crs is None else CRS.from_user_input(crs)
    xy = projections.reproject(xy, layer.crs, crs)
    if not _is_true(xy, crs, MAX_SCALE_ERROR):
        raise ValueError(
            f"`{name}`, in {describe(layer.crs)}, is spread too widely or lies too far "
            f"from the other places: distances in {describe(crs)} would be over "
            f"{MAX_SCALE_ERROR:.0%} out. Look in `.total_bounds` for strays, such as "
            "(0, 0), and swapped x and y, or work on one region at a time."
        )
    return xy, crs


def all_points(layer: Layer) -> bool:
    """Say whether every row is a single point."""
    types = shapely.get_type_id(np.asarray(layer.geometry.array))
    return bool(np.all(types == shapely.GeometryType.POINT))


def require_layer(layer: object, name: str) -> None:
    """Refuse a table that has no geometry."""
    if not isinstance(layer, Layer):
        raise TypeError(
            f"`{name}` must be a GeoDataFrame or GeoSeries, not {type(layer).__name__}"
            ". Give a table with shapes, or make them with `geopandas.points_from_xy`."
        )


def require_crs(layer: Layer, name: str) -> None:
    """Refuse a layer that does not say what its coordinates mean."""
    if layer.crs is None:
        raise ValueError(
            f"`{name}` has no CRS, so its units are unknown. State it with "
            "`.set_crs(...)`: longitude and latitude are `.set_crs(4326)`."
        )


def require_length(**lengths_m: float) -> None:
    """Refuse a radius or a size that is not a positive number of metres."""
    for name, length in lengths_m.items():
        if not 0 < length < np.inf:
            raise ValueError(f"`{name}` must be above 0 metres, not {length}.")


def _choose_crs(xy: np.ndarray, crs: CRS) -> CRS:
    if _is_true(xy, crs, SOUND_SCALE_ERROR):
        return crs
    return projections.local_projection(projections.reproject(xy, crs, LON_LAT))


def _is_true(xy: np.ndarray, crs: CRS, tolerance: float) -> bool:
    return bool(
        crs.is_projected
        and np.isfinite(xy).all()
        and projections.scale_error(xy, crs) <= tolerance
    )


def _checked_vertices(layer: Layer, name: str) -> np.ndarray:
    require_layer(layer, name)
    require_crs(layer, name)
    shapes = np.asarray(layer.geometry.array)
    xy, rows = shapely.get_coordinates(shapes, return_index=True)
    nowhere = np.bincount(rows, minlength=len(shapes)) == 0
    nowhere[rows[~(np.isfinite(xy[:, 0]) & np.isfinite(xy[:, 1]))]] = True
    if nowhere.any():
        raise ValueError(
            f"`{name}`, in {describe(layer.crs)}, has a missing, empty or non-finite "
            f"geometry in {nowhere.sum():,} of its rows, such as "
            f"{layer.index[nowhere][:3].tolist()}. Locate those rows or drop them."
        )
    problem = _crs_problem(xy, layer.crs) if len(xy) else None
    if problem:
        (left, bottom), (right, top) = xy.min(axis=0), xy.max(axis=0)
        raise ValueError(
            f"`{name}` is labelled {describe(layer.crs)}, with x from {left:.7g} to "
            f"{right:.7g} and y from {bottom:.7g} to {top:.7g}. {problem}"
        )
    return xy


def _crs_problem(xy: np.ndarray, crs: CRS) -> str | None:
    widest, tallest = np.abs(xy[:, 0]).max(), np.abs(xy[:, 1]).max()
    could_be_degrees = widest <= 360 and tallest <= 90
    if crs.is_geographic:
        if could_be_degrees:
            return None
        if widest <= 90 and tallest <= 180:
            return "Latitude stops at 90: swap them, so that x is the longitude."
        return f"Those cannot be degrees. {_RELABEL}"
    if not crs.is_projected:
        return f"That CRS is not a map of the Earth's surface. {_RELABEL}"
    if could_be_degrees and _look_like_degrees(xy, crs):
        return (
            "Those look like degrees. Use `.set_crs(4326, allow_override=True)`, "
            "which labels coordinates, and then `.to_crs(...)`, which converts them."
        )
    edge = projections.outermost(xy)
    lon_lat = projections.reproject(edge, crs, LON_LAT)
    if not np.isfinite(lon_lat).all() or _is_off_the_map(edge, lon_lat, crs):
        return f"Those are not places on the Earth. {_RELABEL}"
    at_home = projections.within_area(lon_lat, crs, margin_degrees=3)
    if not at_home and not _is_true(edge, crs, MAX_SCALE_ERROR):
        return (
            "That is far outside the area this CRS is made for. If the label is right, "
            f"convert with `.to_crs(4326)`. If not: {_RELABEL}"
        )
    return None


def _look_like_degrees(xy: np.ndarray, crs: CRS) -> bool:
    # Hand-worked examples also have small coordinates, but theirs are whole numbers
    # or spread around the origin.
    if np.all(xy == xy.round()):
        return False
    huddled = 0 < np.ptp(xy, axis=0).max() < np.abs(xy).max() / 4
    return bool(huddled) or projections.within_area(xy, crs, margin_degrees=1)


def _is_off_the_map(xy: np.ndarray, lon_lat: np.ndarray, crs: CRS) -> bool:
    # Past its edge a projection wraps round, so the way back ends somewhere else.
    back = projections.reproject(lon_lat, LON_LAT, crs)
    return not np.allclose(back, xy, rtol=0, atol=1000)
