"""What Gemini CLI's files mean in the shared vocabulary."""

from math import floor

from agentls.hosts.gemini.events import EVENTS
from agentls.hosts.gemini.tools import TOOLS
from agentls.portable.access import Access
from agentls.portable.servers import Servers
from agentls.portable.terms import Form, Notes, Portable, Term, Values
from agentls.portable.text import INJECTIONS, Placeholders, Spelling
from agentls.portable.tools import ASKING, HARMLESS, ToolNames, ToolRule, Use
from agentls.portable.values import ABOUT, DESCRIPTION, Models, Name


class _Names(ToolNames):
    def fitted(self, rule: ToolRule, use: Use, notes: Notes) -> ToolRule | None:
        # The first underscore ends the server's name, so this one would name another server's tools.
        return None if use == "tools" and "_" in rule.server else super().fitted(rule, use, notes)


class _Minutes(Term):
    def encode(self, value: float, notes: Notes) -> int:
        if value % 1:
            notes.approximate("Gemini CLI counts whole minutes.")
        return max(floor(value), 1)


class _Servers(Servers):
    def read_server(self, server: Values, notes: Notes) -> Values:
        declared = server.pop("type", "http")
        if address := server.pop("http_url", None) or server.pop("httpUrl", None):
            return {"transport": "http", **server, "url": address}
        return {"transport": declared if "url" in server else "stdio", **server}

    def write_server(self, transport: str, server: Values, notes: Notes) -> Values:
        return server if transport == "stdio" else {"type": transport, **server}


_NAMES = _Names(
    TOOLS,
    {
        "activate_skill": ("skill",),
        "ask_user": ("ask_user_question",),
        "google_web_search": ("web_search",),
        "grep_search": ("grep",),
        "invoke_agent": ("agent",),
        "list_directory": ("list",),
        "read_file": ("read",),
        "replace": ("edit",),
        "run_shell_command": ("shell",),
        "write_file": ("write",),
        "write_todos": ("todo_write",),
    },
    mcp=("mcp_", "_"),
)
_SERVER_FIELDS = {
    name: name for name in ("command", "args", "env", "cwd", "url", "headers", "timeout", "description")
}
_VARIABLES = Placeholders(
    {
        "default": Spelling(r"\$\{(\w+:-[^}]*)\}", "${%s}"),
        "variable": Spelling(r"\$\{(\w+)\}|\$([A-Za-z_]\w*)", "${%s}"),
    },
    is_prompt=False,
)
_LIMITS = ("tools.core", "tools.exclude", "tools.sandbox", "policyPaths", "adminPolicyPaths")
_EVENTS = {
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "BeforeAgent": "UserPromptSubmit",
    "AfterAgent": "Stop",
    "BeforeModel": "PreModelRequest",
    "AfterModel": "PostModelRequest",
    "PreCompress": "PreCompact",
}
_AGENT_BODY = Placeholders(
    {
        "own": Spelling(r"\$\{(query|today|activeModel|cliVersion)\}", breaks_at=2),
        "variable": Spelling(r"\$\{(\w+)\}", breaks_at=2),  # it makes the agent fail to start
    }
)


def _session_limits(settings: Values) -> dict[str, tuple[str, ...]]:
    tools = settings.get("tools")
    given = settings | {f"tools.{key}": tools[key] for key in tools} if isinstance(tools, dict) else settings
    return {key: (*HARMLESS, *ASKING) for key in _LIMITS if given.get(key)}


PORTABLE = Portable(
    {
        "agent": Form(
            ".gemini/agents/{}.md",
            (
                Name("a-z0-9_", lower=True),
                DESCRIPTION,
                Access(_NAMES, adds_servers=True),
                Models(
                    ("inherit", "auto", "pro", "flash"),
                    providers={"google": "google"},
                    nearest={"fast": "flash"},
                ),
                Term("temperature", "temperature"),
                Term("turns", "max_turns"),
                _Minutes("minutes", "timeout_mins"),
                _Servers(
                    "mcp_servers", _SERVER_FIELDS | {"include_tools": "only", "exclude_tools": "except"}
                ),
            ),
            {"role": "subagent"},
            _AGENT_BODY,
            restrictions=("agent_card_url", "agent_card_json"),  # a remote agent must not become a local one
        ),
        "skill": Form(".gemini/skills/{}/SKILL.md", (Name(r"\w."), DESCRIPTION, *ABOUT)),
        "command": Form(
            ".gemini/commands/{}.toml", (DESCRIPTION,), {"manual": True}, INJECTIONS, kind="toml-command"
        ),
        "settings": Form(
            ".gemini/settings.json",
            (
                _Servers(
                    "mcpServers",
                    _SERVER_FIELDS | {"includeTools": "only", "excludeTools": "except"},
                    _VARIABLES,
                ),
            ),
            restrictions=(*_LIMITS, "hooks", "mcp.allowed", "mcp.excluded"),
        ),
    },
    _NAMES,
    {event.name: _EVENTS.get(event.name, event.name) for event in EVENTS},
    {"hooks": "Write the hook for it by hand, in `.gemini/settings.json`."},
    _session_limits,
)
