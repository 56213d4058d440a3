"""Calculations for the entries on clustering."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.arrays import Array
from reference.clustering.connectivity import NOISE, core_samples, dbscan, density_reachability
from reference.clustering.hierarchy import LINKAGES
from reference.clustering.k_means import inertia, k_means_clustering, prototype
from reference.clustering.mixtures import Mixture
from reference.clustering.partitions import silhouettes
from reference.features.distances import pairwise_distances
from reference.probability.gaussian import gaussian_pdf


def _two_groups(rng: np.random.Generator, sizes: tuple[int, int]) -> tuple[Array, Array]:
    low = rng.choice(np.arange(1.0, 9), size=sizes[0], replace=False)
    high = rng.choice(np.arange(16.0, 24), size=sizes[1], replace=False)
    return np.sort(low), np.sort(high)


def cluster_analysis_exercise(rng: np.random.Generator) -> Exercise:
    own, other = _two_groups(rng, (3, 2))
    a, b = np.mean(own[2] - own[:2]), np.mean(other - own[2])
    answer = silhouettes([*own, *other], [0, 0, 0, 1, 1])[2]
    return exercise(
        f"On a line, one cluster holds {listed(own)} and the other {listed(other)}. What is the "
        f"silhouette of the sample at {number(own[2])}?",
        answer,
        f"Its mean distance to the other two in its cluster is $a = {number(a)}$, and to the "
        f"other cluster $b = {number(b)}$. So $(b - a) / \\max(a, b) = {number(b - a)} / "
        f"{number(max(a, b))} = {number(answer)}$.",
        mistakes={
            "You counted the sample's distance to itself in $a$. Use only the other members.": (
                1 - (2 * a / 3) / b
            ),
            "You swapped $a$ and $b$.": -answer,
            "You divided by $a$, not by the larger of $a$ and $b$.": (b - a) / a,
        },
    )


def k_means_clustering_exercise(rng: np.random.Generator) -> Exercise:
    # From these starts the third sample always changes sides once, and no distances tie.
    low = np.cumsum([rng.integers(1, 5), 1, rng.integers(1, 4)])
    values = np.concatenate([low, _two_groups(rng, (1, 2))[1] + 4])
    start = [values[0], values[2] + 0.5]
    first = pairwise_distances(values, start).argmin(axis=1)
    moved = [prototype(values[first == j]).item() for j in (0, 1)]
    centres, labels = k_means_clustering(values, start)
    return exercise(
        f"Run k-means on the values {listed(values)}, starting from centres at "
        f"{listed(start, ' and ')}. What is the final position of the lower centre?",
        centres[0, 0],
        f"The first assignment is ({listed(values[first == 0])}) and "
        f"({listed(values[first == 1])}), which moves the centres to {listed(moved, ' and ')}. "
        f"The next is ({listed(values[labels == 0])}) and ({listed(values[labels == 1])}), and "
        f"after that nothing changes. The lower centre is the mean of its members, "
        f"{number(centres[0, 0])}.",
        mistakes={
            "You stopped after one update. Repeat until no sample changes cluster.": moved[0],
            "That is the upper centre.": centres[1, 0],
        },
    )


def inertia_exercise(rng: np.random.Generator) -> Exercise:
    groups = _two_groups(rng, (4, 2))
    means = [prototype(group).item() for group in groups]
    parts = [inertia(group, np.zeros(len(group))) for group in groups]
    values = np.concatenate(groups)
    answer = inertia(values, [0, 0, 0, 0, 1, 1])
    return exercise(
        f"On a line, one cluster holds {listed(groups[0])} and the other {listed(groups[1])}. "
        "What is the inertia (a sum, not a mean)?",
        answer,
        f"The centroids are {listed(means, ' and ')}. The squared deviations from them sum to "
        f"{listed(parts, ' and ')}, so the inertia is {number(answer)}.",
        mistakes={
            "You divided by the number of samples. Inertia is a sum.": answer / len(values),
            "You measured from the overall mean, not from each cluster's own mean.": (
                inertia(values, np.zeros(len(values)))
            ),
            "You added the distances without squaring them.": (
                np.abs(values - np.repeat(means, [4, 2])).sum()
            ),
        },
    )


def hierarchical_clustering_exercise(rng: np.random.Generator) -> Exercise:
    a, b = _two_groups(rng, (2, 3))
    rules = {"single": "smallest", "complete": "largest", "average": "mean"}
    linkage = str(rng.choice(list(rules)))
    answer = LINKAGES[linkage](a, b)
    return exercise(
        f"On a line, the last two clusters left are ({listed(a)}) and ({listed(b)}). At "
        f"what height does {linkage} linkage merge them?",
        answer,
        f"The six distances between the two clusters are {listed(pairwise_distances(a, b))}. "
        f"{linkage.capitalize()} linkage takes the {rules[linkage]}: {number(answer)}.",
        mistakes={
            f"You took the {rule} distance, which is {other} linkage.": LINKAGES[other](a, b)
            for other, rule in rules.items()
            if other != linkage
        },
    )


def dbscan_exercise(rng: np.random.Generator) -> Exercise:
    values = np.cumsum(rng.permutation([1, 1, 1, 2, 2, 3, 4, 5]))
    counts = (pairwise_distances(values, values) <= 2).sum(axis=1)
    noise = values[dbscan(values, 2, 3) == NOISE]
    return exercise(
        f"DBSCAN runs on the values {listed(values)} with radius 2 and a minimum of 3 samples. A "
        "sample counts itself, and a distance of exactly 2 is inside the radius. How many "
        "samples are noise?",
        len(noise),
        f"The neighbourhoods hold {listed(counts)} samples, so the core samples are at "
        f"{listed(values[counts >= 3])}. A sample is noise if it lies more than 2 from every "
        f"core sample. That leaves {listed(noise) or 'none'}, so the count is {len(noise)}.",
        tolerance=0,
        mistakes={
            "You counted every sample that is not core. Border samples are not noise.": (
                np.sum(counts < 3)
            ),
        },
    )


def density_reachability_exercise(rng: np.random.Generator) -> Exercise:
    # Gaps of 1 or 2 form a chain of core samples, and a gap of 3 or more ends it.
    chain = rng.integers(1, 3, size=rng.integers(4, 8))
    values = np.cumsum([rng.integers(1, 5), *chain, rng.integers(3, 6), 1, 1])
    start = 1
    core = core_samples(values, 2, 3)
    others = np.arange(len(values)) != start
    reached = density_reachability(values, 2, 3)[start] & others
    direct = (np.abs(values - values[start]) <= 2) & others
    return exercise(
        f"Samples lie at {listed(values)}. The radius is 2, and a core sample needs 3 samples "
        "within the radius. A sample counts itself, and a distance of exactly 2 is inside the "
        f"radius. How many other samples are density-reachable from the one at {values[start]}?",
        reached.sum(),
        f"The core samples are at {listed(values[core])}. Start at {values[start]}, take steps of "
        "at most 2, and continue only from core samples. This reaches "
        f"{listed(values[reached])}, so the count is {reached.sum()}.",
        tolerance=0,
        mistakes={
            "You counted only the samples that are reached in one step.": direct.sum(),
            "You counted the starting sample too.": reached.sum() + 1,
        },
    )


def gaussian_mixture_model_exercise(rng: np.random.Generator) -> Exercise:
    first_weight, x = float(rng.choice([0.2, 0.3, 0.4, 0.6, 0.7])), int(rng.integers(12, 15))
    weights = np.array([first_weight, 1 - first_weight])
    means, stds = np.array([10.0, 20.0]), np.array([2.0, 4.0])
    densities = gaussian_pdf(x, means, stds)
    terms = weights * densities
    mixture = Mixture(weights, means.reshape(2, 1), stds.reshape(2, 1, 1) ** 2)
    answer = mixture.responsibilities([x])[0, 0]
    return exercise(
        f"A mixture has two Gaussian components. The first has weight {number(weights[0])}, mean "
        f"10 and standard deviation 2. The second has weight {number(weights[1])}, mean 20 and "
        "standard deviation 4. What is the responsibility (0 to 1) of the first component for a "
        f"sample at {x}?",
        answer,
        f"The two densities at {x} are {listed(densities, ' and ')}. Multiplied by the weights, "
        f"they are {listed(terms, ' and ')}. The first component's share of the total is "
        f"{number(terms[0])} / {number(terms.sum())} = {number(answer)}.",
        mistakes={
            "You left out the weights of the components.": densities[0] / densities.sum(),
            r"You left out the factor $1 / \sigma$ in each density.": (
                terms[0] * stds[0] / (terms @ stds)
            ),
            "You did not divide by the total for both components.": terms[0],
        },
    )
