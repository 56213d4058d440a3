"""Calculations with descent methods."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.optimization.convexity import chord_gap
from reference.optimization.descent import (
    adam,
    central_difference,
    gradient_descent,
    momentum_descent,
)
from reference.optimization.stopping import stopping_criterion


def gradient_descent_exercise(rng: np.random.Generator) -> Exercise:
    target, rate = int(rng.integers(2, 7)), float(rng.choice([0.1, 0.2, 0.25, 0.3]))
    start = target + int(rng.integers(2, 7))
    gap = start - target
    _, first, answer = gradient_descent(lambda theta: 2 * (theta - target), [start], rate, 2)[:, 0]
    return exercise(
        f"Minimize $J(\\theta) = (\\theta - {target})^2$ by gradient descent from "
        f"$\\theta = {start}$, with learning rate {rate}. What is $\\theta$ after two steps?",
        answer,
        f"The gradient is $2(\\theta - {target})$. The first step gives "
        f"${start} - {rate} \\times {2 * (start - target)} = {number(first)}$. The second gives "
        f"${number(first)} - {rate} \\times {number(2 * (first - target))}$, or {number(answer)}.",
        mistakes={
            "You used the first gradient for both steps. Compute it again.": start - 4 * rate * gap,
            "You added the gradient. It must be subtracted.": target + gap * (1 + 2 * rate) ** 2,
            "You left out the factor 2 in the gradient.": target + gap * (1 - rate) ** 2,
        },
    )


def stochastic_gradient_descent_exercise(rng: np.random.Generator) -> Exercise:
    x, rate = rng.choice(np.arange(1, 5), 2, replace=False), float(rng.choice([0.01, 0.02, 0.05]))
    y = 3 * x + rng.integers(-1, 3, 2)
    terms = 2 * x * (x - y)
    answer = gradient_descent(lambda b: np.mean(2 * x * (b * x - y)), [1], rate, 1)[-1, 0]
    return exercise(
        f"The model $\\hat{{y}} = b x$ has $b = 1$. A mini-batch holds the points "
        f"$({x[0]}, {y[0]})$ and $({x[1]}, {y[1]})$. What is $b$ after one step on the batch's "
        f"mean of $(\\hat{{y}} - y)^2$, with learning rate {rate}?",
        answer,
        f"A point's gradient is $2x(bx - y)$, which gives ${listed(terms)}$, with mean "
        f"${number(terms.mean())}$. So $b$ becomes $1 + {rate} \\times {number(-terms.mean())}$, "
        f"or {number(answer)}.",
        mistakes={
            "You added the two gradients but did not average them.": 1 - rate * terms.sum(),
            "You left out the factor 2 in the gradient.": 1 - rate * terms.mean() / 2,
            "You added the gradient. It must be subtracted.": 1 + rate * terms.mean(),
        },
    )


def learning_rate_exercise(rng: np.random.Generator) -> Exercise:
    weights = rng.choice([2, 5, 8, 20, 25], 2, replace=False)
    # The gradient of this bowl at (1, 1) is its curvature along each axis.
    curvatures = central_difference(lambda theta: float(weights @ theta**2), [1, 1], spacing=1)
    answer = 2 / curvatures.max()
    return exercise(
        f"Gradient descent runs on $J = {weights[0]} \\theta_1^2 + {weights[1]} \\theta_2^2$ from "
        "$(1, 1)$. Above what constant learning rate does it diverge?",
        answer,
        f"The second derivatives are {listed(curvatures, ' and ')}. Each step multiplies a "
        "parameter by $1 - \\eta c$, where $c$ is its second derivative, so the steeper direction "
        f"diverges first, above $\\eta = 2 / {number(curvatures.max())}$, or {number(answer)}.",
        mistakes={
            "You used the smaller curvature. The larger one sets the limit.": 2 / curvatures.min(),
            "You used the coefficient as the curvature. The curvature is twice that.": 2
            / weights.max(),
            "At $1 / c$ the steps only begin to overshoot. They diverge above $2 / c$.": 1
            / curvatures.max(),
        },
    )


def momentum_exercise(rng: np.random.Generator) -> Exercise:
    start, rate = int(rng.integers(2, 11)), float(rng.choice([0.05, 0.1, 0.2]))
    beta = float(rng.choice([0.5, 0.8, 0.9]))
    _, first, answer = momentum_descent(lambda theta: 2 * theta, [start], rate, 2, beta)[:, 0]
    velocity = number((first - answer) / rate)
    return exercise(
        f"Minimize $J = \\theta^2$ from $\\theta = {start}$ and $v = 0$. Each step sets "
        f"$v \\leftarrow {beta} v + J'(\\theta)$ before $\\theta \\leftarrow \\theta - {rate} v$. "
        "What is $\\theta$ after two steps?",
        answer,
        f"First $v = {2 * start}$ and $\\theta = {number(first)}$. Then "
        f"$v = {beta} \\times {2 * start} + {number(2 * first)} = {velocity}$, so $\\theta$ is "
        f"${number(first)} - {rate} \\times {velocity}$, or {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You left out the old velocity. That is plain gradient descent.": first
            * (1 - 2 * rate),
            "You used the first gradient for both steps. Compute it again.": first
            - rate * (beta + 1) * 2 * start,
        },
    )


def stopping_criterion_exercise(rng: np.random.Generator) -> Exercise:
    tolerance, large = int(rng.integers(3, 6)), int(rng.integers(2, 6))
    falls = [*np.sort(rng.integers(6, 20, large))[::-1], *rng.integers(1, tolerance, 7 - large)]
    losses = 150 - np.cumsum([0, *falls])
    step = stopping_criterion(losses, budget=7, tolerance=tolerance).step
    return exercise(
        f"The losses at steps 0 to 7 would be {listed(losses)}. A search stops at the first step "
        f"that changes the loss by less than {tolerance}. At which step does it stop?",
        step,
        f"Steps 1 to 7 would lower the loss by {listed(falls)}. The first change below "
        f"{tolerance} is at step {step}.",
        tolerance=0,
        mistakes={"That is one step too early. The small change has not happened yet.": step - 1},
    )


def convexity_exercise(rng: np.random.Generator) -> Exercise:
    a, b = int(rng.integers(-4, 1)), int(rng.integers(5, 10))
    t = float(rng.choice([0.2, 0.25, 0.75, 0.8]))
    point, chord = t * a + (1 - t) * b, t * a**2 + (1 - t) * b**2
    answer = chord_gap(lambda theta: float(theta[0] ** 2), a, b, t)
    return exercise(
        rf"Take the convex function $J(\theta) = \theta^2$, with $a = {a}$, $b = {b}$ and "
        f"$t = {t}$. A chord joins the points of its graph at $a$ and $b$. At $t a + (1 - t) b$, "
        "how much higher is the chord than the function?",
        answer,
        f"The point is {number(point)}, where the function is {number(point**2)}. The chord's "
        rf"height there is ${t} \times {a**2} + {number(1 - t)} \times {b**2} = {number(chord)}$. "
        f"The difference is {number(answer)}.",
        mistakes={
            "That is the height of the chord. Subtract the function's value.": chord,
            "You subtracted in the wrong order. The chord is the higher one.": -answer,
        },
    )


def adam_exercise(rng: np.random.Generator) -> Exercise:
    first, second = int(rng.integers(1, 5)), int(rng.integers(6, 13))
    gradients = iter([first, -second])
    path = adam(lambda _: [next(gradients)], [0], 1, 2, beta_1=0.5, beta_2=0.5)[:, 0]
    answer = path[2] - path[1]
    m, v = first / 4 - second / 2, first**2 / 4 + second**2 / 2
    return exercise(
        rf"Adam has $\eta = 1$, $\beta_1 = \beta_2 = 0.5$ and a negligible $\varepsilon$. A "
        f"parameter's first two gradients are ${first}$ and $-{second}$. By how much does the "
        "second step change the parameter? Use the bias correction, and keep the sign.",
        answer,
        f"After one step, $m = {number(first / 2)}$ and $v = {number(first**2 / 2)}$. After two, "
        f"$m = {number(m)}$ and $v = {number(v)}$. Divide both by $1 - 0.5^2 = 0.75$. The change "
        rf"is ${number(-m / 0.75)} / \sqrt{{{number(v / 0.75)}}} = {number(answer)}$.",
        mistakes={
            "You left out the bias correction.": -m / np.sqrt(v),
            r"You divided by $\hat{v}$, not by its square root.": -m / v,
            "You added the step. It must be subtracted.": -answer,
        },
    )
