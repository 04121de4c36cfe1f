"""MCP servers, in `config.toml` and in a plugin."""

import re

from agentls.hosts.codex.files.values import Whole, choice, flag, nullable, strings, table, text, whole
from agentls.model.findings import THE_HOST
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.language import Name
from agentls.schema.shapes import Number, OneOf, Shape, Text
from agentls.schema.spelling import nearest
from agentls.schema.wording import code
from agentls.syntax.tree import Mapping, Node, Scalar, descendants

_APPROVALS = {
    "auto": "Decides by how the server describes the tool.",
    "prompt": "Always asks.",
    "writes": "Asks unless the tool only reads.",
    "approve": "Never asks.",
}
_FORWARDED = Record(
    {
        "name": text("The name of the environment variable.", "DOCS_TOKEN")._replace(required=True),
        "source": choice("The machine whose environment the variable is read from.", "local remote"),
    },
    unknown=Unknown(rejects=True),
)
_PLACEHOLDER = r"\$\{(?:env:)?[A-Za-z_]\w*(?::-[^}]*)?\}"


def _literal(advice: str) -> MapOf:
    def check(node: Node, value: object, context: Context) -> None:
        for each in descendants(node):
            if isinstance(each, Scalar) and (found := re.search(_PLACEHOLDER, each.text)):
                cause = f"{THE_HOST} does not fill in variables here"
                at, reaction = context.within(each, *found.span()), "passes this text on as it is"
                context.report("literal-placeholder", at, cause, reaction, advice, severity="warning")

    return MapOf(Text(), check=check)


def _refuse_token(node: Node, value: object, context: Context) -> None:
    advice = (
        "Put the token in an environment variable, and give that variable's name in `bearer_token_env_var`."
    )
    context.reject("invalid-value", node, "a token cannot be written into this file", advice)


_LOCAL = {
    "command": text(
        "The program to start as a local server. Codex talks to it over stdin and stdout.", "npx"
    ),
    "args": strings("The program's arguments.", "-y", "docs-server"),
    "env": Field(
        _literal("To pass on one of your environment variables, list its name in `env_vars`."),
        "Environment variables for the program. The values are used exactly as written.",
        example={"MODE": "fast"},
    ),
    "env_vars": Field(
        ListOf(OneOf(Text(), _FORWARDED)),
        "Environment variables to pass on from Codex's own environment.",
        example=["DOCS_TOKEN"],
    ),
    "cwd": text("The folder to start the program in.", "server"),
}
# A table with only these is meant to adjust one of the user's own servers.
_ADJUSTMENTS = (
    *("enabled", "required", "startup_timeout_sec", "tool_timeout_sec"),
    *("enabled_tools", "disabled_tools", "tools", "default_tools_approval_mode"),
)
_REMOTE = {
    "url": text("The URL of a remote server, which must support streamable HTTP.", "https://example.com/mcp"),
    "bearer_token_env_var": text(
        "The name of the environment variable that holds the bearer token to send.", "DOCS_TOKEN"
    ),
    "http_headers": Field(
        _literal("Name the variable in `env_http_headers` or `bearer_token_env_var`."),
        "HTTP headers to send with every request. The values are used exactly as written.",
        example={"X-Team": "shop"},
    ),
    "env_http_headers": Field(
        MapOf(Text()),
        "HTTP headers to send, each with the name of the environment variable that holds its value.",
        example={"X-Key": "DOCS_KEY"},
    ),
    "http_headers_helper": text("A command that prints more HTTP headers to send.", "./headers.sh"),
    "auth": choice("How Codex signs in to the server.", "oauth chatgpt ema_auth"),
    "oauth": table("Settings for OAuth.", {"client_id": "shop"}),
    "oauth_resource": text("The OAuth resource to ask for when signing in.", "https://example.com"),
}
_SECONDS = Number(minimum=0, below=2**64, unit="seconds")
_FIELDS = {
    **_LOCAL,
    **_REMOTE,
    "enabled": flag("Set it to `false` to turn the server off without removing its entry.", restricts=True),
    "required": flag("Keeps Codex from starting if it cannot reach the server."),
    "enabled_tools": strings(
        "The only tools of this server that the model may use.", "search", restricts=True
    ),
    "disabled_tools": strings(
        "The server's tools to hide from the model, even if `enabled_tools` lists them.",
        "delete",
        restricts=True,
    ),
    "default_tools_approval_mode": choice(
        "When calls of this server's tools need approval.", _APPROVALS, restricts=True
    ),
    "tools": Field(
        MapOf(
            Record(
                {"approval_mode": choice("When a call of this tool needs approval.", _APPROVALS)},
                noun="tool setting",
                unknown=Unknown(None),
            )
        ),
        "Settings for individual tools, each under its name.",
        example={"delete": {"approval_mode": "prompt"}},
    ),
    "startup_timeout_sec": Field(_SECONDS, "How long the server may take to start.", example=30),
    "startup_timeout_ms": Field(
        Whole(unit="milliseconds"),
        "How long the server may take to start. It is the same as `startup_timeout_sec`, but in "
        "milliseconds.",
        example=30000,
    ),
    "startup_readiness": choice(
        "When the server counts as started: once it is connected, or once it has listed its tools.",
        "connection catalog",
    ),
    "tool_timeout_sec": Field(
        _SECONDS, "How long a call to one of the server's tools may take.", example=120
    ),
    "tool_input_schema_max_bytes": whole(
        "The maximum size of each tool's input schema, in bytes.", 20000, minimum=1
    ),
    "supports_parallel_tool_calls": flag("Lets several calls of this server's tools run at once."),
    "omit_tools_from": strings(
        "The ways of offering tools to the model in which this server's tools are left out.", "deferred"
    ),
    "scopes": strings("The OAuth scopes to ask for.", "read"),
    "environment_id": text("The environment that the server runs in.", "local"),
    "http_headers_helper_env_vars": strings(
        "Environment variables to pass to `http_headers_helper`. A project's `config.toml` cannot set this.",
        "DOCS_KEY",
    ),
    "bearer_token": Field(
        Text(check=_refuse_token),
        "Codex refuses a token that is written in the file. Use `bearer_token_env_var` instead.",
    ),
    "name": text("Codex does not use this key. The server's name is the key of its table.", "docs"),
}
_MISTAKES = {
    **dict.fromkeys(
        ("type", "transport", "description"),
        Mistake(advice="You can remove it, since the server works without it.", severity="information"),
    ),
    "headers": Mistake(instead="http_headers"),
    "environment": Mistake(instead="env"),
    "disabled": Mistake(advice="Write `enabled = false` to turn the server off."),
    "timeout": Mistake(advice="Use `startup_timeout_sec` or `tool_timeout_sec`."),
    "includeTools": Mistake(instead="enabled_tools", severity="error"),
    "excludeTools": Mistake(instead="disabled_tools", severity="error"),
}
_TEMPLATES = {
    "stdio server": {"${1:name}": {"command": "${2:npx}", "args": ["${3:my-server}"]}},
    "http server": {"${1:name}": {"url": "${2:https://}"}},
}


def _check_transport(node: Mapping, values: object, context: Context) -> None:
    is_project = context.placement.is_in_project and context.placement.kind.name == "settings"
    if is_project and (variables := node.pair("http_headers_helper_env_vars")):
        context.reject("invalid-value", variables.key, "only the user's own `config.toml` may have this key")
    given = [key for key, value in node.pairs if not isinstance(value, Scalar) or value.value is not None]
    if own := next((name for name in ("command", "url") if any(key.text == name for key in given)), None):
        for key in given:
            if key.text in (_REMOTE if own == "command" else _LOCAL):
                cause = f"a server with {code(own)} cannot have {code(key.text)}"
                context.reject("invalid-value", key, cause, "Remove one of the two.")
    elif not node.partial:
        _report_no_transport(node, context, may_be_merged=is_project)


def _report_no_transport(node: Mapping, context: Context, *, may_be_merged: bool) -> None:
    cause, at = "this server has neither `command` nor `url`", context.head(node)
    is_misspelt = any(nearest(key.text, ("command", "url")) for key, _ in node.pairs)
    if may_be_merged and not is_misspelt:
        reaction = "does not start unless the user's own `config.toml` defines a server of this name"
        adjusts = bool(node.pairs) and all(key.text in _ADJUSTMENTS for key, _ in node.pairs)
        context.report("missing-key", at, cause, reaction, severity="information" if adjusts else "warning")
    else:
        context.reject("missing-key", at, cause)


def _servers(server: Record, each: Cost | None = None) -> Shape:
    return MapOf(server, key=Text(language=Name("mcp-server", defines=True)), each=each, templates=_TEMPLATES)


SERVERS = _servers(Record(_FIELDS, noun="MCP server key", mistakes=_MISTAKES, check=_check_transport))
PLUGIN_SERVERS = _servers(
    Record(
        nullable(_FIELDS)
        | {
            "type": text(
                "Codex does not need this key. The kind of connection follows from whether the server has a "
                "`command` or a `url`.",
                "http",
            )
        },
        noun="MCP server key",
        unknown=Unknown("information"),
        mistakes=_MISTAKES,
        check=_check_transport,
    ),
    Cost("skips this server"),
)
