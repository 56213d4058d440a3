"""Exercises on recoding, filling and expanding features."""

import numpy as np
from numpy.polynomial.hermite import hermval

from exercises.wording import Exercise, exercise, listed, number
from reference.features.anamorphosis import gaussian_anamorphosis
from reference.features.basis import basis_function, hermite_polynomial
from reference.features.encoding import indicator_transform, k_bins_discretization
from reference.features.missing import feature_imputation
from reference.probability.gaussian import gaussian_quantile


def gaussian_anamorphosis_exercise(rng: np.random.Generator) -> Exercise:
    values = rng.choice(np.arange(5, 400, 5), 10, replace=False)
    value = rng.choice(values)
    rank = int((values <= value).sum())
    answer = float(gaussian_anamorphosis(values).transform(value))
    table = ", ".join(
        f"$G^{{-1}}({p}) = {number(float(gaussian_quantile(p)))}$"
        for p in (0.55, 0.65, 0.75, 0.85, 0.95)
    )
    p = number((rank - 0.5) / 10)
    return exercise(
        f"Ten permeabilities are {listed(values)} mD. Find the normal score of {value} mD, giving "
        f"rank $i$ the cumulative probability $(i - 0.5)/n$. You may use {table}.",
        answer,
        f"Counting from the smallest, {value} has rank {rank}, so $F = ({rank} - 0.5)/10 = {p}$. "
        f"From the table, with $G^{{-1}}(1 - F) = -G^{{-1}}(F)$, the score is {number(answer)}.",
        mistakes={
            "You gave the cumulative probability, not its Gaussian quantile.": (rank - 0.5) / 10,
            "You ranked from the largest value, or lost the sign of the score.": -answer,
        },
    )


def indicator_transform_exercise(rng: np.random.Generator) -> Exercise:
    values = rng.choice(np.arange(4, 28), 5, replace=False)
    threshold = np.sort(values)[rng.integers(1, 4)]
    # No subset of these adds up to a half, so coding in the wrong direction never passes.
    weights = rng.permutation([0.08, 0.12, 0.2, 0.25, 0.35])
    coded = indicator_transform(values, threshold)
    answer = float(weights @ coded)
    return exercise(
        f"Five nearby porosities, {listed(values)} %, have the weights {listed(weights)}. Use "
        f"their weighted indicators to estimate $P(Z \\le {threshold})$, as a fraction.",
        answer,
        f"A value codes as 1 if it is at or below {threshold}, which gives {listed(coded)}. The "
        f"weights of the values coded 1 add up to {listed(weights[coded == 1], ' + ')} = "
        f"{number(answer)}.",
        mistakes={
            "You coded the values above the threshold as 1, not those at or below it.": 1 - answer,
            "You coded the value that equals the threshold as 0. It codes as 1.": weights[
                values < threshold
            ].sum(),
            "You averaged the indicators without their weights.": coded.mean(),
        },
    )


def k_bins_discretization_exercise(rng: np.random.Generator) -> Exercise:
    k, width, low = int(rng.integers(4, 9)), int(rng.integers(3, 8)), int(rng.integers(14, 30))
    high = low + k * width
    value = low + width * int(rng.integers(k)) + int(rng.integers(1, width))
    answer = int(k_bins_discretization([low, high], k).labels([value])[0])
    return exercise(
        f"A feature runs from {low} to {high} and is cut into {k} bins of equal width, numbered "
        f"from 0. Which bin holds the value {value}?",
        answer,
        f"Each bin is $({high} - {low})/{k} = {width}$ wide. The value lies "
        f"$({value} - {low})/{width} = {number((value - low) / width)}$ widths above the minimum, "
        f"and rounding down gives bin {number(answer)}.",
        tolerance=0,
        mistakes={
            "You numbered the bins from 1, or rounded up.": answer + 1,
            "You did not subtract the minimum before dividing by the width.": value // width,
        },
    )


def basis_function_exercise(rng: np.random.Generator) -> Exercise:
    centre, width = int(rng.integers(10, 20)), int(rng.integers(3, 6))
    distance = int(rng.integers(3, 2 * width + 1))
    x = centre + int(rng.choice([-1, 1])) * distance
    answer = basis_function([x], centre, width)[0]
    return exercise(
        "A Gaussian radial basis function is $h(x) = \\exp(-(x - c)^2/(2s^2))$. Its centre is "
        f"$c = {centre}$ and its width is $s = {width}$. Find $h({x})$.",
        answer,
        f"The squared distance from the centre is {distance**2}, and $2s^2 = {2 * width**2}$. So "
        f"the value is $\\exp(-{distance**2}/{2 * width**2})$ = {number(answer)}.",
        mistakes={
            "You divided by $s^2$, not by $2s^2$.": np.exp(-(distance**2) / width**2),
            "You did not square the width.": np.exp(-(distance**2) / (2 * width)),
            "You did not square the distance.": np.exp(-distance / (2 * width**2)),
        },
    )


def hermite_polynomial_exercise(rng: np.random.Generator) -> Exercise:
    x, order = float(rng.choice([-3, -2, -1.5, -0.5, 0.5, 1.5, 2, 3])), int(rng.integers(3, 5))
    He = [hermite_polynomial([x], k)[0] for k in range(order + 1)]
    physicists = float(hermval(x, [0] * order + [1]))
    steps = "; ".join(
        f"$He_{k + 1} = ({number(x)})({number(He[k])}) - {k}({number(He[k - 1])})$ = "
        f"{number(He[k + 1])}"
        for k in range(1, order)
    )
    return exercise(
        f"Evaluate the probabilists' Hermite polynomial $He_{order}(x)$ at $x = {number(x)}$.",
        He[order],
        f"Start from $He_0 = 1$ and $He_1 = x$, and apply $He_{{k+1}} = x He_k - k He_{{k-1}}$: "
        f"{steps}.",
        mistakes={
            "You used the physicists' polynomial, which starts from $H_1 = 2x$.": physicists,
            "You stopped one order too early.": He[order - 1],
        },
    )


def feature_imputation_exercise(rng: np.random.Generator) -> Exercise:
    values, gaps = rng.choice(np.arange(8, 25, 2), 4, replace=False), int(rng.integers(2, 7))
    column = np.append(values, [np.nan] * gaps)[:, None]
    answer = float(feature_imputation(column).var())
    squares = number(((values - values.mean()) ** 2).sum())
    return exercise(
        f"A column of {len(column)} rows has {gaps} missing values, and its measured values are "
        f"{listed(values)}. What is its variance, with divisor $n$, after the missing "
        "values are filled with the mean?",
        answer,
        f"The mean is {number(values.mean())}, and the measured values' squared deviations add up "
        f"to {squares}. The filled values add nothing to that sum but raise $n$ to "
        f"{len(column)}, so the variance falls from {number(values.var())} to "
        f"{squares}/{len(column)} = {number(answer)}.",
        mistakes={
            "You divided by the number of measured values, not by all the rows.": float(
                values.var()
            ),
            "You used the divisor $n - 1$, not $n$.": answer * len(column) / (len(column) - 1),
        },
    )
