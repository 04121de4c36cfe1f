"""Lists the files under a folder that a host might read."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from agentls.analysis.links import CHECKED_OUT_AS_TEXT, LONGEST_LINK, RESTORING, is_link_text
from agentls.model.findings import Finding, Severity
from agentls.syntax.tree import Span
from agentls.workspace.containment import is_inside
from agentls.workspace.ignoring import NotIgnored, has_ignore_rules
from agentls.workspace.loader import Loader
from agentls.workspace.places import may_be_host_file
from agentls.workspace.reading import Unreadable, read_text
from agentls.workspace.signs import HOST_FOLDERS

SKIPPED = {".git", ".hg", ".svn", ".jj", "node_modules", "__pycache__", "site-packages"}
_ENVIRONMENT_SIGNS = frozenset({"pyvenv.cfg", "conda-meta"})
KIND_FOLDERS = ("agents", "skills", "commands")
_MOST_CROSSINGS = 8  # of one link; links between siblings would otherwise make endless paths


class Found(NamedTuple):
    path: str
    real: str  # with its links resolved


class _Folder(NamedTuple):
    path: str
    real: str
    listed: NotIgnored | None  # None while Git has no rules


def walk(folder: str, loader: Loader) -> Iterator[str]:
    return (found.path for found in Walker(loader).files(folder))


class Walker:
    """`missed` hears of each folder that cannot be entered."""

    def __init__(
        self, loader: Loader, missed: Callable[[str, Finding], None] = lambda path, finding: None
    ) -> None:
        self._loader = loader
        self._disk = loader.disk
        self._missed = missed
        self._crossings: Counter[str] = Counter()

    def files(self, top: str) -> Iterator[Found]:
        """In a stable order."""
        return chain.from_iterable(self.batches(top))

    def batches(self, top: str) -> Iterator[list[Found]]:
        """The same for each folder in turn, so that a caller can pause even where there are no files."""
        disk = self._disk
        above = list(disk.up_to_repository(top))[1:] if disk.repository(top) else []
        has_rules_above = sum(has_ignore_rules(folder, disk) for folder in above) > 0
        pending = [_Folder(top, os.path.realpath(top), None)]
        while pending:
            folder = pending.pop()
            if folder.path != top and disk.has_any(folder.path, _ENVIRONMENT_SIGNS):
                continue
            if disk.has(folder.path, ".git"):
                folder = folder._replace(listed=None)
            has_rules = has_ignore_rules(folder.path, disk) or (has_rules_above and folder.path == top)
            if has_rules and folder.listed is None:
                listed = NotIgnored(folder.path, disk, SKIPPED)
                for _ in listed.read_in_steps():
                    yield []
                folder = folder._replace(listed=listed)
            files, below = self._contents(folder)
            pending += reversed(below)
            yield files

    def _contents(self, folder: _Folder) -> tuple[list[Found], list[_Folder]]:
        files, below, is_hosts = [], [], _is_a_hosts(folder.path)
        exclude = self._loader.configuration(folder.path).exclude
        prefix, real_prefix = os.path.join(folder.path, ""), os.path.join(folder.real, "")
        for name, entry in sorted(self._disk.entries(folder.path).items()):
            may_be_folder = entry != "file" or name in HOST_FOLDERS or (is_hosts and "." not in name)
            if name in SKIPPED or not (may_be_folder or may_be_host_file(name)):
                continue
            path, real, listed = prefix + name, real_prefix + name, folder.listed
            is_folder = entry == "folder" or (entry == "link" and os.path.isdir(path))
            if exclude.match(path + os.sep if is_folder else path):
                continue
            # Hosts tell users to keep `settings.local.json` out of Git, and many ignore its whole folder.
            if listed is not None and path not in listed and ".local." not in name:
                if not (is_folder and name in HOST_FOLDERS):
                    continue
            elif entry == "link":
                listed = None  # Git does not look behind a link
            if entry == "link":
                link, real = real, os.path.realpath(real)
                if is_folder and not self._may_cross(link, real, path):
                    continue
            if is_folder:
                below.append(_Folder(path, real, listed))
            elif may_be_host_file(name):
                files.append(Found(path, real))
            elif is_hosts or name in HOST_FOLDERS:
                self._check_link(path)
        if reason := self._disk.unlistable.get(folder.path):
            severity: Severity = "error" if is_hosts else "warning"
            cause = f"agentls cannot look into this folder: {reason}"
            self._missed(folder.path, Finding(Span(0, 0), severity, "unreadable-file", cause))
        return files, below

    def _check_link(self, path: str) -> None:
        """For what stands where a host expects a folder."""
        if not os.path.exists(path):
            from agentls.workspace.elsewhere import broken_link

            self._missed(path, broken_link(path, self._disk))
        elif _is_link_as_text(path):
            self._missed(
                path, Finding(Span(0, 0), "error", "broken-link", CHECKED_OUT_AS_TEXT, advice=RESTORING)
            )

    def _may_cross(self, link: str, target: str, path: str) -> bool:
        self._crossings[link] += 1
        loops = is_inside(link, target) or is_inside(path, target)
        return not loops and self._crossings[link] <= _MOST_CROSSINGS


def _is_a_hosts(folder: str) -> bool:
    """A host's folder or a folder of its agents, skills or commands, but none deeper."""
    parent, name = os.path.split(folder)
    return (
        name in HOST_FOLDERS or name in KIND_FOLDERS or os.path.basename(parent) in (*HOST_FOLDERS, "skills")
    )


def _is_link_as_text(path: str) -> bool:
    try:
        text = read_text(path) if os.path.getsize(path) <= LONGEST_LINK else ""
    except Unreadable:
        return False
    target = os.path.join(os.path.dirname(path), text.strip())
    return is_link_text(text) and (text.startswith("../") or os.path.isdir(target))
