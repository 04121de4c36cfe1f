"""Slash commands, in Markdown and in `opencode.json`."""

from agentls.hosts.opencode.files.body import COMMAND_BODY, REPLACED_BY_BODY, check_arguments
from agentls.hosts.opencode.files.frontmatter import LOADS_BARE, REFUSES_TO_START, frontmatter
from agentls.hosts.opencode.files.values import FLAG, MODEL, TEXT
from agentls.schema.containers import Field, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.harmless_keys import limits_nothing
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.shapes import ANYTHING, Text
from agentls.syntax.tree import Scalar


def _report_variant(node: Scalar, variant: str, context: Context) -> None:
    if pair := context.parents[-1].pair("variant"):
        cause = "`variant` has no effect on a command"
        context.report(
            "ignored-key",
            pair.key,
            cause,
            "never applies it",
            "Set it on the command's agent.",
            severity="warning",
        )


FIELDS = {
    "description": Field(
        Text(prose=True), "The description that the `/` menu shows.", example="Fixes an issue"
    ),
    "agent": Field(
        Text(language=Name("agent", "fails to run the command")),
        "The agent that runs the command.",
        default="the current one",
        example="plan",
    ),
    "model": Field(
        MODEL,
        "The model that runs the command, written as `provider/model`.",
        default="the agent's model",
        example="anthropic/claude-haiku-4-5",
    ),
    "subtask": Field(
        FLAG,
        "Runs the command in a child session, which keeps the main conversation short.",
        default="`true` if the agent's mode is `subagent`",
        example=True,
    ),
    "variant": Field(
        Text(check=_report_variant),
        "opencode accepts this key on a command, but never applies it. Set it on the command's agent "
        "instead.",
        example="high",
    ),
    "template": Field(
        TEXT,
        "The command's prompt. `$ARGUMENTS` or `$1` in it stands for what the user types after the name.",
        required=True,
        example="Fix $ARGUMENTS",
    ),
}

_ON_AN_AGENT = "Set `agent`, and give that agent a `permission`."
MISTAKES = {
    **dict.fromkeys(
        ("allowed-tools", "allowedTools", "tools"),
        Mistake(advice=_ON_AN_AGENT, is_needless=lambda tools, _: limits_nothing(tools)),
    ),
    **dict.fromkeys(("permission", "disallowed-tools"), Mistake(advice=_ON_AN_AGENT, severity="error")),
    **dict.fromkeys(("mode", "temperature", "effort", "hooks"), Mistake()),
    "context": Mistake(advice="To run the command in a child session, write `subtask: true`."),
    "argument-hint": Mistake(advice="Describe the arguments in `description` instead."),
}

COMMAND = Kind(
    "command",
    "A prompt that runs when the user types `/name`. For example, the file `git/fix.md` becomes `/git/fix`.",
    frontmatter(LOADS_BARE, COMMAND_BODY),
    Record(
        FIELDS
        | {
            "template": REPLACED_BY_BODY,
            "name": Field(
                ANYTHING,
                "Gives the command a name other than that of its file.",
                default="its path below `commands/`",
                example="fix",
            ),
        },
        noun="command key",
        unknown=Unknown("information"),
        mistakes=MISTAKES,
        check=check_arguments,
        templates={"command": {"description": "${1:What this command does}"}},
    ),
    REFUSES_TO_START,
)
