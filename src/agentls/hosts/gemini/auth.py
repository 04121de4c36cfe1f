"""How an agent signs in to a remote agent or an MCP server."""

import re

from agentls.schema.containers import Field, ListOf, Record, Tagged, Variant
from agentls.schema.context import Context
from agentls.schema.shapes import Text
from agentls.schema.wording import codes
from agentls.syntax.tree import Mapping, Scalar

_SCHEMES = {"Bearer": ("token",), "Basic": ("username", "password")}
_DOC = "The way of signing in."


def _check_url(node: Scalar, url: str, context: Context) -> None:
    if not re.match(r"\s*[A-Za-z][A-Za-z0-9+.-]*:", url):
        context.reject("invalid-value", context.head(node), "this is not a URL", "Start it with `https://`.")


def _check_scheme(node: Mapping, values: dict[str, str], context: Context) -> None:
    missing = [key for key in _SCHEMES.get(values.get("scheme", ""), ("value",)) if not node.pair(key)]
    if missing and "scheme" in values and not node.pair("value"):
        context.reject("missing-key", context.head(node), f"this scheme needs {codes(missing, 'and')}")


URL = Text(check=_check_url)
_FILLED = Text(nonempty=True)
_SCOPES = Field(ListOf(Text()), "The permissions to ask for.", example=["read"])

_GOOGLE = Variant("Google's application default credentials.", Record({"scopes": _SCOPES}))
_OAUTH = Variant(
    "OAuth 2.0, in a browser.",
    Record(
        {
            "client_id": Field(Text(), "The client's id."),
            "client_secret": Field(Text(), "The client's secret."),
            "scopes": _SCOPES,
            "authorization_url": Field(URL, "Where the user signs in."),
            "token_url": Field(URL, "Where tokens are issued."),
            "issuer": Field(URL, "The authorization server."),
            "audiences": Field(ListOf(Text()), "Whom the token is for."),
            "redirect_uri": Field(URL, "Where the browser returns to."),
            "token_param_name": Field(Text(), "The query parameter that carries the token."),
            "registration_url": Field(URL, "Where a new client registers."),
        }
    ),
)
_API_KEY = Variant(
    "A key in a header.",
    Record(
        {
            "key": Field(
                _FILLED, "The key, or a `$VARIABLE` that holds it.", required=True, example="$API_KEY"
            ),
            "name": Field(Text(), "The header.", default="`X-API-Key`"),
        }
    ),
)
_HTTP = Variant(
    "The `Authorization` header.",
    Record(
        {
            "scheme": Field(
                Text(
                    nonempty=True,
                    suggestions={name: f"Needs {codes(keys, 'and')}." for name, keys in _SCHEMES.items()},
                ),
                "The HTTP authentication scheme.",
                required=True,
                example="Bearer",
            ),
            "token": Field(_FILLED, "The token, for `Bearer`.", example="$TOKEN"),
            "username": Field(_FILLED, "The user, for `Basic`."),
            "password": Field(_FILLED, "The password, for `Basic`.", example="$PASSWORD"),
            "value": Field(_FILLED, "What follows the name of any other scheme."),
        },
        check=_check_scheme,
    ),
)

SERVER_AUTH = Tagged("type", _DOC, {"google-credentials": _GOOGLE, "oauth": _OAUTH})
REMOTE_AUTH = Tagged("type", _DOC, {"apiKey": _API_KEY, "http": _HTTP, **SERVER_AUTH.variants})
