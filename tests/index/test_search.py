import json

import pytest

from glossgraph import UnknownTerm
from tests.glossaries import QUERIES


@pytest.mark.parametrize(("query", "first"), QUERIES.items())
def test_the_best_match(course, query, first):
    assert course.search(query)[0].id == first


def test_every_title_and_alias_finds_its_own_entry_first(course):
    names = [(name, term.id) for term in course.terms() for name in term.names]
    assert [name for name, entry_id in names if course.search(name, 1)[0].id != entry_id] == []


@pytest.mark.parametrize(
    "query", ["C++", "AND", '"', "a OR", "NEAR(", "*", "'; DROP TABLE entry; --", "x:y", "^", "_"]
)
def test_query_syntax_is_only_text(small, query):
    assert "kriging-variance" not in [term.id for term in small.search(query)[:1]]
    assert len(small.terms()) == 7


def test_an_unknown_term_gets_the_nearest_names(small):
    with pytest.raises(UnknownTerm, match="Nearest: Kriging") as raised:
        small.entry("krigging")
    assert raised.value.nearest[0] == "Kriging"


def test_a_hyphenated_phrase_in_the_text_beats_its_words(course):
    [found] = course.search("log-odds", 1)
    assert "log-odds" in course.entry(found.id).body and "log-odds" not in " ".join(found.names)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("γ(h)", "variogram"),
        ("σ²", "variance"),
        ("series correlated with its own past", "autocorrelation"),
        ("robust loss between squared and absolute", "huber-loss"),
    ],
)
def test_symbols_and_descriptions_are_found(course, query, expected):
    assert expected in [term.id for term in course.search(query, 3)]


def test_show_takes_a_plural(course):
    assert course.term("Support Vector Machines").id == "support-vector-machine"
    assert course.term("Realizations").id == "realization"


def test_a_result_has_its_passage_and_a_poor_one_says_so(small, cli):
    def first(query):
        return json.loads(cli("search", query, "--json").stdout)[0]

    assert first("follows outliers")["passage"] == "Unlike the median, it follows outliers."
    assert not first("follows outliers")["poor"] and first("outliers chocolate cake icing")["poor"]
