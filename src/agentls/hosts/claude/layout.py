"""Where Claude Code looks for each kind of file, and where people put them by mistake."""

import posixpath
from collections.abc import Iterator
from typing import Any

from agentls.schema.host import Place
from agentls.schema.manifests import listed_paths
from agentls.schema.wording import rename_for_case

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"

_AGENTS = "Save each agent as a `.md` file under `.claude/agents/`."
_SKILLS = (
    "Save each skill as `skills/<name>/SKILL.md`, exactly one folder deep and with the file's name in "
    "capitals."
)
_ONLY_AS_ANCESTOR = (
    "It is read only in a project below the home folder that has no `CLAUDE.md`. To have it everywhere, "
    "import it from `~/.claude/CLAUDE.md`."
)
_BESIDE = "Put a plugin's parts next to the `.claude-plugin` folder, not inside it."
_ROOT_SKILL = (
    "Since the manifest has `skills`, a `SKILL.md` in the plugin's root is read only if `skills` lists `./`."
)
_UNLISTED = (
    "The marketplace's entries for this folder each list their own skills, and none of them lists this one."
)
_ONLY_LISTED = "only listed skills"  # a mark in what stands for a manifest
# The manifest's keys that replace a folder, with that folder and the kind of its files.
_REPLACING = {
    "agents": ("agents", "plugin-agent"),
    "commands": ("commands", "command"),
    "outputStyles": ("output-styles", "plugin-output-style"),
}
_ADDING = {
    "hooks": ("hooks/hooks.json", "hooks"),
    "mcpServers": (".mcp.json", "plugin-mcp"),
    "lspServers": (".lsp.json", "lsp"),
}
_PATH_KEYS = {"skills", *_REPLACING, *_ADDING}


def _misplaced_skills(folder: str) -> tuple[Place, ...]:
    return (
        Place(f"{folder}/*/{{skill.md,Skill.md,SKILL.MD}}", "skill", unread=rename_for_case("SKILL.md")),
        *(Place(f"{folder}/{each}", "skill", unread=_SKILLS) for each in ("*.md", "*/*.md", "**/SKILL.md")),
    )


PROJECT_PLACES = (
    Place(".claude/agents/**/*.md", "agent"),
    Place(".claude/skills/*/SKILL.md", "skill"),
    Place(".claude/commands/**/SKILL.md", "skill"),
    Place(".claude/commands/**/*.md", "command"),
    Place(".claude/rules/**/*.md", "rule"),
    Place(".claude/output-styles/**/*.md", "output-style"),
    Place(".claude/settings.json", "settings"),
    Place(".claude/settings.local.json", "settings", scope="local"),
    Place("{managed-settings,managed-settings.d/*}.json", "settings", scope="managed"),
    Place("managed-mcp.json", "mcp", scope="managed"),
    Place(".mcp.json", "mcp"),
    Place(".claude.json", "user-mcp", scope="user"),
    Place("{CLAUDE.md,.claude/CLAUDE.md,CLAUDE.local.md}", "instructions"),
    Place(".claude/AGENTS.md", "instructions", scope="user", unread=_ONLY_AS_ANCESTOR),
    Place("{AGENTS.md,.claude/AGENTS.md}", "instructions", guest=True),
    Place(
        ".claude/CLAUDE.local.md",
        "instructions",
        unread="Put it in a project, next to the `.claude` folder and not inside it.",
    ),
    Place("{,.claude/}{claude.md,Claude.md,CLAUDE.MD}", "instructions", unread=rename_for_case("CLAUDE.md")),
    Place(".claude/agents/**/*.MD", "agent", unread=_AGENTS),
    Place(".claude/{agent,subagents,sub-agents}/**/*.md", "agent", unread=_AGENTS),
    *_misplaced_skills(".claude/skills"),
    Place(".claude/skill/*/SKILL.md", "skill", unread=_SKILLS),
    Place(".claude/command/**/*.md", "command", unread="Commands go under `.claude/commands/`."),
    Place(".claude/rules/**/*.mdc", "rule", unread="Rename it so that it ends in `.md`."),
    Place(
        ".claude/{hooks,hooks/hooks}.json",
        "stray-hooks",
        unread="Outside a plugin, hooks go in `.claude/settings.json`.",
    ),
    Place(".claude/{.mcp,mcp}.json", "mcp", unread="Put MCP servers in `.mcp.json`, at the project's root."),
    Place(".claude/.lsp.json", "lsp", unread="Only a plugin can have language servers."),
    Place(".lsp.json", "lsp", guest=True, unread="Only a plugin can have language servers."),
    Place(MARKETPLACE, "marketplace"),
)


def plugin_places(manifest: dict[str, Any]) -> tuple[Place, ...]:
    return _USUAL_PLACES if _PATH_KEYS.isdisjoint(manifest) else tuple(_plugin_places(manifest))


def _plugin_places(manifest: dict[str, Any]) -> Iterator[Place]:
    yield Place(MANIFEST, "manifest")
    yield Place(MARKETPLACE, "marketplace")
    listed, unlisted = _paths(manifest.get("skills")), _UNLISTED if manifest.get(_ONLY_LISTED) else ""
    yield from (Place(posixpath.join(folder, "SKILL.md"), "skill") for folder in listed)
    yield Place("skills/SKILL.md", "skill", unread=unlisted)
    yield from map(_skills_below, listed)
    yield Place("SKILL.md", "skill", unread=_ROOT_SKILL if "skills" in manifest else "", unless=("skills",))
    yield _skills_below("skills")._replace(unread=unlisted)
    for key, (default, kind) in _ADDING.items():
        yield from (Place(path, kind) for path in [default, *_paths(manifest.get(key))])
    for key, (default, kind) in _REPLACING.items():
        for path in _paths(manifest.get(key)):
            yield Place(path if path.endswith(".md") else posixpath.join(path, "**/*.md"), kind)
        replaced = (
            f"The `{key}` key in the manifest is used instead of this folder, and does not list this file."
        )
        yield Place(f"{default}/**/*.md", kind, unread=replaced if _is_usable(manifest.get(key)) else "")
    yield from _misplaced_skills("skills")
    yield Place(".claude-plugin/agents/**/*.md", "plugin-agent", unread=_BESIDE)
    yield Place(".claude-plugin/commands/**/*.md", "command", unread=_BESIDE)
    yield Place(".claude-plugin/skills/*/SKILL.md", "skill", unread=_BESIDE)
    yield Place(".claude-plugin/{hooks,hooks/hooks}.json", "hooks", unread=_BESIDE)
    yield Place(".claude-plugin/.mcp.json", "plugin-mcp", unread=_BESIDE)


def _skills_below(folder: str) -> Place:
    """A plugin's folder of skills that has a `SKILL.md` itself is that one skill."""
    return Place(posixpath.join(folder, "*/SKILL.md"), "skill", unless=(posixpath.join(folder, "SKILL.md"),))


def marketplace_members(marketplace: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The local plugins, each with the paths that its entries add. Several entries may share a folder."""
    metadata, entries = marketplace.get("metadata"), marketplace.get("plugins")
    base = metadata.get("pluginRoot") if isinstance(metadata, dict) else None
    members: dict[str, dict[str, Any]] = {}
    if isinstance(entries, list):
        for entry in entries:
            if isinstance(entry, dict) and isinstance(source := entry.get("source"), str):
                folder = (
                    posixpath.join(base, source) if isinstance(base, str) and source[:1] != "." else source
                )
                manifest = members.setdefault(posixpath.normpath(folder), {"name": entry.get("name")})
                if posixpath.normpath(folder) == ".":
                    listed = _paths(entry.get("skills"))
                    is_selective = bool(listed) and "" not in listed
                    manifest[_ONLY_LISTED] = manifest.get(_ONLY_LISTED, True) and is_selective
                for key in entry.keys() & _PATH_KEYS - {"hooks"}:
                    usual = [_REPLACING[key][0]] if key in _REPLACING else []
                    manifest.setdefault(key, usual).extend(_paths(entry[key]))
    return members


def _is_usable(paths: object) -> bool:
    """Otherwise the fault is the manifest's own."""
    return isinstance(paths, str | dict) or (
        isinstance(paths, list) and all(isinstance(each, str) for each in paths)
    )


def _paths(value: object) -> list[str]:
    """The paths in a manifest's value, without `./`."""
    if isinstance(value, dict):
        value = [entry.get("source") for entry in value.values() if isinstance(entry, dict)]
    return listed_paths(value)


_USUAL_PLACES = tuple(_plugin_places({}))
