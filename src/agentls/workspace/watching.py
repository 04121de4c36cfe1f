"""A disk that can tell what has changed among the files and folders that were looked at.

The system or the editor says where to look. No such report is complete, so all else is looked at in turn.
"""

import os
import time
from collections.abc import Generator

from agentls.workspace.disk import Content, Disk, Listing, Target, upwards
from agentls.workspace.file_events import FileEvents
from agentls.workspace.reading import Stamp, stamp
from agentls.workspace.signs import HOST_FOLDERS
from agentls.workspace.walk import SKIPPED

_CLOCK_TICK = 2 * 10**9  # nanoseconds within which a file system may give two changes the same time
_LOOKS_IN_TURN = 200  # for each call; with fewer paths than this, nothing needs watching
_MOST_OTHER_FOLDERS = 1000  # watched although they lead to no host's file, the outermost first


class Changes:
    def __init__(self) -> None:
        self.edited: set[str] = set()
        self.added_or_removed: set[str] = set()  # files in the folders that were searched
        self.of_layout = False  # any file may now be read by other hosts, or not be found

    def __bool__(self) -> bool:
        return bool(self.edited or self.added_or_removed or self.of_layout)


class WatchedDisk(Disk):
    def __init__(self) -> None:
        super().__init__()
        self._changes = Changes()
        self._file_stamps: dict[str, Stamp] = {}
        self._folder_stamps: dict[str, Stamp | None] = {}  # None: too fresh to be trusted
        self._layout_files: set[str] = set()
        self._searched: set[str] = set()  # folders in which any name may matter
        self._referred_to: set[str] = set()  # folders in which a name may matter only to a reference
        self._probed: set[str] = set()  # names that matter in any folder
        self.events = FileEvents()
        self._reported: set[str] = set()
        self._new: set[str] = set()  # looked at, and not yet given to `events`
        self._unwatched: set[str] = set()  # those that matter, and of which no event will tell
        self._next_in_turn: list[str] = []
        self._other_folders = 0

    def report(self, path: str) -> None:
        """Something may have happened at this path."""
        self._reported.add(path)

    def changes(self, *, in_a_hurry: bool = False) -> Generator[None, None, Changes]:
        """Those since the last call. It pauses after each look at the disk."""
        if len(self._file_stamps) + len(self._folder_stamps) <= _LOOKS_IN_TURN:
            self._reported.clear()
            suspects = {*self._file_stamps, *self._folder_stamps}
        else:
            suspects = yield from self._suspects()
            if not in_a_hurry:
                suspects.update(self._whose_turn_it_is())
        for path in sorted(suspects):
            if path in self._file_stamps:
                self._look_at_file(path)
            if path in self._folder_stamps:
                self._look_at_folder(path)
            yield
        changes, self._changes = self._changes, Changes()
        return changes

    def is_current(self, path: str) -> bool:
        now = stamp(path)
        return path in self.overlays or self._file_stamps.get(path, now) == now

    def lay_over(self, path: str, content: Content) -> None:
        if path not in self.overlays and not os.path.lexists(path):
            self._note_name(*os.path.split(path), is_file=True)
        if path in self._layout_files and content != self.overlays.get(path):
            self._changes.of_layout = True
        super().lay_over(path, content)

    def lift(self, path: str) -> None:
        if path in self.overlays:
            super().lift(path)
            self._note_edit(path)
            if not os.path.lexists(path):
                self._note_name(*os.path.split(path), is_file=True)

    def read(self, path: str, *, shapes_layout: bool = False) -> Content:
        self._follow_file(path)
        if shapes_layout:
            self._layout_files.add(path)
        return super().read(path)

    def entries(self, folder: str) -> Listing:
        self._searched.add(folder)
        return super().entries(folder)

    def has(self, folder: str, relative: str) -> bool:
        self._probed.add(relative.partition("/")[0])
        return super().has(folder, relative)

    def has_any(self, folder: str, names: frozenset[str]) -> bool:
        self._probed |= names
        return super().has_any(folder, names)

    def target(self, path: str) -> Target:
        # Each half-typed path would otherwise be watched for ever.
        folder, name = os.path.split(path)
        self._referred_to.add(folder)
        if name in self._listing(folder):
            self._follow_file(path)
        return super().target(path)

    def _suspects(self) -> Generator[None, None, set[str]]:
        new, self._new = self._new, set()
        important = []
        for path in sorted(new, key=len):
            if self._watch(path):
                important.append(path)
            yield
        reported, self._reported = self._reported | self.events.changed_paths(), set()
        for path in important:
            if os.path.islink(path) or not self.events.covers(self._nearest_folder(path)):
                self._unwatched.add(path)
            yield
        suspects = {each for path in reported for each in upwards(path)}
        if replaced := tuple(os.path.join(path, "") for path in reported if self._is_replaced(path)):
            below = [each for each in self._followed() if os.path.join(each, "").startswith(replaced)]
            for each in below:
                self.events.discard(each)
            self._new.update(below)
            suspects.update(below)
        # A new path may have changed before its watch began.
        return suspects | new | self._unwatched

    def _whose_turn_it_is(self) -> list[str]:
        waiting = self._next_in_turn or self._followed()
        self._next_in_turn = waiting[:-_LOOKS_IN_TURN]
        return waiting[-_LOOKS_IN_TURN:]

    def _followed(self) -> list[str]:
        return [*self._file_stamps, *self._folder_stamps]

    def _watch(self, path: str) -> bool:
        """Gives whether the path matters: it is a file that was read, or lies in a host's folder."""
        self._unwatched.discard(path)
        if path in self._file_stamps or not HOST_FOLDERS.isdisjoint(path.split(os.sep)):
            for folder in upwards(path):
                if folder in self._folder_stamps:
                    self.events.add(folder)
            return True
        if self._other_folders < _MOST_OTHER_FOLDERS:
            self._other_folders += 1
            self.events.add(path)
        return False

    def _nearest_folder(self, path: str) -> str:
        """The existing one in which a change at the path would show."""
        return next(filter(os.path.isdir, upwards(path)), path)

    def _is_replaced(self, path: str) -> bool:
        """Whether a folder has come, gone or been exchanged."""
        if path not in self._folder_stamps:
            return False
        before = self._folder_stamps[path]
        return not before or before != stamp(path)

    def _follow_file(self, path: str) -> None:
        if path not in self._file_stamps:
            self._file_stamps[path] = stamp(path)
            self._new.add(path)

    def _list(self, folder: str) -> Listing:
        if folder not in self._folder_stamps:
            self._new.add(folder)
        now = stamp(folder)
        is_settled = not now or time.time_ns() - now[-1] > _CLOCK_TICK
        self._folder_stamps[folder] = now if is_settled else None
        return super()._list(folder)

    def _look_at_file(self, path: str) -> None:
        if (now := stamp(path)) != self._file_stamps[path]:
            self._file_stamps[path] = now
            self._note_edit(path)

    def _look_at_folder(self, folder: str) -> None:
        if stamp(folder) == self._folder_stamps[folder]:
            return
        before = self._listings[folder]
        self._listings[folder] = after = self._list(folder)
        for name, entry in before.items() ^ after.items():
            self._note_name(folder, name, is_file=entry == "file")
            if name not in after and (path := os.path.join(folder, name)) in self.overlays:
                self._add_to_folders(path)

    def _note_edit(self, path: str) -> None:
        self._changes.edited.add(path)
        self._changes.of_layout |= path in self._layout_files
        self.manifests.pop(path, None)

    def _note_name(self, folder: str, name: str, *, is_file: bool) -> None:
        if name in self._probed or (folder in self._searched and not is_file and name not in SKIPPED):
            self._changes.of_layout = True
        elif folder in self._searched or folder in self._referred_to or folder not in self._listings:
            self._changes.added_or_removed.add(os.path.join(folder, name))
