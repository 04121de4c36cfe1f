"""Tells from a repository's README whom it offers its agents and skills to."""

import os
import re
from contextlib import suppress
from functools import lru_cache

from agentls.workspace.disk import Disk
from agentls.workspace.reading import Unreadable
from agentls.workspace.signs import HOST_FOLDERS

_BUILD_FILES = frozenset(
    {"Cargo.toml", "composer.json", "go.mod", "package.json", "pom.xml", "pyproject.toml"}
)
_FOLDERS = "|".join(re.escape(name) for name in sorted({*HOST_FOLDERS, ".agents"} - {".github", ".vscode"}))
_INSTALLING = (
    rf"(?<!\w)(?:{_FOLDERS})/|\.config/opencode|\.github/(?:agents|skills)"
    r"|\b(?:skills?|plugins?|extensions?) (?:add|install|marketplace)|add-skill"
)


def is_part_of_a_program(root: str, disk: Disk) -> bool:
    """Whether a collection lies in a software project that tells nobody to give it to a host."""
    folders = list(disk.up_to_repository(root)) if disk.repository(root) else []
    if not any(disk.has_any(folder, _BUILD_FILES) for folder in folders):
        return False
    text = readme_of(root, disk) or readme_of(root, disk, "AGENTS.md")
    is_whole_repository = len(folders) == 1  # without a README, that is someone's own configuration
    return not tells_how_to_install(text) and (bool(text) or not is_whole_repository)


@lru_cache(8)  # the search is slow, and each file of a collection asks about the same text
def tells_how_to_install(readme: str) -> bool:
    """In one of the hosts."""
    return re.search(_INSTALLING, readme) is not None


def readme_of(folder: str, disk: Disk, name: str = "README.md") -> str:
    """Its own, and those above it in the repository."""
    text = ""
    for each in disk.up_to_repository(folder) if disk.repository(folder) else [folder]:
        with suppress(Unreadable):
            text += disk.read(os.path.join(each, name)).text if disk.has(each, name) else ""
    return text
