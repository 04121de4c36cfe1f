"""The phrases that messages share."""

from collections.abc import Iterable

from agentls.model.findings import Fix
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence

_LONGEST_QUOTE = 80

ONLY_WITHOUT_CASE = "As written, it works only on a disk that ignores case, as on macOS and Windows."


def code(text: str) -> str:
    """The user's text in backticks: short, on one line, and unable to leave them."""
    text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return f"`{printable(text).replace('`', 'ˋ') or ' '}`"


def printable(text: str) -> str:
    """The text with control and invisible characters spelt out."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def series(items: Iterable[str], conjunction: str = "or") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def codes(names: Iterable[str], conjunction: str = "or") -> str:
    return series(map(code, names), conjunction)


def did_you_mean(name: str | None) -> str:
    return f"Did you mean {code(name)}?" if name else ""


def rename_for_case(name: str) -> str:
    return f"Rename it to {code(name)}. {ONLY_WITHOUT_CASE}"


def respell(
    node: Scalar, name: str | None, start: int = 0, end: int | None = None, *, safe: bool = False
) -> Fix | None:
    """The fix that writes `name` in place of a key, a string or a range of one."""
    if name is None:
        return None
    return Fix(f"Change to {code(name)}", lambda editor: editor.retext(node, name, start, end), safe)


def type_of(node: Node) -> str:
    """Names the type and never the value, which may be a secret."""
    if isinstance(node, Mapping):
        return "a map"
    if isinstance(node, Sequence):
        return "a list"
    value = node.value if isinstance(node, Scalar) else None
    if value is None:
        return "empty"
    types: dict[type, str] = {bool: "a boolean", int: "a number", float: "a number", str: "a string"}
    return types.get(type(value), f"a {type(value).__name__.lower()}")
