"""Share unmarked answers among markers who have no installation, and take marks back.

Each marker gets a page to read and a sheet to fill in. An item's code ties the two to
one answer of one student, and only the course knows whose.
"""

import itertools
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from geoteach.errors import CourseError
from geoteach_course.grading.assignment import Assignment
from geoteach_course.grading.gradebook import GradebookEntry, LessonBook
from geoteach_course.grading.hand_marks import HandMark, load_record
from geoteach_course.grading.results.marking_page import Answer, marking_page
from geoteach_course.grading.results.students import student_results
from geoteach_course.grading.submissions import Submission
from geoteach_course.lms.roster import with_roster
from geoteach_course.lms.sheets import read_sheet
from geoteach_course.notebooks import storage
from geoteach_course.notebooks.lesson import grade_id, is_marked, points

_COLUMNS = ("item", "question", "student", "out_of", "mark", "comment", "marker")
_MARK = re.compile(r"\d{1,4}([.,]\d{1,3})?|[.,]\d{1,3}")
# With no vowel or digit, a spreadsheet cannot take a code for a date or a number.
_LETTERS = "BCDFGHJKLMNPRSTVWXZ"


@dataclass(frozen=True)
class _Item:
    student: str
    question: str
    answer: str
    out_of: float


@dataclass
class Imported:
    """How many marks were entered, and why each of the others was not."""

    entered: int = 0
    refused: list[str] = field(default_factory=list)


def write_sheets(
    assignment: Assignment,
    book: LessonBook,
    submissions: dict[str, Submission],
    markers: int,
    anonymous: bool,
) -> tuple[Path | None, int]:
    """Write a new folder of pages and sheets. Return it and its number of answers."""
    codes = {item: code for code, item in _load_items(assignment).items()}
    shares: list[list[Answer]] = [[] for _ in range(markers)]
    waiting = list(_unmarked(assignment, book, submissions))
    for item, _ in waiting:
        codes.setdefault(item, "".join(secrets.choice(_LETTERS) for _ in range(7)))
    if not waiting:
        return None, 0
    stored = {code: asdict(item) for item, code in codes.items()}
    storage.write_json(_items_path(assignment), {"items": stored})

    # An earlier folder may hold marks that have not come back yet.
    folders = (assignment.result(f"_marking_{n}") for n in itertools.count(1))
    folder = next(path for path in folders if not path.exists())
    order = [grade_id(cell) for cell in assignment.lesson.template.cells]
    whole: dict[str, list[Answer]] = {}
    turns = itertools.cycle(shares)
    waiting.sort(key=lambda pair: (order.index(pair[0].question), codes[pair[0]]))
    for item, name in waiting:
        submission = submissions[item.student]
        answer = Answer(codes[item], item.student, item.question, item.out_of)
        answer.name = "" if anonymous else name
        if submission.graded:
            next(turns).append(answer)
            continue
        # One person reads the whole of a file that is no notebook.
        if item.student not in whole:
            whole[item.student] = next(turns)
            answer.files = _copy_files(assignment, submission, folder, answer.code)
        else:
            earlier = (a for a in whole[item.student] if a.student == item.student)
            answer.files = next(earlier).files
        whole[item.student].append(answer)

    for number, share in enumerate(filter(None, shares), 1):
        sheet = f"{assignment.name}_marker_{number}.csv"
        page = marking_page(assignment, share, sheet)
        storage.write((folder / sheet).with_suffix(".html"), page)
        rows = [
            (a.code, a.question.removesuffix("_test"), a.name, a.out_of, "", "", "")
            for a in share
        ]
        storage.write_csv(folder / sheet, [_COLUMNS, *rows])
    return folder, len(waiting)


def _unmarked(
    assignment: Assignment, book: LessonBook, submissions: dict[str, Submission]
) -> Iterator[tuple[_Item, str]]:
    cells = filter(is_marked, assignment.lesson.template.cells)
    maxima = {str(grade_id(cell)): points(cell) for cell in cells}
    results = student_results(assignment, submissions, book.read())
    for row in with_roster(assignment, results):
        submission = row.submission
        if not submission or not submission.uploads:
            continue
        if row.status in ("pending", "error", "empty"):
            continue
        answers = book.answers(submission)
        for question in row.unmarked if row.questions else maxima:
            item = _Item(row.student, question, answers[question], maxima[question])
            yield item, row.name


def _copy_files(
    assignment: Assignment, submission: Submission, folder: Path, code: str
) -> list[str]:
    names = []
    for number, upload in enumerate(submission.uploads, 1):
        # A file's own name often holds the student's.
        names.append(f"files/{code}_{number}{PurePosixPath(upload.stored).suffix}")
        content = (assignment.originals / upload.stored).read_bytes()
        storage.write(folder / names[-1], content)
    return names


def import_sheets(
    assignment: Assignment,
    book: LessonBook,
    submissions: dict[str, Submission],
    paths: list[Path],
) -> Imported:
    """Enter every sound mark in the sheets, and say why each other one is refused."""
    items, now, done = _load_items(assignment), book.read(), Imported()
    offered: dict[_Item, list[tuple[str, HandMark]]] = defaultdict(list)
    for where, row, marker in [entry for path in paths for entry in _filled_rows(path)]:
        item = items.get(row["item"].upper())
        # A Chinese or Japanese keyboard types a wide decimal point.
        typed = row["mark"].replace("．", ".").replace("，", ",")
        if item is None:
            done.refused.append(f"{where}: {assignment.name} has no such item.")
        elif row["overflow"]:
            done.refused.append(f"{where}: the row has too many cells. Quote commas.")
        elif typed and not _MARK.fullmatch(typed):
            done.refused.append(f"{where}: {typed!r} is not a mark such as 1.5 or 1,5.")
        else:
            given = float(typed.replace(",", ".")) if typed else None
            mark = HandMark(item.question, item.answer, given, item.out_of)
            mark.comment, mark.marker = row.get("comment", ""), marker
            offered[item].append((where, mark))

    for item, offers in offered.items():
        where, mark = offers[-1]
        try:
            if len({offer.points for _, offer in offers}) > 1:
                raise CourseError(f"it has another mark in {offers[0][0]}.")
            if item.student not in submissions:
                raise CourseError("that work has been withdrawn.")
            submission = submissions[item.student]
            if _is_new(assignment, submission, now.get(item.student), mark):
                book.give_marks(submission, [mark])
                done.entered += mark.points is not None
        except CourseError as error:
            done.refused.append(f"{where}: {error}")
    return done


def _is_new(
    assignment: Assignment,
    submission: Submission,
    entry: GradebookEntry | None,
    mark: HandMark,
) -> bool:
    """Say whether a mark changes anything. Only its own marker may replace one."""
    record = load_record(assignment, submission)
    is_current = record.answers.get(mark.question) == mark.answer
    if not (is_current and entry and mark.question in entry.by_hand):
        return True
    last, present = record.latest(mark.question), entry.scores[mark.question]
    if last == mark:
        return False
    if mark.points is not None and (
        mark.points == present
        or (last and (last.marker, last.points) == (mark.marker, present))
    ):
        return True
    raise CourseError(
        f"it already has the mark {present:g}. If that is wrong, use Formgrader."
    )


def _filled_rows(path: Path) -> Iterator[tuple[str, dict[str, str], str]]:
    """Yield where each row with a mark or comment is, its cells, and who marked it."""
    sheet = read_sheet(path, [("item", "mark")], "`geoteach marking`")
    places = {name: at for name in _COLUMNS if (at := sheet.find(name)) is not None}
    marker = path.stem
    for cells in sheet.rows:
        row = {name: cells[at].strip() for name, at in places.items()}
        row["overflow"] = "," * (len(cells) > len(sheet.header))
        # A name typed once stands for the rows below it.
        marker = row.get("marker") or marker
        if row["mark"] or row.get("comment"):
            yield f"{path.name}, item {row['item']}", row, marker


def _items_path(assignment: Assignment) -> Path:
    return assignment.state / "marking.json"


def _load_items(assignment: Assignment) -> dict[str, _Item]:
    stored = storage.read_json(_items_path(assignment)).get("items", {})
    return {code: _Item(**item) for code, item in stored.items()}
