"""Tells when the model gets what a prompt offers although the host does not load its file."""

import os
import re
from contextlib import suppress

from agentls.hosts import HOSTS
from agentls.model.facts import HostFile, NameKind, Origin
from agentls.project.project import Project
from agentls.schema.wording import code
from agentls.syntax.fences import find_fences
from agentls.workspace.reading import Unreadable

_MOST_PROMPTS = 200
_PATH = r"(?:skills|commands)/[\w./-]{1,200}\.md"
_CALLED_BY_NAME: tuple[NameKind, ...] = ("skill", "command")


def stand_in_for(project: Project, file: HostFile, text: str) -> str | None:
    """In a sentence. For a file that is out of place or has no frontmatter."""
    is_plain = not find_fences(text)
    if file.kind not in _CALLED_BY_NAME or not file.dropped or not (file.is_misplaced or is_plain):
        return None
    if namesake := _namesake(project, file):
        return f"{_shown(namesake, file)} has the same name and does load."
    if is_plain and file.is_misplaced:
        steps = file.path.replace(os.sep, "/")
        for written, prompt in project.remembered(_mentioned_paths, file.origin).items():
            if steps.endswith(f"/{written}"):
                return f"{_shown(prompt, file)} gives its path, so the agent can read it from there."
    return None


def _namesake(project: Project, file: HostFile) -> str | None:
    folder, name = os.path.split(file.path)
    stem = name.rpartition(".")[0].lower()
    wanted = os.path.basename(folder).lower() if stem == "skill" else stem
    naming = HOSTS[file.origin.host].naming()
    for kind in (each for each in _CALLED_BY_NAME if each in naming):
        for each in project.definitions.of(file.origin, kind).by_name.get(wanted, ()):
            if not each.dropped and each.path != file.path:
                return each.path
    return None


def _mentioned_paths(project: Project, origin: Origin) -> dict[str, str]:
    """Those of skills and commands, each with a command that names it. An index alone sends nobody there."""
    mentioned: dict[str, str] = {}
    for prompt in project.sources.files(origin, ("command",))[:_MOST_PROMPTS]:
        with suppress(Unreadable):
            mentioned |= dict.fromkeys(re.findall(_PATH, project.disk.read(prompt).text), prompt)
    return mentioned


def _shown(path: str, file: HostFile) -> str:
    return code(os.path.relpath(path, file.origin.root).replace(os.sep, "/"))
