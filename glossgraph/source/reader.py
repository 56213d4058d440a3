"""One file to one entry."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from glossgraph.errors import BadInput
from glossgraph.markup.inlines import Mark
from glossgraph.markup.maths.mathml import BadFormula, to_mathml
from glossgraph.markup.maths.tex import NO_MACROS, Macros, TexReader
from glossgraph.markup.parser import Document, parse
from glossgraph.markup.tree import paragraph, phrase, plain, printable, text
from glossgraph.model import Nodes, Publication, WrittenQuestion
from glossgraph.source import exam_section, publishing
from glossgraph.source.definition import as_definition, find_definition, is_title
from glossgraph.source.files import decode
from glossgraph.source.front_matter import Extent, locate, read_front_matter
from glossgraph.source.header import Fields, Header, WrittenLink, read_header, take_properties
from glossgraph.source.names import Naming, composed, fold, page_path
from glossgraph.source.questions import take_questions

# A tag may start with a digit, but is not a number.
_TAG = r"#(?!\d+(?![\w/-]))\w[\w/-]*"
_TAG_LINE = re.compile(rf"^(?:[Tt]ags?: *)?(?:{_TAG}(?:,? +|$))++$\n?", re.M)
_MYST_SIGNS = re.compile(r"(?:```|:::)\{|\{\w+\}`|^\([\w-]+\)=|^(?:jupytext|kernelspec):", re.M)
# Quarto's option for every cell of a page.
_CELLS_HIDDEN = re.compile(r"[\s{](?:echo|include): *false")
# The opening fence of a cell, unless the cell's own options ask to show it.
_CELL_OPENING = re.compile(r"^( *```+\{\w+)(?=.*\n(?!(?:#\|.*\n)*#\| *echo: *true))", re.M)
# As in ../terms/x, /old-name, terms/x/ and x.html.
_PAGE_ADDRESS = re.compile(r"\.{0,2}/\S+/\S*|/\S+-\S+|\S+/|\S+\.html")
_STRAY_MARK = "this looks like front matter; move it between two lines of --- at the very top"


class Fault(NamedTuple):
    """`unshown` names what the published entry goes without: a formula, a template tag."""

    line: int
    severity: str
    message: str
    unshown: str = ""


class ReadEntry(NamedTuple):
    naming: Naming
    definition: Nodes
    tags: list[str]
    topic: str
    publication: Publication
    formula: str
    skip_questions: Sequence[str]
    words: str
    # The fields of `Entry` that only its own page needs, and the lines that `check` points to.
    document: dict[str, Any]
    links: list[WrittenLink]
    images: list[Mark]
    faults: list[Fault]


def read_entry(path: str, content: bytes, macros: Macros = NO_MACROS) -> ReadEntry | None:
    """None for a file that another program keeps as markdown. Raises BadInput if it is unusable."""
    source = printable(decode(content)).lstrip("\ufeff\u200b")  # Unseen, and left by pasting.
    extent = locate(source)
    front = read_front_matter(source, extent)
    if any(key.value == "excalidraw-plugin" for key, _ in front.pairs):
        return None
    document, exam = _read_body(source, extent, macros)
    property_pairs, other_properties = take_properties(document.properties)
    header = read_header(front._replace(pairs=front.pairs + property_pairs))
    fields = header.fields
    if fields.redirect_to and not document.blocks:
        document = _pointer_to(fields.redirect_to, header.lines["redirect_to"])
    marks = document.marks
    given_title = _with_macros(fields.title, header.lines.get("title", 1), macros, marks)
    links = [
        link._replace(reason=_with_macros(link.reason, link.line, macros, marks))
        for link in header.links
    ]

    tags = _without_hashes(fields.tags + _take_tags(document))
    doubts = list(_doubts(header, document))
    # The title's heading may hold a private tag, so it is taken out only after this.
    publication = _publication(header.publication, doubts, tags, document)
    title = _take_title(given_title, document, page_path(path).rpartition("/")[2])
    publication = _unless_titled_as_exam(publication, title)

    blocks, questions, bad_questions = take_questions(document.blocks, document.block_lines)
    definition = find_definition(blocks) or as_definition(phrase(fields.description))
    if not blocks and definition:
        blocks.append(paragraph(*definition))
    blocks += [*other_properties, *document.footnotes]
    asked = [node for question in questions for node in (*question.prompt, *question.explanation)]
    words = plain(blocks + asked)

    faults = [Fault(line, "warning", message) for line, message in header.warnings]
    faults += _question_faults(bad_questions)
    faults += [*doubts, *_unshown(marks), *_percent_lines(document, source), *exam.faults]
    aliases, addresses = _aliases_and_addresses(fields)
    return ReadEntry(
        naming=Naming(path, fields.id, title, aliases, fields.former_ids, addresses),
        definition=definition,
        tags=tags,
        topic=tags[0] if tags else _top_folder(path),
        publication=publication,
        formula=next((value for kind, value, _ in blocks if kind == "display"), ""),
        skip_questions=fields.skip_questions,
        words=words,
        document={
            "body": document.source.strip("\n"),
            "blocks": blocks,
            "example": "\n".join(mark.value for mark in marks if mark.kind == "pycon"),
            "code": fields.code,
            "figure": fields.figure,
            "exercise": fields.exercise,
            "questions": questions,
            "exam questions": exam.questions,
            "exam links": exam.links,
            "references": fields.references,
            "embeds": [(mark.value, mark.line) for mark in marks if mark.kind == "embed"],
            "lines": header.lines,
        },
        links=links + _mentions(marks),
        images=[mark for mark in marks if mark.kind == "image"],
        faults=faults,
    )


class _Exam(NamedTuple):
    questions: list[WrittenQuestion]
    faults: list[Fault]
    links: list[Mark]


def _read_body(source: str, extent: Extent, macros: Macros) -> tuple[Document, _Exam]:
    """What students may see, and apart from it the exam questions."""
    first_line = source.count("\n", 0, extent.body_start) + 1
    body = composed(source[extent.body_start :])
    if _CELLS_HIDDEN.search(source, extent.start, extent.end):
        body = _CELL_OPENING.sub(r"\1 .hidden", body)
    document = parse(body, first_line, macros)
    if exam_section.MENTIONED.search(body) and not document.doubt:
        return _without_exam(body, document, first_line, macros)
    return document, _Exam([], [], [])


def _without_exam(
    body: str, whole: Document, first_line: int, macros: Macros
) -> tuple[Document, _Exam]:
    public, sections, doubt = exam_section.parted(body, whole, first_line)
    exam = _Exam([], [], [])
    for section in sections:
        _, questions, faults = take_questions(section.blocks, section.lines)
        exam.questions.extend(questions)
        exam.faults.extend(_question_faults(faults))
        exam.faults.extend(_unshown(section.marks))
        exam.links.extend(each for each in section.marks if each.kind in ("ref", "embed", "image"))
    document = parse(public, first_line, macros)
    return document._replace(doubt=doubt or document.doubt), exam


def _question_faults(errors: Sequence[BadInput]) -> list[Fault]:
    return [Fault(error.line, "error", str(error), "question") for error in errors]


def _pointer_to(target: str, line: int) -> Document:
    label = page_path(target).rpartition("/")[2].replace("-", " ")
    return parse(f"See [[{target}|{label}]].", line)


def _top_folder(path: str) -> str:
    folders = page_path(path).rpartition("/")[0]
    return folders.partition("/")[0]


def _with_macros(words: str, line: int, macros: Macros, marks: list[Mark]) -> str:
    """A title or reason with the course's macros written out. Its formulas join the `marks`."""
    if "$" not in words:
        return words
    tex = TexReader(macros)
    nodes = [
        (kind, tex.standing_alone(value), ()) if kind == "math" and macros else (kind, value, ())
        for kind, value, _ in phrase(words)
    ]
    marks += [Mark(kind, value, line) for kind, value, _ in nodes if kind == "math"]
    return plain(nodes)


def _mentions(marks: Sequence[Mark]) -> list[WrittenLink]:
    links: dict[str, WrittenLink] = {}
    for kind, target, line in marks:
        if kind in ("ref", "embed", "tag_ref") and not target.startswith("#"):
            # What a template tag means is a guess, so `check` needs to know of it.
            label = "template tag" if kind == "tag_ref" else ""
            links.setdefault(target, WrittenLink("mentions", target, label, "", line))
    return list(links.values())


def _without_hashes(tags: Sequence[str]) -> list[str]:
    bare = (tag.lstrip("#") for tag in tags)
    return list(dict.fromkeys(filter(None, bare)))


def _take_tags(document: Document) -> list[str]:
    """Obsidian's tags, from the lines that hold nothing else."""
    tags: list[str] = []
    for index, (kind, _, children) in reversed(list(enumerate(document.blocks))):
        if kind != "paragraph" or len(children) > 1 or children[0][0] != "text":
            continue
        if "#" in (words := children[0][1]) and (lines := _TAG_LINE.findall(words)):
            tags[:0] = re.findall(_TAG, "".join(lines))
            document.blocks[index] = paragraph(text(rest := _TAG_LINE.sub("", words).strip()))
            if not rest:
                del document.blocks[index], document.block_lines[index]
    return tags


def _take_title(given: str, document: Document, file_name: str) -> str:
    """The title, removing a leading heading from the blocks if that is what it repeats."""
    blocks = document.blocks
    if blocks and blocks[0][0] == "heading":
        heading = " ".join(plain(blocks[0][2]).split())
        if fold(heading) == fold(given) if given else is_title(blocks[0], blocks[1:], file_name):
            del blocks[0], document.block_lines[0]
            return given or heading
    return given or file_name


def _aliases_and_addresses(fields: Fields) -> tuple[list[str], list[str]]:
    """Hugo and Obsidian Publish list a page's former addresses among its aliases."""
    addresses = [each for each in (fields.slug, fields.url, fields.permalink) if each.strip("/")]
    aliases: list[str] = []
    for alias in dict.fromkeys(filter(None, fields.aliases)):
        is_path = _PAGE_ADDRESS.fullmatch(alias)
        is_former_note = fields.permalink and "/" in alias and not alias.isupper()
        (addresses if is_path or is_former_note else aliases).append(alias)
    return aliases, addresses + fields.redirect_from


def _doubts(header: Header, document: Document) -> Iterator[Fault]:
    """Whatever leaves it unclear what the author meant to keep private."""
    for doubt in (*header.doubts, document.doubt):
        if doubt:
            yield Fault(doubt.line, "error", doubt.message)
    if publishing.has_stray_mark(document.source):
        for index, block in enumerate(document.blocks):
            # Front matter that is indented looks like code.
            is_code = block[0] == "fence" and (index > 0 or block[1] != "")
            if not is_code and publishing.has_stray_mark(_prose([block]) or plain([block])):
                yield Fault(document.block_lines[index], "error", _STRAY_MARK)


def _prose(nodes: Nodes) -> str:
    """The text without its code, and with each nested part on lines of its own."""
    parts = []
    for kind, value, children in nodes:
        if kind == "text":
            parts.append(value)
        elif kind == "code":
            parts.append("…")
        elif kind != "fence":
            parts.append(f"\n{_prose(children)}\n")
    return "".join(parts)


def _publication(
    marked: Publication, doubts: Sequence[Fault], tags: list[str], document: Document
) -> Publication:
    if doubts:
        return marked._replace(withheld="it is not clear what is private (see glossgraph check)")
    if marked.withheld or marked.is_cleared:
        return marked
    if re.search(r"#\w", document.source):
        tags = tags + re.findall(rf"(?<!\S){_TAG}", _prose(document.blocks))
    tag = publishing.private_tag(tags).lstrip("#")
    return marked._replace(withheld=f"tagged #{tag}") if tag else marked


def _unless_titled_as_exam(publication: Publication, title: str) -> Publication:
    is_settled = publication.is_cleared or publication.withheld
    if is_settled or not exam_section.MENTIONED.search(title):
        return publication
    return publication._replace(withheld="its title says that it holds exam questions")


def _unshown(marks: Sequence[Mark]) -> Iterator[Fault]:
    for kind, value, line in marks:
        if kind == "template":
            message = f"the template tag {value[:60]} cannot be expanded, so it is left out"
            yield Fault(line, "warning", message, "template tag")
        elif kind == "mermaid":
            yield Fault(line, "warning", "this Mermaid diagram shows as its code", "diagram")
        elif kind in ("math", "display"):
            try:
                to_mathml(value, kind == "display")
            except BadFormula as error:
                yield Fault(line, "error", f"this formula cannot be read: {error}", "formula")


def _percent_lines(document: Document, source: str) -> Iterator[Fault]:
    if document.percent_lines and not _MYST_SIGNS.search(source):
        message = "this line starts with %, so it is hidden as a comment; write \\% to show it"
        yield from (Fault(line, "warning", message, "line") for line in document.percent_lines)
