"""HTML as markdown, through markdownify."""

import warnings
from typing import Any

from bs4 import MarkupResemblesLocatorWarning
from markdownify import MarkdownConverter

from glossgraph.errors import BadInput
from glossgraph.markup.syntax.private import OPENING


class _Converter(MarkdownConverter):
    def process_tag(self, node: Any, parent_tags: Any = None) -> str:
        attributes = "".join(
            f' {key}="{" ".join(value) if isinstance(value, list) else value}"'
            for key, value in node.attrs.items()
        )
        if node.name in ("head", "template") or OPENING.match(f"<{node.name}{attributes}>"):
            return ""
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]


def to_markdown(html: str) -> str:
    """What a browser would show. Stars and underscores are left alone, as they may be TeX."""
    converter = _Converter(
        heading_style="atx",
        bullets="-",
        sub_symbol="<sub>",
        sup_symbol="<sup>",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        keep_inline_images_in=["td", "th"],
    )
    # Python's HTML parser takes quadratic time over tags that never end.
    end = html.rfind(">") + 1
    html = html[:end] + html[end:].replace("<", "&lt;")
    try:
        with warnings.catch_warnings(action="ignore", category=MarkupResemblesLocatorWarning):
            return converter.convert(html).replace("\xa0", " ").strip()
    except RecursionError:
        raise BadInput(1, "this HTML is nested too deep to read; simplify it") from None
