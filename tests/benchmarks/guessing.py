"""How far above chance blind strategies score: python -m tests.benchmarks.guessing [GLOSSARY…]"""

import re
import sys
from collections import defaultdict
from difflib import SequenceMatcher
from statistics import mean

from glossgraph import Glossary
from glossgraph.export.edition import Edition
from glossgraph.export.reading import Facts, Reading


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def stems(text):
    return {word[:5] for word in words(text) if len(word) > 2} - {"the", "and", "for", "conce"}


def strategies(question, edition):
    """Each strategy's liking for each option. It picks at random among those it likes best."""
    options = question.choices
    places = range(len(options))

    def among_others(likeness):
        return [sum(likeness(one, other) for other in places if other != one) for one in places]

    ids = [option.entry for option in question.options]
    linked = [{link.target for link in edition.links(each)} for each in ids]
    return {f"position {place + 1}": [each == place for each in places] for place in range(4)} | {
        "longest": [len(option) for option in options],
        "shortest": [-len(option) for option in options],
        "most words of the prompt": [
            len(words(option) & words(question.prompt)) for option in options
        ],
        "most stems of the prompt": [len(stems(each) & stems(question.prompt)) for each in options],
        "most of its stems in the prompt": [
            len(stems(each) & stems(question.prompt)) / (len(stems(each)) or 1) for each in options
        ],
        "most like the others": among_others(
            lambda a, b: SequenceMatcher(None, options[a], options[b]).ratio()
        ),
        "most words of the others": among_others(
            lambda a, b: len(words(options[a]) & words(options[b]))
        ),
        "linked to most others": among_others(lambda a, b: ids[b] in linked[a]),
    }


def advantages(glossary, seeds=range(3), kinds=("choice", "formula", "contrast", "written")):
    """Points above chance, by kind of question and then by strategy."""
    edition = Edition(glossary)
    reading = Reading(Facts(edition))
    gains = defaultdict(lambda: defaultdict(list))
    for entry in edition.entries():
        for question in (
            each for seed in seeds for each in reading.questions(entry, seed, kinds) if each.choices
        ):
            for name, liking in strategies(question, edition).items():
                best = [
                    option
                    for option, liked in zip(question.choices, liking, strict=True)
                    if liked == max(liking)
                ]
                gains[question.kind][name].append(
                    100 * ((question.answer in best) / len(best) - 1 / len(liking))
                )
    return {
        kind: {name: mean(each) for name, each in by_name.items()}
        for kind, by_name in gains.items()
    }


if __name__ == "__main__":
    for path in sys.argv[1:] or [None]:
        with Glossary.open(path) as opened:
            print(opened.settings.title)
            for kind, scores in advantages(opened, range(100, 110)).items():
                best = sorted(scores, key=scores.get, reverse=True)[:3]
                print(f"  {kind:9}", ";  ".join(f"{name} {scores[name]:+.1f}" for name in best))
