"""Ids, and how a name as typed finds its entry."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

# Accents, but not the marks that make й, ў and ї letters of their own.
_DROPPED = re.compile("(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f'’‘ʼ`´]")
# The signs that tell C++ and C# from C, and A* from A, are part of a name.
_SEPARATORS = re.compile(r"(?:[^\w+#*]|_)+")
_PAGE_SUFFIX = re.compile(r"(?:/_?index)?\.(?:md|markdown|qmd|html)$|/+$", re.I)
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_QUALIFIED = re.compile(r"(.+?) *[(（]([^()（）]+)[)）]")
_QUALIFIED_WITHIN = re.compile(r"([^()$]+ \([^()]+\)) +([^()]+)")
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be by can do does for from has have how in into is it its of on or
        that the their them they this to was what when where which who why with""",
    )
)


class Rank(IntEnum):
    """How strong a claim a name has on its entry, the strongest first."""

    ID = 0
    TITLE = 1
    FORMER_ID = 2
    ALIAS = 3
    # A file's name or path, or a page's address on its author's own site.
    FILE = 4
    # The rest help a search, but are too loose for a link to rely on.
    PART = 5
    ACRONYM = 6


class Naming(NamedTuple):
    """All that decides which names lead to an entry."""

    path: str
    declared_id: str
    title: str
    aliases: Sequence[str]
    former_ids: Sequence[str]
    addresses: Sequence[str]


class Name(NamedTuple):
    rank: int
    text: str
    entry: int
    path: str


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """A name without its case, accents and punctuation."""
    bare = _DROPPED.sub("", unicodedata.normalize("NFKD", name).casefold())
    return _SEPARATORS.sub(" ", composed(bare)).strip() or name.strip()


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


@lru_cache(maxsize=16384)
def page_path(path: str) -> str:
    """A file's path or a site's address without its ending: `a/b.md`, `a/b/index.md`, `a/b/`."""
    return _PAGE_SUFFIX.sub("", composed(path))


def without_fragment(target: str) -> str:
    """`note#heading` is a link to `note`, but `C#` is a name."""
    return re.sub(r"(?<=.)#(?=#*[^#]).*|\?(?=[^=?]+=).*", "", target)


def fragment_of(target: str) -> str:
    """The heading or `^block` that a link names within its note."""
    after = target if target.startswith("#") else target[len(without_fragment(target)) :]
    return after.partition("#")[2]


def id_from(name: str) -> str:
    return "-".join(composed(name).lower().split())


def parts_of(title: str) -> list[str]:
    """`Long short-term memory (LSTM)` is also known by each of its two parts."""
    if within := _QUALIFIED_WITHIN.fullmatch(title):
        return [f"{part} {within[2]}" for part in parts_of(within[1])]
    match = _QUALIFIED.fullmatch(title) if title.endswith((")", "）")) else None
    if not match:
        return []
    return [match[1], match[2]] if _abbreviates(match[2], match[1]) else [match[1]]


def _abbreviates(short: str, name: str) -> bool:
    """VIF does for variance inflation factor; but in “Burn-in (MCMC)”, MCMC is only its field."""
    capitals = [letter.lower() for letter in short if letter.isupper()]
    if " " in short or re.search(r"[^\W\d]\d", short):
        return " " not in short
    if len(capitals) < 2 or not re.search("[A-Za-z]", name):
        return len(capitals) > 1
    letters = fold(name)
    position = found = at_starts = 0
    for capital in capitals:
        starts_word = f" {letters}".find(f" {capital}", position)
        place = starts_word if starts_word >= 0 else letters.find(capital, position)
        found, at_starts = found + (place >= 0), at_starts + (starts_word >= 0)
        position = max(position, place + 1)
    has_two_thirds = 3 * found >= 2 * len(capitals)
    return has_two_thirds and (at_starts > 0 or found == len(capitals))


def acronym(name: str) -> str:
    words = [word for word in fold(name).split() if word not in STOP_WORDS]
    return "".join(word[0] for word in words) if len(words) > 1 else ""


def assign_ids(namings: Sequence[Naming]) -> list[str]:
    """One id each. Files that would share one are told apart by their folders, then by number."""
    paths = [id_from(page_path(naming.path)) for naming in namings]
    wanted = [
        naming.declared_id or path.rpartition("/")[2]
        for naming, path in zip(namings, paths, strict=True)
    ]
    claims = Counter(wanted)
    ids = [""] * len(namings)
    taken = set()

    def precedence(index: int) -> tuple[bool, bool, str]:
        return not namings[index].declared_id, claims[wanted[index]] > 1, namings[index].path

    for index in sorted(range(len(namings)), key=precedence):
        may_keep = namings[index].declared_id or claims[wanted[index]] == 1
        choice = wanted[index] if may_keep and wanted[index] not in taken else paths[index]
        number = 1
        while choice in taken:
            number += 1
            choice = f"{paths[index]}-{number}"
        taken.add(choice)
        ids[index] = choice
    return ids


def names_of(entry_id: str, naming: Naming) -> Iterator[tuple[str, int, str]]:
    """Each (folded key, rank, text) that leads to an entry."""
    path = page_path(naming.path)
    addresses = [page_path(address).strip("./") for address in naming.addresses]
    spoken = [naming.title, *naming.aliases, *parts_of(naming.title)]
    ranked = [
        (Rank.ID, [entry_id]),
        (Rank.TITLE, [naming.title]),
        (Rank.FORMER_ID, naming.former_ids),
        (Rank.ALIAS, naming.aliases),
        (Rank.FILE, [path.rpartition("/")[2], path, *addresses]),
        (Rank.PART, [*parts_of(naming.title), *(fold(name).replace(" ", "") for name in spoken)]),
        (Rank.ACRONYM, [acronym(name) for name in spoken]),
    ]
    seen = {""}
    for rank, texts in ranked:
        for text in texts:
            if text not in seen:
                seen.add(text)
                yield fold(text), rank.value, text


def by_closeness(typed: str, names: Sequence[Name], folder: str = "") -> list[Name]:
    """Names that fold alike, with the exact spelling first: `σ` is not `Σ`."""

    def distance(name: Name) -> tuple[object, ...]:
        is_loose = name.rank > Rank.FILE
        is_exact = name.text == typed
        file = page_path(name.path).rpartition("/")[2]
        # Obsidian follows a link to the file of that name, whatever other notes call themselves.
        is_file = file == typed or (len(typed) > 2 and file.casefold() == typed.casefold())
        return (
            is_loose,
            not (is_exact and name.rank == Rank.ID),
            not is_file,
            not is_exact,
            name.text.casefold() != typed.casefold(),
            not (is_file and posixpath.dirname(name.path) == folder),
            name.rank,
            posixpath.dirname(name.path) != folder,
            name.path.count("/"),
            name.path,
        )

    return sorted(names, key=distance) if len(names) > 1 else list(names)


def resolve(target: str, source_path: str, lookup: Callable[[str], Sequence[Name]]) -> Name | None:
    """The entry that a link's target means. `lookup` gives the names under a folded key."""
    folder = source_path.rpartition("/")[0]
    for typed, sense in _readings(composed(target.strip()), folder):
        key = fold(typed.rpartition("/")[2] if sense == "end of path" else typed)
        names = [name for name in lookup(key) if name.rank <= Rank.FILE]
        if sense == "path":
            names = [name for name in names if page_path(name.path).casefold() == typed.casefold()]
        elif sense == "end of path":
            ending = f"/{typed}".casefold()
            names = [name for name in names if page_path(name.path).casefold().endswith(ending)]
        if names:
            return by_closeness(typed, names, folder)[0]
    return None


def _readings(
    target: str, folder: str
) -> Iterator[tuple[str, Literal["name", "path", "end of path"]]]:
    """What a target may stand for, the likeliest first. A path is from the root."""
    page = without_fragment(target)
    path = page_path(page)
    if path == page and not page.startswith((".", "/")):
        yield target, "name"
    yield posixpath.normpath(posixpath.join(folder, path)), "path"
    yield path.lstrip("/"), "path"
    yield path, "name"
    if "/" in path.strip("./"):
        yield path.lstrip("./"), "end of path"
    # A site's addresses (/terms/x/) say nothing of its folders, but TCP/IP is no path to IP.
    if path != page or page.startswith((".", "/")):
        yield path.rpartition("/")[2], "name"
