"""Find the first difference between an answer and what was expected.

Each function returns a phrase that follows the words "Your answer", or None.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from geoteach.check import forms
from geoteach.check.forms import is_number, is_sequence, show

Rows = Literal["by_label", "in_order", "by_position", "any_order"]
Table: TypeAlias = pd.Series | pd.DataFrame


@dataclass(frozen=True)
class Rules:
    """What counts as the same, and whether a message may show the expected value."""

    rtol: float = 1e-5
    atol: float = 1e-9
    rows: Rows = "by_label"
    extra_columns: bool = False
    ignore_case: bool = False
    reveal: bool = False


def difference(value: Any, expected: Any, rules: Rules) -> str | None:
    """Describe the first way in which ``value`` is not ``expected``."""
    if isinstance(expected, Table):
        return _table_difference(value, expected, rules)
    if isinstance(expected, Mapping):
        return _mapping_difference(value, expected, rules)
    if isinstance(expected, Set):
        if not (isinstance(value, Set) or is_sequence(value)):
            return forms.wrong_kind(value, set)
        return forms.member_difference(value, expected, "items", rules.reveal, False)
    if is_sequence(expected):
        return _sequence_difference(value, expected, rules)
    return _scalar_difference(value, expected, rules)


def _scalar_difference(value: Any, expected: Any, rules: Rules) -> str | None:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    collection = is_sequence(value) or isinstance(value, pd.DataFrame | Mapping | Set)
    if collection or (value is None and not pd.isna(expected)):
        return forms.wrong_kind(value, type(expected))
    if _same(value, expected, rules):
        return None
    return f"is {_contrast(value, expected, rules)}"


def _same(value: Any, expected: Any, rules: Rules) -> bool:
    if is_sequence(expected) or is_sequence(value):
        return difference(value, expected, rules) is None
    if pd.isna(value) or pd.isna(expected):
        return bool(pd.isna(value) and pd.isna(expected))
    if isinstance(value, Integral) and isinstance(expected, Integral):
        return bool(value == expected)
    if is_number(value) and is_number(expected):
        # A count or an id is exact, however large it is.
        rtol = 0 if isinstance(expected, Integral) else rules.rtol
        return bool(np.isclose(float(value), float(expected), rtol, rules.atol))
    if hasattr(value, "geom_type") and hasattr(expected, "geom_type"):
        # Relative to the coordinates, so that it suits degrees and metres alike.
        slack = rules.atol + 1e-8 * np.abs(expected.bounds).max()
        near = value.normalize().equals_exact(expected.normalize(), slack)
        return bool(near or value.equals(expected))
    if rules.ignore_case and isinstance(value, str) and isinstance(expected, str):
        return value.strip().casefold() == expected.strip().casefold()
    return bool(value == expected)


def _contrast(value: Any, expected: Any, rules: Rules) -> str:
    """Set one wrong value beside the right one, as far as that may be shown."""
    if isinstance(value, str) and is_number(expected) and not pd.isna(expected):
        return f"the text {show(value)}, where we need a number."
    numbers = is_number(value) and is_number(expected)
    ending = f"but should be {show(expected)}" if rules.reveal else "which is not right"
    hint = ""
    if numbers and np.isclose(float(value), float(expected), rtol=0.005, atol=0):
        hint = "" if isinstance(expected, Integral) else " If you rounded, do not."
    return f"{show(value)}, {ending}.{hint}"


def _mapping_difference(value: Any, expected: Mapping, rules: Rules) -> str | None:
    if not isinstance(value, Mapping | pd.Series):
        return forms.wrong_kind(value, dict)
    if fault := forms.member_difference(
        value.keys(), expected, "keys", rules.reveal, rules.extra_columns
    ):
        return fault
    for key, wanted in expected.items():
        if fault := difference(value[key], wanted, rules):
            return f"under the key {show(key)} {fault}"
    return None


def _sequence_difference(value: Any, expected: Any, rules: Rules) -> str | None:
    if isinstance(value, pd.DataFrame):
        value = value.to_numpy()
    if not is_sequence(value):
        return forms.wrong_kind(value, type(expected))
    if isinstance(value, np.ndarray) and isinstance(expected, np.ndarray):
        fault = forms.shape_difference(value.shape, expected.shape, rules.reveal)
    else:
        fault = forms.shape_difference((len(value),), (len(expected),), rules.reveal)
    if fault:
        return fault
    have, want = list(value), list(expected)
    if rules.rows == "any_order":
        have, want = sorted(have, key=_sort_key), sorted(want, key=_sort_key)
    if all(map(pd.api.types.is_scalar, have + want)):
        suspects = _unequal_positions(pd.Series(have), pd.Series(want), rules)
    else:
        suspects = list(range(len(want)))
    for position in suspects:
        if fault := difference(have[position], want[position], rules):
            return f"at position {position} {fault}"
    return None


def _sort_key(item: Any) -> tuple:
    """Order anything, so that rounding noise and missing values do not matter."""
    if is_sequence(item):
        return (3, tuple(map(_sort_key, item)))
    if pd.isna(item):
        return (0, 0)
    return (1, float(f"{float(item):.9g}")) if is_number(item) else (2, str(item))


def _table_difference(value: Any, expected: Table, rules: Rules) -> str | None:
    unlabelled = rules.rows in ("by_position", "any_order")
    if unlabelled and isinstance(expected, pd.Series) and is_sequence(value):
        value = value if isinstance(value, pd.Series) else pd.Series(list(value))
    if fault := _table_form_difference(value, expected, rules):
        return fault
    if isinstance(expected, pd.Series):
        have, want = value.to_frame("value"), expected.to_frame("value")
    else:
        have, want = value[list(expected.columns)], expected
    if rules.rows == "any_order":
        have, want = _sorted_rows(have), _sorted_rows(want)
    elif not unlabelled and not have.index.equals(want.index):
        if fault := _label_difference(have.index, want.index, rules):
            return fault
        have = have.iloc[positions_of(want.index, have.index)]
    for name in want.columns:
        for row in _unequal_positions(have[name], want[name], rules):
            found, wanted = have[name].iloc[row], want[name].iloc[row]
            if not _same(found, wanted, rules):
                column = "" if expected.ndim == 1 else f", column {show(name)},"
                place = f"in row {show(have.index[row])}{column}"
                return f"{place} is {_contrast(found, wanted, rules)}"
    return None


def _table_form_difference(value: Any, expected: Table, rules: Rules) -> str | None:
    if fault := forms.kind_difference(value, type(expected)):
        return fault
    if isinstance(expected, pd.DataFrame):
        # Column names belong to the question, so they are never a secret.
        if fault := forms.member_difference(
            value.columns, expected.columns, "columns", True, rules.extra_columns
        ):
            return fault
        if value.columns.has_duplicates:
            return "has two columns with the same name."
    crs = getattr(expected, "crs", None)
    if crs is not None and (fault := forms.crs_difference(value, crs)):
        return fault
    return forms.length_difference(len(value), len(expected), "row", rules.reveal)


def _numbered(index: pd.Index) -> list[tuple[Any, int]]:
    """Make labels unique by counting repeats; all missing labels are alike."""
    seen: dict[Any, int] = {}
    numbered = []
    for label in index:
        key = None if pd.isna(label) is True else label
        seen[key] = seen.get(key, 0) + 1
        numbered.append((key, seen[key]))
    return numbered


def positions_of(labels: pd.Index, index: pd.Index) -> list[int]:
    """Find where each label stands in ``index``; -1 where it is absent."""
    lookup = {key: position for position, key in enumerate(_numbered(index))}
    return [lookup.get(key, -1) for key in _numbered(labels)]


def _label_difference(have: pd.Index, want: pd.Index, rules: Rules) -> str | None:
    positions = positions_of(want, have)
    if -1 in positions:
        fault = forms.member_difference(have, want, "index labels", rules.reveal, False)
        return fault or "repeats the wrong index labels."
    if rules.rows == "in_order" and positions != sorted(positions):
        return "has the right rows, but not in the order that we asked for."
    return None


def _sorted_rows(table: pd.DataFrame) -> pd.DataFrame:
    keys = [_sort_key(row) for row in table.itertuples(index=False, name=None)]
    return table.iloc[sorted(range(len(keys)), key=keys.__getitem__)]


def _unequal_positions(have: pd.Series, want: pd.Series, rules: Rules) -> list[int]:
    """Rule out in bulk the rows that agree; the rest need a look one by one."""
    have, want = pd.Series(have.array), pd.Series(want.array)
    both_missing = (have.isna() & want.isna()).to_numpy()
    if pd.api.types.is_float_dtype(want) and pd.api.types.is_numeric_dtype(have):
        found, wanted = (s.to_numpy(float, na_value=np.nan) for s in (have, want))
        agree = np.isclose(found, wanted, rules.rtol, rules.atol)
    else:
        agree = (have.astype(object) == want.astype(object)).to_numpy()
    return np.flatnonzero(~(agree | both_missing)).tolist()
