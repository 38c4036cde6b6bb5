"""Have libraries tell a file's encoding and separator from the right parts of it."""

import csv
import re
from contextlib import suppress

import charset_normalizer

from geoteach.tables import layout
from geoteach.tables.problems import MAX_COLUMNS, NOT_A_TABLE, TableError
from geoteach.tables.source import SEPARATORS

# No text holds this, so each line stays whole.
_ONE_COLUMN = "\x1f"
_LONG_RUN = 10
_QUOTED = re.compile(r'(?<![^\t;|,\n ])"(?:[^"]++|"")*+"')


def encoding(telling_part: bytes) -> str:
    unmarked = {0: ["utf_16_be"], 1: ["utf_16_le"]}.get(telling_part[:2].find(0))
    match = charset_normalizer.from_bytes(
        telling_part,
        cp_isolation=unmarked or ["utf_8", "utf_16", "cp1252"],
        # The first that decodes it wins, however unlike prose the file is.
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise TableError(NOT_A_TABLE)
    return match.encoding


def separator(lines: list[str], header_row: int | None) -> str:
    sep = _sniff(lines)
    rows = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    filled = [row for row in rows if "".join(row).strip()]
    if not filled:
        return sep
    if _is_one_column(filled):
        return _ONE_COLUMN
    if (
        header_row is None
        and sep == ","
        and len(filled[0]) == 1
        and all(", " in line for line in lines[1:3])
        and not any(layout.is_figure(cell) for row in filled for cell in row)
    ):
        raise TableError(
            f"{filled[0][0]!r} could be a title or the name of the only column; pass "
            'header_row=2 for a title, or sep="\\t" for one column.'
        )
    return sep


def _sniff(lines: list[str]) -> str:
    """Ask the sniffer about the longest run of lines that it can make sense of.

    Titles and footnotes defeat it, and it takes apostrophes for quotation marks, so it
    is shown only the marks that could separate cells.
    """
    marks = re.sub(f"[^{SEPARATORS}\n]+", "", _QUOTED.sub("", "".join(lines)))
    rows = [row[: 2 * MAX_COLUMNS] for row in marks.split("\n") if row]
    below_titles = "".join(set().union(*rows[len(rows) // 2 :]))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    for length in range(_LONG_RUN, 0, -1):
        starts = range(len(rows) - length + 1)
        # The first long run holds the header; the first short one may be a title.
        for start in starts if length == _LONG_RUN else reversed(starts):
            with suppress(csv.Error):
                run = "\n".join(rows[start : start + length])
                return sniffer.sniff(run, below_titles).delimiter
    return ","


def _is_one_column(rows: list[list[str]]) -> bool:
    """Tell a name above values like 1,5 or "Smith, Jo" from a title above a table."""
    start = next((i for i, row in enumerate(rows) if len(row) > 1), None)
    if start is None or start == 0:
        return start is None
    body = rows[start:]
    mostly_whole = 2 * sum(len(row) == 1 for row in body) >= len(body)
    return mostly_whole or all(layout.is_figure(",".join(row)) for row in body)
