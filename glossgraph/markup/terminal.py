"""Nodes as lines of styled spans, for the command line and the terminal browser alike."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from glossgraph.markup.maths.layout import one_line, two_dimensional
from glossgraph.markup.maths.symbols import raised_or_lowered
from glossgraph.markup.tree import file_name, phrase, plain
from glossgraph.model import Nodes

_WORDS = re.compile(r"[^ \n]+|[ \n]")
# Few terminal fonts have Unicode's bold mathematical letters, but every terminal has bold.
_MATH_LETTERS = re.compile("([\U0001d400-\U0001d49b\U0001d5a0-\U0001d7d7]+)")


class Span(NamedTuple):
    """`styles` are names that each front end colours; `target` is an entry's id or a URL."""

    text: str
    styles: tuple[str, ...] = ()
    target: str = ""


Line = list[Span]


def styled(text: str, *styles: str) -> Span:
    return Span(text, styles)


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def spoken(source: str) -> str:
    """A title or reason as plain characters, with its maths in Unicode."""
    if "$" not in source and "`" not in source:
        return source
    return spoken_nodes(phrase(source))


def spoken_nodes(inlines: Nodes) -> str:
    return "".join(span.text for span in Terminal().spans(inlines))


def wrap(spans: Iterable[Span], width: int) -> list[Line]:
    """Break at spaces, and inside a word only if it is wider than the line."""
    width = max(width, 2)
    lines: list[Line] = [[]]
    used = 0
    space: Line = []
    for word in _words(spans, width):
        if "break" in word[0].styles:
            lines.append([])
            used = 0
        elif len(word) == 1 and word[0].text == " ":
            space = word
        else:
            size = width_of(word)
            space = space if used else []
            if used and used + len(space) + size > width:
                lines.append([])
                used, space = 0, []
            first, *rest = chop(word, width) if size > width else [word]
            lines[-1] += space + first
            lines += rest
            used = width_of(rest[-1]) if rest else used + len(space) + size
            space = []
    return [_merged(line) for line in lines]


def _words(spans: Iterable[Span], width: int) -> Iterator[Line]:
    """Each space and each break is a word of its own."""
    words: list[Line] = [[]]
    for span in spans:
        if "break" in span.styles:
            words += [[span], []]
            continue
        is_short_formula = "math" in span.styles and len(span.text) < width // 2
        for piece in [span.text] if is_short_formula else _WORDS.findall(span.text):
            if piece in (" ", "\n"):
                words += [[Span(" ", span.styles, span.target)], []]
            else:
                words[-1].append(Span(piece, span.styles, span.target))
    return filter(None, words)


def _merged(line: Line) -> Line:
    merged: Line = []
    for span in line:
        if merged and merged[-1].styles == span.styles and merged[-1].target == span.target:
            merged[-1] = Span(merged[-1].text + span.text, span.styles, span.target)
        else:
            merged.append(span)
    return merged


def chop(line: Line, width: int) -> list[Line]:
    """Break a line wherever it reaches the edge, keeping every character."""
    lines: list[Line] = [[]]
    used = 0
    for span in line:
        size = cell_len(span.text)
        for piece in [span.text] if used + size <= width else chop_cells(span.text, 1):
            size = cell_len(piece)
            if used and used + size > width:
                lines.append([])
                used = 0
            lines[-1].append(Span(piece, span.styles, span.target))
            used += size
    return [_merged(each) for each in lines]


def indent(lines: Sequence[Line], first: Span, rest: Span | None = None) -> list[Line]:
    rest = rest or Span(" " * cell_len(first.text))
    return [[rest if number else first, *line] for number, line in enumerate(lines)]


def pad(line: Line, width: int) -> Line:
    return [*line, Span(" " * (width - width_of(line)))]


def _maths(characters: str, styles: tuple[str, ...], target: str = "") -> Iterator[Span]:
    for number, piece in enumerate(_MATH_LETTERS.split(characters)):
        if number % 2:
            bold = ("strong",) if "BOLD" in unicodedata.name(piece[0], "") else ()
            yield Span(unicodedata.normalize("NFKC", piece), (*styles, "math", *bold), target)
        elif piece:
            yield Span(piece, (*styles, "math"), target)


class Terminal:
    """`resolve` gives the id that a link leads to. Without `colour`, code is not highlighted."""

    def __init__(
        self, resolve: Callable[[str], str | None] = lambda _: None, colour: bool = True
    ) -> None:
        self._resolve, self._colour = resolve, colour

    def spans(self, nodes: Nodes, styles: tuple[str, ...] = (), target: str = "") -> Line:
        line: Line = []
        for kind, value, children in nodes:
            match kind:
                case "text":
                    line.append(Span(value.replace("\t", " "), styles, target))
                case "math" | "display":
                    line += _maths(one_line(value, kind == "display"), styles, target)
                case "code":
                    line.append(Span(value.replace("\t", " "), (*styles, "code"), target))
                case "ref" | "embed" | "url":
                    leads_to = value if kind == "url" else self._resolve(value) or ""
                    line += self.spans(
                        children, (*styles, "link") if leads_to else styles, leads_to
                    )
                case "image":
                    name = plain(children) or file_name(value)
                    line.append(Span(f"[image: {name}]", (*styles, "muted")))
                case "sub" | "sup":
                    words = "".join(span.text for span in self.spans(children))
                    line.append(Span(raised_or_lowered(kind, words), styles, target))
                case "footnote":
                    line.append(Span(f"[{value}]", (*styles, "muted")))
                case "rt":
                    line.append(Span(f"({plain(children)})", (*styles, "muted")))
                case "rp":
                    pass
                case "task":
                    line.append(Span("☑ " if value else "☐ ", styles))
                case "mark" | "u":
                    line += self.spans(children, (*styles, "strong"), target)
                case "break":
                    line.append(styled("", "break"))
                case _:
                    line += self.spans(children, (*styles, kind), target)
        return line

    def lines(self, blocks: Nodes, width: int, tight: bool = False) -> list[Line]:
        lines: list[Line] = []
        for kind, value, children in blocks:
            if kind == "anchor":
                continue
            if lines and not (tight and kind == "list") and kind != "meaning":
                lines.append([])
            lines += self._block(kind, value, children, max(width, 8))
        return lines

    def _block(self, kind: str, value: str, children: Nodes, width: int) -> list[Line]:
        match kind:
            case "heading":
                return wrap(self.spans(children, ("heading",)), width)
            case "display":
                return self._display(value, width)
            case "fence":
                return self.code(children[0][1], value, width)
            case "quote":
                bar = styled("▎ ", "muted")
                return indent(self.lines(children, width - 2), bar, bar)
            case "callout":
                bar = styled("┃ ", "heading")
                caption = wrap(self.spans(children[0][2], ("strong",)), width - 2)
                return indent(caption + self.lines(children[1:], width - 2), bar, bar)
            case "definitions":
                return self.lines(children, width)
            case "term":
                return wrap(self.spans(children, ("strong",)), width)
            case "meaning":
                return indent(self.lines(children, width - 2), Span("  "))
            case "list" | "footnotes":
                lines = []
                for number, (_, _, item) in enumerate(children, int(value or 1)):
                    mark = f"{number}. " if value else "• "
                    bullet = styled(f"[{number}] " if kind == "footnotes" else mark, "muted")
                    inside = self.lines(item, width - len(bullet.text), tight=True)
                    lines += indent(inside or [[]], bullet)
                return lines
            case "table":
                return self._table(children, width)
            case "rule":
                return [[styled("─" * width, "muted")]]
        return wrap(self.spans(children), width)

    def _display(self, tex: str, width: int) -> list[Line]:
        rows = two_dimensional(tex, width - 2)
        if rows is None:
            return indent(wrap(_maths(one_line(tex, True), ()), width - 2), Span("  "))
        margin = Span(" " * min(4, width - cell_len(rows[0])))
        return [[margin, *_maths(row.rstrip(), ())] for row in rows]

    def code(self, source: str, language: str, width: int) -> list[Line]:
        source = source.expandtabs(4)
        pieces: Iterable[tuple[str, str]] = [(source, "")]
        if self._colour:
            from glossgraph.markup.highlight import highlight

            pieces = highlight(source, language)
        rows: list[Line] = [[]]
        for piece, style in pieces:
            for number, part in enumerate(piece.split("\n")):
                if number:
                    rows.append([])
                rows[-1].append(styled(part, style))
        # In a pipe, long lines stay whole so that the code can still be pasted.
        room = width - 2 if self._colour else len(source) * 2 + 1
        return [
            line
            for row in rows
            for line in indent(chop(row, room), Span("  "), styled("↪ ", "muted"))
        ]

    def _table(self, rows: Nodes, width: int) -> list[Line]:
        cells = [
            [self.spans(cell[2], () if number else ("strong",)) for cell in row[2]]
            for number, row in enumerate(rows)
        ]
        widths = [max(2, *map(width_of, column)) for column in zip(*cells, strict=True)]
        room = width - 2 * (len(widths) - 1)
        cap = min(max(widths), width)
        while cap > 4 and sum(min(each, cap) for each in widths) > room:
            cap -= 1
        widths = [min(each, cap) for each in widths]
        lines: list[Line] = []
        for number, row in enumerate(cells):
            lines += columns([wrap(*pair) for pair in zip(row, widths, strict=True)], widths)
            if number == 0:
                lines.append([styled("  ".join("─" * each for each in widths), "muted")])
        return [piece for line in lines for piece in chop(line, width)]


def columns(blocks: Sequence[Sequence[Line]], widths: Sequence[int], gap: str = "  ") -> list[Line]:
    """Blocks of lines, side by side."""
    lines = []
    for row in range(max(map(len, blocks))):
        line: Line = []
        for block, width in zip(blocks, widths, strict=True):
            line += [*pad(block[row] if row < len(block) else [], width), styled(gap, "muted")]
        lines.append(line[:-2])
    return lines
