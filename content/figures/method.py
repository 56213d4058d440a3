"""Figures for the entries on scientific method."""

import numpy as np

from figures.plots import Plot, arrows, boxes, diagram, line, plot, text
from reference.method.judgement import confirmation_bias
from reference.probability.gaussian import gaussian_pdf


def falsifiability_figure() -> Plot:
    deflection = np.linspace(0.5, 2.7, 150)
    density = gaussian_pdf(deflection, 1.98, 0.18)
    height = [0, density.max()]
    return plot(
        "The 1919 measurement agrees with only one prediction",
        "deflection of starlight (arcseconds)",
        "density",
        line(deflection, density, "measured, with its error"),
        line([0.87, 0.87], height, "Newtonian"),
        line([1.75, 1.75], height, "general relativity"),
    )


def demarcation_figure() -> Plot:
    claim, outside, testable = (1, 2), (0, 1), (2, 1)
    refuted, kept = (1, 0), (3, 0)
    return diagram(
        "Popper's answer: science can be tested, and may be wrong",
        arrows([(claim, outside), (claim, testable), (testable, refuted), (testable, kept)]),
        boxes(
            (*claim, "Could a result refute it?"),
            (*outside, "not science"),
            (*testable, "science: test it"),
            (*refuted, "refuted"),
            (*kept, "kept for now"),
        ),
        text((0.15, 1.55, "no"), (1.85, 1.55, "yes"), (1.05, 0.55, "fails"), (3, 0.55, "passes")),
    )


def complexity_figure() -> Plot:
    n = np.arange(2.0, 31)
    costs = {"$n$": n, "$n^2$": n**2, "$n^3$": n**3, "$2^n$": 2**n}
    return plot(
        "Powers are straight lines; exponential growth passes them all",
        "input size n",
        "operations",
        *(line(n, cost, label) for label, cost in costs.items()),
        x_scale="log",
        y_scale="log",
    )


def cognitive_bias_figure() -> Plot:
    cores = [(0.7, 0.3), (0.3, 0.7)] * 8
    curves = [
        line(range(len(cores) + 1), confirmation_bias(0.5, cores, weight), label)
        for weight, label in [(1, "unbiased"), (0.5, "half weight on evidence against")]
    ]
    title = "Confirmation bias turns balanced evidence into strong belief"
    return plot(title, "cores seen, for and against in turn", "belief in a channel", *curves)


def big_data_figure() -> Plot:
    n, std, bias = np.geomspace(1, 1e6, 61), 4, 0.5
    standard_error = std / np.sqrt(n)
    return plot(
        "More data reduce random error, but not bias",
        "number of independent samples",
        "RMS error of the mean",
        line(n, standard_error, "representative"),
        line(n, np.hypot(standard_error, bias), f"biased by {bias}"),
        x_scale="log",
        y_scale="log",
    )


def version_control_figure() -> Plot:
    first, second, on_main, on_branch, merge = (0, 0), (1, 0), (2, 0), (2, 1), (3, 0)
    to_parents = [
        (second, first),
        (on_main, second),
        (on_branch, second),
        (merge, on_main),
        (merge, on_branch),
    ]
    return diagram(
        "Each commit points to its parent; a merge has two parents",
        arrows(to_parents),
        boxes(
            (*first, "start"),
            (*second, "add data"),
            (*on_main, "fix bug"),
            (*on_branch, "try k = 4"),
            (*merge, "merge"),
        ),
    )
