"""The language that picks entries: `tag:geostatistics not has:code`, `before:kriging is:weak`."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from glossgraph import limits
from glossgraph.errors import GlossgraphError

# Gives the ids that a key's value picks, or raises GlossgraphError.
Picker = Callable[[str], Iterable[str]]

_TOKEN = re.compile(
    r"""\s*(?P<whole>(?P<bracket>[()])|(?:(?P<key>[A-Za-z_-]+):)?"""
    r"""(?:["“](?P<quoted>[^"”]*)(?P<closed>["”])?|(?P<bare>[^\s()"“]*)))"""
)


class BadSelection(GlossgraphError, ValueError):
    """The message shows the selection, and points at the mistake."""


class _Token(NamedTuple):
    """`operator` is a bracket, and, or, not or end; or nothing, for a key and its value."""

    operator: str
    key: str
    value: str
    start: int
    end: int


def select(expression: str, everything: set[str], pickers: Mapping[str, Picker]) -> set[str]:
    """`pickers` has each key. The one under "" takes the words that have no key."""
    if len(expression) > limits.SELECTION_CHARACTERS:
        raise BadSelection(
            f"A selection may be {limits.SELECTION_CHARACTERS:,} characters at most."
        )
    return _Reader(expression, everything, pickers).whole()


def uses_keys(expression: str, keys: Iterable[str]) -> bool:
    """Whether a text is meant as a selection, rather than as words to search for."""
    written = re.findall(r"(?<![^\s(])([A-Za-z_-]+):(?!\s)", expression)
    return bool({_key_name(key) for key in written}.intersection(keys))


def nearest_of(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the likeliest of some words, or else lists them."""
    from difflib import get_close_matches

    known = sorted(filter(None, known))
    close = get_close_matches(typed.lower(), known, 1)
    return (
        f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known[:40]) or 'none'}."
    )


def _key_name(key: str) -> str:
    return key.lower().replace("-", "_")


class _Reader:
    """`not` binds the tightest, then `and` or a space, then `or`."""

    def __init__(self, source: str, everything: set[str], pickers: Mapping[str, Picker]) -> None:
        self._source, self._everything, self._pickers = source, everything, pickers
        self._tokens = self._tokenized()[::-1]

    def whole(self) -> set[str]:
        picked = self._either(depth=0)
        if self._tokens[-1].operator != "end":
            raise self._mistake(self._tokens[-1], "This bracket closes nothing.")
        return picked

    def _either(self, depth: int) -> set[str]:
        picked = self._both(depth)
        while self._take("or"):
            picked = picked | self._both(depth)
        return picked

    def _both(self, depth: int) -> set[str]:
        picked = self._one(depth)
        while self._take("and") or self._tokens[-1].operator not in ("or", ")", "end"):
            picked = picked & self._one(depth)
        return picked

    def _one(self, depth: int) -> set[str]:
        token = self._tokens.pop()
        if depth > limits.SELECTION_DEPTH:
            raise self._mistake(token, f"A selection may nest {limits.SELECTION_DEPTH} deep.")
        match token.operator:
            case "not":
                return self._everything - self._one(depth + 1)
            case "(":
                picked = self._either(depth + 1)
                if not self._take(")"):
                    raise self._mistake(token, "This bracket is never closed.")
                return picked
            case "":
                return self._picked(token)
        raise self._mistake(token, "Something to pick is missing here, such as tag:NAME.")

    def _picked(self, token: _Token) -> set[str]:
        if token.key not in self._pickers:
            advice = nearest_of(f"{token.key}:", [f"{key}:" for key in self._pickers if key])
            raise self._mistake(token, f"There is no key “{token.key}”. {advice}")
        if not token.value.strip():
            raise self._mistake(token, "Give a value right after the colon, or within the quotes.")
        try:
            return set(self._pickers[token.key](token.value))
        except GlossgraphError as error:
            raise self._mistake(token, str(error)) from None

    def _take(self, operator: str) -> bool:
        return self._tokens[-1].operator == operator and bool(self._tokens.pop())

    def _tokenized(self) -> list[_Token]:
        tokens = []
        for found in _TOKEN.finditer(self._source):
            if not found["whole"]:
                continue
            word = found["whole"].lower()
            operator = word if word in ("(", ")", "and", "or", "not") else ""
            key, value = _key_name(found["key"] or ""), found["quoted"] or found["bare"] or ""
            tokens.append(_Token(operator, key, value, *found.span("whole")))
            if found["quoted"] is not None and not found["closed"]:
                raise self._mistake(tokens[-1], "This quotation mark is never closed.")
        if sum(not token.operator for token in tokens) > limits.SELECTION_PARTS:
            raise BadSelection(f"A selection may have {limits.SELECTION_PARTS} parts at most.")
        end = len(self._source.rstrip())
        return [*tokens, _Token("end", "", "", end, end + 1)]

    def _mistake(self, token: _Token, message: str) -> BadSelection:
        first = max(token.start - 40, 0)
        shown = re.sub(r"\s", " ", self._source[first : token.end + 30])
        pointer = " " * (token.start - first) + "^" * min(token.end - token.start, 60)
        return BadSelection(f"{message}\n  {shown}\n  {pointer}")
