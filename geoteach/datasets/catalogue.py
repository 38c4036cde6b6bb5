"""What the catalogue says of each bundled dataset, and whether its file is whole."""

import difflib
import hashlib
import textwrap
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pandas as pd

from geoteach import locations
from geoteach.errors import CourseError

_HOW_TO_MEND = "Copy it from a fresh download of the course."
_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")


@dataclass(frozen=True, repr=False)
class Entry:
    """One dataset's record. It shows as text in a terminal and formatted in Jupyter."""

    name: str
    title: str
    source: str
    licence: str
    credit: str
    notes: str
    rows: int
    sha256: str
    columns: dict[str, str]
    crs: str | None = None
    file: str | None = None
    shape: str | None = None
    terms: str | None = None

    @property
    def path(self) -> Path:
        """The file in its own format if it has one, or else the Parquet table."""
        if self.file:
            return locations.DATA / "files" / self.file
        return locations.DATA / f"{self.name}.parquet"

    @property
    def parts(self) -> list[Path]:
        """Every file that the checksum covers: a shapefile is five."""
        if self.path.suffix == ".shp":
            return [self.path.with_suffix(suffix) for suffix in _SHAPEFILE_PARTS]
        return [self.path]

    def read_bytes(self) -> bytes:
        """Return the file's contents, having compared them with the checksum."""
        content = b"".join(map(_read, self.parts))
        if hashlib.sha256(content).hexdigest() != self.sha256:
            files = " or ".join(map(str, self.parts))
            raise CourseError(
                f"The data file {files} is damaged or was changed. {_HOW_TO_MEND}"
            )
        return content

    def _facts(self) -> dict[str, str]:
        rows, columns = _count(self.rows, "row"), _count(len(self.columns), "column")
        facts = {
            "File": self.file and f'`{self.file}`, at `datasets.path("{self.name}")`',
            "Size": self.shape or f"{rows}, {columns}",
            "CRS": self.crs,
            "Source": self.source,
            "Publisher's terms": self.terms,
            "Package licence": self.licence,
            "Credit": self.credit,
            "Notes": self.notes,
        }
        return {label: text for label, text in facts.items() if text}

    def __repr__(self) -> str:
        blocks = (_aligned(self._facts()), _aligned(self.columns))
        return "\n\n".join([f"{self.name}: {self.title}", *blocks])

    def markdown(self) -> str:
        """The record as Markdown, without a heading."""
        lines = [
            f"{self.title}.",
            "",
            *(f"- **{label}:** {text}" for label, text in self._facts().items()),
            "",
            "| Column | Meaning |",
            "|---|---|",
            *(f"| `{name}` | {meaning} |" for name, meaning in self.columns.items()),
        ]
        return "\n".join(lines)

    def _repr_markdown_(self) -> str:
        return f"**`{self.name}`**: {self.markdown()}"


# Parsing the catalogue takes longer than loading most datasets.
_parsed = lru_cache(maxsize=1)(tomllib.loads)


def entries() -> dict[str, Entry]:
    """Every record in the catalogue, by name."""
    path = locations.DATA / "catalog.toml"
    try:
        records = _parsed(_read(path).decode("utf-8"))["datasets"]
        return {name: Entry(name, **record) for name, record in records.items()}
    except (ValueError, KeyError, TypeError):
        raise CourseError(f"The catalogue {path} is damaged. {_HOW_TO_MEND}") from None


def describe(name: str) -> Entry:
    """Show a dataset's source, terms, licence, credit, CRS, limits and columns.

    Examples
    --------
    >>> describe("penguins").columns["body_mass_g"]
    'Body mass, in grams'
    """
    known = entries()
    if isinstance(name, str) and name in known:
        return known[name]
    typed = str(name).strip().lower()
    near = [other for other in known if typed and typed in other]
    near = near or difflib.get_close_matches(typed, known)
    advice = (
        f"Did you mean {' or '.join(map(repr, near))}?"
        if near
        else f"The names are: {', '.join(known)}."
    )
    raise CourseError(f"There is no dataset called {name!r}. {advice}")


def catalog() -> pd.DataFrame:
    """List the bundled datasets, indexed by name; `describe` tells more of each.

    Examples
    --------
    >>> int(catalog().loc["georgia", "rows"])
    159
    """
    return pd.DataFrame(
        {
            "name": entry.name,
            "title": entry.title,
            "rows": entry.rows,
            "columns": len(entry.columns),
            "crs": entry.crs or "",
            "source": entry.source,
            "licence": entry.licence,
        }
        for entry in entries().values()
    ).set_index("name")


def damaged() -> list[str]:
    """Name the datasets whose files are missing or differ from their checksums."""
    names = []
    for name, entry in entries().items():
        try:
            entry.read_bytes()
        except CourseError:
            names.append(name)
    return names


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise CourseError(f"The data file {path} is missing. {_HOW_TO_MEND}") from None
    except OSError as error:
        raise CourseError(
            f"The data file {path} cannot be read: {error.strerror}."
        ) from None


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _aligned(texts: dict[str, str]) -> str:
    width = max(map(len, texts)) + 2
    return "\n".join(
        textwrap.fill(
            text, 88, initial_indent=label.ljust(width), subsequent_indent=" " * width
        )
        for label, text in texts.items()
    )
