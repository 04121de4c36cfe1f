"""The tree of a host that, where YAML fails it, picks the few keys that it needs out of the lines."""

from collections.abc import Iterable

from agentls.syntax.tree import Broken, Mapping, Node, Pair, Parsed, Scalar, Span


def salvage(source: str, meant: Node, picked: dict[str, Pair | None]) -> Parsed:
    """The picked pairs, with the author's others as they were written. A key picked as None is lost."""
    others = (pair for pair in _pairs(meant) if pair.key.text not in picked)
    pairs = [Pair(key, _as_written(source, value)) for key, value in others]
    return Parsed(Mapping(meant.start, meant.end, [*filter(None, picked.values()), *pairs]), [])


def line_pair(source: str, key: Span, value: Span, text: str) -> Pair:
    name = source[key.start : key.end]
    return Pair(Scalar(*key, name, name), Scalar(*value, text, text))


def _pairs(node: Node) -> Iterable[Pair]:
    return node.pairs if isinstance(node, Mapping) else ()


def _as_written(source: str, node: Node) -> Node:
    text = source[node.start : node.end]
    return Scalar(node.start, node.end, text, text) if isinstance(node, Broken) else node
