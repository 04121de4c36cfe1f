"""What fits the key or value that is being typed, with the punctuation that it needs there."""

import re
from collections.abc import Callable, Iterator
from collections.abc import Mapping as Table
from typing import Literal, NamedTuple

from agentls.ide.cursor import Step, descend
from agentls.ide.field_docs import field_doc
from agentls.ide.probe import MARK, Probe
from agentls.ide.snippets import as_text, layout, layout_pairs
from agentls.schema.containers import Field, ListOf, MapOf, Record, Words
from agentls.schema.context import Context
from agentls.schema.host import Placement
from agentls.schema.language import Offer
from agentls.schema.shapes import Choice, Flag, OneOf, Shape, Text
from agentls.syntax.lines import line_start
from agentls.syntax.notation import JAVASCRIPT, JSON
from agentls.syntax.tree import Mapping, Node, Scalar, Span, children
from agentls.syntax.writing import inline

# Gives the workspace's names or files that an offer asks for, each with its doc.
Lookup = Callable[[Placement, Offer], Table[str, str]]

_JSON_BLANKS = r"(?:\s|//.*|/\*(?s:.*?)\*/)*+"


class Completion(NamedTuple):
    label: str
    kind: Literal["key", "value", "name", "file", "snippet"]
    span: Span  # what it replaces
    text: str
    doc: str
    is_template: bool = False  # `text` has tab stops; see `snippets`
    continues: bool = False  # there is more to offer right after it
    comma_at: int | None = None  # the end of the previous item, if that lacks its comma


class Site:
    """The scalar that is being typed, and what surrounds it."""

    def __init__(self, context: Context, probe: Probe, offset: int, lookup: Lookup) -> None:
        self.context = context
        self.offset = offset
        self.lookup = lookup
        self.bare = probe.added_quotes
        self.notation = context.placement.kind.format.notation
        self.steps = descend(probe.source, probe.root, context.placement.kind.shape, offset + self.bare)
        context.parents = [step.node for step in self.steps if isinstance(step.node, Mapping)]
        node, source = self.steps[-1].node, context.source
        self.before, mark, _ = node.text.partition(MARK) if isinstance(node, Scalar) else ("", "", "")
        self.style = node.style if isinstance(node, Scalar) and not self.bare else ""
        self.found = bool(mark) and (self.style in ("|", ">") or "\n" not in source[node.start : offset])
        # The whole scalar, with its quotes, for an item that brings its own.
        end = word_end(source, offset, letters=r"\w$.-")
        self.is_open = self.style in ("'", '"') and not source.startswith(self.style, end)
        self.whole = Span(node.start, end + (self.style in ("'", '"') and not self.is_open))
        self.lead = source[line_start(source, offset) : node.start]
        self.shift = len(self.lead.lstrip())
        self.in_flow = any(getattr(step.node, "flow", False) for step in self.steps)
        self.has_room = not (self.in_flow and self.notation.has_blocks)  # for a value of several lines

    def items(self) -> Iterator[Completion]:
        if not self.found:
            return iter(())
        items = self._keys_or_values(self.steps[-1])
        return (
            self._with_commas(items) if self.notation in (JSON, JAVASCRIPT) and len(self.steps) > 1 else items
        )

    def _precedes(self, pattern: str) -> bool:
        return re.compile(pattern).match(self.context.source, self.whole.end) is not None

    def _with_commas(self, items: Iterator[Completion]) -> Iterator[Completion]:
        source, start, step = self.context.source, self.whole.start, self.steps[-1]
        ends = [node.end for node in children(self.steps[-2].node) if node.start < start]
        is_value = step.key is not None and not step.is_key
        follows = self._precedes(_JSON_BLANKS + ('"' if step.is_key else r'["{\[]'))
        is_taken = is_value and follows and not self._precedes(_JSON_BLANKS + r'"[^"\n]*"\s*:')
        if is_taken or start in ends:
            return
        lacks = ends and not is_value and not re.compile(_JSON_BLANKS + ",").match(source, ends[-1])
        for item in items:
            if follows and item.span == self.whole:
                item = item._replace(text=item.text + ("$1," if item.text.endswith(" ") else ","))
            yield item._replace(comma_at=ends[-1]) if lacks else item

    def _keys_or_values(self, step: Step) -> Iterator[Completion]:
        if step.is_key:
            parent = self.steps[-2]
            yield from self._keys(parent.shape.narrow(parent.node), parent.node)
            yield from self._words(step.shape)
            return
        # In block YAML, a first word on a line of its own may yet become a key.
        starts_line = not self.in_flow and not self.style and not self.lead.strip(" -")
        for shape in options(step.shape):
            yield from self._words(shape.item if isinstance(shape, Words) else shape)
            if starts_line and not isinstance(shape, ListOf):
                yield from self._keys(shape, None)
            elif self.in_flow:
                yield from self._templates(shape, self._in_brackets)
                if isinstance(shape, ListOf):
                    for item in options(shape.item):
                        yield from self._templates(item, lambda value: self._in_brackets([value]))

    def _in_brackets(self, value: object) -> str:
        return inline(value) if self.notation.has_blocks else layout(value, self.notation)

    def _keys(self, shape: Shape, mapping: Node | None) -> Iterator[Completion]:
        present = {key.text for key, _ in mapping.pairs} if isinstance(mapping, Mapping) else set()
        colon = ""
        if self._precedes(r"[ \t]*[{\[]" if self.in_flow else rf"\s*\n {{{len(self.lead) + 1},}}[^\s#]"):
            colon = ":"
        has_value = bool(colon) or self._precedes(r"[ \t]*:")
        if isinstance(shape, Record):
            for name, field in shape.fields.items():
                if name not in present and not field.legacy and not field.is_idle:
                    written = self.notation.inline(name)
                    item = Completion(
                        name, "key", self.whole, written + colon, field_doc(name, field, self.notation)
                    )
                    yield item if has_value else self._with_value(item, field)
        if self.has_room and not has_value and (isinstance(shape, MapOf) or len(present) <= 1):
            yield from self._templates(shape, lambda pairs: layout_pairs(pairs, self.notation, self.shift))

    def _with_value(self, key: Completion, field: Field) -> Completion:
        if field.template is not None and self.has_room:
            text = layout_pairs({key.label: field.template}, self.notation, self.shift)
            return key._replace(text=text, is_template=True)
        shape = options(field.shape)[0]
        is_map, is_list = isinstance(shape, Record | MapOf), isinstance(shape, ListOf)
        if self.in_flow or not self.notation.has_blocks:
            quotes = not self.notation.has_plain_strings and isinstance(shape, Text | Choice)
            value = " {$1}" if is_map else " [$1]" if is_list else ' "$1"' if quotes else " "
        elif is_map or (is_list and not isinstance(shape, Words)):
            value = "\n" + " " * self.shift + ("  - " if is_list else "  ")
        else:
            value = " "
        continues = not isinstance(shape, Text) or bool(shape.language or shape.suggestions)
        return key._replace(text=f"{key.text}:{value}", is_template=True, continues=continues)

    def _templates(self, shape: Shape, write: Callable[[object], str]) -> Iterator[Completion]:
        for label, template in shape.templates.items():
            text = write(template)
            preview = f"```{self.notation.name}\n{as_text(text)}\n```"
            yield Completion(label, "snippet", self.whole, text, preview, is_template=True)

    def _words(self, shape: Shape) -> Iterator[Completion]:
        if isinstance(shape, Text):
            yield from self._offered(Offer(0, shape.suggestions), r"\w.-")
            if shape.language:
                for offer in shape.language.complete(self.before, self.context):
                    is_name = offer.folder or offer.names or offer.find
                    yield from self._offered(offer, r"\w.@-" if is_name else r"\w-")
        elif self.style in ("|", ">"):
            return
        elif isinstance(shape, Flag):
            doc = self.steps[-1].field.doc if self.steps[-1].field else ""
            yield from (Completion(word, "value", self.whole, word, doc) for word in ("true", "false"))
        elif isinstance(shape, Choice):
            is_unclosed = self.is_open and not self._precedes(rf"[^\n,:]*{self.style}")
            closer = self.style if is_unclosed else ""
            yield from (
                item._replace(text=item.text + closer)
                for item in self._offered(Offer(0, shape.values), r"\w.-")
            )

    def _offered(self, offer: Offer, letters: str) -> Iterator[Completion]:
        source, typed = self.context.source, self.before[offer.start :]
        if "\n" in typed or self.offset - len(typed) < line_start(source, self.offset):
            return
        found = (
            self.lookup(self.context.placement, offer) if offer.names or offer.folder or offer.find else {}
        )
        groups: dict[Literal["value", "name", "file"], Table[str, str]] = {"value": offer.words}
        groups["file" if offer.folder else "name"] = {
            offer.pattern.replace("{}", name): found[name] for name in found
        }
        special = r"^[^\w./$]|[,{}\[\]]" if self.in_flow else r"^[^\w./$]"
        span = Span(
            max(self.offset - len(typed), self.whole.start), word_end(source, self.offset, "", letters)
        )
        for kind, words in groups.items():
            for word, doc in words.items():
                needs_quotes = self.bare or (not self.style and not offer.start and re.search(special, word))
                if "{" in typed:
                    span = Span(span.start, word_end(source, self.offset, word, letters))
                text = inline(word) if needs_quotes else word
                item = Completion(word, kind, span, text, doc, continues=word[-1:] == "/")
                is_one_word = not offer.in_shell_word or re.fullmatch(r"[\w@%+=:,./-]*", word)
                yield self._in_shell_quotes(item) if offer.in_shell_quotes or not is_one_word else item

    def _in_shell_quotes(self, item: Completion) -> Completion:
        """The quotes must survive the file's own notation."""
        quoted = f'"{item.label}"'
        if self.bare:
            return item._replace(text=inline(quoted + "$1"), is_template=True)
        if self.style == '"':
            return item._replace(text=inline(quoted)[1:-1])
        if self.style or (item.span.start > self.whole.start and not self.in_flow):
            return item._replace(text=quoted)
        # A plain YAML string cannot start with a quote, so it gets single ones around it.
        is_all = item.span.start == self.whole.start and re.compile(r"[ \t]*(?:[,}\]\r\n]|$)").match(
            self.context.source, item.span.end
        )
        return item._replace(text=f"'{quoted}$1'", is_template=True) if is_all else item


def word_end(source: str, offset: int, word: str = "", letters: str = r"\w") -> int:
    """Past the rest of what is being typed, and past the closing braces that `word` brings itself."""
    braces = len(word) - len(word.rstrip("}"))
    rest = re.compile(rf"[{letters}]*\}}{{0,{braces}}}").match(source, offset)
    return rest.end() if rest else offset


def options(shape: Shape) -> list[Shape]:
    """The shapes that a value not yet typed may take. A tagged record is still undecided."""
    shape = shape.narrow(None)
    if isinstance(shape, OneOf):
        return [option for inner in shape.shapes for option in options(inner)]
    return [shape]
