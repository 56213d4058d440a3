"""The small map on an entry's page. Titles are HTML, so that they wrap; the wires are SVG."""

from collections.abc import Callable
from itertools import zip_longest

from glossgraph.markup.html import phrase_html
from glossgraph.model import LINK_LABELS, UPSTREAM, Link

_ROWS = 6


def neighbourhood(
    title: str, groups: dict[str, list[Link]], anchor: Callable[[str], str]
) -> tuple[str, int]:
    """The map, and how many neighbours it has no room for. `anchor` links to an entry."""
    links: dict[str, Link] = {}
    for link in _in_turns(groups):
        links.setdefault(link.target, link)
    if not links:
        return "", 0
    left = sorted([link for link in links.values() if link.kind in UPSTREAM][:_ROWS])
    right = sorted([link for link in links.values() if link.kind not in UPSTREAM][:_ROWS])
    centre = f"{_wires(left, 10)}<strong>{phrase_html(title)}</strong>{_wires(right, 0)}"
    return _titles(left, anchor) + centre + _titles(right, anchor), len(links) - len(left + right)


def _in_turns(groups: dict[str, list[Link]]) -> list[Link]:
    """The first of every kind comes before the second of any, and mentions come last."""
    rounds = zip_longest(*groups.values())
    links = [link for each in rounds for link in each if link and not link.external]
    return sorted(links, key=lambda link: link.kind.startswith("mention"))


def _titles(links: list[Link], anchor: Callable[[str], str]) -> str:
    items = (
        f'<li class="{kind}"><small>{LINK_LABELS[kind]}</small>{anchor(target)}</li>'
        for kind, target, *_ in links
    )
    return f"<ul>{''.join(items)}</ul>"


def _wires(links: list[Link], near: int) -> str:
    """In a box ten wide and two high for each row, from the middle of the side at `near`."""
    rows = len(links)
    paths = "".join(
        f'<path class="{link.kind}" d="M{near} {rows}C5 {rows} 5 {y} {10 - near} {y}"/>'
        for link, y in zip(links, range(1, 2 * rows, 2), strict=True)
    )
    box = f'viewBox="0 0 10 {2 * rows or 1}" style="--rows:{rows}"'
    return f'<svg {box} preserveAspectRatio="none" aria-hidden="true">{paths}</svg>'
