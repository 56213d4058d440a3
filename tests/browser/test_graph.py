from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.studying import PHONE
from tests.glossaries import entry

BOXES = ".map(({ node, ...box }) => box)"


def ask(page, expression, argument=None):
    """Evaluate an expression of `model`, `canvas` and `it`, after a drawing."""
    return page.evaluate(
        f"async (it) => {{ const {{ model, canvas }} = await glossgraph.graph; "
        f"canvas.draw(); return {expression}; }}",
        argument,
    )


def lit(page):
    return set(ask(page, "[...canvas.lit()].map((node) => node.id)"))


def spot(page, name):
    left, top = ask(page, "[model.byPage.get(it).left, model.byPage.get(it).top]", name)
    box = page.locator("#canvas").bounding_box()
    return box["x"] + left, box["y"] + top


def test_find_prerequisites_path_share_and_open(visit, base, course):
    page = visit(base + "graph.html")
    ask(page, "0")
    page.fill("#find", "kriging variance")
    page.press("#find", "Enter")
    expect(page.locator("#chosen-definition")).to_contain_text("expected squared error")
    page.click("#show-prerequisites")
    assert lit(page) == {
        "kriging-variance",
        *(term.id for term in course.prereqs("kriging-variance")),
    }
    page.get_by_label("Mentions").check()
    page.fill("#path-to", "softmax")
    page.press("#path-to", "Enter")
    expect(page.locator("#listing li")).to_have_count(
        len(course.path("kriging-variance", "softmax"))
    )
    shared = visit(page.url)
    assert (
        lit(shared) == lit(page)
        and abs(ask(shared, "canvas.view.scale") - ask(page, "canvas.view.scale")) < 0.01
    )
    page.click("#open")
    expect(page.locator("h1")).to_have_text("Kriging variance")


def test_paths_are_as_short_as_pythons(visit, course_site, course):
    page, rng = visit((course_site / "graph.html").as_uri()), Random(0)
    pairs = [[term.id for term in rng.sample(course.terms(), 2)] for _ in range(60)]
    lengths = ask(
        page,
        "it.map(([a, b]) => model.path(model.byPage.get(a), model.byPage.get(b), () => "
        "true).edges.length)",
        pairs,
    )
    assert lengths == [len(course.path(*pair)) for pair in pairs]


def test_filters_and_labels(visit, base, course):
    page = visit(base + "graph.html")

    def share_labelled():
        labels = ask(page, "canvas.labels()" + BOXES)
        assert overlapping(labels) == []
        return len(labels) / ask(page, "canvas.nodes().filter((node) => node.visible).length")

    far_out = share_labelled()
    for _ in range(4):
        page.click("#zoom-in")
    assert far_out < 0.5 and share_labelled() > 0.85
    page.get_by_label("Probability").uncheck()
    assert ask(page, "canvas.nodes().length") == len(course.terms()) - len(
        course.terms("probability")
    )
    page = visit(base + "graph.html#term=kriging&links=contrast_with")
    assert lit(page) == {
        "kriging",
        *(link.target for link in course.links("kriging") if link.kind == "contrast_with"),
    }


def test_mouse_and_keyboard(visit, course_site):
    page = visit((course_site / "graph.html").as_uri())
    x, y = spot(page, "kriging")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 30)
    page.mouse.up()
    assert [round(each) for each in spot(page, "kriging")] == [round(x + 40), round(y + 30)]
    page.mouse.click(x + 40, y + 30)
    expect(page.locator("#chosen-title")).to_have_text("Kriging")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#chosen-title")).not_to_have_text("Kriging")
    title = page.locator("#chosen-title").inner_text()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(title)


def test_touch(visit, course_site):
    page = visit(
        (course_site / "graph.html").as_uri(),
        has_touch=True,
        viewport={"width": 375, "height": 720},
    )
    before, session = ask(page, "canvas.view.scale"), page.context.new_cdp_session(page)
    for kind, half in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": 180 + side * half, "y": 300} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert round(ask(page, "canvas.view.scale") / before, 1) == 2
    page.tap("#zoom-fit")
    page.touchscreen.tap(*spot(page, "kriging"))
    expect(page.locator("#chosen-title")).to_have_text("Kriging")


def overlapping(labels):
    return [
        (a["text"], b["text"])
        for a, b in combinations(labels, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ]


def name_spot(page, name):
    [box] = ask(page, "canvas.labels().filter(({ node }) => node?.id === it)" + BOXES, name)
    frame = page.locator("#canvas").bounding_box()
    return frame["x"] + (box["left"] + box["right"]) / 2, frame["y"] + (
        box["top"] + box["bottom"]
    ) / 2


@pytest.mark.parametrize("show", ["", "&show=prerequisites"])
def test_on_a_phone_every_concept_in_the_answer_is_named(visit, course_site, course, show):
    page = visit((course_site / "graph.html").as_uri(), **PHONE)
    pictures = ask(
        page,
        f"""model.nodes.map((node) => {{
          history.replaceState(null, "", `#term=${{node.page}}{show}`);
          dispatchEvent(new Event("popstate"));
          canvas.draw();
          return [canvas.lit().size, canvas.labels().filter(({{ node }}) => node){BOXES}];
        }})""",
    )
    for count, labels in pictures:
        assert len(labels) == count and overlapping(labels) == []
        assert all(each["left"] >= 0 and each["right"] <= 390 for each in labels)


def test_layers_give_the_order_and_a_tap_on_a_name_picks_that_name(visit, course_site, course):
    address = (course_site / "graph.html").as_uri() + "#term=kriging-variance&show=prerequisites"
    page = visit(address, viewport={"width": 1200, "height": 1400}, has_touch=True)
    heights = dict(ask(page, "canvas.nodes().map((node) => [node.id, node.top])"))
    assert all(heights[a] > heights[b] for a in heights for b in course.place(a).requires)
    for term in course.prereqs("kriging-variance")[::3]:
        page.touchscreen.tap(*name_spot(page, term.id))
        expect(page.locator("#chosen-title")).to_have_text(term.title)
        page.go_back()
        expect(page.locator("#chosen-title")).to_have_text("Kriging variance")


def test_hovering_moves_no_name_and_only_a_double_click_leaves(visit, course_site):
    page = visit((course_site / "graph.html").as_uri() + "#term=kriging")
    before = ask(page, "canvas.labels()" + BOXES)
    page.mouse.move(*name_spot(page, "variogram"))
    assert ask(page, "canvas.labels()" + BOXES) == before
    page.locator(".skip").press("Enter")
    page.locator("#canvas").click(position={"x": 3, "y": 3})
    expect(page.locator("#chosen-title")).to_have_text("Kriging")
    page.mouse.dblclick(*name_spot(page, "variogram"))
    expect(page.locator("h1")).to_have_text("Variogram")


def test_reasons_former_ids_and_topics_on_a_path(publish, cli, visit, tmp_path):
    files = {
        "x/a.md": entry("A", "First.", "former_ids: [old]\nrequires: [b: A rests on B.]"),
        "y/b.md": entry("B", "Second.", "also_see: [c: B recalls C.]"),
        "x/c.md": entry("C", "Third."),
    }
    site = publish(files)
    cli("export", "html", tmp_path / "one.html", "--single-file")
    for address in (site + "graph.html", (tmp_path / "one.html").as_uri()):
        page = visit(address + "#term=old")
        expect(page.locator("#listing")).to_contain_text("A rests on B.")
        page.fill("#path-to", "C")
        page.press("#path-to", "Enter")
        expect(page.locator("#listing")).to_contain_text("B recalls C.")
        page.get_by_label("Y", exact=True).uncheck()
        expect(page.locator("#listing")).to_contain_text("No chain")
    named = ask(visit(site + "graph.html"), "canvas.labels().map(({ text }) => text)")
    assert {"A", "B", "C"} <= set(named)
