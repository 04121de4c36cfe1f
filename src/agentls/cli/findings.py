"""Diagnostics as reports need them: placed by line, free of secrets, and small enough to keep."""

import re
from typing import NamedTuple

from agentls.analysis.verdict import Analysis
from agentls.schema.findings import Code, Diagnostic, Severity
from agentls.syntax.lines import Lines
from agentls.syntax.tree import Edit, Located, Mapping, Node, Sequence, holds

_LONGEST_EXCERPT = 200


class Region(NamedTuple):
    """From 1, in characters, with an exclusive end."""

    line: int
    column: int
    end_line: int
    end_column: int


class Remedy(NamedTuple):
    title: str
    safe: bool
    automatic: bool
    replacements: list[tuple[Region, str]]  # none if they would repeat a secret


class Finding(NamedTuple):
    region: Region
    severity: Severity
    code: Code
    message: str
    hosts: tuple[str, ...]
    excerpt: tuple[str, str, str]  # its first line: the text before, in and after the range
    fingerprint: str  # stays the same when lines move
    remedies: list[Remedy]


class Outcome(NamedTuple):
    """What came of one file."""

    path: str
    findings: list[Finding]
    fixed: int = 0
    diff: str = ""
    trouble: str = ""  # why its fixes were not written


def findings_of(analysis: Analysis) -> list[Finding]:
    if not analysis.diagnostics:
        return []
    from agentls.analysis.redaction import redacted

    lines = Lines(redacted(analysis))
    hidden = _hidden_words(analysis.document.text, lines.text)
    root = analysis.verdicts[0].root if analysis.verdicts else None
    findings = []
    for found in analysis.diagnostics:
        region = _region(lines, found.span)
        excerpt = _excerpt(lines, region.line - 1, found.span)
        place = ".".join(_keys_to(root, found.span.start, lines.text))
        token = re.sub(r"\*+", "*", excerpt[1].strip()[:60])
        fingerprint = " ".join(filter(None, [found.code, place and f"{place}:", token]))
        remedies = _remedies(analysis, found, lines, hidden) if found.fixes else []
        findings.append(
            Finding(
                region, found.severity, found.code, found.message, found.hosts, excerpt, fingerprint, remedies
            )
        )
    return findings


def _region(lines: Lines, at: Located) -> Region:
    return Region(*(number + 1 for offset in (at.start, at.end) for number in lines.position(offset)))


def _excerpt(lines: Lines, line: int, at: Located) -> tuple[str, str, str]:
    first, last = lines.bounds(line)
    start, end = min(at.start, last), min(at.end, last)
    return (
        lines.text[max(first, start - _LONGEST_EXCERPT) : start],
        lines.text[start : min(end, start + _LONGEST_EXCERPT)],
        lines.text[end : min(last, end + _LONGEST_EXCERPT)],
    )


def _keys_to(node: Node | None, offset: int, text: str) -> list[str]:
    """The keys above the offset, as `text` shows them. Places in lists are left out, since they shift."""
    if isinstance(node, Sequence):
        return _keys_to(next((item for item in node.items if holds(item, offset)), None), offset, text)
    for key, value in node.pairs if isinstance(node, Mapping) else ():
        if holds(value, offset):
            return [text[key.start : key.end].strip("\"'"), *_keys_to(value, offset, text)]
    return []


def _hidden_words(text: str, shown: str) -> set[str]:
    if shown == text:
        return set()
    runs = (text[run.start() : run.end()] for run in re.finditer(r"\*+", shown))
    return {word for run in runs for word in re.findall(r"\w+", run) or [run]}


def _remedies(analysis: Analysis, found: Diagnostic, lines: Lines, hidden: set[str]) -> list[Remedy]:
    from agentls.analysis.fixing import automatic_fix, editor_of

    def repeats_secret(edit: Edit) -> bool:
        return bool(hidden) and any(word in edit.text for word in hidden)

    remedies = []
    for fix in found.fixes:
        if edits := fix.edits(editor_of(analysis.document)):
            shown = [] if any(map(repeats_secret, edits)) else edits
            replacements = [(_region(lines, edit), edit.text) for edit in shown]
            remedies.append(Remedy(fix.title, fix.safe, fix is automatic_fix(found), replacements))
    return remedies
