"""Calculations with graphs and their matrices."""

from itertools import combinations

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.clustering.graphs import adjacency_matrix, affinity_matrix, graph_laplacian


def affinity_matrix_exercise(rng: np.random.Generator) -> Exercise:
    first, offset = rng.integers(0, 6, size=2), rng.integers(2, 6, size=2)
    scale = int(rng.integers(3, 6))
    answer = affinity_matrix([first, first + offset], scale)[0, 1]
    squared = int(offset @ offset)
    return exercise(
        f"What is the Gaussian affinity $\\exp(-d^2 / (2\\sigma^2))$ of the samples "
        f"$({listed(first)})$ and $({listed(first + offset)})$, with Euclidean distance $d$ and "
        f"$\\sigma = {scale}$?",
        answer,
        f"$d^2 = {offset[0]}^2 + {offset[1]}^2 = {squared}$, so the affinity is "
        f"$\\exp(-{squared} / {2 * scale**2}) = {number(answer)}$.",
        mistakes={
            "You used the distance $d$, not $d^2$.": np.exp(-np.sqrt(squared) / (2 * scale**2)),
            "You left out the 2 in the denominator.": np.exp(-squared / scale**2),
            r"You used $\sigma$, not $\sigma^2$.": np.exp(-squared / (2 * scale)),
        },
    )


def graph_laplacian_exercise(rng: np.random.Generator) -> Exercise:
    pairs = list(combinations(range(4), 2))
    edges = [pairs[i] for i in np.sort(rng.choice(len(pairs), size=4, replace=False))]
    x = rng.choice(np.arange(8), size=4, replace=False)
    answer = x @ graph_laplacian(adjacency_matrix(4, edges)) @ x
    names = ", ".join("PQRS"[i] + "PQRS"[j] for i, j in edges)
    squares = [(x[i] - x[j]) ** 2 for i, j in edges]
    return exercise(
        f"An unweighted graph has the edges {names}. Nodes P, Q, R and S carry the values "
        f"$\\mathbf{{x}} = ({listed(x)})$. What is $\\mathbf{{x}}^\\top \\mathbf{{L}} "
        "\\mathbf{x}$ for its unnormalized Laplacian?",
        answer,
        "No matrix is needed: add the squared difference across each edge, counting each edge "
        "once. "
        f"${listed(squares, ' + ')} = {number(answer)}$.",
        tolerance=0,
        mistakes={
            "You counted each edge twice, once in each direction.": 2 * answer,
            "You added the absolute differences without squaring them.": np.sqrt(squares).sum(),
        },
    )
