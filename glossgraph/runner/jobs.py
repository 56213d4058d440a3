"""Examples, figures and exercises, as their callers see them."""

import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from glossgraph import limits
from glossgraph.errors import GlossgraphError
from glossgraph.markup.tree import printable
from glossgraph.model import Entry, Exercise, Plot
from glossgraph.runner.process import Process, RunFailed, child_command
from glossgraph.source.code import find_code

_SEEDS_TRIED = 5
_MOST_DRAWS = 40


class Run(NamedTuple):
    """What an example printed. `error` says why it stopped; `difference`, how it was unexpected."""

    transcript: str
    error: str = ""
    difference: str = ""

    @property
    def verified(self) -> bool:
        return not self.error and not self.difference


class Output(NamedTuple):
    """One thing that a student's code gave: some text, a figure, or an error on a line."""

    text: str = ""
    plots: Sequence[Plot] = ()
    error: str = ""
    line: int | None = None


def _output(given: dict[str, Any]) -> Output:
    if "plots" not in given:
        text, error = (printable(given.get(key, "")) for key in ("text", "error"))
        return Output(text, (), error, given.get("line"))
    from glossgraph.runner.results import as_plots

    try:
        return Output(plots=as_plots("Your code", given["plots"]))
    except RunFailed as failure:
        return Output(error=str(failure))


class Runner:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._process = Process(root)
        self.stop, self.close = self._process.stop, self._process.close
        self.files_read = self._process.files_read

    def run(self, entry: Entry, seconds: float = limits.RUN_SECONDS) -> Run:
        try:
            steps = self._process.ask({"example": _example(entry)}, seconds)
        except RunFailed as failure:
            return Run("", printable(str(failure)))
        if not steps:
            return Run("", "its pycon block has no line that starts with >>>")
        transcript = error = difference = ""
        for step in steps:
            source = ">>> " + step["source"].rstrip("\n").replace("\n", "\n... ") + "\n"
            transcript += source + step["output"]
            if step["failed"]:
                error = step["output"].rpartition("  ...\n")[2].strip()
            elif not step["matches"]:
                difference += f"{source}expected:\n{step['expected']}got:\n{step['output']}"
        return Run(*(printable(part).rstrip("\n") for part in (transcript, error, difference)))

    def faults(self, entry: Entry) -> list[str]:
        """Why its figure, or its exercise with any of a few seeds, fails."""
        faults = []
        try:
            if entry.figure:
                self.figure(entry.figure)
        except GlossgraphError as error:
            faults.append(f"figure: {error}")
        try:
            if entry.exercise:
                for seed in range(_SEEDS_TRIED):
                    self.exercise(entry.exercise, seed)
        except GlossgraphError as error:
            faults.append(f"exercise: {error}")
        return faults

    def interact(self, entry: Entry) -> int:
        # Ctrl+C reaches both processes, and is for the prompt, which clears its line.
        usual = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            return subprocess.call(child_command("interact", _example(entry)), cwd=self._root)
        finally:
            signal.signal(signal.SIGINT, usual)

    def scratch(self, source: str) -> list[Output]:
        """Run a student's own code, with fresh names in a process that stays warm."""
        job = {"scratch": source, "limit": limits.SCRATCH_OUTPUT_CHARACTERS}
        return [_output(each) for each in self._process.ask(job, limits.RUN_SECONDS)]

    def figure(self, pointer: str) -> list[Plot]:
        from glossgraph.runner.results import as_plots

        return as_plots(pointer, self._call(pointer, None))

    def exercise(self, pointer: str, seed: int) -> Exercise:
        """Its numbers are drawn again until none of its mistakes gives the right answer."""
        from glossgraph.runner.results import as_exercise

        further_seeds = Random(seed)
        for _ in range(_MOST_DRAWS):
            exercise = as_exercise(pointer, self._call(pointer, seed))
            if not exercise.passes_a_mistake():
                return exercise
            seed = further_seeds.randrange(2**32)
        raise RunFailed(
            f"{pointer} has a mistake that gives the right answer in all of {_MOST_DRAWS} draws"
        )

    def _call(self, pointer: str, seed: int | None) -> Any:
        code = find_code(self._root, pointer)
        try:
            job = {"path": code.path, "symbol": code.symbol, "seed": seed}
            return self._process.ask(dict(job), limits.RUN_SECONDS)
        except RunFailed as failure:
            raise RunFailed(f"{pointer} failed: {printable(str(failure))}") from None


def _example(entry: Entry) -> str:
    if not entry.example:
        raise GlossgraphError(f"{entry.title} has no example; add a pycon block to {entry.path}.")
    return entry.example
