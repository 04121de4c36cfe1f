"""Turns paths into documents."""

from collections.abc import Collection
from functools import cache

from agentls.workspace.detection import Detector
from agentls.workspace.disk import read_text
from agentls.workspace.document import Document


class Loader:
    """Remembers what it has seen of the disk. Make a new one after files have changed."""

    def __init__(self, hosts: Collection[str] = ()) -> None:
        self.hosts = hosts
        self.detector = Detector()

    def load(self, path: str, text: str | None = None) -> Document | None:
        """None if no host reads this absolute path. Without `text` it may raise `Unreadable`."""
        content = cache(lambda: read_text(path) if text is None else text)
        readers = self.detector.readers(path, content, self.hosts)
        if not readers:
            return None
        if text is not None:
            return Document(path, text, readers)
        return Document(path, content().removeprefix("\ufeff"), readers, content().startswith("\ufeff"))
