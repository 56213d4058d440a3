"""Descent methods. Each returns its path: a row for each step, the start included."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Integers, require, vector

Objective = Callable[[Array], float]
Gradient = Callable[[Array], ArrayLike]


def central_difference(function: Objective, point: ArrayLike, spacing: float = 1e-5) -> Array:
    """Estimate the gradient by changing each parameter a little in both directions."""
    theta = vector(np.atleast_1d(point), "the point")
    require(spacing > 0, "the spacing must be positive")
    nudges = spacing * np.eye(len(theta))
    rises = [function(theta + nudge) - function(theta - nudge) for nudge in nudges]
    return vector(np.ravel(rises), "the function") / (2 * spacing)


def begin_path(start: ArrayLike, learning_rate: float, steps: int) -> list[Array]:
    require(learning_rate > 0, "the learning rate must be positive")
    require(steps >= 0, "the number of steps must not be negative")
    return [vector(np.atleast_1d(start), "the start")]


def step_against(theta: Array, direction: ArrayLike, learning_rate: float) -> Array:
    """θ − η g, refusing to carry on from an overflow."""
    moved = theta - learning_rate * np.asarray(direction, dtype=np.float64)
    require(moved.shape == theta.shape, "the gradient must have one value a parameter")
    require(np.isfinite(moved).all(), "the descent diverged: lower the learning rate")
    return moved


def gradient_descent(
    gradient: Gradient, start: ArrayLike, learning_rate: float, steps: int
) -> Array:
    """Repeat θ ← θ − η ∇J(θ)."""
    path = begin_path(start, learning_rate, steps)
    for _ in range(steps):
        theta = path[-1]
        path.append(step_against(theta, gradient(theta), learning_rate))
    return np.array(path)


def stochastic_gradient_descent(
    gradient: Callable[[Array, Integers], ArrayLike],
    start: ArrayLike,
    learning_rate: float,
    steps: int,
    *,
    n: int,
    batch_size: int,
    rng: np.random.Generator,
) -> Array:
    """Descend on fresh rows each step. `gradient(θ, rows)` averages over those of the n rows."""
    require(1 <= batch_size <= n, "a batch must hold between 1 and n rows")

    def batch_gradient(theta: Array) -> ArrayLike:
        return gradient(theta, rng.choice(n, batch_size, replace=False))

    return gradient_descent(batch_gradient, start, learning_rate, steps)


def momentum_descent(
    gradient: Gradient, start: ArrayLike, learning_rate: float, steps: int, momentum: float = 0.9
) -> Array:
    """Repeat v ← β v + ∇J(θ) and θ ← θ − η v, from rest. β is the momentum."""
    require(0 <= momentum < 1, "the momentum must be at least 0 and below 1")
    path = begin_path(start, learning_rate, steps)
    velocity = np.zeros_like(path[0])
    for _ in range(steps):
        theta = path[-1]
        velocity = momentum * velocity + np.asarray(gradient(theta))
        path.append(step_against(theta, velocity, learning_rate))
    return np.array(path)


def learning_rate_descent(
    gradient: Gradient, start: ArrayLike, learning_rate: float, steps: int, decay: float = 0.0
) -> Array:
    """Descend at the rate η / (1 + decay × t) in step t = 0, 1, … No decay keeps it constant."""
    require(decay >= 0, "the decay must not be negative")
    path = begin_path(start, learning_rate, steps)
    for t in range(steps):
        theta = path[-1]
        path.append(step_against(theta, gradient(theta), learning_rate / (1 + decay * t)))
    return np.array(path)


def adam(
    gradient: Gradient,
    start: ArrayLike,
    learning_rate: float,
    steps: int,
    beta_1: float = 0.9,
    beta_2: float = 0.999,
    epsilon: float = 1e-8,
) -> Array:
    """Step against the gradient's moving average, divided by its moving root mean square."""
    require(0 <= beta_1 < 1 and 0 <= beta_2 < 1, "each beta must be at least 0 and below 1")
    require(epsilon > 0, "epsilon must be positive")
    path = begin_path(start, learning_rate, steps)
    m = v = np.zeros_like(path[0])
    for t in range(1, steps + 1):
        theta = path[-1]
        g = np.asarray(gradient(theta), dtype=np.float64)
        m = beta_1 * m + (1 - beta_1) * g
        v = beta_2 * v + (1 - beta_2) * g**2
        # Both averages start at zero, so they are too small at first. This corrects that bias.
        m_hat, v_hat = m / (1 - beta_1**t), v / (1 - beta_2**t)
        path.append(step_against(theta, m_hat / (np.sqrt(v_hat) + epsilon), learning_rate))
    return np.array(path)
