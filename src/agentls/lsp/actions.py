"""Code actions."""

from collections.abc import Iterator

from lsprotocol import types

from agentls.ide.actions import Action, fix_all, quick_fixes
from agentls.lsp import converting
from agentls.lsp.conversion import to_diagnostic, to_span
from agentls.lsp.edits import to_file_edit
from agentls.lsp.session import File, Session

_QUICK_FIX = "quickfix"
_FIX_ALL = ("source.fixAll", "source.fixAll.agentls")  # the second is how a user asks for ours alone


def register(server: Session) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX, *_FIX_ALL, converting.KIND])
    )
    def actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        file = server.file(params.text_document.uri)
        return list(offered(file, params)) if file else None

    def offered(file: File, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
        def wanted(kind: str) -> bool:
            only = [getattr(each, "value", each) for each in params.context.only or ()]
            return not only or any(f"{kind}.".startswith(f"{each}.") for each in only)

        diagnostics = server.diagnostics(file)
        at = to_span(file.lines, params.range)
        if wanted(_QUICK_FIX):
            yield from (
                to_action(file, _QUICK_FIX, each) for each in quick_fixes(file.analysis, diagnostics, at)
            )
        has_safe = any(fix.safe for found in diagnostics for fix in found.fixes)
        if has_safe and (kind := next(filter(wanted, _FIX_ALL), "")) and (action := fix_all(file.analysis)):
            yield to_action(file, kind, action)
        if wanted(converting.KIND):
            yield from converting.conversions(file, at.start)

    def to_action(file: File, kind: str, action: Action) -> types.CodeAction:
        return types.CodeAction(
            action.title,
            kind,
            diagnostics=[to_diagnostic(file.lines, action.diagnostic)] if action.diagnostic else None,
            is_preferred=action.preferred or None,
            edit=to_file_edit(server, file, action.edits),
        )
