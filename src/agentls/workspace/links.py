"""Finds the symbolic links by which hosts reach a file that lies elsewhere in its project."""

import os
from collections.abc import Iterator

from agentls.workspace.disk import Disk, upwards
from agentls.workspace.walk import HOST_FOLDERS

_DEEPEST = 2  # below a host's folder, as in `skills/NAME`


class Links:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._by_root: dict[str, dict[str, list[str]]] = {}  # each by what it leads to

    def other_paths(self, path: str, real: str, workspace: str) -> Iterator[str]:
        """Through a link in a folder above the file, or in a host's folder there."""
        for root in upwards(os.path.dirname(path)):
            if links := self._at(root):
                for target in upwards(real):
                    yield from (link + real[len(target) :] for link in links.get(target, ()))
            if len(root) <= len(workspace):
                return

    def _at(self, root: str) -> dict[str, list[str]]:
        if root not in self._by_root:
            links: dict[str, list[str]] = {}
            for name, entry in sorted(self._disk.entries(root).items()):
                if name in HOST_FOLDERS or (entry == "link" and name.endswith(".md")):
                    for link in self._links_from(root, name, _DEEPEST):
                        links.setdefault(os.path.realpath(link), []).append(link)
            self._by_root[root] = links
        return self._by_root[root]

    def _links_from(self, folder: str, name: str, depth: int) -> Iterator[str]:
        path, entry = os.path.join(folder, name), self._disk.entries(folder).get(name)
        if entry == "link":
            yield path
        elif entry == "folder" and depth:
            for inner in sorted(self._disk.names(path)):
                yield from self._links_from(path, inner, depth - 1)
