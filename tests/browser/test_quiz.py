from playwright.sync_api import expect

from glossgraph import Student
from glossgraph.quiz.numbers import read_number
from tests.glossaries import NUMBERS, SMALL, SUMS, entry


def miss(page):
    """Get the question wrong if that can be done blind. Returns its prompt, if it was missed."""
    prompt = page.locator(".prompt").inner_text()
    if page.locator("#round textarea").count():
        page.get_by_role("button", name="Show the answer").click()
        page.get_by_role("button", name="Again").click()
        return prompt
    page.locator("#round .choice, #round .check").first.click()
    was_missed = page.locator("p.wrong").count()
    page.get_by_role("button", name="Next").click()
    return prompt if was_missed else None


def test_progress_is_kept_and_merges_into_the_history(visit, base, course, tmp_path):
    page = visit(base + "quiz.html#topic=geostatistics")
    page.click("#start button")
    for _ in range(3):
        miss(page)
    page.reload()
    expect(page.locator("#tally")).to_contain_text("3 answers so far")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "progress")
    student = Student(course)
    assert [student.merge_history(tmp_path / "progress") for _ in range(2)] == [3, 0]
    assert [course.term(name).topic for name in student.stats().entries] == ["geostatistics"] * 3


def test_a_miss_returns_in_the_round_and_comes_first_in_the_next(make, cli, visit, tmp_path):
    make(
        {
            f"e{number}.md": entry(f"Term {number}", f"Meaning {number}.", "skip_questions: choice")
            for number in range(30)
        }
    )
    cli("export", "html", tmp_path / "site")
    page = visit((tmp_path / "site/quiz.html").as_uri())
    page.click("#start button")
    missed = miss(page)
    for _ in range(3):
        page.get_by_role("button", name="Show the answer").click()
        page.get_by_role("button", name="Good").click()
    assert page.locator(".prompt").inner_text() == missed
    page.reload()
    page.click("#start button")
    assert page.locator(".prompt").inner_text() == missed


def test_feedback_on_a_choice_and_on_a_number(make, cli, visit, tmp_path):
    only = {
        "statistics/mean.md": "choice, formula, contrast, typed, explain, written",
        "spatial/sill.md": "typed, explain",
    }
    files = {
        name: text.replace(
            "---\n", f"---\nskip_questions: {only[name]}\ntags: [{name[-7:-3]}]\n", 1
        )
        if name in only
        else text
        for name, text in SMALL.items()
    }
    make(files).trust()
    cli("export", "html", tmp_path / "site")
    page = visit((tmp_path / "site/quiz.html").as_uri() + "#topic=sill")
    page.click("#start button")
    page.get_by_role("button", name="Variogram").click()
    expect(page.get_by_role("status")).to_contain_text("Variogram: Half the expected")
    expect(page.locator(".choice.right")).to_have_text("Sill")
    page.select_option("#topic", "mean")
    page.click("#start button")
    expect(page.locator(".prompt")).to_contain_text("Average [")
    page.get_by_label("Your answer").fill(
        f"{sum(eval(page.locator('.prompt').inner_text().strip()[8:].partition('.')[0]))}/4"
    )
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Right.")


def test_numbers_are_read_as_python_reads_them(visit, course_site):
    page = visit((course_site / "quiz.html").as_uri())
    cases = [[typed, expected] for typed, expected, _ in NUMBERS]
    read = page.evaluate("(cases) => cases.map((each) => glossgraph.readNumber(...each))", cases)
    assert read == [read_number(*case) for case in cases]
    unread = page.evaluate("(cases) => cases.map((each) => glossgraph.readNumber(...each))", SUMS)
    assert unread == [[]] * len(SUMS)
