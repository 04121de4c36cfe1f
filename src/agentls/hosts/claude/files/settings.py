"""`settings.json` and `settings.local.json`. The shapes are derived; the docs are in `settings.txt`."""

import os
import re

from agentls.hosts.claude.files import parts, preferences
from agentls.hosts.claude.files.choices import OutputStyleName, PluginId
from agentls.hosts.claude.files.options import PERMISSION_MODES, check_model
from agentls.hosts.claude.hooks.strays import check_strays
from agentls.hosts.claude.permissions.language import Rules
from agentls.hosts.claude.permissions.lists import ALLOW, ASK, DENY
from agentls.model.facts import Action
from agentls.schema.bounds import Constant
from agentls.schema.coercions import scalar_text
from agentls.schema.commands import ShellCommand
from agentls.schema.containers import ListOf, MapOf, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import DROPPED, Cost
from agentls.schema.derived import LEFT_ALONE, Derived
from agentls.schema.formats import Json
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.meanings import Meaning
from agentls.schema.rule_lists import rule_fact
from agentls.schema.shapes import ANYTHING, Choice, OneOf, Shape, Text
from agentls.schema.wording import code
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence, children, plain


def _unless_lower_case(rule: str, context: Context) -> object:
    return DROPPED if re.match(r"[a-z][^_(]*(?:\(|$)", rule) else rule


def _rules(action: Action, rules: Rules) -> Meaning:
    shape = ListOf(
        Text(language=rules, convert=_unless_lower_case, fact=rule_fact(action)),
        each=Cost("skips this rule"),
        noun="a list of rules",
    )
    return Meaning(shape=shape, restricts=True)


def _check_mode(node: Scalar, mode: str, context: Context) -> None:
    if mode in ("auto", "bypassPermissions") and context.placement.is_in_project:
        cause, advice = (
            f"a project's settings cannot choose {code(mode)}",
            "Set it in `~/.claude/settings.json`.",
        )
        context.report(
            "ignored-key", node, cause, "starts in the default permission mode", advice, severity="warning"
        )


def _check_idle_hooks(node: Node, hooks: object, context: Context) -> None:
    if hooks not in (None, []):
        cause = "`hooks` must be a map from events to their hooks"
        context.report("type-mismatch", context.head(node), cause, "ignores it")


def _check_variable(node: Node, value: object, context: Context) -> None:
    if isinstance(node, Mapping | Sequence):
        reaction = (
            "sets it to `[object Object]`" if isinstance(node, Mapping) else "joins the items with commas"
        )
        cause = "a variable's value must be a string"
        context.report("type-mismatch", context.head(node), cause, reaction, severity="warning")


def _is_plain_name(node: Node) -> bool:
    """The host puts such a one in a list by itself."""
    return _SERVER_NAME.takes(node) and bool(re.fullmatch(r"[\w-]+", str(plain(node)), re.ASCII))


def _holds_no_hooks(node: Node) -> bool:
    """Then there is no guard to lose, and the rest of the file stands."""
    return isinstance(node, Scalar) or (isinstance(node, Sequence) and not any(map(children, node.items)))


_PERMISSION_MISTAKES = {
    **dict.fromkeys(("allowedTools", "allowed"), Mistake(instead="allow", severity="error")),
    **dict.fromkeys(("disallowedTools", "denied", "block"), Mistake(instead="deny", severity="error")),
    "mode": Mistake(instead="defaultMode", severity="error"),
}
_SERVER_NAME = Text(language=Name("mcp-server"))
_LONE_NAME = Text(language=Name("mcp-server"), convert=lambda name, _: [name])
_SERVER_NAMES = Meaning(
    shape=OneOf(ListOf(_SERVER_NAME), choose=lambda node: _LONE_NAME if _is_plain_name(node) else None)
)
_IDLE_HOOKS = Shape(check=_check_idle_hooks, convert=lambda *_: DROPPED)
_RESTRICTS = Meaning(restricts=True)

_RULES = {
    "permissions": Meaning(restricts=True, mistakes=_PERMISSION_MISTAKES, unknown=Unknown(kept=ANYTHING)),
    "permissions.allow": _rules("allow", ALLOW),
    "permissions.ask": _rules("ask", ASK),
    "permissions.deny": _rules("deny", DENY),
    "permissions.defaultMode": Meaning(
        default="`default`", shape=Choice(PERMISSION_MODES, aliases={"manual": "default"}, check=_check_mode)
    ),
    "permissions.disableBypassPermissionsMode": _RESTRICTS,
    "permissions.disableAutoMode": _RESTRICTS,
    "hooks": Meaning(
        restricts=True,
        shape=OneOf(parts.HOOKS, choose=lambda node: _IDLE_HOOKS if _holds_no_hooks(node) else None),
    ),
    "env": Meaning(shape=MapOf(Shape(coerce=scalar_text, check=_check_variable))),
    "model": Meaning(check=check_model),
    "agent": Meaning(language=Name("agent")),
    "statusLine.command": Meaning(
        language=ShellCommand({"CLAUDE_PROJECT_DIR": "project"}, "shows no status line")
    ),
    "enabledMcpjsonServers": _SERVER_NAMES,
    "disabledMcpjsonServers": _SERVER_NAMES,
    "skillOverrides.<key>": Meaning(shape=Text(language=Name("skill"))),
    "outputStyle": Meaning(language=OutputStyleName()),
    "enabledPlugins.<key>": Meaning(shape=Text(language=PluginId())),
    "sandbox": _RESTRICTS,
    "disableDeepLinkRegistration": Meaning(
        shape=OneOf(Choice({"disable": "Turns the feature off."}), Constant([True, False, None]))
    ),
    **preferences.RULES,
}
_MISTAKES = {
    "mcpServers": Mistake(
        "settings cannot define MCP servers",
        "Move them to `.mcp.json`.",
        severity="error",
        code="ignored-key",
    ),
    "agents": Mistake(advice="Define each agent in a file of its own under `.claude/agents/`."),
    "allowedTools": Mistake(advice="Use `permissions.allow`.", severity="error"),
    "disallowedTools": Mistake(advice="Use `permissions.deny`.", severity="error"),
    "ignorePatterns": Mistake(advice="Use `Read(…)` rules in `permissions.deny`.", severity="error"),
    "permissionMode": Mistake(advice="Use `permissions.defaultMode`.", severity="error"),
    **{
        key: Mistake(f"`{key}` belongs under `permissions`", severity="error", code="ignored-key")
        for key in ("allow", "ask", "deny", "defaultMode", "additionalDirectories")
    },
}

DERIVED = Derived(
    os.path.splitext(__file__)[0],
    _RULES,
    {"file": preferences.DROPS_FILE},
    integers_below=2**53,
)


def _check_settings(node: Mapping, settings: object, context: Context) -> None:
    check_strays(node, settings, context)
    preferences.check_scope(node, DERIVED.schema, context)


SETTINGS = Kind(
    "settings",
    "Claude Code's settings: permissions, hooks and preferences.",
    Json(may_be_empty=True),
    DERIVED.top_level(
        Record(
            {},
            noun="setting",
            unknown=LEFT_ALONE,
            mistakes=_MISTAKES,
            check=_check_settings,
            templates={"permissions": {"permissions": {"allow": ["$1"], "deny": []}}},
        )
    ),
    preferences.DROPS_FILE,
)
