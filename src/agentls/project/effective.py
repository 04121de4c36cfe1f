"""What a host started in a folder ends up with: the winners and the losers, each with its reason."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, Literal, NamedTuple, TypeVar

from agentls.model.facts import Definition, FileFacts, Hook, HostFile, Origin, PermissionRule, Scope
from agentls.project.project import Project
from agentls.project.settings import settings_of
from agentls.project.wording import noun
from agentls.schema.host import Host, Place, Placement
from agentls.schema.scopes import Plugin, Settings, Start
from agentls.schema.wording import code
from agentls.workspace.near_misses import suspects_in
from agentls.workspace.origins import files_in, places_of
from agentls.workspace.places import shared_places

State = Literal["active", "conditional", "shadowed", "disabled", "dropped"]
_Fact = TypeVar("_Fact")
_HookOrRule = TypeVar("_HookOrRule", Hook, PermissionRule)

_IN_PROJECT: tuple[Scope, ...] = ("project", "local")
_INVOKED = {"skill": "after this skill is invoked", "command": "after this command is invoked"}


class Item(NamedTuple, Generic[_Fact]):
    fact: _Fact
    state: State
    reason: str = ""  # why it is shadowed, disabled or dropped
    when: str = ""  # such as "while this agent runs"; empty if it always applies


class File(NamedTuple):
    host_file: HostFile
    placement: Placement
    facts: FileFacts
    plugin: Plugin  # outside a plugin, one that is always on

    @property
    def path(self) -> str:
        return self.host_file.path


class Effective(NamedTuple):
    host: Host
    start: Start
    files: list[File]  # the weakest first, then those of plugins
    settings: Settings
    definitions: list[Item[Definition]]
    hooks: list[Item[Hook]]
    rules: list[Item[PermissionRule]]


def effective(
    project: Project, host: Host, folder: str, kinds: tuple[str, ...], *, with_outer_plugins: bool
) -> Effective:
    start, scopes = project.sources.start(host, folder), host.scopes()
    files = own_files(project, host, start, kinds)
    settings = settings_of((file.host_file for file in files), scopes)
    if "skill".endswith(kinds):
        known = {file.path for file in files}
        files += [file for file in _further_skills(project, host, start, settings) if file.path not in known]
    folders = start.project_folders if with_outer_plugins else [folder]
    plugins = [*_contained_plugins(project, host, folders), *scopes.plugins(start, settings, project.disk)]
    for plugin in {each.root: each for each in plugins}.values():
        files += _plugin_files(project, host, plugin, kinds)

    definitions = _definitions(project, host, files, start, settings)
    shadowed = {
        item.fact.path: item.reason
        for item in definitions
        if item.state == "shadowed" and item.fact.kind != "mcp-server"
    }
    running = scopes.main_agent(settings)

    def item(fact: _HookOrRule, file: File) -> Item[_HookOrRule]:
        when = _when(fact, file, running)
        if off := file.plugin.off:
            return Item(fact, "disabled", off, when)
        if fact.dropped:
            return Item(fact, "dropped", fact.dropped, when)
        if file.path in shadowed:
            return Item(fact, "shadowed", shadowed[file.path], when)
        if reason := _turned_off(partial(scopes.disables, fact, file.host_file), start, settings):
            return Item(fact, "disabled", reason, when)
        return Item(fact, "conditional" if when else "active", "", when)

    hooks = [item(each, file) for file in files for each in file.facts.hooks if each.origin.host == host.name]
    rules = [item(each, file) for file in files for each in file.facts.rules if each.origin.host == host.name]
    return Effective(host, start, files, settings, definitions, hooks, rules)


def own_files(project: Project, host: Host, start: Start, kinds: tuple[str, ...]) -> list[File]:
    """Those outside plugins, the weakest first."""
    by_path: dict[str, File] = {}
    for origin, source in project.sources.read_at(host, start):
        for file in read_files(project, host, origin, Plugin(origin.root), source.only, kinds):
            by_path.setdefault(file.path, file)
    return list(by_path.values())


def files_not_read(project: Project, effective: Effective) -> Iterator[File]:
    """Those further up, which the host would read if it were started there."""
    host, start = effective.host, effective.start
    read = {file.path for file in effective.files}
    origins = [
        Origin(host.name, scope, folder) for folder in start.project_folders[1:] for scope in _IN_PROJECT
    ]
    for origin in *origins, Origin(host.name, "local", start.home):
        yield from (
            file for file in read_files(project, host, origin, Plugin(origin.root)) if file.path not in read
        )


def near_misses(project: Project, effective: Effective) -> Iterator[File]:
    """Those that a slip in the path keeps from the host."""
    host, start, disk = effective.host, effective.start, project.disk
    read = {file.path for file in effective.files}
    for root in dict.fromkeys([*start.project_folders, start.home]):
        for path in (path for path in suspects_in(root, disk) if path not in read):
            for placement in project.loader.detector.placements(path, text=lambda: ""):
                if placement.host is host and placement.unread:
                    facts = project.facts_as(path, placement)
                    yield File(facts.files[0], placement, facts, Plugin(root))


def read_files(
    project: Project,
    host: Host,
    origin: Origin,
    plugin: Plugin,
    only: tuple[str, ...] = ("",),
    kinds: tuple[str, ...] = ("",),
) -> Iterator[File]:
    """Also those in the places where people put them by mistake."""
    detector = project.loader.detector
    places = places_of(origin, detector)
    index = shared_places(((host.name, tuple(places)),))
    paths = files_in(
        [place for place in places if place.kind.endswith(kinds)], origin.root, project.disk, only
    )
    for path in sorted(paths, key=lambda path: (path.count(os.sep), path)):
        relative = os.path.relpath(path, origin.root).replace(os.sep, "/")
        for match in index.matches(origin.scope, origin.root, relative):
            placement = detector.placement(match, path)
            if not detector.is_left_alone(path, placement):
                facts = project.facts_as(path, placement)
                host_file = next(each for each in facts.files if each.origin.host == host.name)
                yield File(host_file, placement, facts, plugin)


def _further_skills(project: Project, host: Host, start: Start, settings: Settings) -> Iterator[File]:
    for folder in host.scopes().skill_folders(start, settings):
        placement = Placement(host, host.kind("skill"), "project", folder)
        for path in files_in([Place("**/SKILL.md", "skill")], folder, project.disk):
            facts = project.facts_as(path, placement)
            yield File(facts.files[0], placement, facts, Plugin(folder))


def _contained_plugins(project: Project, host: Host, folders: Iterable[str]) -> Iterator[Plugin]:
    """A project may be a plugin, or list some."""
    if not host.plugins:
        return
    for folder in folders:
        members = ["."] if project.loader.detector.is_plugin(host, folder) else []
        if marketplace := host.plugins.marketplace:
            members += marketplace.members(project.disk.manifest(folder, marketplace.path) or {})
        for member in members:
            yield Plugin(os.path.normpath(os.path.join(folder, member)), "where this plugin is enabled")


def _plugin_files(project: Project, host: Host, plugin: Plugin, kinds: tuple[str, ...]) -> list[File]:
    """A fault in the manifest costs them all."""
    files = list(read_files(project, host, Origin(host.name, "plugin", plugin.root), plugin, kinds=kinds))
    faults = (file.host_file.dropped for file in files if file.host_file.kind == "manifest")
    plugin = plugin._replace(off=plugin.off or next(faults, ""))
    return [file._replace(plugin=plugin) for file in files]


def _when(fact: Hook | PermissionRule, file: File, running: str) -> str:
    if not fact.agent or fact.agent == running:
        own = _INVOKED.get(fact.file_kind, "")
    elif isinstance(fact, Hook):
        own = "while this agent runs"
    else:
        own = f"while the agent {code(fact.agent)} runs"
    return ", ".join(filter(None, [file.plugin.when, own]))


def _turned_off(reason_in: Callable[[Settings], str], start: Start, settings: Settings) -> str:
    """The reason, if there is one, with the strongest file that gives it all by itself."""
    if not (reason := reason_in(settings)) or reason_in(Settings({}, {})):
        return reason
    for file in reversed(settings.files):
        if reason_in(Settings(file.values, file.values if file.origin.scope == "managed" else {})):
            return f"{reason} See {code(start.shown(file.path))}."
    return reason


def _definitions(
    project: Project, host: Host, files: list[File], start: Start, settings: Settings
) -> list[Item[Definition]]:
    naming = host.naming()
    plugins = {
        each: file.plugin
        for file in files
        for each in file.facts.definitions
        if each.origin.host == host.name
        and not each.is_private
        and each.only_in in ("", (start.repository or start.folder).replace(os.sep, "/"))
    }

    def rank(definition: Definition) -> tuple[bool, int, int, int]:
        """The lowest wins: what is known to be on, then by kind, by scope and by the nearest folder."""
        space = naming[definition.kind]
        kinds = space.winning_order(definition.kind, definition.origin.scope)
        scopes = ("local", *space.precedence)
        return (
            bool(plugins[definition].when),
            kinds.index(definition.kind),
            scopes.index("local" if definition.only_in else definition.origin.scope),
            -len(definition.origin.root),
        )

    def identity(definition: Definition) -> tuple[object, str]:
        space, name = naming[definition.kind], definition.names.full[0]
        return space.shared or definition.kind, name.lower() if space.ignores_case else name

    winners: dict[tuple[object, str], Definition] = {}
    rivals: dict[Definition, Definition] = {}
    values = {file.path: file.host_file.values for file in files}
    for definition in sorted(plugins, key=rank):
        if definition.dropped or plugins[definition].off:
            continue
        if winner := winners.get(identity(definition)):
            rivals[definition] = winner
        elif not naming[definition.kind].stands_back(definition, values[definition.path]):
            winners[identity(definition)] = definition

    def item(definition: Definition, plugin: Plugin) -> Item[Definition]:
        if plugin.off:
            return Item(definition, "disabled", plugin.off)
        if definition.dropped:
            return Item(definition, "dropped", definition.dropped)
        space, winner = naming[definition.kind], rivals.get(definition)
        # Two plugins that may be off need not meet.
        if space.repeats == "clash" and winner and (not plugins[winner].when or plugins[winner] == plugin):
            rival = f"The {noun(winner.kind)} in {code(start.shown(winner.path))}"
            is_reached_twice = (winner.path, winner.origin) != (definition.path, definition.origin)
            if is_reached_twice and project.disk.is_same_file(winner.path, definition.path):
                again = f"This file is already loaded with the scope {code(winner.origin.scope)}."
                return Item(
                    definition,
                    "shadowed",
                    again if winner.path == definition.path else f"{rival} is the same file.",
                )
            if space.is_race or rank(winner) == rank(definition):
                return Item(
                    definition, "shadowed", f"{rival} has the same name. Either may win, so rename one."
                )
            return Item(definition, "shadowed", f"{rival} has the same name, and is used instead.")
        if reason := host.scopes().turns_itself_off(definition, values[definition.path]):
            return Item(definition, "disabled", reason)
        if reason := _turned_off(partial(host.scopes().turns_off, definition), start, settings):
            return Item(definition, "disabled", reason)
        return Item(definition, "conditional" if plugin.when else "active", "", plugin.when)

    return [item(definition, plugin) for definition, plugin in plugins.items()]
