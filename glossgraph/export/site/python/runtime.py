"""Get Pyodide and numpy from their makers' packages, once, and check every file of them."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole

PYODIDE, NUMPY = "314.0.8", "2.6.0"
WHEEL = f"numpy-{NUMPY}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
_NPM = ["pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--silent"]
_PIP = ["download", f"numpy=={NUMPY}", "--no-deps", "--only-binary=:all:", "--quiet"]
_PIP += ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_BY_OTHER_MEANS = (
    "Or run these two in an empty folder on any machine, and name that folder after --python:\n"
    f"  npm {' '.join(_NPM[:2])}\n  pip {' '.join(_PIP)}"
)
_PATIENCE_SECONDS = 900


def runtime_files(copy: Path | None, on_progress: Callable[[str], None]) -> dict[str, bytes]:
    """From `copy` if that is given; otherwise from the cache, or through npm and pip."""
    if copy:
        return _whole(_found_in(copy), f"{copy} lacks")
    cache = locations.runtime_folder() / f"{PYODIDE}-{NUMPY}"
    files = _found_in(cache)
    if len(files) == len(_SHA256):
        return files
    with tempfile.TemporaryDirectory() as folder:
        npm, pip = _programs()
        on_progress(f"Fetching Pyodide {PYODIDE} with npm (6 MB, this once)…")
        _run("npm", [*npm, *_NPM], folder)
        on_progress(f"Fetching numpy {NUMPY} for it with pip (5 MB)…")
        _run("pip", [*pip, *_PIP], folder)
        files = _whole(_found_in(Path(folder)), "npm and pip did not give")
    for name, content in files.items():
        write_whole(cache / name, content)
    return files


def _programs() -> tuple[list[str], list[str]]:
    npm, other_pip = shutil.which("npm"), shutil.which("pip") or shutil.which("pip3")
    pip = [other_pip] if other_pip else []
    if find_spec("pip"):
        pip = [sys.executable, "-m", "pip"]
    if not npm or not pip:
        lacking = "pip" if npm else "npm, which comes with Node.js"
        raise GlossgraphError(f"--python needs {lacking}. Install it. {_BY_OTHER_MEANS}")
    return [npm], pip


def _run(name: str, command: list[str], folder: str) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise GlossgraphError(f"{name} did not finish. {_BY_OTHER_MEANS}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-400:]
        raise GlossgraphError(f"{name} could not fetch the runtime. {said}\n{_BY_OTHER_MEANS}")


def _found_in(folder: Path) -> dict[str, bytes]:
    """Only files that are exactly the pinned ones."""
    return {
        name: content
        for name, content in _candidates(folder)
        if hashlib.sha256(content).hexdigest() == _SHA256[name]
    }


def _candidates(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Loose at any depth, or within npm's archive."""
    for file in folder.rglob("*"):
        if file.name in _SHA256 and file.is_file():
            yield file.name, file.read_bytes()
        elif file.name == f"pyodide-{PYODIDE}.tgz":
            try:
                with tarfile.open(file) as archive:
                    for member in archive:
                        name = member.name.removeprefix("package/")
                        if name in _SHA256 and (stream := archive.extractfile(member)):
                            yield name, stream.read()
            except (tarfile.TarError, EOFError, zlib.error):
                continue  # It is reported as lacking.


def _whole(files: dict[str, bytes], fault: str) -> dict[str, bytes]:
    if lacking := [name for name in _SHA256 if name not in files]:
        raise GlossgraphError(
            f"{fault} a sound copy of {', '.join(lacking)}, from Pyodide {PYODIDE} and numpy "
            f"{NUMPY}.\n{_BY_OTHER_MEANS.replace('Or run', 'Run')}"
        )
    return files
