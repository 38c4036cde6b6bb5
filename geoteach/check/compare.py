"""Find the first difference between an answer and what was expected, and its cause."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_bool_dtype, is_float_dtype, is_scalar

from geoteach.check import forms
from geoteach.check.arithmetic import fewest_decimals, is_rounded, numeric_cause
from geoteach.check.forms import (
    Fault,
    Rules,
    Table,
    is_flag,
    is_missing,
    is_number,
    is_sequence,
    show,
    show_name,
)

_NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal", "boolean")


def difference(value: Any, expected: Any, rules: Rules) -> Fault | None:
    """Describe the first way in which ``value`` is not ``expected``."""
    if isinstance(expected, Table):
        return _table_difference(value, expected, rules)
    if isinstance(expected, Mapping):
        return _mapping_difference(value, expected, rules)
    if isinstance(expected, Set):
        if not (isinstance(value, Set) or is_sequence(value)):
            return forms.wrong_kind(value, set)
        return forms.member_difference(value, expected, "items", rules, extra=False)
    if is_sequence(expected):
        return _sequence_difference(value, expected, rules)
    return _scalar_difference(forms.unwrapped(value), expected, rules)


def _scalar_difference(value: Any, expected: Any, rules: Rules) -> Fault | None:
    if is_sequence(value) or isinstance(value, pd.DataFrame | Mapping | Set):
        return forms.wrong_kind(value, type(expected))
    if _same(value, expected, rules):
        return None
    if not is_missing(expected) and not _is_like(value, expected):
        return forms.wrong_kind(value, type(expected))
    have, want = (pd.Series([item], dtype=object) for item in (value, expected))
    if not _wrong_positions(have, want, rules):
        return None
    return Fault(_contrast(value, expected, rules), _cause(have, want, rules))


def _is_like(value: Any, expected: Any) -> bool:
    if value is None or callable(value):
        return False
    if is_missing(value):
        return True
    if is_number(expected):
        return is_number(value) and is_flag(value) == is_flag(expected)
    return isinstance(value, str) or not isinstance(expected, str)


def _same(value: Any, expected: Any, rules: Rules) -> bool:
    if (
        type(value) is type(expected)
        and type(value) in (int, str)
        and value == expected
    ):
        return True  # The commonest case, in columns of thousands.
    if is_sequence(expected) or is_sequence(value):
        return difference(value, expected, rules) is None
    if is_missing(value) or is_missing(expected):
        return is_missing(value) and is_missing(expected)
    if isinstance(value, Integral) and isinstance(expected, Integral):
        return bool(value == expected)
    if is_number(value) and is_number(expected):
        # A count or an id is exact, however large it is.
        rtol = 0 if isinstance(expected, Integral) else rules.rtol
        near = np.isclose(float(value), float(expected), rtol, rules.atol)
        return bool(near) or (rules.typed_by_hand and _is_typed_as(value, expected))
    if hasattr(value, "geom_type") and hasattr(expected, "geom_type"):
        # Relative to the coordinates, so that it suits degrees and metres alike.
        slack = rules.atol + 1e-8 * np.abs(expected.bounds).max()
        near = value.normalize().equals_exact(expected.normalize(), slack)
        return bool(near or value.equals(expected))
    if rules.ignore_case and isinstance(value, str) and isinstance(expected, str):
        return value.strip().casefold() == expected.strip().casefold()
    return bool(value == expected)


def _is_typed_as(value: Any, typed: Any) -> bool:
    """Say whether two numbers agree in three or more digits, where one then stops."""
    if isinstance(typed, Integral) or not np.isclose(float(value), typed, 1e-3, 0):
        return False
    for short, long in ((float(typed), float(value)), (float(value), float(typed))):
        whole, _, decimals = np.format_float_positional(abs(short)).partition(".")
        digits = len((whole + decimals).lstrip("0"))
        if digits >= 3 and abs(short - long) < 0.999 * 10.0 ** -len(decimals):
            return True
    return False


def _contrast(value: Any, expected: Any, rules: Rules) -> str:
    """Set one wrong value beside the right one, as far as they may be shown."""
    if not rules.quote:
        return "is not right."
    text = "the text " if isinstance(value, str) and is_number(expected) else ""
    ending = f"but should be {show(expected)}" if rules.reveal else "which is not right"
    return f"is {text}{show(value)}, {ending}."


def _mapping_difference(value: Any, expected: Mapping, rules: Rules) -> Fault | None:
    if not isinstance(value, Mapping | pd.Series):
        return forms.wrong_kind(value, dict)
    if fault := forms.member_difference(
        value.keys(), expected, "keys", rules, extra=rules.extra_columns
    ):
        return fault
    for key, wanted in expected.items():
        if fault := difference(value[key], wanted, rules):
            return fault.at(f"under the key {show_name(key)}") if rules.quote else fault
    return None


def _sequence_difference(value: Any, expected: Any, rules: Rules) -> Fault | None:
    if isinstance(value, pd.DataFrame):
        value = value.to_numpy()
    if not is_sequence(value):
        return forms.wrong_kind(value, type(expected))
    wrapped = isinstance(value, tuple) and len(value) == 1 and is_sequence(value[0])
    if wrapped and len(value[0]) == len(expected) > 1:
        return forms.wrong_kind(value, list)
    if isinstance(value, np.ndarray) and isinstance(expected, np.ndarray):
        fault = forms.shape_difference(value.shape, expected.shape, rules)
        are_floats = value.dtype.kind == expected.dtype.kind == "f"
        if are_floats and np.array_equal(value, expected, equal_nan=True):
            return None
    else:
        fault = forms.shape_difference((len(value),), (len(expected),), rules)
    if fault:
        return fault
    have, want = list(value), list(expected)
    if rules.rows == "any_order":
        have, want = sorted(have, key=_sort_key), sorted(want, key=_sort_key)
    if all(map(is_scalar, have + want)):
        return _column_difference(_cells(have), _cells(want), "at position", rules)
    faults = (difference(*pair, rules) for pair in zip(have, want, strict=True))
    for position, fault in enumerate(faults):
        if fault and _is_grid(have) and _is_grid(want) and fault.level == "value":
            return _grid_difference(np.array(have), np.array(want), rules)
        if fault:
            return fault.at(f"at position {position}") if rules.quote else fault
    return None


def _cells(items: Any) -> pd.Series:
    return pd.Series(list(items), dtype=object)


def _is_grid(rows: list[Any]) -> bool:
    return all(
        is_sequence(row) and len(row) == len(rows[0]) and all(map(is_number, row))
        for row in rows
    )


def _grid_difference(have: np.ndarray, want: np.ndarray, rules: Rules) -> Fault | None:
    """Compare rows of numbers as a whole, so that a cause must fit every row."""
    if have.shape != want.shape:
        return forms.shape_difference(have.shape, want.shape, rules)
    places = pd.MultiIndex.from_tuples(list(np.ndindex(want.shape)))
    found, wanted = (pd.Series(grid.ravel(), places) for grid in (have, want))
    fault = _column_difference(found, wanted, "at position", rules)
    if fault and have.T.shape == want.shape and np.allclose(have.T, want):
        return fault.because("The rows and columns are swapped. `.T` swaps them back.")
    return fault


def _sort_key(item: Any) -> tuple:
    """Order anything, so that rounding noise and missing values do not matter."""
    if is_sequence(item):
        return (3, tuple(map(_sort_key, item)))
    if is_missing(item):
        return (0, 0)
    if isinstance(item, Integral):
        return (1, item)
    if is_number(item):
        return (1, float(f"{float(item):.12g}"))
    return (2, str(item).strip().casefold(), str(item))


def _table_difference(value: Any, expected: Table, rules: Rules) -> Fault | None:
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
        # Exact columns lead, because rounding can make ties in the others.
        names = sorted(want.columns, key=lambda name: is_float_dtype(want[name]))
        have, want = _sorted_rows(have[names]), _sorted_rows(want[names])
    elif not unlabelled and not have.index.equals(want.index):
        if fault := _label_difference(have.index, want.index, rules):
            return fault.because(forms.index_cause(value, want.index))
        have = have.iloc[positions_of(want.index, have.index)]
    for name in want.columns:
        named = expected.ndim == 2
        place = f"in column {show_name(name)}, row" if named else "in row"
        if fault := _column_difference(have[name], want[name], place, rules):
            return fault
    return None


def _table_form_difference(value: Any, expected: Table, rules: Rules) -> Fault | None:
    fault = forms.kind_difference(value, type(expected))
    if not fault and isinstance(expected, pd.DataFrame):
        fault = forms.column_difference(
            value, expected.columns, rules, extra=rules.extra_columns
        )
        if not fault and value.columns.has_duplicates:
            return Fault("has two columns with the same name.", level="labels")
    if fault:
        moved = isinstance(value, pd.DataFrame) and value.size > expected.size
        return fault.because(forms.index_cause(value, expected.index) if moved else "")
    crs = getattr(expected, "crs", None)
    if crs is not None and (fault := forms.crs_difference(value, crs, rules)):
        return fault
    repeats = expected.index.has_duplicates
    fault = forms.row_difference(value, len(expected), rules, may_repeat=repeats)
    if fault and expected.ndim == 1 and len(value):
        if is_bool_dtype(value) and not is_bool_dtype(expected):
            return fault.because("It is a mask of True and False. Use it to pick rows.")
        if is_bool_dtype(expected) and not is_bool_dtype(value):
            return fault.because("We asked for True or False for every row.")
    if fault and rules.rows in ("by_label", "in_order") and len(value):
        labels = forms.member_difference(
            value.index, expected.index, "index labels", rules, extra=False
        )
        if labels:
            return replace(fault, text=f"{fault.text} It {labels.text}")
    return fault


def _numbered(index: pd.Index) -> Iterator[tuple[Any, int]]:
    """Make labels unique by counting repeats."""
    seen: Counter[Any] = Counter()
    for key in map(forms.label_key, index):
        seen[key] += 1
        yield key, seen[key]


def positions_of(labels: pd.Index, index: pd.Index) -> list[int]:
    """Find where each label stands in ``index``; -1 where it is absent."""
    lookup = {key: position for position, key in enumerate(_numbered(index))}
    return [lookup.get(key, -1) for key in _numbered(labels)]


def _label_difference(have: pd.Index, want: pd.Index, rules: Rules) -> Fault | None:
    positions = positions_of(want, have)
    if -1 in positions:
        fault = forms.member_difference(have, want, "index labels", rules, extra=False)
        return fault or Fault("repeats the wrong index labels.", level="labels")
    if rules.rows == "in_order" and positions != sorted(positions):
        return Fault("has the right rows, but not in the order that we asked for.")
    return None


def _sorted_rows(table: pd.DataFrame) -> pd.DataFrame:
    keys = [_sort_key(row) for row in table.itertuples(index=False, name=None)]
    return table.iloc[sorted(range(len(keys)), key=keys.__getitem__)]


def _column_difference(
    have: pd.Series, want: pd.Series, place: str, rules: Rules
) -> Fault | None:
    wrong = _wrong_positions(have, want, rules)
    if not wrong:
        return None
    cause = _cause(have, want, rules) if rules.find_cause else ""
    if not rules.quote:
        return Fault("has values that are not right.", cause)
    first = wrong[0]
    text = _contrast(have.iloc[first], want.iloc[first], rules)
    if len(wrong) > 1:
        text += f" {len(wrong):,} of the {len(want):,} values differ."
    label = show_name(have.index[first]) + ("," if "," in place else "")
    return Fault(text, cause).at(f"{place} {label}")


def _floats(column: pd.Series) -> np.ndarray | None:
    cells = column.astype(object)
    if infer_dtype(cells.dropna()) not in _NUMBERS:
        return None
    return cells.where(cells.notna(), np.nan).to_numpy(float)


def _wrong_positions(have: pd.Series, want: pd.Series, rules: Rules) -> list[int]:
    found, wanted = _floats(have), _floats(want)
    wrong = list(range(len(want)))
    far = np.full(len(want), False)
    # Numbers are settled in bulk; the rest need a look one by one.
    if (
        found is not None
        and wanted is not None
        and is_float_dtype(want.infer_objects())
    ):
        agree = np.isclose(found, wanted, rules.rtol, rules.atol, equal_nan=True)
        wrong = np.flatnonzero(~agree).tolist()
        far = ~np.isclose(found, wanted, 1e-3, 0)
    cells, targets = have.tolist(), want.tolist()
    wrong = [at for at in wrong if far[at] or not _same(cells[at], targets[at], rules)]
    if wrong and rules.allow_rounding and found is not None and wanted is not None:
        whole = bool((wanted == np.round(wanted)).all())
        if not whole and is_rounded(found, wanted, fewest_decimals(wanted)):
            return []
    return wrong


def _cause(have: pd.Series, want: pd.Series, rules: Rules) -> str:
    """Name a slip that explains every wrong value, if there is one."""
    gaps, wanted_gaps = have.isna().to_numpy(), want.isna().to_numpy()
    found, wanted = _floats(have), _floats(want)
    if (gaps & ~wanted_gaps).any():
        if len(have) == 1:
            return (
                "A missing value in the data gives a missing result. So do 0 / 0, and "
                "two columns whose row labels differ."
            )
        return (
            "Some step gives missing values. Print each step to find it. `map`, `cut` "
            "and a lookup do so where nothing matches, and pandas pairs rows by label."
        )
    if wanted is not None and infer_dtype(have) == "string":
        return "These are text, and we need numbers. `pd.to_numeric` converts them."
    if found is not None and infer_dtype(want) == "string":
        return "These are numbers, and we need text."
    if found is not None and wanted is not None:
        flags = [infer_dtype(column) == "boolean" for column in (have, want)]
        if flags == [True, False] and not np.isin(wanted, (0, 1)).all():
            return "These are True and False, and we need the values themselves."
        if all(flags) and len(have) > 2 and (found != wanted).all():
            return "True and False are swapped. Check the direction of your condition."
        if not any(flags) and (cause := numeric_cause(found, wanted, rules)):
            return cause
    kept = ~wanted_gaps
    if kept.any() and not _wrong_positions(have[kept], want[kept], rules):
        return "The only wrong values are those that should be missing."
    if not _wrong_positions(have, want, replace(rules, ignore_case=True)):
        return "Only capital letters or spaces differ."
    mine, ours = (_cells(sorted(column, key=_sort_key)) for column in (have, want))
    # With few different values, the same counts can come about by chance.
    varied = len(set(map(_sort_key, want))) >= min(3, len(want))
    if varied and not _wrong_positions(mine, ours, rules):
        return "These are the right values, in the wrong order."
    return ""
