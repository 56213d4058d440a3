"""An autoencoder whose codes are Gaussian distributions, so that it can generate samples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, finite, matrix, require
from reference.networks.fitting import fit_networks
from reference.networks.layers import Gradients, Network, backpropagation, random_network


class Codes(NamedTuple):
    """A Gaussian for each sample (a row) and each latent feature (a column)."""

    mean: Array
    std: Array


def divergence_from_prior(mean: ArrayLike, std: ArrayLike) -> Array:
    """The Kullback–Leibler divergence of each Gaussian from the standard one, in nats."""
    mu, sigma = finite(mean, "mean"), finite(std, "std")
    require((sigma > 0).all(), "a standard deviation must be positive")
    return np.asarray((mu**2 + sigma**2 - 1) / 2 - np.log(sigma))


class VariationalAutoencoder(NamedTuple):
    """The data are modelled as the decoder's output plus Gaussian noise of s.d. `noise_std`."""

    encoder: Network
    decoder: Network
    noise_std: float

    def encode(self, X: ArrayLike) -> Codes:
        mean, log_std = np.hsplit(self.encoder.predict(X), 2)
        return Codes(mean, np.exp(log_std))

    def predict(self, X: ArrayLike) -> Array:
        """Each sample as rebuilt from the mean of its code."""
        return self.decoder.predict(self.encode(X).mean)

    def sample(self, n: int, *, rng: np.random.Generator) -> Array:
        """Decode n codes from the prior, and add the model's noise."""
        code_size = len(self.decoder.layers[0].weights)
        decoded = self.decoder.predict(rng.normal(size=(n, code_size)))
        return rng.normal(decoded, self.noise_std)

    def gradients(self, X: Array, epsilon: Array) -> tuple[Gradients, Gradients]:
        """Of the mean loss, for the encoder and the decoder, at the codes μ + σ ε."""
        n, (mean, std) = len(X), self.encode(X)
        codes = mean + std * epsilon
        by_output = (self.decoder.predict(codes) - X) / self.noise_std**2
        decoder = backpropagation(self.decoder, codes, by_output / n)
        # In each, the first term is from the reconstruction and the second from the divergence.
        by_mean = decoder.inputs + mean / n
        by_log_std = decoder.inputs * std * epsilon + (std**2 - 1) / n
        return backpropagation(self.encoder, X, np.hstack([by_mean, by_log_std])), decoder


def variational_autoencoder(
    X: ArrayLike,
    code_size: int,
    hidden: Sequence[int],
    noise_std: float,
    learning_rate: float,
    steps: int,
    *,
    rng: np.random.Generator,
) -> VariationalAutoencoder:
    """Train both halves, with tanh hidden layers, drawing new codes at every step."""
    data = matrix(X)
    require(noise_std > 0, "noise_std must be positive")
    n, features = data.shape
    encoder = random_network([features, *hidden, 2 * code_size], "tanh", rng=rng)
    decoder = random_network([code_size, *hidden[::-1], features], "tanh", rng=rng)

    def gradients(encoder: Network, decoder: Network) -> tuple[Gradients, Gradients]:
        model = VariationalAutoencoder(encoder, decoder, noise_std)
        return model.gradients(data, rng.normal(size=(n, code_size)))

    encoder, decoder = fit_networks([encoder, decoder], gradients, learning_rate, steps)
    return VariationalAutoencoder(encoder, decoder, noise_std)
