"""A child process that takes one job at a time, and is killed if a job outstays its limit."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from glossgraph import limits
from glossgraph.errors import GlossgraphError


class RunFailed(GlossgraphError):
    """The glossary's code raised, ran past a limit or was cancelled."""


def child_command(mode: str, argument: str) -> list[str]:
    # -B leaves no bytecode in the glossary; -P keeps this package's modules off the path.
    script = str(Path(__file__).with_name("child.py"))
    limit = str(limits.RUN_OUTPUT_CHARACTERS)
    return [sys.executable, "-B", "-P", "-X", "utf8", script, mode, limit, argument]


class Process:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._child: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()
        self.files_read: set[str] = set()

    def ask(self, job: dict[str, object], seconds: float) -> Any:
        with self._turn:
            child = self._child = self._child or self._start()
            assert child.stdin and child.stdout
            overdue = threading.Event()
            timer = threading.Timer(seconds, self._give_up, [overdue])
            timer.daemon = True
            timer.start()
            line = b""
            try:
                with contextlib.suppress(OSError):
                    child.stdin.write(json.dumps(job).encode() + b"\n")
                    child.stdin.flush()
                    line = child.stdout.readline()
            finally:
                timer.cancel()
                if overdue.is_set() or not line.endswith(b"\n"):
                    self._discard()
        if not line.endswith(b"\n"):
            late = f"it was stopped after {seconds:g} second" + "s" * (seconds != 1)
            raise RunFailed(late if overdue.is_set() else "it ended before it had finished")
        reply = json.loads(line)
        if "error" in reply:
            raise RunFailed(reply["error"])
        self.files_read.update(reply["files"])
        return reply["result"]

    def _give_up(self, overdue: threading.Event) -> None:
        overdue.set()
        self.stop()

    def stop(self) -> None:
        """Kill the child and whatever it started. Any thread may call this."""
        if (child := self._child) and child.returncode is None:
            with contextlib.suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(child.pid, signal.SIGKILL)
                child.kill()

    def close(self) -> None:
        self.stop()
        with self._turn:
            self._discard()

    def _discard(self) -> None:
        self.stop()
        if child := self._child:
            self._child = None
            with contextlib.suppress(OSError), child:
                pass  # Leaving the block closes the pipes and reaps the process.

    def _start(self) -> "subprocess.Popen[bytes]":
        # The examples are small, and a pool of threads only slows them.
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        return subprocess.Popen(
            child_command("serve", str(limits.RUN_MEMORY_BYTES)),
            cwd=self._root,
            env=threads | dict(os.environ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
