"""Decides from a path which hosts read it, and as what."""

import os
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from agentls.analysis.placement import is_for_people
from agentls.hosts import HOSTS
from agentls.model.facts import Scope
from agentls.model.findings import Severity
from agentls.schema.host import Host, Place, Placement
from agentls.schema.wording import code
from agentls.workspace.disk import Disk, upwards
from agentls.workspace.homes import relocated_places
from agentls.workspace.listings import with_listed_places
from agentls.workspace.loose import is_bundled, loose_placement, loose_placements, plugin_servers
from agentls.workspace.namesakes import is_namesake
from agentls.workspace.near_misses import near_miss
from agentls.workspace.places import Match, Places, may_be_host_file, shared_places
from agentls.workspace.plugins import Plugins
from agentls.workspace.signs import Signs

_PROJECT_PLACES = Places(
    (name, [p for p in host.places if p.scope != "loose"]) for name, host in HOSTS.items()
)
_FIRST_NAMES = _PROJECT_PLACES.first_names
_HOST_FOLDERS = {marker for host in HOSTS.values() for marker in host.markers}
_MOST_ROUTES = 4096


class _Route(NamedTuple):
    """The way from a folder that places are counted from, down to a file's folder."""

    root: str
    places: list[tuple[Scope, Places]]
    steps: str  # each with its slash


class Detector:
    """Remembers what it has concluded from the disk. Make a new one after files have changed."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self._managed = {host.managed_folder: host for host in HOSTS.values() if host.managed_folder}
        self._relocated = relocated_places(disk.home)
        self._routes: dict[tuple[str, tuple[str, ...]], list[_Route]] = {}  # by folder and named hosts
        self._plugins = Plugins(disk)
        self._signs = Signs(disk)

    def placements(self, path: str, text: Callable[[], str], hosts: Collection[str] = ()) -> list[Placement]:
        """`path` is absolute. `text` is called only where the path alone does not tell."""
        if not may_be_host_file(path):
            return []
        if not hosts and is_namesake(path, text, self.disk, self._signs):
            return []
        matches = self._matches(path, hosts)
        if matches and matches[0].scope == "project" and (servers := plugin_servers(path, text, self.disk)):
            found = servers
        elif matches:
            # A file that one host passes over is there for the others.
            matches = [each for each in matches if not self._stand_in(each, path)] or matches
            readers = [each for each in matches if each.host.name in hosts]
            if not hosts or len(readers) < len(hosts):
                readers += [each for each in self._readers(matches) if each not in readers]
            found = [self.placement(each, path, is_named=each.host.name in hosts) for each in readers]
            found[1:] = [each if each.host.name in hosts else _as_second_reader(each) for each in found[1:]]
        else:
            found = near_miss(path, self.disk) or loose_placements(path, text, self.disk, self._signs)
        found = [placement for placement in found if not self.is_left_alone(path, placement)]
        if hosts:
            return [placement for name in hosts if (placement := self._as_host(HOSTS[name], found))]
        # Unless the user has asked for a specification, what the programs do counts for more.
        cap: Severity = "information" if len(found) > 1 else "warning"
        return [each._replace(severity_cap=cap) if each.host.is_specification else each for each in found]

    def is_left_alone(self, path: str, placement: Placement) -> bool:
        """Whether a file where the host does not look is there on purpose."""
        if not placement.unread or placement.is_instructions or placement.kind.name == "metadata":
            return False
        is_expected = placement.pattern.endswith(f"/{os.path.basename(path)}")
        return (is_for_people(path) and not is_expected) or is_bundled(path, placement.root, self.disk)

    def owner(self, path: str) -> Host | None:
        """The host whose own place this is, in use or not."""
        return next((each.host for each in self._matches(path, ()) if not each.place.guest), None)

    def in_use(self, host: Host, root: str) -> bool:
        return self._signs.shows(host, root)

    def is_only_assumed(self, placement: Placement) -> bool:
        """Whether the host is asked about a shared file just because no reader of it shows itself."""
        return placement.guest and placement.host.name not in self._signs.hosts_around(placement.root)

    def may_be_root(self, folder: str) -> bool:
        """A quick test that most folders fail: whether it may be a project or a plugin."""
        self._routes_to(folder)  # a marketplace further up may list it
        return self.disk.has_any(folder, _FIRST_NAMES) or self._plugins.may_be_at(folder)

    def is_plugin(self, host: Host, root: str) -> bool:
        """Whether the host can install the folder."""
        return self.may_be_root(root) and self._plugins.manifest(host, root) is not None

    def plugin_places(self, host: Host, root: str) -> tuple[Place, ...]:
        self._routes_to(root)
        return self._plugins.places(host, root)

    def placement(self, match: Match, path: str, *, is_named: bool = True) -> Placement:
        placement = match.placement()
        if not is_named:
            placement = placement._replace(severity_cap=match.place.cap_unless_named)
        if stand_in := self._stand_in(match, path):
            advice = f"It reads {code(stand_in)} in its place."
            placement = placement._replace(unread=advice, severity_cap="warning")
        if placement.scope != "plugin":
            return placement
        self._routes_to(placement.root)
        manifest = self._plugins.manifest(placement.host, placement.root)
        name = manifest.data.get("name") if manifest else None
        has_name = isinstance(name, str) and name
        return placement._replace(plugin=str(name) if has_name else os.path.basename(placement.root))

    def shrink(self) -> None:
        """Forgets what can be worked out again."""
        self._routes.clear()
        self._signs.forget()
        self._plugins.forget()
        self.disk.manifests.clear()

    def _as_host(self, host: Host, found: list[Placement]) -> Placement | None:
        """A named host is made to read any file, except a part that it leaves behind in a plugin."""
        for placement in found:
            if placement.host is host:
                return placement._replace(guest=False)
        for placement in found:
            if placement.scope == "plugin" and self.is_plugin(host, placement.root):
                continue
            loose = loose_placement(host, placement.kind.name, placement.root)
            if loose and loose.kind.format.notation is placement.kind.format.notation:
                return loose
        return None

    def _stand_in(self, match: Match, path: str) -> str | None:
        """The file that the host reads in place of this one."""
        if not match.place.unless:
            return None
        stem = os.path.basename(path).partition(".")[0]
        others = (each.replace("{}", stem) for each in match.place.unless)
        return next((each for each in others if self.disk.has(match.root, each)), None)

    def _matches(self, path: str, named: Collection[str]) -> list[Match]:
        """Those of the innermost root that has any.

        Any folder is a root to an instruction file, so `.claude/commands/CLAUDE.md` needs a second look.
        """
        instructions: list[Match] = []
        for matches in self._matches_at_each_root(path, named):
            place, root = matches[0].place, matches[0].root
            if not place.kind.endswith("instructions"):
                return instructions if instructions and place.unread else matches
            # A `claude.md` further down is more likely a page about Claude.
            if not place.unread or root != os.path.dirname(path) or self.disk.has(root, ".git"):
                instructions = matches
        return instructions

    def _matches_at_each_root(self, path: str, named: Collection[str]) -> Iterator[list[Match]]:
        """Innermost first. A folder's own host comes before its guests."""
        folder, name = os.path.split(path)
        for root, groups, steps in self._routes_to(folder, tuple(named)):
            by_host: dict[str, Match] = {}
            for scope, places in with_listed_places(groups, root, steps + name, self.disk):
                for match in places.matches(scope, root, steps + name):
                    by_host.setdefault(match.host.name, match)
            if by_host:
                yield sorted(by_host.values(), key=lambda each: each.place.guest)

    def _readers(self, matches: list[Match]) -> list[Match]:
        """Of the hosts that would read a file, those that the project uses."""
        root = matches[0].root
        if any(each.scope == "plugin" for each in matches):  # not a project too, unless it shows so itself
            return [each for each in matches if each.scope == "plugin" or self.in_use(each.host, root)]
        owners = [each for each in matches if not each.place.guest]
        if len(owners) == len(matches):
            return owners
        in_use = self._signs.hosts_around(root)
        specifications = [each for each in owners if each.host.is_specification]
        if used := [each for each in matches if each.host.name in in_use]:
            return specifications + used
        if specifications:  # its folder is for any host
            loading = [each for each in matches if not each.place.unread]
            return loading if len(loading) > len(specifications) else matches
        return owners

    def _routes_to(self, folder: str, named: tuple[str, ...] = ()) -> list[_Route]:
        """Innermost first, and only those that may lead to a place."""
        if routes := self._routes.get((folder, named)):
            return routes
        if len(self._routes) > _MOST_ROUTES:
            self._routes.clear()
            self._signs.forget()
            self._plugins.forget()
        unknown, routes = [], []
        for each in upwards(folder):
            if routes := self._routes.get((each, named), []):
                break
            unknown.append(each)
        for each in reversed(unknown):
            routes = self._routes[each, named] = self._one_step_down(routes, each, named)
        return routes

    def _one_step_down(self, above: list[_Route], folder: str, named: tuple[str, ...]) -> list[_Route]:
        name = os.path.basename(folder)
        routes = [_Route(folder, self._places_at(folder, name, named), "")]
        for root, groups, steps in above:
            if not steps:
                groups = [(scope, places) for scope, places in groups if places.may_start_with(name)]
            if groups:
                routes.append(_Route(root, groups, f"{steps}{name}/"))
        return routes

    def _places_at(self, folder: str, name: str, named: tuple[str, ...]) -> list[tuple[Scope, Places]]:
        groups: list[tuple[Scope, Places]] = []
        if hosts := list(self._plugins.hosts_at(folder, named)):
            by_host = tuple((host.name, self._plugins.places(host, folder)) for host in hosts)
            groups.append(("plugin", shared_places(by_host)))
        if by_host := self._relocated.get(folder, ()):
            groups.append(("user", shared_places(by_host)))
        if host := self._managed.get(folder):
            groups.append(("managed", shared_places(((host.name, host.places),))))
        elif name not in _HOST_FOLDERS:  # `.claude/.mcp.json` is not a project's `.mcp.json`
            groups.append(("user" if folder == self.disk.home else "project", _PROJECT_PLACES))
        return groups


def _as_second_reader(placement: Placement) -> Placement:
    """A plugin for several hosts has one place for hooks, and they were written for the first host."""
    is_shared_hooks = placement.scope == "plugin" and placement.kind.name == "hooks"
    return placement._replace(severity_cap="warning") if is_shared_hooks else placement
