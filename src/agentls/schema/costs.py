"""What a fault costs."""

from typing import Final, Literal, NamedTuple

from agentls.model.findings import Severity

DROPPED: Final = object()


class Cost(NamedTuple):
    """What the host does about a fault in one part of a file."""

    reaction: str  # completes "…, so Claude Code ___."
    loses: Literal["nothing", "value", "file"] = "value"
    leaves: object = DROPPED  # what the host uses in place of a lost value
    severity: Severity = "error"
    stops_host: bool = False  # more than the file is lost


IGNORES_FIELD = Cost("ignores this field")
NEEDLESS_FIELD = IGNORES_FIELD._replace(severity="information")  # it asks for what holds anyway
IGNORES_ITEM = Cost("ignores this item")
