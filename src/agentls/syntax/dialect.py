"""The ways in which one YAML parser differs from another."""

import re
from collections.abc import Callable
from typing import NamedTuple

_WORDS: dict[str, object] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = (
    r"(?P<whole>[-+]?[0-9]{1,300})|(?P<based>0o[0-7]{1,300}|0x[0-9a-fA-F]{1,200})"
    r"|(?P<real>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)


def core_scalar(text: str) -> object:
    """What the YAML 1.2 core schema makes of an unquoted value."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-." or not (number := re.fullmatch(_NUMBER, text)):
        return text
    if number["whole"] or number["based"]:
        return int(text, 10 if number["whole"] else 0)
    return float(text if number["real"] else text.replace(".", ""))


class Dialect(NamedTuple):
    resolve: Callable[[str], object] = core_scalar
    merges: bool = False  # `<<` copies in the keys of another map
    unique_keys: bool = False  # a repeated key is a syntax error
    known_tags_only: bool = False  # so is a tag such as `!important`
    loose_indent: bool = False  # a quoted string or `[...]` may go on in an unindented line
    glued_comments: bool = False  # `"x"#c` is a value and a comment
