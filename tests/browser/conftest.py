"""Chromium, and sites to show it: from file:// and from a sub-path on loopback."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.optional import missing


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


# Playwright keeps an event loop running, which must end before any asyncio test begins.
@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        missing("no Chromium was found on PATH or named in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Servers:
    def __init__(self):
        self._running = []

    def __call__(self, folder, handler=Quiet):
        """Serve a folder on loopback, and give its address."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self._running.append(server)
        return f"http://127.0.0.1:{server.server_port}/"

    def stop(self):
        while self._running:
            self._running[-1].shutdown()
            self._running.pop().server_close()


@pytest.fixture
def serve():
    servers = Servers()
    yield servers
    servers.stop()


@pytest.fixture
def server(serve, course_site):
    return serve(course_site.parents[1]) + "courses/ml%20101/"


@pytest.fixture
def publish(make, cli, tmp_path):
    """Add files to the glossary and export it. Gives the site's address."""

    def publish(files, name="site", *options):
        make(files).trust()
        assert cli("export", "html", tmp_path / name, *options).exit_code == 0
        return (tmp_path / name).as_uri() + "/"

    return publish


@pytest.fixture(params=["file", "sub-path"])
def base(request, course_site):
    return (
        course_site.as_uri() + "/" if request.param == "file" else request.getfixturevalue("server")
    )


@pytest.fixture
def visit(browser):
    """Open a page. The test fails on any console error, or any request beyond this machine."""
    faults, contexts = [], []

    def visit(address, may_fail=False, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        if not may_fail:
            page.on("console", lambda said: said.type == "error" and faults.append(said.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
        local = ("file:", "data:", "blob:", "http://127.0.0.1:", "http://localhost:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
