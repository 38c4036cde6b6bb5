"""Say where a student's code stopped, and what the error means in plain words."""

import ast
import contextlib
import linecache
import re
import textwrap
import traceback
from types import FrameType

from geoteach.check.culprits import Failure, arguments_of, culprit, operands
from geoteach.check.forms import Table
from geoteach.check.meanings import last_resort, meaning_of
from geoteach.check.outcomes import AnswerCrashed

Place = tuple[FrameType, int]
Position = tuple[int, int]  # A line and a column.


def notebook_frames(error: BaseException) -> list[Place]:
    """List the places in the notebook that an error passed through, innermost last."""
    return [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
        and linecache.getlines(frame.f_code.co_filename)
    ]


def is_stub(error: BaseException) -> bool:
    """Tell the line that marks a blank answer from a library's same error."""
    places = list(traceback.walk_tb(error.__traceback__))
    return isinstance(error, NotImplementedError) and any(
        place == places[-1] for place in notebook_frames(error)
    )


def describe_crash(
    error: BaseException, place: Place | None = None, *, quote: bool = True
) -> AnswerCrashed:
    """Give the line, the error and its meaning. Only ``quote`` shows its text."""
    caller = None
    if not place and (places := notebook_frames(error)):
        place, caller = places[-1], places[0]
    said = f"{type(error).__name__}: {error}".removesuffix(": ")
    if "fits failed" in said:  # scikit-learn ends with the error that each fit raised.
        said = [said, *re.findall(r"^\w+Error: .*", said, re.MULTILINE)][-1]
    shown = textwrap.shorten(said, 240) if quote else type(error).__name__
    if not place:
        return AnswerCrashed(f"Your code stopped.\nThe error is {shown}")
    line = _statement(error, place)
    in_given = caller and caller[0].f_code.co_filename != place[0].f_code.co_filename
    suspects = [place, caller] if caller and in_given else [place]
    lines = [_opening(error, *suspects), f"The error is {shown}"]
    found = [f for each in suspects if (f := _failure(error, each, quote))]
    cause, meaning = None, meaning_of(said, line)
    # An odd object must not hide the error itself.
    with contextlib.suppress(Exception):
        cause = next(filter(None, map(culprit, found)), None)
        if found and not cause:
            # The student's own call tells more than the inside of a given function.
            lines.append(operands(found[-1]))
            cause = meaning or arguments_of(found[-1])
    cause = cause or meaning or last_resort(said)
    crash = AnswerCrashed("\n".join(filter(None, [*lines, cause])))
    crash.names_cause = isinstance(error, ImportError)
    return crash


def _opening(error: BaseException, place: Place, caller: Place | None = None) -> str:
    line = textwrap.shorten(_statement(error, place), 160)
    function = place[0].f_code
    if not caller:
        return f"Your code stopped at `{line}`."
    # The function may be one that the lab gave, and so not at fault itself.
    return (
        f"Your code stopped at `{textwrap.shorten(_statement(error, caller), 160)}`, "
        f"on this line of `{function.co_name}`: `{line}`. Check what you give that "
        "function."
    )


def _failure(error: BaseException, place: Place, quote: bool) -> Failure | None:
    """Find the innermost expression that covers the step which failed."""
    frame = place[0]
    start, end = _span(error, place)
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except (SyntaxError, ValueError):  # Such as a magic.
        return None
    covering = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.expr)
        and (node.lineno, node.col_offset) <= start
        and (node.end_lineno, node.end_col_offset) == end
    ]
    if not covering or isinstance(error, KeyboardInterrupt | MemoryError):
        return None
    frames = [each for each, _ in traceback.walk_tb(error.__traceback__)]
    inside = frames[frames.index(frame) + 1 :]
    table = inside[0].f_locals.get("self") if inside else None
    table = table if isinstance(table, Table) else getattr(table, "obj", None)  # `.loc`
    names = {**frame.f_globals, **frame.f_locals}
    return Failure(error, covering[-1], tree, names, table, not inside, quote)


def _statement(error: BaseException, place: Place) -> str:
    """Return the code that was running, even if it spans several lines."""
    frame, first = place
    last = _span(error, place)[1][0]
    lines = linecache.getlines(frame.f_code.co_filename)[first - 1 : last]
    if lines and lines[0].rstrip().endswith(":"):  # Leave out the body of a loop.
        lines = lines[:1]
    statement = " ".join(line.strip() for line in lines)
    # IPython has taken a `!` after `=` for the start of a shell command.
    return re.sub(r"get_ipython\(\)\.getoutput\(.(.*).\)$", r"!\1", statement)


def _span(error: BaseException, place: Place) -> tuple[Position, Position]:
    """Return where the code that failed there starts and ends."""
    frame, line = place
    for step in reversed(traceback.extract_tb(error.__traceback__)):
        if (step.filename, step.lineno) == (frame.f_code.co_filename, line):
            end = step.end_lineno or line, step.end_colno or 0
            return (line, step.colno or 0), end
    return (line, 0), (line, 0)
