"""Recognises files that have the name of a host's file, but serve something else."""

import os
import re
from collections.abc import Callable

from agentls.hosts import DEFAULT
from agentls.workspace.disk import Disk
from agentls.workspace.signs import Signs


def is_namesake(path: str, text: Callable[[], str], disk: Disk, signs: Signs) -> bool:
    folder, name = os.path.split(path)
    if name == ".mcp.json":
        return DEFAULT.name not in signs.hosts_around(folder) and _is_for_visual_studio(folder, text, disk)
    return name == "opencode.json" and _is_theme(folder, text, disk)


def _is_for_visual_studio(folder: str, text: Callable[[], str], disk: Disk) -> bool:
    """It reads a `.mcp.json` beside a solution, with `servers` in place of `mcpServers`."""
    has_solution = any(each.endswith((".sln", ".slnx")) for each in disk.names(folder))
    return has_solution and '"servers"' in text() and '"mcpServers"' not in text()


def _is_theme(folder: str, text: Callable[[], str], disk: Disk) -> bool:
    """opencode's own colour theme is called `opencode`. Nobody starts the host in a folder of themes."""
    is_among_themes = "theme" in folder and not disk.has(folder, ".git")
    return is_among_themes and re.search(r'"\$schema"\s*:\s*"[^"]*theme\.json"', text()) is not None
