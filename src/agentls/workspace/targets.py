"""Looks at the files and folders that references name."""

import os
import stat
from typing import Literal

from agentls.workspace.disk import Folders

Target = Literal["missing", "folder", "file", "program"]
Stamp = tuple[int, ...]


def target(path: str) -> Target:
    mode = (stamp(path) or [0])[0]
    if not mode or stat.S_ISDIR(mode):
        return "folder" if mode else "missing"
    # Windows has no such bit, and runs a script by its suffix or through a shell.
    return "program" if mode & 0o111 or os.name == "nt" else "file"


def stamp(path: str) -> Stamp:
    """Differs after any change to the file. Empty if there is none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns


def contents(folder: str) -> list[str]:
    """What a folder holds, with a slash after each folder."""
    names = sorted(Folders().names(folder) - {".git"})
    return [name + "/" * os.path.isdir(os.path.join(folder, name)) for name in names]
