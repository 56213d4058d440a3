"""Sphinx glossaries in reStructuredText, read by docutils with just enough of Sphinx added."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles
from docutils.parsers.rst.languages import en
from docutils.statemachine import StringList

from glossgraph.authoring.importers.closing_lines import take_links
from glossgraph.authoring.importers.found import Found, Reading, as_title
from glossgraph.authoring.importers.rst_markdown import Markdown
from glossgraph.authoring.importers.sphinx import definitions
from glossgraph.errors import BadInput
from glossgraph.markup.syntax.boxes import is_private_box, shown_in_html

_SETTINGS = {
    # An imported file must not read others, nor fetch anything.
    "file_insertion_enabled": False,
    "_disable_config": True,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "doctitle_xform": False,
    "line_length_limit": 100_000,
}
_CODE = ("code-block", "sourcecode", "doctest", "testcode", "ipython")
_NEVER_SHOWN = (
    "todo",
    "ifconfig",
    "index",
    "toctree",
    "testsetup",
    "testcleanup",
    "highlight",
    "currentmodule",
    "module",
    "literalinclude",
    "autosummary",
)


class _Glossary(Directive):
    has_content = True
    option_spec: ClassVar = {"sorted": directives.flag}

    def run(self) -> list[nodes.Node]:
        items: list[nodes.Node] = []
        for line, names, first_line, lines in definitions(list(self.content)):
            item = nodes.container(glossary_line=self.content_offset + line + 1)
            for name in names:
                item += nodes.term(name, "", *self.state.inline_text(name, self.lineno)[0])
            meaning = nodes.definition()
            self.state.nested_parse(StringList(lines), self.content_offset + first_line, meaning)
            item += meaning
            items.append(item)
        return items


class _FromSphinx(Directive):
    """Any directive that docutils lacks. Its first line is its argument."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument = self.block_text.partition("\n")[0].partition("::")[2].strip()
        lines = list(self.content)[bool(argument) :]
        while lines and re.match(r":[\w-]+:(?: |$)", lines[0]):
            del lines[0]
        if name in _NEVER_SHOWN or is_private_box(name):
            return []
        if name == "only" and not shown_in_html(argument):
            return []
        if name in _CODE:
            return [
                nodes.literal_block("", "\n".join(lines).strip("\n"), classes=["code", argument])
            ]
        if name == "math":
            return [nodes.math_block("", "\n".join([argument, *lines]).strip())]
        box = nodes.container(directive=name)
        text = lines if name == "only" else [argument, *lines]
        self.state.nested_parse(StringList(text), self.content_offset, box)
        return [box]


def _sphinx_role(
    name: str, raw: str, content: str, *_: Any, **__: Any
) -> tuple[list[Any], list[Any]]:
    return [nodes.inline(raw, content.replace("\0", ""), role=name.rpartition(":")[2])], []


@contextmanager
def _with_sphinx(source: str) -> Iterator[None]:
    """docutils keeps its directives and roles in globals, which are put back afterwards."""
    registries: list[dict[str, Any]] = [directives._directives, roles._roles]  # type: ignore[attr-defined]
    before = [dict(registry) for registry in registries]
    for name in {name.lower() for name in re.findall(r"\.\. +([\w:-]+?) ?::", source)}:
        if name not in en.directives or name in (*_CODE, "math"):
            directives.register_directive(name, _Glossary if name == "glossary" else _FromSphinx)
    for name in {name.lower() for name in re.findall(r":([\w.+-][\w:.+-]{0,40}):`", source)}:
        if name not in en.roles:
            roles.register_local_role(name, _sphinx_role)
    try:
        yield
    finally:
        for registry, saved in zip(registries, before, strict=True):
            registry.clear()
            registry.update(saved)


def read_rst(source: str) -> Reading:
    reading = Reading("Sphinx glossary blocks")
    try:
        with _with_sphinx(source):
            document = publish_doctree(source, settings_overrides=_SETTINGS)
        items = [each for each in document.findall(nodes.container) if "glossary_line" in each]
        has_topics = len({id(item.parent) for item in items}) > 1
        reading.terms += [_term(item, document, has_topics) for item in items]
    except RecursionError:
        raise BadInput(1, "this is nested too deep to read; flatten it") from None
    if not items:
        raise BadInput(1, "no terms were found; put them under a “.. glossary::” directive")
    outside = document.findall(nodes.paragraph)
    if any(isinstance(each.parent, nodes.section | nodes.document) for each in outside):
        reading.notes.append((1, "skipped the text outside the glossary blocks"))
    return reading


def _term(item: nodes.Element, document: nodes.document, has_topic: bool) -> Found:
    markdown = Markdown(document)
    *names, meaning = item.children
    title, *aliases = (as_title(markdown.inlines(name)) for name in names)
    body, links = take_links(markdown.blocks(meaning))
    section = item.parent[0] if isinstance(item.parent, nodes.section) and has_topic else None
    tags = [section.astext()] if section else []
    body = "\n\n".join([body, *markdown.footnotes()])
    return Found(item["glossary_line"], title, body, aliases, tags, links=links)
