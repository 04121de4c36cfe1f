"""Compares the frontmatter that the author meant with the block that the host sees."""

import re

from agentls import limits
from agentls.analysis.placement import is_for_people
from agentls.analysis.trees import Trees
from agentls.analysis.yaml_faults import parse_as_host, report_faults
from agentls.model.findings import THE_HOST, Finding, Fix
from agentls.schema.containers import Record
from agentls.schema.context import Context
from agentls.schema.formats import Frontmatter
from agentls.schema.harmless_keys import is_minor
from agentls.schema.wording import code, codes
from agentls.syntax.fences import Fenced, find_fences, starts_with_key
from agentls.syntax.lines import line_end
from agentls.syntax.tree import Broken, Edit, Mapping, Span

_SECOND_BLOCK = r"\s*+(?:---\s++)?([\w-]+):.*\n(?:(?:[\w-]+:|[ #]|- ).*\n){0,100}?---"


def read_frontmatter(context: Context, form: Frontmatter, bom: bool) -> Trees:
    text, form = context.source, form._replace(**form.with_bom) if bom else form
    meant = find_fences(text)
    if not meant:
        return _without_frontmatter(context, form)
    opened = None
    if form.drops_bom or not bom:
        opened = re.compile(form.opening).match(text, text.startswith("\ufeff"))
    closed = opened and re.compile(form.closing).search(text, opened.end())
    seen = Span(opened.end(), closed.start()) if opened and closed else None
    if max(meant.block.end, seen.end if seen else 0) - meant.block.start > limits.FRONTMATTER_CHARACTERS:
        cause = (
            f"agentls does not check frontmatter of more than {limits.FRONTMATTER_CHARACTERS:,} characters"
        )
        context.refusal = context.report("over-limit", meant.opening, cause).message
        return Trees(broken := Broken(*meant.block), broken, meant.opening)

    context.body = closed.end() if closed else 0
    if seen and (seen.end == meant.block.end or _works_anyway(context, form, meant, seen)):
        tree, loaded = report_faults(context, form, seen)
        _report_keys_below(context, meant)
        if isinstance(tree, Broken) or not _too_long(context, form, meant, seen):
            return Trees(tree, loaded or Mapping(0, 0, []), meant.opening, context.refusal)
        return Trees(tree, Mapping(0, 0, []), meant.opening, context.refusal)
    if not meant.closing and not starts_with_key(text, meant.block):
        return _without_frontmatter(context, form)  # a horizontal rule

    refusal = context.refusal
    loaded = parse_as_host(text, form, seen) if seen else None
    if seen and seen.end < meant.block.end:
        finding = _report_cut(context, seen)
    else:
        finding = _report_unseen(context, form, meant, bom, opened is not None)
    if loaded is None and form.lost.loses == "file":
        refusal = refusal or finding.message
    return Trees(
        report_faults(context, form, meant.block)[0], loaded or Mapping(0, 0, []), meant.opening, refusal
    )


def _without_frontmatter(context: Context, form: Frontmatter) -> Trees:
    nothing = Mapping(0, 0, [])
    text, shape = context.source, context.placement.kind.shape.narrow(nothing)
    anchor = Span(0, line_end(text, 0))
    if isinstance(shape, Record) and (shape.required or form.is_required):
        nothing.partial = True  # said once, here
        cost, advice = form.lost, "Start it with its keys between two `---` lines."
        if shape.required:
            cost = shape.fields[shape.required[0]].cost or shape.each or context.cost
            advice = f"It needs {codes(shape.required, 'and')} between two `---` lines."
        if is_for_people(context.path):
            cost = cost._replace(severity="information")
        cause = "this file has no frontmatter" if text.strip() else "this file is empty"
        context.reject("missing-key", anchor, cause, advice, cost=cost)
        context.fault = None
    return Trees(nothing, nothing, anchor)


def _works_anyway(context: Context, form: Frontmatter, meant: Fenced, seen: Span) -> bool:
    """Whether the host closes the block somewhere unusual, such as at indented dashes, and loses nothing."""
    text = context.source
    if meant.closing and seen.end < meant.block.end:
        return not text[seen.end : meant.block.end].strip("- \t\r\n")
    return not meant.closing and seen.end <= meant.block.end and parse_as_host(text, form, seen) is not None


def _too_long(context: Context, form: Frontmatter, meant: Fenced, seen: Span) -> bool:
    if not form.most_bytes or (seen.end - seen.start) * 4 <= form.most_bytes:
        return False
    if len(context.source[seen.start : seen.end].encode(errors="replace")) <= form.most_bytes:
        return False
    cause = f"this frontmatter is longer than {form.most_bytes:,} bytes"
    context.reject("frontmatter-not-seen", meant.opening, cause, cost=form.lost)
    context.fault = None
    return True


def _report_keys_below(context: Context, meant: Fenced) -> None:
    """A stray `---` among the keys closes the block, and leaves what looks like a second one."""
    below = re.compile(_SECOND_BLOCK).match(context.source, meant.body) if meant.closing else None
    if not below or not meant.closing:
        return
    shapes = context.placement.kind.shape.alternatives()
    known = {key for each in shapes if isinstance(each, Record) for key in each.fields}
    if below[1] not in known:
        return
    above, cut = (
        set(re.findall(r"(?m)^([\w-]+):", each)) for each in (context.source[slice(*meant.block)], below[0])
    )
    is_leftover = below[1] in above and all(map(is_minor, (cut & known) - above))
    cause, reaction = (
        "this line closes the frontmatter",
        f"reads {code(below[1])} and all that follows as text, not as keys",
    )
    context.report(
        "frontmatter-cut", meant.closing, cause, reaction, severity="information" if is_leftover else "error"
    )


def _report_cut(context: Context, seen: Span) -> Finding:
    dashes = re.compile("-*").match(context.source, seen.end)
    at = Span(seen.end, dashes.end() if dashes else seen.end)
    cause = f"{THE_HOST} ends the frontmatter at the first three dashes, wherever they are"
    return context.report(
        "frontmatter-cut", at, cause, "reads all that follows as text, not as keys", "Use fewer dashes."
    )


def _report_unseen(context: Context, form: Frontmatter, meant: Fenced, bom: bool, opened: bool) -> Finding:
    text, at, fix = context.source, meant.opening, None
    origin = int(text.startswith("\ufeff"))
    if opened and meant.closing:
        at = meant.closing
    if not opened and bom and not form.drops_bom:
        cause, advice = (
            "a byte order mark comes before the frontmatter",
            "Save the file as UTF-8 without a BOM.",
        )
    elif not opened and at.start > origin:
        cause, advice = "the frontmatter does not start the file", "Nothing may come before the `---`."
        if text[origin : at.start].isspace():
            fix = Fix("Remove the blank space", lambda editor: [Edit(origin, meant.opening.start, "")])
        at = Span(origin, at.end)
    elif opened and not meant.closing:
        cause, advice = "the frontmatter is never closed", "End it with a line of `---`."
    elif text[at.start : at.end] != "---":
        cause, advice = (
            "this line holds something besides the three dashes",
            "Write exactly `---`, with no space after it.",
        )
        if not text[at.start : at.end].strip("- \t"):
            fix = Fix("Write exactly `---`", lambda editor: [Edit(*at, "---")])
    elif at.end == len(text):
        cause, advice = "no line break follows this `---`", ""
    else:
        cause, advice = "this file has CR or CRLF line ends", "Save it with LF line ends."
    lost = form.lost
    return context.report(
        "frontmatter-not-seen", at, cause, lost.reaction, advice, severity=lost.severity, fix=fix
    )
