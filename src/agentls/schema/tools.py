"""A host's tools, and what to say about a name that is none of them."""

import re
from collections.abc import Container, Iterable, Iterator
from collections.abc import Mapping as Table
from typing import NamedTuple

from agentls.model.findings import THE_HOST, THE_RELEASE, Severity
from agentls.schema.context import Context
from agentls.schema.language import Token
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, did_you_mean, respell
from agentls.syntax.rules import ParsedRule
from agentls.syntax.tree import Scalar, Span

_FARTHEST = 20_000  # characters of a list that are searched for each of its items


def is_listed(names: Iterable[str], context: Context) -> bool:
    """Whether the list or matcher that is being read names one of these tools or rules."""
    key = next((key for key in reversed(context.keys) if isinstance(key, str)), "")
    value = context.parents[-1].get(key) if context.parents else None
    if not value:
        return False
    name = re.compile(rf"(?<![\w/-])(?:{'|'.join(map(re.escape, names))})(?![\w/-])")
    return bool(name.search(context.source, value.start, min(value.end, value.start + _FARTHEST)))


class Toolbox(NamedTuple):
    tools: Table[str, str]  # each with its doc
    aliases: Table[str, str] = {}  # other names that work, with the tool that each means
    foreign: Table[str, str | None] = {}  # retired or other hosts' names, with ours for the same job

    def resolve(self, name: str) -> str | None:
        name = self.aliases.get(name, name)
        return name if name in self.tools else None

    def token(self, text: str, span: Span) -> Token:
        name = text[span.start : span.end]
        tool = self.resolve(name)
        alias = f"Another name for {code(tool)}. " if tool and tool != name else ""
        return Token(span, "tool", alias + self.tools[tool] if tool else "", tool or "")

    def rule_tokens(self, rule: ParsedRule, naming: Container[str | None]) -> Iterator[Token]:
        """`naming` holds the tools whose specifier is a name and not a pattern."""
        yield self.token(rule.text, rule.tool)
        if rule.specifier:
            yield Token(rule.specifier, "name" if self.resolve(rule.name) in naming else "pattern")

    def check(
        self, node: Scalar, span: Span, context: Context, reaction: str, severity: Severity = "error"
    ) -> bool:
        """Whether that range of the string names a tool. If not, reports it at no more than `severity`."""
        name = node.text[span.start : span.end]
        if self.resolve(name) or name in context.extras.tools:
            return True
        meant = (
            self.foreign.get(name) if name in self.foreign else nearest(name, [*self.tools, *self.aliases])
        )
        at = context.within(node, *span)
        if meant or name in self.foreign:
            cause, advice = f"{THE_HOST} has no tool {code(name)}", did_you_mean(meant)
        else:  # a newer release may have it
            cause, advice = f"{THE_RELEASE} has no tool {code(name)}", ""
        severity = "warning" if severity == "error" and not meant else severity
        aliases = [alias for alias, tool in self.aliases.items() if tool == meant]
        if meant and name in self.foreign and is_listed([meant, *aliases], context):  # for several hosts
            severity = "information"
        context.report(
            "unknown-tool", at, cause, reaction, advice, severity=severity, fix=respell(node, meant, *span)
        )
        return False
