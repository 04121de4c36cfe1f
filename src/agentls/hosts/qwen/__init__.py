"""Qwen Code."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from agentls.hosts.qwen import imported_layout
from agentls.schema.host import Host, Marketplace, Place, PluginLayout, lowercase_skills
from agentls.schema.lazy import lazy_modules
from agentls.schema.manifests import is_agent_plugin
from agentls.schema.relocation import Relocation
from agentls.schema.scopes import on_this_system

if TYPE_CHECKING:
    from agentls.hosts.qwen import dispatch, naming, scopes, startup
    from agentls.hosts.qwen.convert import forms
    from agentls.hosts.qwen.files import (
        agent,
        command,
        extension,
        imported,
        instruction_file,
        mcp,
        plugin_skill,
        rule,
        settings,
        skill,
    )
    from agentls.schema import toml_commands
else:
    [toml_commands] = lazy_modules("agentls.schema", "toml_commands")
    imported, instruction_file = lazy_modules(f"{__name__}.files", "imported", "instruction_file")
    dispatch, naming, scopes, startup = lazy_modules(__name__, "dispatch", "naming", "scopes", "startup")
    [forms] = lazy_modules(f"{__name__}.convert", "forms")
    agent, command, extension, mcp, plugin_skill, rule, settings, skill = lazy_modules(
        f"{__name__}.files",
        "agent",
        "command",
        "extension",
        "mcp",
        "plugin_skill",
        "rule",
        "settings",
        "skill",
    )

_FLAT_AGENTS = "Put the agent directly in `agents/`, not in a subfolder."
_FLAT_SKILLS = "Save each skill as `skills/<name>/SKILL.md`."
_PLURAL = "Add an `s` to the folder's name."
_IN_SETTINGS = "Put this in `.qwen/settings.json`."
_DISTINCTIVE_TOOLS = {"read_file", "write_file", "run_shell_command", "grep_search", "list_directory"}


def _extension_places(manifest: dict[str, Any]) -> Iterator[Place]:
    if is_agent_plugin(manifest):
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
        yield Place(posixpath.normpath(f"{folder}/**/*.toml"), "toml-command")
    yield Place(
        "commands/**/*.md",
        "command",
        unread="The `commands` key in the manifest names other folders, and only those are read.",
    )

    hooks = manifest.get("hooks")
    if isinstance(hooks, str):
        yield Place(posixpath.normpath(hooks.removeprefix("${extensionPath}/")), "hooks")
    replaced = "The `hooks` key in the manifest is used instead of this file." if hooks or hooks == {} else ""
    yield Place("hooks/hooks.json", "hooks", unread=replaced)


HOST = Host(
    name="qwen",
    title="Qwen Code",
    release="0.24.4",
    kinds={
        "agent": lambda: agent.AGENT,
        "skill": lambda: skill.SKILL,
        "extension-skill": lambda: skill.EXTENSION_SKILL,
        "plugin-skill": lambda: plugin_skill.PLUGIN_SKILL,
        "command": lambda: command.COMMAND,
        "toml-command": lambda: toml_commands.TOML_COMMAND,
        "instructions": lambda: instruction_file.INSTRUCTIONS,
        "rule": lambda: rule.RULE,
        "settings": lambda: settings.SETTINGS,
        "user-settings": lambda: settings.USER_SETTINGS,
        "mcp": lambda: mcp.MCP_FILE,
        "manifest": lambda: extension.MANIFEST,
        "hooks": lambda: extension.HOOKS_FILE,
        "imported-agent": lambda: imported.AGENT,
        "imported-skill": lambda: imported.SKILL,
        "imported-command": lambda: imported.COMMAND,
        "imported-manifest": lambda: imported.MANIFEST,
        "imported-mcp": lambda: imported.MCP,
        "imported-named-mcp": lambda: imported.NAMED_MCP,
    },
    naming=lambda: naming.NAMING,
    portable=lambda: forms.PORTABLE,
    dispatch=lambda: dispatch.DISPATCH,
    scopes=lambda: scopes.SCOPES,
    startup=lambda: startup.STARTUP,
    relocations=(Relocation("QWEN_HOME", ".qwen/"),),
    places=(
        Place(".qwen/agents/*.md", "agent"),
        Place(".qwen/agents/**/*.md", "agent", unread=_FLAT_AGENTS),
        Place(".qwen/agent/**/*.md", "agent", unread=_PLURAL),
        Place(".qwen/skills/*/SKILL.md", "skill"),
        Place(".qwen/skills/*.md", "skill", unread=_FLAT_SKILLS),
        Place(".qwen/skills/**/SKILL.md", "skill", unread=_FLAT_SKILLS),
        Place(
            ".qwen/skills/*/{skill,Skill}.md", "skill", unread="Rename the file to `SKILL.md`, in capitals."
        ),
        Place(".qwen/skill/*/SKILL.md", "skill", unread=_PLURAL),
        Place(".agents/skills/*/SKILL.md", "skill", guest=True),
        lowercase_skills(".agents/skills", guest=True),
        Place(".qwen/commands/**/*.md", "command"),
        Place(".qwen/commands/**/*.toml", "toml-command"),
        Place(".qwen/command/**/*.md", "command", unread=_PLURAL),
        Place(".qwen/rules/**/*.md", "rule"),
        Place("{QWEN.md,.qwen/QWEN.local.md}", "instructions"),
        Place("AGENTS.md", "instructions", guest=True),
        Place(".qwen/{QWEN,AGENTS}.md", "instructions", scope="user"),
        Place(
            ".qwen/QWEN.md",
            "instructions",
            unread="In a project, put it next to the `.qwen` folder, not inside it.",
        ),
        Place(".qwen/settings.json", "user-settings", scope="user"),
        Place(".qwen/settings.json", "settings"),
        Place("{settings,system-defaults}.json", "user-settings", scope="managed"),
        Place(".qwen/settings.{local.json,jsonc}", "settings", unread=_IN_SETTINGS),
        Place(".qwen/{hooks,hooks/hooks}.json", "hooks", unread=_IN_SETTINGS),
        Place(".qwen/mcp.json", "mcp", unread=_IN_SETTINGS),
        Place(".mcp.json", "mcp", guest=True),
    ),
    plugins=PluginLayout(
        "qwen-extension.json",
        _extension_places,
        Marketplace("plugin.json", lambda manifest: {".": manifest} if is_agent_plugin(manifest) else {}),
        imports=(imported_layout.MANIFEST,),
        imported_places=imported_layout.places,
        is_manifest=imported_layout.is_manifest,
    ),
    managed_folder=on_this_system(
        linux="/etc/qwen-code",
        macos="/Library/Application Support/QwenCode",
        windows=r"C:\ProgramData\qwen-code",
    ),
    markers=(
        ".qwen/agents",
        ".qwen/skills",
        ".qwen/commands",
        ".qwen/rules",
        ".qwen/settings.json",
        "QWEN.md",
    ),
    distinctive_keys=frozenset(
        {"approvalMode", "runConfig", "modelConfig", "executor", "executionBackend"} | _DISTINCTIVE_TOOLS
    ),
)
