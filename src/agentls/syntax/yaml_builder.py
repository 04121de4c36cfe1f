"""Builds the tree from parse events, as one dialect would. Tags run nothing and aliases are bounded."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.events import AliasEvent, CollectionEndEvent, MappingStartEvent, ScalarEvent

from agentls import limits
from agentls.syntax.dialect import Dialect
from agentls.syntax.lines import column
from agentls.syntax.tree import Broken, Mapping, Node, Pair, Problem, Scalar, Sequence, Span, children
from agentls.syntax.yaml_events import STAR_FIRST

_STANDARD_TAG = "tag:yaml.org,2002:"
_TYPED_TAGS = {_STANDARD_TAG + name for name in ("int", "float", "bool", "null")}
_NODE_WEIGHT = 10  # what a node adds to an alias's size, besides its characters


class Builder:
    """One builder serves all entries of a block, so that anchors carry from one to the next."""

    def __init__(self, source: str, dialect: Dialect) -> None:
        self.source = source
        self.dialect = dialect
        self.problems: list[Problem] = []
        self._anchors: dict[str, Node] = {}
        self._expanded = 0
        self._entry = Span(0, 0)

    def build(self, events: list[Any], entry: Span) -> Node:
        self._entry = entry
        stream = iter(events)
        return self._node(next(stream), stream, None)

    def finish(self, mapping: Mapping) -> None:
        """Applies the rules that concern all keys of a mapping. For the root, call it once that is whole."""
        if self.dialect.unique_keys:
            seen = set()
            for key, value in mapping.pairs:
                if key.text in seen:
                    span, entry = Span(key.start, key.end), Span(key.start, value.end)
                    self.problems.append(Problem(span, "this key is given twice", entry, duplicate=True))
                seen.add(key.text)
        if self.dialect.merges and mapping.pair("<<"):
            mapping.pairs = _merged(mapping.pairs)

    def _node(self, event: Any, stream: Iterator[Any], parent: Node | None) -> Node:
        start = self._entry.start + event.start_mark.index
        end = self._entry.start + event.end_mark.index
        if isinstance(event, AliasEvent):
            return self._alias(event.anchor, start, end)
        node: Node
        if isinstance(event, ScalarEvent):
            node = self._scalar(event, start, end)
            delimited = node.style in ("'", '"')
        else:
            node = self._collection(event, stream, start, end)
            delimited = node.flow
            if parent and isinstance(node, Mapping):
                self.finish(node)
        if delimited:
            self._check_layout(node, parent)
        if event.anchor:
            self._anchors[event.anchor] = node
        if self.dialect.known_tags_only and event.tag and not re.match(rf"{_STANDARD_TAG}|!$", event.tag):
            self._complain(start, start + 1, "a value that starts with `!` needs quotes")
        return node

    def _scalar(self, event: Any, start: int, end: int) -> Scalar:
        text, style, tag = event.value, event.style or "", event.ctag and event.tag
        if event.anchor or tag:
            start = self._after_properties(start, end)
        if style == '"' and not text.isascii():  # join the halves of "\ud83d\ude00"
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        elif style in ("|", ">"):
            written = self.source[start:end].rstrip()
            end = start + len(written)
            if "\a" not in written:  # the pure parser marks folds with it
                text = text.replace("\a", "")
            if header := re.match(r"[|>][-+\d]*(?=#)", written):
                self._check_comment(start + header.end())
        typed = tag in _TYPED_TAGS if tag and tag.startswith(_STANDARD_TAG) else not style
        return Scalar(start, end, text, self.dialect.resolve(text) if typed else text, style)

    def _collection(self, opening: Any, stream: Iterator[Any], start: int, end: int) -> Mapping | Sequence:
        if opening.anchor or opening.ctag:
            start = self._after_properties(start, end)
        flow = bool(opening.flow_style)
        node = (Mapping if isinstance(opening, MappingStartEvent) else Sequence)(start, start, [], flow)
        parts: list[Node] = []
        for event in stream:
            end = self._entry.start + event.end_mark.index
            if isinstance(event, CollectionEndEvent):
                break
            part = self._node(event, stream, node)
            if isinstance(event, AliasEvent):
                node.end = end
            else:
                if end == self._entry.start + event.start_mark.index and isinstance(event, ScalarEvent):
                    part.start = part.end = self._after_indicator(node.end, end)
                node.end = part.end
            parts.append(part)
        if flow and event.end_mark.index > event.start_mark.index:  # the pair in `[a: b]` has no bracket
            node.end = end
        if isinstance(node, Sequence):
            node.items = parts
        else:
            node.pairs = [*map(Pair, map(self._key, parts[::2]), parts[1::2])]
        return node

    def _after_indicator(self, start: int, end: int) -> int:
        """Where an empty value stands: right after its `:` or `-`. The two parsers disagree on that."""
        indicator = re.compile(r"(?:\s|#.*)*+[-:]").match(self.source, start, end)
        return indicator.end() if indicator else start

    def _after_properties(self, start: int, end: int) -> int:
        """Where a node starts without its anchor and tag."""
        return end - len(re.sub(r"^(?:[&!][^\s\[{]*(?:\s|#.*)*){1,2}", "", self.source[start:end]))

    def _key(self, node: Node) -> Scalar:
        if isinstance(node, Scalar):
            return node
        written = self.source[node.start : node.end]
        return Scalar(node.start, node.end, written, written)

    def _alias(self, name: str, start: int, end: int) -> Node:
        if name not in self._anchors:
            self._complain(start, end, STAR_FIRST)
        elif self._expanded <= limits.ALIAS_CHARACTERS:
            self._weigh(self._anchors[name], 0)
            if self._expanded <= limits.ALIAS_CHARACTERS:
                return self._anchors[name]
            cause = f"aliases expand past {limits.ALIAS_CHARACTERS:,} characters or {limits.NESTING} levels"
            self.problems.append(Problem(Span(start, end), cause, self._entry, over_limit=True))
        return Broken(start, end)

    def _weigh(self, node: Node, depth: int) -> None:
        self._expanded += _NODE_WEIGHT + (len(node.text) if isinstance(node, Scalar) else 0)
        if depth > limits.NESTING:
            self._expanded += limits.ALIAS_CHARACTERS
        for child in children(node):
            if self._expanded <= limits.ALIAS_CHARACTERS:
                self._weigh(child, depth + 1)

    def _check_layout(self, node: Node, parent: Node | None) -> None:
        """ruamel lets these two faults of quoted and bracketed values pass; most parsers do not."""
        self._check_comment(node.end)
        if self.dialect.loose_indent or not isinstance(parent, Mapping | Sequence) or parent.flow:
            return
        if self.source.find("\n", node.start, node.end) >= 0:
            # Blank lines are free, and so are comments and the closing bracket of a collection.
            free = "" if isinstance(node, Scalar) else r"#\]}"
            shallow = re.compile(rf"\n {{0,{column(self.source, parent.start)}}}([^\s{free}]\S*)")
            if line := shallow.search(self.source, node.start, node.end):
                self._complain(*line.span(1), "this line continues the value above and must be indented")

    def _check_comment(self, at: int) -> None:
        if not self.dialect.glued_comments and self.source.startswith("#", at):
            self._complain(at, at + 1, "a comment needs a space before its `#`")

    def _complain(self, start: int, end: int, cause: str) -> None:
        self.problems.append(Problem(Span(start, end), cause, self._entry))


def _merged(pairs: list[Pair]) -> list[Pair]:
    own: list[Pair] = []
    inherited: dict[str, Pair] = {}
    for pair in pairs:
        sources = pair.value.items if isinstance(pair.value, Sequence) else [pair.value]
        maps = [source for source in sources if isinstance(source, Mapping)]
        if pair.key.text == "<<" and not pair.key.style and len(maps) == len(sources):
            inherited = {other.key.text: other for source in maps[::-1] for other in source.pairs} | inherited
        else:
            own.append(pair)
    names = {pair.key.text for pair in own}
    return [pair for name, pair in inherited.items() if name not in names] + own
