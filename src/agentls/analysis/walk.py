"""Reads a tree as its shape says, which gives the findings, the facts and the host's values."""

from collections.abc import Collection
from typing import Any, NamedTuple

from agentls.analysis import keys, scalars
from agentls.analysis.mismatch import report_mismatch
from agentls.schema.containers import Field, ListOf, MapOf, Record
from agentls.schema.context import Context, DeclaredName
from agentls.schema.costs import DROPPED, IGNORES_FIELD, Cost
from agentls.schema.harmless_keys import is_minor, is_note
from agentls.schema.shapes import Choice, Flag, Number, Shape, Text
from agentls.syntax.tree import Broken, Mapping, Node, Pair, Scalar, Sequence, Span, plain

_NOT_LOADED = "The host does not load it."
_IGNORES_MINOR_FIELD = IGNORES_FIELD._replace(severity="warning")
_REPLACED = "Its key is repeated further down, and only the last one counts."


class Dropped(NamedTuple):
    path: tuple[str | int, ...]
    reason: str


class Walk:
    def __init__(
        self, context: Context, shared_keys: Collection[str] = (), anchor: Span | None = None
    ) -> None:
        self.context = context
        self.dropped: list[Dropped] = []
        self._shared_keys = shared_keys  # top-level keys that are there for another host
        self._anchor = anchor or Span(0, 0)
        self._null_is_absent = context.placement.kind.format.null_is_absent

    def file(self, root: Node) -> dict[str, Any]:
        value = self._value(root, self.context.placement.kind.shape)
        return value if isinstance(value, dict) and not self.context.fault else {}

    def _part(self, name: str | int, node: Node, shape: Shape, cost: Cost | None) -> Any:
        """Reads a child. With a cost, its faults stop here; without, they are the parent's."""
        context = self.context
        context.keys.append(name)
        first_fact = len(context.facts)
        if shape.fact:
            shape.fact(node, context)
        if cost is None:
            value = self._value(node, shape)
        else:
            outer, earlier = (context.cost, context.fault), len(self.dropped)
            context.cost, context.fault = cost, None
            value = self._value(node, shape)
            if context.fault:
                self.dropped[earlier:] = [Dropped(tuple(self.context.keys), context.fault)]
                context.drop_facts(context.fault, first_fact)
                value = cost.leaves
            elif value is DROPPED and cost.loses == "nothing":
                value = plain(node)
            context.cost, context.fault = outer
        if value is DROPPED:
            context.drop_facts(context.fault or context.refusal or _NOT_LOADED, first_fact)
        context.keys.pop()
        return value

    def _value(self, node: Node, shape: Shape) -> Any:
        if isinstance(node, Broken):
            return DROPPED
        context = self.context
        shape = shape.narrow(node)
        value: Any
        if not shape.takes(node):
            report_mismatch(context, node, shape, context.keys)
            for option in shape.alternatives():
                if isinstance(option, ListOf):  # one item, without its list
                    self._lost(node, option.item, context.fault or context.refusal or _NOT_LOADED)
            return DROPPED
        if isinstance(shape, Text):
            value = scalars.read_text(context, node, shape, context.keys)
        elif isinstance(shape, Record) and isinstance(node, Mapping):
            value = self._record(node, shape)
        elif isinstance(shape, ListOf):
            value = self._list(node, shape)
        elif isinstance(shape, MapOf) and isinstance(node, Mapping):
            value = self._map(node, shape)
        elif isinstance(shape, Choice):
            value = scalars.read_choice(context, node, shape, context.keys)
        elif isinstance(shape, Number):
            value = scalars.read_number(context, node, shape, context.keys)
        else:
            value = shape.raw(node) if isinstance(shape, Flag) or shape.coerce else plain(node)
        if value is DROPPED:
            return value
        if shape.check:
            shape.check(node, value, context)
        return shape.convert(value, context) if shape.convert else value

    def _record(self, node: Mapping, shape: Record) -> dict[str, Any]:
        context = self.context
        values: dict[str, Any] = {}
        context.parents.append(node)
        pairs = self._pairs(node, shape)
        meant = set()  # the fields that misspelt keys stand for
        for name, (key, child) in pairs.items():
            if field := shape.fields.get(name):
                cost = field.cost or shape.each
                if type(child) is Scalar and child.value is None and _is_idle(context, child, field, cost):
                    continue
                if cost == IGNORES_FIELD and is_minor(name):
                    cost = _IGNORES_MINOR_FIELD
                value = self._part(name, child, field.shape, cost)
                if field.legacy and value is not DROPPED:
                    keys.report_legacy(context, key, field)
            elif keys.is_debris(context, key):
                continue
            else:
                shared = not context.keys and name in self._shared_keys
                reason, intended = keys.report_unknown(context, node, Pair(key, child), shape, shared)
                meant.add(intended)
                mistake = shape.mistakes.get(name)
                if intended and intended in shape.fields and not (mistake and mistake.advice):
                    self._as_if_corrected(intended, child, shape, reason)
                else:
                    self._as_if_moved(intended or name, child, shape, reason)
                kept = shape.unknown.kept
                value = self._part(name, child, kept, shape.each) if kept else DROPPED
                if not kept and (name in shape.mistakes or intended or not shape.unknown.is_state):
                    self.dropped.append(Dropped((*context.keys, name), reason))
            if value is not DROPPED:
                values[name] = value
        context.parents.pop()
        if not node.partial and (missing := [name for name in shape.required if name not in pairs]):
            at = context.head(node) if context.keys else self._anchor
            keys.report_missing(context, node, shape, missing, at, meant)
        return values

    def _as_if_corrected(self, name: str, node: Node, record: Record, reason: str) -> None:
        """Checks the value of a misspelt key, so that one fault does not hide another."""
        context, field = self.context, record.fields[name]
        if _could_be(node, field.shape):
            before = context.precondition, context.fault, context.refusal, self.dropped
            context.precondition, self.dropped = f"you correct the key to `{name}`", []
            first_fact = len(context.facts)
            self._part(name, node, field.shape, field.cost or record.each)
            context.drop_facts(reason, first_fact)
            context.precondition, context.fault, context.refusal, self.dropped = before

    def _as_if_moved(self, name: str, node: Node, record: Record, reason: str) -> None:
        """Finds the hooks and rules under a key that has another name here, or belongs at another level."""
        holds_maps = isinstance(node, Sequence) and any(isinstance(item, Mapping) for item in node.items)
        if name in record.fields:
            self._lost(node, record.fields[name].shape, reason)
        elif name == "hooks" and record.names == "events":
            self._lost(node, record, reason)
        elif name in record.mistakes or holds_maps:
            homes = {key: field for key, field in record.fields.items() if field.restricts}
            for home, field in homes.items():
                for option in field.shape.alternatives():
                    if isinstance(option, Record) and name in option.fields:
                        self._lost(node, option.fields[name].shape, f"`{name}` works only under `{home}`.")

    def _lost(self, node: Node, shape: Shape, reason: str) -> None:
        """Records the hooks and rules in a part that the host never reads, and says nothing else of it."""
        context = self.context
        silent = Context(context.source, context.path, context.placement, context.extras)
        silent.parents, silent.keys = [*context.parents], [*context.keys]
        Walk(silent)._part("", node, shape, None)
        lost = (fact for fact in silent.facts if not isinstance(fact, DeclaredName))
        context.facts += [fact._replace(dropped=reason) for fact in lost]

    def _map(self, node: Mapping, shape: MapOf) -> dict[str, Any]:
        values = {}
        self.context.parents.append(node)
        for name, (key, child) in self._pairs(node, shape).items():
            text = key if key.value == name else Scalar(key.start, key.end, name, name, key.style)
            first_fact = len(self.context.facts)
            named = self._part(name, text, shape.key, shape.each)
            cost = shape.cost_of(child)
            if cost and cost.loses == "value" and is_note(name) and isinstance(child, Scalar):
                cost = cost._replace(severity="information")
            value = self._part(name, child, shape.value, cost)
            if value is not DROPPED and named is not DROPPED:
                values[name] = value
            elif self.dropped and self.dropped[-1].path == (*self.context.keys, name):
                self.context.drop_facts(self.dropped[-1].reason, first_fact)  # also what the key declares
        self.context.parents.pop()
        return values

    def _list(self, node: Node, shape: ListOf) -> list[Any]:
        items = enumerate(shape.items(self.context.source, node))
        values = [
            self._part(i, item, shape.item, shape.each) for i, item in items if not self._is_absent(item)
        ]
        return [value for value in values if value is not DROPPED]

    def _pairs(self, node: Mapping, shape: Record | MapOf) -> dict[str, Pair]:
        """The pairs that count."""
        pairs = {pair.key.text: pair for pair in node.pairs}
        # Recovery from broken JSON can make keys of values, so repeats there mean nothing.
        if len(pairs) < len(node.pairs) and not (node.partial and node.flow):
            seen: dict[str, Pair] = {}
            for pair in node.pairs:
                name = pair.key.text
                if name in seen:
                    label = scalars.subject([*self.context.keys, name])
                    field = shape.fields.get(name) if isinstance(shape, Record) else None
                    is_fatal = field is not None and isinstance(shape, Record) and shape.unique
                    keys.report_duplicate(self.context, node, seen[name], pair, label, fatal=is_fatal)
                    if field:
                        self._lost(seen[name].value, field.shape, _REPLACED)
                seen[name] = pair
        if self._null_is_absent:
            return {name: pair for name, pair in pairs.items() if not self._is_absent(pair.value)}
        return pairs

    def _is_absent(self, node: Node) -> bool:
        return self._null_is_absent and _is_blank(self.context, node)


def _could_be(node: Node, shape: Shape) -> bool:
    """A guess at a key is wrong if nothing under it has the right type."""
    shape = shape.narrow(node)
    if not isinstance(node, Mapping) or not node.pairs:
        return shape.takes(node)
    if isinstance(shape, MapOf):
        return any(shape.value.narrow(value).takes(value) for _, value in node.pairs)
    if isinstance(shape, Record) and (kept := shape.unknown.kept):
        return any(key.text in shape.fields or kept.narrow(value).takes(value) for key, value in node.pairs)
    return shape.takes(node)


def _is_blank(context: Context, node: Node) -> bool:
    """Null, and not because a value such as `#ff8800` was taken for a comment."""
    return isinstance(node, Scalar) and node.value is None and not scalars.swallowed(context.source, node)


def _is_idle(context: Context, node: Scalar, field: Field, cost: Cost | None) -> bool:
    """`model:` says nothing and the host makes nothing of it, so there is no fault."""
    harmless = not field.required and cost is not None and cost.loses == "value" and cost.leaves is DROPPED
    return harmless and _is_blank(context, node) and not field.shape.takes(node)
