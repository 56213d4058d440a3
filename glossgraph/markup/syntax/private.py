"""Every way to mark text as not for readers. `comments.py` cuts out what these rules find."""

import re
from functools import lru_cache
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from glossgraph.markup.syntax.lines import start_of

# A box, class or shortcode of one of these names is for its author alone.
PRIVATE_NAMES = "comment|private|hidden|hide|secret|confidential|draft|instructors?(?:-only)?"

_LIQUID_BLOCKS = "comment|if|unless|case|capture|for"
_HIDING_ATTRIBUTE = (
    r"""\shidden(?=[\s=/>])|display\s*:\s*none|visibility\s*:\s*hidden"""
    rf"""|\sclass=["'](?:[^"'<>]*\s)?(?:{PRIVATE_NAMES}|d-none|content-hidden)["'\s]"""
)


class Form(NamedTuple):
    opening: str
    # NAME stands for what the opening's group matched.
    closing: str
    # What opens an inner pair, in a form that nests.
    reopening: str = ""


# The rule for a form is tried only where a text has one of these.
FIRST_CHARACTERS = "<%{[+"
_FORMS = [
    # Word processors turn the two hyphens into a dash.
    Form(r"<!(?:--|[–—])", r"(?:--|[–—])!?>"),
    Form(r"%%", r"%%"),
    # A condition cannot be worked out here, so what it guards may be a secret.
    Form(
        rf"\{{%-?\s*({_LIQUID_BLOCKS})\b", r"\{%-?\s*endNAME\s*-?%\}", reopening=r"\{%-?\s*NAME\b"
    ),
    Form(r"\{%-?\s*#", r"%\}"),
    Form(r"\{\{-?\s*/\*", r"\*/\s*-?\}\}"),
    Form(
        rf"\{{\{{[<%]\s*({PRIVATE_NAMES})(?![\w-])",
        r"\{\{[<%]\s*/\s*NAME\s*[>%]\}\}",
        reopening=r"\{\{[<%]\s*NAME(?![\w-])",
    ),
    # A MyST cell of text that its tags remove, up to the next cell.
    Form(r"\+\+\+ *\{[^\n]{0,200}remove[-_]cell", r"(?=^\+\+\+|^```+\{code-cell)|\Z"),
    Form(r"\{::comment\}", r"\{:/(?:comment)?\}"),
    Form(r"\{#-?\s(?!of\b)", r"#\}"),
    Form(r"\{/\*", r"\*/\}"),
    Form(r"\{>>", r"<<\}"),
    Form(rf"<(?:img|hr|br|input)\b[^<>]{{0,999}}?(?:{_HIDING_ATTRIBUTE})", r">"),
    Form(
        rf"<([a-z]\w*)(?=\s)[^<>]{{0,999}}?(?:{_HIDING_ATTRIBUTE})",
        r"</NAME\s*>",
        reopening=r"<NAME(?=[\s>])",
    ),
    # A link that leads nowhere and is never used: [//]: # (the oldest comment in markdown).
    Form(r"\[[^\[\]\n]{0,40}\]: *(?:#|<>) +\(", r"\) *$"),
    Form(r"""\[[^\[\]\n]{0,40}\]: *(?:#|<>) +(["'])""", r"NAME *$"),
]
_COMPILED = [(re.compile(form.opening, re.I), form) for form in _FORMS]
OPENING = re.compile(
    rf"(?=[{re.escape(FIRST_CHARACTERS)}])(?<!\\)(?:{'|'.join(f.opening for f in _FORMS)})", re.I
)
_MYST_COMMENT = re.compile(r"%(?!%)")
_CONDITION = re.compile(r"""(when|unless)-(\w+)\s*=\s*["']?([\w:.-]*)""")
_HIDING_CLASS = re.compile(
    rf"(?:^|[\s{{:.])(?:{PRIVATE_NAMES}|notes|content-hidden|d-none)(?![\w-])"
)
_HIDING_OPTION = re.compile(
    r"^\s*(?:(?:#|//)\|\s*(?:include|echo)\s*:\s*false|:(?:tags|class):.*\bremove[-_](?:cell|input))"
    r"|^:hidden:|\A\{.*\b(?:include|echo)\s*=\s*F",
    re.I | re.M,
)


class Endings:
    """Finds where the private stretches of one text end."""

    def __init__(self, source: str) -> None:
        self._source = source
        # Looking again for a closing mark that is not there would take quadratic time.
        self._never_closed: set[Form] = set()

    def after(self, start: int) -> int | None:
        """The end of the stretch that opens at `start`; None if its marks do not pair up."""
        for pattern, form in _COMPILED:
            if opening := pattern.match(self._source, start):
                return None if form in self._never_closed else self._closed(form, opening)
        return None

    def _closed(self, form: Form, opening: re.Match[str]) -> int | None:
        depth = 1
        for mark in _marks(form, "".join(opening.groups())).finditer(self._source, opening.end()):
            depth += -1 if mark["closing"] else 1
            if not depth:
                return mark.end()
        self._never_closed.add(form)
        return None


@lru_cache(maxsize=256)
def _marks(form: Form, name: str) -> re.Pattern[str]:
    marks = "|".join(filter(None, [f"(?P<closing>{form.closing})", form.reopening]))
    return re.compile(marks.replace("NAME", re.escape(name)), re.I | re.M)


def hides(attributes: str) -> bool:
    """Whether a Pandoc class keeps its element off a web page."""
    if re.search(r"display *: *none", attributes):
        return True
    if not re.search(r"\bcontent-(?:hidden|visible)\b", attributes):
        classes = re.sub(r"""\bclass=["']?([\w -]*)["']?""", r" \1 ", attributes)
        return bool(_HIDING_CLASS.search(re.sub(r""""[^"]*"|'[^']*'""", "", classes).lower()))
    conditions = _CONDITION.findall(attributes)
    if any(subject != "format" for _, subject, _ in conditions):
        return True  # Profiles and metadata are not known here.
    holds = all((test == "when") == value.startswith("html") for test, _, value in conditions)
    return holds == ("content-hidden" in attributes)


def hides_cell(info: str, content: str) -> bool:
    """Whether a code cell asks Quarto, knitr or MyST not to show it."""
    return info.startswith("{") and (
        hides(info) or bool(_HIDING_OPTION.search(f"{info}\n{content}"))
    )


def _endings(state: StateBlock | StateInline) -> Endings:
    known: dict[str, Endings] = state.env.setdefault("endings", {})
    return known.setdefault(state.src, Endings(state.src))


def inline_comment(state: StateInline, silent: bool) -> bool:
    """Takes a comment whole, so that a backtick within it opens no code."""
    if not OPENING.match(state.src, state.pos):
        return False
    end = _endings(state).after(state.pos)
    if end is None or end > state.posMax:
        return False
    if not silent:
        state.push("comment", "", 0).meta["span"] = (state.pos, end)
    state.pos = end
    return True


def block_comment(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A comment from the start of a line, which may run over any number of blocks."""
    start = start_of(state, first)
    if state.src[start : start + 1] not in FIRST_CHARACTERS or state.is_code_block(first):
        return False
    if _MYST_COMMENT.match(state.src, start):
        if not silent:
            state.push("line_comment", "", 0).map = [first, first + 1]
            state.line = first + 1
        return True
    closed = _endings(state).after(start) if OPENING.match(state.src, start) else None
    if closed is None or silent:
        return closed is not None
    last = first + state.src.count("\n", start, closed)
    has_more = last < end and bool(state.src[closed : state.eMarks[last]].strip())
    if last >= end or (has_more and last == first):
        return False
    token = state.push("comment", "", 0)
    token.map, token.content = [first, last + 1], state.src[start:closed]
    state.line = last + (not has_more)
    if has_more:  # The rest of the last line starts a block of its own.
        state.bMarks[last], state.tShift[last], state.sCount[last] = closed, 0, state.blkIndent
    return True
