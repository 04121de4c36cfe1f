"""The keys whose values are never echoed."""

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


def masked(value: object, secret: bool = False) -> object:
    """The data with every value under such a key hidden. Names stay."""
    if isinstance(value, dict):
        return {key: masked(item, secret or key in SECRET_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, secret) for item in value]
    return "(hidden)" if secret else value
