"""Score a test that has run, and say why it failed."""

import re
from dataclasses import dataclass
from itertools import product

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from geoteach_course.grading.marks import (
    CRASHED,
    MISNAMED,
    NOT_ATTEMPTED,
    RIGHT,
    WRONG,
    Question,
)
from geoteach_course.notebooks import code
from geoteach_course.notebooks.lesson import grade_id

# The errors whose text is written for students, by the checker or the grader.
_OUTCOMES = {
    "AnswerCrashed": CRASHED,
    "AnswerMisnamed": MISNAMED,
    "KnownMistake": WRONG,
    "WrongAnswer": WRONG,
    "Stopped": CRASHED,
    "NotRun": WRONG,
}
_NOTHING_TO_TEST = ("NotAttempted", "AnswerNotRun", "NameError", "NotImplementedError")
_FAULTY = "The check itself is at fault here, not your answer. Tell your teacher."
_UNFINISHED = (
    "Your answer stopped at `raise NotImplementedError()`. Delete that line, and put "
    "your code in its place."
)
_NEEDS_EARLIER = (
    "Your answer uses an earlier one that is not finished. Finish that first."
)
_FRAME = re.compile(r"^  Cell, line (\d+).*\n    (.*)$", re.MULTILINE)
_LONGEST_MESSAGE = 1000


@dataclass
class Work:
    """The cells that a student wrote for a test, and every cell that ran before it.

    ``owed`` holds the names that the answer should define.
    """

    cells: list[NotebookNode]
    earlier: list[NotebookNode]
    owed: set[str]


def score_test(test: NotebookNode, work: Work) -> Question:
    """Score ``test``. The kernel has already taken hidden inputs out of its error."""
    score, most = determine_grade(test)
    question = Question(str(grade_id(test)), float(score), most, RIGHT)
    error = error_in(test)
    if error is None:
        question.message = verdict(test)[:_LONGEST_MESSAGE]
        question.outcome = RIGHT if score == most else WRONG
        return question
    question.outcome, question.message = _explain(error, work)
    question.known_mistake = error.ename == "KnownMistake"
    question.faulty_check = error.ename == "FaultyCheck"
    if question.outcome == CRASHED:
        question.missing_library = _missing_library(error, work)
    return question


def similar_name(name: str, source: str) -> str | None:
    """Return a name that ``source`` defines and that looks like a slip for ``name``."""
    if not (defined := sorted(code.names_bound(source))):
        return None
    # Late, as the checker loads NumPy and pandas, which grading seldom needs.
    from geoteach.check.naming import closest

    return closest(name, defined)


def error_in(cell: NotebookNode) -> NotebookNode | None:
    outputs = cell.get("outputs", ())
    return next((out for out in outputs if out.output_type == "error"), None)


def verdict(test: NotebookNode) -> str:
    """Return what a test that ran to its end said of the answer."""
    printed = "".join(output.get("text", "") for output in test.outputs).strip()
    if printed and any(out.output_type == "execute_result" for out in test.outputs):
        # A test that gives partial credit prints its own verdict.
        return printed.rpartition("\n")[2]
    said = [
        output.data.get("text/plain", "")
        for output in test.outputs
        if output.output_type == "display_data"
        and output.get("metadata", {}).get("geoteach_verdict")
    ]
    return str(said[-1]).strip() if said else ""


def _explain(error: NotebookNode, work: Work) -> tuple[str, str]:
    if error.ename == "FaultyCheck":
        return WRONG, _FAULTY
    # These two mean that there was an answer to test, wherever it came from.
    if not work.cells and error.ename not in ("KnownMistake", "WrongAnswer"):
        return NOT_ATTEMPTED, error.evalue if error.ename == "NotAttempted" else ""
    if error.ename in _OUTCOMES:
        return _OUTCOMES[error.ename], error.evalue
    nothing_to_test = error.ename in _NOTHING_TO_TEST
    for cell in work.cells:
        if (crash := error_in(cell)) and (
            nothing_to_test or _cut_short(cell, work.owed)
        ):
            return CRASHED, _stopped(crash, [cell])
    if nothing_to_test and (found := _undefined(work)):
        return found
    if error.ename in ("NotAttempted", "AnswerNotRun"):
        return CRASHED, error.evalue
    if error.ename != "AssertionError" and _lines_at_fault(error, work.cells):
        return CRASHED, _stopped(error, work.cells)
    detail = f": {error.evalue}" if error.evalue else "."
    return WRONG, f"The test stopped with {error.ename}{detail}"


def _undefined(work: Work) -> tuple[str, str] | None:
    """Explain an answer that ran, yet does not define what it should."""
    sources = [cell.source for cell in work.cells]
    missing = sorted(work.owed.difference(*map(code.names_bound, sources)))
    for name, source in product(missing, sources):
        if (similar := similar_name(name, source)) and similar not in work.owed:
            return MISNAMED, (
                f"Your answer defines `{similar}`, but the question asks for "
                f"`{name}`. Change the name."
            )
    return (WRONG, f"Your answer does not define `{missing[0]}`.") if missing else None


def _cut_short(cell: NotebookNode, owed: set[str]) -> bool:
    """Whether the error came before the answer was complete, not in a trial below."""
    error = error_in(cell)
    lines = _lines_at_fault(error, [cell]) if error else []
    return not lines or any(
        code.bound_by(node) & owed and (node.end_lineno or 0) >= lines[0][0]
        for node in code.statements(cell.source) or ()
    )


def _stopped(error: NotebookNode, cells: list[NotebookNode]) -> str:
    if error.ename == "NotImplementedError":
        own = any(error.ename in code.names_read(cell.source) for cell in cells)
        return _UNFINISHED if own else _NEEDS_EARLIER
    if error.ename == "Stopped":
        return error.evalue
    message = f"Your answer stopped with {error.ename}"
    if lines := _lines_at_fault(error, cells):
        number, line = lines[-1]
        message += f" on line {number}: `{line}`"
    detail = re.sub(r" \([^()]*, line \d+\)$", "", error.evalue)
    return f"{message}\n{detail}".strip()[:_LONGEST_MESSAGE]


def _lines_at_fault(
    error: NotebookNode, cells: list[NotebookNode]
) -> list[tuple[int, str]]:
    """The student's lines in a traceback, outermost first."""
    return [
        (int(number), text)
        for number, text in _FRAME.findall("\n".join(error.traceback))
        if text and any(text in cell.source for cell in cells)
    ]


def _missing_library(error: NotebookNode, work: Work) -> str:
    """Look in the answer, and in the cells that should have given it a name."""
    read = set().union(*(code.names_read(cell.source) for cell in work.cells))
    suppliers = [c for c in work.earlier if code.names_bound(c.source) & read]
    for found in (error, *map(error_in, work.cells + suppliers)):
        if found and (name := re.search(r"No module named '(\w+)'", found.evalue)):
            return name[1][:100]
    return ""
