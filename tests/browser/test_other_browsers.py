"""Firefox, and WebKitGTK, which has Safari's engine. A page drives the site, and reports back."""

import json
import os
import shutil
import signal
import subprocess
from glob import glob
from pathlib import Path
from queue import Queue

import pytest

from tests.browser.conftest import Quiet
from tests.optional import missing

TOUR = Path(__file__).with_name("tour.html")


def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return program and [program, "--headless", "--no-remote", "--profile", profile]


def webkit(_):
    programs = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    return programs and shutil.which("xvfb-run") and ["xvfb-run", "-a", programs[0]]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_main_pages_work(engine, course_site, serve, tmp_path):
    command = engine(tmp_path) or missing(f"{engine.__name__} is not installed")
    reports = Queue()

    class Listening(Quiet):
        def translate_path(self, path):
            return str(TOUR) if path == "/tour.html" else super().translate_path(path)

        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(410)

    address = serve(course_site, Listening) + "tour.html"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    settings = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(
        [*command, address], env=settings, start_new_session=True, **quiet
    ) as run:
        try:
            report = reports.get(timeout=90)
        finally:
            os.killpg(run.pid, signal.SIGTERM)
    assert report == {
        "faults": [],
        "found": "kriging",
        "fits": True,
        "isStacked": True,
        "formulasThatScrollInVain": 0,
        "graph": "Kriging",
        "grade": True,
        "reading": [0.75],
        "answersAfterReload": 1,
    }
