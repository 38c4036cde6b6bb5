"""Sharing out written answers, and flags for work that may be copied."""

import csv

import pytest

from tests.grading.making import (
    LESSON,
    adding,
    cell,
    read_csv,
    solution,
    solved,
    write_folder,
)
from tests.grading.test_term import geoteach

pytestmark = pytest.mark.xdist_group("markers")

ESSAY = (
    "The mean adds every rent together, so the single flat that costs the most drags "
    "it upwards, whereas the median only asks which rent lies in the middle of the row "
    "and ignores how far away the largest one is."
)
DRAW = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"


def fill(path, marks, separator=",", marker="Tutor A"):
    """Fill a sheet in as a spreadsheet would save it; ``marks`` is by student."""
    lines = path.read_text("utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter=lines[0][len("item")]))
    for row in rows:
        row["mark"], row["comment"] = marks.get(row["student"], ("", ""))
    rows[0]["marker"] = marker
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return path


def sheet(course, number=1, marker=1):
    return (
        course.root / f"grades/{LESSON}_marking_{number}/{LESSON}_marker_{marker}.csv"
    )


def test_marks_go_out_and_come_back_unless_they_are_unsound(course):
    written = {name: solved(w1=f"So says {name}.") for name in ("ann", "bob", "cat")}
    written["dan"] = adding(DRAW, after="w1", w1="<script>x()</script> x<y and k>3")
    course.mark(**written, eve=solved())
    assert "Answers to mark: 4." in geoteach(course, "marking", LESSON)
    page = sheet(course).with_suffix(".html").read_text("utf-8")
    assert "Why is the mean rent" in page and "One dear flat pulls it up." in page
    assert "<script>" not in page and "x&lt;y and k&gt;3" in page
    assert page.count("data:image/png") == 1

    course.mark(cat=solved(w1="Another thought."))
    marks = {"ann": ("1,5", "Say why."), "bob": ("4", ""), "cat": ("3", "")}
    filled = fill(sheet(course), marks | {"dan": ("two", "")}, ";")
    said = geoteach(course, "marking", LESSON, "--import", filled, status=1)
    for words in ("from 0 to 3", "has changed", "'two' is not a mark", "entered: 1."):
        assert words in said
    assert [row["w1"] for row in course.rows().values()] == ["1.5", "", "", "", "0"]
    assert "Say why." in course.feedback("ann")
    (record,) = read_csv(course.root / f"grades/{LESSON}_history.csv")
    assert (record["student"], record["marker"]) == ("ann", "Tutor A")

    other = fill(sheet(course), {"ann": ("3", "")}, marker="Tutor B")
    said = geoteach(course, "marking", LESSON, "--import", other, status=1)
    assert "already has the mark 1.5" in said
    geoteach(
        course, "marking", LESSON, "--import", fill(other, {"ann": ("２．０", "")})
    )
    assert course.rows()["ann"]["w1"] == "2"
    assert "Answers to mark: 3." in geoteach(course, "marking", LESSON)
    assert read_csv(sheet(course))[0]["marker"] and sheet(course, 2).exists()


def test_a_pdf_is_marked_by_one_marker_and_names_can_be_left_out(course):
    files = {f"{name}/lab.ipynb": solved(w1="Why not.") for name in ("annika", "boris")}
    course.grade(
        write_folder(course.root.parent / "in", files | {"cyrus/cyrus.pdf": b"%"})
    )
    geoteach(course, "marking", LESSON, "--split", 2, "--anonymous")
    out = [path for path in sheet(course).parent.rglob("*") if path.is_file()]
    everything = " ".join(path.name + path.read_text("utf-8") for path in out)
    assert not any(name in everything for name in ("annika", "boris", "cyrus"))
    assert [path.read_bytes() for path in out if path.suffix == ".pdf"] == [b"%"]
    sheets = [fill(sheet(course, marker=n), {"": ("1", "")}) for n in (1, 2)]
    assert sum(len(read_csv(path)) for path in sheets) == 2 + 4
    geoteach(course, "marking", LESSON, "--import", *sheets)
    assert [row["score"] for row in course.rows().values()] == ["8", "8", "4"]


def test_marks_typed_into_the_results_are_kept_in_a_copy(course, capsys):
    course.mark(ann=solved())
    course.grade()
    assert not list(course.root.glob("grades/*_edited_*"))
    results = course.root / f"grades/{LESSON}.csv"
    results.write_text(typed := results.read_text().replace("graded,7", "graded,9"))
    course.grade()
    (copy,) = course.root.glob("grades/*_edited_*")
    assert copy.read_text() == typed and copy.name in capsys.readouterr().err


def test_copied_text_is_flagged_with_its_evidence_and_costs_no_mark(course):
    source = solution()
    cell(source, "w1").source = ESSAY
    course.set_source(source)
    own = " ".join(reversed(ESSAY.split()))
    scratch = "\n".join(
        f"step_{n} = rents[{n % 3}] * {n} + len(street)" for n in range(9)
    )
    rows = course.mark(
        ann=solved(w1=ESSAY),
        bob=solved(w1=own),
        cat=solved(w1=f"I think: {own}"),
        dan=adding(scratch),
        eve=adding(scratch),
        fay=solved(w1="The mean adds every rent together, so the single flat matters."),
        gus=solved(q1="def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x"),
    )
    assert {name: row["flags"] for name, row in rows.items()} == {
        "ann": "text from the solution",
        "bob": "prose shared with cat",
        "cat": "prose shared with bob",
        "dan": "code shared with eve",
        "eve": "code shared with dan",
        "fay": "",
        "gus": "the solution's markers",
    }
    assert {row["score"] for row in rows.values()} == {"7"}
    report = (course.root / f"grades/{LESSON}_report.html").read_text("utf-8")
    assert report.count(ESSAY) == 2
    assert "shared with" not in course.feedback("bob")


def test_a_score_too_good_is_flagged(course):
    source = solution()
    cell(source, "q3_test").source += "\nprint(f'Leaderboard: MAE = {error}')"
    course.set_source(source)
    errors = {"ann": 0.4, "bob": 14.2, "cat": 15.6, "dan": 22.6}
    rows = course.mark(**{name: adding(f"error = {e}") for name, e in errors.items()})
    assert [name for name, row in rows.items() if row["flags"]] == ["ann"]
