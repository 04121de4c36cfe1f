"""Claude Code."""

import os
from typing import TYPE_CHECKING

from agentls.hosts.claude import layout
from agentls.schema.host import Host, Marketplace, PluginLayout
from agentls.schema.lazy import lazy_modules
from agentls.schema.relocation import Relocation
from agentls.schema.scopes import on_this_system

if TYPE_CHECKING:
    from agentls.hosts.claude import dispatch, naming, scopes, startup
    from agentls.hosts.claude.convert import forms
    from agentls.hosts.claude.files import (
        agent,
        instruction_file,
        instructions,
        lsp,
        marketplace,
        mcp_files,
        plugin,
        settings,
        skill,
        state,
    )
    from agentls.hosts.claude.hooks import plugin_file
else:
    dispatch, naming, scopes, startup = lazy_modules(__name__, "dispatch", "naming", "scopes", "startup")
    [forms] = lazy_modules(f"{__name__}.convert", "forms")
    instruction_file, state = lazy_modules(f"{__name__}.files", "instruction_file", "state")
    agent, instructions, lsp, marketplace, mcp_files, plugin, settings, skill = lazy_modules(
        f"{__name__}.files",
        "agent",
        "instructions",
        "lsp",
        "marketplace",
        "mcp_files",
        "plugin",
        "settings",
        "skill",
    )
    [plugin_file] = lazy_modules(f"{__name__}.hooks", "plugin_file")

HOST = Host(
    name="claude",
    title="Claude Code",
    release="2.1.358",
    kinds={
        "agent": lambda: agent.AGENT,
        "plugin-agent": lambda: agent.PLUGIN_AGENT,
        "loose-agent": lambda: agent.LOOSE_AGENT,
        "skill": lambda: skill.SKILL,
        "command": lambda: skill.COMMAND,
        "instructions": lambda: instruction_file.INSTRUCTIONS,
        "rule": lambda: instructions.RULE,
        "output-style": lambda: instructions.OUTPUT_STYLE,
        "plugin-output-style": lambda: instructions.PLUGIN_OUTPUT_STYLE,
        "settings": lambda: settings.SETTINGS,
        "hooks": lambda: plugin_file.HOOKS_FILE,
        "stray-hooks": lambda: settings.SETTINGS._replace(name="hooks"),  # judged as where they belong
        "mcp": lambda: mcp_files.MCP,
        "plugin-mcp": lambda: mcp_files.PLUGIN_MCP,
        "user-mcp": lambda: state.STATE,
        "lsp": lambda: lsp.LSP,
        "manifest": lambda: plugin.MANIFEST,
        "marketplace": lambda: marketplace.MARKETPLACE,
    },
    naming=lambda: naming.NAMING,
    portable=lambda: forms.PORTABLE,
    dispatch=lambda: dispatch.DISPATCH,
    scopes=lambda: scopes.SCOPES,
    startup=lambda: startup.STARTUP,
    relocations=(Relocation("CLAUDE_CONFIG_DIR", ".claude/", beside=(".claude.json",)),),
    places=layout.PROJECT_PLACES,
    plugins=PluginLayout(
        layout.MANIFEST, layout.plugin_places, Marketplace(layout.MARKETPLACE, layout.marketplace_members)
    ),
    managed_folder=on_this_system(
        linux="/etc/claude-code",
        macos="/Library/Application Support/ClaudeCode",
        windows=r"C:\Program Files\ClaudeCode",
    ),
    older_releases=os.path.join(os.path.dirname(__file__), "releases.json"),
    markers=(".claude", ".claude-plugin", "CLAUDE.md", "CLAUDE.local.md"),
)
