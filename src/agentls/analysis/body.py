"""Finds placeholders in a Markdown body that the host leaves as they are."""

import re
from bisect import bisect_right

from agentls.schema.context import Context
from agentls.schema.findings import Fix
from agentls.schema.formats import Body
from agentls.schema.wording import code
from agentls.syntax.tree import Edit, Span


def check_body(context: Context, body: Body) -> None:
    for pattern, instead, in_code, severity in body.literals:
        for found in re.compile(pattern).finditer(context.source, context.body):
            span = Span(*found.span())
            if in_code or not _is_code(context, span):
                cause = f"{context.host} has no placeholder {code(found[0])}"
                advice = f"Write {code(instead)}." if instead else ""
                fix = _replace(span, instead) if instead else None
                context.report(
                    "literal-placeholder",
                    span,
                    cause,
                    "leaves it in the prompt",
                    advice,
                    severity=severity,
                    fix=fix,
                )


def _is_code(context: Context, span: Span) -> bool:
    from agentls.syntax.markdown import code_spans

    spans = code_spans(context.source, context.body)
    index = bisect_right(spans, span.start, key=lambda code: code.start)
    return index > 0 and span.start < spans[index - 1].end


def _replace(span: Span, text: str) -> Fix:
    return Fix(f"Change to {code(text)}", lambda editor: [Edit(*span, text)])
