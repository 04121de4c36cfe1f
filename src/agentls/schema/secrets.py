"""The keys whose values are never echoed."""

import re
from collections.abc import Sequence

SECRET_KEYS = frozenset(
    {
        "env",
        "environment",
        "headers",
        "http_headers",
        "env_http_headers",
        "oauth",
        "auth",
        "apiKey",
        "clientSecret",
    }
)


def last_name(path: Sequence[str | int]) -> str:
    """The key that ends a path. Under a secret key, one such as `TOKEN=abc` loses its value."""
    name = str(path[-1])
    return name if SECRET_KEYS.isdisjoint(path[:-1]) else re.sub(r"(?s)[^\w-].*", "…", name)


def masked(value: object, path: tuple[str, ...] = ()) -> object:
    """The data with every value under a secret key hidden. Names stay."""
    if isinstance(value, dict):
        return {last_name((*path, key)): masked(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, path) for item in value]
    return value if SECRET_KEYS.isdisjoint(path) else "(hidden)"
