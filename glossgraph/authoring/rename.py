"""Give an entry a new id.

Each step replaces one file whole, and the first records the former id, by which every link still
resolves. So a rename that is cut short breaks nothing, and the same command finishes it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from glossgraph.authoring.entry_text import flow_list, scalar
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.index.queries import WrittenLink
from glossgraph.markup.prose import substitute
from glossgraph.markup.regions import lines_of
from glossgraph.source.files import decode
from glossgraph.source.front_matter import locate
from glossgraph.source.header_text import KEY_LINE, key_name
from glossgraph.source.names import (
    RESERVED_ON_WINDOWS,
    composed,
    id_from,
    page_path,
    without_fragment,
)

_VALID_ID = re.compile(r"[^\W_](?:[\w.+-]{0,98}[\w+])?")
_BEFORE_TARGET = r"""(?:[\[{(,:"']|^\s*-\s|^\s)\s*"""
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
    entry, new_id = glossary.entry(old), id_from(new)
    if (
        not _VALID_ID.fullmatch(new_id)
        or RESERVED_ON_WINDOWS.fullmatch(new_id)
        or new_id in ("index", "readme")
        or new_id.endswith(".md")
    ):
        raise GlossgraphError(f"“{new}” cannot be an id. Use letters, digits and hyphens.")
    if (taken := glossary.index.find(new_id, entry.path)) and taken.id != entry.id:
        raise GlossgraphError(f"“{new_id}” already names {taken.path}.")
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
    is_untitled = (
        entry.title == file.stem and "title" not in glossary.index.document(entry.id)["lines"]
    )
    title = "" if is_untitled and entry.title == entry.id else entry.title
    if entry.id != new_id:
        declares = not moves or bool(glossary.index.namings()[entry.id].declared_id)
        keys = {"former_ids": flow_list(list(dict.fromkeys([*entry.former_ids, entry.id])))}
        keys |= {"id": scalar(new_id)} if declares else {}
        keys |= {"title": scalar(title)} if is_untitled and title and moves else {}
        write_whole(file, _with_keys(file.read_bytes(), keys))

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

    glossary.refresh()  # The new keys have moved the entry's own lines.
    current = glossary.term(entry.path).id
    incoming = defaultdict(list)
    for link in glossary.index.written_links():
        if link.target == current and retarget(link.written) != link.written:
            incoming[moved if link.path == entry.path else glossary.root / link.path].append(link)
    if moves:
        file.rename(moved)
    counts = [_rewrite(path, links, retarget, title) for path, links in incoming.items()]
    glossary.refresh()
    path = moved.relative_to(glossary.root).as_posix()
    return Renamed(
        entry.id if entry.id != new_id else old, new_id, path, sum(counts), sum(map(bool, counts))
    )


def _divided(content: bytes) -> tuple[str, list[str], int]:
    """A file's byte-order mark, its lines as they are, and how many belong to the front matter."""
    text = decode(content)
    raw = content.decode()
    mark = "\ufeff" if raw.startswith("\ufeff") else ""
    return mark, lines_of(raw[len(mark) :]), len(lines_of(text[: locate(text).body_start]))


def _with_keys(content: bytes, keys: dict[str, str]) -> str:
    mark, lines, header_length = _divided(content)
    ending = lines[0][len(lines[0].rstrip("\r\n")) :] if lines else ""
    ending = ending or "\n"
    header = lines[:header_length] or [f"---{ending}"] * 2
    kept, key = [], ""
    for line in header[:-1]:
        if top := KEY_LINE.match(line.rstrip()):
            key = key_name(top["key"])
        if key not in keys or line.lstrip().startswith("#") or not line.strip():
            kept.append(line)
    added = [f"{key}: {value}{ending}" for key, value in keys.items()]
    return "".join([mark, *kept, *added, header[-1], *lines[header_length:]])


def _rewrite(
    file: Path, links: list[WrittenLink], retarget: Callable[[str], str], title: str
) -> int:
    mark, lines, header_length = _divided(file.read_bytes())
    count = 0
    in_header = Counter((link.line, link.written) for link in links if link.kind != "mentions")
    for (line, written), times in in_header.items():
        # The target stands alone between YAML's punctuation, and comes before its reason.
        alone = f"({_BEFORE_TARGET}){re.escape(written)}(?={_AFTER_TARGET})"
        new = retarget(written).replace("\\", "\\\\")
        lines[line - 1], made = re.subn(alone, rf"\g<1>{new}", lines[line - 1], count=times)
        count += made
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

    body = substitute(_BODY_TARGET, replace, "".join(lines[header_length:]))
    if count:
        write_whole(file, "".join([mark, *lines[:header_length], body]))
    return count
