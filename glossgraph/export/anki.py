"""An Anki deck: a note for each question that works as a flashcard."""

import json
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from html import escape
from itertools import count
from pathlib import Path

import genanki

from glossgraph.export.anki_names import NoteNames
from glossgraph.export.edition import Edition, Written
from glossgraph.export.mathjax import portable_html
from glossgraph.export.reading import Facts, Reading
from glossgraph.files import replacing
from glossgraph.markup.html import Html
from glossgraph.model import Entry
from glossgraph.quiz.answers import Choice, Number
from glossgraph.quiz.kinds import KINDS
from glossgraph.quiz.question import Question

_COLLECTION = "collection.anki2"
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


def write_deck(edition: Edition, file: Path, seed: int = 0) -> Written:
    course = edition.settings.id or edition.settings.title
    deck_id = (1 << 30) + zlib.crc32(course.encode()) // 4  # In the range that genanki asks for.
    deck = genanki.Deck(deck_id, edition.settings.title)
    names = NoteNames(edition, course, _notes_in(file) or {})
    reading = Reading(Facts(edition))
    kinds = [name for name, kind in KINDS.items() if kind.is_flashcard]
    images: dict[str, Path] = {}

    def stored(image: Path) -> str:
        """Anki keeps every deck's images in one folder, so the name follows the content."""
        name = f"glossgraph-{zlib.crc32(image.read_bytes()):08x}{image.suffix.lower()}"
        images[name] = image
        return name

    for entry in edition.entries():
        html = portable_html(edition, entry, stored)
        for question in reading.questions(entry, seed, kinds):
            guid = names.guid(entry.id, question.card, question.kind)
            deck.add_note(
                genanki.Note(
                    _MODEL, _fields(entry, question, html), tags=list(_tags(entry)), guid=guid
                )
            )
    with replacing(file) as partial:
        _pack(deck, images, partial)
    names.remember()
    return Written(len(deck.notes), reading.notes)


def is_deck_export(file: Path) -> bool:
    return _notes_in(file) is not None


def _notes_in(file: Path) -> dict[str, str] | None:
    """The fields of each note by its GUID; None unless the file is a deck just as we wrote it."""
    unreadable = (OSError, zipfile.BadZipFile, zlib.error, KeyError, sqlite3.Error)
    if not file.is_file():
        return None
    with suppress(*unreadable), zipfile.ZipFile(file) as package:
        # Anki's own packages have a newer collection too, with the student's progress in it.
        if any(
            name not in (_COLLECTION, "media") and not name.isdecimal()
            for name in package.namelist()
        ):
            return None
        with closing(sqlite3.connect(":memory:")) as collection:
            collection.deserialize(package.read(_COLLECTION))
            foreign = "SELECT 1 FROM notes WHERE mid != ? UNION ALL SELECT 1 FROM revlog"
            if not collection.execute(foreign, (_MODEL.model_id,)).fetchall():
                return dict(collection.execute("SELECT guid, flds FROM notes"))
    return None


def _pack(deck: genanki.Deck, images: Mapping[str, Path], file: Path) -> None:
    """As genanki's own `write_to_file` does, but that leaves a temporary file behind."""
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as collection:
        genanki.Package(deck).write_to_db(collection.cursor(), now, count(int(now * 1000)))
        collection.commit()
        with zipfile.ZipFile(file, "w") as package:
            package.writestr(_COLLECTION, collection.serialize())
            package.writestr("media", json.dumps(dict(enumerate(images))))
            for number, image in enumerate(images.values()):
                package.writestr(str(number), image.read_bytes())


def _tags(entry: Entry) -> Iterator[str]:
    return ("_".join(tag.split()) for tag in dict.fromkeys([entry.topic, *entry.tags]) if tag)


def _fields(entry: Entry, question: Question, html: Html) -> list[str]:
    options = "".join(f"<li>{html.render(option.shown)}</li>" for option in question.options)
    front = html.render(question.blocks) + (f"<ol>{options}</ol>" if options else "")
    back = html.render(question.explanation)
    if isinstance(question.key, Choice | Number):  # Other explanations are the answer.
        back = f"<p><strong>{html.render(question.key.shown)}</strong></p>{back}"
    # Anki plays [sound:…] wherever it stands.
    return [field.replace("[sound:", "&#91;sound:") for field in (front, back, escape(entry.title))]
