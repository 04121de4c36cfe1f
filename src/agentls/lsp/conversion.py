"""Our values as protocol types, within what the client can show."""

import re
from collections.abc import Iterator

from lsprotocol import types

from agentls.ide.site import Completion
from agentls.ide.snippets import as_snippet, as_text
from agentls.model.findings import SEVERITIES, Finding
from agentls.syntax.lines import Lines, line_break, line_start
from agentls.syntax.tree import Located, Span

# Long lists go out as plain data, which takes a third of the time that lsprotocol's classes do.
Data = dict[str, object]

_LEADS = {'"': '"', "'": "'", "-": "--- "}
_Kind = types.CompletionItemKind
_COMPLETION_KINDS = {
    "key": (_Kind.Property, _Kind.Field),
    "value": (_Kind.EnumMember, _Kind.Value),
    "name": (_Kind.Reference, _Kind.Value),
    "file": (_Kind.File,),
    "snippet": (_Kind.Snippet,),
}
_BASIC_KINDS = range(_Kind.Text, _Kind.Reference + 1)  # those of a client that lists none


def to_range(lines: Lines, at: Located) -> types.Range:
    return types.Range(types.Position(*lines.position(at.start)), types.Position(*lines.position(at.end)))


def range_data(lines: Lines, at: Located) -> Data:
    (line, character), (end_line, end_character) = lines.position(at.start), lines.position(at.end)
    return {
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    }


def to_offset(lines: Lines, position: types.Position) -> int:
    return lines.offset(position.line, position.character)


def to_span(lines: Lines, between: types.Range) -> Span:
    return Span(*sorted([to_offset(lines, between.start), to_offset(lines, between.end)]))


def diagnostic_data(lines: Lines, found: Finding) -> Data:
    return {
        "range": range_data(lines, found.span),
        "message": found.message,
        "severity": SEVERITIES.index(found.severity) + 1,
        "code": found.code,
        "source": "agentls",
    }


def to_diagnostic(lines: Lines, found: Finding) -> types.Diagnostic:
    """For a code action, which only has to name it."""
    severity = types.DiagnosticSeverity(SEVERITIES.index(found.severity) + 1)
    return types.Diagnostic(
        to_range(lines, found.span), found.message, severity, found.code, source="agentls"
    )


def to_markup(markdown: str, formats: object) -> Data:
    """`formats` is the client's list for this feature."""
    if isinstance(formats, list | tuple) and types.MarkupKind.Markdown in formats:
        return {"kind": "markdown", "value": markdown}
    return {"kind": "plaintext", "value": re.sub(r"(?m)^```.*\n?|\*\*(?=`)|(?<=`)\*\*", "", markdown)}


def to_completions(
    lines: Lines, items: list[Completion], declared: types.CompletionClientCapabilities, reopens: bool
) -> Iterator[Data]:
    client = declared.completion_item or types.ClientCompletionItemOptions()
    known = declared.completion_item_kind.value_set if declared.completion_item_kind else None
    kinds = {
        name: next((kind for kind in choices if kind in (known or _BASIC_KINDS)), None)
        for name, choices in _COMPLETION_KINDS.items()
    }
    ranges = {span: range_data(lines, span) for span in {item.span for item in items}}
    for rank, item in enumerate(items):
        is_snippet = item.is_template and bool(client.snippet_support)
        edit = {"range": ranges[item.span], "newText": _new_text(lines.text, item, is_snippet)}
        # The VS Code extension tells our items from VS Code's own by these four digits.
        data: Data = {"label": item.label, "sortText": f"{rank:04}", "textEdit": edit}
        if kind := kinds[item.kind]:
            data["kind"] = kind
        if item.doc:
            data["documentation"] = to_markup(item.doc, client.documentation_format)
        if item.comma_at is not None:
            comma = range_data(lines, Span(item.comma_at, item.comma_at))
            data["additionalTextEdits"] = [{"range": comma, "newText": ","}]
        if is_snippet:
            data["insertTextFormat"] = types.InsertTextFormat.Snippet
        if (word := _as_typed(item.label, lines.text[item.span.start : item.span.end])) != item.label:
            data["filterText"] = word
        if item.continues and reopens:
            data["command"] = {"title": "Suggest", "command": "editor.action.triggerSuggest"}
        yield data


def _as_typed(label: str, typed: str) -> str:
    """Editors filter by the text that is replaced, which may begin with a quote, dashes or a bare `$`."""
    if typed[:1] == "$" and typed[1:2].isalpha():
        return label.replace("${", "$")
    return _LEADS.get(typed[:1], "") + label


def _new_text(source: str, item: Completion, is_snippet: bool) -> str:
    """Editors give the line's indentation and ending to the further lines of snippets only."""
    text = as_snippet(item.text) if is_snippet else as_text(item.text) if item.is_template else item.text
    if "\n" not in text:
        return text
    line = source[line_start(source, item.span.start) : item.span.start]
    indent = line[: len(line) - len(line.lstrip())]
    if indent.startswith("\t"):
        text = re.sub(r"(?m)^(?:  )+", lambda steps: "\t" * (len(steps[0]) // 2), text)
    return text if is_snippet else text.replace("\n", line_break(source) + indent)
