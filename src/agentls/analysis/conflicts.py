"""Names an unresolved merge conflict as the one cause of the faults in it."""

import re

from agentls.model.findings import Finding
from agentls.schema.context import Context
from agentls.syntax.programs.conflicts import merge_conflict


def with_conflict_named(context: Context, findings: list[Finding]) -> list[Finding]:
    """For a text that does not parse. What recovery makes of the marks is no fault of its own."""
    text = context.source
    if not (conflict := merge_conflict(text)):
        return findings
    ends = (found.end() for found in re.finditer(r"(?m)^>{7} .*", text))
    start, end = conflict.span.start, max(ends, default=len(text))
    inside = [each for each in findings if start <= each.span.start <= end]
    if not (fault := next((each for each in inside if each.code == "invalid-syntax"), None)):
        return findings
    advice = "Keep the lines that you want, and remove the marks."
    named = fault._replace(span=conflict.span, cause=conflict.cause, advice=advice, fixes=())
    if any(each.message == context.refusal for each in inside):
        context.refusal = named.message
    return [named, *(each for each in findings if not start <= each.span.start <= end)]
