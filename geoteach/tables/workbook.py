"""Take the cells from one sheet of an Excel workbook."""

import io
import re
import warnings
import zipfile
from itertools import chain, islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from geoteach.tables import layout
from geoteach.tables.cells import Cells, to_columns
from geoteach.tables.problems import (
    TableError,
    require_bytes_within_limit,
    require_shape_within_limit,
)

XLSX_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')


def read_cells(
    data: bytes, sheet: str | int | None, header_row: int | None, decimal: str | None
) -> Cells:
    if data.startswith(XLSX_SIGNATURE):
        _require_within_limits(data)
    chosen = _choose(CalamineWorkbook.from_filelike(io.BytesIO(data)), sheet)
    values = chosen.to_python(skip_empty_area=False)
    rows = ([_as_text(value, decimal) for value in row] for row in values)
    top = list(islice(rows, layout.ROWS_SEARCHED + (header_row or 0)))
    notes: list[str] = []
    skipped, header = layout.locate_header(top, header_row, notes)
    width = len(top[0])
    fractional = {
        i for i in range(width) if any(_is_fraction(row[i]) for row in values[skipped:])
    }
    columns = to_columns(chain(top[skipped:], rows), width)
    return Cells(header, columns, stored_fractions=fractional, notes=notes)


def _require_within_limits(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far cell can exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        require_bytes_within_limit(sum(part.file_size for part in archive.infolist()))
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise TableError("it is a zip archive, not an Excel workbook; unzip it.")
        for part in archive.infolist():
            rows = columns = 0
            with archive.open(part) as stream:
                overlap = b""
                while block := stream.read(1 << 22):
                    if found := _FILLED_CELL.findall(overlap + block):
                        letters, digits = map(set, zip(*found, strict=True))
                        rows = max(rows, *map(int, digits))
                        columns = max(columns, *map(_column_number, letters))
                    overlap = block[-200:]
            require_shape_within_limit(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))


def _choose(book: CalamineWorkbook, sheet: str | int | None) -> CalamineSheet:
    names = book.sheet_names

    def load(name: str) -> CalamineSheet:
        with warnings.catch_warnings():
            # conda-forge's version lacks the argument that newer ones ask for.
            warnings.filterwarnings("ignore", "The default load_merged_cells")
            return book.get_sheet_by_name(name)

    if sheet is not None:
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            return load(names[sheet])
        for name in names:
            if name.strip().casefold() == str(sheet).strip().casefold():
                return load(name)
        raise TableError(f"it has no sheet {sheet!r}, only {names}.")
    shapes = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            loaded = load(about.name)
            shapes[about.name] = min(loaded.height, loaded.width)
    # A cover sheet or a page of notes is one column or one row.
    tables = [name for name, side in shapes.items() if side > 1]
    tables = tables or [name for name, side in shapes.items() if side]
    if not tables:
        raise TableError("it is empty.")
    if len(tables) > 1:
        raise TableError(
            f"it has tables on the sheets {tables}; choose one, as in "
            f"sheet={tables[0]!r}."
        )
    return loaded if loaded.name == tables[0] else load(tables[0])


def _is_fraction(value: object) -> bool:
    return isinstance(value, float) and not value.is_integer()


def _as_text(value: object, decimal: str | None) -> str:
    if not isinstance(value, float):
        return str(value)
    if value.is_integer() and abs(value) < 2**63:
        return str(int(value))
    return str(value).replace(".", decimal or ".")
