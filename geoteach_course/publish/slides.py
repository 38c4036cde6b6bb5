"""Each lecture as one self-contained web page of reveal.js slides."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from nbformat import NotebookNode

from geoteach import locations
from geoteach_course.publish.blocks import FORMATTER, read_blocks
from geoteach_course.publish.outline import outline
from geoteach_course.publish.output import building
from geoteach_course.publish.prompts import add_prompts
from geoteach_course.publish.runs import run_with_drawings, title
from geoteach_course.publish.sliders import TEMPLATES

_REVEAL = {
    "licence": "LICENSE",
    "style": "dist/reveal.css",
    "script": "dist/reveal.js",
    "notes": "plugin/notes/notes.js",
}


def build_slides(lectures: Sequence[Path], out: Path, cache: Path) -> None:
    """Write a deck for each lecture into ``out``, and an index of them."""
    with building(out, "slides") as built:
        runs = run_with_drawings(lectures, cache)
        for path in lectures:
            deck = _deck(runs[path.stem], path)
            (built / f"{path.stem}.html").write_text(deck, encoding="utf-8")
        titles = {lesson: title(run, lesson) for lesson, run in runs.items()}
        index = TEMPLATES.get_template("deck-index.html").render(titles=titles)
        (built / "index.html").write_text(index, encoding="utf-8")


def _deck(notebook: NotebookNode, path: Path) -> str:
    slides = outline(read_blocks(notebook, path.parent))
    for course in (path.parent.parent, locations.ROOT):
        if (notes := course / "docs" / "teaching" / f"{path.stem}.md").is_file():
            add_prompts(slides, notes.read_text("utf-8"))
            break
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    return TEMPLATES.get_template("deck.html").render(
        title=title(notebook, path.stem),
        slides=slides,
        reveal={
            part: (reveal / name).read_text("utf-8") for part, name in _REVEAL.items()
        },
        code_colours="\n".join(FORMATTER.get_token_style_defs("pre.code")),
    )
