"""Tell students apart among their files, and take each one's first attempts."""

import contextlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import networkx as nx
import numpy as np

from glossgraph import limits
from glossgraph.errors import GlossgraphError
from glossgraph.glossary import Glossary
from glossgraph.quiz.answers import AGAIN
from glossgraph.source.identity import Identities, Known
from glossgraph.study.events import FLAG, Event, settled
from glossgraph.study.exchange import read_history
from glossgraph.study.records import current_wording

# The last sixteen digits of a UUID, which are random enough to stand for it.
_UUID = re.compile(rb'"uuid": ?"[\da-f-]{19}([\da-f]{4})-([\da-f]{12})"')
# Without the glossary's id, a file must have this share of its entries in the glossary.
_RECOGNISED_SHARE = 3 / 4


class Asked(NamedTuple):
    entry: str
    kind: str
    card: str


class Attempts(NamedTuple):
    """One student's. Each says whether the first attempt was right."""

    entries: dict[str, bool]
    questions: dict[Asked, bool]
    confusions: set[tuple[str, str]]
    flagged: set[Asked]


class Handin(NamedTuple):
    attempts: Attempts | None
    # Why any of the student's files could not be used.
    skipped: list[str]


def by_student(files: Sequence[Path]) -> list[list[Path]]:
    """Files that have an event in common are one student's, such as this week's and last week's."""
    uuids = [_uuids_in(file) for file in files]
    all_uuids = np.concatenate([np.empty(0, np.uint64), *uuids])
    owners = np.repeat(np.arange(len(files)), list(map(len, uuids)))
    # Sorting puts the copies of an event side by side, in far less memory than a dict would take.
    order = np.argsort(all_uuids, kind="stable")
    repeats = np.flatnonzero(np.diff(all_uuids[order]) == 0)
    sharing = set(zip(owners[order[repeats]], owners[order[repeats + 1]], strict=True))
    same: nx.Graph[int] = nx.empty_graph(len(files))
    same.add_edges_from(sharing)
    return [[files[each] for each in sorted(group)] for group in nx.connected_components(same)]


def _uuids_in(file: Path) -> "np.typing.NDArray[np.uint64]":
    content = b""
    with contextlib.suppress(OSError):  # Reading it in full will say what is wrong.
        if file.stat().st_size <= limits.HISTORY_FILE_BYTES:
            content = file.read_bytes()
    digits = b"".join(start + end for start, end in _UUID.findall(content))
    return np.frombuffer(bytes.fromhex(digits.decode()), np.uint64)


class Reader:
    """Holds only plain values, so that workers can be given it."""

    def __init__(self, glossary: Glossary) -> None:
        self._identities, self._id = glossary.identities, glossary.settings.id
        self._written = {term.id: tuple(term.written) for term in glossary.terms()}

    def __call__(self, files: Sequence[Path]) -> Handin:
        events: dict[str, Event] = {}
        skipped = []
        for file in files:
            try:
                events |= {event.uuid: event for event in self._events_in(file)}
            except GlossgraphError as error:
                skipped.append(str(error).removesuffix(" Nothing was merged."))
            except OSError as error:
                skipped.append(f"{file}: {error.strerror}.")
        return Handin(self._attempts(list(events.values())) if events else None, skipped)

    def _events_in(self, file: Path) -> list[Event]:
        glossary_id, events = read_history(file)
        if not events:
            raise GlossgraphError(f"{file}: it has no answers.")
        if not glossary_id or glossary_id != self._id:
            entries = {event.known for event in events}
            if sum(map(self._identities.recognises, entries)) < _RECOGNISED_SHARE * len(entries):
                raise GlossgraphError(f"{file}: these answers are to another course.")
        return events

    def _asked(self, event: Event, kind: str) -> Asked | None:
        entry_id = _owner(self._identities, event.known)
        if entry_id is None:
            return None
        return Asked(entry_id, kind, _wording(event.card, self._written[entry_id]))

    def _attempts(self, events: list[Event]) -> Attempts:
        attempts = Attempts({}, {}, set(), set())
        for answer in settled(events):
            if asked := self._asked(answer, answer.kind):
                attempts.entries.setdefault(asked.entry, answer.rating != AGAIN)
                attempts.questions.setdefault(asked, answer.rating != AGAIN)
                if answer.confused_with and answer.rating == AGAIN:
                    other = _owner(self._identities, Known(answer.confused_with, answer.answer))
                    if other and other != asked.entry:
                        attempts.confusions.add((min(asked.entry, other), max(asked.entry, other)))
        for mark in (each for each in events if each.kind == FLAG):
            if asked := self._asked(mark, mark.answer):
                attempts.flagged.add(asked)
        return attempts


_owner = cache(Identities.owner)
_wording = cache(current_wording)
