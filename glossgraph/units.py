"""Which entries each unit of `glossary.toml` has."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from glossgraph.errors import GlossgraphError
from glossgraph.source.settings import Unit


class Fault(NamedTuple):
    unit: Unit
    message: str


class Syllabus(NamedTuple):
    # For each entry that is in a unit, the number of that unit, counted from 1.
    numbers: dict[str, int]
    faults: list[Fault]


def assign(
    units: Sequence[Unit],
    select: Callable[[str, Mapping[str, int]], Collection[str]],
    named: Callable[[str], str],
) -> Syllabus:
    """An entry is in the first unit that picks it. A selection sees the units before its own."""
    syllabus = Syllabus({}, [])
    for number, unit in enumerate(units, 1):
        is_selection = isinstance(unit.entries, str)
        for written in [unit.entries] if isinstance(unit.entries, str) else unit.entries:
            try:
                picked = select(written, syllabus.numbers) if is_selection else [named(written)]
            except GlossgraphError as error:
                syllabus.faults.append(Fault(unit, str(error)))
                continue
            if unit.opens and not picked:
                syllabus.faults.append(Fault(unit, "this picks no entry; for none, write []"))
            for entry_id in picked:
                syllabus.numbers.setdefault(entry_id, number)
    return syllabus


def in_range(written: str, count: int) -> range:
    """The units that `3`, `..6`, `2..4` or `2..` stands for."""
    if not count:
        raise GlossgraphError("This glossary has no units; add them to glossary.toml.")
    first, dots, last = written.partition("..")
    ends = [first or "1", last or str(count)] if dots else [first, first]
    if not all(each.isdecimal() and len(each) < 6 and 1 <= int(each) <= count for each in ends):
        raise GlossgraphError(f"Units go from 1 to {count}. Write unit:2, unit:..2 or unit:1..2.")
    if int(ends[0]) > int(ends[1]):
        raise GlossgraphError(f"Put the earlier unit first: unit:{ends[1]}..{ends[0]}.")
    return range(int(ends[0]), int(ends[1]) + 1)
