"""The events that Copilot runs hooks for, and how it compares their matchers."""

from agentls.hosts.copilot.tools import TOOLS
from agentls.schema.hooks import TOOL_NAME, Event
from agentls.schema.matchers import Matching
from agentls.schema.tools import Toolbox
from agentls.syntax.regex import regex_error, regex_finds

_CALL = "`toolName`, `toolArgs`"
_NOTIFICATIONS = (
    "shell_completed",
    "shell_detached_completed",
    "agent_completed",
    "agent_idle",
    "permission_prompt",
    "elicitation_dialog",
)

_OWN = (
    Event("sessionStart", "When a session starts or is resumed.", stdin="`source`, `initialPrompt`"),
    Event("sessionEnd", "When a session ends.", stdin="`reason`"),
    Event("userPromptSubmitted", "When the user sends a prompt.", stdin="`prompt`"),
    Event(
        "userPromptTransformed",
        "When a prompt has been prepared for the model. A hook can rewrite it.",
        stdin="`prompt`, `transformedPrompt`",
    ),
    Event(
        "preToolUse",
        "Before a tool runs.",
        TOOL_NAME,
        stdin=_CALL,
        exit_two="denies the call, like any failure",
    ),
    Event("preMcpToolCall", "Before a call goes to an MCP server.", "the MCP tool"),
    Event("postToolUse", "After a tool has succeeded.", TOOL_NAME, stdin=f"{_CALL}, `toolResult`"),
    Event(
        "postToolUseFailure",
        "After a tool has failed.",
        stdin=f"{_CALL}, `error`",
        exit_two="gives stdout to the model",
    ),
    Event(
        "permissionRequest", "Before a call's permission is decided.", TOOL_NAME, exit_two="denies the call"
    ),
    Event("agentStop", "When the agent has finished its turn.", stdin="`stopReason`, `stop_hook_active`"),
    Event("subagentStart", "Before a subagent runs.", "the agent's name", names="agent", stdin="`agentName`"),
    Event("subagentStop", "When a subagent has finished.", stdin="`agentName`, `response`, `stopReason`"),
    Event(
        "preCompact",
        "Before the history is summarised.",
        "the trigger",
        ("manual", "auto"),
        stdin="`trigger`",
    ),
    Event("errorOccurred", "When an error occurs.", stdin="`error`, `errorContext`, `recoverable`"),
    Event(
        "notification",
        "When the CLI notifies the user.",
        "the type of notification",
        _NOTIFICATIONS,
        stdin="`notification_type`, `message`",
    ),
)
RENAMED = {"userPromptSubmitted": "UserPromptSubmit", "agentStop": "Stop"}


def _in_pascal_case(event: Event) -> Event:
    return event._replace(
        name=RENAMED.get(event.name, event.name[0].upper() + event.name[1:]),
        fires=f"{event.fires} It is `{event.name}` as VS Code and Claude Code spell it.",
        stdin="the same fields under Claude Code's names, in snake_case",
    )


EVENTS = (*_OWN, *(_in_pascal_case(event) for event in _OWN if event.name != "userPromptTransformed"))

_NATIVE = Matching(
    "It is a regular expression that must match the whole value. VS Code ignores it.",
    lambda matcher, subjects: regex_finds(f"^(?:{matcher})$", subjects),
    everything=(),
    error=lambda matcher: regex_error(matcher) if matcher else "it is empty",
    tools=Toolbox(TOOLS.tools, foreign=TOOLS.aliases),
    severity="warning",
)
_AS_CLAUDE = _NATIVE._replace(everything=("*", "**"), tools=TOOLS)


def matching(event: Event) -> Matching:
    return _AS_CLAUDE if event.name[0].isupper() else _NATIVE
