"""Lists the files under a folder that a host might read."""

import os
from collections.abc import Iterator

from agentls.workspace.detection import SUFFIXES
from agentls.workspace.loader import Loader


def walk(folder: str, loader: Loader) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        loader.detector.folders.listings[parent] = frozenset(folders + files)
        folders[:] = sorted(set(folders) - {".git", "node_modules"})
        yield from (os.path.join(parent, name) for name in sorted(files) if name.lower().endswith(SUFFIXES))
