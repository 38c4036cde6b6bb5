"""Run a question's checks apart from the notebook, and report one outcome."""

import contextlib
import inspect
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import FrameType, FunctionType, TracebackType
from typing import Any, cast

import numpy as np

from geoteach.check import history
from geoteach.check.calls import observed
from geoteach.check.copies import copy_of, with_kept_copies
from geoteach.check.diagnosis import diagnose, diagnose_missing
from geoteach.check.display import show_verdict
from geoteach.check.outcomes import FaultyCheck, NotAttempted
from geoteach.check.verbs import require
from geoteach.check.visibility import Progress, calling_frames, open_question

_PATIENCE_SECONDS = 20
_STILL_RUNNING = (
    "Still running. If your answer has a loop that never ends, choose\n"
    "Kernel > Interrupt Kernel to see where it is."
)
_FORM_ONLY = (
    "So far so good: the right form, and none of the usual mistakes. "
    "The value itself is checked when the lab is marked."
)


class question:
    """Run the checks of one question, and report its outcome.

    As a decorator, it calls the function below it at once, with the module `check`
    as its argument. That function sees the named answers and copies of what
    :func:`keep` saved. It cannot change the notebook, and the student's functions
    get copies of their arguments. For partial credit, it prints its own verdict and
    returns the points, and the cell ends with its name.

    In a ``with`` statement, the checks share the notebook's own names.

    Parameters
    ----------
    *names : str
        The functions or variables that the student was asked to make.
    praise : str
        Shown after "Right.": something to notice, or to think about next.
    steps : list of str
        What a right answer does. They follow a wrong answer unless its cause is
        certain, with any `name` in them that the student's cell lacks.
    inputs_unchanged : bool
        Refuse a function that changes its arguments. For the decorator only.
    """

    def __init__(
        self,
        *names: str,
        praise: str = "",
        steps: Sequence[str] = (),
        inputs_unchanged: bool = False,
    ) -> None:
        require(not isinstance(steps, str), "steps", "a list of sentences")
        self.names = names
        self.praise = praise
        self.steps = steps
        self.inputs_unchanged = inputs_unchanged
        self.credit = None

    def __call__(self, test: Callable[[Any], Any]) -> Any:
        with _leaving_no_trace(calling_frames()[0]), self:
            answers = {
                name: observed(value, self.progress, self.inputs_unchanged)
                if inspect.isfunction(value)
                else copy_of(value)
                for name, value in self.answers.items()
            }
            isolated = with_kept_copies(cast(FunctionType, test), answers)
            self.credit = isolated(sys.modules[__package__])
        return self.credit

    def __enter__(self) -> None:
        self.cell = calling_frames()[0]
        history.note_check(self.names or ("",))
        defined = self.cell.f_globals | dict(self.cell.f_locals)
        for name in self.names:
            if defined.get(name) is None or defined[name] is ...:
                raise diagnose_missing(name, defined, self.steps)
        self.answers = {name: defined[name] for name in self.names}
        self.progress = Progress(any(map(inspect.isfunction, self.answers.values())))
        self.undo = contextlib.ExitStack()
        self.undo.callback(open_question.reset, open_question.set(self.progress))
        # Stock nbgrader would take a warning or a progress bar for a failure.
        self.undo.enter_context(contextlib.redirect_stderr(sys.stdout))
        notice = threading.Timer(
            _PATIENCE_SECONDS, print, [_STILL_RUNNING], {"file": sys.stdout}
        )
        notice.start()
        self.undo.callback(notice.cancel)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.undo.close()
        if error is None and self.credit is None:
            right = f"Right. {self.praise}".strip()
            show_verdict(right if self.progress.value_checked else _FORM_ONLY)
        elif error and not isinstance(error, FaultyCheck):
            calls = self.progress.calls
            raise diagnose(error, self.cell, self.answers, calls, self.steps) from None


def requires(*names: str) -> None:
    """Stop a cell that draws on the student's answers, if one is still missing."""
    defined = calling_frames()[0].f_globals
    if missing := [f"`{name}`" for name in names if defined.get(name) is None]:
        raise NotAttempted(
            f"This cell uses your answers. Make {' and '.join(missing)} first, and "
            "then run it again."
        )


@contextlib.contextmanager
def _leaving_no_trace(cell: FrameType) -> Iterator[None]:
    """Undo what the student's own functions assign or draw at random for a check."""
    names, before = cell.f_globals, dict(cell.f_globals)
    # Students use the global generators.
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        for name in names.keys() - before.keys():
            del names[name]
        names.update(before)
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
