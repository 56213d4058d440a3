"""Calculations with the parts of the error."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.training.bias_variance import model_bias, model_variance
from reference.training.errors import irreducible_error


def _refits(rng: np.random.Generator) -> tuple[Array, int, str]:
    """Four predictions with a whole-number mean, a truth away from that mean, and the wording."""
    a, b, c = rng.choice([-3, -2, -1, 1, 2, 3], size=3, replace=False)
    centre = int(rng.integers(12, 25))
    predictions = centre + np.array([a, b, c, -a - b - c], dtype=float)
    truth = centre + int(rng.choice([-4, -3, -2, 2, 3, 4]))
    given = (
        f"Fitted to four equally likely training sets, a method predicts {listed(predictions)} "
        f"at a point where the true mean response is {truth}."
    )
    return predictions, truth, given


def model_bias_exercise(rng: np.random.Generator) -> Exercise:
    predictions, truth, given = _refits(rng)
    answer = model_bias(predictions, [truth]).item()
    return exercise(
        f"{given} What is its bias there? Keep the sign, positive for predicting too high.",
        answer,
        f"The average prediction is $({listed(predictions, ' + ')}) / 4 = "
        f"{number(predictions.mean())}$, so the bias is "
        f"${number(predictions.mean())} - {truth} = {number(answer)}$.",
        mistakes={
            "You subtracted in the wrong order. Take the mean prediction minus the truth.": -answer,
            "That is the squared bias.": answer**2,
        },
    )


def model_variance_exercise(rng: np.random.Generator) -> Exercise:
    predictions, truth, given = _refits(rng)
    answer = model_variance(predictions).item()
    squares = (predictions - predictions.mean()) ** 2
    about_truth = float(np.mean((predictions - truth) ** 2))
    return exercise(
        f"{given} What is the model variance there? Divide by 4.",
        answer,
        f"The truth plays no part. About their own average, {number(predictions.mean())}, the "
        f"predictions have mean squared deviation $({listed(squares, ' + ')}) / 4 = "
        f"{number(answer)}$.",
        mistakes={
            "You used deviations from the truth, not from the mean prediction.": about_truth,
            "You divided by 3, not by 4.": squares.sum() / 3,
            "You took the square root. That gives a standard deviation.": np.sqrt(answer),
        },
    )


def bias_variance_tradeoff_exercise(rng: np.random.Generator) -> Exercise:
    predictions, truth, given = _refits(rng)
    noise = int(rng.integers(6, 9))
    bias, variance = model_bias(predictions, [truth]).item(), model_variance(predictions).item()
    answer = bias**2 + variance + noise**2
    return exercise(
        f"{given} New observations there have noise of standard deviation {noise}. "
        "What is the expected squared error on one of them? Divide by 4 in the variance.",
        answer,
        f"The predictions average {number(predictions.mean())}, so the bias is {number(bias)}, "
        f"and their variance is {number(variance)}. Squared bias, variance and noise variance add "
        f"up to ${listed([bias**2, variance, noise**2], ' + ')} = {number(answer)}$.",
        mistakes={
            "You did not square the bias.": bias + variance + noise**2,
            "You added the noise's standard deviation, not its variance.": bias**2
            + variance
            + noise,
            "You left out the noise.": bias**2 + variance,
        },
    )


def irreducible_error_exercise(rng: np.random.Generator) -> Exercise:
    means = rng.integers([10, 30, 50], [25, 45, 65])
    spreads = rng.integers(1, 6, size=3)
    pairs = np.column_stack([means - spreads, means + spreads])
    answer = irreducible_error(np.repeat([0, 1, 2], 2), pairs.ravel())
    return exercise(
        "Three pairs of plugs have identical features within each pair. Their responses are "
        f"{'; '.join(listed(pair, ' and ') for pair in pairs)}. Estimate the irreducible error as "
        "the pooled variance within pairs. The divisor is the number of plugs minus the number of "
        "pairs.",
        answer,
        f"The pairs have means {listed(means)}. Squared deviations from those sum to "
        f"{listed(2 * spreads**2)} in the three pairs, which gives "
        f"$({listed(2 * spreads**2, ' + ')}) / (6 - 3) = {number(answer)}$.",
        mistakes={
            "You divided by 6, the number of plugs, not by 6 − 3.": answer / 2,
            "You used deviations from the overall mean, not from each pair's mean.": np.sum(
                (pairs - pairs.mean()) ** 2
            )
            / 3,
        },
    )
