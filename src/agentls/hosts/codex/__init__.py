"""OpenAI's Codex."""

from typing import TYPE_CHECKING

from agentls.hosts.codex import layout
from agentls.schema.host import Host, Listing, Marketplace, Place, PluginLayout
from agentls.schema.lazy import lazy_modules
from agentls.schema.relocation import Relocation
from agentls.schema.scopes import on_this_system

if TYPE_CHECKING:
    from agentls.hosts.codex import (
        dispatch,
        hooks,
        instruction_file,
        naming,
        portable,
        scopes,
        skill,
        startup,
        strays,
    )
    from agentls.hosts.codex.files import agent, config, marketplace, plugin, rules, skill_metadata
else:
    agent, config, marketplace, plugin, rules, skill_metadata = lazy_modules(
        f"{__name__}.files", "agent", "config", "marketplace", "plugin", "rules", "skill_metadata"
    )
    instruction_file, startup = lazy_modules(__name__, "instruction_file", "startup")
    dispatch, hooks, naming, portable, scopes, skill, strays = lazy_modules(
        __name__, "dispatch", "hooks", "naming", "portable", "scopes", "skill", "strays"
    )

HOST = Host(
    name="codex",
    title="Codex",
    release="0.177.4",
    kinds={
        "skill": lambda: skill.SKILL,
        "hooks": lambda: hooks.HOOKS,
        "instructions": lambda: instruction_file.INSTRUCTIONS,
        "project-settings": lambda: config.PROJECT,
        "user-settings": lambda: config.USER,
        "profile": lambda: config.PROFILE,
        "toml-agent": lambda: agent.AGENT,
        "declared-agent": lambda: agent.DECLARED_AGENT,
        "undescribed-agent": lambda: agent.UNDESCRIBED_AGENT,
        "policy": lambda: rules.RULES,
        "skill-metadata": lambda: skill_metadata.METADATA,
        "plugin-manifest": lambda: plugin.MANIFEST,
        "plugin-mcp": lambda: plugin.MCP_FILE,
        "plugin-marketplace": lambda: marketplace.MARKETPLACE,
        "stray-agent": lambda: strays.AGENT,
    },
    naming=lambda: naming.NAMING,
    portable=lambda: portable.PORTABLE,
    dispatch=lambda: dispatch.DISPATCH,
    scopes=lambda: scopes.SCOPES,
    startup=lambda: startup.STARTUP,
    relocations=(Relocation("CODEX_HOME", ".codex/"),),
    places=(
        Place(".codex/skills/.system/*/SKILL.md", "skill"),  # where it unpacks its own
        *layout.skill_places(".codex/skills"),
        Place(".codex/skills/*.md", "skill", unread="Save each skill as `skills/<name>/SKILL.md`."),
        Place(".codex/hooks.json", "hooks"),
        Place("AGENTS{,.override}.md", "instructions", scope="project"),
        Place(".codex/AGENTS{,.override}.md", "instructions", scope="user"),
        Place(
            ".codex/AGENTS.md",
            "instructions",
            unread="In a project, put it next to the `.codex` folder, not inside it.",
        ),
        Place(
            "{agents.md,Agents.md,AGENTS.MD}", "instructions", unread="Rename it to `AGENTS.md`, in capitals."
        ),
        Place(".codex/config.toml", "user-settings", scope="user"),
        Place(".codex/config.toml", "project-settings"),
        Place(".codex/*.config.toml", "profile", scope="user"),
        Place("config.toml", "user-settings", scope="managed"),
        Place(".codex/agents/**/*.toml", "toml-agent"),
        Place(".codex/rules/*.rules", "policy"),
        Place(".codex/{*,rules/*/**/*}.rules", "policy", unread="Put it directly in `.codex/rules/`."),
        Place(layout.MARKETPLACE, "plugin-marketplace"),
        *layout.skill_places(".agents/skills", guest=True),
        Place("agents/openai.yaml", "skill-metadata", scope="loose"),
        Place(
            ".codex/agents/*.md", "stray-agent", scope="loose", unread="Write the agent as a `.toml` file."
        ),
    ),
    plugins=PluginLayout(
        layout.MANIFEST,
        layout.plugin_places,
        Marketplace(layout.MARKETPLACE, layout.marketplace_members),
        imports=layout.IMPORTS,
    ),
    listing=Listing(".codex/config.toml", ".codex/", ".toml", layout.declared_agents),
    managed_folder=on_this_system(
        linux="/etc/codex", macos="/etc/codex", windows=r"C:\ProgramData\OpenAI\Codex"
    ),
    markers=(".codex/agents", ".codex/rules", ".codex/skills", ".codex/config.toml", ".codex/hooks.json"),
)
