"""Marks that bear on other notes than the one that they are in."""

import contextlib
import os
import re
from fnmatch import fnmatch
from pathlib import Path

from glossgraph.errors import BadInput, GlossgraphError
from glossgraph.source.files import PRIVATE_FOLDERS, read_bytes

# Where Hugo, Quarto and MkDocs keep the front matter of a whole folder.
_SHARED_FRONT_MATTER = ("_index.md", "_metadata.yml", "_metadata.yaml", ".meta.yml")
_IS = r"""["']? *[:=] *["']?"""
_HIDING_SETTINGS = (
    rf"(?:draft|private|headless){_IS}(?:true|yes)",
    rf"(?:published|publish){_IS}(?:false|no)",
    rf"render{_IS}never",
)
_HIDES = re.compile(
    rf"""^[\s"'-]*(?:cascade\.)?(?:{"|".join(_HIDING_SETTINGS)})""".encode(), re.I | re.M
)
_OPTS_IN = re.compile(rb"""(?:publish|share|public)["']? *[:=]+ *["']?(?:true|yes)""", re.I)


def folder_mark(root: Path, folder: str) -> str:
    """Why every note in a folder is a draft, if it is."""
    if folder.rpartition("/")[2].lower() in PRIVATE_FOLDERS:
        return f"the folder is called {folder.rpartition('/')[2]}"
    for path in (f"{folder}/{name}".lstrip("/") for name in _SHARED_FRONT_MATTER):
        with contextlib.suppress(BadInput):
            if os.path.exists(root / path) and _HIDES.search(read_bytes(root, path)):
                return f"{path} marks the whole folder"
    return ""


def seems_to_opt_in(content: bytes) -> bool:
    """For a file that cannot be read as an entry."""
    return bool(_OPTS_IN.search(content.replace(b"\0", b"")))


def site_marks(root: Path) -> list[tuple[str, str]]:
    """The patterns that a Quarto, MkDocs or Jekyll site keeps back, each with where it says so.

    The glossary may be the site's own folder, or one a level or two within it.
    """
    marks = []
    for folder in [root, *root.parents[:2]]:
        for name in ("_quarto.yml", "mkdocs.yml", "_config.yml"):
            if (folder / name).is_file():
                within = f"{root.relative_to(folder).as_posix()}/"
                patterns = _kept_back(folder / name)
                marks += [(each.strip("/").removeprefix(within), name) for each in patterns]
    # A site that keeps the whole folder back has left it for us to publish.
    return [(pattern, name) for pattern, name in marks if not root.match(pattern or "*")]


def matches(path: str, pattern: str) -> bool:
    """As these tools match: a file or a folder, at any depth."""
    pattern = pattern.replace("**/", "").removeprefix("./")
    return any(fnmatch(f"/{path}/", f"*/{pattern}{ending}") for ending in ("/", "/*"))


def _kept_back(file: Path) -> list[str]:
    import yaml

    try:
        settings = yaml.load(file.read_bytes(), Loader=yaml.CBaseLoader) or {}
        listed = [
            *(settings.get(site, {}).get("drafts", []) for site in ("website", "book")),
            *(settings.get(key, "").splitlines() for key in ("draft_docs", "exclude_docs")),
            settings.get("exclude", []),
            [each[1:] for each in settings.get("project", {}).get("render", []) if each[0] == "!"],
            [
                default["scope"].get("path", "")
                for default in settings.get("defaults", [])
                if _HIDES.search(yaml.dump(default.get("values", {})).encode())
            ],
        ]
        patterns = (each.partition(" #")[0].strip() for group in listed for each in _as_list(group))
        return [each for each in patterns if each[:1] not in ("", "#", "!")]
    except (yaml.YAMLError, AttributeError, LookupError, TypeError):
        raise GlossgraphError(
            f"{file} cannot be read, so it is not known which pages it keeps back. Mend or move it."
        ) from None


def _as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
