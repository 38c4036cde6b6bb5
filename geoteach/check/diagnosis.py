"""Turn whatever went wrong in a question's checks into one message."""

import contextlib
import inspect
import linecache
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from types import FrameType
from typing import Any

from geoteach.check import clues, doubts, history, missing, slips
from geoteach.check.calls import Call, ignored_argument
from geoteach.check.copies import describe_change
from geoteach.check.errors import Place, describe_crash, is_stub, notebook_frames
from geoteach.check.forms import LIKELY, kind_name
from geoteach.check.meanings import meaning_of
from geoteach.check.misuse import misuse
from geoteach.check.outcomes import (
    AnswerCrashed,
    AnswerNotRun,
    CheckFailed,
    KnownMistake,
    NotAttempted,
    WrongAnswer,
    explained,
)
from geoteach.check.visibility import in_hidden_tests

_MOST_CALLS_SHOWN = 2
_MOST_DOUBTS = 2


def diagnose(
    error: BaseException,
    cell: FrameType,
    answers: Mapping[str, Any],
    calls: list[Call],
    steps: Sequence[str],
) -> CheckFailed:
    """Say what went in, what came out or stopped, and then the likely cause."""
    if isinstance(error, NotAttempted):
        return error
    for name, value in answers.items():
        if stopped := missing.unfinished(name, value):
            return _with_clues(stopped, name, cell.f_globals, steps)
    places = notebook_frames(error)
    own = _outside_the_check(places, cell)
    if is_stub(error):
        return _stub_failure(own[-1][0] if own else None, answers)

    hidden = any(in_hidden_tests(*place) for place in places)
    if isinstance(error, CheckFailed):
        failure = error
    elif own:
        failure = describe_crash(error, own[-1], quote=not hidden)
        calls = calls[-1:]
    elif isinstance(error, NameError):
        return AnswerNotRun(f"`{error.name}` does not exist yet. {missing.NOT_RUN}")
    else:
        failure = _unusable(error, calls, hidden)

    kind, lines = type(failure), str(failure).splitlines()
    ending = []
    slip = _slip_in_answers(answers, calls, cell.f_globals)
    if cause := slip or _cause_in_calls(answers, calls, kind):
        # What the code shows is surer than a guess from the value.
        if lines and lines[-1].startswith(LIKELY):
            kind, lines = WrongAnswer, lines[:-1]
        lines = _with_slip(lines, slip) if own and slip else [*lines, cause]
    elif not own:
        has_cause = bool(lines) and lines[-1].startswith(LIKELY)
        notes = calls[0].variables() if len(calls) == 1 else []
        notes += _doubts(answers)
        if not (has_cause or failure.names_cause):
            notes += _other_variables(answers, cell.f_globals)
        end = len(lines) - has_cause
        lines[end:end] = notes
    # A slip that does not stop the code may be harmless, and not the cause.
    if not ((slip and own) or failure.names_cause):
        ending = clues.show_steps(steps, _source_of(answers))
    if change := _changed_table(answers, cell.f_globals):
        lines.insert(len(lines) - (kind is KnownMistake), change)
    shown = calls if len(calls) <= _MOST_CALLS_SHOWN else []
    return kind(
        "\n".join([*dict.fromkeys(c.describe() for c in shown), *lines, *ending])
    )


def _outside_the_check(places: list[Place], cell: FrameType) -> list[Place]:
    """Leave out the check's cell, and the lab's helpers, which share its globals."""
    frames = [frame for frame, _ in places]
    checks = [f for f in frames if f.f_code.co_filename == cell.f_code.co_filename]
    apart = {id(f.f_globals) for f in checks} - {id(cell.f_globals)}
    return [p for p in places if p[0] not in checks and id(p[0].f_globals) not in apart]


def diagnose_missing(
    name: str, names: Mapping[str, Any], steps: Sequence[str]
) -> CheckFailed:
    """Say why the notebook's ``names`` hold no answer called ``name``."""
    return _with_clues(missing.why_missing(name, names), name, names, steps)


def _with_clues(
    failure: CheckFailed, name: str, now: Mapping[str, Any], steps: Sequence[str]
) -> CheckFailed:
    """Add to a cell's crash what may be its real cause, on an earlier line."""
    if not isinstance(failure, AnswerCrashed):
        return failure
    run = missing.defining_run(name)
    lines, ending = [str(failure)], []
    if run and run.crash == str(failure):
        if slip := _slip_in(run.source, None, now):
            lines = _with_slip(run.crash.splitlines(), slip)
        elif not run.crash_is_explained:
            ending = clues.show_steps(steps, run.source)
    lines += filter(None, [_changed_table({name: None}, now)])
    return AnswerCrashed("\n".join([*lines, *ending]))


def _with_slip(crash: list[str], slip: str) -> list[str]:
    """Keep a crash's place and its error, and give the slip as their meaning."""
    return [*crash[:2], slip]


def _slip_in(source: str, function: str | None, names: Mapping[str, Any]) -> str | None:
    for tree in slips.parsed(source, function):
        # An odd object must not turn a wrong answer into a broken check.
        with contextlib.suppress(Exception):
            found = slips.sure_slip(tree, source)
            if slip := found or misuse(tree, names, real_data=function is None):
                return slip
    return None


def _stub_failure(frame: FrameType | None, answers: Mapping[str, Any]) -> CheckFailed:
    if frame is None:
        return NotAttempted(missing.NOT_WRITTEN)
    name = frame.f_code.co_name
    # `inspect.getsource` would first search every module for the cell.
    lines = linecache.getlines(frame.f_code.co_filename)
    written = inspect.getblock(lines[frame.f_code.co_firstlineno - 1 :])
    if not missing.is_blank("".join(written)):
        return AnswerCrashed(missing.STUB_LEFT)
    if not answers or name in answers:
        return missing.why_blank(name)
    return WrongAnswer(f"Your answer uses `{name}`, which is not written yet.")


def _unusable(error: BaseException, calls: list[Call], hidden: bool) -> CheckFailed:
    """Explain an error in the check's own lines, as it used the answer."""
    if isinstance(error, KeyboardInterrupt):
        return explained("The check was stopped before it had finished.")
    if calls and calls[-1].result is None:
        return explained(
            "It gave back None, which means no value. End the function with `return` "
            "and its result; `print` only shows a value."
        )
    said = textwrap.shorten(f"{type(error).__name__}: {error}", 240)
    subject = "your answer"
    if calls:
        subject = f"what it gave back, which is {kind_name(type(calls[-1].result))}"
    # A hidden test's error may quote what is hidden.
    shown = type(error).__name__ if hidden else said
    if "duckdb" in type(error).__module__:
        advice = meaning_of(f"{type(error).__name__}: {error}") or ""
        return WrongAnswer(f"The database refused your query ({shown}).\n{advice}")
    advice = "Compare its type, columns and labels with the question."
    if type(error).__name__ == "NotFittedError":
        advice = meaning_of(said) or advice
    return WrongAnswer(f"The check could not use {subject} ({shown}).\n{advice}")


def _slip_in_answers(
    answers: Mapping[str, Any], calls: list[Call], now: Mapping[str, Any]
) -> str | None:
    frame = calls[-1].frame if calls else None
    for name, value in answers.items():
        function = value.__name__ if inspect.isfunction(value) else None
        names = {**now, **frame.f_locals} if function and frame else now
        if slip := _slip_in(_source_of([name]), function, names):
            return slip
    return None


def _cause_in_calls(
    answers: Mapping[str, Any], calls: list[Call], kind: type[CheckFailed]
) -> str | None:
    if calls and (ignored := ignored_argument(calls[-1], kind is KnownMistake)):
        return ignored
    if kind is AnswerCrashed:
        return None
    tables = [v for call in calls if call.visible for v in call.arguments.values()]
    if slip := slips.column_behind_a_dot(_source_of(answers), tables):
        return slip
    warned = (meaning_of(text) for call in calls for text in call.warned)
    return next(filter(None, warned), None)


def _doubts(answers: Mapping[str, Any]) -> list[str]:
    found = [doubts.in_code(_source_of([name]), name, answers) for name in answers]
    return list(dict.fromkeys(chain(*found)))[:_MOST_DOUBTS]


def _other_variables(answers: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    if any(map(inspect.isfunction, answers.values())):
        return []
    # A check may name an earlier question's answer too, so take the latest cell.
    own = [missing.defining_run(name) for name in answers]
    runs = (run for run in reversed(history.runs()) if run in own)
    names = missing.definitions(next(runs, history.Run()).source)
    others = {name: now.get(name) for name in names if name not in answers}
    return clues.show_variables(
        "When your cell ended, its other variables held:", others
    )


def _source_of(names: Iterable[str]) -> str:
    runs = map(missing.defining_run, names)
    return "\n".join(dict.fromkeys(run.source for run in runs if run))


def _changed_table(answers: Mapping[str, Any], now: Mapping[str, Any]) -> str | None:
    """Notice that a table which the answer reads is no longer the one given."""
    kept = history.memory().get("kept", {})
    read = set()
    for name, value in answers.items():
        if inspect.isfunction(value):
            read |= set(value.__code__.co_names)
        else:
            read |= set(re.findall(r"\w+", _source_of([name])))
    for name in sorted(read & kept.keys() - answers.keys()):
        if change := describe_change(name, kept[name], now.get(name)):
            return (
                f"{change} The question is about `{name}` as we gave it. Run the cell "
                "that makes it again, and give your own version another name."
            )
    return None
