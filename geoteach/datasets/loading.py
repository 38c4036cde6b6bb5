"""Give a bundled dataset as a table, or as a file to open."""

from io import BytesIO
from pathlib import Path

import pandas as pd

from geoteach.datasets.catalogue import describe
from geoteach.errors import CourseError


def load(name: str) -> pd.DataFrame:
    """Load a bundled dataset. Nothing is downloaded, and each call gives a fresh copy.

    Parameters
    ----------
    name : str
        One of the names in `catalog`. `describe` gives its source, licence, CRS
        and columns.

    Returns
    -------
    DataFrame, or GeoDataFrame for a map layer
        With rows numbered from 0.

    Examples
    --------
    >>> load("penguins").shape
    (344, 8)
    >>> load("seattle_areas").crs.to_epsg()
    4326
    """
    entry = describe(name)
    if entry.file:
        reader = "rasterio.open" if entry.path.suffix == ".tif" else "gpd.read_file"
        raise CourseError(
            f"{name!r} is a file, {entry.file}, which `load` does not open. "
            f'Use {reader}(datasets.path("{name}")).'
        )
    table = pd.read_parquet(BytesIO(entry.read_bytes()))
    if "geometry" not in entry.columns:
        return table
    # Imported late, so that a plain table does not wait for it.
    import geopandas as gpd

    # The file's own long form of the CRS takes longer to parse than the rows do.
    shapes = gpd.GeoSeries.from_wkb(table["geometry"], crs=entry.crs)
    return gpd.GeoDataFrame(table.assign(geometry=shapes))


def path(name: str) -> Path:
    """Give the place of a dataset's file, to open with GeoPandas or rasterio.

    The file belongs to the course: read it, and save your own work somewhere else.

    Parameters
    ----------
    name : str
        One of the names in `catalog`. `describe` says what the file holds.

    Returns
    -------
    Path
        A GeoTIFF, shapefile, GeoJSON, GeoPackage or OpenStreetMap file. For the
        tables that `load` opens, it is a Parquet file.

    Examples
    --------
    >>> path("olinda_sectors").name
    'olinda_sectors.shp'
    """
    entry = describe(name)
    entry.read_bytes()  # Refuses a file that is missing or was changed.
    return entry.path
