"""Finds what a rename or a move affects besides plain references: wildcards, and paths within other text."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from agentls.model.facts import Definition, FileFacts, Origin
from agentls.project.project import Project
from agentls.syntax.tree import Edit, Span
from agentls.syntax.wildcards import fits
from agentls.workspace.containment import is_inside
from agentls.workspace.reading import Unreadable

_PATTERN = r"((?:(?!__)[\w.:-])*\*(?:(?!__)[\w.:*-])*)"
_IN_TEXT = {
    "mcp-server": rf"\bmcp__{_PATTERN}",
    "agent": rf"\b(?:Agent|Task)\({_PATTERN}",
    "skill": rf"\bSkill\(/?{_PATTERN}",
    "command": rf"\bSkill\(/?{_PATTERN}",
}
# opencode writes a rule as keys, so its text is not in the file in one piece.
_IN_KEYS = {
    "mcp-server": rf"{_PATTERN}(?:\(|$)",
    "agent": rf"task\({_PATTERN}",
    "skill": rf"skill\({_PATTERN}",
}
# The start of a word, perhaps with `./`, `/`, `~/`, `**/` or a variable for the root.
_ROOT = r"""(?:(?<![\w./~*-])(?:[.~]/|(?<![>}])/)?|(?:\$\w++(?<!HOME)|(?<!HOME)\}|\*\*)\\?["']?/)"""


class Wildcard(NamedTuple):
    path: str
    pattern: str
    span: Span

    def covers(self, name: str) -> bool:
        """opencode's `db*_drop` also covers `db`, since its tools are called `db_drop`."""
        return fits(self.pattern, name) or fits(re.sub(r"(?<=\*)_.*", "", self.pattern), name)


def wildcards_for(project: Project, definition: Definition) -> Iterator[Wildcard]:
    """Those that stand for names of the definition's kind, in files that may see it."""

    def may_see_it(origin: Origin) -> bool:
        is_same_host = origin.host == definition.origin.host
        return is_same_host and definition.origin in project.sources.neighbours(origin, ("",))

    for path, facts, text in _texts(project, may_see_it, lambda facts: facts.has_wildcard):
        for found in re.finditer(_IN_TEXT[definition.kind], text[: facts.body or None]):
            yield Wildcard(path, found[1], Span(*found.span(1)))
        for rule in facts.rules:
            key = re.match(_IN_KEYS.get(definition.kind, "(?!)"), rule.text)
            if key and (start := text.rfind(key[1], 0, rule.span.end)) >= 0:
                yield Wildcard(path, key[1], Span(start, start + len(key[1])))


def path_mentions(
    project: Project, old: str, new: str, *, with_examples: bool = True
) -> Iterator[tuple[str, Edit]]:
    """Mends the moved path where rules, commands and prose spell it out from a project's or skill's root.

    An example is a path in prose that leads nowhere, such as `src/your-file.py`.
    """
    name = os.path.basename(old)
    for path, facts, text in _texts(project, lambda origin: is_inside(old, origin.root)):
        for root in _roots(path, facts, old) if name in text else ():
            if old == root or not is_inside(old, root) or not is_inside(new, root):
                continue
            was, now = (os.path.relpath(each, root).replace(os.sep, "/") for each in (old, new))
            if was not in text:
                continue
            # A name alone could be any word, unless something marks it as a path.
            start = _ROOT if "/" in was else rf"{_ROOT}(?:(?<=/)|(?={re.escape(was)}/))"
            for found in re.finditer(rf"{start}({re.escape(was)})(?![\w-]|\.\w)(?=([\w./-]*))", text):
                is_prose = path.endswith((".md", ".mdc")) and found.start() >= facts.body
                if with_examples or not is_prose or os.path.lexists(old + found[2].rstrip(".")):
                    yield path, _smallest(Edit(*found.span(1), now), was)


def _roots(path: str, facts: FileFacts, moved: str) -> set[str]:
    """A skill also counts from its own folder, unless the project has a file of the same path."""
    roots, folder = {origin.root for origin in facts.origins}, os.path.dirname(path)
    if any(file.kind == "skill" for file in facts.files) and is_inside(moved, folder):
        relative = os.path.relpath(moved, folder)
        if not any(os.path.lexists(os.path.join(root, relative)) for root in roots):
            roots.add(folder)
    return roots


def _smallest(edit: Edit, was: str) -> Edit:
    """Leaves out the folder, if that stays."""
    folder = was[: was.rfind("/") + 1]
    kept = len(folder) if edit.text.startswith(folder) else 0
    return Edit(edit.start + kept, edit.end, edit.text[kept:])


def _texts(
    project: Project, wanted: Callable[[Origin], bool], only: Callable[[FileFacts], bool] = bool
) -> Iterator[tuple[str, FileFacts, str]]:
    """Those of the files from the wanted origins."""
    is_wanted = cache(wanted)
    for path, known in list(project.known.items()):
        if known.document and only(known.facts) and any(is_wanted(file.origin) for file in known.facts.files):
            with suppress(Unreadable):
                yield path, known.facts, project.disk.read(path).text
