import json
import os
import shutil
from pathlib import Path

import pytest

from geoteach.errors import CourseError
from geoteach_course.grading.assignment import Assignment
from geoteach_course.teach.init import init_course
from tests.grading.making import LESSON, cell, solution, solved, write_folder


def titled(title):
    notebook = solution()
    notebook.cells[0].source = title
    return notebook


@pytest.fixture
def newer(tmp_path):
    return write_folder(tmp_path / "newer", {f"{LESSON}.ipynb": titled("# Mended")})


def test_an_untouched_lab_is_updated_and_a_new_one_added(course, newer):
    saved = solution()
    cell(saved, "q1").execution_count = 7
    course.set_source(saved)
    write_folder(newer, {"02_new.ipynb": solution(), "02_new_city/flats.csv": b"id"})
    done = init_course(course.root, newer)
    assert (done.added, done.updated, done.offered) == (["02_new"], [LESSON], {})
    assert "# Mended" in course.source.read_text()
    assert (course.root / "source/02_new/02_new_city/flats.csv").exists()


@pytest.mark.parametrize("change", ["text", "points", "release", "submitted/ann"])
def test_any_other_lab_stays_and_gets_one_new_copy(course, newer, change):
    own = titled("# Mine") if change == "text" else solution()
    if change == "points":
        cell(own, "q1_test").metadata.nbgrader.points = 9
    elif change != "text":
        write_folder(course.root / change, {f"{LESSON}/{LESSON}.ipynb": solved()})
    course.set_source(own)
    before, copy = course.source.read_bytes(), course.root / "source/01_tiny.new.ipynb"
    assert list(init_course(course.root, newer).offered) == [copy]
    assert "# Mended" in copy.read_text()
    copy.unlink()
    assert not init_course(course.root, newer).offered and not copy.exists()
    assert course.source.read_bytes() == before


def test_a_deleted_lesson_comes_back_only_when_asked_for(course, newer):
    shutil.rmtree(course.source.parent)
    assert init_course(course.root, newer).deleted == [LESSON]
    assert not course.source.exists()
    assert init_course(course.root, newer, restore=["1"]).added == [LESSON]


def test_a_first_edition_lab_is_known_without_a_record(tmp_path):
    archive = Path(__file__).parents[1] / "compatibility/version_1.zip"
    shutil.unpack_archive(archive, tmp_path)
    course = tmp_path / "course"
    for used in ("release", "submitted", "autograded", ".geoteach/06_knn/students"):
        shutil.rmtree(course / used)
    (course / ".geoteach/01_eda").mkdir()
    names = ("01_eda", "06_knn", "14_airbnb")
    ours = write_folder(tmp_path / "ours", {f"{n}.ipynb": solution() for n in names})
    (course / "gradebook.db").unlink()
    done = init_course(course, ours)
    assert (done.deleted, done.updated) == (["01_eda"], ["06_knn"])
    assert [path.name for path in done.offered] == ["14_airbnb.new.ipynb"]


def test_next_year_has_the_material_and_no_student(course, newer, tmp_path):
    write_folder(course.root, {"source/own/own.ipynb": titled("# Mine")})
    write_folder(course.root, {"lectures/own.ipynb": titled("# My lecture")})
    course.mark(zebedee=solved())
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.CourseDirectory.root = {str(course.root)!r}\n")
        config.write(f"c.CourseDirectory.db_url = 'sqlite:///{course.root}/x.db'\n")
    new = tmp_path / "next"
    assert init_course(new, newer, last_year=course.root).updated == [LESSON]
    assert "# Mended" not in course.source.read_text()
    assert json.loads((new / "source/own/own.ipynb").read_bytes()) == titled("# Mine")
    assert (new / "lectures/own.ipynb").exists() and (new / "gradebook.db").exists()
    assert Assignment(new, "own").submitted("a").is_relative_to(new)
    for path in new.rglob("*"):
        assert path.name != "zebedee"
        assert path.is_dir() or b"zebedee" not in path.read_bytes()
    with pytest.raises(CourseError, match="new or empty folder"):
        init_course(new, newer, last_year=course.root)


def test_a_command_builds_no_grammar_for_formats_that_notebooks_lack(course):
    imported = course.run("points", LESSON, env=os.environ | {"PYTHONVERBOSE": "1"})
    assert "import 'jsonschema'" in imported
    assert "import 'rfc3987_syntax" not in imported
