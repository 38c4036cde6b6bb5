"""Which of the instructor's figures must run for a student."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from geoteach import locations
from geoteach_course.grading.repair.rebuild import rebuild
from geoteach_course.notebooks.labs import student_version
from geoteach_course.notebooks.lesson import load_lesson
from geoteach_course.notebooks.reading import read_cells
from tests.grading.making import solution

GIVEN = "import numpy as np\nhomes = load()\nrng = np.random.default_rng(0)"
FIGURES = {
    "map": "is_old = homes['old']\nfigure, ax = subplots()",
    "count": "print(is_old.sum())",
    "noise": "print(rng.normal())",
    "answer": "print(double(2))",
}
FROM_HOMES = {"map", "count"}


def figures_run(tmp_path, above="", below=""):
    source = solution()
    source.cells[1].source = GIVEN
    source.cells[5:6] = [
        new_code_cell(text, metadata={"tags": ["figure"]}) for text in FIGURES.values()
    ]
    work = student_version(source)
    work.cells.insert(9, new_code_cell(below))
    work.cells.insert(2, new_code_cell(above))
    nbformat.write(source, tmp_path / "source.ipynb")
    nbformat.write(work, tmp_path / "work.ipynb")
    lesson = load_lesson(tmp_path / "source.ipynb")
    skipped = rebuild(read_cells(tmp_path / "work.ipynb"), lesson).skipped
    return {name for slot, name in enumerate(FIGURES, 5) if slot not in skipped}


@pytest.mark.parametrize(
    ("code", "run"),
    [
        ("import numpy as np\nfew = homes.head()\nfew['x'] = np.sort(homes.x)", set()),
        ("def f(homes):\n    homes['x'] = 1", set()),
        ("homes = homes.head()", FROM_HOMES),
        ("homes.loc[0, 'old'] = True", FROM_HOMES),
        ("homes.dropna(inplace=True)", FROM_HOMES),
        ("del homes['old']", FROM_HOMES),
        ("mine = homes\nmine['old'] = 1", FROM_HOMES),
        ("def f(table):\n    table['old'] = 1\nf(homes)", FROM_HOMES),
        ("def f():\n    homes.pop('old')\nf()", FROM_HOMES),
        ("%%time\nhomes = homes.head()", FROM_HOMES),
        ("x = rng.normal()", {"noise"}),
        ("exec(text)", set(FIGURES)),
        ("def total(values):\n    return is_old.sum()", {"map"}),
    ],
)
def test_a_figure_runs_if_the_student_changed_what_it_shows(tmp_path, code, run):
    assert figures_run(tmp_path, above=code) == {"answer", *run}


@pytest.mark.parametrize(
    ("code", "run"),
    [
        ("figure, ax = subplots()\nax.plot([is_old for is_old in homes])", set()),
        ("homes = homes.head()", set()),
        ("is_old = Series(is_old)", {"map"}),
        ("is_old += 1", {"map"}),
        ("if False:\n    is_old = 1\nprint(is_old)", {"map"}),
        ("def f(is_old=is_old):\n    return is_old", {"map"}),
        ("%time is_old.sum()", {"map"}),
        ("x = rng.normal()", {"noise"}),
    ],
)
def test_a_figure_runs_if_the_student_uses_what_it_made(tmp_path, code, run):
    assert figures_run(tmp_path, below=code) == {"answer", *run}


@pytest.mark.parametrize("lesson", ["06_knn", "12_time_series", "20_networks"])
def test_a_solved_labs_slider_is_drawn_once_for_the_class(lesson):
    # Lab 06's slider has the text "nearest", which is also an answer's name. The
    # others share the names `figure` and `ax` with a figure of the student's results.
    source = locations.SOLUTIONS / f"{lesson}.ipynb"
    skipped = rebuild(read_cells(source), load_lesson(source)).skipped.values()
    assert any("widgets.explore" in cell.source for cell in skipped)
    assert not any("check.requires" in cell.source for cell in skipped)
