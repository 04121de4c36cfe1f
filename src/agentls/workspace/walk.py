"""Lists the files under a folder that a host might read."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from agentls.hosts import HOSTS
from agentls.workspace.containment import is_inside
from agentls.workspace.detection import SUFFIXES
from agentls.workspace.disk import Unreadable, read_text
from agentls.workspace.loader import Loader
from agentls.workspace.patterns import Patterns

_SKIPPED = {".git", ".hg", ".svn", ".jj", "node_modules", "__pycache__", "site-packages"}
_ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}
HOST_FOLDERS = {marker.partition("/")[0] for host in HOSTS.values() for marker in host.markers}
_MOST_CROSSINGS = 8  # of one link; links between siblings would otherwise make endless paths


def walk(folder: str, loader: Loader) -> Iterator[str]:
    return (path for path, _ in Walker(loader).files(folder))


def repository(folder: str, loader: Loader) -> str | None:
    """The root of the Git repository that holds the folder."""
    while ".git" not in loader.detector.folders.names(folder):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


class Walker:
    """`missed` hears of each folder that cannot be entered, with the reason."""

    def __init__(self, loader: Loader, missed: Callable[[str, str], None] = lambda path, why: None) -> None:
        self._loader = loader
        self._missed = missed
        self._crossings: Counter[str] = Counter()

    def files(self, folder: str) -> Iterator[tuple[str, str]]:
        """Each file's path, and the same with links resolved, in a stable order."""
        return chain.from_iterable(self.folders(folder))

    def folders(self, folder: str) -> Iterator[list[tuple[str, str]]]:
        """The same for each folder in turn, so that a caller can pause even where there are no files."""
        pending = [(folder, os.path.realpath(folder), self._ignores_above(folder))]
        while pending:
            parent, real_parent, inherited = pending.pop()
            entries = self._entries(parent)
            if parent != folder and not _ENVIRONMENT_SIGNS.isdisjoint(entries):
                continue
            ignores = _ignores(parent, ".gitignore") if ".gitignore" in entries else []
            ignores += _ignores(parent, ".git/info/exclude") if ".git" in entries else inherited
            files, below, exclude = [], [], self._loader.configuration(parent).exclude
            for name, entry in sorted(entries.items()):
                path, is_link, is_file = entry.path, entry.is_symlink(), name.lower().endswith(SUFFIXES)
                is_folder = os.path.isdir(path) if is_link else entry.is_dir()
                marked = path + os.sep * is_folder
                if name in _SKIPPED or not (is_folder or is_link or is_file) or exclude.verdict(marked):
                    continue
                # Hosts tell users to keep `settings.local.json` out of Git, and many ignore its whole folder.
                ignored = ignores and ".local." not in name and _is_ignored(marked, ignores)
                if ignored and not (is_folder and name in HOST_FOLDERS):
                    continue
                place = real_parent.rstrip(os.sep) + os.sep + name
                real = os.path.realpath(path) if is_link else place
                if is_folder and (not is_link or self._may_cross(place, real, path)):
                    below.append((path, real, [Patterns(path, ["*"])] if ignored else ignores))
                elif is_file and not is_folder:
                    files.append((path, real))
                elif not os.path.exists(path) and not HOST_FOLDERS.isdisjoint(path.split(os.sep)):
                    self._missed(path, "it links to nothing")
            pending += reversed(below)
            yield files

    def _entries(self, folder: str) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(folder) as found:
                entries = {entry.name: entry for entry in found}
        except OSError as error:
            self._missed(folder, str(error.strerror).lower())
            entries = {}
        self._loader.detector.folders.listings[folder] = frozenset(entries)
        return entries

    def _may_cross(self, link: str, target: str, path: str) -> bool:
        self._crossings[link] += 1
        loops = is_inside(link, target) or is_inside(path, target)
        return not loops and self._crossings[link] <= _MOST_CROSSINGS

    def _ignores_above(self, folder: str) -> list[Patterns]:
        """Innermost first. None hold in a folder that is itself ignored, since the user has named it."""
        root, ignores, parent = repository(folder, self._loader), [], folder
        while root and parent != root:
            parent = os.path.dirname(parent)
            ignores += _ignores(parent, ".gitignore")
        ignores += _ignores(root, ".git/info/exclude") if root and root != folder else []
        return [] if _is_ignored(folder + os.sep, ignores) else ignores


def _ignores(folder: str, name: str) -> list[Patterns]:
    try:
        patterns = Patterns(folder, read_text(os.path.join(folder, name)).removeprefix("\ufeff").splitlines())
    except Unreadable:
        return []
    return [patterns] if patterns.lines else []


def _is_ignored(path: str, ignores: list[Patterns]) -> bool:
    for patterns in ignores:
        if (verdict := patterns.verdict(path)) is not None:
            return verdict
    return False
