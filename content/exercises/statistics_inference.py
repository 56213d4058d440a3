"""Calculations that reach from a sample to its population."""

import math

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.statistics.estimation import confidence_interval, prediction_interval, standard_error
from reference.statistics.sampling import sampling_bias
from reference.statistics.significance import chi_square_test, expected_counts, t_test
from reference.statistics.tails import student_multiplier


def _summarized_sample(rng: np.random.Generator) -> tuple[Array, int, int, str]:
    """Values with a whole mean and standard deviation, those two, and a sentence giving them."""
    n, mean, spread = int(rng.choice([4, 9, 16, 25])), int(rng.integers(16, 26)), rng.integers(2, 5)
    steps = np.arange(n, dtype=np.float64)
    values = mean + spread * (steps - steps.mean()) / steps.std(ddof=1)
    sentence = (
        f"A random sample of {n} values from a Gaussian population has a mean porosity of {mean} % "
        f"and a standard deviation (divisor $n - 1$) of {spread} percentage points."
    )
    return values, mean, int(spread), sentence


def _multiplier(n: int) -> tuple[str, str]:
    t = number(student_multiplier(0.95, n - 1))
    return t, f"Student's multiplier for {n - 1} degrees of freedom is {t}."


def sampling_bias_exercise(rng: np.random.Generator) -> Exercise:
    porosity = rng.integers([6, 13, 20], [11, 18, 27])
    favour = np.array([1, rng.integers(2, 4), rng.integers(4, 8)])
    answer = sampling_bias(porosity, favour)
    return exercise(
        f"Three zones of equal size have porosities of {listed(porosity)} %. Wells are drilled in "
        f"them in the ratio {listed(favour, ' : ')}. By how many percentage points does the "
        "unweighted mean of the wells exceed the mean of the field?",
        answer,
        f"The wells average $({listed(favour * porosity, ' + ')}) / {favour.sum()} = "
        f"{number(porosity.mean() + answer)}$, and the field ${porosity.sum()} / 3 = "
        f"{number(porosity.mean())}$. Without rounding, the difference is {number(answer)}.",
        tolerance=0.1,
        mistakes={
            "That is the mean of the wells. Subtract the mean of the field.": porosity.mean()
            + answer,
            "You subtracted in the wrong order. The mean of the wells is higher.": -answer,
        },
    )


def standard_error_exercise(rng: np.random.Generator) -> Exercise:
    values, _, spread, sample = _summarized_sample(rng)
    answer = standard_error(values)
    return exercise(
        f"{sample} What is the standard error of the mean, in percentage points?",
        answer,
        f"The variance of a mean of $n$ independent values is $1/n$ of theirs, so the standard "
        f"error is $s / \\sqrt{{n}} = {spread} / \\sqrt{{{len(values)}}}$ = {number(answer)}.",
        mistakes={
            "That is the standard deviation. Divide it by $\\sqrt{n}$.": spread,
            "You divided by $n$, not by $\\sqrt{n}$.": spread / len(values),
            "That is the variance of the mean. Take its square root.": answer**2,
        },
    )


def confidence_interval_exercise(rng: np.random.Generator) -> Exercise:
    values, mean, spread, sample = _summarized_sample(rng)
    n = len(values)
    t, table = _multiplier(n)
    answer = confidence_interval(values).high - mean
    return exercise(
        f"{sample} How far does the 95 % confidence interval for the mean extend on each side of "
        f"{mean} %, in percentage points? {table}",
        answer,
        f"The standard error is ${spread} / \\sqrt{{{len(values)}}} = "
        f"{number(standard_error(values))}$. Multiplying by {t} gives {number(answer)}.",
        mistakes={
            "You multiplied by $s$, not by the standard error $s/\\sqrt{n}$.": answer * np.sqrt(n),
            "You used the Gaussian multiplier 1.96, not Student's.": 1.96 * standard_error(values),
            "That is the full width. The question asks for one side.": 2 * answer,
        },
    )


def prediction_interval_exercise(rng: np.random.Generator) -> Exercise:
    values, mean, spread, sample = _summarized_sample(rng)
    n = len(values)
    t, table = _multiplier(n)
    answer = prediction_interval(values).high - mean
    for_the_mean = confidence_interval(values).high - mean
    return exercise(
        f"{sample} How far does the 95 % prediction interval for one more value extend on each "
        f"side of {mean} %, in percentage points? {table}",
        answer,
        f"The new value's scatter and the error of the mean give ${spread} \\sqrt{{1 + 1/{n}}}"
        f" = {number(spread * np.sqrt(1 + 1 / n))}$. Multiplying by {t} gives {number(answer)}.",
        mistakes={
            "That is for the mean. Include the scatter of the new value.": for_the_mean,
            "That is the full width. The question asks for one side.": 2 * answer,
            "You used $\\pm 1.96 s$, which treats the mean and spread as known.": 1.96 * spread,
        },
    )


def t_test_exercise(rng: np.random.Generator) -> Exercise:
    values, mean, spread, sample = _summarized_sample(rng)
    claimed = mean + int(rng.choice([-3, -2, -1, 1, 2, 3]))
    error = number(standard_error(values))
    answer = t_test(values, claimed).statistic
    in_deviations = (mean - claimed) / spread
    return exercise(
        f"{sample} What is the $t$ statistic, with its sign, for the null hypothesis that the "
        f"population's mean is {claimed} %?",
        answer,
        f"The standard error is ${spread} / \\sqrt{{{len(values)}}} = {error}$, so "
        f"$t = ({mean} - {claimed}) / {error}$ = {number(answer)}.",
        mistakes={
            "You divided by $s$, not by the standard error $s/\\sqrt{n}$.": in_deviations,
            "You did not divide the difference by the standard error.": mean - claimed,
            "The sign is wrong. Subtract the claimed mean from the sample mean.": -answer,
        },
    )


def chi_square_test_exercise(rng: np.random.Generator) -> Exercise:
    north, producers = 10 * rng.integers(4, 7, 2)
    corner = north * producers // 100 + rng.choice([-1, 1]) * rng.integers(2, 9)
    counts = np.array(
        [[corner, north - corner], [producers - corner, 100 - north - producers + corner]]
    )
    expected = expected_counts(counts)
    answer = chi_square_test(counts).statistic
    first_term = (corner - expected[0, 0]) ** 2 / expected[0, 0]
    return exercise(
        "The table counts 100 wells. What is the chi-square statistic for independence of area "
        "and outcome, without a continuity correction?\n\n"
        "| | producing | dry |\n| --- | --- | --- |\n"
        f"| north | {listed(counts[0], ' | ')} |\n| south | {listed(counts[1], ' | ')} |",
        answer,
        f"Row total times column total, divided by 100, gives the expected counts "
        f"{listed(expected)}, row by row. The terms $(O - E)^2 / E$ add up as "
        f"{listed((counts - expected) ** 2 / expected, ' + ')} = {number(answer)}.",
        mistakes={
            "You did not divide by the expected counts.": np.sum((counts - expected) ** 2),
            "You used only the first cell. Add the terms of all four.": first_term,
        },
    )


def p_value_exercise(rng: np.random.Generator) -> Exercise:
    n = int(rng.integers(5, 10))
    improved = n - int(rng.integers(1, 3))
    ways = [math.comb(n, k) for k in range(improved, n + 1)]
    answer = sum(ways) / 2**n
    return exercise(
        f"After a treatment, {improved} of {n} wells improve. Under the null hypothesis, each well "
        "improves independently with probability 0.5. What is the one-sided p-value, to three "
        "decimals?",
        answer,
        f"There are $2^{n} = {2**n}$ equally likely outcomes. Those in which {improved} or more "
        f"wells improve number {listed(ways, ' + ')} = {sum(ways)}. So $p = {sum(ways)} / {2**n}$ "
        f"= {number(answer)}.",
        tolerance=0.0008,
        mistakes={
            "You counted only the observed result. Add the more extreme ones.": ways[0] / 2**n,
            "You counted only more extreme results. Add the observed one.": sum(ways[1:]) / 2**n,
            "You counted both tails, but the test is one-sided.": 2 * answer,
        },
    )
