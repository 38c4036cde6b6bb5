"""Find the usual faults of an installation, and say how to mend each."""

import json
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from geoteach import locations
from geoteach_course.notebooks.environment import KERNEL
from geoteach_course.notebooks.learner_files import find_workspace

# On Windows, run.py may have put it elsewhere to keep its paths short.
_ENVIRONMENT = sys.prefix if Path(sys.prefix).parent.name == ".geoteach" else ".venv"
_REINSTALL = (
    "Run `conda env update -f environment.yml` in the course's folder."
    if Path(sys.prefix, "conda-meta").is_dir()
    else f"Delete the folder {_ENVIRONMENT} and run `python run.py` again."
) + " Your workspace is not touched."
_RESTORE = "Download the course again, or run `git restore {}` in its folder."
_WIDGETS = "@jupyter-widgets/jupyterlab-manager"
_IMPORTS = (
    "import geoteach, geopandas, sklearn, statsmodels.api, seaborn, ipywidgets, "
    "duckdb, rasterio"
)
_PATIENCE_S = 180


def packages() -> str | None:
    """Every package that the course needs is there, in a version that works."""
    from packaging.requirements import Requirement

    faults = []
    for need in map(Requirement, metadata.requires("geoteach") or ()):
        if need.marker and not need.marker.evaluate({"extra": ""}):
            continue
        try:
            found = metadata.version(need.name)
        except metadata.PackageNotFoundError:
            faults.append(f"{need.name} is missing")
            continue
        if not need.specifier.contains(found, prereleases=True):
            faults.append(f"{need.name} is {found}, not {need.specifier}")
    return f"{'; '.join(faults)}. {_REINSTALL}" if faults else None


def kernel() -> str | None:
    """The notebooks' kernel starts, is this Python and can import the libraries."""
    from jupyter_client.manager import start_new_kernel

    mend = (
        "`geoteach start` always uses the right one. For other Jupyter programs, run "
        f'`"{sys.executable}" -m ipykernel install --user`.'
    )
    try:
        manager, client = start_new_kernel(
            _PATIENCE_S, KERNEL, stderr=subprocess.DEVNULL
        )
    except (OSError, RuntimeError, KeyError) as error:
        return f"Jupyter's {KERNEL} kernel does not start ({error}). {mend}"
    try:
        same = f"__import__('sys').prefix == {sys.prefix!r}"
        replies = [
            client.execute(
                code, user_expressions={"same": same}, reply=True, timeout=_PATIENCE_S
            )["content"]
            for code in ("", _IMPORTS)
        ]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    identity, imports = replies
    answer = identity.get("user_expressions", {}).get("same", {}).get("data", {})
    if answer.get("text/plain") != "True":
        return f"Jupyter's {KERNEL} kernel belongs to another Python. {mend}"
    if imports["status"] != "ok":
        return (
            f"A library does not load ({imports['ename']}: {imports['evalue']}). If a "
            f"file in this folder has a library's name, rename it. Else: {_REINSTALL}"
        )
    return None


def widgets() -> str | None:
    """JupyterLab has the extension that draws sliders, and it is switched on."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    settings = str(Path(get_app_dir(), "settings"))
    config = get_page_config(jupyter_path("labextensions"), settings)
    if all(found["name"] != _WIDGETS for found in config["federated_extensions"]):
        return f"JupyterLab's extension for sliders is missing. {_REINSTALL}"
    if any(name.startswith(_WIDGETS) for name in config["disabledExtensions"]):
        return (
            f"Sliders are switched off. Run `jupyter labextension enable {_WIDGETS}`."
        )
    return None


def data() -> str | None:
    """Each dataset matches its checksum."""
    from geoteach import datasets

    if damaged := datasets.damaged():
        return f"Missing or damaged: {', '.join(damaged)}. {_RESTORE.format('data')}"
    return None


def notebooks() -> str | None:
    """The course's notebooks are there, and the workspace's open on our kernel."""
    for folder in (locations.LECTURES, locations.LABS):
        if not any(folder.glob("*.ipynb")):
            return f"{folder} has no notebooks. {_RESTORE.format(folder.name)}"
    workspace = find_workspace()
    paths = sorted(workspace.glob("[!.]*/[!.]*.ipynb")) if workspace else []
    return "\n".join(filter(None, map(_notebook_fault, paths))) or None


def _notebook_fault(path: Path) -> str | None:
    try:
        spec = json.loads(path.read_bytes())["metadata"].get("kernelspec", {})
    except (ValueError, KeyError, TypeError):
        return (
            f"{path} is damaged. Look for a copy in .ipynb_checkpoints beside it, or "
            "rename it and run `geoteach start` for a fresh one."
        )
    if spec.get("name", KERNEL) != KERNEL:
        return (
            f"{path} uses the kernel {spec['name']}. Open it, choose Kernel > Change "
            "Kernel > Python 3 (geoteach), and save."
        )
    return None


CHECKS: dict[str, Callable[[], str | None]] = {
    "Packages": packages,
    "Kernel": kernel,
    "Sliders": widgets,
    "Data": data,
    "Notebooks": notebooks,
}


def examine(name: str) -> str | None:
    """Run one check, and return its fault and remedy if it finds any."""
    try:
        return CHECKS[name]()
    except TimeoutError:
        return (
            f"There was no answer in {_PATIENCE_S // 60} minutes. Close other "
            f"programs, and try again. If it happens again: {_REINSTALL}"
        )
    except Exception as error:  # A broken installation can break a check in any way.
        return f"This could not be checked ({error!r}). {_REINSTALL}"
