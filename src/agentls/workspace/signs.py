"""Tells which hosts a project uses, from the files that only they would have."""

import os
from collections.abc import Collection

from agentls.hosts import HOSTS
from agentls.schema.host import Host
from agentls.workspace.disk import Disk

HOST_FOLDERS = frozenset(name for host in HOSTS.values() for name in host.top_names)


def has_marker(disk: Disk, folder: str, marker: str) -> bool:
    """A marker is a path, whose last step may be `*` and a suffix."""
    path, star, suffix = marker.partition("/*")
    if not disk.has(folder, path):
        return False
    if not star:
        return True
    return any(name.endswith(suffix) for name in disk.names(os.path.join(folder, *path.split("/"))))


class Signs:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._around: dict[str, Collection[str]] = {}

    def shows(self, host: Host, folder: str) -> bool:
        """Whether this very folder has a sign of the host."""
        return any(has_marker(self._disk, folder, marker) for marker in host.markers)

    def hosts_around(self, folder: str) -> Collection[str]:
        """The names of those with a sign in the folder, or above it in the same repository."""
        if folder not in self._around:
            disk = self._disk
            above = list(disk.up_to_repository(folder))[1:] if disk.repository(folder) else []
            # The home folder may be a repository, but what is there says nothing of one project.
            folders = [folder, *(each for each in above if each != disk.home)]
            folders = [each for each in folders if disk.has_any(each, HOST_FOLDERS)]
            self._around[folder] = [
                name for name, host in HOSTS.items() if any(self.shows(host, each) for each in folders)
            ]
        return self._around[folder]

    def forget(self) -> None:
        self._around.clear()
