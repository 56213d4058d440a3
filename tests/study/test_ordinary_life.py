"""Whatever is done to a glossary, every answer stays with its concept, and no text is lost."""

import json
import shutil
from collections import Counter
from random import Random

import pytest

from glossgraph import Glossary, Student
from glossgraph.authoring.rename import rename
from tests.answering import finish, reply
from tests.glossaries import SMALL, entry, write_files
from tests.study.test_history import UNNAMED, practise, reviews


class Life:
    """A glossary, and what must be true of it. A concept is known by its number."""

    def __init__(self, place, rng, clock, monkeypatch):
        self.place, self.rng, self.clock, self.monkeypatch = place, rng, clock, monkeypatch
        self.root, self.answers, self.texts, self.steps = place / "0/notes", Counter(), {}, 0
        self.glossary = None
        for name in ("mean", "kernel", "sill", "range"):
            self.write(f"first/{name}.md", name.title())
        if rng.random() < 0.5:
            write_files(self.root, {"glossary.toml": 'id = "first"'})

    def words(self, count):
        return " ".join("".join(self.rng.choices("abcdefghijklmnop", k=6)) for _ in range(count))

    def write(self, path, title):
        number = len(self.texts)
        self.texts[number] = [f"dc.creator: {self.words(1)}", f"Number{number}x {self.words(12)}."]
        write_files(self.root, {path: entry(title, self.texts[number][1], self.texts[number][0])})

    def open(self):
        if self.glossary:
            self.glossary.close()
        self.glossary = Glossary.open(self.root)
        self.student = Student(self.glossary, self.clock)
        self.terms = {int(t.summary[6:].partition("x")[0]): t for t in self.glossary.terms()}

    def some_term(self):
        return self.terms[self.rng.choice(sorted(self.terms))]

    def answer(self):
        number = self.rng.choice(sorted(self.terms))
        reply(self.student.quiz(self.terms[number].id, kinds="explain", count=1))
        self.student.close()
        self.answers[number] += 1

    def edit(self):
        file = self.root / self.some_term().path
        file.write_text(file.read_text().removesuffix(".\n") + f". {self.words(1)}.\n")

    def rename(self):
        term = self.some_term()
        rename(self.glossary, term.id, f"name-{self.steps}")
        if self.rng.random() < 0.5:
            self.write(term.path, term.title)

    def add_a_namesake(self):
        term = self.some_term()
        self.write(f"folder{self.steps}/{term.path.rpartition('/')[2]}", term.title)

    def move_a_file(self):
        file = self.root / self.some_term().path
        (self.root / f"moved{self.steps}").mkdir()
        file.rename(self.root / f"moved{self.steps}" / file.name)

    def move(self):
        new = self.place / str(self.steps) / self.rng.choice([self.root.name, "renamed"])
        new.parent.mkdir()
        self.root = self.root.rename(new)
        self.follow_the_advice()

    def copy(self):
        self.root = shutil.copytree(self.root, self.place / str(self.steps) / self.root.name)
        self.follow_the_advice()

    def change_the_id(self):
        setting = self.rng.choice(["", f'id = "course-{self.steps}"'])
        write_files(self.root, {"glossary.toml": setting})
        self.follow_the_advice()

    def follow_the_advice(self):
        self.open()
        for notice in self.student.notices():
            self.student.merge_history(notice.split('"')[-2])

    def export_and_merge_on_a_new_laptop(self):
        self.student.export_history(file := self.place / f"{self.steps}.jsonl")
        self.monkeypatch.setenv("GLOSSGRAPH_HOME", str(self.place / f"laptop{self.steps}"))
        self.open()
        self.student.merge_history(file)

    def check(self):
        self.open()
        found = self.student.stats().entries
        assert {
            n: found[t.id].reviews for n, t in self.terms.items() if t.id in found
        } == self.answers
        for number, lines in self.texts.items():
            assert all(each in (self.root / self.terms[number].path).read_text() for each in lines)


@pytest.mark.parametrize("seed", range(12))
def test_every_answer_stays_with_its_concept(tmp_path, clock, monkeypatch, seed):
    life = Life(tmp_path.resolve(), Random(seed), clock, monkeypatch)
    steps = [life.answer] * 5 + [life.edit, life.rename, life.add_a_namesake, life.move_a_file]
    steps += [life.move, life.copy, life.change_the_id, life.export_and_merge_on_a_new_laptop]
    life.check()
    for life.steps in range(1, 36):
        step = life.rng.choice(steps)
        print(step.__name__)
        step()
        life.check()
        clock.wait(hours=life.rng.randrange(20))
    life.glossary.close()


OTHER = {"mean.md": "Unkind, or stingy.", "cell.md": "The unit of life."}


def test_a_stranger_of_the_same_name_takes_nothing(make, tmp_path):
    practise(make(UNNAMED, tmp_path / "usb/glossary"))
    (tmp_path / "usb").rename(tmp_path / "unplugged")
    practise(make(OTHER, tmp_path / "stats/glossary"), "cell", "explain")
    assert reviews(make({}, tmp_path / "stats/glossary")) == {"cell": 1}
    (tmp_path / "unplugged").rename(tmp_path / "usb")
    assert reviews(make({}, tmp_path / "usb/glossary")) == {"mean": 1}


def test_a_new_glossary_in_an_old_ones_place_takes_nothing(make, folder, cli):
    practise(make(UNNAMED))
    last_year = folder.rename(folder.with_name("notes-2026"))
    practise(make(OTHER), "cell", "explain")
    assert reviews(make()) == {"cell": 1}
    assert "1 answer on these entries" in cli("stats", on=last_year).stderr
    cli("history", "merge", folder, on=last_year)
    assert reviews(make({}, last_year)) == {"mean": 1}


def test_a_copy_of_the_bundled_course_is_offered_its_answers(course, cli, folder):
    finish(Student(course).quiz(count=3))
    cli("init", folder, "--course", on=None)
    assert f'history merge "{course.settings.id}"' in cli("stats").stderr
    cli("history", "merge", course.settings.id)
    assert json.loads(cli("stats", "--json").stdout)["reviews"] == 3


def test_an_old_export_is_taken_after_the_id_has_changed(small, make, tmp_path):
    practise(small)
    Student(small).export_history(tmp_path / "old.jsonl")
    changed = make(SMALL | {"glossary.toml": 'id = "changed"'})
    assert Student(changed).merge_history(tmp_path / "old.jsonl") == 1


def test_half_an_emoji_costs_no_answer(small, tmp_path, monkeypatch):
    practise(small)
    Student(small).export_history(file := tmp_path / "site.jsonl")
    header, event = file.read_text().splitlines()
    file.write_text(
        f"{header}\n{json.dumps(json.loads(event) | {'answer': 'a' * 1999 + chr(0xD83D)})}"
    )
    monkeypatch.setenv("GLOSSGRAPH_HOME", str(tmp_path / "elsewhere"))
    assert Student(small).merge_history(file) == 1
