"""Find the table among its titles, blank rows, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

import pyarrow as pa

from geoteach.tables import numbers
from geoteach.tables.problems import TableError, examples

ROWS_SEARCHED = 200
_FIGURE = re.compile(r"[-+−(\s$£€]*\.?\d[-\d\s.,:/'%)$£€TZ+]*([eE][-+]?\d+)?")
_YEAR_OR_DATE = re.compile(r"(1[89]|20)\d\d([-/].*)?|\d\d?[-/.]\d\d?[-/.]\d+")
_UNIT = re.compile(
    r"[-–—=]+|[(\[]\D[^()]{0,20}[)\]]|[$£€%]|USD|EUR|GBP|°[CF]?|kg|ha|sq\.? ?(ft|m)"
    r"|([ck]?m|ft)\^?[2²]?"
)
_TOTAL = re.compile(r"(grand |sub)?totals?\b.{0,20}|sum:?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(sources?|notes?)\s*:|[#*©] ", re.IGNORECASE)


def is_figure(cell: str) -> bool:
    """Whether a cell looks like a number or a date rather than a label."""
    return len(cell) < 50 and bool(_FIGURE.fullmatch(cell.strip()))


def is_footnote(row: Sequence[str]) -> bool:
    return len(row) == 1 and bool(_FOOTNOTE.match(row[0]))


def locate_header(
    rows: Sequence[Sequence[str]], header_row: int | None, notes: list[str]
) -> tuple[int, list[str]]:
    """Return how many rows come before the data, and the header's cells."""
    filled = [{i for i, cell in enumerate(row) if cell.strip()} for row in rows]
    if not any(filled):
        raise TableError("it is empty.")
    if header_row is None:
        header = _find_header(rows, filled, notes)
        if header + 2 < len(rows) and _are_units(rows[header + 1], rows[header + 2 :]):
            notes.append(
                f"Row {header + 2} holds only units or dashes and is left out. Pass "
                f"header_row={header + 1} to keep it."
            )
            return header + 2, list(rows[header])
        header_row = header + 1
    if not 0 <= header_row <= len(rows):
        raise TableError(f"it has no row {header_row} to use as header_row.")
    return header_row, list(rows[header_row - 1]) if header_row else []


def _find_header(
    rows: Sequence[Sequence[str]], filled: list[set[int]], notes: list[str]
) -> int:
    """The first wide row, unless a better row of labels follows before the data."""
    used = [i for i, cells in enumerate(filled) if cells]
    widths = sorted(len(filled[i]) for i in used)
    typical = max(widths[len(widths) // 2], min(widths[-1], 2))
    figures = _columns_of_figures(rows, filled, used[len(used) // 2 :])

    def above_figures(i: int) -> list[str]:
        cells = (rows[i][column].strip() for column in sorted(figures & filled[i]))
        return [cell for cell in cells if cell.lower() not in numbers.MISSING]

    def is_wide(i: int) -> bool:
        # pandas leaves the name of its index blank.
        unnamed_index = filled[i] == {1} and 0 in filled[used[-1]]
        is_comment = rows[i][0].startswith("# ") and len(filled[i]) < typical
        return 2 * (len(filled[i]) + unnamed_index) > typical and not is_comment

    first = header = next((i for i in used if is_wide(i)), used[0])
    for i in used[used.index(first) + 1 : -1]:
        gain = len(filled[i]) - len(filled[header])
        starts_block = not filled[i - 1] and filled[i + 1]
        ends_block = filled[i - 1] and not filled[i + 1]
        if (cells := above_figures(i)) and not any(map(is_figure, cells)):
            if gain > 0 or (gain == 0 and starts_block):
                header = i
        elif len(filled[i]) >= typical and not ends_block:
            if not figures and gain > (0 if starts_block else len(filled[header])):
                header = i
            break
    _require_labels(above_figures(header), header + 1)
    if len(filled[first]) >= max(2, len(filled[header]) - 1) and first != header:
        notes.append(
            f"Row {header + 1} is taken as the column names, and the rows above it are "
            "left out. Pass header_row to confirm or change that."
        )
    return header


def _columns_of_figures(
    rows: Sequence[Sequence[str]], filled: list[set[int]], sample: list[int]
) -> set[int]:
    votes: Counter[int] = Counter()
    for i in sample:
        for column in filled[i]:
            votes[column] += 1 if is_figure(rows[i][column]) else -1
    return set(+votes)


def _are_units(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row such as "$", "(m)" or "---" stands above figures."""
    cells = {i: cell.strip() for i, cell in enumerate(row) if cell.strip()}
    if len(row) < 2 or not all(map(_UNIT.fullmatch, cells.values())):
        return False
    return any(i < len(r) and is_figure(r[i]) for r in below for i in cells)


def _require_labels(cells: list[str], row: int) -> None:
    """Refuse to lose a row of data as the header. Years and 1, 2, 3 can be names."""
    data = [c for c in cells if is_figure(c) and not _YEAR_OR_DATE.fullmatch(c)]
    counted = cells in ([str(n + k) for n in range(len(cells))] for k in (0, 1))
    if 2 * len(data) >= max(len(cells), 1) and not (counted and len(cells) > 2):
        raise TableError(
            f"row {row} holds values such as {examples(data)} where column names "
            f"should be; pass header_row={row} if they are the names, or header_row=0 "
            "if it has none."
        )


def count_footer(table: dict[str, pa.ChunkedArray], notes: list[str]) -> int:
    """Count the footnotes and the row of totals that end a table."""
    columns = list(table.values())
    length = len(columns[0]) if len(columns) > 1 else 0
    last = length - 1
    while last > 0:
        row = [str(column[last]) for column in columns if column[last].is_valid]
        if is_footnote(row):
            notes.append(f"The footnote {examples(row)} is left out.")
            last -= 1
            continue
        if _TOTAL.fullmatch(row[0]):
            if last > 1 and any(_sums_up(column[: last + 1]) for column in columns):
                notes.append(
                    f"The last row, {row[0]!r}, sums the rest and is left out."
                )
                last -= 1
            else:
                notes.append(f"The last row, {row[0]!r}, is kept: is it a total?")
        break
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
