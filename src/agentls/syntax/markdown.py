"""What agentls needs to know about a Markdown body.

Cheap scans find the candidates, and markdown-it, which is slow to import and to run, says which of them
are prose. It is given one paragraph at a time, so an edit costs only the paragraph that it touches.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeVar

from agentls.syntax.lines import Lines
from agentls.syntax.tree import Located, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_Found = TypeVar("_Found", bound=Located)

_DESTINATION = r"(?:<([^<>\r\n]+)>|((?:[^\s()<>]|\([^\s()]*\))++))"
_INLINE_LINK = r"\]\((?!https?:|#)[ \t]*+" + _DESTINATION + r"""(?:\s++["'][^\r\n]{0,500}?["'])?\s*+\)"""
_LINK_DEFINITION = r"""\n\[[^\]\[^\r\n]+\]:[ \t]*(?:<([^<>\r\n]+)>|([^\s<>]++))(?: +["'(].*)?[ \t]*\r?$"""
# Unindented text after a blank line ends every block but a fence or a comment.
_PARAGRAPH_BREAK = r"\n\r?\n(?=\S)"


def link_targets(text: str, body: int) -> list[Span]:
    """What looks like the destination of a local link or image, in prose or not."""
    patterns = [_INLINE_LINK, _LINK_DEFINITION] if text.find("]:", body) >= 0 else [_INLINE_LINK]
    matches = (found for each in patterns for found in re.compile(each, re.MULTILINE).finditer(text, body))
    return sorted(Span(*found.span(1 if found[1] else 2)) for found in matches)


def headings(text: str, body: int) -> list[Span]:
    """The lines that start with `#` marks."""
    lines = re.compile(r"(?m)^#{1,6}[ \t]+[^\r\n]*\S").finditer(text, body)
    return in_prose(text, body, [Span(*line.span()) for line in lines])


def in_prose(text: str, body: int, candidates: Iterable[_Found]) -> list[_Found]:
    """Those that start outside code and comments, in order."""
    kept: list[_Found] = []
    ordered = sorted(candidates, key=lambda found: found.start)
    if not ordered:
        return kept
    starts = [body, *(found.end() for found in re.compile(_PARAGRAPH_BREAK).finditer(text, body)), len(text)]
    paragraph, left_open = 0, ""
    for found in ordered:
        while paragraph + 2 < len(starts) and starts[paragraph + 1] <= found.start:
            passed = text[starts[paragraph] : starts[paragraph + 1]]
            if "```" in passed or "~~~" in passed or "<!--" in passed or "-->" in passed:
                left_open = _code(left_open + passed)[1]
            paragraph += 1
        spans = _code(left_open + text[starts[paragraph] : starts[paragraph + 1]])[0]
        at = found.start - starts[paragraph] + len(left_open)
        before = bisect_right(spans, at, key=lambda span: span.start)
        if not before or spans[before - 1].end <= at:
            kept.append(found)
    return kept


@lru_cache(4096)
def _code(paragraph: str) -> tuple[list[Span], str]:
    """The code and comments in it, and the line that would reopen a block that it leaves open."""
    if not re.search(r"`|~~~|<!--|    |\t", paragraph):
        return [], ""
    lines = Lines(paragraph + "\n\n.")  # the dot is a paragraph of its own, unless a block swallows it
    spans, left_open = [], ""
    for token in _parser().parse(lines.text):
        start, end = (lines.bounds(line)[0] for line in token.map or (0, 0))
        is_comment = token.type == "html_block" and token.content.lstrip().startswith("<!--")
        if is_comment or token.type in ("fence", "code_block"):
            spans.append(Span(start, end))
            left_open = f"{token.markup or '<!--'}\n" if end == len(lines.text) else ""
        elif token.type in ("inline", "html_block"):
            spans += _inline_code(paragraph, start, end)
    return spans, left_open


def _inline_code(text: str, start: int, end: int) -> Iterator[Span]:
    """Code spans and comments. markdown-it gives these no positions."""
    marks = list(re.compile(r"`+|<!--|-->").finditer(text, start, end))
    closers: dict[int, int] = {}
    nearest: dict[str, int] = {}
    for at, mark in reversed(list(enumerate(marks))):
        closers[at] = nearest.get("-->" if mark[0] == "<!--" else mark[0], 0) if mark[0] != "-->" else 0
        nearest[mark[0]] = at
    at = 0
    while at < len(marks):
        if closers[at]:
            yield Span(marks[at].start(), marks[closers[at]].end())
        at = (closers[at] or at) + 1


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")
