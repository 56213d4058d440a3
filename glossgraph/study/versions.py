"""A student's own version of an example or figure. It follows its entry through a rename."""

import hashlib
import os

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.model import Entry
from glossgraph.source.editable import example_script, figure_script


class OwnVersion:
    """`part` is “example” or “figure”."""

    def __init__(self, glossary: Glossary, entry: Entry, part: str) -> None:
        if part == "figure" and entry.figure:
            self.original = figure_script(glossary.root, entry.figure)
        else:
            self.original = example_script(entry.example)
        if not self.original:
            raise GlossgraphError(f"{entry.title} has no {part}.")
        course = glossary.settings.id or os.fspath(glossary.root)
        name = ascii((course, glossary.identities.lineage(entry.id), part))
        self._file = locations.data_folder() / "examples" / f"{_short(name)}.py"

    def read(self) -> str:
        return self._file.read_text("utf-8", "replace") if self._file.is_file() else self.original

    def keep(self, source: str) -> None:
        """An unchanged one is not kept, so that the author's corrections arrive."""
        if source == self.original:
            self._file.unlink(missing_ok=True)
        else:
            write_whole(self._file, source, durable=False)


def _short(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:24]
