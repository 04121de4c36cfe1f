"""What the files in a folder have in common."""

import os
from collections.abc import Iterator

from agentls.model.facts import HostFile
from agentls.project.project import Project

_SAMPLE = 50  # files


def _sample_of(project: Project, folder: str) -> list[str]:
    """Enough of its Markdown files to show the folder's habits."""
    names = sorted(name for name in project.disk.names(folder) if name.endswith((".md", ".mdc")))
    return [os.path.join(folder, name) for name in names[:_SAMPLE]]


def files_beside(project: Project, path: str, host: str) -> Iterator[HostFile]:
    """A sample of the file's folder, as the host reads it."""
    for each in project.remembered(_sample_of, os.path.dirname(path)):
        yield from (file for file in project.facts(each).files if file.origin.host == host)


def unknown_keys_in(project: Project, folder: str) -> dict[str, dict[str, str]]:
    """For each key, its values by path."""
    found: dict[str, dict[str, str]] = {}
    for path in _sample_of(project, folder):
        for key, value in project.facts(path).unknown_keys:
            found.setdefault(key, {})[path] = value
    return found
