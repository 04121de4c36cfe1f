"""Matches relative paths against the hosts' places."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from agentls.hosts import HOSTS
from agentls.model.facts import Scope
from agentls.schema.host import Host, Place, Placement
from agentls.syntax.wildcards import alternatives

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
_MOST_STARS = 8  # a manifest's path may hold anything


class _Glob(NamedTuple):
    """One alternative of a place's pattern, cut where its wildcards start and end."""

    head: str
    wild: str
    tail: str
    host: str
    place: Place


class Match(NamedTuple):
    """A place that fits a path. Unlike a placement, it has not loaded the schema of its kind."""

    host: Host
    place: Place
    scope: Scope
    root: str

    def placement(self) -> Placement:
        host, place, scope, root = self
        return Placement(
            host,
            host.kind(place.kind),
            scope,
            root,
            place.unread,
            place.guest,
            place.pattern,
            name=place.name,
        )


class Places:
    """Indexed by first folder and plain ends, so that few globs are tried, and fewer compiled."""

    def __init__(self, by_host: Iterable[tuple[str, Iterable[Place]]]) -> None:
        self._by_first: dict[str, list[_Glob]] = {}
        self._anywhere: list[_Glob] = []
        for host, places in by_host:
            for place in places:
                for pattern in alternatives(place.pattern):
                    self._add(pattern, _Glob(*_plain_ends(pattern), host, place))

    @property
    def first_names(self) -> frozenset[str]:
        return frozenset(self._by_first)

    def may_start_with(self, name: str) -> bool:
        return name in self._by_first or bool(self._anywhere)

    def placements(self, scope: Scope, root: str, relative: str) -> Iterator[Placement]:
        return (match.placement() for match in self.matches(scope, root, relative))

    def matches(self, scope: Scope, root: str, relative: str) -> Iterator[Match]:
        """One for each host, from its first place that fits."""
        placed = set()
        for head, wild, tail, host, place in self._by_first.get(relative.partition("/")[0], self._anywhere):
            if (
                relative.endswith(tail)
                and relative.startswith(head)
                and host not in placed
                and holds_in(place, scope)
                and glob_regex(wild).fullmatch(relative, len(head), len(relative) - len(tail))
            ):
                placed.add(host)
                yield Match(HOSTS[host], place, place.scope or scope, root)

    def _add(self, pattern: str, glob: _Glob) -> None:
        first = pattern.partition("/")[0]
        if "*" not in first:
            self._by_first.setdefault(first, [*self._anywhere]).append(glob)
            return
        for globs in self._anywhere, *self._by_first.values():
            globs.append(glob)


def holds_in(place: Place, scope: Scope) -> bool:
    """A local file lies among a project's, and the home folder is a project to a host started there."""
    if place.scope == "local":
        return scope in ("local", "project", "user")
    return place.scope == scope or (place.scope is None and scope != "local")


@lru_cache(64)
def shared_places(by_host: tuple[tuple[str, tuple[Place, ...]], ...]) -> Places:
    """Most plugins have the same ones."""
    return Places(by_host)


@lru_cache(1024)
def glob_regex(glob: str) -> re.Pattern[str]:
    if glob.count("*") > _MOST_STARS:
        return re.compile(re.escape(glob))
    return re.compile(re.sub(r"\*\*/?|.", lambda part: _WILDCARDS.get(part[0]) or re.escape(part[0]), glob))


def _plain_ends(glob: str) -> tuple[str, str, str]:
    """The text before its wildcards, the stretch that holds them, and the text after."""
    start, end = glob.find("*"), glob.rfind("*") + 1
    if start < 0:
        return "", "", glob
    if glob.endswith("**/", 0, end + 1):
        end += 1
    return glob[:start], glob[start:end], glob[end:]


def _endings(host: Host) -> Iterator[str]:
    for place in *host.places, *(host.plugins.places({}) if host.plugins else ()):
        for pattern in alternatives(place.pattern):
            name = pattern.rpartition("/")[2].rpartition("*")[2].lower()
            _, dot, suffix = name.rpartition(".")
            yield dot + suffix


ADDED_SUFFIX = ".txt"  # what a plain editor adds to a name unasked
_PROPER_ENDINGS = {ending for host in HOSTS.values() for ending in _endings(host)}
_ENDINGS = (*_PROPER_ENDINGS, *(ending + ADDED_SUFFIX for ending in _PROPER_ENDINGS))


def may_be_host_file(path: str) -> bool:
    """Whether it ends as a file in any host's place does, by its suffix or, without one, its name."""
    return path.lower().endswith(_ENDINGS)
