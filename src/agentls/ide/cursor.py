"""Follows a tree and its shape together, to the node at a position."""

from collections.abc import Iterator
from typing import NamedTuple

from agentls.schema.containers import Field, ListOf, MapOf, Record
from agentls.schema.shapes import ANYTHING, Shape
from agentls.syntax.tree import Mapping, Node, Scalar, holds


class Step(NamedTuple):
    node: Node
    shape: Shape  # as declared, so not yet narrowed to the node
    key: Scalar | None = None  # the key that holds the node; for an item, None
    field: Field | None = None
    is_key: bool = False  # the node is that key itself


def steps_into(source: str, step: Step) -> Iterator[Step]:
    """The keys, values or items directly inside a node."""
    node, shape = step.node, step.shape.narrow(step.node)
    if isinstance(shape, ListOf) and shape.takes(node):
        yield from (Step(item, shape.item) for item in shape.items(source, node))
    elif isinstance(node, Mapping) and isinstance(shape, Record):
        for key, value in node.pairs:
            field = shape.fields.get(key.text)
            yield Step(key, ANYTHING, key, field, is_key=True)
            yield Step(value, field.shape if field else shape.unknown.kept or ANYTHING, key, field)
    elif isinstance(node, Mapping) and isinstance(shape, MapOf):
        for key, value in node.pairs:
            yield Step(key, shape.key, key, is_key=True)
            yield Step(value, shape.value, key)


def descend(source: str, root: Node, shape: Shape, offset: int) -> list[Step]:
    """The steps from the root to the innermost node at `offset` that the shape knows."""
    path = [Step(root, shape)]
    while step := next((step for step in steps_into(source, path[-1]) if holds(step.node, offset)), None):
        path.append(step)
    return path
