"""Numbers as people write them: "$1,200.00", "1.200,5", "(30)", "95%"."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from geoteach.tables import raw
from geoteach.tables.problems import TableError, examples

# Words for "no value". They count only among numbers and dates: NA is also Namibia.
MISSING = [
    *["", "-", "--", "–", "—", "−", ".", "..", "...", "?", ":"],
    *["na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "none", "\\n"],
    *["#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"],
]
CURRENCY = r"(?:(?:US|CA|AU|NZ|HK|MX|[ACRS])?\p{Sc}|USD|EUR|GBP|CHF|CAD|AUD|zł|Kč|kr)"
LARGEST_EXACT_FLOAT = 2**53
# The first rows, which settle most questions about a column at little cost.
SAMPLE = 200
# 1.200 or 1,200: a thousand in one country and about one in another.
_EITHER_WAY = r"^[^\d.,]*(?:\d+|[1-9]\d{0,2}[.,]\d{3})[^\d.,]*$"
_SPACE = r"\s\p{Zs}"


def parse_number(values: pd.Series, *, decimal: str = ".") -> pd.Series:
    """Turn numbers written as text into numbers.

    Currency signs, thousands separators, padding and percent signs are dropped, so
    "95%" is 95. Brackets mean a negative. A blank, a dash or "NA" is missing.

    Parameters
    ----------
    values : Series
        Text, numbers or a mixture.
    decimal : {".", ","}
        The decimal mark. The other one separates thousands.

    Returns
    -------
    Series
        Floats, indexed and named like ``values``; ``Int64`` for whole numbers too
        long for a float to hold exactly, up to 2**63.

    Raises
    ------
    TableError
        If any text is not a number, or currencies are mixed, with examples.

    Examples
    --------
    >>> parse_number(pd.Series(["$1,200.00", " 3,936 ", "(30)", "-"])).tolist()
    [1200.0, 3936.0, -30.0, nan]
    >>> parse_number(pd.Series(["1.200,5 €"]), decimal=",").tolist()
    [1200.5]
    """
    require_decimal_mark(decimal)
    values = pd.Series(values)
    if pd.api.types.is_numeric_dtype(values):
        return _floats_if_exact(values)
    as_text = values
    if decimal == "," and not pd.api.types.is_string_dtype(values):
        as_text = values.astype(object).map(_float_with_comma, na_action="ignore")
    text = pa.table({"text": as_text.astype("string")})["text"].cast(pa.string())
    text = blank_missing(pc.utf8_trim_whitespace(text))
    where = "The values hold" if values.name is None else f"{values.name!r} holds"
    wrong = not_numbers(text, decimal)
    if len(wrong):
        other = other_mark(decimal)
        advice = "Correct or remove that text first."
        if not len(not_numbers(wrong, other)):
            advice = f'If "{other}" is the decimal mark, pass decimal="{other}".'
        raise TableError(
            f"{where} text that is not a number in {len(wrong):,} of {len(text):,} "
            f"rows, such as {examples(wrong)}. {advice}"
        )
    if len(signs := currencies(text)) > 1:
        raise TableError(
            f"{where} more than one currency ({examples(signs)}). Parse the rows of "
            "each currency separately, then convert them."
        )
    numbers = _floats_if_exact(to_series(to_numbers(text, decimal)))
    return numbers.set_axis(values.index).rename(values.name)


def _floats_if_exact(numbers: pd.Series) -> pd.Series:
    whole = numbers.dtype.kind in "iu"
    too_long = whole and (numbers.abs() >= LARGEST_EXACT_FLOAT).any()
    return numbers.astype("Int64" if too_long else "float64")


def _float_with_comma(value: object) -> str:
    return value if isinstance(value, str) else str(value).replace(".", ",")


def require_decimal_mark(decimal: str) -> None:
    if decimal not in (".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')


def other_mark(decimal: str) -> str:
    return "," if decimal == "." else "."


def matches(text: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    return pc.match_substring_regex(text, pattern)


def any_match(text: pa.ChunkedArray, pattern: str) -> bool:
    parts = (text[:SAMPLE], text[SAMPLE:])
    return any(pc.any(matches(part, pattern)).as_py() for part in parts if len(part))


def all_match(text: pa.ChunkedArray, pattern: str) -> bool:
    parts = (text[:SAMPLE], text[SAMPLE:])
    found = (matches(part, pattern) for part in parts if len(part))
    return all(pc.all(part, min_count=0).as_py() for part in found)


def blank(text: pa.ChunkedArray, where: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(where, None, text) if pc.any(where).as_py() else text


def is_missing(text: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.is_in(pc.ascii_lower(text), pa.array(MISSING))


def blank_missing(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Make null the words that stand for no value."""
    return blank(text, is_missing(text))


def _number_pattern(decimal: str) -> str:
    point, group = f"[{decimal}]", f"[{other_mark(decimal)}'’\\p{{Zs}}]"
    # Groups are checked, so that "1,5" is never fifteen. India groups in twos.
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    if decimal == ",":
        whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?"
    gap, sign = f"[{_SPACE}]*", "[-+−–]"
    before, after = f"(?:{CURRENCY}{gap})?", f"(?:{gap}(?:{CURRENCY}|%))?"
    forms = [
        f"(?:{sign}{gap})?{before}{digits}{after}",
        f"{before}{sign}{gap}{digits}{after}",
        f"{before}{digits}-{after}",
        rf"{before}\({gap}{before}{digits}{after}{gap}\){after}",
        f"{before}[-–—]{after}",
        "[-+]?(?i:inf|infinity)",
    ]
    return f"^(?:{'|'.join(forms)})$"


def not_numbers(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """The values that are neither null nor a number with this decimal mark."""
    return text.filter(pc.invert(matches(text, _number_pattern(decimal))))


def currencies(text: pa.ChunkedArray) -> list[str]:
    """The different currency signs among written numbers."""
    signs = pc.unique(pc.utf8_trim(text, "0123456789.,'’+-−–—()% \u00a0\u202f\u2009"))
    signs = pc.struct_field(pc.extract_regex(signs, f"(?P<sign>{CURRENCY})"), "sign")
    return pc.unique(signs).drop_null().to_pylist()


def to_numbers(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Convert text that `not_numbers` accepts; to integers if it is all integers."""
    negative = matches(text, r"^\D*[-−–(]|\d-(?:\D|$)")
    digits = pc.replace_substring(text, other_mark(decimal), "")
    digits = pc.replace_substring(digits, ",", ".")
    digits = pc.utf8_trim(digits, "$£€%()+-−–— ")
    if any_match(digits, r"[^\d.]"):
        clutter = f"{CURRENCY}|[{_SPACE}'’]"
        digits = pc.replace_substring_regex(digits, clutter, "")
        digits = pc.utf8_trim(digits, "%()+-−–—")
    digits = pc.if_else(pc.equal(digits, ""), None, digits)
    numbers = cast_plain(digits)
    return pc.if_else(negative, pc.negate(numbers), numbers)


def cast_plain(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cast numbers as programs write them; raises ArrowInvalid on anything else."""
    with suppress(pa.ArrowInvalid):
        # A cast that fails is slow, so the first rows go ahead.
        text[:SAMPLE].cast(pa.int64())
        if not (has_mark(text, ".") or _has_hexadecimals(text)):
            return text.cast(pa.int64())
    text[:SAMPLE].cast(pa.float64())
    return text.cast(pa.float64())


def has_mark(text: pa.ChunkedArray, mark: str) -> bool:
    # A null cell can keep its bytes, such as the point of "n.a.".
    in_bytes = raw.holds(text, mark.encode())
    return in_bytes and (not text.null_count or any_match(text, f"[{mark}]"))


def _has_hexadecimals(text: pa.ChunkedArray) -> bool:
    """Arrow reads 0x1F as 31."""
    return raw.has_above(text, "W") and bool(
        pc.any(pc.starts_with(pc.ascii_lower(text), "0x")).as_py()
    )


def _too_long_for_floats(values: pd.Series) -> bool:
    ends = (end.reduce(values.to_numpy(), initial=0) for end in (np.fmin, np.fmax))
    return max(abs(float(end)) for end in ends) >= LARGEST_EXACT_FLOAT


def to_series(values: pa.ChunkedArray) -> pd.Series:
    """Integers with gaps become floats, as in pandas, unless that changes them."""
    series = pd.Series(raw.to_writable(values), copy=False)
    whole = pa.types.is_integer(values.type)
    if whole and values.null_count and _too_long_for_floats(series):
        return values.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get).copy()
    return series.dt.tz_localize("UTC") if getattr(values.type, "tz", None) else series


def fits_either_mark(text: pa.ChunkedArray) -> bool:
    """Whether any marks could be decimal marks or separate thousands."""
    return all_match(text, _EITHER_WAY)


def all_have_three_decimals(text: pa.ChunkedArray, values: pd.Series) -> bool:
    """The usual case of `fits_either_mark`, such as 52.520, found without a search."""
    if raw.has_above(text, "9"):
        return False
    sizes = values.abs()
    if sizes.min() < 1 or sizes.max() >= 1000:
        return False
    marks = pc.binary_slice(text.cast(pa.binary()), -4, -3)
    return pc.all(pc.equal(marks, b".")).as_py()


def are_codes(text: pa.ChunkedArray, values: pd.Series) -> bool:
    """Whether numbers would lose a leading zero, a dialling code or a digit."""
    if raw.has_leading_zeros(text):
        return True
    if raw.has_below(text, ",") and any_match(
        text.filter(pc.starts_with(text, "+")), r"^\+[\d ]{9,}$"
    ):
        return True
    return (
        values.dtype.kind == "f"
        and _too_long_for_floats(values)
        and any_match(text, r"^-?\d{16,}(\.0*)?$")
    )
