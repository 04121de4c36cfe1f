"""The requests made while typing in one file."""

import os
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agentls.analysis.verdict import Verdict
from agentls.ide.completion import complete
from agentls.ide.hover import hover
from agentls.ide.summary import summary
from agentls.lsp.conversion import to_completion, to_markup, to_offset, to_range
from agentls.lsp.session import Session


def register(server: Session) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[*' "[(,|$/{'])
    )
    def completion(params: types.CompletionParams) -> types.CompletionList | None:
        if not (found := server.analysed(params.text_document.uri)):
            return None
        analysis, lines = found
        client = server.capability("text_document.completion.completion_item")
        client = client or types.ClientCompletionItemOptions()
        items = complete(analysis.document, to_offset(lines, params.position))
        return types.CompletionList(
            False, [to_completion(lines, item, n, client, False) for n, item in enumerate(items)]
        )

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hovering(params: types.HoverParams) -> types.Hover | None:
        if not (found := server.analysed(params.text_document.uri)):
            return None
        analysis, lines = found
        said = hover(analysis, to_offset(lines, params.position))
        formats = server.capability("text_document.hover.content_format")
        return types.Hover(to_markup(said.markdown, formats), to_range(lines, said.span)) if said else None

    def verdicts(params: Any) -> tuple[str, list[Verdict]]:
        try:
            found = server.analysed(params["textDocument"]["uri"])
        except (KeyError, TypeError):
            raise JsonRpcInvalidParams from None
        return (os.path.basename(found[0].document.path), found[0].verdicts) if found else ("", [])

    @server.feature("agentls/readers")
    def readers(params: Any) -> list[dict[str, str]]:
        found = [verdict.reader for verdict in verdicts(params)[1]]
        return [
            {"host": reader.host.name, "title": reader.host.title, "kind": reader.kind.name}
            for reader in found
        ]

    @server.feature("agentls/show")
    def show(params: Any) -> dict[str, str] | None:
        name, found = verdicts(params)
        return {"text": "\n\n".join(summary(name, verdict) for verdict in found)} if found else None
