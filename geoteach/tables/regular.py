"""The quick way through a file whose rows all have the header's width."""

import codecs
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from geoteach.tables import raw
from geoteach.tables.problems import require_shape_within_limit
from geoteach.tables.source import Source, Survey


def read_columns(
    utf8: Source, found: Survey, sep: str, lines_skipped: int, width: int
) -> list[pa.ChunkedArray] | None:
    """Return the columns as text, or None if Arrow might split the file wrongly."""
    names = [str(i) for i in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            utf8.open(),
            pyarrow.csv.ReadOptions(
                column_names=names,
                skip_rows=lines_skipped,
                # Each block is a chunk of every column, and each chunk costs time.
                block_size=max(1 << 20, found.size // (8 * pa.cpu_count())),
            ),
            pyarrow.csv.ParseOptions(
                delimiter=sep,
                quote_char=found.quoted and '"',
                newlines_in_values=found.quoted,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                strings_can_be_null=True,
                null_values=[""],
            ),
        )
        # Arrow's own check visits every cell, though most columns are all ASCII.
        for column in table.columns if found.telling_part else []:
            if raw.has_above(column, "\x7f"):
                column.validate(full=True)
    except pa.ArrowInvalid:
        return None
    require_shape_within_limit(*table.shape)
    if len(table) < raw.MANY_ROWS:
        table = table.combine_chunks()
    if found.quoted and any(map(_may_be_split_wrongly, table.columns)):
        if not _quotes_pair_up(utf8, sep):
            return None
        return list(map(_plain_line_breaks, table.columns))
    return table.columns


def _may_be_split_wrongly(text: pa.ChunkedArray) -> bool:
    """Arrow lets a stray quotation mark swallow rows, and ignores one after a space."""
    return raw.has_below(text, "#") and raw.holds(text, b'\r\n"')


def _quotes_pair_up(utf8: Source, sep: str) -> bool:
    """Whether each quotation mark opens a cell, closes one, or is doubled inside it."""
    may_adjoin = np.isin(np.arange(256), list(f'{sep}\r\n"'.encode()))
    blocks = utf8.blocks()
    first = next(blocks).removeprefix(codecs.BOM_UTF8)
    window, inside = b"\n", 0
    for block in chain([first], blocks, [b"\n"]):
        # Each byte is judged once, when it has both its neighbours.
        window = window[-2:] + block
        codes = np.frombuffer(window, np.uint8)
        places = 1 + np.flatnonzero(codes[1:-1] == ord('"'))
        for outside in (places[inside::2] - 1, places[1 - inside :: 2] + 1):
            if not may_adjoin[codes[outside]].all():
                return False
        inside = (inside + len(places)) % 2
    return not inside


def _plain_line_breaks(text: pa.ChunkedArray) -> pa.ChunkedArray:
    if raw.holds(text, b"\r"):
        return pc.replace_substring_regex(text, "\r\n?", "\n")
    return text
