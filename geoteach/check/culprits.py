"""Find the cause of an error among the names and objects on the line that stopped."""

import builtins
import contextlib
import difflib
import inspect
import keyword
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from numbers import Integral
from types import FrameType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from geoteach.check.forms import Table, kind_name, show_some
from geoteach.check.meanings import QUOTED

_SEE_ARGUMENTS = (
    "To see the right names, put the cursor on the function and press Shift+Tab."
)
_UNQUOTED = '`{0}` is a column, so it needs quotes: `"{0}"`.'
_MISSPELT = "There is no `{}`. Did you mean `{}`?"
_PICKING = re.compile(r"(\w+)(?:\.groupby\([^()]*\))?\[([\w, ]+)\]")
_TEXT = re.compile(r"""["']([^"']+)["']""")


def closest(name: str, known: Iterable[Any]) -> str | None:
    """Find the name that ``name`` may be a misspelling or a shortening of."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text).casefold()

    by_letters = {letters(n): n for n in known if isinstance(n, str) and n != name}
    typed = letters(name)
    near = difflib.get_close_matches(typed, by_letters, n=1, cutoff=0.8) or [
        other
        for other in by_letters
        if min(len(other), len(typed)) >= max(4, len(other) / 2, len(typed) / 2)
        and (other.startswith(typed) or typed.startswith(other))
    ]
    return by_letters[near[0]] if near else None


def culprit(
    error: BaseException,
    frame: FrameType,
    line: str,
    called: str | None,
    *,
    quote: bool,
) -> str | None:
    """Name what is at fault on the line. Only ``quote`` lists a table's labels."""
    in_reach = {**frame.f_globals, **frame.f_locals}
    if not isinstance(error, NameError) and (
        bad := _in_brackets(error, in_reach, line)
    ):
        return bad
    if found := re.search(r"unexpected keyword argument '(\w+)'", str(error)):
        return _unknown_option(found[1], in_reach, line)
    if isinstance(error, NameError) and error.name:
        return _unknown_name(error.name, in_reach, line)
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        if inspect.isfunction(in_reach.get(error.name)):
            return f"`{error.name}` is a function, not a method: `{error.name}(...)`."
        return _unknown_attribute(error.name, error.obj)
    if isinstance(error, KeyError):
        return _unknown_label(str(error), in_reach, line) or (
            _label_of_another_step(error, frame) if quote else None
        )
    if called and str(error).endswith("object is not callable"):
        return _not_a_function(called, in_reach)
    for name in re.findall(r"(?<![.\w])(\w+)[.[]", line):
        if inspect.ismethod(method := in_reach.get(name)):
            return (
                f"`{name}` holds the method `.{method.__name__}`, and not its result. "
                f"Where you made `{name}`, add brackets: `.{method.__name__}()`."
            )
    found = re.match(r"(\w+)\(\) (takes|missing) \d", str(error))
    if found and inspect.isfunction(function := in_reach.get(found[1])):
        takes = ", ".join(inspect.signature(function).parameters)
        return f"Give the function just what it takes: `{found[1]}({takes})`."
    if isinstance(error, OSError) or re.search("No such file|must be a", str(error)):
        return _quoted_variable(str(error), in_reach, line)
    return None


def _in_brackets(
    error: BaseException, in_reach: dict[str, Any], line: str
) -> str | None:
    """Notice square brackets round the wrong thing, or after it."""
    for name in re.findall(r"(?<![\w\])\"'])\[(\w+)\]", line):
        if isinstance(in_reach.get(name), list) and re.search(
            "None of|not found|unhashable", str(error)
        ):
            return f"`{name}` is a list already. Leave out the brackets round it."
    for owner, inside in _PICKING.findall(line):
        parts = [part.strip() for part in inside.split(",")]
        values = [in_reach.get(part) for part in parts]
        if not isinstance(table := in_reach.get(owner), pd.DataFrame):
            continue
        if len(parts) > 1 and all(isinstance(v, pd.Series) for v in values):
            return "To keep the rows where all conditions hold, join them with `&`."
        # A variable may share a column's name, and rightly hold a name or a mask.
        if inside in table.columns and np.asarray(values[0]).dtype.kind in "iuf":
            return _UNQUOTED.format(inside)
    return None


def _quoted_variable(said: str, in_reach: dict[str, Any], line: str) -> str | None:
    for text in _TEXT.findall(line):
        if text in in_reach and re.search(rf"\b{text}\b", said):
            return QUOTED.format(text)
    return None


def _not_a_function(called: str, in_reach: dict[str, Any]) -> str | None:
    if called[0] == ".":
        return (
            f"`{called}` is a value, not a method, so it takes no round brackets. To "
            "pick from it, use square ones."
        )
    value = in_reach.get(called)
    if value is None or callable(value):
        return None
    said = f"`{called}` is {kind_name(type(value))}, not a function."
    if hasattr(builtins, called):
        return (
            f"{said} Your variable hides Python's own `{called}`. Give it another "
            "name, and restart the kernel."
        )
    if isinstance(value, Table | np.ndarray | list | dict):
        return f"{said} To pick from it, use square brackets: `{called}[...]`."
    return None


def _label_of_another_step(error: KeyError, frame: FrameType) -> str | None:
    """Say what labels the table has, even if it was made within the line."""
    frames = [each for each, _ in traceback.walk_tb(error.__traceback__)]
    called = frames[frames.index(frame) + 1 :]
    table = called[0].f_locals.get("self") if called else None
    table = table if isinstance(table, Table) else getattr(table, "obj", None)  # `.loc`
    label = error.args[0] if error.args else None
    if not isinstance(table, Table) or not isinstance(label, str) or " " in label:
        return None
    if label in (
        str(n) for axis in table.axes for n in axis if isinstance(n, Integral)
    ):
        return f"The label {label} is a number here, so leave the quotes out."
    if isinstance(table, pd.Series):
        return (
            f"At that step you have a Series, with no label `{label}`. Its labels are "
            f"{show_some(table.index)}."
        )
    if label in table.index and not isinstance(table.index, pd.DatetimeIndex):
        return f'`{label}` is a row here, not a column. Write `.loc["{label}"]`.'
    if label in table.index.names:
        return f"`{label}` is the index here, not a column. Write `.index`."
    for name, column in table.items():
        if column.isin([label]).any():
            return (
                f"`{label}` is a value in the column `{name}`, not a label. To pick by "
                f'it, write `.set_index("{name}")` before `.loc`.'
            )
    if similar := closest(label, table.columns):
        return _MISSPELT.format(label, similar)
    return (
        f"At that step, the table has no column `{label}`. Its columns are "
        f"{show_some(table.columns, most=12)}."
    )


def _unknown_name(name: str, in_reach: dict[str, Any], line: str) -> str | None:
    if name in _labels(in_reach, line):
        return _UNQUOTED.format(name)
    if name in sys.stdlib_module_names and f"{name}." in line:
        return f"`{name}` is not imported. Put `import {name}` at the top of your cell."
    is_called = re.search(rf"(?<![.\w]){name}\(", line)
    if re.search(rf"[{{,] *{name} *:", line) and "{" in line:
        return f'A key that is text needs quotes: `"{name}"`.'
    if is_called:
        for alias, module in in_reach.items():
            public = isinstance(module, ModuleType) and alias[0] != "_"
            if public and name in vars(module):
                return f"`{name}` is in `{alias}`, so write `{alias}.{name}`."
        for path, module in list(sys.modules.items()):
            if re.fullmatch(r"sklearn\.[a-z]\w+", path) and name in getattr(
                module, "__all__", ()
            ):
                return f"It is not imported. Write `from {path} import {name}` first."
    words = [*in_reach, *dir(builtins), *keyword.kwlist]
    # One letter more or less makes any short name look like another.
    words = [w for w in words if len(name) > 3 or w.casefold() == name.casefold()]
    if similar := closest(name, (word for word in words if word[0] != "_")):
        return f"Nothing is called `{name}`. Did you mean `{similar}`?"
    if is_called:
        return (
            f"This notebook has no function `{name}`. If you saw it in the lecture, "
            "copy its `import` or its `def` into your cell: notebooks share nothing."
        )
    return None


def _unknown_attribute(name: str, owner: Any) -> str | None:
    if isinstance(owner, list) and owner and hasattr(owner[0], "axes"):
        return (
            "This is a list of what was drawn, and not the axes. Get the axes from "
            "`figure, ax = plt.subplots()`, or from a table's own `.plot(...)`."
        )
    if isinstance(owner, list | np.ndarray) and hasattr(pd.Series, name):
        return (
            f"This is {kind_name(type(owner))}, and `.{name}` belongs to pandas. "
            "`pd.Series(...)` or `pd.DataFrame(...)` converts it."
        )
    if isinstance(owner, pd.Series | pd.DataFrame):
        spatial = getattr(sys.modules.get("geopandas"), "GeoDataFrame", pd.DataFrame)
        plain = not hasattr(owner, "crs") and not hasattr(pd.DataFrame, name)
        if plain and hasattr(spatial, name):
            return (
                f"`.{name}` needs shapes, and this is a plain {type(owner).__name__}. "
                "Start from a GeoDataFrame, and keep its `geometry` column."
            )
        for alias, library in (("pd", pd), ("np", np)):
            found = vars(library).get(name)
            if inspect.isfunction(found) or isinstance(found, np.ufunc):
                return f"`{name}` is a function, not a method: `{alias}.{name}(...)`."
    for part in ("str", "dt") if isinstance(owner, pd.Series) else ():
        if hasattr(getattr(owner, part, None), name):
            return f"On a column, write `.{part}.{name}`."
    # What a model learns ends in an underscore, and is not there before it is fitted.
    known = [n for n in dir(owner) if n[0] != "_" and (n[-1] == "_" or name[-1] != "_")]
    # A small L, a one and a capital I look alike.
    sure = [n for n in (f"set_{name}", re.sub("[l1]", "I", name)) if n in known]
    similar = sure[0] if sure else closest(name, known)
    # A real pandas name on another kind of object is no slip of the fingers.
    real = hasattr(pd.Series, name) or hasattr(pd.DataFrame, name)
    if similar and (not real or similar.replace("_", "") == name.replace("_", "")):
        return f"There is no `.{name}` here. Did you mean `.{similar}`?"
    if type(owner).__module__.startswith("ibis"):
        return (
            "This is an Ibis expression, and its methods are not those of pandas. It "
            "has `.filter`, `.mutate`, `.group_by`, `.order_by` and `.isnull`."
        )
    return None


def _unknown_label(said: str, in_reach: dict[str, Any], line: str) -> str | None:
    labels = list(_labels(in_reach, line))
    typed = _TEXT.findall(line)
    wrong = [name for name in typed if repr(name) in said and name not in labels]
    if not wrong:
        return None
    name = wrong[0]
    if isinstance(in_reach.get(name), str | list | pd.Series):
        return QUOTED.format(name)
    if similar := closest(name, labels):
        return _MISSPELT.format(name, similar)
    grouped = re.search(rf"(\w+)\.groupby\(.{re.escape(name)}.\)", line)
    if grouped and isinstance(in_reach.get(grouped[1]), pd.Series):
        return (
            f"`{grouped[1]}` is a Series, so it has no columns to name. Give `groupby` "
            "the values to group by, as a Series."
        )
    return None


def _unknown_option(name: str, in_reach: dict[str, Any], line: str) -> str | None:
    options = ["xlabel", "ylabel", "title", "xlim", "ylim"] if ".set(" in line else []
    for called in re.findall(r"(?<![.\w])(\w+)\(", line):
        with contextlib.suppress(KeyError, TypeError, ValueError):
            options += inspect.signature(in_reach[called]).parameters
    similar = closest(name, options)
    advice = f"Did you mean `{similar}`?" if similar else _SEE_ARGUMENTS
    return f"There is no argument `{name}` here. {advice}"


def _labels(in_reach: dict[str, Any], line: str) -> Iterator[Any]:
    """List the columns and keys of the tables and dicts that a line names."""
    for name in re.findall(r"[^\W\d]\w*", line):
        if isinstance(in_reach.get(name), pd.DataFrame | dict):
            yield from in_reach[name].keys()
