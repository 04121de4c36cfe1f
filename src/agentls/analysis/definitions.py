"""What a file defines, under the names that its host gives."""

import os
import re
from collections.abc import Iterator

from agentls.analysis.document import Document
from agentls.analysis.verdict import Verdict
from agentls.model.facts import Definition, NameKind
from agentls.schema.context import DeclaredName
from agentls.schema.host import Placement
from agentls.schema.naming import NameParts, Namespace
from agentls.syntax.lines import line_end
from agentls.syntax.strings import locate
from agentls.syntax.tree import Mapping, Scalar, Span

_FILES_THAT_DEFINE: dict[str, NameKind] = {
    "agent": "agent",
    "skill": "skill",
    "command": "command",
    "manifest": "plugin",
}
_LONGEST_DESCRIPTION = 600


def file_definition(document: Document, verdict: Verdict) -> Definition | None:
    """The agent, skill, command or plugin that the file as a whole is."""
    text, placement = document.text, verdict.placement
    naming, kind = placement.host.naming(), _FILES_THAT_DEFINE.get(placement.kind.name)
    if kind is None or kind not in naming:
        return None
    root = verdict.root if isinstance(verdict.root, Mapping) else Mapping(0, 0, [])
    # A host that loads a file without seeing its frontmatter does not see the name in it either.
    is_unseen = not verdict.refusal and any(each.code == "frontmatter-not-seen" for each in verdict.findings)
    node = None if is_unseen else root.get("name")
    declared = node.text.strip() if isinstance(node, Scalar) and node.value is not None else ""
    if kind == "skill":
        namesake = os.path.dirname(document.path)
        stem = os.path.basename(namesake)
    else:
        namesake = document.path
        stem = re.sub(naming[kind].suffix, "", os.path.basename(namesake))
    names = naming[kind].names(
        NameParts(declared, placement.name or stem, _folders_in_name(namesake, placement), placement.plugin)
    )
    is_written = declared != "" and names.own in (declared, declared.rpartition("/")[2])
    if is_written and isinstance(node, Scalar):
        start = node.text.index(declared)
        span = _own_part(text, locate(text, node, start, start + len(declared)), names.own)
    else:
        span = Span(0, min(line_end(text, 0), 100))
    return Definition(
        placement.origin,
        document.path,
        kind,
        names,
        span,
        is_written,
        named_after=namesake if stem == names.own and namesake != placement.root else "",
        description=(root.text("description") or "")[:_LONGEST_DESCRIPTION],
        dropped=verdict.refusal or "",
        is_manual=any(verdict.values.get(space.manual_key) is True for space in naming.values()),
    )


def inner_definitions(document: Document, verdict: Verdict) -> Iterator[Definition]:
    """Those that are entries of a map, such as servers."""
    placement = verdict.placement
    naming, own_kind = placement.host.naming(), _FILES_THAT_DEFINE.get(placement.kind.name)
    for fact in verdict.facts:
        if isinstance(fact, DeclaredName) and fact.kind in naming and fact.kind != own_kind:
            yield _inner_definition(document, placement, naming[fact.kind], fact)


def _inner_definition(
    document: Document, placement: Placement, space: Namespace, declared: DeclaredName
) -> Definition:
    is_private = placement.kind.name not in space.files
    plugin = "" if is_private else placement.plugin
    names = space.names(NameParts(declared.name, declared.name, plugin=plugin))
    span = _own_part(document.text, declared.span, names.own)
    origin, path = placement.origin, document.path
    return Definition(
        origin,
        path,
        declared.kind,
        names,
        span,
        dropped=declared.dropped,
        is_private=is_private,
        only_in=declared.only_in,
    )


def _folders_in_name(path: str, placement: Placement) -> tuple[str, ...]:
    """Those that the place's `**` stands for."""
    fixed, deep, _ = placement.pattern.partition("**")
    if not deep:
        return ()
    steps = path.removeprefix(placement.root).lstrip(os.sep).split(os.sep)
    return tuple(steps[fixed.count("/") : -1])


def _own_part(text: str, span: Span, own: str) -> Span:
    """Of `team/reviewer`, the last word."""
    return Span(span.end - len(own), span.end) if text.endswith(own, *span) else span
