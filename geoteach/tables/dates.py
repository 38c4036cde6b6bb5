"""Dates as people write them: "2024-07-19", "19/07/2024", "Jul 19, 2024 2:30 PM"."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from geoteach.tables.numbers import any_match, matches, to_series
from geoteach.tables.problems import examples

# Not `calendar.month_name`, which follows the computer's language.
_MONTH_NAMES = [
    *["january", "february", "march", "april", "may", "june", "july", "august"],
    *["september", "october", "november", "december"],
]
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for length in (3, 4, 9)
}
_PART = rf"\d{{1,2}}|{'|'.join(_MONTHS)}"
_GAP = r"(?:st|nd|rd|th)?(?:[-/]|[.,] ?| )"
_DATE = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<first>\d{{4}}|{_PART}){_GAP}(?P<second>{_PART}){_GAP}(?P<third>\d{{1,4}})"
    r"(?:(?:t|,? +)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<seconds>[0-5]\d(?:\.\d+)?))?\p{Zs}?(?P<half>[ap]m)?"
    r" ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?)?$"
)


def not_dates(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values that are neither null nor shaped like a date."""
    return text.filter(pc.invert(matches(text, f"(?i){_DATE}")))


def cast_iso(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cast dates as programs write them; raises ArrowInvalid on anything else."""
    first = text[pc.index(pc.is_valid(text), True).as_py()].as_py()
    zoned = any(mark in first[10:] for mark in "Z+-")
    return text.cast(pa.timestamp("us", "UTC" if zoned else None))


@dataclass
class Readings:
    """A column of dates read day first and month first; None where that fails."""

    by_dayfirst: dict[bool, pd.Series | None]
    order_matters: bool
    short_years: bool
    example: str

    @property
    def proves(self) -> bool | None:
        """Whether the day comes first, if only one order gives real dates."""
        valid = [key for key, dates in self.by_dayfirst.items() if dates is not None]
        return valid[0] if len(valid) == 1 else None


def read_both_ways(distinct: pa.Array, positions: pa.Array) -> Readings:
    """Read a column that `not_dates` accepts, given as positions among its values."""
    parts = pc.extract_regex(pc.ascii_lower(distinct), _DATE)
    first, second, third = (parts.field(name) for name in ("first", "second", "third"))
    year_first = matches(first, r"\d{4}")
    year = pc.if_else(year_first, first, third)
    left = pc.if_else(year_first, second, first)
    right = pc.if_else(year_first, third, second)
    short_years = any_match(year, r"^\d{1,3}$")
    years = _integers(year)
    years = years.mask(years < 69, years + 2000).mask(
        years.between(69, 99), years + 1900
    )
    month_left = pc.or_(year_first, pc.ascii_is_alpha(left)).to_pandas()
    month_right = pc.ascii_is_alpha(right).to_pandas()
    lefts, rights = _integers(left), _integers(right)
    clock, zoned = _time_of_day(parts)

    def read(dayfirst: bool) -> pd.Series | None:
        swap = ~month_left & (month_right | dayfirst)
        month, day = lefts.mask(swap, rights), rights.mask(swap, lefts)
        days = {"year": years, "month": month, "day": day}
        dates = pd.to_datetime(pd.DataFrame(days), errors="coerce") + clock
        if dates.isna().any() or zoned.nunique() > 1:
            return None
        stamps = pa.array(dates.dt.as_unit("us"))
        stamps = stamps.cast(pa.timestamp("us", "UTC" if zoned.any() else None))
        return to_series(pa.chunked_array([stamps.take(positions)]))

    order_matters = (~month_left & ~month_right & (lefts != rights)).any()
    both = {True: read(True), False: read(False)}
    return Readings(both, order_matters, short_years, examples(distinct[:1]))


def _integers(parts: pa.Array) -> pd.Series:
    codes, words = pd.factorize(parts.to_pandas())
    numbers = [_MONTHS.get(word) or int(word or 0) for word in words]
    return pd.Series(numbers).take(codes).reset_index(drop=True)


def _time_of_day(parts: pa.StructArray) -> tuple[pd.Series, pd.Series]:
    """Time since midnight, in UTC where a zone is given, and where one is."""
    half, zone = parts.field("half").to_pandas(), parts.field("zone").to_pandas()
    hour = _integers(parts.field("hour"))
    hour = hour.where(half == "", hour % 12 + 12 * (half == "pm"))
    offset = zone.map({name: _offset_minutes(name) for name in zone.unique()})
    minutes = 60 * hour + _integers(parts.field("minute")) - offset
    seconds = pc.utf8_lpad(parts.field("seconds"), 1, "0").cast("float64").to_pandas()
    microseconds = (1e6 * (60 * minutes + seconds)).round().astype("int64")
    return pd.to_timedelta(microseconds, unit="us"), zone != ""


def _offset_minutes(zone: str) -> int:
    if not zone.startswith(("+", "-")):
        return 0
    minutes = 60 * int(zone[1:3]) + int(zone[3:].lstrip(":") or 0)
    return -minutes if zone[0] == "-" else minutes
