"""Qwen Code."""

import posixpath
from collections.abc import Iterator
from typing import Any

from agentls.schema.host import Catalog, Host, Package, Place

_FLAT_AGENTS = "An agent lies directly in `agents/`."
_FLAT_SKILLS = "A skill is `skills/<name>/SKILL.md`."
_PLURAL = "The folder's name ends in `s`."
_IN_SETTINGS = "Put this in `.qwen/settings.json`."
_TELLTALE_TOOLS = {"read_file", "write_file", "run_shell_command", "grep_search", "list_directory"}


def _is_agent_plugin(manifest: dict[str, Any]) -> bool:
    return str(manifest.get("$schema")).startswith("https://agent-plugins.org/schemas/")


def _extension_places(manifest: dict[str, Any]) -> Iterator[Place]:
    if _is_agent_plugin(manifest):
        yield Place("skills/*/SKILL.md", "plugin-skill")
        return
    yield Place("qwen-extension.json", "manifest")
    yield Place("agents/*.md", "agent")
    yield Place("agents/**/*.md", "agent", unread=_FLAT_AGENTS)
    yield Place("skills/*/SKILL.md", "extension-skill")
    yield Place("skills/**/SKILL.md", "extension-skill", unread=_FLAT_SKILLS)
    yield Place("rules/**/*.md", "rule")

    commands = manifest.get("commands") or "commands"
    for folder in commands if isinstance(commands, list) else [commands]:
        yield Place(posixpath.normpath(f"{folder}/**/*.md"), "command")
    yield Place("commands/**/*.md", "command", unread="The manifest's `commands` names other folders.")

    hooks = manifest.get("hooks")
    if isinstance(hooks, str):
        yield Place(posixpath.normpath(hooks.removeprefix("${extensionPath}/")), "hooks")
    replaced = "The manifest's `hooks` takes its place." if hooks or hooks == {} else ""
    yield Place("hooks/hooks.json", "hooks", unread=replaced)


HOST = Host(
    name="qwen",
    title="Qwen Code",
    release="0.24.4",
    kinds={
        "agent": "agent:AGENT",
        "skill": "skill:SKILL",
        "extension-skill": "skill:EXTENSION_SKILL",
        "plugin-skill": "plugin_skill:PLUGIN_SKILL",
        "command": "command:COMMAND",
        "rule": "rule:RULE",
        "settings": "settings:SETTINGS",
        "user-settings": "settings:USER_SETTINGS",
        "mcp": "mcp:MCP_FILE",
        "manifest": "extension:MANIFEST",
        "hooks": "extension:HOOKS_FILE",
    },
    places=(
        Place(".qwen/agents/*.md", "agent"),
        Place(".qwen/agents/**/*.md", "agent", unread=_FLAT_AGENTS),
        Place(".qwen/agent/**/*.md", "agent", unread=_PLURAL),
        Place(".qwen/skills/*/SKILL.md", "skill"),
        Place(".qwen/skills/*.md", "skill", unread=_FLAT_SKILLS),
        Place(".qwen/skills/**/SKILL.md", "skill", unread=_FLAT_SKILLS),
        Place(".qwen/skills/*/{skill,Skill}.md", "skill", unread="The file's name is `SKILL.md`."),
        Place(".qwen/skill/*/SKILL.md", "skill", unread=_PLURAL),
        Place(".agents/skills/*/SKILL.md", "skill", guest=True),
        Place(".qwen/commands/**/*.md", "command"),
        Place(".qwen/command/**/*.md", "command", unread=_PLURAL),
        Place(".qwen/rules/**/*.md", "rule"),
        Place(".qwen/settings.json", "user-settings", scope="user"),
        Place(".qwen/settings.json", "settings"),
        Place(".qwen/settings.{local.json,jsonc}", "settings", unread=_IN_SETTINGS),
        Place(".qwen/{hooks,hooks/hooks}.json", "hooks", unread=_IN_SETTINGS),
        Place(".qwen/mcp.json", "mcp", unread=_IN_SETTINGS),
        Place(".mcp.json", "mcp", guest=True),
    ),
    package=Package(
        "qwen-extension.json",
        _extension_places,
        Catalog("plugin.json", lambda manifest: {".": manifest} if _is_agent_plugin(manifest) else {}),
    ),
    markers=(".qwen/agents", ".qwen/skills", ".qwen/commands", ".qwen/rules", ".qwen/settings.json"),
    telltales=frozenset(
        {"approvalMode", "runConfig", "modelConfig", "executor", "executionBackend"} | _TELLTALE_TOOLS
    ),
)
