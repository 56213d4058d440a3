import numpy as np
import pytest
from numpy.random import default_rng
from scipy.spatial.distance import cdist
from sklearn import model_selection
from sklearn.linear_model import LinearRegression

from reference.linear_models.least_squares import linear_regression
from reference.training.spatial_validation import block_splits, spatial_cross_validation
from reference.training.splitting import train_test_split

LABELS = np.repeat([0, 1, 2], [60, 30, 10])
ROWS = np.arange(100)
LOCATIONS = default_rng(0).uniform(-20, 20, size=(60, 2))
QUADRANTS = (LOCATIONS > 0) @ [2, 1]
X = default_rng(1).normal(size=(60, 2))
Y = X @ [2, -1] + LOCATIONS[:, 0] / 10


@pytest.mark.parametrize("stratify", [False, True])
def test_each_row_goes_to_one_part_with_its_own_response(stratify):
    parts = train_test_split(ROWS, LABELS, 0.2, stratify=stratify, rng=default_rng(0))
    train, test = parts.X_train[:, 0].astype(int), parts.X_test[:, 0].astype(int)
    assert len(test) == 20 and sorted([*train, *test]) == ROWS.tolist()
    assert parts.y_train.tolist() == LABELS[train].tolist()
    assert parts.y_test.tolist() == LABELS[test].tolist()


def test_stratified_class_counts_match_scikit_learn():
    _, expected = model_selection.train_test_split(
        LABELS, test_size=0.3, stratify=LABELS, random_state=0
    )
    parts = train_test_split(ROWS, LABELS, 0.3, stratify=True, rng=default_rng(0))
    assert sorted(parts.y_test) == sorted(expected)


def test_a_plain_split_is_random_and_takes_a_continuous_response():
    first, second = (train_test_split(X, Y, 0.25, rng=default_rng(seed)) for seed in (0, 1))
    assert len(first.y_test) == 15 and set(first.y_test) != set(second.y_test)


def test_a_class_of_one_sample_cannot_be_stratified():
    with pytest.raises(ValueError, match="each part"):
        train_test_split(range(5), [0, 0, 0, 0, 1], 0.5, stratify=True, rng=default_rng(0))


def test_spatial_cross_validation_matches_leaving_one_group_out_in_scikit_learn():
    predicted = model_selection.cross_val_predict(
        LinearRegression(), X, Y, groups=QUADRANTS, cv=model_selection.LeaveOneGroupOut()
    )
    error = spatial_cross_validation(linear_regression, X, Y, LOCATIONS, block_size=20)
    assert error == pytest.approx(np.mean((Y - predicted) ** 2))


def test_the_buffer_removes_exactly_the_rows_near_the_test_rows():
    distances = cdist(LOCATIONS, LOCATIONS)
    squared_errors = []
    for train, test in block_splits(LOCATIONS, 20, buffer=8):
        assert train.tolist() == [i for i in range(60) if distances[i, test].min() >= 8]
        model = LinearRegression().fit(X[train], Y[train])
        squared_errors += list((Y[test] - model.predict(X[test])) ** 2)
    error = spatial_cross_validation(linear_regression, X, Y, LOCATIONS, 20, buffer=8)
    assert error == pytest.approx(np.mean(squared_errors))


def test_without_a_buffer_the_closest_rows_of_other_blocks_are_kept():
    splits = block_splits([0.1, 0.4, 0.6], 0.5)
    assert [[part.tolist() for part in split] for split in splits] == [[[2], [0, 1]], [[0, 1], [2]]]
    error = spatial_cross_validation(linear_regression, X, Y, LOCATIONS / 100, 0.2)
    assert error == pytest.approx(spatial_cross_validation(linear_regression, X, Y, LOCATIONS, 20))


def test_a_row_at_exactly_the_buffer_distance_is_kept():
    assert [train.tolist() for train, _ in block_splits([0, 3], 1, buffer=3)] == [[1], [0]]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (block_splits, (LOCATIONS, 0), "block size"),
        (block_splits, (LOCATIONS, 20, -1), "buffer must"),
        (block_splits, (LOCATIONS, 20, 100), "no training data"),
        (block_splits, ([1, 2], 10), "no training data"),
        (spatial_cross_validation, (linear_regression, X, Y, LOCATIONS[1:], 20), "each row"),
    ],
)
def test_impossible_blocks_are_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
