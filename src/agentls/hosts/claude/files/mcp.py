"""MCP servers, in `.mcp.json`, in a plugin's manifest and in an agent."""

import re

from agentls.hosts.claude.files.mcp_variables import Expanded, Unexpanded
from agentls.hosts.claude.files.options import without_wrapper
from agentls.model.findings import Fix
from agentls.schema.bounds import is_url
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record, Tagged, Unknown, Variant
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.language import Name
from agentls.schema.servers import check_program, check_switches
from agentls.schema.shapes import ANYTHING, Choice, Flag, OneOf, Refused, SafeInteger, Shape, Text
from agentls.schema.wording import code
from agentls.syntax.tree import Mapping, Node, Scalar

_SKIPS_SERVER = Cost("skips this server")
_RESERVED = (
    "workspace",
    "computer-use",
    "claude-in-chrome",
    "remote-devices",
    "Claude_Preview",
    "Claude_Browser",
)
_MISTAKES = {
    **dict.fromkeys(("disabled", "enabled"), Mistake(severity="information")),
    "cwd": Mistake(
        advice="The server always starts in the session's folder.",
        is_needless=lambda folder, _: folder in (".", "./", "${workspaceFolder}", "${CLAUDE_PROJECT_DIR}"),
    ),
    "environment": Mistake(instead="env", severity="error"),
    "transport": Mistake(instead="type"),
    **dict.fromkeys(("httpUrl", "serverUrl"), Mistake(instead="url", severity="error")),
    **dict.fromkeys(("autoApprove", "alwaysAllow"), Mistake(advice="Approve tools in `permissions.allow`.")),
    **dict.fromkeys(("description", "name", "note", "_comment"), Mistake(severity="information")),
}
_FOREIGN_TYPES = {
    "local": "stdio",
    "remote": "http",
    "streamableHttp": "http",
    "streamable_http": "http",
    "websocket": "ws",
}
STDIO_TEMPLATE = {"command": "${2:npx}", "args": ["${3:my-server}"]}
_HTTP_TEMPLATE = {"type": "http", "url": "${2:https://example.com/mcp}"}
_TEMPLATES = {"stdio server": {"${1:name}": STDIO_TEMPLATE}, "http server": {"${1:name}": _HTTP_TEMPLATE}}


def _check_timeout(node: Scalar, milliseconds: int, context: Context) -> None:
    if milliseconds < 1000:
        meant = milliseconds * 1000
        fix = Fix(f"Change to `{meant}`", lambda editor: editor.replace(node, meant))
        cause, advice = (
            "this timeout is in milliseconds and must be at least 1000",
            f"For {milliseconds} seconds, write `{meant}`.",
        )
        context.report("timeout-unit", node, cause, "ignores it", advice, fix=fix)


def _check_untyped(node: Mapping, value: object, context: Context) -> None:
    at = next(key for key, _ in node.pairs if key.text in ("url", "httpUrl", "serverUrl"))
    tag = "sse" if (node.text(at.text) or "").endswith("/sse") else "http"
    remedy = f"Add `type: {tag}`" + ("" if at.text == "url" else f", and rename `{at.text}` to `url`")
    fix = Fix(
        remedy,
        lambda editor: editor.add(node, {"type": tag}, first=True) + editor.retext(at, "url"),
    )
    context.reject("missing-key", at, "a remote server needs both `type` and `url`", f"{remedy}.", fix=fix)


def _check_server(node: Mapping, server: dict[str, object], context: Context) -> None:
    if "command" in server:
        check_program(node, context)
    check_switches(node, context, "Remove the server to turn it off.")


def _check_https(node: Scalar, url: str, context: Context) -> None:
    if not url.startswith("https://") or not is_url(url):
        context.reject("invalid-value", node, "this must be a full URL that starts with `https://`")


def _check_address(node: Scalar, url: str, context: Context) -> None:
    # A plugin may leave it empty for each company to fill in.
    is_open = "$" in url or "{" in url or not url
    if not is_open and not re.match(r"(?i)\s*(?:https?|wss?)://", url):
        advice = "Start it with `https://` or `http://`."
        context.report("invalid-value", node, "this is not a full URL", "cannot connect to it", advice)


def _check_name(node: Scalar, name: str, context: Context) -> None:
    # A plugin's servers get its name as a prefix.
    if context.placement.scope != "plugin" and re.sub(r"[^\w-]", "_", name) in _RESERVED:
        context.reject("invalid-value", node, f"the name {code(name)} is reserved")


def _server(language: type[Expanded]) -> Shape:
    shared = {
        "timeout": Field(
            SafeInteger(positive=True, unit="milliseconds", check=_check_timeout),
            "How long one tool call may take. Values below 1000 are ignored.",
            example=60000,
        ),
        "alwaysLoad": Field(
            Flag(),
            "Always shows Claude this server's tools, so that it need not search for them.",
            default="`false`",
            example=True,
        ),
    }
    stdio = {
        "command": Field(
            Text(nonempty=True, language=language("command")),
            "The program to start. It runs directly, without a shell.",
            required=True,
            example="npx",
        ),
        "args": Field(
            ListOf(Text(language=language("args"))), "The program's arguments.", example=["-y", "my-server"]
        ),
        "env": Field(
            MapOf(Text(language=language("env"))),
            "Environment variables for the program.",
            example={"LOG_LEVEL": "debug"},
        ),
    }
    socket = {
        "url": Field(
            Text(language=language("url"), check=_check_address),
            "The URL of the server.",
            required=True,
            example="https://example.com/mcp",
        ),
        "headers": Field(
            MapOf(Text(language=language("headers"))),
            "HTTP headers to send with every request.",
            example={"Authorization": "Bearer ${TOKEN}"},
        ),
        "headersHelper": Field(
            Text(), "A command that prints more headers to send, as JSON.", example="./headers.sh"
        ),
        "bareElicitationCapability": Field(
            Flag(),
            "Tells the server that it may ask the user for input, without saying which forms of asking are "
            "supported.",
        ),
    }

    def variant(tag: str, doc: str, fields: dict[str, Field]) -> tuple[str, Variant]:
        noun = f"{code(tag)} server field"
        return tag, Variant(doc, Record(fields | shared, noun=noun, mistakes=_MISTAKES, check=_check_server))

    variants = [
        variant("stdio", "Starts a local program and talks to it over stdin and stdout.", stdio),
        variant("http", "Connects to a URL over streamable HTTP.", socket | _WEB),
        variant("sse", "Connects to a URL over the older server-sent events.", socket | _WEB),
        variant("ws", "Connects to a URL over a WebSocket.", socket),
    ]
    tagged = Tagged(
        "type",
        "How Claude Code connects to the server. If it is left out, it is `stdio`.",
        dict(variants),
        default=lambda node: "stdio",
        aliases={"streamable-http": "http"},
        refused={
            tag: Refused(f"`type` cannot be `{tag}`", instead=ours) for tag, ours in _FOREIGN_TYPES.items()
        },
    )
    untyped = Record(tagged.record(None).fields, unknown=Unknown(None), check=_check_untyped)
    untyped.required = []
    return OneOf(tagged, choose=lambda node: untyped if _lacks_type(node) else None)


def _lacks_type(node: Node) -> bool:
    keys = {key.text for key, _ in node.pairs} if isinstance(node, Mapping) else set()
    return bool(keys & {"url", "httpUrl", "serverUrl"}) and not keys & {"type", "command"}


def servers(language: type[Expanded] = Expanded, each: Cost | None = _SKIPS_SERVER) -> MapOf:
    name = Text(language=Name("mcp-server", defines=True), check=_check_name)
    return MapOf(_server(language), key=name, each=each, noun="a map of servers", templates=_TEMPLATES)


_OAUTH = {
    "clientId": Field(Text(), "The id of a registered OAuth client.", example="abc"),
    "callbackPort": Field(
        SafeInteger(positive=True),
        "The local port that the browser returns to after the user has signed in.",
        example=8080,
    ),
    "scopes": Field(
        Text(nonempty=True, trims=False),
        "The OAuth scopes to ask for, separated by spaces.",
        example="read write",
    ),
    "authServerMetadataUrl": Field(
        Text(check=_check_https),
        "The `https` address of the authorization server's metadata.",
        example="https://example.com/.well-known/oauth-authorization-server",
    ),
}
_POLICIES = {
    "always_allow": "Runs the tool without asking.",
    "always_ask": "Asks the user before the tool runs.",
    "always_deny": "Blocks the tool.",
}
_PERMISSION = Choice(
    {
        "allow": "Runs the tool without asking.",
        "ask": "Asks the user before the tool runs.",
        "blocked": "Blocks the tool.",
    }
)
_TOOL = Record(
    {
        "name": Field(Text(), "The tool's name on the server.", required=True, example="search"),
        "permission_policy": Field(Choice(_POLICIES), "Whether calls of the tool need approval."),
    },
    unknown=Unknown(None, kept=ANYTHING),
)
_WEB = {
    "oauth": Field(
        Record(_OAUTH, noun="`oauth` field"),
        "How to sign in to the server with OAuth.",
        example={"clientId": "abc"},
    ),
    "request_timeout_ms": Field(
        ANYTHING, "How long one HTTP request may take, in milliseconds.", example=60000
    ),
    "displayName": Field(ANYTHING, "The name to show for the server.", example="Team docs"),
    "tools": Field(
        ListOf(_TOOL),
        "Says for individual tools of this server whether their calls need approval.",
        example=[{"name": "search", "permission_policy": "always_allow"}],
    ),
    "toolPermissions": Field(
        MapOf(_PERMISSION),
        "Allows, asks about or blocks individual tools of this server, each under its name.",
        example={"delete": "blocked"},
    ),
    "discoveryCache": Field(Flag(), "Whether the server's list of tools may be cached.", example=False),
}


def _check_item(node: Mapping, value: object, context: Context) -> None:
    cause, advice = (
        "each item must be a server's name, or a map that holds exactly one server",
        "Write `- name:`, with the server's fields indented under it.",
    )
    context.reject("type-mismatch", context.head(node), cause, advice)


_INLINE = servers(Unexpanded, None)
_NOT_ONE_SERVER = Shape(check=_check_item)
AGENT_SERVERS = ListOf(
    OneOf(
        Text(language=Name("mcp-server", "does not connect the agent to it")),
        _INLINE,
        choose=lambda node: _NOT_ONE_SERVER if isinstance(node, Mapping) and len(node.pairs) != 1 else None,
    ),
    each=Cost("drops this item"),
)


def _reject_bare_server(node: Node, value: object, context: Context) -> None:
    advice = 'Put it under its name, as in `{"db": {"command": "…"}}`.'
    context.reject(
        "type-mismatch", context.head(node), "this is one server, and not a map of servers", advice
    )


def _bare_server(node: Node) -> Shape | None:
    is_server = isinstance(node, Mapping) and any(
        isinstance(node.get(key), Scalar) for key in ("command", "url")
    )
    return Shape(check=_reject_bare_server) if is_server else None


MANIFEST_SERVERS = OneOf(without_wrapper(servers(each=None), "mcpServers"), choose=_bare_server)
