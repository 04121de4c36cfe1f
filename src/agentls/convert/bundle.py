"""The files that come with a skill."""

import os
import stat
from collections.abc import Iterator
from typing import NamedTuple

from agentls.hosts import HOSTS
from agentls.schema.host import Host
from agentls.schema.portable import Notes
from agentls.workspace.writing import is_inside

# Neither these nor the hosts' own folders, where a skill at a project's root would find converted files.
_SKIPPED = {".git", "node_modules", "__pycache__", ".venv"}
_SKIPPED |= {marker.partition("/")[0] for host in HOSTS.values() for marker in host.markers}


class File(NamedTuple):
    content: bytes
    executable: bool = False


def bundled(skill: str, destination: str, target: Host, notes: Notes) -> dict[str, File]:
    """All that lies beside the skill's file. Links are copied as files, if they stay in its folder."""
    folder = os.path.realpath(os.path.dirname(skill))
    files = {}
    for relative in _walk(folder, "", notes):
        path = os.path.join(folder, relative)
        if target.package and relative == target.package.manifest:
            notes.at(relative).lose(f"{target.title} would load the skill's folder as a package.")
        elif relative != os.path.basename(skill):
            try:
                with open(path, "rb") as file:
                    files[f"{destination}/{relative}"] = File(
                        file.read(), bool(os.stat(path).st_mode & stat.S_IXUSR)
                    )
            except OSError as error:
                notes.at(relative).lose(f"It cannot be read: {str(error.strerror).lower()}.")
    return files


def _walk(folder: str, prefix: str, notes: Notes) -> Iterator[str]:
    parent = os.path.join(folder, prefix)
    for name in sorted(os.listdir(parent)):
        path, here = os.path.join(parent, name), notes.at(prefix + name)
        if name in _SKIPPED:
            here.lose("A folder of this name is never part of a skill.")
        elif not is_inside(os.path.realpath(path), folder):
            here.lose("It links to something outside the skill's folder.")
        elif os.path.isfile(path):
            yield prefix + name
        elif os.path.isdir(path) and not os.path.islink(path) and os.access(path, os.R_OK):
            yield from _walk(folder, f"{prefix}{name}/", notes)
        else:
            here.lose("It is neither a file nor a folder that can be entered.")
