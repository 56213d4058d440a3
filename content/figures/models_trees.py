"""Figures for trees and their ensembles."""

from functools import partial

import numpy as np

from figures.models import noisy_wave
from figures.plots import Plot, Point, arrows, boxes, diagram, line, plot, points, text
from reference.models.bagging import bagging
from reference.models.boosting import boosting, gradient_boosting_model
from reference.models.ensembles import WeightedSum, variance_of_average
from reference.models.trees import Leaf, Tree, decision_tree


def _tree_diagram(title: str, root: Tree, features: list[str]) -> Plot:
    questions: list[tuple[float, float, str]] = []
    leaves: list[tuple[float, float, str]] = []
    answers: list[tuple[float, float, str]] = []
    branches: list[tuple[Point, Point]] = []

    def place(node: Tree, x: float, y: float, spread: float) -> None:
        if isinstance(node, Leaf):
            leaves.append((x, y, f"{node.value:g} %"))
            return
        questions.append((x, y, f"{features[node.feature]} ≤ {node.threshold:g}?"))
        for child, side, answer in (node.left, -1, "yes"), (node.right, 1, "no"):
            branches.append(((x, y), (x + side * spread, y - 1)))
            answers.append((x + side * (spread / 2 + 0.5), y - 0.45, answer))
            place(child, x + side * spread, y - 1, spread / 2)

    place(root, 0, 0, spread=2)
    return diagram(
        title,
        boxes(*questions, label="split"),
        boxes(*leaves, label="leaf: predicted porosity"),
        arrows(branches),
        text(*answers),
    )


def decision_tree_figure() -> list[Plot]:
    gamma_ray_and_depth = [[40, 1], [40, 3], [100, 2], [100, 4]]
    tree = decision_tree(gamma_ray_and_depth, [26, 20, 9, 4], max_depth=2)
    x, y, grid = noisy_wave(40)
    return [
        _tree_diagram("Each answer sends a sample towards a leaf", tree, ["gamma ray", "depth"]),
        plot(
            "The prediction is a step function; each level can double the steps",
            "x",
            "y",
            points(x, y, "data"),
            line(grid, decision_tree(x, y, 1).predict(grid), "1 level"),
            line(grid, decision_tree(x, y, 3).predict(grid), "3 levels"),
        ),
    ]


def ensemble_figure() -> list[Plot]:
    source, result, places = (0, 2), (0, 0), [(-1, 1), (0, 1), (1, 1)]
    members = [(x, y, f"member $f_{number}$") for number, (x, y) in enumerate(places, 1)]
    sizes = range(1, 21)
    return [
        diagram(
            "Every member predicts, and the predictions are combined",
            boxes((*source, "input"), *members, (*result, "average or vote")),
            arrows([(source, place) for place in places] + [(place, result) for place in places]),
        ),
        plot(
            "Averaging removes only the variance that the members do not share",
            "members B",
            "variance of the average",
            *(
                line(sizes, [variance_of_average(1, rho, size) for size in sizes], f"ρ = {rho}")
                for rho in (0.8, 0.4, 0)
            ),
        ),
    ]


def bagging_figure() -> list[Plot]:
    x, y, grid = noisy_wave(40)
    learner = partial(decision_tree, max_depth=4)
    committee = bagging(learner, x, y, 25, rng=np.random.default_rng(0))
    truth = line(grid, np.sin(grid), "truth")
    singles = [
        line(grid, tree.predict(grid), f"tree {number}")
        for number, tree in enumerate(committee.members[:2], 1)
    ]
    average = line(grid, committee.predict(grid), "average")
    return [
        plot(
            "Trees from different resamples give different predictions", "x", "y", truth, *singles
        ),
        plot("The average of 25 trees is closer to the true curve", "x", "y", truth, average),
    ]


def boosting_figure() -> Plot:
    X = np.random.default_rng(0).uniform(-1, 1, (30, 2))
    y = np.sign(X.sum(axis=1))
    ensemble = boosting(X, y, 12)
    rounds = range(1, 13)
    stages = [WeightedSum(ensemble.members[:m], ensemble.weights[:m]) for m in rounds]
    return plot(
        "Every stump makes errors, but their final vote makes none",
        "round",
        "training error rate",
        line(rounds, [np.mean(np.sign(stage.predict(X)) != y) for stage in stages], "vote so far"),
        points(rounds, [np.mean(stump.predict(X) != y) for stump in ensemble.members], "one stump"),
    )


def gradient_boosting_model_figure() -> Plot:
    x, y, grid = noisy_wave(40)
    return plot(
        "Many small corrections together fit the curve",
        "x",
        "y",
        points(x, y, "data"),
        *(
            line(grid, gradient_boosting_model(x, y, m, 0.2, 1).predict(grid), f"{m} stumps")
            for m in (2, 50)
        ),
    )
