import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossgraph import Student
from glossgraph.quiz.grading import NameGrader
from glossgraph.quiz.numbers import is_close, read_number
from tests.glossaries import NUMBERS, SUMS, entry


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("kriging", "krigging"),
        ("kriging", "  KRÍGING. "),
        ("coefficient-of-determination", "R2"),
        ("coefficient-of-determination", "r squared"),
        ("k-nearest-neighbours", "k nearest neighbor"),
        ("k-nearest-neighbours", "kNN"),
        ("regularization", "regularisation"),
        ("confusion-matrix", "the confusion matrices"),
        ("stopping-criterion", "stopping criteria"),
        ("hyperparameter", "hyper-parameters"),
        ("bayes-theorem", "bayes theorem"),
        ("supervised-learning", "supervized lerning"),
        ("variogram", "varoigram"),
    ],
)
def test_accepted(course, name, answer):
    assert course.grade(name, answer).correct


@pytest.mark.parametrize(
    ("name", "answer", "named"),
    [
        ("supervised-learning", "unsupervised learning", "unsupervised-learning"),
        ("supervised-learning", "unsupervsed learning", "unsupervised-learning"),
        ("l2-norm", "L1 norm", "l1-norm"),
        ("l2-norm", "L3 norm", None),
        ("l2-norm", "norm", "norm"),
        ("indicator-kriging", "indicator", None),
        ("kriging", "cokriging", "cokriging"),
        ("kriging-variance", "kriging", "kriging"),
        ("kriging", "krig", None),
        ("kriging", "not kriging", None),
        ("variance", "covariance", "covariance"),
        ("kriging", "", None),
        ("kriging", " ? ", None),
    ],
)
def test_refused(course, name, answer, named):
    assert course.grade(name, answer)[:2] == (False, named)


def test_an_opposite_is_refused_even_if_the_glossary_lacks_it():
    grader = NameGrader(
        [
            ("Supervised learning", "s"),
            ("Symmetric", "y"),
            ("σ", "small"),
            ("Σ", "big"),
            ("C++", "p"),
        ],
        lambda word: False,
    )
    answers = [("s", "unsupervised learning"), ("y", "asymmetric"), ("small", "Σ"), ("p", "C")]
    assert [grader.grade(*each).correct for each in answers] == [False] * 4


def test_each_name_in_the_course_is_right_for_its_entry_and_wrong_for_the_neighbours(course):
    for term in course.terms():
        for name in term.names:
            assert course.grade(term.id, name).correct, name
            others = [link.target for link in course.links(term.id) if not link.external]
            assert not any(course.grade(other, name).correct for other in others), name


@given(st.data())
def test_a_slip_in_one_name_never_passes_for_another(course, data):
    term = data.draw(st.sampled_from(course.terms()))
    other = data.draw(st.sampled_from(course.links(term.id))).target
    place = data.draw(st.integers(1, len(term.title) - 1))
    doubled = term.title[: place + 1] + term.title[place:]
    assert not course.grade(other, doubled).correct


@pytest.mark.parametrize(
    ("typed", "expected", "is_right"), NUMBERS + [(*each, False) for each in SUMS]
)
def test_numbers(typed, expected, is_right):
    assert is_close(read_number(typed, expected), expected, 0) == is_right


@given(st.integers(-(10**6), 10**6), st.integers(0, 4))
def test_every_way_to_type_a_number_reads_back(digits, places):
    value = digits / 10**places
    point = f"{value:.{places}f}"
    for typed in (
        point,
        point.replace(".", ","),
        f"{digits}/{10**places}",
        f"{value * 100:.4f}%",
        f"{value:,.{places}f}",
    ):
        assert is_close(read_number(typed, value), value, 0), typed


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("t-test", "test"),
        ("Vitamin C", "vitamin d"),
        ("Type I error", "type II error"),
        ("Photosystem II", "photosystem I"),
        ("Hypertonic", "hypotonic"),
        ("Intracellular", "intercellular"),
        ("Autocorrelation", "anticorrelation"),
        ("Intersection", "interaction"),
        ("Quantile", "quartile"),
        ("Quantile", "quantile (median)"),
    ],
)
def test_a_near_concept_without_an_entry_is_no_slip(make, name, answer):
    glossary = make({"a.md": entry(name, "Defined beside the quartiles.")})
    assert glossary.grade("a", name).correct and not glossary.grade("a", answer).correct


@pytest.mark.parametrize(
    ("name", "other_form"),
    [
        ("Type I error", "type 1 error"),
        ("Nucleus", "nuclei"),
        ("Bacterium", "bacteria"),
        ("Mitochondrion", "mitochondria"),
        ("Leaf", "leaves"),
        ("Oestrogen", "estrogen"),
        ("Cluster analysis", "cluster analyses"),
        ("Lock & key model", "lock and key model"),
        ("α-helix", "alpha helix"),
        ("No Free Lunch (NFL) theorem", "no free lunch theorem"),
        ("Part-of-speech (POS) tagging", "POS tagging"),
        ("Sequence to sequence (seq2seq)", "seq2seq"),
    ],
)
def test_another_form_of_a_name_is_accepted_and_masked(make, name, other_form):
    glossary = make({"a.md": entry(name, f"We call {other_form} the thing that turns water.")})
    assert glossary.grade("a", other_form).correct
    assert "We call _____ the thing" in Student(glossary).quiz(kinds="typed").next().prompt


def test_a_name_with_its_acronym_is_accepted(course):
    assert course.grade("PCA", "Principal component analysis (PCA)").correct


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("gibbs-sampler", "gibbs"),
        ("unsupervised-learning", "unsupervised"),
        ("bayesian-linear-regression", "bayesian regression"),
        ("huber-loss", "hubr loss"),
    ],
)
def test_an_answer_that_can_mean_only_one_concept_is_right(course, name, answer):
    assert course.grade(name, answer).correct


def test_an_answer_that_is_too_wide_gets_one_more_try(course):
    student = Student(course)
    sitting = student.quiz("indicator-kriging", kinds="typed", count=1)
    sitting.next()
    assert sitting.answer("indicator").try_again and student.stats().reviews == 0
    second = sitting.answer("indicator")
    assert (second.try_again, second.correct, student.stats().reviews) == (False, False, 1)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("49/(20+4)", 49 / 24),
        ("sqrt(2)", 2**0.5),
        ("1 1/2", 1.5),
        ("1.2×10⁻³", 0.0012),
        ("226 million", 226e6),
        ("5k", 5000),
        ("-2^2", -4),
    ],
)
def test_arithmetic(typed, value):
    assert read_number(typed, value) == [pytest.approx(value)]


@pytest.mark.parametrize(
    "typed", ["9^9^9^9", "__import__('os')", "(" * 90 + "1", "sqrt(-1)", "1/0"]
)
def test_what_is_no_sum_is_no_number(typed):
    assert read_number(typed, 1) == []
