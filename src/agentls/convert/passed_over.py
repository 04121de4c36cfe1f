"""Leaves out a file that the target has no use for, since another one takes its place."""

import os

from agentls.convert.conversion import Conversion
from agentls.convert.destination import Destination
from agentls.portable.terms import Note
from agentls.schema.wording import code
from agentls.workspace.detection import Detector


def without_passed_over(conversion: Conversion, destination: Destination, detector: Detector) -> Conversion:
    host, additions, notes = destination.host, dict(conversion.additions), list(conversion.notes)
    for kind in conversion.additions:
        relative = destination.file_of(kind)
        for placement in detector.placements(destination.path(relative), lambda: "", [host.name]):
            if placement.unread:
                del additions[kind]
                reason = f"{code(relative)} is not written, since {host.title} would not read it."
                notes.append(Note(("(result)",), "approximated", f"{reason} {placement.unread}"))
    return conversion._replace(additions=additions, notes=notes)


def unless_shared(skill: Conversion, destination: Destination, detector: Detector) -> Conversion:
    """A copy of a skill that the target finds in the folder for all hosts would only be listed twice."""
    if not skill.files or os.path.exists(destination.path(copy := next(iter(skill.files)))):
        return skill
    shared = f".agents/skills/{copy.split('/')[-2]}/SKILL.md"
    path, host = destination.path(shared), destination.host
    readers = detector.placements(path, lambda: "", [host.name]) if os.path.exists(path) else []
    if not any(each.scope != "loose" and not each.unread for each in readers):
        return skill
    return Conversion([Note(("(result)",), "kept", f"{host.title} already reads {code(shared)}.")])
