from random import Random

import pytest

from glossgraph import Glossary
from glossgraph.export.edition import Edition
from glossgraph.markup.tree import phrase, plain
from glossgraph.model import Term
from glossgraph.quiz.maker import QuestionMaker
from glossgraph.quiz.masking import Mask
from tests.benchmarks.guessing import advantages
from tests.glossaries import SMALL, entry


def mask(title, *aliases):
    return Mask(Term("x", title, "", [], list(aliases), "", False, "", "", [], []))


def questions(glossary, name, kind, seeds=range(20)):
    maker = QuestionMaker(glossary)
    return [
        each for seed in seeds for each in maker.every(glossary.entry(name), Random(seed), [kind])
    ]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Kriging",
            "Kriged maps, by kriging, not cokriging.",
            "_____ maps, by _____, not cokriging.",
        ),
        ("Regularization", "To regularise a regular fit.", "To _____ a regular fit."),
        ("Data set", "A dataset, or data-sets.", "A(n) _____, or _____."),
        ("Support vector", "A support vector lies near.", "A(n) _____ lies near."),
        ("Long short-term memory (LSTM)", "An LSTM has memory.", "A(n) _____ has memory."),
        ("Stochastic gradient descent", "SGD, unlike sgd.", "_____, unlike sgd."),
        ("Function as a service (FaaS)", "Function as a Service (FaaS) runs.", "_____ runs."),
        ("Embed, encode, attend", "Embed, Encode, Attend is a recipe.", "_____ is a recipe."),
        ("Matérn model", "The Matern model's $\\nu$.", "The _____ $\\nu$."),
        ("Cloud native apps", "Cloud native applications are built so.", "_____ are built so."),
        (
            "平均",
            "平均は、値の合計を個数で割った量です。",
            "_____は、値の合計を個数で割った量です。",
        ),
        ("分散", "分散（ぶんさん）とは散らばり。", "_____とは散らばり。"),
        ("孔隙度", "岩石的孔隙度是比例。", "岩石的_____是比例。"),
        ("공간", "공간의 차이.", "_____의 차이."),
        ("主成分分析 (PCA)", "PCAは次元を減らす。", "_____は次元を減らす。"),
        ("Свойство", "У свойства есть имя.", "У _____ есть имя."),
        ("Объём", "Объем тела.", "_____ тела."),
    ],
)
def test_names_and_their_inflections_are_masked(title, text, expected):
    assert plain(mask(title).clue(phrase(text))) == expected


def test_a_formula_does_not_spell_its_own_name():
    assert (
        mask("Mean squared error").tex(r"\mathrm{MSE} = \text{mean}(e^2)")
        == r"\square  = \text{mean}(e^2)"
    )


def test_every_kind_is_made(small):
    small.trust()
    made = {each.kind: each for each in QuestionMaker(small).every(small.entry("mean"), Random(0))}
    assert set(made) == {
        "choice",
        "formula",
        "contrast",
        "typed",
        "explain",
        "written",
        "calculation",
    }
    assert (
        "The ‹A› uses every value's size; the ‹B› uses only their order." in made["contrast"].prompt
    )
    assert (
        made["calculation"].number
        == sum(eval(made["calculation"].prompt[8:].partition(".")[0])) / 4
    )


def test_a_contrast_asks_for_the_right_letter_from_either_end(small):
    for name, letter in (("mean", "‹A›"), ("median", "‹B›")):
        [question] = questions(small, name, "contrast", [0])
        assert f"which is {letter}?" in question.prompt and question.answer == name.capitalize()


def test_a_wrong_option_is_never_also_right(make):
    near = "also_see: [variogram]"
    glossary = make(
        SMALL
        | {
            "alias.md": entry("Semivariogram", "Something else.", near),
            "synonym.md": entry("Structure function", "Another name for the variogram.", near),
            "formula.md": entry("Twin", "Its twin.\n\n$$\\gamma(h)=C(0)-C(h)$$", near),
            "stub.md": entry("Stub", "", near),
            "draft.md": entry("Unready", "Not yet.", near, "draft: true"),
        }
    )
    offered = {
        each
        for kind in ("choice", "formula")
        for question in questions(glossary, "variogram", kind)
        for each in question.choice_entries
    }
    assert {"sill", "kriging"} <= offered and not offered & {
        "alias",
        "synonym",
        "formula",
        "stub",
        "draft",
    }
    assert glossary.term("stub").cards == []


def test_in_the_course_options_are_near_and_no_prompt_holds_its_answer(course):
    edition = Edition(course)
    for each in edition.entries():
        near = {step.link.target for step in course.related(each.id, 3)} | {each.id}
        for question in edition.questions(each, 0, ["choice", "typed"]):
            assert set(question.choice_entries) <= near
            assert len(set(question.choices)) == (4 if question.kind == "choice" else 0)
            assert f" {each.title.lower()} " not in question.prompt.lower()


def assert_no_blind_strategy_pays(glossary, kinds):
    for kind, scores in advantages(glossary, range(5), kinds).items():
        assert max(scores.values()) <= 8, (kind, scores)


def test_guessing_does_not_pay_in_the_course(course):
    assert_no_blind_strategy_pays(course, ["choice", "formula", "contrast", "written"])


@pytest.mark.parametrize("name", ["ml-glossary", "cncf"])
def test_guessing_does_not_pay_in_real_glossaries(samples, name):
    with Glossary.open(samples / name) as glossary:
        assert_no_blind_strategy_pays(glossary, ["choice"])


def test_a_formula_for_something_else_is_not_asked(make):
    def formulas(named):
        files = {
            "a.md": entry("F1 score", f"One.\n\n$$\\mathrm{{{named}}} = a / b$$"),
            "b.md": entry("Mean", "Two.\n\n$$m = c + d + e$$"),
        }
        edition = Edition(make(files))
        return len(edition.questions(edition.entry("a"), 0, ["formula"]))

    assert (formulas("F1 score"), formulas("Precision")) == (1, 0)


@pytest.mark.parametrize(
    ("name", "wider"),
    [("cell-declustering", "declustering"), ("k-fold-cross-validation", "cross-validation")],
)
def test_the_wider_concept_is_not_a_wrong_option(course, name, wider):
    edition = Edition(course)
    for seed in range(40):
        [question] = edition.questions(edition.entry(name), seed, ["choice"])
        assert wider not in question.choice_entries
