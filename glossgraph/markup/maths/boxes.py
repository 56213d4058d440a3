"""Rectangles of characters with a baseline, and the ways to put them together."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

# Top, middle, bottom, and the piece at the centre.
_TALL = {
    "(": "⎛⎜⎝⎜",
    ")": "⎞⎟⎠⎟",
    "[": "⎡⎢⎣⎢",
    "]": "⎤⎥⎦⎥",
    "{": "⎧⎪⎩⎨",
    "}": "⎫⎪⎭⎬",
    "⌊": "⎢⎢⎣⎢",
    "⌋": "⎥⎥⎦⎥",
    "⌈": "⎡⎢⎢⎢",
    "⌉": "⎤⎥⎥⎥",
    "|": "││││",
    "∣": "││││",
    "‖": "║║║║",
    "∫": "⌠⎮⌡⎮",
}


class Box(NamedTuple):
    """Lines of equal width; `baseline` is the one that lines up with its neighbours."""

    lines: Sequence[str]
    baseline: int = 0

    @property
    def width(self) -> int:
        return cell_len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)


def flat(characters: str) -> Box:
    return Box([characters])


def widen(box: Box, width: int, alignment: str = "center") -> Box:
    spare = width - box.width
    left = {"left": 0, "center": spare // 2, "right": spare}[alignment]
    return Box([" " * left + line + " " * (spare - left) for line in box.lines], box.baseline)


def beside(*boxes: Box) -> Box:
    above = max((box.baseline for box in boxes), default=0)
    below = max((box.height - box.baseline for box in boxes), default=1)
    columns = []
    for box in boxes:
        blank = [" " * box.width]
        under = below - box.height + box.baseline
        columns.append(blank * (above - box.baseline) + list(box.lines) + blank * under)
    return Box(["".join(row) for row in zip(*columns, strict=True)] or [""], above)


def stack(boxes: Sequence[Box], main: int, alignment: str = "center") -> Box:
    """One above another, with the baseline of `boxes[main]`."""
    width = max(box.width for box in boxes)
    lines = [line for box in boxes for line in widen(box, width, alignment).lines]
    return Box(lines, sum(box.height for box in boxes[:main]) + boxes[main].baseline)


def stretched(bracket: str, height: int, baseline: int) -> Box:
    if height == 1 or bracket not in _TALL:
        return flat(bracket)
    top, middle, bottom, centre = tuple(_TALL[bracket])
    lines = [top, *middle * (height - 2), bottom]
    if height > 2:
        lines[min(max(baseline, 1), height - 2)] = centre
    return Box(lines, baseline)


def fraction(top: Box, bottom: Box, ruled: bool) -> Box:
    width = max(top.width, bottom.width)
    return stack([top, flat("─" * (width + 2) if ruled else ""), bottom], 1)


def scripts(base: Box, lower: Box | None, upper: Box | None) -> Box:
    """Scripts go beside the corners of a tall base, and off the line of a flat one."""
    overlap = int(base.height > 2)
    corner = [flat("")] * overlap
    above, below = [upper] if upper else corner, [lower] if lower else corner
    column = stack([*above, Box([""] * (base.height - 2 * overlap)), *below], len(above), "left")
    return beside(base, Box(column.lines, column.baseline - overlap + base.baseline))


def radical(inside: Box) -> Box:
    if inside.height == 1:
        return Box([" " + "_" * inside.width, "√" + inside.lines[0]], 1)
    *upper, last = inside.lines
    lines = [" ┌" + "─" * inside.width, *(" │" + line for line in upper), "╲│" + last]
    return Box(lines, inside.baseline + 1)


def brace(width: int, over: bool) -> Box:
    left, point, right = "╭┴╮" if over else "╰┬╯"
    arms = max(width - 3, 0)
    return flat(left + "─" * (arms // 2) + point + "─" * (arms - arms // 2) + right)


def struck(box: Box) -> Box:
    """With a combining stroke through each character."""
    lines = [
        "".join(each if each == " " or not cell_len(each) else each + "\u0338" for each in line)
        for line in box.lines
    ]
    return Box(lines, box.baseline)


def framed(box: Box) -> Box:
    edge = "─" * (box.width + 2)
    return Box([f"┌{edge}┐", *(f"│ {line} │" for line in box.lines), f"└{edge}┘"], box.baseline + 1)
