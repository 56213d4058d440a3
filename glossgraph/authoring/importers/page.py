"""A markdown page of terms, in whichever way it sets them out."""

import re
from typing import Any

from markdown_it.common.utils import normalizeReference

from glossgraph.authoring.importers import headings, lists
from glossgraph.authoring.importers.closing_lines import take_links
from glossgraph.authoring.importers.found import (
    ANCHOR,
    Found,
    Options,
    Reading,
    as_title,
    public_part,
)
from glossgraph.authoring.importers.table import read_rows
from glossgraph.errors import BadInput
from glossgraph.markup.html_source import to_markdown
from glossgraph.markup.prose import substitute
from glossgraph.markup.syntax.markdown import tokenize
from glossgraph.source.front_matter import locate, read_front_matter
from glossgraph.source.publishing import has_stray_mark, read_publication

_REFERENCE_LINK = re.compile(r"(?<![\[\]\\])\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?![(\]]))")
_HTML_HEADING = re.compile(r"^<h([1-6])\b[^<>]*>.+</h\1> *$", re.M | re.I)
# Links and images in HTML must be seen for what they are, to be relinked and copied.
_HTML_LINK = re.compile(r"""<img\b(?:[^<>"]|"[^"]*")*>|<a [^<>]*\bhref=[^<>]*>[^<]*</a>""", re.I)
_DEFINITION = re.compile(r"^ {0,3}\[(?!\^)[^\]]+\]: +\S+.*\n?", re.M)
_FOOTNOTE = re.compile(r"^(\[\^[^\]]+\]):.*(?:\n {4}.*)*\n?", re.M)
_CLOSING_RULE = re.compile(r"(?:\n[ \t]*\n|\A\s*+)(?:-{3,}|\*{3,}|_{3,})\s*\Z")
_NO_TERMS = (
    "no terms were found; give each a heading such as “## Term”, or write them as a definition "
    "list, in bold at the start of lines, or in a table"
)


def read_page(source: str, options: Options) -> Reading:
    is_draft = _is_draft(source)
    source = substitute(_HTML_HEADING, lambda tag: to_markdown(tag[0]), _without_header(source))
    public = public_part(source)
    environment: dict[str, Any] = {}
    tokens = tokenize(public.text, environment)
    lines = public.text.split("\n")
    found = headings.read_headings(tokens, source, public, options.level)
    name, listed = max(lists.listed_terms(tokens, lines).items(), key=lambda way: _count(way[1]))
    rows = lists.table_rows(tokens)
    # Terms under headings have bold labels and tables of their own, but seldom so many.
    headed = sum(len(term.title) > 1 for term in found.terms)
    needed = 2 * headed + (headed > 1)
    reading = found
    if not options.level and _count(listed) >= max(needed, len(rows) - 1, 1):
        reading = Reading(name, title=found.title)
        topics = {each.topic for each in listed}
        for line, written, text, topic in listed:
            tags = [as_title(topic)] if len(topics) > 1 and len(topic) > 3 else []
            anchors = ["".join(groups) for groups in ANCHOR.findall(written)]
            title, *aliases = map(as_title, written.split("\n"))
            place = public.source_line(line) + 1
            reading.terms.append(Found(place, title.rstrip(":"), text, aliases, tags, anchors))
    elif not options.level and len(rows) - 1 >= max(needed, 1):
        reading = read_rows(rows, options, is_markdown=True)
        reading.title = found.title
    if not reading.terms:
        raise BadInput(1, _NO_TERMS)
    reading.withhold_from(public.doubt)
    footnotes = {match[1]: match[0] for match in _FOOTNOTE.finditer(public.text)}
    for term in reading.terms:
        term.body, links = take_links(
            _tidy(term.body, environment.get("references", {}), footnotes)
        )
        term.links += links
        term.draft |= is_draft
    return reading


def _is_draft(source: str) -> bool:
    try:
        return bool(read_publication(read_front_matter(source, locate(source)).pairs, []).withheld)
    except BadInput:
        return has_stray_mark(source[:2000])


def _count(listed: list[lists.Listed]) -> int:
    return len({each.name for each in listed})


def _without_header(source: str) -> str:
    """A page that only starts with a rule has none."""
    try:
        body_start = locate(source).body_start
    except BadInput:
        return source
    return "\n" * source.count("\n", 0, body_start) + source[body_start:]


def _tidy(text: str, references: dict[str, Any], footnotes: dict[str, str]) -> str:
    """Make a term's text stand alone: its links and footnotes may be defined anywhere."""

    def inline(match: re.Match[str]) -> str:
        known = references.get(normalizeReference(match[2] or match[1]))
        return f"[{match[1]}](<{known['href']}>)" if known else match[0]

    for pattern in (_DEFINITION, _FOOTNOTE, ANCHOR):
        text = substitute(pattern, lambda _: "", text)
    text = substitute(_HTML_LINK, lambda tag: to_markdown(tag[0]), text)
    text = _CLOSING_RULE.sub("", substitute(_REFERENCE_LINK, inline, text) if references else text)
    marks = dict.fromkeys(re.findall(r"\[\^[^\]]+\]", text))
    used = [footnotes[mark] for mark in marks if mark in footnotes]
    return "\n\n".join([text.strip("\n").rstrip(), *used]).strip("\n")
