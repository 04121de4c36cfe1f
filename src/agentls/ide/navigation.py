"""From a reference to what it names, and from anything to its references."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agentls.hosts import HOSTS
from agentls.model.facts import Definition, FileFacts, NameReference, PathReference, Reference
from agentls.project.names import named, namespace, resolve
from agentls.project.project import Project
from agentls.syntax.markdown import in_prose
from agentls.syntax.tree import Span, holds
from agentls.workspace.containment import is_inside


class Location(NamedTuple):
    path: str
    span: Span = Span(0, 0)


def names_at(facts: FileFacts, offset: int) -> list[NameReference]:
    """The name under the cursor, once for each host that reads it."""
    return [each for each in facts.name_references if holds(each.span, offset)]


def paths_at(facts: FileFacts, offset: int) -> list[PathReference]:
    return [each for each in facts.path_references if holds(each.span, offset)]


def meant_at(project: Project, facts: FileFacts, offset: int) -> list[Definition]:
    """What the name under the cursor means, be it a reference or the definition itself."""
    if names := names_at(facts, offset):
        return [definition for each in names for definition in resolve(project, each)]
    return [definition for definition in facts.definitions if holds(definition.span, offset)]


def definitions(project: Project, facts: FileFacts, offset: int) -> list[Location]:
    if paths := paths_at(facts, offset):
        return _once(location for each in paths for location in _files(project, each))
    return _locations(meant_at(project, facts, offset))


def references(project: Project, facts: FileFacts, offset: int, *, declaration: bool) -> list[Location]:
    """Away from any name or path, those of the file's own agent or skill."""
    if targets := {each.target for each in paths_at(facts, offset)}:
        return sorted(_locations(each for each in all_path_references(project) if each.target in targets))
    names, meant = names_at(facts, offset), meant_at(project, facts, offset)
    if names and not meant:  # it is defined elsewhere
        wanted = {(each.kind, each.name) for each in names}
        alike = (each for each in _all_name_references(project) if (each.kind, each.name) in wanted)
        return sorted(_locations(each for each in alike if not resolve(project, each)))
    own = [definition for definition in facts.definitions if definition.kind != "mcp-server"]
    meant = with_counterparts(project, meant or own)
    found = sorted(_locations(reference for reference, _ in references_to(project, meant)))
    return _locations(meant) + found if declaration else found


def with_counterparts(project: Project, meant: list[Definition]) -> list[Definition]:
    """With the same definitions for other hosts and paths, and the parts that a host merges with them."""
    parts = [*meant]
    for each in meant:
        if namespace(each.origin, each.kind).repeats == "merge":
            parts += named(project, each.origin, each.kind, each.names.full[0])
    seen = (
        other
        for each in parts
        for path in project.paths_to(each.path)
        for other in project.facts(path).definitions
        if other.span == each.span or (other.named_after and other.named_after == each.named_after)
    )
    return list(dict.fromkeys([*parts, *seen]))


def references_to(project: Project, meant: list[Definition]) -> list[tuple[NameReference, Definition]]:
    names = {name.lower() for definition in meant for name in definition.spellings}
    candidates = (each for each in _all_name_references(project) if each.name.lower() in names)
    return [(each, found) for each in candidates for found in resolve(project, each) if found in meant]


def all_path_references(project: Project) -> Iterator[PathReference]:
    return (each for facts in project.all_facts() for each in facts.path_references)


def links(project: Project, facts: FileFacts, text: str) -> dict[Span, str]:
    """Each reference that leads to one file."""
    leads = {each.span: _locations(resolve(project, each)) for each in reversed(facts.name_references)}
    leads |= {each.span: _files(project, each) for each in reversed(facts.path_references)}
    found = {
        span: places[0].path for span, places in leads.items() if len({each.path for each in places}) == 1
    }
    in_body = {each.span for each in facts.path_references if each.kind == "link"} & found.keys()
    for span in in_body.difference(in_prose(text, facts.body, in_body)):
        del found[span]
    return found


def search(project: Project, query: str) -> list[Definition]:
    """The definitions whose names hold the query's letters in order. Short ones that hold it whole lead."""
    wanted = query.lower().replace(" ", "")
    fits = re.compile("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, wanted))).match
    found: dict[tuple[str, Span], Definition] = {}
    for facts in project.all_facts():
        for each in facts.definitions:
            if fits(each.names.full[-1].lower()) and each.origin.scope not in ("user", "managed"):
                found.setdefault((each.path, each.span), each)

    def rank(each: Definition) -> tuple[bool, int, str]:
        name = each.names.full[-1]
        return wanted not in name.lower(), len(each.names.own) if wanted else 0, name

    return sorted(found.values(), key=rank)


def _all_name_references(project: Project) -> Iterator[NameReference]:
    return (each for facts in project.all_facts() for each in facts.name_references)


def _files(project: Project, reference: PathReference) -> list[Location]:
    """The file; for a folder, the plugin or skill that it is, or else the definitions in it."""
    path, target = reference.target, project.disk.target(reference.target)
    if target != "folder":
        return [] if target == "missing" else [Location(path)]
    layout = HOSTS[reference.origin.host].plugins
    marks = ["SKILL.md", *layout.own_manifests] if layout else ["SKILL.md"]
    files = [os.path.join(path, *mark.split("/")) for mark in marks if project.disk.has(path, mark)]
    files = files or [file for file in project.known if is_inside(file, path)]
    found = (each for file in sorted(files) for each in project.facts(file).definitions)
    return _locations(each for each in found if each.kind != "mcp-server")


def _locations(found: Iterable[Definition | Reference]) -> list[Location]:
    return _once(Location(each.path, each.span) for each in found)


def _once(locations: Iterable[Location]) -> list[Location]:
    return list(dict.fromkeys(locations))
