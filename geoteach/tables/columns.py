"""Decide what one column of text holds, from all its rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from geoteach.tables import dates, numbers, raw
from geoteach.tables.numbers import SAMPLE, all_match, any_match, matches
from geoteach.tables.problems import examples

# A number with a statistician's flag, such as "5 p" or "12*".
_FLAGGED = r"^[-\d.,]+( [a-z]+|\*+)$"


@dataclass
class Typed:
    values: pd.Series
    # The decimal mark that the values prove.
    mark: str | None = None


@dataclass
class Text:
    # What the user should hear, if the column looks like anything else.
    reason: str | None = None


@dataclass
class EitherMark:
    """Numbers such as 1.200, which the file's other columns may settle."""

    text: pa.ChunkedArray
    with_point: pd.Series
    # Programs write 1.250 beside 0.500, and people write 1.250 beside 500.
    by_program: bool


Verdict = Typed | Text | EitherMark | dates.Readings


def judge(text: pa.ChunkedArray, decimal: str | None) -> Verdict:
    if text.null_count == len(text):
        return Typed(numbers.to_series(text.cast(pa.float64())))
    opening = text[:SAMPLE].drop_null()
    missing = numbers.is_missing(opening)
    sample = opening.filter(pc.invert(missing))
    gaps = set(opening.filter(missing).to_pylist())
    if not len(sample):
        sample = numbers.blank_missing(text).drop_null()[:SAMPLE]
    if not len(sample):
        return Text()
    if plain := _plain(text, sample, gaps, decimal):
        return plain
    if decimal != "." and (plain := _plain_but_for_commas(text, sample, gaps)):
        return replace(plain, mark=None) if decimal else plain
    if all_match(sample, "(?i)^(true|false)$"):
        return _booleans(numbers.blank_missing(text))
    if not any_match(sample, r"\d"):
        return Text()
    if 2 * len(dates.not_dates(sample)) <= len(sample):
        return _dates(numbers.blank_missing(text))
    if any(2 * len(numbers.not_numbers(sample, m)) <= len(sample) for m in ".,"):
        return _written_numbers(numbers.blank_missing(text), decimal)
    return Text()


def _plain(
    text: pa.ChunkedArray, sample: pa.ChunkedArray, gaps: set[str], decimal: str | None
) -> Verdict | None:
    """Read numbers or dates as programs write them."""
    if decimal != "," or not numbers.has_mark(text, "."):
        with suppress(pa.ArrowInvalid):
            sample.cast(pa.float64())
            return _plain_numbers(*_cast(numbers.cast_plain, text, gaps), decimal)
    with suppress(pa.ArrowInvalid):
        dates.cast_iso(sample)
        return Typed(numbers.to_series(_cast(dates.cast_iso, text, gaps)[1]))
    return None


def _plain_but_for_commas(
    text: pa.ChunkedArray, sample: pa.ChunkedArray, gaps: set[str]
) -> Typed | None:
    """Read numbers such as 0,25, if they prove that the comma is a decimal mark."""
    if not all_match(sample, r"^-?\d+(,\d+)?$") or numbers.has_mark(text, "."):
        return None
    text, sample = (pc.replace_substring(part, ",", ".") for part in (text, sample))
    plain = _plain(text, sample, gaps, None)
    return Typed(plain.values, ",") if isinstance(plain, Typed) and plain.mark else None


def _cast(
    cast: Callable[[pa.ChunkedArray], pa.ChunkedArray],
    text: pa.ChunkedArray,
    gaps: set[str],
) -> tuple[pa.ChunkedArray, pa.ChunkedArray]:
    """The text without its words for no value, and what it casts to."""
    # Looking for all such words takes time, and a program uses only one.
    if gaps or not (raw.has_above(text, ":") and raw.holds(text, b"Nn#")):
        for word in gaps:
            text = numbers.blank(text, pc.equal(text, word))
        with suppress(pa.ArrowInvalid):
            return text, cast(text)
    text = numbers.blank_missing(text)
    return text, cast(text)


def _plain_numbers(
    text: pa.ChunkedArray, cast: pa.ChunkedArray, decimal: str | None
) -> Verdict:
    values = numbers.to_series(cast)
    if numbers.are_codes(text, values):
        return Text()
    mark = None
    if pa.types.is_floating(cast.type) and decimal is None:
        if numbers.fits_either_mark(text[:SAMPLE]):
            if numbers.all_have_three_decimals(text, values):
                return EitherMark(text, values, by_program=True)
            if numbers.fits_either_mark(text) and numbers.has_mark(text, "."):
                return _either_mark(text, values)
        mark = "." if numbers.has_mark(text, ".") else None
    return Typed(values, mark)


def _written_numbers(text: pa.ChunkedArray, decimal: str | None) -> Verdict:
    wrong = {m: numbers.not_numbers(text, m) for m in decimal or ".,"}
    marks = [mark for mark in wrong if not len(wrong[mark])]
    if not marks:
        fewest = min(wrong.values(), key=len)
        # Codes such as flat numbers mix 12 and 12A by design; 70O and 5K are not codes.
        if all_match(fewest, r"^(\d+[A-H]|[A-Z]+-?\d+)$") or (
            len(pc.unique(fewest)) > 20 and not all_match(fewest, _FLAGGED)
        ):
            return Text()
        return Text(
            f"it is mostly numbers, but also holds {examples(fewest)}. Correct that "
            "and use parse_number, or pass header_row if it is part of the header."
        )
    if raw.holds(text, b"-") and len(ends := text.filter(matches(text, r"^\d+-$"))):
        return Text(
            f"{examples(ends[:1])} could be a negative number or an open range. Use "
            "parse_number if it is negative."
        )
    units = numbers.currencies(text)
    percent = pc.match_substring(text, "%")
    if len(units) > 1 or pc.any(percent).as_py() != pc.all(percent).as_py():
        mixed = examples(units) if len(units) > 1 else "with and without %"
        return Text(f"its numbers are in different units ({mixed}).")
    values = numbers.to_series(numbers.to_numbers(text, marks[0]))
    if numbers.are_codes(text, values):
        return Text()
    if len(marks) == 1:
        return Typed(values, None if decimal else marks[0])
    if any_match(text, "[.,]") and not any_match(text, r"[$£] *\d+,"):
        return _either_mark(text, values)
    return Typed(values)


def _either_mark(text: pa.ChunkedArray, with_point: pd.Series) -> EitherMark:
    return EitherMark(text, with_point, not any_match(text, r",|^\D*\d\d+\D*$"))


def _dates(text: pa.ChunkedArray) -> Verdict:
    coded = pc.dictionary_encode(text.combine_chunks())
    if len(wrong := dates.not_dates(coded.dictionary)):
        return Text(f"it is mostly dates, but also holds {examples(wrong)}.")
    return dates.read_both_ways(coded.dictionary, coded.indices)


def _booleans(text: pa.ChunkedArray) -> Verdict:
    lower = pc.ascii_lower(text)
    true = pc.equal(lower, "true")
    if not pc.all(pc.or_(true, pc.equal(lower, "false"))).as_py():
        return Text()
    if text.null_count:
        return Typed(true.to_pandas(types_mapper={pa.bool_(): pd.BooleanDtype()}.get))
    return Typed(true.to_pandas())
