"""Say where a student's code stopped, and what the error means in plain words."""

import ast
import contextlib
import linecache
import re
import textwrap
import traceback
from types import FrameType

from geoteach.check.clues import show_variables
from geoteach.check.culprits import culprit
from geoteach.check.meanings import last_resort, meaning_of
from geoteach.check.outcomes import AnswerCrashed

Place = tuple[FrameType, int]
_ABOUT_VALUES = (TypeError, ValueError, IndexError, AttributeError)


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
    text = str(error)
    if isinstance(error, SyntaxError) and error.text:
        line, text = error.text.strip(), error.msg
        # IPython has taken a mistyped `=!` for the start of a shell command.
        line = re.sub(r"get_ipython\(\)\.getoutput\(.(.*).\)$", r"!\1", line)
        opening = f"Python cannot read line {error.lineno} of your cell: `{line}`."
        if text == "invalid syntax" and (
            rest := error.text[(error.offset or 1) - 1 :].split()
        ):
            opening += f" It stops at `{rest[0]}`."
    elif place:
        line = _statement(error, place)
        opening = f"Your code stopped at `{textwrap.shorten(line, 160)}`."
        if caller and caller[0].f_code.co_filename != place[0].f_code.co_filename:
            # The function may be one that the lab gave, and so not at fault itself.
            call = textwrap.shorten(_statement(error, caller), 160)
            opening = (
                f"Your code stopped at `{call}`, on this line of "
                f"`{place[0].f_code.co_name}`: `{textwrap.shorten(line, 160)}`. "
                "Check what you give that function."
            )
    else:
        line, opening = "", "Your code stopped."
    kind = type(error).__name__.replace("_IncompleteInput", "Syntax")
    said = f"{kind}: {text}".removesuffix(": ")
    if "fits failed" in said:  # scikit-learn ends with the error that each fit raised.
        said = [said, *re.findall(r"^\w+Error: .*", said, re.MULTILINE)][-1]
    called = _failing_call(error, place) if place else None
    meaning = place and culprit(error, place[0], line, called, quote=quote)
    is_named = bool(meaning) or isinstance(error, SyntaxError | ImportError)
    held = []
    if not meaning and place and quote and isinstance(error, _ABOUT_VALUES):
        held = _variables_on(line, place[0])
    meaning = meaning or meaning_of(said, line) or last_resort(said, called)
    shown = textwrap.shorten(said, 240) if quote else kind
    lines = filter(None, [opening, f"The error is {shown}", *held, meaning])
    crash = AnswerCrashed("\n".join(lines))
    crash.names_cause = is_named
    return crash


def _variables_on(line: str, frame: FrameType) -> list[str]:
    in_reach = {**frame.f_globals, **frame.f_locals}
    used = re.sub(r"^[\w, ]+=(?!=)", "", line)
    names = re.findall(r"""(?<![.\w"'])[^\W\d]\w*\b(?!=)""", used)
    return show_variables("On that line:", {n: in_reach.get(n) for n in names})


def _failing_call(error: BaseException, place: Place) -> str | None:
    """Return what was being called, if the step that failed was a call."""
    end = _end_of_step(error, place)
    with contextlib.suppress(SyntaxError, ValueError):  # Such as a magic.
        source = "".join(linecache.getlines(place[0].f_code.co_filename))
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(func) if (node.end_lineno, node.end_col_offset) == end:
                    method = getattr(func, "attr", None)
                    return f".{method}" if method else ast.unparse(func)
    return None


def _statement(error: BaseException, place: Place) -> str:
    """Return the code that was running, even if it spans several lines."""
    frame, first = place
    last = _end_of_step(error, place)[0] or first
    lines = linecache.getlines(frame.f_code.co_filename)[first - 1 : last]
    if lines and lines[0].rstrip().endswith(":"):  # Leave out the body of a loop.
        lines = lines[:1]
    return " ".join(line.strip() for line in lines)


def _end_of_step(error: BaseException, place: Place) -> tuple[int | None, int | None]:
    """Return the line and the column at which the code that failed there ends."""
    start = place[0].f_code.co_filename, place[1]
    for step in reversed(traceback.extract_tb(error.__traceback__)):
        if (step.filename, step.lineno) == start:
            return step.end_lineno, step.end_colno
    return None, None
