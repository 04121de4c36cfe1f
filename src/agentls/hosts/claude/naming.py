"""What Claude Code calls things. A plugin's names start with its own."""

import re

from agentls.schema.naming import Names, Namespace, Naming, Origin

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


def _qualified(origin: Origin, name: str) -> str:
    return ":".join(filter(None, [origin.package, *origin.folders, name]))


def _agent(origin: Origin) -> Names:
    own = origin.declared or origin.stem
    return Names(own, (_qualified(origin, own) if origin.package else own,))


def _skill(origin: Origin) -> Names:
    """The path always names it. `name` adds a second name, unless it cannot follow a slash.

    An agent's `skills` may leave out the plugin and the folders.
    """
    own = origin.declared if re.fullmatch(r"[\w.:-]+", origin.declared) else origin.stem
    full = _qualified(origin, origin.stem), _qualified(origin, own)
    return Names(own, full, (own, origin.stem))


def _command(origin: Origin) -> Names:
    return _skill(origin if origin.package else origin._replace(declared=""))


def _server(origin: Origin) -> Names:
    name = f"plugin:{origin.package}:{origin.declared}" if origin.package else origin.declared
    return Names(origin.declared, (name,), (re.sub(r"[^A-Za-z0-9_-]", "_", name),))


_SLASH = Namespace(
    ("skill",),
    _skill,
    dict.fromkeys(_SKILLS.split(), ""),
    precedence=("user", "project", "package"),
    shared=("skill", "command"),
    qualified="",
)

NAMING: Naming = {
    "agent": Namespace(("agent",), _agent, _AGENTS),
    "skill": _SLASH._replace(bars="disable-model-invocation"),
    "command": _SLASH._replace(files=("command",), names=_command),
    "mcp-server": Namespace(
        ("mcp", "manifest"),
        _server,
        {"ide": "The connected editor.", "claude-in-chrome": "The browser.", "computer-use": "The desktop."},
        qualified="^plugin[:_]",
    ),
    "option": Namespace(("manifest", "marketplace"), repeats="merge", closed=True),
    "plugin": Namespace(("manifest", "marketplace"), repeats="merge", qualified=""),
}
