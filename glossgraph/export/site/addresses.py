"""File names for the site: stable, distinct on any file system, and needing no escaping."""

import re
import zlib
from functools import cache

from glossgraph.source.names import RESERVED_ON_WINDOWS

_LONGEST = 120


@cache
def slug(name: str) -> str:
    """An ordinary id is its own slug; any other character becomes `_` and hexadecimal."""
    safe = re.sub(r"[^a-z0-9-]", lambda found: "_" + found[0].encode().hex("_"), name)
    # Jekyll, and so GitHub Pages, drops a file whose name starts with an underscore.
    safe = f"u_{safe}" if safe[:1] in ("", "_") else safe
    if len(safe) > _LONGEST:
        return f"{safe[:_LONGEST]}_{zlib.crc32(name.encode()):08x}"
    return safe + "_" if RESERVED_ON_WINDOWS.fullmatch(safe) else safe
