"""Read a class list, and add what it knows to the submissions and the results."""

import warnings
from collections import defaultdict
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from pathlib import Path

from geoteach.errors import CourseError
from geoteach_course.grading.assignment import Assignment
from geoteach_course.grading.marks import some_of
from geoteach_course.grading.results.students import StudentResult
from geoteach_course.grading.submissions import Submission
from geoteach_course.lms import moodle
from geoteach_course.lms.people import (
    PERSON_COLUMNS,
    Person,
    match_groups,
    match_people,
    person_in,
)
from geoteach_course.lms.sheets import fold
from geoteach_course.notebooks import storage

# A zip's clock and a worksheet's may be in different time zones.
_ZONES = timedelta(hours=14)


def read_roster(path: Path) -> list[Person]:
    """Read a class list, or an LMS's grade sheet used as one."""
    header, rows = _read_list(path)
    people = [person for row in rows if (person := person_in(header, row))]
    if not people:
        raise CourseError(f"{path.name} lists nobody.")
    return people


def _read_list(path: Path) -> tuple[list[str], list[list[str]]]:
    from geoteach.tables import TableError, TableWarning, read_table

    problems = []
    # In a single column of names, the comma of "Doe, Jane" separates nothing.
    for separator in (None, "\t"):
        try:
            with warnings.catch_warnings(action="ignore", category=TableWarning):
                table = read_table(path, text=True, sep=separator)
        except TableError as error:
            problems.append(error.without_python)
            continue
        header = moodle.in_english(list(table.columns))
        if PERSON_COLUMNS & set(map(fold, header)):
            return header, table.fillna("").to_numpy().tolist()
        problems.append(
            f"{path.name} has no column of ids or names; its columns are: "
            f"{', '.join(header)}."
        )
    raise CourseError(
        f"{problems[0]} A roster is a CSV or Excel file whose first row names its "
        "columns, with one called id, username, email or name."
    )


def save_roster(assignment: Assignment, people: list[Person]) -> None:
    people_as_data = [asdict(person) for person in people]
    storage.write_json(assignment.state / "roster.json", {"people": people_as_data})


def load_roster(assignment: Assignment) -> list[Person]:
    roster = storage.read_json(assignment.state / "roster.json").get("people", [])
    return [Person(**person) for person in roster]


def record_times(
    assignment: Assignment,
    people: list[Person],
    submissions: dict[str, Submission],
    batch: int | None,
) -> list[str]:
    """Date an import (or else the newest) by a Moodle worksheet. Returns warnings."""
    times: dict[str, str] = defaultdict(str)
    for position, student in match_people(people, submissions.values()).items():
        times[student] = max(times[student], people[position].handed_in)
    outdated = []
    for student, time in times.items():
        submission = submissions[student]
        found = [
            each
            for each in submission.deliveries
            if each.lms == moodle.NAME and each.uploads and batch in (None, each.batch)
        ]
        if not (time and found):
            continue
        delivery = max(found, key=lambda each: each.recency)
        made = delivery.recency[1]
        if made and (datetime.fromisoformat(time) - _ZONES).timestamp() > made:
            outdated.append(submission.name)
            continue
        for upload in delivery.uploads:
            upload.handed_in = time
        submission.settle()
        submission.save(assignment)
    if not outdated:
        return []
    return [
        "The worksheet shows work handed in after the download was made, by "
        f"{some_of(outdated)}. Download the submissions again."
    ]


def with_roster(
    assignment: Assignment, results: list[StudentResult]
) -> list[StudentResult]:
    """Take names from the saved roster, and add groups' members and the missing.

    A member's row has the group's marks, and no submission. Rows are sorted by id.
    """
    most = assignment.lesson.max_score
    rows = {row.student: row for row in results}
    people = load_roster(assignment)
    submissions = [row.submission for row in results if row.submission]
    matched = match_people(people, submissions)
    members = match_groups(people, submissions)
    added = []
    for position, person in enumerate(people):
        student = person.row_id(rows)
        if position in members:
            group = rows[members[position]]
            group.name, group.is_group = person.group, True
            member = replace(group, student=student, name=person.name, submission=None)
            member.notes = [f"the mark of {person.group} ({group.student})"]
            added.append(replace(member, is_group=False))
        elif position not in matched:
            added.append(
                StudentResult(student, person.name, "missing", most, ["no submission"])
            )
        elif person.is_named:
            rows[matched[position]].name = person.name
    for student in rows.keys() - matched.values() if people else ():
        rows[student].notes.append("not on the roster")
    return sorted([*rows.values(), *added], key=lambda row: row.student.casefold())
