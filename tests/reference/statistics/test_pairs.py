import numpy as np
import pytest
from scipy import stats

from reference.statistics.pairs import scatter_plot_matrix

X = np.random.default_rng(0).normal(size=(9, 3))


def test_the_panels_fill_the_grid_row_by_row_except_its_diagonal():
    places = [(panel.row, panel.column) for panel in scatter_plot_matrix(X)]
    assert places == [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
    assert len(scatter_plot_matrix(X[:, :2])) == 2


def test_a_panel_plots_its_row_against_its_column_with_scipy_s_correlation():
    for row, column, x, y, correlation in scatter_plot_matrix(X):
        assert (x.tolist(), y.tolist()) == (X[:, column].tolist(), X[:, row].tolist())
        assert correlation == pytest.approx(stats.pearsonr(x, y).statistic)


def test_one_feature_is_refused():
    with pytest.raises(ValueError, match="two features"):
        scatter_plot_matrix([1, 2, 3])
