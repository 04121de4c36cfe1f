"""What Claude Code calls things. A plugin's names start with its own."""

import re
from typing import Any

from agentls.model.facts import Definition, Names
from agentls.schema.naming import NameParts, Namespace, Naming

_AGENTS = {
    "general-purpose": "Researches and carries out tasks of several steps, with all tools.",
    "Explore": "Searches the code without changing it.",
    "Plan": "Designs an implementation without changing the code.",
    "claude": "Takes any task that no other agent fits.",
    "claude-code-guide": "Answers questions about Claude Code.",
    "statusline-setup": "Configures the status line.",
}
_SKILLS = """
    batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init insights
    keybindings-help loop plugin-authoring review run run-skill-generator schedule security-review simplify
    team-onboarding update-config verify workflow-authoring
"""


def _qualified(parts: NameParts, name: str) -> str:
    return ":".join(filter(None, [parts.plugin, *parts.folders, name]))


def _agent(parts: NameParts) -> Names:
    own = parts.declared or parts.stem
    return Names(own, (_qualified(parts, own) if parts.plugin else own,))


def _skill(parts: NameParts) -> Names:
    """The path always names it. `name` adds a second name, unless it cannot follow a slash.

    An agent's `skills` may leave out the plugin and the folders.
    """
    own = parts.declared if re.fullmatch(r"[\w.:-]+", parts.declared) else parts.stem
    full = _qualified(parts, parts.stem), _qualified(parts, own)
    return Names(own, full, (own, parts.stem))


def _command(parts: NameParts) -> Names:
    return _skill(parts if parts.plugin else parts._replace(declared=""))


def _server(parts: NameParts) -> Names:
    name = f"plugin:{parts.plugin}:{parts.declared}" if parts.plugin else parts.declared
    return Names(parts.declared, (name,), (re.sub(r"[^A-Za-z0-9_-]", "_", name),))


def _stands_back(skill: Definition, values: dict[str, Any]) -> bool:
    if skill.origin.scope == "plugin":
        return skill.is_manual or not (skill.description or values.get("when_to_use"))
    return skill.is_manual or bool(values.get("paths"))


_SLASH = Namespace(
    ("skill",),
    _skill,
    dict.fromkeys(_SKILLS.split(), ""),
    precedence=("managed", "user", "project", "plugin"),
    shared=("skill", "command"),
    shared_in_plugins=("command", "skill"),
    qualified="",
    stands_back=_stands_back,
)

NAMING: Naming = {
    "agent": Namespace(("agent",), _agent, _AGENTS),
    "skill": _SLASH._replace(manual_key="disable-model-invocation"),
    "command": _SLASH._replace(files=("command",), names=_command),
    "mcp-server": Namespace(
        ("mcp", "manifest"),
        _server,
        {
            "ide": "The connected editor.",
            "claude-in-chrome": "The browser.",
            "computer-use": "The desktop.",
            "Claude_in_Chrome": "The browser, in the desktop app.",
            **dict.fromkeys(("Claude_Preview", "Claude_Browser"), "The desktop app's preview pane."),
        },
        qualified="^plugin[:_]",
    ),
    "option": Namespace(("manifest", "marketplace"), repeats="merge", closed=True),
    "plugin": Namespace(("manifest", "marketplace"), repeats="merge", qualified=""),
}
