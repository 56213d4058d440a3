"""Set keys in an entry's front matter, and leave every other byte of the file as it is."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from glossgraph.authoring.entry_text import flow_list, scalar
from glossgraph.errors import BadInput
from glossgraph.markup.regions import lines_of
from glossgraph.markup.tree import printable
from glossgraph.source.files import decode
from glossgraph.source.front_matter import Extent, locate, read_front_matter
from glossgraph.source.header_text import QUOTED, key_name

Value = str | Sequence[str]

_WRITTEN_VALUE = rf"(?:\[(?:{QUOTED}|[^\]\"'])*\]|{QUOTED}|[^,}}\r\n]*)"


class Divided(NamedTuple):
    """A file's lines with their own endings. `mark` is whatever unseen precedes its text."""

    mark: str
    header: list[str]
    body: list[str]

    def joined(self) -> bytes:
        return "".join([self.mark, *self.header, *self.body]).encode()


def divided(content: bytes) -> Divided:
    text, extent = _located(content)
    raw = content.decode()
    mark = raw[: len(raw) - len(raw.lstrip("\ufeff\u200b"))]
    lines, length = lines_of(raw[len(mark) :]), len(lines_of(text[: extent.body_start]))
    return Divided(mark, lines[:length], lines[length:])


def values_of(content: bytes) -> list[tuple[str, Any]]:
    """Each key of the front matter and its value, as they are read."""
    pairs = read_front_matter(*_located(content)).pairs
    return [(key_name(str(key.value)), _as_data(value)) for key, value in pairs]


def with_keys(content: bytes, keys: Mapping[str, Value]) -> bytes:
    """Raises BadInput unless the result reads back as the same file, but for those keys."""
    changed = _with_keys(content, keys)
    wanted = [pair for pair in values_of(content) if pair[0] not in keys] + list(keys.items())
    try:
        is_same = sorted(values_of(changed), key=repr) == sorted(wanted, key=repr)
    except BadInput:
        is_same = False
    if not is_same or divided(changed).body != divided(content).body:
        raise BadInput(1, "its front matter cannot be changed safely; write one key a line")
    return changed


def _located(content: bytes) -> tuple[str, Extent]:
    text = printable(decode(content)).lstrip("\ufeff\u200b")
    return text, locate(text)


def _as_data(node: yaml.Node) -> Any:
    if isinstance(node, yaml.MappingNode):
        return [(_as_data(key), _as_data(value)) for key, value in node.value]
    return list(map(_as_data, node.value)) if isinstance(node, yaml.SequenceNode) else node.value


def _with_keys(content: bytes, keys: Mapping[str, Value]) -> bytes:
    text, extent = _located(content)
    file = divided(content)
    first_line = next(iter(file.header + file.body), "")
    ending = first_line[len(first_line.rstrip("\r\n")) :] or "\n"
    is_braced = bool(re.match(r"\s*(?:#.*\s*)*\{", text[extent.start : extent.end]))
    if not file.header:
        header = _in_block([f"---{ending}"] * 2, [], keys, ending)
    elif extent.language == "yaml" and not is_braced:
        header = _in_block(file.header, read_front_matter(text, extent).pairs, keys, ending)
    else:
        opening = text.count("\n", 0, extent.start)
        inner = _in_place("".join(file.header[opening:]), keys, is_braced, ending)
        header = [*file.header[:opening], inner]
    return file._replace(header=header).joined()


def _in_block(
    lines: list[str],
    pairs: Sequence[tuple[yaml.Node, yaml.Node]],
    keys: Mapping[str, Value],
    ending: str,
) -> list[str]:
    """YAML with a key on each line. The parser says on which line each key starts."""
    starts = {key.start_mark.line - 1: key_name(str(key.value)) for key, _ in pairs}
    indent = " " * pairs[0][0].start_mark.column if pairs else ""
    kept, key = [], ""
    for number, line in enumerate(lines[:-1]):
        key = starts.get(number, key)
        if key not in keys or line.lstrip().startswith("#") or not line.strip():
            kept.append(line)
    for key, value in keys.items():
        written = scalar(value) if isinstance(value, str) else flow_list(value)
        kept.append(f"{indent}{key}: {written}{ending}")
    return [*kept, lines[-1]]


def _in_place(header: str, keys: Mapping[str, Value], is_braced: bool, ending: str) -> str:
    """TOML, JSON, or YAML between braces: a JSON value suits them all."""
    for key, value in keys.items():
        written = json.dumps(value, ensure_ascii=False)
        start = r"(?<=[{,\s])" if is_braced else "^[ \t]*"
        name = key.replace("_", "[ _-]")
        given = re.search(
            rf"""{start}["']?{name}["']? *[:=] *({_WRITTEN_VALUE})""", header, re.I | re.M
        )
        if given:
            header = header[: given.start(1)] + written + header[given.end(1) :]
        elif is_braced:
            header = header.replace("{", f'{{"{key}": {written}, ', 1)
        else:
            header = f"{key} = {written}{ending}{header}"
    return header
