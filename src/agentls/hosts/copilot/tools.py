"""Copilot's tools. `tools` lists take the names of sets; hooks see the names of single tools."""

import re
from collections.abc import Iterable

from agentls.schema.context import Context
from agentls.schema.language import Language, Offer, Token
from agentls.schema.spelling import nearest
from agentls.schema.tools import Toolbox
from agentls.syntax.tree import Scalar, Span

TOOLS = Toolbox(
    tools={
        "apply_patch": "Changes files with a patch.",
        "ask_user": "Puts a question to the user.",
        "bash": "Runs a shell command.",
        "create": "Creates a file.",
        "edit": "Replaces text in a file.",
        "glob": "Finds files by name.",
        "grep": "Searches the contents of files.",
        "powershell": "Runs a shell command on Windows.",
        "skill": "Loads a skill.",
        "task": "Starts a subagent.",
        "view": "Reads a file.",
        "web_fetch": "Fetches a web page.",
        "web_search": "Searches the web.",
    },
    # Claude Code's names, which only the events in PascalCase understand.
    aliases={
        "Agent": "task",
        "AskUserQuestion": "ask_user",
        "Bash": "bash",
        "Edit": "edit",
        "Glob": "glob",
        "Grep": "grep",
        "Read": "view",
        "Task": "task",
        "WebFetch": "web_fetch",
        "WebSearch": "web_search",
        "Write": "create",
    },
)

_SETS = Toolbox(
    tools={
        "agent": "Starts subagents.",
        "edit": "Creates and changes files.",
        "execute": "Runs shell commands.",
        "read": "Reads files.",
        "search": "Finds files and text.",
        "todo": "Keeps a list of things to do.",
        "web": "Fetches and searches the web.",
    },
    aliases={"todos": "todo"},
)


class ToolName(Language):
    """Any extension of VS Code can add tools, so only a near miss or a permission rule is a mistake."""

    def check(self, node: Scalar, context: Context) -> None:
        name = node.text.lower()
        if "(" in name and not re.search(r"\)/[\w*-]+$", name):  # a server's name may have parentheses
            cause = "a tool cannot be limited to certain arguments here"
            context.report("invalid-rule", node, cause, "ignores this item", severity="warning")
        elif not _SETS.resolve(name) and name not in TOOLS.tools and nearest(name, _SETS.tools):
            _SETS.check(node, Span(0, len(node.text)), context, "ignores it", "warning")

    def tokens(self, text: str) -> Iterable[Token]:
        return [(_SETS if _SETS.resolve(text) else TOOLS).token(text, Span(0, len(text)))]

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        return [Offer(0, _SETS.tools), Offer(0, names="mcp-server", pattern="{}/*")]
