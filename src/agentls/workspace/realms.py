"""Lists the files of one realm straight from its host's globs, without walking the rest."""

import os
from collections.abc import Collection, Iterable, Iterator

from agentls.hosts import HOSTS
from agentls.schema.host import Place
from agentls.workspace.detection import SUFFIXES, Detector
from agentls.workspace.disk import Folders
from agentls.workspace.index import Realm
from agentls.workspace.places import expand, glob_regex

_LOOSE = (
    Place("agents/**/*.md", "agent"),
    Place("commands/**/*.md", "command"),
    Place("skills/**/SKILL.md", "skill"),
    Place("*/SKILL.md", "skill"),
)


def realm_files(
    realm: Realm, detector: Detector, folders: Folders, kinds: Collection[str] = ("",)
) -> Iterator[str]:
    """The paths where the host looks for those kinds of file. A path without a wildcard may not exist."""
    for place in _places(realm, detector):
        if not place.unread and place.scope in (None, realm.scope) and any(k in place.kind for k in kinds):
            for pattern in _alternatives(place.pattern):
                yield from _glob(realm.root, pattern.split("/"), folders)


def _alternatives(pattern: str) -> list[str]:
    """A manifest's path may hold any number of braces, and there they are no wildcards."""
    options = expand(pattern) if 0 < pattern.count("{") <= 3 else [pattern]
    return options if options == [pattern] else [each for option in options for each in _alternatives(option)]


def _places(realm: Realm, detector: Detector) -> Iterable[Place]:
    host = HOSTS[realm.host]
    if realm.scope == "package" and host.package:
        return host.package.places(detector.manifest(host, realm.root) or {})
    return _LOOSE if realm.scope == "loose" else host.places


def _glob(path: str, steps: list[str], folders: Folders) -> Iterator[str]:
    if not steps:
        yield path
    elif steps[0] == "**":
        yield from _glob(path, steps[1:] or ["*"], folders)
        for name in sorted(folders.names(path) - {"node_modules", ".git"}):
            inner = os.path.join(path, name)
            if not name.endswith(SUFFIXES) and os.path.isdir(inner) and not _leads_back(inner):
                yield from _glob(inner, steps, folders)
    else:
        names = steps[:1]
        if "*" in steps[0]:
            names = sorted(filter(glob_regex(steps[0]).fullmatch, folders.names(path)))
        for name in names:
            yield from _glob(os.path.join(path, name), steps[1:], folders)


def _leads_back(path: str) -> bool:
    """Whether it links to a folder that the way here has already passed through or under."""
    if not os.path.islink(path):
        return False
    target = os.path.join(os.path.realpath(path), "")
    while path != (path := os.path.dirname(path)):
        if os.path.join(os.path.realpath(path), "").startswith(target):
            return True
    return False
