"""The open documents, and the publishing of their diagnostics."""

import asyncio
import os
from collections.abc import Generator, Iterator
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from agentls import limits
from agentls.analysis.facts import facts_of
from agentls.analysis.merging import gravest
from agentls.analysis.policy import apply_policy
from agentls.analysis.verdict import Analysis, analyse
from agentls.lsp.background import Background
from agentls.lsp.closed_files import ClosedFiles
from agentls.lsp.conversion import to_span
from agentls.lsp.indexer import Indexer
from agentls.lsp.protocol import Server
from agentls.lsp.publisher import Publisher, configuration_mistakes
from agentls.lsp.settings import Settings
from agentls.lsp.uris import is_local, to_path, to_uri
from agentls.model.facts import FileFacts
from agentls.model.findings import Finding
from agentls.project.findings import findings_in
from agentls.project.live import LiveProject
from agentls.project.project import NO_FILE, Project, gist
from agentls.syntax.lines import Encoding, Lines
from agentls.workspace.disk import Content
from agentls.workspace.reading import Unreadable, read_text

_Result = TypeVar("_Result")
# A handler that pygls runs at once, up to where it has to wait. A coroutine would start after later edits.
Waiting = Generator[Any, Any, _Result]


class File(NamedTuple):
    """One version of an open file that a host reads."""

    uri: str
    lines: Lines
    analysis: Analysis
    facts: FileFacts

    @property
    def is_local(self) -> bool:
        return is_local(self.uri)


class Buffer:
    def __init__(self, uri: str, lines: Lines, version: int) -> None:
        self.uri = uri
        self.path = to_path(uri)
        self.is_local = is_local(uri)
        self.lines = lines
        self.version = version
        self.bom = False
        self.memory: list[object] = []
        self.was_saved = False  # it has been on the disk since the last edit
        self.is_deleted = False
        self.is_read = False  # `file` is of the current text
        self.file: File | None = None


class Session(Server):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.client_name = ""
        self.buffers: dict[str, Buffer] = {}
        self.live = LiveProject(lambda error: self.report_server_error(error, None))
        self.settings = Settings()
        self._background = Background()
        self.indexer = Indexer(self, self.live, self._background, self._disk_seen)
        self._revision = 0
        self._due: set[str] = set()
        self._open_paths: set[str] = set()
        self._publisher = Publisher(self, self.source)
        self._closed_files = ClosedFiles(self.live, self._publisher, self.is_open, self.source)
        self._review_is_due = False
        self._review: asyncio.Task[None] | None = None

    @property
    def project(self) -> Project:
        return self.live.current

    def configure(self, sent: object) -> None:
        before, self.settings = self.settings, self.settings.updated(sent)
        if self.settings.hosts != before.hosts:
            self._start_afresh(self.live.folders)
        elif self.settings != before:
            self._review_all()

    def set_folders(self, uris: list[str]) -> None:
        self._start_afresh([os.path.normpath(to_path(uri)) for uri in uris if is_local(uri)])

    def open(self, item: types.TextDocumentItem) -> None:
        self.buffers[item.uri] = buffer = Buffer(item.uri, self._lines(item.text), item.version)
        if buffer.is_local:
            self._open_paths.add(buffer.path)
            self._closed_files.forget(buffer.path)
        self.saved(item.uri)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if not (buffer := self.buffers.get(params.text_document.uri)):
            return
        for change in params.content_changes:
            start, end = 0, len(buffer.lines.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = to_span(buffer.lines, change.range)
            buffer.lines = buffer.lines.replaced(start, end, change.text)
        buffer.version = params.text_document.version
        self._background.note_keystroke()
        buffer.was_saved, buffer.is_deleted = buffer.was_saved and not buffer.is_deleted, False
        self._invalidate(buffer)
        if buffer.file and not buffer.file.analysis.verdicts:  # a script, which bears on its hooks
            self._review_all()

    def saved(self, uri: str) -> None:
        if buffer := self.buffers.get(uri):
            self._look_up(buffer)
            self._invalidate(buffer)
            self._publisher.repeat(uri)
        self.indexer.wake()

    def close(self, uri: str) -> None:
        if not (buffer := self.buffers.pop(uri, None)):
            return
        # What stays listed is replaced in the background, so that the list does not flicker.
        is_listed = buffer.is_local and any(found.path == buffer.path for found in self.live.files)
        if not is_listed or not self.settings.shows_closed_files:
            self._publisher.publish(uri, buffer.lines, None)
        if buffer.is_local:
            self._open_paths.discard(buffer.path)
            self.live.close(buffer.path)
            self.indexer.wake()

    def file(self, uri: str) -> File | None:
        """None unless it is an open file that a host reads."""
        if (buffer := self.buffers.get(uri)) and not buffer.is_read:
            buffer.is_read, buffer.file = True, None
            if buffer.is_local and not buffer.is_deleted:
                buffer.file = self._read_into_project(buffer)
            else:
                buffer.file = self._read_alone(buffer)
        return buffer.file if buffer else None

    def is_open(self, path: str) -> bool:
        return path in self._open_paths

    def writable_folders(self, file: File) -> list[str]:
        """Without a workspace folder, the file's own project or plugin stands in."""
        return self.live.folders or [origin.root for origin in file.facts.origins if origin.scope != "user"]

    def read_all(self) -> None:
        """Brings the latest edits into the index, ahead of their diagnostics."""
        for uri in self.buffers:
            self.file(uri)

    def diagnostics(self, file: File, *, thorough: bool = False) -> list[Finding]:
        """Unless `thorough`, findings that weigh many files may date from before the latest edits."""
        document = file.analysis.document
        if not file.is_local:
            found = apply_policy(document, file.facts.suppressions, file.analysis.findings)
        else:
            with nullcontext() if thorough else self.project.keeping_answers():
                found = findings_in(self.project, document.path, document.text, names=self.knows_names(file))
        return gravest(found, limits.DIAGNOSTICS)

    def knows_names(self, file: File) -> bool:
        return not file.is_local or self.live.knows_names(file.facts)

    def caught_up(self, file: File | None = None, at_most: float | None = None) -> Waiting[None]:
        """Waits until the index matches the disk and the editor. An edit of `file` ends the request."""
        self.read_all()
        yield self.indexer.catch_up, (at_most,), None
        if file and (file.uri not in self.buffers or self.buffers[file.uri].lines is not file.lines):
            raise JsonRpcException("The file has changed.", types.LSPErrorCodes.ContentModified)
        self.read_all()

    def source(self, path: str) -> tuple[str, Lines, int | None]:
        """A file's URI, text and version as the editor has them, or else as it would open them."""
        for buffer in self.buffers.values():
            if buffer.path == self.live.opened_as.get(path, path) and buffer.is_local:
                return buffer.uri, buffer.lines, buffer.version
        return to_uri(path), self._saved_lines(path), None

    def _saved_lines(self, path: str) -> Lines:
        try:
            return self._lines(Content.of(read_text(path)).text)
        except Unreadable:
            return self._lines("")

    def _lines(self, text: str) -> Lines:
        encoding: Encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        return Lines(text, encoding)

    def _start_afresh(self, folders: list[str]) -> None:
        self.live.configure(list(self.settings.hosts), folders)
        self.indexer.wake()
        for buffer in self.buffers.values():
            self._invalidate(buffer)

    def _read_into_project(self, buffer: Buffer) -> File | None:
        """Open files hear at once of a changed name, and all files later of any change that may matter."""
        before = self.project.known.get(buffer.path, NO_FILE).facts
        analysis = self.live.edit(buffer.path, Content(buffer.lines.text, buffer.bom), buffer.memory)
        facts = self.project.facts(buffer.path)
        if not self.live.knows_names(facts):
            self.indexer.wake()
        if gist(facts) != gist(before):
            self._review_all()
        if _names(facts) != _names(before):
            for other in self.buffers.values():
                if other is not buffer:
                    self._schedule(other.uri)
        return analysis and File(buffer.uri, buffer.lines, analysis, facts)

    def _read_alone(self, buffer: Buffer) -> File | None:
        if buffer.is_local:
            self.live.close(buffer.path)
        if not (document := self.project.loader.load(buffer.path, buffer.lines.text)):
            return None
        analysis = analyse(document._replace(memory=buffer.memory))
        return File(buffer.uri, buffer.lines, analysis, facts_of(analysis))

    def _look_up(self, buffer: Buffer) -> None:
        exists = buffer.is_local and os.path.lexists(buffer.path)
        buffer.is_deleted = buffer.was_saved and not exists
        buffer.was_saved |= exists
        with suppress(Unreadable):  # editors hide a BOM from the server
            buffer.bom = exists and Content.of(read_text(buffer.path)).bom

    def _disk_seen(self) -> Iterator[None]:
        if self._revision == self.live.revision:
            return
        self._revision = self.live.revision
        for buffer in list(self.buffers.values()):
            self._look_up(buffer)
            buffer.is_read = False
            self._report(buffer.uri, thorough=True)
            yield
        self._review_all()

    def _review_all(self) -> None:
        """Any change may bear on any other file's findings."""
        self._review_is_due = True
        if not self._review or self._review.done():
            self._review = asyncio.ensure_future(self._run_reviews())

    async def _run_reviews(self) -> None:
        while self._review_is_due:
            try:
                await self._background.run(self._review_steps(), is_needed=False)
            except Exception as error:  # it costs this review only
                self.report_server_error(error, None)

    def _review_steps(self) -> Iterator[None]:
        self._review_is_due = False  # it covers all that has changed until it starts
        for buffer in list(self.buffers.values()):
            if not buffer.file or not buffer.file.analysis.verdicts:
                buffer.is_read = False  # a hook may have begun or ceased to run it
            self._report(buffer.uri, thorough=True)
            yield
        yield from self._closed_files.publish(only_configurations=not self.settings.shows_closed_files)
        if self.capability("experimental.agentlsViews"):
            self.protocol.notify_plainly("agentls/didChangeProject", {})

    def _invalidate(self, buffer: Buffer) -> None:
        buffer.is_read = False
        self._schedule(buffer.uri)

    def _schedule(self, uri: str) -> None:
        if uri not in self._due:  # a burst of edits is analysed once
            self._due.add(uri)
            asyncio.get_running_loop().call_soon(self._report, uri)

    def _report(self, uri: str, *, thorough: bool = False) -> None:
        self._due.discard(uri)
        file = self.file(uri)
        if buffer := self.buffers.get(uri):
            found = (
                self.diagnostics(file, thorough=thorough)
                if file
                else configuration_mistakes(buffer.path, buffer.lines)
            )
            self._publisher.publish(uri, buffer.lines, None if buffer.is_deleted else found, buffer.version)


def _names(facts: FileFacts) -> object:
    return [(each.names, bool(each.dropped), each.is_manual) for each in facts.definitions]
