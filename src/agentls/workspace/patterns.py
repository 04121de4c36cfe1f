"""Patterns in the syntax of `.gitignore`."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from typing import TYPE_CHECKING

from agentls.workspace.containment import is_inside

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_MOST_WILDCARDS = 6  # each one multiplies the time that a match can take


class Patterns:
    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        self.folder = os.path.join(folder, "")
        self.lines = [line for line in lines if line.strip() and not line.startswith("#")]
        self._clues = [_clue(line) for line in self.lines]
        self._by_step: dict[str, list[int]] = {}  # the lines whose clue a step of a path holds

    def verdict(self, path: str) -> bool | None:
        """Whether the path is matched or, by a `!`, spared; None if neither. A folder's ends in a slash."""
        if not self.lines or not is_inside(path, self.folder):
            return None
        relative = path[len(self.folder) :]
        # Most patterns are for other files altogether, and need neither pathspec nor a regex.
        steps = relative.casefold().split(os.sep)
        if not (numbers := {number for step in steps for number in self._lines_for(step)}):
            return None
        holds = f"/{'/'.join(steps)}/".__contains__
        likely = (self.lines[number] for number in sorted(numbers))
        possible = tuple(line for line in likely if all(map(holds, _plain_parts(line))) and is_pattern(line))
        if relative.endswith(os.sep):  # the last match counts; pathspec would put `*` before a later `!*/`
            possible = tuple(line for line in possible if _verdict((line,), relative) is not None)[-1:]
        return _verdict(possible, relative) if possible else None

    def _lines_for(self, step: str) -> list[int]:
        if step not in self._by_step:
            self._by_step[step] = [*compress(count(), map(f"/{step}/".__contains__, self._clues))]
        return self._by_step[step]


@lru_cache(4096)
def is_pattern(line: str) -> bool:
    try:
        return len(re.findall(r"\*+", line)) <= _MOST_WILDCARDS and bool(_compile((line,)))
    except (ValueError, re.error):
        return False


def _verdict(lines: tuple[str, ...], relative: str) -> bool | None:
    return _compile(lines).check_file(relative).include


def _clue(line: str) -> str:
    """The longest plain text within one step."""
    return max((piece for part in _plain_parts(line) for piece in part.replace("/", "/\n/").split()), key=len)


@lru_cache(4096)
def _plain_parts(line: str) -> list[str]:
    """Text that every matching path holds, in folded case and with a slash at each end."""
    line = f"/{line.removeprefix('!').strip('/')}/"
    if not re.search(r"[\[\\]", spelt := re.sub(r"(?ai)\[([a-z])\1\]", r"\1", line)):  # as in `[Bb]in/`
        line = spelt
    return re.split(r"\[.*\]|\\.?|[*?\s]", line.casefold())


@lru_cache(256)
def _compile(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # slow to import

    # To Git, `a/**` is what lies in `a`. pathspec would match the folder too, and so hide it from a `!`.
    inner = (f"{line}/*" if line.endswith("/**") else line for line in lines)
    return GitIgnoreSpec.from_lines(inner, backend="simple")
