"""The error and warning that reading a table gives, and the limits on its size."""

import re
from collections.abc import Iterable

from geoteach.errors import CourseError

MAX_BYTES = 1_000_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000
Notes = list[str | Warning]
_FOR_PYTHON = re.compile(r"; open map files|(?:[.;,]|,? or) [Pp]ass ")


class TableError(CourseError, ValueError):
    """A file or column cannot be read; the message says why and what to do."""

    @property
    def without_python(self) -> str:
        """The message for a command's user, who has no arguments to pass."""
        return _FOR_PYTHON.split(str(self))[0].rstrip(".") + "."


class TableWarning(UserWarning):
    """A column was left as text, or a row left out; the message says which."""


class ColumnWarning(TableWarning):
    """A column's type is in doubt."""


def examples(values: Iterable[object]) -> str:
    """Quote the first three different values."""
    return ", ".join(list(dict.fromkeys(repr(str(v)[:40]) for v in values))[:3])


def require_size(size: int = 0, rows: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES or rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        found = "once unpacked" if size else f"at {rows:,} rows and {columns:,} columns"
        raise TableError(
            f"{found} it is past the limit of {MAX_BYTES / 1e6:,.0f} MB, {MAX_CELLS:,} "
            f"cells or {MAX_COLUMNS:,} columns; split it, or delete any stray cells."
        )
