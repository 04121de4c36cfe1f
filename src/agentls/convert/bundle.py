"""The files that come with a skill."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from agentls.convert.conversion import Conversion, Copy
from agentls.convert.source import Source
from agentls.portable.terms import Note
from agentls.workspace.containment import is_inside
from agentls.workspace.ignoring import Ignored
from agentls.workspace.reading import Unreadable, read_text
from agentls.workspace.signs import HOST_FOLDERS

_SKIPPED = {".git", "node_modules", "__pycache__", ".venv"}
_DOTENV = r"\.env(?:\.(?!example|sample|template).*)?"


def with_bundle(conversion: Conversion, source: Source, ignored: Ignored, output: str) -> Conversion:
    """Adds all that lies beside the skill's file. A link within its folder becomes a file."""
    path, placement = source.analysis.document.path, source.verdict.placement
    folder, own = os.path.realpath(os.path.dirname(path)), os.path.basename(path)
    is_shared = os.path.join(folder, own) not in ignored
    sidecars = placement.host.portable().forms["skill"].sidecars
    files, notes = dict(conversion.files), list(conversion.notes)
    written_to = os.path.dirname(next(iter(files)))
    for relative, outcome in _walk(folder, os.path.realpath(output), ignored if is_shared else None):
        if isinstance(outcome, str):
            notes.append(Note((relative,), "lost", outcome))
        elif relative != own:
            files[f"{written_to}/{relative}"] = outcome
            with suppress(Unreadable):
                if relative in sidecars and re.search(sidecars[relative], read_text(outcome.source)):
                    reason = f"It limits the skill, and only {placement.host.title} reads it."
                    notes.append(Note((relative,), "lost", reason, widens=True))
    return conversion._replace(files=files, notes=notes)


def _walk(folder: str, output: str, ignored: Ignored | None) -> Iterator[tuple[str, Copy | str]]:
    """Each file, or the reason why it is left behind."""
    pending = [""]
    while pending:
        relative = pending.pop()
        path = os.path.normpath(os.path.join(folder, relative))
        real, name = os.path.realpath(path), os.path.basename(relative)
        try:
            # Beside a skill's file, a host's folder belongs to a project or makes the skill a plugin.
            if name in _SKIPPED or relative in HOST_FOLDERS:
                yield relative, "A file or folder of this name is never part of a skill."
            elif relative and real == output:
                yield relative, "It is the output folder."
            elif not is_inside(real, folder):
                yield relative, "It links to something outside the skill's folder."
            elif re.fullmatch(_DOTENV, name) and os.path.isfile(path):
                yield relative, "A file of this name usually holds secrets."
            elif relative and ignored and real in ignored:
                yield relative, "Git ignores it, so it may be private."
            elif os.path.isfile(path):
                with open(path, "rb"):
                    yield relative, Copy(path, os.stat(path).st_mode & 0o777 | 0o200)
            elif os.path.islink(path):
                yield relative, "It links to something that is not a file."
            elif not os.path.isdir(path):
                yield relative, "It is neither a file nor a folder."
            else:
                pending += [
                    f"{relative}/{each}".lstrip("/") for each in sorted(os.listdir(path), reverse=True)
                ]
        except OSError as error:
            yield relative or ".", f"It cannot be read: {str(error.strerror).lower()}."
