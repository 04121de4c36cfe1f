"""Reads files, and remembers what folders hold."""

import os
import stat
from typing import Any

from agentls import limits


class Unreadable(Exception):
    """Its text says why."""


class TooLarge(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"it is larger than {limits.FILE_BYTES // 2**20} MiB")


def read_text(path: str) -> str:
    """The text as saved, with its BOM and line ends."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise Unreadable("it is not a regular file")
        if status.st_size > limits.FILE_BYTES:
            raise TooLarge
        with open(path, "rb", buffering=0) as file:
            return file.readall().decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"it is not UTF-8 (see line {line}); save it as UTF-8") from None
    except (OSError, ValueError) as error:
        dangling = isinstance(error, FileNotFoundError) and os.path.islink(path)
        reason = "it links to nothing" if dangling else str(getattr(error, "strerror", error)).lower()
        raise Unreadable(reason) from None


def has_bom(path: str) -> bool:
    """Editors hide a BOM from the server, so it is looked up here."""
    try:
        return read_text(path).startswith("\ufeff")
    except Unreadable:
        return False


class Folders:
    """Answers from one listing of each folder. Make a new one to see changes."""

    def __init__(self) -> None:
        self.listings: dict[str, frozenset[str]] = {}
        self._manifests: dict[tuple[str, str], dict[str, Any]] = {}

    def forget(self) -> None:
        self.listings.clear()
        self._manifests.clear()

    def names(self, folder: str) -> frozenset[str]:
        if folder not in self.listings:
            try:
                self.listings[folder] = frozenset(os.listdir(folder))
            except (OSError, ValueError):
                self.listings[folder] = frozenset()
        return self.listings[folder]

    def has(self, folder: str, relative: str) -> bool:
        name, _, rest = relative.partition("/")
        return name in self.names(folder) and (not rest or self.has(os.path.join(folder, name), rest))

    def manifest(self, folder: str, relative: str) -> dict[str, Any] | None:
        """None if there is no such file; empty if it is broken, which its own check reports."""
        if (folder, relative) not in self._manifests:
            if not self.has(folder, relative):
                return None
            self._manifests[folder, relative] = _json_object(os.path.join(folder, relative))
        return self._manifests[folder, relative]


def _json_object(path: str) -> dict[str, Any]:
    import json

    try:
        data = json.loads(read_text(path).removeprefix("\ufeff"))
    except (Unreadable, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
