"""Reports a file that lies where its host does not look, and tells which files are not meant to load."""

import os
import re

from agentls.model.findings import THE_HOST, Severity
from agentls.schema.context import Context
from agentls.schema.host import Placement
from agentls.syntax.fences import find_fences
from agentls.syntax.lines import line_end
from agentls.syntax.tree import Span

_ASIDE = "archive archived backup backups deprecated disabled draft drafts inactive legacy old templates"
_RETIRED = r"[._]?(?:archived?|deprecated|disabled)"
# What agents and skills are told to look things up in.
_MATERIAL = (
    "assets common examples fragments includes knowledge partials reference references resources shared"
)
_NOTE = r"_.*|index|overview|copilot-instructions|.*[-_](?:guidelines|index|notes|readme|template)"
_SKILL_TITLE = r"(?i)\s*# (?:skill\b|.*\bskill\s*\n)"
_TEMPLATE = r"(?:_.*|.*\.)?(?:template|example|sample|reference)"
_OF_HOOKS = r"(?i)hook|command|bash|powershell|exec|tool_?use"
_SAMPLE_SKILL = r"[-_/\\](?:template|example|sample)[/\\]SKILL\.md$"
# As a browser, a file manager or a person names a second copy.
_SPARE = r"(?i)(?: \(\d+\)| (?:- )?copy(?: \d+)?| \d|[-_.](?:backup|bak|old|orig))\.\w+$"


def is_for_people(path: str) -> bool:
    """A README or the like, which its author does not expect a host to load."""
    stem = os.path.basename(path).partition(".")[0]
    return (stem.isupper() or stem.lower() == "readme") and stem not in ("SKILL", "SKILLS")


def is_meant_not_to_load(context: Context) -> bool:
    """For a file that the host refuses: a template, a note among agents, or one that has been put aside."""
    placement, name = context.placement, os.path.basename(context.path)
    if placement.unread and (is_put_aside(context.path, placement.root) or re.search(_SPARE, name)):
        return True
    if placement.kind.name == "hooks" and "hooks" in _folders(context.path, placement.root)[:-1]:
        return not re.search(_OF_HOOKS, context.source)  # a script's data
    if not placement.kind.has_prompt or placement.kind.failure.stops_host:
        return False
    stem = name.lower().removesuffix(".md").removesuffix(".mdc")
    if re.fullmatch(_TEMPLATE, stem) or (name == "SKILL.md" and re.search(_SAMPLE_SKILL, context.path)):
        return True
    if not placement.kind.body or placement.is_instructions or name == "SKILL.md":
        return False
    if fenced := find_fences(context.source):  # a page may have a title or a date there
        is_named = re.search(r"(?m)^(?:name|description):", context.source[slice(*fenced.block)])
        return placement.kind.name == "agent" and not is_named and bool(re.fullmatch(_NOTE, stem))
    is_material = not {*_MATERIAL.split()}.isdisjoint(_folders(context.path, placement.root))
    return is_material or is_put_aside(context.path, placement.root) or bool(re.fullmatch(_NOTE, stem))


def is_put_aside(path: str, root: str) -> bool:
    """In a folder such as `archive/` or `_old/`."""
    return any(each.startswith("_") or each.lstrip(".") in _ASIDE.split() for each in _folders(path, root))


def is_retired(path: str, placement: Placement) -> bool:
    """A prompt in a folder such as `archive/` that still loads, but that nobody is meant to call."""
    if not placement.kind.has_prompt or placement.is_instructions:
        return False
    folders = _folders(os.path.dirname(path) if path.endswith("SKILL.md") else path, placement.root)
    return any(re.fullmatch(_RETIRED, each) for each in folders)


def _folders(path: str, root: str) -> list[str]:
    return os.path.relpath(os.path.dirname(path), root).lower().split(os.sep)


def report_misplaced(context: Context) -> bool:
    """False for what may be just a note among agents or skills, which is not checked any further."""
    kind, text = context.placement.kind.name, context.source
    fenced = find_fences(text)
    described = fenced is not None and text.find("description:", *fenced.block) >= 0
    may_be_note = kind in ("agent", "skill") and context.placement.kind.body is not None
    is_called_skill = context.path.lower().endswith("skill.md") or re.match(_SKILL_TITLE, text)
    is_note = may_be_note and not described and not is_called_skill
    is_empty = text.strip() in ("", "{}")
    is_for_display = re.findall(r"(?m)^\w+(?=:)", text) == ["interface"]
    # An agent may still be told to read instructions.
    is_minor = is_empty or context.placement.is_instructions
    severity: Severity = "warning" if is_minor else "error"
    finding = context.report(
        "misplaced-file",
        Span(0, line_end(text, 0)),
        f"{THE_HOST} does not look for {'instruction' if kind == 'instructions' else kind} files here",
        "never loads this one",
        context.placement.unread,
        severity="information" if is_note or is_for_display else severity,
    )
    context.refusal = finding.message
    context.precondition = "you move the file"
    return not is_note
