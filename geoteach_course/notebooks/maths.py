"""LaTeX as MathML, which browsers draw with no script and no connection."""

import html
import re
from collections.abc import Callable
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin


def mathml(latex: str, *, display: bool) -> str:
    """Return a ``<math>`` element, or the LaTeX as code if it cannot be read."""
    # The converter knows these only by their amsmath top-level names.
    known = re.sub(r"\\(begin|end)\{(aligned|gathered)\}", r"\\\1{align*}", latex)
    try:
        math = convert_to_element(
            known.strip(), display="block" if display else "inline"
        )
    except Exception:  # Its errors share no narrower base class.
        return f'<code class="unread-maths">{html.escape(latex)}</code>'
    # Written out here, because the converter leaves a < in \text{} unescaped.
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        element.attrib.pop("accent", None)  # With it, Chromium sinks a hat into its y.
    return tostring(math, encoding="unicode")


def notebook_markdown(formula: Callable[..., str] = mathml) -> MarkdownIt:
    """Return a parser of Jupyter's Markdown, whose formulas ``formula`` draws."""
    return (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .use(
            dollarmath_plugin,
            allow_labels=False,
            allow_digits=False,
            double_inline=True,
            renderer=lambda latex, how: formula(latex, display=how["display_mode"]),
        )
        .use(amsmath_plugin, renderer=lambda latex: formula(latex, display=True))
    )
