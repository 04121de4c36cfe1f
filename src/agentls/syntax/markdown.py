"""What agentls needs to know about a Markdown body.

Cheap scans find the candidates, and only then is the body parsed, to say which of them are prose.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from agentls.syntax.tree import Located, Span

_Found = TypeVar("_Found", bound=Located)

_DESTINATION = r"(?:<([^<>\r\n]+)>|((?:[^\s()<>]|\([^\s()]*\))++))"
_INLINE_LINK = r"\]\((?!https?:|#)[ \t]*+" + _DESTINATION + r"""(?:\s++["'][^\r\n]{0,500}?["'])?\s*+\)"""
_LINK_DEFINITION = r"""\n\[[^\]\[^\r\n]+\]:[ \t]*(?:<([^<>\r\n]+)>|([^\s<>]++))(?: +["'(].*)?[ \t]*\r?$"""


def link_targets(text: str, body: int) -> list[Span]:
    """What looks like the destination of a local link or image, in prose or not."""
    if text.find("]", body) < 0:
        return []
    patterns = [_INLINE_LINK, _LINK_DEFINITION] if text.find("]:", body) >= 0 else [_INLINE_LINK]
    matches = (found for each in patterns for found in re.compile(each, re.MULTILINE).finditer(text, body))
    return sorted(Span(*found.span(1 if found[1] else 2)) for found in matches)


def headings(text: str, body: int) -> list[Span]:
    """The lines that start with `#` marks."""
    lines = re.compile(r"\n#{1,6}[ \t]+[^\r\n]*\S").finditer(f"\n{text}", body)
    return in_prose(text, body, [Span(line.start(), line.end() - 1) for line in lines])


def in_prose(text: str, body: int, candidates: Iterable[_Found]) -> list[_Found]:
    """Those that start outside code and comments, in order."""
    if not (ordered := sorted(candidates, key=lambda found: found.start)):
        return []
    # Hosts differ in the blank lines that they count to the body. Without them, one parse serves all.
    body = blank.end() if (blank := re.compile(r"\s*\n").match(text, body)) else body
    edges = _edges_of_code(text[body:])
    return [found for found in ordered if bisect_right(edges, found.start - body) % 2 == 0]


@lru_cache(2)
def _edges_of_code(body: str) -> list[int]:
    """The start and end of each piece of code and each comment."""
    from pyromark import events_with_range

    # With one byte for each character, its offsets are ours. To a model, `<example>` is text like any other.
    text = re.sub("<(?!!--)", "?", body.encode("ascii", "replace").decode())
    text = re.sub(r"\r(?!\n)", "\n", text)  # it takes no lone CR for a line break in a code block
    return [
        edge
        for event, at in events_with_range(text)
        if "Code" in event or "Html" in event or "InlineHtml" in event or event == {"End": "CodeBlock"}
        for edge in (at["start"], at["end"])
    ]


def outside_samples(text: str, body: int, spans: Iterable[Span]) -> list[Span]:
    """Those not in a fenced sample of Markdown, which as its author meant it may hold fences of its own."""
    bounds: list[int] = []
    depth = start = 0
    for fence in re.compile(r"(?m)^ *```([^`\s]*)[^`\n]*$").finditer(text, body):
        if not depth and fence[1] in ("markdown", "md"):
            depth, start = 1, fence.start()
        elif depth:
            depth += 1 if fence[1] else -1
            if not depth:
                bounds += [start, fence.end()]
    return [span for span in spans if bisect_right(bounds, span.start) % 2 == 0]
