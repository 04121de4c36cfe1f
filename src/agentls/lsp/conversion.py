"""Our values as protocol types, within what the client can show."""

import re

from lsprotocol import types

from agentls.ide.completion import Completion
from agentls.ide.snippets import as_snippet, as_text
from agentls.schema.findings import SEVERITIES, Diagnostic
from agentls.syntax.lines import Lines
from agentls.syntax.tree import Located, Span

_Kind = types.CompletionItemKind
_COMPLETION_KINDS = {
    "key": _Kind.Property,
    "value": _Kind.EnumMember,
    "name": _Kind.Reference,
    "file": _Kind.File,
    "snippet": _Kind.Snippet,
}


def to_range(lines: Lines, at: Located) -> types.Range:
    return types.Range(types.Position(*lines.position(at.start)), types.Position(*lines.position(at.end)))


def to_offset(lines: Lines, position: types.Position) -> int:
    return lines.offset(position.line, position.character)


def to_span(lines: Lines, between: types.Range) -> Span:
    return Span(*sorted([to_offset(lines, between.start), to_offset(lines, between.end)]))


def to_diagnostic(lines: Lines, found: Diagnostic) -> types.Diagnostic:
    severity = types.DiagnosticSeverity(SEVERITIES.index(found.severity) + 1)
    return types.Diagnostic(
        to_range(lines, found.span), found.message, severity, found.code, source="agentls"
    )


def to_markup(markdown: str, formats: object) -> types.MarkupContent:
    """`formats` is the client's list for this feature."""
    if isinstance(formats, list | tuple) and types.MarkupKind.Markdown in formats:
        return types.MarkupContent(types.MarkupKind.Markdown, markdown)
    return types.MarkupContent(
        types.MarkupKind.PlainText, re.sub(r"(?m)^```.*\n?|\*\*(?=`)|(?<=`)\*\*", "", markdown)
    )


def to_completion(
    lines: Lines, item: Completion, rank: int, client: types.ClientCompletionItemOptions, reopens: bool
) -> types.CompletionItem:
    is_snippet = item.is_template and bool(client.snippet_support)
    text = as_snippet(item.text) if is_snippet else as_text(item.text) if item.is_template else item.text
    if not is_snippet and "\n" in text:  # editors indent only snippets
        start, end = lines.bounds(lines.position(item.span.start)[0])
        line = lines.text[start:end]
        text = text.replace("\n", "\n" + line[: len(line) - len(line.lstrip())])
    quote = lines.text[item.span.start : item.span.start + 1] if item.span.end > item.span.start else ""
    return types.CompletionItem(
        label=item.label,
        kind=_COMPLETION_KINDS[item.kind],
        documentation=to_markup(item.doc, client.documentation_format) if item.doc else None,
        sort_text=f"{rank:04}",
        # Editors filter by the text that is replaced, which may begin with a quote or dashes.
        filter_text=quote + item.label
        if quote in ('"', "'")
        else f"--- {item.label}"
        if quote == "-"
        else None,
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
        text_edit=types.TextEdit(to_range(lines, item.span), text),
        command=types.Command("Suggest", "editor.action.triggerSuggest")
        if item.continues and reopens
        else None,
    )
