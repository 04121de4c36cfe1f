"""Hooks, as they are written in frontmatter, settings and plugins."""

from agentls.hosts.claude.rules import Rules
from agentls.schema.containers import Field, ListOf, Record, Tagged, Variant
from agentls.schema.findings import Cost
from agentls.schema.hooks import Event, check_seconds, events_record, group_template, grouped
from agentls.schema.language import ShellCommand
from agentls.schema.shapes import Number, Shape, Text

EVENTS = (
    Event("PreToolUse", "Before a tool runs.", "the tool name", exit_two="blocks the call"),
    Event("Stop", "When Claude has finished its answer."),
)
_GUARDS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")
_VARIABLES = {"CLAUDE_PROJECT_DIR": "project", "CLAUDE_PLUGIN_ROOT": "package"}

_SHARED = {
    "if": Field(
        Text(language=Rules("never runs this hook")), "Runs the hook only for calls that match this rule."
    ),
    "timeout": Field(
        Number(positive=True, unit="seconds", check=check_seconds), "How long it may run.", default="600"
    ),
}
_HANDLERS = {
    "command": Variant(
        "Runs a shell command.",
        Record(
            {
                "command": Field(
                    Text(language=ShellCommand(_VARIABLES, "cannot run this hook")),
                    "The command.",
                    required=True,
                ),
                **_SHARED,
            },
            noun="command hook field",
        ),
    ),
    "prompt": Variant(
        "Asks a model.", Record({"prompt": Field(Text(), "The question.", required=True), **_SHARED})
    ),
}


def hooks(guard_cost: Cost) -> Record:
    """A fault under a guard event costs `guard_cost`; elsewhere, only its own handler or group."""

    def groups(event: Event) -> Shape:
        def cost(reaction: str) -> Cost | None:
            return None if event.name in _GUARDS else Cost(reaction)

        handler = Tagged("type", "What kind of handler this is.", _HANDLERS)
        fields = {
            "matcher": Field(Text(), "Which occurrences of the event the handlers run for."),
            "hooks": Field(ListOf(handler, each=cost("drops this handler")), "The handlers.", required=True),
        }
        group = Record(fields, noun="hook group key", templates={"hook": group_template(event)[0]})
        return ListOf(grouped(group), each=cost("drops this group"))

    return events_record(
        EVENTS,
        groups,
        cost_of=lambda event: guard_cost if event.name in _GUARDS else Cost("drops these hooks"),
    )
