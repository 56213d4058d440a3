"""A Moodle question bank in the GIFT format."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from glossgraph.export.edition import Edition
from glossgraph.export.mathjax import portable_html
from glossgraph.files import replacing
from glossgraph.markup.html import Html
from glossgraph.markup.terminal import spoken
from glossgraph.model import Term, topic_title
from glossgraph.quiz.feedback import difference
from glossgraph.quiz.masking import all_names
from glossgraph.quiz.question import Question

_KINDS = ("choice", "formula", "contrast", "typed", "written", "calculation")


def write_gift(edition: Edition, file: Path, seed: int = 0) -> int:
    count = 0
    category = None
    with replacing(file) as partial, partial.open("w", encoding="utf-8", newline="\n") as stream:
        for term in sorted(edition.terms(), key=lambda each: each.topic):
            if term.topic != category:
                category = term.topic
                names = (edition.glossary.settings.title, topic_title(category))
                path = "/".join(" ".join(name.replace("/", "-").split()) for name in names)
                stream.write(f"$CATEGORY: {path}\n\n")
            entry = edition.entry(term.id)
            html = portable_html(edition, entry, _inlined)
            for question in edition.questions(entry, seed, _KINDS):
                if not question.self_graded:
                    count += 1
                    name = _escaped(f"{term.id} ({question.kind})")
                    stream.write(f"::{name}::{_html(html.render(question.blocks))} {{\n")
                    stream.writelines(
                        f"{line}\n" for line in _answers(edition, term, question, html)
                    )
                    stream.write(
                        f"####{_html(html.render(question.explanation) or '<p></p>')}\n}}\n\n"
                    )
    return count


def _answers(edition: Edition, term: Term, question: Question, html: Html) -> Iterator[str]:
    if question.number is not None:
        yield f"#{_decimal(question.number)}:{_decimal(question.tolerance)}"
    elif question.choices:
        for index, choice in enumerate(question.choices):
            is_right = choice == question.answer
            other = (
                question.choice_entries[index] if question.choice_entries and not is_right else ""
            )
            why = f" #{_html(html.render(difference(edition, term.id, other)))}" if other else ""
            option = _html(html.render(question.shown_choices[index]))
            yield f"{'=' if is_right else '~'}{option}{why}"
    else:
        for name in dict.fromkeys(map(spoken, all_names(term))):
            # To Moodle, * is a wildcard and -> makes a matching question. The weight stops a
            # name that starts with % or [ being read as one, or as a format.
            yield "=%100%" + _escaped(name).replace("*", "\\\\*").replace("->", "→")


def _inlined(image: Path) -> str:
    """A GIFT file cannot have others beside it, so an image goes within its own address."""
    kind = mimetypes.guess_type(image.name)[0] or "image/png"
    return f"data:{kind};base64,{base64.b64encode(image.read_bytes()).decode()}"


def _escaped(words: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", words).replace("\n", "\\n")


def _html(markup: str) -> str:
    return "[html]" + _escaped(markup)


def _decimal(number: float) -> str:
    return f"{Decimal(f'{number:.10g}'):f}"
