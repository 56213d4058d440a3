"""What `import` wrote, by which `import --update` tells a corrected term from an edited entry."""

import json
from pathlib import Path
from typing import NamedTuple

from glossgraph.files import write_whole
from glossgraph.source.files import digest

LEDGER = ".glossgraph-import.json"


class Imported(NamedTuple):
    source: str
    # Digests of the file as it was imported, and as glossgraph last left it.
    original: str
    untouched: str


def fingerprint(content: bytes) -> str:
    """Git on Windows changes the ends of lines, which is no edit."""
    return digest(content.replace(b"\r\n", b"\n"))


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._file = folder / LEDGER
        try:
            stored = json.loads(self._file.read_bytes())
            self.files = {path: Imported(*each) for path, each in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self.files = {}  # Then every entry counts as edited, and so is safe.

    def note_import(self, path: str, source: str, content: bytes) -> None:
        self.files[path] = Imported(source, fingerprint(content), fingerprint(content))

    def note_rewrite(self, path: str, before: bytes, after: bytes) -> None:
        """What `link` adds is not an author's edit."""
        if self.is_untouched(path, before):
            self.files[path] = self.files[path]._replace(untouched=fingerprint(after))

    def is_untouched(self, path: str, content: bytes) -> bool:
        return path in self.files and self.files[path].untouched == fingerprint(content)

    def save(self) -> None:
        if self.files:
            lines = (f"{json.dumps(path)}: {json.dumps(each)}" for path, each in self.files.items())
            write_whole(self._file, "{\n" + ",\n".join(sorted(lines)) + "\n}\n")
