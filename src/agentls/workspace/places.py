"""Matches relative paths against the hosts' places."""

import re
from collections.abc import Iterable
from functools import lru_cache

from agentls.schema.host import Host, Place

Placed = tuple[Host, Place]

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "{": "(?:", ",": "|", "}": ")"}


class Places:
    """Indexed by first folder, so that only the few globs that could match are ever compiled."""

    def __init__(self, placed: Iterable[Placed]) -> None:
        self._by_first: dict[str, list[Placed]] = {}
        self._anywhere: list[Placed] = []
        for host, place in placed:
            first = place.pattern.partition("/")[0]
            if "*" in first:
                self._anywhere.append((host, place))
                for candidates in self._by_first.values():
                    candidates.append((host, place))
                continue
            for name in expand(first):
                self._by_first.setdefault(name, [*self._anywhere]).append((host, place))

    def matching(self, first: str, relative: str) -> list[Placed]:
        candidates = self._by_first.get(first, self._anywhere)
        return [placed for placed in candidates if glob_regex(placed[1].pattern).fullmatch(relative)]


def expand(name: str) -> list[str]:
    group = re.search(r"\{([^{}]*)\}", name)
    return [name.replace(group[0], option) for option in group[1].split(",")] if group else [name]


@lru_cache(1024)
def glob_regex(glob: str) -> re.Pattern[str]:
    # A manifest's path may hold anything, so only balanced braces and a few stars are wildcards.
    if glob.count("*") > 8 or not re.fullmatch(r"(?:[^{},]|\{[^{}]*\})*", glob):
        return re.compile(re.escape(glob))
    return re.compile(re.sub(r"\*\*/?|.", lambda part: _WILDCARDS.get(part[0]) or re.escape(part[0]), glob))
