"""How reading a table reports trouble, and the sizes that it refuses."""

import warnings
from collections.abc import Iterable

from geoteach.errors import CourseError

MAX_BYTES = 1_000_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000
NOT_A_TABLE = (
    "it is not a table in CSV, TSV or Excel form, or not in a usual encoding; open map "
    "files with geopandas.read_file, and save anything else as CSV UTF-8 or pass "
    "encoding."
)


class TableError(CourseError, ValueError):
    """A file or column cannot be read; the message says why and what to do."""


class TableWarning(UserWarning):
    """A column was left as text, or a row left out; the message says which."""


def warn(notes: Iterable[str]) -> None:
    """Warn at the line that called the public function."""
    for note in notes:
        warnings.warn(note, TableWarning, stacklevel=3)


def examples(values: Iterable[object]) -> str:
    """Quote the first three different values."""
    shown: dict[str, None] = {}
    for value in values:
        shown[repr(str(value)[:40])] = None
        if len(shown) == 3:
            break
    return ", ".join(shown)


def require_bytes_within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"it holds more than the limit of {MAX_BYTES / 1e6:,.0f} MB once "
            "unpacked; split it, or query it with DuckDB."
        )


def require_shape_within_limit(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise TableError(
            f"it spans at least {rows:,} rows and {columns:,} columns, past the limit "
            f"of {MAX_CELLS:,} cells or {MAX_COLUMNS:,} columns; split it, or delete "
            "stray cells far from the table."
        )
