import numpy as np
import pytest
from scipy.stats import binomtest

from reference.geostatistics.patterns import UNKNOWN, multiple_point_simulation

seeded = np.random.default_rng


@pytest.mark.parametrize("seed", range(3))
def test_one_datum_fixes_a_periodic_pattern_and_its_direction(seed):
    rows, columns = np.indices((20, 24))
    image = (rows + 2 * columns) % 5
    grid = np.full((6, 7), UNKNOWN)
    grid[2, 3] = image[3, 5]
    found = multiple_point_simulation(image, grid, rng=seeded(seed))
    assert found.tolist() == image[1:7, 2:9].tolist()
    assert np.sum(grid == UNKNOWN) == 41


def test_three_cells_follow_a_rule_that_no_pair_of_them_shows():
    # In the rows of this image every pair of columns is independent, yet each row's sum is even.
    image = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    for left, middle, right in image:
        for seed in range(10):
            found = multiple_point_simulation(image, [[left, UNKNOWN, right]], rng=seeded(seed))
            assert found.tolist() == [[left, middle, right]]


@pytest.mark.parametrize(
    ("grid", "neighbours", "chance"),
    [
        ([UNKNOWN], 5, 5 / 9),
        ([0, UNKNOWN], 5, 3 / 4),
        ([0, 0, UNKNOWN], 1, 3 / 4),
        ([1, 0, UNKNOWN], 2, 1 / 2),
        # The image never shows 0, 0, 0, so the two furthest data are both dropped.
        ([1, 0, 0, 0, UNKNOWN], 5, 1),
    ],
)
def test_a_category_is_drawn_as_often_as_it_follows_the_pattern(grid, neighbours, chance):
    image, rng = [[0, 1, 1, 0, 0, 1, 0, 1, 1]], seeded(0)
    draws = [multiple_point_simulation(image, [grid], neighbours, rng=rng) for _ in range(300)]
    assert binomtest(sum(draw[0, -1] for draw in draws), 300, chance).pvalue > 0.01


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
@pytest.mark.parametrize(("grid", "expected"), [([[0, UNKNOWN]], {1}), ([[2, UNKNOWN]], {0, 1, 2})])
def test_patterns_reach_the_edge_of_the_image_but_do_not_wrap_round(turn, grid, expected):
    image, rng = turn([[0, 1, 2]]), seeded(0)
    draws = [multiple_point_simulation(image, turn(grid), rng=rng) for _ in range(30)]
    assert {draw.flat[1] for draw in draws} == expected


@pytest.mark.parametrize(
    ("image", "grid", "neighbours", "words"),
    [
        ([0, 1], [[UNKNOWN]], 1, "rows and columns"),
        ([[0, 0.5]], [[UNKNOWN]], 1, "whole numbers"),
        ([[0, -1]], [[UNKNOWN]], 1, "from 0"),
        ([[0, 1]], [[2, UNKNOWN]], 1, "every datum"),
        ([[0, 1]], [[UNKNOWN]], 0, "neighbour"),
    ],
)
def test_bad_input_is_refused(image, grid, neighbours, words):
    with pytest.raises(ValueError, match=words):
        multiple_point_simulation(image, grid, neighbours, rng=seeded(0))
