"""Recognises fixtures, translations, archives and other tools' copies, which no host loads where they lie."""

import os
import re

from agentls.schema.host import Placement
from agentls.workspace.disk import upwards
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable
from agentls.workspace.readme import is_part_of_a_program
from agentls.workspace.signs import HOST_FOLDERS

_LANGUAGE = (
    "(?:ar|bg|bn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|ms|nb|nl|no|pl|pt|ro|ru|sv|th|tr|uk|ur|vi"
    "|zh|cn|tw)(?:[-_][a-z]{2,4})?"
)
_FIXTURES = r"(?:(?:tests?|__tests__)/)?(?:(?:[\w-]+[-_])?fixtures|__fixtures__|test[-_]?data)|tests?/fixture"
# A suite such as `tests/e2e` may have real files of its own, and a plugin may be called `test`.
_NO_TEST_CASE = r"(?:e2e|integration|unit)/\.|(?:agents|commands|hooks|skills)/"
_TEST_CASES = rf"(?:tests?|__tests__|evals?)(?=/(?!{_NO_TEST_CASE})[^./][^/]*/)"
_TRANSLATIONS = rf"docs?/(?:(?:i18n|locales?|translations?)/)?{_LANGUAGE}"
_PAGES = r"docs?(?=/(?:agents|commands)/)"  # about them
_OF_OTHER_PEOPLE = r"(?:vendor(?:ed)?|third[-_]?party|references?)(?=/[^./][^/]*/)"  # each in its own folder
_ARCHIVES = rf"[._]?(?:archive[ds]?|backups)|[._]backup|{_PAGES}|{_OF_OTHER_PEOPLE}|{_TEST_CASES}"
# Hosts read these, or people install from them.
_SOURCES = (".agents", ".devcontainer", ".dotfiles")
_KNOWN = "|".join(map(re.escape, sorted({*HOST_FOLDERS, *_SOURCES})))
_OF_ANOTHER_TOOL = rf"(?!(?:{_KNOWN})/)\.[^/]+"
_COPIES = (
    rf"(?i)/(?:{_FIXTURES}|{_TRANSLATIONS}|(?P<archive>{_ARCHIVES})|(?P<hidden>{_OF_ANOTHER_TOOL}))(?=/)"
)
_COLLECTION = re.compile(r"(?:/[^./][^/]*)*?/(?:agents|commands|skills)(?=/)")


def folder_of_copies(path: str, top: str, loader: Loader) -> str | None:
    """The folder below `top` that the file is a mere copy in, if any."""
    top = top.removesuffix(os.sep)
    below = path[len(top) :].replace(os.sep, "/")
    if not (found := re.search(_COPIES, below) or _of_a_program(below, top, loader)):
        return None
    folder = path[: len(top) + found.end()]
    configuration = loader.configuration(os.path.dirname(path))
    if configuration.exclude.takes_back(path):
        return None
    if any(assignment.paths.match(path) for assignment in configuration.assignments):
        return None
    if len(loader.disk.repository(os.path.dirname(path)) or "") >= len(folder):  # such as a worktree
        return None
    if not os.path.exists(path):  # a link that leads nowhere
        return folder if HOST_FOLDERS.isdisjoint(folder[len(top) :].split(os.sep)) else None
    try:
        document = loader.describe(path, lambda: loader.disk.read(path).text)
    except Unreadable:
        return folder
    if found.re is _COLLECTION:
        is_guess = document and all(
            each.scope == "loose" and not each.pattern for each in document.placements
        )
        return folder if is_guess and not loader.hosts and not configuration.hosts else None
    if not document or any(_is_loaded(each, folder, loader) for each in document.placements):
        return None
    is_instructions = any(each.is_instructions for each in document.placements)
    if found["archive"] and (is_instructions or loader.disk.has(folder, "SKILL.md")):
        return None  # a package or a skill of that name
    if found["hidden"] and any(_may_be_source(each, folder, loader) for each in document.placements):
        return None
    return folder


def _of_a_program(below: str, top: str, loader: Loader) -> re.Match[str] | None:
    """A program may have agents or skills of its own, which it reads in its own way."""
    if not (found := _COLLECTION.match(below)):
        return None
    root = os.path.dirname(os.path.normpath(top + found[0]))
    is_named = root == top and loader.disk.repository(root) != top
    return found if not is_named and is_part_of_a_program(root, loader.disk) else None


def _may_be_source(placement: Placement, folder: str, loader: Loader) -> bool:
    """A hidden folder may also hold a marketplace of its own, or files that settings point to."""
    if placement.scope == "loose":
        return True
    marketplace = placement.host.plugins.marketplace if placement.host.plugins else None
    inside = (above for above in upwards(placement.root) if len(above) >= len(folder))
    return marketplace is not None and any(loader.disk.has(above, marketplace.path) for above in inside)


def _is_loaded(placement: Placement, folder: str, loader: Loader) -> bool:
    """Whether a project, plugin or marketplace further up leads to the file, as to a skill `fixtures`."""
    if placement.scope == "loose":
        return os.path.basename(os.path.dirname(folder)) in ("agents", "commands", "skills")
    if len(placement.root) < len(folder):
        return True
    marketplace = placement.host.plugins.marketplace if placement.host.plugins else None
    if placement.scope != "plugin" or not marketplace:
        return False
    for above in upwards(os.path.dirname(folder)):
        members = marketplace.members(loader.disk.manifest(above, marketplace.path) or {})
        if any(os.path.normpath(os.path.join(above, member)) == placement.root for member in members):
            return True
    return False
