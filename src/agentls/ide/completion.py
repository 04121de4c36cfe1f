"""Offers what may be typed at the cursor, from the same shapes that judge it."""

import re
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Mapping as Table
from typing import Literal, NamedTuple

from agentls.analysis.verdict import context_of
from agentls.ide.cursor import Step, descend
from agentls.ide.field_docs import field_doc
from agentls.ide.probe import MARK, Probe, probe_json, probe_yaml
from agentls.ide.snippets import as_text, layout, layout_pairs
from agentls.schema.containers import Field, ListOf, MapOf, Record, Words
from agentls.schema.context import Context
from agentls.schema.formats import Frontmatter, Json
from agentls.schema.host import Reader
from agentls.schema.language import Offer
from agentls.schema.shapes import Choice, Flag, OneOf, Shape, Text
from agentls.syntax.fences import find_fences
from agentls.syntax.lines import line_end, line_start
from agentls.syntax.tree import Mapping, Node, Scalar, Span
from agentls.syntax.writing import inline, yaml_inline
from agentls.workspace.document import Document

# Gives the workspace's names or files that an offer asks for, each with its doc.
Lookup = Callable[[Reader, Offer], Table[str, str]]


class Completion(NamedTuple):
    label: str
    kind: Literal["key", "value", "name", "file", "snippet"]
    span: Span  # what it replaces
    text: str
    doc: str
    is_template: bool = False  # `text` has tab stops; see `snippets`
    continues: bool = False  # there is more to offer right after it


def complete(document: Document, offset: int, lookup: Lookup = lambda reader, offer: {}) -> list[Completion]:
    items: dict[str, Completion] = {}
    for reader in document.readers:
        for item in _for_reader(document, context_of(document, reader), offset, lookup):
            items.setdefault(item.label, item)
    return list(items.values())


def _for_reader(document: Document, context: Context, offset: int, lookup: Lookup) -> Iterable[Completion]:
    source, kind = context.source, context.reader.kind
    if re.fullmatch(r"\ufeff?[\w-]*\s*", source) and offset <= line_end(source, 0):
        return _whole_file(context, Span(source.startswith("\ufeff"), line_end(source, 0)))
    if isinstance(kind.format, Json):
        probe = probe_json(source, offset, document.memory)
    elif (fenced := find_fences(source)) and _in_block(fenced.block, fenced.closing, offset):
        probe = probe_yaml(
            source, kind.format, Span(fenced.block.start, max(fenced.block.end, offset)), offset
        )
    else:
        return _placeholders(source, kind.format, offset) if not fenced or offset >= fenced.body else ()
    return _Site(context, probe, offset, lookup).items() if probe else ()


def _in_block(block: Span, closing: Span | None, offset: int) -> bool:
    return block.start <= offset < block.end + (closing is None)


def _whole_file(context: Context, span: Span) -> Iterator[Completion]:
    kind = context.reader.kind
    for label, template in kind.shape.templates.items():
        text = (
            layout(template, True)
            if isinstance(kind.format, Json)
            else f"---\n{layout(template, False)}\n---\n$0"
        )
        yield Completion(label, "snippet", span, text, kind.doc, is_template=True)


def _placeholders(source: str, form: Frontmatter, offset: int) -> Iterator[Completion]:
    before = source[max(line_start(source, offset), offset - 40) : offset]
    for name, doc in form.body.placeholders.items():
        if typed := next((size for size in range(len(name), 0, -1) if before.endswith(name[:size])), 0):
            yield Completion(name, "value", Span(offset - typed, offset), name, doc)


class _Site:
    """The scalar that is being typed, and what surrounds it."""

    def __init__(self, context: Context, probe: Probe, offset: int, lookup: Lookup) -> None:
        self.context = context
        self.offset = offset
        self.lookup = lookup
        self.bare = probe.added_quotes
        self.is_json = isinstance(context.reader.kind.format, Json)
        self.steps = descend(probe.source, probe.root, context.reader.kind.shape, offset + self.bare)
        context.parents = [step.node for step in self.steps if isinstance(step.node, Mapping)]
        node, source = self.steps[-1].node, context.source
        self.before, mark, _ = node.text.partition(MARK) if isinstance(node, Scalar) else ("", "", "")
        self.found = bool(mark) and "\n" not in probe.source[node.start : offset]
        self.quoted = isinstance(node, Scalar) and bool(node.style) and not self.bare
        rest = re.compile(r"[\w$.-]*").match(source, offset)
        self.word_end = rest.end() if rest else offset
        # The whole scalar, with its quotes, for an item that brings its own.
        closes = isinstance(node, Scalar) and self.quoted and source.startswith(node.style, self.word_end)
        self.whole = Span(node.start, self.word_end + closes)
        self.lead = source[line_start(source, offset) : node.start]
        self.shift = len(self.lead.lstrip())
        self.in_flow = any(getattr(step.node, "flow", False) for step in self.steps)

    def items(self) -> Iterator[Completion]:
        step = self.steps[-1]
        if not self.found:
            return
        if step.is_key:
            parent = self.steps[-2]
            yield from map(self._with_comma, self._keys(parent.shape.narrow(parent.node), parent.node))
            yield from self._words(step.shape)
        else:
            yield from self._values(step)

    def _with_comma(self, item: Completion) -> Completion:
        """In JSON, a new pair that comes before another needs a comma."""
        follows = re.compile(r'\s*"').match(self.context.source, self.whole.end)
        if not (self.is_json and follows and item.is_template):
            return item
        return item._replace(text=item.text + ("$1," if item.text.endswith(" ") else ","))

    def _values(self, step: Step) -> Iterator[Completion]:
        # In block YAML, a first word on a line of its own may yet become a key.
        starts_line = not self.in_flow and not self.quoted and not self.lead.strip(" -")
        for shape in _options(step.shape):
            yield from self._words(shape.item if isinstance(shape, Words) else shape)
            if starts_line and isinstance(shape, ListOf):
                yield from self._first_items(shape)
            elif starts_line:
                yield from self._keys(shape, None)
            elif self.is_json:
                yield from self._templates(shape, lambda value: layout(value, True))
                if isinstance(shape, ListOf):
                    for item in _options(shape.item):
                        yield from self._templates(item, lambda value: layout([value], True))

    def _first_items(self, shape: ListOf) -> Iterator[Completion]:
        for item in _options(shape.item):
            yield from self._templates(item, lambda value: layout([value], False, self.shift))

    def _keys(self, shape: Shape, mapping: Node | None) -> Iterator[Completion]:
        present = {key.text for key, _ in mapping.pairs} if isinstance(mapping, Mapping) else set()
        has_value = re.compile(r"[ \t]*:").match(self.context.source, self.whole.end)
        if isinstance(shape, Record):
            for name, field in shape.fields.items():
                if name not in present and not field.legacy:
                    yield self._key(name, field, bool(has_value))
        fits = self.is_json or not self.in_flow
        if fits and not has_value and (isinstance(shape, MapOf) or len(present) <= 1):
            yield from self._templates(shape, lambda pairs: layout_pairs(pairs, self.is_json, self.shift))

    def _key(self, name: str, field: Field, has_value: bool) -> Completion:
        written = inline(name) if self.is_json else yaml_inline(name)
        item = Completion(name, "key", self.whole, written, field_doc(name, field, self.is_json))
        if has_value:
            return item
        if field.template is not None and (self.is_json or not self.in_flow):
            return item._replace(
                text=layout_pairs({name: field.template}, self.is_json, self.shift), is_template=True
            )
        shape = _options(field.shape)[0]
        is_map, is_list = isinstance(shape, Record | MapOf), isinstance(shape, ListOf)
        if self.is_json or self.in_flow:
            quotes = self.is_json and isinstance(shape, Text | Choice)
            value = " {$1}" if is_map else " [$1]" if is_list else ' "$1"' if quotes else " "
        elif is_map or (is_list and not isinstance(shape, Words)):
            value = f"\n{' ' * self.shift}  {'- ' * is_list}"
        else:
            value = " "
        continues = not isinstance(shape, Text) or bool(shape.language or shape.suggestions)
        return item._replace(text=f"{written}:{value}", is_template=True, continues=continues)

    def _templates(self, shape: Shape, write: Callable[[object], str]) -> Iterator[Completion]:
        for label, template in shape.templates.items():
            text = write(template)
            yield Completion(
                label, "snippet", self.whole, text, _preview(text, self.is_json), is_template=True
            )

    def _words(self, shape: Shape) -> Iterator[Completion]:
        if isinstance(shape, Flag):
            doc = self.steps[-1].field.doc if self.steps[-1].field else ""
            yield from (Completion(word, "value", self.whole, word, doc) for word in ("true", "false"))
        elif isinstance(shape, Choice):
            yield from self._offered(Offer(0, shape.values))
        elif isinstance(shape, Text):
            yield from self._offered(Offer(0, shape.suggestions))
            for offer in shape.language.complete(self.before, self.context) if shape.language else ():
                yield from self._offered(offer)

    def _offered(self, offer: Offer) -> Iterator[Completion]:
        span = Span(max(self.offset - len(self.before) + offer.start, self.whole.start), self.word_end)
        found = self.lookup(self.context.reader, offer) if offer.names or offer.folder else {}
        groups: dict[Literal["value", "name", "file"], Table[str, str]] = {"value": offer.words}
        groups["file" if offer.folder else "name"] = {
            offer.pattern.replace("{}", name): found[name] for name in found
        }
        for kind, words in groups.items():
            for word, doc in words.items():
                needs_quotes = self.bare or (
                    not self.quoted and not offer.start and not re.match(r"[\w./$]", word)
                )
                yield Completion(
                    word, kind, span, inline(word) if needs_quotes else word, doc, continues=word[-1:] == "/"
                )


def _options(shape: Shape) -> list[Shape]:
    """The shapes that a value not yet typed may take. A tagged record is still undecided."""
    shape = shape.narrow(None)
    return (
        [option for inner in shape.shapes for option in _options(inner)]
        if isinstance(shape, OneOf)
        else [shape]
    )


def _preview(text: str, is_json: bool) -> str:
    return f"```{'json' if is_json else 'yaml'}\n{as_text(text)}\n```"
