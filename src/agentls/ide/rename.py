"""Renames an agent, skill, command or MCP server, with its references and the file that carries the name."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from agentls.analysis.document import Document
from agentls.analysis.facts import facts_of
from agentls.analysis.verdict import Analysis, analyse
from agentls.ide.mentions import path_mentions, wildcards_for
from agentls.ide.navigation import all_path_references, meant_at, names_at, references_to, with_counterparts
from agentls.model.facts import Definition, FileFacts, NameReference, Origin
from agentls.project.names import builtin, resolve
from agentls.project.project import Project
from agentls.project.wording import noun, shown_path
from agentls.schema.wording import code
from agentls.syntax.dialect import core_scalar
from agentls.syntax.editor import apply_edits
from agentls.syntax.tree import Edit, Span
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import upwards
from agentls.workspace.reading import Unreadable

# Safe in a file name, and unquoted in YAML, a rule or a list. `__` would end a server's part of a tool name.
_NAME = r"(?!.*__)\w(?:[\w.-]{0,200}\w)?"


class Refusal(Exception):
    """Its text tells the user why."""


class Renaming(NamedTuple):
    edits: dict[str, list[Edit]]  # by path, before any move
    moves: dict[str, str]


class Subject(NamedTuple):
    span: Span  # the text under the cursor that stands for the name
    name: str
    definitions: list[Definition]


def subject_at(project: Project, text: str, facts: FileFacts, offset: int) -> Subject | None:
    references = names_at(facts, offset)
    meant = meant_at(project, facts, offset)
    if not meant and references:
        reason = "is not defined in this workspace" if builtin(references[0]) is None else "is built in"
        raise Refusal(f"{code(references[0].name)} {reason}, so it cannot be renamed.")
    if not meant or meant[0].kind in ("plugin", "option"):
        return None
    name, span = meant[0].names.own, references[0].span if references else meant[0].span
    parts = with_counterparts(project, meant[:1])
    if not set(meant) <= set(parts):
        raise Refusal(f"Several files define {code(name)}. Rename it in the one that you mean.")
    start = (
        span.end - len(name) if text.endswith(name, *span) and span.end - len(name) <= offset else span.start
    )
    return Subject(Span(start, span.end), name, parts)


class Renamer:
    """Nothing outside `folders` is touched."""

    def __init__(self, project: Project, folders: Collection[str], can_move: bool) -> None:
        self._project = project
        self._folders = [os.path.realpath(folder) for folder in folders]
        self._can_move = can_move

    def rename(self, subject: Subject, new: str) -> Renaming:
        if not is_valid_name(new):
            raise Refusal(f"{code(new)} cannot be a name. Use letters, digits and single `-`, `_` or `.`.")
        if "." in new and subject.definitions[0].kind == "mcp-server":
            raise Refusal("A server's name cannot have a `.`, since hosts change it in tool names. Use `-`.")
        if new == subject.name:
            return Renaming({}, {})
        meant = subject.definitions
        moves = dict(self._move(each, new) for each in meant if each.named_after and self._must_move(each))
        edits = {(each.path, Edit(*each.span, new)) for each in meant if each.is_written}
        edits |= {found for old, to in moves.items() for found in self._paths_into(old, to)}
        edits |= {found for old, to in moves.items() for found in path_mentions(self._project, old, to)}
        references = references_to(self._project, meant)
        # TOML names one table in several headings, and is whole only once all have changed.
        headings = {
            (found.path, Edit(*found.span, new))
            for found, each in references
            if found.path == each.path and found.path.endswith(".toml")
        }
        renamed = {each: self._rehearse(each, new, edits | headings, moves) for each in meant}
        for each, origin in {(each, each.origin) for each in meant} | {
            (each, reference.origin) for reference, each in references
        }:
            self._refuse_collision(each, renamed[each], origin)
        for reference, each in references:
            edits.add((reference.path, Edit(*reference.span, respelt(reference, each, renamed[each]))))
        for each in meant:
            edits.update(wildcard_edits(self._project, each, renamed[each]))
        for path, _ in sorted(edits):
            self._refuse_outside(path)
        once = {_without_links_above(old): (old, to) for old, to in sorted(moves.items(), reverse=True)}
        return Renaming(edits_by_file(edits, self._project), dict(once.values()))

    def _load(self, path: str) -> Document:
        with suppress(Unreadable):
            if document := self._project.loader.load(path):
                return document
        raise Refusal(f"{code(os.path.basename(path))} has just changed. Try again.")

    def _must_move(self, definition: Definition) -> bool:
        if not self._can_move and not definition.is_written:
            raise Refusal("The name is that of the file, and this editor cannot rename files.")
        return self._can_move

    def _move(self, definition: Definition, new: str) -> tuple[str, str]:
        old = definition.named_after
        folder, name = os.path.split(old)
        to = os.path.join(folder, new + name.removeprefix(definition.names.own))
        self._refuse_outside(folder)
        if links_into(self._project, old):
            raise Refusal(f"A symbolic link joins {code(name)} to another place. Rename both by hand.")
        if os.path.lexists(to) and not (to.lower() == old.lower() and os.path.samefile(old, to)):
            raise Refusal(f"{code(os.path.basename(to))} already exists.")
        if not os.path.lexists(old):
            raise Refusal(f"Save {code(name)} first, since it has to be moved.")
        return old, to

    def _paths_into(self, old: str, to: str) -> Iterator[tuple[str, Edit]]:
        """Mends the paths and links that spell out the moved file or folder."""
        name = os.path.basename(old)
        for reference in all_path_references(self._project):
            if is_inside(reference.target, old):
                below = reference.target[len(old) :].count(os.sep)
                step = rf"(?<![^/])({re.escape(name)})(?:/[^/]+){{{below}}}/?$"
                if found := re.search(step, reference.written):
                    start = reference.span.start
                    yield (
                        reference.path,
                        Edit(start + found.start(1), start + found.end(1), os.path.basename(to)),
                    )

    def _rehearse(
        self, old: Definition, new: str, edits: set[tuple[str, Edit]], moves: dict[str, str]
    ) -> Definition:
        """Judges the renamed file, so that the host's own rules decide whether the name is valid."""
        self._refuse_outside(old.path)
        document = self._load(old.path)
        path = (
            moves[old.named_after] + old.path[len(old.named_after) :]
            if old.named_after in moves
            else old.path
        )
        text = apply_edits(document.text, [edit for file, edit in edits if file == old.path])
        after = analyse(document._replace(path=path, text=text))
        added = _faults(after) - _faults(analyse(document))
        del added["duplicate-key"]  # that is a collision
        for found in after.findings:
            if found.code in added and found.severity != "information":
                raise Refusal(found.message)
        for each in facts_of(after).definitions:
            if (each.origin, each.kind, each.names.own) == (old.origin, old.kind, new):
                return each
        raise Refusal(f"{code(new)} would not become the name of this {noun(old.kind)}.")

    def _refuse_collision(self, old: Definition, new: Definition, origin: Origin) -> None:
        for name in (name for name in new.names.full if name not in old.spellings):
            reference = NameReference(origin, old.path, old.kind, name, old.span)
            for rival in (
                each for each in resolve(self._project, reference) if each != old and name in each.names.full
            ):
                raise Refusal(
                    f"{code(name)} is taken by the {noun(rival.kind)} in {code(shown_path(rival))}."
                )
            if builtin(reference) is not None:
                raise Refusal(f"{code(name)} is taken by a built-in {noun(old.kind)}.")

    def _refuse_outside(self, path: str) -> None:
        if not any(is_inside(os.path.realpath(path), folder) for folder in self._folders):
            raise Refusal(
                f"{code(os.path.basename(path))} would have to change, and lies outside the workspace."
            )


def links_into(project: Project, path: str) -> list[str]:
    """The hosts' files and folders that are links, and lead into the path."""
    real = os.path.realpath(path)
    links = {link for link in project.disk.links() if is_inside(os.path.realpath(link), real)}
    return sorted(links & {each for known in project.known for each in upwards(known)}) if links else []


def _without_links_above(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def is_valid_name(name: str) -> bool:
    return re.fullmatch(_NAME, name) is not None and core_scalar(name) == name


def wildcard_edits(project: Project, old: Definition, new: Definition) -> Iterator[tuple[str, Edit]]:
    """`db*` follows a server called `db`. One that covers more than that is left to the user."""
    others = [
        each.names.own
        for facts in project.all_facts()
        for each in facts.definitions
        if (each.kind, each.origin.host) == (old.kind, old.origin.host) and each.names.own != old.names.own
    ]
    for wildcard in wildcards_for(project, old):
        was = next((name for name in old.spellings if wildcard.covers(name)), None)
        if not was or any(map(wildcard.covers, new.spellings)):
            continue
        if not wildcard.pattern.startswith(was) or any(map(wildcard.covers, others)):
            where = code(os.path.basename(wildcard.path))
            raise Refusal(
                f"{code(wildcard.pattern)} in {where} would stop covering it. Change that rule first."
            )
        start = wildcard.span.start
        yield wildcard.path, Edit(start, start + len(was), new.spellings[old.spellings.index(was)])


def edits_by_file(edits: Iterable[tuple[str, Edit]], project: Project) -> dict[str, list[Edit]]:
    """A file that links make known by several paths is edited once. Of edits that overlap, one is kept."""
    paths: dict[object, str] = {}
    for_path: dict[str, list[Edit]] = {}
    for path, edit in sorted(edits, key=lambda pair: (pair[1], pair[0])):
        text = os.path.realpath(path), project.disk.overlays.get(path)  # two buffers of one file may differ
        kept = for_path.setdefault(paths.setdefault(text, path), [])
        if not kept or (edit.start >= kept[-1].end and edit != kept[-1]):
            kept.append(edit)
    return for_path


def _faults(analysis: Analysis) -> Counter[str]:
    return Counter(found.code for found in analysis.findings if found.severity != "information")


def respelt(reference: NameReference, old: Definition, new: Definition) -> str:
    """The new name in the form in which the old one was written."""
    name = reference.name.lower()
    forms = [to for was, to in zip(old.spellings, new.spellings, strict=False) if was.lower() == name]
    return next((to for to in forms if to.lower() != name), new.names.full[-1])
