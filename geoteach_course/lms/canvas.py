"""Canvas: the names in its downloads, its gradebook export and its feedback zip."""

import io
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

from geoteach_course.grading.submissions import Submission
from geoteach_course.lms.owner import Owner
from geoteach_course.lms.sheets import (
    MarkColumn,
    choose_column,
    fold,
    likely_columns,
    read_sheet,
)
from geoteach_course.notebooks import storage

NAME = "canvas"
LOOKS_LIKE = re.compile(r"(?:LATE_)?anon_\w+?_\d+_")
_ENDING = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
_NAMED = re.compile(r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_" + _ENDING)
_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<id>(?P<name>anon_[A-Za-z0-9]{5}))_" + _ENDING
)
# What Canvas adds to a name that the student has used before, in any assignment.
_DUPLICATE = re.compile(r"-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=\.|$)")
_ASSIGNMENT_COLUMN = re.compile(r"(.+) \(\d+\)")
_TOTAL = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")
# Rows of the gradebook that are not people, as `fold` spells them.
NOT_PEOPLE = ("pointspossible", "studenttest", "teststudent")
# Excused, and not assigned (or anonymous and not yet posted).
_PROTECTED = ("EX", "N/A")


def parse(name: str) -> re.Match[str] | None:
    return _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)


def is_download(names: list[str]) -> bool:
    """Whether names that look like Canvas's are so: each id belongs to one person.

    ``ann_2027_01_lab`` and ``bo_2027_01_lab`` are not, as both have the id 2027.
    """
    people = defaultdict(set)
    for found in filter(None, map(parse, names)):
        people[found["id"]].add(found["name"])
    return all(len(names) == 1 for names in people.values())


def owner_of(parts: tuple[str, ...]) -> Owner | None:
    found = parse(parts[0])
    anonymous = bool(found and found.re is _ANONYMOUS)
    if not found or (LOOKS_LIKE.match(parts[0]) and not anonymous):
        return None
    return Owner(
        found["id"],
        found["name"],
        "/".join((found["file"] or parts[0], *parts[1:])),
        NAME,
        order=int((found["attachment"] or "0")[:30]),
        late=bool(found["late"]),
        prefix=parts[0][: found.start("file")] if found["file"] else "",
        anonymous=anonymous,
        aliases=_earlier_names(found["file"] or "") if len(parts) == 1 else [],
    )


def _earlier_names(file: str) -> list[str]:
    """Return the names that a file may have had. It may also have had its own.

    >>> _earlier_names("helper-1-2.py"), _earlier_names("data-1.tar.gz")
    (['helper-1.py', 'helper.py'], ['data.tar.gz'])
    """
    shorter = _DUPLICATE.sub("", file, count=1)
    return [] if shorter == file else [shorter, *_earlier_names(shorter)]


def feedback_file(
    submission: Submission, stem: str, page: bytes
) -> tuple[str, bytes] | None:
    """Wrap a page for Re-Upload Submissions, if any file handed in can carry it.

    Canvas shows our file under the name of the student's, so it must be of that kind.
    """
    marked = submission.graded and submission.graded.stored
    attachments = [u for u in submission.uploads if u.prefix and "/" not in u.name]
    # Only the current attempt's files are sure to be known to Canvas.
    attachments.sort(key=lambda u: (u.attempt, u.stored == marked), reverse=True)
    for upload in attachments:
        name = storage.safe_name(upload.prefix) + stem
        ending = PurePosixPath(upload.name).suffix.lower()
        if ending == ".ipynb" or upload.stored == marked:
            return f"{name}.ipynb", _as_notebook(page.decode())
        if ending == ".zip":
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                archive.writestr(f"{stem}.html", page)
            return f"{name}.zip", packed.getvalue()
        if ending in (".html", ".htm"):
            return f"{name}.html", page
    return None


def _as_notebook(page: str) -> bytes:
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    # A notebook has no style sheet.
    line = "border-left: 4px solid #0072b2; padding-left: 12px"
    body = body.replace('<section class="cell theirs"', f'<section style="{line}"')
    pieces = re.split(r"(<[^>]*>)", body)
    # Jupyter would read two dollar signs as a formula.
    pieces[::2] = [
        text.replace("$", "<span>&#36;</span>").replace("\n", "&#10;")
        for text in pieces[::2]
    ]
    # Markdown leaves HTML alone up to the first empty line.
    source = f"<div>{' '.join(''.join(pieces).splitlines())}</div>"
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": source}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}).encode()


def mark_column(
    path: Path, lesson: str, max_score: float, column: str | None
) -> MarkColumn:
    """Read a gradebook export, and find the lesson's column or add one."""
    needed = [("Student", "ID"), ("LastName", "FirstName", "ID")]
    sheet = read_sheet(path, needed, "Canvas's Grades › Export")
    names = sheet.find("Student") or sheet.find("LastName") or 0
    possible = next((r for r in sheet.rows if fold(r[names]) == "pointspossible"), None)
    titles = {
        index: found[1]
        for index, name in enumerate(sheet.header)
        if (found := _ASSIGNMENT_COLUMN.fullmatch(name.strip()))
        and not _TOTAL.search(name)
    }
    # A column that we added earlier has no id.
    if (added := sheet.find(column or lesson)) is not None:
        titles.setdefault(added, sheet.header[added])
    if likely_columns(sheet, titles, lesson, column):
        target = choose_column(sheet, titles, lesson, column)
    else:
        target = len(sheet.header)
        sheet.header.append(column or lesson)
        for row in sheet.rows:
            row.insert(target, storage.as_cell(max_score) if row is possible else "")
        sheet.notes.append(
            f"No column is called {column or lesson}, so one was added; Canvas will "
            "ask which assignment it is. To fill another, name it with --column."
        )
    maxima = [possible[target].strip() if possible else ""] * len(sheet.rows)
    return MarkColumn(sheet, target, maxima, sheet.header, _PROTECTED)
