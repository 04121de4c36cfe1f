"""The findings that a team has accepted for now."""

import os
import re
from collections import Counter

from agentls.syntax.credentials import without_credentials
from agentls.workspace.containment import is_inside, relative_path
from agentls.workspace.disk import Disk
from agentls.workspace.ignoring import Ignored
from agentls.workspace.reading import Unreadable
from agentls.workspace.writing import write_atomically

FORMAT_VERSION = 1
BASELINE_NAME = "agentls-baseline.json"


class Baseline:
    """Counts each file's findings by a fingerprint that has no line number in it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self._real_folder = os.path.join(os.path.realpath(self.folder), "")
        self.files: dict[str, dict[str, int]] = {}

    def read(self) -> None:
        """May raise `Unreadable`."""
        import json

        if not os.path.isfile(self.path):
            raise Unreadable("there is no such file")
        try:
            with open(self.path, "rb") as file:  # a large collection's outgrows the limit on checked files
                data = json.load(file)
            if data["version"] != FORMAT_VERSION:
                raise Unreadable(f"this release reads only version {FORMAT_VERSION} of the format")
            self.files = {
                path: {fingerprint: int(count) for fingerprint, count in counts.items()}
                for path, counts in data["files"].items()
            }
        except OSError as error:
            raise Unreadable(str(error.strerror).lower()) from None
        except json.JSONDecodeError as error:
            raise Unreadable(f"line {error.lineno} is not valid JSON") from None
        except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError):
            raise Unreadable("it is not a baseline") from None

    def key(self, path: str, real: str) -> str:
        """The same by whichever link a file is reached, unless it lies outside."""
        inside = is_inside(real, self._real_folder)
        key = real[len(self._real_folder) :] if inside else relative_path(path, self.folder)
        return key.replace(os.sep, "/")

    def write(self) -> None:
        """Forgets the files that are gone, and those that Git ignores. May raise `Unwritable`."""
        import json

        files, ignored = {}, Ignored(Disk())
        for key, counts in sorted(self.files.items()):
            path = os.path.normpath(os.path.join(self.folder, key))
            if counts and os.path.lexists(path) and path not in ignored:
                files[key] = _without_credentials(counts)
        text = json.dumps({"version": FORMAT_VERSION, "files": files}, indent=2)
        write_atomically(self.path, text + "\n", inside=self.folder)


def take_accepted(accepted: Counter[str], fingerprint: str, open_fingerprint: str) -> bool:
    """Whether one of a file's entries accepts the finding. That entry is then used up."""
    entry = fingerprint if accepted[fingerprint] else open_fingerprint
    if not entry or accepted[entry] <= 0:
        return False
    accepted[entry] -= 1
    return True


def _without_credentials(counts: dict[str, int]) -> dict[str, int]:
    """The entries of files that were not checked again may be from a release that kept them."""
    cleaned: Counter[str] = Counter()
    for fingerprint, count in counts.items():
        keys, colon, token = fingerprint.partition(": ")
        hidden = keys + colon + without_credentials(token) if colon else without_credentials(keys)
        cleaned[re.sub(r"\*+", "*", hidden)] += count
    return dict(sorted(cleaned.items()))


def nearest_baseline(folder: str, disk: Disk) -> str | None:
    """In the folder or above it, within one repository."""
    holders = (each for each in disk.up_to_repository(folder) if disk.has(each, BASELINE_NAME))
    return next((os.path.join(each, BASELINE_NAME) for each in holders), None)
