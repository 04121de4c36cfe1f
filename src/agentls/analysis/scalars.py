"""Reads single values whose type is right."""

import re
from typing import Any

from agentls.model.findings import Fix
from agentls.schema.context import Context
from agentls.schema.costs import DROPPED, IGNORES_FIELD, NEEDLESS_FIELD
from agentls.schema.secrets import last_name
from agentls.schema.shapes import Choice, Number, Text
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, did_you_mean, respell
from agentls.syntax.lines import line_start
from agentls.syntax.strings import utf16_length
from agentls.syntax.tree import Node, Scalar, Span

Path = list[str | int]

_COMMENT = re.compile(r"[ \t]+(#(?!\s*agentls:)[^\r\n]*)")
# Words that no sentence ends with, so the `#` after one belongs to it.
_UNFINISHED = r"(?i)(?:\b(?:the|an?|by|of|with|and|or|as|issue|pr|number|a|c|f)|[(,:])$"


def subject(path: Path) -> str:
    """How a message names the value at `path`."""
    if not path:
        return "the top level"
    if isinstance(path[-1], str):
        return code(last_name(path))
    return f"an item of {subject(path[:-1])}"


def swallowed(source: str, node: Scalar) -> Span | None:
    """A comment that starts like the rest of the plain value before it: `#12`, `#ff8800`."""
    comment = None if node.style else _COMMENT.match(source, node.end)
    return Span(*comment.span(1)) if comment and comment[1][1:2].strip() else None


def read_text(context: Context, node: Node, shape: Text, path: Path) -> Any:
    text: str = shape.raw(node)
    if shape.nonempty and not (text.strip() if shape.trims else text):
        context.reject("invalid-value", context.head(node), f"{subject(path)} is empty")
        return DROPPED
    if shape.longest and (length := utf16_length(text)) > shape.longest:
        cause = f"{subject(path)} has {length:,} characters, but the limit is {shape.longest:,}"
        context.reject("invalid-value", context.head(node), cause)
    if isinstance(node, Scalar):
        if shape.prose and not node.style:
            _check_prose(context, node, path)
        if shape.language:
            shape.language.check(node, context)
    return text


def read_choice(context: Context, node: Node, shape: Choice, path: Path) -> Any:
    text: str = shape.raw(node)
    if (value := shape.canonical(text)) is not None:
        return value
    refused = shape.refused.get(text)
    meant = refused.instead if refused else nearest(text, shape.values)
    fix = respell(node, meant) if isinstance(node, Scalar) else None
    advice = did_you_mean(meant) or f"Use {shape.describe()}."
    if refused:
        context.reject(
            refused.code, node, refused.cause, refused.advice or advice, cost=refused.cost, fix=fix
        )
        return text if refused.cost and refused.cost.loses == "nothing" else DROPPED
    owner = "this key" if path[-1:] == [text] else subject(path)
    cause = f"{owner} cannot be {code(text) if text else 'empty'}"
    is_skipped_key = context.placement.kind.has_prompt and context.cost.reaction == IGNORES_FIELD.reaction
    cost = NEEDLESS_FIELD if is_skipped_key and text in ("", "default", "inherit") else None
    context.reject("invalid-value", context.head(node), cause, advice, cost=cost, fix=fix)
    return DROPPED


def read_number(context: Context, node: Node, shape: Number, path: Path) -> Any:
    number = shape.raw(node)
    if shape.allows(number):
        return int(number) if number % 1 == 0 else number
    demand = shape.describe()
    if shape.maximum is None and shape.below <= abs(number) < float("inf"):
        demand += f", less than {shape.below:,} in size"
    context.reject("invalid-value", node, f"{subject(path)} must be {demand}")
    return DROPPED


def _check_prose(context: Context, node: Scalar, path: Path) -> None:
    """Reports the words that YAML silently takes off either end of a plain value."""
    source = context.source
    if comment := _COMMENT.match(source, node.end):
        whole = Span(node.start, comment.start(1) + len(comment[1].rstrip()))
        meant_as_text = swallowed(source, node) or re.search(_UNFINISHED, node.text[-10:])
        reaction = f"cuts {subject(path)} off here"
        context.report(
            "value-changed",
            Span(comment.start(1), whole.end),
            "` #` starts a comment",
            reaction,
            "Quote the value to keep the rest.",
            severity="warning" if meant_as_text else "information",
            fix=Fix(
                "Quote the value", lambda editor: editor.quote(whole, f"{node.text} {comment[1].rstrip()}")
            ),
        )
    if source[node.start - 2 : node.start] != ": ":
        eaten = re.compile(r": +(([&!])(\S*)) +$").search(source, line_start(source, node.start), node.start)
        if eaten and not eaten[3].startswith("!") and f"*{eaten[3]}" not in source:
            cause = f"YAML reads {code(eaten[1])} as {'an anchor' if eaten[2] == '&' else 'a tag'}"
            span = Span(eaten.start(1), node.end)
            fix = Fix("Quote the value", lambda editor: editor.quote(span, f"{eaten[1]} {node.text}"))
            reaction = f"leaves it out of {subject(path)}"
            context.report(
                "value-changed",
                Span(*eaten.span(1)),
                cause,
                reaction,
                "Quote the value.",
                severity="warning",
                fix=fix,
            )
