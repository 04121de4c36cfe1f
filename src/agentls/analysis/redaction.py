"""Finds the text that may be the value of a secret, so that reports can show the rest."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from agentls.analysis.verdict import Analysis
from agentls.schema.secrets import SECRET_KEYS
from agentls.syntax.fences import find_fences
from agentls.syntax.lines import line_end
from agentls.syntax.tree import Broken, Mapping, Node, Pair, Scalar, Span, children

# A slip such as `Env` or `header` holds the same values as the key that was meant.
_WORD = f"(?i:{'|'.join(sorted(key.removesuffix('s') for key in SECRET_KEYS))})s?"
_MENTION = rf"""(?m)(?<![\w.]){_WORD}(?:["']|[ \t]*[:={{\[])|^[ \t?-]*+{_WORD}\b"""
_UNSOUND = {"invalid-syntax", "repaired-syntax", "frontmatter-cut", "frontmatter-not-seen", "over-limit"}
_REVEALING = r"""[^\s"'{}\[\],:]"""


def redacted(analysis: Analysis) -> str:
    """The text with `*` for each character that may be part of a secret. Lines and columns stay."""
    text, pieces, at = analysis.document.text, [], 0
    if not (secrets := sorted(_secrets(analysis))):
        return text
    for start, end in secrets:
        start = max(start, at)
        pieces += [text[at:start], re.sub(_REVEALING, "*", text[start:end])]
        at = max(start, end)
    characters = list("".join([*pieces, text[at:]]))
    for start, end in _names(analysis):
        characters[start:end] = text[start:end]
    return "".join(characters)


def _secrets(analysis: Analysis) -> Iterator[Span]:
    """The tree says where a secret ends. Where it cannot be trusted, none ends before the data does."""
    text = analysis.document.text
    end = _end_of_data(analysis)
    mentions = [mention.span() for mention in re.compile(_MENTION).finditer(text, 0, end)]
    if not mentions and "\\" not in text[:end]:  # an escape can spell a key
        return
    nodes = [node for verdict in analysis.verdicts[:1] for node in _descendants(verdict.root)]
    pairs = [pair for node in nodes if isinstance(node, Mapping) for pair in node.pairs]
    secret = [pair for pair in pairs if re.fullmatch(_WORD, pair.key.text)]
    for key, value in secret:
        yield Span(key.end, _end_of(text, Pair(key, value)) or end)
        yield from (Span(node.start, node.end) for node in _descendants(value))  # an alias is elsewhere
    codes = {found.code for verdict in analysis.verdicts for found in verdict.diagnostics}
    if codes & _UNSOUND or any(isinstance(node, Broken) for node in nodes):
        starts = [stop for _, stop in mentions] + [key.end for key, _ in secret]
        if starts and (anchor := re.compile(r"(?<![^\s\[{,])&[\w-]+").search(text, 0, end)):
            starts.append(anchor.end())
        yield from [Span(min(starts), end)] if starts else ()
        return
    keys = {key.end for key, _ in secret}
    scalars = sorted((node.start, node.end) for node in nodes if isinstance(node, Scalar))
    for start, stop in mentions:
        index = bisect_right(scalars, (start, end))
        holder = scalars[index - 1][1] if index else 0
        if holder not in keys or holder <= start:
            yield Span(stop, holder if holder > start else end)  # in a string, or else in a comment


def _end_of(text: str, pair: Pair) -> int | None:
    """With the comments that trail it. None for an empty value, whose content may be wrongly indented."""
    key, value = pair
    if isinstance(value, Scalar) and value.value is None:
        return None
    comments = re.compile(r"(?:\s*#[^\r\n]*)*").match(text, max(key.end, value.end))
    return comments.end() if comments else None


def _end_of_data(analysis: Analysis) -> int:
    text = analysis.document.text
    if not analysis.document.path.lower().endswith((".md", ".mdc")):
        return len(text)
    fenced = find_fences(text)
    if not fenced:
        return line_end(text, 0)
    return fenced.block.end if fenced.closing else len(text)


def _names(analysis: Analysis) -> Iterator[Span]:
    """Keys stay legible, unless they look like a value that lost its key."""
    text = analysis.document.text
    for node in (node for verdict in analysis.verdicts[:1] for node in _descendants(verdict.root)):
        for key, _ in node.pairs if isinstance(node, Mapping) else ():
            named = re.compile(r"""(["']?)[\w-]+\1(?=[ \t]*:[\s"{\[])""").match(text, key.start)
            if (
                named
                and named.end() == key.end
                and not text[max(key.start - 80, 0) : key.start].rstrip(" \t").endswith(":")
            ):
                yield Span(key.start, key.end)


def _descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from _descendants(child)
