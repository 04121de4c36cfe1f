"""Judges the syntax of a JSON file as its host does."""

from agentls.analysis.trees import Trees
from agentls.model.findings import Fix
from agentls.schema.context import Context
from agentls.schema.formats import Json
from agentls.syntax.json import TEXT_AFTER_END, parse_json
from agentls.syntax.tree import Edit, Mapping, Span


def read_json(context: Context, form: Json, bom: bool, memory: list[object] | None) -> Trees:
    text = form.mask(context.source) if form.mask else context.source
    cost = form.lost or context.cost
    nothing = Mapping(0, 0, [], True)
    if not text.removeprefix("\ufeff").strip():
        if not form.may_be_empty:
            context.reject(
                "invalid-syntax", Span(0, 0), "an empty file is not JSON", "Write `{}`.", cost=cost
            )
        nothing.partial = True
        return Trees(nothing, nothing, Span(0, 0))

    root, problem, comments, commas = parse_json(text, memory)
    anchor = Span(root.start, min(root.start + 1, len(text)))
    reported = len(context.findings)
    if bom and not form.drops_bom:
        advice = "Save it as UTF-8 without a BOM."
        context.reject("invalid-syntax", anchor, "this file starts with a byte order mark", advice, cost=cost)
    if not form.comments:
        for span in comments:
            context.reject("invalid-syntax", span, "this file cannot have comments", cost=cost)
    if not form.trailing_commas:
        for span in commas:
            context.reject("invalid-syntax", span, "nothing follows this comma", cost=cost, fix=_delete(span))
    if problem and problem.over_limit:
        context.refusal = context.report(
            "over-limit", problem.span, f"agentls stops checking here: {problem.cause}"
        ).message
    elif problem:
        context.reject("invalid-syntax", problem.span, problem.cause, cost=cost)
    context.fault = None
    if problem and problem.cause == TEXT_AFTER_END and '":' in text[problem.span.start :]:
        # A bracket has closed too early, so some keys above are not at the level that their author meant.
        nothing.partial = True
        return Trees(nothing, nothing, anchor, context.refusal)
    return Trees(root, root if len(context.findings) == reported else nothing, anchor, context.refusal)


def _delete(span: Span) -> Fix:
    return Fix("Remove the comma", lambda editor: [Edit(*span, "")])
