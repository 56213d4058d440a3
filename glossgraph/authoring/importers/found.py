"""What every importer takes and gives."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from glossgraph.markup.comments import Cleaned, Doubt, without_private
from glossgraph.markup.parser import parse
from glossgraph.markup.tree import plain
from glossgraph.source.names import parts_of

# An anchor: in HTML, in Pandoc's braces, as a MyST target, or as an mdBook rule.
ANCHOR = re.compile(
    r"""<(?:a|span) +(?:id|name)=["']([^"']+)["'] */?>(?:</(?:a|span)>)?|\{#([\w.:-]+)\}"""
    r"|^\(([\w.:-]+)\)=$|^r\[([\w.-]+)\]$",
    re.M,
)
_ALSO = re.compile(
    r" *\((?:also(?: known as| called)?|a\.?k\.?a\.?|or|alias|synonyms?)[: ]+([^()]+)\)", re.I
)


def as_title(markdown: str) -> str:
    """A title keeps its maths, and no other markup."""
    return plain(parse("# " + " ".join(markdown.split())).blocks).replace("`", "").strip()


def public_part(source: str) -> Cleaned:
    """A page without its comments. From one that never ends, it goes on as it was typed."""
    public = without_private(source)
    if not public.doubt:
        return public
    rest = source.split("\n")[public.doubt.line + 1 :]
    later = range(public.doubt.line + 1, public.doubt.line + 1 + len(rest))
    text = "\n".join([public.text, *rest])
    return public._replace(text=text, origins=[*public.origins, *later])


class Options(NamedTuple):
    language: str = "en"
    encoding: str = "utf-8"
    term_column: str | None = None
    definition_column: str | None = None
    level: int | None = None
    base_url: str = ""


class Row(NamedTuple):
    """A row of a table. If it was delimited text, `source` is the row as it was typed."""

    line: int
    cells: list[str]
    source: str = ""


@dataclass
class Found:
    """A term. Links in its body, and in `links`, still use the source's own names and anchors."""

    line: int
    title: str
    body: str
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    # A kind of link, and its targets and reasons as they were listed.
    links: list[tuple[str, str]] = field(default_factory=list)
    draft: bool = False
    # The label and address of each chapter of a book that uses it.
    chapters: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Move `(also …)` and a bracketed acronym from the title to the aliases."""
        self.title = " ".join(self.title.split())
        self.anchors.append(self.title)
        for names in _ALSO.findall(self.title):
            self.aliases += [name.strip(" \"“”'") for name in re.split(r"[,;]|\bor\b", names)]
        self.title = _ALSO.sub("", self.title).strip() or self.title
        if len(parts := parts_of(self.title)) == 2:
            self.title = parts[0]
            self.aliases.append(parts[1])
        names = (" ".join(alias.split()) for alias in self.aliases)
        self.aliases = list(dict.fromkeys(name for name in names if name and name != self.title))


@dataclass
class Reading:
    format: str
    terms: list[Found] = field(default_factory=list)
    # What was skipped or changed, by line.
    notes: list[tuple[int, str]] = field(default_factory=list)
    title: str = ""
    # Images that the source carries within itself, by file name.
    files: dict[str, bytes] = field(default_factory=dict)

    def withhold_from(self, doubt: Doubt | None) -> None:
        """What may be within a comment is kept, but as drafts."""
        if doubt:
            self.notes.append((doubt.line + 1, f"{doubt.message}. The terms from here are drafts"))
            for term, following in zip(self.terms, [*self.terms[1:], None], strict=False):
                term.draft |= following is None or following.line > doubt.line + 1
