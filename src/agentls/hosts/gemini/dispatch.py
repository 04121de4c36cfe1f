"""Which hooks Gemini CLI fires for a call."""

from agentls.hosts.gemini.events import EVENTS, matching
from agentls.hosts.gemini.tools import TOOLS
from agentls.schema.dispatch import Call, Dispatch, Hook, Outcome, selects_by


def _condition(hook: Hook, call: Call) -> Outcome | None:
    match call.settings.get("hooksConfig"):
        case {"enabled": False}:
            return Outcome(False, "`hooksConfig.enabled` is false.")
        case {"disabled": [*names]} if (hook.handler.text("name") or hook.handler.text("command")) in names:
            return Outcome(False, "`hooksConfig.disabled` lists it.")
    return None


DISPATCH = Dispatch(TOOLS, EVENTS, selects_by(matching), _condition, identity=("name", "command"))
