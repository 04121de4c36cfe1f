"""`settings.json`. Most shapes are derived; their docs are in `settings.txt`."""

import os
from typing import Any

from agentls.hosts.gemini.events import EVENTS, matching
from agentls.hosts.gemini.mcp import settings_servers
from agentls.model.findings import Severity
from agentls.schema.coercions import quoted_flag
from agentls.schema.commands import HookCommand
from agentls.schema.containers import Field, MapOf, Mistake, Record, Tagged, Unknown, Variant
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.derived import LEFT_ALONE, Derived
from agentls.schema.formats import Json
from agentls.schema.hook_groups import hook_groups
from agentls.schema.hooks import Event, events_record
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.matchers import Matcher
from agentls.schema.meanings import Meaning
from agentls.schema.shapes import ANYTHING, Choice, Flag, Number, Refused, Shape, Text
from agentls.schema.timeouts import check_milliseconds
from agentls.schema.values import setting
from agentls.syntax.dialect import core_scalar
from agentls.syntax.tree import Node

# A value of the wrong type is reported at start-up and then used as it is.
_WARNS = Cost("warns of invalid settings at every start", "nothing")
_VARIABLES = dict.fromkeys(("GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"), "project")
_VARIABLES["extensionPath"] = "plugin"
_CLAUDE_EVENTS = {
    "PreToolUse": "BeforeTool",
    "PostToolUse": "AfterTool",
    "UserPromptSubmit": "BeforeAgent",
    "Stop": "AfterAgent",
    "PreCompact": "PreCompress",
}

_EDITING = ("acceptEdits", "auto-edit")


def _flag(value: object) -> object:
    return quoted_flag(value.lower()) if isinstance(value, str) else value


def _number(value: object) -> object:
    number = core_scalar(value.strip()) if isinstance(value, str) else value
    return number if type(number) in (int, float) else value


_TIMEOUT = Number(unit="milliseconds", coerce=_number, check=check_milliseconds)
_COMMAND = Record(
    {
        "command": Field(
            Text(nonempty=True, language=HookCommand(_VARIABLES)),
            "The shell command to run. It gets the event as JSON on stdin.",
            required=True,
            example="$GEMINI_PROJECT_DIR/.gemini/hooks/check.sh",
        ),
        "name": Field(
            Text(),
            "The name shown for the hook in logs and in `/hooks`.",
            example="check-secrets",
            cost=_WARNS,
        ),
        "description": Field(Text(), "What the hook is for.", example="Keeps keys out of files", cost=_WARNS),
        "timeout": Field(_TIMEOUT, "How long the hook may run.", default="60000", example=5000, cost=_WARNS),
        "env": Field(
            MapOf(ANYTHING),
            "Extra environment variables for the command.",
            example={"MODE": "strict"},
            cost=_WARNS,
        ),
    },
    noun="hook field",
    mistakes={
        "if": Mistake(advice="The hook runs for every call that its `matcher` matches.", severity="error")
    },
)
_HANDLER = Tagged(
    "type",
    "What the hook does when it runs.",
    {"command": Variant("Runs a shell command.", _COMMAND)},
    refused={
        name: Refused(f"Gemini CLI has no `{name}` hooks", code="unsupported-handler")
        for name in ("prompt", "agent", "http", "mcp_tool")
    },
    templates={"command hook": {"type": "command", "command": "$1"}},
)


def _groups(event: Event) -> Shape:
    matcher = Field(
        Text(language=Matcher(event, matching(event))),
        f"Limits when these hooks run, such as to certain tools. {matching(event).doc}",
        default="all",
        example=event.values[0] if event.values else "write_file|replace" if event.subject else "*",
        cost=_WARNS,
        restricts=True,
    )
    sequential = Field(
        Flag(),
        "Runs the event's hooks one after another, not all at once.",
        default="`false`",
        example=True,
        cost=_WARNS,
    )
    return hook_groups(
        event,
        matcher,
        _HANDLER,
        each_handler=Cost("drops this handler"),
        each_group=Cost("drops this group"),
        more_fields={"sequential": sequential},
    )


HOOKS = events_record(
    EVENTS,
    _groups,
    cost_of=lambda event: Cost("drops these hooks"),
    mistakes={
        **{name: Mistake(instead=ours, severity="error") for name, ours in _CLAUDE_EVENTS.items()},
        **{
            name: Mistake(
                f"`{name}` has moved",
                "Put it under `hooksConfig`.",
                code="ignored-key",
                reaction="ignores it",
            )
            for name in ("enabled", "disabled", "notifications")
        },
    },
)

_REFUSES = Cost("refuses to start", "file")


def _check_named(node: Node, name: str, context: Context) -> None:
    if not name:
        context.reject("invalid-value", node, "this name is empty", cost=_REFUSES)


_SERVER_NAME = Meaning(language=Name("mcp-server"), check=_check_named)
_TARGETS = {
    "local": "Sends the data to a collector of your own, or to a file.",
    "gcp": "Sends the data to Google Cloud.",
}
_RULES = {
    "hooks": Meaning(shape=HOOKS, cost=Cost("runs no hooks")),
    "mcpServers": Meaning(shape=settings_servers(_TIMEOUT, Flag(coerce=_flag)), cost=_WARNS, restricts=True),
    "mcp.allowed[]": _SERVER_NAME,
    "mcp.excluded[]": _SERVER_NAME,
    **{
        f"tools.{key}[]": Meaning(check=_check_named)
        for key in ("core", "allowed", "confirmationRequired", "exclude")
    },
    "TelemetrySettings.target": Meaning(shape=Choice(_TARGETS)),
    "general.defaultApprovalMode": Meaning(
        refused={
            "yolo": Refused(
                "`yolo` can be chosen only on the command line",
                "Start Gemini CLI with `--yolo` instead.",
                cost=_WARNS,
            ),
            **{
                mode: Refused(
                    f"`{mode}` is the name that another coding agent uses for this mode", instead="auto_edit"
                )
                for mode in _EDITING
            },
        }
    ),
    **dict.fromkeys(("tools.core", "tools.exclude", "security"), Meaning(restricts=True)),
}
DERIVED = Derived(
    os.path.splitext(__file__)[0],
    _RULES,
    {"file": _REFUSES, "warning": _WARNS},
    unlisted=LEFT_ALONE,
    forbidden=Unknown(reaction="ignores it and warns at every start"),
    coercions={"boolean": _flag, "number": _number},
    undecided=r"\$[\w{]",
)


def _moved(name: str, path: str, severity: Severity, *needless: object) -> tuple[str, Mistake]:
    """Early releases had all settings at the top level. Gemini CLI no longer translates such a file."""
    section, key = path.split(".")

    def is_leftover(value: Any, settings: dict[str, Any]) -> bool:
        successor = setting(settings, section, key)
        if isinstance(value, list) and isinstance(successor, list):
            return all(item in successor for item in value)
        return value in ([], *needless) or (successor is not None and value == successor)

    return name, Mistake(
        f"`{name}` is the name that early releases had for this setting",
        f"Write it as `{key}` under `{section}`.",
        severity=severity,
        code="ignored-key",
        is_needless=is_leftover,
    )


_MOVED = dict(
    [
        _moved("contextFileName", "context.fileName", "warning", "GEMINI.md", ["GEMINI.md"]),
        _moved("coreTools", "tools.core", "error"),
        _moved("excludeTools", "tools.exclude", "error"),
        _moved("allowedTools", "tools.allowed", "warning"),
        _moved("sandbox", "tools.sandbox", "error", False),
        _moved("allowMCPServers", "mcp.allowed", "error"),
        _moved("excludeMCPServers", "mcp.excluded", "error"),
    ]
)

SETTINGS = Kind(
    "settings",
    "The settings of a project or a user.",
    Json(comments=True, drops_bom=False),
    DERIVED.top_level(
        Record(
            {},
            noun="setting",
            unknown=LEFT_ALONE,
            mistakes=_MOVED,
            templates={"MCP servers": {"mcpServers": {"${1:name}": {"command": "${2:npx}"}}}},
        )
    ),
    _REFUSES,
)
