"""The files as they were before some recent changes, as far as Git or the caller knows."""

import os
from collections.abc import Collection, Iterator
from collections.abc import Mapping as Table
from functools import cached_property
from typing import NamedTuple

from agentls.workspace.disk import Content, Disk, EntryType, Listing, Target
from agentls.workspace.git import ask_git
from agentls.workspace.places import may_be_host_file
from agentls.workspace.reading import Unreadable

_FILE_MODES = {"100644": False, "100755": True}  # whether it is executable
_LOG = ("log", "--no-show-signature")  # a repository's settings can name the program that checks signatures


class _Blob(NamedTuple):
    name: str
    is_program: bool


class Commit:
    """A repository's last commit before a time, or its last of all."""

    def __init__(self, top: str, before: float | None) -> None:
        self._top = top
        self._before = before

    @cached_property
    def files(self) -> dict[str, _Blob]:
        commit = ask_git(self._top, *_LOG, "-1", "--format=%H", *self._limits(), "HEAD", "--").strip()
        files = {}
        for row in ask_git(self._top, "ls-tree", "-rz", commit).split("\0") if commit else ():
            details, _, relative = row.partition("\t")
            mode, _, name = details.partition(" blob ")
            if mode in _FILE_MODES:
                files[os.path.normpath(os.path.join(self._top, relative))] = _Blob(name, _FILE_MODES[mode])
        return files

    def _limits(self) -> list[str]:
        if self._before is None:
            return []
        time = f"@{int(self._before)}"
        moves = ask_git(self._top, *_LOG, "--walk-reflogs", f"--since={time}", "--format=%gs", "HEAD", "--")
        # An amended commit is in no branch's history any more.
        return [f"--before={time}", *(["--walk-reflogs"] if "commit (amend)" in moves else [])]

    def text(self, path: str) -> str:
        return ask_git(self._top, "cat-file", "blob", self.files[path].name)


class History:
    """All paths are real ones."""

    def __init__(self, before: float | None) -> None:
        self._before = before
        self._disk = Disk()
        self._commits: dict[str, Commit] = {}

    def commit_around(self, folder: str) -> Commit | None:
        if not (top := self._disk.repository(folder)):
            return None
        return self._commits.setdefault(top, Commit(top, self._before))

    def commit_with(self, path: str) -> Commit | None:
        commit = self.commit_around(os.path.dirname(path))
        return commit if commit and path in commit.files else None


class EarlierDisk(Disk):
    """Each `changed` file has its text in `texts`, where empty means that it was not there, or else Git's."""

    def __init__(self, changed: Collection[str], texts: Table[str, str], history: History) -> None:
        super().__init__()
        self._changed = changed
        self._texts = texts
        self._history = history
        for path in changed:
            if not os.path.lexists(path) and self.had(path):
                self._add_to_folders(path)

    def had(self, path: str) -> bool:
        """False for a file that is new."""
        real = os.path.realpath(path)
        if real in self._texts:
            return bool(self._texts[real])
        return real not in self._changed or self._history.commit_with(real) is not None

    def moved_from(self, path: str) -> str | None:
        """For a new file, one that has gone and had the same text."""
        try:
            return self._gone.get(Disk().read(path).text) if self._gone else None
        except Unreadable:
            return None

    @cached_property
    def _gone(self) -> dict[str, str]:
        """By their texts."""
        paths = (path for path in self._changed if not os.path.lexists(path) and self.had(path))
        return {self.read(path).text: path for path in paths if may_be_host_file(path)}

    def read(self, path: str, *, shapes_layout: bool = False) -> Content:
        real = os.path.realpath(path)
        if not self.had(path):
            raise Unreadable("it is new")
        if real in self._texts:
            return Content.of(self._texts[real])
        if real in self._changed and (commit := self._history.commit_with(real)):
            return Content.of(commit.text(real))
        return super().read(path)

    def target(self, path: str) -> Target:
        real = os.path.realpath(path)
        if not self.had(path):
            return "missing"
        if real in self._changed and real not in self._texts and (commit := self._history.commit_with(real)):
            return "program" if commit.files[real].is_program or os.name == "nt" else "file"
        return super().target(path)

    def _list(self, folder: str) -> Listing:
        return dict(self._earlier_entries(folder))

    def _earlier_entries(self, folder: str) -> Iterator[tuple[str, EntryType]]:
        real = os.path.realpath(folder)
        for name, entry in super()._list(folder).items():
            path = os.path.join(real, name)
            if path not in self._changed or self.had(path):
                yield name, entry
