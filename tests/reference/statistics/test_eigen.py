import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg

from reference.statistics.eigen import eigendecomposition

RANDOM = np.random.default_rng(0).normal(size=(7, 7))


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
@pytest.mark.parametrize(
    "A",
    [RANDOM + RANDOM.T, np.ones((4, 4)), [[0, 1], [1, 0]], np.diag([1, 3, -5]), [[0]], [[2]]],
    ids=["random", "repeated", "opposite", "diagonal", "zero", "single"],
)
def test_eigenvalues_match_scipy_and_the_vectors_satisfy_the_definition(A, unit):
    values, vectors = eigendecomposition(unit * np.array(A))
    assert_allclose(values / unit, linalg.eigvalsh(A)[::-1], atol=1e-11)
    assert_allclose(A @ vectors, vectors * values / unit, atol=1e-11)
    assert_allclose(vectors.T @ vectors, np.eye(len(A)), atol=1e-11)


def test_the_eigenvalues_of_a_covariance_matrix_are_variances_along_the_vectors():
    values, vectors = eigendecomposition(np.cov(RANDOM[:, :3].T))
    assert_allclose(np.var(RANDOM[:, :3] @ vectors, axis=0, ddof=1), values)


def test_asymmetry_from_rounding_is_accepted():
    assert_allclose(eigendecomposition([[1, 0.1 + 0.2], [0.3, 1]]).eigenvalues, [1.3, 0.7])


@pytest.mark.parametrize(
    ("A", "message"), [(np.ones((2, 3)), "square"), ([[1, 2], [2.001, 1]], "symmetric")]
)
def test_other_matrices_are_refused(A, message):
    with pytest.raises(ValueError, match=message):
        eigendecomposition(A)
