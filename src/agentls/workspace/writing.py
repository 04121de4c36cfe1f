"""Writes files whole or not at all, and only where the user said."""

import os
import stat
from contextlib import suppress

from agentls.workspace.containment import is_inside


class Unwritable(Exception):
    """Its text says why."""


def write_atomically(path: str, content: str | bytes, *, inside: str, mode: int | None = None) -> None:
    """Makes folders and follows links, but never out of `inside`. A file keeps its mode by default."""
    try:
        target = os.path.realpath(path)
        if not is_inside(os.path.dirname(target), os.path.realpath(inside)):
            raise Unwritable(f"it leads outside {inside}")
        os.makedirs(os.path.dirname(target), exist_ok=True)
        _replace(target, content.encode() if isinstance(content, str) else content, mode)
    except (OSError, ValueError) as error:
        raise Unwritable(str(getattr(error, "strerror", error)).lower()) from None


def _replace(target: str, content: bytes, mode: int | None) -> None:
    old = _replaceable(target) if os.path.lexists(target) else None
    mode = stat.S_IMODE(old.st_mode) if old and mode is None else mode
    draft = os.path.join(os.path.dirname(target), f".agentls-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if old and hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(draft, old.st_uid, old.st_gid)
            if mode is not None:
                os.chmod(draft, mode)  # before the content, which may be private
            file.write(content)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def _replaceable(target: str) -> os.stat_result:
    status = os.stat(target)
    if not stat.S_ISREG(status.st_mode):
        raise Unwritable("it is not a regular file")
    if not status.st_mode & stat.S_IWUSR:
        raise Unwritable("it is read-only")
    if status.st_nlink > 1:
        raise Unwritable("it has hard links, which replacing it would break")
    return status
