import math
from itertools import count

import numpy as np
import pytest

from reference.optimization.stopping import early_stopping, stopping_criterion


@pytest.mark.parametrize("tolerance", [0.3, 1e-3, 1e-9])
def test_tolerance_stops_a_halving_loss_at_the_step_that_logarithms_predict(tolerance):
    step = math.floor(-math.log2(tolerance)) + 1
    losses = (0.5**t for t in count())
    assert stopping_criterion(losses, 100, tolerance) == (step, "tolerance", step)


def test_a_rise_or_a_change_equal_to_the_tolerance_is_not_convergence():
    assert stopping_criterion([5, 9, 8, 8.5], 10, tolerance=1) == (3, "tolerance", 0)


@pytest.mark.parametrize("patience", [1, 4])
def test_patience_counts_from_the_bottom_of_a_parabola(patience):
    losses = ((t - 6) ** 2 for t in count())
    assert stopping_criterion(losses, 100, patience=patience) == (6 + patience, "patience", 6)


def test_a_record_renews_patience_but_a_tie_does_not():
    assert stopping_criterion([5, 6, 4, 4, 4, 1], 10, patience=2) == (4, "patience", 2)


@pytest.mark.parametrize("budget", [0, 7])
def test_the_budget_ends_a_flat_run_and_reads_no_further(budget):
    steps = count()
    assert stopping_criterion((1 for _ in steps), budget) == (budget, "budget", 0)
    assert next(steps) == budget + 1


@pytest.mark.parametrize(
    ("losses", "settings", "message"),
    [
        ([1], {"budget": -1}, "negative"),
        ([1], {"budget": 0, "tolerance": -0.1}, "negative"),
        ([1], {"budget": 0, "patience": 0}, "patience"),
        ([1, math.nan], {"budget": 5}, "finite"),
        ([3, 2], {"budget": 5}, "ran out"),
    ],
)
def test_refusals(losses, settings, message):
    with pytest.raises(ValueError, match=message):
        stopping_criterion(losses, **settings)


@pytest.mark.parametrize(("budget", "best", "last"), [(100, 7, 10), (8, 7, 8), (4, 4, 4)])
def test_early_stopping_returns_the_best_step_and_trains_no_further(budget, best, last):
    # Training moves θ along 10 (1 − 0.9^t), which is nearest the validation optimum, 5, at t = 7.
    result = early_stopping(lambda t: t - 10, lambda t: (t[0] - 5) ** 2, [0], 0.1, 3, budget)
    assert (result.best_step, result.last_step) == (best, last)
    assert result.parameters == pytest.approx([10 * (1 - 0.9**best)])
    assert result.path[:, 0] == pytest.approx(10 * (1 - 0.9 ** np.arange(last + 1)))
