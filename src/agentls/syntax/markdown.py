"""What agentls needs to know about a Markdown body."""

import re
from functools import lru_cache

from agentls.syntax.lines import Lines
from agentls.syntax.tree import Span


@lru_cache(4)
def code_spans(text: str, body: int) -> list[Span]:
    """Code blocks and inline code, in order. Costly: call it only when a cheap scan has found something."""
    if "`" not in text and "~~~" not in text and "    " not in text:
        return []
    from markdown_it import MarkdownIt

    lines = Lines(text[body:])
    spans = []
    for token in MarkdownIt("commonmark").disable("inline").parse(lines.text):
        if token.map and token.type in ("fence", "code_block", "inline"):
            start, end = (body + lines.bounds(line)[0] for line in token.map)
            if token.type == "inline":
                inline = re.compile(r"(?<!`)(`++).+?(?<!`)\1(?!`)", re.DOTALL)
                spans += [Span(*code.span()) for code in inline.finditer(text, start, end)]
            else:
                spans.append(Span(start, end))
    return spans
