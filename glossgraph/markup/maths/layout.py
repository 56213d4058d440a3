"""MathML laid out in characters: in two dimensions, or on one line with brackets for meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from glossgraph.markup.maths import boxes, symbols
from glossgraph.markup.maths.boxes import Box, beside, flat, stack
from glossgraph.markup.maths.mathml import BadFormula, to_mathml

_APPLY = "\u2061"
_UNSEEN = re.compile("[\u2061-\u2064\ufe00-\ufe0f\u200b]")
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_CONTINUATION = "    "
# Stands among the operators for a wide space, which parts two statements.
_QUAD = "\u2003"


class _Style(NamedTuple):
    tall: bool  # may use more than one line
    tight: bool = False  # a script, where operators get no spaces


_LINE, _SCRIPT, _DISPLAY = _Style(False), _Style(False, True), _Style(True)


@lru_cache(maxsize=4096)
def one_line(tex: str, display: bool = False) -> str:
    """A formula on one line; what cannot be read stays as its TeX."""
    try:
        return _row(list(read(tex, display)), _LINE).lines[0].strip()
    except (BadFormula, RecursionError):
        return " ".join(f"${tex}$".split())


@lru_cache(maxsize=1024)
def two_dimensional(tex: str, width: int) -> Sequence[str] | None:
    """The lines of a display formula, or None if it cannot be read or broken to fit."""
    try:
        box = _fit(list(read(tex, True)), width)
    except (BadFormula, RecursionError):
        return None
    return box.lines if box.width <= width else None


def read(tex: str, display: bool) -> Element:
    source = to_mathml(tex, display).replace("&ApplyFunction;", _APPLY)
    try:
        return fromstring(re.sub(r"&(?:Invisible\w+|NoBreak);", "", source))
    except ParseError as error:
        raise BadFormula(str(error)) from None


def _fit(elements: list[Element], width: int) -> Box:
    """Break a wide formula before its relations, then before its plus and minus signs."""
    whole = _row(elements, _DISPLAY)
    if whole.width <= width:
        return whole
    if len(elements) == 1 and elements[0].tag == "mtable":
        rows = [[each for cell in row for each in cell] for row in elements[0]]
        return _spaced([_fit(row, width) for row in rows] or [whole], "left")
    lines: list[list[Element]] = [[]]
    room = width - len(_CONTINUATION)
    for statement in _split(elements, {_QUAD}, room):
        for clause in _split(statement, symbols.RELATIONS, room):
            for piece in _split(clause, {"+", "−", "×", "⋅", "·", ","}, room):
                if lines[-1] and _row(lines[-1] + piece, _DISPLAY).width > room:
                    lines.append([])
                lines[-1] += piece
    first, *rest = (_row(line, _DISPLAY) for line in lines)
    return _spaced([first, *(beside(flat(_CONTINUATION), box) for box in rest)], "left")


def _split(elements: list[Element], before: set[str], room: int) -> list[list[Element]]:
    if _row(elements, _DISPLAY).width <= room:
        return [elements]
    pieces: list[list[Element]] = [[]]
    depth = 0
    for element in elements:
        sign = _QUAD if _ems(element) >= 1 else _operator(element)
        depth += (sign in symbols.OPENING) - (_operator(_nucleus(element)) in symbols.CLOSING)
        if sign in before and pieces[-1] and (depth <= 0 or "+" in before):
            pieces.append([])
        pieces[-1].append(element)
    return pieces


def _spaced(rows: list[Box], alignment: str) -> Box:
    """Rows one above another, a blank line apart if any of them is tall."""
    if any(row.height > 1 for row in rows):
        rows = [each for row in rows for each in (flat(""), row)][1:]
    lines = stack(rows, 0, alignment).lines
    return Box(lines, (len(lines) - 1) // 2 if len(rows) > 1 else rows[0].baseline)


def _operator(element: Element) -> str:
    return (element.text or "") if element.tag == "mo" else ""


def _nucleus(element: Element) -> Element:
    while element.tag in _SCRIPTED:
        element = element[0]
    return element


def _ems(element: Element) -> float:
    width = (
        re.fullmatch(r"([\d.]+)em", element.get("width", "")) if element.tag == "mspace" else None
    )
    return float(width[1]) if width else 0.0


def _margins(element: Element, style: _Style) -> tuple[bool, bool]:
    """Whether an element wants a space before it, and after it."""
    core = _nucleus(element)
    sign = _operator(core)
    if sign == _APPLY:
        return "lspace" in core.attrib, False
    if style.tight:
        return False, False
    if sign in symbols.BIG:
        return True, True
    if sign in symbols.RELATIONS or sign in symbols.BINARY:
        spaced = core.get("lspace") != "0" or core.get("rspace") != "0"
        return spaced, spaced
    is_fraction = style.tall and element.tag == "mfrac"
    return is_fraction, is_fraction or (sign in (",", ";") and core.get("rspace") != "0")


def _row(elements: Sequence[Element], style: _Style) -> Box:
    laid = [_box(element, style) for element in elements]
    above = max((box.baseline for box in laid), default=0)
    height = above + max((box.height - box.baseline for box in laid), default=1)
    parts: list[Box] = []
    gap, before, is_unary = 0, "", False
    for index, (element, box) in enumerate(zip(elements, laid, strict=True)):
        sign = _operator(element)
        left, right = _margins(element, style)
        if element.tag == "mspace":
            ems = min(_ems(element), 4)
            gap = max(gap, round(2 * ems) if ems >= 1 else int(ems > 0))
            continue
        if sign and sign not in symbols.BIG and "maxsize" not in element.attrib:
            if element.get("stretchy", "false" if sign == "∣" else "true") == "true":
                box = boxes.stretched(box.lines[0], height, above)
        elif element.tag == "mfrac" and not style.tall and _crowded(elements, index):
            box = _bracketed(box)
        gap = max(gap, left)
        if not box.width:
            continue
        # Without this space, x_b y would read as if both letters were lowered.
        if parts and box.lines[0][0].isalnum() and re.search(r"[_^]\w+$", parts[-1].lines[0]):
            gap = max(gap, 1)
        # A sign keeps close to what it negates, but must not run into a fraction's bar.
        hugs = before in symbols.OPENING or (is_unary and element.tag != "mfrac")
        if parts and gap and not hugs and sign not in symbols.CLOSING:
            parts.append(flat(" " * gap))
        parts.append(box)
        gap, before, is_unary = int(right), sign, sign in symbols.BINARY and not right
    return beside(*parts)


def _crowded(elements: Sequence[Element], index: int) -> bool:
    """Whether a/b would seem to share its stroke with a neighbouring factor."""
    apart = symbols.RELATIONS | {"+", "−", "±", ",", ";", "."}
    after = next((each for each in elements[index + 1 :] if each.tag != "mspace"), None)
    before = next((each for each in elements[:index][::-1] if each.tag != "mspace"), None)
    if after is not None and _operator(_nucleus(after)) not in apart | symbols.CLOSING:
        return True
    return before is not None and _operator(before) not in apart | symbols.OPENING


def _bracketed(box: Box) -> Box:
    return flat(f"({box.lines[0]})")


def _is_unit(element: Element) -> bool:
    """Whether an element reads as one factor, with no brackets added."""
    if element.tag in _SCRIPTED:
        return element[0].tag != "mo"
    if element.tag != "mrow":
        return element.tag != "mfrac" and len((element.text or "").split()) < 2
    inner = [each for each in element if each.tag != "mspace"]
    if len(inner) <= 1:
        return all(map(_is_unit, inner))
    depth = 0
    for each in inner[:-1]:
        sign = _operator(_nucleus(each))
        depth += (sign in symbols.OPENING) - (sign in symbols.CLOSING)
        if depth <= 0:
            return False
    return True


def _unit(element: Element, style: _Style) -> str:
    box = _box(element, style)
    return (box if _is_unit(element) else _bracketed(box)).lines[0]


def _box(element: Element, style: _Style) -> Box:
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext" | "ms":
            characters = re.sub(r"\s", " ", _UNSEEN.sub("", "".join(element.itertext())))
            if characters == "∫" and style.tall:
                return boxes.stretched("∫", 3, 1)
            return flat(characters)
        case "mspace" | "mphantom" | "mprescripts" | "none":
            return flat("")
        case "mfrac":
            ruled = not re.match(r"0(?![.\d]*[1-9])", element.get("linethickness", "1"))
            if style.tall:
                return boxes.fraction(_box(element[0], style), _box(element[1], style), ruled)
            stroke = "/" if ruled else " choose "
            return flat(_unit(element[0], style) + stroke + _unit(element[1], style))
        case "msqrt" | "mroot":
            return _root(element, style)
        case "menclose" if "strike" in element.get("notation", ""):
            return boxes.struck(_row(list(element), style))
        case "menclose" if "box" in element.get("notation", ""):
            inside = _row(list(element), style)
            return boxes.framed(inside) if style.tall else flat(f"⟦{inside.lines[0]}⟧")
        case "mtable":
            return _table(element, style)
        case tag if tag in _SCRIPTED:
            return _scripted(element, style)
    return _row(list(element), style)


def _root(element: Element, style: _Style) -> Box:
    inside, index = Element("mrow"), ""
    if element.tag == "mroot":
        inside.append(element[0])
        degree = _box(element[1], _SCRIPT).lines[0]
        index = symbols.script(degree, symbols.SUPERSCRIPTS) or f"[{degree}]"
    else:
        inside.extend(element)
    if style.tall:
        return beside(flat(index), boxes.radical(_box(inside, style)))
    # √x² could mean two things, so only a lone symbol goes without brackets.
    box = _box(inside, style)
    bare = box.width == 1 or box.lines[0].isdecimal()
    return beside(flat(index + "√"), box if bare else _bracketed(box))


def _scripted(element: Element, style: _Style) -> Box:
    base = _box(element[0], style)
    lower = element[1] if "sub" in element.tag or "under" in element.tag else None
    upper = element[-1] if "sup" in element.tag or "over" in element.tag else None
    is_limit = "under" in element.tag or "over" in element.tag
    if is_limit and len(element) == 2 and (accented := _accented(element, base, style)):
        return accented
    low, high = (None if each is None else _box(each, _SCRIPT) for each in (lower, upper))
    if is_limit and style.tall:
        return stack([box for box in (high, base, low) if box], int(high is not None))
    core = element[0]
    is_stacked = core.tag in ("msup", "msubsup") and upper is not None
    if not style.tall and (is_stacked or not (core.tag == "mo" or _is_unit(core))):
        base = _bracketed(base)
    small_low = symbols.script(low.lines[0], symbols.SUBSCRIPTS) if low else ""
    small_high = symbols.script(high.lines[0], symbols.SUPERSCRIPTS) if high else ""
    if not style.tall or (base.height == 1 and small_low is not None and small_high is not None):
        written_low = _spelled("_", low) if small_low is None else small_low
        written_high = _spelled("^", high) if small_high is None else small_high
        return flat(base.lines[0] + written_low + written_high)
    if base.height == 1 and small_low:
        return boxes.scripts(flat(base.lines[0] + small_low), None, high)
    if base.height == 1 and small_high and low:
        return beside(base, stack([flat(small_high), low], 0, "left"))
    return boxes.scripts(base, low, high)


def _spelled(sign: str, box: Box | None) -> str:
    characters = box.lines[0] if box else ""
    is_word = sign == "_" and characters.isalnum()
    return sign + (characters if len(characters) == 1 or is_word else f"({characters})")


def _accented(element: Element, base: Box, style: _Style) -> Box | None:
    mark, over = _operator(element[1]), element.tag == "mover"
    if mark in ("⏞", "⏟"):
        if not style.tall:
            return _bracketed(base)
        brace = boxes.brace(base.width, over)
        return stack([brace, base] if over else [base, brace], int(over))
    if mark not in symbols.ACCENTS or _operator(element[0]):
        return None
    combining, name = symbols.ACCENTS[mark]
    if base.width == 1 and base.height == 1:
        return flat(base.lines[0] + (combining if over else "\u0332"))
    if not style.tall:
        return flat(f"{name if over else 'under' + name}({base.lines[0]})")
    top = flat(("_" if over else "‾") * base.width if name == "bar" else " " + combining)
    return stack([top, base] if over else [base, top], int(over))


def _table(element: Element, style: _Style) -> Box:
    rows = [[(cell, _row(list(cell), style)) for cell in row] for row in element]
    aligned = element.get("displaystyle") == "true"
    if not style.tall:
        between = " " if aligned else ", "
        lines = (between.join(box.lines[0] for _, box in row if box.width) for row in rows)
        return flat("; ".join(lines))
    widths: dict[int, int] = {}
    for row in rows:
        for column, (_, box) in enumerate(row):
            widths[column] = max(widths.get(column, 0), box.width)
    laid = []
    for row in rows:
        parts: list[Box] = []
        previous = ""
        for column, (cell, box) in enumerate(row):
            found = re.search(r"text-align: *(?:-webkit-)?(left|right)", cell.get("style", ""))
            alignment = found[1] if found else "center"
            if widths[column]:
                # The two sides of an aligned equation stand closer than other columns.
                between = " " if (previous, alignment) == ("right", "left") else "  "
                gap = between if parts else ""
                parts += [flat(gap), boxes.widen(box, widths[column], alignment)]
            previous = alignment
        laid.append(beside(*parts))
    table = _spaced(laid or [flat("")], "left")
    return table if aligned else beside(flat(" "), table, flat(" "))
