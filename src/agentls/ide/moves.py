"""Mends what refers to files and folders that the user is about to move."""

import os
import re
from collections.abc import Collection, Iterator
from collections.abc import Mapping as Table
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import quote, unquote

from agentls.analysis.document import Document
from agentls.analysis.facts import facts_of
from agentls.analysis.verdict import analyse
from agentls.ide.mentions import path_mentions
from agentls.ide.navigation import all_path_references, references_to
from agentls.ide.rename import Refusal, edits_by_file, is_valid_name, links_into, respelt, wildcard_edits
from agentls.model.facts import Definition, PathReference
from agentls.project.project import Project
from agentls.schema.wording import code
from agentls.syntax.editor import apply_edits
from agentls.syntax.lines import line_start
from agentls.syntax.markdown import in_prose
from agentls.syntax.tree import Edit
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import upwards
from agentls.workspace.reading import Unreadable

_PLAIN_PATH = r"[\w./@+-]+"  # needs no quotes in a shell, JSON, YAML or Markdown

# A relative path in a command that has changed to another folder than the root
_AFTER_CD = r"""\bcd +(?!\\?"?\$(?:\{?\w+\}?|\([^)]*\))\\?"? *[;&])[^;&]+[;&][^$]*$"""


class Mending(NamedTuple):
    edits: dict[str, list[Edit]]  # by path, before the move
    left: list[str]  # a sentence for each thing that the user has to mend


class _Start(NamedTuple):
    """The folder that a written path is counted from."""

    before: str
    after: str


class Mover:
    """`moves` gives each old path its new one. Nothing outside `folders` is touched."""

    def __init__(self, project: Project, folders: Collection[str], moves: Table[str, str]) -> None:
        self._project = project
        self._folders = [os.path.realpath(folder) for folder in folders]
        self._moves = {**dict(_through_links(project, moves)), **moves}
        self._left: list[str] = []

    def mend(self) -> Mending:
        edits = [*self._paths(), *self._names()]
        for old, new in self._moves.items():
            edits += self._mentions(old, new)
            self._name_broken_links(old)
        inside = []
        for path, edit in edits:
            if any(is_inside(os.path.realpath(path), folder) for folder in self._folders):
                inside.append((path, edit))
            else:
                self._leave(f"{_name(path)} lies outside the workspace, and is not changed.")
        return Mending(edits_by_file(inside, self._project), self._left)

    def _name_broken_links(self, old: str) -> None:
        for link in () if os.path.islink(old) else links_into(self._project, old):
            if self._moved(link) == link:
                self._leave(
                    f"The symbolic link {_name(link)} leads into {_name(old)}, and will lead to nothing."
                )

    def _moved(self, path: str) -> str:
        old = next((each for each in upwards(path) if each in self._moves), None)
        return self._moves[old] + path[len(old) :] if old else path

    def _document(self, path: str) -> Document | None:
        with suppress(Unreadable):
            return self._project.loader.load(path)
        return None

    def _paths(self) -> Iterator[tuple[str, Edit]]:
        for reference in self._references():
            if not (start := self._start_if_affected(reference)):
                continue
            target = self._moved(reference.target)
            relative = os.path.relpath(target, start.after)
            if relative == os.path.relpath(reference.target, start.before):
                continue
            document = self._document(reference.path)
            if not document or _is_in_code(reference, document, self._project):
                continue
            edit = _respelt_path(document, reference, start.before, relative)
            if edit and not self._leaves_plugin(reference):
                yield reference.path, edit
            else:
                self._leave(f"{code(reference.written)} in {_name(reference.path)} could not be updated.")

    def _references(self) -> Iterator[PathReference]:
        """With the scripts whose folder a hook leaves open, as after `$(git rev-parse --show-toplevel)`."""
        yield from all_path_references(self._project)
        hooks = (hook for facts in self._project.all_facts() for hook in facts.hooks)
        yield from (
            each.script for hook in hooks for each in hook.launches if each.script and each.assumed_root
        )

    def _start_if_affected(self, reference: PathReference) -> _Start | None:
        ends = reference.path, reference.target
        if reference.kind == "glob" or all(self._moved(each) == each for each in ends):
            return None
        if not os.path.lexists(reference.target) or not (folder := _counted_from(reference)):
            return None
        # In a file that lies in the root, only the kind of path tells which of the two it starts from.
        is_rooted = folder == reference.origin.root and reference.kind not in ("link", "import")
        if folder == os.path.dirname(reference.path) and not is_rooted:
            return _Start(folder, os.path.dirname(self._moved(reference.path)))
        return _Start(folder, self._moved(folder))

    def _leaves_plugin(self, reference: PathReference) -> bool:
        """Whoever installs a plugin gets nothing from outside its folder."""
        root, target = reference.origin.root, reference.target
        was_inside = reference.origin.scope == "plugin" and is_inside(target, root)
        holder_stays = is_inside(self._moved(reference.path), self._moved(root))
        return was_inside and holder_stays and not is_inside(self._moved(target), self._moved(root))

    def _mentions(self, old: str, new: str) -> Iterator[tuple[str, Edit]]:
        read = cache(self._project.disk.read)  # a file may mention it many times
        for path, edit in path_mentions(self._project, old, new, with_examples=False):
            references = self._project.facts(path).path_references
            spans = (each.span for each in references if each.kind != "glob" and os.path.lexists(each.target))
            if any(span.start < edit.end and edit.start < span.end for span in spans):
                continue
            text = read(path).text
            before = text[line_start(text, edit.start) : edit.start]
            if before.endswith("**/") or re.search(_AFTER_CD, before):
                self._leave(f"{_name(path)} is not changed where it may mean another {_name(old)}.")
            elif re.fullmatch(_PLAIN_PATH, edit.text):
                yield path, edit
            else:
                self._leave(f"{_name(path)} still mentions {_name(old)}, since the new path needs quotes.")

    def _leave(self, sentence: str) -> None:
        if sentence not in self._left:
            self._left.append(sentence)

    def _names(self) -> Iterator[tuple[str, Edit]]:
        """Some names are made from the path, and a skill's `name` follows its folder."""
        for path, known in list(self._project.known.items()):
            own = [each for each in known.facts.definitions if each.kind in ("agent", "skill", "command")]
            # Names are counted from the root, so they stay when that moves too.
            own = [each for each in own if self._moved(each.origin.root) == each.origin.root]
            if not own or (to := self._moved(path)) == path or not (document := self._document(path)):
                continue
            edits = [*dict.fromkeys(filter(None, map(self._name_after_folder, own)))]
            if not (moved := self._project.loader.load(to, apply_edits(document.text, edits))):
                continue
            yield from ((path, edit) for edit in edits)
            after = {(each.origin.host, each.kind): each for each in facts_of(analyse(moved)).definitions}
            for old in own:
                new = after.get((old.origin.host, old.kind))
                if (
                    new
                    and new.names != old.names
                    and (new.origin.scope == "loose") == (old.origin.scope == "loose")
                ):
                    yield from self._uses(old, new)

    def _name_after_folder(self, definition: Definition) -> Edit | None:
        if definition.kind != "skill" or not definition.is_written or not definition.named_after:
            return None
        if os.path.islink(definition.named_after):  # the name is that of the folder behind the link
            return None
        name = os.path.basename(os.path.dirname(self._moved(definition.path)))
        return Edit(*definition.span, name) if name != definition.names.own and is_valid_name(name) else None

    def _uses(self, old: Definition, new: Definition) -> Iterator[tuple[str, Edit]]:
        for reference, _ in references_to(self._project, [old]):
            if reference.name in new.spellings:
                continue
            name = respelt(reference, old, new)
            if all(map(is_valid_name, re.split("[:/]", name))):
                yield reference.path, Edit(*reference.span, name)
            else:
                self._leave(
                    f"{_name(reference.path)} still names {code(reference.name)}: the new name needs quotes."
                )
        try:
            yield from wildcard_edits(self._project, old, new)
        except Refusal as refusal:
            self._leave(str(refusal))


def _through_links(project: Project, moves: Table[str, str]) -> Iterator[tuple[str, str]]:
    """The same moves for the hosts that reach the old place through a link, by that link if possible."""
    for old, new in moves.items():
        (old_folder, old_name), (new_folder, new_name) = os.path.split(old), os.path.split(new)
        for linked in project.paths_to(old_folder)[1:]:
            nearest = max(project.paths_to(new_folder), key=partial(_shared_steps, linked))
            yield os.path.join(linked, old_name), os.path.join(nearest, new_name)


def _shared_steps(path: str, other: str) -> int:
    return sum(is_inside(path, each) for each in upwards(other))


def _name(path: str) -> str:
    return code(os.path.basename(path))


def _counted_from(reference: PathReference) -> str | None:
    """The folder at which the written path starts. None for one that is absolute or starts with `~`."""
    written = (
        unquote(reference.written)
        if reference.kind == "link"
        else re.sub(r"\\([/ ])", r"\1", reference.written)
    )
    if os.path.isabs(written):
        return None
    for folder in os.path.dirname(reference.path), reference.origin.root, *upwards(reference.target):
        if os.path.normpath(os.path.join(folder, written)) == reference.target:
            return folder
    return None


def _is_in_code(reference: PathReference, document: Document, project: Project) -> bool:
    body = project.facts(reference.path).body
    return reference.kind == "link" and not list(in_prose(document.text, body, {reference.span}))


def _respelt_path(document: Document, reference: PathReference, start: str, path: str) -> Edit | None:
    """In the first spelling that the host reads as that path."""
    path = path.replace(os.sep, "/")
    if reference.written.startswith("./") and not path.startswith("../"):
        path = f"./{path}"
    if (
        reference.kind == "script"
        and "/" not in path
        and not document.text.endswith("/", 0, reference.span.start)
    ):
        path = f"./{path}"  # a bare name would be looked for on PATH
    if reference.written.endswith("/"):
        path += "/"
    if re.fullmatch(_PLAIN_PATH, path):
        return Edit(*reference.span, path)
    if reference.kind == "link":
        return Edit(*reference.span, quote(path))
    target = os.path.normpath(os.path.join(start, path))
    for spelling in path, path.replace(" ", "\\ ") if reference.kind == "import" else f"'{path}'":
        edit = Edit(*reference.span, spelling)
        after = facts_of(analyse(document._replace(text=apply_edits(document.text, [edit]))))
        if any(
            each.target == target and edit.start <= each.span.start <= edit.start + 1
            for each in after.path_references
        ):
            return edit
    return None
