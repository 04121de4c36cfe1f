"""Where Copilot looks for each kind of file, in a project and in a plugin."""

import posixpath
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from agentls.schema.host import Marketplace, Place, PluginLayout, lowercase_skills
from agentls.schema.manifests import is_agent_plugin, listed_paths

# The name of the folder in which a plugin in the Agent Plugins format keeps what only Copilot reads.
_OWN_PARTS = "com.github.copilot"
# The variables that stand for the root of a plugin.
PLUGIN_ROOTS = dict.fromkeys(("PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"), "plugin")
_IMPORTED = ".claude-plugin/plugin.json"
_PART_NAMES = {"agents", "skills", "hooks.json", ".mcp.json"}
_SAME_AGENT = (".github/agents/{}.agent.md", ".github/agents/{}.md")
_SAME_SKILL = tuple(f"{folder}/skills/{{}}/SKILL.md" for folder in (".github", ".agents", ".claude"))
_SERVERS = "Put the servers in `.github/mcp.json` for the Copilot CLI, and in `.vscode/mcp.json` for VS Code."

# These were observed in the CLI, and a project's signs may be those of VS Code alone.
_in_claude = partial(Place, guest=True, cap_unless_named="warning")

PLACES = (
    Place("{.github,.copilot}/agents/**/*.md", "agent"),
    Place("{.github,.copilot}/skills/**/SKILL.md", "skill"),
    Place(".github/skills/{*.md,*/skill.md}", "skill", unread="Save each skill as `skills/<name>/SKILL.md`."),
    Place("{.github,.copilot}/instructions/**/*.instructions.md", "rule"),
    Place("{.github,.copilot}/hooks/**/*.json", "hooks"),
    Place("{.github,.copilot}/copilot-instructions.md", "instructions"),
    Place("{AGENTS,CLAUDE}.md", "instructions", guest=True, scope="project"),
    Place("GEMINI.md", "plain-instructions", guest=True, scope="project"),
    Place(
        "copilot-instructions.md",
        "instructions",
        unread="Move its text to `.github/copilot-instructions.md`.",
    ),
    Place(".github/prompts/**/*.prompt.md", "command"),
    Place(".github/copilot/settings.json", "settings", scope="project"),
    Place(".github/copilot/settings.local.json", "settings", scope="local"),
    Place(".copilot/settings.json", "user-settings", scope="user"),
    Place(".github/mcp.json", "mcp", scope="project", unless=(".mcp.json",)),
    Place(".copilot/mcp-config.json", "user-mcp", scope="user"),
    Place(".vscode/mcp.json", "vscode-mcp", scope="project"),
    Place(".github/copilot/mcp.json", "mcp", unread=_SERVERS),
    Place(".mcp.json", "mcp", guest=True, scope="project"),
    Place("{.agents,.claude}/skills/**/SKILL.md", "skill", guest=True, scope="project"),
    Place(".agents/skills/**/SKILL.md", "skill", guest=True, scope="user"),
    lowercase_skills(".agents/skills", guest=True),
    _in_claude(".claude/agents/*.md", "agent", scope="project", unless=_SAME_AGENT),
    _in_claude(".claude/agents/**/*.md", "agent", scope="project"),
    _in_claude(".claude/commands/*.md", "cli-command", scope="project", unless=_SAME_SKILL),
    _in_claude(".claude/rules/**/*.md", "rule", scope="project"),
    _in_claude(".claude/settings.json", "claude-settings", scope="project"),
    _in_claude(".claude/settings.local.json", "claude-settings", scope="local"),
    Place("*.agent.md", "agent", scope="loose"),
    Place("*.prompt.md", "command", scope="loose"),
    Place("*.instructions.md", "rule", scope="loose"),
    Place(
        ".github/prompts/*.md", "command", scope="loose", unread="Rename it so that it ends in `.prompt.md`."
    ),
    Place(
        ".github/instructions/*.md",
        "rule",
        scope="loose",
        unread="Rename it so that it ends in `.instructions.md`.",
    ),
)
UNCHECKED = (
    "{.github/plugin,.plugin}/marketplace.json",
    ".github/lsp.json",
    ".github/extensions/*/extension.mjs",
    ".copilot/{config,lsp-config}.json",
)


def _is_manifest(path: str, data: dict[str, Any], names: Collection[str]) -> bool:
    """Many programs have a `plugin.json` in a folder's root, so there it needs a sign of an agent's parts."""
    if path != "plugin.json" or is_agent_plugin(data):
        return True
    if "antigravity" in str(data.get("description")).lower():  # its plugins have the same layout
        return False
    return not _PART_NAMES.isdisjoint(names) or any(key in data for key in ("agents", "skills", "mcpServers"))


def _plugin_places(manifest: dict[str, Any]) -> Iterator[Place]:
    kind = "agent-plugin-manifest" if is_agent_plugin(manifest) else "manifest"
    yield from (Place(path, kind) for path in (*PLUGINS.own_manifests, _IMPORTED))
    yield from _agent_plugin_parts() if is_agent_plugin(manifest) else _parts(manifest)


def _agent_plugin_parts() -> Iterator[Place]:
    yield Place("skills/**/SKILL.md", "skill")
    yield Place("mcp.json", "agent-plugin-mcp")
    yield Place(".mcp.json", "stray-mcp")
    yield Place(f"{_OWN_PARTS}/agents/*.md", "agent")
    yield Place(f"{_OWN_PARTS}/commands/*.md", "cli-command")
    yield Place(f"{_OWN_PARTS}/hooks/hooks.json", "plugin-hooks")


def _parts(manifest: dict[str, Any]) -> Iterator[Place]:
    """A key of the manifest replaces the usual folder or file, except that `.mcp.json` comes first."""
    for key, kind in ("agents", "agent"), ("commands", "cli-command"):
        for path in listed_paths(manifest.get(key) or key):
            yield Place(path if path.endswith(".md") else posixpath.join(path, "*.md"), kind)
            yield Place(
                posixpath.join(path, "**/*.md"), kind, unread=f"A plugin's {key} cannot be in subfolders."
            )
    skills = manifest.get("skills") or "skills"
    folders = (
        ["skills", *listed_paths(skills.get("paths"))] if isinstance(skills, dict) else listed_paths(skills)
    )
    yield from (Place(posixpath.join(folder, "**/SKILL.md"), "skill") for folder in folders)
    yield Place("SKILL.md", "skill", unless=("skills",))

    hooks, servers = manifest.get("hooks"), manifest.get("mcpServers")
    if isinstance(hooks, str):
        yield Place(posixpath.normpath(hooks), "plugin-hooks")
    elif not isinstance(hooks, dict):
        yield Place("hooks.json", "plugin-hooks")
        yield Place("hooks/hooks.json", "plugin-hooks", unless=("hooks.json",))
    yield Place(".mcp.json", "mcp")
    yield Place(".github/mcp.json", "mcp", unless=(".mcp.json",))
    if isinstance(servers, str):
        yield Place(posixpath.normpath(servers), "mcp", unless=(".mcp.json",))


def _marketplace_members(marketplace: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Unlike in Claude Code, `pluginRoot` goes before `./` too, and an entry adds no paths to its plugin."""
    metadata, entries = marketplace.get("metadata"), marketplace.get("plugins")
    base = metadata.get("pluginRoot") if isinstance(metadata, dict) else None
    members = {}
    for entry in entries if isinstance(entries, list) else []:
        if isinstance(entry, dict) and isinstance(source := entry.get("source"), str):
            folder = posixpath.join(base, source) if isinstance(base, str) else source
            members[folder] = {"name": entry.get("name")}
    return members


PLUGINS = PluginLayout(
    ".plugin/plugin.json",
    _plugin_places,
    Marketplace(".github/plugin/marketplace.json", _marketplace_members),
    more_manifests=("plugin.json", ".github/plugin/plugin.json"),
    imports=(_IMPORTED,),
    is_manifest=_is_manifest,
)
