"""Calculations with linear models."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.linear_models.bayesian import bayesian_linear_regression
from reference.linear_models.least_squares import linear_regression, normal_equation, with_ones
from reference.linear_models.logistic import LogisticModel
from reference.linear_models.penalized import ridge_regression
from reference.linear_models.polynomial import polynomial_regression


def _rising_points(rng: np.random.Generator) -> tuple[Array, Array]:
    """Four whole-number points on a rising trend, with x centred on zero."""
    x = np.array([[-3.0, -1, 1, 3], [-2, -1, 1, 2], [-3, 0, 1, 2], [-2, -1, 0, 3]])[rng.integers(4)]
    return x, 12 + rng.integers(2, 4) * x + rng.integers(-2, 3, 4)


def _data(x: Array, y: Array) -> str:
    return f"$x = {listed(x)}$ and $y = {listed(y)}$"


def _sums(x: Array, y: Array) -> str:
    return (
        f"Since $\\bar{{x}} = 0$, $S_{{xx}} = \\sum x_i^2 = {number(np.sum(x**2))}$ and "
        f"$S_{{xy}} = \\sum x_i y_i = {number(np.sum(x * y))}$."
    )


def linear_regression_exercise(rng: np.random.Generator) -> Exercise:
    x, y = _rising_points(rng)
    new = int(rng.integers(4, 7))
    model = linear_regression(x, y)
    answer, slope = model.predict([new])[0], number(model.coefficients[0])
    return exercise(
        f"Fit a least-squares line with an intercept to {_data(x, y)}. "
        f"What does it predict at $x = {new}$?",
        answer,
        f"{_sums(x, y)} The slope is $S_{{xy}} / S_{{xx}} = {slope}$, and the intercept is "
        f"$\\bar{{y}} = {number(y.mean())}$. The prediction is "
        f"${number(model.intercept)} + {slope} \\times {new}$, or {number(answer)}.",
        mistakes={
            "You left out the intercept.": answer - model.intercept,
            "That is the slope. Use it to predict at the new $x$.": model.coefficients[0],
        },
    )


def ordinary_least_squares_exercise(rng: np.random.Generator) -> Exercise:
    dx, y = _rising_points(rng)
    x, dy = dx + rng.integers(4, 9), y - y.mean()
    answer = linear_regression(x, y).coefficients[0]
    through_origin = float(x @ y / (x @ x))
    return exercise(
        f"What is the slope of the least-squares line, with an intercept, for {_data(x, y)}?",
        answer,
        f"The means are {number(x.mean())} and {number(y.mean())}, so the deviations are "
        f"${listed(dx)}$ in $x$ and ${listed(dy)}$ in $y$. Their products sum to "
        f"{number(np.sum(dx * dy))}, and the squared $x$ deviations to {number(np.sum(dx**2))}. "
        f"The slope is the ratio, {number(answer)}.",
        mistakes={
            "You did not subtract the means, so your line has no intercept.": through_origin,
            "You used only the first and last points.": (y[-1] - y[0]) / (x[-1] - x[0]),
            "You divided by the squared deviations of $y$, not of $x$.": dx @ dy / (dy @ dy),
        },
    )


def normal_equation_exercise(rng: np.random.Generator) -> Exercise:
    x, y = _rising_points(rng)
    x = x + rng.integers(1, 3)
    n, sx, sxx, sy, sxy = (int(total) for total in (len(x), x.sum(), x @ x, y.sum(), x @ y))
    answer = normal_equation(with_ones(x), y)[1]
    return exercise(
        f"A data set has $n = {n}$, $\\sum x_i = {sx}$, $\\sum x_i^2 = {sxx}$, $\\sum y_i = {sy}$ "
        f"and $\\sum x_i y_i = {sxy}$. Write the normal equation for $\\hat{{y}} = b_0 + b_1 x$ "
        "and solve it for $b_1$.",
        answer,
        f"Its two rows are ${n} b_0 + {sx} b_1 = {sy}$ and ${sx} b_0 + {sxx} b_1 = {sxy}$. "
        f"Subtract {number(sx / n)} times the first from the second: "
        f"${number(sxx - sx * sx / n)} b_1 = {number(sxy - sx * sy / n)}$, "
        f"so $b_1$ is {number(answer)}.",
        mistakes={
            "You left $b_0$ out of the second row.": sxy / sxx,
            "That is the intercept $b_0$.": (sy - answer * sx) / n,
        },
    )


def ridge_regression_exercise(rng: np.random.Generator) -> Exercise:
    x, y = _rising_points(rng)
    penalty = int(rng.choice([2, 5, 6, 10, 20]))
    answer = ridge_regression(x, y, penalty).coefficients[0]
    with_double_penalty = ridge_regression(x, y, 2 * penalty).coefficients[0]
    return exercise(
        f"For {_data(x, y)}, which slope $b$ minimizes $\\text{{RSS}} + {penalty} b^2$? "
        "The intercept is not penalized, and $x$ is not rescaled.",
        answer,
        f"{_sums(x, y)} The derivative is zero at $b = S_{{xy}} / (S_{{xx}} + \\lambda) = "
        f"{number(np.sum(x * y))} / {number(np.sum(x**2) + penalty)}$, which is {number(answer)}.",
        mistakes={
            "That is the least-squares slope. Add $\\lambda$ to $S_{xx}$.": float(x @ y / (x @ x)),
            "You added $2\\lambda$ to $S_{xx}$, but the 2 cancels.": with_double_penalty,
        },
    )


def logistic_regression_exercise(rng: np.random.Generator) -> Exercise:
    intercept, slope = -int(rng.integers(3, 6)), float(rng.choice([0.04, 0.05, 0.06]))
    gamma_ray = 10 * int(rng.integers(6, 12))
    model = LogisticModel(np.array([0.0, 1.0]), np.array([[intercept, slope]]))
    answer, score = model.probabilities([gamma_ray])[0, 1], intercept + slope * gamma_ray
    return exercise(
        f"A logistic regression gives the natural log-odds of shale as ${intercept} + {slope} x$, "
        f"where $x$ is the gamma-ray reading. What is the probability of shale at "
        f"$x = {gamma_ray}$, as a fraction?",
        answer,
        f"The log-odds are ${intercept} + {slope} \\times {gamma_ray} = {number(score)}$. "
        f"The probability is $1 / (1 + e^{{{number(-score)}}}) = 1 / {number(1 / answer)}$, "
        f"or {number(answer)}.",
        mistakes={
            "That is the log-odds. Apply the sigmoid to get a probability.": score,
            "That is the odds, $e^z$. Divide it by $1 + e^z$.": np.exp(score),
            "You used $e^z$, not $e^{-z}$, which gives the probability of not shale.": 1 - answer,
        },
    )


def polynomial_regression_exercise(rng: np.random.Generator) -> Exercise:
    x = np.array([-1.0, 0.0, 1.0])
    y = np.array([rng.integers(4, 9), rng.integers(0, 4), rng.integers(5, 12)], dtype=float)
    left, middle, right = map(number, y)
    new = int(rng.integers(2, 5))
    model = polynomial_regression(x, y, degree=2)
    answer, (b1, b2) = model.predict([new])[0], model.coefficients
    on_a_line = linear_regression(x, y).predict([new])[0]
    return exercise(
        f"Fit a polynomial of degree 2 to {_data(x, y)}. What does it predict at $x = {new}$?",
        answer,
        f"Three coefficients fit three points exactly. At $x = 0$, $b_0 = {middle}$. The outer "
        f"points give $b_1 = ({right} - {left})/2 = {number(b1)}$ and "
        f"$b_2 = ({right} + {left})/2 - {middle} = {number(b2)}$. "
        f"So $b_0 + {new} b_1 + {new**2} b_2$ is {number(answer)}.",
        mistakes={
            "You fitted a straight line, not a parabola.": on_a_line,
            "You multiplied $b_2$ by $x$, not by $x^2$.": model.intercept + (b1 + b2) * new,
        },
    )


def bayesian_linear_regression_exercise(rng: np.random.Generator) -> Exercise:
    x, y = _rising_points(rng)
    noise, prior = int(rng.choice([2, 3, 4])), float(rng.choice([0.5, 1]))
    answer = bayesian_linear_regression(x, y, noise, prior).mean[1]
    ratio = (noise / prior) ** 2
    sxy, sxx = np.sum(x * y), np.sum(x**2)
    inverted = sxy / (sxx + 1 / ratio)
    return exercise(
        f"A line is fitted to {_data(x, y)}. The noise is Gaussian with standard deviation "
        f"$\\sigma = {noise}$. The slope's prior is Gaussian with mean 0 and standard deviation "
        f"$\\tau = {number(prior)}$, and the intercept's is flat. "
        "What is the posterior mean of the slope?",
        answer,
        f"{_sums(x, y)} The prior adds $\\sigma^2 / \\tau^2 = {number(ratio)}$ to $S_{{xx}}$, so "
        f"the mean is ${number(sxy)} / {number(sxx + ratio)}$, or {number(answer)}.",
        mistakes={
            "That is the least-squares slope, which ignores the prior.": sxy / sxx,
            "You added $\\sigma / \\tau$ to $S_{xx}$, not its square.": sxy / (sxx + noise / prior),
            "You added $\\tau^2 / \\sigma^2$ to $S_{xx}$, not its reciprocal.": inverted,
        },
    )
