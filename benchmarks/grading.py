"""Time `geoteach grade` beside stock nbgrader, on the same simulated class.

python benchmarks/grading.py --students 30
python benchmarks/grading.py --students 30 --edition 1
python benchmarks/grading.py --students 300 --alone
"""

import argparse
import contextlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from copy import deepcopy
from pathlib import Path
from zipfile import ZipFile

import nbformat
import psutil
from nbgrader.api import Gradebook
from nbgrader.utils import is_solution

from geoteach import locations
from geoteach_course.notebooks.labs import student_version

EDITIONS = locations.ROOT / "editions"
SHARE_ANSWERED = 0.85


def simulate_class(folder: Path, source: Path, students: int) -> None:
    """Write submissions that each answer a random choice of the questions."""
    solution = nbformat.read(source, as_version=4)
    lab, chance = student_version(solution), random.Random(0)
    for number in range(students):
        notebook = deepcopy(lab)
        for cell, solved in zip(notebook.cells, solution.cells, strict=True):
            if is_solution(cell) and chance.random() < SHARE_ANSWERED:
                lines = solved.source.splitlines()
                kept = [line for line in lines if not line.endswith(" SOLUTION")]
                cell.source = "\n".join([*kept, f"# Student {number}"])
        path = folder / f"s{number:03}" / source.stem / source.name
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)


def run(folder: Path, *command: object) -> tuple[float, float, float]:
    """Return a command's seconds, and the peak MB of it and of all its processes."""
    arguments = [sys.executable, "-m", *map(str, command)]
    own = together = 0
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                first = psutil.Process(process.pid)
                family = [first, *first.children(recursive=True)]
                # Proportional size counts a page that forks share only once.
                sizes = [member.memory_full_info().pss for member in family]
                own = max(own, first.memory_info().rss)
                together = max(together, sum(sizes))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(timeout=2)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return seconds, own / 1e6, together / 1e6


def marks(course: Path, lesson: str) -> dict[tuple[str, str], float | None]:
    """Return every student's automatic mark for every question."""
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        return {
            (submission.student_id, grade.name): grade.auto_score
            for submission in book.assignment_submissions(lesson)
            for grade in submission.notebooks[0].grades
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lesson", default="06_knn")
    parser.add_argument("--edition", help="use the lab of this earlier edition")
    parser.add_argument("--alone", action="store_true", help="leave out stock nbgrader")
    options = parser.parse_args()
    # Without cached bytecode, each of stock nbgrader's kernels would start far slower.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    lesson = options.lesson
    with tempfile.TemporaryDirectory() as scratch:
        ours, stock, handed_in = (Path(scratch, n) for n in ("ours", "stock", "class"))
        run(Path(scratch), "geoteach_course", "init", ours)
        source = ours / "source" / lesson / f"{lesson}.ipynb"
        if options.edition:
            with ZipFile(EDITIONS / f"{options.edition}.zip") as edition:
                source.write_bytes(edition.read(source.name))
            run(ours, "geoteach_course", "release", lesson)
        simulate_class(handed_in, source, options.students)
        download = shutil.make_archive(str(handed_in), "zip", handed_in)
        shutil.copytree(ours, stock)
        # With the course's own settings, nbgrader would call geoteach.
        (stock / "nbgrader_config.py").write_text("c.Execute.timeout = 180\n")

        seconds, own, together = run(ours, "geoteach_course", "grade", lesson, download)
        print(f"{options.students} submissions of {lesson}")
        print(f"geoteach grade: {seconds:.1f} s")
        print(f"  peak memory: grader {own:.0f} MB, with its kernels {together:.0f} MB")
        again = run(ours, "geoteach_course", "grade", lesson, download)[0]
        print(f"  again, with nothing changed: {again:.1f} s")
        print(
            f"  export: {run(ours, 'geoteach_course', 'export', lesson)[0]:.1f} s",
            flush=True,
        )
        if options.alone:
            return

        shutil.copytree(handed_in, stock / "submitted")
        run(stock, "nbgrader", "generate_assignment", lesson)
        autograde = run(stock, "nbgrader", "autograde", lesson)[0]
        feedback = run(stock, "nbgrader", "generate_feedback", lesson)[0]
        print(f"nbgrader: autograde {autograde:.1f} s, feedback {feedback:.1f} s")
        print(f"geoteach is {(autograde + feedback) / seconds:.1f} times as fast")
        found, expected = marks(ours, lesson), marks(stock, lesson)
        if not found or found != expected:
            sys.exit(f"The marks differ: {set(found.items()) ^ set(expected.items())}")
        print(f"All {len(found)} marks are identical.")


if __name__ == "__main__":
    main()
