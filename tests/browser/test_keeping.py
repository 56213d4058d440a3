"""Progress outlasts republishing, damage and upgrades; and the site outlasts the network."""

import json
import os
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.studying import birds, events, name_asked, press, settled, type_name

RELEASED = Path(__file__).parents[1] / "study" / "released"
YEAR = 365 * 86400


def aged(folder):
    """A browser keeps an old file for long without asking."""
    for file in folder.rglob("*"):
        os.utime(file, (time.time() - YEAR,) * 2)


def test_a_warm_cache_never_mixes_two_exports(publish, serve, visit, cli, tmp_path):
    publish(birds("typed"))
    aged(tmp_path / "site")
    site = serve(tmp_path) + "site/"
    page = visit(site + "a-z.html")
    page.fill("#search", "heron")
    expect(page.get_by_role("option")).to_contain_text("Spelled")
    page.goto(site + "quiz.html#start")
    studied = type_name(page)
    assert cli("rename", studied, "Egret").exit_code == 0
    publish(birds("typed", names=["Auk"]))
    page.goto(site + "a-z.html")
    expect(page.get_by_role("link", name="Auk")).to_be_visible()
    page.fill("#search", "egret")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(studied)
    assert page.url.endswith("egret.html")
    expect(page.locator("#own .badge")).to_be_visible()
    page.get_by_role("link", name="Study").click()
    page.click("#begin")
    expect(page.locator("#position")).to_have_text("Question 1 of 7")


def test_an_open_page_says_that_the_site_has_changed_or_cannot_be_reached(publish, visit, tmp_path):
    page = visit(publish(birds("typed")) + "graph.html#term=heron", may_fail=True)
    expect(page.locator("#chosen-definition")).to_contain_text("noreH")
    (tmp_path / "site/data/wren.js").unlink()
    page.evaluate("location.hash = 'term=wren'")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator("#chosen-definition")).to_be_empty()
    publish(birds("typed", names=["Auk"]))
    page.evaluate("location.hash = 'term=owl'")
    expect(page.get_by_role("alert")).to_contain_text("has just been updated")


def test_progress_follows_a_course_that_gains_a_title_and_ids(publish, visit):
    site = publish(birds("typed"))
    page = visit(site + "quiz.html#start")
    type_name(page)
    for settings in ('title = "Birds"', 'id = "birds"', 'id = "birds-2"', ""):
        publish({"glossary.toml": settings})
        page.goto(site + "quiz.html?again")
        expect(page.locator("#tally")).to_contain_text("1 answer so far")


def test_two_courses_without_ids_keep_apart_and_a_moved_one_is_offered(publish, visit):
    first, second = (publish(birds("typed"), name) for name in ("site", "other"))
    page = visit(first + "quiz.html#start")
    type_name(page)
    page.goto(second + "quiz.html")
    expect(page.locator("#tally")).to_contain_text("0 answers")
    press(page, "Add them")
    expect(page.locator("#tally")).to_contain_text("1 answer")


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("browser-*.json")), ids=lambda f: f.stem)
def test_what_a_release_stored_opens_whole_past_a_damaged_line(visit, course_site, stored):
    items = json.loads(stored.read_text())
    [log] = [key for key in items if key.startswith(("glossgraph-history", "glossgraph-events"))]
    lines = items[log].strip().split("\n")
    items[log] = "\n".join([lines[0], '{"uuid": "cut sho', "null", "[7]", *lines[1:]])
    page = visit((course_site / "index.html").as_uri())
    page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    page.goto((course_site / "quiz.html").as_uri() + "#start")
    settled(page)
    assert len(events(page)) == len(lines) >= 10
    owned = "({ journal }) => journal.events().every(journal.ownerOf)"
    assert page.evaluate(f"glossgraph.student().then({owned})")


def test_a_full_store_loses_nothing_unannounced(publish, visit):
    page = visit(publish(birds("typed")) + "quiz.html#start")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    type_name(page)
    press(page, "Finish")
    expect(page.locator("#report .notice")).to_contain_text("not keeping your answers")
    assert len(events(page)) == 1


def test_in_another_sites_frame_it_offers_its_own_tab_and_frees_the_wheel(
    publish, serve, visit, tmp_path
):
    publish(birds("typed"))
    address = serve(tmp_path)
    frame = f'<iframe src="{address}site/quiz.html" width="900" height="600"></iframe>'
    (tmp_path / "outer.html").write_text(
        f'<link rel=icon href=data:,>{frame}<p style="height:99em">'
    )
    page = visit(address.replace("127.0.0.1", "localhost") + "outer.html")
    inner = page.frame_locator("iframe")
    with page.context.expect_page() as opened:
        inner.get_by_role("link", name="Open in its own tab").click()
    expect(opened.value.locator("#begin")).to_be_visible()
    page.bring_to_front()
    inner.get_by_role("link", name="Graph").click()
    expect(inner.locator("#wheel")).to_be_visible()
    inner.locator("#canvas").hover()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 0")


def test_it_installs_and_works_offline_and_takes_the_next_export(publish, serve, visit, tmp_path):
    publish(birds("typed"))
    site = serve(tmp_path).replace("127.0.0.1", "localhost") + "site/"
    page = visit(site + "quiz.html")
    expect(page.locator("#offline")).to_contain_text("works offline")
    devtools = page.context.new_cdp_session(page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    publish(birds("typed", names=["Auk"]))
    page.reload()
    expect(page.locator("#offline")).to_contain_text("works offline")
    serve.stop()
    page.goto(site)
    page.fill("#search", "auk")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Quiz me").click()
    assert name_asked(page) == "Auk"
    type_name(page)
    assert page.evaluate("caches.keys().then((names) => names.length)") == 1
