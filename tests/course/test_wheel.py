"""The bundle's wheel, and the length of the bundle's paths."""

import posixpath
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from geoteach.locations import ROOT
from geoteach_course.notebooks.bundle import BUNDLE, course_files
from geoteach_course.notebooks.wheel import notebook_wheel


@pytest.mark.slow
def test_pip_installs_it_and_the_data_loads_with_no_course_folder(tmp_path):
    bundle = {name: path.read_bytes() for name, path in course_files()}
    ((name, content),) = notebook_wheel(bundle | {"labs/a.ipynb": b"{}"}).items()
    (tmp_path / name).write_bytes(content)
    with zipfile.ZipFile(tmp_path / name) as wheel:
        assert not [n for n in wheel.namelist() if n.endswith(".ipynb")]

    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-deps"]
    subprocess.check_call([*pip, "--no-compile", "--target", site, tmp_path / name])
    (installed,) = distributions(path=[str(site)])
    needs = {Requirement(line).name for line in installed.requires}
    assert {"geopandas", "ipywidgets"} <= needs
    assert not needs & {"jupyterlab", "ipykernel", "ipython", "nbgrader"}

    code = "from geoteach import datasets, locations\n"
    code += "print(len(datasets.load('tips')), locations.DATA.parents[2].name)"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=site, text=True)
    assert said.split() == ["244", "site"]


def test_the_bundle_unzips_on_a_onedrive_desktop():
    # Windows' Extract All repeats the bundle's name.
    desktop = "C:/Users/maria.fernandez-garcia/OneDrive - The University of Somewhere"
    folder = f"{desktop}/Desktop/Second year/{BUNDLE} (1)/{BUNDLE}"
    names = [name for name, _ in course_files()]
    names += [f"workspace/lectures/{p.name}" for p in (ROOT / "lectures").iterdir()]
    added_by_jupyter = ".ipynb_checkpoints/-checkpoint"
    assert len(f"{folder}/{max(names, key=len)}{added_by_jupyter}") <= 259


def test_students_get_every_guide_that_theirs_link_to_and_no_teaching_notes():
    bundle = dict(course_files())
    guides = [name for name in bundle if name.startswith("docs/")]
    assert "docs/students.md" in guides
    assert not [name for name in guides if re.search("teaching|authoring", name)]
    for name in (name for name in guides if name.endswith(".md")):
        for link in re.findall(r"\]\(([^:#)]+)[#)]", bundle[name].read_text("utf-8")):
            assert posixpath.normpath(f"{posixpath.dirname(name)}/{link}") in bundle


def test_the_full_wheel_carries_what_an_instructor_publishes():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    for name in ("docs/teaching/06_knn.md", "docs/instructors.md", "docs/maps.md"):
        assert any(Path(name).is_relative_to(path) for path in carried), name
