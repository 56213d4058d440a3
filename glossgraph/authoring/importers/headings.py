"""A page with a heading for each term."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

from glossgraph.authoring.importers.found import ANCHOR, Found, Reading, as_title
from glossgraph.markup.comments import Cleaned, without_private
from glossgraph.markup.inlines import content_of
from glossgraph.source.names import fold

_NOT_TERMS = {"bibliography", "contents", "table of contents", "further reading"}
# These may be terms among terms, but not before the first or after the last.
_FRAME = re.compile(
    r"(?:(?:about )?the )?authors?|references|sources|comments|definitions|terms|glossary|preface"
    r"|introduction|acknowledge?ments|(?:about|motivation for|how to use) (?:this|these|the) .*"
    r"|motivation(?: for .*)?|(?:get in touch|contact|want to work together|why (?:learn|a gl)).*"
)


class _Heading(NamedTuple):
    """It takes up the source's lines from `start` to just before `end`, counting from 0."""

    start: int
    end: int
    level: int
    text: str


class _Section(NamedTuple):
    line: int
    level: int
    title: str
    anchors: list[str]
    heading: str
    text: str


def read_headings(
    tokens: Sequence[Token], source: str, public: Cleaned, level: int | None
) -> Reading:
    """The `tokens` are those of the `public` text. Terms keep the comments of the `source`."""
    sections = _sections(tokens, source, public)
    if [each.level for each in sections[1:]] in ([], [1]):
        return Reading("", title=sections[-1].title)
    frame = _frame(sections)
    level = level or _term_level([each for each in sections[1:] if each.line not in frame])
    reading = Reading(f"a page with terms at heading level {level}")
    shown = set(public.origins)
    reading.notes += [
        (number + 1, "skipped this heading, which is within a comment")
        for number, line in enumerate(source.split("\n") if shown else ())
        if re.match(r"#+ ", line) and number not in shown
    ]
    gathered: list[tuple[_Section, str]] = []
    topic, is_open = "", False
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        heads_others = following is not None and section.level < following.level <= level
        is_title = section is sections[1] and section.level < level
        if section.level > level and is_open:
            last, its_topic = gathered.pop()
            gathered.append(
                (last._replace(text=f"{last.text}\n{section.heading}\n{section.text}"), its_topic)
            )
            continue
        has_text = _has_text(section)
        if not section.title or section.line in frame:
            is_open = False
        elif section.level == level:
            # A bare letter only divides the alphabet.
            is_open = has_text or len(section.title) > 1
        else:
            # Among the terms, this is one whose heading was given the wrong level.
            is_open = has_text and not heads_others and not is_title and bool(gathered)
        if is_open:
            gathered.append((section, topic if section.level >= level else ""))
            continue
        if is_title and section.level == 1:
            reading.title = section.title
        elif heads_others:
            topic = section.title if len(section.title) > 3 else ""
        if has_text:
            where = f"under “{section.title}”" if section.title else "above the first heading"
            reading.notes.append((section.line, f"skipped the text {where}, which is not a term's"))
    if (deeper := sum(each.level > level for each in sections)) >= len(gathered) > 0:
        advice = f"kept {deeper} deeper headings within the terms; if they are terms, give --level"
        reading.notes.append((1, advice))
    has_topics = len({topic for _, topic in gathered}) > 1
    for section, topic in gathered:
        tags = [topic] if has_topics and topic else []
        reading.terms.append(
            Found(section.line, section.title, section.text, [], tags, section.anchors)
        )
    return reading


def _has_text(section: _Section) -> bool:
    """More than anchors, rules and the definitions of links."""
    text = re.sub(r"(?m)^ {0,3}\[[^\]]+\]: .*", "", ANCHOR.sub("", section.text))
    return bool(without_private(text).text.strip(" \n\t-*_"))


def _sections(tokens: Sequence[Token], source: str, public: Cleaned) -> list[_Section]:
    """The text before any heading, then each heading with its own text."""
    headings = [_Heading(start=0, end=0, level=0, text="")]
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            start, last = map(public.source_line, (token.map[0], token.map[1] - 1))
            level = int(token.tag.removeprefix("h"))
            headings.append(_Heading(start, last + 1, level, content_of(tokens[index + 1])))
    lines = source.split("\n")
    ends = [each.start for each in headings[1:]] + [len(lines)]
    return [_section(heading, lines, end) for heading, end in zip(headings, ends, strict=True)]


def _section(heading: _Heading, lines: Sequence[str], end: int) -> _Section:
    # An anchor may stand in the heading, or alone just above it.
    above = lines[max(heading.start - 2, 0) : heading.start]
    before = next((line for line in reversed(above) if line.strip()), "")
    marked = f"{before}\n{heading.text}" if ANCHOR.fullmatch(before.strip()) else heading.text
    return _Section(
        line=heading.start + 1,
        level=heading.level,
        title=as_title(heading.text).rstrip(":"),
        anchors=["".join(groups) for groups in ANCHOR.findall(marked)],
        heading="\n".join(lines[heading.start : heading.end]),
        text="\n".join(lines[heading.end : end]),
    )


def _frame(sections: list[_Section]) -> set[int]:
    """The lines of the headings that are about the glossary, such as a preface."""
    frame = {each.line for each in sections if fold(each.title) in _NOT_TERMS}
    usual = Counter(each.level for each in sections[1:]).most_common(1)[0][0]
    peers = [each for each in sections[1:] if each.level == usual]
    bold = {each.line for each in peers if "**" in each.heading}
    # Where the terms are in bold, the plain headings before and after them are something else.
    others = [each for each in peers if not _FRAME.fullmatch(fold(each.title))]
    is_bold_habit = len(bold) > 1 and 3 * len(bold) >= 2 * len(others)
    for inwards in (sections[1:], sections[:0:-1]):
        for section in inwards:
            if is_bold_habit and section.level == usual:
                is_frame = section.line not in bold
            else:
                is_frame = bool(_FRAME.fullmatch(fold(section.title)))
            if is_frame:
                frame.add(section.line)
            elif section.level == usual and section.line not in frame:
                break
    return frame if len(frame) < len(sections) - 1 else set()


def _term_level(sections: list[_Section]) -> int:
    """The shallowest level whose headings have text of their own, unless they group many more."""
    named = Counter(
        level for level, _ in {(each.level, each.title) for each in sections if each.text.strip()}
    )
    total = Counter(each.level for each in sections)
    for level in sorted(named):
        # The same few headings again and again, such as Definition and Example, divide each term.
        above = [other for other in total if other < level and total[other] > 1]
        titles = {each.title for each in sections if each.level == level}
        if above and 2 * len(titles) <= total[level]:
            return max(above)
        deeper = max((count for other, count in named.items() if other > level), default=0)
        is_title = total[level] == 1 and sections[0].level == level
        most_have_text = 2 * named[level] > total[level]
        groups_many_more = deeper >= 2 * named[level]
        if not deeper or (most_have_text and not is_title and not groups_many_more):
            return level
    return max(total)
