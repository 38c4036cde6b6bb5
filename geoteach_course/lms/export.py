"""Put each student's mark in their row of an LMS's grade sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from geoteach.errors import CourseError
from geoteach_course.grading.results.students import StudentResult
from geoteach_course.lms import blackboard, brightspace, canvas, moodle
from geoteach_course.lms.people import (
    Person,
    add_groups,
    is_named_for,
    match_people,
    person_in,
)
from geoteach_course.lms.sheets import MarkColumn, Sheet
from geoteach_course.notebooks import storage

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_STILL_ANONYMOUS = (
    "Canvas takes no marks from a file while an assignment is anonymous. Type them "
    "into SpeedGrader; or lift the anonymity, download the submissions again and "
    "grade that zip, which keeps the marks."
)


def fill_sheet(
    lms: str,
    path: Path,
    lesson: str,
    results: list[StudentResult],
    column: str | None = None,
    *,
    roster: Sequence[Person] = (),
    unmarked_as_zero: bool = False,
) -> Sheet:
    """Return an LMS's grade sheet with this lesson's column filled in."""
    found = _mark_column(lms, path, lesson, results[0].max_score, column)
    sheet = found.sheet
    sheet.column = sheet.header[found.position]
    handed_in = {row.student: row for row in results if row.submission}
    submissions = [row.submission for row in results if row.submission]
    people = [person_in(found.header, row) for row in sheet.rows]
    if lms == canvas.NAME:
        add_groups(people, roster)
    matched = match_people(people, submissions)
    anonymous = [
        each.student
        for each in submissions
        if each.deliveries and all(d.anonymous for d in each.deliveries)
    ]
    if not matched:
        raise CourseError(
            _STILL_ANONYMOUS
            if anonymous
            else "Nobody in this sheet has the id or the name of anyone who was "
            "graded. Is it the sheet of another course or assignment?"
        )

    left: dict[str, list[str]] = defaultdict(list)
    for student in sorted(handed_in.keys() - matched.values()):
        left["Not found in the sheet"].append(_called(handed_in[student]))
    marks = {}
    for position, student in sorted(matched.items()):
        result, cell = handed_in[student], sheet.rows[position][found.position].strip()
        if result.score is None:
            reason = "with no score"
        elif cell.upper() in found.protected:
            reason = f"as {cell}"
        elif result.unmarked and not unmarked_as_zero:
            reason = "with answers still to mark"
        else:
            marks[position] = (result.score, result.max_score)
            continue
        left[f"Left as they were, {reason}"].append(_called(result))
    _write_marks(found, marks)
    for problem, names in left.items():
        sheet.notes.append(f"{problem}: {', '.join(dict.fromkeys(names))}.")
    sheet.notes += [_STILL_ANONYMOUS] if anonymous else []
    sheet.notes += _unknown_members(people, matched, handed_in)
    return sheet


def _mark_column(
    lms: str, path: Path, lesson: str, max_score: float, column: str | None
) -> MarkColumn:
    if lms == canvas.NAME:
        return canvas.mark_column(path, lesson, max_score, column)
    if lms == moodle.NAME:
        return moodle.mark_column(path, column)
    if lms == brightspace.NAME:
        return brightspace.mark_column(path, lesson, column)
    return blackboard.mark_column(path, lesson, column)


def _called(result: StudentResult) -> str:
    return f"{result.name} ({result.student})"


def _write_marks(column: MarkColumn, marks: dict[int, tuple[float, float]]) -> None:
    """Write each row's (score, maximum), scaled to the sheet's maximum."""
    sheet, target = column.sheet, column.position
    scaled_to, replaced = "", 0
    for position, (score, max_score) in marks.items():
        row, most = sheet.rows[position], column.maxima[position]
        if most and not _NUMBER.fullmatch(most):
            raise CourseError(
                f"{sheet.column} is marked out of {most!r}, not a plain number."
            )
        out_of = float(most.replace(",", ".") or 0)
        if out_of and max_score and out_of != max_score:
            score, scaled_to = score * out_of / max_score, most
        mark = storage.as_cell(round(score, 2))
        old = row[target].replace(",", ".")
        replaced += bool(_NUMBER.fullmatch(old)) and float(old) != float(mark)
        row[target] = mark.replace(".", ",") if "," in most else mark
    sheet.filled = len(marks)
    if scaled_to:
        sheet.notes.append(f"Marks were scaled to the sheet's maximum of {scaled_to}.")
    if unscaled := sum(not column.maxima[position] for position in marks):
        sheet.notes.append(
            f"Marks not scaled, because the sheet gives no maximum: {unscaled}."
        )
    if replaced:
        sheet.notes.append(f"Earlier marks replaced with different ones: {replaced}.")


def _unknown_members(
    people: list[Person | None],
    matched: dict[int, str],
    handed_in: dict[str, StudentResult],
) -> list[str]:
    """Name who may have been left out, where Canvas gave one member of each group."""
    groups = [
        f"{submission.name} ({person.name})"
        for position, student in matched.items()
        if (person := people[position])
        and (submission := handed_in[student].submission)
        and submission.lms == canvas.NAME
        and not (person.group or is_named_for(person, submission))
    ]
    others = [p.name for n, p in enumerate(people) if p and n not in matched]
    if not (groups and others):
        return []
    return [
        f"These look like groups, of which Canvas names one member: {'; '.join(groups)}"
        f". No mark was filled in for: {'; '.join(others)}. To fill in every member, "
        "give `geoteach grade` a --roster with a column called group."
    ]
