"""Quick looks at the bytes under a column, which spare slower checks."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

# Small enough to stay in the processor's cache.
BLOCK = 1 << 18
# With fewer, a call on a column costs more than its work, so threads and chunks hinder.
MANY_ROWS = 50_000


def _chunks(text: pa.ChunkedArray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each chunk's bytes, and the places where its cells start and end."""
    for chunk in filter(len, text.chunks):
        _, offsets, data = chunk.buffers()
        edges = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
        if edges[0] < edges[-1]:
            yield np.frombuffer(data, np.uint8), edges


def column_bytes(text: pa.ChunkedArray) -> Iterator[np.ndarray]:
    """Each chunk's cells as UTF-8, end to end. Null cells may add bytes."""
    return (data[edges[0] : edges[-1]] for data, edges in _chunks(text))


def holds(text: pa.ChunkedArray, any_of: bytes) -> bool:
    copies = (
        part[start : start + BLOCK].tobytes()
        for part in column_bytes(text)
        for start in range(0, len(part), BLOCK)
    )
    return any(byte in copy for copy in copies for byte in any_of)


def has_below(text: pa.ChunkedArray, character: str) -> bool:
    return any(part.min() < ord(character) for part in column_bytes(text))


def has_above(text: pa.ChunkedArray, character: str) -> bool:
    return any(part.max() > ord(character) for part in column_bytes(text))


def has_padding(text: pa.ChunkedArray) -> bool:
    """Whether a cell starts or ends with ASCII white space."""
    for data, edges in _chunks(text):
        cells = data[edges[0] : edges[-1]]
        if cells.min() <= ord(" "):
            places = edges - edges[0]
            ends = (cells.take(at, mode="clip") for at in (places, places - 1))
            if min(end.min() for end in ends) <= ord(" "):
                return True
    return False


def has_leading_zeros(text: pa.ChunkedArray) -> bool:
    """Whether a cell starts with a zero and another digit."""
    for data, edges in _chunks(text):
        starts = edges[:-1]
        zero = data.take(starts, mode="clip") == ord("0")
        if len(data) > 1 and zero.any():
            digit = data[1:].take(starts, mode="clip") - np.uint8(ord("0")) < 10
            if (zero & digit & (np.diff(edges) > 1)).any():
                return True
    return False


def to_writable(values: pa.ChunkedArray) -> np.ndarray:
    """Take over a new column's memory, which Arrow itself only lends read-only."""
    array = values.to_numpy()
    if array.flags.writeable or not len(array):
        return np.require(array, requirements="W")
    (chunk,) = values.chunks
    return np.frombuffer(chunk.buffers()[1], array.dtype, len(chunk), 8 * chunk.offset)
