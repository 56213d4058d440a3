"""Calculations with the losses and objectives of regression."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.linear_models.least_squares import LinearModel
from reference.training.losses import (
    huber_loss,
    mean_absolute_error,
    mean_squared_error,
    residuals,
    root_mean_squared_error,
    sum_of_squared_errors,
)
from reference.training.objectives import chi_square_objective, inlier_share, objective_function


def _predictions(sizes: Array, rng: np.random.Generator) -> tuple[Array, Array, str]:
    """Porosities, predictions with errors of these sizes, and a sentence that gives both."""
    y = rng.integers(10, 26, size=len(sizes)).astype(float)
    signs = rng.permutation(np.resize([-1, 1], len(sizes)))  # both, so that signs matter
    predicted = y + rng.permutation(sizes) * signs
    given = (
        f"Measured porosities, in porosity units, are {listed(y)}. "
        f"A model predicts {listed(predicted)}, in the same order."
    )
    return y, predicted, given


def _error_sizes(count: int, rng: np.random.Generator) -> Array:
    return rng.choice(np.arange(7.0), size=count, replace=False)


def sum_of_squared_errors_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(_error_sizes(4, rng), rng)
    e, answer = residuals(y, predicted), sum_of_squared_errors(y, predicted)
    return exercise(
        f"{given} What is the sum of squared errors?",
        answer,
        f"The residuals are {listed(e)}. Their squares add up to "
        f"${listed(e**2, ' + ')} = {number(answer)}$.",
        mistakes={
            "You divided by $n$. That gives the mean, not the sum.": answer / 4,
            "You added the residuals before squaring. Square each one first.": e.sum() ** 2,
            "You added the absolute residuals without squaring them.": np.abs(e).sum(),
        },
    )


def mean_squared_error_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(_error_sizes(4, rng), rng)
    e, answer = residuals(y, predicted), mean_squared_error(y, predicted)
    return exercise(
        f"{given} What is the mean squared error? Divide by $n$.",
        answer,
        f"The residuals are {listed(e)}. The mean of their squares is "
        f"$({listed(e**2, ' + ')}) / 4 = {number(answer)}$.",
        mistakes={
            "You did not divide the sum by $n$.": 4 * answer,
            "You took the square root. That gives the RMSE.": np.sqrt(answer),
            "You averaged the absolute residuals without squaring them.": np.abs(e).mean(),
        },
    )


def root_mean_squared_error_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(_error_sizes(4, rng), rng)
    e, answer = residuals(y, predicted), root_mean_squared_error(y, predicted)
    return exercise(
        f"{given} What is the root mean squared error? Divide by $n$.",
        answer,
        f"The residuals are {listed(e)}. The root of the mean of their squares is "
        rf"$\sqrt{{({listed(e**2, ' + ')}) / 4}} = {number(answer)}$.",
        mistakes={
            "You did not take the square root.": answer**2,
            "You averaged the absolute residuals. That gives the MAE.": np.abs(e).mean(),
            "You divided by $n$ after taking the root, not before.": float(np.sqrt(e @ e)) / 4,
        },
    )


def mean_absolute_error_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(_error_sizes(5, rng), rng)
    e, answer = residuals(y, predicted), mean_absolute_error(y, predicted)
    return exercise(
        f"{given} What is the mean absolute error?",
        answer,
        f"The residuals are {listed(e)}. The mean of their sizes is "
        f"$({listed(np.abs(e), ' + ')}) / 5 = {number(answer)}$.",
        mistakes={
            "You kept the signs, so the residuals partly cancelled.": abs(e.mean()),
            "You did not divide the sum by $n$.": 5 * answer,
            "You squared the residuals. That gives the MSE.": mean_squared_error(y, predicted),
        },
    )


def huber_loss_exercise(rng: np.random.Generator) -> Exercise:
    delta = int(rng.integers(2, 5))
    near, far = int(rng.integers(1, delta)), delta + int(rng.integers(2, 9))
    inner, outer = huber_loss([near], [0], delta), huber_loss([far], [0], delta)
    answer = huber_loss([near, -far], [0, 0], delta)
    return exercise(
        f"Two residuals are ${near}$ and $-{far}$. What is their mean Huber loss with "
        rf"$\delta = {delta}$? Take the quadratic piece to be $e^2 / 2$.",
        answer,
        rf"The first is within $\delta$ and costs ${near}^2 / 2 = {number(inner)}$. The second is "
        rf"beyond it and costs ${delta} \times ({far} - {delta} / 2) = {number(outer)}$. "
        f"The mean is {number(answer)}.",
        mistakes={
            "You used the quadratic piece for both residuals.": (near**2 + far**2) / 4,
            r"You did not subtract $\delta / 2$ in the linear piece.": (inner + delta * far) / 2,
        },
    )


def chi_square_objective_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(rng.integers(1, 5, size=3).astype(float), rng)
    sigma = rng.choice([0.5, 1, 2, 4], size=3, replace=False)
    e, answer = residuals(y, predicted), chi_square_objective(y, predicted, sigma)
    return exercise(
        f"{given} The measurements have standard deviations {listed(sigma)}. "
        r"What is $\chi^2$ (the total, not the reduced value)?",
        answer,
        f"The residuals are {listed(e)}, or {listed(e / sigma)} in standard deviations. "
        f"The squares of those add up to ${listed((e / sigma) ** 2, ' + ')} = {number(answer)}$.",
        mistakes={
            r"You divided the squares by $\sigma$, not by $\sigma^2$.": np.sum(e**2 / sigma),
            "You ignored the standard deviations.": np.sum(e**2),
        },
    )


def inlier_exercise(rng: np.random.Generator) -> Exercise:
    y, predicted, given = _predictions(_error_sizes(5, rng), rng)
    epsilon = int(rng.integers(2, 5))
    answer = inlier_share(y, predicted, epsilon)
    return exercise(
        rf"{given} What fraction of the predictions are inliers, for $\varepsilon = {epsilon}$? "
        r"An error of exactly $\varepsilon$ counts as inside.",
        answer,
        f"The absolute errors are {listed(np.abs(residuals(y, predicted)))}. Counting those "
        f"of {epsilon} or less gives ${number(5 * answer)} / 5 = {number(answer)}$.",
        mistakes={
            "That is the fraction outside the tolerance.": 1 - answer,
            "That is the number of inliers. Divide it by $n$.": 5 * answer,
        },
    )


def objective_function_exercise(rng: np.random.Generator) -> Exercise:
    intercept, slope, penalty = rng.integers([1, 2, 2], [6, 5, 6]).tolist()
    model, x = LinearModel(intercept, np.array([slope])), [1, 2, 3]
    predicted = model.predict(x)
    y = predicted + rng.choice([-2, -1, 1, 2, 3], size=3)
    misfit = sum_of_squared_errors(y, predicted)
    answer = objective_function(model, x, y, "squared", penalty)
    return exercise(
        rf"The line $\hat{{y}} = {intercept} + {slope}x$ is tried on responses {listed(y)} at "
        r"$x = 1, 2, 3$. The objective is the sum of squared errors plus $\lambda$ times the "
        rf"squared slope. What is its value for $\lambda = {penalty}$?",
        answer,
        f"The predictions are {listed(predicted)}, so the residuals are "
        f"{listed(residuals(y, predicted))} and their squares sum to {number(misfit)}. With the "
        rf"penalty, ${number(misfit)} + {penalty} \times {slope}^2 = {number(answer)}$.",
        tolerance=0,
        mistakes={
            "You left out the penalty.": misfit,
            "You did not square the slope.": misfit + penalty * slope,
            "You penalized the intercept too.": answer + penalty * intercept**2,
        },
    )
