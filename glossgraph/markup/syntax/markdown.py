"""The one parser, put together."""

import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from glossgraph.markup.syntax import boxes, maths, notes, private, tags, templates
from glossgraph.markup.syntax.lines import INTERRUPTS
from glossgraph.markup.tree import DOLLAR_MATH, is_web_address

InlineRule = Callable[[StateInline, bool], bool]
BlockRule = Callable[[StateBlock, int, int, bool], bool]

# Stands in for a `|` inside maths or a wikilink while tables are cut into cells. Control
# characters are gone from the text by then, so no author can have typed it.
PIPE = "\x01"

_PIPE_HOLDERS = re.compile(rf"{DOLLAR_MATH}|{maths.ROUND_MATH}|{notes.WIKILINK}")
_PLAIN_TEXT = re.compile(r"[^\n\\`*_~\[\]!<&$=^%{]+")
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]*:", re.I)
# Links that start another program, such as obsidian://open. Their words are still worth showing.
_APPLICATION = re.compile(r"(?!javascript|vbscript|data)[a-z][a-z0-9+.-]*://|tel:", re.I)

# Each rule is tried only at the characters that can start it.
_INLINE_RULES: dict[str, list[InlineRule]] = {
    "$": [maths.inline_maths],
    "\\": [maths.inline_maths],
    "[": [notes.wikilink, notes.span, templates.template_tag],
    "!": [notes.wikilink],
    "<": [tags.html_tag, templates.template_tag],
    "=": [notes.highlight],
    "^": [notes.block_id, notes.script],
    "~": [notes.script],
    "*": [notes.unspaced_bold],
    "{": [templates.template_tag, notes.role_or_attributes],
}
_BLOCK_RULES: dict[str, list[BlockRule]] = {
    "$": [maths.display_maths],
    "\\": [maths.display_maths],
    ":": [boxes.directive, boxes.div],
    "<": [tags.html_structure],
    "{": [templates.highlighted_code, notes.unseen_line],
    "/": [boxes.div],
    **{mark: [boxes.directive] for mark in "`~"},
    **{mark: [boxes.admonition] for mark in "!?="},
    **{mark: [notes.unseen_line] for mark in "(+^*-"},
}


def tokenize(source: str, environment: dict[str, Any] | None = None) -> list[Token]:
    """The tokens of text that has no comments left in it."""
    return _parser(reads_comments=False).parse(hide_pipes(source), environment)


def tokenize_with_comments(source: str) -> list[Token]:
    return _parser(reads_comments=True).parse(hide_pipes(source))


def hide_pipes(source: str) -> str:
    if "|" not in source:
        return source
    return "\n".join(
        _PIPE_HOLDERS.sub(lambda match: match[0].replace("|", PIPE), line) if "|" in line else line
        for line in source.split("\n")
    )


def _text(state: StateInline, silent: bool) -> bool:
    """The stock rule stops at every hyphen and colon, for plugins that we do not use."""
    if state.src.startswith("--8<--", state.pos) and templates.template_tag(state, silent):
        return True
    run = _PLAIN_TEXT.match(state.src, state.pos, state.posMax)
    if run and not silent:
        state.pending += run[0]
    state.pos = run.end() if run else state.pos
    return run is not None


def _code_span(state: StateInline, silent: bool) -> bool:
    """The stock rule, made to say where the code is."""
    start, count = state.pos, len(state.tokens)
    if not backtick(state, silent):
        return False
    if len(state.tokens) > count and state.tokens[-1].type == "code_inline":
        state.tokens[-1].meta["span"] = (start, state.pos)
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    return any(rule(state, silent) for rule in _INLINE_RULES.get(state.src[state.pos], ()))


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    for rule in _BLOCK_RULES.get(state.src[start : start + 1], ()):
        if rule(state, line, end, silent):
            return True
    return notes.property_line(state, line, end, silent)


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url  # Targets are names as often as addresses; each renderer does its escaping.

    def validateLink(self, url: str) -> bool:
        return is_web_address(url) or not _SCHEME.match(url) or bool(_APPLICATION.match(url))


@cache
def _parser(reads_comments: bool) -> MarkdownIt:
    markdown = _Markdown("js-default", {"maxNesting": 40})
    markdown.disable(["html_block", "html_inline", "linkify", "replacements", "smartquotes"])
    markdown.use(footnote_plugin).use(deflist_plugin)
    markdown.helpers = SimpleNamespace(  # type: ignore[assignment]
        **vars(helpers) | {"parseLinkDestination": templates.link_destination}
    )
    markdown.inline.ruler.at("text", _text)
    markdown.inline.ruler.at("backticks", _code_span)
    markdown.inline.ruler.after("text", "dialects", _inline)
    markdown.block.ruler.before("table", "dialects", _block, INTERRUPTS)
    if reads_comments:
        markdown.inline.ruler.after("text", "comment", private.inline_comment)
        markdown.block.ruler.before("dialects", "comment", private.block_comment, INTERRUPTS)
    return markdown
