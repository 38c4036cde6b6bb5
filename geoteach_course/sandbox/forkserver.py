"""The process that kernels fork from, with the libraries already imported.

It is started afresh with a bare environment, and never reads a notebook or the
gradebook, so a kernel inherits no secret. Each kernel has a keeper, which kills it
when the grader lets go of their shared socket, even if the grader was killed.
"""

import contextlib
import gc
import importlib
import json
import os
import resource
import select
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from geoteach_course.sandbox import confinement, kernel
from geoteach_course.sandbox.mounts import Mount
from geoteach_course.sandbox.warm_up import FIRST_USES

_THREADS = 2048


def serve(requests: socket.socket, settings: dict[str, Any]) -> None:
    """Fork a kernel for each request, until the grader goes."""
    gc.disable()
    for name in settings["modules"]:
        # A module that cannot be imported fails again in the notebook, where it shows.
        with contextlib.suppress(Exception):
            _preload(name)
    for library, use in FIRST_USES.items():
        if library in sys.modules:
            with contextlib.suppress(Exception):
                use()
    gc.freeze()
    gc.enable()
    mounts = settings["mounts"] and [Mount(*mount) for mount in settings["mounts"]]
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        message, handles, _, _ = socket.recv_fds(requests, 4096, 1)
        if not message:
            break
        with socket.socket(fileno=handles[0]) as line:
            if os.fork() == 0:
                requests.close()
                folder = Path(os.fsdecode(message))
                _finish(partial(_keep, line, folder, mounts), line)
    shutil.rmtree(settings["scratch"], ignore_errors=True)


def _preload(name: str) -> None:
    try:
        importlib.import_module(name)
    except ModuleNotFoundError:
        module, _, attribute = name.rpartition(".")
        getattr(importlib.import_module(module), attribute)


def _finish(job: Callable[[], None], line: socket.socket) -> NoReturn:
    """Do a forked process's job; never return into the server's loop."""
    try:
        job()
    except Exception as error:
        line.send(json.dumps({"error": str(error)}).encode())
    finally:
        os._exit(0)


def _keep(line: socket.socket, folder: Path, mounts: list[Mount] | None) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if mounts:
        confinement.enter_namespaces()
    pid = os.fork()
    if pid == 0:
        _finish(partial(_run_kernel, line, folder, mounts), line)
    try:
        line.send(json.dumps({"pid": pid}).encode())
        while not select.select([line], [], [], 0.05)[0]:
            if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                break
    finally:
        os.kill(pid, signal.SIGKILL)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        line.close()
        os.waitpid(pid, 0)


def _run_kernel(line: socket.socket, folder: Path, mounts: list[Mount] | None) -> None:
    os.setsid()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    home = str(folder / "home")
    if mounts:
        confinement.confine(folder, mounts)
        with contextlib.suppress(ValueError):  # The machine's limit may be lower.
            resource.setrlimit(resource.RLIMIT_NPROC, (_THREADS, _THREADS))
        os.environ["HOME"] = home
    os.environ.update(TMPDIR=home, IPYTHONDIR=home)
    tempfile.tempdir = None
    os.chdir(folder / "work")
    np.random.seed()  # noqa: NPY002 (students use the global generator)
    sys.argv = ["ipykernel_launcher"]
    app = kernel.prepare(
        [
            *("--transport=ipc", f"--ip={folder / 'sockets' / 'k'}"),
            *("--shell=1", "--iopub=2", "--stdin=3", "--control=4", "--hb=5"),
            *("-f", f"{home}/kernel.json"),
        ]
    )
    line.send(json.dumps({"key": app.session.key.decode()}).encode())
    line.close()
    app.start()


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), json.load(sys.stdin))
    os._exit(0)
