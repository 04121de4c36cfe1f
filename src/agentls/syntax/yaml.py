"""Parses a block of YAML entry by entry, so that a broken or edited entry costs only itself."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ruamel.yaml.events import MappingStartEvent

from agentls.syntax.dialect import Dialect
from agentls.syntax.tree import Broken, Edit, Mapping, Node, Pair, Parsed, Problem, Scalar, Span, children
from agentls.syntax.yaml_builder import Builder
from agentls.syntax.yaml_events import Failure, events_of

_ENTRY_START = re.compile(r"\n(?=[^\s#\]}])(?![-:]\s)")
_KEY = r"""(["']?)([\w$<][\w .$<-]*?)\1[ \t]*:(?:\s+|$)"""
_STRAY = "this line is neither `key: value` nor indented under the line above"


def parse_yaml(source: str, block: Span, dialect: Dialect) -> Parsed:
    starts = [found.end() for found in _ENTRY_START.finditer(source, *block)]
    entries = {
        Span(start, end): events_of(source[start:end])
        for start, end in pairwise([block.start, *starts, block.end])
    }
    builder = Builder(source, dialect)
    if not all(map(_stands_alone, entries.values())):
        whole = events_of(source[block.start : block.end])
        if not isinstance(whole, Failure) and whole:
            root = builder.build(whole, block)
            if isinstance(root, Mapping):
                builder.finish(root)
            return Parsed(root, builder.problems)
    return _join(builder, block, entries)


def parse_rewritten(source: str, block: Span, edits: Iterable[Edit], dialect: Dialect) -> Parsed:
    """Parses the block as a host's repair rewrites it, with positions in the original. Edits are in order."""
    text, at = "", block.start
    # Each stretch of the rewritten text: where it starts, and the source range that it stands for.
    starts, origins = [], []
    for edit in (*edits, Edit(block.end, block.end, "")):
        for piece, origin in (source[at : edit.start], (at, edit.start)), (edit.text, (edit.start, edit.end)):
            starts.append(len(text))
            origins.append(Span(*origin))
            text += piece
        at = edit.end

    def original(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        return min(origins[index].start + offset - starts[index], origins[index].end)

    def moved(span: Span) -> Span:
        return Span(original(span.start), original(span.end))

    root, problems = parse_yaml(text, Span(0, len(text)), dialect)
    for node in _distinct(root, {}).values():
        node.start, node.end = original(node.start), original(node.end)
    return Parsed(root, [p._replace(span=moved(p.span), entry=moved(p.entry)) for p in problems])


def _distinct(node: Node, seen: dict[int, Node]) -> dict[int, Node]:
    seen[id(node)] = node
    for child in children(node):
        if id(child) not in seen:
            _distinct(child, seen)
    return seen


def _stands_alone(events: list[Any] | Failure) -> bool:
    """Whether an entry means the same by itself as in its block."""
    if isinstance(events, Failure) or not events:
        return not events
    first = events[0]
    return isinstance(first, MappingStartEvent) and not first.flow_style and first.start_mark.index == 0


def _join(builder: Builder, block: Span, entries: dict[Span, list[Any] | Failure]) -> Parsed:
    source = builder.source
    root = Mapping(block.start, block.start, [])
    spoilt = False  # whether the entry above was broken
    markup_end = _markup_end(source, entries)
    for entry, events in entries.items():
        if not events or (spoilt and root.partial and entry.start < markup_end):
            continue
        if not isinstance(events, Failure) and _stands_alone(events):
            node = builder.build(events, entry)
            root.pairs += node.pairs if isinstance(node, Mapping) else []
            root.end, spoilt = node.end, False
            continue
        end = entry.start + len(source[entry.start : entry.end].rstrip())
        if key := re.compile(_KEY).match(source, entry.start, end):
            root.pairs.append(Pair(Scalar(*key.span(2), key[2], key[2]), Broken(key.end(), end)))
            root.end = end
        else:
            root.partial = True
        if key or not spoilt:  # lines that trail a broken entry share its cause
            failure = events if isinstance(events, Failure) else Failure(0, _STRAY)
            at = _token(source, entry.start + failure.offset, Span(entry.start, end))
            builder.problems.append(Problem(at, failure.cause, entry, over_limit=failure.over_limit))
        spoilt = True
    builder.finish(root)
    return Parsed(root, builder.problems)


def _markup_end(source: str, entries: Iterable[Span]) -> int:
    """Unindented `<example>` blocks hold lines such as `user: hello`, which are not keys."""
    return max((entry.end for entry in entries if source.startswith("</", entry.start)), default=0)


def _token(source: str, offset: int, entry: Span) -> Span:
    offset = max(entry.start, min(offset, entry.end - 1))
    token = re.compile(r"\t+|\S+").search(source, offset, entry.end)
    return Span(*token.span()) if token else Span(offset, offset)
