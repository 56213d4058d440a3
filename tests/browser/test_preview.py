"""`serve`, with a page open on it."""

import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.glossaries import SMALL, entry


@pytest.fixture
def preview(make, folder):
    make(SMALL | {"late.md": entry("Late", "Not yet.", "draft: true\nalso_see: mean")})
    command = [sys.executable, "-m", "glossgraph", "-g", folder, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        yield next(word for word in running.stdout.readline().split() if "http" in word)
        running.terminate()


def test_a_save_and_its_problems_show_in_the_open_page(preview, visit, folder):
    page = visit(preview + "entries/late.html")
    expect(page.locator(".problems")).to_contain_text("Students will not see this")
    (folder / "late.md").write_text("Now with [[nothing]].")
    expect(page.locator(".prose")).to_contain_text("Now with")
    expect(page.locator(".problems")).to_contain_text("late.md:1: error: no entry is called")
    (folder / "late.md").write_text("---\ntitle: A\n  b: : [\n---\nBroken.")
    expect(page.locator(".problems")).to_contain_text("this is not YAML")
    (folder / "glossary.toml").write_text("title = ")
    expect(page.get_by_role("alert")).to_contain_text("glossary.toml")
    (folder / "glossary.toml").unlink()
    (folder / "late.md").write_text("Mended, as [[mean]] is.")
    expect(page.locator(".prose")).to_contain_text("Mended")


def test_the_whole_site_works_and_drafts_are_marked(preview, visit):
    page = visit(preview + "a-z.html")
    expect(page.locator(".unpublished")).to_have_text("Late")
    page.goto(preview + "graph.html#term=late")
    expect(page.locator("#chosen-definition")).to_have_text("Not yet.")
    page.goto(preview + "quiz.html#start")
    expect(page.locator(".prompt")).to_be_visible()


def test_it_serves_only_the_site_and_only_by_its_own_name(preview):
    def status(path, **headers):
        connection = HTTPConnection(urlsplit(preview).netloc)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert [status("/"), status("/late.md"), status("/", Host="example.org")] == [200, 404, 403]
