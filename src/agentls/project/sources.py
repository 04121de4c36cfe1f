"""Which folders a host reads from where, and which files lie in them."""

from collections.abc import Iterator
from itertools import takewhile

from agentls.hosts import HOSTS
from agentls.model.facts import Origin
from agentls.schema.host import Host
from agentls.schema.scopes import Source, Start
from agentls.syntax.wildcards import alternatives
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import upwards
from agentls.workspace.homes import moved_prefixes, relocations
from agentls.workspace.loader import Loader
from agentls.workspace.origins import files_in, places_of
from agentls.workspace.walk import Walker, walk


class Sources:
    def __init__(self, loader: Loader, folders: list[str], *, personal: bool) -> None:
        self.folders = folders
        self.personal = personal
        self._loader = loader
        self._disk = loader.disk
        self._neighbours: dict[tuple[Origin, tuple[str, ...]], list[Origin]] = {}
        self._giving: dict[tuple[Origin, tuple[str, ...], tuple[str, ...]], bool] = {}
        self._tops: dict[Origin, str] = {}
        self._plugins: dict[str, list[Origin]] = {}

    def start(self, host: Host, folder: str) -> Start:
        home = self._disk.home
        in_project = list(takewhile(lambda each: each != home, self._disk.up_to_repository(folder)))
        ancestors = list(upwards(folder)) if self.personal else in_project
        repository, moved = self._disk.repository(folder), relocations(host, home)
        return Start(folder, home, repository, ancestors, in_project, host.managed_folder, moved)

    def read_at(self, host: Host, start: Start) -> Iterator[tuple[Origin, Source]]:
        """What the host reads when it is started there, the weakest first."""
        for source in host.scopes().sources:
            if source.scope in ("user", "managed") and not self.personal:
                continue
            for folder in source.folders(start):
                is_home = source.scope == "project" and folder == start.home
                yield Origin(host.name, "user" if is_home else source.scope, folder), source
            for folder, relocation in start.relocations.items() if source.scope == "user" else ():
                yield (
                    Origin(host.name, "user", folder),
                    source._replace(only=moved_prefixes(source.only, relocation)),
                )

    def neighbours(self, origin: Origin, kinds: tuple[str, ...]) -> list[Origin]:
        """Those whose files of these kinds a file here can name plainly, itself and the nearest first."""
        if (origin, kinds) not in self._neighbours:
            host = HOSTS[origin.host]
            start = self.start(host, origin.root)
            found = [each for each, source in self.read_at(host, start) if self._gives(each, source, kinds)]
            if origin.scope in ("plugin", "loose"):  # it may be used from any project around it
                found += [Origin(host.name, "project", folder) for folder in start.project_folders]
            found.sort(key=lambda each: len(each.root), reverse=True)
            self._neighbours[origin, kinds] = list(dict.fromkeys([origin, *found]))
        return self._neighbours[origin, kinds]

    def files(self, origin: Origin, kinds: tuple[str, ...] = ("",)) -> list[str]:
        """The paths at which the origin may have files of those kinds."""
        if origin.scope == "loose" and (
            self._loader.hosts or self._loader.configuration(origin.root).assignments
        ):
            return list(walk(origin.root, self._loader))  # the user can have made any file a loose one
        places = places_of(origin, self._loader.detector)
        wanted = [place for place in places if place.kind.endswith(kinds) and not place.unread]
        return files_in(wanted, origin.root, self._disk)

    def top(self, origin: Origin) -> str:
        """An origin's repository, or the next best thing. The plugins in it can be named from there."""
        if origin not in self._tops:
            host = HOSTS[origin.host]
            around = [folder for folder in self.folders if is_inside(origin.root, folder)]
            self._tops[origin] = around[0] if around else ""
            for folder in self.start(host, origin.root).project_folders:
                is_own_root = origin.scope == "plugin" and folder == origin.root
                if self._disk.has(folder, ".git") or (
                    self._loader.detector.in_use(host, folder) and not is_own_root
                ):
                    self._tops[origin] = folder
        return self._tops[origin]

    def plugins_under(self, top: str) -> list[Origin]:
        for _ in self.find_plugins(top):
            pass
        return self._plugins[top]

    def find_plugins(self, top: str) -> Iterator[None]:
        """It pauses after each folder."""
        if top in self._plugins:
            return
        found: set[Origin] = set()
        for batch in Walker(self._loader).batches(top):
            for path, _ in batch:
                placements = self._loader.detector.placements(path, text=lambda: "")
                found.update(each.origin for each in placements if each.scope == "plugin")
            yield
        self._plugins[top] = sorted(found)

    def _gives(self, origin: Origin, source: Source, kinds: tuple[str, ...]) -> bool:
        if (origin, source.only, kinds) not in self._giving:
            places = places_of(origin, self._loader.detector)
            patterns = (place.pattern for place in places if place.kind.endswith(kinds))
            self._giving[origin, source.only, kinds] = any(
                each.startswith(source.only) for pattern in patterns for each in alternatives(pattern)
            )
        return self._giving[origin, source.only, kinds]
