"""Small glossaries for the tests."""

from itertools import chain

from glossgraph.markup.tree import phrase, walk


def write_files(root, files):
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        file = root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())


def entry(title, body, *header):
    return "\n".join(["---", f"title: {title}", *header, "---", body, ""])


CODE = '''def mean(values):
    """The sum over the count."""
    return sum(values) / len(values)


def mean_figure():
    series = {"kind": "line", "x": [1, 2, 3], "y": [2, 3, 5], "label": "running"}
    return {"title": "It settles", "x_label": "draws", "y_label": "average", "series": [series]}


def mean_exercise(rng):
    values = [int(value) for value in rng.integers(1, 50, 4)]
    answer = mean(values)
    return {"prompt": f"Average {values}.", "answer": answer, "solution": f"It is {answer}."}
'''

MEAN = """The sum of some values divided by how many there are.

$$
\\bar{x} = \\frac{1}{n} \\sum_{i=1}^{n} x_i
$$

Unlike the [[median]], it follows outliers.

```pycon
>>> from sums import mean
>>> mean([1, 2, 6])
3.0
```

## Questions

### One value of ten rises by 20. What happens to their average?

- [x] It rises by 2
- [ ] It rises by 20
- [ ] It stays put

The total rises by 20, and is shared among ten.

### Why do outliers move an average?

Every value counts in the total at its full size."""

SMALL = {
    "glossary.toml": 'id = "small"\ntitle = "Small course"\n',
    "sums.py": CODE,
    "statistics/mean.md": entry(
        "Mean",
        MEAN,
        "aliases: [arithmetic average]",
        "contrast_with:",
        "  - median: The mean uses every value's size; the median uses only their order.",
        'used_in: ["[Lab 1](https://example.org/lab1)"]',
        "code: sums.py::mean",
        "figure: sums.py::mean_figure",
        "exercise: sums.py::mean_exercise",
    ),
    "statistics/median.md": entry("Median", "The middle one of some values put in order."),
    "statistics/variance.md": entry(
        "Variance",
        "The average squared distance from the centre.\n\n$$s^2 = \\frac{1}{n} \\sum (x_i - m)^2$$",
        "requires:",
        "  - mean: It is measured from there.",
    ),
    "spatial/variogram.md": entry(
        "Variogram",
        "Half the expected squared difference, against separation.\n\n$$\\gamma(h) = C(0) - C(h)$$",
        "aliases: [semivariogram]",
        "requires: [variance]",
        "also_see: [sill]",
    ),
    "spatial/sill.md": entry("Sill", "The height at which a curve of dissimilarity flattens."),
    "spatial/kriging.md": entry(
        "Kriging", "The best linear unbiased estimate from nearby data.", "requires: [variogram]"
    ),
    "spatial/kriging-variance.md": entry(
        "Kriging variance",
        "The doubt that is left in a [[kriging|best linear]] estimate.",
        "requires:",
        "  - kriging: It falls out of the same system.",
        "contrast_with: [variance]",
    ),
}

# Searches of the bundled course, and what should come first.
QUERIES = {
    "kriging": "kriging",
    "KRIGING VARIANCE": "kriging-variance",
    "regulariz": "regularization",
    "regularisation": "regularization",
    "krigging": "kriging",
    "varoigram": "variogram",
    "sgs": "sequential-gaussian-simulation",
    "PCA": "principal-component-analysis",
    "kmeans": "k-means-clustering",
    "k-nearest neighbors": "k-nearest-neighbours",
    "bayes theorem": "bayes-theorem",
    "what is variance?": "variance",
    "What is a sample": "sample",
    "élastic net": "elastic-net",
    "net elastic": "elastic-net",
    "penalty that sets coefficients to zero": "lasso-regression",
    "resampling with replacement": "bootstrap",
}

# What was typed, the right answer, and whether they agree.
NUMBERS = [
    *(
        (typed, 0.75, True)
        for typed in ("0.75", "0,75", "3/4", "75%", ".75", "7.5e-1", "75 %", "¾", "= 0.75 mD")
    ),
    *((typed, 0.75, True) for typed in ("0.75mD", "0.75°", "x = 0.75", "7.5*10^-1", "7.5 × 10^-1")),
    *(
        (typed, 0.75, False)
        for typed in ("75", "0.75%", "-0.75", "3/0", "nan", "0.75 or 0.5", "", "0.7.5")
    ),
    ("−2", -2, True),
    ("1,250", 1250, True),
    ("1,250", 1.25, True),
    ("1.250", 1250, False),
    ("1.250,5", 1250.5, True),
    ("1 250", 1250, True),
    ("40%", 40, True),
]

# Sums, each with a number that a careless reader would take it for.
SUMS = [("3 million", 3), ("2pi", 2), ("2x3", 2), ("1½", 5.5), ("10²", 102), ("5k", 5)]

# Text that must stay text. Whatever says “secret” must not be published.
HOSTILE = '</script><img src=x onerror="window.ran=1"> E[x] [/y] {a=b~c#d:e} "\\n'
AWKWARD = {
    "odd.md": entry(
        HOSTILE,
        "Shown: [bold]a[/bold] <script>window.ran=1</script> [x](javascript:window.ran=1) "
        '[y](https://a.org/"onclick="window.ran=1) $\\text{<img src=x>} = \\{a ~ b\\}: '
        "\\#$. <!-- secret hint -->\n\n"
        "![far](https://example.org/far.png) ![near](dot.svg) ![[unready]] [[unready|A draft]]\n\n"
        "## Questions\n\n### Is $a = b$ or $c \\sim \\{d\\}$: #1?\n\n"
        "- [x] $x = \\{1\\}$ ~ 100% -> y\n- [ ] %50% #2: =no\n",
        "former_ids: [Older Name]",
        "tags: ['<b>t</b>']",
        "contrast_with:",
        f"  - sill: {HOSTILE} %%secret%% <!-- secret -->",
        "used_in: ['[<b>Lab</b>](https://a.org/\"><b>)']",
        "references: [{title: <i>Book</i>, url: 'javascript:window.ran=1'}]",
    ),
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "unready.md": entry(
        "Secret draft", "A secret definition.", "draft: true", "also_see: [sill, mean]"
    ),
    "notes.py": "# secret answers",
    "C#.md": "A managed language, unlike [[C++]].",
    "C++.md": "A language with templates.",
    "con.md": "A name that Windows keeps.",
}


def formulas_in(glossary):
    """Every formula of a glossary, and whether it is displayed."""
    nodes = []
    for entry in map(glossary.entry, [term.id for term in glossary.terms()]):
        nodes += [*entry.blocks, *phrase(entry.title)]
        nodes += [node for link in entry.links for node in phrase(link.reason)]
        for question in entry.questions:
            nodes += [*question.prompt, *question.explanation, *chain(*question.options)]
    return [(tex, kind == "display") for kind, tex, _ in walk(nodes) if kind in ("math", "display")]


SCRIPTS = {
    "孔隙度.md": "岩石里孔隙体积所占的比例。",
    "平均.md": "平均とは、データの合計を個数で割ったものです。",
    "β.md": "Свойство и ёмкость: 공간의 차이.",
}
