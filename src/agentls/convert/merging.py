"""Adds values to a JSON file and leaves the rest of its text as it is."""

import json
from collections.abc import Iterator

from agentls.schema.portable import Values
from agentls.syntax.editor import Editor, apply_edits
from agentls.syntax.json import parse_json
from agentls.syntax.lines import line_break, line_start
from agentls.syntax.tree import Edit, Mapping, Node, Sequence, plain


class Unmergeable(Exception):
    """Its text says why."""


def merge(text: str, values: Values) -> tuple[str, list[tuple[str, ...]]]:
    """The new text, and the paths whose old values it replaces.

    Top-level maps gain entries. A list among those entries gains items; any other entry is one value.
    """
    text = text if text.strip() else "{}\n"
    replaced = []
    for path, value in entries(values):
        parent, depth = _descend(text, path)
        old = parent.get(path[depth])
        if isinstance(old, Sequence) and isinstance(value, list) and depth + 1 == len(path):
            present = plain(old)
            text = _append(text, old, [item for item in value if item not in present])
            continue
        addition = {path[depth]: value if depth + 1 == len(path) else {path[-1]: value}}
        if old is None:
            text = _append(text, parent, addition)
        elif {path[depth]: plain(old)} != addition:
            # The new entry goes last, since in some maps the last one wins.
            replaced.append(path[: depth + 1])
            text = apply_edits(text, Editor(text, True).remove(parent, path[depth]))
            text = _append(text, _descend(text, path)[0], addition)
    return text, replaced


def entries(values: Values) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from (((key, name), item) for name, item in value.items())
        else:
            yield (key,), value


def _descend(text: str, path: tuple[str, ...]) -> tuple[Mapping, int]:
    """The deepest map on the way to the path's last key, and how deep it is."""
    root, problem, _, _ = parse_json(text)
    if problem or not isinstance(root, Mapping):
        raise Unmergeable("it is not a JSON object")
    inner = root.get(path[0]) if len(path) > 1 else None
    return (inner, 1) if isinstance(inner, Mapping) else (root, 0)


def _append(text: str, container: Mapping | Sequence, more: Values | list[object]) -> str:
    """Writes further entries or items, laid out like the others."""
    if not more:
        return text
    members: list[tuple[Node, Node]] = (
        [*container.pairs] if isinstance(container, Mapping) else [(item, item) for item in container.items]
    )
    newline, outer = line_break(text), _indent(text, container.start)
    step = next((_indent(line, 0) for line in text.split("\n") if line.lstrip()[:1] == '"'), "") or "  "
    indent = _indent(text, members[0][0].start) if members else outer + step
    is_spread = not members or "\n" in text[container.start : members[0][0].start]
    written = json.dumps(more, ensure_ascii=False, indent=step if is_spread else None)[1:-1].rstrip()
    written = written.encode(errors="backslashreplace").decode()
    written = written.replace(f"\n{step}", newline + indent) if is_spread else f" {written}"
    end = len(text[: container.end - 1].rstrip())  # after any comment, which stays with its line
    if not members:
        return apply_edits(text, [Edit(end, container.end - 1, written + newline + outer)])
    last = members[-1][1].end
    has_comma = text[last:end].lstrip().startswith(",")
    if not is_spread:
        return apply_edits(text, [Edit(last, last, f",{written}")])
    return apply_edits(
        text, [Edit(last, last, "," * (not has_comma)), Edit(end, end, written + "," * has_comma)]
    )


def _indent(text: str, offset: int) -> str:
    line = text[line_start(text, offset) : offset + 200]
    return line[: len(line) - len(line.lstrip(" \t"))]
