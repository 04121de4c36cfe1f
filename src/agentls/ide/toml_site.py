"""Completion in TOML, where a key is followed by `=` or stands in a table's header."""

import re
from collections.abc import Iterator

from agentls.ide.field_docs import field_doc
from agentls.ide.probe import MARK, Probe, has_mark, marked_in_string, open_closers
from agentls.ide.site import Completion, Site, options
from agentls.schema.containers import ListOf, MapOf, Record
from agentls.schema.shapes import Choice, Shape, Text
from agentls.syntax.lines import line_end, line_start
from agentls.syntax.notation import toml_key
from agentls.syntax.toml import parse_toml
from agentls.syntax.tree import Mapping, Node, Span


def probe_toml(source: str, offset: int) -> Probe | None:
    head, tail, opened = _marked_in_literal(source, offset) or marked_in_string(source, offset, r"\w-")
    closers = open_closers(head[line_start(head, offset) :])
    rest = tail[: line_end(tail, 0)]
    for below in tail[len(rest) :], "":  # what follows may be broken too
        for ending in dict.fromkeys((rest, f" = 0{rest}", f",{rest}", closers, f" = 0{closers}", "]")):
            text = head + ending + below
            if has_mark(root := parse_toml(text, allows_1_1=True).root, offset + opened):
                return Probe(text, root, opened)
    return None


def _marked_in_literal(source: str, offset: int) -> tuple[str, str, bool] | None:
    """As `marked_in_string`, between single quotes."""
    before = source[line_start(source, offset) : offset]
    if not re.fullmatch(r"""(?:[^'"#]|"(?:[^"\\]|\\.)*+"|'[^']*+')*+'[^']*+""", before):
        return None
    closed = re.compile(r"[^'\r\n]*+'").match(source, offset)
    end = closed.end() if closed else offset
    return source[:offset] + MARK + (closed[0] if closed else "'"), source[end:], False


class TomlSite(Site):
    def items(self) -> Iterator[Completion]:
        for item in super().items():
            if self.steps[-1].is_key and self.bare and item.kind in ("value", "name"):
                yield item._replace(
                    text=toml_key(item.label) + self._equals(), continues=bool(self._equals())
                )
            else:
                yield item

    def _equals(self) -> str:
        return "" if self._in_header() or self._precedes(r"[ \t]*[=.]") else " = "

    def _in_header(self) -> bool:
        return self.lead.lstrip().startswith("[")

    def _keys(self, shape: Shape, mapping: Node | None) -> Iterator[Completion]:
        if not isinstance(shape, Record):
            return
        present = {key.text for key, _ in mapping.pairs} if isinstance(mapping, Mapping) else set()
        word = re.compile(r"[\w-]*").match(self.context.source, self.offset)
        span = Span(self.whole.start, word.end()) if self.bare and word else self.whole
        for name, field in shape.fields.items():
            value = options(field.shape)[0]
            if self._in_header():
                fits = _is_table(options(value.item)[0]) if isinstance(value, ListOf) else _is_table(value)
                fits = fits and isinstance(value, ListOf) == self.lead.lstrip().startswith("[[")
            else:
                fits = name not in present
            if fits and not field.legacy and not field.is_idle:
                item = Completion(name, "key", span, toml_key(name), field_doc(name, field, self.notation))
                if self._equals():
                    item = item._replace(
                        text=f"{item.text} = {_empty(value)}", is_template=True, continues=True
                    )
                yield item


def _is_table(shape: Shape) -> bool:
    return isinstance(shape, Record | MapOf)


def _empty(shape: Shape) -> str:
    if _is_table(shape):
        return "{ $1 }"
    if isinstance(shape, ListOf):
        return "[$1]"
    return '"$1"' if isinstance(shape, Text | Choice) else ""
