import re
import shutil
import subprocess
import sys

import geopandas as gpd
import pandas as pd
import pytest
from geopandas.testing import assert_geodataframe_equal

from data import page
from geoteach import datasets, locations
from geoteach.datasets.catalogue import entries
from geoteach.errors import CourseError


@pytest.mark.parametrize("name", [n for n, e in entries().items() if not e.shape])
def test_each_table_is_what_the_catalogue_says(name):
    entry = datasets.describe(name)
    table = gpd.read_file(datasets.path(name)) if entry.file else datasets.load(name)
    assert list(table) == list(entry.columns)
    assert table.index.equals(pd.RangeIndex(entry.rows))
    assert all([entry.title, entry.source, entry.licence, entry.credit, entry.notes])
    for column, meaning in entry.columns.items():
        assert re.fullmatch(r"[a-z][a-z0-9_]*", column)
        if meaning.endswith("; unique"):
            assert table[column].is_unique
    if "geometry" in entry.columns:
        assert (table.crs and table.crs.to_string()) == entry.crs
        if not entry.file:
            assert_geodataframe_equal(table, gpd.read_parquet(entry.path))
        assert (table.is_valid & ~table.is_empty).all()
    else:
        assert type(table) is pd.DataFrame


@pytest.mark.parametrize("name", entries())
def test_terms_are_unknown_or_name_where_they_were_read(name):
    entry = datasets.describe(name)
    summary, _, detail = entry.terms.partition(". ")
    assert summary == "Unknown" or re.search(r"https://|`licences/", detail)
    if summary != "Unknown":
        assert ("second-hand" in summary) == ("as reported by" in detail)
    assert entry.terms in entry.markdown()


def test_every_file_is_listed_and_all_fit_in_30_mb():
    files = {*locations.DATA.glob("*.parquet"), *locations.DATA.glob("files/*")}
    assert files == {part for entry in entries().values() for part in entry.parts}
    assert sum(file.stat().st_size for file in files) < 30e6


def test_each_load_is_a_fresh_copy():
    first = datasets.load("cars")
    first.loc[0, "speed_mph"] = -1
    assert datasets.load("cars").loc[0, "speed_mph"] == 4


def test_a_plain_table_does_not_import_geopandas():
    code = (
        "import sys; from geoteach import datasets; datasets.load('cars'); "
        "sys.exit('geopandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=locations.ROOT)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("pengiuns", "Did you mean 'penguins'"),
        ("Georgia ", "Did you mean 'georgia'"),
        ("snow", "'snow_deaths' or 'snow_pumps' or 'snow_streets'"),
        ("berlin_neighborhoods", "Did you mean 'berlin_neighbourhoods'"),
        ("xyz", "The names are: .*titanic"),
        (["cars"], "no dataset called"),
    ],
)
def test_an_unknown_name_lists_the_near_ones(typed, advice):
    with pytest.raises(CourseError, match=advice):
        datasets.load(typed)


def test_describe_reads_well_as_text_and_in_jupyter():
    entry = datasets.describe("georgia")
    for shown in (repr(entry), entry._repr_markdown_()):
        assert "EPSG:26916" in shown
        assert "Median family income in 1989" in shown
        assert entry.sha256 not in shown


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy = shutil.copytree(locations.DATA, tmp_path / "data")
    monkeypatch.setattr(locations, "DATA", copy)
    return copy


def test_damaged_and_missing_files_are_named(folder):
    assert datasets.damaged() == []
    (folder / "cars.parquet").unlink()
    content = bytearray((folder / "tips.parquet").read_bytes())
    content[100] ^= 1
    (folder / "tips.parquet").write_bytes(content)

    assert datasets.damaged() == ["cars", "tips"]
    with pytest.raises(CourseError, match="cars.parquet is missing. Copy it"):
        datasets.load("cars")
    with pytest.raises(CourseError, match="tips.parquet is damaged"):
        datasets.load("tips")


def test_path_checks_every_part_of_a_shapefile(folder):
    table = datasets.path("olinda_sectors").with_suffix(".dbf")
    table.write_bytes(table.read_bytes().replace(b"Ouro", b"Oura"))
    assert datasets.damaged() == ["olinda_sectors"]
    with pytest.raises(CourseError, match="olinda_sectors.dbf .*is damaged"):
        datasets.path("olinda_sectors")
    table.unlink()
    with pytest.raises(CourseError, match="olinda_sectors.dbf is missing"):
        datasets.path("olinda_sectors")


@pytest.mark.parametrize(
    ("name", "reader"),
    [("olinda_dem", "rasterio.open"), ("north_carolina", "gpd.read_file")],
)
def test_loading_a_file_says_how_to_open_it(name, reader):
    advice = f'{reader}(datasets.path("{name}"))'
    with pytest.raises(CourseError, match=re.escape(advice)):
        datasets.load(name)


@pytest.mark.parametrize("content", [b"", b"[datasets", b"\xff", b"[datasets.cars]"])
def test_a_damaged_catalogue_gets_a_sentence(folder, content):
    (folder / "catalog.toml").write_bytes(content)
    with pytest.raises(CourseError, match="catalog.toml is damaged"):
        datasets.load("cars")


def test_the_docs_page_matches_the_catalogue():
    written = page.PAGE.read_text(encoding="utf-8")
    assert written == page.render(), "run `python -m data.page`"
