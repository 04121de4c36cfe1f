"""What each host makes of a document, and the findings of all of them together."""

from typing import Any, NamedTuple

from agentls import limits
from agentls.analysis.body import check_body
from agentls.analysis.document import Document
from agentls.analysis.links import CHECKED_OUT_AS_TEXT, RESTORING, is_link_text
from agentls.analysis.merging import merge
from agentls.analysis.placement import is_meant_not_to_load, report_misplaced
from agentls.analysis.trees import Trees
from agentls.analysis.walk import Dropped, Walk
from agentls.model.facts import Hook, NameReference, PathReference, PermissionRule
from agentls.model.findings import Code, Finding
from agentls.schema.containers import Record
from agentls.schema.context import Context, Fact
from agentls.schema.formats import Frontmatter, Json, Markdown
from agentls.schema.host import Placement
from agentls.syntax.tree import Mapping, Node, Span


class Verdict(NamedTuple):
    placement: Placement
    root: Node  # the tree as the author meant it
    body: int
    refusal: str | None  # why the host does not load the file
    values: dict[str, Any]  # as the host ends up with them
    dropped: list[Dropped]
    findings: list[Finding]
    facts: list[Fact]
    name_references: list[NameReference]
    path_references: list[PathReference]


class Analysis(NamedTuple):
    document: Document
    verdicts: list[Verdict]
    findings: list[Finding]


def analyse(document: Document) -> Analysis:
    if len(document.text) > limits.FILE_BYTES:
        cause = f"agentls does not check this file: it is larger than {limits.FILE_BYTES // 2**20} MiB"
        return unchecked(document, "over-limit", cause)
    verdicts = [judge(document, placement) for placement in document.placements]
    if is_link_text(document.text):  # the one cause of whatever else is wrong
        hosts, span = tuple(each.host.label for each in document.placements), Span(0, len(document.text))
        finding = Finding(
            span,
            "error",
            "broken-link",
            CHECKED_OUT_AS_TEXT,
            "does not read the file that it points to",
            RESTORING,
            hosts,
        )
        return Analysis(document, verdicts, [finding])
    findings = [_among(verdicts, verdict, finding) for verdict in verdicts for finding in verdict.findings]
    analysis = Analysis(document, verdicts, merge(findings))
    if not document.oldest_releases:
        return analysis
    from agentls.analysis.oldest_release import without_new_forms  # few configurations name a release

    guarded = without_new_forms(analysis, lambda text: analyse(document._replace(text=text, memory=None)))
    return analysis._replace(findings=guarded)


def unchecked(document: Document, code: Code, cause: str) -> Analysis:
    """For a file that agentls cannot judge."""
    hosts = tuple(placement.host.label for placement in document.placements)
    return Analysis(document, [], [Finding(Span(0, 0), "error", code, cause, hosts=hosts)])


def judge(document: Document, placement: Placement) -> Verdict:
    context = context_of(document, placement)
    if placement.unread and not report_misplaced(context):
        return _verdict(context, Mapping(0, 0, []), {}, [])
    trees = _read(context, document)
    walk = Walk(context, _keys_of_others(document, placement), trees.anchor)
    values = walk.file(trees.meant)
    if trees.loaded is not trees.meant:
        # The host works from another tree than the author's, and that one decides what is loaded.
        loaded = context_of(document, placement)
        loaded.body = context.body
        walk = Walk(loaded)
        values = walk.file(trees.loaded)
        if loaded.refusal and not context.refusal:
            _blame_syntax(context)
        context.refusal = trees.refusal or loaded.refusal
        _drop_facts_unseen(context, loaded.facts)
    if context.hook_commands:
        from agentls.analysis.hooks.commands import check_hook_commands

        check_hook_commands(context, trees.meant)
    if oldest := document.oldest_releases.get(placement.host.name):
        from agentls.analysis.oldest_release import check_release

        check_release(context, trees.meant, oldest)
    if placement.kind.body:
        check_body(context, placement.kind.body)
    return _verdict(context, trees.meant, values, walk.dropped)


def _verdict(context: Context, root: Node, values: dict[str, Any], dropped: list[Dropped]) -> Verdict:
    facts, findings = context.facts, list(context.findings.values())
    if "<<<<<<< " in context.source:
        from agentls.analysis.conflicts import with_conflict_named

        findings = with_conflict_named(context, findings)
    if context.refusal:
        values, facts = {}, [fact._replace(dropped=context.refusal) for fact in facts]
        if is_meant_not_to_load(context):
            findings = [found._replace(severity="information") for found in findings]
    return Verdict(
        context.placement,
        root,
        context.body,
        context.refusal,
        values,
        dropped,
        findings,
        facts,
        context.name_references,
        context.path_references,
    )


def _drop_facts_unseen(context: Context, loaded: list[Fact]) -> None:
    """Drops the facts that the author meant and the host's own tree lacks."""
    seen = {_gist(fact) for fact in loaded if not fact.dropped}
    errors = (finding.message for finding in context.findings.values() if finding.severity == "error")
    reason = next(errors, "The host does not read this part of the file as it is written.")
    context.drop_facts(reason, only=lambda fact: _gist(fact) not in seen)


def _gist(fact: Fact) -> tuple[str, str]:
    """A repair can shift a fact's span, but not this."""
    if isinstance(fact, Hook):
        return fact.event, fact.action.text if fact.action else ""
    if isinstance(fact, PermissionRule):
        return fact.action, fact.text
    return fact.kind, fact.name


def context_of(document: Document, placement: Placement) -> Context:
    return Context(document.text, document.path, placement, document.extras)


def _among(verdicts: list[Verdict], own: Verdict, found: Finding) -> Finding:
    """A key that one host ignores is no mistake if another reader of the file acts on it."""
    if found.code != "ignored-key" or found.severity != "warning" or not isinstance(own.root, Mapping):
        return found
    key = next((key.text for key, _ in own.root.pairs if key.start == found.span.start), None)
    is_used = any(key in other.values for other in verdicts if other is not own)
    return found._replace(severity="information") if is_used else found


def _blame_syntax(context: Context) -> None:
    """The file would load as it was meant, but not as the host misreads it."""
    for key, found in context.findings.items():
        if found.code in ("invalid-syntax", "frontmatter-cut"):
            result = f"As a result, it {context.placement.kind.failure.reaction}."
            context.findings[key] = found._replace(advice=f"{found.advice} {result}".lstrip())
            return


def _read(context: Context, document: Document) -> Trees:
    bom = document.bom or document.text.startswith("\ufeff")
    form = context.placement.kind.format
    if isinstance(form, Markdown):
        return Trees(nothing := Mapping(0, 0, []), nothing, Span(0, 0))
    # Each parser is slow to import.
    if isinstance(form, Frontmatter):
        from agentls.analysis.frontmatter import read_frontmatter

        return read_frontmatter(context, form, bom)
    if not isinstance(form, Json):
        from agentls.analysis.data_text import read_data

        return read_data(context, form, bom)
    from agentls.analysis.json_text import read_json

    return read_json(context, form, bom, document.memory)


def _keys_of_others(document: Document, placement: Placement) -> set[str]:
    """A file that several hosts share may hold keys for each."""
    shapes = [
        s for other in document.placements if other is not placement for s in other.kind.shape.alternatives()
    ]
    return {key for shape in shapes if isinstance(shape, Record) for key in shape.fields}
