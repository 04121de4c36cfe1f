"""Permission rules, which mean something slightly different in each place that takes them."""

from collections.abc import Iterable

from agentls.hosts.claude.tools import TOOLS
from agentls.schema.context import Context
from agentls.schema.language import Language, Offer, Token
from agentls.schema.wording import code
from agentls.syntax.rules import joined_rules, parse_rule
from agentls.syntax.tree import Scalar


class Rules(Language):
    def __init__(self, reaction: str) -> None:
        self.reaction = reaction

    def check(self, node: Scalar, context: Context) -> None:
        rule = parse_rule(node.text)
        if joined_rules(node.text):
            context.report("dead-rule", node, "this is one rule, not several", self.reaction)
        elif rule.fault:
            at = context.within(node, *rule.fault)
            context.report("invalid-rule", at, "the parentheses of this rule do not end it", self.reaction)
        elif rule.name not in ("", "*") and not rule.name.startswith("mcp__"):
            TOOLS.check(node, rule.tool, context, self.reaction)

    def tokens(self, text: str) -> Iterable[Token]:
        rule = parse_rule(text)
        yield TOOLS.token(text, rule.tool)
        if rule.specifier:
            yield Token(rule.specifier, "pattern")

    def explain(self, text: str) -> str:
        rule = parse_rule(text)
        return f"Matches calls of {code(rule.name)}" + (
            f" that fit {code(rule.content)}." if rule.content else "."
        )

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        return (
            () if "(" in before else [Offer(0, TOOLS.tools), Offer(0, names="mcp-server", pattern="mcp__{}")]
        )
