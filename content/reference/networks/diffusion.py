"""Generating samples by learning to remove noise. Steps count from 1; `betas[0]` is β₁."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require, vector
from reference.networks.fitting import fit_networks
from reference.networks.layers import Gradients, Network, backpropagation, random_network

BATCH_SIZE = 128

# Takes noisy samples and their ᾱ, and estimates the noise ε in them.
NoisePredictor = Callable[[Array, float], Array]


def signal_shares(betas: ArrayLike) -> Array:
    """ᾱ after each step: the product of 1 − β so far."""
    beta = vector(betas, "betas")
    require(((beta > 0) & (beta < 1)).all(), "each beta must lie strictly between 0 and 1")
    return np.asarray(np.cumprod(1 - beta))


def add_noise(clean: ArrayLike, share: ArrayLike, noise: ArrayLike) -> Array:
    """The forward process in one jump: √ᾱ x₀ + √(1 − ᾱ) ε."""
    alpha_bar = finite(share, "share")
    require(((alpha_bar >= 0) & (alpha_bar <= 1)).all(), "the share must lie between 0 and 1")
    return np.asarray(np.sqrt(alpha_bar) * finite(clean) + np.sqrt(1 - alpha_bar) * finite(noise))


def reverse_process(
    start: ArrayLike, predict_noise: NoisePredictor, betas: ArrayLike, *, rng: np.random.Generator
) -> Array:
    """From pure noise to samples: the rows of `start`, and the rows after each reverse step."""
    beta, shares = vector(betas, "betas"), signal_shares(betas)
    path = [matrix(start, "start")]
    for t in reversed(range(len(beta))):
        noise = predict_noise(path[-1], shares[t])
        mean = (path[-1] - beta[t] / np.sqrt(1 - shares[t]) * noise) / np.sqrt(1 - beta[t])
        is_last = t == 0
        path.append(mean if is_last else rng.normal(mean, np.sqrt(beta[t])))
    return np.array(path)


def _with_noise_level(noisy: Array, share: ArrayLike) -> Array:
    """The network's input. The noise's standard deviation tells it which step this is."""
    level = np.sqrt(1 - np.asarray(share))
    return np.column_stack([noisy, np.broadcast_to(level, (len(noisy), 1))])


class Diffusion(NamedTuple):
    network: Network
    betas: Array

    def predict_noise(self, noisy: Array, share: float) -> Array:
        return self.network.predict(_with_noise_level(noisy, share))

    def sample(self, n: int, *, rng: np.random.Generator) -> Array:
        """A row for each new sample."""
        features = len(self.network.layers[-1].bias)
        start = rng.normal(size=(n, features))
        return np.asarray(reverse_process(start, self.predict_noise, self.betas, rng=rng)[-1])


def diffusion_model(
    X: ArrayLike,
    betas: ArrayLike,
    hidden: Sequence[int],
    learning_rate: float,
    steps: int,
    *,
    rng: np.random.Generator,
) -> Diffusion:
    """Train a ReLU network to predict the noise in noisy data. Data should be of order one."""
    data, shares = matrix(X), signal_shares(betas)
    features = data.shape[1]

    def gradients(network: Network) -> list[Gradients]:
        clean, share = rng.choice(data, BATCH_SIZE), rng.choice(shares, (BATCH_SIZE, 1))
        noise = rng.normal(size=clean.shape)
        inputs = _with_noise_level(add_noise(clean, share, noise), share)
        error = network.predict(inputs) - noise
        return [backpropagation(network, inputs, 2 * error / error.size)]

    start = random_network([features + 1, *hidden, features], "relu", rng=rng)
    (network,) = fit_networks([start], gradients, learning_rate, steps)
    return Diffusion(network, vector(betas))
