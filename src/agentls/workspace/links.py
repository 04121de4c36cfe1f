"""Finds the symbolic links by which hosts reach a file that lies elsewhere in its project."""

import os
from collections.abc import Iterator

from agentls.workspace.containment import as_tracked
from agentls.workspace.disk import Disk, upwards
from agentls.workspace.places import may_be_host_file
from agentls.workspace.signs import HOST_FOLDERS

_DEEPEST = 2  # below a host's folder, as in `skills/NAME`


class Links:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._by_root: dict[str, dict[str, list[str]]] = {}  # each by what it leads to

    def paths_to(self, path: str, workspace: str) -> list[str]:
        """This one, the real one, and those through a link in a folder above or in a host's folder there."""
        paths, real = [path, as_tracked(path, workspace)], os.path.realpath(path)
        for root in upwards(os.path.dirname(path)):
            if links := self._at(root):
                paths += [link + real[len(each) :] for each in upwards(real) for link in links.get(each, ())]
            if len(root) <= len(workspace):
                break
        return list(dict.fromkeys(paths))

    def _at(self, root: str) -> dict[str, list[str]]:
        if root not in self._by_root:
            links: dict[str, list[str]] = {}
            for name, entry in sorted(self._disk.entries(root).items()):
                if name in HOST_FOLDERS or (entry == "link" and may_be_host_file(name)):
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
