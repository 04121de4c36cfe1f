"""The shapes that hold other values.

A fault costs the nearest part that has a cost: a field's own, else its container's `each`, else
whatever the container itself costs, and so on up to the kind's `failure`.
"""

from collections.abc import Callable
from collections.abc import Mapping as Table
from typing import Any, Literal, NamedTuple, Unpack

from agentls.model.findings import Code, Severity
from agentls.schema.costs import Cost
from agentls.schema.shapes import ANYTHING, Choice, Options, Refused, Shape
from agentls.syntax.rules import split_list
from agentls.syntax.strings import part
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence


class Field(NamedTuple):
    shape: Shape
    doc: str
    required: bool = False
    default: str = ""  # in words, for the reader
    example: object = None  # a value for the hover, and for the fix that adds a required key
    cost: Cost | None = None
    restricts: bool = False  # it limits the agent, so losing it to a misspelling is an error
    legacy: str = ""  # the key that replaces this one, which still works
    is_idle: bool = False  # the host accepts it and makes nothing of it, so completion leaves it out
    template: object = None  # what completing the key inserts as its value
    infer: Callable[[Mapping], object] | None = None  # the value that the other keys imply, if it is missing


class Mistake(NamedTuple):
    """A key that people write here and the host does not act on."""

    cause: str = ""  # where "has no key" would not be the whole truth
    advice: str = ""
    instead: str | None = None  # the key to offer as a fix
    severity: Severity = "warning"
    code: Code = "unknown-key"
    reaction: str = ""  # where it differs from that to any unknown key
    # Whether nothing is lost, given its value and the map that it is in.
    is_needless: Callable[[Any, dict[str, Any]], bool] | None = None


class Unknown(NamedTuple):
    """What becomes of a key that is neither a field, a known mistake nor a near miss."""

    severity: Severity | None = "warning"  # None: left alone
    reaction: str = "ignores it"
    rejects: bool = False  # it is a fault like a bad value, at the same cost
    kept: Shape | None = None  # it reaches the host's values, read with this shape
    home: str = ""  # the map where an author's own keys belong
    suspects: str = ""  # a regex for those that get a warning all the same, if they hold a list or a map
    is_state: bool = False  # the host has written it for itself, so it is neither shown nor lost


class Record(Shape):
    def __init__(
        self,
        fields: Table[str, Field],
        *,
        noun: str = "key",
        each: Cost | None = None,
        unknown: Unknown = Unknown(),  # noqa: B008
        mistakes: Table[str, Mistake] | None = None,
        names: Literal["keys", "events", "tools"] = "keys",
        unique: bool = False,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.fields = fields
        self.noun = noun  # completes "Claude Code has no ___ `x`"
        self.each = each
        self.unknown = unknown
        self.mistakes = mistakes or {}
        self.names = names  # which of the user's extra names add to the fields
        self.unique = unique  # a repeated field is a fault like a bad value
        self.required = [name for name, field in fields.items() if field.required]

    def describe(self) -> str:
        return "a map"

    def takes(self, node: Node) -> bool:
        return isinstance(node, Mapping)


class MapOf(Shape):
    """A map whose keys are the author's."""

    def __init__(
        self,
        value: Shape,
        *,
        key: Shape = ANYTHING,
        each: Cost | None = None,
        noun: str = "a map",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.value = value
        self.key = key
        self.each = each
        self.noun = noun

    def describe(self) -> str:
        return self.noun

    def takes(self, node: Node) -> bool:
        return isinstance(node, Mapping)

    def cost_of(self, value: Node) -> Cost | None:
        return self.each


class ListOf(Shape):
    def __init__(
        self, item: Shape, *, each: Cost | None = None, noun: str = "a list", **options: Unpack[Options]
    ) -> None:
        super().__init__(**options)
        self.item = item
        self.each = each
        self.noun = noun

    def describe(self) -> str:
        return self.noun

    def takes(self, node: Node) -> bool:
        return isinstance(node, Sequence)

    def items(self, source: str, node: Node) -> list[Node]:
        return node.items if isinstance(node, Sequence) else []


class Words(ListOf):
    """A list, or one string of items between separators. Either way the value is a list."""

    def __init__(
        self,
        item: Shape,
        separators: str = ",",
        *,
        splits_items: bool = False,
        each: Cost | None = None,
        noun: str = "a list or a comma-separated string",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(item, each=each, noun=noun, **options)
        self.separators = separators  # the inside of a regex character class
        self.splits_items = splits_items  # the strings in a real list are split as well

    def takes(self, node: Node) -> bool:
        return isinstance(node, Sequence) or _is_string(node)

    def items(self, source: str, node: Node) -> list[Node]:
        if isinstance(node, Sequence):
            if not self.splits_items:
                return node.items
            return [word for item in node.items for word in self._split(source, item)]
        return self._split(source, node)

    def _split(self, source: str, node: Node) -> list[Node]:
        if not isinstance(node, Scalar) or not _is_string(node):
            return [node]
        return [part(source, node, *span) for span in split_list(node.text, self.separators)]


class Variant(NamedTuple):
    doc: str
    record: Record


class Tagged(Shape):
    """One of several records, chosen by the value of one key."""

    def __init__(
        self,
        key: str,
        doc: str,
        variants: Table[str, Variant],
        *,
        default: Callable[[Mapping], str | None] = lambda node: None,
        aliases: Table[str, str] | None = None,
        refused: Table[str, Refused] | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.key = key
        self.doc = doc
        self.variants = variants
        self.default = default  # the variant of a mapping that lacks the key
        docs = {tag: variant.doc for tag, variant in variants.items() if tag not in (refused or ())}
        self.tag = Choice(docs, aliases=aliases, refused=refused)
        self._records: dict[str | None, Record] = {}

    def describe(self) -> str:
        return "a map"

    def takes(self, node: Node) -> bool:
        return isinstance(node, Mapping)

    def narrow(self, node: Node | None) -> Record:
        tag = None
        if isinstance(node, Mapping):
            tag = node.text(self.key) if node.pair(self.key) else self.default(node)
            tag = self.tag.aliases.get(tag or "", tag)
        return self.record(tag if tag in self.variants else None)

    def alternatives(self) -> list[Shape]:
        return [self.record(tag) for tag in self.tag.values]

    def record(self, tag: str | None) -> Record:
        """A variant's record with the tag among its fields. Without a tag, the fields of any will do."""
        if tag not in self._records:
            self._records[tag] = self._with_tag(self.variants[tag].record) if tag else self._undecided()
        return self._records[tag]

    def _with_tag(self, variant: Record) -> Record:
        from copy import copy

        record = copy(variant)
        record.fields = {self.key: Field(self.tag, self.doc), **variant.fields}
        record.templates = self.templates
        record.check = variant.check or self.check
        record.convert = variant.convert or self.convert
        return record

    def _implied_tag(self, node: Mapping) -> str | None:
        needs = {tag: self.variants[tag].record.required for tag in self.tag.values}
        return next((tag for tag, keys in needs.items() if keys and all(map(node.pair, keys))), None)

    def _undecided(self) -> Record:
        variants = [self.variants[tag].record for tag in self.tag.values]
        fields = {self.key: Field(self.tag, self.doc, required=True, infer=self._implied_tag)}
        for name, field in (item for variant in variants for item in variant.fields.items()):
            fields.setdefault(name, field._replace(required=False))
        record = Record(fields, unknown=Unknown(None), templates=self.templates)
        record.noun, record.mistakes, record.check = variants[0].noun, variants[0].mistakes, self.check
        return record


def _is_string(node: Node) -> bool:
    return isinstance(node, Scalar) and isinstance(node.value, str)
