import json
import sys
import time
from unittest.mock import Mock

import psutil
import pytest

from geoteach.errors import CourseError
from geoteach_course.grading.assignment import Assignment
from geoteach_course.notebooks.labs import student_version
from geoteach_course.teach import grade as batch
from geoteach_course.teach.hand_back import refreshed_results
from tests.grading.making import (
    LESSON,
    adding,
    cell,
    checking_cell,
    read_csv,
    solution,
    solved,
)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_only_what_changed_is_marked_again(course):
    download = course.hand_in(ann=solved(), bo=solved(q1="double = abs"))
    course.grade(download)
    course.grade(download)
    assert course.outcome.marked == 0
    rows = course.mark(bo=solved(), cy=solved())
    assert course.outcome.marked == 2
    assert [row["score"] for row in rows.values()] == ["7", "7", "7"]
    assert len(list((course.root / "originals" / LESSON / "bo").iterdir())) == 2
    course.grade(force=True)
    assert course.outcome.marked == 3


def test_figures_are_drawn_once_and_only_when_someone_is_due(course, monkeypatch):
    draw = Mock(wraps=batch.draw_figures)
    monkeypatch.setattr(batch, "draw_figures", draw)
    course.mark(ann=solved(), bo=solved())
    course.grade()
    assert draw.call_count == 1
    assert "a figure" in course.feedback("bo")


def test_a_record_of_the_first_release_still_loads(course):
    course.mark(ann=solved())
    path = course.root / ".geoteach" / LESSON / "students/ann.json"
    record = json.loads(path.read_text())
    first = (
        "id",
        "points",
        "max_points",
        "outcome",
        "message",
        "by_hand",
        "known_mistake",
    )
    questions = record["marking"]["questions"]
    questions[:] = [{key: each[key] for key in first} for each in questions]
    path.write_text(json.dumps({**record, "version": 1}))
    with refreshed_results(Assignment(course.root, LESSON)) as rows:
        assert [row.score for row in rows] == [7]


def test_an_old_download_does_not_undo_a_resubmission_but_the_student_can(course):
    first = course.hand_in(ann=solved())
    course.grade(first)
    course.mark(ann=solved(q1="double = abs"))
    assert course.grade(first)["ann"]["score"] == "6"
    assert course.mark(ann=solved())["ann"]["score"] == "7"


def test_an_interrupted_regrade_exports_no_stale_mark(course, monkeypatch):
    course.mark(ann=solved())
    monkeypatch.setattr(batch, "_run_all", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        course.grade(force=True)
    with refreshed_results(Assignment(course.root, LESSON)) as rows:
        assert [(row.status, row.score) for row in rows] == [("pending", None)]


def test_a_corrected_and_an_added_test_keep_marks_and_comments_by_hand(course):
    course.mark(ann=solved(w1="Skew.", q1="double = abs"))
    course.mark_by_hand("ann", "w1", 2.5, "Say *which* flat.")
    course.mark_by_hand("ann", "q1_test", 0.5)
    source = solution()
    cell(source, "q3_test").source = "assert last([]) is None"
    cell(source, "q2_test").metadata.nbgrader.points = 20
    source.cells.append(checking_cell("q4_test", 40, "assert total([]) == 0"))
    course.set_source(source)

    row = course.grade()["ann"]
    marks = [row[name] for name in ("q1", "q2", "q3", "w1", "q4", "score", "max_score")]
    assert marks == ["0.5", "20", "0", "2.5", "40", "63", "68"]
    assert "edited" not in row["notes"]
    assert row["unmarked"] == ""
    assert "Say <em>which</em> flat." in course.feedback("ann")
    with course.gradebook() as book:
        submission = book.find_submission(LESSON, "ann")
        assert (submission.score, submission.max_score) == (63, 68)
        assert not submission.needs_manual_grade


def test_a_corrected_given_cell_wins_over_the_one_handed_out(course):
    source = solution()
    source.cells[1].source = "prices = rents = [1800]"
    course.set_source(source)
    row = course.mark(old=solved())["old"]
    assert (row["status"], row["score"]) == ("graded", "7")
    assert "High Street" not in course.autograded("old").read_text()


def test_marks_by_hand_outlive_their_cell(course):
    course.mark(ann=solved(w1="Skew."))
    course.mark_by_hand("ann", "w1", 2)
    source = solution()
    del source.cells[-1]
    course.set_source(source)
    assert course.grade()["ann"]["max_score"] == "7"
    (kept,) = course.root.glob("grades/*_removed_*.csv")
    assert read_csv(kept) == [{"student": "ann", "cell": "w1", "mark_or_comment": "2"}]


def test_a_test_that_the_solution_fails_is_reported(course):
    source = solution()
    cell(source, "q2_test").source = "import a_library_that_is_not_installed"
    course.set_source(source)
    course.mark(ann=student_version(source))
    (warning,) = course.outcome.warnings
    assert "Your own solution fails q2_test" in warning


def test_a_failure_of_the_grader_stops_nobody_else_and_is_retried(course, monkeypatch):
    choose = batch.choose_attempt
    with monkeypatch.context() as patch:
        patch.setattr(
            batch,
            "choose_attempt",
            lambda a, r, e: 1 / 0 if r.student == "ann" else choose(a, r, e),
        )
        rows = course.mark(ann=solved(), bo=solved())
    assert [(r["status"], r["score"]) for r in rows.values()] == [
        ("error", ""),
        ("graded", "7"),
    ]
    assert course.grade()["ann"]["score"] == "7"


def test_a_lost_gradebook_is_filled_again(course):
    course.mark(ann=solved())
    (course.root / "gradebook.db").unlink()
    assert course.grade()["ann"]["score"] == "7"


def test_a_record_from_a_newer_release_is_not_misread(course):
    course.mark(ann=solved())
    path = course.root / ".geoteach" / LESSON / "students/ann.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "version": 2}))
    with pytest.raises(CourseError, match="newer geoteach"):
        course.grade()


@pytest.mark.slow
def test_a_killed_grader_leaves_no_kernel_and_resumes(course, trust):
    slow = adding("import time; time.sleep(0.5)")
    download = course.hand_in(**{f"s{n}": slow for n in range(6)})
    grader = course.start("grade", LESSON, download, "--jobs", 1, *trust)
    wait_for(lambda: course.autograded("s2").exists() or grader.poll() is not None)
    wait_for(lambda: len(psutil.Process(grader.pid).children(recursive=True)) > 0)
    started = psutil.Process(grader.pid).children(recursive=True)
    grader.kill()
    grader.communicate()

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, started)))
    rows = course.grade(download)
    assert [row["score"] for row in rows.values()] == ["7"] * 6
    assert 0 < course.outcome.marked < 6


@pytest.mark.slow
def test_two_graders_at_once_leave_everyone_marked(course, trust):
    downloads = [
        course.hand_in(ann=solved(), bo=solved()),
        course.hand_in(bo=solved(), cy=solved()),
    ]
    graders = [course.start("grade", LESSON, path, *trust) for path in downloads]
    outputs = [grader.communicate(timeout=300)[0] for grader in graders]
    assert [grader.returncode for grader in graders] == [0, 0], outputs
    assert [row["score"] for row in course.rows().values()] == ["7"] * 3
    with course.gradebook() as book:
        assert [s.score for s in book.assignment_submissions(LESSON)] == [7] * 3


def test_with_nothing_to_mark_no_kernel_starts(course, monkeypatch):
    course.mark(ann=solved())
    monkeypatch.setattr(course.launcher, "kernel", Mock(side_effect=AssertionError))
    assert course.grade()["ann"]["score"] == "7"
