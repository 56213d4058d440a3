"""Find a file's front matter, and read it as YAML nodes, whether it is YAML, TOML or JSON."""

import json
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import yaml

from glossgraph import limits
from glossgraph.errors import BadInput
from glossgraph.source.header_text import KEY_LINE, repair

Pair = tuple[yaml.Node, yaml.Node]

_KEY = r"""[ \t]*["']?[^\W\d][\w .-]*["']?[ \t]*[:=]"""
_DASHES = r"\s*+(?P<dashes>---)[ \t]*\n"
# After a linter's comment, or with a slip in its dashes, it must also look like front matter.
_LEADING_COMMENTS = r"(?:\s|<!--(?s:.*?)-->|%%(?s:.*?)%%)*+"
_HASH_COMMENTS = r"\s*+(?:#.*\s+)*+"
_LOOSE_DASHES = r"-{2,}|[-–—]*[–—][-–—]*"
_TOML_LINE = r"""(?:[\w"'. -]+=|\[[\w.\[]+\]|\+\+\+)"""
_LOOSE_YAML = rf"(?P<loose>{_LOOSE_DASHES})(?: ?ya?ml)?[ \t]*\n(?={_HASH_COMMENTS}{_KEY})"
_TOML = rf"(?P<pluses>\+{{3,}})[ \t]*\n(?={_HASH_COMMENTS}{_TOML_LINE})"
_JSON = r'(?=(?P<brace>\{)\s*"[^"\n]+"\s*:)'
_OPENING = re.compile(f"(?:{_DASHES}|{_LEADING_COMMENTS}(?:{_LOOSE_YAML}|{_TOML}|{_JSON}))")
_YAML_CLOSING = re.compile(r"^(?:-{3,}|\.\.\.)[ \t]*$\n?", re.M)
_LOOSE_CLOSING = re.compile(rf"^[ \t]*(?:{_LOOSE_DASHES}|\.\.\.)[ \t]*$\n?", re.M)
_TOML_CLOSING = re.compile(r"^[ \t]*\+{3,}[ \t]*$\n?", re.M)
_TOO_DEEP = f"front matter may nest {limits.HEADER_DEPTH} deep; flatten it"


class Extent(NamedTuple):
    """Where the front matter starts and ends, and where the body starts."""

    start: int = 0
    end: int = 0
    body_start: int = 0
    language: Literal["yaml", "toml", "json"] = "yaml"


class FrontMatter(NamedTuple):
    pairs: list[Pair]
    # The lines on which ` # ` cuts a title or a reason short.
    cut_lines: list[int]


def locate(text: str) -> Extent:
    opening = _OPENING.match(text)
    if not opening:
        return Extent()
    start = opening.end()
    if opening["brace"]:
        end = _decoded_json(text, start)[1]
        return Extent(start, end, end + text.startswith("\n", end), "json")
    ending = _TOML_CLOSING if opening["pluses"] else _YAML_CLOSING
    closing = (_LOOSE_CLOSING if opening["loose"] else ending).search(text, start)
    if not closing:
        fence = "+++" if opening["pluses"] else "---"
        raise BadInput(1, f"the front matter never ends; add a line of {fence} after its last key")
    return Extent(start, closing.start(), closing.end(), "toml" if opening["pluses"] else "yaml")


def read_front_matter(text: str, extent: Extent) -> FrontMatter:
    source, first_line = text[extent.start : extent.end], text.count("\n", 0, extent.start)
    if extent.language == "yaml":
        return read_yaml(source, first_line + 1)
    is_json = extent.language == "json"
    values = _decoded_json(text, extent.start)[0] if is_json else _decoded_toml(source, first_line)
    return FrontMatter(_as_node(values, source, first_line + 1, first_line + 1, 1).value, [])


def read_yaml(source: str, first_line: int) -> FrontMatter:
    """The nodes' own lines count from `first_line`."""
    mended, cut = repair(source)
    root = compose("\n" * first_line + mended, 0)
    if root is not None and not isinstance(root, yaml.MappingNode):
        lines = source.split("\n")
        line = next((number for number, each in enumerate(lines) if not KEY_LINE.match(each)), 0)
        raise BadInput(first_line + line, "write “key: value”, with a space after the colon")
    return FrontMatter(list(root.value) if root else [], [first_line + line for line in cut])


def compose(source: str, first_line: int) -> yaml.Node | None:
    """YAML as nodes, which keep their lines and leave every value as text."""
    # libyaml recurses, so the depth is checked on its flat stream of events first.
    try:
        if "*" in source or sum(map(source.count, "[{:?-")) > limits.HEADER_DEPTH:
            _check_shape(source, first_line)
        root: yaml.Node | None = yaml.compose(source, Loader=yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "a character is not allowed"
        raise BadInput(
            max(first_line + (mark.line if mark else 0), 1),
            f"this is not YAML ({problem}); write “key: value”, line up the items "
            "of a list, and put text that holds punctuation in 'single quotes'",
        ) from None
    return root


def _check_shape(source: str, first_line: int) -> None:
    depth = 0
    for event in yaml.parse(source, Loader=yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            continue
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.HEADER_DEPTH:
            raise BadInput(line, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            raise BadInput(line, "YAML's *aliases are not read; write the value out, or quote it")


class _Object(list[tuple[str, Any]]):
    """A JSON object that keeps both values of a key that is given twice."""


def _decoded_json(text: str, start: int) -> tuple[Any, int]:
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_float=str, parse_int=str)
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BadInput(error.lineno, f"this front matter is not JSON ({error.msg})") from None
    except RecursionError:
        raise BadInput(1, _TOO_DEEP) from None


def _decoded_toml(source: str, lines_before: int) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(source, parse_float=str)
    except ValueError as error:
        problem, _, place = str(error).partition(" (at line ")
        line = lines_before + int(place.partition(",")[0] or 1)
        message = f'this front matter is not TOML ({problem}); write lines like key = "value"'
        raise BadInput(line, message) from None
    except RecursionError:
        raise BadInput(1, _TOO_DEEP) from None


def _as_node(value: Any, source: str, first_line: int, line: int, depth: int) -> yaml.Node:
    mark = yaml.Mark("", 0, line, 0, None, 0)
    if not isinstance(value, list | Mapping):
        words = "" if value is None else value
        if isinstance(value, bool):
            words = str(value).lower()
        return yaml.ScalarNode("", str(words), mark, mark, '"' if words else None)
    if depth > limits.HEADER_DEPTH:
        raise BadInput(line, _TOO_DEEP)
    if not isinstance(value, _Object | Mapping):
        items = [_as_node(item, source, first_line, line, depth + 1) for item in value]
        return yaml.SequenceNode("", items, mark, mark)
    pairs = []
    for pair in value.items() if isinstance(value, Mapping) else value:
        if depth == 1 and (written := re.search(rf"{re.escape(pair[0])}\W{{0,9}}[:=]", source)):
            line = first_line + source.count("\n", 0, written.start())
        pairs.append(tuple(_as_node(each, source, first_line, line, depth + 1) for each in pair))
    return yaml.MappingNode("", pairs, mark, mark)
