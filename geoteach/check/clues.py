"""What helps a student to find a slip that no check has named."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from geoteach.check.forms import is_small_table

SHORT = 60
DATA = (pd.DataFrame, pd.Series, np.ndarray)
_MOST_VARIABLES = 4


def show_steps(steps: Sequence[str], source: str) -> list[str]:
    """List a question's steps, and the names in them that the student's code lacks.

    >>> print(*show_steps(["Count `stops`.", "Use `.sum()`."], "n = 1"), sep="\\n")
    <BLANKLINE>
    Compare your code with these steps. It should do no more than this:
    1. Count `stops`.
    2. Use `.sum()`.
    Your cell does not mention `stops`.
    """
    if not steps:
        return []
    lines = ["", "Compare your code with these steps. It should do no more than this:"]
    lines += [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    words = set(re.findall(r"\w+", source))
    names = dict.fromkeys(re.findall(r"`(\w+)`", " ".join(steps)))
    if source and (absent := [f"`{name}`" for name in names if name not in words]):
        lines.append(f"Your cell does not mention {' or '.join(absent)}.")
    return lines


def show_variables(heading: str, variables: Mapping[str, Any]) -> list[str]:
    """Show what the last few variables hold, if they hold data."""
    shown = [
        textwrap.indent(named(name, spell(value, most_rows=6)), "  ")
        for name, value in variables.items()
        if isinstance(value, (*DATA, list, dict, tuple)) or np.isscalar(value)
    ]
    return [heading, *shown[-_MOST_VARIABLES:]] if shown else []


def named(name: str, text: str) -> str:
    return name + (":\n" if "\n" in text else ": ") + text


def spell(value: Any, most_rows: int = 12) -> str:
    """Write a small input in full, and only describe a large one."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, pd.DataFrame):
        if is_small_table(value) and 0 < len(value) <= most_rows:
            return value.to_string(max_colwidth=30)
        return f"a table of {len(value):,} rows and {value.shape[1]:,} columns"
    if isinstance(value, pd.Series):
        if len(value) > most_rows:
            return f"a Series of {len(value):,} values{_summary(value)}"
        numbered = value.index.equals(pd.RangeIndex(len(value)))
        short = f"Series {value.tolist() if numbered else value.to_dict()}"
        return short if len(short) <= SHORT else value.to_string()
    if isinstance(value, np.ndarray):
        small = value.size <= 24
        return f"array {value.tolist()}" if small else f"an array, shape {value.shape}"
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, FunctionType):
        return value.__name__
    text = re.sub(r"<(?:\w+\.)*(\w+) object at \w+>", r"\1(...)", repr(value))
    return textwrap.shorten(text, 2 * SHORT, placeholder=" ...")


def _summary(column: pd.Series) -> str:
    if column.dtype == bool:
        return f", {column.sum():,} of them True"
    gaps = f", {column.isna().sum():,} of them missing" if column.hasnans else ""
    if column.dtype.kind in "iuf" and column.notna().any():
        return f" from {column.min():.6g} to {column.max():.6g}{gaps}"
    return gaps
