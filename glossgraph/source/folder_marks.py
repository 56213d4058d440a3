"""Marks that bear on other notes than the one that they are in. These need no parser."""

import contextlib
import os
import re
from pathlib import Path

from glossgraph.errors import BadInput
from glossgraph.source.files import read_bytes

# Where Hugo, Quarto and MkDocs keep the front matter of a whole folder.
_SHARED_FRONT_MATTER = ("_index.md", "_metadata.yml", "_metadata.yaml", ".meta.yml")
_HIDES = re.compile(
    rb"""^[\s"'-]*(?:cascade\.)?(?:(?:draft|private|headless)["']? *[:=] *["']?(?:true|yes)"""
    rb"""|(?:published|publish)["']? *[:=] *["']?(?:false|no)|render["']? *[:=] *["']?never)""",
    re.I | re.M,
)
_OPTS_IN = re.compile(rb"""(?:publish|share|public)["']? *[:=]+ *["']?(?:true|yes)""", re.I)


def folder_mark(root: Path, folder: str) -> str:
    """Why every note in a folder is a draft, if it is."""
    for path in (f"{folder}/{name}".lstrip("/") for name in _SHARED_FRONT_MATTER):
        with contextlib.suppress(BadInput):
            if os.path.exists(root / path) and _HIDES.search(read_bytes(root, path)):
                return f"{path} marks the whole folder"
    return ""


def seems_to_opt_in(content: bytes) -> bool:
    """For a file that cannot be read as an entry."""
    return bool(_OPTS_IN.search(content.replace(b"\0", b"")))
