"""GitHub Copilot, in its command-line tool and in VS Code.

What the CLI does was observed. What only VS Code reads comes from its source and is at most a warning.
"""

from typing import TYPE_CHECKING

from agentls.hosts.copilot import layout
from agentls.schema.host import Host
from agentls.schema.lazy import lazy_modules
from agentls.schema.relocation import Relocation

if TYPE_CHECKING:
    from agentls.hosts.copilot import (
        agent,
        dispatch,
        hooks,
        instruction_file,
        instructions,
        mcp_files,
        naming,
        plugin,
        portable,
        prompt,
        scopes,
        settings,
        skill,
        startup,
        vscode_mcp,
    )
else:
    [startup] = lazy_modules(__name__, "startup")
    dispatch, naming, portable, scopes = lazy_modules(__name__, "dispatch", "naming", "portable", "scopes")
    agent, instruction_file, instructions, prompt, skill = lazy_modules(
        __name__, "agent", "instruction_file", "instructions", "prompt", "skill"
    )
    hooks, mcp_files, plugin, settings, vscode_mcp = lazy_modules(
        __name__, "hooks", "mcp_files", "plugin", "settings", "vscode_mcp"
    )

HOST = Host(
    name="copilot",
    title="Copilot",
    release="1.0.102",
    kinds={
        "agent": lambda: agent.AGENT,
        "skill": lambda: skill.SKILL,
        "command": lambda: prompt.PROMPT,
        "cli-command": lambda: skill.COMMAND,
        "instructions": lambda: instruction_file.INSTRUCTIONS,
        "plain-instructions": lambda: instruction_file.WITHOUT_IMPORTS,
        "rule": lambda: instructions.INSTRUCTIONS,
        "hooks": lambda: hooks.HOOKS,
        "plugin-hooks": lambda: hooks.PLUGIN_HOOKS,
        "settings": lambda: settings.SETTINGS,
        "user-settings": lambda: settings.USER_SETTINGS,
        "claude-settings": lambda: settings.CLAUDE_SETTINGS,
        "mcp": lambda: mcp_files.MCP,
        "user-mcp": lambda: mcp_files.USER_MCP,
        "agent-plugin-mcp": lambda: mcp_files.AGENT_PLUGIN_MCP,
        "stray-mcp": lambda: mcp_files.BESIDE_AGENT_PLUGIN,
        "vscode-mcp": lambda: vscode_mcp.MCP,
        "manifest": lambda: plugin.MANIFEST,
        "agent-plugin-manifest": lambda: plugin.AGENT_PLUGIN_MANIFEST,
    },
    naming=lambda: naming.NAMING,
    portable=lambda: portable.PORTABLE,
    dispatch=lambda: dispatch.DISPATCH,
    scopes=lambda: scopes.SCOPES,
    startup=lambda: startup.STARTUP,
    relocations=(Relocation("COPILOT_HOME", ".copilot/"),),
    places=layout.PLACES,
    plugins=layout.PLUGINS,
    markers=(
        ".copilot",
        ".vscode/mcp.json",
        *(f".github/{name}" for name in ("agents", "skills", "instructions", "plugin")),
        ".github/hooks/*.json",  # people keep Git's hooks in that folder too
        ".github/prompts/*.prompt.md",  # and their workflows' prompts in this one
        *(f".github/{name}" for name in ("copilot", "copilot-instructions.md", "mcp.json")),
    ),
    cli_markers=(".copilot", ".github/copilot", ".github/hooks/*.json", ".github/mcp.json", ".github/plugin"),
    editor_tools=("replace_string_in_file", "create_file", "run_in_terminal", "insert_edit_into_file"),
    unchecked=layout.UNCHECKED,
    distinctive_keys=frozenset({"handoffs", "mcp-servers"}),
)
