"""The checks themselves."""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import replace
from numbers import Integral
from typing import Any, Literal, ParamSpec, get_args, get_origin

import numpy as np
import pandas as pd

from geoteach.check import forms
from geoteach.check.compare import difference, positions_of
from geoteach.check.forms import Fault, Rows, Rules, Table
from geoteach.check.mistakes import Mistakes, named_cause
from geoteach.check.outcomes import FaultyCheck, KnownMistake, WrongAnswer, explained
from geoteach.check.visibility import may_quote, may_reveal, note_value_checked

Arguments = ParamSpec("Arguments")


def verb(check: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Blame the author, not the student, for a misspelt or impossible option."""
    signature = inspect.signature(check)

    @functools.wraps(check)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            given = signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise FaultyCheck(f"`check.{check.__name__}`: {error}.") from None
        for name, option in given.items():
            kind = signature.parameters[name].annotation
            if get_origin(kind) is Literal:
                require(option in get_args(kind), name, f"one of {get_args(kind)}")
            elif kind is float:
                require(forms.is_number(option), name, "a number")
            elif kind in (bool, str, type):
                require(isinstance(option, kind), name, f"a `{kind.__name__}`")
        check(*args, **kwargs)

    return checked


def require(holds: Any, option: str, needed: str) -> None:
    if not holds:
        raise FaultyCheck(f"The check's `{option}` must be {needed}.")


def visible(rules: Rules) -> Rules:
    """Add to the rules what the running check may show."""
    return replace(rules, reveal=may_reveal(), quote=may_quote())


@verb
def equal(
    value: Any,
    expected: Any,
    *,
    mistakes: Mistakes = (),
    about: str = "",
    rtol: float = Rules.rtol,
    atol: float = Rules.atol,
    rows: Rows = "by_label",
    extra_columns: bool = False,
    ignore_case: bool = False,
    allow_rounding: bool = True,
) -> None:
    """Check a number, text, list, array, set, dict, Series or (Geo)DataFrame.

    Column order, dtypes and the names of a Series or an index never matter.

    Parameters
    ----------
    value, expected
        The student's answer and the right one.
    mistakes : list of (wrong value or predicate, message)
        Foreseen wrong answers. The first that fits gives the message.
    about : str
        Names the case in messages, such as "With k = 3".
    rtol, atol : float
        Tolerances, as in ``numpy.isclose``. Expected integers ignore ``rtol``.
    rows : {"by_label", "in_order", "by_position", "any_order"}
        How rows are paired: by index label, in any order; by label, with the order
        right too; by position, whatever the index; or with neither index nor order.
        Lists and arrays go by position unless this is "any_order".
    extra_columns : bool
        Accept columns or keys that were not asked for.
    ignore_case : bool
        Ignore letter case and outer spaces in text.
    allow_rounding : bool
        Accept numbers rounded so that two significant digits of their typical size
        stay, or three if they are rounded to whole numbers.
    """
    rules = visible(Rules(rtol, atol, rows, extra_columns, ignore_case, allow_rounding))
    fault = difference(value, expected, rules)
    _judge(value, fault, listed(mistakes), rules, about, expected)


@verb
def form(
    value: Any,
    kind: type,
    *,
    shape: int | tuple[int, ...] | None = None,
    columns: Sequence[Any] = (),
    index: Iterable[Any] | None = None,
    crs: Any = None,
    mistakes: Mistakes = (),
    about: str = "",
    rtol: float | None = None,
) -> None:
    """Check an answer's form and the known mistakes, but not its value.

    This is the visible half of a question whose value is checked in hidden tests.

    Parameters
    ----------
    value
        The student's answer.
    kind : type
        ``float`` and ``int`` take any number, and ``list`` takes any sequence.
    shape : int or tuple of int
        The number of rows, or the whole shape.
    columns, index
        Columns that must be present, and the index labels in any order.
    crs
        Anything that names a coordinate reference system.
    mistakes, about, rtol
        As in :func:`equal`. ``rtol`` says how near a known mistake must be. By
        default it must agree to its last digit, and within 0.1%.
    """
    require(isinstance(shape, Integral | tuple | None), "shape", "an int or a tuple")
    require(not isinstance(columns, str), "columns", "a list of names")
    require(not isinstance(index, str), "index", "a list of labels")
    # The right value is unknown here, so a rounded answer may be a rounding of that.
    rules = Rules(rtol=rtol or Rules.rtol, ignore_case=True, allow_rounding=False)
    rules = visible(rules)
    labels = None if index is None else list(index)
    fault = forms.kind_difference(value, kind)
    if not fault and len(columns):
        fault = forms.column_difference(value, columns, rules, extra=True)
    if not fault and isinstance(shape, tuple):
        fault = forms.shape_difference(np.shape(value), shape, rules)
    if not fault and not isinstance(shape, tuple | None):
        fault = forms.row_difference(value, shape, rules)
    if not fault and labels is not None:
        fault = forms.member_difference(
            value.index, labels, "index labels", rules, extra=False
        )
        fault = fault and fault.because(forms.index_cause(value, labels))
    if not fault and crs is not None:
        fault = forms.crs_difference(value, crs, rules)
    if cause := named_cause(value, fault, listed(mistakes), rules):
        found = fault or Fault(_described(value, rules))
        raise KnownMistake(message(found.because(cause), about))
    if fault:
        raise WrongAnswer(message(fault, about))


@verb
def between(
    value: Any, low: float, high: float, *, mistakes: Mistakes = (), about: str = ""
) -> None:
    """Check that a number lies from ``low`` to ``high``, both included.

    Use it where honest methods differ, as in the error of a tuned model.
    """
    require(low <= high, "low", "no more than `high`")
    rules = visible(Rules())
    fault = forms.kind_difference(value, float)
    if not fault and not low <= forms.unwrapped(value) <= high:
        span = f" ({forms.show(low)} to {forms.show(high)})" if rules.reveal else ""
        found = f" {forms.show(forms.unwrapped(value))}," if rules.quote else ""
        fault = Fault(f"is{found} outside the range that we accept{span}.")
    _judge(value, fault, listed(mistakes), rules, about)


@verb
def clusters(
    labels: Any, expected: Any, *, mistakes: Mistakes = (), about: str = ""
) -> None:
    """Check that labels make the expected groups, however the groups are numbered."""
    rules = visible(Rules())

    def groups_like(wrong: Any) -> Any:
        return lambda found: _grouping_difference(found, wrong, rules) is None

    known = [
        (w if callable(w) else groups_like(w), text) for w, text in listed(mistakes)
    ]
    _judge(labels, _grouping_difference(labels, expected, rules), known, rules, about)


@verb
def up_to_sign(
    value: Any,
    expected: Any,
    *,
    mistakes: Mistakes = (),
    about: str = "",
    rtol: float = Rules.rtol,
    atol: float = 1e-7,
    allow_rounding: bool = True,
) -> None:
    """Check a component, or a table with one in each column, in either direction."""
    rules = visible(Rules(rtol, atol, allow_rounding=allow_rounding))

    def fault_against(found: Any, target: Any) -> Fault | None:
        return difference(_turned_towards(found, target), target, rules)

    def turns_into(wrong: Any) -> Any:
        return lambda found: fault_against(found, wrong) is None

    known = [
        (w if callable(w) else turns_into(w), text) for w, text in listed(mistakes)
    ]
    _judge(value, fault_against(value, expected), known, rules, about)


@verb
def that(condition: Any, message: str, *, show_steps: bool = False) -> None:
    """Check any other condition. ``message`` says what is wrong and what to try.

    Where many slips could break the condition, guess at none of them: say what is
    wrong, and let ``show_steps`` add the question's steps.
    """
    if not condition:
        raise WrongAnswer(message) if show_steps else explained(message)
    note_value_checked()


def message(fault: Fault, about: str) -> str:
    """Say what differs, and then, on the last line, its likely cause."""
    subject = f"{about}, your answer" if about else "Your answer"
    cause = fault.cause and forms.LIKELY + " ".join(fault.cause.split())
    return f"{subject} {fault.text}\n{cause}".strip()


def _judge(
    value: Any,
    fault: Fault | None,
    mistakes: Mistakes,
    rules: Rules,
    about: str,
    expected: Any = None,
) -> None:
    if not fault:
        note_value_checked()
        return
    if rules.reveal and rules.quote and fault.level != "kind":
        fault = _with_both_shown(fault, value, expected)
    only_rounded = (
        not rules.allow_rounding
        and expected is not None
        and not difference(value, expected, replace(rules, allow_rounding=True))
    )
    cause = named_cause(value, fault, mistakes, rules, expected)
    if cause and not only_rounded:
        raise KnownMistake(message(fault.because(cause), about))
    raise WrongAnswer(message(fault, about))


def _with_both_shown(fault: Fault, value: Any, expected: Any) -> Fault:
    if isinstance(expected, str) or not isinstance(expected, Sized):
        return fault
    if all(map(forms.is_small_table, (value, expected))):
        yours, right = forms.show_table(value), forms.show_table(expected)
        return replace(fault, text=f"{fault.text}\nYours:\n{yours}\nRight:\n{right}")
    found, wanted = forms.show_whole(value), forms.show_whole(expected)
    if not found or not wanted or found == wanted:
        return fault
    return replace(fault, text=f"{fault.text}\nYours: `{found}`\nRight: `{wanted}`")


def _described(value: Any, rules: Rules) -> str:
    """Say what an answer is, where nothing visible differs."""
    if not rules.quote:
        return "is not right."
    if hasattr(value, "fit") or hasattr(value, "predict"):
        return f"is {forms.kind_name(type(value))}, but not the one that we asked for."
    if forms.is_small_table(value):
        return f"is this table:\n{forms.show_table(value)}"
    if not isinstance(value, Sized) or isinstance(value, str):
        return f"is {forms.show(value)}."
    if whole := forms.show_whole(value):
        return f"is `{whole}`."
    is_grid = isinstance(value, Table) or getattr(value, "ndim", 1) > 1
    unit = "rows" if is_grid else "values"
    kind = f"{forms.kind_name(type(value))} of {len(value):,} {unit}"
    return f"is {kind}, and is not right."


def listed(mistakes: Mistakes) -> list[tuple[Any, str]]:
    pairs = list(mistakes) if isinstance(mistakes, Iterable) else [mistakes]
    for pair in pairs:
        fits = isinstance(pair, tuple | list) and len(pair) == 2
        require(fits and isinstance(pair[1], str), "mistakes", "(wrong, message) pairs")
    return pairs


def _grouping_difference(labels: Any, expected: Any, rules: Rules) -> Fault | None:
    if not forms.is_sequence(labels):
        return forms.wrong_kind(labels, list)
    if fault := forms.shape_difference(np.shape(labels), np.shape(expected), rules):
        return fault
    if isinstance(labels, pd.Series) and isinstance(expected, pd.Series):
        positions = positions_of(expected.index, labels.index)
        labels = labels if -1 in positions else labels.iloc[positions]
    # Numbering groups by first appearance makes equal groupings equal lists.
    have, want = (pd.factorize(pd.Series(list(s)))[0] for s in (labels, expected))
    if (have == want).all():
        return None
    if fault := forms.length_difference(len(set(have)), len(set(want)), "group", rules):
        return replace(fault, level="value")
    first = f"the item at position {np.argmax(have != want)}"
    return Fault(f"puts {first if rules.quote else 'an item'} in the wrong group.")


def _turned_towards(value: Any, expected: Any) -> Any:
    """Flip each component of ``value`` that points away from the expected one."""
    try:
        found = (
            value if isinstance(value, pd.Series | pd.DataFrame) else np.array(value)
        )
        agreement = (found * expected).sum(axis=0)
        return found * (1 - 2 * (agreement < 0))
    except (TypeError, ValueError):  # The comparison itself will say what is wrong.
        return value
