"""An entry's page, and the data that previews and the quiz load for it."""

import zlib
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from glossgraph.errors import GlossgraphError
from glossgraph.export.edition import Edition
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.download import example_modules
from glossgraph.export.site.folder import Part, Staging
from glossgraph.export.site.neighbourhood import neighbourhood
from glossgraph.export.site.theme import Theme, script
from glossgraph.markup.html import Html, anchor, code_block, phrase_html, section_id, unlinked_html
from glossgraph.markup.plots.svg import figure
from glossgraph.markup.tree import is_web_address, walk
from glossgraph.model import LINK_LABELS, Entry, Link, by_kind
from glossgraph.quiz.feedback import relation
from glossgraph.quiz.question import Question
from glossgraph.source.code import Code, find_code
from glossgraph.source.names import fragment_of

_KINDS = ("choice", "formula", "contrast", "explain", "written", "calculation")
_CALCULATIONS = 4
_FIRST_STEPS = 6

Address = Callable[[str], str | None]


class Made(NamedTuple):
    part: Part
    # Whether it rests on something that no key follows: an attachment, or a failure to report.
    is_volatile: bool
    notes: list[str]


class EntryPages:
    def __init__(self, edition: Edition, theme: Theme, staging: Staging) -> None:
        self._edition, self._theme, self._staging = edition, theme, staging
        self._root = edition.glossary.root
        self._anchors: dict[str, str] = {}

    def __call__(self, entry_id: str) -> Made:
        edition = self._edition
        edition.notes = {}
        entry = edition.entry(entry_id)
        files: dict[str, str | bytes] = {}
        looked_for: list[str] = []

        def attachment(written: str) -> str | None:
            looked_for.append(written)
            file = edition.attachments.find(entry.path, written) if written else None
            if file is None:
                return None
            content = file.read_bytes()
            stem, suffix = slug(file.stem.lower()), slug(file.suffix[1:].lower())
            path = f"files/{stem}-{zlib.crc32(content):08x}.{suffix}"
            files[path] = content
            return path

        def from_page(written: str) -> str | None:
            path = attachment(written)
            return path and f"../{path}"

        def link(written: str) -> str | None:
            fragment = fragment_of(written)
            section = fragment.rpartition("#")[2] if not fragment.startswith("^") else ""
            place = f"#{section_id(section)}" if section else ""
            if written in entry.targets:
                return f"{slug(entry.targets[written])}.html{place}"
            if written.startswith("#"):
                return place
            address = from_page(written)
            return f"{address}#{fragment}" if address and fragment else address

        code = self._code(entry)
        steps = self._first_steps(entry_id)
        questions = edition.questions(entry, 0, _KINDS)
        for seed in range(1, _CALCULATIONS if entry.exercise else 0):
            questions += edition.questions(entry, seed, ["calculation"])
        name = slug(entry_id)
        data = {
            "definition": unlinked_html(edition.term(entry_id).definition),
            "title": phrase_html(entry.title),
        }
        files[f"data/{name}.js"] = script(
            f"data/{name}",
            data
            | {"questions": [self._question(each, Html(image=attachment)) for each in questions]},
        )
        files[f"entries/{name}.html"] = self._page(entry, link, from_page, code, steps)

        shows = {*steps, *(link.target for link in entry.links if not link.external)}
        shows.update(each for question in questions for each in question.choice_entries)
        modules = example_modules(self._root, entry.example) + ([code.path] if code else [])
        part = Part("", self._staging.write(files), sorted(shows), modules)
        has_embeds = any(node[0] == "embed" for node in walk(entry.blocks))
        return Made(part, bool(looked_for or edition.notes or has_embeds), list(edition.notes))

    def _page(
        self, entry: Entry, link: Address, image: Address, code: Code | None, steps: list[str]
    ) -> str:
        html = Html(link, image, whole_page=True)
        blocks = entry.blocks
        # The figure belongs with the explanation, before the example and whatever follows.
        split = next(
            (index for index, block in enumerate(blocks) if block[0] == "heading"), len(blocks)
        )
        figures = "".join(map(figure, self._edition.figure(entry)))
        groups = by_kind(entry.links)
        body = html.render(blocks[:split]) + figures + html.render(blocks[split:])
        questions = []
        for each in entry.questions:
            options = [Markup(html.render(option)) for option in each.options]
            questions.append(
                {
                    "prompt": Markup(html.render(each.prompt)),
                    "options": Random(each.card).sample(options, len(options)),
                    "answer": options[each.right] if options else "",
                    "explanation": Markup(html.render(each.explanation)),
                }
            )
        return self._theme.page(
            "entry",
            "../",
            entry=entry,
            topic=self._theme.topics[entry.topic],
            body=Markup(body),
            code=code,
            source=Markup(code_block(code.source, "python")) if code else "",
            questions=questions,
            sources=[
                (title or url, url if is_web_address(url) else "")
                for title, url in entry.references
            ],
            steps=Markup("".join(f"<li>{self._anchor(each)}</li>" for each in steps)),
            links=Markup(
                "".join(self._group(kind, links, image) for kind, links in groups.items())
            ),
            map=Markup(neighbourhood(entry.title, groups, self._anchor)),
        )

    def _code(self, entry: Entry) -> Code | None:
        try:
            return find_code(self._root, entry.code) if entry.code else None
        except GlossgraphError as error:
            self._edition.notes[f"{entry.path}: the code was left out: {error}"] = None
            return None

    def _first_steps(self, entry_id: str) -> list[str]:
        """The nearest prerequisites, the furthest of them first."""
        steps = list(self._edition.requires(entry_id))
        for step in steps:
            if len(steps) >= _FIRST_STEPS:
                break
            steps += [
                each
                for each in self._edition.requires(step)
                if each not in steps and each != entry_id
            ]
        nearest = steps[: max(_FIRST_STEPS, len(self._edition.requires(entry_id)))]
        return sorted(nearest, key=self._edition.depth.__getitem__)

    def _anchor(self, entry_id: str) -> str:
        if entry_id not in self._anchors:
            title = phrase_html(self._edition.term(entry_id).title)
            self._anchors[entry_id] = f'<a href="{slug(entry_id)}.html">{title}</a>'
        return self._anchors[entry_id]

    def _group(self, kind: str, links: list[Link], file: Address) -> str:
        items = []
        for link in links:
            if not link.external:
                shown = self._anchor(link.target)
            elif address := link.target if is_web_address(link.target) else file(link.target):
                shown = anchor(address, phrase_html(link.title))
            else:
                shown = phrase_html(link.title)
            reason = f" <span>{phrase_html(link.reason)}</span>" if link.reason else ""
            items.append(f"<li>{shown}{reason}</li>")
        heading = f'<h2 class="kind {kind}">{LINK_LABELS[kind]}</h2>'
        return f'{heading}<ul class="links">{"".join(items)}</ul>'

    def _question(self, question: Question, html: Html) -> dict[str, object]:
        shown: dict[str, object] = {
            "card": question.card,
            "kind": question.kind,
            "prompt": html.render(question.blocks),
            "explanation": html.render(question.explanation),
        }
        if question.number is not None:
            return shown | {
                "number": question.number,
                "tolerance": question.tolerance,
                "answer": question.answer,
            }
        if not question.choices:
            return shown
        choices = []
        for index, words in enumerate(question.choices):
            other = (
                question.choice_entries[index]
                if question.choice_entries and words != question.answer
                else ""
            )
            why = (
                relation(self._edition, question.entry, other)
                if other and question.kind != "contrast"
                else []
            )
            choices.append(
                [words, html.render(question.shown_choices[index]), other, html.render(why)]
            )
        return shown | {"choices": choices, "right": question.choices.index(question.answer)}
