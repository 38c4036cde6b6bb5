"""Say why an answer is not there: untouched, not run, crashed or misnamed."""

import os
import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from geoteach.check import history
from geoteach.check.history import Run
from geoteach.check.naming import closest
from geoteach.check.outcomes import (
    AnswerCrashed,
    AnswerMisnamed,
    AnswerNotRun,
    CheckFailed,
    NotAttempted,
    WrongAnswer,
)

NOT_WRITTEN = (
    "In the answer cell, replace the line `raise NotImplementedError()` with your "
    "code, then run that cell."
)
STUB_LEFT = (
    "Your code stopped at the line `raise NotImplementedError()`. Delete that line: "
    "it only marks an answer that is not written."
)
NOT_RUN = "Run the cells above this one, in order, ending with your answer cell."
_STUB = re.compile(r"raise NotImplementedError\b.*")
_NOT_CODE = re.compile(r'""".*?"""|#[^\n]*|^\s*def .*?\):', re.DOTALL | re.MULTILINE)
_DEFINED = re.compile(
    r"^[ \t]*(?:(?:def|class) +(\w+)|\(?([\w, ]+?)\)?[ \t]*=(?!=))", re.MULTILINE
)


def is_blank(source: str) -> bool:
    """Say whether a cell or function holds only what was handed out."""
    return not _STUB.sub("", _NOT_CODE.sub("", source)).strip()


def definitions(source: str) -> dict[str, int]:
    """Find the line on which each name is last set, even in code that cannot run."""
    return {
        name.strip(): source.count("\n", 0, found.start()) + 1
        for found in _DEFINED.finditer(source)
        for name in (found[1] or found[2]).split(",")
    }


def defining_run(name: str) -> Run | None:
    """Return the latest run of a cell that sets ``name``, or tries to."""
    runs = reversed(history.runs())
    return next((run for run in runs if name in definitions(run.source)), None)


def unfinished(name: str, value: Any) -> CheckFailed | None:
    """Report a cell that stopped before it gave ``name`` its intended value."""
    run = defining_run(name)
    if run is None or not run.crash:
        return None
    reached = value is not None and definitions(run.source)[name] < run.stopped_at
    if reached and (callable(value) or run.hit_stub):
        return None
    return AnswerCrashed(STUB_LEFT if run.hit_stub else run.crash)


def why_blank(name: str) -> CheckFailed:
    """Explain a function that is still the one that was handed out."""
    saved = history.saved_answer_cell(name)
    ran = {run.source for run in history.runs()}
    if saved and not is_blank(saved["source"]) and saved["source"] not in ran:
        return AnswerNotRun("You have changed your answer cell. Run it again.")
    for run in _recent_runs(name):
        if name in definitions(run.source):
            break
        if not run.crash and (slip := _misnamed(name, run, None)):
            return slip
    return NotAttempted(f"`{name}` is not written yet. {NOT_WRITTEN}")


def why_missing(name: str, names: Mapping[str, Any]) -> CheckFailed:
    """Explain why the notebook's ``names`` hold no answer called ``name``."""
    if crashed := unfinished(name, None):
        return crashed
    if run := defining_run(name):
        return _set_but_missing(name, run, names)
    saved = history.saved_answer_cell(name)
    if saved:
        own = [r for r in history.runs() if r.cell_id and r.cell_id == saved["id"]]
        if not is_blank(saved["source"]) and all(is_blank(r.source) for r in own):
            return AnswerNotRun(NOT_RUN)
    # With no saved notebook to tell, the answer is among the cells just run.
    suspects = own[-1:] if saved else _recent_runs(name)
    for run in suspects:
        if run.hit_stub and is_blank(run.source):
            return NotAttempted(NOT_WRITTEN)
        if slip := _misnamed(name, run, names):
            return slip
        if run.crash and not run.hit_stub:
            return AnswerCrashed(run.crash)
        if run.hit_stub or "YOUR CODE HERE" in run.source:
            return _not_stored(name, run)
    if suspects and (saved or "NBGRADER_EXECUTION" in os.environ):
        return _not_stored(name, suspects[0])
    if saved or not history.memory().get("watching"):
        return NotAttempted(f"`{name}` is not written yet. {NOT_WRITTEN}")
    return AnswerNotRun(
        f"There is nothing called `{name}` yet. {NOT_RUN} If you have done that, your "
        f"answer must store its result under that name, as in `{name} = ...`."
    )


def _recent_runs(name: str) -> list[Run]:
    """List the cells run since another question's check, latest first."""
    runs = reversed(history.runs())
    recent = takewhile(lambda run: not run.checked or name in run.checked, runs)
    return [run for run in recent if run.source]


def _set_but_missing(name: str, run: Run, names: Mapping[str, Any]) -> CheckFailed:
    if re.search(rf"^{name} *= *(None|\.\.\.)", run.source, re.MULTILINE):
        return NotAttempted(f"`{name}` is not written yet.")
    if name not in names:
        return WrongAnswer(
            f"Your cell ran, but `{name}` does not exist afterwards. Set it on a line "
            "that is not inside a function or an `if`."
        )
    return WrongAnswer(
        f"`{name}` is None, which means no value. A method with `inplace=True`, "
        "`print(...)`, `plt.show()` and a function with no `return` all give None."
    )


def _misnamed(
    name: str, run: Run, names: Mapping[str, Any] | None
) -> CheckFailed | None:
    given = history.memory().get("kept", {})
    made = [
        made
        for made in definitions(run.source)
        if made not in given and (names is None or made in names)
    ]
    if similar := closest(name, made):
        return AnswerMisnamed(
            f"You made `{similar}`, but the question asks for `{name}`. Use exactly "
            "that name, with the same spelling and capitals."
        )
    return None


def _not_stored(name: str, run: Run) -> CheckFailed:
    if is_blank(run.source):
        return NotAttempted(NOT_WRITTEN)
    made = ", ".join(f"`{made}`" for made in list(definitions(run.source))[-3:])
    found = f"It makes {made}, but nothing" if made else "It makes nothing"
    if re.search(r"^def ", run.source, re.MULTILINE):
        advice = "Use exactly the name in the question."
    else:
        advice = f"Store your result under that name: `{name} = ...`."
    return WrongAnswer(f"Your answer cell ran. {found} called `{name}`. {advice}")
