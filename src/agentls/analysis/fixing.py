"""Applies the fixes that need no choice from the user."""

from collections import Counter
from collections.abc import Callable, Iterator

from agentls.analysis.document import Document
from agentls.analysis.verdict import Analysis, Verdict
from agentls.model.findings import Fix
from agentls.syntax.editor import Editor, apply_edits
from agentls.syntax.notation import JSON
from agentls.syntax.toml_editor import editor_for
from agentls.syntax.tree import Edit

_MOST_ROUNDS = 25


def editor_of(document: Document) -> Editor:
    notation = document.placements[0].kind.format.notation if document.placements else JSON
    return editor_for(document.text, notation)


def behaviour(analysis: Analysis) -> str:
    """Equal for two texts exactly when every host loads the same values from them."""
    return repr([(verdict.refusal is None, verdict.values) for verdict in analysis.verdicts])


def automatic_fixes(analysis: Analysis) -> list[Fix]:
    """At most one for each diagnostic. What already works as meant gets none that would change it."""
    # Past a syntax error the tree is a guess, and an edit that trusts it could destroy text.
    guessed = any(found.code == "invalid-syntax" for each in analysis.verdicts for found in each.findings)
    return [
        fix
        for found in analysis.findings
        if not guessed or found.code in ("invalid-syntax", "repaired-syntax")
        for fix in found.fixes[:1]
        if not fix.editor_only and (fix.safe or found.severity != "information")
    ]


def fixed(
    document: Document, diagnose: Callable[[Document], Analysis], *, unsafe: bool = False
) -> tuple[Analysis, int]:
    """The analysis of the text once nothing is left to fix, and the number of fixes that it took."""
    analysis, count, seen = diagnose(document), 0, {hash(document.text)}
    for _ in range(_MOST_ROUNDS):
        for batch in _batches(analysis, unsafe):
            text = apply_edits(analysis.document.text, [edit for _, edits in batch for edit in edits])
            after = diagnose(document._replace(text=text))
            # A fix is called safe by one host, and the file may have several.
            breaks_promise = all(fix.safe for fix, _ in batch) and behaviour(after) != behaviour(analysis)
            does_harm = _harms_a_host(analysis, after) or _breaks_syntax(analysis, after)
            if hash(text) not in seen and not breaks_promise and not does_harm:
                analysis, count = after, count + len(batch)
                seen.add(hash(text))
                break
        else:
            break
    return _without_refused(analysis, unsafe), count


def _harms_a_host(before: Analysis, after: Analysis) -> bool:
    """What one host needs can break a shared file for another, and only the author can choose."""
    pairs = zip(before.verdicts, after.verdicts, strict=False) if len(before.verdicts) > 1 else ()
    return any(not old.refusal and (new.refusal or _faults(new) > _faults(old)) for old, new in pairs)


def _breaks_syntax(before: Analysis, after: Analysis) -> bool:
    """Fixes that are each sound may not fit together, as when two add the same key."""
    old, new = (
        Counter(found.code for each in side.verdicts for found in each.findings) for side in (before, after)
    )
    return not old["invalid-syntax"] and any(
        new[code] > old[code] for code in ("invalid-syntax", "duplicate-key")
    )


def _faults(verdict: Verdict) -> int:
    return sum(found.severity != "information" for found in verdict.findings)


def _without_refused(analysis: Analysis, unsafe: bool) -> Analysis:
    """The fixes that are left could not be applied, and so are no longer offered as automatic."""

    def left(fix: Fix) -> Fix:
        return fix._replace(editor_only=True) if fix.safe or unsafe else fix

    findings = [found._replace(fixes=tuple(map(left, found.fixes))) for found in analysis.findings]
    return analysis._replace(findings=findings)


def _batches(analysis: Analysis, unsafe: bool) -> Iterator[list[tuple[Fix, list[Edit]]]]:
    """As many fixes as fit together and, should those be refused, each by itself."""
    editor = editor_of(analysis.document)
    fixes = [fix for fix in automatic_fixes(analysis) if fix.safe or unsafe]
    changes = [(fix, edits) for fix in fixes if (edits := fix.edits(editor))]
    together, end = [], -1
    for fix, edits in sorted(changes, key=lambda change: min(change[1])):
        first = min(edits)
        if first.start > end or first.start == end < first.end:  # two insertions at one place may not agree
            together.append((fix, edits))
            end = max(edit.end for edit in edits)
    if len(together) > 1:
        yield together
    yield from ([change] for change in changes)
