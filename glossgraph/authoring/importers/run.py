"""Import a file: choose its reader, link its terms, and write them without overwriting anything."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from glossgraph import limits
from glossgraph.authoring.importers import delimited, glosario, notebook, page, placing, sphinx
from glossgraph.authoring.importers.found import Options, Reading
from glossgraph.authoring.importers.linking import Linker
from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.markup.html_source import to_markdown
from glossgraph.markup.tree import is_web_address
from glossgraph.source.files import decode
from glossgraph.source.names import composed

_PAGES = (".md", ".markdown", ".qmd", ".rmd", ".mdx")
_TABLES = (".csv", ".tsv", ".tab", ".txt")
_SUFFIXES = (*_PAGES, ".ipynb", ".rst", ".html", ".htm", ".yml", ".yaml", *_TABLES, ".xlsx")
_ENCODING_FIX = "name its encoding, as in --encoding cp1252 or --encoding utf-16"


class Report(NamedTuple):
    format: str
    entries: int
    links: int
    notes: list[tuple[int, str]]
    changes: placing.Changes | None


def import_file(file: Path, folder: Path, options: Options, update: bool = False) -> Report:
    if options.base_url and not is_web_address(options.base_url):
        raise GlossgraphError(
            "--base-url must be a web address, such as https://example.org/book/."
        )
    if options.base_url and not re.search(r"/$|//.+/.*\.html?$", options.base_url):
        options = options._replace(base_url=options.base_url + "/")
    if file.stat().st_size > limits.IMPORT_BYTES:
        raise GlossgraphError(f"{file} is over {limits.IMPORT_BYTES >> 20} MB; split it.")
    try:
        reading = _read(file, options)
        if not reading.terms:
            raise BadInput(1, f"read as {reading.format}, it has no terms")
        linker = Linker(reading, file, options.base_url)
        files = {f"{entry_id}.md": linker.text(entry_id).encode() for entry_id in linker.terms}
        for term, content in zip(linker.terms.values(), files.values(), strict=True):
            if len(content) > limits.ENTRY_BYTES:
                raise BadInput(
                    term.line, f"“{term.title}” is over {limits.ENTRY_BYTES >> 10} KB; split it"
                )
    except BadInput as error:
        raise GlossgraphError(f"{file}:{error.line}: {error}.") from None
    files |= {f"images/{name}": content for name, content in reading.files.items()}
    changes = None
    if update:
        titles = {f"{entry_id}.md": term.title for entry_id, term in linker.terms.items()}
        changes = placing.update(folder, files, file.name, titles)
    else:
        placing.add(folder, files, file.name, reading.title)
    notes = sorted(set(reading.notes))
    return Report(reading.format, len(linker.terms), linker.links, notes, changes)


def _read(file: Path, options: Options) -> Reading:
    suffix = file.suffix.lower()
    if suffix not in _SUFFIXES:
        kind = f"{suffix} files" if suffix else "a file with no suffix"
        raise GlossgraphError(
            f"{file}: import does not read {kind}. Save or export it as one of: "
            f"{', '.join(_SUFFIXES)}."
        )
    if suffix == ".xlsx":
        from glossgraph.authoring.importers.workbook import read_workbook

        return read_workbook(file, options)
    try:
        encoding = codecs.lookup(options.encoding).name
        source = decode(
            file.read_bytes(), "utf-8-sig" if encoding == "utf-8" else encoding, _ENCODING_FIX
        )
    except LookupError:
        raise GlossgraphError(f"There is no text encoding called “{options.encoding}”.") from None
    source = composed(source)
    if suffix == ".ipynb":
        return notebook.read_notebook(source, options)
    if suffix in (".yml", ".yaml"):
        return glosario.read_glosario(source, options.language)
    if suffix == ".rst" or (suffix == ".txt" and ".. glossary::" in source):
        from glossgraph.authoring.importers.rst import read_rst

        return read_rst(source)
    if suffix in _TABLES:
        return delimited.read_delimited(source, options)
    if suffix not in _PAGES:
        source = to_markdown(source)
    return sphinx.read_myst(source) or page.read_page(source, options)
