"""Where a program's comments are, as opposed to strings that look like comments."""

import re
from collections.abc import Iterator
from contextlib import suppress

from agentls.syntax.programs.excerpt import Excerpt
from agentls.syntax.programs.program import Language
from agentls.syntax.tree import Span


def comments_in(text: str, language: Language | None) -> Iterator[Span]:
    """As far as the text can be parsed. In an unknown language, only the lines that open the file count."""
    # Each parser is slow to import.
    if language == "shell":
        from agentls.syntax.programs.shell_tree import ShellTree

        with suppress(RecursionError):
            yield from (node.span for node in ShellTree(Excerpt.whole(text)).nodes if node.kind == "comment")
    elif language == "python":
        yield from _in_python(text)
    elif language:
        from agentls.syntax.programs.javascript import javascript_tree, nodes_inside

        for node in nodes_inside(javascript_tree(text, is_typescript=language == "typescript")):
            if node.type == "comment" and text.startswith("//", node.start_byte):
                yield Span(node.start_byte, node.end_byte)
    elif heading := re.match(r"(?:\s*+(?:#|//).*)++", text):
        yield Span(*heading.span())


def _in_python(text: str) -> Iterator[Span]:
    from itertools import accumulate
    from tokenize import COMMENT, TokenError, generate_tokens

    lines = re.findall(r".*\n|.+", text)
    starts = [0, *accumulate(map(len, lines))]
    with suppress(TokenError, SyntaxError, ValueError):
        for token in generate_tokens(iter(lines).__next__):
            if token.type == COMMENT:
                start = starts[token.start[0] - 1] + token.start[1]
                yield Span(start, start + len(token.string))
