"""The outcome of reading a file's syntax."""

from typing import NamedTuple

from agentls.syntax.tree import Node, Span


class Trees(NamedTuple):
    meant: Node  # what the author wrote, recovered from any fault; diagnostics come from this
    loaded: Node  # what the host got; the same object unless the syntax cost something
    anchor: Span  # where a fault of the whole file is shown
    refusal: str | None = None  # why the file is already lost
