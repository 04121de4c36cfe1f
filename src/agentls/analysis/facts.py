"""Reduces an analysis to its facts, which hold no tree and little text."""

import os
import re
from collections.abc import Iterator

from agentls import limits
from agentls.analysis.definitions import file_definition, inner_definitions
from agentls.analysis.document import Document
from agentls.analysis.verdict import Analysis, Verdict
from agentls.model.facts import (
    Definition,
    FileFacts,
    Hook,
    HostFile,
    NameReference,
    PathReference,
    PermissionRule,
    Suppression,
)
from agentls.syntax.markdown import link_targets
from agentls.syntax.tree import Mapping, Span

# The kinds whose values bear on other files, on calls or on what the model is told.
_VALUES_KEPT = ("settings", "hooks", "agent", "skill", "metadata", "command", "mcp")
_LONGEST_VALUE = 200
_NO_RELATIVE_PATH = r"^[/~@]|[:$*{}<>\[\]|\\]|\.\.\.|…"


def facts_of(analysis: Analysis) -> FileFacts:
    document = analysis.document
    if not document.placements:
        from agentls.analysis.hooks.scripts import script_facts

        return script_facts(analysis)
    definitions: list[Definition] = []
    names: list[NameReference] = []
    paths: list[PathReference] = []
    hooks: list[Hook] = []
    rules: list[PermissionRule] = []
    for verdict in analysis.verdicts:
        whole = file_definition(document, verdict)
        agent = whole.names.full[0] if whole and whole.kind == "agent" else ""
        for fact in verdict.facts:
            if isinstance(fact, Hook):
                hooks.append(fact._replace(agent=agent) if agent else fact)
            elif isinstance(fact, PermissionRule):
                rules.append(fact._replace(agent=agent) if agent else fact)
        if verdict.placement.unread:
            continue
        if whole:
            definitions.append(whole)
        definitions += inner_definitions(document, verdict)
        naming = verdict.placement.host.naming()
        names += [each for each in verdict.name_references[: limits.REFERENCES] if each.kind in naming]
        paths += verdict.path_references[: limits.REFERENCES]
        paths += _links(document, verdict)
    body = analysis.verdicts[0].body if analysis.verdicts else 0
    return FileFacts(
        tuple(_host_files(analysis)),
        tuple(dict.fromkeys(definitions)),
        tuple(dict.fromkeys(names)),
        tuple(dict.fromkeys(paths)),
        tuple(hooks),
        tuple(rules),
        tuple(analysis.findings),
        _suppressions(analysis),
        body,
        has_wildcard=document.text.find("*", 0, body if document.placements[0].kind.body else None) >= 0,
        unknown_keys=tuple(_unknown_keys(analysis)),
    )


def _host_files(analysis: Analysis) -> Iterator[HostFile]:
    path = analysis.document.path
    for verdict in analysis.verdicts:
        placement, dropped = verdict.placement, verdict.refusal or ""
        values = verdict.values if placement.kind.name in _VALUES_KEPT else {}
        file = HostFile(path, placement.origin, placement.kind.name, values, dropped, bool(placement.unread))
        if file.kind in ("instructions", "rule") and (body := placement.kind.body):
            sent = body.sent(analysis.document.text, verdict.body)
            file = file._replace(characters=len(sent), when=body.when(verdict.values))
        yield file
    if not analysis.verdicts:
        for placement in analysis.document.placements:
            dropped = analysis.findings[0].message
            yield HostFile(path, placement.origin, placement.kind.name, {}, dropped, bool(placement.unread))


def _unknown_keys(analysis: Analysis) -> Iterator[tuple[str, str]]:
    starts = {found.span.start for found in analysis.findings if found.code == "unknown-key"}
    verdict = analysis.verdicts[0] if starts else None
    if verdict and verdict.placement.kind.name == "agent" and isinstance(verdict.root, Mapping):
        for key, value in verdict.root.pairs:
            if key.start in starts:
                yield key.text, analysis.document.text[value.start : value.end][:_LONGEST_VALUE]


def _suppressions(analysis: Analysis) -> tuple[Suppression, ...]:
    if not analysis.verdicts or "agentls:" not in analysis.document.text:
        return ()
    from agentls.analysis.suppression import suppressions_in

    return tuple(suppressions_in(analysis))


def _links(document: Document, verdict: Verdict) -> Iterator[PathReference]:
    """Relative links, less anchors. Whether one is in a code block is worked out only if that matters."""
    body = verdict.placement.kind.body
    if not body or not body.links:
        return
    origin, folder = verdict.placement.origin, os.path.dirname(document.path)
    for start, end in link_targets(document.text, verdict.body)[: limits.REFERENCES]:
        written = document.text[start:end].partition("#")[0].partition("?")[0]
        if written and not re.search(_NO_RELATIVE_PATH, written):
            target = os.path.normpath(os.path.join(folder, _unescaped(written)))
            yield PathReference(
                origin, document.path, "link", target, Span(start, start + len(written)), written
            )


def _unescaped(link: str) -> str:
    if "%" not in link:
        return link
    from urllib.parse import unquote  # slow to import

    return unquote(link)
