"""Synthetic glossaries: about 1.5 KB, 8 links and 3 formulas an entry, in plain markdown.

Words follow Zipf's law, and most links stay within a topic, as in a real course.
"""

from itertools import accumulate
from random import Random

SYLLABLES = [
    onset + vowel for onset in "bcdfghklmnprstvz" for vowel in ("a", "e", "i", "o", "u", "an", "el")
]
FORMULAS = [
    r"\frac{{1}}{{n}} \sum_{{i=1}}^{{n}} ({a}_i - \bar{{{a}}})^{k}",
    r"\sqrt{{{a}^2 + {b}^{k}}} \le \lambda_{k}",
    r"P({a} \mid {b}) = \frac{{P({b} \mid {a}) P({a})}}{{P({b}) + {k}}}",
    r"\int_0^{k} e^{{-{a} t}} \, dt = \operatorname{{E}}[{b}]",
]


def generate(root, size, seed=0, shape="course"):
    """Returns the ids. A `hub` links everything to one entry; a `chain` requires each in turn."""
    if shape == "flat":
        return generate_flat(root, size, seed)
    rng = Random(seed)
    vocabulary = list(
        dict.fromkeys("".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(40_000))
    )
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    titles = {}
    while len(titles) < size:
        title = " ".join(rng.sample(vocabulary[300:6000], rng.randint(2, 3)))
        titles[title.replace(" ", "-")] = title.capitalize()
    ids = list(titles)
    per_topic = -(-size // 12)

    def words(count):
        return " ".join(rng.choices(vocabulary, cum_weights=weights, k=count))

    def formula():
        a, b = rng.sample("abcuvwxyz", 2)
        return rng.choice(FORMULAS).format(a=a, b=b, k=rng.randint(2, 99))

    def near(number):
        other = (
            rng.randrange(size)
            if rng.random() < 0.08
            else (number + round(rng.gauss(0, 25))) % size
        )
        return other if other != number else (number + 1) % size

    def link(number):
        other = near(number)
        return f"[{titles[ids[other]].lower()}](../topic-{other // per_topic}/{ids[other]}.md)"

    root.mkdir(parents=True)
    (root / "glossary.toml").write_text(f'id = "synthetic-{size}-{shape}"\ntitle = "Synthetic"\n')
    for number, name in enumerate(ids):
        earlier = (
            number - 1 if shape == "chain" else rng.randrange(max(number - 60, 0), max(number, 1))
        )
        requires = f"requires:\n  - {ids[earlier]}: {words(8)}.\n" if number else ""
        hub = 0 if shape == "hub" and number else near(number)
        text = f"""---
title: {titles[name]}
tags: [topic-{number // per_topic}]
{requires}used_in: [{ids[near(number)]}]
also_see: [{ids[hub]}, {ids[near(number)]}]
contrast_with:
  - {ids[near(number)]}: {words(10)}.
---
{words(22).capitalize()}.

$$
{formula()}
$$

{words(24).capitalize()} {link(number)} {words(14)} ${formula()}$ {words(12)}.
{words(16).capitalize()} *{words(2)}* {link(number)}.

## {words(2).capitalize()}

{words(20).capitalize()} ${formula()}$ {words(14)} {link(number)} {words(10)}.
"""
        file = root / f"topic-{number // per_topic}" / f"{name}.md"
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return ids


PLAIN_WORDS = """the of a to in is that for and with as by on or from which when each one two more
other same part kind set way form use value number size rate level point line group rule step
change result cause effect measure amount order place time state case field base end side""".split()  # noqa: SIM905


def generate_flat(root, size, seed=0):
    """As notes often are: one folder, plain words, no prerequisites, and links to a few hubs."""
    rng = Random(seed)
    nouns = ["".join(rng.choices(SYLLABLES, k=2)) for _ in range(size // 4 + 50)]
    titles = {}
    while len(titles) < size:
        title = f"{rng.choice(nouns)} {rng.choice(PLAIN_WORDS[24:])}"
        titles[title.replace(" ", "-")] = title
    ids = list(titles)
    weights = list(accumulate(1 / rank for rank in range(1, size + 1)))

    def words(count):
        chosen = (rng.choice(nouns if rng.random() < 0.1 else PLAIN_WORDS) for _ in range(count))
        return " ".join(chosen)

    def other(name):
        while (target := rng.choices(ids, cum_weights=weights)[0]) == name:
            pass
        return target

    root.mkdir(parents=True)
    (root / "glossary.toml").write_text(f'id = "synthetic-{size}-flat"\ntitle = "Synthetic"\n')
    for name in ids:
        links = [f"[{titles[each]}]({each}.md)" for each in (other(name) for _ in range(3))]
        a, b = rng.sample("abcuvwxyz", 2)
        text = f"""---
title: {titles[name].capitalize()}
also_see: [{other(name)}, {other(name)}]
contrast_with: [{other(name)}]
---
{words(24).capitalize()}.

{words(40).capitalize()} {links[0]} {words(30)} {links[1]}.

$$
{rng.choice(FORMULAS).format(a=a, b=b, k=rng.randint(2, 99))}
$$

{words(50).capitalize()} {links[2]} {words(20)}.
"""
        (root / f"{name}.md").write_text(text, encoding="utf-8")
    return ids
