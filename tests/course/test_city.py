"""`geoteach city`, on a simulated export and on two real ones."""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import geopandas as gpd
import nbformat
import numpy as np
import pandas as pd
import pytest
from shapely import box
from typer.testing import CliRunner

from geoteach import airbnb, locations
from geoteach.airbnb.accuracy import set_bands
from geoteach.errors import CourseError
from geoteach_course.cli import app
from geoteach_course.grading.marks import WRONG, Question
from geoteach_course.notebooks.labs import student_version
from geoteach_course.notebooks.learner_files import private_solution
from geoteach_course.study import workspace as workspaces
from geoteach_course.teach.city import draw, population, rebuild
from geoteach_course.teach.city.draw import hold_outs, read_city
from geoteach_course.teach.city.source import REPORT_NOTE
from geoteach_course.teach.init import init_course

NAME = "14_airbnb.ipynb"
SOLUTION, LAB = locations.SOLUTIONS / NAME, locations.LABS / NAME
SOURCE = Path("source/14_airbnb") / NAME
FOLDER = SOURCE.with_name("14_airbnb_city")


def simulated_export(rows=600):
    """A summary export in which each price is unique, so that a leak can be traced."""
    rng = np.random.default_rng(0)
    east, north = rng.normal(0, 0.02, (2, rows))
    entire = rng.random(rows) < 0.6
    log_price = 4.5 + 0.8 * entire - 20 * np.hypot(east, north)
    return pd.DataFrame(
        {
            "id": 10**17 + 7 * np.arange(rows) + 1,
            "host_id": 5000 + rng.integers(rows, size=rows),
            "host_name": "Simulated host",
            "latitude": (45 + north).round(6),
            "longitude": (9 + east).round(6),
            "room_type": np.where(entire, "Entire home/apt", "Private room"),
            "price": np.exp(log_price + rng.normal(0, 0.15, rows)).round(4),
            "minimum_nights": rng.integers(1, 8, rows),
            "reviews_per_month": np.where(entire, rng.random(rows).round(2), np.nan),
        }
    )


@pytest.fixture
def export(tmp_path):
    simulated_export().to_csv(tmp_path / "listings.csv", index=False)
    return tmp_path / "listings.csv"


@pytest.fixture(scope="module")
def new_course(tmp_path_factory):
    solutions, folder = map(tmp_path_factory.mktemp, ["solutions", "course"])
    shutil.copy(SOLUTION, solutions)
    init_course(folder, solutions)
    return folder


@pytest.fixture
def course(new_course, tmp_path, monkeypatch):
    shutil.copytree(new_course, tmp_path / "course")
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    workspaces.update(tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def no_trial_run(monkeypatch):
    monkeypatch.setattr(rebuild, "failing_tests", lambda *_: [])


def city(*arguments):
    return CliRunner().invoke(app, ["city", *map(str, arguments)])


def geoteach(*arguments):
    command = [sys.executable, "-m", "geoteach_course", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.name != "lock"}


def refused(folder, words, *arguments):
    before = contents(folder)
    result = city(*arguments)
    assert result.exit_code == 1 and words in result.output, result.output
    assert contents(folder) == before


def cells(path):
    return {cell.id: cell.source for cell in nbformat.read(path, 4).cells}


def hidden_prices(path):
    numbers = re.search(r'prices="""(.*?)"""', cells(path)["q10_test"], re.S)[1]
    return np.array(numbers.split(), dtype=float)


def solved(source):
    """The lab as a student would hand it in, with the solution's answers."""
    solution = nbformat.read(source, 4)
    lab = student_version(solution)
    for cell, full in zip(lab.cells, solution.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", full.source)
    return lab


def mark_solution_and_blank(tmp_path):
    for student, notebook in ("full", solved(SOURCE)), ("blank", nbformat.read(LAB, 4)):
        (tmp_path / "class" / student).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "class" / student / NAME)
    geoteach("grade", "14_airbnb", tmp_path / "class", "--trust-submissions")
    marks = pd.read_csv("grades/14_airbnb.csv", index_col="student")
    assert marks["score"].to_dict() == {"blank": 0, "full": 60}
    assert set(marks["max_score"]) == {100} and set(marks["status"]) == {"graded"}
    with open("grades/14_airbnb_leaderboard.csv", encoding="utf-8") as file:
        (entry,) = csv.DictReader(file)
    assert entry["student"] == "full"
    assert 0 < float(entry["MAE"]) <= airbnb.load_city(FOLDER).bands["forest"]


def test_a_simulated_city_is_built_and_marked(course, export, tmp_path):
    assert "Simtown" in geoteach("city", export, "--place", "Simtown")
    mark_solution_and_blank(tmp_path)
    refused(course, "handed in or marked", export)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("listings", "kept"),
    [("airbnb_rotterdam/listings.csv.gz", 877), ("airbnb_quebec/listings.csv", 2298)],
)
def test_a_real_city_is_built_released_and_marked(
    reference, course, tmp_path, listings, kept
):
    listings = reference / listings
    geoteach("city", listings, listings.with_name("neighbourhoods.geojson"))
    made = airbnb.load_city(FOLDER)
    assert len(made.listings) + len(made.new_listings) == kept
    geoteach("release")
    with zipfile.ZipFile("release/geoteach-course.zip") as bundle:
        bundle.extractall(tmp_path)
    labs = tmp_path / "geoteach-course/labs"
    assert cells(labs / NAME) == cells(LAB)
    assert airbnb.load_city(labs / FOLDER.name).edition == made.edition
    mark_solution_and_blank(tmp_path)


@pytest.mark.slow
def test_a_learner_is_marked_on_their_own_city(workspace, export):
    geoteach("city", export)
    workspaces.update(workspace)
    source = private_solution(workspace, "14_airbnb")
    nbformat.write(solved(source), workspace / "labs" / NAME)
    assert "60 of 60 automatic points" in geoteach("check", "14_airbnb")


def test_only_the_hidden_tests_hold_the_prices(course, export, no_trial_run):
    output = city(export).output
    made, prices = airbnb.load_city(FOLDER), hidden_prices(SOURCE)
    truth = simulated_export().set_index(["longitude", "latitude"])["price"]
    places = made.new_listings.sort_index().set_index(["longitude", "latitude"]).index
    assert prices.tolist() == truth[places].tolist()
    assert len(made.listings) + len(prices) == 600
    assert not {"price", "host_name"} & set(made.new_listings)
    assert not made.listings["price"].isin(prices).any()
    assert not set(made.listings["host_id"]) & set(made.new_listings["host_id"])
    both = pd.concat([made.listings, made.new_listings])
    assert sorted(both.index) == list(range(1, 601)) and both["host_id"].max() <= 600
    shown = output + (FOLDER / "settings.json").read_text()
    assert not any(f"{price:.4f}" in shown for price in prices)

    old, new = cells(SOLUTION), cells(SOURCE)
    assert {key for key in old if old[key] != new[key]} == {"q10_test", "w2"}
    assert new["w2"] == REPORT_NOTE
    assert student_version(nbformat.read(SOURCE, 4)) == nbformat.read(LAB, 4)

    assert city(export).exit_code == 0
    assert set(hidden_prices(SOURCE)) != set(prices)


def test_listings_outside_the_polygons_are_counted(course, export, no_trial_run):
    south = gpd.GeoDataFrame(
        {"name": ["S"]}, geometry=[box(8, 44, 10, 45.02)], crs=4326
    )
    south.to_file(path := export.with_name("south.geojson"))
    outside = (simulated_export()["latitude"] > 45.02).sum()
    assert f"will be Elsewhere: {outside}." in city(export, path).output


@pytest.mark.parametrize(
    ("ols_error", "pair"), [(60, "median and ols"), (10, "ols and forest"), (30, None)]
)
def test_bands_that_coincide_are_reported(
    course, export, no_trial_run, monkeypatch, ols_error, pair
):
    errors = pd.Series({"median": 40, "ols": ols_error, "forest": 20})
    monkeypatch.setattr(draw, "set_bands", lambda _, hosts: set_bands(errors, hosts))
    result = city(export)
    assert result.exit_code == 0
    reported = re.findall(r"The (.*) bands coincide", result.output)
    assert reported == ([pair] if pair else [])


def test_the_lab_names_no_city():
    assert "berlin" not in LAB.read_text(encoding="utf-8").lower()


def test_an_instructors_edits_are_kept(course, export, no_trial_run):
    notebook = nbformat.read(SOURCE, 4)
    notebook.cells[0].source += "\n\nDue on Friday."
    next(cell for cell in notebook.cells if cell.id == "w2").source = "My own report."
    nbformat.write(notebook, SOURCE)
    assert "Kept your own model report" in city(export).output
    assert cells(SOURCE)["w2"] == "My own report."
    assert "Due on Friday." in SOURCE.read_text(encoding="utf-8")


def test_prices_are_never_put_in_a_visible_test(course, export):
    text = SOURCE.read_text(encoding="utf-8")
    marker, judge = "### BEGIN HIDDEN TESTS", "_accuracy = airbnb.judge("
    above, _, below = text.partition(judge)
    below = below.replace("print(_accuracy.", f"{marker}\\n    print(_accuracy.", 1)
    moved = "".join(above.rsplit(marker, 1)) + judge + below
    SOURCE.write_text(moved, encoding="utf-8")
    refused(course, "Put back its last test cell", export)


def test_a_workspace_keeps_its_prices_out_of_sight(workspace, export, no_trial_run):
    assert city(export, "--currency", "CHF").exit_code == 0
    assert airbnb.load_city(workspace / "labs" / FOLDER.name).currency == "CHF"
    assert cells(workspace / "labs" / NAME) == cells(LAB)
    assert len(hidden_prices(private_solution(workspace, "14_airbnb"))) < 300
    assert city(export).exit_code == 0


def test_a_lab_that_has_been_worked_on_is_refused(workspace, export):
    lab = workspace / "labs" / NAME
    lab.write_bytes(lab.read_bytes().replace(b"raise NotImplementedError()", b"pass"))
    refused(workspace, "You have worked on", export)


@pytest.mark.parametrize(
    ("file", "words"),
    [("release", "has been released"), ("submitted/ada", "handed in or marked")],
)
def test_a_lesson_in_use_is_refused(course, export, file, words):
    (course / file / "14_airbnb").mkdir(parents=True)
    shutil.copy(LAB, course / file / "14_airbnb")
    refused(course, words, export)


def test_it_needs_a_course_or_a_workspace(tmp_path, monkeypatch, export):
    monkeypatch.chdir(tmp_path)
    refused(tmp_path, "Run this in a course folder", export)


def test_unusable_files_are_refused(course, export, tmp_path):
    refused(course, "There is no file", tmp_path / "absent.csv")
    refused(course, "holds every price", shutil.copy(export, SOURCE.parent))
    refused(course, "cannot be read as a map", export, export)
    far = gpd.GeoDataFrame({"name": ["Far"]}, geometry=[box(4, 51, 5, 52)], crs=4326)
    far.to_file(tmp_path / "far.geojson")
    refused(course, "for another city", export, tmp_path / "far.geojson")
    text = (tmp_path / "far.geojson").read_text()
    (tmp_path / "far.geojson").write_text(text.replace("5.0", "NaN", 1))
    refused(course, "cannot be read as a map", export, tmp_path / "far.geojson")
    for table, words in [
        (simulated_export(200), "Too few listings"),
        (simulated_export().assign(host_id=np.arange(600) % 20), "Too few listings"),
        (simulated_export().drop(columns="room_type"), "no room_type"),
        (simulated_export().assign(price=80), "would be luck"),
    ]:
        table.to_csv(export, index=False)
        refused(course, words, export)


def test_a_failing_solution_changes_nothing(course, export, monkeypatch):
    failure = Question("q4_test", 0, 7, WRONG, "Not this.")
    monkeypatch.setattr(rebuild, "failing_tests", lambda *_: [failure])
    refused(course, "loses marks on q4: Not this.", export)


def test_a_failure_while_installing_restores_the_old_city(
    course, export, no_trial_run, monkeypatch
):
    assert city(export).exit_code == 0
    rename = Path.rename

    def fail_on_the_new_notebook(path, target):
        if path.name == NAME and ".geoteach" in path.parts:
            raise OSError("No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_on_the_new_notebook)
    refused(course, "No space left", export)


def test_the_population_is_defined_by_the_stated_rules(export):
    table = simulated_export().assign(price=100.0)
    table.loc[:5, "price"] = [np.nan, 0, 9.99, 10, 1000, 1000.01]
    table.loc[6, ["longitude", "latitude"]] = 0
    table.loc[7, "latitude"] = np.nan
    table.to_csv(export, index=False)
    kept, story = population.define_population(airbnb.read_listings(export))
    assert kept.index.tolist() == [3, 4, *range(8, 600)]
    assert "594 of the 600" in story and "2 priced under 10 or over 1,000" in story
    assert "2 with no price; 2 with no position" in story


def test_a_huge_city_is_sampled_by_host(export, monkeypatch):
    monkeypatch.setattr(population, "_MOST_LISTINGS", 500)
    everyone = airbnb.read_listings(export)
    kept, story = population.define_population(everyone)
    assert 450 < len(kept) < 550 and "chosen at random" in story
    assert len(kept) == everyone["host_id"].isin(kept["host_id"]).sum()


def test_a_large_agency_is_never_held_out(export):
    table = simulated_export()
    table.loc[:59, "host_id"] = 1
    table.to_csv(export, index=False)
    for made, _ in hold_outs(read_city(export, None, "", "")):
        assert made.listings["host_id"].value_counts().max() == 60


def test_polygons_are_named_merged_and_reprojected(export, tmp_path):
    halves = [box(8, 44, 9, 45), box(8, 45, 9, 46), box(9, 44, 10, 46)]
    areas = gpd.GeoDataFrame({"Name": [7, 7, 8]}, geometry=halves, crs=4326)
    areas.to_crs(3857).to_file(tmp_path / "areas.gpkg")
    made, _ = next(hold_outs(read_city(export, tmp_path / "areas.gpkg", "", "")))
    assert made.areas["area"].tolist() == ["7", "8"] and made.crs == "EPSG:32632"
    homes, _ = airbnb.model_tables(made)
    assert (homes["area"] == np.where(homes["longitude"] < 9, "7", "8")).all()


def test_each_band_has_its_limit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    berlin = airbnb.load_city()
    prices = pd.Series(hidden_prices(SOLUTION), berlin.new_listings.index.sort_values())
    text = " ".join(map(str, prices))
    for miss, band in (22, 0), (21, 1), (16, 2), (15, 3):
        result = airbnb.judge(
            (prices + miss)[::-1], edition=berlin.edition, prices=text
        )
        assert (result.mae, result.band) == (miss, band)
    with pytest.raises(CourseError, match="made for other listings"):
        airbnb.judge(prices, edition="another", prices=text)


@pytest.mark.slow
def test_berlins_bands_come_from_the_reference_models(tmp_path):
    berlin = airbnb.load_city(tmp_path / "absent")
    guesses = airbnb.reference_prices(*airbnb.model_tables(berlin), berlin.features)
    errors = guesses.sort_index().sub(hidden_prices(SOLUTION), axis=0).abs().mean()
    bands = set_bands(errors, berlin.new_listings["host_id"].nunique())
    assert berlin.bands == pytest.approx(bands, rel=0.01)


def test_a_damaged_or_newer_folder_is_not_taken_for_berlin(tmp_path):
    with pytest.raises(CourseError, match="incomplete or damaged"):
        airbnb.load_city(tmp_path)
    (tmp_path / "settings.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(CourseError, match="newer geoteach"):
        airbnb.load_city(tmp_path)


def test_a_map_in_place_of_the_listings_gets_no_advice_on_python(tmp_path):
    path = tmp_path / "neighbourhoods.geojson"
    path.write_text('{"type": "FeatureCollection", "features": []}')
    with pytest.raises(CourseError, match="Name the city's listings first") as error:
        read_city(path, None, "Rotterdam", "EUR")
    assert "geopandas" not in str(error.value)
