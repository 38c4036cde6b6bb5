import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Point

from geoteach import check
from tests.harness.kernel import running_kernel

RENTS = pd.DataFrame(
    {"rent": [500.0, 720.0, np.nan], "ward": list("xyz")}, index=[7, 8, 9]
)
STOPS = gpd.GeoDataFrame(geometry=[Point(13.4, 52.5)], crs=4326)


@pytest.mark.parametrize(
    ("value", "expected", "options"),
    [
        (0.1 + 0.2, 0.3, {}),
        (np.float32(2.5), 2.5, {}),
        (np.array([2.5]), 2.5, {}),
        (3.0, 3, {}),
        (np.True_, True, {}),
        (float("nan"), np.nan, {}),
        (" Gentoo", "gentoo", {"ignore_case": True}),
        (pd.Series([1, 2], index=[5, 6]), [1, 2], {}),
        ([[1, 2], [3, 4]], np.array([[1.0, 2.0], [3.0, 4.0]]), {}),
        ((1, "a", [2.0]), (1, "a", [2]), {}),
        ([3, 1, 2], [1, 2, 3], {"rows": "any_order"}),
        (["b", "a"], {"a", "b"}, {}),
        (pd.Series({"a": 1.0}), {"a": 1}, {}),
        (RENTS.iloc[::-1, ::-1], RENTS, {}),
        (RENTS.convert_dtypes(), RENTS, {}),
        (RENTS, RENTS.convert_dtypes(), {}),
        (RENTS.astype({"ward": "category"}), RENTS, {}),
        (RENTS.assign(more=1), RENTS, {"extra_columns": True}),
        (RENTS.iloc[::-1].reset_index(drop=True), RENTS, {"rows": "any_order"}),
        (RENTS.rent.to_numpy(), RENTS.rent, {"rows": "by_position"}),
        (pd.Series([1, 3, 2], list("aba")), pd.Series([1, 2, 3], list("aab")), {}),
        (pd.Series([True, None], dtype="boolean"), pd.Series([1.0, np.nan]), {}),
        (pd.Series(["a", None], dtype="string"), pd.Series(["a", np.nan]), {}),
        (STOPS.to_crs(25833).to_crs(4326), STOPS, {}),
    ],
)
def test_any_valid_method_is_accepted(value, expected, options):
    assert check.equal(value, expected, **options) is None


@pytest.mark.parametrize(
    ("value", "expected", "options", "message"),
    [
        (None, 2.5, {}, "end with `return`"),
        ("2.5", 2.5, {}, "the text '2.5', where we need a number"),
        (
            pd.Series(["a", ""]),
            pd.Series(["a", np.nan]),
            {},
            "'', but should be a missing value",
        ),
        (RENTS.rent, 2.5, {}, "is a Series, but we asked for a number"),
        (2.0, 2.5, {}, "is 2, but should be 2.5"),
        (0.333, 1 / 3, {}, "If you rounded"),
        (1_000_001.0, 1_000_000, {}, "should be 1000000"),
        (10**18 + 1, 10**18, {}, "should be"),
        (np.nan, 2.5, {}, "a missing value"),
        ([1, 2], [1, 2, 3], {}, "2 values, but should have 3"),
        ([1, 5], [1, 2], {"about": "With k = 3"}, "With k = 3, .* position 1 is 5"),
        (np.ones((2, 3)), np.ones((3, 2)), {}, r"shape \(2, 3\), not \(3, 2\)"),
        ({"a": 1}, {"b": 1}, {}, "lacks these keys: 'b'"),
        ({"a": 2}, {"a": 1}, {}, "under the key 'a' is 2"),
        (RENTS[["rent"]], RENTS, {}, "lacks these columns: 'ward'"),
        (RENTS.assign(more=1), RENTS, {}, "did not ask for: 'more'"),
        (RENTS.head(2), RENTS, {}, "2 rows, but should have 3"),
        (RENTS.reset_index(drop=True), RENTS, {}, "index labels: 7, 8, 9"),
        (RENTS.iloc[::-1], RENTS, {"rows": "in_order"}, "not in the order"),
        (RENTS.fillna(0), RENTS, {}, "row 9, column 'rent', is 0"),
        (pd.Series([1, None], dtype="Int64"), pd.Series([1, 2]), {}, "row 1"),
        (pd.DataFrame(STOPS), STOPS, {}, "asked for a GeoDataFrame"),
        (STOPS.to_crs(3857), STOPS, {}, "Pseudo-Mercator, but should be in WGS 84"),
        (STOPS.set_geometry([Point(13.41, 52.5)], crs=4326), STOPS, {}, "13.41"),
    ],
)
def test_a_wrong_answer_is_told_what_differs(value, expected, options, message):
    with pytest.raises(check.WrongAnswer, match=message):
        check.equal(value, expected, **options)


@pytest.mark.parametrize(("value", "message"), [(0.125, "fraction"), (-3, "signs")])
def test_known_mistakes_are_named(value, message):
    mistakes = [(len, "never"), (0.125, "fraction"), (lambda v: v < 0, "signs")]
    with pytest.raises(check.KnownMistake, match=message):
        check.equal(value, 12.5, mistakes=mistakes)
    with pytest.raises(check.KnownMistake, match=message):
        check.form(value, float, mistakes=mistakes[1:])


def test_a_right_answer_is_never_called_a_mistake():
    assert check.equal(1.0, 1.0, mistakes=[(lambda v: True, "always")]) is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shape": 4}, "3 rows"),
        ({"shape": (3, 3)}, "shape"),
        ({"columns": ["size"]}, "'size'"),
        ({"index": [1, 8, 9]}, "index labels: 1"),
        ({"crs": 4326}, "no CRS"),
    ],
)
def test_form(options, message):
    check.form(RENTS, pd.DataFrame, shape=3, columns=["rent"], index=[9, 8, 7])
    with pytest.raises(check.WrongAnswer, match=message):
        check.form(RENTS, pd.DataFrame, **options)


@pytest.mark.parametrize("value", [0.9, 2.1, np.nan, "1.5"])
def test_between(value):
    check.between(2, 1, 2)
    with pytest.raises(check.WrongAnswer):
        check.between(value, 1, 2)


@given(st.lists(st.integers(0, 3), min_size=1), st.permutations("abcd"))
def test_clusters_may_be_numbered_in_any_way(labels, names):
    check.clusters([names[label] for label in labels], labels)
    with pytest.raises(check.WrongAnswer):
        check.clusters([*labels, 9], [*labels, labels[0]])


def test_components_may_point_either_way():
    loadings = pd.DataFrame({"pc1": [0.6, 0.8], "pc2": [0.8, -0.6]})
    check.up_to_sign(loadings * [1, -1], loadings)
    check.up_to_sign([-0.6, -0.8], np.array([0.6, 0.8]))
    with pytest.raises(check.WrongAnswer):
        check.up_to_sign(loadings.abs(), loadings)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with running_kernel(tmp_path_factory.mktemp("check")) as running:
        yield running


TEST_CELL = """
from geoteach import check

with check.question("double", praise="Well done."):
    check.equal(double(2), 4, mistakes=[(1, "That is half.")])
    ### BEGIN HIDDEN TESTS
    check.equal(double(4321), 8642)
    ### END HIDDEN TESTS
"""


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        ("", "NotAttempted", "`double` is not written yet"),
        ("def double(x): raise NotImplementedError()", "NotAttempted", "`double`"),
        ("def double(x): return x / 2", "KnownMistake", "That is half."),
        ("def double(x): return 5", "WrongAnswer", "is 5, but should be 4"),
        ("def double(x): return 4", "WrongAnswer", "is 4, which is not right"),
        (
            "import numbers\ndef double(x): return numbers.Real.__float__(x)",
            "WrongAnswer",
            "stopped with NotImplementedError",
        ),
        ("def double(): return 4", "WrongAnswer", "takes 0 positional arguments"),
        (
            "import pandas as pd\ndef double(x):\n    return pd.Series([1])['two']",
            "WrongAnswer",
            "running this line: return pd.Series([1])['two']",
        ),
    ],
)
def test_a_notebook_shows_one_short_message(kernel, answer, error, message):
    with kernel.forgetting():
        kernel.run_cleanly(answer)
        result = kernel.run(TEST_CELL)
    assert result.error == error
    assert message in result.traceback
    assert len(result.traceback.splitlines()) <= 2
    assert "8642" not in result.traceback


def test_only_a_checked_value_is_called_right(kernel):
    kernel.run_cleanly("def double(x): return 2 * x")
    assert kernel.run_cleanly(TEST_CELL).stdout == "Right. Well done.\n"
    form_only = "with check.question('double'): check.form(double(1), float)"
    assert kernel.run_cleanly(form_only).stdout.startswith("So far so good")


def test_a_right_answer_that_warns_writes_nothing_to_stderr(kernel):
    kernel.run_cleanly(
        "import warnings\ndef double(x):\n    warnings.warn('old')\n    return 2 * x"
    )
    shown = kernel.run_cleanly(TEST_CELL).stdout
    assert "UserWarning: old" in shown and shown.endswith("Right. Well done.\n")
