"""Printed papers, each with its key."""

import re
from collections.abc import Iterable
from itertools import count as counting
from itertools import groupby
from pathlib import Path
from string import ascii_lowercase

from markupsafe import Markup

from glossgraph.errors import GlossgraphError
from glossgraph.export.assessment.bank import Bank, inlined
from glossgraph.export.assessment.setting import Item, Setter
from glossgraph.export.edition import Edition, Written
from glossgraph.export.mathjax import portable_html
from glossgraph.export.site.theme import standalone_page
from glossgraph.files import refuse_to_replace, write_whole
from glossgraph.markup.html import mathml
from glossgraph.quiz.answers import Choice, Number


def write_papers(edition: Edition, folder: Path, count: int, versions: int, seed: int) -> Written:
    letters = ascii_lowercase[:versions]
    files = [folder / f"{each}{end}.html" for each in ascii_lowercase for end in ("", "-key")]
    for file in files[: 2 * versions]:
        refuse_to_replace(file, _is_ours, "a paper")
    bank = Bank(edition)
    papers = Setter(edition, bank, versions, seed).fill(count)
    if not (length := len(papers[0])):
        raise GlossgraphError("These entries have no questions to set.")
    pages = {}
    for letter, paper in zip(letters, papers, strict=True):
        shown = [_shown(edition, item) for item in paper]
        sections = [(title, list(its)) for title, its in groupby(shown, lambda e: e["section"])]
        values = {"letter": letter.upper(), "sections": sections, "seed": seed, "count": length}
        values["marks"] = sum(item.form.marks for item in paper)
        for name, is_key in ((letter, False), (f"{letter}-key", True)):
            page = standalone_page("paper", edition.settings, "", is_key=is_key, **values)
            pages[folder / f"{name}.html"] = page.encode()
    notes = list(bank.notes)
    earlier = {file: file.read_bytes() for file in files if file.is_file() and _is_ours(file)}
    if earlier and earlier != pages:
        notes.append(f"The earlier papers and keys are now in {_set_aside(earlier, folder)}.")
    for file, content in pages.items():
        write_whole(file, content)
    if length < count:
        notes.append(
            f"Each paper has only {length} of {count} questions: more would give others away."
        )
    return Written(versions, notes)


def _set_aside(files: Iterable[Path], folder: Path) -> Path:
    """A paper may have been printed, so its key must last; but not among the new versions."""
    names = (folder / f"earlier-{number}" for number in counting(1))
    aside = next(name for name in names if not name.exists())
    aside.mkdir()
    for file in files:
        file.rename(aside / file.name)
    return aside


def _is_ours(file: Path) -> bool:
    with file.open("rb") as stream:
        return bool(re.match(rb"<!doctype html>\n<html [^<>]* data-paper>", stream.read(1000)))


def _shown(edition: Edition, item: Item) -> dict[str, object]:
    question, entry = item.question, edition.entry(item.question.entry)
    html = portable_html(edition, entry, inlined, mathml)
    key = question.key
    answer = html.render(key.shown)
    if isinstance(key, Choice):
        answer = f"({ascii_lowercase[key.right]}) {answer}"
    mistakes = []
    if isinstance(key, Number):
        answer += f" ± {key.tolerance:.2g}" if key.tolerance else ""
        mistakes = [(f"{trap.value:.4g}", Markup(html.render(trap.why))) for trap in key.traps]
    return item.form._asdict() | {
        "title": entry.title,
        "prompt": Markup(html.render(question.blocks)),
        "options": [Markup(html.render(option.shown)) for option in question.options],
        "answer": Markup(answer),
        "solution": Markup(html.render(question.explanation)),
        "mistakes": mistakes,
    }
