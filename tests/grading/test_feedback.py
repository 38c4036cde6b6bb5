"""What a student's page, the class report and Formgrader's notebook show."""

import base64
import io
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

from geoteach_course.grading.marks import CRASHED, NOT_ATTEMPTED, WRONG, Question
from geoteach_course.grading.results.report import class_report
from geoteach_course.grading.results.sanitise import markdown_html
from geoteach_course.grading.results.students import StudentResult
from geoteach_course.notebooks.lesson import SKIPPED
from tests.course.conftest import browser  # noqa: F401
from tests.grading.making import (
    LESSON,
    adding,
    cell,
    graded,
    solution,
    solved,
    write_folder,
)

SAVE = "from PIL import Image as Picture\nPicture.new('L', ({}, 1)).save({!r})\n"


def text_of(page):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]+>", " ", page, flags=re.S).split())


def soup(page):
    return BeautifulSoup(page, "html.parser")


def png(width):
    file = io.BytesIO()
    Image.new("L", (width, 1)).save(file, "png")
    return file.getvalue()


def pictures(page):
    """Each picture on a page: a bitmap as its width, an SVG as its text."""
    found = []
    for image in soup(page).find_all("img"):
        kind, _, data = image["src"].partition(";base64,")
        content = base64.b64decode(data)
        is_svg = kind == "data:image/svg+xml"
        found.append(
            content.decode() if is_svg else Image.open(io.BytesIO(content)).width
        )
    return found


def both_pages(course, student="ann"):
    notebook = nbformat.read(course.autograded(student), as_version=4)
    nbformat.validate(notebook)
    in_formgrader, _ = HTMLExporter(template_name="classic").from_notebook_node(
        notebook
    )
    return course.feedback(student), in_formgrader


def test_a_mark_changed_by_hand_says_so_beside_the_comment(course):
    course.mark(ann=solved(w1="Skew."))
    course.mark_by_hand("ann", "q3_test", 0)
    course.mark_by_hand("ann", "q2_test", 2)
    course.mark_by_hand("ann", "w1", 2, "Say which way.")
    with course.gradebook() as book:
        comment = book.find_comment("q3", LESSON, LESSON, "ann")
        comment.manual_comment = "Fails if x<y and k>3."
        book.db.commit()
    course.grade()
    page = soup(course.feedback("ann"))
    _, _, q2, q3, w1 = page.table.find_all("tr")
    for place in (q3, page.find(id="q3_test")):
        assert re.search(
            r"0 / 4\.? Your marker changed this mark by hand. Marker's comment "
            r"Fails if x&lt;y and k&gt;3. The automatic mark was 4 / 4: Right",
            text_of(str(place)),
        )
    assert page.text.count("Fails if") == 2
    assert "changed" not in q2.text + w1.text
    assert "Say which way." in w1.text


def test_linked_and_saved_pictures_appear(course, tmp_path):
    source = solution()
    source.cells[0].source += "\n\n![](street.png)"
    source.cells.append(graded(new_markdown_cell("![](street.png)"), "locked"))
    course.set_source(source)
    (course.source.parent / "street.png").write_bytes(png(1))
    code = (
        SAVE.format(4, "saved.png")
        + SAVE.format(5, "shown.jpg")
        + "from IPython.display import Image\n"
        + "display(Image('saved.png'), Image(url='shown.jpg'))\n"
        + "import os; os.mkdir('elsewhere'); os.chdir('elsewhere')"
    )
    answer = (
        '![](<my map.png>) <img src="C:\\Users\\ann\\Photo.PNG" width=50> '
        "![](./saved.png) ![](lost.png)"
    )
    files = {
        f"ann/{LESSON}.ipynb": adding(code, w1=answer),
        "ann/my map.png": png(2),
        "ann/photo.png": png(3),
    }
    course.grade(write_folder(tmp_path / "in", files))
    for page in both_pages(course):
        *found, lost, last = pictures(page)
        assert [*found, last] == [1, 4, 5, 2, 3, 4, 1]
        assert "missing or too large: lost.png" in lost


def test_a_picture_saved_under_a_test_does_not_show_its_data(course):
    answer = """
    from PIL import Image
    def total(values):
        Image.new("L", (sum(values), 1)).save("sum.png")
        return sum(values)
    total([3, 4])
    """
    course.mark(ann=solved(q2=answer, w1="![](sum.png)"))
    assert pictures(course.feedback("ann")) == [7]


def test_a_link_reads_nothing_that_the_kernel_could_not(course, confined):
    if not confined:
        pytest.skip("this system has no confinement")
    private = course.root / "private.png"
    private.write_bytes(png(9))
    code = f"import os; os.symlink({str(private)!r}, 'link.png')"
    course.mark(ann=adding(code, w1=f"![](link.png) ![]({private})"))
    assert ["missing" in str(p) for p in pictures(course.feedback("ann"))] == [True] * 2


def test_svg_figures_and_formulas_that_code_displays_appear(course):
    code = """
    from IPython.display import SVG, Math
    display(SVG('<svg><circle r="7"/></svg>'), Math(r"\\frac{a}{b}"))
    """
    course.mark(ann=adding(code, w1=r"It is $\bar{x}^2$."))
    for page in both_pages(course):
        (drawing,) = pictures(page)
        assert '<circle r="7"/>' in drawing and "xmlns=" in drawing
        assert soup(page).select("math mfrac") and soup(page).select("math msup")


@pytest.mark.parametrize(
    "text",
    [
        "x<y and k>3",
        "a<b and c>3, p<i or q>2",
        "It is <class 'int'>, or <NA>.",
        "From $5 to $10, or 5$ to 10$.",
        "$5-$10",
        "Rent ($/m2) and price ($/ft2)",
        "Rent ($) and price ($)",
        "US$ 5, or in $ per room and $ per flat",
    ],
)
def test_comparisons_and_prices_stay_text(text):
    page = soup(markdown_html(text))
    assert page.text.strip() == text and not page.math


@pytest.mark.parametrize(
    ("source", "formulas", "text"),
    [
        ("$a<b$ and $ x^2 $ and $2x$", ["a<b", "x2", "2x"], "and"),
        ("It costs $5, so $n$ is small", ["n"], "costs $5, so"),
        ("\\\\$5 or \\$6 or <span>\\$</span>7", [], "$5 or $6 or $7"),
        ("So\n$$\nx_1 = 2\n$$", ["x1=2"], "So"),
        ("<div>x<y and k>3, <b>yes</b></div>", [], "x<y and k>3, yes"),
        (r"$\def\a{\a\a}\a$", [], r"\def\a"),
    ],
)
def test_formulas_are_typeset(source, formulas, text):
    page = soup(markdown_html(source))
    assert [formula.text for formula in page.find_all("math")] == formulas
    assert text in page.text


def test_comparisons_in_an_answer_reach_the_marker(course):
    course.mark(ann=solved(w1="Only if x<y and k>3."))
    for page in both_pages(course):
        assert "Only if x<y and k>3." in soup(page).text


@pytest.mark.parametrize("answered", [False, True])
def test_what_a_hand_marked_cell_hides_stays_hidden(course, answered):
    hidden = "### BEGIN HIDDEN TESTS\nprint(24680 + 1)\n### END HIDDEN TESTS\n"
    scheme = "### BEGIN MARK SCHEME\nGive a point for 13579.\n### END MARK SCHEME"
    code = f"shown = 1\n{hidden}### BEGIN SOLUTION\nx = 1\n### END SOLUTION"
    source = solution()
    source.cells.append(graded(new_code_cell(code), "w2", 1, solution=True))
    task = graded(new_markdown_cell(f"Spend $5 on a map.\n{scheme}"), "t1", 1)
    task.metadata.nbgrader.update(grade=False, task=True)
    source.cells.append(task)
    course.set_source(source)
    notebook = solved()
    if answered:
        mine = new_code_cell("shown = 1\nprint('my', 'own')")
        notebook.cells.append(graded(mine, "w2", 1, solution=True))
    course.mark(ann=notebook)
    page = soup(course.feedback("ann")).text
    assert not re.search("2468|1357|HIDDEN|SCHEME", page)
    assert "shown = 1" in page and "Spend $5 on a map." in page
    assert ("my own" in page) == answered
    assert "13579" in course.autograded("ann").read_text()


def test_a_figure_drawn_for_the_class_is_shown_with_its_code_folded(course):
    course.mark(ann=solved())
    notebook = nbformat.read(course.autograded("ann"), as_version=4)
    (figure,) = [c for c in notebook.cells if SKIPPED in c.metadata]
    drawn = {"image/png": base64.b64encode(png(6)).decode()}
    figure.outputs = [new_output("display_data", data=drawn)]
    nbformat.write(notebook, course.autograded("ann"))
    course.grade()
    section = soup(course.feedback("ann")).img.find_parent("section")
    assert pictures(str(section)) == [6]
    assert "a figure" in section.details.text


def test_feedback_gives_each_questions_title(course):
    source = solution()
    source.cells[2].source = "### Question 1: Twice a number"
    course.set_source(source)
    notebook = solved()
    notebook.cells[2].source = source.cells[2].source
    course.mark(ann=notebook)
    page = soup(course.feedback("ann"))
    for place in (page.table.a, page.select_one("#q1_test .verdict")):
        assert re.match("q1 · .*Twice a number", place.text)
    assert cell(notebook, "q1").source in page.text


def test_the_report_tells_crashes_from_blanks_and_groups_mistakes_by_cause():
    def student(outcome, message="", **more):
        answer = Question("q1_test", 0, 2, outcome, message, title="Rents", **more)
        return StudentResult("s", "s", "graded", 2, [], 0, [answer])

    rows = [
        student(NOT_ATTEMPTED),
        *[student(CRASHED, missing_library="folium")] * 2,
        student(CRASHED, missing_library="pandsa"),
        student(WRONG, "`f(3)` gave 9.\nIt is the `square`.", known_mistake=True),
        student(WRONG, "It is the `square`.\n\nSteps:\n1. Add.", known_mistake=True),
    ]
    report = text_of(class_report(LESSON, rows))
    assert "Not attempted Stopped with an error q1 · Rents 0% 1 3" in report
    assert "2 submissions need folium" in report and "pandsa" not in report
    assert "2 q1 · Rents It is the square" in report


@pytest.mark.slow
def test_an_svg_is_drawn_but_runs_and_fetches_nothing(course, browser):  # noqa: F811
    drawing = (
        '<svg width="40" height="9"><script>console.log("planted")</script>'
        '<image href="http://mock.invalid/a.png"/></svg>'
    )
    course.mark(ann=adding(f"display({{'image/svg+xml': {drawing!r}}}, raw=True)"))
    # Without the page's own policy, as in Formgrader.
    page = browser.new_context(bypass_csp=True, offline=True).new_page()
    seen = []
    page.on("console", lambda message: seen.append(message.text))
    page.route("http://**", lambda route: (seen.append("fetch"), route.abort()))
    page.set_content(course.feedback("ann"))
    assert page.evaluate("document.images[0].naturalWidth") == 40
    assert seen == []
    page.set_content(drawing)
    assert "planted" in seen
