"""Runs long work in small slices between the editor's messages, and not at all while the user types."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

_SLICE = 0.0002  # seconds of work before messages get their turn
_TYPING_PAUSE = 0.5  # seconds without a keystroke, after which work goes on


class Background:
    def __init__(self) -> None:
        self._quiet_at = 0.0
        self._waiting_requests = 0
        self._awaited = asyncio.Event()

    def note_keystroke(self) -> None:
        self._quiet_at = time.monotonic() + _TYPING_PAUSE

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """While a request waits for the work, typing does not hold it up."""
        self._waiting_requests += 1
        self._awaited.set()
        try:
            yield
        finally:
            self._waiting_requests -= 1
            if not self._waiting_requests:
                self._awaited.clear()

    async def run(self, steps: Iterable[object], *, is_needed: bool = True) -> float:
        """Gives the seconds of work that it took. Work that no request needs never hurries for one."""
        await self._give_way(is_needed)
        work, started = 0.0, time.perf_counter()
        for _ in steps:
            if (spent := time.perf_counter() - started) > _SLICE:
                await self._give_way(is_needed)
                work, started = work + spent, time.perf_counter()
        return work

    async def _give_way(self, is_needed: bool) -> None:
        # A message takes one turn of the loop to be read, and one more to be answered.
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        while (left := self._quiet_at - time.monotonic()) > 0:
            if not is_needed:
                await asyncio.sleep(left)
            elif self._awaited.is_set():
                return
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._awaited.wait(), left)
