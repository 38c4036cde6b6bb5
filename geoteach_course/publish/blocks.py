"""Read a notebook that has been run as a row of blocks of HTML."""

import base64
import html
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment, Tag
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from tqdm import tqdm

from geoteach_course.notebooks.maths import notebook_markdown
from geoteach_course.publish import prose
from geoteach_course.publish.kernel import DRAWINGS
from geoteach_course.publish.runs import alt_text
from geoteach_course.publish.sliders import slider_html

FORMATTER = HtmlFormatter(nowrap=True, style="default")
MARKDOWN = notebook_markdown()
_FOLDED = {"hide-input", "remove-input", "hide-cell"}


@dataclass
class Block:
    """One heading, paragraph, list, table, listing, answer, picture or note."""

    kind: str
    html: str
    # A paragraph's sentences, or the rows at which anything longer may be split.
    parts: list[str] = field(default_factory=list)
    # What surrounds those rows.
    around: tuple[str, str] = ("", "")
    alt: str = ""
    is_output: bool = False
    slide_type: str = "-"


def read_blocks(notebook: NotebookNode, folder: Path) -> list[Block]:
    """List what a deck may show. ``folder`` holds the pictures that the text names."""
    blocks: list[Block] = []
    for cell in notebook.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        removed = "remove-cell" in cell.metadata.get("tags", [])
        if kind == "skip" or removed or cell.cell_type == "raw":
            continue
        if cell.cell_type == "markdown":
            markup = _render(cell.source, cell.get("attachments", {}), folder)
            found = list(_from_html(markup))
        else:
            found = list(_from_code(cell))
        if kind == "notes":
            found = [Block("note", block.html) for block in found]
        for block in found if kind == "fragment" else found[:1]:
            block.slide_type = kind
        blocks += found
    return blocks


def _render(source: str, attachments: dict[str, Any], folder: Path) -> str:
    """Render Markdown, with its pictures inside and no link to a missing notebook."""
    tokens = MARKDOWN.parse(source)
    for token in (child for parent in tokens for child in parent.children or ()):
        address = unquote(str(token.attrGet("src") or token.attrGet("href")))
        local = ":" not in address
        if token.type == "link_open" and local:
            del token.attrs["href"]
        elif token.type == "image" and address.startswith("attachment:"):
            for mime, data in attachments.get(address.partition(":")[2], {}).items():
                token.attrSet("src", f"data:{mime};base64,{data}")
        elif token.type == "image" and local and (folder / address).is_file():
            data = base64.b64encode((folder / address).read_bytes()).decode()
            mime = mimetypes.guess_type(address)[0]
            token.attrSet("src", f"data:{mime};base64,{data}")
    return MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})


def _from_html(markup: str) -> Iterator[Block]:
    for tag in list(BeautifulSoup(markup, "html.parser").children):
        if isinstance(tag, Tag):
            yield from _from_tag(tag)
        elif not isinstance(tag, Comment) and tag.get_text().strip():
            yield from _from_html(f"<p>{html.escape(tag.get_text())}</p>")


def _from_tag(tag: Tag) -> Iterator[Block]:
    if tag.name in ("style", "script", "hr"):
        return
    if re.fullmatch(r"h\d", tag.name):
        yield Block("title" if tag.name == "h1" else "heading", tag.decode_contents())
    elif tag.name == "details":
        summary = tag.summary.extract().decode_contents() if tag.summary else ""
        if prose.asks(summary) or len(summary.split()) > 4:
            yield Block("paragraph", f"<p>{summary}</p>", [summary])
        inside = list(_from_html(tag.decode_contents()))
        said = [s for block in inside if block.kind == "paragraph" for s in block.parts]
        yield Block("answer", "".join(block.html for block in inside), said)
    elif tag.details or (tag.name == "div" and tag.table):
        items = tag("li", recursive=False) or [tag]
        for item in items:
            yield from _from_html(item.decode_contents())
    elif tag.name in ("ol", "ul"):
        items = tag("li", recursive=False)
        for n, item in enumerate(items, int(str(tag.get("start", "1")))):
            item["value"] = str(n)
        around = f"<{tag.name}>", f"</{tag.name}>"
        yield Block("list", str(tag), list(map(str, items)), around)
    elif tag.name == "table" and tag.tbody and not tag.select("tbody [rowspan]"):
        around = f"<table>{tag.thead or ''}<tbody>", "</tbody></table>"
        rows = list(map(str, tag.tbody("tr", recursive=False)))
        yield Block("table", str(tag), rows, around)
    elif tag.name == "pre":
        yield _listing("listing", html.escape(tag.get_text()))
    elif (image := tag if tag.name == "img" else tag.img) and not tag.text.strip():
        yield Block("picture", str(tag), alt=str(image.get("alt", "")))
    elif tag.name == "p":
        yield Block("paragraph", str(tag), prose.for_the_room(prose.sentences(tag)))
    else:
        yield Block("other", str(tag))


def _from_code(cell: NotebookNode) -> Iterator[Block]:
    tags = set(cell.metadata.get("tags", []))
    folded = cell.metadata.get("jupyter", {}).get("source_hidden") or tags & _FOLDED
    imports = len(re.findall(r"^(import|from) ", cell.source, flags=re.MULTILINE))
    if cell.source.strip() and not folded:
        code = _listing("code", highlight(cell.source, PythonLexer(), FORMATTER))
        only_sets_up = imports > 2 and not cell.outputs
        yield Block("note", code.html) if only_sets_up else code
    for output in [] if "remove-output" in tags else cell.outputs:
        for block in _from_output(output, alt_text(cell)):
            block.is_output = True
            yield block


def _from_output(output: NotebookNode, alt: str) -> Iterator[Block]:
    data = output.get("data", {})
    markup = data.get("text/html", "")
    latex_or_markdown = data.get("text/markdown") or data.get("text/latex")
    if picture := _picture(data, alt):
        yield picture
    # What unfolds or runs, such as an estimator's diagram, could outgrow its slide.
    elif markup and not re.search("<(script|input)", markup):
        yield from _from_html(markup)
    elif latex_or_markdown:
        yield from _from_html(MARKDOWN.render(latex_or_markdown))
    else:
        text = output.get("text") or data.get("text/plain", "")
        if output.output_type == "error":
            text = f"{output.ename}: {output.evalue}"
        # Such as "Text(0.5, 1.0, 'Title')", left by a figure's last line.
        if text.strip() and not re.match(r"Text\(|\[?<(Axes|matplotlib|Figure)", text):
            yield _listing("printed", html.escape(re.sub(r"\x1b\[[\d;]*m", "", text)))


def _picture(data: dict[str, Any], alt: str) -> Block | None:
    drawings = data.get(DRAWINGS, {})
    if problem := drawings.get("problem"):
        tqdm.write(f"A figure could not be redrawn for its slide ({problem}).")
    if drawing := drawings.get("slide"):
        credit = f'<p class="credit">{html.escape(drawing["credit"])}</p>'
        if "frames" in drawing:
            return Block("slider", slider_html(drawing, alt) + credit, alt=alt)
        image = (
            '<img src="{picture}" width="{width}" height="{height}" alt="{alt}" '
            'data-smallest-text="{smallest_text}">'
        ).format(**drawing, alt=html.escape(alt))
        return Block("picture", image + credit, alt=alt)
    for mime in ("image/svg+xml", "image/png", "image/jpeg"):
        if content := data.get(mime):
            if "svg" in mime:
                content = base64.b64encode(content.encode()).decode()
            image = f'<img src="data:{mime};base64,{content}" alt="{html.escape(alt)}">'
            return Block("picture", image, alt=alt)
    return None


def _listing(kind: str, markup: str) -> Block:
    lines = [f"<div>{line or ' '}</div>" for line in markup.rstrip().split("\n")]
    start = f'<pre class="{kind}">'
    return Block(kind, f"{start}{''.join(lines)}</pre>", lines, (start, "</pre>"))
