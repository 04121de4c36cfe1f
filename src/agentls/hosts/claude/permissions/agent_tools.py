"""What an agent's `tools` and `disallowedTools` come to, together with its other keys."""

import re
from typing import Any

from agentls.hosts.claude.permissions.tool_names import names_tool
from agentls.hosts.claude.tools import FOREGROUND_ONLY, MAIN_THREAD_ONLY, TOOLS
from agentls.model.findings import THE_HOST, Severity
from agentls.schema.context import Context
from agentls.schema.tool_lists import check_removals, names_in
from agentls.schema.wording import code
from agentls.syntax.rules import parse_rule
from agentls.syntax.tree import Mapping, Scalar

_SEPARATORS = r",\s"
# How a prompt speaks of what these tools are for.
_USES = {
    "AskUserQuestion": r"(?i)AskUser|\bask\w* (?:\w+ ){0,2}(?:user|human|clarif|question)|interview",
    **dict.fromkeys(("EnterPlanMode", "ExitPlanMode"), r"(?i)plan.?mode"),
}
_REFUSES = "finds no tool for this agent and refuses to start it"


def check_tool_lists(agent: Mapping, values: dict[str, Any], context: Context) -> None:
    listed = names_in(agent.get("tools"), _SEPARATORS, context)
    if not listed or any(item.text == "*" for item in listed):
        return
    given = [item for item in listed if _is_given(item, values, context)]
    if not given and not values.get("memory") and not values.get("mcpServers"):
        _report_refusal(listed[0], context)
    removals = names_in(agent.get("disallowedTools"), _SEPARATORS, context)
    check_removals(map(_tool, given), removals, _removes, context)


def _tool(item: Scalar) -> str:
    name = parse_rule(item.text).name
    return TOOLS.resolve(name) or name


def _removes(item: str, tool: str) -> bool:
    """A specifier, or a wildcard that does not work here, is reported by itself."""
    return ("*" not in item or item.endswith("__*")) and names_tool(item, tool)


def _is_given(item: Scalar, values: dict[str, Any], context: Context) -> bool:
    """Reports a tool that exists but is withheld."""
    tool = _tool(item)
    severity: Severity = "warning"
    if tool == "ExitPlanMode" and values.get("permissionMode") == "plan":
        return True
    if tool in MAIN_THREAD_ONLY:
        cause, reaction = (
            f"only the main conversation can use `{tool}`",
            "does not give it to this agent when it runs as a subagent",
        )
        if tool in _USES and _is_unused(tool, context):
            severity = "information"
    elif tool in FOREGROUND_ONLY and values.get("background"):
        cause, reaction = (
            f"an agent with `background: true` cannot use {code(tool)}",
            "does not give it to the agent",
        )
    elif tool == "TodoWrite":
        cause, reaction, severity = (
            f"{THE_HOST} has `TodoWrite` turned off by default",
            "leaves it out",
            "information",
        )
    else:
        return tool in TOOLS.tools or tool.startswith("mcp__") or tool in context.extras.tools
    context.report("unavailable-tool", item, cause, reaction, severity=severity)
    return False


def _is_unused(tool: str, context: Context) -> bool:
    """Whether a prompt of some length, in English, never speaks of what the tool is for."""
    prompt = context.source[context.body :]
    return len(re.findall(r"\bthe\b", prompt)) > 2 and not re.search(_USES[tool], prompt)


def _report_refusal(first: Scalar, context: Context) -> None:
    """What has been said of the first name now has a graver consequence."""
    for key, found in context.findings.items():
        if first.start <= found.span.start < first.end:
            del context.findings[key]
            cause = f"{found.cause}, and no other name in the list works"
            advice = (
                found.advice
                or "List tools such as `Read` and `Bash`, or leave `tools` out to give the agent all tools."
            )
            context.report(found.code, found.span, cause, _REFUSES, advice, fix=next(iter(found.fixes), None))
            return
