"""The page of keys."""

from glossgraph.markup.terminal import Line, Span, indent, styled, wrap
from glossgraph.views.pieces import mark, section

_KEYS = {
    "Moving": [
        ("/", "Search; ↑ ↓ pick a result, and Enter reads it"),
        ("", "Or select, as in: before:kriging is:weak"),
        ("t", "Filter the list by topic"),
        ("↑ ↓  j k", "Scroll, or move in the list; also g, G, Space, Ctrl+D and Ctrl+U"),
        ("← →  h l  Tab", "Step through the links, previewing each; Enter or a click follows one"),
        ("b  f", "Back and forward"),
        ("Esc", "Return to the entry, then to the list"),
    ],
    "The graph": [
        ("m", "A map of the neighbourhood"),
        ("p", "Prerequisites, as a tree and in order"),
        ("w", "The way to another term"),
        ("v", "This entry versus another, side by side"),
        ("i", "What the listed entries rest on, and how they cluster"),
    ],
    "Code": [
        ("c", "The reference implementation"),
        ("r", "Change and run the example; or the figure, when that is in view"),
        ("d", "The figure"),
        ("e", "Edit the entry in $EDITOR"),
    ],
    "Study": [
        ("z", "Quiz on what is in view: the list when it has the focus, else the page"),
        ("Z", "Today's study, or the exam plan's"),
        ("E", "Set the exam: its date, scope and daily budget"),
        ("P  M", "A placement test; a mock exam"),
        ("R", "Redo the misses, the weak entries or the confused pairs"),
        ("*  x  n", "Star the entry; skip it, as known; keep a note on it"),
        ("s", "Progress"),
    ],
    "Other": [("T", "Light or dark"), ("Ctrl+P", "The command palette"), ("q", "Quit")],
}


def keys(width: int) -> list[Line]:
    lines: list[Line] = []
    for group, rows in _KEYS.items():
        listed = [
            line
            for key, does in rows
            for line in indent(wrap([Span(does)], width - 16), styled(key.ljust(16), "title"))
        ]
        lines += section(group, listed)
    meanings = [(None, "new"), (0.0, "weak"), (0.7, "nearly"), (1.0, "known")]
    legend = [span for recall, words in meanings for span in (mark(recall), Span(f" {words}   "))]
    return lines[1:] + section("Marks", [[*legend, Span("★ starred   ✓ skipped")]])
