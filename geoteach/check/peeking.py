"""Look at what part of a student's line holds, without running any call in it."""

import ast
import inspect
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from geoteach.check.forms import kind_name, show

Names = Mapping[str, Any]
UNKNOWN: Any = object()
_HARMLESS = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Load),
    *(ast.List, ast.Tuple, ast.Compare, ast.cmpop, ast.UnaryOp, ast.unaryop),
    *(ast.BinOp, ast.BitAnd, ast.BitOr),
)


def peek(node: ast.expr, names: Names) -> Any:
    """Return an expression's value, or `UNKNOWN` if that takes more than looking.

    >>> peek(ast.parse("sizes[0]", mode="eval").body, {"sizes": [7]})
    7
    """
    if not all(isinstance(part, _HARMLESS) for part in ast.walk(node)):
        return UNKNOWN
    try:
        with warnings.catch_warnings(action="ignore"):
            return eval(compile(ast.Expression(node), "<peek>", "eval"), dict(names))
    except Exception:  # The line may have stopped at this very part.
        return UNKNOWN


def code(node: ast.AST) -> str:
    """Quote an expression in backticks, as the lessons would spell it."""
    text = ast.unparse(node)
    text = text if '"' in text else text.replace("'", '"')
    return f"`{text}`" if len(text) <= 80 else f"`{text[:30]} ... {text[-40:]}`"


def kind_of(value: Any) -> str:
    """Say what a value is, but not what it holds."""
    if value is None:
        return "None"
    if inspect.isclass(value):
        return "a class"
    if isinstance(value, pd.Series | np.ndarray) and value.ndim:
        kinds = {"b": "True and False", "M": "times"} | dict.fromkeys("iuf", "numbers")
        is_text = pd.api.types.is_string_dtype(value) and value.ndim == 1
        holds = kinds.get(value.dtype.kind, "text" * is_text)
        return kind_name(type(value)) + (holds and f" of {holds}")
    return kind_name(type(value))


def sized(value: Any) -> str:
    """Say what a value is, with its size or, if it is one number, itself."""
    if isinstance(value, pd.DataFrame):
        return f"{kind_of(value)} (rows: {len(value):,}, columns: {value.shape[1]:,})"
    if isinstance(value, np.ndarray):
        return f"{kind_of(value)}, with shape {value.shape}"
    if isinstance(value, pd.Series) and value.hasnans:
        return f"{kind_of(value)}: {value.isna().sum():,} of {len(value):,} are missing"
    if isinstance(value, pd.Series | pd.Index | list | tuple | dict):
        return f"{kind_of(value)}, with length {len(value):,}"
    return f"{kind_of(value)}, {show(value)}" if np.isscalar(value) else kind_of(value)
