"""Calculations with time series."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.time_series.arima import Arima
from reference.time_series.autoregression import Autoregression, forecasting
from reference.time_series.patterns import (
    autocorrelation,
    moving_average,
    time_series_decomposition,
)


def autocorrelation_exercise(rng: np.random.Generator) -> Exercise:
    first = rng.choice([-3, -2, -1, 1, 2, 3], 4)
    deviations = np.append(first, -first.sum())
    mean = rng.integers(12, 21)
    y = mean + deviations
    products = deviations[1:] * deviations[:-1]
    answer = autocorrelation(y, 1)[1]
    uncentred = y[1:] @ y[:-1] / (y @ y)
    return exercise(
        f"Find the lag-1 autocorrelation of the series {listed(y)}, to two "
        "decimals. Use the mean of all five values, and divide by the sum of all five squared "
        "deviations.",
        answer,
        f"The mean is {mean}, so the deviations are {listed(deviations)}. The products of "
        f"neighbours are {listed(products)}. Divide their sum by the sum of squares: "
        f"{products.sum()} / {deviations @ deviations} = {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You averaged the products over 4 and the squares over 5. Divide the sums directly.": (
                answer * 5 / 4
            ),
            "You did not subtract the mean from the values.": uncentred,
        },
    )


def moving_average_exercise(rng: np.random.Generator) -> Exercise:
    y = rng.choice(np.arange(4, 26, 2), 7, replace=False)
    quarter = int(rng.integers(3, 6))
    window = y[quarter - 3 : quarter + 2]
    answer = moving_average(window, 4)[0]
    return exercise(
        f"Quarters 1 to 7 have the values {listed(y)}. What is the centred four-quarter (2 × 4) "
        f"moving average at quarter {quarter}?",
        answer,
        f"The two windows around quarter {quarter} are {listed(window[:4])} and "
        f"{listed(window[1:])}, with means {number(window[:4].mean())} and "
        f"{number(window[1:].mean())}. Their average is {number(answer)}.",
        mistakes={
            "You gave all five values equal weight. The two end values get half weight.": (
                window.mean()
            ),
            "You used only the earlier window of four quarters, which is not centred.": (
                window[:4].mean()
            ),
            "You used only the later window of four quarters, which is not centred.": (
                window[1:].mean()
            ),
        },
    )


def time_series_decomposition_exercise(rng: np.random.Generator) -> Exercise:
    # Noise in eights keeps the trend an integer, and a curved trend makes the last step matter.
    season, noise = rng.permutation([30, 10, -15, -25]), 8 * rng.integers(-1, 2, 12)
    y = 100 + 2 * np.arange(12) ** 2 + np.tile(season, 3) + noise
    times, trend, seasonal, _ = time_series_decomposition(y, 4)
    which = int(rng.integers(4))
    detrended = y[times] - trend
    means = detrended.reshape(2, 4).mean(axis=0)
    return exercise(
        f"Eight successive quarters have the values {listed(y[times])}, and the trend at those "
        f"times is {listed(trend)}. In a classical additive decomposition, with seasonal "
        f"effects that sum to zero over a year, what is the effect in quarter {which + 1}, to "
        f"one decimal?",
        seasonal[which],
        f"Subtracting the trend leaves {listed(detrended)}. Averaging values a year apart gives "
        f"{listed(means)}. Subtract their mean, {number(means.mean())}, from "
        f"{number(means[which])} to get {number(seasonal[which])}.",
        tolerance=0.1,
        mistakes={
            "You did not shift the four means so that they sum to zero.": means[which],
            "You did not subtract the trend first.": y[times][which::4].mean() - y[times].mean(),
        },
    )


def autoregressive_model_exercise(rng: np.random.Generator) -> Exercise:
    c = int(rng.integers(1, 4))
    phi = rng.integers([4, 1], [7, 3]) / 10
    # Falling from far above its mean, the series changes clearly from one step to the next.
    latest = int(rng.integers(25, 40))
    earlier = latest + int(rng.integers(8, 14))
    history, shocks = [earlier, latest], [0, 0]
    first, second = Autoregression(c, phi, 1).extend(history, shocks)
    return exercise(
        rf"A series follows $y_t = {c} + {phi[0]}\,y_{{t-1}} + {phi[1]}\,y_{{t-2}} + "
        rf"\varepsilon_t$, with shocks of mean zero. Given $y_9 = {earlier}$ and "
        f"$y_{{10}} = {latest}$, what is the expected value of $y_{{12}}$?",
        second,
        f"For $y_{{11}}$: {c} + {phi[0]} × {latest} + {phi[1]} × {earlier} = {number(first)}. Use "
        f"that result for $y_{{12}}$: {c} + {phi[0]} × {number(first)} + {phi[1]} × {latest} = "
        f"{number(second)}.",
        mistakes={
            "That is the expected value of $y_{11}$. One more step is needed.": first,
            "You swapped the coefficients. The first one multiplies the latest value.": (
                Autoregression(c, phi[::-1], 1).extend(history, shocks)[1]
            ),
            "You left out the constant.": Autoregression(0, phi, 1).extend(history, shocks)[1],
        },
    )


def forecasting_exercise(rng: np.random.Generator) -> Exercise:
    phi, sigma = int(rng.integers(7, 10)) / 10, int(rng.integers(2, 7))
    horizon = int(rng.integers(3, 5))
    forecast = forecasting(Autoregression(0, [phi], sigma**2), [0], horizon)
    answer = forecast.upper[-1] - forecast.mean[-1]
    factors = phi ** (2 * np.arange(horizon))
    variance = sigma**2 * factors.sum()
    return exercise(
        rf"A series follows $y_t = {phi}\,y_{{t-1}} + \varepsilon_t$, with independent Gaussian "
        f"shocks of standard deviation {sigma}. What is the half-width of the 95 % prediction "
        f"interval {horizon} steps ahead? Use $z = 1.96$.",
        answer,
        f"Each step multiplies an earlier shock's variance by ${phi}^2$, so the error variance is "
        f"{sigma**2} × ({listed(factors, ' + ')}) = {number(variance)}. Its square root is "
        f"{number(np.sqrt(variance))}, and 1.96 times that is {number(answer)}.",
        mistakes={
            "You gave every shock its full variance, which is right only for a random walk.": (
                1.96 * sigma * np.sqrt(horizon)
            ),
            r"You multiplied each variance by $\phi$ at each step, not by $\phi^2$.": (
                1.96 * sigma * np.sqrt(np.sum(phi ** np.arange(horizon)))
            ),
            f"You summed {horizon + 1} terms, but there are only {horizon} future shocks.": (
                1.96 * sigma * np.sqrt(factors.sum() + phi ** (2 * horizon))
            ),
        },
    )


def arima_exercise(rng: np.random.Generator) -> Exercise:
    phi, theta = (rng.choice(np.arange(2, 9), 2, replace=False) / 10).tolist()
    earlier, change = rng.integers([20, 3], [41, 9]).tolist()
    latest, shock = earlier + change, int(rng.choice([-3, -2, -1, 1, 2]))
    # The change before these two values is the one that leaves this shock.
    history = [earlier - (change - shock) / phi, earlier, latest]
    answer = Arima(0, [phi], 1, [theta], 1).extend(history, shocks=[0])[0]
    return exercise(
        rf"An ARIMA(1, 1, 1) model has $w_t = {phi}\,w_{{t-1}} + {theta}\,\varepsilon_{{t-1}} + "
        rf"\varepsilon_t$, where $w_t = y_t - y_{{t-1}}$. You know that $y_9 = {earlier}$, "
        rf"$y_{{10}} = {latest}$ and $\varepsilon_{{10}} = {shock}$. What is the forecast of "
        "$y_{11}$, to one decimal?",
        answer,
        f"The last change is $w_{{10}} = {latest} - {earlier} = {change}$. The new shock has mean "
        rf"zero, so the predicted change is ${phi} \times {change} + {theta} \times ({shock}) = "
        f"{number(answer - latest)}$. Add it to {latest} to get {number(answer)}.",
        tolerance=0.05,
        mistakes={
            "That is the predicted change. Add it to the last value.": answer - latest,
            "You left out the term for the last shock.": latest + phi * change,
            "You applied the model to $y$, not to its differences.": phi * latest + theta * shock,
        },
    )
