"""Grade a class: take in the download, mark whoever is due, and write the results."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from copy import deepcopy
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

import psutil
from nbformat import NotebookNode
from tqdm import tqdm

from geoteach import __version__
from geoteach_course.grading.assignment import Assignment, course_lock
from geoteach_course.grading.attempts import Attempt, choose_attempt
from geoteach_course.grading.gradebook import LessonBook, open_gradebook
from geoteach_course.grading.marking import draw_figures, failing_tests, run_and_score
from geoteach_course.grading.marks import RIGHT, AutogradeResult, some_of
from geoteach_course.grading.results.sanitise import defuse
from geoteach_course.grading.results.students import StudentResult
from geoteach_course.grading.submissions import (
    Submission,
    load_submissions,
    require_submissions,
)
from geoteach_course.lms.collect import collect, keep
from geoteach_course.lms.roster import read_roster, record_times, save_roster
from geoteach_course.notebooks import storage
from geoteach_course.notebooks.reading import Unmarkable
from geoteach_course.sandbox.launchers import Launcher
from geoteach_course.sandbox.limits import Limits
from geoteach_course.teach.deadlines import Deadline
from geoteach_course.teach.hand_back import show_names, write_results

Figures = dict[int, list[NotebookNode]]


@dataclass
class GradingSummary:
    """Each student's result, and how many were marked in this run."""

    results: list[StudentResult] = field(default_factory=list)
    marked: int = 0
    warnings: list[str] = field(default_factory=list)


def grade_class(
    assignment: Assignment,
    download: Path | None,
    launcher: Launcher,
    limits: Limits,
    *,
    jobs: int | None = None,
    roster: Path | None = None,
    student: str | None = None,
    force: bool = False,
) -> GradingSummary:
    """Mark everyone whose files, lesson or caps have changed since their last mark."""
    summary = GradingSummary()
    people = read_roster(roster) if roster else None
    with (
        course_lock(assignment.root),
        open_gradebook(assignment.coursedir) as gradebook,
    ):
        assignment.remember_version()
        submissions = load_submissions(assignment)
        imported = download and collect(assignment, download, submissions, student)
        if imported and imported.strays:
            summary.warnings.append(
                f"These files belong to no student, and are kept in "
                f"{assignment.originals / '_unassigned'}: {some_of(imported.strays)}. "
                "To mark one, give it to `grade` with --student ID."
            )
        require_submissions(assignment, submissions)
        if people is not None:
            save_roster(assignment, people)
            batch = imported.batch if imported else None
            summary.warnings += record_times(assignment, people, submissions, batch)
        book = LessonBook(gradebook, assignment)
        summary.warnings += book.update_cells()

        deadline = Deadline(gradebook, assignment, submissions)
        marker = _Marker(assignment, launcher, limits, deadline)
        in_book = book.read().keys()
        due = [
            r
            for r in submissions.values()
            if force or marker.is_due(r, r.student in in_book)
        ]
        if due:
            launcher.verify()
        for submission in due:
            # Until it is marked again, no export may use its old mark.
            submission.key = ""
            submission.save(assignment)

        def finish(submission: Submission) -> None:
            book.save(submission, submissions[submission.student])
            # Last, so that a grader killed before this marks the student again.
            submission.save(assignment)
            submissions[submission.student] = submission

        _run_all(marker, due, finish, jobs or _default_jobs(limits))
        summary.marked = len(due)
        if due:
            summary.warnings += marker.check_the_solution(list(submissions.values()))
        summary.warnings += _class_warnings(assignment.name, list(submissions.values()))
        marks = book.read()
        summary.warnings += deadline.apply(marks)
        summary.results = write_results(assignment, submissions, marks)
        show_names(gradebook, assignment, summary.results)
    return summary


def _class_warnings(lesson: str, submissions: list[Submission]) -> list[str]:
    """Say where marks were lost to the grading machine or to a check."""
    marked = [
        submission.marking.questions for submission in submissions if submission.marking
    ]
    lacking = Counter(
        name for each in marked for name in {q.missing_library for q in each} if name
    )
    faulty = Counter(q.id for each in marked for q in each if q.faulty_check)
    return [
        f"{count} submissions lost marks because `{name}` is not installed here. If "
        f"you allow it, install the package that provides it for {sys.executable}, "
        f"then run `geoteach grade {lesson} --force`."
        for name, count in lacking.most_common()
        if count > 1
    ] + [
        f"The check in {name} is itself at fault, and cost {count} of the class their "
        f"mark. Formgrader shows its error. Correct it, then run `geoteach grade "
        f"{lesson}`."
        for name, count in faulty.items()
    ]


def _default_jobs(limits: Limits) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    room = int(psutil.virtual_memory().total / (limits.memory_gb * 1e9))
    return max(1, min(cores, room))


def _run_all(
    marker: "_Marker",
    due: list[Submission],
    finish: Callable[[Submission], None],
    jobs: int,
) -> None:
    if not due:
        return
    # Threads are enough: each only waits on its kernel.
    pool = ThreadPoolExecutor(jobs)
    try:
        # Only this thread waits for the figures, so marking goes on meanwhile.
        figures = pool.submit(marker.draw)
        results = as_completed(
            [pool.submit(marker.mark, submission) for submission in due]
        )
        pause = 0.1 if sys.stderr.isatty() else 10
        for result in tqdm(
            results,
            "Marking",
            len(due),
            unit="student",
            mininterval=pause,
        ):
            submission, attempt = result.result()
            finish(marker.store(submission, attempt, figures))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Marker:
    """Marks one student at a time; several threads share it."""

    def __init__(
        self,
        assignment: Assignment,
        launcher: Launcher,
        limits: Limits,
        deadline: Deadline,
    ) -> None:
        self._in_time = deadline.in_time
        self._assignment, self._launcher, self._limits = assignment, launcher, limits
        files = {n: storage.file_digest(p) for n, p in assignment.side_files.items()}
        cells = [
            (cell.source, cell.metadata.get("nbgrader"), cell.metadata.get("tags"))
            for cell in assignment.lesson.template.cells
        ]
        self._basis = storage.digest(
            __version__, cells, files, list(map(float, astuple(limits)))
        )

    def is_due(self, submission: Submission, in_gradebook: bool) -> bool:
        if submission.marking is None or submission.key != self._key(submission):
            return True
        saved = (
            in_gradebook and self._assignment.autograded(submission.student).exists()
        )
        return submission.marking.score is not None and not saved

    def _key(self, submission: Submission) -> str:
        uploads = [(upload.stored, upload.order) for upload in submission.uploads]
        in_time = self._in_time(submission.student)
        uploads += [(u.stored, -1) for u in submission.uploads if not in_time(u)]
        return storage.digest(self._basis, uploads, submission.intake_notes)

    def draw(self) -> Figures:
        assignment = self._assignment
        return draw_figures(
            assignment.lesson, self._launcher, self._limits, assignment.side_files
        )

    def mark(self, submission: Submission) -> tuple[Submission, Attempt | None]:
        """Return the submission, newly marked. One failure never stops the rest."""
        submission = replace(submission, key=self._key(submission), graded=None)
        lesson = self._assignment.lesson
        try:
            in_time = self._in_time(submission.student)
            attempt = choose_attempt(self._assignment, submission, in_time)
            submission.marking = run_and_score(
                attempt.rebuilt, lesson, self._launcher, self._limits, attempt.files
            )
            submission.marking.notes += attempt.notes
        except Exception as error:
            self._fail(submission, error)
            return submission, None
        return submission, attempt

    def store(
        self, submission: Submission, attempt: Attempt | None, figures: Future[Figures]
    ) -> Submission:
        """Write a marked notebook, with the class's figures where it has none."""
        assert submission.marking is not None
        if attempt:
            try:
                for slot, cell in attempt.rebuilt.skipped.items():
                    cell.outputs = deepcopy(figures.result()[slot])
                self._write_notebooks(submission, attempt)
                submission.graded = attempt.upload
            except Exception as error:
                self._fail(submission, error)
        submission.marking.notes += submission.intake_notes
        return submission

    def _fail(self, submission: Submission, error: Exception) -> None:
        if isinstance(error, Unmarkable):
            status, note = error.status, str(error)
        else:
            note = f"the grader failed ({type(error).__name__}: {error}); run it again"
            status, submission.key = "error", ""
        submission.marking = AutogradeResult(
            status, [note], self._assignment.lesson.max_score
        )

    def _write_notebooks(self, submission: Submission, attempt: Attempt) -> None:
        """Put the original and the marked notebook where Formgrader looks."""
        assignment, student = self._assignment, submission.student
        original = assignment.originals / attempt.upload.stored
        submitted = assignment.submitted(student)
        if submitted.exists():
            present = storage.file_digest(submitted)
            if not (assignment.originals / student / present).exists():
                keep(assignment, student, submitted, submitted.name)
        if not submitted.exists() or present != original.parent.name:
            storage.write(submitted, original.read_bytes())
        notebook = defuse(attempt.rebuilt.notebook)
        storage.write(assignment.autograded(student), json.dumps(notebook, indent=1))

    def check_the_solution(self, submissions: list[Submission]) -> list[str]:
        """If nobody passed a test, see whether the solution does."""
        tests = [
            question
            for submission in submissions
            if submission.marking
            for question in submission.marking.questions
            if not question.by_hand
        ]
        if {q.id for q in tests} == {q.id for q in tests if q.outcome == RIGHT}:
            return []
        assignment = self._assignment
        return [
            f"Your own solution fails {question.id} here, so these marks may be too "
            f"low: {question.message}"
            for question in failing_tests(
                assignment.lesson, self._launcher, self._limits, assignment.side_files
            )
        ]
