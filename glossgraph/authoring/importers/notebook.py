"""A Jupyter notebook, as the page that its cells make."""

import base64
import json
import re

from glossgraph.authoring.importers.found import Options, Reading
from glossgraph.authoring.importers.page import read_page
from glossgraph.errors import BadInput
from glossgraph.markup.syntax.private import hides_cell

_HIDING_TAGS = {"remove-cell", "remove_cell", "remove-input", "remove_input"}


def read_notebook(source: str, options: Options) -> Reading:
    """Lines are counted through the cells' text, one after another."""
    parts, files, hidden = [], {}, []
    try:
        for number, cell in enumerate(json.loads(source)["cells"]):
            text = "".join(cell["source"])
            if tags := _HIDING_TAGS.intersection(cell.get("metadata", {}).get("tags", ())):
                hidden.append((1, f"skipped cell {number + 1}, which is tagged {min(tags)}"))
                continue
            if cell["cell_type"] == "code" and hides_cell("{python}", text):
                hidden.append((1, f"skipped cell {number + 1}, whose options hide it"))
                continue
            for name, formats in cell.get("attachments", {}).items():
                stored = f"cell-{number}-" + re.sub(r"[^\w.-]", "-", name)
                files[stored] = base64.b64decode("".join(next(iter(formats.values()))))
                text = text.replace(f"attachment:{name}", stored)
            if text.strip():
                parts.append(f"````python\n{text}\n````" if cell["cell_type"] == "code" else text)
    except json.JSONDecodeError as error:
        raise BadInput(
            error.lineno, f"this is not a notebook ({error.msg}); save it again"
        ) from None
    except (LookupError, TypeError, AttributeError, ValueError, StopIteration, RecursionError):
        raise BadInput(1, "this is not a Jupyter notebook of format 4; save it again") from None
    reading = read_page("\n\n".join(parts), options)
    reading.notes += hidden
    reading.format, reading.files = reading.format.replace("page", "notebook"), files
    return reading
