"""What a student sees from a question's checks, in a real kernel."""

import json
import re

import nbformat
import pytest

from tests.harness.kernel import running_kernel

pytestmark = pytest.mark.xdist_group("questions")

GIVEN = """
import geopandas as gpd
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsRegressor

import geoteach.check

homes = pd.DataFrame({"rooms": [1, 2, 3], "price": [100, 200, 4321]})
geoteach.check.keep()
"""
FUNCTION_CHECK = """
import geoteach.check

@geoteach.check.question("total", praise="Well done.")
def _check_q1(check):
    small = pd.DataFrame({"rooms": [1, 2], "price": [10, 30]})
    check.equal(total(small), 40, mistakes=[(20, "That is the mean.")])
    ### BEGIN HIDDEN TESTS
    expected = sum(homes["price"])
    check.equal(total(homes), expected)
    ### END HIDDEN TESTS
"""
VALUE_CHECK = """
import geoteach.check

@geoteach.check.question("mean_rooms")
def _check_q2(check):
    check.equal(mean_rooms, homes["rooms"].mean())
"""
SHARED_NAMES_CHECK = """
from geoteach import check

with check.question("double", praise="Well done."):
    check.equal(double(2), 4, mistakes=[(1, "That is half.")])
    ### BEGIN HIDDEN TESTS
    check.equal(double(4321), 8642)
    ### END HIDDEN TESTS
"""
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
BLANK = "def total(table):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


def body(code):
    return "def total(table):\n    " + code.replace("\n", "\n    ")


RIGHT = body("return table['price'].sum()")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with running_kernel(tmp_path_factory.mktemp("check")) as kernel:
        yield kernel


@pytest.fixture
def kernel(running):
    with running.forgetting():
        running.run_cleanly("get_ipython().meta.get('geoteach', {}).pop('runs', 0);")
        running.run_cleanly(GIVEN)
        yield running


def after(kernel, *cells):
    return [kernel.run(cell) for cell in cells][-1]


def verdict(result):
    assert not result.error and not result.stderr, result.traceback
    return result.displays[-1]["text/plain"]


def test_a_check_neither_changes_nor_leaves_a_name(kernel):
    answer = "def small(t): return t['price']\nexpected = check = sum = 7\n" + body(
        "global seen\nseen = table\ntable['extra'] = np.random.random()\n"
        "return small(table).sum()"
    )
    state = "{k: id(v) for k, v in vars().items() if k[0] != '_' and k != 'before'}"
    after(kernel, answer, f"np.random.seed(0); before = {state}")
    assert verdict(kernel.run(FUNCTION_CHECK)) == "Right. Well done."
    kernel.run_cleanly(
        f"assert before == {state} and list(homes) == ['rooms', 'price']\n"
        "assert np.random.random() == np.random.RandomState(0).random()"
    )


@pytest.mark.parametrize(
    "scratch",
    ["homes = homes[['rooms']]", "homes['price'] = 0", "del homes, pd", "total(1)"],
)
def test_scratch_work_does_not_reach_a_check(kernel, scratch):
    assert verdict(after(kernel, f"{RIGHT}\n{scratch}", FUNCTION_CHECK))


def test_a_changed_table_is_named_where_it_matters(kernel):
    answer = "mean_rooms = homes['rooms'].mean()"
    said = after(kernel, "homes = homes.head(2)", answer, VALUE_CHECK).message
    assert "You changed `homes`: it has 2 rows, and had 3." in said
    said = after(kernel, "mean_rooms = 9", VALUE_CHECK).message
    assert "You changed" not in said


def test_a_crash_on_a_replaced_table_names_the_table(kernel):
    answer = "mean_rooms = homes['rooms'].mean()"
    said = after(kernel, "homes = []", answer, VALUE_CHECK).message
    assert "You changed `homes`: it is no longer the DataFrame" in said


@pytest.mark.parametrize(
    "code",
    [
        "print(table); display(table); plt.plot(table['price']); return 40",
        "return 40 if len(table) == 2 else table['price'].max()",
        "return 40 if len(table) == 2 else {}[table['price'].max()]",
        "s = table.set_index('n' + table.price.astype(str)).price\n"
        "return 40 if len(table) == 2 else s.n432",
        "top = table['price'].max()\nreturn 40 if len(table) == 2 else top + 'm'",
        "top = str(table['price'].max())\nreturn 40 if len(table) == 2 else table[top]",
    ],
)
def test_a_hidden_test_does_not_show_its_inputs(kernel, code):
    result = after(kernel, body(code), FUNCTION_CHECK)
    assert "A hidden test ran `total`" in result.message
    assert not re.search("4,?321|4,?621", repr(result))
    assert sum("image/png" in shown for shown in result.displays) == ("plt" in code)


def test_a_message_gives_the_call_then_the_difference_then_the_cause(kernel):
    result = after(kernel, body("return table['price'].mean()"), FUNCTION_CHECK)
    call, *table, difference, cause = result.message.splitlines()
    assert call == "We ran `total(table)` with"
    assert table[-1].split() == ["1", "2", "30"]
    assert "20" in difference and "40" in difference
    assert (result.error, cause) == (
        "KnownMistake",
        "One common cause: That is the mean.",
    )


def test_a_message_wraps_between_words_and_shows_no_backticks(kernel):
    result = after(kernel, body("return table.rooms > 1 and 2"), FUNCTION_CHECK)
    assert max(map(len, result.traceback.splitlines())) <= 72
    assert result.traceback.split()[2:] == result.message.replace("`", "").split()


@pytest.mark.parametrize(
    ("cells", "error", "words"),
    [
        ([BLANK], "NotAttempted", "not written yet"),
        ([BLANK, "def total(table)\n    return 1"], "AnswerCrashed", "colon"),
        (["import nowhere\n" + RIGHT], "AnswerCrashed", "not installed"),
        (["open('C:/Users/me/a.csv')\n" + RIGHT], "AnswerCrashed", "no such file"),
        ([BLANK + "\n    return 40"], "AnswerCrashed", "Delete that line"),
        ([RIGHT.replace("total", "Total")], "AnswerMisnamed", "`Total`"),
        ([BLANK, RIGHT.replace("total", "totals")], "AnswerMisnamed", "`totals`"),
        (["def total(a, b): return 1"], "WrongAnswer", "`def` line"),
        ([body("print(table['price'].sum())")], "WrongAnswer", "`return`"),
        ([body("return homes['price'].sum()")], "WrongAnswer", "It reads `homes`"),
        ([body("return len(table) ^ 2")], "WrongAnswer", "not a power"),
        (
            [body("import numbers\nreturn numbers.Real.__float__(table)")],
            "AnswerCrashed",
            "NotImplementedError",
        ),
    ],
)
def test_each_state_of_a_function_is_told_apart(kernel, cells, error, words):
    result = after(kernel, *cells, FUNCTION_CHECK)
    assert (result.error, words in result.message) == (error, True), result.message


@pytest.mark.parametrize(
    ("cells", "error", "words"),
    [
        (["1 / 0", STUB], "NotAttempted", "replace the line"),
        ([], "AnswerNotRun", "Run the cells above"),
        (["rooms = homes['Rooms']\nmean_rooms = 2"], "AnswerCrashed", "mean `rooms`"),
        (["mean_rooms = 9\nmean_rooms /= 0"], "AnswerCrashed", "divided by zero"),
        (["meanrooms = 2"], "AnswerMisnamed", "`meanrooms`"),
        (["# YOUR CODE HERE\nhomes['rooms'].mean()"], "WrongAnswer", "Store your"),
        (["mean_rooms = print(2)"], "WrongAnswer", "is None"),
        ([STUB + "\nmean_rooms = 2"], "AnswerCrashed", "Delete that line"),
    ],
)
def test_each_state_of_a_value_is_told_apart(kernel, cells, error, words):
    result = after(kernel, *cells, VALUE_CHECK)
    assert (result.error, words in result.message) == (error, True), result.message


@pytest.mark.parametrize(
    ("saved", "error"), [("mean_rooms = 2", "AnswerNotRun"), (STUB, "NotAttempted")]
)
def test_after_a_restart_the_saved_notebook_tells(kernel, tmp_path, saved, error):
    cells = [
        nbformat.v4.new_code_cell(source, metadata={"nbgrader": {role: True}})
        for source, role in [(saved, "solution"), (VALUE_CHECK, "grade")]
    ]
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": cells}))
    kernel.run_cleanly(f"%cd {tmp_path}\n%env JPY_SESSION_NAME=labs/lab.ipynb")
    result = kernel.run(VALUE_CHECK)
    kernel.run_cleanly("%env JPY_SESSION_NAME=")
    assert result.error == error


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("table[table.rooms > 1 and table.price > 2]", "Use `&`"),
        ("table[table.rooms > 1 & table.price > 2]", "brackets round each"),
        ("1 if table.rooms > 1 else 0", "one for each row"),
        ("(table.price / 2) ^ 2", "not a power"),
        ("table.price.sum * 2", "missing its brackets"),
        ("KNeighborsRegressor().predict(table)", "not been fitted"),
        ("[v for k, v in weights]", "`.items()`"),
        ("table.price.to_numpy() - np.ones(3)", "same rows or shape"),
        ("table['Price']", "Did you mean `price`?"),
        ("table[price]", "needs quotes"),
        ("table.price.summ()", "Did you mean `.sum`?"),
        ("math.sqrt(4)", "`import math`"),
        ("sqrt(4)", "`np.sqrt(...)`"),
        ("MinMaxScaler()", "from sklearn.preprocessing import"),
        ("table.price.astype(str).get_dummies()", "`pd.get_dummies(...)`"),
        ("table['names']", "leave the quotes out"),
        ("table.loc(table.index)", "square brackets"),
        ("[n for n in len(table)]", "`range(n)`"),
        ("[table.drop(n) for n in table]", "takes row labels"),
        ("table.drop('rooms')", "`rooms` is a column"),
        ("table.rooms =! 1", "comes second"),
        ("len(price ~ rooms)", "needs quotes"),
        ("table[['price']].sjoin(table)", "needs shapes"),
        ("table.groupby('rooms')['rooms', 'price']", "two pairs of brackets"),
        ("table[table.size > 1]", "not one for each row"),
        ("KNeighborsRegressor(n_neighbours=1)", "Did you mean `n_neighbors`?"),
        ("table - min(table)", "column names"),
        ("float(KNeighborsRegressor())", "from inside `float(...)`"),
        ("names['rooms']", "positions but no names"),
        ("pd.to_datetime(table.price).tz_convert('UTC')", "put `.dt` first"),
        ("table.spot()", "`spot(...)`"),
        ("tabel.price", "Did you mean `table`?"),
        ("table['rooms', 'price']", "two pairs of brackets"),
        ("table.dropna(inplace=True).price", "inplace=True"),
        ("table.describe()['mean']", '`.loc["mean"]`'),
        ("table.set_index('rooms')['rooms']", "is the index here"),
        ("table.add_prefix('x')['size']", "columns are `xrooms`, `xprice`"),
        ("table.astype(str).assign(k=['a', 'b']).loc['a']", '`.set_index("k")`'),
        ("table.set_axis([1990, 2000], axis=1)['2000']", "is a number here"),
        ("spot(1, 2)", "`spot(crs)`"),
        ("ax.plot()", "Nothing has that name"),
        ("np.ones(3) + table.shape", "`table.shape` is a tuple, with length 2"),
        ("table[[names]]", "is a list already"),
        ("table[big, big]", "join them with `&`"),
        ("{price: 1}", "needs quotes"),
        ("plt.plot([1]).set(xlabel='x')", "not the axes"),
        ("plt.gca().set(x_label='x')", "Did you mean `xlabel`?"),
        ("np.ones(2).value_counts()", "`pd.Series(...)` first"),
        ("len('Neighbours' homes')", "apostrophe"),
        ("table.map(weights)", "on one column"),
        ("table.nsmallest('rooms', 15)", "from inside `.nsmallest(...)`"),
        ("table.price[15]", "Nothing there has that label"),
        ("table.index.size()", "`.size` is a value"),
        ("plt.gca().xlabel('x')", "Did you mean `.set_xlabel`?"),
        ("table.price x 7", "To multiply"),
        ("table price", "It stops at `price`"),
        ("dict(title=Two words)", "need quotes round them"),
        ("len(296 000)", "no spaces"),
        ("spot(EPSG:4326)", "CRS needs quotes"),
        ("table.plot().bar()", "after `.plot`"),
        ("[0,03]", "with a point"),
        ("forgotten['price']", "add brackets: `.dropna()`"),
        ("table('price')", "square brackets: `table[...]`"),
        ("to_number(table)", "copy its `import` or its `def`"),
        ("open('weights')", "leave the quotes out"),
        ("table.price.agg('mean', 'median')", "in one list"),
        ("table.price.sum(500m)", "no unit"),
        ("{'rooms' = 1}", "a colon follows each key"),
        ("len((table)", "closing one"),
        ("table.price \\ 2", "To divide"),
        ('len("""table"")', "must end with"),
        ("len(table, a=1, 2)", "needs its name too"),
        ("len(table[table.rooms = 1])", "write `==`"),
        ("table['price' > 1]", "compares the text"),
        ("table.price * 'rooms' / 2", 'write `table["rooms"]`'),
        ("table.price > '20'", "For the number"),
        ("~table.price.mean()", "only on True and False"),
        ("table.duplicated(['prize'])", "Did you mean `price`?"),
        ("table.price.groupby('rooms')", "You group one column"),
        ("table.merge(table, aggfunc=1)", "`.merge` has no argument `aggfunc`"),
        ("table.nsmallest('rooms', 1)", "your arguments as `n`, `columns`"),
        ("table.price.mean().abs()", "not on one number"),
        ("table.str", "belongs to one column"),
        ("weights.loc['rooms']", "square brackets alone"),
        ("axes.title('x')", "`.set_title(...)`"),
        ("plt.gcf().scatter(1, 1)", "figure first"),
        ("KNeighborsRegressor.fit(table, 1)", "`KNeighborsRegressor()`"),
        ("table.apply(spot())", "write its name with no brackets"),
        ("gdp.read_file(1)", "Did you mean `gpd`?"),
        ("table.head(n=6,000)", "with no comma"),
        ("table.head(07)", "no 0 in front"),
        ("table.price.quantile(0.1, 0.9)", "in one list"),
        ("dict(a=0 **weights)", "comma is missing before"),
        ("table.plot(title=rooms)", "needs quotes"),
        ("table.price.rank(method='Min')", "Capitals matter"),
        ("table.price.iloc[0.5]", "The part that failed"),
        ("100 / table.price.plot()", "Give the whole"),
        ("table[(table.rooms > 1) (table.price > 1)]", "operator between them"),
        ("table[table.rooms == 'a' | 'b']", "`.isin("),
        ("table['rooms >= 2']", "inside the quotes"),
        ("table.price.str.len()", "`.str` works only on text"),
        ("table.Price", "Did you mean `.price`?"),
        ("table[:1] and table[1:]", "`return a, b`"),
        ("table.drop['rooms']", "round brackets must follow"),
        ("KNeighborsRegressor(1).fit(table, [1, 2]).n_features_inn_", "Did you mean"),
        ("len(table) * len(gpd.sjoin(spot(4326), spot(3857)))", "different CRSs"),
    ],
)
def test_beginners_errors_are_explained(kernel, code, words):
    helpers = (
        "weights, names, big = {'rooms': 1}, ['rooms'], homes.rooms > 1\n"
        "forgotten, axes = homes.dropna, plt.Figure().add_subplot()\n"
        "def spot(crs):\n"
        "    return gpd.GeoDataFrame(geometry=gpd.points_from_xy([0], [0]), crs=crs)"
    )
    said = after(kernel, helpers, body(f"len(table)\nreturn {code}"), FUNCTION_CHECK)
    assert words in said.message
    assert "Traceback" not in said.traceback


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("for price in table.price:\n    return 2 * price", "inside the `for` loop"),
        ("table.dropna()\nreturn 20", "`table.dropna()` is lost"),
        ("n = 0\nfor p in table.price: n =+ 20\nreturn n", "write `+=`"),
        ("return len(table) / 1,000", "with no comma"),
        ("return 20 + (table.price == np.nan).sum()", "`.isna()`"),
        ("return 20 + (table.price & table.rooms > 99).sum()", "brackets round"),
        ("t = table.head(1)\nt = table.tail(1)\nreturn len(t)", "Line 3 replaces `t`"),
        ("return (table.rooms > 1).count()", "use `.sum()`"),
        ("return len([table.index])", "use `list(...)`"),
        ("return len(table.rooms > 1)", "use `.sum()`"),
        ("return int(table.rooms is table['price'])", "`==` or `!=`"),
        ("return (table.rooms == 'True').sum()", "only text"),
        ("ax = plt.gca()\nax.set_xlabel = 'x'\nreturn len(table)", ".set_xlabel(...)"),
        ("return len(table) / 1.000", "`1.000` is one"),
        ("return abs(table.price > 20).sum()", "absolute value first"),
        ("return (table.price != '10').sum()", "Write 10 with no quotes"),
        ("table = 7\nreturn table", "replaces what the function was given"),
        ("for table in [1]:\n    pass\nreturn table", "replaces the argument"),
        ("few = table.where(table.rooms > 1)\nreturn len(few)", "keeps every row"),
        ("few = [table.rooms > 1]\nreturn len(few)", "alone make a list"),
        ("return len(table.sort_index(ascending='False'))", "`ascending=False`"),
        (
            "for n in [1]:\n    table = table[table.rooms > n]\nreturn len(table)",
            "each round starts with fewer rows",
        ),
        ("return 4 * len('table')", "leave the quotes out"),
    ],
)
def test_a_slip_in_the_code_replaces_a_guess_from_the_value(kernel, code, words):
    said = after(kernel, body(code), FUNCTION_CHECK).message
    assert words in said and "common cause" not in said


def test_a_crash_inside_a_given_function_shows_the_students_own_call(kernel):
    given = "def rooms_of(table):\n    return table.rooms"
    said = after(kernel, given, "mean_rooms = rooms_of([1])", VALUE_CHECK).message
    assert "stopped at `mean_rooms = rooms_of([1])`, on this line of `rooms_of`" in said


STEPS = "steps=['Take `rooms` from `homes`.', 'Use `.mean()`.']"
STEPS_CHECK = VALUE_CHECK.replace('("mean_rooms")', f'("mean_rooms", {STEPS})')


def test_a_slip_of_unknown_cause_gets_the_variables_and_the_steps(kernel):
    answer = "big = homes.price > 150\nmean_rooms = homes.price[big].mean()"
    assert after(kernel, answer, STEPS_CHECK).message.splitlines()[1:] == [
        "When your cell ended, its other variables held:",
        "  big: Series [False, True, True]",
        "",
        "Compare your code with these steps. It should do no more than this:",
        "1. Take `rooms` from `homes`.",
        "2. Use `.mean()`.",
        "Your cell does not mention `rooms`.",
    ]


def test_a_slip_that_stopped_the_cell_gets_no_steps(kernel):
    said = after(kernel, "mean_rooms = homes.rooms.mean / 1", STEPS_CHECK).message
    assert said.endswith("Write `.mean()`.")


def test_a_guess_from_the_value_is_followed_by_the_steps(kernel):
    said = after(kernel, "mean_rooms = homes.rooms.mean() * 100", STEPS_CHECK).message
    guess, steps = said.split("\n\n")
    assert "100 times too large" in guess and steps.endswith("2. Use `.mean()`.")


@pytest.mark.parametrize(
    ("answer", "last_line"),
    [
        ("mean_rooms = homes.price.mean(7)", "Your cell does not mention `rooms`."),
        ("mean_rooms = homes.rooms.mean(", "Count them."),
        ("homes.set_index('price')\nmean_rooms = homes.loc[100]", "`name = ...`."),
    ],
)
def test_a_crash_ends_with_the_best_clue_that_there_is(kernel, answer, last_line):
    assert after(kernel, answer, STEPS_CHECK).message.endswith(last_line)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("7_up = 1\nmean_rooms = 2", "cannot start with a digit"),
        ("if len(homes) > 9:\n    n = 1\nmean_rooms = n", "Line 2 would make `n`"),
        ("mean_rooms = (homes.rooms == '').sum()", "use `.isna()`"),
        ("c = 'rooms'\nmean_rooms = homes.c.mean()", "write `[c]`"),
        ("h = homes.copy().dropna(inplace=True)\nmean_rooms = h.rooms", "gives None"),
        ("pets['n'] = !pets['kind']\nmean_rooms = 1 / 0", "write `~`"),
        ("mean_rooms = len(pets['kind'].replace('c', '')) + 1", "`.str.replace`"),
        (
            "p = pets.set_index('kind')\np['n'] = pd.Series([1, 2])\nmean_rooms = 0",
            "`n` is all missing",
        ),
        ("mean_rooms = homes.rooms\n    .mean()", "split over several lines"),
        ("mean_rooms = 1 +\n    1", "split over several lines"),
        ("mean_rooms = 1\n+ 1 * 1", "Line 2 is not joined"),
        ("homes['n'] == 1\nmean_rooms = homes['n']", "Line 1 only compares"),
        ("spot = len\nspot = spot([])\nmean_rooms = 0", "replaces the function"),
        ("c = 'rooms'\nmean_rooms = homes['{c}']", "write `f` before"),
        ("mean_rooms = pets.set_index('kind').drop('catt')", "Did you mean `cat`?"),
        (
            "s = homes.rooms\nmean_rooms = pd.Series(s, index=[7]).sum()",
            "`.to_numpy()`",
        ),
        (
            "n, mean_rooms = 0, {}\nfor k in 'ab':\n    n += 1\n    mean_rooms[k] = n",
            "`n` starts above the loop",
        ),
        ("if 1:\n    mean_rooms = 1\n    else:\n    mean_rooms = 2", "level with its"),
        ("mean_rooms == 2", "`==` only compares"),
        ("if 1: mean_rooms = 1\nelse 2 > 1: mean_rooms = 2", "takes no condition"),
        ("homes.rooms.mean() = mean_rooms", "name goes on the left"),
        ("mean_rooms = (pets.kind == 'Cat').sum()", "Did you mean 'cat'?"),
        ("mean_rooms = (pets.kind == 'mule').sum()", "values are 'cat', 'dog'."),
        ("mean_rooms = pets['rooms']", "There is such a column in `homes`"),
        ("mean_rooms = homes['price'] - homes['rooms'].abs()", "applies only to"),
    ],
)
def test_a_slip_in_a_cell_is_explained(kernel, answer, words):
    pets = "pets = pd.DataFrame({'kind': ['cat', 'dog']})"
    assert words in after(kernel, pets, answer, VALUE_CHECK).message


def test_a_value_that_a_filter_removed_is_not_called_absent(kernel):
    pets = "pets = pd.DataFrame({'kind': ['cat', 'dog']})"
    answer = "pets = pets[pets.kind != 'cat']\nmean_rooms = len(pets)"
    assert "No value" not in after(kernel, pets, answer, VALUE_CHECK).message


def test_explaining_a_crash_calls_nothing_again(kernel):
    counter = "calls = []\ndef note():\n    calls.append(1)\n    return homes"
    after(kernel, counter, "mean_rooms = note()['size'] + note()", VALUE_CHECK)
    assert kernel.run("calls").value == "[1]"


def test_a_variable_that_a_cell_never_uses_is_noted(kernel):
    answer = "big = homes[homes.rooms > 1]\nmean_rooms = homes.price.mean()"
    said = after(kernel, answer, VALUE_CHECK).message
    assert "Your cell makes `big`, and never uses it." in said


@pytest.mark.parametrize("asked", [False, True])
def test_a_condition_shows_the_steps_only_if_asked(kernel, asked):
    own = f"    check.that(mean_rooms > 1, 'Too few.', show_steps={asked})\n"
    cell = STEPS_CHECK.replace("    check.equal", own + "    check.equal")
    assert ("these steps" in after(kernel, "mean_rooms = 0", cell).message) == asked


def test_an_unused_variable_is_noted_before_the_likely_cause(kernel):
    code = "price = 1\nspare = 2\nreturn table.eval('price').mean()"
    *_, note, cause = after(kernel, body(code), FUNCTION_CHECK).message.splitlines()
    assert "`spare`, and never uses it" in note and "That is the mean" in cause


def test_a_column_named_like_an_attribute_is_noticed(kernel):
    sized = FUNCTION_CHECK.replace('"price": [10', '"size": [10')
    assert '`["size"]`' in after(kernel, body("return table.size"), sized).message


def test_an_interrupted_loop_is_called_one(kernel):
    loop = "import _thread\nwhile len(table):\n    _thread.interrupt_main()"
    said = after(kernel, body(loop), FUNCTION_CHECK).message
    assert "the loop may never end" in said


def test_a_question_may_forbid_changing_an_argument(kernel):
    strict = FUNCTION_CHECK.replace('"total",', '"total", inputs_unchanged=True,')
    answer = body("table['rooms'] = 0\nreturn table['price'].sum()")
    assert "changed its argument `table`" in after(kernel, answer, strict).message
    assert verdict(after(kernel, RIGHT, strict))


def test_what_the_function_returns_is_partial_credit(kernel):
    partial = VALUE_CHECK + "    return 1.5\n\n_check_q2"
    assert after(kernel, "mean_rooms = 2", partial).value == "1.5"


def test_an_authors_slip_is_not_blamed_on_the_student(kernel):
    slip = VALUE_CHECK.replace(".mean())", ".mean(), rows='inorder')")
    assert after(kernel, "mean_rooms = 2", slip).error == "FaultyCheck"


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        ("def double(x): raise NotImplementedError()", "NotAttempted", "`double`"),
        ("def double(x): return x / 2", "KnownMistake", "That is half."),
        ("def double(x): return 5", "WrongAnswer", "is 5, but should be 4"),
        ("def double(x): return 4", "WrongAnswer", "not right"),
        ("def double(): return 4", "WrongAnswer", "takes 0 positional arguments"),
        ("def double(x):\n    return {}['two']", "AnswerCrashed", "return {}['two']"),
    ],
)
def test_a_with_statement_reports_likewise(kernel, answer, error, words):
    result = after(kernel, answer, SHARED_NAMES_CHECK)
    assert (result.error, words in result.message) == (error, True), result.message
    assert "8642" not in result.traceback


def test_only_a_checked_value_is_called_right(kernel):
    answer = "def double(x): return 2 * x"
    assert verdict(after(kernel, answer, SHARED_NAMES_CHECK)) == "Right. Well done."
    form_only = "with check.question('double'): check.form(double(1), float)"
    assert verdict(kernel.run(form_only)).startswith("So far so good")


def test_a_right_answer_that_warns_writes_nothing_to_stderr(kernel):
    warns = body("import warnings\nwarnings.warn('old')\nreturn table['price'].sum()")
    result = after(kernel, warns, FUNCTION_CHECK)
    assert "UserWarning: old" in result.stdout and verdict(result)


def test_a_cell_that_draws_on_an_answer_waits_for_it(kernel):
    cell = "geoteach.check.requires('homes', 'mean_rooms')"
    assert "Make `mean_rooms` first" in kernel.run(cell).message
    assert not after(kernel, "mean_rooms = 2", cell).error


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return table.price.sum() ** 1/2", "`** 0.5`"),
        ("n = 0\nfor p in table.price:\n    n = p\nreturn n", "write `+=`"),
        (
            "for p in table.price:\n    seen = []\n    seen.append(p)\nreturn seen[0]",
            "each round empties it",
        ),
        (
            "low = np.inf\nfor p in table.price:\n    if p < low:\n        best = p\n"
            "return best",
            "`low` never changes",
        ),
        (
            "for p in table.price:\n    if p > 20:\n        return p\n"
            "    else:\n        return 0",
            "Both the `if` and the `else` return",
        ),
        ("return len(table) + len(['rooms' 'price'])", "A comma is missing"),
        ("cheap = table.price[:1]\nreturn cheap.sum()", "held:\n  cheap: Series [10]"),
    ],
)
def test_a_slip_in_the_code_is_named_or_its_steps_are_shown(kernel, code, words):
    assert words in after(kernel, body(code), FUNCTION_CHECK).message


def test_a_hidden_test_shows_no_steps(kernel):
    answer = body("top = table.price.max()\nreturn 40 + (top > 99)")
    assert "top" not in after(kernel, answer, FUNCTION_CHECK).message
