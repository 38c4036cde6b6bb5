"""A table's cells as columns of text, trimmed and named."""

import unicodedata
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice, zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from geoteach.tables import numbers, raw
from geoteach.tables.problems import require_shape_within_limit

# Accents and Hangul stored in pieces, byte-order marks, and unusual spaces.
_LOOK_ALIKE = r"[\pM\x{1100}-\x{11ff}\x{feff}]|[^\PZ ]"
# Their first bytes in UTF-8, which few European, Russian or Chinese letters share.
_LOOK_ALIKE_STARTS = b"\xc2\xcc\xcd\xd2\xea\xef\xf0\xf3" + bytes(range(0xD6, 0xE4))


@dataclass
class Cells:
    """A table's header cells, and the text below them; an empty cell is null."""

    header: list[str]
    columns: list[pa.ChunkedArray]
    separator: str | None = None
    # Columns where a workbook stores a fraction, whose mark is therefore known.
    stored_fractions: set[int] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def to_columns(rows: Iterable[Sequence[str]], width: int) -> list[pa.ChunkedArray]:
    """Turn rows of at most `width` cells into columns, a batch at a time."""
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    rows, count = iter(rows), 0
    while batch := list(islice(rows, 5_000)):
        count += len(batch)
        require_shape_within_limit(count, width)
        blank = [""] * len(batch)
        transposed = zip_longest(*batch, fillvalue="")
        for column in chunks:
            column.append(_blank_empty(pa.array(next(transposed, blank), pa.string())))
    return [pa.chunked_array(column, pa.string()) for column in chunks]


def tidy(cells: Cells, pool: Executor) -> dict[str, pa.ChunkedArray]:
    """Trim the cells, drop what is empty, and name each column once."""
    columns = cells.columns
    for i, column in enumerate(pool.map(_trim, columns)):
        columns[i] = column
    if all(column.null_count for column in columns):
        has_value = reduce(pc.or_, map(pc.is_valid, columns))
        if not pc.all(has_value).as_py():
            columns[:] = pool.map(lambda column: column.filter(has_value), columns)
    names = [" ".join(_plain(cell).split()) for cell in cells.header]
    taken, repeats, table = set(names), dict.fromkeys(names, 1), {}
    for i, (given, column) in enumerate(zip_longest(names, columns)):
        if not given and column.null_count == len(column):
            continue
        name = stem = given or f"column_{i + 1}"
        while name in table or (name != given and name in taken):
            repeats[stem] = repeats.get(stem, 1) + 1
            name = f"{stem}_{repeats[stem]}"
        table[name] = column
    return table


def _trim(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if _has_look_alikes(column):
        distinct = pc.unique(column).drop_null()
        plain = pa.array([_plain(text).strip() for text in distinct.to_pylist()])
        return _blank_empty(pc.take(plain, pc.index_in(column, distinct)))
    if raw.has_padding(column):
        return _blank_empty(pc.ascii_trim_whitespace(column))
    return column


def _has_look_alikes(column: pa.ChunkedArray) -> bool:
    if not (raw.has_above(column, "\x7f") and raw.holds(column, _LOOK_ALIKE_STARTS)):
        return False
    # Without its ASCII, UTF-8 is still UTF-8.
    letters = [part[part > 127].tobytes() for part in raw.column_bytes(column)]
    return numbers.any_match(pa.array(letters, pa.string()), _LOOK_ALIKE)


def _blank_empty(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return numbers.blank(column, pc.equal(column, ""))


def _plain(text: str) -> str:
    """Make text that looks the same compare equal, so that joins find it."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "")
