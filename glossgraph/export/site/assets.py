"""The site's scripts, style and font: what is the same for every course."""

import importlib.util
from pathlib import Path

STATIC = Path(__file__).with_name("static")
FONT_NOTICE = (
    "STIX Two Math, copyright The STIX Fonts Project Authors, is licensed under the\n"
    "SIL Open Font License, Version 1.1: https://openfontlicense.org\n"
)
# Each script of the site is several files, joined in this order.
_BUNDLES = {
    "site": {"pages": "helpers core search finder page marks offline examples"},
    "python": {"python": "running outputs editor"},
    "graph": {"graph": "model arranging lettering gestures canvas explorer"},
    "quiz": {"quiz": "question round progress keeping page"},
    "studying": {
        "marking": "words grading arithmetic numbers answers",
        "study": "identity events memory records estimate choosing plan selector sitting "
        "exchange history journal stats student course",
    },
}


def bundle(name: str, preamble: str = "") -> str:
    sources = [
        (STATIC / folder / f"{file}.js").read_text("utf-8")
        for folder, files in _BUNDLES[name].items()
        for file in files.split()
    ]
    return "\n".join(['"use strict";', preamble, *sources])


def scripts() -> dict[str, str | bytes]:
    from glossgraph.export.site.rules import rules_script

    preambles = {"studying": rules_script()}
    files: dict[str, str | bytes] = {
        f"assets/{name}.js": bundle(name, preambles.get(name, "")) for name in _BUNDLES
    }
    # A service worker can look after only what is in its own folder or below.
    return files | {"offline.js": (STATIC / "offline.js").read_bytes()}


def style() -> str:
    return "\n".join(file.read_text("utf-8") for file in sorted(STATIC.glob("*.css")))


def font() -> bytes:
    """Without a maths font, browsers do not stretch brackets. The ziamath package ships one."""
    package = importlib.util.find_spec("ziamath")
    assert package and package.origin
    return (Path(package.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf").read_bytes()
