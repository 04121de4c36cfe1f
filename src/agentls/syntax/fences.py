"""Finds the frontmatter that the author meant, whether or not a host sees it."""

import re
from typing import NamedTuple

from agentls.syntax.lines import line_start
from agentls.syntax.tree import Span

_OPENING = re.compile(r"\ufeff?(?:\s|<!--(?s:.*?)-->)*+(-{3,}[a-z]*[ \t]*)(?:\r\n?|\n)")
# Below a title, a block is surely meant as frontmatter only if it limits or defines something.
_LIMITS = r"(?:[\w-]+:.*\n){0,5}(?:paths|globs|applyTo|allowed-tools|tools|name:.*\ndescription):\s"
_BELOW_TITLE = re.compile(rf"\ufeff?# [^\r\n]*+\s++(---)\r?\n(?={_LIMITS})")
_CLOSING = r"[\r\n](?:{})?(---[^\r\n]*)(?:\r\n?|\n)?"
# Below a `#` line, a word with a capital such as `Source:` is prose under a title.
_STARTS_WITH_KEY = r"(?:\s*+|(?:\s|#[^\r\n]*)*+(?![A-Z]))[\w-]+:(?:\s|$)"
_UNCLOSED_END = r"(?<=\n)(?:\.\.\.|[ \t]*\r?\n(?![ \t]|[\w-]+:))"


class Fenced(NamedTuple):
    opening: Span
    block: Span
    closing: Span | None
    body: int


def find_fences(text: str) -> Fenced | None:
    opening = _OPENING.match(text) or _BELOW_TITLE.match(text)
    if not opening:
        return None
    start = opening.end()
    # Dashes further down are a horizontal rule, unless keys follow.
    if opening.start(1) > text.startswith("\ufeff") and not re.compile(_STARTS_WITH_KEY).match(text, start):
        return None
    fence = Span(*opening.span(1))
    indent = text[line_start(text, fence.start) : fence.start]  # where the whole file is indented
    if closing := re.compile(_CLOSING.format(indent if indent.isspace() else "")).search(text, start - 1):
        return Fenced(fence, Span(start, closing.start() + 1), Span(*closing.span(1)), closing.end())
    prose = re.compile(_UNCLOSED_END).search(text, start)
    end = prose.start() if prose else len(text)
    return Fenced(fence, Span(start, end), None, end)


def starts_with_key(text: str, block: Span) -> bool:
    return re.compile(_STARTS_WITH_KEY).match(text, *block) is not None
