"""Tells which hosts have a plugin in a folder, and where its parts lie."""

import os
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from agentls.hosts import HOSTS
from agentls.schema.host import Host, Place
from agentls.workspace.disk import Disk

_LAYOUTS = [(host, host.plugins) for host in HOSTS.values() if host.plugins]
_SIGNS = frozenset(
    path.partition("/")[0]
    for _, layout in _LAYOUTS
    for path in (*layout.own_manifests, layout.marketplace.path if layout.marketplace else layout.manifest)
)
# The `plugin.json` in such a folder is that of the plugin around it, whichever host it is for.
_MANIFEST_FOLDERS = r"[\\/](?:\.[\w-]*plugin|\.github[\\/]plugin)$"


class Manifest(NamedTuple):
    path: str  # from the plugin's root; empty if only a marketplace says that it is one
    data: dict[str, Any]
    is_imported: bool = False  # it is another host's


class Plugins:
    """A marketplace makes plugins of folders below it, so ask about outer folders first."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._members: dict[str, dict[str, dict[str, Any]]] = {}  # what marketplaces say of a folder, by host
        self._places: dict[tuple[str, str], tuple[Place, ...]] = {}  # by host and root

    def may_be_at(self, folder: str) -> bool:
        return folder in self._members or self._disk.has_any(folder, _SIGNS)

    def hosts_at(self, folder: str, named: Collection[str]) -> Iterator[Host]:
        """Those whose own plugin the folder is, and the `named` ones that can import it."""
        if not self.may_be_at(folder) or re.search(_MANIFEST_FOLDERS, folder):
            return
        for host, layout in _LAYOUTS:
            if layout.marketplace and (data := self._disk.manifest(folder, layout.marketplace.path)):
                for relative, entry in layout.marketplace.members(data).items():
                    member = os.path.normpath(os.path.join(folder, relative))
                    self._members.setdefault(member, {})[host.name] = entry
            manifest = self.manifest(host, folder)
            if manifest and (host.name in named or not manifest.is_imported):
                yield host

    def manifest(self, host: Host, root: str) -> Manifest | None:
        own = self._manifest_file(host, root)
        listed = self._members.get(root, {}).get(host.name)
        if listed is None:
            return own
        return Manifest(own.path, listed | own.data) if own else Manifest("", listed)

    def places(self, host: Host, root: str) -> tuple[Place, ...]:
        """Those of an imported plugin are a guest's."""
        if (host.name, root) not in self._places:
            self._places[host.name, root] = self._listed_places(host, root)
        return self._places[host.name, root]

    def forget(self) -> None:
        self._places.clear()

    def _listed_places(self, host: Host, root: str) -> tuple[Place, ...]:
        if not (layout := host.plugins):
            return ()
        path, data, is_imported = self.manifest(host, root) or Manifest("", {})
        passed_over = {*layout.own_manifests, *layout.imports} - {path or layout.manifest}
        places = (layout.imported_places or layout.places)(data) if is_imported else layout.places(data)
        return tuple(
            place._replace(guest=True) if is_imported else place
            for place in places
            if place.pattern not in passed_over
        )

    def _manifest_file(self, host: Host, root: str) -> Manifest | None:
        if not (layout := host.plugins):
            return None
        for path in *layout.own_manifests, *layout.imports:
            data = self._disk.manifest(root, path)
            if data is not None and layout.is_manifest(path, data, self._disk.names(root)):
                return Manifest(path, data, path in layout.imports)
        return None
