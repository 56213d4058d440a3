"""What a note says about being published, in any tool's words. Doubt withholds it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import yaml

from glossgraph.errors import BadInput
from glossgraph.model import Publication
from glossgraph.source.front_matter import Pair

_YES, _NO = ("true", "yes", "on", "1", "y", "t"), ("false", "no", "off", "0", "n", "f")
_NULLS = ("", "~", "null")
# Keys are compared without their case, punctuation or a leading “is”.
_HIDING = (
    "draft",
    "private",
    "secret",
    "confidential",
    "unpublished",
    "hidden",
    "unlisted",
    "headless",
    "password",
    "wip",
    "nopublish",
)
_OPTING_IN = ("publish", "dgpublish", "share", "public")
_SHOWING = (*_OPTING_IN, "published", "visible")
# Themes have their own `hidden` and `share`, as for a cover image, so those count at the top only.
_AT_ANY_DEPTH = ("draft", "private", "secret", "confidential", "publish", "published", "render")
_STATES = ("status", "state", "visibility", "access", "render")
_HIDING_STATES = re.compile(r"\W*(?:draft|private|secret|confidential|hidden|unpublished|never)\b")
# The first of these that is given is the day on which Hugo and Jekyll publish a page.
_OPENING_DATES = ("publishdate", "pubdate", "publishon", "publishat", "published", "date")
_CLOSING_DATES = ("expirydate", "unpublishdate")
_PRIVATE_TAG = re.compile(
    r"#?(?:status/)?(?:draft|private|secret|confidential|no-?publish"
    r"|非公開|下書き|草稿|私密|비공개|초안|черновик|личное)(?:/.*)?"
)
_STRAY_MARK = re.compile(
    r"""^[ \t"'{+–—-]{0,40}(?:is.?)?"""
    rf"(?:{'|'.join(_HIDING + _SHOWING)}|dg-publish)"
    r"""["']? *[:=]+ *["']?(?:true|false|yes|no)["']?[ ,}+–—-]*(?:$|["#])"""
    r"|\[(?:draft|private):: *true\]",
    re.I | re.M,
)


class _Mark(NamedTuple):
    key: str
    written: str
    value: str
    line: int


def is_publishing_key(key: str) -> bool:
    return _meaning(key) in (*_HIDING, *_SHOWING, *_STATES, *_OPENING_DATES, *_CLOSING_DATES)


def read_publication(pairs: Sequence[Pair], warnings: list[tuple[int, str]]) -> Publication:
    """Adds to `warnings` the slips in spelling that it takes for a mark."""
    marks = list(_marks(pairs, is_top=True))
    if not marks:
        return Publication()
    reasons = [reason for mark in marks if (reason := _why_withheld(mark, warnings))]
    dates = {mark.key: moment for mark in marks if (moment := _moment(mark))}
    return Publication(
        withheld=reasons[0] if reasons else "",
        opts_in=any(mark.key in _OPTING_IN and mark.value in _YES for mark in marks),
        is_cleared=any(
            (mark.key == "draft" and mark.value in _NO)
            or (mark.key in _SHOWING and mark.value in _YES)
            for mark in marks
        ),
        opens=next((dates[key] for key in _OPENING_DATES if key in dates), ""),
        closes=next((dates[key] for key in _CLOSING_DATES if key in dates), ""),
    )


def private_tag(tags: Iterable[str]) -> str:
    return next((tag for tag in tags if _PRIVATE_TAG.fullmatch(tag.lower())), "")


def has_stray_mark(prose: str) -> bool:
    """Whether a text has a line of front matter, which its author must have meant to be read."""
    return bool(_STRAY_MARK.search(prose))


@lru_cache(maxsize=256)
def _meaning(key: str) -> str:
    return re.sub(r"^is|[\W_]", "", key.lower())


@lru_cache(maxsize=256)
def _slip_for(key: str) -> str:
    known = [each for each in ("draft", "published", "private") if each[0] == key[:1]]
    return "".join(get_close_matches(key, known, 1, 0.8))


def _marks(pairs: Sequence[Pair], is_top: bool) -> Iterator[_Mark]:
    for key_node, node in pairs:
        written = str(key_node.value)
        key = _meaning(written)
        if isinstance(node, yaml.MappingNode) and key not in _HIDING:
            yield from _marks(node.value, is_top=key in ("params", "extra", "meta", "cascade"))
        elif is_publishing_key(key) or _slip_for(key):
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            value = ", ".join(str(item.value) for item in items).strip().lower()
            if value not in _NULLS and (is_top or key in _AT_ANY_DEPTH):
                yield _Mark(key, written, value, key_node.start_mark.line)


def _why_withheld(mark: _Mark, warnings: list[tuple[int, str]]) -> str:
    key, written, value, line = mark
    if not is_publishing_key(key):
        if value not in _YES + _NO:
            return ""
        key = _slip_for(key)
        warnings.append((line, f"“{written}” is read as “{key}”; spell it so"))
    is_unclear = value not in _YES + _NO and not _moment(mark)
    if key in ("draft", "published", "publish", "dgpublish") and is_unclear:
        raise BadInput(line, f"“{written}” must be true or false")
    if key == "password":
        return "it has a password"
    is_hidden = (
        (key in _HIDING and value not in _NO)
        or (key in _SHOWING and value in _NO)
        or (key in _STATES and (_HIDING_STATES.match(value) or (key, value) == ("render", "false")))
    )
    return f"marked {written}: {value[:20]}" if is_hidden else ""


def _moment(mark: _Mark) -> str:
    """A date in UTC, so that text sorts as time does. One without a zone is the author's own."""
    if mark.key not in _OPENING_DATES + _CLOSING_DATES:
        return ""
    try:
        written = re.sub(r" (?=[+-]\d)", "", mark.value.upper().replace("/", "-"))
        return datetime.fromisoformat(written).astimezone(UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        year = re.search(r"\b[12]\d{3}\b", mark.value)
        if year and mark.key in ("date", "published"):
            return year[0]  # These are mostly the day of writing, so only a later year withholds.
        if mark.key in ("date", "published"):
            return ""
        raise BadInput(mark.line, f"write “{mark.written}” as a date, such as 2030-06-14") from None
