"""The disk as agentls sees it: each folder is listed once, and texts can be laid over the files."""

import os
import stat
from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from agentls.workspace.reading import Unreadable, read_text, stamp

EntryType = Literal["folder", "link", "file"]
Listing = dict[str, EntryType]
Target = Literal["missing", "folder", "file", "program"]

_MOST_LISTINGS = 4096


class Content(NamedTuple):
    text: str
    bom: bool = False  # the saved file has one that `text` lacks

    @classmethod
    def of(cls, saved: str) -> "Content":
        return cls(saved[1:], bom=True) if saved.startswith("\ufeff") else cls(saved)


class Disk:
    def __init__(self) -> None:
        self.home = os.path.expanduser("~")
        self.overlays: dict[str, Content] = {}  # an editor's buffers, or the files that a conversion plans
        self.unlistable: dict[str, str] = {}  # folders, each with the reason
        self._listings: dict[str, Listing] = {}
        self._with_links: set[str] = set()  # folders
        self._laid: dict[str, Listing] = {}  # what the overlays add to each folder
        self.manifests: dict[str, dict[str, Any]] = {}

    def lay_over(self, path: str, content: Content) -> None:
        if path not in self.overlays:
            self._add_to_folders(path)
        self.overlays[path] = content
        self.manifests.pop(path, None)

    def lift(self, path: str) -> None:
        if self.overlays.pop(path, None):
            self.manifests.pop(path, None)
            self._laid.clear()
            for other in self.overlays:
                self._add_to_folders(other)

    def read(self, path: str, *, shapes_layout: bool = False) -> Content:
        """May raise `Unreadable`. A file `shapes_layout` if its text decides how other files are read."""
        if path in self.overlays:
            return self.overlays[path]
        return Content.of(read_text(path))

    def entries(self, folder: str) -> Listing:
        return self._listing(folder)

    def names(self, folder: str) -> Collection[str]:
        return self.entries(folder).keys()

    def has(self, folder: str, relative: str) -> bool:
        name, _, rest = relative.partition("/")
        return name in self._listing(folder) and (not rest or self.has(os.path.join(folder, name), rest))

    def has_any(self, folder: str, names: frozenset[str]) -> bool:
        return not self._listing(folder).keys().isdisjoint(names)

    def is_folder(self, folder: str, name: str) -> bool:
        entry = self._listing(folder).get(name)
        return entry == "folder" or (entry == "link" and os.path.isdir(os.path.join(folder, name)))

    def links(self) -> Iterator[str]:
        """Those in the folders that have been listed."""
        for folder in self._with_links:
            listing = self._listing(folder)
            yield from (os.path.join(folder, name) for name, entry in listing.items() if entry == "link")

    def target(self, path: str) -> Target:
        """What a reference to the path finds."""
        if not (status := stamp(path)):
            return "file" if path in self.overlays else "missing"
        if stat.S_ISDIR(mode := status[0]):
            return "folder"
        # Windows has no such bit, and runs a script by its suffix or through a shell.
        return "program" if mode & 0o111 or os.name == "nt" else "file"

    def is_same_file(self, path: str, other: str) -> bool:
        """Whether links join the two."""
        status = stamp(path)
        return bool(status) and status == stamp(other)

    def manifest(self, folder: str, relative: str) -> dict[str, Any] | None:
        """None if there is no such file; empty if it is broken, which its own check reports."""
        if not self.has(folder, relative):
            return None
        path = os.path.join(folder, *relative.split("/"))
        if path not in self.manifests:
            self.manifests[path] = self._data(path)
        return self.manifests[path]

    def up_to_repository(self, folder: str) -> Iterator[str]:
        """The folder and each above it, as far as its Git repository goes, if it is in one."""
        for each in upwards(folder):
            yield each
            if self.has(each, ".git"):
                return

    def repository(self, folder: str) -> str | None:
        *_, top = self.up_to_repository(folder)
        return top if self.has(top, ".git") else None

    def trim(self) -> None:
        """Forgets what can be looked up again, once there is much of it, so that a long run stays small."""
        if len(self._listings) > _MOST_LISTINGS:
            self._listings.clear()
            self.manifests.clear()

    def _listing(self, folder: str) -> Listing:
        listing = self._listings.get(folder)
        if listing is None:
            listing = self._listings[folder] = self._list(folder)
        return self._laid[folder] | listing if folder in self._laid else listing

    def _list(self, folder: str) -> Listing:
        self.unlistable.pop(folder, None)
        try:
            with os.scandir(folder) as entries:
                listing = {entry.name: _type_of(entry) for entry in entries}
        except (OSError, ValueError) as error:
            self.unlistable[folder] = str(getattr(error, "strerror", error)).lower()
            return {}
        if "link" in listing.values():
            self._with_links.add(folder)
        return listing

    def _add_to_folders(self, path: str) -> None:
        """Only what the disk lacks."""
        for each in upwards(path):
            if os.path.lexists(each):
                return
            folder, name = os.path.split(each)
            self._laid.setdefault(folder, {})[name] = "file" if each == path else "folder"

    def _data(self, path: str) -> dict[str, Any]:
        if path.endswith(".toml"):
            from tomli import loads
        else:
            from json import loads

        try:
            data = loads(self.read(path, shapes_layout=True).text)
        except (Unreadable, ValueError, RecursionError):
            return {}
        return data if isinstance(data, dict) else {}


def upwards(path: str) -> Iterator[str]:
    """The path and each folder above it."""
    yield path
    while (parent := os.path.dirname(path)) != path:
        yield parent
        path = parent


def _type_of(entry: os.DirEntry[str]) -> EntryType:
    if entry.is_symlink():
        return "link"
    return "folder" if entry.is_dir() else "file"
