"""Spreads a long list of work over the cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LEAST_SHARE = 2500  # items for each process; fewer do not repay its start
_BEFORE_FORKING = 200  # items; what they import and read, no process needs to import and read again
_MOST_PROCESSES = 4  # each has its own index
_SHORTEST_RUN = 500  # items that a process takes at a time

_job: tuple[Callable[[Any], Any], Sequence[Any]]  # a forked process inherits it, so it is never pickled


def mapped(
    work: Callable[[_Item], _Result], items: Sequence[_Item], group_of: Callable[[_Item], object]
) -> Iterator[_Result]:
    """`map`, in order. Neighbours of one group go to one process, since each needs all the others read."""
    yield from map(work, items[:_BEFORE_FORKING])
    items = items[_BEFORE_FORKING:]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, len(items) // _LEAST_SHARE, _MOST_PROCESSES)
    runs = list(_runs(items, group_of)) if processes > 1 and hasattr(os, "fork") else []
    if len(runs) < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    global _job
    _job = work, items
    pool = ProcessPoolExecutor(processes, get_context("fork"), _follow_parent)
    try:
        for results in pool.map(_do, runs):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def _runs(items: Sequence[_Item], group_of: Callable[[_Item], object]) -> Iterator[range]:
    start = end = 0
    for _, group in groupby(items, group_of):
        end += len(list(group))
        if end - start >= _SHORTEST_RUN or end == len(items):
            yield range(start, end)
            start = end


def _follow_parent() -> None:
    """Ctrl-C is for the parent to handle, and a parent that is killed leaves no process behind."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _do(run: range) -> list[Any]:
    work, items = _job
    return [work(items[index]) for index in run]
