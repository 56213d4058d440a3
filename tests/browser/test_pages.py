import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.benchmarks.finding import LINES, MORE
from tests.glossaries import AWKWARD, HOSTILE, QUERIES, SCRIPTS, SMALL, entry

PAGES = ["index", "entries/kriging", "topics/statistics", "a-z", "revision", "graph", "quiz"]
PHONE = {"width": 375, "height": 720}


def test_search_as_you_type(visit, base):
    page = visit(base + "entries/variance.html")
    page.keyboard.type("/krigging")
    expect(page.get_by_role("option").first).to_contain_text("best linear unbiased")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Kriging")


def test_a_description_gets_the_results_that_python_gives(visit, base, course):
    page = visit(base + "index.html")
    queries = [
        "p-value",
        "sill",
        "γ(h)",
        *QUERIES,
        *(line.partition("\t")[0] for line in LINES + MORE),
    ]
    found = page.evaluate(
        "queries => Promise.all(queries.map(async (each) => "
        "(await glossgraph.search(each, 5)).map((term) => term.id)))",
        queries,
    )
    assert dict(zip(queries, found, strict=True)) == {
        query: [term.id for term in course.search(query, 5)] for query in queries
    }


def test_maths_has_its_font_and_stacks(visit, base):
    page = visit(base + "entries/harmonic-mean.html")
    top, bottom = (each.bounding_box() for each in page.locator("mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    assert page.evaluate(
        "document.fonts.ready.then((fonts) => [...fonts].map((font) => font.status))"
    ) == ["loaded"]


def test_a_definition_is_previewed_on_hover_and_on_focus(visit, base):
    page = visit(base + "entries/kriging-variance.html")
    page.locator("aside a[href='kriging.html']").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("best linear unbiased")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.locator("aside a[href='variance.html']").first.focus()
    expect(page.locator("#preview strong")).to_have_text("Variance")


def test_an_entry_is_whole_without_javascript(visit, course_site):
    page = visit((course_site / "entries/kriging.html").as_uri(), java_script_enabled=False)
    for part in (
        "math",
        "figure svg",
        "pre .keyword",
        ".map a",
        ".first a",
        ".links span",
        "details",
    ):
        expect(page.locator(part).first).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES)
def test_accessible_and_no_wider_than_a_phone(visit, server, name, scheme):
    address = f"{server}{name}.html" + "#term=kriging" * (name == "graph")
    page = visit(address, color_scheme=scheme, **({"viewport": PHONE} if scheme == "dark" else {}))
    if name == "quiz":
        page.click("#begin")
        expect(page.locator(".prompt")).to_be_visible()
    violations = Axe().run(page).response["violations"]
    serious = [
        (each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_hostile_text_stays_text(make, cli, visit, tmp_path):
    make(SMALL | AWKWARD)
    cli("export", "html", tmp_path / "site")
    cli("export", "html", tmp_path / "one.html", "--single-file")
    site = (tmp_path / "site").as_uri()

    def nothing_ran(page):
        assert page.evaluate("window.ran") is None
        assert page.locator("img[onerror], [onclick], a[href^='javascript'], main b").count() == 0

    page = visit(f"{site}/entries/u__4flder_20_4eame.html")
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator(".prose")).to_contain_text("<script>window.ran=1</script>")
    expect(page.locator("aside")).to_contain_text(HOSTILE)
    assert page.locator(".prose img").evaluate("(image) => image.naturalWidth") == 9
    page.fill("#search", "script")
    expect(page.get_by_role("option").first).to_contain_text(HOSTILE)
    nothing_ran(page)
    for address in (f"{site}/graph.html", (tmp_path / "one.html").as_uri()):
        page = visit(address + "#term=odd")
        expect(page.locator("#chosen-definition")).to_contain_text("<script>window.ran=1</script>")
        nothing_ran(page)
    page = visit(f"{site}/quiz.html#topic=<b>t</b>")
    page.click("#begin")
    expect(page.locator(".prompt")).to_be_visible()
    nothing_ran(page)


def test_it_works_in_a_sandboxed_frame(visit, server, course_site):
    page = visit(server + "index.html")
    # Course systems differ in what they allow; without its own origin a frame has no storage.
    page.route(
        "**/*.ttf",
        lambda route: route.fulfill(
            path=course_site / "assets/maths.ttf", headers={"Access-Control-Allow-Origin": "*"}
        ),
    )
    page.set_content(
        f'<iframe sandbox="allow-scripts" src="{server}quiz.html" width="900" '
        f'height="800"></iframe>'
    )
    frame = page.frame_locator("iframe")
    frame.locator("#begin").click()
    expect(frame.locator(".prompt")).to_be_visible()
    frame.get_by_role("link", name="Graph").click()
    frame.locator("#find").fill("kriging")
    expect(frame.get_by_role("option").first).to_be_visible()
    frame.locator("#find").press("Enter")
    expect(frame.locator("#chosen-title")).to_have_text("Kriging")


def test_search_within_other_scripts(make, cli, visit, tmp_path):
    make(SCRIPTS)
    cli("export", "html", tmp_path / "site")
    assert not list((tmp_path / "site").rglob("_*"))  # Jekyll would drop these.
    page = visit((tmp_path / "site/index.html").as_uri())
    queries = {
        "体积": "孔隙度",
        "岩": "孔隙度",
        "свойства": "β",
        "емкость": "β",
        "공간의": "β",
        "データ": "平均",
    }
    for query, found in queries.items():
        results = page.evaluate("query => glossgraph.search(query)", query)
        assert [term["id"] for term in results] == [found]


def test_an_entry_reads_well_on_a_phone(publish, visit):
    wide = " + ".join(f"x_{number}" for number in range(30))
    body = "A sum.\n\n" + "Then $a+b$. " * 40 + f"\n\nAlso ${wide}$, and\n\n$${wide}$$"
    chain = {f"e{n}.md": entry(f"E{n}", "A step.", f"requires: e{n + 1}") for n in range(9)}
    files = chain | {"e9.md": entry("E9", "The end."), "sum.md": entry("Sum", body, "requires: e0")}
    page = visit(publish(files) + "entries/sum.html", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("#search").bounding_box()["width"] > 250
    assert page.locator(".unbroken", has_text=".").count() == 40
    links = page.locator("main a").all_inner_texts()
    assert links.index("see all, in order") < 10
