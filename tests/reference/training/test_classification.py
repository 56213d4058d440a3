import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.utils.class_weight import compute_class_weight

from reference.training.classification import (
    accuracy,
    confusion_matrix,
    f1_score,
    precision,
    recall,
)
from reference.training.imbalance import class_weights

rng = np.random.default_rng(0)
Y, PREDICTED = rng.choice(2, size=60, p=[0.7, 0.3]), rng.integers(2, size=60)
CORE, CALLED = rng.choice(["silt", "sand", "shale"], size=(2, 60))
SCORES = [
    (precision, metrics.precision_score),
    (recall, metrics.recall_score),
    (f1_score, metrics.f1_score),
]


@pytest.mark.parametrize(("y", "predicted"), [(Y, PREDICTED), (CORE, CALLED), ([5, 5], [9, 2])])
def test_confusion_matrix_matches_scikit_learn(y, predicted):
    expected = metrics.confusion_matrix(y, predicted)
    assert confusion_matrix(y, predicted).tolist() == expected.tolist()


@pytest.mark.parametrize(("ours", "theirs"), SCORES)
def test_scores_match_scikit_learn(ours, theirs):
    assert ours(Y, PREDICTED) == pytest.approx(theirs(Y, PREDICTED))
    assert ours(Y, PREDICTED == 1) == pytest.approx(theirs(Y, PREDICTED))
    expected = theirs(CORE, CALLED, labels=["silt"], average="macro")
    assert ours(CORE, CALLED, "silt") == pytest.approx(expected)


@pytest.mark.parametrize(("y", "predicted"), [(Y, PREDICTED), (CORE, CALLED), ([5, 5], [9, 2])])
def test_accuracy_matches_scikit_learn(y, predicted):
    assert accuracy(y, predicted) == pytest.approx(metrics.accuracy_score(y, predicted))


def test_class_weights_match_scikit_learn():
    classes = np.array([2, 5, 9])
    y = rng.choice(classes, size=80, p=[0.7, 0.1, 0.2])
    expected = compute_class_weight("balanced", classes=classes, y=y)
    assert class_weights(y) == pytest.approx(dict(zip(classes, expected, strict=True)))


def test_f1_is_the_harmonic_mean_of_precision_and_recall():
    expected = stats.hmean([precision(Y, PREDICTED), recall(Y, PREDICTED)])
    assert f1_score(Y, PREDICTED) == pytest.approx(expected)


def test_a_single_case_is_enough():
    assert precision([1], [1]) == recall([1], [1]) == f1_score([1], [1]) == 1
    assert precision([0], [1]) == recall([1], [0]) == 0
    assert f1_score([0], [1]) == f1_score([1], [0]) == 0


@pytest.mark.parametrize(
    ("function", "y", "predicted", "message"),
    [
        (precision, [1, 0], [0, 0], "nothing is predicted"),
        (recall, [0, 0], [1, 0], "nothing is truly"),
        (f1_score, [0, 0], [0, 0], "never appears"),
        (confusion_matrix, [], [], "at least one"),
        (confusion_matrix, [[1]], [[1]], "a list"),
        (confusion_matrix, [1, 0], [1], "one prediction for each"),
        (confusion_matrix, [1, 0], [1, np.nan], "missing"),
        (confusion_matrix, [1, 0], ["1", "0"], "all numbers or all names"),
    ],
)
def test_meaningless_input_is_refused(function, y, predicted, message):
    with pytest.raises(ValueError, match=message):
        function(y, predicted)
