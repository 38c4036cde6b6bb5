"""Find slips that show in a student's code once we know what its names hold."""

import ast
import inspect
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype, is_string_dtype

from geoteach.check.forms import show
from geoteach.check.naming import closest, holders
from geoteach.check.peeking import UNKNOWN, Names, code, peek

# After a call there is no object to look at, but these are methods on any of them.
_ALWAYS_METHODS = {
    *("abs", "copy", "dropna", "fit", "idxmax", "idxmin", "isna", "max", "mean"),
    *("median", "min", "notna", "nunique", "reset_index", "std", "sum", "to_numpy"),
    *("tolist", "unique", "value_counts"),
}


def misuse(tree: ast.AST, names: Names, *, real_data: bool) -> str | None:
    """Name the first such slip. Only ``real_data`` is sure to hold every category."""
    stored = dict(sorted(_stored(tree), key=lambda pair: pair[1]))
    for parent in ast.walk(tree):
        if slip := _labels_lost(parent, names) or _no_f(parent, tree, names):
            return slip
        for node in ast.iter_child_nodes(parent):
            if not isinstance(node, ast.Attribute | ast.Name | ast.Compare | ast.Call):
                continue
            # A name that this line or a later one sets held something else back then.
            then = {n: names[n] for n in names if stored.get(n, 0) < node.lineno}
            slip = (
                _not_called(node, parent, then)
                or _never_equal(node, then, real_data)
                or _where_as_filter(node, parent, then)
                or _relabelled(node, then)
            )
            if slip:
                return slip
    return None


def _stored(tree: ast.AST) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            for part in ast.walk(node):
                if isinstance(part, ast.Name):
                    yield part.id, part.lineno
                    break


def _not_called(node: ast.expr, parent: ast.AST, names: Names) -> str | None:
    """Notice a method or a model's class that lacks its brackets."""
    is_argument = isinstance(parent, ast.Call | ast.keyword)
    if getattr(parent, "func", None) is node or isinstance(parent, ast.Expr):
        return None
    match node:
        case ast.Name(name) if inspect.isclass(model := names.get(name)):
            is_used = is_argument or isinstance(parent, ast.Attribute | ast.Tuple)
            is_asked_about = "isinstance" in ast.unparse(parent)
            if hasattr(model, "get_params") and is_used and not is_asked_about:
                return f"`{name}` needs brackets to make a model: `{name}()`."
        case ast.Attribute(owner, name, ast.Load()):
            held = peek(owner, names)
            if isinstance(held, pd.DataFrame) and name in held:
                return None
            if held is UNKNOWN:
                is_method = name in _ALWAYS_METHODS and isinstance(owner, ast.Call)
            else:
                is_pandas = type(held).__module__.startswith(("pandas", "geopandas"))
                is_method = is_pandas and inspect.ismethod(peek(node, names))
            # Another function may be meant to call it.
            if is_method and not (is_argument and name not in _ALWAYS_METHODS):
                if isinstance(parent, ast.Subscript) and parent.value is node:
                    return f"`.{name}` is a method: round brackets must follow it."
                return f"`.{name}` is missing its brackets. Write `.{name}()`."
    return None


def _never_equal(node: ast.expr, names: Names, real_data: bool) -> str | None:
    """Notice a column that is compared with a value which it cannot hold."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(value)]):
            values: list[Any] = [value]
        case ast.Call(ast.Attribute(left, "isin"), [ast.List(items)]):
            values = [item.value for item in items if isinstance(item, ast.Constant)]
        case _:
            return None
    if not isinstance(column := peek(left, names), pd.Series) or column.empty:
        return None
    for value in values:
        if isinstance(value, str) and is_numeric_dtype(column):
            said = f"{code(left)} holds numbers, so it never equals text."
            if re.fullmatch(r"-?[\d.]+", value):
                return f"{said} Write {value} with no quotes."
            is_blank = value.casefold() in ("", " ", "nan", "na", "none")
            return said + " To find missing values, use `.isna()`." * is_blank
        is_text = is_string_dtype(column.dropna()) or column.dtype == "category"
        if real_data and is_text and not column.isin([value]).any():
            there = column.dropna().unique()
            said = f"No value of {code(left)} is {show(value)}."
            if isinstance(value, str) and value in names and not holders(value, names):
                return f"{said} To use the variable `{value}`, leave the quotes out."
            if similar := closest(str(value), there):
                return f"{said} Did you mean {show(similar)}?"
            return f"{said} Its values are {', '.join(map(show, there[:6]))}" + (
                ", and more." if len(there) > 6 else "."
            )
    return None


def _labels_lost(line: ast.AST, names: Names) -> str | None:
    match line:
        case ast.Assign(
            [ast.Subscript(ast.Name(table), ast.Constant(str(name)))],
            ast.Call(ast.Attribute(attr="Series"), [_], []),
        ) if isinstance(held := names.get(table), pd.DataFrame):
            if name in held and held[name].isna().all():
                return (
                    f"The column `{name}` is all missing. A new `pd.Series(...)` "
                    "numbers its rows, and these do not match the table's labels. "
                    "Store the array itself."
                )
    return None


def _relabelled(node: ast.expr, names: Names) -> str | None:
    match node:
        case ast.Call(
            ast.Attribute(attr="Series"), [data], [ast.keyword("index", new)]
        ):
            old, labels = peek(data, names), peek(new, names)
            known = isinstance(old, pd.Series) and isinstance(labels, list | pd.Index)
            if known and not set(labels) <= set(old.index):
                return (
                    f"{code(data)} is a Series already, so `index=` looks those "
                    "labels up in it, and gives missing values. To give it new "
                    "labels, add `.to_numpy()` to it."
                )
    return None


def _no_f(node: ast.AST, tree: ast.AST, names: Names) -> str | None:
    if isinstance(node, ast.Constant):
        for name in re.findall(r"{(\w+)}", str(node.value)):
            if name in names and ".format(" not in ast.unparse(tree):
                return (
                    f"To put what `{name}` holds into text, write `f` before the "
                    f'opening quote: `f"{{{name}}}"`.'
                )
    return None


def _where_as_filter(node: ast.expr, parent: ast.AST, names: Names) -> str | None:
    match node, parent:
        case ast.Call(ast.Attribute(table, "where"), [_], []), ast.Assign():
            if isinstance(peek(table, names), pd.DataFrame):
                return (
                    "`.where` keeps every row, and only blanks some values. If you "
                    "mean to pick rows, write `table[condition]`."
                )
    return None
