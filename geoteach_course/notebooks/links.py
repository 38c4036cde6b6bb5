"""Turn links to notebooks and guides that a reader will not have into plain text."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import unquote

import nbformat
from nbgrader.utils import compute_checksum

_LINKS = (
    re.compile(
        r"\[(?P<text>(?:[^][]|\[[^][]*\])*)\]"
        r"""\(<?(?P<path>[^:#()<>\n]+\.(?:ipynb|md))"""
        r"""(#[^)\s]*)?>?( +"[^"]*")?\)"""
    ),
    re.compile(
        r"""<a\s[^>]*href=["'](?P<path>[^:#"']+\.ipynb)[^>]*>(?P<text>.*?)</a>""",
        re.DOTALL,
    ),
)


def without_dead_links(name: str, content: bytes, present: Container[str]) -> bytes:
    """Return the file ``name``, such as ``labs/01_eda.ipynb``, with live links only.

    >>> without_dead_links("a/a.md", b"[B](b.ipynb), [C](../c.ipynb#x)", {"a/b.ipynb"})
    b'[B](b.ipynb), C'
    """
    folder = posixpath.dirname(name)
    if name.endswith(".md"):
        return _mend(content.decode("latin-1"), folder, present).encode("latin-1")
    if not name.endswith(".ipynb"):
        return content
    notebook, changed = nbformat.reads(content.decode(), as_version=4), False
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        if (text := _mend(cell.source, folder, present)) != cell.source:
            cell.source, changed = text, True
            if "checksum" in cell.metadata.get("nbgrader", {}):
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
    return (nbformat.writes(notebook) + "\n").encode() if changed else content


def _mend(markdown: str, folder: str, present: Container[str]) -> str:
    def keep_if_present(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, unquote(link["path"])))
        return link[0] if target in present else link["text"]

    for pattern in _LINKS:
        markdown = pattern.sub(keep_if_present, markdown)
    return markdown
