"""Put the columns together, and let the clear ones settle those that are unclear."""

import re

import pandas as pd
import pyarrow as pa

from geoteach.tables import numbers
from geoteach.tables.columns import EitherMark, Text, Typed, Verdict
from geoteach.tables.dates import Readings
from geoteach.tables.numbers import SAMPLE, any_match, matches

_DATE_NAME = re.compile(r"(?i:(?<![a-z])(date|datum|when|timestamp)(?![a-z]))|Date")
_AXIS_NAMES = [
    re.compile(f"(?<![a-z])({names})(?![a-z])", re.IGNORECASE)
    for names in ("lat|latitude", "lon|lng|long|longitude")
]


def to_frame(
    verdicts: dict[str, Verdict],
    texts: dict[str, pa.ChunkedArray],
    dayfirst: bool | None,
    separator: str | None,
    notes: list[str],
) -> pd.DataFrame:
    """`texts` holds the cells of each column that is not yet `Typed`."""
    marks = {v.mark for v in verdicts.values() if isinstance(v, Typed) and v.mark}
    orders = {
        v.proves
        for v in verdicts.values()
        if isinstance(v, Readings) and v.proves is not None and not v.short_years
    }
    axes = [set(filter(pattern.search, verdicts)) for pattern in _AXIS_NAMES]
    degrees = set().union(*axes) if all(axes) else set()
    done = {}
    for name, verdict in verdicts.items():
        if isinstance(verdict, EitherMark):
            possible = _possible_marks(verdict, marks, separator, name in degrees)
            verdict = _settle_numbers(verdict, possible)
        if isinstance(verdict, Readings):
            verdict = _settle_dates(verdict, dayfirst, orders)
        if isinstance(verdict, Text):
            done[name] = texts[name].to_pandas()
            if verdict.reason:
                notes.append(f"Column {name!r} is left as text: {verdict.reason}")
            continue
        done[name] = verdict.values
        if _are_day_counts(name, verdict.values):
            notes.append(
                f"Column {name!r} may hold dates as Excel's counts of days. If so, "
                'use pd.to_datetime(column, unit="D", origin="1899-12-30").'
            )
    return pd.DataFrame(done, copy=False)


def _possible_marks(
    column: EitherMark, proved: set[str], separator: str | None, are_degrees: bool
) -> set[str]:
    """The decimal marks that the evidence allows; a wrong one errs a thousandfold."""
    written = {mark for mark in ".," if numbers.has_mark(column.text, mark)}
    if are_degrees:
        return written  # Degrees never run to thousands.
    marks = proved or ({"."} if separator == "," and column.by_program else set())
    # Semicolons hint at decimal commas, whatever pasted coordinates may show.
    if separator == ";" and marks != {","}:
        return set()
    if separator == "," and marks == {","} and "." in written:
        return set()
    # Money seldom has three decimals.
    if marks & written and any_match(column.text[:SAMPLE], numbers.CURRENCY):
        return set()
    return marks


def _settle_numbers(column: EitherMark, marks: set[str]) -> Typed | Text:
    text = column.text
    if marks == {"."}:
        return Typed(column.with_point)
    if marks == {","}:
        return Typed(numbers.to_series(numbers.to_numbers(text, ",")))
    value = text.filter(matches(text, "[.,]"))[0].as_py()
    return Text(
        f"the mark in {value!r} could be a decimal mark or separate thousands. "
        'Name the decimal mark with decimal="." or decimal=",".'
    )


def _settle_dates(
    readings: Readings, given: bool | None, orders: set[bool]
) -> Typed | Text:
    dayfirst = readings.proves if given is None else given
    if dayfirst is None and len(orders) == 1:
        dayfirst = min(orders)
    read, value = readings.by_dayfirst[bool(dayfirst)], readings.example
    if read is None:
        return Text(
            f"it holds dates such as {value}, but some do not exist or are written "
            "in another order or time zone. Check them, and dayfirst."
        )
    if readings.short_years and given is None:
        return Text(
            f"{value} has no four-digit year. If the year comes last and lies in "
            "1969–2068, pass dayfirst=True or dayfirst=False."
        )
    if dayfirst is None and readings.order_matters:
        return Text(
            f"in dates such as {value} either the day or the month could come "
            "first. Pass dayfirst=True or dayfirst=False."
        )
    return Typed(read)


def _are_day_counts(name: str, column: pd.Series) -> bool:
    """Whether a column named as a date holds Excel's numbers for 1954 to 2064."""
    if column.dtype.kind not in "if" or not _DATE_NAME.search(name):
        return False
    known = column.dropna()
    return len(known) > 0 and known.between(20_000, 60_000).all()
