"""Explain a cell that Python cannot read. A repair is advised only if it works."""

import ast
import re
import warnings
from collections.abc import Callable

_QUOTES = "Text needs the same quote mark at both ends, on one line."
_SPLIT = (
    "One calculation is split over several lines. Put it on one line, or put round "
    "brackets round the whole of it."
)
_ELSE = (
    "`else:` starts level with its `if`, straight after the lines of that `if`. So "
    "does `elif`, which also needs a condition before its colon."
)
_EQUALS = "One `=` gives something a name. To compare two things, write `==`."
_NAME_ON_LEFT = 'Before `=` comes a name, or a column: `table["name"] = ...`.'
_DICT = 'In a dict, a colon follows each key, not `=`: `{"name": value}`.'

# What to find on the line, what to put there, and the advice if that mends it.
_REPAIRS: list[tuple[str, str | Callable[[re.Match[str]], str], str]] = [
    (r"\belse +if\b|\belse ?if\b|\belsif\b", "elif", "Python's word is `elif`."),
    (
        r"\belse (?=[^:#]+:)",
        "elif ",
        "`else` takes no condition. Write `else:` alone, or `elif` with a condition.",
    ),
    (
        r" *;? *(#.*)?$",
        ":",
        "A line that starts with `def`, `if`, `else`, `for` or `while` must end with "
        "a colon.",
    ),
    (
        r"\b(Return|Def|If|Elif|Else|For|While|Import|From|In|And|Or|Not|AND|OR)\b",
        lambda word: word[0].lower(),
        "Python's own words, such as `return` and `if`, start with a small letter.",
    ),
    (
        r"(?<![=!<>])=([!<>])",
        r"\1=",
        "In `!=`, `<=` and `>=`, the `=` comes second.",
    ),
    (r"<>|≠", "!=", 'For "is not equal to", write `!=`.'),
    (r"[≤≥]", "<=", "Write `<=` for ≤, and `>=` for ≥."),
    (r"([<>!=]) +=", "==", "Write `<=`, `>=`, `==` and `!=` with no space inside."),
    (r"&&|\|\|", "&", "Write one `&`, or one `|`."),
    (r"!(?=[\w(])", "~", "To turn a column of True and False round, write `~`."),
    (r"\\", "/", "To divide, write `/`. Its slope is the other way from `\\`."),
    (r" [x×] |×", " * ", "To multiply, write `*`."),
    (r"\* \*", "**", "A power is `**`, with no space inside."),
    (r"(?<=\d) (?=\d{3}\b)", "", "Write a number with no spaces in it: `1000`."),
    (
        r"(?<=\d) *%",
        "",
        "Write no `%` after a number. 5% is `5`, or `0.05` as a share.",
    ),
    (r"[$£€](?=\d)", "", "Write an amount as a number, with no currency sign."),
    (
        r"(?<=\d) ?(k?m|mm|km2|min|minutes|hours?|days?|metres|meters)\b",
        "",
        "Write the number with no unit after it. Give it in the unit that is needed.",
    ),
    (r"(?<=\d),(?=\d{3}\b)", "", "Write a number with no comma in it: `1000`."),
    (r"^(\s*)\d(?=\w+ *=[^=])", r"\1n", "A name cannot start with a digit."),
    (r"\b(\d+),(?=0\d)", r"\1.", "Write a decimal with a point, as in `0.03`."),
    (r"\b0+(?=\d)", "", "Write a whole number with no 0 in front of it."),
    (r"(?i)EPSG: ?\d+", "'crs'", 'The name of a CRS needs quotes: `"EPSG:..."`.'),
    (r"\b\d{4}-\d\d-\d\d\b", "'day'", 'A date needs quotes: `"2013-01-31"`.'),
    (r"\bSELECT\b.*", "'sql'", "SQL is text to Python. Put the whole query in quotes."),
    (
        r"""["'] *~ *["']""",
        "~",
        'The whole formula goes in one pair of quotes: `"y ~ a"`.',
    ),
    (r"(?<=[\w)]) *~", "+", 'A formula is text, so it needs quotes: `"y ~ a + b"`.'),
    (
        r"""(?<=[(,]) *["'](\w+)["'] *=(?!=)""",
        r"\1=",
        'The name of an argument has no quotes: `name="value"`.',
    ),
    (r"""(?<=[{,])( *["']?\w+["']?) *=(?!=)""", r"\1:", _DICT),
    (r"""^( *["']\w+["']) *=(?!=)""", r"\1:", _DICT),
    (
        r"(?<=[(,]) *(else|lambda|in|from|class|if|as) *=",
        "name=",
        "A word of Python, such as `else`, cannot name an argument. Libraries add an "
        "underscore, as in `else_=`.",
    ),
    (
        r"""[(\[]( *["'][^"']*["'] *:[^()]*)[)\]]""",
        r"({\1})",
        'Pairs of `key: value` need curly brackets round them: `{"a": 1}`.',
    ),
    (
        r"(?<=\w)'(?=\w? [^']*')",
        "",
        "An apostrophe ends text that is in single quotes. Use double quotes round it.",
    ),
    (r"^(\s*\w+)[ -](?=\w+ *=[^=])", r"\1_", "A name has no space or `-`. Use `_`."),
    (r"(?<=[\w\])])\.(?=[\[(])", "", "No dot comes before a bracket."),
    (r"(?<=\b\d)(?=[a-df-z]\w*)", "*", "To multiply, write `*`."),
    (
        r"""(?<=[\w\])"']) +(?=\w+=[^=]|["'])""",
        ", ",
        "A comma is missing between two items.",
    ),
    (
        r"(?<=[(=])[^\W\d]\w*( +\w+)+",
        "'text'",
        'Several words of text need quotes round them: `title="Two words"`.',
    ),
]
# Python's own words, and what they are sure to mean.
_MEANINGS = [
    (
        "unexpected indent|unindent does not match|inconsistent use of tabs",
        "The spaces at the start of this line do not fit. Start it level with the "
        "other lines of its block, or at the left edge if it is in no block.",
    ),
    (
        "expected an indented block|'return' outside function",
        "Lines inside a `def`, `if` or `for` start four spaces further in.",
    ),
    ("unterminated triple", 'Text that starts with `"""` must end with `"""` too.'),
    (
        "unterminated",
        f'{_QUOTES} For text of several lines, use three quotes at each end: `"""`.',
    ),
    (
        "never closed|unmatched|does not match",
        "Each opening bracket needs a closing one of the same kind. Count them.",
    ),
    (
        "invalid (non-printable )?character",
        "That character is not Python. It may have been pasted from the text. Delete "
        "it, and type it from the keyboard.",
    ),
    (
        "positional argument follows",
        "After an argument with a name, such as `k=3`, each one needs its name too: "
        "`name=value`.",
    ),
    ("keyword argument repeated", "Give each argument only once."),
    (
        "invalid decimal literal",
        "A number touches a letter. A name cannot start with a digit.",
    ),
    (
        "forgot a comma",
        "Two things stand side by side. Between two items, put a comma. Between two "
        "numbers, put an operator, such as `*`. Round text, put quotes.",
    ),
]


def describe_syntax_error(error: SyntaxError, source: str) -> tuple[str, bool]:
    """Return the message for a cell's ``source``, and whether it names the cause."""
    # IPython's own error may only say "incomplete input", or quote a rewritten line.
    source = re.sub(r"(?m)^(\s*)[!%].*", r"\1pass", source)
    error = _error_in(source) or error
    lines, at = source.splitlines(), (error.lineno or 1) - 1
    line = lines[at] if at < len(lines) else error.text or ""
    opening = f"Python cannot read line {at + 1} of your cell: `{line.strip()}`."
    if error.msg == "invalid syntax" and (
        rest := line[(error.offset or 1) - 1 :].split()
    ):
        opening += f" It stops at `{rest[0]}`."

    def mends(changed: str) -> bool:
        if changed == line:
            return False
        left = _error_in("\n".join([*lines[:at], changed, *lines[at + 1 :]]))
        # A quote or a bracket that is left open only moves the error further down.
        return not left or (left.msg == error.msg and (left.lineno or 0) > at + 1)

    if _is_split(lines, at):
        return f"{opening}\n{_SPLIT}", True
    may_repair = _error_in(source) and "indent" not in error.msg
    advice = _repair(line, mends, "positional" not in error.msg) if may_repair else None
    advice = advice or next((a for m, a in _MEANINGS if re.search(m, error.msg)), None)
    if not advice and re.match(r"\s*(else|elif)\b", line):
        advice = _ELSE
    unsure = "Something at that place, or just before it, is missing or is not Python."
    said = f"The error is {type(error).__name__}: {error.msg}"
    return "\n".join([opening, said, advice or unsure]), bool(advice)


def _is_split(lines: list[str], at: int) -> bool:
    """Say whether the faulty line starts or ends in the middle of a calculation."""
    for first in (at - 1, at):
        pair = [line.strip() for line in lines[max(first, 0) : first + 2]]
        if len(pair) == 2 and re.search(r"[-+*/&|=.]\n|\n[-+*/&|.]", "\n".join(pair)):
            joined = [*lines[:first], f"{lines[first]} {pair[1]}", *lines[first + 2 :]]
            left = _error_in("\n".join(joined))
            if not left or (left.lineno or 0) > first + 1:
                return True
    return False


def _repair(line: str, mends: Callable[[str], bool], may_compare: bool) -> str | None:
    for pattern, replacement, advice in _REPAIRS:
        if any(mends(re.sub(pattern, replacement, line, count=n)) for n in (1, 0)):
            return advice
    sides = re.fullmatch(r"(\s*)([^=]+)=\s*([^\W\d]\w*)\s*", line)
    if sides and mends(f"{sides[1]}{sides[3]} = {sides[2]}"):
        return f"The name goes on the left of `=`: `{sides[3]} = ...`."
    signs = re.finditer(r"(?<![=!<>])=(?!=)", line) if may_compare else ()
    for sign in list(signs)[::-1]:
        if mends(f"{line[: sign.end()]}={line[sign.end() :]}"):
            inside = re.match(r"\s*(if|elif|while)\b", line) or _is_in_brackets(
                line[: sign.start()]
            )
            return _EQUALS if inside else _NAME_ON_LEFT
    return None


def _is_in_brackets(before: str) -> bool:
    return len(re.findall(r"[(\[]", before)) > len(re.findall(r"[)\]]", before))


def _error_in(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError as error:
        return error
    return None
