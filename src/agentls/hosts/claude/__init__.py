"""Claude Code."""

from agentls.hosts.claude import layout
from agentls.schema.host import Catalog, Host, Package

HOST = Host(
    name="claude",
    title="Claude Code",
    release="2.1.358",
    kinds={
        "agent": "agent:AGENT",
        "plugin-agent": "agent:PLUGIN_AGENT",
        "loose-agent": "agent:LOOSE_AGENT",
        "skill": "skill:SKILL",
        "command": "skill:COMMAND",
        "rule": "instructions:RULE",
        "output-style": "instructions:OUTPUT_STYLE",
        "plugin-output-style": "instructions:PLUGIN_OUTPUT_STYLE",
        "settings": "settings:SETTINGS",
        "hooks": "plugin_hooks:HOOKS_FILE",
        "mcp": "mcp_files:MCP",
        "plugin-mcp": "mcp_files:PLUGIN_MCP",
        "user-mcp": "mcp_files:USER_MCP",
        "lsp": "lsp:LSP",
        "manifest": "plugin:MANIFEST",
        "marketplace": "marketplace:MARKETPLACE",
    },
    places=layout.PROJECT_PLACES,
    package=Package(
        layout.MANIFEST, layout.plugin_places, Catalog(layout.MARKETPLACE, layout.marketplace_members)
    ),
    markers=(".claude", ".claude-plugin"),
)
