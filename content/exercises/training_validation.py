"""Calculations with withheld data."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array, Model
from reference.linear_models.least_squares import LinearModel
from reference.optimization.stopping import stopping_criterion
from reference.training.splitting import train_test_split
from reference.training.validation import k_fold_splits, leave_one_out_cross_validation


def k_fold_cross_validation_exercise(rng: np.random.Generator) -> Exercise:
    k, n = int(rng.choice([4, 5, 10])), 20 * int(rng.integers(3, 16))
    tested = int(rng.choice([20, 40, 50]))
    train, fold = k_fold_splits(n, k, rng=rng)[0]
    return exercise(
        f"Of {n + tested} samples, {tested} are kept aside as a test set, and the rest are used "
        f"for {k}-fold cross-validation. How many samples is each of the {k} models fitted to?",
        len(train),
        f"There are ${n + tested} - {tested} = {n}$ samples to share, so a fold holds "
        f"${n} / {k} = {len(fold)}$. Each fit uses the other folds: "
        f"${n} - {len(fold)} = {number(len(train))}$.",
        tolerance=0,
        mistakes={
            "That is the size of the withheld fold.": len(fold),
            "You included the test set in the folds.": (n + tested) * (k - 1) / k,
            "You did not remove the withheld fold.": n,
        },
    )


def leave_one_out_cross_validation_exercise(rng: np.random.Generator) -> Exercise:
    def predict_the_mean(X: Array, y: Array) -> Model:
        return LinearModel(float(y.mean()), np.zeros(X.shape[1]))

    y = 2.0 * rng.choice(np.arange(2, 12), size=3, replace=False)
    others = (y.sum() - y) / 2
    answer = leave_one_out_cross_validation(predict_the_mean, np.zeros(3), y)
    return exercise(
        "A model ignores its features and predicts the mean of its training responses. "
        f"What is its leave-one-out mean squared error on the responses {listed(y)}?",
        answer,
        f"Each is predicted by the mean of the other two: {listed(others)}. The residuals are "
        f"{listed(y - others)}, and their mean square is "
        f"$({listed((y - others) ** 2, ' + ')}) / 3 = {number(answer)}$.",
        mistakes={
            "You used the mean of all three responses, so nothing was left out.": y.var(),
            "You added the squared residuals but did not average them.": 3 * answer,
        },
    )


def early_stopping_exercise(rng: np.random.Generator) -> Exercise:
    patience, falls = int(rng.integers(2, 4)), int(rng.integers(2, 5))
    changes = np.concatenate([-rng.integers(4, 10, falls), rng.integers(-3, 5, 9 - falls)])
    losses = 80 + np.cumsum([0, *changes])
    stop = stopping_criterion(losses, budget=9, patience=patience)
    ending = (
        f"The next {patience} steps do not improve on it"
        if stop.reason == "patience"
        else f"There are never {patience} steps in a row without a new best"
    )
    return exercise(
        f"The validation losses at steps 0 to 9 would be {listed(losses)}. Training stops once "
        f"{patience} steps in a row fail to go strictly below the best loss so far, or else at "
        "step 9. At which step does it stop?",
        stop.step,
        f"The best loss before stopping is {losses[stop.best_step]}, at step {stop.best_step}. "
        f"{ending}, so training stops at step {number(stop.step)}.",
        tolerance=0,
        mistakes={
            "That is the step of the best loss. Training stops later.": stop.best_step,
        },
    )


def train_test_split_exercise(rng: np.random.Generator) -> Exercise:
    sand, shale = (20 * rng.integers([2, 10], [7, 30])).tolist()
    percent = int(rng.choice([15, 20, 25, 30]))
    y = np.repeat([1, 0], [sand, shale])
    parts = train_test_split(np.arange(len(y)), y, percent / 100, stratify=True, rng=rng)
    answer, tested = parts.y_train.sum(), parts.y_test.sum()
    return exercise(
        f"A data set has {sand} sand samples and {shale} shale samples. A stratified split puts "
        f"{percent} % of the rows in the test set. How many sand samples are in the training set?",
        answer,
        f"Each class is split separately. The test set gets {percent} % of the {sand} sand "
        f"samples, and the training set keeps ${sand} - {number(tested)} = {number(answer)}$.",
        tolerance=0,
        mistakes={
            "That is the number of sand samples in the test set.": tested,
            "That is the whole training set, with its shale samples.": len(parts.y_train),
        },
    )


def hyperparameter_tuning_exercise(rng: np.random.Generator) -> Exercise:
    depths, leaves = rng.integers(3, 8, size=2).tolist()
    folds = int(rng.choice([3, 4, 5, 10]))
    combinations = depths * leaves
    answer = combinations * folds + 1
    return exercise(
        f"A grid search tries {depths} tree depths and {leaves} leaf sizes with {folds}-fold "
        "cross-validation, and then refits the best combination. How many trees are fitted in all?",
        answer,
        rf"There are ${depths} \times {leaves} = {combinations}$ combinations. Each is fitted once "
        rf"for each fold, and there is one final fit: ${combinations} \times {folds} + 1 = "
        f"{answer}$.",
        tolerance=0,
        mistakes={
            "You left out the final refit.": answer - 1,
            "You fitted each combination once, not once for each fold.": combinations + 1,
            "You added the numbers of values. Multiply them.": (depths + leaves) * folds + 1,
        },
    )
