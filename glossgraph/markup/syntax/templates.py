"""The template tags of Hugo, Jekyll, MkDocs, MDN and Obsidian's Templater.

Those that stand for a link, an image or a piece of text are expanded. The rest need the author's
own site to mean anything, so they are left out and reported.
"""

import re
from typing import NamedTuple

from markdown_it.helpers import parseLinkDestination
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from glossgraph.markup.syntax.lines import start_of, text_of

# {{1, 2}, {3}} is a set, and {{c1::word}} is a cloze. A tag has a mark, a quote or a name first.
_STARTS_AS_A_TAG = r"(?:[<%-]|(?= *[.'\"]| *[^\W\d][\w.]+(?:[ (|}]|:(?!:))))"
_IN_BRACES = r"\{\{" + _STARTS_AS_A_TAG + r"(?:(?!\{\{|\}\}).){1,999}\}\}"
_LIQUID = r"\{%(?:(?!\{%|%\}).){1,999}%\}"
_TEMPLATER = r"<%(?:(?!<%|%>).){1,999}%>"
_MKDOCS_LINE = r"^--8<--[^\n]*|^\[TOC\]$"
TAG = re.compile(f"{_IN_BRACES}|{_LIQUID}|{_TEMPLATER}|{_MKDOCS_LINE}", re.S | re.M)
_ARGUMENT = re.compile(r"""(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|([^\s,()"'|]+))""")
_ADDRESS = re.compile(rf"(?:[^\s(){{]|{TAG.pattern})++", re.S)
_RAW_END = re.compile(r"\{%-?\s*endraw\s*-?%\}")
_HIGHLIGHT = re.compile(r"\{(?:%-?|\{[<%])\s*(/|end)?highlight\b *\"?([\w+-]*)[^{}]*\}+")
_PAGE_TAGS = ("ref", "relref", "link", "post_url")


class Expansion(NamedTuple):
    """`kind` is text, code, ref or image; or nothing, for a tag that is not understood."""

    kind: str = ""
    text: str = ""
    target: str = ""


def expand(tag: str) -> Expansion:
    found = [(key, "".join(value)) for key, *value in _ARGUMENT.findall(tag.strip("{}<>%- "))]
    named = {key.lower(): value for key, value in found if key}
    name, *given = [value for key, value in found if not key] or [""]
    name = name.lower()
    label = named.get("text") or named.get("title") or named.get("caption", "")
    if name in _PAGE_TAGS and (target := named.get("path") or "".join(given[:1])):
        return Expansion("ref", target, target)
    if name in ("figure", "img", "image") and "src" in named:
        return Expansion("image", named.get("alt") or label, named["src"])
    if name in ("term", "glossary", "glossary_tooltip"):
        target = named.get("id") or named.get("term_id") or "".join(given[:1])
        if target:
            return Expansion("ref", label or "".join(given[1:2]) or target, target)
    if re.search(r"xref$|element$|^http(?:header|method|status)$|^svgattr$", name) and given:
        return Expansion("code", "".join(given[1:2]) or given[0])
    return Expansion("text", named["text"]) if "text" in named else Expansion()


def template_tag(state: StateInline, silent: bool) -> bool:
    tag = TAG.match(state.src, state.pos, state.posMax)
    if not tag:
        return False
    word, end, literal = tag[0].strip("{}%- "), tag.end(), ""
    if word == "raw" and not state.env.get("raw_runs_on"):
        closing = _RAW_END.search(state.src, end, state.posMax)
        state.env["raw_runs_on"] = closing is None
        if closing:
            literal, end = state.src[end : closing.start()], closing.end()
    state.pos = end
    if not silent and word not in ("raw", "endraw", "[TOC]"):
        state.push("template", "", 0).content = tag[0]
    elif not silent and literal:
        state.push("text", "", 0).content = literal
    return True


def highlighted_code(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Jekyll's and Hugo's own fence."""
    opening = _HIGHLIGHT.fullmatch(state.src, start_of(state, first), state.eMarks[first])
    if not opening or opening[1] or state.is_code_block(first):
        return False
    for last in range(first + 1, end):
        if closing := _HIGHLIGHT.fullmatch(text_of(state, last)):
            break
    else:
        return False
    if closing[1] and not silent:
        token = state.push("fence", "code", 0)
        token.info, token.map = opening[2], [first, last + 1]
        token.content = state.getLines(first + 1, last, state.sCount[first], True)
        state.line = last + 1
    return bool(closing[1])


def link_destination(source: str, start: int, end: int) -> object:
    """markdown-it's own reading, unless the address has tags, whose spaces would end it."""
    result = parseLinkDestination(source, start, end)
    if "{" in result.str and (address := _ADDRESS.match(source, start, end)):
        result.ok, result.pos = True, address.end()
        result.str = TAG.sub(lambda tag: _as_address(tag[0]), address[0])
    return result


def _as_address(tag: str) -> str:
    """A page's name, a quoted path, or nothing for the site's own root."""
    quoted = re.match(r"""\{\{-? *["']([^"']*)""", tag)
    return quoted[1] if quoted else expand(tag).target
