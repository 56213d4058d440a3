"""Give an entry a new id.

Each step replaces one file whole, and the first records the former id, by which every link still
resolves. So a rename that is cut short breaks nothing, and the same command finishes it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from glossgraph.authoring.header_edit import Value, divided, values_of, with_keys
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.markup.prose import substitute
from glossgraph.model import Entry, WrittenLink
from glossgraph.source.header_text import LINK_KEYS
from glossgraph.source.names import (
    RESERVED_ON_WINDOWS,
    composed,
    id_from,
    page_path,
    without_fragment,
)
from glossgraph.source.reader import read_entry

_VALID_ID = re.compile(r"[^\W_](?:[\w.+-]{0,98}[\w+])?")
_BEFORE_TARGET = r"""(?:[\[{(,:="']|^\s*-\s|^\s)\s*"""
_AFTER_TARGET = r"""\s*(?:[\]}),:|\\"']|\s#|$)"""
_BODY_TARGET = re.compile(
    r"(?P<lead>\[\[ *)(?P<wiki>[^\[\]|\r\n]+?)(?= *(?:\\?\|[^\[\]]*)?\]\])"
    r"|(?P<opening>\]\( *|^ {0,3}\[[^\]^]+\]: *)"
    r"(?:<(?P<angled>[^<>\r\n]+)(?=>)|(?P<bare>(?:[^\s()]|\([^\s()]*\))+))",
    re.M,
)


class Renamed(NamedTuple):
    old_id: str
    new_id: str
    path: str
    links: int
    files: int


def rename(glossary: Glossary, old: str, new: str) -> Renamed:
    glossary.require_editable()
    entry = glossary.entry(old)
    new_id = _free_id(glossary, entry, new)
    file = glossary.root / entry.path
    old_names = {
        id_from(name)
        for name in (entry.id, *entry.former_ids, id_from(entry.id).rpartition("/")[2])
    }
    # A file that is not named after its id stays where it is.
    moves = id_from(file.stem) in old_names and id_from(file.stem) != new_id
    moved = file.with_name(new_id + file.suffix) if moves else file
    if moves and moved.exists():
        raise GlossgraphError(f"{moved} is in the way.")
    # A title that is only the file's name goes with it, unless it is words: `Sample Size`.
    is_untitled = entry.title == file.stem and "title" not in dict(values_of(file.read_bytes()))
    title = "" if is_untitled and entry.title == entry.id else entry.title
    keys: dict[str, Value] = {}
    if entry.id != new_id:
        former_ids = [glossary.identities.lineage(entry.id), *entry.former_ids, entry.id]
        keys["former_ids"] = list(dict.fromkeys(former_ids))
        keys |= {"id": new_id} if not moves or glossary.namings[entry.id].declared_id else {}
        keys |= {"title": title} if is_untitled and title and moves else {}

    def retarget(written: str) -> str:
        page = without_fragment(written)
        stem = page_path(page)
        folder, slash, name = stem.rpartition("/")
        ending = composed(page)[len(stem) :]
        is_title = name.casefold() == entry.title.casefold() and " " in name and name != file.stem
        is_kept_file = "." in ending and id_from(moved.stem) != new_id
        if id_from(name) not in old_names or id_from(name) == new_id or is_title or is_kept_file:
            return written
        return f"{folder}{slash}{new_id}{ending}{written[len(page) :]}"

    incoming = defaultdict(list)
    for link in glossary.written_links():
        if link.target == entry.id and retarget(link.written) != link.written:
            incoming[glossary.root / link.path].append(link)
    # Every new text is made, read back and compared before any file is replaced.
    rewritten = {}
    for path, links in incoming.items():
        with _refusing(path):
            rewritten[path] = _relinked(path, links, retarget, title)
    with _refusing(file):
        with_former_id = with_keys(file.read_bytes(), keys) if keys else b""
        if keys and file in rewritten:
            rewritten[file] = rewritten[file]._replace(
                content=with_keys(rewritten[file].content, keys)
            )
    if keys:
        write_whole(file, with_former_id)
    if moves:
        file.rename(moved)
    changed = {path: each for path, each in rewritten.items() if each.links}
    for path, each in changed.items():
        write_whole(moved if path == file else path, each.content)
    glossary.refresh()
    return Renamed(
        old_id=entry.id if entry.id != new_id else old,
        new_id=new_id,
        path=moved.relative_to(glossary.root).as_posix(),
        links=sum(each.links for each in changed.values()),
        files=len(changed),
    )


def _free_id(glossary: Glossary, entry: Entry, name: str) -> str:
    new_id = id_from(name)
    if (
        not _VALID_ID.fullmatch(new_id)
        or RESERVED_ON_WINDOWS.fullmatch(new_id)
        or new_id in ("index", "readme")
        or new_id.endswith(".md")
    ):
        raise GlossgraphError(f"“{name}” cannot be an id. Use letters, digits and hyphens.")
    if (taken := glossary.find(new_id, entry.path)) and taken.id != entry.id:
        raise GlossgraphError(f"“{new_id}” already names {taken.path}.")
    return new_id


@contextmanager
def _refusing(file: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise GlossgraphError(f"{file}:{error.line}: {error}. Nothing was renamed.") from None


class _Relinked(NamedTuple):
    content: bytes
    links: int


def _relinked(
    path: Path, links: list[WrittenLink], retarget: Callable[[str], str], title: str
) -> _Relinked:
    before = path.read_bytes()
    file = divided(before)
    count = 0
    in_header = Counter((link.line, link.written) for link in links if link.kind != "mentions")
    for (line, written), times in in_header.items():
        # The target stands alone between punctuation, and comes before its reason.
        alone = f"({_BEFORE_TARGET}){re.escape(written)}(?={_AFTER_TARGET})"
        new = retarget(written).replace("\\", "\\\\")
        # In TOML and JSON, only the line of the key is known.
        for number in range(line - 1, len(file.header)):
            file.header[number], made = re.subn(
                alone, rf"\g<1>{new}", file.header[number], count=times
            )
            count, times = count + made, times - made
            if not times:
                break
    mentioned = {link.written for link in links if link.kind == "mentions"}

    def replace(match: re.Match[str]) -> str:
        nonlocal count
        typed = match["wiki"] or match["angled"] or match["bare"]
        written = composed(typed if match["wiki"] else unquote(typed))
        if written not in mentioned:
            return match[0]
        count += 1
        new = retarget(written)
        # A link that reads as the title, which stays, must go on reading so.
        if (
            match["wiki"]
            and typed.casefold() == title.casefold()
            and match.string.startswith("]", match.end())
        ):
            line_start = match.string.rfind("\n", 0, match.start()) + 1
            new += ("\\|" if match.string.startswith("|", line_start) else "|") + typed
        return match[0].removesuffix(typed) + (new.replace(" ", "%20") if match["bare"] else new)

    body = substitute(_BODY_TARGET, replace, "".join(file.body))
    after = file._replace(body=[body]).joined()
    if _apart_from_links(path, before) != _apart_from_links(path, after):
        raise BadInput(links[0].line, "this link cannot be changed safely; change it by hand")
    return _Relinked(after, count)


def _apart_from_links(path: Path, content: bytes) -> object:
    """All that must read the same once the targets of some links have changed."""
    entry = read_entry(path.name, content)
    others = [pair for pair in values_of(content) if pair[0] not in LINK_KEYS]
    reasons = entry and [
        (link.kind, link.reason) for link in entry.links if link.kind != "mentions"
    ]
    return others, reasons, entry and (entry.publication, entry.document["example"])
