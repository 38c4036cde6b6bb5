"""Find the instructor's figures that are the same for this student as for anyone."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from geoteach_course.grading.repair.effects import Effects, effects_of, shared_with
from geoteach_course.notebooks.lesson import ADDED, EDITED, Lesson, is_test


@dataclass
class _Step:
    """A cell's effects, with those of the functions that it may call."""

    cell: NotebookNode
    reads: set[str]
    binds: set[str]
    changes: set[str]
    writes_files: bool


def needless_figures(
    cells: list[NotebookNode], figures: Collection[int], lesson: Lesson
) -> set[int]:
    """Return the ``figures`` that use none of the student's code, nor it theirs.

    Cells are known by their `id()`, since two may be equal.
    """
    runs = [cell for cell in cells if cell.cell_type == "code"]
    if any(_is_theirs(cell) and effects_of(cell.source).opaque for cell in runs):
        return set()
    steps = _steps(runs)
    free = _independent(steps, lesson) & set(figures)
    needed: set[str] = set()
    for step in reversed(steps):
        if step.writes_files or (step.binds | step.changes) & needed:
            free.discard(id(step.cell))
        if id(step.cell) not in free:
            # A name set here may be needed from further up too: the cell can fail.
            needed |= step.reads
    return free


def _is_theirs(cell: NotebookNode) -> bool:
    return bool({ADDED, EDITED} & cell.metadata.keys() or is_solution(cell))


def _independent(steps: list[_Step], lesson: Lesson) -> set[int]:
    """The given cells whose results the student's code cannot change."""
    touched: set[str] = set().union(*lesson.answer_names.values())
    clean = set()
    for step in steps:
        if is_test(step.cell):
            continue  # A test leaves nothing behind.
        own = effects_of(step.cell.source)
        if _is_theirs(step.cell) or step.reads & touched or own.opaque:
            touched |= step.binds | step.changes
        else:
            clean.add(id(step.cell))
            touched -= step.binds
    return clean


def _steps(cells: list[NotebookNode]) -> list[_Step]:
    functions: dict[str, Effects] = {}
    # What using a name may use in turn, and whose data it may share.
    uses: dict[str, set[str]] = defaultdict(set)
    views: dict[str, set[str]] = defaultdict(set)
    generators: set[str] = set()
    imported: dict[str, str] = {}
    steps = []
    for cell in cells:
        own = effects_of(cell.source)
        if is_test(cell):
            steps.append(_Step(cell, shared_with(own.reads, uses), set(), set(), False))
            continue
        functions |= own.functions
        generators |= own.generators
        for name, function in own.functions.items():
            uses[name] |= function.reads
        for name, roots in own.views.items():
            views[name] |= roots
        # A name that the cell sets before it reads it no longer holds its old object.
        renewed = own.binds - own.reads - own.functions.keys()
        reached = shared_with(own.used_now - renewed, uses) | own.used_now
        for name in own.binds - own.functions.keys():
            # An object may hold on to a function, and call it later.
            uses[name] |= reached & functions.keys()
        called = [functions[name] for name in reached & functions.keys()]
        changes = own.changes.union(*(f.changes for f in called), reached & generators)
        if any(function.changes_arguments for function in called):
            changes |= reached - imported.keys() - functions.keys()
        again = {n for n, origin in own.imports.items() if imported.get(n) == origin}
        imported = {n: o for n, o in imported.items() if n not in own.binds}
        imported |= own.imports
        steps.append(
            _Step(
                cell,
                own.reads | (reached - own.binds) | shared_with(own.reads, uses),
                own.binds - again,
                shared_with(changes, views),
                any(each.writes_files for each in (own, *called)),
            )
        )
    return steps
