"""Reports names that mean two things. Only the loser is told."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

from agentls.hosts import HOSTS
from agentls.model.facts import Definition, FileFacts
from agentls.model.findings import Finding, Severity
from agentls.project.names import named, namespace
from agentls.project.project import Project
from agentls.project.wording import noun, shown_path
from agentls.schema.values import setting
from agentls.schema.wording import code
from agentls.workspace.containment import is_inside
from agentls.workspace.reading import Unreadable

_SAME_WORDS = 0.8  # the share of one text's words that the other must have
_FEWEST_WORDS = 50  # shorter texts share words by chance


def check_definitions(project: Project, facts: FileFacts) -> Iterator[Finding]:
    for definition in facts.definitions:
        if finding := next(_clashes(project, definition), None):
            yield finding


def _clashes(project: Project, mine: Definition) -> Iterator[Finding]:
    """Overriding a user's or a built-in name is a feature."""
    space = namespace(mine.origin, mine.kind)
    if space.repeats != "clash" or mine.is_private or mine.dropped or mine.origin.scope == "loose":
        return
    kinds = space.winning_order(mine.kind, mine.origin.scope)
    for name in dict.fromkeys(mine.names.full):
        for rival in _rivals(project, mine, name):
            has_same_identity = rival.names.full[0] == mine.names.full[0]
            if not has_same_identity or (rival.kind, rival.origin) == (mine.kind, mine.origin):
                finding = _clash(mine, rival, name, "uses only one of the two under that name")
                is_harmless = _only_points_to(project, mine, rival) or _only_points_to(project, rival, mine)
            elif kinds.index(rival.kind) <= kinds.index(mine.kind):
                finding = _clash(mine, rival, name, "uses that one instead")
                is_harmless = _only_points_to(project, mine, rival) or _gives_the_path(project, rival, mine)
            else:
                continue
            if is_harmless or _says_the_same(project, mine, rival):
                finding = finding._replace(severity="information")
            yield finding


def _says_the_same(project: Project, mine: Definition, rival: Definition) -> bool:
    """A server that is defined alike twice, or a command that has been rewritten as a skill."""
    if mine.kind == "mcp-server":
        own, other = (_server(project, each) for each in (mine, rival))
        return own is not None and own == other
    if mine.kind == rival.kind:
        return False
    own, other = ({*re.findall(r"\w+", _text(project, each).lower())} for each in (mine, rival))
    return len(own) >= _FEWEST_WORDS and len(own & other) >= _SAME_WORDS * len(own)


def _server(project: Project, server: Definition) -> Any:
    try:
        data = json.loads(_text(project, server))
    except (ValueError, RecursionError):
        return None
    return setting(setting(data, "mcpServers") or data, server.names.own)


def _text(project: Project, definition: Definition) -> str:
    try:
        return project.disk.read(definition.path).text
    except Unreadable:
        return ""


def _only_points_to(project: Project, command: Definition, skill: Definition) -> bool:
    """A command that tells the agent to use the skill of its name loses nothing to that skill."""
    lines = _lines_on_skills(project, command, skill)
    return any(name in line for line in lines for name in (skill.names.own, *skill.names.full))


def _gives_the_path(project: Project, command: Definition, skill: Definition) -> bool:
    """Where the command wins, the skill's name leads back to it, but the agent can still read the file."""
    path = "/".join(skill.path.split(os.sep)[-2:])
    return any(path in line for line in _lines_on_skills(project, command, skill))


def _lines_on_skills(project: Project, command: Definition, skill: Definition) -> list[str]:
    if (command.kind, skill.kind) != ("command", "skill"):
        return []
    return [line for line in _text(project, command).splitlines() if "skill" in line.lower()]


def _rivals(project: Project, mine: Definition, name: str) -> Iterator[Definition]:
    space, origins = namespace(mine.origin, mine.kind), [mine.origin]
    user_wins = space.precedence.index("user") < space.precedence.index("project")
    if mine.origin.scope == "project" and project.sources.personal and user_wins:
        origins += [
            each for each in project.sources.neighbours(mine.origin, space.files) if each.scope == "user"
        ]
    for origin in origins:
        for kind in space.shared or (mine.kind,):
            for rival in named(project, origin, kind, name):
                if rival.path == mine.path or rival.dropped:
                    continue
                if name.lower() in map(str.lower, rival.names.full) and not project.disk.is_same_file(
                    mine.path, rival.path
                ):
                    yield rival


def _clash(mine: Definition, rival: Definition, name: str, reaction: str) -> Finding:
    cause = f"the {noun(rival.kind)} in {code(shown_path(rival))} is also called {code(name)}"
    # A copy in another host's folder is there for that host.
    origin = mine.origin
    folder = os.path.join(origin.root, os.path.relpath(mine.path, origin.root).split(os.sep)[0])
    is_copy = origin == rival.origin and origin.scope != "plugin" and not is_inside(rival.path, folder)
    severity: Severity = "information" if is_copy else "warning"
    return Finding(mine.span, severity, "duplicate-name", cause, reaction, hosts=(HOSTS[origin.host].label,))
