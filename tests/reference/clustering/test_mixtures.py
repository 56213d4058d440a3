import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

from reference.clustering.mixtures import VARIANCE_FLOOR, gaussian_mixture_model

X = np.random.default_rng(0).normal(size=(90, 2)) @ [[1, 0.6], [0, 0.8]]
X[:30] += [2, -1]
START = X[[0, 40, 80]]


def test_the_start_is_the_k_means_clusters():
    labels = KMeans(3, init=START, n_init=1, tol=0).fit_predict(X)
    mixture = gaussian_mixture_model(X, START, steps=0)
    for j, (weight, mean, covariance) in enumerate(zip(*mixture, strict=True)):
        members = X[labels == j]
        assert weight == pytest.approx(len(members) / len(X))
        assert_allclose(mean, members.mean(axis=0))
        assert_allclose(covariance, np.cov(members.T, ddof=0), atol=1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("options", "steps"), [({"steps": 1}, 1), ({}, 100)])
def test_the_steps_match_scikit_learn_from_the_same_start(options, steps):
    first = gaussian_mixture_model(X, START, steps=0)
    expected = GaussianMixture(
        3,
        tol=0,
        max_iter=steps,
        weights_init=first.weights,
        means_init=first.means,
        precisions_init=np.linalg.inv(first.covariances),
        random_state=0,
    ).fit(X)
    mixture = gaussian_mixture_model(X, START, **options)
    assert_allclose(mixture.weights, expected.weights_)
    assert_allclose(mixture.means, expected.means_)
    assert_allclose(mixture.covariances, expected.covariances_)
    assert_allclose(mixture.responsibilities(X), expected.predict_proba(X), atol=1e-9)
    assert_allclose(mixture.density(X), np.exp(expected.score_samples(X)))


def test_every_step_raises_the_likelihood():
    fits = [gaussian_mixture_model(X, START, steps) for steps in range(8)]
    assert (np.diff([np.log(fit.density(X)).sum() for fit in fits]) > 0).all()


def test_a_component_with_one_sample_keeps_a_positive_variance():
    mixture = gaussian_mixture_model([0, 1, 2, 50], start=[0, 50])
    assert mixture.covariances[1].item() == pytest.approx(VARIANCE_FLOOR)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gaussian_mixture_model(X, START, steps=-1), "steps"),
        (lambda: gaussian_mixture_model([1, 2, 3], [2, 50]), "no samples"),
        (lambda: gaussian_mixture_model(X, START, steps=0).density([1, 2]), "features"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
