"""Finds the place that a file was meant to be in: one that a single slip in its path has missed."""

import os
from collections.abc import Iterator
from functools import cache, lru_cache

from agentls.hosts import HOSTS
from agentls.schema.host import Host, Place, Placement
from agentls.schema.spelling import nearest
from agentls.schema.wording import ONLY_WITHOUT_CASE, code
from agentls.syntax.wildcards import alternatives
from agentls.workspace.disk import Disk
from agentls.workspace.places import ADDED_SUFFIX, Match, Places, may_be_host_file, shared_places

_SHORTEST_WITH_WRONG_LETTER = 7  # `roles` is no slip for `rules`
_PLUGIN_PARTS = ("agents", "commands", "hooks", "skills")
_DEEPEST = 2  # as in `skills/NAME/SKILL.md`


def near_miss(path: str, disk: Disk) -> list[Placement]:
    """It counts from the innermost hidden folder, since every host's own folder is one."""
    root, hidden, rest = os.path.dirname(path).rpartition(os.sep + ".")
    if not hidden:
        return []
    root, steps = root or os.sep, [*f".{rest}".split(os.sep), os.path.basename(path)]
    for places, meant in _corrections(steps):
        for match in places.matches("user" if root == disk.home else "project", root, meant):
            if not disk.has(root, meant):  # or this file is a spare
                return [_misplaced(match, "/".join(steps), meant)]
    return []


def suspects_in(root: str, disk: Disk) -> Iterator[str]:
    """The paths that may be near misses. Other folders, such as one of transcripts, are not entered."""
    for hidden in sorted(name for name in disk.names(root) if name.startswith(".")):
        for folder in _host_folders_like(hidden):
            top, names = os.path.join(root, hidden), _places_in(folder)[1]
            for name in sorted(disk.names(top)):
                is_entered = name in (*names, *_PLUGIN_PARTS) or _names_like(name, names)
                yield from _files_from(os.path.join(top, name), disk, _DEEPEST if is_entered else 0)


def _files_from(path: str, disk: Disk, depth: int) -> Iterator[str]:
    if may_be_host_file(path):
        yield path
    elif depth:
        for name in sorted(disk.names(path)):
            yield from _files_from(os.path.join(path, name), disk, depth - 1)


def _misplaced(match: Match, written: str, meant: str) -> Placement:
    advice = f"Did you mean {code(meant)}?"
    if written.lower() == meant.lower():
        advice += f" {ONLY_WITHOUT_CASE}"
    return match.placement()._replace(unread=advice, severity_cap="warning")


def _corrections(steps: list[str]) -> Iterator[tuple[Places, str]]:
    """Each path that differs in one step, with the places that it may fit."""
    for folder in _host_folders_like(steps[0]):
        places, names = _places_in(folder)
        if folder != steps[0]:
            yield places, "/".join([folder, *steps[1:]])
            continue
        for index, step in enumerate(steps[1:], 1):
            for name in _names_like(step, names):
                yield places, "/".join([*steps[:index], name, *steps[index + 1 :]])
        stem, suffix = os.path.splitext(steps[-1])
        yield places, "/".join([*steps[:-1], stem if suffix == ADDED_SUFFIX else stem + suffix.lower()])
    for host in HOSTS.values():  # a plugin's parts go beside the folder of its manifest, not inside it
        if host.plugins and any(each.startswith(f"{steps[0]}/") for each in host.plugins.own_manifests):
            parts = tuple(place for place in host.plugins.places({}) if not place.unread)
            yield shared_places(((host.name, parts),)), "/".join(steps[1:])


@lru_cache(256)
def _host_folders_like(name: str) -> list[str]:
    folders = tuple(_own_places())
    return [name] if name in folders else _names_like(name, folders)


@lru_cache(1024)
def _names_like(written: str, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if _is_slip(written, name)]


def _is_slip(written: str, name: str) -> bool:
    """Stricter than for a key, since people keep files of their own here: `.coder`, `_agents`, `agents2`."""
    stem, meant = (os.path.splitext(each)[0].lower() for each in (written, name))
    is_swap = sorted(stem) == sorted(meant)
    has_same_start = stem.lstrip(".")[:1] == meant.lstrip(".")[:1]
    has_same_ends = has_same_start and stem.rstrip("s")[-1:] == meant.rstrip("s")[-1:]
    has_wrong_letter = len(stem) == len(meant) < _SHORTEST_WITH_WRONG_LETTER
    return (is_swap or (has_same_ends and not has_wrong_letter)) and nearest(written, [name]) is not None


@cache
def _places_in(folder: str) -> tuple[Places, tuple[str, ...]]:
    """With the plain names in their patterns."""
    by_host = _own_places()[folder]
    steps = (step for places in by_host.values() for place in places for step in place.pattern.split("/")[1:])
    return Places(by_host.items()), tuple(dict.fromkeys(step for step in steps if "*" not in step))


@cache
def _own_places() -> dict[str, dict[str, list[Place]]]:
    """By hidden folder and host. A specification's folder is left out: other programs have similar ones."""
    found: dict[str, dict[str, list[Place]]] = {}
    for host in HOSTS.values():
        for place in _read_places(host):
            for pattern in alternatives(place.pattern):
                folder, slash, _ = pattern.partition("/")
                if slash and folder.startswith("."):
                    places = found.setdefault(folder, {}).setdefault(host.name, [])
                    places.append(place._replace(pattern=pattern))
    return found


def _read_places(host: Host) -> list[Place]:
    if host.is_specification:
        return []
    places = [*host.places, *(host.plugins.places({}) if host.plugins else ())]
    return [place for place in places if not place.guest and not place.unread]
