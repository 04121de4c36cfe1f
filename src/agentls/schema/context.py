"""One host's reading of one file, and the place where its checks report."""

import os
from bisect import bisect_left
from collections.abc import Callable
from collections.abc import Mapping as Table
from typing import TYPE_CHECKING, NamedTuple

from agentls import limits
from agentls.model.facts import Hook, NameKind, NameReference, PathKind, PathReference, PermissionRule
from agentls.model.findings import Code, Finding, Fix, Severity
from agentls.schema.costs import Cost
from agentls.syntax.strings import locate
from agentls.syntax.tree import Located, Mapping, Node, Scalar, Span

if TYPE_CHECKING:
    from agentls.model.hook_scripts import Launch
    from agentls.schema.host import Placement


class Extras(NamedTuple):
    """Names that the user's configuration adds to those we know."""

    keys: frozenset[str] = frozenset()
    tools: frozenset[str] = frozenset()
    events: frozenset[str] = frozenset()


class DeclaredName(NamedTuple):
    """A name as the text gives it, before the host's naming makes a definition of it."""

    kind: NameKind
    name: str
    span: Span
    dropped: str = ""
    only_in: str = ""


class HandlerCommand(NamedTuple):
    """A hook's command line, with the scripts that it starts."""

    node: Scalar
    handler: Mapping
    key: str
    launches: list["Launch"]


Fact = Hook | PermissionRule | DeclaredName


class Context:
    def __init__(self, source: str, path: str, placement: "Placement", extras: Extras) -> None:
        self.source = source
        self.path = path
        self.placement = placement
        self.origin = placement.origin
        self.extras = extras
        self.body = 0  # where the host takes a Markdown body to start
        self.parents: list[Mapping] = []  # the mappings around the node being read, outermost first
        self.keys: list[str | int] = []  # the way to that node
        self.cost = placement.kind.failure  # what a fault at that node costs
        self.fault: str | None = None  # the message of a fault that has incurred `cost`
        self.refusal: str | None = None  # why the host does not load the file
        self.precondition = ""  # when the host will react as messages say, if not as things stand
        self.findings: dict[tuple[Span, Code], Finding] = {}
        self.rejections: list[tuple[Finding, Cost]] = []
        self.facts: list[Fact] = []
        self.hook_commands: list[HandlerCommand] = []
        self.name_references: list[NameReference] = []
        self.path_references: list[PathReference] = []

    def report(
        self,
        code: Code,
        at: Located,
        cause: str,
        reaction: str = "",
        advice: str = "",
        *,
        severity: Severity = "error",
        fix: Fix | None = None,
    ) -> Finding:
        """Says "`cause`, so the host `reaction`. `advice`" and changes nothing about what is loaded."""
        span = Span(at.start, at.end)
        if self.precondition:  # nothing is lost through this until another fault is mended
            severity = "warning" if severity == "error" else "information"
        if severity == "warning" and self.placement.is_incidental:
            severity = "information"
        severity = self.placement.capped(severity)
        hosts, fixes = (self.placement.host.label,), (fix,) if fix else ()
        finding = Finding(span, severity, code, cause, reaction, advice, hosts, fixes, self.precondition)
        if len(self.findings) <= limits.FINDINGS or severity == "error":
            self.findings.setdefault((span, code), finding)
        return finding

    def reject(
        self,
        code: Code,
        at: Located,
        cause: str,
        advice: str = "",
        *,
        cost: Cost | None = None,
        fix: Fix | None = None,
    ) -> None:
        """Reports a fault that makes the host drop whatever the nearest cost covers, or the file."""
        cost = cost or self.cost
        if cost.severity == "error":  # this outweighs whatever has been said of the same token
            self.findings.pop((Span(at.start, at.end), code), None)
        finding = self.report(code, at, cause, cost.reaction, advice, severity=cost.severity, fix=fix)
        if (finding.span, code) in self.findings:
            self.rejections.append((finding, cost))
        if cost.loses == "file":
            self.refusal = self.refusal or finding.message
        elif cost.loses == "value":
            self.fault = self.fault or finding.message

    def refer(self, kind: NameKind, name: str, at: Located, reaction: str = "") -> None:
        in_tool_name = kind == "mcp-server" and self.source.endswith("_", 0, at.start)
        lacks_tool = self.source.endswith("mcp__", 0, at.start) and not self.source.startswith("__", at.end)
        span = Span(at.start, at.end)
        self.name_references.append(
            NameReference(self.origin, self.path, kind, name, span, reaction, in_tool_name, lacks_tool)
        )

    def refer_to_path(self, kind: PathKind, folder: str, path: str, at: Located, reaction: str = "") -> None:
        target, span = os.path.normpath(os.path.join(folder, path)), Span(at.start, at.end)
        written = self.source[at.start : at.end]
        self.path_references.append(
            PathReference(self.origin, self.path, kind, target, span, written, reaction)
        )

    def drop_facts(self, reason: str, first: int = 0, only: Callable[[Fact], bool] = bool) -> None:
        """Marks those from that index on, unless they are dropped already."""
        for index in range(first, len(self.facts)):
            fact = self.facts[index]
            if not fact.dropped and only(fact):
                self.facts[index] = fact._replace(dropped=reason)

    def within(self, node: Scalar, start: int, end: int) -> Span:
        """Where a range of a string's value is written."""
        return locate(self.source, node, start, end)

    def head(self, node: Node) -> Span:
        """A short range for a node: a scalar's first line, or a collection's key or first token."""
        if self.parents and (not isinstance(node, Scalar) or node.start == node.end):
            pairs = self.parents[-1].pairs
            index = bisect_left(pairs, node.start, key=lambda pair: pair.key.start) - 1
            if index >= 0 and pairs[index].value is node:
                return Span(pairs[index].key.start, pairs[index].key.end)
        if isinstance(node, Mapping) and node.pairs and not node.flow:
            return Span(node.pairs[0].key.start, node.pairs[0].key.end)
        written = self.source[node.start : min(node.end, node.start + 1000)]
        return Span(node.start, node.start + len(written.partition("\n")[0].rstrip()))

    def variables(self, table: Table[str, str]) -> dict[str, str]:
        """The folders of the path variables that are known here. `table` gives each a scope, or `file`."""
        scope = "project" if self.placement.is_in_project else self.placement.scope
        folders = {"file": os.path.dirname(self.path), scope: self.placement.root}
        return {name: folders[base] for name, base in table.items() if base in folders}
