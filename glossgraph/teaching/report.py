"""What a class finds hard. Every figure counts students, and only their first attempts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from glossgraph.glossary import Glossary
from glossgraph.markup.tree import plain
from glossgraph.teaching.handins import Asked, Attempts, Reader, by_student
from glossgraph.workers import spread

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Score:
    students: int = 0
    right: int = 0

    def add(self, is_right: bool) -> None:
        self.students += 1
        self.right += is_right

    @property
    def share(self) -> float:
        return self.right / self.students

    def as_json(self) -> dict[str, object]:
        return {"students": self.students, "first_try": round(self.share, 4)}


class Gap(NamedTuple):
    """The scores on an entry of the students who missed one prerequisite, and of the others."""

    entry: str
    prerequisite: str
    without: Score
    others: Score

    @property
    def missed_both(self) -> int:
        return self.without.students - self.without.right

    @property
    def extra_misses(self) -> float:
        """Beyond what the other students would lead one to expect."""
        return self.without.students * (_steadied(self.others) - self.without.share)


class ClassReport:
    def __init__(self, glossary: Glossary, files: Sequence[Path], parallel: bool = False) -> None:
        self._glossary = glossary
        self.students = 0
        self.skipped: list[str] = []
        self.entries: dict[str, Score] = defaultdict(Score)
        self.questions: dict[Asked, Score] = defaultdict(Score)
        self.confusions: Counter[tuple[str, str]] = Counter()
        self.flagged: Counter[Asked] = Counter()
        # By an entry, one of its prerequisites, and whether that was right: the score on the entry.
        self._given: dict[tuple[str, str, bool], Score] = defaultdict(Score)
        with spread(Reader(glossary), by_student(files), parallel) as handins:
            for attempts, skipped in handins:
                self.skipped += skipped
                if attempts:
                    self._add(attempts)

    def _add(self, attempts: Attempts) -> None:
        self.students += 1
        for entry_id, is_right in attempts.entries.items():
            self.entries[entry_id].add(is_right)
            for needed in self._glossary.place(entry_id).requires:
                if needed in attempts.entries:
                    self._given[entry_id, needed, attempts.entries[needed]].add(is_right)
        for asked, is_right in attempts.questions.items():
            self.questions[asked].add(is_right)
        self.confusions.update(sorted(attempts.confusions))
        self.flagged.update(sorted(attempts.flagged))

    def behind_the_misses(self) -> list[Gap]:
        """Where those who missed a prerequisite did worse than the others, the worst first."""
        gaps = []
        for (entry_id, needed, was_right), without in self._given.items():
            others = self._given.get((entry_id, needed, True), Score())
            if not was_right and without.share < _steadied(others):
                gaps.append(Gap(entry_id, needed, without, others))
        return sorted(gaps, key=lambda gap: (-gap.extra_misses, gap.entry, gap.prerequisite))

    def wording(self, asked: Asked) -> str:
        """Empty for a question that is made afresh each time."""
        if asked.kind != "written":
            return ""
        questions = self._glossary.entry(asked.entry).questions
        prompts = (plain(each.prompt).strip() for each in questions if each.card == asked.card)
        return next(prompts, asked.card.partition(":")[2])

    def as_json(self) -> dict[str, object]:
        def described(asked: Asked) -> dict[str, object]:
            return asked._asdict() | {"prompt": self.wording(asked) or None}

        return {
            "students": self.students,
            "entries": {each: score.as_json() for each, score in hardest(self.entries)},
            "questions": [
                described(asked) | score.as_json() for asked, score in hardest(self.questions)
            ],
            "confusions": [
                {"first": first, "second": second, "students": students}
                for (first, second), students in self.confusions.most_common()
            ],
            "prerequisites": [
                {"entry": gap.entry, "requires": gap.prerequisite, "missed_both": gap.missed_both}
                for gap in self.behind_the_misses()
            ],
            "flagged": [
                described(asked) | {"students": students}
                for asked, students in self.flagged.most_common()
            ],
            "skipped": self.skipped,
        }


def _steadied(score: Score) -> float:
    """Laplace's rule, so that one miss by one student does not head a list."""
    return (score.right + 1) / (score.students + 2)


def hardest(scores: Mapping[Key, Score]) -> list[tuple[Key, Score]]:
    keys = sorted(scores, key=lambda key: (_steadied(scores[key]), repr(key)))
    return [(key, scores[key]) for key in keys]
