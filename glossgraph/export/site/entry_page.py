"""An entry's page, and the data that previews and the quiz load for it."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from random import Random

from markupsafe import Markup

from glossgraph.export.reading import Facts, Reading
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.data import reasons
from glossgraph.export.site.folder import Part, Staging
from glossgraph.export.site.neighbourhood import neighbourhood
from glossgraph.export.site.python.sending import editable
from glossgraph.export.site.theme import Theme, script
from glossgraph.markup.html import Html, anchor, code_block, phrase_html, section_id, unlinked_html
from glossgraph.markup.plots.svg import figure
from glossgraph.markup.tree import is_web_address, option_text
from glossgraph.model import LINK_LABELS, Link, Plot, WrittenQuestion, by_kind
from glossgraph.quiz.answers import Option
from glossgraph.quiz.kinds import KINDS, askable, in_fair_order
from glossgraph.source.names import fragment_of


def make_pages(facts: Facts, theme: Theme, staging: Staging, ids: Sequence[str]) -> list[Part]:
    """Their keys are left for the caller, who works out each fact only once for all the pages."""
    pages = [EntryPage(Reading(facts), theme, entry_id) for entry_id in ids]
    # One step for the whole batch, and then the next, is quicker than a page at a time.
    for page in pages:
        page.files[f"data/{slug(page.entry.id)}.js"] = page.data()
    for page in pages:
        page.files[f"entries/{slug(page.entry.id)}.html"] = page.html()
    return [page.written_to(staging) for page in pages]


class EntryPage:
    def __init__(self, reading: Reading, theme: Theme, entry_id: str) -> None:
        self._reading, self._theme = reading, theme
        self.entry = reading.entry(entry_id)
        # By path: the attachments that its page and data show.
        self.files: dict[str, str | bytes] = {}

    def written_to(self, staging: Staging) -> Part:
        reading = self._reading
        return staging.write(self.files)._replace(reads=reading.reads, notes=reading.notes)

    @cached_property
    def _plots(self) -> list[Plot]:
        return self._reading.figure(self.entry)

    @cached_property
    def _editable(self) -> dict[str, object]:
        return editable(self._reading, self.entry, self._plots) if self._theme.has_python else {}

    def data(self) -> str:
        entry, term = self.entry, self._reading.term(self.entry.id)
        render = Html(image=self._attachment).render
        questions = self._reading.questions(entry, 0)
        for kind in dict.fromkeys(kind for kind, _ in askable(term)):
            for seed in range(1, KINDS[kind].variants):
                questions += self._reading.questions(entry, seed, [kind])
        shown = [
            {
                "card": question.card,
                "kind": question.kind,
                "prompt": render(question.blocks),
                "explanation": render(question.explanation),
                **question.key.for_site(render),
            }
            for question in questions
        ]
        details = {
            "definition": unlinked_html(term.definition),
            "title": phrase_html(entry.title),
            "links": reasons(entry.links),
            "questions": shown,
            "python": self._editable,
        }
        return script(f"data/{slug(entry.id)}", details)

    def html(self) -> str:
        code = self._reading.code(self.entry)
        entry, blocks = self.entry, self.entry.blocks
        html = Html(self._link, self._file, whole_page=True)
        # The figure belongs with the explanation, before the example and whatever follows.
        headings = (index for index, block in enumerate(blocks) if block[0] == "heading")
        split = next(headings, len(blocks))
        figures = "".join(map(figure, self._plots))
        groups = by_kind(entry.links)
        steps = sorted(self._reading.place(entry.id).nearest, key=self._reading.depth)
        beneath = {needed for step in steps for needed in self._reading.place(step).requires}
        drawn, unmapped = neighbourhood(entry.title, groups, self._anchor)
        return self._theme.page(
            "entry",
            "../",
            entry=entry,
            aliases=[alias for alias in entry.aliases if alias != entry.title],
            runs=" ".join(self._editable),
            unit=self._theme.unit_of(entry.id),
            topic=self._theme.topic_of[entry.id],
            body=Markup(html.render(blocks[:split]) + figures + html.render(blocks[split:])),
            code=code,
            source=Markup(code_block(code.source, "python")) if code else "",
            questions=[_check_yourself(question, html) for question in entry.questions],
            sources=[
                (title or url, url if is_web_address(url) else "")
                for title, url in entry.references
            ],
            steps=Markup(", ".join(map(self._anchor, steps))),
            has_more_steps=not beneath.issubset([*steps, entry.id]),
            is_askable=any(askable(self._reading.term(entry.id))),
            links=Markup("".join(self._group(kind, links) for kind, links in groups.items())),
            map=Markup(drawn),
            unmapped=unmapped,
        )

    def _attachment(self, written: str) -> str | None:
        """Takes a file into the site, and gives its address from the top."""
        file = self._reading.attachment(self.entry, written)
        if file is None:
            return None
        content = file.read_bytes()
        stem, suffix = slug(file.stem.lower()), slug(file.suffix[1:].lower())
        path = f"files/{stem}-{zlib.crc32(content):08x}.{suffix}"
        self.files[path] = content
        return path

    def _file(self, written: str) -> str | None:
        path = self._attachment(written)
        return path and f"../{path}"

    def _link(self, written: str) -> str | None:
        fragment = fragment_of(written)
        section = "" if fragment.startswith("^") else fragment.rpartition("#")[2]
        place = f"#{section_id(section)}" if section else ""
        if target := self.entry.targets.get(written):
            return f"{slug(self._reading.term(target).id)}.html{place}"
        if written.startswith("#"):
            return place
        address = self._file(written)
        return f"{address}#{fragment}" if address and fragment else address

    def _anchor(self, entry_id: str) -> str:
        title = phrase_html(self._reading.term(entry_id).title)
        return f'<a href="{slug(entry_id)}.html">{title}</a>'

    def _group(self, kind: str, links: Sequence[Link]) -> str:
        items = []
        for link in links:
            if not link.external:
                shown = self._anchor(link.target)
            elif address := link.target if is_web_address(link.target) else self._file(link.target):
                shown = anchor(address, phrase_html(link.title))
            else:
                shown = phrase_html(link.title)
            reason = f" <span>{phrase_html(link.reason)}</span>" if link.reason else ""
            items.append(f"<li>{shown}{reason}</li>")
        heading = f'<h2 class="kind {kind}">{LINK_LABELS[kind]}</h2>'
        return f'{heading}<ul class="links">{"".join(items)}</ul>'


def _check_yourself(question: WrittenQuestion, html: Html) -> dict[str, object]:
    options = [Option(option_text(nodes), nodes) for nodes in question.options]
    order = in_fair_order(options, Random(question.card))
    return {
        "prompt": Markup(html.render(question.prompt)),
        "options": [Markup(html.render(option.shown)) for option in order],
        "answer": Markup(html.render(options[question.right].shown)) if options else "",
        "explanation": Markup(html.render(question.explanation)),
    }
