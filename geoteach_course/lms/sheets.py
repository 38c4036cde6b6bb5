"""An LMS's grade sheet as plain rows, so that what we do not fill stays as it was."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import charset_normalizer

from geoteach.errors import CourseError
from geoteach_course.notebooks import storage

# Words that a lab's title may have beside the lesson's own.
_LAB_WORDS = {"lab", "practical", "assignment", "exercise", "homework", "week"}


@dataclass
class Sheet:
    """A grade sheet, as text. ``notes`` says what the instructor should know."""

    header: list[str]
    rows: list[list[str]]
    filled: int = 0
    column: str = ""
    notes: list[str] = field(default_factory=list)

    def find(self, name: str) -> int | None:
        """Return the position of the first column called ``name``."""
        folded = list(map(fold, self.header))
        return folded.index(fold(name)) if fold(name) in folded else None

    def write(self, path: Path) -> None:
        storage.write_text_rows(path, [self.header, *self.rows])


@dataclass
class MarkColumn:
    """Where a lesson's marks go in a sheet.

    ``maxima`` has each row's highest mark, ``header`` the column names by which people
    are recognised, and ``protected`` the entries (in capitals) that no mark replaces.
    """

    sheet: Sheet
    position: int
    maxima: list[str]
    header: list[str]
    protected: Collection[str] = ()


def likely_columns(
    sheet: Sheet, titles: dict[int, str], lesson: str, column: str | None
) -> list[int]:
    """Return the columns that ``column`` names, or that may be the lesson's.

    ``titles`` has the title of each column that takes marks, by position.
    """
    if not column:
        return [i for i, title in titles.items() if _words(lesson) & _words(title)]
    exact = [i for i in titles if sheet.header[i].strip() == column.strip()]
    return exact or [
        i for i in titles if fold(column) in (fold(titles[i]), fold(sheet.header[i]))
    ]


def choose_column(
    sheet: Sheet, titles: dict[int, str], lesson: str, column: str | None
) -> int:
    """Return the column to fill, or stop and list the candidates if it is not sure."""
    if not titles:
        raise CourseError(
            "No column of this sheet takes points. Export it again with the lab's "
            "column, and leave the headings as they are. Its columns are: "
            f"{', '.join(sheet.header)}."
        )
    likely = sure = likely_columns(sheet, titles, lesson, column)
    if not column:
        own = _words(lesson)
        labs = [i for i in likely if _words(titles[i]) <= own | _LAB_WORDS]
        whole = [i for i in likely if own <= _words(titles[i])]
        named = [i for i in likely if fold(titles[i]) == fold(lesson)]
        sure = named or (whole if whole == labs else [])
    if len(sure) == 1:
        return sure[0]
    candidates = "; ".join(f'"{sheet.header[i]}"' for i in likely or titles)
    raise CourseError(
        f"It is not certain which column is {column or lesson}, so none was filled. "
        f"Name it with --column. The candidates are: {candidates}."
    )


def _words(title: str) -> set[str]:
    """Split a title into words and numbers, so that 06_knn is found in "Lab 6: kNN"."""
    return {word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", title.casefold())}


def read_sheet(path: Path, layouts: Sequence[Collection[str]], origin: str) -> Sheet:
    """Read a CSV file whose header is the first row with all of a layout's columns.

    ``origin`` tells the instructor where the right file comes from.
    """
    tables = [_rows(path, separator, origin) for separator in ",;\t"]
    if not any(tables):
        raise CourseError(f"{path.name} is empty. Give the file from {origin}.")
    wanted = [set(map(fold, layout)) for layout in layouts]
    for rows in tables:
        for number, header in enumerate(rows):
            if len(header) > 1 and any(map(set(map(fold, header)).issuperset, wanted)):
                below = [
                    row + [""] * (len(header) - len(row)) for row in rows[number + 1 :]
                ]
                return Sheet(header, below)
    widest = Sheet(max((row for rows in tables for row in rows[:1]), key=len), [])
    needed = layouts[0]
    absent = [name for name in needed if widest.find(name) is None] or list(needed)
    raise CourseError(
        f"{path.name} has no column called {absent[0]}. Give the file from "
        f"{origin}. Its columns are: {', '.join(widest.header)}."
    )


def _rows(path: Path, separator: str, origin: str) -> list[list[str]]:
    """Return the rows that are not empty."""
    encodings = ["utf_8", "utf_16", "cp1252"]
    # No threshold: rows of commas and marks look like noise beside prose.
    text = charset_normalizer.from_path(
        path, cp_isolation=encodings, threshold=10
    ).best()
    problem = f"{path.name} cannot be read as CSV. Give the CSV file from {origin}."
    if text is None:
        raise CourseError(problem)
    try:
        rows = csv.reader(io.StringIO(str(text), newline=""), delimiter=separator)
        return list(filter(any, rows))
    except csv.Error as error:
        raise CourseError(f"{problem} ({error})") from None


def fold(text: str) -> str:
    """Reduce text to its letters and digits, with no case or accents.

    >>> fold("Núñez, José")
    'nunezjose'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
