"""Which definition a name means from where."""

import re
from collections.abc import Iterator
from itertools import islice

from agentls.hosts import HOSTS
from agentls.model.facts import Definition, NameKind, NameReference, Origin
from agentls.project.name_table import NameTable
from agentls.project.project import Project
from agentls.schema.naming import Namespace

_MOST_MEANINGS = 100


def namespace(origin: Origin, kind: NameKind) -> Namespace:
    return HOSTS[origin.host].naming()[kind]


def named(project: Project, origin: Origin, kind: NameKind, name: str) -> Iterator[Definition]:
    """The origin's own definitions that answer to a name."""
    return _named_in(project.definitions.of(origin, kind), name)


def resolve(project: Project, reference: NameReference) -> list[Definition]:
    """What a name means there: one definition, or several if the host has no rule to choose by."""
    name = reference.name
    private = private_to(project, reference.origin, reference.path, reference.kind)
    if found := [each for each in private if _answers_to(each, name)]:
        return _fullest(found, name)
    for table in search_order(project, reference.origin, reference.kind, name):
        if found := list(islice(_named_in(table, name), _MOST_MEANINGS)):
            return _fullest(found, name)
    return []


def visible(project: Project, origin: Origin, path: str, kind: NameKind) -> list[Definition]:
    """All that a file can name, strongest first."""
    found = dict.fromkeys(private_to(project, origin, path, kind))
    for table in search_order(project, origin, kind, ""):
        for definitions in table.by_name.values():
            found.update(dict.fromkeys(definitions))
    return list(found)


def builtin(reference: NameReference) -> str | None:
    """The doc of the host's own agent, skill or server of that name, if there is one."""
    space = namespace(reference.origin, reference.kind)
    if not space.ignores_case:
        return space.builtins.get(reference.name)
    return next((doc for name, doc in space.builtins.items() if name.lower() == reference.name.lower()), None)


def search_order(project: Project, origin: Origin, kind: NameKind, name: str) -> Iterator[NameTable]:
    """Where a name is looked for. No name stands for any."""
    space = namespace(origin, kind)
    yield from project.definitions.in_reach(origin, kind)
    if (not name or re.search(space.qualified, name)) and (top := project.sources.top(origin)):
        for inner in space.shared or (kind,):
            yield project.definitions.in_plugins(top, origin.host, inner)


def private_to(project: Project, origin: Origin, path: str, kind: NameKind) -> list[Definition]:
    own = project.facts(path).definitions
    return [each for each in own if each.is_private and each.kind == kind and each.origin == origin]


def _named_in(table: NameTable, name: str) -> Iterator[Definition]:
    return (each for each in table.by_name.get(name.lower(), ()) if _answers_to(each, name))


def _answers_to(definition: Definition, name: str) -> bool:
    if name in definition.spellings:
        return True
    ignores_case = namespace(definition.origin, definition.kind).ignores_case
    return ignores_case and name.lower() in map(str.lower, definition.spellings)


def _fullest(found: list[Definition], name: str) -> list[Definition]:
    """A full name beats an alias."""
    return [each for each in found if name in each.names.full] or found
