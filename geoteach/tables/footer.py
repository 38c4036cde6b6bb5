"""Find the row of totals and the footnotes that end a table."""

import re
from collections.abc import Sequence

import pyarrow as pa

from geoteach.tables import numbers
from geoteach.tables.problems import examples

_TOTAL = re.compile(
    r"((grand |sub)?total[set]?|totaal|insgesamt|gesamt|summe)\b.{0,20}|sum:?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"(sources?|notes?)\s*:|[#*©] ", re.IGNORECASE)
_MOST_REMARKS = 20


def is_footnote(row: Sequence[str]) -> bool:
    return len(row) == 1 and bool(_FOOTNOTE.match(row[0]))


def count_rows(table: dict[str, pa.ChunkedArray], notes: list[str]) -> int:
    """Count the rows to leave out at the end."""
    columns = list(table.values())
    if len(columns) < 2 or (length := len(columns[0])) < 2:
        return 0

    def cells(i: int) -> list[str]:
        return [str(column[i]) for column in columns if column[i].is_valid]

    def sums_the_rest(i: int) -> bool:
        return i > 1 and any(_sums_up(column[: i + 1]) for column in columns)

    last = length - 1
    while last > 0 and is_footnote(cells(last)):
        last -= 1
    # Below a total, any lone cell is a footnote.
    nearby = range(last, max(0, last - _MOST_REMARKS), -1)
    closing = next((i for i in nearby if len(cells(i)) > 1), last)
    label = cells(closing)[0]
    is_total = _TOTAL.fullmatch(label) and sums_the_rest(closing)
    if is_total:
        last = closing
    for i in range(last + 1, length):
        notes.append(f"The footnote {examples(cells(i))} is left out.")
    if is_total:
        notes.append(f"The last row, {label!r}, sums the rest and is left out.")
        return length - last
    only_unlabelled = columns[0].null_count == 1 and not columns[0][last].is_valid
    for i in sorted({closing, last} - {0}):
        label = cells(i)[0]
        if _TOTAL.fullmatch(label) or (
            only_unlabelled and i == last and sums_the_rest(i)
        ):
            notes.append(f"The last row, {label!r}, is kept: is it a total?")
    return length - 1 - last


def _sums_up(column: pa.ChunkedArray) -> bool:
    text = numbers.blank_missing(column)
    for mark in ".,":
        if not len(numbers.not_numbers(text, mark)):
            values = numbers.to_numbers(text, mark).to_pandas().astype(float)
            total = values.iloc[-1]
            if abs(values.iloc[:-1].sum() - total) < 1e-6 * abs(total):
                return True
    return False
