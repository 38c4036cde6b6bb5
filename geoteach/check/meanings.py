"""What the errors and warnings that beginners meet mean, in plain words."""

import re

POWER = "In Python, `^` is not a power. Write `**`, as in `x ** 2`."
QUOTED = "`{}` is a variable. To use what it holds, leave the quotes out."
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
        "Check the spelling of that name. In SQL, text takes single quotes: `'JFK'`.",
    ),
    (r"(?s)^ParserException.*\d,\d{3}\b", "", "Write a number with no comma: `1000`."),
    (r"(?s)^ParserException.*\d%", "", "Write a percentage as a number, with no `%`."),
    (
        r"(?s)^(Parser|Binder)Exception.*\bNone\b",
        "",
        "In SQL, a missing value is `NULL`.",
    ),
    (
        r"^ParserException",
        "",
        "Just before that word, is a comma, bracket or quote missing, or is there one "
        "too many? Check the order too: `SELECT`, `FROM`, `JOIN`, `WHERE`, `GROUP BY`, "
        "`HAVING`, `ORDER BY`. After `GROUP BY`, a condition needs `HAVING`.",
    ),
    (
        r"Parameter.argument.count mismatch|Values were not provided",
        "",
        "The query needs one `?` for each value that you pass, with no quotes round "
        "the `?`.",
    ),
    (
        r"^TypeError|No axis named",
        r"\.i?loc\(",
        "`.loc` and `.iloc` take square brackets: `table.loc[...]`.",
    ),
    (
        "",
        r"""\.(agg|isin|sort_values|groupby|drop_duplicates)\(["']\w+["'], *["']""",
        'Several names must be in one list, as in `(["a", "b"])`.',
    ),
    (
        r"multiple values for|positional argument",
        r"[(,] *\*\w",
        "To pass a dict as named arguments, write two stars: `**settings`.",
    ),
    (
        r"Unable to parse string|could not convert string",
        r"to_numeric|astype",
        "The text that the error quotes is not a plain number. Clean it first, and "
        "convert the result. Each `.replace` of part of a text needs `.str` before it. "
        "A pattern, such as `[$,]`, also needs `regex=True`.",
    ),
    (
        "",
        r"\.plot\(\)\.(bar|barh|hist|scatter|line|box)\(",
        "Leave out the brackets after `.plot`, as in `.plot.bar()`.",
    ),
    (r"No axis named", "", 'An axis is `"index"` (or 0), or `"columns"` (or 1).'),
    (
        r"[Ss]parse (matri|data)",
        "",
        "An encoder gives a sparse matrix, which a later step cannot take. Give the "
        "encoder `sparse_output=False`.",
    ),
    (r"^CRSError", "", 'A CRS is spelt like `"EPSG:4326"`, or taken from `layer.crs`.'),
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
        r"^ValueError.*(must be one of|(Invalid|Unknown|not a valid) (method|freq))",
        "",
        "An option has a value that this function does not know. It must be spelt "
        "exactly, with the right small and capital letters.",
    ),
    (
        r"^(?!.*fit_transform).*missing \d+ required positional "
        r"(?!argument: '(self|y)')",
        "",
        "The call lacks the argument that the error names. Add it.",
    ),
    (
        r"^IndexError: positional index",
        r"\.iloc\[",
        "`.iloc` takes positions, from 0 to n - 1. To pick by label, use `.loc`.",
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
        "The formula does not fit the table. Each name in it must be a column of the "
        "table that you give, with `+` between two names and `~` after the outcome: "
        '`"y ~ a + b"`. To use a variable, join it on outside the quotes.',
    ),
    (
        r"^NameError",
        "",
        "Nothing has that name yet. If you copied it from the lecture or a hint, put "
        "this notebook's own variable in its place. If it is text, it needs quotes. If "
        "a cell above makes it, run that cell.",
    ),
    (r"^TypeError.*(xor|\^)", r"\^", POWER),
    (
        _AMBIGUOUS,
        r"\b(and|or|not)\b",
        "`and`, `or` and `not` work on one value, not on a whole column. Use `&`, `|` "
        f"and `~`. {_BOTH_SIDES}",
    ),
    (
        rf"{_AMBIGUOUS}|^TypeError.*(\br?(and|or)_|bitwise_(and|or)|for [&|])",
        r"^(?!.*\) *[&|] *~?\().*[<>=].*[&|]|[&|] *[^ (~].*[<>=]",
        PRECEDENCE,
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
        "Something here needs one value, and was given a whole column. Python's own "
        "`max(a, b)` and `min(a, b)` do; for columns, use `np.maximum` or `.clip`.",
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
        "Check that the model was made with brackets, as in `StandardScaler()`, and "
        "that `.fit` is given all that it needs.",
    ),
    (
        r"^NotFittedError|object has no attribute '\w+_'$|"
        r"'(OLS|WLS|GLM|Logit)' object has no attribute",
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
        r"= *\w+\.append\(",
        "`.append(...)` changes the list and gives None. Leave out the `name =`.",
    ),
    (
        r"NoneType",
        "",
        "Something here is None, which means no value. A method with `inplace=True`, "
        "`.append(...)` and a function with no `return` all give None.",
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
        "The two sides have different labels, so pandas cannot pair them. Print each "
        "side. To compare with one number, pick that number out first.",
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
        r"real number, not '(?!Series|list|dict)[A-Z]",
        "",
        "An object stands where numbers are needed. `.fit` gives back the model; "
        "`.transform` and `.predict` give numbers.",
    ),
    (
        r"^KeyError: \(|Cannot subset columns with a tuple",
        "",
        'To pick several columns, use two pairs of brackets: `table[["a", "b"]]`.',
    ),
    (
        r"^KeyError: .*not found in axis",
        r"""\.drop\(\[?["'](?!.*(columns|axis))""",
        "`.drop` looks among the rows, unless you write `.drop(columns=...)`.",
    ),
    (
        r"^KeyError: .*not found in axis",
        r"\.drop\((?!.*(columns|axis))",
        "`.drop` was given something that is not a row label. Print what you give it. "
        "The row labels are in `table.index`; `for name in table` gives column names.",
    ),
    (
        r"cannot convert the series|only (length-1|0-dimensional|size-1) arrays|"
        r"not 'Series'|not Series",
        "",
        "This function takes one number, and was given a column. Use NumPy's version, "
        "such as `np.sqrt`, or `.astype(float)`.",
    ),
    (
        r"contains (NaN|inf)|non-finite values|contains? infs? or",
        "",
        "The data holds missing or infinite values. Find where they come from, with "
        "`.isna().sum()`.",
    ),
    (
        r"could not convert string|Unable to parse string|invalid literal for",
        "",
        "The text that the error quotes has reached a step that needs numbers. Find "
        "the column or argument that it comes from.",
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
        "Some columns do not hold numbers. Pick the ones that you need, first.",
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
    (
        r"^KeyError: (np.int\d+\()?-?\d+\)?$",
        "No row or column has that label. To pick by position, use `.iloc[...]`.",
    ),
    (
        r"^KeyError",
        "The table or dict has no such column, label or key at that step. Print its "
        "`.columns` or `.index`, and compare the spelling.",
    ),
    (
        r"^IndexError",
        "That position does not exist. Positions start at 0, so the last of n items "
        "is n - 1.",
    ),
    (
        r"^AttributeError",
        "Either the name after the dot is misspelt, or what stands before the dot is "
        "not the kind of object that you meant.",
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
