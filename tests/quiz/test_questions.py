import pytest

from glossgraph import Glossary
from glossgraph.export.edition import Edition
from glossgraph.export.reading import Facts, Reading
from glossgraph.markup.tree import phrase, plain
from glossgraph.quiz.masking import Mask
from tests.benchmarks.guessing import advantages
from tests.glossaries import SMALL, entry


def mask(title, *aliases):
    return Mask(title, aliases)


def questions(glossary, name, kind, seeds=range(20)):
    edition = Edition(glossary)
    reading, kinds = Reading(Facts(edition)), [kind] if kind else []
    return [each for seed in seeds for each in reading.questions(edition.entry(name), seed, kinds)]


def offered(question):
    return {option.entry for option in question.options}


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Kriging",
            "Kriged maps, by kriging, not cokriging.",
            "_____ maps, by _____, not cokriging.",
        ),
        ("Regularization", "To regularise a regular fit.", "To _____ a regular fit."),
        ("Data set", "A dataset, or data-sets.", "A _____, or _____."),
        ("Support vector", "A support vector lies near.", "A _____ lies near."),
        ("Long short-term memory (LSTM)", "An LSTM has memory.", "A _____ has memory."),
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
    made = {each.kind: each for each in questions(small, "mean", None, [0])}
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
        made["calculation"].key.value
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
    options = {
        each
        for kind in ("choice", "formula")
        for question in questions(glossary, "variogram", kind)
        for each in offered(question)
    }
    assert {"sill", "kriging"} <= options and not options & {
        "alias",
        "synonym",
        "formula",
        "stub",
        "draft",
    }
    assert questions(glossary, "stub", None) == []


def test_in_the_course_options_are_near_and_no_prompt_holds_its_answer(course):
    edition = Edition(course)
    reading = Reading(Facts(edition))
    for each in edition.entries():
        near = {link.target for link in each.links}
        for question in reading.questions(each, 0, ["choice", "typed"]):
            assert not question.choices or offered(question) & near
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
        return len(questions(make(files), "a", "formula", [0]))

    assert (formulas("F1 score"), formulas("Precision")) == (1, 0)


@pytest.mark.parametrize(
    ("name", "wider"),
    [("cell-declustering", "declustering"), ("k-fold-cross-validation", "cross-validation")],
)
def test_the_wider_concept_is_not_a_wrong_option(course, name, wider):
    asked = questions(course, name, "choice", range(40))
    assert len(asked) == 40 and not any(wider in offered(question) for question in asked)


def test_all_of_the_above_stays_last(make):
    options = "- [ ] Red\n- [ ] Blue\n- [x] Both of the above"
    glossary = make({"a.md": f"One.\n\n## Questions\n\n### Which?\n\n{options}"})
    orders = {tuple(each.choices) for each in questions(glossary, "a", "written")}
    assert {order[-1] for order in orders} == {"Both of the above"}


def test_no_contrast_in_the_course_reads_a_n(course):
    edition = Edition(course)
    reading = Reading(Facts(edition))
    asked = [
        each for entry in edition.entries() for each in reading.questions(entry, 0, ["contrast"])
    ]
    assert len(asked) > 150 and not any("(n)" in each.prompt.partition("‹")[0] for each in asked)
