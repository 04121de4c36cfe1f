"""Finds placeholders in a Markdown body that the host leaves as they are, and its imports."""

import re

from agentls.model.findings import THE_HOST, Fix
from agentls.schema.context import Context
from agentls.schema.formats import Body
from agentls.schema.wording import code
from agentls.syntax.markdown import in_prose
from agentls.syntax.tree import Edit, Span


def check_body(context: Context, body: Body) -> None:
    text = context.source
    if body.imports and "@" in text:
        from agentls.analysis.imports import find_imports

        find_imports(context, body.imports)
    for pattern, template, in_code, severity in body.literals:
        # `find` is many times faster than a regex, and most bodies lack even the first character.
        if (first := text.find(pattern.lstrip("\\")[0], context.body)) < 0:
            continue
        matches = {Span(*found.span()): found for found in re.compile(pattern).finditer(text, first)}
        used = [span for span in matches if not _is_spoken_of(context, span)]
        for span in used if in_code else in_prose(text, context.body, used):
            instead = template and matches[span].expand(template)
            cause = f"{THE_HOST} has no placeholder {code(text[span.start : span.end])}"
            advice = f"Write {code(instead)}." if instead else ""
            fix = _replace(span, instead) if instead else None
            reaction = "leaves it in the prompt"
            context.report("literal-placeholder", span, cause, reaction, advice, severity=severity, fix=fix)


def _is_spoken_of(context: Context, span: Span) -> bool:
    """A prompt about writing commands explains their placeholders."""
    if context.source.startswith(" is replaced ", span.end):
        return True
    noun = re.compile(r"""(?i)["'*]* (?:placeholder|substitution|syntax)s?\b""")
    return context.placement.kind.name == "agent" and noun.match(context.source, span.end) is not None


def _replace(span: Span, text: str) -> Fix:
    return Fix(f"Change to {code(text)}", lambda editor: [Edit(*span, text)])
