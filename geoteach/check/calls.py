"""Call a student's function for a check, and describe the call afterwards."""

import contextlib
import dis
import functools
import inspect
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from geoteach.check.clues import DATA, SHORT, named, show_variables, spell
from geoteach.check.copies import copy_of, difference_from
from geoteach.check.meanings import QUOTED
from geoteach.check.outcomes import explained
from geoteach.check.visibility import Progress, may_reveal


@dataclass
class Call:
    """One call of a student's function, with its arguments as they went in."""

    function: FunctionType
    arguments: dict[str, Any]
    visible: bool
    result: Any = None
    warned: list[str] = field(default_factory=list)
    frame: FrameType | None = None

    def describe(self) -> str:
        """Show the call, and below it any input too long to stand inside it."""
        name = self.function.__name__
        if not self.visible:
            return f"A hidden test ran `{name}` on other inputs."
        inline, below = [], []
        for parameter, value in self.arguments.items():
            text = spell(value)
            if len(text) <= SHORT and not isinstance(value, DATA):
                inline.append(text)
            else:
                inline.append(parameter)
                below.append(named(parameter, text))
        call = f"We ran `{name}({', '.join(inline)})`{' with' if below else '.'}"
        return "\n".join([call, *(textwrap.indent(text, "  ") for text in below)])

    def variables(self) -> list[str]:
        """Show what the function's own variables held when it ended."""
        held = dict(self.frame.f_locals) if self.frame else {}
        own = {
            name: value
            for name, value in held.items()
            if name not in self.arguments and value is not self.result
        }
        return show_variables("When your function ended, its variables held:", own)


def observed(
    function: FunctionType, progress: Progress, inputs_unchanged: bool
) -> Callable[..., Any]:
    """Wrap a function so that it gets copies, and its calls are recorded."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if progress.calls_checked:
            progress.calls, progress.calls_checked = [], False
        bound = _bind(function, args, kwargs)
        made = Call(function, dict(bound.arguments), may_reveal())
        progress.calls.append(made)
        bound.arguments.update(copy_of(made.arguments))
        with _watched(made) if made.visible else _unseen():
            made.result = function(*bound.args, **bound.kwargs)
        for name, given in made.arguments.items() if inputs_unchanged else ():
            if difference_from(given, bound.arguments[name], new_columns=True):
                raise explained(
                    f"Your function changed its argument `{name}`, and the question "
                    f"asks you to leave it as it is. Work on `{name}.copy()`."
                )
        return copy_of(made.result)

    return call


def _bind(function: FunctionType, args: tuple, kwargs: dict) -> inspect.BoundArguments:
    signature = inspect.signature(function)
    try:
        return signature.bind(*args, **kwargs)
    except TypeError:
        by_name = "".join(f", one of them named `{name}`" for name in kwargs)
        raise explained(
            f"Your function starts `def {function.__name__}{signature}`, but the check "
            f"calls it with {len(args) + len(kwargs)} argument(s){by_name}. Make its "
            "`def` line the same as in the question."
        ) from None


@contextlib.contextmanager
def _watched(call: Call) -> Iterator[None]:
    """Note the call's warnings, and keep its frame for the variables in it."""
    show, profiler = warnings.showwarning, sys.getprofile()

    def catch_frame(frame: FrameType, event: str, argument: Any) -> None:
        if frame.f_code is call.function.__code__:
            call.frame = frame
            sys.setprofile(profiler)

    def note(message: Warning | str, *place: Any) -> None:
        call.warned.append(str(message))
        show(message, *place)

    with warnings.catch_warnings():
        warnings.showwarning = note  # type: ignore[assignment]
        sys.setprofile(catch_frame)
        try:
            yield
        finally:
            sys.setprofile(profiler)


@contextlib.contextmanager
def _unseen() -> Iterator[None]:
    """Drop whatever is printed or drawn: it could show a hidden test's inputs."""
    before = _open_figures()
    try:
        with capture_output():
            yield
    finally:
        for number in _open_figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def ignored_argument(call: Call, only_for_a_global: bool) -> str | None:
    """Notice a function that leaves an argument unused, or reads a global instead."""
    code, outside = call.function.__code__, call.function.__globals__
    read = set(_names_read(code))
    unused = [name for name in call.arguments if ("local", name) not in read]
    if not unused or ("global", "locals") in read:
        return None
    # `DataFrame.query` and SQL can name a variable inside text.
    if any(f"@{unused[0]}" in text for text in code.co_consts if isinstance(text, str)):
        return None
    if unused[0] in code.co_consts:
        return QUOTED.format(unused[0])
    given = call.arguments[unused[0]]
    kind = DATA if isinstance(given, DATA) else type(given)
    stand_ins = sorted(
        name
        for scope, name in read
        if scope == "global" and isinstance(outside.get(name), kind)
    )
    message = f"`{call.function.__name__}` never uses its argument `{unused[0]}`."
    # Any constant may share the type of a number or a text.
    if stand_ins and not np.isscalar(given):
        return (
            f"{message} It reads `{stand_ins[0]}`, from outside the function, and so "
            "ignores what it is given."
        )
    return None if only_for_a_global else message


def _names_read(code: CodeType) -> Iterator[tuple[str, str]]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield "global", step.argval
        elif "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            yield from (("local", name) for name in names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_read(inner)
