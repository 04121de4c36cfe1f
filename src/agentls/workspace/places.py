"""Matches relative paths against the hosts' places."""

import re
from collections.abc import Iterable
from functools import lru_cache

from agentls.hosts import HOSTS
from agentls.schema.host import Place, Reader, Scope

Placed = tuple[str, Place]  # with its host's name

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "{": "(?:", ",": "|", "}": ")"}


class Places:
    """Indexed by first folder and plain ends, so that only the few globs that could match are compiled."""

    def __init__(self, placed: Iterable[Placed]) -> None:
        self._by_first: dict[str, list[tuple[str, str, Placed]]] = {}
        self._anywhere: list[tuple[str, str, Placed]] = []
        for each in placed:
            pattern = each[1].pattern
            plain = re.split(r"\*\*/|[*{}]", pattern)
            candidate, first = (plain[0], plain[-1], each), pattern.partition("/")[0]
            if "*" in first:
                for candidates in self._anywhere, *self._by_first.values():
                    candidates.append(candidate)
            else:
                for name in expand(first):
                    self._by_first.setdefault(name, [*self._anywhere]).append(candidate)

    def may_start_with(self, name: str) -> bool:
        return bool(self._anywhere) or name in self._by_first

    def matching(self, first: str, relative: str) -> list[Placed]:
        return [
            placed
            for head, tail, placed in self._by_first.get(first, self._anywhere)
            if relative.endswith(tail)
            and relative.startswith(head)
            and glob_regex(placed[1].pattern).fullmatch(relative)
        ]


@lru_cache(64)
def shared_places(placed: tuple[Placed, ...]) -> Places:
    """Most packages have the same ones."""
    return Places(placed)


def readers_of(root: str, matches: list[tuple[Scope, list[Placed]]]) -> list[Reader]:
    """One for each host, from its first place that fits. A folder's own host comes before its guests."""
    readers: dict[str, Reader] = {}
    for scope, placed in matches:
        for name, place in placed:
            if place.scope in (None, scope) and name not in readers:
                host = HOSTS[name]
                kind = host.kind(place.kind)
                readers[name] = Reader(host, kind, scope, root, place.unread, place.guest, place.pattern)
    return sorted(readers.values(), key=lambda reader: reader.guest)


def expand(name: str) -> list[str]:
    group = re.search(r"\{([^{}]*)\}", name)
    return [name.replace(group[0], option) for option in group[1].split(",")] if group else [name]


@lru_cache(1024)
def glob_regex(glob: str) -> re.Pattern[str]:
    # A manifest's path may hold anything, so only balanced braces and a few stars are wildcards.
    if glob.count("*") > 8 or not re.fullmatch(r"(?:[^{},]|\{[^{}]*\})*", glob):
        return re.compile(re.escape(glob))
    return re.compile(re.sub(r"\*\*/?|.", lambda part: _WILDCARDS.get(part[0]) or re.escape(part[0]), glob))
