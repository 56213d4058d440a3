"""SQLite does not notice a changed value, so each row of the history has a checksum.

Stored histories depend on both of these. A change to either needs a migration.
"""

import json
import zlib
from collections.abc import Iterable

# An event's trace may be filled in later. It is in an index, against which SQLite checks it.
CHECKED = {
    "course": ("glossary_id", "folder", "sample"),
    "event": (
        *("course", "uuid", "at", "utc_offset", "entry_id", "entry_title", "card", "kind"),
        *("answer", "rating", "confused_with", "overrules", "options"),
    ),
    "exam": ("course", "date", "tags", "terms", "budget", "selection", "members", "revision"),
}

_encode = json.JSONEncoder(default=bytes.hex, check_circular=False).encode


def checksum(values: Iterable[object]) -> int:
    return zlib.crc32(_encode(list(values)).encode())
