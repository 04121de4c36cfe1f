"""What an editor draws over the text: colours inside rules and matchers, and timeouts in plain words."""

from collections.abc import Iterator

from agentls.analysis.verdict import Analysis
from agentls.ide.cursor import Step, all_steps
from agentls.schema.hooks import duration
from agentls.schema.language import Token
from agentls.schema.shapes import Number, Shape, Text
from agentls.syntax.strings import locate
from agentls.syntax.tree import Scalar

_LARGE = 120  # a smaller number of seconds or minutes reads well as it is


def tokens(analysis: Analysis) -> list[Token]:
    """In order, with their places in the file, and none overlapping."""
    text = analysis.document.text
    found = [
        token._replace(span=locate(text, node, *token.span))
        for node, shape in _scalars(analysis)
        if isinstance(shape, Text) and shape.language
        for token in shape.language.tokens(node.text)
    ]
    kept: list[Token] = []
    for token in sorted(found, key=lambda token: token.span):
        if token.span.end > token.span.start >= (kept[-1].span.end if kept else 0):
            kept.append(token)
    return kept


def hints(analysis: Analysis) -> dict[int, str]:
    """By the offset that each follows."""
    found: dict[int, str] = {}
    for node, shape in _scalars(analysis):
        if isinstance(shape, Number) and shape.takes(node) and _LARGE <= (number := shape.raw(node)) < 1e15:
            seconds = shape.seconds(number)
            if seconds and shape.allows(number):
                found.setdefault(node.end, duration(seconds))
    return found


def _scalars(analysis: Analysis) -> Iterator[tuple[Scalar, Shape]]:
    for verdict in analysis.verdicts:
        for step in all_steps(analysis.document.text, Step(verdict.root, verdict.reader.kind.shape)):
            if isinstance(step.node, Scalar):
                yield step.node, step.shape.narrow(step.node)
