"""Which glossaries may run their figures and exercises unasked. Kept outside the folders.

A path says nothing of what is there now. So trust is in the very files and folders that were
there: each has a number and a time of change, which no copy or unpacked archive can be given.
Editing changes that time, so trust lasts while any one is as it was when last seen.
"""

import contextlib
import json
import os
from itertools import islice
from pathlib import Path

from glossgraph import locations
from glossgraph.files import write_whole

_MOST_WITNESSES = 40


def is_trusted(root: Path) -> bool:
    if root == locations.shipped("content"):
        return True
    marker = _marker(root)
    try:
        content, trusted_at = marker.read_bytes(), marker.stat().st_mtime_ns
    except OSError:
        return False
    now = _witnesses(root)
    if content == os.fsencode(root):  # Version 0.1.0 kept only the path.
        is_same = any(changed <= trusted_at for _, changed in now.values())
    else:
        try:
            then = dict(json.loads(content))
        except (ValueError, TypeError):
            return False
        if then == now:
            return bool(now)
        is_same = any(_witness(root / path) == seen for path, seen in then.items())
    if is_same:
        with contextlib.suppress(OSError):
            write_whole(marker, json.dumps(now), durable=False)
    return is_same


def set_trusted(root: Path, trusted: bool) -> None:
    if trusted:
        write_whole(_marker(root), json.dumps(_witnesses(root)))
    else:
        _marker(root).unlink(missing_ok=True)


def _witnesses(root: Path) -> dict[str, list[int]]:
    """The folder and the first things in it. Not dotfiles, which outlast `rm -r *`."""
    found: dict[str, list[int]] = {}
    pending = ["."]
    while pending and len(found) < _MOST_WITNESSES:
        path = pending.pop(0)
        if seen := _witness(root / path):
            found[path] = seen
        with contextlib.suppress(OSError), os.scandir(root / path) as items:
            names = (item.name for item in islice(items, _MOST_WITNESSES))
            pending += (f"{path}/{name}" for name in names if name[0] != ".")
    return found


def _witness(path: Path) -> list[int] | None:
    try:
        status = path.lstat()
    except OSError:
        return None
    return [status.st_ino, status.st_ctime_ns]


def _marker(root: Path) -> Path:
    import hashlib

    return locations.data_folder() / "trusted" / hashlib.sha256(os.fsencode(root)).hexdigest()
