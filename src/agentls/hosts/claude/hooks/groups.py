"""The map from events to hooks, as it is written in frontmatter, settings and plugins."""

import re
from functools import partial

from agentls.hosts.claude.hooks.events import EVENTS, GUARDS, TAKE_IF
from agentls.hosts.claude.hooks.handlers import NOTES, handler
from agentls.hosts.claude.hooks.matchers import matching, selects
from agentls.hosts.claude.hooks.strays import check_strays
from agentls.hosts.claude.tools import TOOLS
from agentls.model.findings import Severity
from agentls.schema.containers import Field, Mistake
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.hook_groups import hook_groups
from agentls.schema.hooks import BEFORE_AND_AFTER, TOOL_NAME, Event, events_record
from agentls.schema.matchers import Matcher
from agentls.schema.shapes import ANYTHING, OneOf, Shape, Text
from agentls.schema.wording import code
from agentls.syntax.rules import parse_rule
from agentls.syntax.tree import Mapping, Scalar, Sequence

_DROPS_HANDLER = Cost("drops this handler")
_DROPS_GROUP = Cost("drops this group")
_DROPS_EVENT = Cost("drops these hooks")
PARTIAL_LOSSES = (_DROPS_HANDLER, _DROPS_GROUP, _DROPS_EVENT)

_OF_A_HANDLER: dict[str, Severity] = {
    "command": "error",
    "if": "error",
    "timeout": "warning",
    "async": "warning",
    "once": "warning",
}
_GROUP_MISTAKES = {
    **NOTES,
    **{
        key: Mistake(
            f"`{key}` belongs inside a handler in the `hooks` list, not next to that list",
            severity=severity,
            code="ignored-key",
        )
        for key, severity in _OF_A_HANDLER.items()
    },
    "matchers": Mistake(instead="matcher", severity="error"),
    "tools": Mistake(instead="matcher", severity="error"),
}
_EXAMPLES = {
    TOOL_NAME: "Edit|Write",
    "the agent's name": "reviewer",
    "the command's name": "deploy",
    "the file's name": ".env|.envrc",
    "the server's name": "docs",
}


def _cost(event: Event, cost: Cost) -> Cost | None:
    """Under a guard event a fault has no cost of its own, so it costs whatever `hooks` does."""
    return None if event.name in GUARDS else cost


def _unless_null(shape: Shape) -> Shape:
    return OneOf(
        shape, choose=lambda node: ANYTHING if isinstance(node, Scalar) and node.value is None else None
    )


def _check_conditions(event: Event, group: Mapping, value: object, context: Context) -> None:
    """A handler runs only where the group's matcher and its own `if` agree."""
    listed, matcher = group.get("hooks"), group.text("matcher") or ""
    handlers = listed.items if isinstance(listed, Sequence) and event.name in TAKE_IF else []
    conditions = [item.get("if") for item in handlers if isinstance(item, Mapping)]
    tools = {node: parse_rule(node.text).name for node in conditions if isinstance(node, Scalar)}
    for node, name in tools.items():
        at, tool = context.within(node, 0, len(name)), TOOLS.resolve(name)
        if not tool or not any(selects(matcher, event, known) for known in TOOLS.tools):
            continue  # reported where it is wrong
        if selects(matcher, event, tool) is False:
            cause = f"the `matcher` above does not match {code(name)}"
            context.report("dead-rule", at, cause, "never runs this hook")
        elif tool == "Edit" and "Write" not in tools.values() and re.search(r"\bWrite\b", matcher):
            cause, advice = (
                "in `if`, a rule for `Edit` does not cover the `Write` tool",
                "Add a second handler whose `if` is `Write(…)`.",
            )
            context.report("dead-rule", at, cause, "skips this hook for `Write`", advice, severity="warning")


def _groups(event: Event) -> Shape:
    doc = (
        "Limits when these hooks run. Write exact names separated by `|`, or a JavaScript regular "
        f"expression. It is compared with {event.subject}."
    )
    matcher = Field(
        Text(language=Matcher(event, matching(event))),
        doc
        if event.subject
        else f"Claude Code ignores the matcher here, because `{event.name}` has nothing to compare it with.",
        default="the hooks run every time",
        example=event.values[0] if event.values else _EXAMPLES.get(event.subject, "*"),
        restricts=True,
    )
    groups = hook_groups(
        event,
        matcher,
        handler(event),
        each_handler=_cost(event, _DROPS_HANDLER),
        each_group=_cost(event, _DROPS_GROUP),
        mistakes=_GROUP_MISTAKES,
        check_group=partial(_check_conditions, event),
    )
    return _unless_null(groups)


_EVENTS = events_record(
    EVENTS,
    _groups,
    cost_of=lambda event: _cost(event, _DROPS_EVENT),
    mistakes={
        "hooks": Mistake("the events go here directly, without a second `hooks`", severity="error"),
        **BEFORE_AND_AFTER,
    },
)
_EVENTS.check = partial(check_strays, homes=_EVENTS.fields)
HOOKS = _unless_null(_EVENTS)
