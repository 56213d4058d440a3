"""Say why an answer is right or wrong."""

from typing import NamedTuple

from glossgraph.markup.tree import paragraph, phrase, plain, strong, text
from glossgraph.model import LINK_LABELS, Node, Nodes, Term
from glossgraph.quiz.answers import AGAIN, Verdict
from glossgraph.quiz.question import Catalogue, Question


class Feedback(NamedTuple):
    question: Question
    given: str
    correct: bool
    # The other concept that a wrong answer named.
    confused_with: str | None
    blocks: Nodes
    # The answer was near, so it does not count, and the question is still waiting.
    try_again: bool = False

    @property
    def explanation(self) -> str:
        return plain(self.blocks).strip()


def definition(term: Term) -> Node:
    return paragraph(strong(term.title), text(": "), *term.definition)


def difference(catalogue: Catalogue, entry_id: str, other_id: str) -> list[Node]:
    """What the other concept is, and how the two differ or are related."""
    other = catalogue.term(other_id)
    defined = [definition(other)] if other.summary else []
    return defined + relation(catalogue, entry_id, other_id)


def relation(catalogue: Catalogue, entry_id: str, other_id: str) -> list[Node]:
    """The reason on a link between two entries; a contrast's, if there is one."""
    links = [link for link in catalogue.links(entry_id) if link.target == other_id and link.reason]
    if not links:
        return []
    link = next((each for each in links if each.kind == "contrast_with"), links[0])
    lead = f"{catalogue.term(entry_id).title} · {LINK_LABELS[link.kind].lower()} · {link.title}: "
    lead = "The difference: " if link.kind == "contrast_with" else lead
    return [paragraph(("em", "", phrase(lead)), *phrase(link.reason))]


def explain(catalogue: Catalogue, question: Question, verdict: Verdict) -> Feedback:
    blocks = list(question.explanation)
    if verdict.mistake:
        lead = paragraph(("em", "", [text("A usual mistake gives your answer:")]))
        blocks[:0] = [lead, ("quote", "", verdict.mistake)]
    if other := verdict.confused_with:
        # Both definitions and how the two differ, unless the explanation has said so already.
        wanted = [definition(catalogue.term(question.entry))]
        wanted += difference(catalogue, question.entry, other)
        said = [plain([block]) for block in blocks]
        blocks += [block for block in wanted if not plain([block]).endswith(tuple(said))]
    return Feedback(question, verdict.given, verdict.rating != AGAIN, other, blocks)


def ask_again(question: Question, given: str) -> Feedback:
    hint = paragraph(text("That is close, or too wide. Be more specific, and try once more."))
    return Feedback(question, given, False, None, [hint], try_again=True)
