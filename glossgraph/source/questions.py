"""An entry's Questions section: a heading for each question, then options or an answer."""

import re
import unicodedata

from glossgraph.errors import BadInput
from glossgraph.markup.tree import BODY_LEVEL, levels_of, option_text, paragraph, plain, text
from glossgraph.model import WRITTEN, Node, Nodes, WrittenQuestion


def take_questions(
    blocks: list[Node], lines: list[int]
) -> tuple[list[Node], list[WrittenQuestion], list[BadInput]]:
    """The blocks without their Questions section, its questions, and what is wrong with them."""
    levels = levels_of(blocks)
    start = _section_start(blocks, levels)
    if start is None:
        return blocks, [], []
    after = range(start + 1, len(blocks))
    end = next((index for index in after if levels[index] <= levels[start]), len(blocks))
    heads = [index for index in range(start + 1, end) if levels[index] < BODY_LEVEL]
    if not heads:
        message = f"no question is read here; write each as a {'#' * (levels[start] + 1)} heading"
        return blocks, [], [BadInput(lines[start], message)]
    questions: dict[str, WrittenQuestion] = {}
    faults = []
    for head, stop in zip(heads, [*heads[1:], end], strict=True):
        try:
            question = _question(blocks[head][2], blocks[head + 1 : stop], lines[head])
            if questions.setdefault(question.card, question) is not question:
                raise BadInput(lines[head], "this question is asked twice; reword or remove one")
        except BadInput as fault:
            faults.append(fault)
    introduction = blocks[start : heads[0]] if heads[0] > start + 1 else []
    return blocks[:start] + blocks[end:] + introduction, list(questions.values()), faults


def _section_start(blocks: Nodes, levels: list[int]) -> int | None:
    for index, (_, _, inlines) in enumerate(blocks):
        may_have_subheadings = levels[index] + 1 < BODY_LEVEL
        if may_have_subheadings and plain(inlines).strip(": ").lower() == "questions":
            return index
    return None


def _question(heading: Nodes, blocks: Nodes, line: int) -> WrittenQuestion:
    if not blocks or not plain(heading).strip():
        raise BadInput(
            line, "write the question in its heading, and its options or answer under it"
        )
    card, prompt = _card(heading), [paragraph(*heading)]
    start = next((index for index, block in enumerate(blocks) if _boxes(block)), None)
    if start is None:
        return WrittenQuestion(card, prompt, [], 0, blocks)
    boxes, items = _boxes(blocks[start]), blocks[start][2]
    if len(boxes) < len(items):
        raise BadInput(line, "start every option of this question with “- [ ]” or “- [x]”")
    if (ticked := boxes.count("x")) != 1:
        raise BadInput(line, f"mark exactly one option with [x]; this question has {ticked}")
    options = [_option(item[2]) for item in items]
    different = set(filter(None, map(option_text, options)))
    if len(different) != len(options) or not 2 <= len(options) <= 9:
        raise BadInput(line, "give this question two to nine options, all different")
    # A picture, a table or some code between the heading and the options is part of the question.
    prompt += blocks[:start]
    return WrittenQuestion(card, prompt, options, boxes.index("x"), blocks[start + 1 :])


def _boxes(block: Node) -> list[str]:
    firsts = (item[2][0] for item in block[2] if item[2]) if block[0] == "list" else ()
    return [inlines[0][1] for _, _, inlines in firsts if inlines and inlines[0][0] == "task"]


def _option(blocks: Nodes) -> Nodes:
    inlines: list[Node] = []
    for kind, value, children in blocks:
        if kind == "display":
            children = [("math", value, ())]
        elif kind != "paragraph":
            children = [("code" if kind == "fence" else "text", plain(children), ())]
        inlines += [text(" "), *(node for node in children if node[0] != "task")]
    return inlines[1:]


def _card(heading: Nodes) -> str:
    """Histories and Anki notes are kept under this, so how it is worked out must never change."""
    words = _card_words(heading)
    bare = re.sub("[\u0300-\u036f'’‘ʼ`´]", "", unicodedata.normalize("NFKD", words).casefold())
    return WRITTEN + (re.sub(r"(?:[^\w+#*]|_)+", " ", bare).strip() or words.strip())


def _card_words(nodes: Nodes) -> str:
    parts = []
    for kind, value, children in nodes:
        if kind in ("text", "footnote"):
            parts.append(value)
        elif kind != "image":
            parts.append(_card_words(children) if children else plain([(kind, value, ())]))
    return "".join(parts)
