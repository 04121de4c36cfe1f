"""The places that Codex learns from a plugin's manifest or from `config.toml`."""

import posixpath
from collections.abc import Iterator
from typing import Any

from agentls.schema.host import Place, lowercase_skills

MANIFEST = ".codex-plugin/plugin.json"
IMPORTS = (".claude-plugin/plugin.json", ".cursor-plugin/plugin.json")
MARKETPLACE = ".agents/plugins/marketplace.json"
_LISTED_AS = "\0name"  # a key that no manifest has


def skill_places(folder: str, *, guest: bool = False) -> Iterator[Place]:
    yield Place(
        f"{folder}/**/.*/**/SKILL.md", "skill", guest, "Codex skips folders whose names start with a dot."
    )
    yield Place(f"{folder}/**/SKILL.md", "skill", guest)
    yield lowercase_skills(folder, guest=guest)
    yield Place(f"{folder}/**/agents/openai.yaml", "skill-metadata")
    yield Place(f"{folder}/**/agents/openai.yml", "skill-metadata", unread="Rename it to `openai.yaml`.")


def plugin_places(manifest: dict[str, Any]) -> Iterator[Place]:
    yield from (
        Place(path, "plugin-manifest", name=manifest.get(_LISTED_AS, "")) for path in (MANIFEST, *IMPORTS)
    )
    for folder in _paths(manifest.get("skills")) or ["skills"]:
        yield from skill_places(folder)
    hooks, servers = manifest.get("hooks"), manifest.get("mcpServers")
    is_inline = isinstance(hooks, dict) or (
        isinstance(hooks, list) and any(isinstance(each, dict) for each in hooks)
    )
    if not is_inline:
        yield from (Place(path, "hooks") for path in _paths(hooks) or ["hooks/hooks.json"])
    if not isinstance(servers, dict):
        yield from (Place(path, "plugin-mcp") for path in _paths(servers) or [".mcp.json"])


def marketplace_members(marketplace: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """One folder may be listed under several names, and then its manifest can match only one."""
    members: dict[str, dict[str, Any]] = {}
    plugins = marketplace.get("plugins")
    for entry in plugins if isinstance(plugins, list) else ():
        match entry:
            case {"name": str(name), "source": str(path) | {"source": "local", "path": str(path)}}:
                if path == "." or path.startswith("./"):
                    folder = posixpath.normpath(path)
                    members[folder] = {_LISTED_AS: "" if folder in members else name}
    return members


def declared_agents(config: dict[str, Any]) -> Iterator[Place]:
    """Such a file takes from `config.toml` the name and the description that it lacks."""
    agents = config.get("agents")
    for name, entry in agents.items() if isinstance(agents, dict) else ():
        if isinstance(entry, dict) and isinstance(path := entry.get("config_file"), str):
            kind = "declared-agent" if "description" in entry else "undescribed-agent"
            yield Place(posixpath.normpath(posixpath.join(".codex", path)), kind, name=name)


def _paths(value: object) -> list[str]:
    """Those that Codex follows."""
    paths = [path for path in (value if isinstance(value, list) else [value]) if isinstance(path, str)]
    return [
        posixpath.normpath(path)
        for path in paths
        if path.startswith("./") and path != "./" and ".." not in path
    ]
