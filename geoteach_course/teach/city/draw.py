"""Draw private hold-outs, each with the bands that suit it."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd

from geoteach import airbnb
from geoteach.airbnb.accuracy import set_bands
from geoteach.airbnb.features import usable_features
from geoteach.errors import CourseError
from geoteach.tables import TableError
from geoteach_course.teach.city.areas import read_areas, squares
from geoteach_course.teach.city.population import define_population

_WANTED_LISTINGS = 500
_LARGEST_HOSTS_SHARE = 0.05
_DRAWS = 10


def read_city(
    listings: Path, neighbourhoods: Path | None, place: str, currency: str
) -> airbnb.City:
    """Read a city whose listings are all still known, and which has no bands yet."""
    for path in filter(None, [listings, neighbourhoods]):
        if not path.is_file():
            raise CourseError(f"There is no file at {path}.")
    try:
        kept, population = define_population(airbnb.read_listings(listings))
    except TableError as error:
        message = error.without_python
        if message != str(error):
            message += " Name the city's listings first, as they were downloaded."
        raise CourseError(message) from None
    crs = kept.estimate_utm_crs().to_string()
    return airbnb.City(
        place=place,
        currency=currency,
        crs=crs,
        features=[],
        bands={},
        population=population,
        edition="",
        listings=kept,
        new_listings=kept.iloc[:0],
        areas=read_areas(neighbourhoods, kept)
        if neighbourhoods
        else squares(kept, crs),
        stations=gpd.GeoDataFrame(geometry=[], crs=4326),
    )


def hold_outs(whole: airbnb.City) -> Iterator[tuple[airbnb.City, pd.Series]]:
    """Yield the city split afresh each time, and its hidden prices in order of id.

    No seed exists, so nobody can repeat a draw.
    """
    for _ in range(_DRAWS):
        known, hidden = _split(airbnb.rekey(whole.listings))
        city = replace(
            whole,
            features=usable_features(known, stations=False),
            edition=secrets.token_hex(4),
            listings=known,
            new_listings=hidden.drop(columns="price"),
        )
        guesses = airbnb.reference_prices(*airbnb.model_tables(city), city.features)
        errors = guesses.sub(hidden["price"], axis="index").abs().mean()
        bands = set_bands(errors, hidden["host_id"].nunique())
        # Otherwise one price for every listing would come near to full marks.
        if bands["forest"] < bands["median"]:
            yield replace(city, bands=bands), hidden["price"]


def _split(listings: gpd.GeoDataFrame) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    fraction = float(np.clip(_WANTED_LISTINGS / len(listings), 0.1, 0.25))
    sizes = listings["host_id"].map(listings["host_id"].value_counts())
    # One agency's many flats would decide everybody's mark, so they stay known.
    small = listings[sizes <= _LARGEST_HOSTS_SHARE * fraction * len(listings)]
    _, hidden = airbnb.split_hosts(small, fraction=fraction)
    known = listings[~listings["id"].isin(hidden["id"])]
    return known.set_index("id"), hidden.set_index("id")
