"""YAML as libyaml reads it, for hosts that are written in Rust."""

import re
from collections.abc import Callable

from agentls.syntax.dialect import Dialect
from agentls.syntax.tree import Node, Parsed, Problem, Scalar, Span, children, holds


def libyaml_dialect(resolve: Callable[[str], object], *, unique_keys: bool) -> Dialect:
    return Dialect(resolve, unique_keys=unique_keys, loose_indent=True, glued_comments=True)


def with_tab_faults(source: str, block: Span, parsed: Parsed) -> Parsed:
    """Adds the blank and comment lines that start with a tab, which YAML allows and libyaml does not."""
    if source.find("\t", *block) < 0:
        return parsed
    lines = (Span(*tabs.span()) for tabs in re.compile(r"(?m)^\t[ \t]*(?=#|\r?$)").finditer(source, *block))
    cause = "a tab starts this line"
    faults = [Problem(line, cause, line) for line in lines if not _is_enclosed(parsed.root, line.start)]
    return Parsed(parsed.root, [*parsed.problems, *faults])


def _is_enclosed(node: Node, offset: int) -> bool:
    """Whether quotes or brackets surround the offset."""
    if not holds(node, offset):
        return False
    if node.style in ("'", '"') if isinstance(node, Scalar) else getattr(node, "flow", False):
        return True
    return any(_is_enclosed(child, offset) for child in children(node))
