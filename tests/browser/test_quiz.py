"""Studying on the site, with a finger and with keys."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from glossgraph import Student
from tests.answering import finish
from tests.browser.studying import (
    PHONE,
    asking_only,
    birds,
    download,
    events,
    name_asked,
    press,
    settled,
    type_name,
)
from tests.glossaries import entry

SUMS = """
def half(rng):
    mistakes = [{"answer": 20.2, "why": "You forgot to halve."}]
    return {"prompt": "Halve 20.2.", "answer": 10.1, "mistakes": mistakes}
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def quiz(publish, visit):
    return lambda files, at="#start", **options: visit(f"{publish(files)}quiz.html{at}", **options)


def test_a_miss_returns_and_only_first_tries_are_scored(quiz):
    page = quiz(birds("typed"), **PHONE)
    missed = type_name(page, right=False)
    names = [type_name(page) for _ in range(6)]
    assert names[3] == missed
    expect(page.locator(".score")).to_have_text("5 of 6 right first time")
    press(page, "Done")
    page.reload()
    press(page, "Redo missed")
    assert name_asked(page) == missed


def test_a_reload_keeps_the_round(quiz):
    page = quiz(birds("typed"))
    type_name(page)
    name = name_asked(page)
    page.reload()
    assert name_asked(page) == name
    press(page, "I don't know")
    page.get_by_role("link", name="Read the entry").click()
    page.go_back()
    expect(page.locator("#position")).to_have_text("Question 2 of 6")
    expect(page.locator("p.wrong")).to_contain_text(name)


def test_a_second_tap_or_key_answers_nothing(quiz):
    page = quiz(birds("choice"), **PHONE)
    settled(page)
    # Whatever is under the finger afterwards, a tap that follows at once does not reach it.
    box = page.locator(".choice").first.bounding_box()
    page.evaluate("setTimeout = () => 0")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 10)
    onward = page.locator(".onward").bounding_box()
    page.touchscreen.tap(onward["x"] + 10, onward["y"] + 10)
    for key in ("Enter", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".choice.right")).to_be_visible()
    assert len(events(page)) == 1


def test_a_rating_key_is_not_typed_into_the_next_answer(quiz):
    half = entry("Half", "One of two equal parts.", asking_only("calculation", "explain"))
    files = {"half.md": half.replace("---\n", "---\nexercise: sums.py::half\n", 1), "sums.py": SUMS}
    page = quiz(files | birds("explain", names=["Heron"]))
    for _ in range(3):
        settled(page)
        if page.locator(".check").count():
            page.keyboard.press("Enter")  # With nothing typed, this is no answer.
            press(page, "Later")
            settled(page)
        if not page.locator(".check").count():
            page.keyboard.press("Enter")
            settled(page)
            page.keyboard.press("3")
            page.wait_for_function("document.querySelector('.rating') === null")
    page.keyboard.type("20.2")
    press(page, "Check")
    expect(page.locator(".explanation")).to_contain_text("You forgot to halve.")
    assert [(each["answer"], each["rating"]) for each in events(page)] == [
        *(("", 3), ("", 3), ("20.2", 1))
    ]


def test_undo_overrule_flag_and_marks_reach_the_terminal(quiz, make, tmp_path):
    page = quiz(birds("typed"))
    undone = type_name(page, right=False)
    press(page, "Undo")
    assert name_asked(page) == undone
    page.get_by_label("Your answer").fill("big grey bird")
    for title in ("Check", "Always accept this name", "Star", "Note"):
        press(page, title)
    page.keyboard.type("my secret mnemonic")
    press(page, "Next")
    flagged = name_asked(page)
    press(page, "Flag as wrong")
    expect(page.locator(".prompt")).not_to_contain_text(flagged[::-1])
    press(page, "Finish")
    press(page, "Done")
    student = Student(make())
    student.merge_history(download(page, "#download", tmp_path / "progress"))
    record = student.record(undone)
    assert (record.answers, record.is_missed, record.is_starred) == (1, False, True)
    assert (record.note, record.accepted) == ("my secret mnemonic", ["big grey bird"])
    assert student.record(flagged).flagged == ["typed recall"]
    assert "mnemonic" not in download(page, "#hand-in", tmp_path / "handed").read_text()


def test_a_history_from_the_terminal_loads_once_and_marks_the_pages(quiz, make, tmp_path):
    page = quiz(birds("typed"), at="")
    student = Student(make())
    finish(student.quiz())
    student.mark("wren", star=True)
    student.export_history(tmp_path / "laptop")
    for said in ("Added 7", "here already"):
        page.set_input_files("#file", tmp_path / "laptop")
        expect(page.locator("#loaded")).to_contain_text(said)
    (tmp_path / "cut").write_text((tmp_path / "laptop").read_text()[:-40])
    page.set_input_files("#file", tmp_path / "cut")
    expect(page.locator("#loaded")).to_contain_text("Line 8 of this file is damaged")
    page.get_by_role("link", name="A–Z").click()
    expect(page.locator(".badge")).to_have_count(6)
    page.get_by_role("link", name="Wren").click()
    expect(page.get_by_role("button", name="Star")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Show in the graph").click()
    expect(page.locator("#chosen-title .badge")).to_contain_text("★")


def test_an_exam_sets_the_days_length_and_a_mock_holds_its_feedback_back(quiz):
    page = quiz(birds("typed"), at="", **PHONE)
    page.tap("#exam summary")
    page.fill("#date", str(date.today() + timedelta(days=9)))
    page.fill("#budget", "4")
    press(page, "Save the plan")
    expect(page.locator("#begin")).to_have_text("Start today's 4 questions")
    press(page, "Mock exam")
    for number in range(6):
        expect(page.locator("#position")).to_contain_text(f"Question {number + 1} of 6")
        page.get_by_label("Your answer").fill(name_asked(page) if number else "wrong")
        press(page, "Check")
        expect(page.locator("#round:visible .explanation")).to_have_count(0)
    expect(page.locator(".score")).to_have_text("5 of 6 right")
    press(page, "I was right")
    expect(page.locator(".score")).to_have_text("6 of 6 right")
    expect(page.locator("#report")).to_contain_text("Follow the plan and expect")


def test_an_entrys_own_quiz_shows_the_images_in_its_answers(publish, visit):
    body = "A bird.\n\n## Questions\n\n### Which?\n\n"
    body += "- [x] ![it](a.svg)\n- [ ] Nothing\n\n![why](a.svg)"
    site = publish(
        birds("typed") | {"kite.md": entry("Kite", body, asking_only("written")), "a.svg": PICTURE}
    )
    page = visit(f"{site}entries/kite.html")
    page.get_by_role("link", name="Quiz me").click()
    page.locator(".choice:has(img)").click()
    expect(page.locator(".explanation img")).to_have_js_property("naturalWidth", 9)
    expect(page.locator(".choice.right img")).to_have_js_property("naturalWidth", 9)


def test_a_repeat_that_is_put_off_is_still_a_repeat_and_the_report_outlasts_a_reload(quiz):
    page = quiz(birds("typed"))
    missed = type_name(page, right=False)
    for _ in range(3):
        type_name(page)
    assert name_asked(page) == missed
    press(page, "Later")
    expect(page.locator("#position")).to_contain_text("1 left for later")
    for _ in range(3):
        type_name(page)
    expect(page.locator(".score")).to_have_text("5 of 6 right first time")
    page.reload()
    expect(page.locator(".score")).to_have_text("5 of 6 right first time")


def test_a_round_goes_on_after_a_failed_load(quiz, tmp_path):
    page = quiz(birds("typed"), may_fail=True)
    name_asked(page)
    (tmp_path / "site/data").rename(tmp_path / "away")
    type_name(page)
    expect(page.locator("#round")).to_contain_text("could not be loaded")
    (tmp_path / "away").rename(tmp_path / "site/data")
    press(page, "Try again")
    expect(page.locator("#position")).to_have_text("Question 2 of 6")
