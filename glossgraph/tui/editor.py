"""Open a file in the user's own editor."""

import os
import shlex
import subprocess
from pathlib import Path


def command_for(editor: str, is_windows: bool = os.name == "nt") -> list[str]:
    """The program and its options. On Windows a backslash is part of a path, and no escape."""
    if os.path.isfile(editor):
        return [editor]
    if is_windows and editor.lower().endswith(".exe") and '"' not in editor:
        return [editor]  # A path under Program Files, given without quotation marks.
    return [word.strip('"') for word in shlex.split(editor, posix=not is_windows)]


def edit(file: Path) -> str:
    """Returns what went wrong, if anything did."""
    import shutil

    usual = ["notepad"] if os.name == "nt" else ["sensible-editor", "nano", "vi"]
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = (editor or "").strip() or next(filter(shutil.which, usual), usual[-1])
    try:
        program, *options = command_for(editor)
        failed = subprocess.call([shutil.which(program) or program, *options, file])
    except (OSError, ValueError) as error:
        return f"{editor} cannot be started: {error}. Set EDITOR to your editor."
    return f"{editor} ended with an error." if failed else ""
