"""Symbols, folding, semantic tokens and inlay hints of one file."""

from lsprotocol import types

from agentls.ide.annotations import hints, tokens
from agentls.ide.outline import Symbol, flattened, folds, symbols
from agentls.lsp.conversion import Data, range_data, to_span
from agentls.lsp.session import Session
from agentls.syntax.lines import Lines, line_end

_Kind = types.SymbolKind
_SYMBOL_KINDS = {"map": _Kind.Object, "list": _Kind.Array, "value": _Kind.Property, "heading": _Kind.String}
_TOKEN_TYPES = {
    "tool": "function",
    "pattern": "string",
    "operator": "operator",
    "name": "variable",
    "value": "enumMember",
}


def register(server: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(params: types.DocumentSymbolParams) -> list[Data] | None:
        if not (file := server.file(params.text_document.uri)):
            return None
        found = symbols(file.analysis)
        if server.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_nested(file.lines, symbol) for symbol in found]
        return [
            {
                "name": symbol.name,
                "kind": _SYMBOL_KINDS[symbol.kind],
                "location": {"uri": file.uri, "range": range_data(file.lines, symbol.span)},
                **({"containerName": parent} if parent else {}),
            }
            for symbol, parent in flattened(found)
        ]

    @server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folding(params: types.FoldingRangeParams) -> list[Data] | None:
        if not (file := server.file(params.text_document.uri)):
            return None
        last_lines: dict[int, int] = {}  # editors keep one range for each first line
        for span in folds(file.analysis):
            last_lines.setdefault(file.lines.position(span.start)[0], file.lines.position(span.end)[0])
        return [{"startLine": first, "endLine": last} for first, last in last_lines.items() if last > first]

    @server.feature(
        types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend([*_TOKEN_TYPES.values()], [])
    )
    def colours(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
        if not (file := server.file(params.text_document.uri)):
            return None
        data: list[int] = []
        last_line = last_column = 0
        for (start, end), role, *_ in tokens(file.analysis):
            line, column = file.lines.position(start)
            length = file.lines.position(min(end, line_end(file.lines.text, start)))[1] - column
            shift = column - (last_column if line == last_line else 0)
            data += [line - last_line, shift, length, [*_TOKEN_TYPES].index(role), 0]
            last_line, last_column = line, column
        return types.SemanticTokens(data)

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def inlays(params: types.InlayHintParams) -> list[types.InlayHint] | None:
        if not (file := server.file(params.text_document.uri)):
            return None
        within = to_span(file.lines, params.range)
        return [
            types.InlayHint(types.Position(*file.lines.position(offset)), label, padding_left=True)
            for offset, label in sorted(hints(file.analysis, within).items())
        ]


def _nested(lines: Lines, symbol: Symbol) -> Data:
    return {
        "name": symbol.name,
        "kind": _SYMBOL_KINDS[symbol.kind],
        "range": range_data(lines, symbol.span),
        "selectionRange": range_data(lines, symbol.head),
        **({"children": [_nested(lines, child) for child in symbol.children]} if symbol.children else {}),
    }
