"""Reports the links of a Markdown body that lead nowhere."""

import os
import re
from collections.abc import Callable, Iterator

from agentls.analysis.placement import is_put_aside
from agentls.model.facts import PathReference
from agentls.model.findings import Finding, Fix
from agentls.project.checks.missing_files import (
    NOT_IN_GIT,
    is_in_absent_submodule,
    is_private_or_built,
    missing_file,
)
from agentls.project.project import Project
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.markdown import in_prose, outside_samples
from agentls.syntax.tree import Edit
from agentls.workspace.containment import is_inside

# Examples such as `[title](url)` are not meant to lead anywhere.
_PATH = r"^\.\.?/|/$|\.[A-Za-z]\w*$"
_STAND_IN = (
    r"(?:^|/)path/to/|^www\.|(?<![A-Za-z])(?:N{3,}|X{3,}|Y{3,}|Z{3,})(?![a-z])|\.\.\.|…"
    r"|(?:^|/)(?:your|foo|slug)[-_./]"
    r"|(?:^|/)(?:file|filename|link|name|title|image|img|screenshot|[\w-]+-(?:name|title))\.\w+$"
)
_MOST_FOLDERS = 20


def check_links(
    project: Project, missing: list[PathReference], text: Callable[[], str], body: int
) -> Iterator[Finding]:
    """`missing` are those whose targets are not there. Samples and code may hold any link."""
    if dead := [link for link in missing if _is_dead_link(project, link)]:
        source, spans = text(), {link.span for link in dead}
        prose = set(outside_samples(source, body, in_prose(source, body, spans)))
        yield from (_dead_link(project, link) for link in dead if link.span in prose)


def _is_dead_link(project: Project, link: PathReference) -> bool:
    """An agent also finds a path that starts at the root of the plugin, project or repository."""
    if not re.search(_PATH, link.written) or re.search(_STAND_IN, link.written):
        return False
    if is_in_absent_submodule(project, link):
        return False
    roots = {link.origin.root, project.sources.top(link.origin) or link.origin.root}
    roots.add(os.path.dirname(os.path.realpath(link.path)))  # where it was written, if it is linked here
    targets = (os.path.normpath(os.path.join(root, link.written)) for root in roots)
    return all(project.disk.target(target) == "missing" for target in targets)


def _dead_link(project: Project, link: PathReference) -> Finding:
    finding = missing_file(project, link, "warning")
    if meant := _found_nearby(project, link):
        edit = Edit(*link.span, meant)
        fix = Fix(f"Change to {code(meant)}", lambda editor: [edit], editor_only=True)
        finding = finding._replace(advice=did_you_mean(meant), fixes=(fix,))
    excuse = _excuse_for_link(project, link, is_nearby=bool(meant))
    return finding._replace(severity="information", excuse=excuse) if excuse else finding


def _found_nearby(project: Project, link: PathReference) -> str | None:
    """The path to write, if the link has too few or too many `../`, or lacks one folder."""
    disk, folder = project.disk, os.path.dirname(link.path)
    rest = re.sub(r"^(?:\.\.?/)+", "", link.written)
    if link.written.startswith("../"):
        bases = [*disk.up_to_repository(folder)] if disk.repository(folder) else []
    else:
        bases = project.remembered(_first_subfolders, folder)
    found = [os.path.join(base, rest) for base in bases if disk.has(base, rest)]
    if len(found) != 1 or os.path.normpath(found[0]) == link.path:
        return None
    meant = os.path.relpath(found[0], folder).replace(os.sep, "/")
    return meant if re.fullmatch(r"[\w./-]+", meant) else None


def _excuse_for_link(project: Project, link: PathReference, *, is_nearby: bool) -> str:
    if is_put_aside(link.path, link.origin.root):
        return "This file lies in a folder of templates or of things put aside."
    if is_nearby:
        return ""
    repository = project.disk.repository(os.path.dirname(link.path))
    if repository and not is_inside(link.target, repository):
        return "The link leaves the repository, so it may work elsewhere."
    return NOT_IN_GIT if is_private_or_built(project, link) else ""


def _first_subfolders(project: Project, folder: str) -> list[str]:
    names = sorted(name for name, entry in project.disk.entries(folder).items() if entry == "folder")
    return [os.path.join(folder, name) for name in names[:_MOST_FOLDERS]]
