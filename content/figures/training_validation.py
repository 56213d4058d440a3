"""Figures for holding data out, and for the choices that held-out data decide."""

from functools import partial

import numpy as np

from figures.plots import Plot, arrows, boxes, diagram, line, lines, plot, points, text
from reference.arrays import Learner, labelled
from reference.models.neighbours import k_nearest_neighbours
from reference.optimization.stopping import stopping_criterion
from reference.training.conformal import conformal_prediction
from reference.training.fitting import grid_search, model_selection, training_error_curve
from reference.training.leakage import data_leakage
from reference.training.spatial_validation import block_splits
from reference.training.validation import (
    holdout_cross_validation,
    k_fold_cross_validation,
)
from reference.training.wave import noisy_wave, polynomial


def hyperparameter_figure() -> Plot:
    def neighbours(k: int) -> Learner:
        return partial(k_nearest_neighbours, k=k)

    rng = np.random.default_rng(2)
    X, y = labelled(*noisy_wave(80, rng=rng))
    grid = [1, 2, 3, 5, 9, 14, 20, 27]
    search = grid_search(neighbours, grid, X, y, 5, rng=rng)
    return plot(
        f"Training error would choose k = 1; validation chooses {search.best}",
        "number of neighbours, k",
        "mean squared error",
        line(grid, search.errors, "validation"),
        line(grid, training_error_curve(neighbours, grid, X, y), "training"),
    )


def model_selection_figure() -> Plot:
    rng = np.random.default_rng(2)
    x, y = noisy_wave(40, rng=rng)
    choice = model_selection(x, y, 7, 5, rng=rng)
    return plot(
        f"Degree {choice.degree} is best, but its neighbours are close",
        "polynomial degree",
        "cross-validated error",
        line(range(1, 8), choice.errors, "candidates"),
        points([choice.degree], [choice.errors.min()], "chosen"),
        y_scale="log",
    )


def holdout_cross_validation_figure() -> Plot:
    rng = np.random.default_rng(2)
    x, y = noisy_wave(40, rng=rng)
    shuffles = range(1, 21)
    single = [holdout_cross_validation(polynomial(4), x, y, 0.2, rng=rng) for _ in shuffles]
    folded = [k_fold_cross_validation(polynomial(4), x, y, 5, rng=rng).mean() for _ in shuffles]
    return plot(
        "Same data, same model: the score depends on the split",
        "shuffle",
        "estimated error",
        points(shuffles, single, "one split"),
        line(shuffles, folded, "mean of five folds"),
    )


def k_fold_cross_validation_figure() -> Plot:
    folds = range(1, 5)
    cells = [(fold, -turn) for turn in folds for fold in folds]
    return diagram(
        "With K = 4, each fold is withheld in exactly one round",
        text(*((fold, -0.3, f"fold {fold}") for fold in folds)),
        text(*((0, -turn, f"round {turn}") for turn in folds)),
        boxes(*((x, y, "train") for x, y in cells if x != -y)),
        boxes(*((x, y, "SCORE") for x, y in cells if x == -y)),
    )


def data_leakage_figure() -> Plot:
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(50, 1000)), rng.normal(size=50)
    offered = [10, 30, 100, 300, 1000]
    scores = np.array([data_leakage(X[:, :p], y, 10, 5, rng=rng) for p in offered])
    return plot(
        "Picking features before the split makes pure noise look useful",
        "noise features to pick from",
        "cross-validated error",
        line(offered, scores[:, 0], "picked before"),
        line(offered, scores[:, 1], "picked in each fold"),
        line([10, 1000], [y.var()] * 2, "variance of y"),
        x_scale="log",
    )


def train_test_split_figure() -> Plot:
    data, train, test, fit, score = (1, 2), (0, 1), (2, 1), (0, 0), (2, 0)
    return diagram(
        "The test rows have no part in the fit",
        boxes((*data, "all rows"), (*train, "training set\n80 %"), (*fit, "fit the model")),
        boxes((*test, "test set\n20 %"), (*score, "score it")),
        arrows([(data, train), (data, test), (train, fit), (test, score), (fit, score)]),
    )


def hyperparameter_tuning_figure() -> Plot:
    grid = np.meshgrid([0.01, 0.1, 1], [0.001, 0.01, 0.1])
    drawn = 10 ** np.random.default_rng(0).uniform([-2, -3], [0, -1], size=(9, 2))
    return plot(
        "In nine trials, a grid tries only three values of each setting",
        "penalty",
        "learning rate",
        points(grid[0], grid[1], "grid search"),
        points(drawn[:, 0], drawn[:, 1], "random search"),
        x_scale="log",
        y_scale="log",
    )


def early_stopping_figure() -> Plot:
    steps = np.arange(41)
    training = 0.2 + np.exp(-steps / 5)
    validation = training + 0.05 + 0.012 * steps
    stop = stopping_criterion(validation, budget=40, patience=8)
    return plot(
        "With a patience of 8, stop 8 steps after the best and go back",
        "step",
        "loss (schematic)",
        line(steps, training, "training"),
        line(steps, validation, "validation"),
        points(stop.best_step, validation[stop.best_step], "kept"),
        points(stop.step, validation[stop.step], "stopped"),
    )


def conformal_prediction_figure() -> Plot:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 500)
    y = x + rng.normal(scale=0.3 * x)
    model, ends = polynomial(1)(x[:100], y[:100]), np.array([0.0, 10.0])
    band = conformal_prediction(model, x[100:400], y[100:400], ends, coverage=0.9)
    new_x, new_y = x[400:], y[400:]
    inside = np.abs(new_y - model.predict(new_x)) <= band.half_width
    return plot(
        "A 90 % interval of constant width fails where the noise is large",
        "x",
        "y",
        lines(ends, [band.lower, band.upper], "interval"),
        points(new_x[inside], new_y[inside], "inside"),
        points(new_x[~inside], new_y[~inside], "outside"),
    )


def spatial_cross_validation_figure() -> Plot:
    u = np.random.default_rng(0).uniform(0, 300, size=(150, 2))
    train, test = block_splits(u, block_size=100, buffer=45)[4]
    unused = np.setdiff1d(np.arange(len(u)), [*train, *test])
    return plot(
        "One round: a buffer separates the withheld block from the rest",
        "east (m)",
        "north (m)",
        line([100, 200, 200, 100, 100], [100, 100, 200, 200, 100]),
        points(u[train, 0], u[train, 1], "training"),
        points(u[test, 0], u[test, 1], "withheld"),
        points(u[unused, 0], u[unused, 1], "buffer, unused"),
        equal_axes=True,
    )
