"""An entry's front matter, read as text and then validated."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import yaml
from pydantic import BaseModel, BeforeValidator, ValidationError

from glossgraph.errors import BadInput
from glossgraph.markup.comments import Doubt, phrase_without_private, without_folders
from glossgraph.markup.inlines import split_wikilink
from glossgraph.markup.parser import Property
from glossgraph.markup.tree import is_web_address, paragraph, plain, printable, text
from glossgraph.model import Node, Publication
from glossgraph.source.front_matter import FrontMatter, Pair, read_yaml
from glossgraph.source.header_text import LINK_KEYS, key_name
from glossgraph.source.names import composed, page_path, without_fragment
from glossgraph.source.publishing import is_publishing_key, read_publication

_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((\S+)\)")
_NULLS = {"", "~", "null", "Null", "NULL"}
_SYNONYMS = {"alias": "aliases", "tag": "tags", "destination": "redirect_to"}
_SYNONYMS |= dict.fromkeys(("definition", "def", "summary", "short_description"), "description")
# Other tools use these keys in other ways too, so a value that does not fit is passed over.
_BORROWED = {"slug", "url", "permalink", "redirect_to", "description"}
_PROPERTIES = {"title", "aliases", "tags", *LINK_KEYS}


def _listed(value: Any) -> Any:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list):
        return items
    return [item.strip() if isinstance(item, str) else item for item in items if item != ""]


def _reference(value: Any) -> Any:
    if isinstance(value, dict):
        fields = {key.rpartition("_")[2].lower(): each for key, each in value.items()}
        if fields.keys() & {"title", "url", "link"}:
            return fields.get("title", ""), without_folders(
                str(fields.get("url", fields.get("link", "")))
            )
        value = "; ".join(f"{key}: {each}" for key, each in value.items())
    if not isinstance(value, str):
        return value
    if link := _MARKDOWN_LINK.fullmatch(value):
        return link[1], link[2]
    address = re.search(r"https?://\S+[^\s.,;]", value)
    return without_folders(value), address[0] if address else ""


Words = Annotated[list[str], BeforeValidator(_listed)]


class Fields(BaseModel):
    id: str = ""
    title: str = ""
    aliases: Words = []
    tags: Words = []
    former_ids: Words = []
    slug: str = ""
    url: str = ""
    permalink: str = ""
    redirect_from: Words = []
    redirect_to: str = ""
    description: str = ""
    code: str | None = None
    figure: str | None = None
    exercise: str | None = None
    skip_questions: Words = []
    references: Annotated[
        list[Annotated[tuple[str, str], BeforeValidator(_reference)]],
        BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
    ] = []


_KEYS = set(Fields.model_fields)
_LISTS = {"aliases", "tags", "former_ids", "skip_questions", "references", "redirect_from"}
_EXPECTED = {
    "skip_questions": "a list of question kinds, as in [formula, typed]",
    "references": "a list of texts, links, or title and url pairs",
} | dict.fromkeys(("aliases", "tags", "former_ids"), "a list of names, as in [one, two]")


class WrittenLink(NamedTuple):
    kind: str
    written: str
    label: str
    reason: str
    line: int


class Header(NamedTuple):
    fields: Fields
    lines: dict[str, int]
    links: list[WrittenLink]
    publication: Publication
    warnings: list[tuple[int, str]]
    doubts: list[Doubt]


def take_properties(properties: Sequence[Property]) -> tuple[list[Pair], list[Node]]:
    """The `key:: value` lines that are front matter, and a block that lists the rest."""
    pairs: list[Pair] = []
    shown: list[Node] = []
    for key, value, nodes, line in properties:
        name = _SYNONYMS.get(key_name(key), key_name(key))
        if name in ("aliases", "tags"):
            value = re.sub(r"\[\[|\]\]", "", value)
        if name == "description" or is_publishing_key(key):
            pairs += read_yaml(f"{key}: '{value.replace(chr(39), '’')}'", line).pairs
            continue
        with contextlib.suppress(BadInput):
            if name in _PROPERTIES:
                pairs += read_yaml(f"{key}: {value}", line).pairs
                continue
        # One that holds only links says nothing that the list of mentions does not.
        if plain([node for node in nodes if node[0] != "ref"]).strip(", "):
            shown += [("term", "", [text(key)]), ("meaning", "", [paragraph(*nodes)])]
    return pairs, [("definitions", "properties", shown)] if shown else []


def read_header(front: FrontMatter) -> Header:
    cut = "“ # ” starts a comment here; put the text in quotes to keep the rest"
    warnings = [(line, cut) for line in front.cut_lines]
    publication = read_publication(front.pairs, warnings)
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    links: list[WrittenLink] = []
    doubts: list[Doubt] = []
    for key_node, node in front.pairs:
        line = key_node.start_mark.line
        key = key_name(str(_value(key_node, doubts)))
        key = _SYNONYMS.get(key, key)
        if key in LINK_KEYS:
            links += _links(LINK_KEYS[key], node, doubts)
        elif key not in _KEYS:
            if meant := _meant(key):
                warnings.append((line, f"“{key}” is ignored; did you mean “{meant}”?"))
        elif key in _BORROWED:
            if isinstance(node.value, str) and not _is_null(node) and key not in values:
                values[key], lines[key] = _value(node, doubts), line
        elif not _is_null(node):
            value = _value(node, doubts)
            if key in values and key in _LISTS:
                value = [*_listed(values[key]), *_listed(value)]
            elif values.get(key, value) != value:
                raise BadInput(line, f"“{key}” is also given on line {lines[key]}; keep one")
            values[key], lines[key] = value, line
    try:
        return Header(Fields.model_validate(values), lines, links, publication, warnings, doubts)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        expected = _EXPECTED.get(key, "one line of text; put it in quotes")
        raise BadInput(lines[key], f"“{key}” must be {expected}") from None


@lru_cache(maxsize=256)
def _meant(key: str) -> str:
    """The key that an unknown one may be a slip for."""
    known = [*LINK_KEYS, "aliases", "former_ids"]
    return "".join(get_close_matches(key, [each for each in known if each[0] == key[:1]], 1, 0.8))


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NULLS


def _value(node: yaml.Node, doubts: list[Doubt]) -> Any:
    """Adds to `doubts` any comment in the value that does not end."""
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, doubts) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        return {str(_value(key, doubts)): _value(each, doubts) for key, each in node.value}
    if printable(node.value) != node.value:
        raise BadInput(
            node.start_mark.line,
            "a backslash in double quotes made a control character; use 'single quotes'",
        )
    public = phrase_without_private(" ".join(node.value.split()))
    if public.doubt:
        doubts.append(public.doubt._replace(line=node.start_mark.line))
    return composed(" ".join(public.text.split()))


def _links(
    kind: str, node: yaml.Node, doubts: list[Doubt], listed: bool = False
) -> Iterator[WrittenLink]:
    line = node.start_mark.line
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _links(kind, item, doubts, listed=True)
    elif isinstance(node, yaml.MappingNode):
        for key, reason in node.value:
            line = key.start_mark.line
            if not isinstance(key, yaml.ScalarNode) or not isinstance(reason, yaml.ScalarNode):
                raise BadInput(line, "write each link as “- target” or “- target: reason”")
            yield _link(kind, _value(key, doubts), _value(reason, doubts), line)
    elif written := _value(node, doubts):
        if listed or getattr(node, "style", None):
            yield _link(kind, written, "", line)
        elif not _is_null(node):
            yield from (_link(kind, each, "", line) for each in _listed(written) if each)


def _link(kind: str, written: str, reason: str, line: int) -> WrittenLink:
    target, label = written, ""
    if written.startswith("[[") and written.endswith("]]"):
        target, label = split_wikilink(written[2:-2])
    elif link := _MARKDOWN_LINK.fullmatch(written):
        label, target = link[1], link[2]
    target = without_folders(target)
    # Only a course page or a file needs a label: an entry shows under its own title.
    page = without_fragment(target)
    is_file = page_path(page) == page and re.search(r"\w\.[a-z][a-z\d]{0,4}$", page, re.I)
    is_outside = is_web_address(target) or is_file
    return WrittenLink(kind, target, label or target if is_outside else "", reason, line)
