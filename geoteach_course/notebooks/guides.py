"""The pages of docs/ that students get. The others may discuss the labs' answers."""

from pathlib import Path

_FOR_STUDENTS = (
    *("students.md", "glossary.md", "data.md", "your-own-data.md", "maps.md"),
    *("gwr.md", "from-r.md", "images/lab.png"),
    *("performance/gwr.md", "performance/tables.md"),
)


def student_guides(course: Path) -> dict[str, Path]:
    """Return those that ``course`` has, by names such as ``docs/students.md``."""
    paths = {f"docs/{name}": course / "docs" / name for name in _FOR_STUDENTS}
    return {name: path for name, path in paths.items() if path.is_file()}
