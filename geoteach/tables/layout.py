"""Find a table's header among its titles, blank rows and units."""

import re
from collections import Counter
from collections.abc import Sequence

from geoteach.tables import numbers
from geoteach.tables.problems import TableError, examples

ROWS_SEARCHED = 200
_FIGURE = re.compile(r"[-+−(\s$£€]*\.?\d[-\d\s.,:/'%)$£€TZ+]*([eE][-+]?\d+)?")
_YEAR_OR_DATE = re.compile(r"(1[89]|20)\d\d([-/].*)?|\d\d?[-/.]\d\d?[-/.]\d+")
_UNIT = re.compile(
    r"[-–—=]+|[(\[]\D[^()]{0,20}[)\]]|[$£€%]|USD|EUR|GBP|°[CF]?|kg|ha|sq\.? ?(ft|m)"
    r"|([ck]?m|ft)\^?[2²]?"
)


def is_figure(cell: str) -> bool:
    """Whether a cell looks like a number or a date rather than a label."""
    return len(cell) < 50 and bool(_FIGURE.fullmatch(cell.strip()))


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

    first_gap = next((i for i in used[:-1] if i + 1 not in used), -1) + 1

    def above_figures(i: int) -> dict[int, str]:
        cells = {
            column: rows[i][column].strip() for column in sorted(figures & filled[i])
        }
        return {
            c: cell for c, cell in cells.items() if cell.lower() not in numbers.MISSING
        }

    def width(i: int) -> int:
        # pandas leaves the name of its index blank.
        return len(filled[i]) + (filled[i] == {1} and 0 in filled[used[-1]])

    def is_wide(i: int) -> bool:
        is_comment = rows[i][0].startswith("# ") and len(filled[i]) < typical
        # Such as "Units :" beside "Persons".
        colons = [
            rows[i][column].rstrip().endswith(":") for column in sorted(filled[i])
        ]
        is_remark = is_comment or (colons == [True, False] and i < first_gap)
        return 2 * width(i) > typical and not is_remark

    first = header = next((i for i in used if is_wide(i)), used[0])
    for i in used[used.index(first) + 1 : -1]:
        gain = len(filled[i]) - len(filled[header])
        starts_block = not filled[i - 1] and filled[i + 1]
        ends_block = filled[i - 1] and not filled[i + 1]
        if (cells := above_figures(i)) and not any(map(is_figure, cells.values())):
            if gain > 0 or (gain == 0 and starts_block):
                header = i
        elif len(filled[i]) >= typical and not ends_block:
            if not figures and gain > (0 if starts_block else len(filled[header])):
                header = i
            break
    _require_labels(above_figures(header), rows[header + 1 :], header + 1)
    passed_over = first != header and width(first) >= max(2, len(filled[header]) - 1)
    if passed_over or (not figures and _has_rival_text(rows, filled, header)):
        notes.append(
            f"Row {header + 1} is taken as the column names, and any rows above it are "
            "left out. Pass header_row to confirm or change that."
        )
    return header


def _has_rival_text(
    rows: Sequence[Sequence[str]], filled: list[set[int]], header: int
) -> bool:
    """With no figures to stand above, a header's neighbours can look as good as it."""
    above = (
        [rows[header - 1][column] for column in filled[header - 1]] if header else []
    )
    below = filled[header + 1] if header + 1 < len(filled) else set()
    is_overhung = max(below, default=0) > max(filled[header])
    return is_overhung or (len(above) > 1 and not any(map(is_figure, above)))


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


def _require_labels(
    cells: dict[int, str], below: Sequence[Sequence[str]], row: int
) -> None:
    """Refuse to lose a row of data as the header. Years and 1, 2, 3 can be names."""

    def is_data(column: int, cell: str) -> bool:
        if not _YEAR_OR_DATE.fullmatch(cell):
            return is_figure(cell)
        under = (other[column].strip() for other in below if column < len(other))
        alike = map(_YEAR_OR_DATE.fullmatch, filter(is_figure, under))
        return bool(next(alike, None)) and all(alike)

    labels = list(cells.values())
    data = [cell for column, cell in cells.items() if is_data(column, cell)]
    counted = labels in ([str(n + k) for n in range(len(labels))] for k in (0, 1))
    if 2 * len(data) >= max(len(labels), 1) and not (counted and len(labels) > 2):
        raise TableError(
            f"row {row} holds values such as {examples(data)} where column names "
            f"should be; pass header_row={row} if they are the names, the number of "
            "the row that has them, or header_row=0 if none has."
        )
