"""What Cursor's servers and skills mean in the shared vocabulary."""

from agentls.hosts.cursor.dispatch import MCP_PREFIX
from agentls.hosts.cursor.events import IMPORTED, TOOLS
from agentls.portable.servers import Servers
from agentls.portable.terms import Form, Notes, Portable, Values
from agentls.portable.text import Placeholders, Spelling
from agentls.portable.tools import ToolNames, ToolRule, Use
from agentls.portable.values import ABOUT, DESCRIPTION, MANUAL, Name
from agentls.syntax.rules import parse_rule

_VARIABLES = Placeholders(
    {
        "own": Spelling(r"\$\{(workspaceFolder\w*|userHome|pathSeparator|(?:CURSOR|CLAUDE)_PLUGIN_ROOT)\}"),
        "variable": Spelling(r"\$\{(?:env:)?(\w+)\}", "${env:%s}"),
        "default": Spelling(r"\$\{(\w+:-[^}]*)\}", "${%s}"),
    },
    is_prompt=False,
)


class _Servers(Servers):
    def read_server(self, server: Values, notes: Notes) -> Values:
        is_sse = server.pop("type", "") == "sse" or server.get("url", "").rstrip("/").endswith("/sse")
        return {"transport": "stdio" if "command" in server else "sse" if is_sse else "http", **server}

    def write_server(self, transport: str, server: Values, notes: Notes) -> Values:
        return {"type": transport, **server}


class _Names(ToolNames):
    def read(self, text: str, use: Use, notes: Notes) -> list[ToolRule]:
        """A rule writes an MCP tool as `Mcp(server:tool)`."""
        rule = parse_rule(text)
        return super().read(f"{MCP_PREFIX}{rule.content}" if rule.name == "Mcp" else text, use, notes)


_SERVER_FIELDS = {name: name for name in ("command", "args", "env", "cwd", "url", "headers")}

PORTABLE = Portable(
    {
        "skill": Form(".cursor/skills/{}/SKILL.md", (Name("a-z0-9"), DESCRIPTION, MANUAL, *ABOUT)),
        "mcp": Form(
            ".cursor/mcp.json", (_Servers("mcpServers", _SERVER_FIELDS, _VARIABLES),), wrapper="mcpServers"
        ),
    },
    _Names(TOOLS, {"Write": ("edit", "write"), "Task": ("agent",)}, mcp=(MCP_PREFIX, ":")),
    {ours: theirs for theirs, ours in IMPORTED.items()},
    {
        "hooks": "Write the hook for it by hand, in `.cursor/hooks.json`.",
        "denied": (
            "Cursor keeps its permission rules in `.cursor/cli.json`, and agentls does not convert those."
        ),
    },
)
