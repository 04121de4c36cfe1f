"""Reports globs that fit no file of the project, and further instruction files that do not exist."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, PathReference
from agentls.model.findings import Finding
from agentls.project.checks.missing_files import missing_instructions
from agentls.project.project import Project
from agentls.schema.wording import code
from agentls.syntax.wildcards import alternatives, path_fits
from agentls.workspace.disk import Disk
from agentls.workspace.signs import HOST_FOLDERS

_MOST_ENTRIES = 10_000  # looked at for one glob; after that, nothing is said
_MOST_GLOBS = 100
_SKIPPED = (".git", "node_modules", ".venv")
_BEYOND_US = r"[\\(!]|\[\^|\.\."


def check_globs(project: Project, facts: FileFacts) -> Iterator[Finding]:
    disk = project.disk
    for reference in [each for each in facts.path_references if each.kind == "glob"][:_MOST_GLOBS]:
        if not re.search(_BEYOND_US, reference.written) and not any(
            _fits_a_file(disk, folder, glob)
            for folder in _bases(disk, reference)
            for glob in alternatives(reference.written)
        ):
            cause = f"no file in this project matches {code(reference.written)}"
            hosts = (HOSTS[reference.origin.host].label,)
            reaction = "never applies this pattern until one does"
            yield Finding(reference.span, "information", "unmatched-glob", cause, reaction, hosts=hosts)
    for reference in facts.path_references:
        if reference.kind == "inherited":
            paths = (os.path.join(folder, reference.written) for folder in _bases(disk, reference))
            if all(disk.target(path) == "missing" for path in paths):
                yield _missing(project, reference)


def _missing(project: Project, reference: PathReference) -> Finding:
    finding = missing_instructions(project, reference)
    beside = os.path.join(os.path.dirname(reference.path), reference.written)
    if project.disk.target(beside) == "missing":
        if reference.written in HOST_FOLDERS:
            excuse = "This is another host's file, which may be listed just in case."
            return finding._replace(severity="information", excuse=excuse)
        return finding
    meant = os.path.relpath(beside, reference.origin.root).replace(os.sep, "/")
    return finding._replace(
        advice=f"Paths start at the project's root, not at this file. Write {code(meant)}."
    )


def _bases(disk: Disk, reference: PathReference) -> list[str]:
    """A setting is also looked for further up. Only those have a reaction."""
    root = reference.origin.root
    return list(disk.up_to_repository(root)) if reference.reaction and disk.repository(root) else [root]


def _fits_a_file(disk: Disk, root: str, glob: str) -> bool:
    """In the widest reading: a name alone fits at any depth, and a folder stands for all that it holds."""
    glob = glob.removeprefix("./").rstrip("/")
    glob = glob.lstrip("/") if "/" in glob else f"**/{glob}"
    fixed = list(takewhile(lambda step: not re.search(r"[*?\[{]", step), glob.split("/")))
    if "/".join(fixed) == glob:
        return disk.target(os.path.join(root, *fixed)) != "missing"
    ending = re.split(r"[*?\]/]", glob)[-1].lower()
    pending, count = [fixed], 0
    while pending and count < _MOST_ENTRIES:
        steps = pending.pop(0)
        entries = disk.entries(os.path.join(root, *steps))
        count += len(entries) + 1
        for name, entry in entries.items():
            if name.lower().endswith(ending) and path_fits(glob.lower(), "/".join([*steps, name]).lower()):
                return True
            if entry == "folder" and name not in _SKIPPED:
                pending.append([*steps, name])
    return bool(pending)
