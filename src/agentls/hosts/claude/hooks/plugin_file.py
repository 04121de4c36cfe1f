"""A plugin's `hooks/hooks.json`."""

from agentls.hosts.claude.files import parts
from agentls.hosts.claude.files.plugin import REFUSES
from agentls.hosts.claude.hooks.strays import check_strays, strays
from agentls.schema.containers import Field, ListOf, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.formats import Json
from agentls.schema.host import Kind
from agentls.schema.shapes import ANYTHING, Text
from agentls.syntax.tree import Mapping, Sequence, plain

_NO_HOOKS = Cost("loads no hook from this file, and shows the plugin with an error", "file")


def _check_hooks_file(node: Mapping, value: object, context: Context) -> None:
    check_strays(node, value, context, REFUSES)
    if (hooks := node.get("hooks")) and plain(hooks) is None:
        context.reject("type-mismatch", context.head(hooks), "`hooks` must be a map, but is empty")
    elif not (node.pair("hooks") or node.pair("modules") or node.partial):
        if any(strays(node, ())):  # the one cause, which is already reported
            context.refusal = context.refusal or "`hooks` is missing."
        else:
            context.reject("missing-key", context.head(node), "`hooks` is missing")


def _check_modules(node: Sequence, modules: object, context: Context) -> None:
    if len(node.items) > 1:
        context.reject("invalid-value", node.items[1], "a plugin can have only one hook module")


HOOKS_FILE = Kind(
    "hooks",
    "A plugin's hooks.",
    Json(drops_bom=False),
    Record(
        {
            "hooks": Field(
                parts.HOOKS,
                "The hooks, listed under the event that runs them. `${CLAUDE_PLUGIN_ROOT}` stands for the "
                "plugin's folder.",
                example={
                    "Stop": [{"hooks": [{"type": "command", "command": '"${CLAUDE_PLUGIN_ROOT}"/check.sh'}]}]
                },
                cost=REFUSES,
                restricts=True,
            ),
            "description": Field(
                Text(), "What these hooks are for.", example="Formats files after each edit"
            ),
            "modules": Field(
                ListOf(Text(), check=_check_modules),
                "A module that defines hooks in code. A plugin can have only one, with or without `hooks`.",
                example=["./register.js"],
            ),
            "$schema": Field(
                ANYTHING,
                "The JSON Schema that an editor uses to check this file. Claude Code does not use it.",
                example="./hooks.schema.json",
            ),
        },
        unknown=Unknown("information"),
        check=_check_hooks_file,
        templates={
            "hooks": {"hooks": {"${1:PostToolUse}": [{"hooks": [{"type": "command", "command": "$2"}]}]}}
        },
    ),
    _NO_HOOKS,
)
