"""What the files in a folder have in common."""

import os

from agentls.project.project import Project

_SAMPLE = 50  # files


def sample_of(project: Project, folder: str) -> list[str]:
    """Enough of its Markdown files to show the folder's habits."""
    names = sorted(name for name in project.disk.names(folder) if name.endswith((".md", ".mdc")))
    return [os.path.join(folder, name) for name in names[:_SAMPLE]]


def unknown_keys_in(project: Project, folder: str) -> dict[str, dict[str, str]]:
    """For each key, its values by path."""
    found: dict[str, dict[str, str]] = {}
    for path in sample_of(project, folder):
        for key, value in project.facts(path).unknown_keys:
            found.setdefault(key, {})[path] = value
    return found
