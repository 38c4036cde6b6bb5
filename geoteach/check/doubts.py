"""Note what is odd in a student's code. Each note is true, but may not be the slip."""

import ast
import re
from collections.abc import Container, Iterator

from geoteach.check.peeking import code
from geoteach.check.slips import parsed

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
# These are mostly meant for a whole calculation, and not for its last part.
_FOR_THE_WHOLE = ("abs", "corr", "dropna", "groupby")


def in_code(source: str, answer: str, asked: Container[str]) -> Iterator[str]:
    """Yield the notes on a cell, or on its function ``answer``."""
    functions = list(parsed(source, answer))
    owner = "function" if functions else "cell"
    for tree in functions or parsed(source, None):
        # As words, because a formula or a query can name a variable inside text.
        words = re.findall(r"\w+", ast.unparse(tree))
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Name(name)]) if (
                    words.count(name) == 1 and name not in asked
                ):
                    yield f"Your {owner} makes `{name}`, and never uses it."
                case ast.For():
                    yield from _never_reset(node)
                case ast.BinOp(left, op, ast.Call(ast.Attribute(part, method))) if (
                    method in _FOR_THE_WHOLE
                    and type(op) in _SIGNS
                    and isinstance(part, ast.Name | ast.Subscript)
                    and ast.unparse(part) != "np"
                    and method not in ast.unparse(left)
                ):
                    yield (
                        f"`.{method}` applies only to {code(part)}. For the whole "
                        f"calculation, write `(a {_SIGNS[type(op)]} b).{method}(...)`."
                    )


def _never_reset(loop: ast.For) -> Iterator[str]:
    """Notice a total or a list that grows, and is also stored, in every round."""
    body = "\n".join(map(ast.unparse, loop.body))
    for name in set(re.findall(r"(?m)^(\w+)(?: \+= |\.append\()", body)):
        is_stored = re.search(rf"(?m)^\S+\] = .*\b{name}\b", body)
        if is_stored and not re.search(rf"(?m)^{name} = ", body):
            yield f"`{name}` starts above the loop, so each round adds to the last one."
