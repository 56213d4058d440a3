"""Faults in `glossary.toml`, and in the order in which its units teach."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from glossgraph.errors import GlossgraphError
from glossgraph.locations import SETTINGS_FILE
from glossgraph.model import Problem, WrittenLink
from glossgraph.source.files import inside
from glossgraph.source.settings import Settings, line_of, read_named_text
from glossgraph.units import Syllabus


def settings_problems(root: Path, settings: Settings, syllabus: Syllabus) -> Iterator[Problem]:
    for key in ("logo", "css", "macros", "intro"):
        try:
            if path := getattr(settings, key):
                (inside if key in ("logo", "css") else read_named_text)(root, path)
        except GlossgraphError as error:
            yield Problem(SETTINGS_FILE, line_of(root, key), "error", f"{key}: {error}")
    for key, advice in settings.unknown:
        message = f"“{key}” is not a setting, and is ignored. {advice}"
        yield Problem(SETTINGS_FILE, line_of(root, key), "warning", message)
    for unit, message in syllabus.faults:
        yield Problem(SETTINGS_FILE, unit.line, "error", f"{unit.title}: {message}")
    if syllabus.faults:
        return  # A faulty unit would seem empty too.
    in_use = set(syllabus.numbers.values())
    for number, unit in enumerate(settings.units, 1):
        if number not in in_use:
            message = f"{unit.title} has no entries that an earlier unit has not taken"
            yield Problem(SETTINGS_FILE, unit.line, "warning", message)


def taught_too_early(
    settings: Settings, syllabus: Syllabus, links: Sequence[WrittenLink]
) -> Iterator[Problem]:
    requirements = [link for link in links if link.kind == "requires" and link.target]
    ready = _first_learnable(syllabus, requirements)
    for link in requirements:
        own, needed = syllabus.numbers.get(link.source, 0), ready.get(link.target or "", 0)
        if 0 < own < needed:
            early, late = settings.units[own - 1].title, settings.units[needed - 1].title
            message = f"this is taught in “{early}”, but its prerequisite “{link.target}” "
            message += f"only in “{late}”; move one of them"
            yield Problem(link.path, link.line, "warning", message)


def _first_learnable(syllabus: Syllabus, requirements: Sequence[WrittenLink]) -> dict[str, int]:
    """Each entry's unit. One in no unit is always open, but must wait for its prerequisites."""
    ready = dict(syllabus.numbers)
    is_settled = not ready
    while not is_settled:
        is_settled = True
        for link in requirements:
            needed = ready.get(link.target or "", 0)
            if link.source not in syllabus.numbers and needed > ready.get(link.source, 0):
                ready[link.source], is_settled = needed, False
    return ready
