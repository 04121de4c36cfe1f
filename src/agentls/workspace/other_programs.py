"""Tells when a collection is for an agent program that agentls does not know."""

import os
import re

from agentls.syntax.fences import find_fences
from agentls.workspace.disk import Disk
from agentls.workspace.readme import readme_of, tells_how_to_install

# They read agents or skills in the hosts' format, with tools and keys of their own.
_PROGRAMS = {
    "antigravity": "Antigravity",
    "clawdbot": "OpenClaw",
    "codebuddy": "CodeBuddy",
    "hermes": "Hermes",
    "kilocode": "Kilo Code",
    "kiro": "Kiro",
    "oh-my-pi": "Pi",
    "openclaw": "OpenClaw",
    "pi": "Pi",
    "windsurf": "Windsurf",
}
_METADATA = rf"""\nmetadata:[\s{{"']*({"|".join(_PROGRAMS)})["']?:"""


def other_program_for(root: str, text: str, disk: Disk) -> str | None:
    """The one that the file's metadata, a folder above it, its package or its README names."""
    fenced = find_fences(text)
    names = re.findall(_METADATA, text[: fenced.block.end]) if fenced else []
    for folder in disk.up_to_repository(root) if disk.repository(root) else ():
        if not disk.has(folder, ".git"):  # a repository's name may be a clone's whim
            names.append(os.path.basename(folder))
        names += disk.manifest(folder, "package.json") or {}
    if not tells_how_to_install(readme := readme_of(root, disk)):
        names += re.findall(r"~/\.([\w-]+)", readme)  # as in `~/.pi/agent`
    return next((_PROGRAMS[name] for name in names if name in _PROGRAMS), None)
