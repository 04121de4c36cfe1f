"""What is wrong in a file. A finding stays data until its message is asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from agentls.syntax.tree import Edit, Span

if TYPE_CHECKING:
    from agentls.syntax.editor import Editor

Severity = Literal["error", "warning", "information"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "information")

Code = Literal[
    "broad-rule",
    "broken-link",
    "broken-script",
    "dead-matcher",
    "dead-rule",
    "duplicate-key",
    "duplicate-name",
    "frontmatter-cut",
    "frontmatter-not-seen",
    "hidden-file",
    "ignored-import",
    "ignored-key",
    "ignored-output",
    "imported-secret",
    "inactive-name",
    "ineffective-block",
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
    "over-budget",
    "over-limit",
    "repaired-syntax",
    "timeout-unit",
    "truncated-file",
    "too-new",
    "type-mismatch",
    "unavailable-tool",
    "unintended-block",
    "unknown-event",
    "unknown-input",
    "unknown-key",
    "unknown-tool",
    "unmatched-glob",
    "unportable-path",
    "unportable-shell",
    "unquoted-path",
    "unreadable-file",
    "unresolved-name",
    "unscoped-import",
    "unsupported-handler",
    "unused-suppression",
    "value-changed",
]

# These stand for the host in a finding's words, so that several hosts' findings can be compared.
# A user's text cannot imitate them, since its control characters are spelt out when it is quoted.
THE_HOST = "\0host"
THE_RELEASE = "\0release"  # the host with the release that our lists were checked against


class HostLabel(NamedTuple):
    name: str
    title: str
    release: str

    def fill(self, words: str) -> str:
        return words.replace(THE_HOST, self.title).replace(THE_RELEASE, f"{self.title} {self.release}")


class Fix(NamedTuple):
    title: str
    edits: Callable[["Editor"], list[Edit]]  # worked out only when asked for; none if it cannot be done
    safe: bool = False  # the host behaves the same afterwards
    editor_only: bool = False  # it writes an example, or guesses at a name that may be defined elsewhere


class Related(NamedTuple):
    """Another place that has a part in a finding."""

    path: str
    span: Span
    message: str


class Finding(NamedTuple):
    """Reads "`cause`, so the host `reaction`. `advice`"."""

    span: Span
    severity: Severity
    code: Code
    cause: str
    reaction: str = ""
    advice: str = ""
    hosts: tuple[HostLabel, ...] = ()  # its words are about the first
    fixes: tuple[Fix, ...] = ()
    precondition: str = ""  # completes "This will matter once ___", such as "you move the file"
    others: tuple["Finding", ...] = ()  # what further hosts make of the same token
    related: tuple[Related, ...] = ()
    excuse: str = ""  # a last sentence on why it is only information here

    @property
    def words(self) -> tuple[str, str, str, str]:
        return self.cause, self.precondition, self.reaction, self.advice

    @property
    def host_names(self) -> tuple[str, ...]:
        return tuple(host.name for host in self.hosts if host.name != "agentls")

    @property
    def message(self) -> str:
        if self.excuse:
            return f"{self._replace(excuse='').message} {self.excuse}"
        if not self.others:
            return _sentences(self)
        alike: dict[object, list[Finding]] = {}
        for finding in self, *self.others:
            alike.setdefault(finding.words, []).append(finding)
        causes = {_cause(self)}
        first, *rest = alike.values()
        told = [_said_once(*first)]
        for same in rest:
            is_cause_known = _cause(same[0]) in causes
            if is_cause_known and same[0].advice == self.advice:
                same = [each._replace(advice="") for each in same]
            told.append(_said_once(*same, is_cause_known=is_cause_known))
            causes.add(_cause(same[0]))
        return " ".join(told)


def _host(finding: Finding) -> HostLabel:
    return finding.hosts[0] if finding.hosts else HostLabel("agentls", "agentls", "")


def _cause(finding: Finding) -> str:
    return _host(finding).fill(finding.cause)


def _sentences(finding: Finding, *, is_cause_known: bool = False) -> str:
    host = _host(finding)
    if is_cause_known and finding.reaction and not finding.precondition:
        return host.fill(f"{host.title} {finding.reaction}. {finding.advice}").rstrip()
    text, subject = _cause(finding), host.title
    if text.startswith(host.title):
        subject = "it"
    elif not text.startswith("agentls"):
        text = text[:1].upper() + text[1:]
    if finding.reaction and finding.precondition:
        text += f". This will matter once {finding.precondition}: {host.title} then {finding.reaction}"
    elif finding.reaction:
        text += f", so {subject} {finding.reaction}"
    return host.fill(f"{text}. {finding.advice}").rstrip()


def _said_once(first: Finding, *echoes: Finding, is_cause_known: bool = False) -> str:
    text = _sentences(first, is_cause_known=is_cause_known)
    titles = [echo.hosts[0].title for echo in echoes if _sentences(echo) != _sentences(first)]
    if not titles:
        return text
    *most, last = titles
    listed = f"{', '.join(most)} and {last}" if most else last
    return f"{text} The same holds for {listed}."
