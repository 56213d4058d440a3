"""Turn the mentions that `check --suggest` finds into links, and change no other byte."""

from collections import defaultdict
from collections.abc import Sequence

from glossgraph.authoring.header_edit import divided
from glossgraph.authoring.importers.ledger import Ledger
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.markup.tree import plain
from glossgraph.model import Mention
from glossgraph.source.reader import read_entry


def link(glossary: Glossary, dry_run: bool = False) -> list[Mention]:
    """Returns the mentions that became links, or would."""
    if not dry_run:
        glossary.require_editable()
    by_path: dict[str, list[Mention]] = defaultdict(list)
    for mention in glossary.mentions():
        by_path[mention.path].append(mention)
    ledger = Ledger(glossary.root)
    made: list[Mention] = []
    for path, mentions in sorted(by_path.items()):
        before = (glossary.root / path).read_bytes()
        if not _is_safe(path, before, mentions):
            mentions = [each for each in mentions if _is_safe(path, before, [each])]
        made += mentions
        if mentions and not dry_run:
            after = _linked(before, mentions)
            write_whole(glossary.root / path, after)
            ledger.note_rewrite(path, before, after)
    if made and not dry_run:
        ledger.save()
        glossary.refresh()
    return made


def _linked(content: bytes, mentions: Sequence[Mention]) -> bytes:
    file = divided(content)
    for mention in sorted(mentions, reverse=True):
        number = mention.line - 1 - len(file.header)
        line, words = file.body[number], mention.words
        bar = "\\|" if line.lstrip("> ").startswith("|") else "|"
        written = words if words == mention.target else f"{mention.target}{bar}{words}"
        end = mention.column + len(words)
        file.body[number] = f"{line[: mention.column]}[[{written}]]{line[end:]}"
    return file.joined()


def _is_safe(path: str, content: bytes, mentions: Sequence[Mention]) -> bool:
    """The entry must read as it did, and have each of the links."""
    before, after = read_entry(path, content), read_entry(path, _linked(content, mentions))
    if not before or not after:
        return False
    readings = [(plain(each.document["blocks"]), each.publication) for each in (before, after)]
    targets = {each.written for each in after.links}
    return readings[0] == readings[1] and all(each.target in targets for each in mentions)
