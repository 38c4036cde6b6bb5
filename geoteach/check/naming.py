"""Explain a name that does not exist, by the names and columns that do."""

import ast
import builtins
import difflib
import inspect
import keyword
import re
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from geoteach.check.forms import Table, is_number, show_some
from geoteach.check.peeking import Names, kind_of, peek

UNQUOTED = 'If you mean the column `{0}`, it needs quotes: `"{0}"`.'
_UNQUOTED_KEY = 'A key that is text needs quotes: `"{}"`.'
_TAKE_TEXT = ("label", "title", "xlabel", "ylabel", "unit", "how", "method", "aggfunc")
MISSPELT = "There is no `{}`. Did you mean `{}`?"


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
        and other.startswith(typed)
    ]
    return by_letters[near[0]] if near else None


def holders(column: str, names: Names) -> list[str]:
    """List the tables that have a column of this name."""
    tables = {n: v for n, v in names.items() if isinstance(v, pd.DataFrame)}
    return [name for name in tables if name[0] != "_" and column in tables[name]]


def where_else(column: str, names: Names) -> str:
    others = show_some(holders(column, names))
    return others and f" There is such a column in {others}."


def stored_method(quoted: str, method: Any) -> str:
    return (
        f"{quoted} holds the method `.{method.__name__}`, and not its result. "
        f"Where you made it, add brackets: `.{method.__name__}()`."
    )


def unknown_name(node: ast.Name, tree: ast.AST, names: Names) -> str | None:
    """Explain a `NameError`, by the place where the name stands in ``tree``."""
    name = node.id
    parent = next(n for n in ast.walk(tree) if node in ast.iter_child_nodes(n))
    is_called = isinstance(parent, ast.Call) and parent.func is node
    match parent:
        case ast.Attribute() if name in sys.stdlib_module_names:
            return f"`{name}` is not imported. Put `import {name}` above this line."
        case ast.Attribute():
            for alias, module in _modules(names):
                if name in (module.__name__, module.__name__.rpartition(".")[2]):
                    return f"Here that library is called `{alias}`."
                if sorted(alias) == sorted(name):
                    return MISSPELT.format(name, alias)
        case ast.keyword(option) if option in _TAKE_TEXT:
            return f'If `{name}` is the text itself, it needs quotes: `"{name}"`.'
        case ast.Dict(keys) if node in keys:
            return _UNQUOTED_KEY.format(name)
        case ast.Subscript(owner) if isinstance(keys := peek(owner, names), dict):
            if name in keys:
                return _UNQUOTED_KEY.format(name)
    for line in ast.walk(tree):
        match line:
            case ast.Expr(ast.Compare(left, [ast.Eq()])) if left is node:
                return f"`==` only compares. To store a value, write `{name} = ...`."
            case ast.AugAssign(target) if target is node:
                return f"Give `{name}` a first value above the loop, such as 0."
            case ast.Assign([ast.Name(made)]) if made == name and not (
                line.lineno <= node.lineno <= (line.end_lineno or 0)
            ):
                return (
                    f"Line {line.lineno} would make `{name}`, but it has not run. It "
                    "comes too late, or stands under an `if` that was not true."
                )
    if is_called and (place := _library_of(name, names)):
        return place
    if not is_called and holders(name, names):
        return (
            f"`{name}` is a column, not a variable. Its name needs quotes, as in "
            f'`table["{name}"]`.'
        )
    words = [*names, *dir(builtins), *keyword.kwlist]
    # One letter more or less makes any short name look like another.
    words = [w for w in words if len(name) > 3 or w.casefold() == name.casefold()]
    if similar := closest(name, (word for word in words if word[0] != "_")):
        return f"Nothing is called `{name}`. Did you mean `{similar}`?"
    if is_called and hasattr(pd.Series, name):
        return f"`{name}` is a method. Write it after a table or column: `.{name}()`."
    if is_called:
        return (
            f"This notebook has no function `{name}`. If you saw it in the lecture, "
            "copy its `import` or its `def` into your cell: notebooks share nothing."
        )
    return None


def _modules(names: Names) -> list[tuple[str, ModuleType]]:
    public = {alias: value for alias, value in names.items() if alias[0] != "_"}
    return [pair for pair in public.items() if isinstance(pair[1], ModuleType)]


def _library_of(name: str, names: Names) -> str | None:
    for alias, module in _modules(names):
        if name in vars(module) or name in getattr(module, "__all__", ()):
            return f"`{name}` is a function of `{alias}`: write `{alias}.{name}(...)`."
    for path, module in list(sys.modules.items()):
        is_public = re.fullmatch(r"sklearn\.[a-z]\w+", path)
        if is_public and name in getattr(module, "__all__", ()):
            return f"It is not imported. Write `from {path} import {name}` first."
    return None


def unknown_attribute(
    name: str, owner: Any, quoted: str, names: Names, *, show_labels: bool
) -> str | None:
    """Explain why ``owner``, which the student wrote as ``quoted``, has no ``name``."""
    if owner is None:
        return None
    if inspect.ismethod(owner) and "." not in quoted:
        return stored_method(quoted, owner)
    if inspect.isroutine(owner):
        return f"{quoted} is missing its brackets. Write `()` before the next dot."
    if inspect.isfunction(names.get(name)) or inspect.isclass(names.get(name)):
        return f"`{name}` is not a method. Use it alone, with no dot: `{name}(...)`."
    said = f"{quoted} is {kind_of(owner)}, which has no `.{name}`."
    if isinstance(owner, pd.DataFrame) and isinstance(names.get(name), str):
        return f"A dot takes no variable. For the column in `{name}`, write `[{name}]`."
    if _is_unfitted(owner, name):
        return (
            "This model has not been fitted. Call `.fit(...)` first, and store what it "
            "gives back."
        )
    if isinstance(owner, pd.Series) and name in ("str", "dt"):
        needs = "text" if name == "str" else "times"
        return f"`.{name}` works only on {needs}, and {quoted} is {kind_of(owner)}."
    # A table's own `dir` lists its labels, which may be a hidden test's.
    hides = isinstance(owner, Table) and not show_labels
    listed = [n for n in dir(type(owner) if hides else owner) if n != name]
    # What a model learns ends in an underscore, and is not there before it is fitted.
    known = [n for n in listed if n[0] != "_" and (n[-1] == "_" or name[-1] != "_")]
    # A small L, a one and a capital I look alike.
    sure = [f"set_{name}", re.sub("[l1]", "I", name), name.lower()]
    sure += [n for n in known if n.replace("_", "") == name.replace("_", "")]
    similar = next((n for n in sure if n in known), None)
    if not similar and (advice := _belongs_elsewhere(name, owner)):
        return f"{said} {advice}"
    # A real pandas name on another kind of object is no slip of the fingers.
    real = hasattr(pd.Series, name) or hasattr(pd.DataFrame, name)
    if not (similar or real):
        if longer := [n for n in known if n.startswith(f"{name}_")]:
            return f"{said} It has {show_some(longer, 6)}."
        similar = closest(name, known)
    if similar:
        return f"There is no `.{name}` here. Did you mean `.{similar}`?"
    is_drawing = isinstance(owner, Table) and hasattr(_axes_class(), name)
    may_be_function = isinstance(owner, Table | ModuleType | list) and not is_drawing
    if may_be_function and (place := _library_of(name, names)):
        return f"{said} {place}"
    return said


def _is_unfitted(model: Any, name: str) -> bool:
    if type(model).__module__.startswith("statsmodels"):
        return hasattr(model, "fit")  # Its `.fit` gives another object, the results.
    learnt = [n for n in getattr(model, "__dict__", ()) if n.endswith("_")]
    return hasattr(model, "fit") and name.endswith("_") and not learnt


def _axes_class() -> Any:
    return getattr(sys.modules.get("matplotlib.axes"), "Axes", None)


def _belongs_elsewhere(name: str, owner: Any) -> str | None:
    """Say which other kind of object has this attribute."""
    spatial = getattr(sys.modules.get("geopandas"), "GeoDataFrame", pd.DataFrame)
    first = owner[0] if isinstance(owner, list | tuple) and owner else owner
    if hasattr(first, "get_figure") and hasattr(_axes_class(), name):
        return (
            "It is not the axes. `figure, ax = plt.subplots()` gives the figure first "
            "and the axes second. A table's own `.plot(...)` gives the axes."
        )
    if isinstance(owner, dict) and name in ("loc", "iloc", *map(str, owner)):
        return 'Pick from a dict with square brackets alone: `name["key"]`.'
    if isinstance(owner, np.ndarray) and name in ("values", "to_numpy"):
        return "It is an array already, so leave that out."
    if isinstance(owner, list | np.ndarray | dict) and hasattr(pd.Series, name):
        return "Either you meant another variable, or it needs `pd.Series(...)` first."
    if is_number(owner) and hasattr(pd.Series, name):
        return "That works on a whole column, and not on one number."
    if isinstance(owner, str) and hasattr(pd.Series, name):
        return 'A name in quotes is only text. For a column, write `table["name"]`.'
    if type(owner).__module__.startswith("ibis") and hasattr(pd.DataFrame, name):
        return (
            "This is an Ibis expression, and its methods are not those of pandas. It "
            "has `.filter`, `.mutate`, `.group_by`, `.order_by` and `.isnull`."
        )
    if not isinstance(owner, Table):
        return None
    if isinstance(owner, pd.DataFrame) and hasattr(pd.Series, name):
        return 'That belongs to one column. Pick it first: `table["name"]`.'
    if isinstance(owner, pd.Series) and hasattr(pd.DataFrame, name):
        return "That belongs to a whole table, and this is one column or one row."
    if not hasattr(owner, "crs") and hasattr(spatial, name):
        return "That needs shapes. Start from a GeoDataFrame, and keep its `geometry`."
    for part in ("str", "dt"):
        if hasattr(getattr(owner, part, None), name) and not hasattr(pd, name):
            return f"On a column, write `.{part}.{name}`."
    return None
