"""Spreads a long list of work over the cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LEAST_SHARE = 1000  # items for each process; fewer do not repay its start
_MOST_PROCESSES = 4  # each has its own index
_RUN = 500  # neighbours go to one process, since they ask the index the same questions

_job: tuple[Callable[[Any], Any], Sequence[Any]]  # a forked process inherits it, so it is never pickled


def mapped(
    work: Callable[[_Item], _Result], items: Sequence[_Item], modules: Iterable[str] = ()
) -> Iterator[_Result]:
    """`map`, in order. `modules` are those that each process would otherwise import for itself."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, len(items) // _LEAST_SHARE, _MOST_PROCESSES)
    if processes < 2 or not hasattr(os, "fork"):
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    for module in modules:
        import_module(module)
    global _job
    _job = work, items
    pool = ProcessPoolExecutor(processes, get_context("fork"), _follow_parent)
    try:
        yield from pool.map(_do, range(len(items)), chunksize=_RUN)
    finally:
        pool.shutdown(cancel_futures=True)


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


def _do(index: int) -> Any:
    work, items = _job
    return work(items[index])
