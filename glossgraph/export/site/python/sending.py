"""The files that give the page its Python. From file://, only scripts load, so all are base64."""

import base64
import io
import re
import sys
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from glossgraph import locations
from glossgraph.export.edition import Edition
from glossgraph.export.reading import Reading
from glossgraph.export.site.assets import STATIC
from glossgraph.export.site.python.runtime import NUMPY, PYODIDE, WHEEL
from glossgraph.export.site.theme import script
from glossgraph.export.used_code import Uses
from glossgraph.export.zips import zipped
from glossgraph.markup.plots import words
from glossgraph.markup.tree import plain, walk
from glossgraph.model import Entry, Plot

VERSION = f"{PYODIDE}-{NUMPY}"
_OF_OUR_OWN = (
    *("limits.py", "model.py", "runner/scratch.py"),
    *("markup/plots/axes.py", "markup/plots/diagram.py", "markup/plots/svg.py"),
)
_NOT_IN_A_BROWSER = {
    "curses",
    "dbm",
    "idlelib",
    "readline",
    "resource",
    "tkinter",
    "turtle",
    "venv",
}
_ONLY_FOR_DEVELOPERS = re.compile(r"/(?:tests|f2py|include)/|\.(?:pyi|pxd|a)$")
_IN_THE_PAGE = {"numpy", *sys.stdlib_module_names} - _NOT_IN_A_BROWSER
_NOTICE = f"""This folder holds these programs within scripts.
They are unchanged, but that NumPy's tests and build files are left out.

Pyodide {PYODIDE}, by the Pyodide contributors, is under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It includes CPython, under the Python Software Foundation License
(https://docs.python.org/3/license.html), and Emscripten's runtime, under the MIT License
(https://github.com/emscripten-core/emscripten/blob/main/LICENSE).

NumPy {NUMPY} is under the licences that follow.
"""


def runtime_scripts(files: Mapping[str, bytes]) -> dict[str, str | bytes]:
    packed = {name: _text(each) for name, each in files.items() if name != WHEEL}
    with zipfile.ZipFile(io.BytesIO(files[WHEEL])) as wheel:
        names = [each for each in wheel.namelist() if "/licenses/" in each and each[-1] != "/"]
        licences = [f"\n===== {name} =====\n\n{wheel.read(name).decode()}" for name in names]
        needed = {e: wheel.read(e) for e in wheel.namelist() if not _ONLY_FOR_DEVELOPERS.search(e)}
    packed["numpy.whl"] = _text(zipped(needed, "numpy"))
    # Two files load side by side, and each is within what free hosts allow.
    core = {name: packed.pop(name) for name in ("pyodide.asm.wasm", "pyodide.asm.mjs")}
    return {
        f"python/core-{VERSION}.js": script(f"python/core-{VERSION}", core),
        f"python/libraries-{VERSION}.js": script(f"python/libraries-{VERSION}", packed),
        "python/licences.txt": _NOTICE + "".join(licences),
    }


def code_script(edition: Edition, entries: Sequence[Entry]) -> dict[str, str | bytes]:
    """The glossary's code, and the part of ours that runs it and draws."""
    pointers = [each for entry in entries for each in (entry.code, entry.figure) if each]
    uses = Uses(pointers, [entry.example for entry in entries if entry.example])
    here = Path(__file__).parent
    ours = {f"glossgraph/{path}": (locations.PACKAGE / path).read_bytes() for path in _OF_OUR_OWN}
    ours["glossgraph/markup/plots/words.py"] = (here / "plain_words.py").read_bytes()
    ours["glossgraph/in_page.py"] = (here / "in_page.py").read_bytes()
    sent = {
        "version": VERSION,
        "worker": (STATIC / "python" / "worker.js").read_text("utf-8"),
        "code": _text(zipped(ours | edition.code_for(uses).files(), "code")),
    }
    return {"assets/code.js": script("assets/code", sent)}


def editable(reading: Reading, entry: Entry, plots: Sequence[Plot]) -> dict[str, object]:
    """What of an entry a student can change and run: `examples`, `figure`, or neither."""
    from glossgraph.source.editable import example_script

    def can_run(part: str, uses: Uses) -> bool:
        if lacking := sorted(reading.packages_for(uses) - _IN_THE_PAGE):
            needs = f"it needs {', '.join(lacking)}, which the page lacks"
            reading.notes.append(f"{entry.path}: the {part} has no Run button: {needs}.")
        return not lacking

    fences = (node for node in walk(entry.blocks) if tuple(node[:2]) == ("fence", "pycon"))
    found: dict[str, object] = {}
    if (examples := [plain(node[2]) for node in fences]) and can_run("example", Uses([], examples)):
        found["examples"] = list(map(example_script, examples))
    if plots and entry.figure and can_run("figure", Uses([entry.figure], [])):
        found |= {"figure": reading.figure_script(entry.figure), "typeset": _typeset(plots)}
    return found


def _typeset(plots: Iterable[Plot]) -> dict[str, object]:
    """The words of these plots that hold maths, for `plain_words.py`."""
    written: list[str] = []
    for plot in plots:
        written += [plot.title, plot.x_label, plot.y_label]
        for series in plot.series:
            written += [series.label, *"\n".join(series.text).split("\n")]
    return {each: [words.html(each), words.runs(each)] for each in written if "$" in each}


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
