"""Runs the index's updates between the editor's messages."""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import suppress

from lsprotocol import types

from agentls.lsp.background import Background
from agentls.lsp.protocol import Server
from agentls.project.live import LiveProject

_FIRST_DELAY = 0.05  # lets the first file's diagnostics go ahead
_LEAST_PAUSE = 0.5
_LONGEST_PAUSE = 5.0
_LONG_RENEWAL = 0.3
_IDLE_SHARE = 50  # where the disk must be polled, that takes no more than this part of the time
_PROGRESS = "agentls-index"


class Indexer:
    def __init__(
        self, server: Server, live: LiveProject, background: Background, updated: Callable[[], Iterator[None]]
    ) -> None:
        self._server = server
        self._live = live
        self._background = background
        self._updated = updated
        self._woken = asyncio.Event()
        self._built = asyncio.Event()
        self._waiters: list[asyncio.Event] = []
        self._busy = False  # with a change that the editor has reported
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def is_settled(self) -> bool:
        """Whether the index is built and has taken in every change that the server knows of."""
        return self._built.is_set() and not self._busy and not self._woken.is_set()

    @property
    def is_told(self) -> bool:
        """Whether the editor reports changes on the disk."""
        return bool(self._server.capability("workspace.did_change_watched_files.dynamic_registration"))

    def start(self) -> None:
        if self._tasks:
            return
        self._tasks.append(asyncio.ensure_future(self._run()))
        if self._live.folders and self._server.capability("window.work_done_progress"):
            self._tasks.append(asyncio.ensure_future(self._show_progress()))
        if self.is_told:
            watchers = [types.FileSystemWatcher("**/*")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            watch = types.Registration("agentls-watch", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._server.client_register_capability(types.RegistrationParams([watch]))

    def wake(self) -> None:
        self._woken.set()

    async def catch_up(self, at_most: float | None = None) -> None:
        """Waits for an update that starts after this call."""
        self._waiters.append(done := asyncio.Event())
        self.start()
        self.wake()
        with suppress(TimeoutError), self._background.awaited():
            await asyncio.wait_for(done.wait(), at_most)

    async def _run(self) -> None:
        await asyncio.sleep(_FIRST_DELAY)
        _reclaim_import_garbage()
        renewal = 0.0  # seconds of work in the last one
        while True:
            waiters, self._waiters = self._waiters, []
            self._busy, revision, work = self._woken.is_set(), self._live.revision, 0.0
            self._woken.clear()
            try:
                work = await self._background.run(self._live.update(in_a_hurry=bool(waiters)))
                if renewal > _LONG_RENEWAL:  # otherwise half a move would show for a moment
                    await self._background.run(self._live.relist_names())
                    await self._background.run(self._updated())
                renewal = await self._background.run(self._live.renew()) or renewal
                await self._background.run(self._updated())
            except Exception as error:  # it costs this update only
                self._server.report_server_error(error, None)
            if not self._built.is_set():
                gc.freeze()  # so that no collection walks the index while the user types
            self._busy = False
            for event in self._built, *waiters:
                event.set()
            pause = min(work * _IDLE_SHARE, _LONGEST_PAUSE) if self._live.revision == revision else 0
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), max(_LEAST_PAUSE, pause))

    async def _show_progress(self) -> None:
        progress = self._server.work_done_progress
        try:
            await progress.create_async(_PROGRESS)
        except Exception:  # the editor has declined
            return
        progress.begin(_PROGRESS, types.WorkDoneProgressBegin("Indexing agent files"))
        while not self._built.is_set():
            progress.report(_PROGRESS, types.WorkDoneProgressReport(message=f"{self._live.files_read} files"))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._built.wait(), 0.2)
        progress.end(_PROGRESS, types.WorkDoneProgressEnd())


def _reclaim_import_garbage() -> None:
    """lsprotocol leaves 4 MB of it. Start-up has no time to collect it, and the index can use the room."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
