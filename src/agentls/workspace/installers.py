"""Tells whether a file has been installed from elsewhere, or is there to be installed elsewhere."""

import os
import re

from agentls.schema.manifests import listed_paths
from agentls.syntax.fences import find_fences
from agentls.workspace.disk import Disk

_SKILL_LOCKS = ("skills-lock.json", ".agents/.skill-lock.json")
# Each with the folders of which it keeps one in the project, and the first words of its files' names.
_KITS = {
    "Agent OS": (("agent-os", ".agent-os"), ("agent-os",)),
    "BMAD": (("_bmad", ".bmad", "bmad", ".bmad-core"), ("bmad",)),
    "cc-sdd": ((".kiro",), ("kiro",)),
    "GSD": ((".planning",), ("gsd",)),
    "OpenSpec": (("openspec",), ("openspec", "opsx")),
    "Spec Kit": ((".specify",), ("speckit", "sp")),
    "Task Master": ((".taskmaster",), ("taskmaster", "tm")),
    "Trellis": ((".trellis",), ("trellis",)),
}


def installer_of(path: str, root: str, disk: Disk) -> str | None:
    """In words. `path` lies in a host's folder of the project at `root`, as `.claude/skills/NAME/…` does."""
    steps = os.path.relpath(path, root).split(os.sep)
    if len(steps) < 3:
        return None
    host_folder, kind_folder, name, *_ = steps
    skill = steps[-2] if steps[-1] == "SKILL.md" else name
    if kind_folder == "skills" and (lock := _lock_that_lists(skill, root, disk)):
        return f"The tool that keeps `{lock}`"
    for kit, (folders, words) in _KITS.items():
        if re.match(rf"(?i)(?:{'|'.join(words)})(?:[-.]|$)", name) and disk.has_any(root, frozenset(folders)):
            return kit
    if manifest := _manifest_that_lists("/".join(steps[1:]), os.path.join(root, host_folder), disk):
        return f"The tool that keeps `{host_folder}/{manifest}`"
    return None


def has_own_licence(skill: str, text: str, disk: Disk) -> bool:
    """What a project writes for itself is under the project's licence."""
    fenced = find_fences(text)
    if fenced and "\nlicense:" in text[fenced.block.start - 1 : fenced.block.end]:
        return True
    return any(name.startswith("LICENSE") for name in disk.names(os.path.dirname(skill)))


def is_published(path: str, root: str, disk: Disk) -> bool:
    """Whether the npm package at `root` ships the host's folder that the file lies in."""
    listed = listed_paths((disk.manifest(root, "package.json") or {}).get("files"))
    host_folder = os.path.relpath(path, root).split(os.sep)[0]
    return host_folder.startswith(".") and host_folder in listed


def _lock_that_lists(skill: str, root: str, disk: Disk) -> str | None:
    """A skill with a local source is the project's own."""
    for lock in _SKILL_LOCKS:
        skills = (disk.manifest(root, lock) or {}).get("skills")
        for name, entry in skills.items() if isinstance(skills, dict) else ():
            is_listed = skill in (name, name.lower().replace(" ", "-"))  # the second is its folder's name
            if is_listed and isinstance(entry, dict) and entry.get("sourceType") != "local":
                return lock
    return None


def _manifest_that_lists(relative: str, folder: str, disk: Disk) -> str | None:
    """Installers note each file's checksum, to tell later whether the user has changed it."""
    for name in sorted(each for each in disk.names(folder) if each.endswith("manifest.json")):
        files = (disk.manifest(folder, name) or {}).get("files")
        if isinstance(files, dict) and relative in files:
            return name
    return None
