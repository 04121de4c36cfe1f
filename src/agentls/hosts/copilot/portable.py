"""What Copilot's agents, skills and servers mean in the shared vocabulary."""

from collections.abc import Iterable

from agentls.hosts.copilot.events import EVENTS
from agentls.hosts.copilot.portable_servers import AGENT_SERVERS, CLI_SERVERS, VS_CODE_SERVERS
from agentls.hosts.copilot.tools import TOOLS
from agentls.portable.access import Access
from agentls.portable.terms import Form, Meaning, Notes, Portable, Term, Values
from agentls.portable.tools import ToolNames, ToolRule, Use
from agentls.portable.values import ABOUT, DESCRIPTION, HINT, IN_MENU, MANUAL, Models, Name

# The names that the command-line tool and VS Code both know.
_SETS = {
    "agent": ("agent",),
    "edit": ("edit", "write"),
    "execute": ("shell",),
    "read": ("read",),
    "search": ("grep", "glob"),
    "todo": ("todo_write",),
    "web": ("web_fetch", "web_search"),
}
_SINGLE = {
    "apply_patch": ("edit",),
    "ask_user": ("ask_user_question",),
    "bash": ("shell",),
    "create": ("write",),
    "powershell": ("power_shell",),
    "task": ("agent",),
    "view": ("read",),
}


class _Names(ToolNames):
    def named(self, tools: Iterable[str]) -> list[str]:
        return [name for name in super().named(tools) if name in _SETS]

    def meant(self, rule: ToolRule, use: Use) -> list[ToolRule]:
        # `search/codebase` is one of VS Code's tools and no server's, and a pattern spoils an item.
        return [] if rule.server in _SETS or rule.pattern else [rule]

    def fitted(self, rule: ToolRule, use: Use, notes: Notes) -> ToolRule | None:
        return None if use == "tools" and rule.server in _SETS else super().fitted(rule, use, notes)


class _Manual(Term):
    def read(self, values: Values, notes: Notes) -> Meaning:
        return {"manual": values.get("disable-model-invocation", not values.get("infer", True))}


_NAMES = _Names(
    TOOLS._replace(
        tools={**TOOLS.tools, **dict.fromkeys(_SETS, "")},
        aliases={
            **TOOLS.aliases,
            **{name.title(): name for name in _SETS},
            "shell": "execute",
            "todos": "todo",
        },
    ),
    _SINGLE | _SETS,
    mcp=("", "/"),
)
_EVENTS = {"userPromptSubmitted": "UserPromptSubmit", "agentStop": "Stop"}

PORTABLE = Portable(
    {
        "agent": Form(
            ".github/agents/{}.agent.md",
            (
                Name(r"\w. "),
                DESCRIPTION,
                Access(_NAMES),
                Models(providers={}),  # its names for models are its own
                HINT,
                _Manual("manual", "disable-model-invocation", "infer"),
                IN_MENU,
                Term("metadata", "metadata"),
                AGENT_SERVERS,
            ),
            restrictions=("agents", "hooks"),
        ),
        "skill": Form(
            ".github/skills/{}/SKILL.md", (Name("A-Za-z0-9_.:"), DESCRIPTION, HINT, MANUAL, IN_MENU, *ABOUT)
        ),
        "mcp": Form(".github/mcp.json", (CLI_SERVERS,), wrapper="mcpServers"),
        "vscode-mcp": Form(".vscode/mcp.json", (VS_CODE_SERVERS,)),
    },
    _NAMES,
    {event.name: _EVENTS.get(event.name, event.name[0].upper() + event.name[1:]) for event in EVENTS},
    {"hooks": "Write the hook for it by hand, in `.github/hooks`."},
)
