"""The places that take permission rules. A rule means something slightly different in each."""

from agentls.hosts.claude.permissions import flaws
from agentls.hosts.claude.permissions.flaws import Flaw
from agentls.hosts.claude.permissions.language import Condition, Rules

_SPECIFIERS = (*flaws.MCP_NAMES, *flaws.MALFORMED, *flaws.COMMANDS, *flaws.PATHS, *flaws.SHELL_SYNTAX)
_PERMISSIONS = (*_SPECIFIERS, *flaws.DOMAINS, *flaws.NAMES, *flaws.UNCONSULTED, *flaws.ANCHORS)
_APPROVALS = (
    flaws.MCP_SPECIFIER,
    flaws.WILDCARD_NAME,
    flaws.NEEDLESS_SEARCH,
    flaws.BACKGROUND_APPROVAL,
    *_PERMISSIONS,
    flaws.EARLY_WILDCARD,
)
_DENIALS = (flaws.MCP_SPECIFIER_OF_NO_PARAMETER, *_PERMISSIONS, *flaws.AGENT_NAMES, flaws.BARE_COMMAND)
_VALIDATED = (Flaw("$", "this rule is empty", code="invalid-rule"), flaws.EMPTY_SPECIFIER, flaws.LONE_ESCAPE)

ALLOW = Rules("approves nothing with it", *_VALIDATED, *_APPROVALS, action="allow")
ASK = Rules("never asks because of it", *_VALIDATED, *_DENIALS, action="ask")
DENY = Rules("blocks nothing with it", *_VALIDATED, *_DENIALS, action="deny")

SKILL_ALLOWS = Rules(
    "approves nothing with it",
    flaws.EMPTY_SPECIFIER._replace(code="broad-rule", severity="warning", reaction="approves every call"),
    flaws.DETACHED_SPECIFIER._replace(reaction="approves every call of that tool"),
    *_APPROVALS,
    action="allow",
)
SKILL_DENIES = Rules(
    "blocks nothing with it",
    flaws.DETACHED_SPECIFIER._replace(reaction="blocks every call of that tool"),
    *_DENIALS,
    action="deny",
)

AGENT_TOOLS = Rules(
    "does not give it to the agent",
    *flaws.MCP_NAMES,
    Flaw(r"(?!\*$|mcp__[^*]+__\*$)[^(*]*(?P<at>\*)", "a wildcard works here only as `*` or `mcp__server__*`"),
    Flaw(
        r"(Bash|PowerShell|Read|Edit|Write|WebFetch|Grep|Glob)?(?P<at>\((?!\*?\)).*\))$",
        "`tools` takes whole tools and ignores patterns in parentheses",
        "To limit its calls, use permission rules or a `PreToolUse` hook.",
        severity="warning",
        code="broad-rule",
        reaction="lets the agent use this tool without that limit",
    ),
    action="allow",
)
AGENT_DENIES = Rules(
    "takes no tool away from the agent",
    *flaws.MCP_NAMES,
    Flaw(
        r"(?!mcp__(?:[^*]+__)?\*$)[^(*]*(?P<at>\*)",
        "a wildcard works here only as `mcp__*` or `mcp__server__*`",
        "Name the tools, or list those to keep in `tools`.",
    ),
    Flaw(
        r"\w*(?P<at>\((?!\*?\)).*\))$",
        "`disallowedTools` ignores patterns in parentheses",
        "To block some calls only, use a deny rule in the settings.",
        code="broad-rule",
        reaction="takes the whole tool away from the agent",
    ),
)

IF = Condition(
    "never runs this hook",
    Flaw(r"[^(*]*(?P<at>\*)", "`if` takes no wildcard in a tool's name", "Select the tools with `matcher`."),
    Flaw(
        r"mcp__(?:(?!__).)*$", "`if` needs the whole name of an MCP tool", "Select a server with `matcher`."
    ),
    flaws.MCP_SPECIFIER,
    Flaw(
        r"(Skill|Agent|Task|WebFetch)(?P<at>\((?!\*?\)).*\))$",
        "`if` does not support a pattern in parentheses for this tool",
        "Write only the tool's name, and test the input in the hook.",
        rewrite=r"\1",
    ),
    Flaw(
        r"(?![A-Za-z][\w-]*(?:\(|$))[^(]*(?:==|!=|=~|\$\{\{|\btool_(?:input|name)\b).*",
        "`if` is a permission rule, not an expression",
        "Write a rule such as `Bash(git push *)`.",
    ),
    *_SPECIFIERS,
)
