"""Run what a student typed. The terminal's child process and the site's Python both load this
file, so it imports nothing of glossgraph.
"""

import ast
import contextlib
import io
import sys
import traceback
from typing import Any

_FILE = "<yours>"
_LONGEST_ERROR = 500


class _TooMuchOutput(BaseException):
    """Not an Exception, so that the student's own handlers do not swallow it."""


class _Outputs(io.TextIOBase):
    """In order, each one of {"text": …}, {"plots": […]} and {"error": …, "line": …}."""

    def __init__(self, limit: int) -> None:
        self.items: list[dict[str, Any]] = []
        self._limit = self._room = limit

    def write(self, text: str) -> int:
        if not self.items or "text" not in self.items[-1]:
            self.items.append({"text": ""})
        self.items[-1]["text"] += text[: self._room]
        if len(text) > self._room:
            self._room = 0
            raise _TooMuchOutput(f"it printed more than {self._limit:,} characters")
        self._room -= len(text)
        return len(text)

    def show(self, value: object) -> None:
        plots = value if isinstance(value, list) else [value]
        if plots and all(isinstance(each, dict) and "series" in each for each in plots):
            self.items.append({"plots": plots})
        elif value is not None:
            self.write(f"{value!r}\n")


def run(source: str, limit: int, earlier: str = "") -> list[dict[str, Any]]:
    """Each expression prints as at a prompt. `earlier` is run first, and prints nothing."""
    names: dict[str, Any] = {"__name__": "__main__"}
    outputs = _Outputs(limit)
    for text, shown in ((earlier, _Outputs(limit)), (source, outputs)):
        try:
            _execute(text, names, shown)
        except (Exception, SystemExit, _TooMuchOutput) as error:
            where = "" if shown is outputs else "In an example above: "
            line = _line_of(error) if shown is outputs else None
            outputs.items.append({"error": where + _described(error), "line": line})
            break
    return outputs.items


def _execute(source: str, names: dict[str, Any], outputs: _Outputs) -> None:
    usual_hook, sys.displayhook = sys.displayhook, outputs.show
    stream: Any = outputs
    try:
        with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
            for statement in ast.parse(source, _FILE).body:
                exec(compile(ast.Interactive([statement]), _FILE, "single"), names)
    finally:
        sys.displayhook = usual_hook


def _described(error: BaseException) -> str:
    if isinstance(error, _TooMuchOutput):
        return f"Stopped: {error}."
    said = traceback.format_exception_only(error)
    # A syntax error's first lines only draw the student's own line again.
    return next(each for each in said if not each.startswith(" ")).strip()[:_LONGEST_ERROR]


def _line_of(error: BaseException) -> int | None:
    """The last of the student's own lines that it passed through."""
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == _FILE]
    return lines[-1] if lines else None
