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
_PATH = r"(?:agents|skills|commands|rules)/[\w./-]{1,200}\.mdc?"
_INCLUSION = rf"@\{{?\.\w+/({_PATH})"  # the host puts the file's text there


def stand_in_for(project: Project, file: HostFile, text: str) -> str | None:
    """In a sentence. For a file that is out of place or has no frontmatter."""
    is_plain = not find_fences(text)
    is_called = file.kind in ("skill", "command")
    if is_called and (file.is_misplaced or is_plain) and (namesake := _namesake(project, file)):
        return f"{_shown(namesake, file)} has the same name and does load."
    if file.is_misplaced and file.kind != "skill" and (original := _original(project, file, text)):
        return f"{_shown(original, file)} has the same text and does load."
    if sender := _sender(project, file, is_plain=is_plain):
        return f"{_shown(sender, file)} gives its path, so the agent can read it from there."
    return None


def _namesake(project: Project, file: HostFile) -> str | None:
    """Of the same kind, since a command often does no more than call the skill of its name."""
    folder, name = os.path.split(file.path)
    stem = name.rpartition(".")[0].lower()
    wanted = os.path.basename(folder).lower() if stem == "skill" else stem
    kind: NameKind = "skill" if file.kind == "skill" else "command"
    if kind not in HOSTS[file.origin.host].naming():
        return None
    namesakes = project.definitions.of(file.origin, kind).by_name.get(wanted, ())
    return next((each.path for each in namesakes if not each.dropped and each.path != file.path), None)


def _original(project: Project, copy: HostFile, text: str) -> str | None:
    name = os.path.basename(copy.path)
    for path in project.sources.files(copy.origin, (copy.kind,)):
        if path == copy.path or os.path.basename(path) != name:
            continue
        loads = any(each.origin == copy.origin and not each.dropped for each in project.facts(path).files)
        with suppress(Unreadable):
            if loads and project.disk.read(path).text == text:
                return path
    return None


def _sender(project: Project, file: HostFile, *, is_plain: bool) -> str | None:
    """A prompt that gives the file's path."""
    if is_plain and file.kind in ("agent", "rule"):
        ways = [(file.kind, _PATH), ("command", _INCLUSION)]
    elif file.is_misplaced and file.kind in ("skill", "command"):
        kinds = ("instructions", "command", "agent") if is_plain else ("instructions",)
        ways = [(kind, _PATH) for kind in kinds]
    else:
        return None
    steps = file.path.replace(os.sep, "/")
    mentioned = (each for way in ways for each in project.remembered(_mentioned_paths, (file.origin, *way)))
    return next((prompt for written, prompt in mentioned if steps.endswith(f"/{written}")), None)


def _mentioned_paths(project: Project, source: tuple[Origin, str, str]) -> list[tuple[str, str]]:
    """Each with the prompt that it is in."""
    origin, kind, pattern = source
    mentioned = []
    for prompt in project.sources.files(origin, (kind,))[:_MOST_PROMPTS]:
        with suppress(Unreadable):
            text = project.disk.read(prompt).text
            if _sends_on(kind, text):
                mentioned += [(written, prompt) for written in re.findall(pattern, text)]
    return mentioned


def _sends_on(kind: str, text: str) -> bool:
    if kind == "instructions":  # a mere index sends nobody there
        return re.search(r"(?i)\bread (?:the|this) skill", text) is not None
    return kind == "command" or find_fences(text) is not None  # an agent or rule needs that to load


def _shown(path: str, file: HostFile) -> str:
    return code(os.path.relpath(path, file.origin.root).replace(os.sep, "/"))
