"""What Git ignores."""

import os
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice, takewhile

from agentls.workspace.disk import Disk, upwards
from agentls.workspace.git import ask_git
from agentls.workspace.reading import Unreadable

_PATHS_PER_STEP = 200


def has_ignore_rules(folder: str, disk: Disk) -> bool:
    """Whether the folder's own `.gitignore` or `.git/info/exclude` holds a pattern."""
    for relative in ".gitignore", ".git/info/exclude":
        if disk.has(folder, relative):
            try:
                lines = disk.read(f"{folder}/{relative}", shapes_layout=True).text.splitlines()
            except Unreadable:
                continue
            if any(line.strip() and not line.startswith("#") for line in lines):
                return True
    return False


class Ignored:
    """`path in ignored` says whether Git would keep the path out of a commit."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._listed: dict[str, set[str]] = {}
        self._tracked: dict[str, set[str]] = {}

    def __contains__(self, path: str) -> bool:
        if not (top := self._disk.repository(os.path.dirname(path))):
            return False
        if not os.path.lexists(path):
            return bool(ask_git(top, "check-ignore", "--", path))
        steps = list(takewhile(lambda step: step != top, upwards(path)))
        for step in reversed(steps):
            folder = os.path.dirname(step)
            if folder not in self._listed:
                self._listed[folder] = set(_not_matched(folder, self._disk, (), depth=1))
            if step not in self._listed[folder]:
                if top not in self._tracked:
                    self._tracked[top] = set(_tracked_though_matched(top))
                return path not in self._tracked[top]
        return False


class NotIgnored:
    """The paths under a folder that Git would list. Those with a `skipped` name may be missing."""

    def __init__(self, folder: str, disk: Disk, skipped: Collection[str]) -> None:
        self._folder = folder
        self._disk = disk
        self._unread = _not_matched(folder, disk, skipped)
        self._not_matched: set[str] = set()

    def read_in_steps(self) -> Iterator[None]:
        """For a caller that must be able to pause."""
        while paths := list(islice(self._unread, _PATHS_PER_STEP)):
            self._not_matched.update(paths)
            yield

    def __contains__(self, path: str) -> bool:
        self._not_matched.update(self._unread)
        return path in self._not_matched or path in self._tracked

    def __iter__(self) -> Iterator[str]:
        self._not_matched.update(self._unread)
        return iter(self._not_matched | self._tracked)

    @cached_property
    def _tracked(self) -> set[str]:
        """Starting Git takes time, so it is asked only once a path turns out to match a pattern."""
        paths = {self._folder}
        for path in _tracked_though_matched(self._folder) if self._disk.repository(self._folder) else ():
            paths.update([*takewhile(lambda step: step not in paths, upwards(path))])
        return paths - {self._folder}


def _not_matched(
    folder: str, disk: Disk, skipped: Collection[str], depth: int | None = None
) -> Iterator[str]:
    from pathlib import Path

    import rignore

    in_repository = disk.repository(folder) is not None
    paths = rignore.walk(
        Path(folder),
        ignore_hidden=False,
        read_ignore_files=False,
        read_global_git_ignore=depth is not None,  # a report must not depend on who runs it; privacy may
        read_parents_ignores=in_repository,
        require_git=in_repository,
        overrides=[f"!{name}" for name in skipped],
        max_depth=depth,
    )
    while True:
        try:
            yield str(next(paths))
        except StopIteration:
            return
        except (OSError, ValueError):  # a folder that cannot be read, which our own walk reports
            continue


def _tracked_though_matched(folder: str) -> list[str]:
    names = ask_git(folder, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard").split("\0")
    return [os.path.normpath(os.path.join(folder, name)) for name in names if name]
