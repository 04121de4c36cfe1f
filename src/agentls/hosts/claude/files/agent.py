"""Subagents."""

import re
from typing import Any

from agentls.hosts.claude.files import parts
from agentls.hosts.claude.files.frontmatter import check_size, frontmatter
from agentls.hosts.claude.files.options import EFFORT, MODEL, PERMISSION_MODES, leading_integer
from agentls.hosts.claude.files.placeholders import AGENT_BODY, PLUGIN_AGENT_BODY
from agentls.hosts.claude.hooks.strays import check_strays
from agentls.hosts.claude.permissions.agent_tools import check_tool_lists
from agentls.hosts.claude.permissions.lists import AGENT_DENIES, AGENT_TOOLS
from agentls.hosts.claude.permissions.tool_names import tool_list
from agentls.model.findings import Severity
from agentls.schema.coercions import quoted_flag, scalar_text
from agentls.schema.containers import Field, Mistake, Record, Words
from agentls.schema.context import Context
from agentls.schema.costs import IGNORES_FIELD, IGNORES_ITEM, NEEDLESS_FIELD, Cost
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.shapes import ANYTHING, Choice, Flag, Number, Refused, Text
from agentls.syntax.tree import Mapping, Node, Scalar, plain

_SKIPS = Cost("skips this agent", "file")
_COLORS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan")
_NONE = {"none": Refused("there is no value `none`", "To have none, leave the key out.", cost=NEEDLESS_FIELD)}


def _check_name(node: Scalar, name: str, context: Context) -> None:
    if fault := re.search("^-|:", name):
        cause = (
            "a name cannot start with `-`"
            if fault[0] == "-"
            else "only a plugin's agent can have `:` in its name"
        )
        context.reject("invalid-value", context.within(node, *fault.span()), cause)


def _check_tools(node: Node, tools: list[str], context: Context) -> None:
    if not plain(node):
        cause, advice = "`tools` is empty", "To give the agent all tools, leave the key out."
        severity: Severity = "warning" if isinstance(node, Scalar) else "information"
        context.report(
            "invalid-value", context.head(node), cause, "gives the agent no tools", advice, severity=severity
        )


_FIELDS = {
    "name": Field(
        Text(nonempty=True, longest=256, check=_check_name),
        "The name by which Claude and the user call the agent. It can differ from the file's name.",
        required=True,
        example="reviewer",
        cost=_SKIPS,
    ),
    "description": Field(
        Text(nonempty=True, trims=False, prose=True, convert=lambda text, _: text.replace("\\n", "\n")),
        "Tells Claude when to hand work to this agent.",
        required=True,
        example="Reviews a diff before it is committed",
        cost=_SKIPS,
    ),
    "tools": Field(
        tool_list(AGENT_TOOLS, check=_check_tools),
        "The only tools that the agent may use. `mcp__server` gives it all the tools of that MCP server.",
        default="all tools",
        example="Read, Grep, Glob",
        cost=Cost("gives the agent no tools", leaves=[]),
        restricts=True,
    ),
    "disallowedTools": Field(
        tool_list(AGENT_DENIES),
        "Tools that the agent may not use at all.",
        example="Write, Edit",
        restricts=True,
    ),
    "model": Field(
        MODEL,
        "The model that the agent runs on: a short name such as `sonnet`, or a model's full identifier.",
        default="`inherit`",
        example="sonnet",
    ),
    "effort": Field(
        EFFORT,
        "How much reasoning the model does before it answers.",
        default="the same as in the session",
        example="high",
    ),
    "permissionMode": Field(
        Choice(PERMISSION_MODES, aliases={"manual": "default"}),
        "How the agent's tool calls are approved.",
        default="the same as in the session",
        example="plan",
        restricts=True,
    ),
    "maxTurns": Field(
        Number(integer=True, positive=True, coerce=leading_integer),
        "Stops the agent after this many requests to the model.",
        default="no limit",
        example=20,
        restricts=True,
    ),
    "skills": Field(
        Words(Text(language=Name("skill", "does not preload it")), each=IGNORES_ITEM),
        "Skills whose full text the agent gets at its start. A skill that has `disable-model-invocation` is "
        "left out.",
        example=["style-guide"],
    ),
    "mcpServers": Field(
        parts.AGENT_SERVERS,
        "The agent's MCP servers. Each item is the name of a server that is configured elsewhere, or a name "
        "with the server's fields under it. The agent gets their tools even if `tools` does not list them.",
        example=["github", {"db": {"command": "db-server"}}],
    ),
    "hooks": Field(
        parts.HOOKS,
        "Hooks that are active while the agent runs. They run only in a folder that the user has marked as "
        "trusted.",
        example={
            "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "./check.sh"}]}]
        },
        cost=_SKIPS,
        restricts=True,
    ),
    "background": Field(
        Flag(coerce=quoted_flag), "Always runs the agent in the background.", default="`false`"
    ),
    "memory": Field(
        Choice(
            {
                "user": "Keeps the notes in `~/.claude/agent-memory/`, for use in all projects.",
                "project": "Keeps the notes in `.claude/agent-memory/`, where they can be committed.",
                "local": "Keeps the notes in `.claude/agent-memory-local/`, for this checkout only.",
            },
            refused=_NONE,
        ),
        "Lets the agent keep notes from one session to the next. It also gives the agent the tools `Read`, "
        "`Write` and `Edit`.",
        default="none",
    ),
    "isolation": Field(
        Choice(
            {
                "worktree": "The agent works in a git worktree of its own.",
                "remote": "The agent works in a remote environment.",
            },
            refused=_NONE,
        ),
        "Where the agent works.",
        default="the session's folder",
        restricts=True,
    ),
    "color": Field(
        Choice({color: f"Shows the agent in {color}." for color in _COLORS}),
        "The agent's colour in the terminal.",
    ),
    "autoCompactWindow": Field(
        Number(integer=True, minimum=100_000, unit="tokens", coerce=leading_integer),
        "Summarises the subagent's conversation when it reaches this size. It can only lower the size that "
        "the subagent inherits.",
        example=200_000,
    ),
    "initialPrompt": Field(
        Text(prose=True),
        "The first prompt to send when a session is started with this agent, by `claude --agent`.",
        example="/review",
    ),
    "omitClaudeMd": Field(
        Flag(coerce=quoted_flag), "Runs the subagent without the CLAUDE.md files.", default="`false`"
    ),
    "observer": Field(
        Words(Text(language=Name("agent"))),
        "Up to four agents that watch this agent's work and report on it.",
        example="auditor",
    ),
    "observerMessage": Field(
        Text(prose=True),
        "A message that is added to each summary of activity that the `observer` gets.",
        example="Report risky commands",
    ),
    "observeSubagents": Field(
        ANYTHING, "An option for `observer`. Its values are not documented.", example=True
    ),
    "experimental": Field(ANYTHING, "Options that may change between releases.", example={}),
}
_MISTAKES = {
    **dict.fromkeys(
        ("allowed-tools", "allowed_tools", "allowedTools"), Mistake(instead="tools", severity="error")
    ),
    **dict.fromkeys(
        ("permission", "permissions"),
        Mistake(advice="Use `tools`, `disallowedTools` or `permissionMode`.", severity="error"),
    ),
    **dict.fromkeys(("steps", "maxSteps"), Mistake(instead="maxTurns", severity="error")),
    "approvalMode": Mistake(instead="permissionMode", severity="error"),
    "mode": Mistake(advice="Only opencode reads this key.", severity="information"),
    "context": Mistake(
        advice="An agent always has a context of its own.", is_needless=lambda context, _: context == "fork"
    ),
    "prompt": Mistake(advice="Write the agent's prompt below the frontmatter instead."),
    "systemPrompt": Mistake(advice="Write the agent's prompt below the frontmatter instead."),
}
_TEMPLATES = {"agent": {"name": "${1:reviewer}", "description": "${2:When to use this agent}"}}


def _check_file(node: Mapping, values: dict[str, Any], context: Context) -> None:
    check_size(context)
    check_tool_lists(node, values, context)
    if context.placement.scope != "plugin":
        check_strays(node, values, context)


def _record(fields: dict[str, Field], mistakes: dict[str, Mistake]) -> Record:
    return Record(
        fields,
        noun="agent key",
        each=IGNORES_FIELD,
        mistakes=mistakes,
        check=_check_file,
        templates=_TEMPLATES,
    )


AGENT = Kind(
    "agent",
    "A subagent. The text below the frontmatter is its system prompt.",
    frontmatter(_SKIPS, AGENT_BODY),
    _record(_FIELDS, _MISTAKES),
    _SKIPS,
)

_NOT_IN_PLUGINS = {
    key: Mistake(
        f"a plugin's agent cannot have `{key}`",
        "The key works only for an agent in `.claude/agents`.",
        severity="error" if key in ("permissionMode", "hooks", "mcpServers") else "warning",
        code="ignored-key",
        is_needless=lambda value, _: value in ([], {}),
    )
    for key in (
        "permissionMode",
        "hooks",
        "mcpServers",
        "initialPrompt",
        "observer",
        "observerMessage",
        "observeSubagents",
    )
}
_WHEN = Field(
    Text(prose=True),
    "Tells Claude when to use the agent, if there is no `description`.",
    example="After each change",
)
_PLUGIN_FIELDS = {
    **{key: field for key, field in _FIELDS.items() if key not in _NOT_IN_PLUGINS},
    "name": Field(
        Text(coerce=scalar_text),
        "The last part of the agent's full name, which has the form `plugin:folder:name`.",
        default="the file's name",
        example="reviewer",
    ),
    "description": _FIELDS["description"]._replace(
        shape=Text(nonempty=True, prose=True, coerce=scalar_text),
        cost=Cost("cannot tell Claude when to use this agent", severity="warning"),
    ),
    "when_to_use": _WHEN,
    "when-to-use": _WHEN,
}
_UNSET = Cost("loads this agent under its file's name, with every tool and no description")
PLUGIN_AGENT = Kind(
    "agent",
    "A plugin's subagent. The text below the frontmatter is its system prompt.",
    frontmatter(_UNSET, PLUGIN_AGENT_BODY),
    _record(_PLUGIN_FIELDS, _MISTAKES | _NOT_IN_PLUGINS),
    _UNSET,
)

# A collection of agents may end up in a project or in a plugin.
LOOSE_AGENT = AGENT._replace(
    shape=_record(_FIELDS | _PLUGIN_FIELDS | {"description": _FIELDS["description"]}, _MISTAKES)
)
