import math
import re
from xml.etree.ElementTree import fromstring

import pytest

from glossgraph.markup.html import Html
from glossgraph.markup.parser import parse
from glossgraph.markup.plots import axes, characters, svg
from glossgraph.markup.terminal import Terminal, width_of
from glossgraph.model import Plot, Series


def as_text(lines):
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("H<sub>2</sub>O<br><kbd>q</kbd>", "<p>H<sub>2</sub>O<br><kbd>q</kbd></p>"),
        ("<sub onclick=x>2</sub>", "<p>&lt;sub onclick=x&gt;2&lt;/sub&gt;</p>"),
        ("a <!-- b --> c\n<!-- d\n\ne -->\nf", "<p>a  c\nf</p>"),
        ("one <!-- never closed\n\ntwo", "<p>one</p>"),
        ("`<!-- kept -->`", "<p><code>&lt;!-- kept --&gt;</code></p>"),
        ("# Top\n3. x", '<h2 id="s-top">Top</h2><ol start="3"><li><p>x</p></li></ol>'),
        (
            "a[^n]\n\n[^n]: b",
            '<p>a<sup class="footnote"><a href="#note-1" id="use-1">[1]</a></sup></p>'
            '<ol class="footnotes"><li id="note-1"><p>b '
            '<a href="#use-1" aria-label="Back to the text">↩</a></li></ol>',
        ),
        (
            "![p](https://a.org/p.png)",
            '<p><a href="https://a.org/p.png" target="_blank" rel="noopener">Image: p</a></p>',
        ),
    ],
)
def test_html(source, html):
    document = parse(source)
    assert Html(whole_page=True).render([*document.blocks, *document.footnotes]) == html


def test_a_formula_cannot_carry_html():
    assert "<b>" not in Html().render(parse(r"$\text{<b>}$ $\bad{<b>}$").blocks)


def test_the_terminal_shows_text_as_typed_and_no_escape_codes():
    source = (
        "[bold]E[x][/y] \x1b[31m &#27;\n\n- one\n  - two\n\n> said\n\n| a | b |\n|-|-|\n| 1 | 2 |"
    )
    shown = as_text(Terminal().lines(parse(source).blocks, 40))
    assert (
        shown
        == "[bold]E[x][/y] \ufffd[31m \ufffd\n\n• one\n  • two\n\n▎ said\n\na   b\n──  ──\n1   2"
    )


def test_ticks_are_round_and_counts_get_whole_ones():
    x, y = axes.axes_of(Plot([Series([1, 2, 3], [0.001, 0.1, 10])], y_scale="log"))
    assert [label for _, label in x.ticks(8)] == ["1", "2", "3"]
    assert [label for _, label in y.ticks(5)] == ["0.001", "0.01", "0.1", "1", "10"]


def test_a_plot_puts_its_points_where_they_belong():
    plot = Plot([Series([0, 10], [0, 5], "points", "data")], "Title", "across", "up")
    rows = as_text(characters.draw(plot, 40, 12)).split("\n")
    assert rows[:2] == ["Title", "↑ up"] and rows[2].endswith("●") and rows[7].startswith("0 ┤ ●")
    assert 'd="M11.9 233.2h0M408.1 6.8h0"' in svg.figure(plot)


@pytest.mark.parametrize("scale", ["linear", "log"])
@pytest.mark.parametrize("kind", ["line", "points", "bars", "heatmap", "text", "boxes"])
@pytest.mark.parametrize(
    "values",
    [[0], [2, 2], [math.nan, 1], [math.nan], [-1e150, 1e150], [1e-300, 1e150], [1, 1 + 1e-15]],
)
def test_awkward_data_still_draw(scale, kind, values):
    series = Series(values, values, kind, "<b>", [values] * len(values), ["<b>" * 40] * len(values))
    plot = Plot([series], "<i>", "x", "y", scale, scale, equal_axes=True)
    assert max(map(width_of, characters.draw(plot, 50))) <= 50
    assert fromstring(svg.figure(plot)).find("figcaption").text == "<i>"


def test_a_diagram_joins_boxes_with_arrows_and_sets_its_maths():
    boxes = Series([0, 1, 0], [1, 1, 0], "boxes", text=["$x_1$", "two\nlines", "$S_w$ <b>"])
    arrows = Series([0, 1, 0, 0], [1, 1, 1, 0], "arrows")
    plot = Plot([boxes, arrows], "$S_w$", axes=False)
    shown = as_text(characters.draw(plot, 40, 12))
    assert len(shown.split("\n")) == 12 and "$" not in shown and "┤" not in shown
    assert re.search("│ x₁ │─+▶│ (two|lines| two ) *│", shown), shown
    assert re.search("▼ *\\n *╭─+╮ *\\n *│ S_w <b> │", shown), shown
    drawing = fromstring(svg.figure(plot))
    assert [each.text for each in drawing.iter("tspan") if each.get("class")] == ["w"]
    assert not list(drawing.iter("b")) and drawing.find("figcaption/math") is not None
