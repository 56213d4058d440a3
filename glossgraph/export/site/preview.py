"""The site as its author sees it while writing. Each file is made when it is asked for."""

import json
from collections.abc import Callable
from functools import cached_property, partial

from markupsafe import escape

from glossgraph.errors import GlossgraphError
from glossgraph.export.edition import Edition
from glossgraph.export.reading import Facts, Reading
from glossgraph.export.site import assets, data
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.entry_page import EntryPage
from glossgraph.export.site.installing import app_files
from glossgraph.export.site.overviews import home, overviews
from glossgraph.export.site.theme import Theme, script
from glossgraph.glossary import Glossary
from glossgraph.model import Problem

_PROBLEMS_LISTED = 50


class Preview:
    """One state of the glossary. It keeps what it can of the `earlier` one."""

    def __init__(self, glossary: Glossary, name: str, earlier: "Preview | None") -> None:
        self._glossary, self.name = glossary, name
        # The file that each entry's page was last made from, even if it cannot be read now.
        self._sources: dict[str, str] = earlier._sources if earlier else {}
        self._attachments: dict[str, str | bytes] = earlier._attachments if earlier else {}
        self._notes: dict[str, list[str]] = {}
        # What stops the whole site from being made.
        self.fault = ""

    @cached_property
    def _edition(self) -> Edition:
        return Edition(self._glossary, audience="author")

    @cached_property
    def _theme(self) -> Theme:
        return Theme(self._edition)

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self._edition)

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {slug(entry_id): entry_id for entry_id in self._edition.by_id}

    def file(self, path: str) -> str | bytes | None:
        """A page always comes, with the script that reloads it; if need be, only with the fault."""
        try:
            content = self._made(path)
        except GlossgraphError as error:
            self.fault, content = str(error), None
        if not path.endswith(".html"):
            return content
        page = str(content or _EMPTY_PAGE.format(escape(self.fault or "This page cannot be made.")))
        tag = f'<script defer src="/preview.js" data-seen="{self.name}"></script>'
        return page.replace("</head>", f"{tag}</head>", 1)

    def _made(self, path: str) -> str | bytes | None:
        folder, _, name = path.rpartition("/")
        if path == "preview.js":
            return (assets.STATIC / path).read_bytes()
        if path == "assets/site.js":
            return assets.bundle("site")
        if path == "assets/build.js":
            return script("assets/build", self.name)
        if folder in ("entries", "data") and (entry_id := self._ids.get(name.partition(".")[0])):
            return self._of_entry(entry_id, path)
        if folder == "search":
            return self._search_files.get(path)
        maker = self._makers.get(path)
        return maker() if maker else self._attachments.get(path) or self._shared_files.get(path)

    def _of_entry(self, entry_id: str, path: str) -> str:
        reading = Reading(self._facts)
        page = EntryPage(reading, self._theme, entry_id)
        content = page.html() if path.endswith(".html") else page.data()
        self._attachments |= page.files
        self._sources[path] = page.entry.path
        why = self._edition.unpublished.get(entry_id)
        self._notes[path] = [
            *([f"Students will not see this: {why}."] if why else []),
            *reading.notes,
        ]
        return content

    @cached_property
    def _makers(self) -> dict[str, Callable[[], str | bytes]]:
        def places() -> str:
            structure = data.graph_structure(self._edition, self._theme)
            return script("assets/places", data.placed_graph(*structure))

        index = partial(home, self._edition, self._theme, [])
        return overviews(self._edition, self._theme) | {
            "index.html": index,
            "assets/places.js": places,
        }

    @cached_property
    def _shared_files(self) -> dict[str, str | bytes]:
        return self._theme.shared_files() | app_files(self._theme.settings.title)

    @cached_property
    def _search_files(self) -> dict[str, str | bytes]:
        return data.search_files(self._edition)

    def problems(self, page: str) -> str:
        """As JSON: those of a page's own entry, those of the rest, and which pages are withheld."""
        problems: list[Problem] = []
        withheld: list[str] = []
        if not self.fault:
            problems, withheld = self._all_problems, list(map(slug, self._edition.unpublished))
        own = self._sources.get(page)
        others = [str(each) for each in problems if each.path != own]
        here = [*self._notes.get(page, []), *(str(each) for each in problems if each.path == own)]
        elsewhere = {"count": len(others), "first": others[:_PROBLEMS_LISTED]}
        return json.dumps({"here": here, "elsewhere": elsewhere, "withheld": withheld})

    @cached_property
    def _all_problems(self) -> list[Problem]:
        return self._glossary.check()


_EMPTY_PAGE = (
    '<!doctype html><html data-alone><head><meta charset="utf-8"><title>Preview</title>'
    '<link rel="icon" href="data:,"><script src="/assets/site.js"></script></head>'
    '<body><pre role="alert">{}</pre><a href="/">Home</a></body></html>'
)
