"""Bring answers in from elsewhere: another laptop, the site, or another course in the history."""

import os
from pathlib import Path
from typing import NamedTuple

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.files import refuse_to_replace
from glossgraph.glossary import Glossary
from glossgraph.model import counted
from glossgraph.source.settings import read_settings
from glossgraph.study.courses import Course, all_courses, has_namesakes, is_recognised
from glossgraph.study.events import PRIVATE, Event
from glossgraph.study.history import History


class Offer(NamedTuple):
    """Answers on this glossary's entries that are kept under another course."""

    course: Course
    answers: int

    def __str__(self) -> str:
        course = self.course
        where = f"the id “{course.glossary_id}”" if course.glossary_id else course.path
        return (
            f"{counted(self.answers, 'answer')} on these entries were given under {where}. "
            f'To bring them here: glossgraph history merge "{course.name}"'
        )


def notices(glossary: Glossary, history: History) -> list[str]:
    """What a student should know of answers that are not in this history, but could be."""
    backups = history.file.backups
    said = list(map(str, _offers(glossary, history)))
    if backups.kept() or (backups.every() and not history.file.path.exists()):
        said.append(
            f"The backups in {backups.folder} hold answers that your history lacks. "
            "To bring them back: glossgraph history restore"
        )
    return said


def _offers(glossary: Glossary, history: History) -> list[Offer]:
    offers = []
    for course in all_courses(history.file):
        if course.number == history.number or not history.kinship.shares_entries(course):
            continue
        # One that is in use under an id of its own is offered only until this one is begun.
        is_in_use = course.glossary_id and course.path != glossary.root and course.path.exists()
        if is_in_use and history.has_parted_from(course):
            continue
        if answers := history.answers_only_in(course):
            offers.append(Offer(course, answers))
    return offers


def merge(glossary: Glossary, history: History, source: str, force: bool) -> int:
    """`source` is a file, or the id or folder of another course."""
    path = Path(source)
    if path.is_file():
        return history.add(_events_in(glossary, history, path, force))
    named = [
        course
        for course in all_courses(history.file)
        if course.glossary_id == source or course.path == path.resolve()
    ]
    if not named:
        raise GlossgraphError(f"{source} is not a file, nor a folder or id that has been studied.")
    ours = [course for course in named if force or history.kinship.shares_entries(course)]
    if not ours:
        raise _foreign(glossary, source, "another glossary")
    return sum(map(history.take_over, ours))


def export(glossary: Glossary, history: History, file: Path, hand_in: bool) -> int:
    """An earlier export in that file may be another laptop's, so its events stay."""
    from glossgraph.study.exchange import is_history_export, write_history

    refuse_to_replace(file, is_history_export, "a history")
    is_earlier = file.is_file() and file.stat().st_size
    earlier = _events_in(glossary, history, file, force=False) if is_earlier else []
    events = {event.uuid: event for event in earlier + history.recorded()}
    if hand_in:
        if any(event.kind in PRIVATE for event in earlier):
            raise GlossgraphError(f"{file} has notes or marks, which would be lost. Name another.")
        events = {uuid: event for uuid, event in events.items() if event.kind not in PRIVATE}
    write_history(file, glossary.settings.id, glossary.settings.title, list(events.values()))
    return len(events)


def _events_in(glossary: Glossary, history: History, file: Path, force: bool) -> list[Event]:
    from glossgraph.study.exchange import read_history

    glossary_id, events = read_history(file)
    if force or not events or (glossary_id and glossary_id == glossary.settings.id):
        return events
    entries = list({event.known for event in events})
    if not glossary_id:
        is_ours = is_recognised(glossary, entries) or has_namesakes(glossary, entries)
    else:
        # Another id is another course, unless it may be one that this glossary once had.
        former_ids = {course.glossary_id for course in all_courses(history.file)}
        former_ids.add(read_settings(locations.shipped("content")).id)
        is_ours = glossary_id in former_ids and is_recognised(glossary, entries)
    if not is_ours:
        raise _foreign(glossary, file, f"“{glossary_id}”" if glossary_id else "another glossary")
    return events


def _foreign(glossary: Glossary, source: str | Path, theirs: str) -> GlossgraphError:
    return GlossgraphError(
        f"{os.fspath(source)} is the history of {theirs}, not of {glossary.settings.title}. Choose "
        f"its glossary with -g; or, if they are one course: "
        f'glossgraph history merge --force "{source}"'
    )
