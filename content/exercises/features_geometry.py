"""Exercises on lengths, distances, components and the worth of a feature."""

import numpy as np
from numpy.typing import ArrayLike

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.features.attribution import shapley_value
from reference.features.distances import l1_norm, l2_norm, minkowski_distance
from reference.features.projection import principal_component_analysis
from reference.features.selection import variance_inflation_factor


def _mixed_signs(rng: np.random.Generator) -> Array:
    return np.asarray(rng.integers(1, 10, 4) * rng.permutation([-1.0, -1.0, 1.0, 1.0]))


def _samples_with(covariances: ArrayLike) -> Array:
    """Four samples of two features whose covariance matrix (divisor n − 1) is exactly this."""
    uncorrelated = np.sqrt(3 / 4) * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return np.asarray(uncorrelated @ np.linalg.cholesky(np.asarray(covariances, dtype=float)).T)


def l1_norm_exercise(rng: np.random.Generator) -> Exercise:
    v = _mixed_signs(rng)
    answer = l1_norm(v)
    return exercise(
        f"Find the L1 norm of the vector ({listed(v)}).",
        answer,
        f"Drop the signs and add: {listed(abs(v), ' + ')} = {number(answer)}.",
        mistakes={
            "You added the components with their signs. Take absolute values first.": v.sum(),
            "You found the L2 norm. The L1 norm has no squares and no root.": l2_norm(v),
        },
    )


def l2_norm_exercise(rng: np.random.Generator) -> Exercise:
    v = _mixed_signs(rng)
    answer = l2_norm(v)
    return exercise(
        f"Find the L2 norm of the vector ({listed(v)}).",
        answer,
        f"The squares add up to {listed(v**2, ' + ')} = {number((v**2).sum())}, whose square "
        f"root is {number(answer)}.",
        mistakes={
            "You did not take the square root of the sum of squares.": (v**2).sum(),
            "You added the absolute values, which gives the L1 norm.": l1_norm(v),
        },
    )


def minkowski_distance_exercise(rng: np.random.Generator) -> Exercise:
    a, p = rng.integers(10, 20, 4), int(rng.integers(1, 4))
    b = a + _mixed_signs(rng)
    gaps = np.abs(a - b)
    answer = minkowski_distance(a, b, p)
    total = f"{listed(gaps**p, ' + ')} = {number((gaps**p).sum())}"
    working = {
        1: f"They add up to {total}",
        2: f"Their squares add up to {total}, whose square root is {number(answer)}",
        3: f"Their cubes add up to {total}, whose cube root is {number(answer)}",
    }
    mistakes = {}
    if p == 1:
        mistakes["You added $a_j - b_j$ without taking absolute values."] = (a - b).sum()
    else:
        mistakes["You did not take the root of the sum of powers."] = (gaps**p).sum()
        mistakes["You added the absolute differences, which is order 1."] = gaps.sum()
    if p != 2:
        mistakes["You found the Euclidean distance, which is order 2."] = l2_norm(gaps)
    return exercise(
        f"Find the Minkowski distance of order $p = {p}$ between ({listed(a)}) and ({listed(b)}).",
        answer,
        f"The absolute differences are {listed(gaps)}. {working[p]}.",
        mistakes=mistakes,
    )


def principal_component_analysis_exercise(rng: np.random.Generator) -> Exercise:
    a, d = rng.integers(5, 13, 2)
    c = int(rng.choice([-4, -3, -2, 2, 3, 4]))
    found = principal_component_analysis(_samples_with([[a, c], [c, d]]), 1)
    answer, largest = found.variance_shares[0], number(found.variances[0])
    return exercise(
        f"Two features have variances {a} and {d}, and covariance {c}. Without rescaling them, "
        "what fraction of the total variance lies along the first principal component?",
        answer,
        "The eigenvalues of a 2 × 2 covariance matrix are the average of the variances, plus or "
        "minus the square root of (half their difference)² + covariance². The larger is "
        f"${number((a + d) / 2)} + \\sqrt{{{number(abs(a - d) / 2)}^2 + {abs(c)}^2}} = {largest}$. "
        f"The total is {a + d}, so the fraction is {largest}/{a + d} = {number(answer)}.",
        mistakes={
            "You used the larger variance, not the larger eigenvalue.": max(a, d) / (a + d),
            "You used the smaller eigenvalue, which belongs to the second component.": 1 - answer,
            "You did not divide the eigenvalue by the total variance.": found.variances[0],
        },
    )


def variance_inflation_factor_exercise(rng: np.random.Generator) -> Exercise:
    r = int(rng.choice([-1, 1]) * rng.integers(12, 20)) / 20
    answer = variance_inflation_factor(_samples_with([[1, r], [r, 1]]))[0]
    return exercise(
        f"A linear model has just two predictors, whose correlation is {number(r)}. What is the "
        "variance inflation factor of each?",
        answer,
        f"Regressing one on the other gives $R^2 = r^2 = {number(r**2)}$, so the factor is "
        f"$1/(1 - {number(r**2)})$ = {number(answer)}.",
        mistakes={
            "You used the correlation $r$ in place of $R^2 = r^2$.": 1 / (1 - r),
            "You found $1 - R^2$, but did not divide 1 by it.": 1 - r**2,
            "You took the square root, which is the factor for the standard error.": answer**0.5,
        },
    )


def shapley_value_exercise(rng: np.random.Generator) -> Exercise:
    a, b, c, x1, x2 = rng.integers(2, 7, 5)

    def predict(X: Array) -> Array:
        return np.asarray(X @ [a, b] + c * X.prod(axis=1))

    first, second, both = predict(np.array([[x1, 0], [0, x2], [x1, x2]]))
    answer = shapley_value(predict, [x1, x2], [[0, 0]])[0]
    return exercise(
        f"A model predicts $f = {a} x_1 + {b} x_2 + {c} x_1 x_2$. An absent feature is set to 0. "
        f"Find the Shapley value of $x_1$ for the sample $x_1 = {x1}$, $x_2 = {x2}$.",
        answer,
        f"If $x_1$ is added first, it gives $f({x1}, 0) - f(0, 0) = {first}$. If it is added "
        f"second, it gives $f({x1}, {x2}) - f(0, {x2}) = {both} - {second} = {both - second}$. "
        f"The average over the two orders is {number(answer)}.",
        mistakes={
            "You used only the order in which $x_1$ is added first.": first,
            "You used only the order in which $x_1$ is added second.": both - second,
            "You added the results of the two orders, but did not divide by 2.": 2 * answer,
        },
    )
