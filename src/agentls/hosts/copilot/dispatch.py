"""Which hooks Copilot's command-line tool fires for a call."""

from agentls.hosts.copilot.events import EVENTS, RENAMED, matching
from agentls.hosts.copilot.tools import TOOLS
from agentls.schema.dispatch import Call, Dispatch, Hook, Outcome, selects_by

_OWN_NAMES = {pascal: own for own, pascal in RENAMED.items()}


def _condition(hook: Hook, call: Call) -> Outcome | None:
    is_off = hook.file.values.get("disableAllHooks") is True
    return Outcome(False, "Its file has `disableAllHooks`.") if is_off else None


DISPATCH = Dispatch(
    TOOLS,
    EVENTS,
    selects_by(matching),
    _condition,
    fires_on=lambda event, kind: _OWN_NAMES.get(event, event[0].lower() + event[1:]),
)
