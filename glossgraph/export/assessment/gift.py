"""A Moodle question bank in the GIFT format."""

import re
from collections.abc import Iterator
from pathlib import Path

from glossgraph.export.assessment.bank import Bank, decimal, inlined, typed_forms
from glossgraph.export.edition import Edition, Written
from glossgraph.export.mathjax import portable_html
from glossgraph.files import replacing
from glossgraph.markup.html import Html
from glossgraph.model import topic_title
from glossgraph.quiz.answers import Choice, Name, Number
from glossgraph.quiz.feedback import difference
from glossgraph.quiz.question import Question

_CATEGORY = r"\$CATEGORY: .*"
_HEAD, _ANSWER, _FEEDBACK = r"::.* \(\w+\)::\[html\].*", r"[=~#].*", r"####\[html\].*"
_BLOCK = re.compile(rf"{_CATEGORY}|{_HEAD} \{{\n(?:{_ANSWER}\n)+{_FEEDBACK}\n\}}")


def write_gift(edition: Edition, file: Path, seed: int) -> Written:
    total = 0
    category = None
    bank = Bank(edition)
    with replacing(file) as partial, partial.open("w", encoding="utf-8", newline="\n") as stream:
        for term in sorted(edition.terms(), key=lambda each: each.topic):
            if term.topic != category:
                category = term.topic
                names = (edition.settings.title, topic_title(category))
                path = "/".join(" ".join(name.replace("/", "-").split()) for name in names)
                stream.write(f"$CATEGORY: {path}\n\n")
            entry = edition.entry(term.id)
            html = portable_html(edition, entry, inlined)
            for question in bank.questions(entry, seed):
                if answers := list(_answers(edition, question, html)):
                    total += 1
                    name = _escaped(f"{term.id} ({question.kind})")
                    prompt = _html(html.render(question.blocks))
                    feedback = _html(html.render(question.explanation) or "<p></p>")
                    lines = [f"::{name}::{prompt} {{", *answers, f"####{feedback}", "}"]
                    stream.write("\n".join(lines) + "\n\n")
    return Written(total, bank.notes)


def is_gift_export(file: Path) -> bool:
    """Not if it holds one question or remark that we would not have written."""
    blocks = file.read_text("utf-8", "replace").strip().split("\n\n")
    return len(blocks) > 1 and blocks[0][:1] == "$" and all(map(_BLOCK.fullmatch, blocks))


def _answers(edition: Edition, question: Question, html: Html) -> Iterator[str]:
    """None for a question that students rate themselves."""
    match key := question.key:
        case Number():
            right = f"{decimal(key.value)}:{decimal(key.tolerance)}"
            yield f"#=%100%{right}" if key.traps else f"#{right}"
            for trap in key.traps:
                advice = _html(html.render(trap.why))
                yield f"=%0%{decimal(trap.value)}:{decimal(trap.tolerance)} #{advice}"
        case Choice():
            for place, option in enumerate(key.options):
                line = ("=" if place == key.right else "~") + _html(html.render(option.shown))
                if option.entry and place != key.right:
                    why = difference(edition, question.entry, option.entry)
                    line += f" #{_html(html.render(why))}"
                yield line
        case Name():
            for name in typed_forms(edition.term(key.entry)):
                # To Moodle, * is a wildcard and -> makes a matching question. The weight stops a
                # name that starts with % or [ being read as one, or as a format.
                yield "=%100%" + _escaped(name).replace("*", "\\\\*").replace("->", "→")


def _escaped(words: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", words).replace("\n", "\\n")


def _html(markup: str) -> str:
    return "[html]" + _escaped(markup)
