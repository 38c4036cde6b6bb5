"""A student's own copy of the course, kept up to date without losing their work."""

import hashlib
import itertools
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from geoteach import locations
from geoteach.errors import CourseError
from geoteach_course.notebooks import storage
from geoteach_course.notebooks.guides import student_guides
from geoteach_course.notebooks.learner_files import (
    content_hash,
    hash_of,
    is_installation,
    private_solution,
    read_state,
    write_state,
)
from geoteach_course.study.editions import keep_edition


@dataclass
class Changes:
    """What an update did, as paths in the workspace."""

    added: list[Path] = field(default_factory=list)
    refreshed: list[Path] = field(default_factory=list)
    # The student's file, and the course's version that was put beside it.
    offered: dict[Path, Path] = field(default_factory=dict)


def update(workspace: Path, course: Path = locations.ROOT) -> Changes:
    """Copy lectures, labs and guides into ``workspace``, never over a changed file."""
    workspace = workspace.resolve()
    folders = [course.resolve() / "lectures", course.resolve() / "labs"]
    if is_installation(workspace) or any(workspace.is_relative_to(f) for f in folders):
        raise CourseError(
            f"{workspace} holds the course's own files. Choose another folder for "
            "your work, or name none to use workspace/."
        )
    if workspace.is_file():
        raise CourseError(f"{workspace} is a file. Name a folder for your work.")
    manifest = read_state(workspace, "manifest")
    changes = Changes()
    for folder in folders:
        (workspace / folder.name).mkdir(parents=True, exist_ok=True)
        for source in _visible_files(folder):
            name = source.relative_to(folder.parent).as_posix()
            private = private_solution(workspace, source.stem)
            rebuilt = name == f"labs/{private.name}" and private.exists()
            if rebuilt and not (workspace / name).exists():
                from geoteach_course.notebooks.labs import build_lab

                changes.added.append(build_lab(private, workspace / "labs"))
            manifest[name] = _update_file(
                source, workspace / name, manifest.get(name, {}), rebuilt, changes
            )
    for name, source in student_guides(course).items():
        manifest[name] = _update_file(
            source, workspace / name, manifest.get(name, {}), False, changes
        )
    for lab in (course / "labs").glob("[!.]*.ipynb"):
        solution = course / "solutions" / lab.name
        keep_edition(solution if solution.exists() else lab, workspace)
    write_state(workspace, "manifest", manifest)
    return changes


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(
            p.startswith((".", "__pycache__")) for p in parts
        ):
            yield path


def _update_file(
    source: Path, target: Path, entry: dict[str, Any], rebuilt: bool, changes: Changes
) -> dict[str, Any]:
    """Update one file, and return its new entry in the manifest."""
    content = source.read_bytes()
    digest, latest = hashlib.sha256(content).hexdigest(), content_hash(source)
    supplied = entry.get("supplied", [])
    if not os.path.lexists(target):
        storage.write(target, content)
        changes.added.append(target)
    elif digest != entry.get("sha256"):
        theirs = content_hash(target) if target.is_file() else None
        if theirs in supplied and not rebuilt:
            storage.write(target, content)
            changes.refreshed.append(target)
        elif latest not in (theirs, *supplied[-1:]):
            changes.offered[target] = put_beside(content, target, "new", supplied)
    history = [version for version in supplied if version != latest]
    return {"sha256": digest, "supplied": [*history, latest]}


def put_beside(
    content: bytes, target: Path, label: str, replaceable: Collection[str] = ()
) -> Path:
    """Write ``content`` to NAME.label.ext, or NAME.label-2.ext if that holds work.

    ``replaceable`` has the content hashes of earlier copies that hold no work.
    """
    for number in itertools.count(1):
        tag = label if number == 1 else f"{label}-{number}"
        copy = target.with_stem(f"{target.stem}.{tag}")
        found = content_hash(copy) if copy.is_file() else None
        if found == hash_of(content, target.suffix):
            break
        if not os.path.lexists(copy) or found in replaceable:
            storage.write(copy, content)
            break
    return copy
