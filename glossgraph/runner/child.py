"""The process that runs a glossary's code: a JSON job a line in, a JSON reply a line out.

It runs as a script, and imports nothing of glossgraph.
"""

import code
import contextlib
import doctest
import functools
import importlib
import io
import json
import os
import queue
import random
import runpy
import sys
import threading
import traceback
from typing import Any

# What the glossary's code has opened or listed, apart from Python's own files and packages.
FILES_READ: set[str] = set()


def note_file(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "sqlite3.connect", "os.listdir", "os.scandir"):
        with contextlib.suppress(TypeError):  # It was a descriptor.
            path = os.path.abspath(os.fsdecode(arguments[0]))
            is_installed = path.startswith((sys.prefix, sys.base_prefix))
            is_code = path.endswith((".py", ".pyc"))
            is_system = path.startswith(("/dev/", "/proc/", "/sys/"))
            # The import system lists each folder on the path, from a function of this name.
            is_import = event == "os.listdir" and sys._getframe(1).f_code.co_name == "_fill_cache"
            if not (is_installed or is_code or is_system or is_import):
                FILES_READ.add(path)


class TooMuchOutput(BaseException):
    """Not an Exception, so that an example's own handlers do not swallow it."""


class Capture(io.StringIO):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit

    def write(self, text: str) -> int:
        if self.tell() + len(text) > self.limit:
            raise TooMuchOutput(f"it printed more than {self.limit:,} characters")
        return super().write(text)


def run_example(source: str, names: dict[str, Any], limit: int) -> list[dict[str, Any]]:
    steps = []
    checker = doctest.OutputChecker()
    for example in doctest.DocTestParser().get_examples(source):
        flags = doctest.NORMALIZE_WHITESPACE
        flags |= sum(flag for flag, wanted in example.options.items() if wanted)
        if flags & doctest.SKIP:
            continue
        output, error = Capture(limit), ""
        try:
            with contextlib.redirect_stdout(output):
                exec(compile(example.source, "<example>", "single"), names)
        except (Exception, SystemExit) as raised:
            error = traceback.format_exception_only(raised)[-1]
        printed = output.getvalue()
        limit -= len(printed)
        if error:
            matches = checker.check_output(example.exc_msg or "", error, flags)
            printed += f"Traceback (most recent call last):\n  ...\n{error[:limit]}"
        else:
            printed += "\n" if printed and not printed.endswith("\n") else ""
            matches = checker.check_output(example.want, printed, flags)
        steps.append(
            {
                "source": example.source,
                "output": printed,
                "expected": example.want,
                "matches": matches,
                "failed": bool(error) and not matches,
            }
        )
        if error and not matches:
            break
    return steps


def call(path: str, symbol: str, seed: int | None) -> Any:
    function: Any = importlib.import_module(path.removesuffix(".py").replace("/", "."))
    if not os.path.samefile(function.__file__, path):
        raise ImportError(f"{path} has the name of another module; rename it")
    for name in symbol.split("."):
        function = getattr(function, name)
    if seed is None:
        return function()
    import numpy as np

    random.seed(seed)
    return function(np.random.default_rng(seed))


@functools.cache
def scratch() -> Any:
    return runpy.run_path(os.path.join(os.path.dirname(__file__), "scratch.py"))["run"]


def reply(job: dict[str, Any], limit: int) -> str:
    try:
        if "example" in job:
            result = run_example(job["example"], {"__name__": "__main__"}, limit)
        elif "scratch" in job:
            result = scratch()(job["scratch"], job["limit"])
        else:
            result = call(job["path"], job["symbol"], job["seed"])
        line = json.dumps(
            {"result": result, "files": sorted(FILES_READ)}, default=lambda array: array.tolist()
        )
        if len(line) > 8 * limit:
            raise TooMuchOutput("it returned too much data")
        return line
    except TooMuchOutput as error:
        return json.dumps({"error": str(error)})
    except (Exception, SystemExit) as error:
        return json.dumps({"error": traceback.format_exception_only(error)[-1].strip()[:1000]})


def serve(limit: int, memory: int) -> None:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    # The pipes move out of the way of whatever the glossary's code reads or prints.
    requests, replies = open(os.dup(0), "rb", buffering=0), open(os.dup(1), "wb")  # noqa: SIM115
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    jobs: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        for line in io.BufferedReader(requests):
            jobs.put(line)
        os._exit(0)  # The parent has gone, so even an endless loop must end.

    sys.addaudithook(note_file)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        replies.write(reply(json.loads(jobs.get()), limit).encode() + b"\n")
        replies.flush()


def interact(limit: int, source: str) -> None:
    names: dict[str, Any] = {"__name__": "__main__"}
    for step in run_example(source, names, limit):
        print(">>> " + step["source"].rstrip("\n").replace("\n", "\n... "))
        print(step["output"], end="")
    with contextlib.suppress(ImportError):
        importlib.import_module("readline")  # Loading it turns on line editing.
    code.interact(banner="", local=names, exitmsg="")


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    if sys.argv[1] == "interact":
        interact(int(sys.argv[2]), sys.argv[3])
    else:
        serve(int(sys.argv[2]), int(sys.argv[3]))
