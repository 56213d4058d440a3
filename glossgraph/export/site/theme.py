"""What every page shares: templates, style, scripts, the font and the course's own branding."""

import base64
import contextlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from glossgraph import locations
from glossgraph.errors import GlossgraphError
from glossgraph.export.edition import Edition
from glossgraph.export.site import assets
from glossgraph.export.site.addresses import slug
from glossgraph.export.site.grouping import grouped
from glossgraph.markup.html import phrase_html, unlinked_html
from glossgraph.markup.terminal import spoken
from glossgraph.model import LINK_LABELS, Term, counted, natural, topic_title
from glossgraph.source.files import digest, inside
from glossgraph.source.names import id_from
from glossgraph.source.settings import Settings

COLOURS = 12
_STYLE_GOES_HERE = "/* <style> */"
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Topic(NamedTuple):
    name: str
    title: str
    slug: str
    colour: int
    terms: list[Term]
    # A unit is shown as a topic is. This is its number.
    unit: int = 0


def _compiled_templates() -> FileSystemBytecodeCache | None:
    folder = locations.templates_folder()
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_compiled_templates(),
    )
    environment.filters.update(
        slug=slug,
        spoken=spoken,
        phrase=lambda words: Markup(phrase_html(words)),
        html=lambda nodes: Markup(unlinked_html(nodes)),
    )
    environment.globals.update(labels=LINK_LABELS, counted=counted)
    return environment


def code_version() -> int:
    """Changes with any of the code that makes a site."""
    return locations.code_stamp("export", "markup", "quiz", "graph", "source", "study", "runner")


def script(name: str, value: object) -> str:
    """Data as a classic script, since from file:// nothing else can be loaded."""
    return f"glossgraph.receive({_as_json(name)},{_as_json(value)});\n"


def standalone_page(template: str, settings: Settings, style: str = "", /, **values: object) -> str:
    """One file, with its style within it; and the maths font too, if it needs that."""
    page = _templates().get_template(f"{template}.html")
    html = page.render(values | {"site": settings, "style": Markup(_STYLE_GOES_HERE)})
    has_maths = "<math" in html or "\\u003cmath" in html
    font = base64.b64encode(assets.font()).decode() if has_maths else ""
    sheet = (style or assets.style()).replace("maths.ttf", f"data:font/ttf;base64,{font}")
    return html.replace(_STYLE_GOES_HERE, sheet.replace("</", "<\\/"), 1)


class Theme:
    def __init__(self, edition: Edition, has_python: bool = False) -> None:
        self._edition, self.has_python = edition, has_python
        self.settings = edition.settings
        self.logo = (
            f"assets/logo.{slug(Path(self.settings.logo).suffix[1:].lower())}"
            if self.settings.logo
            else ""
        )
        # In the addresses of scripts and style, so that no cache can give a page older ones.
        self.version = digest(f"{code_version()} ".encode() + self.branding("css"))[:8]
        by_topic = grouped(edition, COLOURS)
        # Colours go by name, so that an edit to the links does not repaint the site.
        self.topics = {
            name: Topic(
                name, topic_title(name), slug(id_from(name)), number % COLOURS, by_topic[name]
            )
            for number, name in enumerate(sorted(by_topic, key=natural))
        }
        self.topic_of = {term.id: topic for topic in self.topics.values() for term in topic.terms}

    @cached_property
    def units(self) -> list[Topic]:
        """The open ones that have entries."""
        members: dict[int, list[Term]] = defaultdict(list)
        for term in self._edition.terms():
            members[self._edition.unit_of(term.id)].append(term)
        return [
            Topic("", unit.title, f"unit_{number}", (number - 1) % COLOURS, members[number], number)
            for number, unit in self._edition.units.items()
            if members[number]
        ]

    @cached_property
    def sections(self) -> list[Topic]:
        """Every entry once, in the order of teaching: by unit, and the rest by topic."""
        rest = (
            topic._replace(terms=[e for e in topic.terms if not self._edition.unit_of(e.id)])
            for topic in self.topics_in_order
        )
        return [*map(self.in_order, self.units), *(topic for topic in rest if topic.terms)]

    def unit_of(self, entry_id: str) -> Topic | None:
        number = self._edition.unit_of(entry_id)
        return next((unit for unit in self.units if unit.unit == number), None) if number else None

    def in_order(self, topic: Topic) -> Topic:
        return topic._replace(terms=sorted(topic.terms, key=lambda e: self._edition.depth(e.id)))

    @cached_property
    def topics_in_order(self) -> list[Topic]:
        """Topics, and the entries in each, with the foundations first."""
        ordered = list(map(self.in_order, self.topics.values()))
        if all(any(map(str.isdecimal, name)) for name in self.topics if name):
            return ordered  # Numbered weeks or chapters have an order of their own.
        needs: Counter[str] = Counter()
        needed: Counter[str] = Counter()
        for term in self._edition.terms():
            for other in map(self._edition.term, self._edition.place(term.id).requires):
                needs[term.topic] += other.topic != term.topic
                needed[other.topic] += other.topic != term.topic

        def dependence(topic: Topic) -> float:
            """The small terms avoid dividing by zero, and put an unlinked topic late."""
            return (needs[topic.name] + 1) / (needed[topic.name] + 0.1)

        return sorted(ordered, key=dependence)

    def page(
        self, template: str, root: str = "", scripts: Sequence[str] = (), **values: object
    ) -> str:
        """`root` leads from the page to the top of the site."""
        shared = {"site": self.settings, "logo": self.logo, "root": root, "scripts": scripts}
        shared["version"] = self.version
        return _templates().get_template(f"{template}.html").render(shared | values)

    def style(self) -> str:
        return "\n".join([assets.style(), self.branding("css").decode("utf-8-sig", "replace")])

    def branding(self, key: str) -> bytes:
        path = getattr(self.settings, key)
        try:
            return inside(self._edition.root, path).read_bytes() if path else b""
        except GlossgraphError as error:
            raise GlossgraphError(f"glossary.toml: {key}: {error}.") from None

    def shared_files(self) -> dict[str, str | bytes]:
        files = assets.scripts()
        files |= {
            "assets/site.css": self.style(),
            "assets/maths.ttf": assets.font(),
            "assets/maths-licence.txt": assets.FONT_NOTICE,
        }
        return files | ({self.logo: self.branding("logo")} if self.logo else {})
