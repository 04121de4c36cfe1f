"""The name of a tool, built in or of an MCP server, wherever it is written."""

import re
from fnmatch import fnmatchcase
from typing import Unpack

from agentls.hosts.claude.tools import RETIRED, TOOLS
from agentls.model.facts import Action
from agentls.model.findings import THE_HOST, Severity
from agentls.schema.containers import Words
from agentls.schema.context import Context
from agentls.schema.costs import IGNORES_ITEM
from agentls.schema.language import Language, Offer
from agentls.schema.rule_lists import rule_fact
from agentls.schema.shapes import Options, Text
from agentls.schema.tools import is_listed
from agentls.schema.wording import code, respell
from agentls.syntax.tree import Scalar, Span
from agentls.syntax.wildcards import fits


def names_tool(name: str, tool: str) -> bool:
    """Whether the name in a rule stands for the tool."""
    is_server = name.startswith("mcp__") and name.count("__") == 1 and tool.startswith(f"{name}__")
    return is_server or fits(TOOLS.resolve(name) or name, tool)


def check_tool(
    node: Scalar, span: Span, context: Context, reaction: str, severity: Severity = "error"
) -> None:
    """Reports that range of the string unless it can name a tool."""
    name = node.text[span.start : span.end]
    if name in TOOLS.tools:
        return
    if name.startswith("mcp__"):
        refer_to_server(node, span, context)
    elif server := re.fullmatch(r"(?i)mcp(?:_(?!_)|[:./-])([\w-]+?)(?:(?:__|[:./])([\w*-]+))?", name):
        meant = "__".join(filter(None, ["mcp", *server.groups()]))
        cause, advice = f"{code(name)} is not how an MCP tool is named", "Write `mcp__server__tool`."
        fix = respell(node, meant, *span) if server[2] else None
        context.report(
            "unknown-tool", context.within(node, *span), cause, reaction, advice, severity=severity, fix=fix
        )
    elif name in RETIRED and name not in context.extras.tools:
        _report_retired(name, context.within(node, *span), context, reaction)
    elif tool := TOOLS.aliases.get(name):
        cause, fix = (
            f"{code(name)} still works, but the tool is now called {code(tool)}",
            respell(node, tool, *span),
        )
        context.report("legacy-name", context.within(node, *span), cause, severity="information", fix=fix)
    elif "*" not in name or not any(fnmatchcase(tool, name) for tool in [*TOOLS.tools, "mcp__"]):
        TOOLS.check(node, span, context, reaction, severity)


def _report_retired(name: str, at: Span, context: Context, reaction: str) -> None:
    successors = RETIRED[name]
    # Claude Code adds to the local file itself, whenever the user answers "don't ask again".
    is_old_answer = context.placement.scope == "local" and "allow" in context.keys
    is_replaced = not successors or is_listed(successors, context)
    cause = f"{THE_HOST} no longer has {code(name)}"
    advice = "You can remove it." if is_replaced else f"Use {code(successors[0])} instead."
    severity: Severity = "information" if is_replaced or is_old_answer else "warning"
    context.report("unknown-tool", at, cause, reaction, advice, severity=severity)


def refer_to_server(node: Scalar, span: Span, context: Context) -> None:
    # The connectors of claude.ai are defined in no file.
    server = re.compile(r"\^?mcp__(?!claude_ai_)([\w-]+?)(?:__|$)").match(node.text, *span)
    if server:
        context.refer("mcp-server", server[1], context.within(node, *server.span(1)))


def tool_offers(start: int, server: str = "mcp__{}") -> list[Offer]:
    return [Offer(start, TOOLS.tools), Offer(start, names="mcp-server", pattern=server)]


def tool_list(rules: Language, action: Action | None = None, **options: Unpack[Options]) -> Words:
    """Rules in frontmatter, split at commas and spaces outside parentheses."""
    item = Text(language=rules, fact=rule_fact(action) if action else None)
    return Words(item, r",\s", splits_items=True, each=IGNORES_ITEM, **options)
