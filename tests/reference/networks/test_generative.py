import numpy as np
import pytest
from scipy import integrate, special, stats
from scipy.optimize import approx_fprime

from reference.networks.diffusion import add_noise, diffusion_model, reverse_process, signal_shares
from reference.networks.fitting import flatten, unflatten
from reference.networks.layers import Layer, Network
from reference.networks.variational import divergence_from_prior, variational_autoencoder

rng = np.random.default_rng
X = rng(0).normal(size=(6, 3))
CENTRES, SHARES, SPREAD = np.array([-1, 1]), np.array([0.3, 0.7]), 0.25


def mixture_cdf(x):
    return stats.norm.cdf(x[:, None], CENTRES, SPREAD) @ SHARES


def exact_noise(x, share):
    """E[ε | x] for the mixture, which is still a Gaussian mixture after noise is added."""
    centres, variance = np.sqrt(share) * CENTRES, share * SPREAD**2 + 1 - share
    membership = special.softmax(np.log(SHARES) - (x - centres) ** 2 / (2 * variance), axis=1)
    return np.sqrt(1 - share) * (membership * (x - centres)).sum(axis=1, keepdims=True) / variance


def test_one_jump_has_the_distribution_of_many_small_steps():
    betas, random = [0.1, 0.3, 0.2], rng(0)
    stepped = np.full(5000, 2.0)
    for beta in betas:
        stepped = random.normal(np.sqrt(1 - beta) * stepped, np.sqrt(beta))
    jumped = add_noise(2, signal_shares(betas)[-1], random.normal(size=5000))
    assert stats.ks_2samp(stepped, jumped).pvalue > 0.05
    assert add_noise(5, [0, 0.36, 1], 10) == pytest.approx([10, 11, 5])


def test_with_the_exact_noise_the_reverse_process_samples_the_mixture():
    start, betas = rng(0).normal(size=4000), np.linspace(1e-4, 0.05, 400)
    path = reverse_process(start, exact_noise, betas, rng=rng(1))
    assert path.shape == (401, 4000, 1)
    assert stats.kstest(path[-1].ravel(), mixture_cdf).pvalue > 0.05


def test_data_at_one_point_are_recovered_exactly():
    def noise(x, share):
        return (x - np.sqrt(share) * 3) / np.sqrt(1 - share)

    path = reverse_process(X, noise, [0.2, 0.5, 0.7], rng=rng(1))
    assert path[-1] == pytest.approx(np.full(X.shape, 3))


def test_a_trained_diffusion_model_samples_both_modes_in_proportion():
    data = rng(0).normal(np.repeat(CENTRES, [300, 700]), SPREAD)
    model = diffusion_model(data, np.linspace(0.001, 0.1, 100), [24, 24], 0.05, 2000, rng=rng(1))
    samples = model.sample(2000, rng=rng(2)).ravel()
    # The best single Gaussian is four times as far from the mixture as this bound.
    assert stats.kstest(samples, mixture_cdf).statistic < 0.05
    assert stats.kstest(rng(3).normal(0.4, 0.95, 2000), mixture_cdf).statistic > 0.2
    x = np.linspace(-1.5, 1.5, 13)[:, None]
    assert model.predict_noise(x, 0.5) == pytest.approx(exact_noise(x, 0.5), abs=0.15)


def test_a_trained_diffusion_model_keeps_a_correlation():
    data = rng(0).multivariate_normal([0.5, -0.5], [[1, 0.8], [0.8, 1]], size=1000)
    model = diffusion_model(data, np.linspace(0.001, 0.1, 100), [24], 0.05, 1500, rng=rng(1))
    samples = model.sample(3000, rng=rng(2))
    assert samples.mean(axis=0) == pytest.approx(data.mean(axis=0), abs=0.1)
    assert np.cov(samples.T) == pytest.approx(np.cov(data.T), abs=0.1)


def test_the_divergence_matches_its_integral():
    code = stats.norm(0.7, 0.4)
    expected, _ = integrate.quad(lambda z: special.rel_entr(code.pdf(z), stats.norm.pdf(z)), -6, 6)
    assert divergence_from_prior([0.7, 0], [0.4, 1]) == pytest.approx([expected, 0])


@pytest.mark.parametrize(("half", "name"), [(0, "encoder"), (1, "decoder")])
def test_variational_gradients_match_finite_differences(half, name):
    model = variational_autoencoder(X, 2, [4], 0.7, 0.01, 3, rng=rng(1))
    epsilon = rng(2).normal(size=(6, 2))
    weights, biases, activations = zip(*getattr(model, name).layers, strict=True)

    def loss(theta):
        parts = unflatten(theta, weights + biases)
        other = model._replace(**{name: Network(list(map(Layer, parts, parts[2:], activations)))})
        mean, std = other.encode(X)
        likelihood = stats.norm.logpdf(X, other.decoder.predict(mean + std * epsilon), 0.7)
        return (divergence_from_prior(mean, std).sum() - likelihood.sum()) / len(X)

    gradients = model.gradients(X, epsilon)[half]
    numerical = approx_fprime(flatten(weights + biases), loss)
    assert flatten(gradients.weights + gradients.biases) == pytest.approx(numerical, abs=1e-5)


def test_a_linear_variational_autoencoder_is_probabilistic_pca():
    data = rng(0).multivariate_normal([1, -1], [[2, 1.2], [1.2, 1.2]], size=300)
    model = variational_autoencoder(data, 1, [], 0.5, 0.003, 1500, rng=rng(1))
    variances, axes = np.linalg.eigh(np.cov(data.T, bias=True))
    largest, onto_axis, centre = variances[1], np.outer(axes[:, 1], axes[:, 1]), data.mean(axis=0)
    assert model.encode(data).std == pytest.approx(0.5 / np.sqrt(largest), rel=0.03)
    shrunk = centre + (1 - 0.25 / largest) * (data - centre) @ onto_axis
    assert model.predict(data) == pytest.approx(shrunk, abs=0.03)
    covariance = (largest - 0.25) * onto_axis + 0.25 * np.eye(2)
    assert np.cov(model.sample(50_000, rng=rng(2)).T) == pytest.approx(covariance, abs=0.05)


def test_the_decoder_mirrors_the_encoder():
    model = variational_autoencoder(X, 2, [5, 4], 1, 0.1, 0, rng=rng(0))
    layers = model.encoder.layers + model.decoder.layers
    assert [len(layer.bias) for layer in layers] == [5, 4, 4, 4, 5, 3]
    assert model.sample(7, rng=rng(0)).shape == (7, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: signal_shares([0.5, 0]), "strictly between"),
        (lambda: signal_shares([0.5, 1]), "strictly between"),
        (lambda: add_noise(1, -0.1, 1), "between 0 and 1"),
        (lambda: add_noise(1, 1.1, 1), "between 0 and 1"),
        (lambda: divergence_from_prior(0, 0), "positive"),
        (lambda: variational_autoencoder(X, 1, [], 0, 0.1, 1, rng=rng(0)), "positive"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
