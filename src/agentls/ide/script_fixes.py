"""The fixes that change a script on the disk rather than the text that names it."""

import os
import stat
from collections.abc import Collection

from agentls.model.facts import FileFacts, PathReference
from agentls.model.findings import Finding
from agentls.syntax.script_names import has_script_suffix
from agentls.workspace.containment import is_inside
from agentls.workspace.writing import Unwritable, write_atomically

_INTERPRETERS = {
    "": "bash",
    ".bash": "bash",
    ".cjs": "node",
    ".js": "node",
    ".mjs": "node",
    ".py": "python3",
    ".rb": "ruby",
    ".sh": "bash",
    ".zsh": "zsh",
}


def script_of(facts: FileFacts, finding: Finding, folders: Collection[str]) -> PathReference | None:
    """The script that the finding says is missing or not executable, if it lies in the workspace."""
    if finding.code not in ("missing-file", "not-executable"):
        return None
    for reference in facts.path_references:
        is_run = reference.kind == "script" or (
            reference.kind == "file" and has_script_suffix(reference.target)
        )
        if reference.span == finding.span and is_run and _folder_around(reference.target, folders):
            return reference
    return None


def create(script: str, folders: Collection[str]) -> None:
    """May raise `Unwritable`."""
    if os.path.lexists(script):
        raise Unwritable("it exists")
    interpreter = _INTERPRETERS.get(os.path.splitext(script)[1])
    text = f"#!/usr/bin/env {interpreter}\n" if interpreter else ""
    write_atomically(script, text, inside=_folder_around(script, folders))
    make_executable(script)


def make_executable(script: str) -> None:
    """For those who may read it. May raise `Unwritable`."""
    try:
        mode = stat.S_IMODE(os.stat(script).st_mode)
        os.chmod(script, mode | (mode & 0o444) >> 2)
    except OSError as error:
        raise Unwritable(str(error.strerror).lower()) from None


def _folder_around(path: str, folders: Collection[str]) -> str:
    real = os.path.realpath(path)
    return next((folder for folder in folders if is_inside(real, os.path.realpath(folder))), "")
