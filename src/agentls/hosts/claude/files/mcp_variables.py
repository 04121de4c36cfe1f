"""Variables in the fields of an MCP server. Messages never quote the value, which may be a secret."""

import re

from agentls.model.findings import Fix, Severity
from agentls.schema.commands import ShellCommand
from agentls.schema.context import Context
from agentls.schema.servers import runs_shell
from agentls.syntax.tree import Scalar

# What stays literal: a regex, the cause, the way out, and what to write in its place.
_LITERAL = (
    (
        r"\$\{env:(\w+)\}|\{env:(\w+)\}",
        "this is another program's syntax for a variable",
        "Write `${NAME}`.",
        r"${\1\2}",
    ),
    (
        r"\$\{(?:input:[\w-]+|workspace(?:Folder|Root)\w*|userHome)\}",
        "only an editor fills in this variable",
        "Write the value itself, or use an environment variable.",
        None,
    ),
    (
        r"\$\{\w+:-[^{}]*\$\{[^{}]*\}[^{}]*\}",
        "a variable's default value cannot contain another variable",
        "",
        None,
    ),
)
# A shell that is the server's command expands these by itself.
_LITERAL_WITHOUT_SHELL = (
    (r"\$\{(\w+)-([^{}]*)\}", "a default value must follow `:-`", "Write `${NAME:-default}`.", r"${\1:-\2}"),
    (
        r"\$\{(\w+):?[?=+][^{}]*\}",
        "only a shell understands this form of variable",
        "Write `${NAME}`.",
        r"${\1}",
    ),
    (r"(?<![\w$])\$([A-Z][A-Z0-9_]{2,})\b", "a variable needs braces", "Write `${NAME}`.", r"${\1}"),
)
_TILDE = (r"^~(?=/)", "`~` is expanded only by a shell, and none is used here", "Write `${HOME}`.", "${HOME}")
_PROJECT = (
    r"\$\{CLAUDE_PROJECT_DIR\}",
    "a project's servers do not get this variable",
    "Use a relative path.",
    ".",
)
_PLUGIN = (r"\$\{CLAUDE_PLUGIN_(?:ROOT|DATA)\}", "only a plugin's servers get this variable", "", None)


class Expanded(ShellCommand):
    """A field in a JSON file, where `${NAME}` and `${NAME:-default}` work."""

    def __init__(self, field: str) -> None:
        super().__init__(
            {"CLAUDE_PLUGIN_ROOT": "plugin"}, "cannot start this server", runs=field == "command"
        )
        self.field = field

    def check(self, node: Scalar, context: Context) -> None:
        if self.field in ("command", "args"):
            super().check(node, context)
        if context.placement.scope == "plugin":
            for found in re.finditer(r"\$\{user_config\.(\w+)\}", node.text):
                at = context.within(node, *found.span(1))
                context.refer("option", found[1], at, "has no value to put here")
        literal: list[tuple[str, str, str, str | None]] = [*_LITERAL]
        if self.field != "args" or not runs_shell(context.parents[-1]):
            literal += _LITERAL_WITHOUT_SHELL
            if self.field in ("command", "args"):
                literal.append(_TILDE)
            if context.placement.is_in_project:
                literal.append(_PLUGIN)
            if context.placement.is_in_project and self.field in ("args", "env"):
                literal.append(_PROJECT)
        for pattern, cause, advice, rewrite in literal:
            for found in re.finditer(pattern, node.text):
                _report(node, found, context, cause, advice, rewrite)


class Unexpanded(Expanded):
    """A field of a server that an agent defines."""

    def check(self, node: Scalar, context: Context) -> None:
        if self.field == "env" or (self.field == "args" and not runs_shell(context.parents[-1])):
            for found in re.finditer(r"\$\{[^{}]+\}", node.text):
                cause, advice = (
                    "variables are not filled in for a server that an agent defines",
                    "Define the server in `.mcp.json`.",
                )
                _report(node, found, context, cause, advice, None)


def _report(
    node: Scalar, found: re.Match[str], context: Context, cause: str, advice: str, rewrite: str | None
) -> None:
    advice = advice.replace("NAME", found[1]) if found.groups() else advice
    fix = (
        Fix(advice[:-1], lambda editor: editor.retext(node, found.expand(rewrite), *found.span()))
        if rewrite
        else None
    )
    # The server may expand `~` or `$NAME` by itself.
    severity: Severity = "error" if "{" in found[0] else "warning"
    at = context.within(node, *found.span())
    context.report(
        "literal-placeholder", at, cause, "passes the text on as it is", advice, severity=severity, fix=fix
    )
