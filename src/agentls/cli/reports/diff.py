"""The fixes as a unified diff."""

import os
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher

from agentls.analysis.redaction import redacted
from agentls.analysis.verdict import Analysis
from agentls.cli.reports import Report
from agentls.cli.terminal import Output, counted, inert, shown_path, without_commands
from agentls.schema.wording import printable
from agentls.workspace.containment import as_tracked

# All that a terminal acts on. Tabs, CRLF and invisible marks stay, so that the diff still applies.
_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)"
_STYLES = {"-": "removed", "+": "added", "@": "faint"}


def render(report: Report, output: Output) -> Iterator[str]:
    diffs = [outcome.diff for outcome in report.outcomes if outcome.diff]
    for line in "".join(diffs).split("\n")[:-1]:
        yield (output.paint(_STYLES[line[0]], line) if line[0] in _STYLES else line) + "\n"
    sys.stdout.flush()
    would = f"Would apply {counted(report.fixed, 'fix', 'fixes')} in {counted(len(diffs), 'file')}."
    print(would if diffs else "Nothing to fix.", file=sys.stderr)


def diff(before: Analysis, after: Analysis) -> str:
    """Compares the real texts and shows them without their secrets."""
    bom = "\ufeff" if before.document.bom else ""
    old, new = (_lines(bom + redacted(each)) for each in (before, after))
    matcher = SequenceMatcher(None, _lines(before.document.text), _lines(after.document.text))
    path = inert(shown_path(as_tracked(before.document.path, os.getcwd())))
    if " " in path:
        path += "\t"  # tells `patch` where the name ends
    pieces = [f"--- {path}\n+++ {path}\n"]
    for group in matcher.get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        pieces.append(f"@@ -{_range(old_start, old_end)} +{_range(new_start, new_end)} @@\n")
        for change, old_start, old_end, new_start, new_end in group:
            pieces += _marked(" " if change == "equal" else "-", old[old_start:old_end])
            if change != "equal":
                pieces += _marked("+", new[new_start:new_end])
    return "".join(pieces)


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield without_commands(mark + re.sub(_CONTROL, lambda found: printable(found[0]), line))
        if not line.endswith("\n"):
            yield "\n\\ No newline at end of file\n"
