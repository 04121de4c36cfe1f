"""The leniencies that several hosts share, for a shape's `coerce`. What they do not know, they pass on."""


def quoted_flag(value: object) -> object:
    return {"true": True, "false": False}.get(value, value) if isinstance(value, str) else value


def scalar_text(value: object) -> object:
    """JavaScript's `String(value)` for a number or a boolean."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        return str(int(value))
    if isinstance(value, int | float):
        return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}.get(str(value), str(value))
    return value
