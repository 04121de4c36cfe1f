"""What reading a file can turn up."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from agentls.syntax.tree import Edit, Span

if TYPE_CHECKING:
    from agentls.syntax.editor import Editor

Severity = Literal["error", "warning", "information"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "information")

Code = Literal[
    "broad-rule",
    "dead-matcher",
    "dead-rule",
    "duplicate-key",
    "duplicate-name",
    "frontmatter-cut",
    "frontmatter-not-seen",
    "ignored-key",
    "invalid-body",
    "invalid-config",
    "invalid-matcher",
    "invalid-rule",
    "invalid-syntax",
    "invalid-value",
    "legacy-name",
    "literal-placeholder",
    "misplaced-file",
    "missing-file",
    "missing-key",
    "not-executable",
    "over-limit",
    "repaired-syntax",
    "timeout-unit",
    "type-mismatch",
    "unavailable-tool",
    "unknown-event",
    "unknown-key",
    "unknown-tool",
    "unreadable-file",
    "unresolved-name",
    "unsupported-handler",
    "unused-suppression",
    "value-changed",
]

NameKind = Literal["agent", "skill", "command", "mcp-server", "plugin", "option"]
# A `script` is a file that is run directly, and so must be executable.
TargetKind = NameKind | Literal["file", "script"]

DROPPED: Final = object()


class Cost(NamedTuple):
    """What the host does about a fault in one part of a file."""

    reaction: str  # completes "…, so Claude Code ___."
    loses: Literal["nothing", "value", "file"] = "value"
    leaves: object = DROPPED  # what the host uses in place of a lost value
    severity: Severity = "error"


IGNORES_FIELD = Cost("ignores this field")
IGNORES_ITEM = Cost("ignores this item")


class Fix(NamedTuple):
    title: str
    edits: Callable[["Editor"], list[Edit]]  # worked out only when asked for; none if it cannot be done
    safe: bool = False  # the host behaves the same afterwards
    placeholder: bool = False  # it writes an example that the author must replace


class Diagnostic(NamedTuple):
    span: Span
    severity: Severity
    code: Code
    message: str
    hosts: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()


class Reference(NamedTuple):
    """A place that names something defined elsewhere or, with `defines`, defines it."""

    kind: TargetKind
    name: str  # a file's is its absolute path
    span: Span
    reaction: str = ""  # what the host does if there is no such thing
    defines: bool = False
