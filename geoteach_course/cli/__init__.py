"""The `geoteach` command. Commands import what they need late, to start quickly."""

import functools
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from geoteach import __version__
from geoteach.errors import CourseError
from geoteach_course.cli import (
    author,
    city,
    corrections,
    course,
    instructor,
    learner,
    marking,
    term,
)

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"geoteach {__version__}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    """A Jupyter course in geospatial data science."""
    # nbformat imports jsonschema, which would spend over a second here on a grammar for
    # the `iri` format. It is optional, and no schema of Jupyter's uses that format.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _without_traceback(command: Callable[..., None]) -> Callable[..., None]:
    """Report what the user can mend (a full disk too) as a sentence."""

    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            command(*args, **kwargs)
        except BrokenPipeError:
            raise
        except (CourseError, OSError) as error:
            typer.echo(str(error), err=True)
            raise typer.Exit(1) from None

    return run


for _panel, _module in (
    ("Studying", learner),
    ("Teaching", course),
    ("Teaching", instructor),
    ("Teaching", marking),
    ("Teaching", corrections),
    ("Teaching", term),
    ("Teaching", city),
    ("Writing and publishing", author),
):
    for _command in _module.COMMANDS:
        app.command(rich_help_panel=_panel)(_without_traceback(_command))
