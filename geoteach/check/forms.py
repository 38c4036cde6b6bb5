"""Say how an answer's form (type, shape, columns, labels, CRS) is wrong."""

import difflib
import inspect
import textwrap
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from pandas.api.types import is_bool_dtype
from pandas.api.typing import DataFrameGroupBy, Resampler, Rolling, SeriesGroupBy

Rows = Literal["by_label", "in_order", "by_position", "any_order"]
Table: TypeAlias = pd.Series | pd.DataFrame
_SEQUENCES = (list, tuple, range, np.ndarray, pd.Series, pd.Index, ExtensionArray)
_MOST_SHOWN = 12
# Another slip can always give the same value, so no cause is stated as a fact.
LIKELY = "One common cause: "
NO_ROWS = "A condition, or a join, matched no row."


@dataclass(frozen=True)
class Rules:
    """What counts as the same, and what a message may show."""

    rtol: float = 1e-5
    atol: float = 1e-9
    rows: Rows = "by_label"
    extra_columns: bool = False
    ignore_case: bool = False
    allow_rounding: bool = True
    typed_by_hand: bool = False  # The expected numbers may lack their last digits.
    find_cause: bool = True  # It is slow, and a foreseen mistake needs none.
    reveal: bool = False  # The expected value may be shown.
    quote: bool = False  # The answer's own values and labels may be shown.


@dataclass(frozen=True)
class Fault:
    """A difference, in words that follow "Your answer", and its likely cause."""

    text: str
    cause: str = ""
    level: Literal["kind", "shape", "labels", "value"] = "value"

    def at(self, place: str) -> "Fault":
        return replace(self, text=f"{place} {self.text}")

    def because(self, cause: str) -> "Fault":
        return replace(self, cause=cause or self.cause)


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal | np.bool_)


def is_flag(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def is_missing(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def is_sequence(value: Any) -> bool:
    return isinstance(value, _SEQUENCES) and getattr(value, "ndim", 1) > 0


def unwrapped(value: Any) -> Any:
    """Take the value out of an array of one, which pandas 2 and 3 type differently."""
    if isinstance(value, np.ndarray) and value.size == 1:
        return value.ravel()[0]
    return value[0] if isinstance(value, ExtensionArray) and len(value) == 1 else value


def show(value: Any) -> str:
    """Write a value as briefly as a student would."""
    if is_missing(value):
        return "a missing value"
    if isinstance(value, np.number | np.bool_ | np.str_):
        value = value.item()
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, float):
        return f"{value:.0f}" if 1e7 <= abs(value) < 1e15 else f"{value:.7g}"
    text = repr(value) if isinstance(value, str) else " ".join(str(value).split())
    return text if len(text) <= 60 else f"{text[:57]}..."


def show_name(name: Any) -> str:
    return f"`{name}`" if isinstance(name, str) else show(name)


def show_some(values: Iterable[Any], most: int = 4) -> str:
    shown = list(values)
    more = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(map(show_name, shown[:most])) + more


def is_small_table(value: Any) -> bool:
    return isinstance(value, pd.DataFrame) and all(np.less_equal(value.shape, (12, 7)))


def show_table(table: pd.DataFrame) -> str:
    """Write a table indented, which keeps its lines from being wrapped."""
    text = table.to_string(max_colwidth=30) if len(table) else "(no rows)"
    return textwrap.indent(text, "  ")


def show_whole(value: Any) -> str | None:
    """Write a collection on one line, or give None if it is too large for that."""
    if isinstance(value, pd.DataFrame):
        return None
    if not (is_sequence(value) or isinstance(value, Mapping | Set)):
        return "NaN" if is_missing(value) else show(value)
    if len(value) > _MOST_SHOWN:
        return None
    labelled = isinstance(value, Mapping | pd.Series)
    pairs = value.items() if labelled else enumerate(value)
    parts = []
    for label, item in pairs:
        if (part := show_whole(item)) is None:
            return None
        parts.append(f"{show(label)}: {part}" if labelled else part)
    text = ("{%s}" if labelled else "[%s]") % ", ".join(parts)
    return text if len(text) <= 160 else None


def kind_name(kind: type) -> str:
    if issubclass(kind, bool | np.bool_):
        return "True or False"
    if issubclass(kind, Real):
        return "a number"
    if issubclass(kind, str):
        return "text"
    if issubclass(kind, np.ndarray | ExtensionArray):
        return "an array"
    if kind.__name__ == "builtin_function_or_method":
        return "a function"
    return f"{'an' if kind.__name__[0] in 'AEIOUaeiou' else 'a'} {kind.__name__}"


def wrong_kind(value: Any, kind: type) -> Fault:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    found = "None" if value is None else kind_name(type(value))
    found = "a class" if inspect.isclass(value) else found
    text = f"is {found}, but we asked for {kind_name(kind)}."
    return Fault(text, _kind_cause(value, kind), "kind")


def _kind_cause(value: Any, kind: type) -> str:
    single = issubclass(kind, Real | str | np.bool_)
    if value is None:
        return (
            "If it comes from a function, does that always reach a `return`? "
            "`print(...)`, `.sort()` and `inplace=True` also give None."
        )
    if inspect.isclass(value):
        return "Add brackets after the name of the class, to make an object from it."
    if inspect.isroutine(value) and not inspect.isfunction(value):
        return "It has not been called. Add brackets after its name, as in `.mean()`."
    if isinstance(value, DataFrameGroupBy | SeriesGroupBy | Resampler | Rolling):
        return "The groups still need a summary, such as `.mean()` or `.size()`."
    if isinstance(value, tuple) and len(value) == 1:
        return "A comma at the end of a line makes a tuple. Is there one to remove?"
    if isinstance(value, str) and issubclass(kind, Real) and kind is not bool:
        return "Give the number itself, with no quotation marks, formatting or unit."
    if isinstance(value, pd.Series | list) and single and len(value) == 1:
        way = ".iloc[0]" if isinstance(value, pd.Series) else "[0]"
        return f"It holds one value. Take that value out with `{way}`."
    if isinstance(value, pd.Series) and issubclass(kind, pd.DataFrame):
        if is_bool_dtype(value):
            return "It holds True or False for each row. `table[mask]` keeps the rows."
        return (
            "This is one column, and we need the table. To change a column, write "
            '`table["name"] = ...`. A list of names, `table[[...]]`, gives a table.'
        )
    if isinstance(value, pd.DataFrame) and issubclass(kind, pd.Series):
        if value.shape[1] == 1:
            return 'It has one column. Select it with single brackets: `table["name"]`.'
        return (
            "Select the one column that we asked for, with its labels in the index. "
            'Use one pair of brackets: `table["name"]`.'
        )
    if isinstance(value, Set) and kind is dict:
        return 'Each value in a dict needs a key, as in `{"name": value}`.'
    is_flat = isinstance(value, Mapping) and all(map(np.isscalar, value.values()))
    if is_flat and kind is pd.Series:
        return "`pd.Series(...)` turns a dict into a Series."
    if isinstance(value, list | np.ndarray) and kind is pd.Series:
        return "`pd.Series(values, index=...)` gives the values their row labels."
    return ""


def kind_difference(value: Any, kind: type) -> Fault | None:
    if kind in (int, float):
        fits = is_number(unwrapped(value)) and not is_flag(value)
    elif kind is bool:
        fits = is_flag(unwrapped(value))
    elif kind in (list, tuple, np.ndarray):
        fits = is_sequence(value)
    else:
        fits = isinstance(unwrapped(value) if kind is str else value, kind)
    return None if fits else wrong_kind(value, kind)


def length_difference(have: int, want: int, unit: str, rules: Rules) -> Fault | None:
    if have == want:
        return None
    found = f"has {have:,} {unit if have == 1 else unit + 's'}"
    side = "many" if have > want else "few"
    if rules.reveal:
        text = f"{found}, but should have {want:,}."
    elif rules.quote:
        text = f"{found}, which is too {side}."
    else:
        text = f"has too {side} {unit}s."
    return Fault(text, level="shape")


def row_difference(
    value: Any, want: int, rules: Rules, *, may_repeat: bool = False
) -> Fault | None:
    """Compare the number of rows, and notice rows that a join has repeated."""
    fault = length_difference(len(value), want, "row", rules)
    if not fault or not isinstance(value, Table):
        return fault
    if len(value) == 0:
        return fault.because(NO_ROWS)
    different = len(value.index.unique())
    if different == len(value) and value.ndim == 2 and not _all_numbers(value):
        different = len(value.astype(str).drop_duplicates())
    if different == want and not may_repeat:
        counts = f"You have {len(value):,} rows but only {different:,} different ones."
        repeated = counts if rules.quote else "Some rows are repeated."
        return fault.because(
            f"{repeated} If you use a join, it gives a row for each match."
        )
    return fault


def _all_numbers(table: pd.DataFrame) -> bool:
    """Say whether two rows could well be the same by chance."""
    return table.select_dtypes("number").shape == table.shape


def shape_difference(
    have: tuple[int, ...], want: tuple[int, ...], rules: Rules
) -> Fault | None:
    if len(have) == len(want) == 1:
        return length_difference(have[0], want[0], "value", rules)
    if have == want:
        return None
    if rules.reveal:
        text = f"has shape {have}, not {want}."
    else:
        text = f"has the wrong shape{f', {have}' if rules.quote else ''}."
    cause = ""
    if have == (*want, 1):
        cause = "It is a table of one column. `.ravel()` makes an array flat."
    elif have == want[::-1]:
        cause = "Are the rows and columns swapped? `.T` swaps them back."
    elif len(have) < len(want):
        cause = "A dimension is lost. Check the `axis=` of any sum or mean."
    return Fault(text, cause, "shape")


def member_difference(
    have: Iterable[Any], want: Iterable[Any], noun: str, rules: Rules, *, extra: bool
) -> Fault | None:
    """Compare labels as sets; ``extra`` allows more than were asked for."""
    present, wanted = (dict.fromkeys(map(label_key, side)) for side in (have, want))
    missing = [label for label in wanted if label not in present]
    others = [label for label in present if label not in wanted]
    faults = []
    if missing:
        faults.append(
            f"lacks these {noun}: {show_some(missing)}"
            if rules.reveal
            else f"lacks some of the {noun} that we asked for"
        )
    if others and not extra:
        listed = f": {show_some(others)}" if rules.quote else ""
        faults.append(f"has {noun} that we did not ask for{listed}")
    if not faults:
        return None
    return Fault(
        "; and it ".join(faults) + ".", _near_miss(others, missing, rules), "labels"
    )


def label_key(label: Any) -> Any:
    """Make all missing labels alike, in any level of an index."""
    if isinstance(label, tuple):
        return tuple(map(label_key, label))
    return None if is_missing(label) else label


def _near_miss(others: list[Any], missing: list[Any], rules: Rules) -> str:
    for wanted in missing[:_MOST_SHOWN]:
        for found in others[: 4 * _MOST_SHOWN]:
            if advice := _spelling_advice(found, wanted):
                pair = f"You have `{found!r}` where we need `{wanted!r}`. "
                return (pair if rules.reveal else "") + advice
    return ""


def _spelling_advice(found: Any, wanted: Any) -> str:
    ours, theirs = (str(label).strip().casefold() for label in (wanted, found))
    if isinstance(found, str) != isinstance(wanted, str):
        return "One label is text and the other is not." if ours == theirs else ""
    if not isinstance(found, str):
        return ""
    if ours == theirs:
        return "Capital letters and spaces matter in a name."
    if theirs in (f"{ours}_{side}" for side in ("x", "y", "left", "right")):
        return "A join adds an ending to a column that is in both tables."
    numbered = [c for c in ours if c.isdigit()] != [c for c in theirs if c.isdigit()]
    alike = difflib.SequenceMatcher(None, ours, theirs).ratio() > 0.8
    return "Check the spelling." if alike and not numbered else ""


def column_difference(
    value: pd.DataFrame, columns: Iterable[Any], rules: Rules, *, extra: bool
) -> Fault | None:
    wanted = list(columns)
    # Column names belong to the question, unless they come from a hidden test's data.
    named = replace(rules, reveal=rules.reveal or rules.quote)
    fault = member_difference(value.columns, wanted, "columns", named, extra=extra)
    if not fault:
        return None
    if set(wanted) <= set(value.index) and not set(wanted) & set(value.columns):
        return fault.because("The rows and columns are swapped. `.T` swaps them back.")
    if set(wanted) & set(value.index.names) - set(value.columns):
        return fault.because("It is in the index. `.reset_index()` makes it a column.")
    return fault


def index_cause(value: Any, labels: Iterable[Any]) -> str:
    """Say where the labels went, if a table's rows are merely numbered."""
    wanted = list(labels)
    if isinstance(value, Table) and len(value) == 0:
        return NO_ROWS
    numbered = isinstance(value, Table) and value.index.equals(
        pd.RangeIndex(len(value))
    )
    if not numbered or len(value) != len(wanted) or set(wanted) == set(value.index):
        return ""
    if isinstance(value, pd.DataFrame):
        for _, column in value.items():
            if set(map(str, column)) == set(map(str, wanted)):
                return (
                    "The row labels are in a column. Leave out `reset_index()`, "
                    "or move them to the index with `set_index`."
                )
    return (
        "Your rows are numbered 0, 1, 2 and so on, and need their labels. "
        "`reset_index`, `merge` and a new Series without `index=` all lose them."
    )


def crs_difference(value: Any, crs: Any, rules: Rules) -> Fault | None:
    from pyproj import CRS

    wanted = CRS.from_user_input(crs)
    found = getattr(value, "crs", None)
    if found is not None and found.equals(wanted, ignore_axis_order=True):
        return None
    has = "has no CRS" if found is None else f"has the CRS {found.name}"
    text = f"{has}, but should be in {wanted.name}."
    cause = (
        "" if found is None else "Give `.to_crs(...)` that CRS, and keep its result."
    )
    return Fault(text if rules.quote else "is not in the right CRS.", cause)
