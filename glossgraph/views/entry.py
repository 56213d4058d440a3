"""An entry, alone or beside another."""

from glossgraph.glossary import Comparison
from glossgraph.markup.terminal import Line, Span, Terminal, columns, indent, styled, wrap
from glossgraph.markup.tree import is_web_address, paragraph
from glossgraph.model import LINK_LABELS, Entry, Link, Node, by_kind, counted, topic_title
from glossgraph.source.definition import find_definition
from glossgraph.source.names import fold
from glossgraph.views.pieces import Mastery, link_list, said, section

# A hub may have thousands; `related` lists them all.
_MOST_LINKS_OF_A_KIND = 200


def heading(entry: Entry, width: int) -> list[Line]:
    facts = [topic_title(entry.topic)] if entry.topic else []
    facts += [tag for tag in entry.tags if fold(tag) != fold(entry.topic)]
    if entry.draft:
        facts.append("draft")
    if aliases := [alias for alias in entry.aliases if alias != entry.title]:
        facts.append("also: " + ", ".join(aliases))
    lines = wrap(said(entry.title, "title"), width)
    return lines + (wrap(said(" · ".join(facts), "muted"), width) if facts else [])


def body(entry: Entry, width: int, colour: bool = True) -> list[Line]:
    lines = Terminal(entry.targets.get, colour).lines(entry.blocks, width)
    return [*heading(entry, width), [], *(lines or [[styled("Not written yet.", "muted")]])]


def connections(entry: Entry, width: int, mastery: Mastery | None = None) -> list[Line]:
    """The links by kind, the sources, and where the code is."""
    lines: list[Line] = []
    for kind, links in by_kind(entry.links).items():
        listed = link_list(links[:_MOST_LINKS_OF_A_KIND], width, mastery)
        if more := len(links[_MOST_LINKS_OF_A_KIND:]):
            listed.append([styled(f"  and {counted(more, 'more link')}", "muted")])
        lines += section(LINK_LABELS[kind], listed)
    sources = []
    for title, url in entry.references:
        if is_web_address(url):
            sources += link_list(
                [Link("", url, title.replace(url, "").strip() or url, "", True)], width
            )
        else:
            sources += indent(wrap(said(title or url), width - 2), styled("• ", "muted"))
    lines += section("Sources", sources)
    return lines + section("Code", wrap([styled(entry.code, "code")], width) if entry.code else [])


def comparison(compared: Comparison, width: int) -> list[Line]:
    first, second, between, shared = compared
    lines: list[Line] = []
    for kind, links in by_kind(between).items():
        relation = f"{first.title} · {LINK_LABELS[kind].lower()} · {second.title}"
        lines += wrap(said(relation, "heading"), width)
        lines += [*(wrap(said(links[0].reason), width) if links[0].reason else []), []]
    half = (width - 3) // 2
    for part in (heading, _definition, _rest):
        sides = [[*part(entry, half), []] for entry in (first, second)]
        lines += columns(sides, [half, half], " │ ")
    both = [Link("", term.id, term.title) for term in shared]
    return lines + section("Both link to", link_list(both, width))


def _definition(entry: Entry, width: int) -> list[Line]:
    return Terminal().lines([paragraph(*find_definition(entry.blocks))], width)


def _rest(entry: Entry, width: int) -> list[Line]:
    """What follows the definition, short of the first heading."""
    blocks: list[Node] = []
    for block in entry.blocks[1:]:
        if block[0] == "heading":
            break
        blocks.append(block)
    return Terminal(entry.targets.get).lines(blocks, width) or [[Span("")]]
