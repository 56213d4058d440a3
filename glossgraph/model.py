"""The plain values that every layer shares."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

# Parsed text: (kind, value, children). markup/tree.py lists the kinds.
Node: TypeAlias = tuple[str, str, Sequence["Node"]]
Nodes: TypeAlias = Sequence[Node]

# Each kind of link that can be written, and what it is called from the other end.
INVERSE = {
    "requires": "needed_for",
    "used_in": "uses",
    "contrast_with": "contrast_with",
    "also_see": "also_see",
    "mentions": "mentioned_in",
}

# In the order in which they are shown, the most telling first.
LINK_LABELS = {
    "requires": "Requires",
    "contrast_with": "Contrast with",
    "needed_for": "Needed for",
    "used_in": "Used in",
    "uses": "Uses",
    "also_see": "Also see",
    "mentions": "Mentions",
    "mentioned_in": "Mentioned in",
}

# On a map, these lie to an entry's left, and the rest to its right.
UPSTREAM = ("requires", "uses", "contrast_with", "mentioned_in")

# By its chance of a right answer, an entry is weak below the first and known from the second.
WEAK, KNOWN = 0.6, 0.8

# A written question's card is this prefix and the question's words.
WRITTEN = "written:"
# Among a term's parts: its first formula comes right after its definition.
DEFINING_FORMULA = "defining formula"


class Problem(NamedTuple):
    path: str
    line: int
    severity: Literal["error", "warning"]
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity}: {self.message}"


class Publication(NamedTuple):
    """What a note says about being published. Dates are ISO 8601, in UTC."""

    # Why it is a draft.
    withheld: str = ""
    # It is marked for publishing, as in a vault where no other note is meant to be.
    opts_in: bool = False
    # It says in so many words that it is no draft.
    is_cleared: bool = False
    opens: str = ""
    closes: str = ""


class Term(NamedTuple):
    """An entry in brief. Its title may hold `$maths$`; its summary is its definition as text."""

    id: str
    title: str
    summary: str
    tags: list[str]
    aliases: list[str]
    topic: str
    draft: bool
    path: str
    formula: str
    # The card of each of its written questions.
    written: list[str]
    skip_questions: list[str]
    # Which of code, figure, exercise, exam questions and a defining formula it has.
    parts: list[str]
    # The definition's nodes as JSON, unless it is plain text. Most are never looked at.
    packed_definition: str = ""

    @property
    def definition(self) -> Nodes:
        if self.packed_definition:
            nodes: Nodes = json.loads(self.packed_definition)
            return nodes
        return [("text", self.summary, ())] if self.summary else []

    @property
    def names(self) -> list[str]:
        return [self.title, *self.aliases]

    @property
    def own_formula(self) -> str:
        """A later formula that the author will not have asked about is a side remark."""
        is_own = DEFINING_FORMULA in self.parts or "formula" not in self.skip_questions
        return self.formula if is_own else ""

    def as_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("id", "title", "summary", "tags", "aliases")}


class Listed(NamedTuple):
    """All that a long list needs of an entry."""

    id: str
    title: str
    topic: str


class Place(NamedTuple):
    """Where an entry stands among the prerequisites."""

    # The length of the longest chain under it. Sorting by this gives an order of learning.
    depth: int = 0
    # How many entries build on it, directly or not.
    dependants: int = 0
    requires: Sequence[str] = ()
    # Its few closest prerequisites, direct or not.
    nearest: Sequence[str] = ()


class Edge(NamedTuple):
    """A link between two entries, as it was written."""

    source: str
    target: str
    kind: str
    reason: str


class Link(NamedTuple):
    """A link as seen from one entry. `target` is an id; when `external`, a URL or a file."""

    kind: str
    target: str
    title: str
    reason: str = ""
    external: bool = False

    def as_json(self) -> dict[str, object]:
        return {"kind": self.kind, "target": self.target, "reason": self.reason or None}


class WrittenLink(NamedTuple):
    """A link where it was written. `target` is None if it leads to no entry."""

    source: str
    path: str
    line: int
    kind: str
    written: str
    target: str | None
    label: str


class Spot(NamedTuple):
    """Something on a line of an entry."""

    path: str
    line: int
    what: str


class Mention(NamedTuple):
    """Some words in an entry that name another, and are not yet a link. Columns count from 0."""

    path: str
    line: int
    column: int
    words: str
    target: str


class Step(NamedTuple):
    """A link followed from `source`, `depth` links from where the walk began."""

    source: str
    link: Link
    depth: int

    def as_json(self) -> dict[str, object]:
        return {
            "source": self.source,
            **self.link.as_json(),
            "title": self.link.title,
            "depth": self.depth,
        }


class WrittenQuestion(NamedTuple):
    """A question from an entry's Questions section; self-graded when it has no options."""

    card: str
    prompt: Nodes
    options: list[Nodes]
    right: int
    explanation: Nodes


class Entry(NamedTuple):
    """A whole entry."""

    id: str
    title: str
    summary: str
    tags: list[str]
    aliases: list[str]
    topic: str
    draft: bool
    path: str
    former_ids: list[str]
    body: str
    blocks: Nodes
    example: str
    code: str | None
    figure: str | None
    exercise: str | None
    questions: list[WrittenQuestion]
    references: list[tuple[str, str]]
    links: list[Link]
    # Each link in the body, as written, and the id that it leads to.
    targets: Mapping[str, str]
    # The entries of which its blocks show a part.
    embedded: Sequence[str]
    exam_questions: Sequence[WrittenQuestion] = ()
    # The links and images in those, which are no part of the graph.
    exam_links: Sequence[WrittenLink] = ()

    def as_json(self) -> dict[str, object]:
        keys = ("id", "title", "summary", "tags", "aliases", "body", "code")
        links = [link.as_json() for link in self.links]
        return {key: getattr(self, key) for key in keys} | {"links": links}


class Series(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    kind: Literal["line", "points", "bars", "heatmap", "arrows", "text", "boxes"] = "line"
    label: str = ""
    z: Sequence[Sequence[float]] = ()
    # What is written at each point of `text` and `boxes`.
    text: Sequence[str] = ()


class Plot(NamedTuple):
    series: Sequence[Series]
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    x_scale: Literal["linear", "log"] = "linear"
    y_scale: Literal["linear", "log"] = "linear"
    equal_axes: bool = False
    # A diagram has none: its coordinates only say where things stand.
    axes: bool = True


class Mistake(NamedTuple):
    """The answer that a usual wrong method gives, and what went wrong."""

    answer: float
    why: str


class Exercise(NamedTuple):
    prompt: str
    answer: float
    solution: str = ""
    tolerance: float | None = None
    mistakes: Sequence[Mistake] = ()

    def margin(self, value: float) -> float:
        """How far from a value an answer may be, and still be taken for it."""
        if self.tolerance is not None:
            return self.tolerance
        # One per cent; but two decimals are enough wherever they hold two figures.
        return max(abs(value) * 0.01, 0.005 if abs(value) >= 0.1 else 0)

    def passes_a_mistake(self) -> bool:
        """Might a wrong method be marked right, once its result is rounded?"""
        return any(
            abs(mistake.answer - self.answer)
            <= self.margin(self.answer) + self.margin(mistake.answer) + 1e-9
            for mistake in self.mistakes
        )


def by_kind(links: Sequence[Link]) -> dict[str, list[Link]]:
    """Group links for reading: a mention is left out where a better link says as much."""
    groups: dict[str, list[Link]] = {}
    shown = set()
    for link in links:
        if not (link.kind.startswith("mention") and link.target in shown):
            groups.setdefault(link.kind, []).append(link)
            shown.add(link.target)
    return groups


def topic_title(topic: str) -> str:
    words = topic.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:] if words else "General"


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(names: Sequence[str]) -> list[str]:
    """A lone name is a list of one, not of its letters."""
    return [names] if isinstance(names, str) else list(names)


def natural(name: str) -> list[tuple[int, str]]:
    """A key that sorts week 2 before week 10."""
    parts = re.findall(r"\d+|\D+", name.casefold())
    return [(len(part) * part.isdecimal(), part) for part in parts]
