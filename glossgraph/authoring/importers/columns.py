"""Where a table's terms begin, and which of its columns holds what."""

import re
from typing import NamedTuple

from glossgraph.authoring.importers.anki import CLOZE
from glossgraph.authoring.importers.found import Options, Row
from glossgraph.errors import BadInput
from glossgraph.source.header_text import LINK_KEYS, key_name
from glossgraph.source.names import fold
from glossgraph.source.words import headword

# A header is looked for in this many rows, since a title or remarks may come above it.
HEADER_WITHIN = 20

# What a column may be called, the likeliest first.
_ROLES = {
    "term": [
        *("term", "concept", "word", "keyword", "title", "front", "entry", "question", "acronym"),
        *("abbreviation", "name", "vocabulary", "begriff", "terme", "termino", "termo", "concepto"),
        *("用語", "术语", "術語", "용어", "термин"),
    ],
    "definition": [
        *("definition", "description", "meaning", "explanation", "back", "answer", "def"),
        *("erklarung", "bedeutung", "definicion", "definicao"),
        *("定義", "定义", "意味", "정의", "определение"),
    ],
    "expansion": ["full name", "expansion", "stand for", "full form"],
    "aliases": ["alias", "synonym", "also known as", "aka", "acronym", "abbreviation"],
    "draft": ["draft", "private", "hidden"],
    "status": ["status", "visibility"],
    "published": ["published", "publish"],
    "tags": ["tag", "topic", "category", "chapter"],
}
_ESSENTIAL_ROLES = ("term", "definition")
# As in “key term” and “short definition”.
_QUALIFIER = re.compile(r"^(?:key|glossary|short|brief|full) (?=term$|concept$|de\w+$)")
_NAME_THE_COLUMNS = "name the columns with --term-column and --definition-column"


class Layout(NamedTuple):
    """Rows and columns count from 0. `header` is empty if there is none."""

    first_row: int
    header: list[str]
    # By role, or by kind of link.
    columns: dict[str, int]


def roles_in(header: list[str]) -> dict[str, int]:
    """The column for each role and each kind of link that these cells name."""
    names = [_QUALIFIER.sub("", " ".join(map(headword, fold(cell).split()))) for cell in header]
    roles: dict[str, int] = {}
    for role, known in _ROLES.items():
        places = [names.index(name) for name in known if name in names]
        if free := [place for place in places if place not in roles.values()]:
            roles[role] = free[0]
    for place, key in enumerate(map(key_name, header)):
        if key in LINK_KEYS:
            roles[LINK_KEYS[key]] = place
    return roles


def find_layout(
    rows: list[Row], options: Options, declared: dict[str, str], has_header: bool
) -> Layout:
    """By the header, or failing that by position."""
    named = {role: fold(name) for role, name in _asked(options).items() if not name.isdecimal()}
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        folded = list(map(fold, row.cells))
        if named:
            is_header = all(name in folded for name in named.values())
        else:
            # A glossary may define “definition”, but no definition is that word alone.
            is_header = len(roles_in(row.cells)) > 1 or "definition" in folded[1:]
        if is_header:
            chosen = _numbered(options) | {role: folded.index(name) for role, name in named.items()}
            return Layout(index + 1, row.cells, _columns_under(row, chosen))
    if named:
        raise BadInput(
            1, f"no header has the column “{' and '.join(named.values())}”; give its number instead"
        )
    if has_header:  # It is known to be one, though not what its words mean.
        columns = layout_by_position(rows[1:], options, declared).columns
        return Layout(first_row=1, header=rows[0].cells, columns=columns)
    return layout_by_position(rows, options, declared)


def _columns_under(header: Row, chosen: dict[str, int]) -> dict[str, int]:
    """The user's choice outranks the header's words. One missing role takes one spare column."""
    worded = roles_in(header.cells)
    roles = {role: place for role, place in worded.items() if place not in chosen.values()} | chosen
    needed = ("term",) if "expansion" in roles else _ESSENTIAL_ROLES
    missing = [role for role in needed if role not in roles]
    if not missing:
        return roles
    spare = [
        place for place, cell in enumerate(header.cells) if cell and place not in roles.values()
    ]
    if len(missing) > 1 or len(spare) != 1:
        raise BadInput(
            header.line,
            f"it is not clear which column holds the {missing[0]}s; {_NAME_THE_COLUMNS}",
        )
    return roles | {missing[0]: spare[0]}


def layout_by_position(rows: list[Row], options: Options, declared: dict[str, str]) -> Layout:
    """With no header, the term and the definition are in the first two columns that are free."""
    chosen = _numbered(options)
    # Anki says which columns are its own, as in `#tags column:3`.
    roles = {
        key.split()[0]: int(place) - 1
        for key, place in declared.items()
        if key.endswith("column") and place.isdecimal()
    }
    filled = {place for row in rows for place, cell in enumerate(row.cells) if cell}
    filled -= set(roles.values())
    spare = sorted(filled - set(chosen.values()))
    if len(spare) == 1 and any(CLOZE.search(cell) for row in rows for cell in row.cells):
        spare.append(max(*spare, *roles.values(), 0) + 1)  # A cloze holds its own definition.
    first_row = next((index for index, row in enumerate(rows) if is_complete(row)), 0)
    unchosen = [role for role in _ESSENTIAL_ROLES if role not in chosen]
    # Where rows differ in length, the further cells are only definitions cut at a separator.
    is_grid = len({len(row.cells) for row in rows[first_row:]}) == 1
    has_too_many = bool(unchosen) and len(filled) > 2 and is_grid and not declared
    if len(spare) < len(unchosen) or has_too_many:
        raise BadInput(
            rows[first_row].line,
            f"there are {len(filled)} columns and no header that names them; {_NAME_THE_COLUMNS}",
        )
    return Layout(first_row, [], roles | dict(zip(unchosen, spare, strict=False)) | chosen)


def is_complete(row: Row) -> bool:
    """Whether it may have both a term and a definition."""
    return sum(map(bool, row.cells)) > 1 or bool(CLOZE.search(row.cells[0]))


def _asked(options: Options) -> dict[str, str]:
    asked = {"term": options.term_column, "definition": options.definition_column}
    return {role: name for role, name in asked.items() if name}


def _numbered(options: Options) -> dict[str, int]:
    asked = _asked(options)
    return {role: max(int(name), 1) - 1 for role, name in asked.items() if name.isdecimal()}
