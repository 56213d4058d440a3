"""An Anki deck: a note for each question that works as a flashcard."""

import json
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from html import escape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import genanki

from glossgraph.export.edition import Edition
from glossgraph.export.mathjax import portable_html
from glossgraph.files import replacing
from glossgraph.markup.html import Html
from glossgraph.model import Entry
from glossgraph.quiz.question import Question

_KINDS = ("typed", "explain", "contrast", "written", "calculation")
# Anki knows a note type by its number and fields; changing either stops updates in place.
_MODEL = genanki.Model(
    1_742_093_511,
    "glossgraph",
    fields=[{"name": "Front"}, {"name": "Back"}, {"name": "Entry"}],
    templates=[
        {
            "name": "Card",
            "qfmt": "{{Front}}",
            "afmt": '{{FrontSide}}<hr id="answer">{{Back}}<p class="entry">{{Entry}}</p>',
        }
    ],
    css=".card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; }"
    "img { max-width: 100%; } .entry { font-size: 14px; opacity: 0.7; }"
    "blockquote { margin: 1em 0; }",
)


def write_deck(edition: Edition, file: Path, seed: int = 0) -> int:
    settings = edition.glossary.settings
    course = settings.id or settings.title
    deck = genanki.Deck((1 << 30) + zlib.crc32(course.encode()) // 4, settings.title)
    with TemporaryDirectory() as scratch, replacing(file) as partial:
        media = Path(scratch)

        def stored(image: Path) -> str:
            """Anki keeps every deck's images in one folder, so the name follows the content."""
            content = image.read_bytes()
            name = f"glossgraph-{zlib.crc32(content):08x}{image.suffix.lower()}"
            (media / name).write_bytes(content)
            return name

        for entry in edition.entries():
            html = portable_html(edition, entry, stored)
            for note in _notes(course, entry, edition.questions(entry, seed, _KINDS), html):
                deck.add_note(note)
        _pack(deck, sorted(media.iterdir()), partial)
    return len(deck.notes)


def _pack(deck: genanki.Deck, images: list[Path], file: Path) -> None:
    """As genanki's own `write_to_file` does, but that leaves a temporary file behind."""
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as collection:
        genanki.Package(deck).write_to_db(collection.cursor(), now, count(int(now * 1000)))
        collection.commit()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr("collection.anki2", collection.serialize())
            package.writestr("media", json.dumps(dict(enumerate(each.name for each in images))))
            for number, image in enumerate(images):
                package.write(image, str(number))


def _notes(
    course: str, entry: Entry, questions: list[Question], html: Html
) -> Iterator[genanki.Note]:
    # The first id that an entry had keeps its notes through a rename.
    identity = [*entry.former_ids, entry.id][0]
    tags = ["_".join(tag.split()) for tag in dict.fromkeys([entry.topic, *entry.tags]) if tag]
    for question in questions:
        options = "".join(f"<li>{html.render(each)}</li>" for each in question.shown_choices)
        front = html.render(question.blocks) + (f"<ol>{options}</ol>" if options else "")
        is_stated = question.self_graded or question.kind == "typed"
        answer = (
            "" if is_stated else f"<p><strong>{html.render(question.shown_answer)}</strong></p>"
        )
        fields = [front, answer + html.render(question.explanation), escape(entry.title)]
        # Anki plays [sound:…] wherever it stands.
        fields = [field.replace("[sound:", "&#91;sound:") for field in fields]
        guid = genanki.guid_for(course, identity, question.card, question.kind)
        yield genanki.Note(_MODEL, fields, tags=tags, guid=guid)
