"""What a browser needs to tell one export from the next, install the site and keep it offline."""

import json
import math
import struct
import zlib
from collections.abc import Iterable

from glossgraph.export.site.folder import Part
from glossgraph.export.site.theme import script
from glossgraph.source.files import digest

_ICON_SIZE = 512
_BLUE, _WHITE = b"\x15\x58\xb0", b"\xff\xff\xff"
# The icon is three joined dots. Each is across, down and radius.
_DOTS = [(256, 150, 52), (160, 335, 44), (352, 335, 44)]
_LINE_WIDTH = 9


def app_files(title: str) -> dict[str, str | bytes]:
    icon = {"src": "assets/icon.png", "sizes": f"{_ICON_SIZE}x{_ICON_SIZE}", "type": "image/png"}
    manifest = {
        "name": title,
        "start_url": "quiz.html",
        "scope": "./",
        "display": "standalone",
        "background_color": "#fdfcfa",
        "icons": [icon | {"purpose": "any maskable"}],
    }
    return {"app.webmanifest": json.dumps(manifest), "assets/icon.png": _icon()}


def build_files(parts: Iterable[Part]) -> dict[str, str | bytes]:
    """The name of this export, which changes with any of its files; and the list of those."""
    checksums: dict[str, int] = {}
    total = 0
    for part in parts:
        checksums |= part.checksums
        total += sum(size for path, size in part.sizes.items() if _is_for_the_page(path))
    build = digest(repr(sorted(checksums.items())).encode())[:12]
    files = {path: checksums[path] for path in sorted(checksums) if _is_for_the_page(path)}
    listing = {"build": build, "bytes": total, "files": files | {"assets/build.js": build}}
    return {
        "assets/build.js": script("assets/build", build),
        "offline.json": json.dumps(listing, separators=(",", ":")),
    }


def _is_for_the_page(path: str) -> bool:
    # The Python runtime is kept when it is first used.
    return not path.endswith((".zip", ".inv")) and not path.startswith("python/")


def _icon() -> bytes:
    """A PNG, since an iPhone takes no SVG for its home screen."""
    rows = [bytearray(_BLUE * _ICON_SIZE) for _ in range(_ICON_SIZE)]

    def paint(row: int, middle: float, half_width: float) -> None:
        left, right = round(middle - half_width), round(middle + half_width)
        rows[row][3 * left : 3 * right] = _WHITE * (right - left)

    (top_x, top_y, _), *lower = _DOTS
    for across, down, radius in _DOTS:
        for rise in range(-radius, radius):
            paint(down + rise, across, math.sqrt(radius**2 - rise**2))
    for across, down, _ in lower:
        for row in range(top_y, down):
            paint(row, top_x + (across - top_x) * (row - top_y) / (down - top_y), _LINE_WIDTH)
    header = struct.pack(">IIBBBBB", _ICON_SIZE, _ICON_SIZE, 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 1)
    chunks = (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )
