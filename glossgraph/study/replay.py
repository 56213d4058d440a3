"""Records, replayed from the log. A cache keeps them, so that a long log costs little to open."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Iterable

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.source.identity import Known
from glossgraph.study.estimate import Belief, Estimate
from glossgraph.study.history import History
from glossgraph.study.records import Record, record_of

# Stands for the owner of events whose entry has gone.
_NO_ENTRY = ""


class Replay:
    # How far the log has been read, what it was like up to there, and for which glossary.
    _position: int
    _log_state: list[object]
    _revision: str

    def __init__(self, glossary: Glossary, history: History) -> None:
        self._glossary, self._history = glossary, history
        self._file = locations.cache_file(glossary.root, ".records")
        self._code = locations.code_stamp("study", "quiz", "source")
        self._start_again()
        self._load()

    @property
    def state(self) -> tuple[object, ...]:
        """Changes whenever the records do."""
        return self._position, self._revision, *self._log_state

    def records(self) -> dict[str, Record]:
        """Up to date with the log and the glossary, replaying only the entries that changed."""
        if self._position and self._history.state_at(self._position) != self._log_state:
            self._start_again()
        news = self._history.entries_after(self._position)
        if self._trace(known for known in news if not known.trace):
            self._start_again()
            news = self._history.entries_after(0)
        if not news and self._glossary.revision == self._revision:
            return self._records
        stale = self._reassign() if self._glossary.revision != self._revision else set()
        for known in news:
            owner = self._owner(known)
            if known not in self._known_as[owner]:
                self._known_as[owner].append(known)
            stale.add(owner)
        for entry_id in stale - {_NO_ENTRY}:
            self._replay(entry_id)
        self._position = max([self._position, *news.values()])
        self._log_state = self._history.state_at(self._position)
        self._revision, self._is_saved = self._glossary.revision, False
        if len(news) != 1:  # After each answer would be too often; a sitting saves when it ends.
            self.save()
        return self._records

    def save(self) -> None:
        if self._is_saved or not self._position:
            return
        stored = {
            "code": self._code,
            "position": self._position,
            "log_state": self._log_state,
            "revision": self._revision,
            "known_as": self._known_as,
            "written": self._written,
            "records": self._records,
        }
        with contextlib.suppress(OSError):  # It is only a cache.
            write_whole(self._file, json.dumps(stored, separators=(",", ":")), durable=False)
        self._is_saved = True

    def keep_estimate(self, found: Estimate) -> None:
        """On a large glossary, working it out takes longer than all the rest of starting a quiz."""
        stored = json.dumps([self._code, self.state, found], separators=(",", ":"))
        with contextlib.suppress(OSError):
            write_whole(self._file.with_suffix(".estimate"), stored, durable=False)

    def kept_estimate(self) -> Estimate | None:
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            code, state, fields = json.loads(self._file.with_suffix(".estimate").read_bytes())
            if (code, state) == (self._code, list(self.state)):
                found = Estimate(*fields)
                beliefs = {each: Belief(*row) for each, row in found.beliefs.items()}
                return found._replace(beliefs=beliefs)
        return None

    def _start_again(self) -> None:
        self._records: dict[str, Record] = {}
        # For each entry, how the log knows it; and the written questions that it then had.
        self._known_as: dict[str, list[Known]] = defaultdict(list)
        self._written: dict[str, list[str]] = {}
        self._position, self._revision, self._is_saved = 0, "", True
        self._log_state = []

    def _load(self) -> None:
        try:
            stored = json.loads(self._file.read_bytes())
            if stored["code"] != self._code:
                return
            self._records = {each: Record._make(row) for each, row in stored["records"].items()}
            for entry_id, names in stored["known_as"].items():
                self._known_as[entry_id] = list(map(Known._make, names))
            self._position, self._log_state = stored["position"], stored["log_state"]
            self._revision, self._written = stored["revision"], stored["written"]
        except (OSError, ValueError, TypeError, LookupError):
            self._start_again()

    def _owner(self, known: Known) -> str:
        return self._glossary.identities.owner(known) or _NO_ENTRY

    def _trace(self, untraced: Iterable[Known]) -> bool:
        """Give old events the traces of their entries, before a namesake can come between them."""
        traces = {
            known: self._glossary.identities.known_as(owner).trace
            for known in untraced
            if (owner := self._owner(known))
        }
        with contextlib.suppress(GlossgraphError):  # A history that cannot be written can be read.
            if traces:
                self._history.fill_in_traces(traces)
                return True
        return False

    def _reassign(self) -> set[str]:
        """Follow edits and renames. Returns the entries whose events or questions have changed."""
        known_as: dict[str, list[Known]] = defaultdict(list)
        for names in self._known_as.values():
            for known in names:
                known_as[self._owner(known)].append(known)
        terms = {term.id: term for term in self._glossary.terms()} if known_as else {}
        stale = {
            entry_id
            for entry_id, names in known_as.items()
            if names != self._known_as.get(entry_id)
            or (entry_id and terms[entry_id].written != self._written.get(entry_id, []))
        }
        self._known_as = known_as
        self._records = {each: record for each, record in self._records.items() if each in known_as}
        return stale

    def _replay(self, entry_id: str) -> None:
        written = self._glossary.term(entry_id).written
        events = [
            each for known in self._known_as[entry_id] for each in self._history.events_of(known)
        ]
        self._records[entry_id] = record_of(events, written)
        if written or entry_id in self._written:
            self._written[entry_id] = written
