"""Markdown as HTML, losing none of what was typed. The result is not yet safe."""

import functools
import html
import re

import nh3
from markdown_it.rules_inline import StateInline

from geoteach_course.notebooks.maths import mathml, notebook_markdown

LONGEST_MARKDOWN = 50_000
_LONGEST_FORMULA = 5_000
# A few macros that call each other can expand without end.
_MACRO = re.compile(r"\\(def|(re)?new|Declare)")
_ELEMENTS = nh3.ALLOWED_TAGS | {
    *("audio", "font", "iframe", "script", "section", "style", "svg", "tfoot", "video")
}
# In `a<b and c>3`, `and` would be an attribute with no value.
_TAG_OR_LESS_THAN = re.compile(
    r"""<(?:!--|/?(?P<name>\w+)
    (?:\s+(?:[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|open|controls))*+\s*/?>)?""",
    re.VERBOSE,
)
_BETWEEN_DOLLARS = re.compile(r"\$([^$]+)\$")
_AMOUNT_THEN_WORD = re.compile(r"\d\S*\s+[^\W\d_]{2}")
_AMOUNT_OR_WORD = re.compile(r"^\s*(\d[^=^]*)?$|[^\W\d_]{3}")


def to_html(source: str) -> str:
    """Render Markdown and its formulas.

    >>> to_html("*If* x<y and k>3, pay $5 or $6.")
    '<p><em>If</em> x&lt;y and k>3, pay $5 or $6.</p>\\n'
    """
    if len(source) > LONGEST_MARKDOWN:
        return f"<pre>{html.escape(source)}</pre>"
    return _rendered(source)


@functools.lru_cache(maxsize=256)
def _rendered(source: str) -> str:
    tokens = _MARKDOWN.parse(source)
    for parent in tokens:
        for token in (parent, *(parent.children or ())):
            if token.type in ("html_block", "html_inline"):
                token.content = _TAG_OR_LESS_THAN.sub(_tag_or_text, token.content)
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})


def _tag_or_text(found: re.Match[str]) -> str:
    is_tag = found[0] == "<!--" or (found["name"] or "").lower() in _ELEMENTS
    return found[0] if is_tag else html.escape(found[0], quote=False)


def _currency(state: StateInline, silent: bool) -> bool:
    """Take a dollar sign that stands for money, before it can open a formula."""
    # JupyterLab shows a dollar sign after two backslashes as a plain one.
    if state.src.startswith("\\\\$", state.pos):
        length = 3
    elif (found := _BETWEEN_DOLLARS.match(state.src, state.pos)) and _is_text(found[1]):
        length = 1
    else:
        return False
    if not silent:
        state.pending += "$"
    state.pos += length
    return True


def _is_text(between: str) -> bool:
    if between[0] in "/),.;:" or between[-1] == "(":
        return True
    if "\\" in between:
        return False
    if between != between.strip():
        return bool(_AMOUNT_OR_WORD.search(between))
    return bool(_AMOUNT_THEN_WORD.match(between))


def _formula(latex: str, *, display: bool) -> str:
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex):
        return f"<code>{html.escape(latex)}</code>"
    return mathml(latex, display=display)


_MARKDOWN = notebook_markdown(_formula)
_MARKDOWN.inline.ruler.before("math_inline", "currency", _currency)
# The sanitiser judges addresses; this check would turn an SVG picture into text.
_MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]
