"""“Used in:”, “Also see:” and “Contrast with:” lines and lists, as typed links."""

import re
from collections.abc import Callable
from typing import NamedTuple

from glossgraph.markup.prose import substitute
from glossgraph.markup.tree import DOLLAR_MATH
from glossgraph.source.header_text import LINK_KEYS, key_name

LINK = r"\[\[[^\[\]]+\]\]|\[[^\[\]]*\]\((?:<[^<>]*>|(?:[^()]|\([^()]*\))*)\)"

_LABELS = "|".join(key.replace("_", "[ -]") for key in sorted(LINK_KEYS, key=len, reverse=True))
_NO_LABEL = rf"(?![*_]*(?:{_LABELS})[*_]* *(?::|$))"
_BULLET = r" *(?:[-*+]|\d+\.) +"
_PLAIN_LINE = rf"(?!{_BULLET}|\$\$|\[\^){_NO_LABEL}[\w*\[$].*"
_CLOSING = re.compile(
    r"(?:^(?:[-*+>] +|#+ +)?|(?<=\w\.) +(?=[*_]*(?-i:[A-Z])[\w ]+[*_]*:))"
    rf"[*_]*(?P<label>{_LABELS})[*_]* *(?::[*_]*|$) *"
    rf"(?:(?P<inline>\S.*(?:(?<=,) *\n.+)*)|\n+(?P<lines>{_PLAIN_LINE}(?:\n{_PLAIN_LINE})*)"
    rf"|(?P<list>(?:\n\s*?^{_BULLET}{_NO_LABEL}.+(?:\n {{2,}}(?![-*+] )\S.*)*)*))",
    re.M | re.I,
)
_UNBROKEN = rf"{LINK}|\([^()]*\)|{DOLLAR_MATH}"
_SEPARATOR = re.compile(
    rf"{_UNBROKEN}|(?P<cut>(?:[,;|\n]|<br */?>)\s*(?:(?:and|or) +)?| (?:and|or) +)"
)
_EXPLAINED = re.compile(
    rf"(?P<name>(?>{_UNBROKEN}|[^\[])+?)"
    r"(?:(?::[*_]*| +[-–—]) +(?P<said>.+)| +\((?P<aside>[^()]+)\))"
    rf"|(?P<link>{LINK})[*_]* +(?P<words>.+)",
    re.S,
)
_CLAUSE = re.compile(r"(?:which|where|whose|who|because|since|as|but|in which)\b")
_MOST_PARTS_OF_A_NAME = 4


class Item(NamedTuple):
    """A link's target and reason; or, if it is not `linked`, words that must stay as they are."""

    written: str
    reason: str = ""
    linked: bool = True


class _Piece(NamedTuple):
    """The words between two separators, and the `cut` that came before them."""

    cut: str
    words: str


def is_closing_label(words: str) -> bool:
    """Whether words in bold label part of a definition, rather than name a term."""
    return key_name(words.strip(": ")) in (*LINK_KEYS, "example", "examples", "note", "source")


def take_links(body: str) -> tuple[str, list[tuple[str, str]]]:
    """The body without such lines, and the kind and the text of each line or bullet."""
    listed: list[tuple[str, str]] = []

    def take(match: re.Match[str]) -> str:
        bullets = re.split(rf"\n{_BULLET}", match["list"] or "")
        texts = [match["inline"], match["lines"], *(" ".join(each.split()) for each in bullets)]
        listed.extend((LINK_KEYS[key_name(match["label"])], text) for text in texts if text)
        return ""

    return re.sub(r"\n{3,}(?=\S|\Z)", "\n\n", substitute(_CLOSING, take, body)).rstrip(), listed


def read_items(listed: str, is_term: Callable[[str], bool]) -> list[Item]:
    """Only the terms' names tell a comma between two of them from one in a name or a reason."""

    def target(words: str) -> Item | None:
        bare = _bare(words)
        if re.fullmatch(LINK, bare):
            return Item(bare)
        if explained := _EXPLAINED.fullmatch(bare.removesuffix(".")):
            name = _bare(explained["name"] or explained["link"])
            reason = explained["said"] or explained["aside"] or explained["words"]
            if not is_term(bare) and (re.fullmatch(LINK, name) or is_term(name)):
                return Item(name, reason + "." * words.endswith(f"{reason}."))
        return Item(bare) if is_term(bare) else None

    def first_item(pieces: list[_Piece]) -> tuple[Item | None, int]:
        """The longest that these begin with, and how many of them it takes."""
        for count in range(len(pieces), 0, -1):
            rest = "".join(piece.cut + piece.words for piece in pieces[1:count])
            item = target(pieces[0].words + rest)
            # Several pieces are only ever one name, with a reason in the last piece at most.
            if item and (count == 1 or len(_pieces(item.written)) == count):
                return item, count
        return None, 1

    pieces = _pieces(listed)
    items: list[Item] = []
    at, is_explaining = 0, False
    while at < len(pieces):
        cut, words = pieces[at]
        item, count = first_item(pieces[at : at + _MOST_PARTS_OF_A_NAME])
        at += count
        is_new = bool(re.match(r"[;\n<|]|, +and", cut)) or not is_explaining
        if item and (is_new or item.reason):
            items.append(item)
            is_explaining = bool(item.reason) and not words.endswith(")")
        elif items and not items[-1].linked:
            joint = re.sub(r"\n|<br */?>", ", ", cut)
            items[-1] = Item(items[-1].written + joint + words, linked=False)
        elif items and (is_explaining or _CLAUSE.match(words)):
            reason = items[-1].reason
            items[-1] = items[-1]._replace(reason=reason + cut + words if reason else words)
            is_explaining = True
        else:
            items.append(Item(words, linked=False))
    return items


def split_names(listed: str) -> list[str]:
    """Aliases or tags in one cell."""
    return [
        name for each in re.findall(r"(?:\([^()]*\)|[^,;\n])+", listed) if (name := each.strip())
    ]


def _pieces(listed: str) -> list[_Piece]:
    pieces, cut, start = [], "", 0
    for match in _SEPARATOR.finditer(listed):
        if match["cut"]:
            pieces.append(_Piece(cut, listed[start : match.start()].strip()))
            cut, start = match["cut"], match.end()
    pieces.append(_Piece(cut, listed[start:].strip()))
    return [piece for piece in pieces if piece.words]


def _bare(words: str) -> str:
    return words.strip().rstrip(".").strip("*_ ").rstrip(".")
