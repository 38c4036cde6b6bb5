"""A file's bytes, read a block at a time, and what one pass over them shows."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from geoteach.tables.problems import MAX_CELLS, TableError, require_bytes_within_limit
from geoteach.tables.raw import BLOCK

# Commas come last, because they also occur in the numbers and names of other files.
SEPARATORS = "\t;|,"


@dataclass
class Source:
    content: Path | pa.Buffer
    compression: str | None = None

    @classmethod
    def from_path(cls, path: Path) -> "Source":
        require_bytes_within_limit(path.stat().st_size)
        with path.open("rb") as file:
            return cls(path, "gzip" if file.read(2) == b"\x1f\x8b" else None)

    def open(self) -> pa.NativeFile:
        return pa.input_stream(self.content, self.compression)

    def read(self) -> bytes:
        return b"".join(self.blocks())

    def as_utf8(self, encoding: str) -> "Source":
        if codecs.lookup(encoding).name == "utf-8":
            return self
        recoded = pa.BufferOutputStream()
        for text in codecs.iterdecode(self.blocks(), encoding):
            recoded.write(text.encode())
        return Source(recoded.getvalue())

    def signature(self) -> bytes:
        with self.open() as stream:
            return stream.read(4)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as stream:
            size = 0
            while block := stream.read(BLOCK):
                size += len(block)
                require_bytes_within_limit(size)
                yield block


@dataclass
class Survey:
    size: int = 0
    quoted: bool = False
    # From the first block that is not ASCII, however late it comes.
    telling_part: bytes = b""


def survey(source: Source) -> Survey:
    found, whole = Survey(), False
    telling: list[bytes] = []
    for block in source.blocks():
        found.size += len(block)
        found.quoted = found.quoted or b'"' in block
        # ASCII saved as UTF-16 has a zero in every other byte.
        if not whole and (telling or not block.isascii() or 0 in block[:2]):
            telling.append(block)
            # After two ASCII bytes, no character of UTF-8 or UTF-16 is cut in half.
            whole = block[-2:].isascii()
    found.telling_part = b"".join(telling)
    if found.size > MAX_CELLS:
        _require_cells_within_limit(source, found.size)
    return found


def _require_cells_within_limit(source: Source, unread: int) -> None:
    """Count roughly before parsing, because tiny cells swell many times in memory."""
    marks = f"\r\n{SEPARATORS}".encode()
    counts = np.zeros(len(marks), int)
    for block in source.blocks():
        codes = np.frombuffer(block, np.uint8)
        counts += [mark in block and np.count_nonzero(codes == mark) for mark in marks]
        unread -= len(block)
        cells = counts[:2].max() + counts[2:].max()
        if cells + unread <= MAX_CELLS:
            return
        if cells > MAX_CELLS:
            raise TableError(
                f"it has more than the limit of {MAX_CELLS:,} cells; split it, or "
                "query it with DuckDB."
            )
