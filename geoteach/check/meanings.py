"""What the errors and warnings that beginners meet mean, in plain words."""

import re

POWER = "In Python, `^` is not a power. Write `**`, as in `x ** 2`."
QUOTED = "`{}` is also a variable. If you meant what it holds, leave the quotes out."
GIVE_NONE = (
    "A method with `inplace=True`, `.append(...)`, `print(...)` and a function with no "
    "`return` all give None."
)
_BOTH_SIDES = "Put brackets round each comparison, as in `(a > 1) & (b < 5)`."
PRECEDENCE = f"Python works out `&` and `|` before `<`, `>` and `==`. {_BOTH_SIDES}"
_AMBIGUOUS = r"truth value of .* is ambiguous"

# The error's text, the student's line, and the meaning. The first that fits is used.
_MEANINGS = [
    (
        r"^KeyboardInterrupt",
        "",
        "It was stopped while still running. If that line is in a loop, the loop may "
        "never end: check that its condition can change, or that it reaches `return`.",
    ),
    (
        "",
        r"= *!",
        '`!` does not mean "not" in Python. To turn a column of True and False round,'
        " write `~`. To compare, write `!=`.",
    ),
    (
        r"^ModuleNotFoundError",
        "",
        "That library is not installed with the course, or its name is misspelt. Use "
        "the libraries that the lab imports at the top.",
    ),
    (
        r"^BinderException.*must appear in the GROUP BY",
        "",
        "Each column in `SELECT` must be in `GROUP BY` too, or inside a summary such "
        "as `COUNT` or `AVG`.",
    ),
    (
        r"^BinderException.*Ambiguous",
        "",
        "Both tables have that column. Say which one you mean: `table.column`.",
    ),
    (
        r"^BinderException.*WHERE clause cannot",
        "",
        "`WHERE` picks rows before they are grouped. To pick groups, use `HAVING`.",
    ),
    (
        r"^CatalogException.*Table with name",
        "",
        "Check the spelling of that table. A check has only the tables that the lab "
        "gave, so do all the work in one query.",
    ),
    (
        r"^(Binder|Catalog)Exception.*(not found|does not (exist|have))",
        "",
        "The query uses a name that its tables do not have. If it is meant as text, "
        "it takes single quotes: `'JFK'`.",
    ),
    (r"(?s)^ParserException.*\d,\d{3}\b", "", "Write a number with no comma: `1000`."),
    (r"(?s)^ParserException.*\d%", "", "Write a percentage as a number, with no `%`."),
    (
        r"(?s)^(Parser|Binder)Exception.*\bNone\b",
        "",
        "In SQL, a missing value is `NULL`.",
    ),
    (
        r"^ParserException.*near .#",
        "",
        "In SQL, a comment starts with `--`, and not with `#`.",
    ),
    (
        r"^ParserException.*near .(?i:WHERE|HAVING|GROUP|JOIN)",
        "",
        "Check what stands before that word, and the order: `SELECT`, `FROM`, `JOIN`,"
        " `WHERE`, `GROUP BY`, `HAVING`. After `GROUP BY`, a condition needs "
        "`HAVING`.",
    ),
    (
        r"^ParserException",
        "",
        "SQL cannot read the word that the error quotes. The slip is at that word or "
        "before it, such as a comma, a space or a bracket too few or too many.",
    ),
    (
        r"Parameter.argument.count mismatch|Values were not provided",
        "",
        "The `?` marks in the query do not fit the values that it is run with. Use a "
        "`?`, with no quotes round it, only where the question asks for one.",
    ),
    (
        r"^TypeError|No axis named",
        r"\.i?loc\(",
        "`.loc` and `.iloc` take square brackets: `table.loc[...]`.",
    ),
    (
        "",
        r"""\.(agg|isin|quantile)\([^(),=\[]+, *["'\d]""",
        'Several values must be in one list, as in `(["a", "b"])`.',
    ),
    (
        r"multiple values for|positional argument",
        r"[(,] *\*\w",
        "To pass a dict as named arguments, write two stars: `**settings`.",
    ),
    (
        "",
        r"\.plot\(\)\.(bar|barh|hist|scatter|line|box)\(",
        "Leave out the brackets after `.plot`, as in `.plot.bar()`.",
    ),
    (r"No axis named", r"axis=", 'An axis is `"index"` (or 0), or `"columns"` (or 1).'),
    (
        r"[Ss]parse (matri|data)",
        "",
        "An encoder gives a sparse matrix, which a later step cannot take. Give the "
        "encoder `sparse_output=False`.",
    ),
    (r"^CRSError", "", "No CRS has that name. Check each letter and digit of it."),
    (
        r"intermediate steps should be transformers",
        "",
        "In a pipeline, the model that predicts must be the last step.",
    ),
    (
        r"Bin labels must be one fewer",
        "",
        "Each band lies between two edges, so four labels need five edges. `np.inf` "
        "can be the last edge.",
    ),
    (
        r"'int' object is not iterable",
        r"\bfor ",
        "A loop cannot go over a number. Write `range(n)` to count up to it.",
    ),
    (
        r"^TypeError|^AxisError",
        r"np\.(max|min)\([^,=]+,[^=]+\)",
        "`np.max` and `np.min` take one array. For two values, use `np.maximum(a, b)` "
        "or `np.minimum(a, b)`.",
    ),
    (
        r"^NotImplementedError",
        r"\.outer\(",
        "`.outer` needs arrays. Add `.to_numpy()` to each Series.",
    ),
    (
        r"Index' object has no attribute 'dt'",
        "",
        "Only a column needs `.dt`. On an index, leave it out.",
    ),
    (
        r"subtraction of integers.* with (Datetime|Timestamp)",
        "",
        'A number added to a time needs a unit, as in `pd.Timedelta(1, "h")`.',
    ),
    (
        r"Only integers accepted as `n`",
        "",
        "The first argument is a number of rows. For a share, write `frac=`.",
    ),
    (
        "",
        r"""groups=["']""",
        '`groups=` needs the column itself, `table["name"]`, and not its name.',
    ),
    (
        r"'groups' parameter should not be None",
        "",
        "These folds need to know each row's group. Pass `groups=` as well.",
    ),
    (
        r"Invalid parameter .* for estimator Pipeline",
        "",
        "In a pipeline, a setting's name is the step, two underscores and the setting:"
        " `step__setting`. The error lists your steps' names. `make_pipeline` "
        "names each step after its class, in small letters.",
    ),
    (
        r"^InvalidParameterError: The 'estimator'",
        "",
        "The first argument must be the model itself, such as `models[name]`. After "
        "`Got`, the error shows what you gave.",
    ),
    (
        r"^InvalidParameterError",
        "",
        "The setting that the error names was given a value that it cannot take.",
    ),
    (
        r"Invalid parameter .* for estimator",
        "",
        "The model has no setting of that name. Capital letters matter. The error "
        "lists the names that it has.",
    ),
    (
        r"^(?!.*fit_transform).*missing \d+ required positional "
        r"(?!argument: '(self|y)')",
        "",
        "The call lacks the argument that the error names. Add it.",
    ),
    (
        r"^IndexError",
        r"\.iloc\[",
        "`.iloc` takes only positions that exist. For a label, use `.loc`.",
    ),
    (
        r"^AttributeError: module",
        "",
        "That library has nothing of this name. Type its name and a dot, and press Tab"
        " to see what it has.",
    ),
    (r"^ImportError", "", "Check the spelling, and which module that name comes from."),
    (
        r"^FileNotFoundError|No such file",
        "",
        "There is no such file here, and the marker's computer has none of your "
        "folders. Use the data that the lab's first cells load.",
    ),
    (
        r"^UnboundLocalError",
        "",
        "The function uses this name before it has given it a value.",
    ),
    (
        "",
        r"""smf\.\w+\(["'][^~"']*["'] *[,)]""",
        'A formula needs `~` after the outcome: `"y ~ a + b"`.',
    ),
    (r"^PatsyError.*name 'c' is not", "", "In a formula, `C(...)` has a capital C."),
    (
        r"^PatsyError|^FactorEvaluationError",
        "",
        'The formula cannot be worked out from that table. A formula has the form `"y'
        ' ~ a + b"`, and each name in it is read as a column.',
    ),
    (
        r"^NameError",
        "",
        "Nothing has that name in this notebook: the lecture's variables are not "
        "here. If it is meant as text, it needs quotes. If a cell above makes it, run"
        " that cell.",
    ),
    (r"^TypeError.*(xor|\^)", r"\^", POWER),
    (
        r"DataFrame is ambiguous",
        r"^return .* and ",
        "To give back two things, put a comma between them: `return a, b`.",
    ),
    (
        _AMBIGUOUS,
        r"\b(and|or|not)\b",
        "`and`, `or` and `not` work on one value, not on a whole column. Use `&`, `|` "
        f"and `~`. {_BOTH_SIDES}",
    ),
    (
        r"truth value of a DataFrame is ambiguous",
        r"\b(if|elif|while) \w+ *[=!]= *\w+:",
        "`==` compares two tables cell by cell. For one True or False, write "
        "`a.equals(b)`.",
    ),
    (
        _AMBIGUOUS,
        r"\b(if|elif|while)\b",
        "`if` and `while` need one True or False, but this gives one for each row. "
        "To pick rows, write `table[condition]`; to choose a value for each row, use "
        "`np.where`; to get one answer, add `.any()` or `.all()`.",
    ),
    (
        _AMBIGUOUS,
        r" in ",
        "`in` works on one value. For a whole column, use `.isin([...])`.",
    ),
    (
        _AMBIGUOUS,
        r"<=?[^<&|]+<|>=?[^>&|]+>",
        f"A column cannot stand between two comparisons. {_BOTH_SIDES}",
    ),
    (
        _AMBIGUOUS,
        "",
        "Something here needs one True or False, or one number, and was given a whole"
        " column.",
    ),
    (
        r"'(method|function|builtin_function_or_method)' object is not subscriptable",
        "",
        "A function or method is followed by square brackets. Call it with round "
        "ones first, as in `.groupby(...)` or `.mean()`.",
    ),
    (
        r"'(method|function|builtin_function_or_method)'|type method|bound method",
        "",
        "A method is missing its brackets. Every method needs `()` after its name, as "
        "in `.sum()` or `.mean()`.",
    ),
    (
        r"argument: 'self'|class instead|not a class|"
        r"\.fit(_transform)?\(\) missing 1 required positional argument: '[Xy]'",
        "",
        "A model is made with brackets, as in `StandardScaler()`. Its `.fit(...)` "
        "needs the features and, to predict something, the labels too.",
    ),
    (
        r"^NotFittedError",
        "",
        "The model has not been fitted yet. Call `.fit(...)` before you use it.",
    ),
    (
        r"cannot unpack non-iterable Axes",
        r"\.subplot\(",
        "For a figure and its axes, write `plt.subplots`, with an s at the end.",
    ),
    (
        r"values to unpack|cannot unpack",
        r"\bfor \w+, *\w+ in [\w.]+ *[:\]}]",
        "Looping over a dict gives only its keys. To get each key with its value, "
        "loop over `.items()`.",
    ),
    (
        r"NoneType",
        "",
        f"Something here is None, which means no value. {GIVE_NONE}",
    ),
    (
        r"values to unpack|cannot unpack",
        r"^[\w(), ]+,[\w(), ]+=|\bfor [\w( ]+,",
        "The number of names on the left differs from the number of values.",
    ),
    (
        r"Expected (a )?2.?(D|dimensional)",
        "",
        "scikit-learn needs the features first, and as a table. For one column, use "
        'two pairs of square brackets: `table[["column"]]`.',
    ),
    (
        r"identically-labeled|Unalignable",
        "",
        "The two sides have different labels, so pandas cannot pair their rows.",
    ),
    (
        r"broadcast|same number of|inconsistent numbers of samples|not aligned|"
        r"same length|Shape of passed values|[Ll]ength.*match",
        "",
        "Two things here do not have the same rows or shape. Is each of them the "
        "variable that you meant?",
    ),
    (
        r"feature names should match|features, but .* is expecting",
        "",
        "A model must be given the same columns, in the same order, as it was fitted "
        "on.",
    ),
    (
        r"CRS mismatch|common CRS|different CRS",
        "",
        "The two layers use different CRSs. Convert one: `a.to_crs(b.crs)`.",
    ),
    (
        r"geographic CRS",
        "",
        "The layer is in degrees, so its distances and areas are not in metres. "
        "Convert it with `.to_crs(...)` first.",
    ),
    (
        r"naive geometries",
        "",
        "The layer has no CRS yet. Say which one its coordinates are in, with `crs=`.",
    ),
    (
        r"^UFuncTypeError|^TypeError.*'str'",
        r"(?<![.\w])(min|max|sum)\(\w+\)",
        "Python's own `min`, `max` and `sum` see only a table's column names. Use the "
        "methods, as in `table.min()`.",
    ),
    (
        r"real number, not '(Point|(Multi)?Polygon|LineString)",
        "",
        "Shapes stand where numbers are needed. `.get_coordinates()` gives x and y.",
    ),
    (
        r"^KeyError: \(|Cannot subset columns with a tuple",
        "",
        'To pick several columns, use two pairs of brackets: `table[["a", "b"]]`.',
    ),
    (
        r"cannot convert the series|only (length-1|0-dimensional|size-1) arrays|"
        r"not 'Series'|not Series",
        "",
        "This function takes one number, and was given a whole column. A column has "
        "its own ways, such as `np.sqrt(...)` and `.astype(float)`.",
    ),
    (
        r"contains (NaN|inf)|non-finite values|contains? infs? or",
        "",
        "What this step was given holds missing or infinite values.",
    ),
    (
        r"could not convert string|Unable to parse string|invalid literal for",
        "",
        "The text that the error quotes is not a plain number, and this step needs "
        "numbers.",
    ),
    (
        r"'invert' not supported|operand type for unary ~",
        "~",
        "`~` works only on True and False, and here it stands before something else. "
        "It applies to all that follows, so brackets matter: `(~column).mean()`.",
    ),
    (
        r"^KeyError: (np\.)?(True|False)",
        "",
        "The condition in the square brackets is one True or False, not one for each "
        'row. Compare a whole column, as in `table["name"] == 1`.',
    ),
    (
        r"unexpected keyword|required positional|positional arguments? but|"
        r"multiple values for",
        "",
        "The arguments do not fit this function. Put the cursor on its name and press "
        "Shift+Tab to see what it takes.",
    ),
    (
        "values to unpack",
        r"smf\.\w+\(",
        "Check the order of the arguments: the formula first, and then the table.",
    ),
    (
        r"not a valid DatetimeIndex",
        r"(?<!\.dt)\.tz_",
        "On a column of times, put `.dt` first, as in `.dt.tz_convert(...)`.",
    ),
    (
        r"^(ZoneInfoNotFound|UnknownTimeZone)Error",
        "",
        'A time zone has an exact name, with no spaces: `"Europe/Berlin"`.',
    ),
    (
        r"either a DuckDBPyStatement or a string",
        "",
        "Give the text of the query, in quotes, and not its result.",
    ),
    (
        r"does not support (aggregation|operation|reduction)|agg function failed",
        "",
        "A column here does not hold numbers, so it cannot be summarised like that. "
        "Pick the column that you need first.",
    ),
    (
        r"first argument must be callable",
        r"\.map\(",
        'To look values up, use `.map` on one column: `table["name"].map(...)`.',
    ),
    (
        r"object is not subscriptable",
        "",
        "Square brackets follow something that is not a table, an array or a list.",
    ),
    (r"^ZeroDivisionError", "", "Something is divided by zero."),
    (r"^RecursionError", "", "The function calls itself, and never stops."),
]
# These hold for a dot or square brackets that the student wrote, not for a library's.
_LOOKUPS = [
    (r"^KeyError: (np.int\d+\()?-?\d+\)?$", "Nothing there has that label or key."),
    (r"^KeyError", "At that step, there is no column, label or key of that name."),
    (
        r"^IndexError.*out of (range|bounds)",
        "That position does not exist. Positions start at 0, so the last of n items "
        "is n - 1.",
    ),
]


def meaning_of(said: str, line: str = "") -> str | None:
    """Explain an error's or a warning's text, given the line that caused it.

    >>> meaning_of("TypeError: unsupported operand type(s) for ^", "gap ^ 2")
    'In Python, `^` is not a power. Write `**`, as in `x ** 2`.'
    """
    for error, code, meaning in _MEANINGS:
        if re.search(error, said) and re.search(code, line):
            return meaning
    return None


def last_resort(said: str) -> str | None:
    """Explain a failed lookup, of which nothing more is known."""
    return next((text for error, text in _LOOKUPS if re.search(error, said)), None)
