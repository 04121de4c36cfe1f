"""The open documents, and the publishing of their diagnostics."""

import asyncio
from typing import Any

from lsprotocol import types

from agentls.analysis.verdict import Analysis, analyse
from agentls.hosts import HOSTS
from agentls.lsp.conversion import to_diagnostic, to_offset
from agentls.lsp.protocol import Server
from agentls.lsp.uris import to_path
from agentls.syntax.lines import Encoding, Lines
from agentls.workspace.disk import has_bom
from agentls.workspace.loader import Loader


class Buffer:
    def __init__(self, uri: str, lines: Lines, version: int) -> None:
        self.uri = uri
        self.path = to_path(uri)
        self.lines = lines
        self.version = version
        self.bom = False
        self.analysis: Analysis | None = None  # of the current text, once asked for
        self.was_published = False


class Session(Server):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.buffers: dict[str, Buffer] = {}
        self.loader = Loader()
        self._unpublished: set[str] = set()

    def configure(self, settings: object) -> None:
        ours = settings.get("agentls") if isinstance(settings, dict) else None
        hosts = ours.get("hosts") if isinstance(ours, dict) else None
        self.loader = Loader([name for name in HOSTS if isinstance(hosts, list) and name in hosts])
        self.refresh()

    def open(self, item: types.TextDocumentItem) -> None:
        encoding: Encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        self.buffers[item.uri] = Buffer(item.uri, Lines(item.text, encoding), item.version)
        self.saved(item.uri)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if not (buffer := self.buffers.get(params.text_document.uri)):
            return
        for change in params.content_changes:
            start, end = 0, len(buffer.lines.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = sorted(
                    to_offset(buffer.lines, at) for at in (change.range.start, change.range.end)
                )
            buffer.lines = buffer.lines.replaced(start, end, change.text)
        buffer.version = params.text_document.version
        self._invalidate(buffer)

    def saved(self, uri: str) -> None:
        if buffer := self.buffers.get(uri):
            buffer.bom = has_bom(buffer.path)
        self.refresh()

    def close(self, uri: str) -> None:
        if (buffer := self.buffers.pop(uri, None)) and buffer.was_published:
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def refresh(self) -> None:
        """Looks at the disk again."""
        self.loader = Loader(self.loader.hosts)
        for buffer in self.buffers.values():
            self._invalidate(buffer)

    def analysed(self, uri: str) -> tuple[Analysis, Lines] | None:
        """None unless it is an open file that a host reads."""
        if not (buffer := self.buffers.get(uri)):
            return None
        if not buffer.analysis and (document := self.loader.load(buffer.path, buffer.lines.text)):
            buffer.analysis = analyse(document._replace(bom=buffer.bom))
        return (buffer.analysis, buffer.lines) if buffer.analysis else None

    def _invalidate(self, buffer: Buffer) -> None:
        buffer.analysis = None
        if buffer.uri not in self._unpublished:  # a burst of edits is analysed once
            self._unpublished.add(buffer.uri)
            asyncio.get_running_loop().call_soon(self._publish, buffer.uri)

    def _publish(self, uri: str) -> None:
        self._unpublished.discard(uri)
        found, buffer = self.analysed(uri), self.buffers.get(uri)
        if buffer and (found or buffer.was_published):
            buffer.was_published = found is not None
            diagnostics = (
                [to_diagnostic(buffer.lines, each) for each in found[0].diagnostics] if found else []
            )
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, diagnostics, buffer.version)
            )
