"""Decides from a path, and for a loose file from its keys, which hosts read it and as what."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from agentls.hosts import DEFAULT, HOSTS
from agentls.schema.host import Host, Place, Reader, Scope
from agentls.syntax.fences import find_fences
from agentls.workspace.disk import Folders
from agentls.workspace.places import Placed, Places

SUFFIXES = (".md", ".mdc", ".json", ".jsonc")

_PROJECT_PLACES = Places((host, place) for host in HOSTS.values() for place in host.places)
_HOST_FOLDERS = {marker for host in HOSTS.values() for marker in host.markers}
_LOOSE_FOLDERS = {"agents": "agent", "commands": "command"}
# A page of a documentation site may sit in a folder called `agents` too.
_PAGE_KEYS = {
    "title",
    "layout",
    "slug",
    "sidebar_position",
    "sidebar_label",
    "sidebarTitle",
    "permalink",
    "nav_order",
}
_AGENT_KEYS = {"tools", "model", "allowed-tools", "argument-hint", "mode"}


class _Root(NamedTuple):
    """A folder that a file may be counted from."""

    path: str
    packaged: Places | None  # where the packages rooted here keep their files


class Detector:
    """Remembers what it has seen of the disk. Make a new one after files have changed."""

    def __init__(self, folders: Folders | None = None) -> None:
        self.folders = folders or Folders()
        self._home = os.path.expanduser("~")
        self._chains: dict[str, list[tuple[_Root, str, str]]] = {}
        self._members: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in HOSTS}

    def readers(self, path: str, text: Callable[[], str], hosts: Collection[str] = ()) -> list[Reader]:
        """`path` is absolute. `text` is called only where the path alone does not tell."""
        if not path.lower().endswith(SUFFIXES):
            return []
        found = self._placed(path) or self._loose(path, text)
        found = [reader for reader in found if not reader.unread or self._is_meant_to_load(path, reader.root)]
        if not hosts:
            return [reader for reader in found if not reader.guest or self.in_use(reader.host, reader.root)]
        chosen = (self._as_host(HOSTS[name], found) for name in hosts)
        return [reader for reader in chosen if reader]

    def in_use(self, host: Host, root: str) -> bool:
        return any(self.folders.has(root, marker) for marker in host.markers)

    def manifest(self, host: Host, root: str) -> dict[str, Any] | None:
        """The manifest of the host's package at `root`, if one is there."""
        if not host.package:
            return None
        own = self.folders.manifest(root, host.package.manifest)
        listed = self._members[host.name].get(root)
        return own if listed is None else listed | (own or {})

    def _is_meant_to_load(self, path: str, root: str) -> bool:
        return not is_for_people(path) and not self._is_bundled(path, root)

    def _is_bundled(self, path: str, root: str) -> bool:
        """Whether the file is part of a skill that lies inside `root`, such as a template or a prompt."""
        folder, name = os.path.split(path)
        above = [step[0].path for step in self._chain(folder)][name == "SKILL.md" :]
        skills = (path for path in above if len(path) > len(root) and os.path.basename(path) != "skills")
        return any("SKILL.md" in self.folders.names(skill) for skill in skills)

    def _as_host(self, host: Host, found: list[Reader]) -> Reader | None:
        for reader in found:
            if reader.host is host:
                return reader._replace(guest=False)
        for reader in found:
            if other := default_reader(host, reader.kind.name, reader.root):
                return other
        return None

    def _placed(self, path: str) -> list[Reader]:
        """The readers from the innermost folder that has any."""
        folder, name = os.path.split(path)
        for root, first, between in self._chain(folder):
            scope: Scope = "user" if root.path == self._home else "project"
            placed = _PROJECT_PLACES.matching(first or name, between + name)
            if placed and os.path.basename(root.path) in _HOST_FOLDERS:
                placed = []  # `.claude/.mcp.json` is not a project's `.mcp.json`
            packaged = root.packaged.matching(first or name, between + name) if root.packaged else []
            if readers := _one_each(root.path, [("package", packaged), (scope, placed)]):
                return readers
        return []

    def _chain(self, folder: str) -> list[tuple[_Root, str, str]]:
        """The folder and those above it, each with the first step and the whole way down to it."""
        if folder not in self._chains:
            parent, name = os.path.split(folder)
            above = self._chain(parent) if name else []
            steps = [(root, first or name, f"{between}{name}/") for root, first, between in above]
            self._chains[folder] = [(self._root(folder), "", ""), *steps]
        return self._chains[folder]

    def _root(self, folder: str) -> _Root:
        placed = list(self._package_places(folder))
        return _Root(folder, Places(placed) if placed else None)

    def _package_places(self, folder: str) -> Iterator[Placed]:
        for host in HOSTS.values():
            if not host.package:
                continue
            catalog = host.package.catalog
            if catalog and (data := self.folders.manifest(folder, catalog.path)):
                for relative, entry in catalog.members(data).items():
                    self._members[host.name][os.path.normpath(os.path.join(folder, relative))] = entry
            if (manifest := self.manifest(host, folder)) is not None:
                yield from ((host, place) for place in host.package.places(manifest))

    def _loose(self, path: str, text: Callable[[], str]) -> list[Reader]:
        folder, name = os.path.split(path)
        named = [placed for placed in _PROJECT_PLACES.matching(name, name) if placed[1].scope == "loose"]
        if named:
            return _one_each(folder, [("loose", named)])
        found = self._loose_kind(path)
        if not found:
            return []
        kind, root = found
        if os.path.basename(root).startswith(".") and root != self._home:
            return []  # the folder of a host that we do not know
        keys = _keys_and_tools(text())
        if kind != "skill" and not (keys & _AGENT_KEYS or ("description" in keys and not keys & _PAGE_KEYS)):
            return []
        inferred = [host for host in HOSTS.values() if host.telltales & keys and kind in host.kinds]
        host = max(inferred, key=lambda host: len(host.telltales & keys), default=DEFAULT)
        reader = default_reader(host, kind, root)
        return [reader] if reader else []

    def _loose_kind(self, path: str) -> tuple[str, str] | None:
        folder, name = os.path.split(path)
        chain = self._chain(folder)
        if name == "SKILL.md":
            collection = next((root.path for root, first, _ in chain if first == "skills"), None)
            return "skill", collection or os.path.dirname(folder)
        if not name.endswith(".md"):
            return None
        for root, first, _ in chain:
            if first in _LOOSE_FOLDERS:
                bundled = self._is_bundled(path, os.path.dirname(os.path.dirname(root.path)))
                return None if bundled else (_LOOSE_FOLDERS[first], root.path)
        return None


def is_for_people(path: str) -> bool:
    """A README or the like, which its author does not expect a host to load."""
    stem = os.path.basename(path).partition(".")[0]
    return (stem.isupper() or stem.lower() == "readme") and stem != "SKILL"


def default_reader(host: Host, kind: str, root: str) -> Reader | None:
    """How a host would read a file of this kind that is not in one of its places."""
    key = next((key for key in (f"loose-{kind}", kind) if key in host.kinds), None)
    return Reader(host, host.kind(key), "loose", root) if key else None


def _one_each(root: str, groups: list[tuple[Scope, list[Placed]]]) -> list[Reader]:
    first: dict[str, tuple[Host, Place, Scope]] = {}
    for scope, placed in groups:
        for host, place in placed:
            if place.scope in (None, scope):
                first.setdefault(host.name, (host, place, scope))
    readers = [
        Reader(host, host.kind(place.kind), scope, root, place.unread, place.guest, place.pattern)
        for host, place, scope in first.values()
    ]
    return sorted(readers, key=lambda reader: reader.guest)


def _keys_and_tools(text: str) -> set[str]:
    """The top-level keys, and the words under `tools`. A glance is enough to choose who parses the block."""
    fenced = find_fences(text)
    block = text[fenced.block.start : fenced.block.end] if fenced else ""
    tools = re.search(r"(?m)^tools:(.*(?:\n[ -].*)*)", block)
    return {*re.findall(r"(?m)^([\w-]+):", block), *re.findall(r"\w+", tools[1] if tools else "")}
