"""The text below the frontmatter: what opencode expands there, and what it leaves alone."""

import re

from agentls.schema.containers import Field
from agentls.schema.context import Context
from agentls.schema.costs import DROPPED
from agentls.schema.formats import Body, Literal
from agentls.schema.shapes import Shape
from agentls.schema.wording import code
from agentls.syntax.markdown import in_prose
from agentls.syntax.tree import Node, Span

_NEVER_EXPANDED = (
    Literal(r"""\{(?:env|file):[^\s{}"']{1,200}\}""", None),
    Literal(r"\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT|PLUGIN_DATA|SESSION_ID)\}", None, in_code=True),
)
_PLACEHOLDERS = {
    "$ARGUMENTS": (
        "Everything that the user types after the command's name. If the prompt has no placeholder, that "
        "text is added at its end."
    ),
    "$1": (
        "The first argument. `$2` is the second, and so on. The highest number in the prompt also gets all "
        "remaining arguments."
    ),
    "!`command`": "The output of a shell command, which runs without asking.",
    "@path": "The contents of a file.",
}

# An agent gets its task as a message anyway.
AGENT_BODY = Body(literals=(*_NEVER_EXPANDED, Literal(r"\$ARGUMENTS\b", None, severity="information")))
COMMAND_BODY = Body(
    _PLACEHOLDERS,
    (*_NEVER_EXPANDED, Literal(r"\{\{args\}\}", "$ARGUMENTS"), Literal(r"!\{([^{}`\n]{1,200})\}", r"!`\1`")),
    mention="@",
)
SKILL_BODY = Body(
    {
        name: f"{doc} This works only when the user runs the skill as a command."
        for name, doc in _PLACEHOLDERS.items()
    },
    _NEVER_EXPANDED,
    links=True,
)


def check_arguments(node: Node, values: object, context: Context) -> None:
    """Claude Code counts arguments from 0, and opencode makes something else of both of its spellings."""
    found = re.compile(r"\$ARGUMENTS\[\d+\]|\$0(?![.,]?\w)").finditer(context.source, context.body)
    spans = [Span(*each.span()) for each in found]
    if spans:
        for span in in_prose(context.source, context.body, spans):
            cause = (
                "arguments are written as `$1`, `$2` and so on, not as "
                f"{code(context.source[span.start : span.end])}"
            )
            context.report("invalid-body", span, cause, "puts the wrong text here", severity="warning")


def _report_replaced(node: Node, value: object, context: Context) -> None:
    cause = "the prompt is always the text below the frontmatter, even if that is empty"
    context.report("ignored-key", context.head(node), cause, "ignores this key")


# For `prompt` and `template` in Markdown.
REPLACED_BY_BODY = Field(
    Shape(check=_report_replaced, convert=lambda value, context: DROPPED),
    "This key has no effect in a Markdown file, where the text below the frontmatter is the prompt.",
    example="Review the changes.",
)
