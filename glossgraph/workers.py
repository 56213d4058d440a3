"""Spread independent work over the machine's cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from itertools import chain
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Below this, starting the processes costs more than they save.
WORTH_FORKING, _WORTH_SPAWNING = 150, 2000
_MOST_PROCESSES = 4
_FEWEST_BATCHES, _LARGEST_BATCH = 16, 50

_work: Callable[[Any], Any]


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], parallel: bool
) -> AbstractContextManager[Iterator[Result]]:
    """Gives `map(work, jobs)`, already under way, so that the caller can do other work meanwhile.

    Only the command line asks for `parallel`: where processes are spawned, they run the calling
    program's main module again, which a library must not cause.
    """
    return spread_batches(partial(_each, work), jobs, parallel)


@contextmanager
def spread_batches(
    work: Callable[[Sequence[Job]], list[Result]], jobs: Sequence[Job], parallel: bool
) -> Iterator[Iterator[Result]]:
    """As `spread`, for work that takes a batch of jobs through one step at a time.

    That is up to a fifth quicker, since each step's code stays in the processor's cache.
    """
    size = min(len(jobs) // _FEWEST_BATCHES + 1, _LARGEST_BATCH)
    batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    cores = min(os.cpu_count() or 1, _MOST_PROCESSES)
    can_fork = _can_fork()
    if not parallel or cores < 2 or len(jobs) < (WORTH_FORKING if can_fork else _WORTH_SPAWNING):
        yield chain.from_iterable(map(work, batches))
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(cores, context, _start, (work,))
    try:
        yield chain.from_iterable(pool.map(_do, batches))
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def alongside(work: Callable[[], Result], parallel: bool) -> Iterator[Callable[[], Result]]:
    """Gives what to call for the result of `work`, which another core has begun if one can."""
    if not (parallel and _can_fork() and (os.cpu_count() or 1) > 1):
        yield work
        return
    import multiprocessing

    receiver, sender = multiprocessing.Pipe(duplex=False)

    def work_and_send() -> None:
        _become_worker()
        with suppress(Exception):  # The parent then does it again, and so meets the error itself.
            sender.send(work())

    def result() -> Result:
        with suppress(EOFError, OSError):
            received: Result = receiver.recv()
            return received
        return work()

    process = multiprocessing.get_context("fork").Process(target=work_and_send)
    process.start()
    sender.close()
    try:
        yield result
    finally:
        process.kill()
        process.join()
        receiver.close()


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _each(work: Callable[[Job], Result], batch: Sequence[Job]) -> list[Result]:
    return list(map(work, batch))


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    _become_worker()


def _become_worker() -> None:
    import gc
    import signal

    gc.freeze()  # Collecting would touch, and so copy, every page shared with the parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(batch: object) -> Any:
    return _work(batch)
