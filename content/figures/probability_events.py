"""Figures for events and for tables of two variables."""

from collections.abc import Mapping, Set
from functools import reduce

import numpy as np

from figures.plots import (
    Plot,
    Series,
    arrows,
    bars,
    boxes,
    diagram,
    heatmap,
    line,
    plot,
    points,
    text,
)
from reference.probability.events import (
    complement,
    intersection_of_events,
    sample_space,
    union_of_events,
    venn_regions,
)
from reference.probability.tables import (
    conditional_probability,
    joint_probability,
    marginal_probability,
    multiplication_rule,
)

_DICE = sample_space(range(1, 7), range(1, 7))
_FIRST_HIGH = {roll for roll in _DICE if roll[0] >= 5}
_SECOND_HIGH = {roll for roll in _DICE if roll[1] >= 5}


def _rolls(event: Set[tuple[int, ...]], label: str) -> Series:
    first, second = zip(*sorted(event), strict=True)
    return points(first, second, label)


def _on_two_dice(title: str, events: Mapping[str, Set[tuple[int, ...]]]) -> Plot:
    marked = [_rolls(event, label) for label, event in events.items()]
    rest = _rolls(complement(reduce(union_of_events, events.values()), _DICE), "other outcomes")
    # The first series gets the lightest mark, so the events stand out from it.
    return plot(title, "first die", "second die", rest, *marked, equal_axes=True)


def sample_space_figure() -> Plot:
    seven = {roll for roll in _DICE if sum(roll) == 7}
    return _on_two_dice("Two dice have 36 outcomes; an event is a subset", {"total of 7": seven})


def intersection_figure() -> Plot:
    both = intersection_of_events(_FIRST_HIGH, _SECOND_HIGH)
    either = union_of_events(_FIRST_HIGH, _SECOND_HIGH)
    return _on_two_dice(
        "Both dice show 5 or more: 4 outcomes are in both events",
        {"only one": either - both, "both": both},
    )


def union_figure() -> Plot:
    either = union_of_events(_FIRST_HIGH, _SECOND_HIGH)
    title = "At least one die shows 5 or more: 12 + 12 − 4 = 20 outcomes"
    return _on_two_dice(title, {"at least one": either})


def venn_figure() -> Plot:
    regions = venn_regions(set(range(50)), set(range(20, 60)), dict.fromkeys(range(100), 0.01))
    angles = np.linspace(0, 2 * np.pi, 121)
    x, y = np.cos(angles), np.sin(angles)
    return diagram(
        "Two events divide the sample space into four regions",
        line(x - 0.55, y, "A: sand"),
        line(x + 0.55, y, "B: fractured"),
        line([-2, 2.3, 2.3, -2, -2], [-1.3, -1.3, 1.3, 1.3, -1.3], "all cores"),
        text(
            (-1, 0, f"only A\n{regions.only_a:.1f}"),
            (0, 0, f"both\n{regions.both:.1f}"),
            (1, 0, f"only B\n{regions.only_b:.1f}"),
            (1.8, -0.9, f"neither\n{regions.neither:.1f}"),
        ),
        equal_axes=True,
    )


def joint_probability_figure() -> Plot:
    rolls = np.array(list(_DICE))
    table = joint_probability(rolls[:, 0], rolls.sum(axis=1))
    cells = heatmap(range(2, 13), range(1, 7), table, "probability")
    return plot("One die and the total of two: some pairs never occur", "total", "first die", cells)


def conditional_probability_figure() -> Plot:
    rolls = np.array(list(_DICE))
    table = joint_probability(rolls[:, 0], rolls.sum(axis=1) >= 9)
    return plot(
        "A high total makes high faces more probable",
        "first of two dice",
        "probability",
        bars(range(1, 7), conditional_probability(table)[:, 1], "given a total of 9 or more"),
        points(range(1, 7), marginal_probability(table).rows, "knowing nothing"),
    )


def probability_tree_figure() -> Plot:
    rocks, states = ["sand", "shale"], ["fractured", "intact"]
    of_rock, state_given_rock = [0.5, 0.5], np.array([[0.6, 0.2], [0.4, 0.8]])
    joint = multiplication_rule(state_given_rock, of_rock)
    root = (1.5, 2.0)
    nodes, branches, labels = [(*root, "core")], [], []
    for j, rock in enumerate(rocks):
        parent = (2 * j + 0.5, 1.0)
        nodes.append((*parent, rock))
        branches.append((root, parent))
        labels.append((1.8 * j + 0.6, 1.6, f"{of_rock[j]}"))
        for i, state in enumerate(states):
            leaf = (2.0 * j + i, 0.0)
            nodes.append((*leaf, f"{state}\n{joint[i, j]:.1f}"))
            branches.append((parent, leaf))
            labels.append((leaf[0], 0.6, f"{state_given_rock[i, j]}"))
    title = "Multiply along a branch to get a joint probability"
    return diagram(title, arrows(branches), boxes(*nodes), text(*labels))


def independence_figure() -> list[Plot]:
    x = np.arange(-2, 3)
    table = joint_probability(np.abs(x), x)
    cells = heatmap(x, range(3), table, "probability")
    before = bars(range(3), marginal_probability(table).rows, "knowing nothing")
    after = points(range(3), conditional_probability(table)[:, x == 1], "given X = 1")
    return [
        plot("X and |X| are uncorrelated, but X determines |X|", "X", "|X|", cells),
        plot(
            "Under independence, the points would equal the bars",
            "|X|",
            "probability",
            before,
            after,
        ),
    ]
