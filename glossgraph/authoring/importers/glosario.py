"""The Carpentries' Glosario: a YAML list of slugs, with a term and definition by language."""

import yaml

from glossgraph.authoring.importers.found import Found, Reading
from glossgraph.errors import BadInput
from glossgraph.source.front_matter import compose


def read_glosario(source: str, language: str) -> Reading:
    reading = Reading(f"Glosario's YAML in “{language}”")
    root = compose(source, 1)
    if not isinstance(root, yaml.SequenceNode):
        raise BadInput(1, "Glosario's YAML is a list, each item starting “- slug: name”")
    languages = set()
    for item in root.value:
        line, fields = item.start_mark.line + 1, _fields(item)
        slug, wording = _text(fields.get("slug")), _fields(fields.get(language))
        languages |= {key for key, value in fields.items() if "term" in _fields(value)}
        if not (term := _text(wording.get("term"))):
            reading.notes.append((line, f"skipped “{slug}”, which has no term in “{language}”"))
            continue
        references = [*_items(fields.get("ref")), *_items(wording.get("ref"))]
        links = [("also_see", f"[{each}](#{each})") for each in map(_text, references) if each]
        aliases = [_text(wording.get("acronym"))]
        reading.terms.append(
            Found(line, term, _text(wording.get("def")), aliases, [], [slug], links)
        )
    if not reading.terms:
        offered = ", ".join(sorted(languages)) or "none"
        raise BadInput(1, f"no term is in “{language}”; choose with --language from: {offered}")
    return reading


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return (
        {_text(key): value for key, value in node.value}
        if isinstance(node, yaml.MappingNode)
        else {}
    )


def _items(node: yaml.Node | None) -> list[yaml.Node | None]:
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.Node | None) -> str:
    return str(node.value).strip() if isinstance(node, yaml.ScalarNode) else ""
