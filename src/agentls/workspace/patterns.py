"""Patterns in the syntax of `.gitignore`."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from agentls.workspace.writing import is_inside

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_MOST_WILDCARDS = 6  # each one multiplies the time that a match can take


class Patterns:
    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        self.folder = os.path.join(folder, "")
        self.lines = [line for line in lines if line.strip() and not line.startswith("#")]

    def verdict(self, path: str) -> bool | None:
        """Whether the path is matched or, by a `!`, spared; None if neither. A folder's ends in a slash."""
        if not self.lines or not is_inside(path, self.folder):
            return None
        return self._spec.check_file(path[len(self.folder) :]).include

    @cached_property
    def _spec(self) -> "GitIgnoreSpec":
        return _compile(filter(is_pattern, self.lines))


def is_pattern(line: str) -> bool:
    try:
        return len(re.findall(r"\*+", line)) <= _MOST_WILDCARDS and bool(_compile([line]))
    except (ValueError, re.error):
        return False


def _compile(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # slow to import

    return GitIgnoreSpec.from_lines(lines, backend="simple")
