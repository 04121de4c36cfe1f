"""Tells whether a host's repair of invalid YAML gave what the author meant."""

from agentls.analysis.scalars import swallowed
from agentls.schema.secrets import SECRET_KEYS
from agentls.schema.wording import code
from agentls.syntax.lines import column
from agentls.syntax.tree import Broken, Mapping, Node, Scalar, children, plain


def is_faithful(source: str, written: Node, mended: Node | None) -> bool:
    if mended is None:
        return isinstance(written, Scalar) and written.value is None
    lines = source[written.start : written.end].split("\n")
    while lines[1:] and lines[-1].lstrip()[:1] in ("", "#"):  # comments above the next key
        lines.pop()
    if isinstance(mended, Scalar) and mended.text.split() == " ".join(lines).split():
        return True
    if isinstance(written, Broken):
        return not isinstance(mended, Scalar) and mended.end >= written.end and _keeps_nesting(source, mended)
    if isinstance(written, Scalar):
        return repr(written.value) == repr(plain(mended)) or (written.value is None and not plain(mended))
    ours, theirs = children(written), children(mended)
    return (
        type(written) is type(mended)
        and len(ours) == len(theirs)
        and all(is_faithful(source, *parts) for parts in zip(ours, theirs, strict=True))
    )


def is_unchanged(before: Node, after: Node | None) -> bool:
    if isinstance(before, Scalar) and before.value is None:
        return after is None or not plain(after)
    return after is not None and repr(plain(before)) == repr(plain(after))


def is_rescued(source: str, before: Node, after: Node | None) -> bool:
    """Whether the repair reads a value such as `#ff8800`, which is only a comment to YAML."""
    comment = swallowed(source, before) if isinstance(before, Scalar) and before.value is None else None
    return bool(comment and isinstance(after, Scalar) and after.text == source[slice(*comment)].strip())


def reading(key: str, value: Node | None) -> str:
    """Completes "the host ___" for a value that the repair got wrong."""
    if value is None:
        return f"loses {code(key)}"
    if isinstance(value, Scalar) and value.value is None:
        return f"reads {code(key)} as empty"
    if isinstance(value, Scalar) and not any(secret in f"{key} {value.text}" for secret in SECRET_KEYS):
        return f"reads {code(key)} as the text {code(value.text)}"
    return f"misreads {code(key)}"


def _keeps_nesting(source: str, node: Node) -> bool:
    """A line-by-line parser flattens deep maps, which leaves siblings in different columns."""
    in_block = isinstance(node, Mapping) and not node.flow
    if in_block and len({column(source, key.start) for key in children(node)[::2]}) > 1:
        return False
    return all(_keeps_nesting(source, child) for child in children(node))
