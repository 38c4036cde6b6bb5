"""Record which cells have run in this kernel, and how each one ended."""

import contextlib
import json
import os
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult

from geoteach.check.errors import describe_crash, is_stub
from geoteach.check.syntax import describe_syntax_error
from geoteach.check.visibility import HIDDEN_MARKER

_MOST_RUNS = 2_000
_OUTSIDE_A_KERNEL: dict[str, Any] = {}


@dataclass
class Run:
    """One run of a cell. A check's run has only the names that it ``checked``."""

    source: str = ""
    cell_id: str | None = None
    crash: str = ""
    crash_is_explained: bool = False
    # The line of the cell that raised an error; 0 if none of the cell could run.
    stopped_at: int = 0
    hit_stub: bool = False
    checked: tuple[str, ...] = ()


def memory() -> dict[str, Any]:
    """Return the checker's notes. They outlive a fresh import of this package."""
    shell = get_ipython()
    return shell.meta.setdefault("geoteach", {}) if shell else _OUTSIDE_A_KERNEL


def runs() -> list[Run]:
    """Return the cells that have run, oldest first."""
    return memory().setdefault("runs", [])


def watch() -> None:
    """Start recording, unless that has been done or there is no kernel."""
    shell = get_ipython()
    if shell is None or memory().get("watching"):
        return
    memory()["watching"] = True
    _record(shell.last_execution_result)
    shell.events.register("post_run_cell", _record)


def note_check(names: tuple[str, ...]) -> None:
    """Mark the running cell as the check of ``names``."""
    memory()["checking"] = names


def _record(result: ExecutionResult | None) -> None:
    if result is None or result.info is None:
        return
    source = result.info.raw_cell or ""
    run = Run(checked=memory().pop("checking", ()))
    if not run.checked and HIDDEN_MARKER not in source:
        run.source, run.cell_id = source, result.info.cell_id
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, SyntaxError) and result.error_before_exec:
            run.crash, run.crash_is_explained = describe_syntax_error(error, source)
        elif error is not None:
            crash = describe_crash(error)
            run.crash, run.crash_is_explained = str(crash), crash.names_cause
            run.hit_stub = is_stub(error)
            lines = [
                line
                for frame, line in traceback.walk_tb(error.__traceback__)
                if frame.f_globals.get("__name__") == "__main__"
            ]
            run.stopped_at = lines[0] if lines else 0
    runs().append(run)
    del runs()[:-_MOST_RUNS]


def saved_answer_cell(name: str) -> dict[str, Any] | None:
    """Find the answer cell above the check of ``name``, as JupyterLab last saved it."""
    session = Path(os.environ.get("JPY_SESSION_NAME", ""))
    answer = None
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        for cell in json.loads(Path(session.name).read_bytes())["cells"]:
            role = cell["metadata"].get("nbgrader", {})
            source = "".join(cell["source"])
            if role.get("solution"):
                answer = {"id": cell.get("id"), "source": source}
            elif role.get("grade") and f'"{name}"' in source:
                return answer
    return None
