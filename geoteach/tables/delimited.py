"""Split a CSV or TSV file into cells."""

import csv
import io
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice

from geoteach.tables import footer, layout, regular, sniff
from geoteach.tables.cells import Cells, to_columns
from geoteach.tables.problems import (
    MAX_BYTES,
    NOT_A_TABLE,
    TableError,
    require_shape_within_limit,
)
from geoteach.tables.source import Source, survey


def read_cells(
    source: Source, sep: str | None, header_row: int | None, encoding: str | None
) -> Cells:
    found = survey(source)
    encoding = encoding or sniff.encoding(found.telling_part)
    csv.field_size_limit(MAX_BYTES)

    def lines() -> Generator[str, None, None]:
        with io.TextIOWrapper(source.open(), encoding) as stream:
            yield stream.readline().removeprefix("\ufeff")
            yield from stream

    head = list(islice(lines(), layout.ROWS_SEARCHED))
    opening = "".join(line[:1000] for line in head)
    if re.search(r'[\0-\x08]|^\s*(%PDF|<[?!]|<html|<table|\[?\s*\{\s*")', opening):
        raise TableError(NOT_A_TABLE)
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', head[0], re.IGNORECASE):
        sep = sep or declared[1]
    sep = sep or sniff.separator(head, header_row)
    searched = layout.ROWS_SEARCHED + (header_row or 0)
    # Closed on an error too, or Windows would not let the user mend the file.
    with closing(lines()) as opened:
        top = list(islice(_records(opened, sep), searched))
    rows = [row for _, row in top]
    if declared:
        rows[0] = []
    notes: list[str] = []
    skipped, header = layout.locate_header(rows, header_row, notes)
    starts_quoted = all(line.startswith('"') for line in head if line.strip())
    if header and starts_quoted and _lacks_a_name(header, rows[skipped:], sep):
        header.insert(0, "")
        notes.append(
            "Each row has one more value than the header, so the first column is "
            "taken as unnamed."
        )
    width = len(header) or max(map(len, rows))
    require_shape_within_limit(len(rows), width)
    lines_skipped = top[skipped - 1][0] if skipped else bool(declared)
    if (utf8 := source.as_utf8(encoding)) is not source:
        found = survey(utf8)
    columns = regular.read_columns(utf8, found, sep, lines_skipped, width)
    if columns is None:
        with closing(lines()) as rest:
            body = (pair for pair in _records(rest, sep) if pair[0] > lines_skipped)
            columns = to_columns(_fit(body, width, notes), width)
    return Cells(header, columns, sep, notes=notes)


def _records(lines: Iterable[str], sep: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's last line number, and its cells."""
    spanned: list[str] = []

    def remember() -> Iterator[str]:
        for line in lines:
            spanned.append(line)
            yield line

    reader = csv.reader(remember(), delimiter=sep, skipinitialspace=True)
    for row in reader:
        if len(spanned) > 1 and _swallows_rows(spanned, row, sep):
            line = reader.line_num - len(spanned) + 1
            raise TableError(
                f"a quotation mark in the row that starts on line {line} is not "
                "closed; close or remove it."
            )
        spanned.clear()
        yield reader.line_num, row


def _swallows_rows(lines: list[str], row: list[str], sep: str) -> bool:
    """Whether a row spans lines because of a stray quotation mark."""
    try:
        next(csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Two ditto marks, one above the other, enclose whole rows.
    return any(
        {cell[0], cell[-1]} <= {sep, "\n"}
        and 0 < cell.count(sep) == cell.count("\n") * (len(row) - 1)
        for cell in filter(None, row)
    )


def _lacks_a_name(header: list[str], body: list[list[str]], sep: str) -> bool:
    """R's write.table puts row names first, in quotation marks, under no name."""
    rows = [row for row in body if row]
    longer = all(len(row) == len(header) + 1 and row[-1].strip() for row in rows)
    return sep != "," and longer and len({row[0] for row in rows}) == len(rows) > 1


def _fit(
    records: Iterable[tuple[int, list[str]]], width: int, notes: list[str]
) -> Iterator[list[str]]:
    """Refuse rows that are longer than the header, and note those that are shorter."""
    short, footnotes = [], 0
    for line, row in records:
        if len(row) > width and "".join(row[width:]).strip():
            raise TableError(
                f"line {line} has {len(row)} values but the header has {width}; put "
                "quotation marks round any value that holds the separator, or pass "
                "sep or header_row."
            )
        if len(row) < width:
            if not "".join(row).strip():
                continue
            short.append(line)
            footnotes = footnotes + 1 if footer.is_footnote(row) else 0
        else:
            footnotes = 0
        yield row
    # Footnotes at the end have their own warning.
    if count := len(short) - footnotes:
        notes.append(
            f"Rows with fewer values than the header: {count:,}, the first on "
            f"line {short[0]}. Their last columns are missing."
        )
