"""Parses JSON. The standard library gives the verdict; tree-sitter gives positions and recovers."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, NoReturn

import tree_sitter
import tree_sitter_json

from agentls import limits
from agentls.syntax.tree import Broken, Mapping, Node, Pair, Problem, Scalar, Sequence, Span

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_CAUSES = {
    "Expecting ','": "a comma or a closing bracket is missing before this",
    "Expecting ':'": "a colon is missing before this",
    "Expecting property name": "a key in double quotes belongs here",
    "Expecting value": "a value belongs here",
    "Unterminated": "this quote is never closed",
    "Invalid control": "a string cannot hold a raw line break or tab",
    "Invalid \\": "a backslash in a string must be doubled",
    "Extra data": "this text follows the end of the JSON",
}


class ParsedJson(NamedTuple):
    root: Node
    problem: Problem | None  # the first fault that is neither of the following
    comments: list[Span]
    trailing_commas: list[Span]


class _TooDeep(Exception):
    pass


def parse_json(text: str) -> ParsedJson:
    text = text.replace("\ufeff", " ", 1) if text.startswith("\ufeff") else text
    comments: list[Span] = []
    commas: list[Span] = []
    try:
        if problem := _verdict(text):
            text = _blank(text, r"(//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))", comments)
            text = _blank(text, r"(,)(?=\s*[\]}])", commas)
            problem = _verdict(text)
        # With one byte for each character, tree-sitter's offsets are ours.
        tree = _parser().parse(text.encode("ascii", "replace"))
        return ParsedJson(_assemble(text, tree.root_node), problem, comments, commas)
    except (RecursionError, _TooDeep):
        cause = f"nesting goes past {limits.NESTING} levels"
        problem = Problem(Span(0, 1), cause, Span(0, len(text)), over_limit=True)
        return ParsedJson(Broken(0, len(text)), problem, [], [])


@cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_json.language()))


def _verdict(text: str) -> Problem | None:
    def refuse(word: str) -> NoReturn:
        raise json.JSONDecodeError("Expecting value", text, text.find(word))

    try:
        json.loads(text, parse_constant=refuse, parse_int=float)
    except json.JSONDecodeError as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in error.msg), "this is not JSON")
        last = max(len(text.rstrip()) - 1, 0)
        if error.pos > last:
            cause = "the text ends before the JSON does"
        start = min(error.pos, last)
        token = re.compile(rf"{_STRING}|\w+|(?s:.?)").match(text, start)
        return Problem(Span(start, token.end() if token else start), cause, Span(0, len(text)))
    return None


def _blank(text: str, pattern: str, found: list[Span]) -> str:
    """Replaces with spaces what `pattern` matches outside strings."""

    def replace(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        found.append(Span(*match.span()))
        return " " * len(match[0])

    return re.sub(f"{_STRING}|{pattern}", replace, text)


def _convert(text: str, node: tree_sitter.Node, depth: int) -> Node:
    start, end = node.byte_range
    kind = node.type
    if depth > limits.NESTING:
        raise _TooDeep
    if kind == "object":
        return Mapping(start, end, [_pair(text, pair, depth) for pair in node.named_children], True)
    if kind == "array":
        return Sequence(start, end, [_convert(text, item, depth + 1) for item in node.named_children], True)
    return _scalar(text, start, end) or Broken(start, end)


def _pair(text: str, node: tree_sitter.Node, depth: int) -> Pair:
    key, *_, value = node.named_children
    start, end = key.byte_range
    return Pair(_scalar(text, start, end) or Scalar(start, end, "", ""), _convert(text, value, depth + 1))


def _scalar(text: str, start: int, end: int) -> Scalar | None:
    written = text[start:end]
    try:
        value = json.loads(written) if "\\" in written or not written.endswith('"') else written[1:-1]
    except ValueError:
        return None
    return (
        Scalar(start, end, value, value, '"')
        if isinstance(value, str)
        else Scalar(start, end, written, value)
    )


def _tokens(root: tree_sitter.Node) -> Iterator[tree_sitter.Node]:
    """Sound nodes whole, and the others taken apart."""
    pending = root.children[::-1]
    while pending:
        node = pending.pop()
        if node.has_error and node.child_count and node.type != "string":
            pending += node.children[::-1]
        elif not node.is_missing:
            yield node


def _assemble(text: str, document: tree_sitter.Node) -> Node:
    """Nests the tokens by their brackets, which is what the author of broken JSON meant."""
    top = Sequence(0, len(text), [])
    open_nodes: list[Mapping | Sequence] = [top]
    previous = ""
    for token in _tokens(document):
        parent, kind = open_nodes[-1], token.type
        if kind in ("}", "]") and parent is not top:
            open_nodes.pop().end = token.end_byte
        elif kind == "pair" and isinstance(parent, Mapping):
            parent.pairs.append(_pair(text, token, len(open_nodes)))
        elif kind not in ("}", "]", ",", ":"):
            node = _opened(token, len(text)) if kind in ("{", "[") else _convert(text, token, len(open_nodes))
            if isinstance(parent, Sequence):
                parent.items.append(node)
            elif previous == ":" and parent.pairs and isinstance(parent.pairs[-1].value, Broken):
                parent.pairs[-1] = Pair(parent.pairs[-1].key, node)
            elif isinstance(node, Scalar) and node.style:
                parent.pairs.append(Pair(node, Broken(node.end, node.end)))
            if kind in ("{", "[") and isinstance(node, Mapping | Sequence):
                open_nodes.append(node)
                if len(open_nodes) > limits.NESTING:
                    raise _TooDeep
        previous = kind
    return next((node for node in top.items if not isinstance(node, Broken)), Broken(0, len(text)))


def _opened(bracket: tree_sitter.Node, end: int) -> Node:
    if bracket.type == "[":
        return Sequence(bracket.start_byte, end, [], True)
    mapping = Mapping(bracket.start_byte, end, [], True)
    mapping.partial = True
    return mapping
