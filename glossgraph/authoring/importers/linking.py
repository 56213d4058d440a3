"""Give the terms ids, and turn the source's cross-references into links between entries."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urljoin

from glossgraph.authoring.entry_text import entry_text, id_for
from glossgraph.authoring.importers.chapters import take_chapters
from glossgraph.authoring.importers.closing_lines import LINK, read_items
from glossgraph.authoring.importers.found import Found, Reading
from glossgraph.markup.inlines import split_wikilink
from glossgraph.markup.prose import substitute
from glossgraph.markup.tree import is_web_address, printable
from glossgraph.model import LINK_LABELS
from glossgraph.quiz.grading import loose
from glossgraph.source.files import Attachments
from glossgraph.source.names import fold, parts_of

_ANY_LINK = re.compile(rf"!?(?:{LINK})")


class Linker:
    def __init__(self, reading: Reading, source: Path, base_url: str) -> None:
        """Links that lead to no term are taken to be relative to `base_url`, if there is one."""
        self._reading, self._source, self._base_url = reading, source, base_url
        self._attachments = Attachments(source.resolve().parent)
        self.links = 0
        self.terms: dict[str, Found] = {}
        self._give_ids()
        self._by_exact_name: dict[str, str] = {}
        self._by_loose_name: dict[str, str] = {}
        # Titles come first, so that they win over aliases.
        for entry_id, term in self.terms.items():
            self._add_names(entry_id, [term.title, *term.anchors])
        for entry_id, term in self.terms.items():
            self._add_names(entry_id, [*term.aliases, *parts_of(term.title)])
        self._names_with_commas = {name.casefold() for name in self._by_exact_name if "," in name}
        take_chapters(reading.terms, lambda name: bool(self._find(name)), bool(base_url))

    def _give_ids(self) -> None:
        titles: Counter[str] = Counter()
        for term in self._reading.terms:
            # Only case tells σ from Σ.
            key = term.title if len(term.title) < 3 else fold(term.title)
            titles[key] += 1
            if titles[key] > 1:
                term.anchors.append(f"{term.title}-{titles[key] - 1}")  # As GitHub numbers them.
                numbered = f"{term.title} ({titles[key]})"
                self._note(term, f"“{term.title}” is defined again; kept as “{numbered}”")
                term.title = numbered
            name, number = id_for(term.title), 1
            while (entry_id := f"{name}-{number}" if number > 1 else name) in self.terms:
                number += 1
            self.terms[entry_id] = term

    def _add_names(self, entry_id: str, names: list[str]) -> None:
        for name in names:
            self._by_exact_name.setdefault(name, entry_id)
            self._by_loose_name.setdefault(loose(name), entry_id)

    def text(self, entry_id: str) -> str:
        term = self.terms[entry_id]
        links: dict[str, list[tuple[str, str]]] = {}
        unlinked: dict[str, list[str]] = {}
        items = [
            (kind, item) for kind, text in term.links for item in read_items(text, self._is_term)
        ]
        for label, address in term.chapters:
            links.setdefault("used_in", []).append((f"[{label}]({self._on_web(address)})", ""))
            self.links += 1
        for kind, (written, reason, linked) in items:
            if not linked:
                unlinked.setdefault(kind, []).append(written)
                self._note(term, f"“{written}” is not another term here, so it stays as text")
                continue
            label, target = _label_and_target(written)
            found = self._find(target) or self._find(label)
            address = self._on_web(target) if target != label else target
            if is_web_address(address) and (kind == "used_in" or not found) and target[0] != "#":
                found = f"[{label}]({address})"
            if found and found != entry_id:
                links.setdefault(kind, []).append((found, reason))
                self.links += 1
            else:
                if target != label and not target.startswith("#"):
                    label += f" ({target})"
                unlinked.setdefault(kind, []).append(f"{label}: {reason}" if reason else label)
                self._note(term, f"“{label}” is not another term here, so it stays as text")
        body = term.body + "".join(
            f"\n\n{LINK_LABELS[kind]}: {', '.join(names)}" for kind, names in unlinked.items()
        )
        body = substitute(_ANY_LINK, lambda match: self._relinked(term, match[0]), body)
        return printable(
            entry_text(
                term.title, body, {"aliases": term.aliases, "tags": term.tags}, links, term.draft
            )
        )

    def _is_term(self, name: str) -> bool:
        # Loose matching ignores commas, and would take “Mean, square” for one name.
        return name.casefold() in self._names_with_commas if "," in name else bool(self._find(name))

    def _find(self, target: str) -> str | None:
        page, hash_sign, anchor = unquote(target).partition("#")
        name = anchor if hash_sign and anchor and page in ("", self._source.name) else target
        return self._by_exact_name.get(name) or self._by_loose_name.get(loose(name))

    def _relinked(self, term: Found, written: str) -> str:
        label, target = _label_and_target(written.removeprefix("!"))
        if is_web_address(target):
            return written
        if written.startswith("!"):
            return self._image(term, label, target) or written
        if found := self._find(target):
            self.links += 1
            if label == found:
                return f"[[{found}]]"
            return (
                f"[{label}]({found}.md)"
                if re.search(r"[|*_`\n]", label)
                else f"[[{found}|{label}]]"
            )
        if self._base_url and not written.startswith("[[") and not target.startswith("#"):
            return f"[{label}]({self._on_web(target)})"
        self._note(term, f"the link to “{target}” leads to no term here, so it stays as text")
        return label

    def _on_web(self, target: str) -> str:
        try:
            return urljoin(self._base_url, target).replace(" ", "%20")
        except ValueError:
            return target

    def _image(self, term: Found, label: str, target: str) -> str | None:
        name = target
        if file := self._attachments.find("", unquote(target)):
            name = "-".join(map(id_for, Path(unquote(target)).with_suffix("").parts)) + file.suffix
            self._reading.files[name] = file.read_bytes()
        if name not in self._reading.files and self._base_url:
            return f"![{label}]({self._on_web(target)})"
        if name not in self._reading.files:
            self._note(
                term, f"the image “{target}” is not beside the file; copy it into the glossary"
            )
            return None
        return f"![{label}](images/{name})"

    def _note(self, term: Found, message: str) -> None:
        self._reading.notes.append((term.line, message))


def _label_and_target(written: str) -> tuple[str, str]:
    if written.startswith("[[") and written.endswith("]]"):
        target, label = split_wikilink(written[2:-2])
        return label or target, target
    if link := re.fullmatch(
        r"\[([^\[\]]*)\]\(\s*(?:<([^<>]*)>|(.*?))(?: +\"[^\"]*\")?\s*\)", written, re.S
    ):
        return link[1], link[2] or link[3] or ""
    return written, written
