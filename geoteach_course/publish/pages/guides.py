"""Choose the pages of docs/ that the site shows."""

from collections.abc import Sequence
from pathlib import Path

from geoteach_course.notebooks import storage
from geoteach_course.notebooks.links import without_dead_links
from geoteach_course.notebooks.side_files import side_files

FOR_STUDENTS = ("students", "your-own-data", "maps", "gwr")
# Not the teaching notes or the author's guide, which discuss the labs' answers.
FOR_TEACHERS = (
    "instructors",
    "grading",
    "lms",
    "term",
    "marking",
    "another-city",
    "jupyterhub",
    "site",
    "slides",
)
REFERENCE = ("glossary", "data", "from-r")


def copy_guides(course: Path, source: Path, names: Sequence[str]) -> list[str]:
    """Copy those that exist; links to pages that stay behind become plain text."""
    found = [name for name in names if (course / f"docs/{name}.md").is_file()]
    files = [f"docs/{name}.md" for name in found]
    files += [f"docs/images/{name}" for name in side_files(course / "docs/images")]
    notebooks = [p.relative_to(source).as_posix() for p in source.glob("*/*.ipynb")]
    for name in files:
        content = (course / name).read_bytes()
        storage.write(
            source / name, without_dead_links(name, content, files + notebooks)
        )
    return found
