"""Shapes made from a JSON schema that a script has derived from a host.

The schema holds only facts. Besides the usual keywords, a part may name the measured `cost` of a fault,
and under `except` a smaller one for some sorts of wrong value.
"""

import json
import re
from collections.abc import Callable, Collection, Iterator
from collections.abc import Mapping as Table
from functools import cache
from typing import Any

from agentls.schema.bounds import Constant, Unless, bounds_check, fits, sort_of
from agentls.schema.containers import Field, ListOf, MapOf, Record, Tagged, Unknown, Variant
from agentls.schema.context import Context
from agentls.schema.costs import DROPPED, IGNORES_FIELD, IGNORES_ITEM, Cost
from agentls.schema.meanings import Docs, Meaning, by_path
from agentls.schema.shapes import (
    ANYTHING,
    Choice,
    Deferred,
    Flag,
    Number,
    OneOf,
    Options,
    Shape,
    Text,
)
from agentls.schema.wording import code, type_of
from agentls.syntax.tree import Node, plain

Schema = dict[str, Any]

# Hosts gain settings every week, mostly switches. People invent lists of what is forbidden or approved.
_INVENTED = (
    r"(?i)(?:tools|commands|paths|files)$|approv|permission|deny|denied|block|forbid|protect|safety|guard"
)
LEFT_ALONE = Unknown(None, kept=ANYTHING, suspects=_INVENTED)
_UNCHECKED = Cost("does not check it", "nothing", severity="information")


class _Fields(Table[str, Field]):
    """Each is made on first use, since a file has few of the hundreds."""

    def __init__(self, names: Collection[str], make: Callable[[str], Field]) -> None:
        self._names = names
        self._make = cache(make)

    def __getitem__(self, name: str) -> Field:
        return self._make(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Derived:
    def __init__(
        self,
        stem: str,
        meanings: Table[str, Meaning],
        costs: Table[str, Cost],
        *,
        unlisted: Unknown = Unknown(),  # noqa: B008
        forbidden: Unknown = Unknown(rejects=True),  # noqa: B008
        coercions: Table[str, Callable[[Any], object]] | None = None,
        undecided: str = "",
        integers_below: float = float("inf"),
    ) -> None:
        """Reads the schema in `stem.schema.json` and the docs in `stem.txt`."""
        with open(f"{stem}.schema.json", "rb") as schema, open(f"{stem}.txt", encoding="utf-8") as docs:
            self.schema: Schema = json.load(schema)
            self.docs = Docs(docs.read())
        self.meanings = meanings  # by path
        self.costs = costs  # by the name in the schema; `part` and `none` need no entry
        self.unlisted = unlisted  # for the keys of a map that says nothing of further ones
        self.forbidden = forbidden  # for those of a map that has `additionalProperties: false`
        self.coercions = coercions or {}  # the host's leniency, by the type that it wants
        self.undecided = undecided  # a regex for strings that the host fills in before it judges them
        self.integers_below = integers_below

    def top_level(self, record: Record) -> Record:
        """Gives the fields to a record that has all else. None of them is required."""
        record.fields = _Fields(self.schema["properties"], lambda key: self._field(self.schema, "", key))
        return record

    def shape(self, schema: Schema, path: str) -> Shape:
        meaning = self._meaning(path)
        if meaning.shape:
            return meaning.shape
        if "except" in schema:
            usual = self.shape({key: value for key, value in schema.items() if key != "except"}, path)
            return Unless(usual, lambda value: self._excepted(schema, usual, value))
        if "$ref" in schema:
            section, name = schema["$ref"].split("/")[1:]
            return Deferred(lambda: self.shape(self.schema[section][name], name))
        if "anyOf" in schema or schema.get("type") in ("object", "array"):
            return Deferred(lambda: self._built(schema, path, meaning))
        return self._built(schema, path, meaning)

    def _meaning(self, path: str) -> Meaning:
        return by_path(self.meanings, path) or Meaning()

    def _cost(self, schema: Schema, path: str, of_part: Cost) -> Cost | None:
        name = schema.get("cost")
        return self._meaning(path).cost or (self._named_cost(name, of_part) if name else None)

    def _named_cost(self, name: str, of_part: Cost) -> Cost:
        return self.costs.get(name) or {"part": of_part, "none": _UNCHECKED}[name]

    def _excepted(self, schema: Schema, usual: Shape, value: object) -> Shape | None:
        name = schema["except"].get(sort_of(value))
        if not name or ("enum" in schema and fits(schema, value)):
            return None
        if name == "none" and (value is None or "none" not in self.costs):
            return ANYTHING
        cost = self._named_cost(name, IGNORES_FIELD)

        def check(node: Node, value: object, context: Context) -> None:
            key = context.keys[-1]
            subject = code(key) if isinstance(key, str) else "this item"
            cause = f"{subject} must be {usual.describe()}, but is {type_of(node)}"
            context.reject("type-mismatch", context.head(node), cause, cost=cost._replace(loses="nothing"))

        return Shape(check=check, convert=lambda value, _: value if cost.loses == "nothing" else DROPPED)

    def _field(self, parent: Schema, parent_path: str, key: str) -> Field:
        schema, path = parent["properties"][key], f"{parent_path}.{key}".lstrip(".")
        meaning = self._meaning(path)
        return Field(
            self.shape(schema, path),
            self.docs.doc(path),
            required=key in parent.get("required", ()),
            default=meaning.default or (f"`{json.dumps(schema['default'])}`" if "default" in schema else ""),
            example=self.docs.example(path),
            cost=self._cost(schema, path, IGNORES_FIELD),
            restricts=meaning.restricts,
        )

    def _built(self, schema: Schema, path: str, meaning: Meaning) -> Shape:
        if "anyOf" in schema:
            return self._union(schema["anyOf"], path, meaning)
        kind = schema.get("type", "")
        options: Options = {"check": bounds_check(schema, self.docs.example(path), meaning.check)}
        if kind in self.coercions:
            options["coerce"] = self.coercions[kind]
        shape: Shape
        if "enum" in schema and kind == "string":
            shape = Choice(dict.fromkeys(schema["enum"], ""), refused=meaning.refused, **options)
        elif "enum" in schema or kind == "null":
            shape = Constant(schema.get("enum", [None]))
        elif kind == "string":
            nonempty, longest = bool(schema.get("minLength")), schema.get("maxLength")
            return Text(nonempty=nonempty, trims=False, longest=longest, language=meaning.language, **options)
        elif kind in ("number", "integer"):
            shape = Number(
                integer=kind == "integer",
                positive=schema.get("exclusiveMinimum") == 0,
                minimum=schema.get("minimum"),
                maximum=schema.get("maximum"),
                below=self.integers_below if kind == "integer" else float("inf"),
                **options,
            )
        elif kind == "boolean":
            shape = Flag(**options)
        elif kind == "array":
            item, inner = schema.get("items", {}), f"{path}[]"
            shape = ListOf(self.shape(item, inner), each=self._cost(item, inner, IGNORES_ITEM), **options)
        elif kind == "object":
            shape = self._map(schema, path, meaning, options)
        else:
            return Shape(**options)
        if self.undecided and kind not in ("array", "object"):
            return Unless(shape, self._if_undecided)
        return shape

    def _if_undecided(self, value: object) -> Shape | None:
        return ANYTHING if isinstance(value, str) and re.search(self.undecided, value) else None

    def _map(self, schema: Schema, path: str, meaning: Meaning, options: Options) -> Shape:
        further = schema.get("additionalProperties")
        value, inner = further if isinstance(further, dict) else {}, f"{path}.*"
        if not schema.get("properties"):
            key = self.shape(schema.get("propertyNames", {}), f"{path}.<key>")
            each = self._cost(value, inner, Cost("ignores this entry"))
            return MapOf(self.shape(value, inner), key=key, each=each, **options)
        if further is None:
            unknown = self.unlisted
        elif further is False:
            unknown = self.forbidden
        else:
            unknown = Unknown(None, kept=self.shape(value, inner))
        fields = {key: self._field(schema, path, key) for key in schema["properties"]}
        noun = f"{code(path)} key" if path.isalpha() and path[0].islower() else "setting"
        return Record(
            fields, noun=noun, unknown=meaning.unknown or unknown, mistakes=meaning.mistakes, **options
        )

    def _union(self, schemas: list[Schema], path: str, meaning: Meaning) -> Shape:
        shapes = [self.shape(schema, path) for schema in schemas]
        if key := _tag_key(schemas):
            variants = {}
            for schema, shape in zip(schemas, shapes, strict=True):
                record = shape.narrow(None)
                assert isinstance(record, Record)
                record.fields = {name: field for name, field in record.fields.items() if name != key}
                for value in schema["properties"][key]["enum"]:
                    variants[value] = Variant("", record)
            return Tagged(key, self.docs.doc(f"{path}.{key}"), variants, check=meaning.check)

        def choose(node: Node) -> Shape | None:
            value = plain(node)
            return next(
                (shape for schema, shape in zip(schemas, shapes, strict=True) if fits(schema, value)), None
            )

        return OneOf(*shapes, choose=choose)


def _tag_key(schemas: list[Schema]) -> str | None:
    """The key that each of the maps requires, with fixed values."""
    for key in schemas[0].get("required", ()):
        if all(key in each.get("required", ()) and "enum" in each["properties"][key] for each in schemas):
            return str(key)
    return None
