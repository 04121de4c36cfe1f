"""Reduces a script to its facts. What is wrong with them depends on the hooks that run it."""

import os
import re

from agentls.analysis.verdict import Analysis
from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, Suppression
from agentls.model.hook_scripts import HookScript
from agentls.syntax.lines import line_end
from agentls.syntax.programs.program import Language
from agentls.syntax.programs.reading import read_program
from agentls.syntax.tree import Span

# Each with its interpreters and its suffixes.
_LANGUAGES: dict[Language, tuple[str, str]] = {
    "shell": (r"(?:ba|da)?sh", r"\.(?:ba)?sh|"),
    "python": (r"python[\d.]*|uv", r"\.py"),
    "typescript": (r"tsx|ts-node|bun|deno", r"\.[cm]?ts"),
    "javascript": (r"node", r"\.[cm]?js"),
}


def script_facts(analysis: Analysis) -> FileFacts:
    document = analysis.document
    if failures := [finding for finding in analysis.findings if finding.code == "unreadable-file"]:
        return FileFacts(findings=tuple(failures))
    text = document.text
    first_line = Span(0, line_end(text, 0))
    shebang = text[: first_line.end][:200] if text.startswith("#!") else ""
    language = _language(os.path.splitext(document.path)[1], shebang)
    # After a dot, a host's name is only part of a path such as `.claude/hooks`.
    named = (name for name in HOSTS if re.search(rf"(?i)(?<![.a-z]){name}", text))
    script = HookScript(
        read_program(text, language) if language else None,
        first_line,
        shebang,
        text.startswith("\r\n", first_line.end),
        document.bom,
        frozenset(named),
    )
    return FileFacts(suppressions=_suppressions(text, language), script=script)


def _language(suffix: str, shebang: str) -> Language | None:
    by_suffix = next((name for name, (_, own) in _LANGUAGES.items() if re.fullmatch(own, suffix)), None)
    if not shebang or by_suffix not in ("shell", None):
        return by_suffix
    return next(
        (name for name, (own, _) in _LANGUAGES.items() if re.search(rf"\b(?:{own})\b", shebang)), None
    )


def _suppressions(text: str, language: Language | None) -> tuple[Suppression, ...]:
    if "agentls:" not in text:
        return ()
    from agentls.analysis.suppression import suppressions_in_script
    from agentls.syntax.programs.comments import comments_in

    return tuple(suppressions_in_script(text, comments_in(text, language)))
