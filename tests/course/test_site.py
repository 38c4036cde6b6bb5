import inspect
import pkgutil
import re
import zipfile
from urllib.parse import quote, unquote, urlsplit

import numpy as np
import pandas as pd
import pytest
from geopandas import GeoSeries
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.harness.notebooks import write

pytest.importorskip("myst_nb", reason="needs the site extra")
pytest.importorskip("latex2mathml", reason="needs the site extra")

from bs4 import BeautifulSoup

from geoteach import airbnb, gwr, locations, spatial
from geoteach_course.notebooks.lesson import SECRET_MARKERS
from geoteach_course.notebooks.lessons import find_lessons
from geoteach_course.notebooks.material import material_to_publish
from geoteach_course.notebooks.syllabus import syllabus
from geoteach_course.publish.pages.guides import copy_guides
from geoteach_course.publish.site import build_site

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("publish"),
    # Sphinx's notices to its own extensions.
    pytest.mark.filterwarnings("ignore::PendingDeprecationWarning"),
]

UNDRAWN = "() => [...document.images].filter(i => !i.naturalWidth).map(i => i.alt)"
PHONE = {"width": 390, "height": 800}
OVERFLOW_PX = """() => {
  for (const folded of document.querySelectorAll("article details")) folded.open = true;
  const boxes = [...document.querySelectorAll("html, .bd-article-container")];
  return Math.max(...boxes.map(box => box.scrollWidth - box.clientWidth));
}"""
GLOSSARY = """\
# Glossary

| Term | Meaning | Lesson |
|---|---|---|
| k-means | Clustering round "centres" <b>. | 02 |
| Key | What identifies a row. | 02 |
| Moran's I | How alike neighbours are. | 01, 99 |

See [this](../lectures/01_a.ipynb) and [that](elsewhere.md).
"""
FIGURE = """\
# Draw <b>a line</b>.
import matplotlib.pyplot as plt
figure, ax = plt.subplots(figsize=(9, 4))
(line,) = ax.plot([0, 1])
"""
SLIDER = """
from geoteach import widgets
widgets.explore(figure, lambda k: line.set_ydata([0, k]), moving=[line], k=[1, 0])
"""


def broken_links(site):
    pages = {
        path: BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in site.rglob("*.html")
        if "_static" not in path.parts
    }
    anchors = {p: {t["id"] for t in soup.select("[id]")} for p, soup in pages.items()}
    broken = []
    for path, soup in pages.items():
        for tag in soup.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src"))
            if link.scheme and tag.name == "a" or link.scheme == "data":
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            lost = link.fragment and unquote(link.fragment) not in anchors.get(
                target, ()
            )
            if link.scheme or not target.exists() or lost:
                broken.append(f"{path.name}: {link.geturl()}")
    return broken


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser").article


def pages_of(site):
    return sorted([*site.glob("*.html"), *site.glob("[!_]*/*.html")])


def too_wide(page, site):
    page.set_viewport_size(PHONE)
    found = {}
    for path in pages_of(site):
        page.goto(path.as_uri())
        if extra_px := page.evaluate(OVERFLOW_PX):
            found[path.relative_to(site).as_posix()] = extra_px
    return found


def search(page, site, query):
    """Return the page that each result leads to, in order."""
    page.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
    page.locator("#search-results [role=status]").wait_for()
    links = page.locator("#search-results a").all()
    return [link.get_attribute("href").partition(".html")[0] for link in links]


def bundled(site):
    with zipfile.ZipFile(site / "geoteach-course.zip") as bundle:
        return {n.partition("/")[2]: bundle.read(n) for n in bundle.namelist()}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's own lessons, with much that is too wide for a phone."""
    root = tmp_path_factory.mktemp("course")
    folded = {
        "jupyter": {"source_hidden": True},
        "mystnb": {"image": {"alt": 'A "wide" line'}},
    }
    formula = " + ".join(["x_i^2"] * 40)
    write(
        root / "lectures/01_a.ipynb",
        new_markdown_cell("# Rents <b> & $x^2$\n\nSee [the lab](../labs/01_a.ipynb)."),
        new_markdown_cell("Press Shift + Enter.", metadata={"tags": ["jupyter-only"]}),
        new_markdown_cell("## Moran's I\n\nMoran's I, or **Moran's I**, is **key**."),
        new_markdown_cell("The k nearest means a lot, unlike k-means."),
        new_markdown_cell(f"${formula}$\n\n$${formula}$$\n\n`{'w' * 99}` {'W' * 99}"),
        new_code_cell(FIGURE, metadata=folded),
        new_code_cell("import pandas as pd\npd.DataFrame([['wide' * 9] * 19])"),
    )
    write(
        root / "lectures/02_b.ipynb",
        new_markdown_cell("We use k-means, with a **key**. Not Moran's I."),
        new_code_cell(FIGURE + SLIDER),
    )
    write(root / "labs/01_a.ipynb", new_markdown_cell("# Lab on xylophones"))
    write(root / "solutions/01_a.ipynb", new_markdown_cell("# Secret"))
    (root / "docs").mkdir()
    (root / "docs/glossary.md").write_text(GLOSSARY)
    (root / "docs/students.md").write_text("# Student's guide")
    (root / "docs/instructors.md").write_text("# Secret")
    return root


@pytest.fixture(scope="module")
def site(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    assert build_site(out, tmp_path_factory.mktemp("cache"), course) == []
    return out


@pytest.fixture(scope="module")
def real_site(lecture_cache, tmp_path_factory):
    out = tmp_path_factory.mktemp("real_site")
    assert build_site(out, lecture_cache) == []
    return out


def test_the_site_is_whole_and_keeps_secrets(site):
    assert broken_links(site) == []
    assert not [p for p in site.rglob("*.*") if b"# Secret" in p.read_bytes()]
    assert not [name for name in bundled(site) if name.startswith("solutions")]


def test_a_lab_leads_to_the_course_and_the_guide(page, course, site):
    page.goto((site / "labs/01_a.html").as_uri())
    line = page.locator(".how-to-run")
    assert "labs/01_a.ipynb" in line.inner_text()
    assert line.locator("a").evaluate_all("all => all.map(a => a.href)") == [
        (site / name).as_uri()
        for name in ("geoteach-course.zip", "docs/students.html", "lectures/01_a.html")
    ]
    files = bundled(site)
    assert "run.py" in files
    for name in ("labs/01_a.ipynb", "lectures/01_a.ipynb"):
        original = (course / name).read_bytes()
        assert files[name] == (site / "_sources" / name).read_bytes() == original


def test_a_course_folder_publishes_no_lab_before_its_release(tmp_path):
    root, out = tmp_path / "course", tmp_path / "site"
    write(root / "source/30_own/30_own.ipynb", new_markdown_cell("# Secret"))
    write(root / "lectures/30_own.ipynb", new_markdown_cell("# Our town"))
    ours = [path.stem for path in find_lessons(locations.LECTURES)]
    (root / "nbgrader_config.py").write_text(f"c.Geoteach.withheld_lectures = {ours}")
    with material_to_publish(root) as course:
        assert build_site(out, tmp_path / "cache", course) == []
    assert broken_links(out) == []
    assert [n for n in bundled(out) if n.endswith(".ipynb")] == [
        "lectures/30_own.ipynb"
    ]
    assert "Our town" in read(out / "index.html").text
    assert (out / "docs/students.html").exists()
    assert not (out / "docs/instructors.html").exists()


def test_a_guide_links_only_to_what_is_published(tmp_path):
    found = copy_guides(locations.ROOT, tmp_path, ["instructors", "term", "absent"])
    assert found == ["instructors", "term"]
    text = (tmp_path / "docs/instructors.md").read_text("utf-8")
    assert set(re.findall(r"\]\(([^:#)]+)", text)) == {"term.md"}
    assert "| 02 Cleaning |" in text


def test_folded_code_stays_folded_and_jupyter_advice_is_dropped(page, site):
    page.goto((site / "lectures/01_a.html").as_uri())
    assert "Shift" not in page.locator("article").text_content()
    assert page.get_by_alt_text('A "wide" line').is_visible()
    code = page.locator("pre", has_text="plt.subplots")
    assert not code.is_visible()
    page.locator("summary", has_text="Code: Draw <b>a line</b>.").click()
    assert code.is_visible()


def test_no_page_scrolls_sideways_on_a_phone(page, site):
    assert too_wide(page, site) == {}


def test_a_figure_opens_at_full_size_by_touch_or_keyboard(page, site):
    page.set_viewport_size(PHONE)
    page.goto((site / "lectures/01_a.html").as_uri())
    small, large = page.locator("article img"), page.locator(".enlarged img")
    small.click()
    assert small.bounding_box()["width"] < 390 < 700 < large.bounding_box()["width"]
    page.get_by_role("button", name="Close").click()
    assert not large.is_visible()
    page.get_by_role("button", name="Enlarge the figure").press("Enter")
    assert large.is_visible() and large.get_attribute("alt") == 'A "wide" line'
    page.keyboard.press("Escape")
    assert not large.is_visible()
    assert page.locator(":focus").inner_text() == "Enlarge the figure"


def test_a_slider_is_enlarged_at_the_step_that_it_shows(page, site):
    page.goto((site / "lectures/02_b.html").as_uri())
    picture = page.locator("article img")
    before = picture.get_attribute("src")
    page.get_by_role("slider").fill(
        str(1 - int(page.get_by_role("slider").input_value()))
    )
    picture.click()
    enlarged = page.locator(".enlarged img").get_attribute("src")
    assert before != enlarged == picture.get_attribute("src")


@pytest.mark.parametrize(
    "button", [".dropdown-download-buttons > button", ".download-course"]
)
def test_a_download_button_shows_its_focus(page, site, button):
    page.goto((site / "index.html").as_uri())
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(f"{button}:focus").count():
            break
    outline = page.locator(button).evaluate("e => getComputedStyle(e).outline")
    assert outline.endswith("solid 3px")


def test_search_finds_phrases_and_marks_them(page, site):
    for query in ("k-means", "KMeans", "k means"):
        found = search(page, site, query)
        assert found[:3] == ["docs/glossary", "lectures/02_b", "lectures/01_a"]
    assert search(page, site, "xylophone lab") == ["labs/01_a"]
    assert search(page, site, "local_coef_")[0] == "api/gwr"
    assert search(page, site, "<img src=x> (zzz") == []
    assert page.locator("#search-results img").count() == 0
    for query in ("morans i", "Moran’s I", "Moran's I"):
        found = search(page, site, query)
        assert found[:3] == ["docs/glossary", "lectures/01_a", "lectures/02_b"]
    page.locator("#search-results a").nth(1).click()
    page.wait_for_url("**/01_a.html*")
    assert page.locator("article mark").all_inner_texts() == ["Moran’s I"] * 3


def test_terms_lead_to_the_glossary_and_back(page, site):
    def linked(lesson):
        return [a.text for a in read(site / f"lectures/{lesson}.html").select("a.term")]

    # An everyday word is a term only in the lesson that teaches it.
    assert linked("01_a") == ["Moran’s I", "k-means"]
    assert linked("02_b") == ["k-means", "key", "Moran’s I"]
    page.goto((site / "lectures/01_a.html").as_uri())
    term = page.locator("strong a.term")
    assert term.get_attribute("title") == "How alike neighbours are."
    term.click()
    row = page.locator("tr:target")
    assert row.locator("td").first.inner_text() == "Moran’s I"
    colour = "e => getComputedStyle(e).backgroundColor"
    assert row.locator("td").first.evaluate(colour) == "rgb(253, 240, 168)"
    assert row.locator("a").get_attribute("href") == "../lectures/01_a.html"


def test_every_name_on_the_api_pages_exists(site):
    rng = np.random.default_rng(0)
    places = rng.uniform(0, 1000, (60, 2))
    X = pd.DataFrame({"x": rng.normal(size=60)})
    y = X["x"] * places[:, 0] / 100 + rng.normal(size=60)
    points = GeoSeries.from_xy(*places.T, crs=27700)
    examples = {
        gwr.GWR: gwr.GWR(30).fit(X, y, places),
        gwr.MGWR: gwr.MGWR([30, 30]).fit(X, y, places),
        spatial.BlockKFold: spatial.BlockKFold(points, block_size_m=200),
        airbnb.City: airbnb.load_city(),
    }
    seen, missing = set(), []
    for path in site.glob("api/*.html"):
        page = read(path)
        assert not page.select(".problematic")
        for signature in page.select("dt.sig[id]"):
            owner = pkgutil.resolve_name(signature["id"])
            body = signature.find_next_sibling("dd")
            for field in body.select(":scope > .field-list > dt"):
                if field.text not in ("Parameters:", "Attributes:"):
                    continue
                for entry in field.find_next_sibling("dd").select("p:has(> strong)"):
                    # All that a reader could copy, up to the type or the description.
                    for name in re.findall(r"\w+", re.split("[(–]", entry.text)[0]):
                        seen.add(name)
                        if not (
                            name in inspect.signature(owner).parameters
                            if field.text == "Parameters:"
                            else hasattr(examples[owner], name)
                        ):
                            missing.append(f"{signature['id']}: {name}")
    assert missing == []
    assert {"local_coef_", "aicc_", "bandwidths_", "folds", "radius_m"} <= seen


def test_the_real_site_is_whole(page, real_site):
    faults = broken_links(real_site)
    # LaTeX that the converter refused, or passed through as text.
    raw_maths = r".unread-maths, math :is(mi, mo):text-matches('\\\\[a-z]')"
    for path in pages_of(real_site):
        page.goto(path.as_uri())
        faults += page.evaluate(UNDRAWN) + page.locator(raw_maths).all_text_contents()
    assert faults == []
    assert "Shift" not in read(real_site / "lectures/00_welcome.html").text


def test_the_real_site_gives_no_answer_away(real_site):
    files = bundled(real_site)
    assert {f"labs/{lesson}.ipynb" for lesson in syllabus()} <= set(files)
    assert not [n for n in files if n.startswith(("solutions", "editions", "tests"))]
    shown = {n: content for n, content in files.items() if n.endswith(".ipynb")}
    # The guide for markers names a marker, and the search holds that guide's text.
    explaining = ("marking.md", "search-text.js")
    pages = (p for p in real_site.rglob("*.*") if p.name not in explaining)
    shown |= {p: p.read_bytes() for p in pages}
    secret = re.compile("|".join(SECRET_MARKERS).encode())
    assert [name for name, content in shown.items() if secret.search(content)] == []


def test_no_real_page_scrolls_sideways_on_a_phone(page, real_site):
    assert too_wide(page, real_site) == {}


@pytest.mark.parametrize(
    ("query", "lesson"), [("Moran's I", "15_autocorrelation"), ("k-means", "08_kmeans")]
)
def test_a_real_search_puts_the_lesson_first(page, real_site, query, lesson):
    assert search(page, real_site, query)[:2] == ["docs/glossary", f"lectures/{lesson}"]


def test_the_real_front_page_makes_its_case_in_one_screen(page, real_site):
    page.goto((real_site / "index.html").as_uri())
    assert "map" in page.locator(".front img").get_attribute("alt").lower()
    for part in (".front img", ".front dl", ".download-course", ".routes"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"]
    short = page.locator(".routes li", has_text="Short course").locator("a")
    assert short.all_inner_texts() == [
        e.number for e in syllabus().values() if e.starred
    ]
