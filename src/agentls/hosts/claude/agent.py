"""Subagents."""

from agentls.hosts.claude.frontmatter import frontmatter
from agentls.hosts.claude.hooks import hooks
from agentls.hosts.claude.rules import Rules
from agentls.schema.coercions import quoted_flag
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record, Words
from agentls.schema.findings import IGNORES_FIELD, IGNORES_ITEM, Cost
from agentls.schema.formats import Body
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.shapes import ANYTHING, Choice, Deferred, Flag, Number, OneOf, Text

_SKIPS = Cost("skips this agent", "file")

_FIELDS = {
    "name": Field(
        Text(nonempty=True, longest=256), "The agent's name.", required=True, example="reviewer", cost=_SKIPS
    ),
    "description": Field(
        Text(nonempty=True, prose=True, convert=lambda text, _: text.replace("\\n", "\n")),
        "Tells Claude when to hand work to this agent.",
        required=True,
        example="Reviews a diff before it is committed",
        cost=_SKIPS,
    ),
    "tools": Field(
        Words(
            Text(language=Rules("does not give it to the agent")),
            r",\s",
            splits_items=True,
            each=IGNORES_ITEM,
        ),
        "The only tools that the agent may use.",
        default="all tools",
        example="Read, Grep",
        cost=Cost("gives the agent no tools", leaves=[]),
        restricts=True,
    ),
    "model": Field(
        Text(suggestions={"inherit": "The conversation's model."}), "The model.", default="`inherit`"
    ),
    "permissionMode": Field(
        Choice({"default": "Asks as usual.", "plan": "Only reads and plans."}, aliases={"manual": "default"}),
        "How the agent's calls are approved.",
        restricts=True,
    ),
    "maxTurns": Field(
        Number(integer=True, positive=True), "Stops the agent after this many turns.", example=20
    ),
    "background": Field(
        Flag(coerce=quoted_flag), "Always runs the agent in the background.", default="`false`"
    ),
    "skills": Field(Words(Text(language=Name("skill", "does not preload it"))), "Skills to preload."),
    "mcpServers": Field(
        ListOf(OneOf(Text(language=Name("mcp-server")), MapOf(ANYTHING)), each=IGNORES_ITEM), "MCP servers."
    ),
    "hooks": Field(Deferred(lambda: hooks(_SKIPS)), "Hooks that last while the agent runs.", cost=_SKIPS),
}
_MISTAKES = {"allowed-tools": Mistake(instead="tools", severity="error")}
_TEMPLATES = {"agent": {"name": "${1:reviewer}", "description": "${2:When to use this agent}"}}

AGENT = Kind(
    "agent",
    "A subagent. The body is its system prompt.",
    frontmatter(_SKIPS, Body()),
    Record(_FIELDS, noun="agent key", each=IGNORES_FIELD, mistakes=_MISTAKES, templates=_TEMPLATES),
    _SKIPS,
)
PLUGIN_AGENT = AGENT
