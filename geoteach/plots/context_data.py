"""Find the bundled context that a map's view shows, in the map's own CRS."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from geoteach import locations

Bounds = tuple[float, float, float, float]

# West, south, east and north. A map takes the first region that holds its view.
FRAMES: dict[str, Bounds] = {
    "helsinki": (24.92, 60.155, 24.97, 60.187),
    "meuse": (5.65, 50.91, 5.85, 51.04),
    "olinda": (-35.0, -8.12, -34.75, -7.87),
    "seattle": (-122.475, 47.46, -122.19, 47.775),
    "chorley": (-3.05, 53.45, -2.3, 53.9),
    "berlin": (12.85, 52.2, 13.95, 52.8),
    "puget_sound": (-122.75, 47.2, -121.95, 47.95),
    "sacramento": (-123.2, 37.4, -119.2, 40.0),
    "switzerland": (4.5, 45.0, 12.0, 48.8),
    "georgia": (-87.0, 29.5, -79.5, 36.0),
    "morocco": (-19.0, 19.5, 2.0, 38.0),
    "mexico": (-122.0, 11.0, -83.0, 36.0),
    "world": (-180.0, -90.0, 180.0, 90.0),
}
# Each file in data/context, and whom a map that draws from it must credit.
CREDITS = {
    "seattle": "seattle-boundaries",
    "openstreetmap": "© OpenStreetMap contributors",
    "vbb": "VBB",
    "natural_earth": "Natural Earth",
    "gshhg": "GSHHG",
    "rivers": "GSHHG",
    "meuse": "R package sp",
    "olinda": "IBGE",
    "geonames": "GeoNames",
    "water_names": "",
}
_KM_PER_DEGREE = 111.2
_WIDEST_WITH_TOWNS_KM = 8000


class Feature(NamedTuple):
    """A lake, road or named place, with its shape in the map's CRS."""

    kind: str
    name: str
    credit: str
    shape: Any


@lru_cache(maxsize=32)
def in_view(crs: Any, view: Bounds) -> list[Feature]:
    """List everything in the view."""
    import shapely

    to_map = _from_degrees(crs)
    grid = np.meshgrid(np.linspace(*view[::2], 41), np.linspace(*view[1::2], 41))
    lon, lat = to_map.transform(*grid, direction="INVERSE")
    on_earth = np.isfinite(lon) & (abs(lat) <= 90)
    if not on_earth.any():
        return []
    lon, lat = lon[on_earth], lat[on_earth]
    seen = shapely.box(lon.min(), lat.min(), lon.max(), lat.max())
    degrees = max(np.ptp(lat), np.ptp(lon) * np.cos(np.radians(lat.mean())))
    # The margin reaches a pole, or the globe's rim, that lies between two samples.
    near = seen.buffer(degrees / 15).bounds
    rows = _rows_near(seen, near, degrees * _KM_PER_DEGREE)

    shapes = shapely.from_wkb(rows["geometry"].to_numpy())
    shapes = shapely.segmentize(shapely.clip_by_rect(shapes, *near), 1)
    shapes, row = shapely.get_parts(shapes, return_index=True)
    xy, owner = shapely.get_coordinates(shapes, return_index=True)
    if crs.is_projected:  # Mercator has no poles.
        xy[:, 1] = xy[:, 1].clip(-89.9, 89.9)
    xy = np.column_stack(to_map.transform(*xy.T))
    broken = ~np.isfinite(xy).all(axis=1)
    xy[broken] = 0
    if degrees > 40:  # A shape that crosses the projection's cut leaps over the map.
        leaps = abs(np.diff(xy[:, 0])) > (view[2] - view[0]) / 4
        broken[1:] |= leaps & (np.diff(owner) == 0)
    shapes = shapely.set_coordinates(shapes, xy)
    whole = ~np.isin(np.arange(len(shapes)), owner[broken])
    shown = whole & shapely.intersects(shapely.box(*view), shapes)
    facts = rows[["kind", "name", "credit"]].to_numpy()[row[shown]]
    return list(map(Feature, *facts.T, shapes[shown]))


def named(features: list[Feature]) -> list[Feature]:
    """Pick the features that are only a name, the most important first."""
    return [f for kind in ("water_name", "place") for f in features if f.kind == kind]


def _rows_near(seen: Any, near: Bounds, across_km: float) -> pd.DataFrame:
    import shapely

    table = _features()
    table = table[
        (table["bbox.xmax"] >= near[0])
        & (table["bbox.ymax"] >= near[1])
        & (table["bbox.xmin"] <= near[2])
        & (table["bbox.ymin"] <= near[3])
        & (table["min_km"] <= across_km)
    ]
    holding = (
        name
        for name, frame in FRAMES.items()
        if (seen & shapely.box(*frame)).area >= 0.97 * seen.area
    )
    own = table["region"] == next(holding, "world")
    places = table["kind"] == "place"
    if not (own & places).any() and across_km < _WIDEST_WITH_TOWNS_KM:
        own |= places & (table["region"] == "world")
    # Places are stored largest first, and no map has room for more than these.
    return table[own & ~(places & ((own & places).cumsum() > 400))]


@cache
def _features() -> pd.DataFrame:
    from pyarrow import parquet

    folder = locations.DATA / "context"
    # With no threads, because the grader forks its kernels after reading these.
    tables = [
        parquet.ParquetFile(folder / f"{name}.parquet", pre_buffer=False).read(
            use_threads=False
        )
        for name in CREDITS
    ]
    return pd.concat(
        table.flatten()
        .to_pandas(ignore_metadata=True, use_threads=False)
        .assign(credit=credit)
        for table, credit in zip(tables, CREDITS.values(), strict=True)
    ).reset_index(drop=True)


@lru_cache(maxsize=32)
def _from_degrees(crs: Any) -> Any:
    from pyproj import Transformer

    return Transformer.from_crs(4326, crs, always_xy=True)
