"""A new glossary, and a new entry."""

import json
import re
import secrets
import shutil
from collections import Counter
from pathlib import Path

from glossgraph import locations
from glossgraph.authoring.entry_text import entry_text, id_for, settings_text
from glossgraph.errors import GlossgraphError
from glossgraph.files import write_whole
from glossgraph.glossary import Glossary
from glossgraph.markup.tree import printable
from glossgraph.model import topic_title
from glossgraph.picking import tagged
from glossgraph.runner.trust import set_trusted
from glossgraph.source.settings import read_settings

_PROMPT = "<!-- Define the concept here in a sentence or two, without using its name. -->"


def init(folder: Path, course: bool = False) -> None:
    """A small working glossary, or a copy of the bundled course. Either is trusted."""
    # Files that are there already would be trusted along with ours.
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise GlossgraphError(
            f"{folder} is not empty. Name a new folder; one with entries needs no init."
        )
    source = locations.shipped("content") if course else Path(__file__).with_name("starter")
    for file in source.rglob("*"):
        if file.suffix in (".md", ".py"):
            copy = folder / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Without its mode, since an installed bundle is read-only.
            shutil.copyfile(file, copy)
    write_settings(folder, read_settings(source).title if course else "")
    if course:
        _, start, units = (
            (source / locations.SETTINGS_FILE).read_text("utf-8").partition("[[unit]]")
        )
        with (folder / locations.SETTINGS_FILE).open("a", encoding="utf-8") as settings:
            settings.write(f"\n{start}{units}")
    set_trusted(folder.resolve(), True)


def add_workflow(folder: Path) -> Path:
    """GitHub's instructions for publishing the course."""
    file = folder / ".github" / "workflows" / "pages.yml"
    if file.exists():
        raise GlossgraphError(f"{file} is there already, and stays as it is.")
    workflow = Path(__file__).with_name("pages.yml").read_text("utf-8")
    write_whole(file, workflow.replace("@SOURCE@", installed_from()))
    return file


def installed_from() -> str:
    """The repository and commit, if pip installed glossgraph from one on the web."""
    from importlib.metadata import distribution

    origin = json.loads(distribution("glossgraph").read_text("direct_url.json") or "{}")
    address, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    return (
        f"git+{address}@{commit}" if commit and re.fullmatch(r"https://[\w./-]+", address) else ""
    )


def write_settings(folder: Path, title: str = "") -> None:
    """The id has a random part, so that two courses of one name do not share a history."""
    name = printable(folder.resolve().name)
    text = settings_text(title or topic_title(name), f"{id_for(name)}-{secrets.token_hex(3)}")
    write_whole(folder / locations.SETTINGS_FILE, text)


def new_entry(glossary: Glossary, title: str, tag: str | None = None) -> Path:
    glossary.require_editable()
    title = printable(" ".join(title.split()))
    if not title:
        raise GlossgraphError("An entry needs a title.")
    if taken := glossary.find(title) or glossary.find(id_for(title)):
        raise GlossgraphError(f"“{title}” already names {taken.path}.")
    peers = tagged(glossary.terms(), [tag] if tag else [])
    folders = Counter(Path(term.path).parent for term in peers)
    usual_folder = max(folders, key=folders.__getitem__, default=Path())
    file = glossary.root / usual_folder / f"{id_for(title)}.md"
    links: dict[str, list[tuple[str, str]]] = {
        kind: [] for kind in ("requires", "used_in", "also_see", "contrast_with")
    }
    with file.open("x", encoding="utf-8") as stream:
        stream.write(entry_text(title, _PROMPT, {"tags": [printable(tag)] if tag else []}, links))
    return file
