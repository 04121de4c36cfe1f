"""The contract between a host and the program that a hook runs: its input, output and exit code."""

from collections.abc import Mapping as Table
from typing import Literal, NamedTuple

from agentls.schema.containers import Field, Record
from agentls.schema.shapes import ANYTHING, Choice, Flag, Text

SPECIFIC = "hookSpecificOutput"
EVENT_NAME = "hookEventName"
ONLY_ONCE = "The model then goes on working, so print it only while the input's `stop_hook_active` is false."
_EXAMPLES: dict[str, dict[str, object]] = {
    "additionalContext": {"additionalContext": "Text for the model"},
    "decision": {"decision": "block", "reason": "Why"},
}


class Effect(NamedTuple):
    """What exit code 2 does on an event."""

    # It `blocks` what was about to happen, `informs` the model, or `notifies` only the user.
    kind: Literal["blocks", "informs", "notifies", "nothing"]
    words: str  # completes "Exit code 2 ___."
    otherwise: str = "carries on"  # what the host does about a hook that objects in vain
    on_any_failure: bool = False  # every other code but 0 does the same

    @property
    def objects(self) -> bool:
        """Whether the host acts on it, by stopping something or by telling the model."""
        return self.kind in ("blocks", "informs")


class Reply(NamedTuple):
    """The keys of the JSON on stdout that have an effect on an event."""

    fields: Table[str, Field] = {}
    specific: Table[str, Field] = {}  # those in `hookSpecificOutput`
    context_resumes: bool = False  # with `additionalContext` the model goes on working, at each stop anew
    stops_too_late: bool = False  # after `"continue": false` the tool still runs

    def example(self, event: str, contract: "Contract", key: str = "") -> dict[str, object]:
        """Output that works: the event's usual one, or one that has this key. Empty if there is none."""
        inner = {name: field.example for name, field in self.specific.items() if field.example is not None}
        outer = {name: field.example for name, field in self.fields.items() if field.example is not None}
        if key and key not in (*inner, *outer):
            if key not in _EXAMPLES:  # the usual one may do the opposite, such as deny a call
                return {}
            if key in self.specific:
                inner, outer = _EXAMPLES[key], {}
            elif key in self.fields:
                inner, outer = {}, _EXAMPLES[key]
        if inner and contract.event_name != "optional":
            inner = {EVENT_NAME: event, **inner}
        return {**outer, **({SPECIFIC: inner} if inner else {})}


class Contract(NamedTuple):
    """What holds for all of a host's events."""

    input: str  # the fields that any event may have, between spaces
    output: Table[str, Field]  # the keys that any event accepts
    variables: tuple[str, ...]  # those that name the project's folder
    shell: Literal["sh", "bash"] = "bash"
    follows_cd: bool = False  # a hook starts in the folder that the model has last changed to
    quotes_variables: bool = False  # the host puts their values into the command, quoted
    plugin_variables: str = r"\w*PLUGIN_(?:ROOT|DATA)"  # a regex for those that a plugin's hook may have
    tool_inputs: Table[str, str] = {}  # the fields of `tool_input`, by tool
    # Fields that people look for in a tool's `tool_response`, by tool: a regex for their names, and advice.
    absent_results: Table[str, tuple[str, str]] = {}
    # Whether `hookEventName` must be there, and must be the event's.
    event_name: Literal["optional", "required", "checked"] = "optional"
    # What makes the host throw away the whole output. An unknown key implies a bad value.
    discards_on: Literal["nothing", "a bad value", "an unknown key"] = "nothing"
    # Where exit code 2 needs a message to count. With `optional` it counts, and the message is stderr.
    reason: Literal["optional", "stderr", "stdout or stderr", "unused"] = "optional"
    unheard_events: tuple[str, ...] = ()  # those on which nobody gets plain text after exit code 0
    reads_json_on_stderr: bool = False
    reads_json_after_failure: bool = True
    blocks_if_not_started: bool = False  # the shell's exit code for a missing script blocks too
    has_other_runners: bool = False  # another program runs the same hooks, and may send further fields


def blocks(what: str, otherwise: str) -> Effect:
    return Effect("blocks", what, otherwise)


def decision(*values: str, example: str | None = None) -> Field:
    return Field(Choice(dict.fromkeys(values, "")), "What the hook has decided.", example=example)


def text(doc: str, example: str | None = None) -> Field:
    return Field(Text(), doc, example=example)


def accepted(names: str) -> dict[str, Field]:
    """Keys whose values are not checked."""
    return dict.fromkeys(names.split(), Field(ANYTHING, ""))


RUNS_CALL = "lets the call run"
SENDS_PROMPT = "sends the prompt"
LETS_STOP = "lets the model stop"
TELLS_NOTHING = "tells the model nothing"
NO_EFFECT = Effect("nothing", "has no effect")

# The hosts took these over from Claude Code.
COMMON_OUTPUT = {
    "continue": Field(Flag(), "With `false`, the agent stops working and waits for the user."),
    "stopReason": text("Shown to the user when `continue` is `false`."),
    "suppressOutput": Field(Flag(), "Hides what the hook prints from the transcript."),
    "systemMessage": text("A message that is shown to the user."),
}
CONTEXT = {"additionalContext": text("Text that is given to the model.")}
ADDS_CONTEXT = {"additionalContext": text("Text that is given to the model.", "Text for the model")}
REASON = text("The reason for the hook's decision.", "Why")
PERMISSION = {
    "permissionDecision": decision("allow", "deny", "ask", example="deny"),
    "permissionDecisionReason": REASON,
    **accepted("updatedInput"),
}
PERMISSION_ANSWER = {
    "decision": Field(
        Record(
            {
                "behavior": decision("allow", "deny")._replace(required=True),
                **accepted("message interrupt updatedInput updatedPermissions"),
            }
        ),
        "Answers the request for permission, so that the user is not asked.",
        example={"behavior": "deny", "message": "Why"},
    )
}
