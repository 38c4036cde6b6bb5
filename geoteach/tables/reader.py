"""From a path to a DataFrame."""

import codecs
import os
import zlib
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from geoteach.tables import (
    columns,
    delimited,
    footer,
    layout,
    problems,
    raw,
    settle,
    workbook,
)
from geoteach.tables.cells import Cells, tidy
from geoteach.tables.numbers import require_decimal_mark
from geoteach.tables.problems import TableError
from geoteach.tables.source import Source


def read_table(
    path: str | os.PathLike[str],
    *,
    text: bool | Collection[str] = False,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    sheet: str | int | None = None,
    header_row: int | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, gzipped or Excel file, however it was saved.

    Titles, empty rows and padding are dropped. A column becomes numbers, dates or
    booleans only if all its values are, and in only one way. Otherwise it stays text,
    with a `TableWarning` that names the argument to pass.

    Parameters
    ----------
    path : str or Path
        The file. Its contents, not its extension, decide how it is read.
    text : bool or list of str
        Columns to keep as text. True keeps them all, and any row of totals too.
        Only an empty cell is missing in a column of text.
    decimal : {".", ","}, optional
        The decimal mark, which settles what "1,200" means.
    dayfirst : bool, optional
        Whether "03/04/2024" is 3 April.
    sheet : str or int, optional
        A workbook's sheet, by name or counting from 0.
    header_row : int, optional
        The row of column names as a spreadsheet numbers it, from 1; 0 if none.
    sep : str, optional
        The character between values, if not a comma, semicolon, tab or bar.
    encoding : str, optional
        The file's encoding, if not UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    DataFrame

    Raises
    ------
    TableError
        If the file is missing, empty, damaged, too large or not a table.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "rents.csv")
    ...     _ = path.write_text("Rents in 2024\\n\\npostcode;rent\\n01067;1.200,50")
    ...     read_table(path)
      postcode    rent
    0    01067  1200.5
    """
    path = Path(os.path.expanduser(path))
    if decimal is not None:
        require_decimal_mark(decimal)
    if sep is not None and (len(sep.encode()) != 1 or sep in '"\r\n'):
        raise TableError(f'sep must be one character, such as ";", not {sep!r}.')
    if header_row is not None and not isinstance(header_row, Integral):
        raise TableError(f"header_row must be a number, such as 2, not {header_row!r}.")
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise TableError(
            f'encoding must be a name such as "cp1250", not {encoding!r}.'
        ) from None
    try:
        cells = _read_cells(path, sheet, header_row, sep, encoding, decimal)
    except TableError as error:
        raise TableError(f"Cannot read {path.name}: {error}") from None
    frame = _to_frame(cells, text, decimal, dayfirst)
    if cells.separator and sep is None and _is_spaced_table(frame):
        cells.notes.append(
            'There is one column. If spaces separate its values, pass sep=" ".'
        )
    problems.warn(cells.notes)
    return frame


def _to_frame(
    cells: Cells,
    text: bool | Collection[str],
    decimal: str | None,
    dayfirst: bool | None,
) -> pd.DataFrame:
    long = len(cells.columns[0]) >= raw.MANY_ROWS
    with ThreadPoolExecutor(pa.cpu_count() if long else 1) as pool:
        table = tidy(cells, pool)
        stored = {id(cells.columns[i]) for i in cells.stored_fractions}
        with_point = {name for name, column in table.items() if id(column) in stored}
        cells.columns.clear()
        as_text = _text_columns(text, list(table))
        if text is not True and (extra := footer.count_rows(table, cells.notes)):
            table = {name: column[:-extra] for name, column in table.items()}

        def judge(name: str) -> columns.Verdict:
            if name in as_text:
                return columns.Text()
            mark = decimal or ("." if name in with_point else None)
            verdict = columns.judge(table[name], mark)
            if isinstance(verdict, columns.Typed):
                del table[name]  # The next column can use its memory.
            return verdict

        names = list(table)
        verdicts = dict(zip(names, pool.map(judge, names), strict=True))
    return settle.to_frame(verdicts, table, dayfirst, cells.separator, cells.notes)


def _is_spaced_table(frame: pd.DataFrame) -> bool:
    if frame.shape[1] != 1 or frame.empty or frame.dtypes.iloc[0].kind != "O":
        return False
    names = frame.columns[0].split()
    rows = [str(line).split() for line in frame.iloc[: layout.ROWS_SEARCHED, 0]]
    return len(names) > 1 and all(
        len(row) == len(names) and layout.is_figure(row[-1]) for row in rows
    )


def _text_columns(text: bool | Collection[str], names: list[str]) -> set[str]:
    if isinstance(text, bool):
        return set(names if text else [])
    wanted = {text} if isinstance(text, str) else set(text)
    if unknown := sorted(wanted - set(names)):
        raise TableError(f"text names {unknown}, but the columns are {names}.")
    return wanted


def _read_cells(
    path: Path,
    sheet: str | int | None,
    header_row: int | None,
    sep: str | None,
    encoding: str | None,
    decimal: str | None,
) -> Cells:
    if path.is_dir():
        raise TableError("it is a folder; name a file inside it.")
    if path.is_fifo() or path.is_char_device():
        raise TableError("it is a pipe or a device; save its contents to a file.")
    try:
        source = Source.from_path(path)
        if source.signature() in (workbook.XLSX_SIGNATURE, workbook.XLS_SIGNATURE):
            return workbook.read_cells(source.read(), sheet, header_row, decimal)
        return delimited.read_cells(source, sep, header_row, encoding)
    except FileNotFoundError:
        raise TableError(f"there is no such file in {path.resolve().parent}.") from None
    except UnicodeError:
        raise TableError(
            "its text is in another encoding; pass encoding, or save it as CSV UTF-8."
        ) from None
    except (OSError, EOFError, zlib.error, BadZipFile, CalamineError) as error:
        # Arrow reports a damaged archive as an OSError with no number.
        if isinstance(error, OSError) and error.errno:
            reason = os.strerror(error.errno)
            raise TableError(f"{reason}; is it open in another program?") from None
        raise TableError(
            "it is damaged, cut short or locked with a password; download or save "
            "it again."
        ) from None
