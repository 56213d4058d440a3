import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct

from reference.models.gaussian_process import gaussian_process
from reference.models.kernels import quadratic_kernel, rbf_kernel

X = np.random.default_rng(0).normal(size=(12, 2))
Y = X[:, 0] + np.sin(3 * X[:, 1])
QUERIES = np.random.default_rng(1).normal(size=(5, 2))


@pytest.mark.parametrize(
    ("ours", "theirs"), [(rbf_kernel, RBF(np.sqrt(0.5))), (quadratic_kernel, DotProduct(1) ** 2)]
)
def test_the_posterior_and_the_likelihood_match_scikit_learn(ours, theirs):
    expected = GaussianProcessRegressor(theirs, alpha=0.3, optimizer=None).fit(X, Y)
    mean, std = expected.predict(QUERIES, return_std=True)
    process = gaussian_process(X, Y, ours, noise_variance=0.3)
    assert_allclose(process.predict(QUERIES), mean)
    assert_allclose(process.variance(QUERIES), std**2)
    assert process.log_marginal_likelihood() == pytest.approx(expected.log_marginal_likelihood())


def test_without_noise_the_data_are_reproduced_with_no_variance():
    process = gaussian_process(X, Y, rbf_kernel, noise_variance=0)
    assert_allclose(process.predict(X), Y)
    assert_allclose(process.variance(X), 0, atol=1e-10)
    assert (process.variance(X) >= 0).all()


@pytest.mark.parametrize(
    ("x", "noise", "message"),
    [([0, 1], -0.1, "negative"), ([0, 1], np.inf, "finite"), ([1, 1], 0, "singular")],
)
def test_refusals(x, noise, message):
    with pytest.raises(ValueError, match=message):
        gaussian_process(x, [1, 2], rbf_kernel, noise)
