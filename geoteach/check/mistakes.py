"""Match an answer to the mistakes that an author foresaw, but never by chance."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from geoteach.check import forms
from geoteach.check.compare import difference
from geoteach.check.forms import Fault, Rules, Table

Mistakes = Iterable[tuple[Any, str]]
# A predicate that uses none of these was written for the type that was asked for.
_ASKS_ABOUT_KIND = {"isinstance", "hasattr", "type", "callable", "ndim", "size"}
_ASKS_ABOUT_SIZE = {"len", "empty", "size", "shape"}


def named_cause(
    value: Any,
    fault: Fault | None,
    mistakes: Mistakes,
    rules: Rules,
    expected: Any = None,
) -> str | None:
    typed = replace(rules, typed_by_hand=True, find_cause=False)
    for wrong, cause in mistakes:
        try:
            if callable(wrong):
                fits = wrong(value) and not _is_chance(wrong, value, fault, expected)
            else:
                fits = difference(value, wrong, typed) is None
        except Exception:  # A predicate need not expect every type of answer.
            fits = False
        if fits:
            return cause
    return None


def _is_chance(
    predicate: Callable[[Any], Any], value: Any, fault: Fault | None, expected: Any
) -> bool:
    """Say whether a predicate holds for an answer that it was not written for."""
    names = set(getattr(getattr(predicate, "__code__", None), "co_names", ()))
    if fault and fault.level == "kind":
        return value is not None and not names & _ASKS_ABOUT_KIND
    if forms.is_number(value):
        # `found < 1` means a small share, and not zero or a negative number.
        return value <= 0 and _holds(predicate, 1e-9) and _holds(predicate, -1e9)
    if not fault or fault.level != "shape":
        return False
    if len(value) == 0:
        # `.all()` and `not in` are true of anything empty.
        return bool(names) and not names & _ASKS_ABOUT_SIZE
    if isinstance(value, Table) and isinstance(expected, Table):
        have, want = set(value.index), set(expected.index)
        if have <= want or want <= have:
            return False
    # These are other rows than ours, so only their number and labels mean anything.
    return not all(_holds(predicate, _filled(value, fill)) for fill in (-1e9, 1e9))


def _holds(predicate: Callable[[Any], Any], value: Any) -> bool:
    try:
        return bool(predicate(value))
    except Exception:
        return False


def _filled(value: Any, fill: float) -> Any:
    """Put ``fill`` in place of every number, and keep the shape and the labels."""
    if isinstance(value, Table):
        return value.map(lambda cell: _filled(cell, fill))
    if isinstance(value, np.ndarray) and value.dtype.kind in "iuf":
        return np.full(value.shape, fill)
    if type(value) in (list, tuple):
        return type(value)(_filled(item, fill) for item in value)
    number = forms.is_number(value) and not forms.is_missing(value)
    return fill if number and not forms.is_flag(value) else value
