"""Pack the zip that students download, for `release` and the site alike."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import geoteach
import geoteach_course
from geoteach import locations
from geoteach.errors import CourseError
from geoteach_course.notebooks import storage
from geoteach_course.notebooks.guides import student_guides
from geoteach_course.notebooks.side_files import side_files
from geoteach_course.notebooks.wheel import notebook_wheel

BUNDLE = "geoteach-course"

_SET_UP = ("run.py", "pyproject.toml", "constraints.txt", "environment.yml", "LICENSE")
_README = """\
# Geospatial data science: your copy of the course

You need [Python](https://www.python.org/downloads/) 3.11 to 3.15. Unzip this folder,
open a terminal in it, and run:

    python run.py

The first run installs the course into `.venv`, which takes a few minutes and needs
the internet. After that it works offline. JupyterLab opens on the welcome page.

| To | Do |
|---|---|
| Work on a lab | Open it under `labs/`. Your work is saved in `workspace/`. |
| Check your work | `python run.py check`; marking adds hidden tests. |
| Hand in | Upload the lab's `.ipynb` file from `workspace/labs/`. |
| Get new labs | Unzip the newer bundle over this folder. Your work is left as it is. |
| Mend the installation | `python run.py doctor` |
| Use Colab or another Jupyter | Install the `.whl` file; see `docs/students.md`. |

The labs in this bundle: {labs}.

The code is under the MIT licence. Each dataset has its own, in `data/catalog.toml`.
"""


def course_files() -> Iterator[tuple[str, Path]]:
    """Yield what every bundle holds besides its lectures and labs."""
    for name in _SET_UP:
        if not (locations.ROOT / name).exists():
            raise CourseError(
                f"This installation lacks {name}. Install geoteach again."
            )
        yield name, locations.ROOT / name
    yield from student_guides(locations.ROOT).items()
    for package in (geoteach, geoteach_course):
        for name, path in side_files(Path(package.__path__[0])).items():
            if not name.startswith("content/"):
                yield f"{package.__name__}/{name}", path
    # Not the scripts that rebuild the data: they lead to the assignment's prices.
    for name, path in side_files(locations.DATA, ("*.py", "sources")).items():
        yield f"data/{name}", path


def write_bundle(path: Path, files: Mapping[str, bytes], labs: Iterable[str]) -> None:
    """Zip ``files``, with a wheel made from them and a README that names ``labs``."""
    readme = _README.format(labs=", ".join(labs) or "none yet").encode()
    contents = {"README.md": readme, **files, **notebook_wheel(files)}
    with (
        storage.replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, content in contents.items():
            archive.writestr(f"{BUNDLE}/{name}", content)
