"""Find the cause of an error in the part of the line that failed, and its objects."""

import ast
import builtins
import inspect
import re
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from geoteach.check import naming
from geoteach.check.clues import DATA, SHORT
from geoteach.check.forms import Table, is_number, show_name, show_some
from geoteach.check.meanings import GIVE_NONE, QUOTED
from geoteach.check.peeking import UNKNOWN, Names, code, kind_of, peek, sized

_MOST_ARGUMENTS = 8
_ONLY_TEXT = '`"{0}"` alone is only text. For the column, write `table["{0}"]`.'
_TWO_BRACKETS = (
    "One round bracket follows another. Put an operator between them, such as `&` or "
    "`*`. To pick a column, use square brackets."
)
_LIST_ALREADY = "{} is a list already. Leave out the brackets round it."


@dataclass
class Failure:
    """An error, the expression that raised it, and the ``tree`` that holds that."""

    error: BaseException
    node: ast.expr
    tree: ast.AST
    names: Names
    # The table whose square brackets failed, even if it was made within the line.
    table: Any = None
    # Whether the error arose at this very step, and not inside a library.
    is_own: bool = True
    # Whether a message may show values, which may be a hidden test's.
    quote: bool = True

    def value(self, node: ast.expr) -> Any:
        return peek(node, self.names)


def culprit(failure: Failure) -> str | None:
    """Name what is at fault, where the objects themselves show it."""
    error, node = failure.error, failure.node
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.Name) and failure.value(part) is None:
            return f"`{part.id}` is None, which means no value. {GIVE_NONE}"
    match node:
        case ast.BinOp(_, ast.Pow(), b) if isinstance(failure.value(b), dict):
            return "A comma is missing before `**`."
        case ast.Name(name) if isinstance(error, NameError):
            return naming.unknown_name(node, failure.tree, failure.names)
        case ast.Attribute(owner, name) if (
            isinstance(error, AttributeError) and error.name == name
        ):
            return naming.unknown_attribute(
                name, error.obj, code(owner), failure.names, show_labels=failure.quote
            )
        case ast.Subscript():
            return _in_square_brackets(node, failure)
        case ast.Call():
            return _in_call(node, failure)
        case ast.BinOp(a, _, b) | ast.Compare(a, _, [b]) if isinstance(
            error, TypeError
        ):
            return _text_for_a_value([a, b], failure.names)
    return None


def operands(failure: Failure) -> str:
    """Say what went into the part that failed. This guesses at no cause."""
    heading = f"The part that failed is {code(failure.node)}."
    match failure.node:
        case ast.Call(function, arguments, options):
            parts = [*arguments, *(option.value for option in options)]
            owner = getattr(function, "value", function)
            parts = [owner] * isinstance(failure.value(owner), DATA) + parts
            heading = f"The error came from inside `{_called(function)}(...)`."
        case ast.Subscript(ast.Attribute(a, "loc" | "iloc"), b):
            parts = [a, b]
        case ast.BinOp(a, _, b) | ast.Compare(a, _, [b]) | ast.Subscript(a, b):
            parts = [a, b]
        case ast.UnaryOp(_, a) | ast.Attribute(a):
            parts = [a]
        case node:
            # Such as the names that a line unpacks into, or what a loop goes over.
            heading, parts = "", [node]
            for line in ast.walk(failure.tree):
                if isinstance(line, ast.Assign) and node in line.targets:
                    parts = [line.value]
    describe = sized if failure.quote else kind_of
    facts = [
        f"{code(part)} is {describe(value)}."
        for part in parts[:_MOST_ARGUMENTS]
        if not isinstance(part, ast.Constant | ast.List | ast.Tuple | ast.Slice)
        and (value := failure.value(part)) is not UNKNOWN
        and not (isinstance(value, str) and len(value) > SHORT)
        and (
            isinstance(part, ast.Name)
            or isinstance(value, (*DATA, pd.Index, list, tuple))
        )
    ]
    return " ".join([heading, *dict.fromkeys(facts)]).strip()


def arguments_of(failure: Failure) -> str | None:
    """Say what the function that failed takes, for want of a better clue."""
    call = failure.node
    if not isinstance(call, ast.Call) or _called(call.func) == ".fit":
        return None
    function = failure.value(call.func)
    if function is UNKNOWN:
        function = getattr(failure.table, getattr(call.func, "attr", ""), None)
    takes = [p.name for p in _parameters(function) if p.kind is not p.KEYWORD_ONLY]
    takes = takes[: len(call.args)]
    if len(takes) < 2:
        return None
    return f"It reads your arguments as {', '.join(map(show_name, takes))}."


def _called(function: ast.expr) -> str:
    if isinstance(function, ast.Attribute):
        return f".{function.attr}"
    return ast.unparse(function)


def _text_for_a_value(parts: list[ast.expr], names: Names) -> str | None:
    """Notice quotes round a number, a variable or a column."""
    for part in (each for each in parts if isinstance(each, ast.Constant)):
        if not isinstance(text := part.value, str):
            continue
        if re.fullmatch(r"-?[\d.]+", text):
            return f'`"{text}"` is text. For the number, leave the quotes out.'
        if naming.holders(text, names):
            return _ONLY_TEXT.format(text)
        if text in names:
            return QUOTED.format(text)
    return None


def _in_square_brackets(node: ast.Subscript, failure: Failure) -> str | None:
    owner, key = failure.value(node.value), failure.value(node.slice)
    quoted, said = code(node.value), str(failure.error)
    if inspect.isroutine(owner) or inspect.isclass(owner):
        if isinstance(node.value, ast.Name) and inspect.ismethod(owner):
            return naming.stored_method(quoted, owner)
        return f"{quoted} is a function, so round brackets must come after it."
    if isinstance(key, tuple) and all(isinstance(k, pd.Series) for k in key):
        return "To keep the rows where all conditions hold, join them with `&`."
    if isinstance(key, list) and len(key) == 1 and isinstance(key[0], list):
        inner = code(getattr(node.slice, "elts", [node.slice])[0])
        return _LIST_ALREADY.format(inner)
    if isinstance(owner, list) and not owner and isinstance(node.ctx, ast.Store):
        return (
            f"{quoted} is an empty list. Add to it with `.append(...)`, or, to store "
            "values under labels, start with a dict: `{}`."
        )
    if isinstance(owner, list | tuple | np.ndarray) and isinstance(key, str):
        return f"{quoted} is {kind_of(owner)}, which has positions but no names."
    if isinstance(owner, list) and isinstance(key, Table | np.ndarray):
        return f"{quoted} is a list. To pick rows, make it an array or a Series first."
    # A variable may share a column's name, and rightly hold a name or a mask.
    table = owner if isinstance(owner, dict | Table) else failure.table
    is_column = isinstance(table, pd.DataFrame) and ast.unparse(node.slice) in table
    if is_column and isinstance(node.slice, ast.Name) and _is_numeric(key):
        return naming.UNQUOTED.format(node.slice.id)
    if not isinstance(failure.error, KeyError):
        return None
    is_pair = isinstance(key, tuple) and quoted.endswith(".loc`")
    labels = key if isinstance(key, list) or is_pair else [key]
    wrong = [each for each in labels if isinstance(each, str) and repr(each) in said]
    written = wrong and repr(wrong[0]) in ast.unparse(node.slice)
    if written or (wrong and failure.quote):
        return _unknown_label(wrong[0], table, bool(written), failure)
    return None


def _is_numeric(value: Any) -> bool:
    return is_number(value) or getattr(value, "dtype", np.dtype(str)).kind in "iuf"


def _unknown_label(
    label: str, table: Any, written: bool, failure: Failure
) -> str | None:
    if not isinstance(table, Table | dict) or label in table.keys():  # noqa: SIM118
        return None
    others = naming.holders(label, failure.names)
    if isinstance(table, pd.DataFrame) and label in table.index.names:
        return f"`{label}` is the index here, not a column. Write `.index`."
    if label in ("area", "length", "centroid") and hasattr(table, "crs"):
        return f"The `{label}` of shapes is not a column. Write `table.{label}`."
    if re.search("[<>=]", label):
        return "Only a column's name goes inside the quotes. Compare after the bracket."
    # A formula names a dummy `near[T.True]`.
    dummy = next((n for n in table.keys() if str(n).startswith(f"{label}[")), None)  # noqa: SIM118
    similar = dummy or (None if others else naming.closest(label, table.keys()))
    if similar and failure.quote:
        return naming.MISSPELT.format(label, similar)
    variable = failure.names.get(label) if written and not others else None
    if isinstance(variable, str | list | pd.Series | Integral):
        return QUOTED.format(label)
    if not failure.quote:
        return None
    axes = getattr(table, "axes", [table])
    if label in (str(n) for axis in axes for n in axis if isinstance(n, Integral)):
        return f"The label {label} is a number here, so leave the quotes out."
    if isinstance(table, pd.DataFrame):
        if label in table.index and not isinstance(table.index, pd.DatetimeIndex):
            return f'`{label}` is a row here, not a column. Write `.loc["{label}"]`.'
        for name, column in table.items():
            if column.isin([label]).any():
                said = f"`{label}` is a value in the column `{name}`, not a label."
                way = f' `.set_index("{name}")` makes those values the labels.'
                return said + way * (".loc" in ast.unparse(failure.node))
    part = "column" if isinstance(table, pd.DataFrame) else "label"
    said = (
        f"At that step you have {kind_of(table)}, with no {part} `{label}`. Its "
        f"{part}s are {show_some(table.keys(), most=12)}."
    )
    return said + naming.where_else(label, failure.names) * (part == "column")


def _in_call(node: ast.Call, failure: Failure) -> str | None:
    function, said = failure.value(node.func), str(failure.error)
    if function is not UNKNOWN and not callable(function):
        return _not_a_function(node, function, failure)
    if function is UNKNOWN and failure.is_own and said.endswith("is not callable"):
        if isinstance(node.func, ast.Attribute):
            return f"`.{node.func.attr}` is a value, so it takes no round brackets."
        return _TWO_BRACKETS
    if found := re.search(r"unexpected keyword argument '(\w+)'", said):
        return _unknown_option(found[1], node, function)
    given = [*node.args, *(option.value for option in node.keywords)]
    for part in given:
        match part:
            case ast.List([inner]) if isinstance(failure.value(inner), list):
                return _LIST_ALREADY.format(code(inner))
    if "not found in axis" in said:
        return _not_a_row(node, failure)
    if cause := _in_text_arguments(given, node, failure):
        return cause
    name = getattr(function, "__name__", None)
    if name and re.match(rf"(\w+\.)?{name}\(\) (takes|missing) \d|too many pos", said):
        is_argument = any(
            isinstance(outer, ast.Call) and node in outer.args
            for outer in ast.walk(failure.tree)
        )
        if is_argument and not given and inspect.isfunction(function):
            return (
                f"To hand `{name}` to another function, write its name with no "
                "brackets. To call it yourself, give it its arguments."
            )
        takes = [
            p.name + "=..." * (p.kind is p.KEYWORD_ONLY)
            for p in _parameters(function)
            if p.default is p.empty
        ]
        if "too many" in said:
            return "There are too many arguments with no name. Write `name=value`."
        if takes and not name.startswith("fit"):
            return f"The call must fit `{_called(node.func)}({', '.join(takes)})`."
    return None


def _not_a_row(drop: ast.Call, failure: Failure) -> str | None:
    """Explain a `.drop` of something that the table's index does not hold."""
    table, label = failure.table, drop.args and failure.value(drop.args[0])
    if not (isinstance(table, Table) and failure.quote) or drop.keywords:
        return None
    first = label[0] if isinstance(label, list) and label else label
    if isinstance(first, str):
        if isinstance(table, pd.DataFrame) and first in table:
            return f"`{first}` is a column, and `.drop` looks among the rows."
        if first in failure.names and isinstance(drop.args[0], ast.Constant):
            return QUOTED.format(first)
        if similar := naming.closest(first, table.index):
            return naming.MISSPELT.format(first, similar)
    return f"`.drop` takes row labels, and here they are {show_some(table.index)}."


def _in_text_arguments(
    given: list[ast.expr], call: ast.Call, failure: Failure
) -> str | None:
    """Notice a quoted variable, or a column or an option that does not exist."""
    said, names = str(failure.error), failure.names
    parts = [each for part in given for each in getattr(part, "elts", [part])]
    texts = [p.value for p in parts if isinstance(p, ast.Constant)]
    owner = failure.value(getattr(call.func, "value", call.func))
    near = [owner, failure.table, *map(failure.value, given)]
    table = next((each for each in near if isinstance(each, Table)), None)
    if found := re.search(r"name '(\w+)' is not defined", said):  # In a formula.
        if f"{found[1]}(" in said and hasattr(np, found[1]):
            return f"In a formula too, write `np.{found[1]}(...)`."
        texts = [found[1]] if len(found[1]) > 1 and table is not None else []
    for text in (each for each in texts if isinstance(each, str)):
        is_named = bool(re.search(rf"(?<!\w){re.escape(text)}(?!\w)", said))
        is_variable = not callable(names.get(text, len))
        is_column = isinstance(table, pd.DataFrame) and naming.closest(text, table)
        is_suspect = (is_named or "'str'" in said) and not is_column
        if is_variable and is_suspect and not naming.holders(text, names):
            return QUOTED.format(text)
        if naming.holders(text, names) and "ufunc" in said:
            return _ONLY_TEXT.format(text)
        if not is_named:
            continue
        if found and _is_two_terms(text, table):
            return f"In the formula, `{text}` is two names with no `+` between them."
        if isinstance(table, pd.Series) and _called(call.func) == ".groupby":
            return (
                "You group one column, so it has no other columns to name. Group the "
                "whole table first, or give `groupby` the values, as a Series."
            )
        is_lookup = found or isinstance(failure.error, KeyError)
        if is_lookup and isinstance(table, pd.DataFrame):
            return _unknown_label(text, table, True, failure)
        is_option = any(getattr(o.value, "value", None) == text for o in call.keywords)
        if is_option and text != text.lower():
            return f'It does not accept `"{text}"`. Capitals matter in an option.'
    return None


def _is_two_terms(text: str, table: Any) -> bool:
    columns = list(map(str, getattr(table, "columns", ())))
    rests = (text.removeprefix(each) for each in columns if text.startswith(each))
    return any(rest in (*columns, "np", "I", "C") for rest in rests)


def _not_a_function(call: ast.Call, value: Any, failure: Failure) -> str:
    node = call.func
    said = f"{code(node)} is {kind_of(value)}, not a function."
    match node:
        case ast.Compare() | ast.BinOp():
            return _TWO_BRACKETS
        case ast.Attribute(owner, name):
            if hasattr(failure.value(owner), f"set_{name}"):
                return f"To set it, write `.set_{name}(...)`."
            said = f"`.{name}` is a value, not a method, so it takes no round brackets."
            return said + " To pick from it, use square ones." * bool(call.args)
        case ast.Name(name) if hasattr(builtins, name):
            return (
                f"{said} Your variable hides Python's own `{name}`. Give it another "
                "name, and restart the kernel."
            )
    if isinstance(value, Table | np.ndarray | list | dict):
        return f"{said} To pick from it, use square brackets: {code(node)[:-1]}[...]`."
    if isinstance(node, ast.Name):
        return said
    return f"{said} To multiply, write `*` before the bracket."


def _unknown_option(name: str, node: ast.Call, function: Any) -> str:
    called = _called(node.func)
    options = [each.name for each in _parameters(function)]
    if called == ".set":
        options = ["xlabel", "ylabel", "title", "xlim", "ylim"]
    said = f"`{called}` has no argument `{name}`."
    if similar := naming.closest(name, options):
        return f"{said} Did you mean `{similar}`?"
    has = f" It has {show_some(options, _MOST_ARGUMENTS)}." if options else ""
    return f"{said}{has}"


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
