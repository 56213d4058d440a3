"""A glossary to time, and histories to go with it."""

import json
import os
import shutil
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import UUID

from glossgraph import Glossary
from tests.benchmarks import peers
from tests.benchmarks.generate import generate
from tests.benchmarks.timing import once

GLOSSGRAPH = Path(sys.executable).with_name("glossgraph")
BUNDLED = Path(__file__).parents[2] / "content"


class Project:
    """A generated glossary in `docs`, with room beside it for sites and peers' settings."""

    def __init__(self, work, size, seed, shape="course"):
        self.size, self.root = size, work / f"{shape}-{size}"
        self.docs, self.site = self.root / "docs", self.root / "site"
        self.ids = generate(self.docs, size, seed, shape)
        self.middle = next(self.docs.rglob(f"{self.ids[size // 2]}.md"))
        peers.configure(self.root, self.middle.relative_to(self.docs).as_posix())
        time.sleep(2)  # Files newer than this are compared by content, which users seldom meet.
        self.run("list")

    def run(self, *arguments, **options):
        return once([GLOSSGRAPH, "-g", self.docs, *arguments], **options)

    def edit(self):
        """Change a definition, which other pages and questions show too."""
        self.middle.write_text(self.middle.read_text().replace("\n---\n", "\n---\nEdited: ", 1))


def forget(*folders):
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    os.sync()


def write_answers(file, folder, count, rng, days=100):
    """A history of answers, at random, over the last so many days."""
    with Glossary.open(folder) as glossary:
        known = [glossary.identities.known_as(each.id) for each in glossary.listing()]
        header = {"format": "glossgraph-history", "version": 1, "glossary": glossary.settings.id}
    lines = [header]
    for entry in rng.choices(known, k=count):
        at = datetime.now(UTC) - timedelta(days=1 + days * rng.random())
        kind, card = rng.choice([("choice", "recognise"), ("typed", "recall")])
        line = {"uuid": str(UUID(int=rng.getrandbits(128))), "at": at.isoformat(), "utc_offset": 0}
        line |= {"entry_id": entry.id, "entry_title": entry.title, "trace": entry.trace}
        line |= {"card": card, "kind": kind, "answer": entry.title}
        lines.append(line | {"rating": rng.choice([1, 3, 3, 3])})
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file
