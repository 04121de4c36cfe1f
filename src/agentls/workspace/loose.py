"""Tells what a file is when it lies where no host looks, as in a shared collection."""

import os
import re
from collections.abc import Callable, Iterator

from agentls.analysis.placement import is_for_people
from agentls.hosts import DEFAULT, HOSTS
from agentls.schema.host import Host, Placement
from agentls.syntax.fences import find_fences
from agentls.workspace.disk import Disk, upwards
from agentls.workspace.places import Places
from agentls.workspace.signs import Signs

_NAMED = Places((name, [p for p in host.places if p.scope == "loose"]) for name, host in HOSTS.items())
_SETTINGS_AT_TOP = [
    (host, frozenset(name for name in host.top_names if ".json" in name)) for host in HOSTS.values()
]
_KIND_FOLDERS = {"agents": "agent", "commands": "command"}
_PLUGIN_PARTS = frozenset({*_KIND_FOLDERS, "skills"})
_SIGNS_OF_PROJECT = frozenset({".git", ".claude"})
_PAGE_KEY = r"title|layout|slug|permalink|nav_order|sidebar.*"
_AGENT_KEYS = {"tools", "model", "allowed-tools", "argument-hint", "mode"}
_MANIFEST = r"\.\w+-plugin|\w+-extension\.json|plugin\.json"
_EVENT = r'"(?!Before|After)[A-Z]\w+"\s*:\s*\['  # not Gemini CLI's, nor Copilot's in camelCase


def loose_placements(path: str, text: Callable[[], str], disk: Disk, signs: Signs) -> list[Placement]:
    folder, name = os.path.split(path)
    named = list(_NAMED.placements("loose", folder, name))
    if named and not _is_for_another(named[0].host, folder):
        return [] if is_for_people(path) or _is_record(text()) else named
    # Without frontmatter it may be a text that the files beside it include.
    top, *steps = path.rsplit(os.sep, 3)
    if (strays := list(_NAMED.placements("loose", top, "/".join(steps)))) and find_fences(text()):
        is_another_tools = steps[0].startswith(".") and steps[0] not in strays[0].host.top_names
        return [] if is_another_tools else strays
    if (sidecars := _sidecars(path)) and disk.has(sidecars[0].root, "SKILL.md"):
        return sidecars
    if name == "hooks.json":
        return _plugin_hooks(folder, text, disk)
    found = _kind_and_root(path, folder, name, disk)
    if not found:
        return []
    kind, root = found
    if _is_of_another_host(root, disk):
        return []
    keys = _keys_and_tools(text())
    if kind != "skill" and _is_page(keys):
        return []
    host = _likeliest_host(kind, keys, os.path.basename(root)) or _namesake(kind, root, disk)
    if host := host or _configured_host(kind, root, disk, signs):
        hosts = [host]
    else:  # skills look the same for every host, unlike agents and commands
        in_use = signs.hosts_around(root) if kind == "skill" else ()
        hosts = [DEFAULT] if DEFAULT.name in in_use or not in_use else [HOSTS[name] for name in in_use]
    return [placement for host in hosts if (placement := loose_placement(host, kind, root))]


def loose_placement(host: Host, kind: str, root: str) -> Placement | None:
    """How a host would read a file of this kind that is not in one of its places."""
    key = next((key for key in (f"loose-{kind}", kind) if key in host.kinds), None)
    return Placement(host, host.kind(key), "loose", root) if key else None


def plugin_servers(path: str, text: Callable[[], str], disk: Disk) -> list[Placement]:
    """For a `.mcp.json` that would pass for a project's, in a plugin without a manifest."""
    root, name = os.path.split(path)
    if name != ".mcp.json" or disk.has_any(root, _SIGNS_OF_PROJECT) or not disk.has_any(root, _PLUGIN_PARTS):
        return []
    is_ours = "CLAUDE_PLUGIN_ROOT" in text()
    return [Placement(DEFAULT, DEFAULT.kind("plugin-mcp"), "loose", root)] if is_ours else []


def is_bundled(path: str, root: str, disk: Disk) -> bool:
    """Whether the file is part of a skill that lies inside `root`, such as a template or a prompt."""
    folder, name = os.path.split(path)
    return any(
        len(parent) >= len(root) and name != "skills" and disk.has(os.path.join(parent, name), "SKILL.md")
        for parent, name in _upwards(os.path.dirname(folder) if name == "SKILL.md" else folder)
    )


def _sidecars(path: str) -> list[Placement]:
    """For a file that says more about the skill around it, such as `agents/openai.yaml`."""
    skill, *steps = path.rsplit(os.sep, 2)
    return list(_NAMED.placements("loose", skill, "/".join(steps)))


def _is_page(keys: set[str]) -> bool:
    """A page of a documentation site may sit in a folder called `agents` too."""
    if keys & _AGENT_KEYS:
        return False
    return not keys & {"name", "description"} or any(map(re.compile(_PAGE_KEY).fullmatch, keys))


def _is_record(text: str) -> bool:
    """Some tools log each prompt of the past in a `.prompt.md`, with its date."""
    keys = _keys_and_tools(text)
    return "description" not in keys and not keys.isdisjoint({"date", "timestamp", "created"})


def _likeliest_host(kind: str, keys: set[str], folder: str) -> Host | None:
    """Of the hosts that the keys point to, one that the folder is named after, as in `qwen/agents`."""
    hosts = [host for host in HOSTS.values() if host.distinctive_keys & keys and kind in host.kinds]
    return max(hosts, key=lambda host: (host.name == folder, len(host.distinctive_keys & keys)), default=None)


def _namesake(kind: str, root: str, disk: Disk) -> Host | None:
    """The host of a collection such as `copilot-cli/skills`. A repository's name may be a clone's whim."""
    host = HOSTS.get(os.path.basename(root).lower().removesuffix("-cli").removesuffix("-code"))
    return host if host and kind in host.kinds and not disk.has(root, ".git") else None


def _configured_host(kind: str, root: str, disk: Disk, signs: Signs) -> Host | None:
    """The host whose settings lie beside the collection, as in a copy of `~/.config/opencode`."""
    if signs.shows(DEFAULT, root):
        return None
    for host, settings in _SETTINGS_AT_TOP:
        if kind in host.kinds and disk.has_any(root, settings):
            return host
    return None


def _is_of_another_host(root: str, disk: Disk) -> bool:
    """For the folder that holds `agents`, such as `.kiro`, `.pi/agent` or `.gemini/skills`."""
    above, name = os.path.split(root)
    owner = os.path.basename(above) if name in ("agent", "skills") else name
    return root != disk.home and owner.startswith(".")


def _is_for_another(host: Host, folder: str) -> bool:
    """For a file with one host's kind of name in another's folder, as in `.opencode/instructions`."""
    above = os.path.basename(os.path.dirname(folder))
    if above == ".agents" and folder.endswith("agents"):  # the hosts share only its skills
        return True
    return above.startswith(".") and any(
        above in each.top_names for each in HOSTS.values() if each is not host
    )


def _plugin_hooks(folder: str, text: Callable[[], str], disk: Disk) -> list[Placement]:
    """The default host's plugins need no manifest. Others do, and keep hooks in the same place."""
    root, name = os.path.split(folder)
    beside = set(disk.names(root))
    if (
        name != "hooks"
        or os.path.basename(root).startswith(".")
        or any(map(re.compile(_MANIFEST).fullmatch, beside))
    ):
        return []
    has_parts = not beside.isdisjoint(_PLUGIN_PARTS) and "SKILL.md" not in beside
    is_ours = "CLAUDE_PLUGIN_ROOT" in text() or (has_parts and re.search(_EVENT, text()))
    return [Placement(DEFAULT, DEFAULT.kind("hooks"), "loose", root)] if is_ours else []


def _kind_and_root(path: str, folder: str, name: str, disk: Disk) -> tuple[str, str] | None:
    if name == "SKILL.md":
        collection = next((parent for parent, step in _upwards(folder) if step == "skills"), None)
        return "skill", collection or os.path.dirname(folder)
    if not name.endswith(".md") or _KIND_FOLDERS.keys().isdisjoint(folder.split(os.sep)):
        return None
    root, step = next(pair for pair in _upwards(folder) if pair[1] in _KIND_FOLDERS)
    if os.path.basename(root) == "commands":  # as in `commands/agents`, which are commands about agents
        root, step = os.path.split(root)
    bundled = is_bundled(path, os.path.dirname(os.path.dirname(root)), disk)
    return None if bundled else (_KIND_FOLDERS[step], root)


def _upwards(folder: str) -> Iterator[tuple[str, str]]:
    """The folder and each above it, as its parent and its name."""
    for path in upwards(folder):
        parent, name = os.path.split(path)
        if name:
            yield parent, name


def _keys_and_tools(text: str) -> set[str]:
    """The top-level keys, and the words under `tools`. A glance is enough to choose who parses the block."""
    fenced = find_fences(text)
    block = f"\n{text[fenced.block.start : fenced.block.end]}" if fenced else ""
    tools = re.search(r"\ntools:(.*(?:\n[ -].*)*)", block)
    return {*re.findall(r"\n([\w-]+):", block), *re.findall(r"[\w./-]+", tools[1] if tools else "")}
