import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.neighbors import radius_neighbors_graph

from reference.clustering.connectivity import core_samples, density_reachability

X = np.random.default_rng(1).integers(0, 12, size=(90, 2))


@pytest.mark.parametrize(("radius", "least"), [(0.5, 1), (1, 3), (1, 4), (2, 9), (1, 50)])
def test_a_core_sample_reaches_the_neighbours_of_its_cluster_s_core_samples(radius, least):
    theirs = DBSCAN(radius, min_samples=least).fit(X)
    core, labels = theirs.core_sample_indices_, theirs.labels_
    near = radius_neighbors_graph(X, radius, include_self=True).toarray() > 0
    expected = np.zeros_like(near)
    for i in core:
        expected[i] = near[core[labels[core] == labels[i]]].any(axis=0)
    assert core_samples(X, radius, least).tolist() == core.tolist()
    assert density_reachability(X, radius, least).tolist() == expected.tolist()


def test_a_chain_stops_at_a_border_sample():
    reaches = density_reachability([0, 0, 1, 2, 4, 6, 7, 8, 8], radius=2, min_samples=4)
    assert np.flatnonzero(reaches[0]).tolist() == [0, 1, 2, 3, 4]
    assert np.flatnonzero(reaches[8]).tolist() == [4, 5, 6, 7, 8]
    assert not reaches[4].any()
