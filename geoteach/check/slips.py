"""Find slips that a student's code shows by itself, whatever value it gives."""

import ast
import itertools
import re
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import Any

import pandas as pd

from geoteach.check.meanings import POWER, PRECEDENCE, QUOTED

# These methods give a new object, and do nothing else unless `inplace` is given.
_GIVES_A_COPY = re.compile(
    "assign|astype|clip|drop|drop_duplicates|dropna|fillna|filter|interpolate|map|mask|"
    "merge|mutate|query|reindex|rename|replace|reset_index|round|set_crs|set_index|"
    "sjoin|sort_index|sort_values|strip|to_crs|tz_convert|tz_localize|where"
)
_NEVER_ONLY_SHOWN = ("fillna", "replace", "rename", "to_crs")
_LABEL = re.compile("(?:set_)?(title|xlabel|ylabel)")


def sure_slip(tree: ast.AST, source: str) -> str | None:
    """Name the first slip in a cell, or in a function of the cell's ``source``."""
    for node in ast.walk(tree):
        if slip := _in_statement(node, tree) or _in_expression(node, source):
            return slip
    return None


def column_behind_a_dot(source: str, tables: Iterable[Any]) -> str | None:
    """Notice `table.size` or `table.area` where a column has the same name."""
    for table in tables:
        for name in map(str, table) if isinstance(table, pd.DataFrame) else ():
            if (
                name != "geometry"
                and isinstance(getattr(type(table), name, None), property)
                and re.search(rf"\.{name}\b(?!\()", source)
                and not re.search(rf"[\"']{name}[\"']", source)
            ):
                return (
                    f"`.{name}` means something else, and does not give the column "
                    f'`{name}`. For the column, write `["{name}"]`.'
                )
    return None


def parsed(source: str, function: str | None) -> Iterator[ast.AST]:
    """Yield a cell's tree, or that of the one ``function`` in it, if it has one."""
    try:
        cell = ast.parse(source)
    except SyntaxError:  # Such as a magic or a shell line.
        return
    if function is None:
        yield cell
    defined = [node for node in cell.body if isinstance(node, ast.FunctionDef)]
    yield from [node for node in defined if node.name == function][-1:]


def _in_statement(node: ast.AST, tree: ast.AST) -> str | None:
    match node:
        case ast.For(body=[*before, ast.Return()]) if not _holds(
            before, ast.Continue | ast.Break
        ):
            return (
                "`return` is inside the `for` loop, so the function ends in the first "
                "round. Move `return` to the left, level with `for`."
            )
        case ast.For(body=[*_, ast.If(_, [*_, ast.Return()], [*_, ast.Return()])]):
            return (
                "Both the `if` and the `else` return, so the loop ends in its first "
                "round. Move the second `return` to after the loop."
            )
        case ast.For() if slip := _in_loop(node, tree):
            return slip
        case ast.Assign([ast.Attribute(owner, name)]) if found := _LABEL.fullmatch(
            name
        ):
            return (
                f"`{ast.unparse(node)}` does not label the figure. Write "
                f"`{ast.unparse(owner)}.set_{found[1]}(...)`, with no `=`."
            )
        case ast.Assign(_, ast.Call(keywords=options)) if any(
            ast.unparse(option) == "inplace=True" for option in options
        ):
            return (
                "With `inplace=True`, a method gives None, and that is what you store. "
                "Leave out `inplace=True`."
            )
        case ast.Assign(_, ast.Call(ast.Attribute(ast.Name(), "append"), [_])):
            return "`.append(...)` changes the list and gives None. Do not store it."
        case ast.Assign(
            [ast.Name(name)],
            ast.Call(
                ast.Attribute(ast.Name(same), "imshow" | "scatter" | "set" as way)
            ),
        ) if name == same:
            return (
                f"`.{way}` does not give the axes back, so `{name}` no longer holds "
                f"them. Leave out the `{name} =` on that line."
            )
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(same))) if name == same:
            return (
                f"`{name} = {name}(...)` replaces the function with its result. Give "
                "the result another name, and restart the kernel."
            )
        case ast.Expr(ast.Compare(_, [ast.Eq(), *_])) if not _is_only_shown(node, tree):
            return f"Line {node.lineno} only compares. To store a value, write one `=`."
        case ast.Expr(ast.BinOp(ast.UnaryOp()) | ast.UnaryOp(ast.UAdd() | ast.USub())):
            return (
                f"Line {node.lineno} is not joined to the line above, so it has no "
                "effect. Put both on one line, or round brackets round the whole."
            )
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Subscript()), _, [*_, ast.keyword("inplace")])
        ):
            return (
                "`inplace=True` on one column changes only a copy. Store the result: "
                '`table["name"] = ...`, with no `inplace`.'
            )
        case ast.FunctionDef(body=[*_, ast.Return(), ast.Return()]):
            return (
                "A function ends at its first `return`. To give back two things, write "
                "`return a, b`."
            )
        case ast.FunctionDef() if slip := _argument_replaced(node):
            return slip
        case ast.Module(body) | ast.FunctionDef(body=body) if slip := _replaced(body):
            return slip
        case ast.Expr(ast.Call(ast.Attribute(attr=method), _, options)) if (
            _GIVES_A_COPY.fullmatch(method)
            and not any(option.arg in ("inplace", "out") for option in options)
            and (method in _NEVER_ONLY_SHOWN or not _is_only_shown(node, tree))
        ):
            return (
                f"The result of `{ast.unparse(node)}` is lost. `.{method}` gives a new "
                "object and changes nothing. If you need it, keep it with `name = ...`."
            )
    return None


def _replaced(body: list[ast.stmt]) -> str | None:
    """Notice a name that is set twice running, so that its first value is lost."""
    for pair in itertools.pairwise(body):
        match pair:
            case (
                ast.Assign([ast.Name(name)], ast.Subscript() | ast.Call()),
                ast.Assign([ast.Name(again)], value),
            ) if (
                name == again
                and name not in re.findall(r"\w+", ast.unparse(value))
                and ".copy()" not in ast.unparse(pair[0])
            ):
                return (
                    f"Line {pair[1].lineno} replaces `{name}` without using it, so the "
                    "line above has no effect."
                )
    return None


def _argument_replaced(function: ast.FunctionDef) -> str | None:
    """Notice an argument that is lost before it is used, or that a loop wears down."""
    arguments = {each.arg for each in function.args.args}
    for line in function.body:
        match line:
            case ast.For(ast.Name(name)) if name in arguments:
                return (
                    f"The loop's variable `{name}` replaces the argument `{name}`. "
                    "Give the loop's variable another name."
                )
            case ast.Assign([ast.Name(name)], ast.Constant()) if name in arguments:
                return (
                    f"`{ast.unparse(line)}` replaces what the function was given. "
                    "Delete that line: each call brings its own value."
                )
    return None


def _in_loop(loop: ast.For, tree: ast.AST) -> str | None:
    """Notice a running total, a collection or a best-so-far that does not run."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    inside = [n for n in names if loop.lineno <= n.lineno <= (loop.end_lineno or 0)]
    used_after = {n.id for n in names if n.lineno > (loop.end_lineno or 0)}
    starts = {
        ast.unparse(node.targets[0]): ast.unparse(node.value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and node.lineno < loop.lineno
    }
    stores = [n.id for n in inside if isinstance(n.ctx, ast.Store)]
    for line in loop.body:
        match line:
            case ast.Assign([ast.Subscript(_, ast.Constant(key))], value) if (
                key == ast.unparse(loop.target) != ast.unparse(value)
            ):
                return QUOTED.format(key)
            case ast.Assign([ast.Name(name)], ast.Subscript(ast.Name(same), rows)) if (
                name == same
                and isinstance(rows, ast.Compare)
                and stores.count(name) == 1
            ):
                return (
                    f"Inside the loop, you replace `{name}` with a part of itself, so "
                    "each round starts with fewer rows. Give the part another name."
                )
            case ast.Assign([ast.Name(name)], value) if name in used_after:
                if ast.unparse(value) in ("[]", "{}"):
                    return (
                        f"`{ast.unparse(line)}` is inside the loop, so each round "
                        "empties it. Move that line above the loop."
                    )
                if starts.get(name) == "0" and [n.id for n in inside].count(name) == 1:
                    return f"Each round replaces `{name}`. For a total, write `+=`."
            case ast.If(ast.Compare(comparators=[ast.Name(name)])) if (
                "inf" in starts.get(name, "") and name not in stores
            ):
                return f"`{name}` never changes in the loop. Update it inside the `if`."
    return None


def _in_expression(node: ast.AST, source: str) -> str | None:
    match node:
        case ast.BinOp(ast.BinOp(_, ast.Pow(), ast.Constant(1)), ast.Div()):
            return "Python does `**` before `/`. For a square root, write `** 0.5`."
        case ast.List(items) if any(
            isinstance(item, ast.Constant)
            and re.search(
                r"""\w["']\s+["']\w""", ast.get_source_segment(source, item) or ""
            )
            for item in items
        ):
            return "A comma is missing in a list, so Python joined two pieces of text."
        case ast.List([ast.Attribute(attr="index" | "columns")]):
            return (
                "Square brackets make a list of one item. To convert, use `list(...)`."
            )
        case ast.Call(ast.Attribute(attr="ols"), _, options) if any(
            option.arg == "weights" for option in options
        ):
            return "`ols` ignores `weights=`. Use `wls`."
        case ast.Call(ast.Attribute(attr="wls"), _, [*_, ast.keyword("weight")]):
            return "`wls` ignores `weight=`. Write `weights=`, with an s."
        case ast.Call(ast.Name("abs") | ast.Attribute(attr="abs"), [ast.Compare()]) | (
            ast.Attribute(ast.Compare(), "abs")
        ):
            return (
                "`abs` is round the whole comparison, where it does nothing. Take the "
                "absolute value first, and then compare: `abs(a) > b`."
            )
        case ast.Assign(_, ast.List([ast.Compare()])):
            return (
                "Square brackets alone make a list. To pick rows, put the table's name "
                "before them: `table[condition]`."
            )
        case ast.Compare(ast.Constant(str(name)), [op], [ast.Constant()]) if (
            not isinstance(op, ast.In | ast.NotIn)
        ):
            return (
                f'This compares the text `"{name}"`, and not a column. Write '
                f'`table["{name}"]`, and close that bracket before the comparison.'
            )
        case ast.Call(
            ast.Attribute(attr="where" | "mask"), [*_, ast.Constant("NaN" | "nan")]
        ):
            return "In quotes, NaN is only text. A missing value is `np.nan`."
        case ast.keyword(name, ast.Constant("True" | "False" as flag)):
            return f"In quotes, `{flag}` is only text. Write `{name}={flag}`."
        case ast.BinOp(_, ast.Div(), ast.Constant(1) as one) if (
            ast.get_source_segment(source, one) == "1.000"
        ):
            return "In Python, `1.000` is one. Write a thousand as `1000`."
        case ast.BinOp(
            right=ast.Call(
                ast.Attribute(attr="plot") | ast.Attribute(ast.Attribute(attr="plot"))
            )
        ):
            return (
                "`.plot` draws only what stands just before it. Give the whole "
                "calculation a name first, and draw that."
            )
        case ast.Call(
            ast.Attribute(ast.Attribute(attr="str"), "replace"),
            [ast.Constant(str(pattern)), _],
            [],
        ) if re.fullmatch(r"\[.+\]\+?", pattern):
            return "A pattern in square brackets needs `regex=True` as well."
        case ast.Call(
            ast.Attribute(before, "replace"), [ast.Constant(), ast.Constant("")], []
        ) if re.search(r"""(\.str\.replace\([^()]*\)|'\])$""", ast.unparse(before)):
            return (
                "`.replace` alone changes only whole values. To change a part of each "
                "text, write `.str.replace`, every time."
            )
        case ast.BinOp(_, ast.BitXor(), ast.Constant() | ast.UnaryOp(ast.USub())):
            return POWER
        case ast.Assign([ast.Name(name)], value) if f"{name}=+" in source.replace(
            " ", ""
        ) and ast.unparse(value).startswith("+"):
            return f"`{name} =+ ...` replaces `{name}`. To add to it, write `+=`."
        case ast.Tuple([_, *_, ast.Constant(0)]) if re.search(
            r"\d,000\b", ast.get_source_segment(source, node) or ""
        ):
            return "A comma splits a number in two. Write its digits with no comma."
        case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Attribute(attr="nan")]):
            return "Nothing equals NaN, not even NaN. Use `.isna()` or `.notna()`."
        case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant("True" | "False")]):
            return "In quotes, `True` and `False` are only text. Leave the quotes out."
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [other]) if (
            ast.unparse(other) != "None" and isinstance(node.left, ast.Subscript)
        ) or (isinstance(other, ast.Subscript) and not isinstance(node.left, ast.Name)):
            return "`is` does not compare values row by row. Write `==` or `!=`."
        case ast.Call(ast.Name("len"), [counted]) | ast.Call(
            ast.Attribute(counted, "count")
        ) if (
            isinstance(counted, ast.Compare)
            or isinstance(getattr(counted, "op", None), ast.BitAnd | ast.Invert)
            and "set(" not in source
        ) and f"/ {ast.unparse(node)}" not in ast.unparse(ast.parse(source)):
            return (
                "`len` and `.count()` count every row of a condition, True or False. "
                "To count the True ones, use `.sum()`."
            )
        case ast.Constant(str(text)) if re.search(r"(?i)GROUP BY \w+ AND ", text):
            return "In `GROUP BY`, put commas between the columns, not `AND`."
        case ast.BinOp(ast.Constant(str()), ast.BitOr(), ast.Constant(str())):
            return 'To test for several values, write `.isin(["a", "b"])`.'
        case ast.Compare(_, _, [ast.BinOp(_, ast.BitAnd() | ast.BitOr()), _, *_]):
            return PRECEDENCE
        case ast.Compare(ast.BinOp(op=ast.BitAnd() | ast.BitOr()) as left) if (
            left.col_offset == node.col_offset  # It has no brackets of its own.
            and not ast.unparse(node).endswith("== True")
        ):
            return PRECEDENCE
        case ast.Compare(
            _, _, [ast.BinOp(ast.Constant(), ast.BitAnd() | ast.BitOr(), right)]
        ) if not isinstance(right, ast.Constant):
            return PRECEDENCE
    return None


def _is_only_shown(line: ast.stmt, tree: ast.AST) -> bool:
    """Say whether a line comes after all that its cell stores."""
    return isinstance(tree, ast.Module) and not _holds(
        [later for later in tree.body if later.lineno > line.lineno], ast.Assign
    )


def _holds(body: list[ast.stmt], kind: type | UnionType) -> bool:
    return any(isinstance(node, kind) for line in body for node in ast.walk(line))
