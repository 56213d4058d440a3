import numpy as np
import pytest
from scipy.special import expit, logit

from reference.method.judgement import confirmation_bias


@pytest.mark.parametrize("weight", [0, 0.4, 1])
def test_log_odds_add_up_with_less_weight_on_the_negative_ones(weight):
    observations = np.random.default_rng(0).uniform(0.1, 0.9, (12, 2))
    log_ratios = np.log(observations[:, 0] / observations[:, 1])
    steps = np.maximum(log_ratios, 0) + weight * np.minimum(log_ratios, 0)
    expected = expit(np.cumsum([logit(0.3), *steps]))
    assert confirmation_bias(0.3, observations, weight) == pytest.approx(expected)


def test_a_refutation_ends_belief_unless_it_is_ignored_completely():
    assert confirmation_bias(0.9, [(0, 0.5)], 0.1).tolist() == [0.9, 0]
    assert confirmation_bias(0.9, [(0, 0.5)], 0) == pytest.approx([0.9, 0.9])


@pytest.mark.parametrize(
    ("observation", "weight", "message"),
    [
        ((0.2, 0.5), -0.1, "from 0 to 1"),
        ((0.2, 0.5), 1.1, "from 0 to 1"),
        ((-0.2, 0.5), 0, "negative"),
        ((0, 0), 0, "impossible"),
    ],
)
def test_refusals(observation, weight, message):
    with pytest.raises(ValueError, match=message):
        confirmation_bias(0.5, [observation], weight)
