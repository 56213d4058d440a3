"""How often a student's own words find the entry: python -m tests.benchmarks.finding

The queries and their right entries are model-written and model-labelled. The ranking was tuned on
the odd lines of queries.tsv and on more_queries.tsv. The even lines must stay set aside.
"""

from pathlib import Path

from glossgraph import Glossary, locations

LINES = Path(__file__).with_name("queries.tsv").read_text("utf-8").splitlines()
TUNED_ON, SET_ASIDE = LINES[0::2], LINES[1::2]
MORE = Path(__file__).with_name("more_queries.tsv").read_text("utf-8").splitlines()


def missed(glossary, lines):
    """The queries with no right entry in the top three."""
    pairs = (line.split("\t") for line in lines)
    return [
        query
        for query, right in pairs
        if not {term.id for term in glossary.search(query, 3)} & set(right.split())
    ]


if __name__ == "__main__":
    with Glossary.open(locations.shipped("content")) as course:
        for name, lines in (
            ("tuned on", TUNED_ON),
            ("more tuned on", MORE),
            ("set aside", SET_ASIDE),
        ):
            print(f"{name}: {len(lines) - len(missed(course, lines))} of {len(lines)}")
