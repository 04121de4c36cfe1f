"""Skills and slash commands, which take the same keys."""

import os
import re
from typing import Any

from agentls.hosts.claude.files import parts
from agentls.hosts.claude.files.frontmatter import check_size, frontmatter
from agentls.hosts.claude.files.options import EFFORT, LENIENT_FLAG, MODEL, only_item
from agentls.hosts.claude.files.placeholders import COMMAND_BODY, SKILL_BODY
from agentls.hosts.claude.files.skill_text import check_body, check_reserved_name
from agentls.hosts.claude.hooks.strays import check_strays
from agentls.hosts.claude.permissions.lists import SKILL_ALLOWS, SKILL_DENIES
from agentls.hosts.claude.permissions.tool_names import tool_list
from agentls.hosts.claude.tools import TOOLS
from agentls.model.facts import Hook, PermissionRule
from agentls.model.findings import Code, Severity
from agentls.schema.coercions import scalar_text
from agentls.schema.containers import Field, MapOf, Mistake, Record, Unknown, Words
from agentls.schema.context import Context, Fact
from agentls.schema.costs import IGNORES_FIELD, IGNORES_ITEM, Cost
from agentls.schema.formats import Body
from agentls.schema.harmless_keys import limits_nothing
from agentls.schema.host import Kind
from agentls.schema.language import Name
from agentls.schema.shapes import ANYTHING, Choice, Text
from agentls.schema.wording import code, respell
from agentls.syntax.lines import line_end
from agentls.syntax.tree import Mapping, Scalar, Sequence, Span, plain

_LISTED_CHARACTERS = 1536
_DROPS_HOOKS = Cost("drops all of this file's `hooks`, and its `allowed-tools` too")


def _hint(value: object) -> object:
    """YAML takes `[a]` for a list, which is shown as it was written."""
    if isinstance(value, list):
        return f"[{', '.join(str(_hint(item)).strip('{}') for item in value)}]"
    if isinstance(value, dict):
        pairs = (key if item is None else f"{key}: {_hint(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return scalar_text(value)


def _check_skill_name(node: Scalar, name: str, context: Context) -> None:
    if re.search(r"\s", name):
        cause, reaction = "a slash command's name cannot contain spaces", "uses the folder's name"
        context.report("invalid-value", node, cause, reaction, severity="information")


def _check_command_name(node: Scalar, name: str, context: Context) -> None:
    if context.placement.scope not in ("project", "user"):
        return
    path = os.path.relpath(context.path, context.placement.root).replace(os.sep, "/")
    actual = path.partition("commands/")[2].removesuffix(".md").replace("/", ":")
    if name.removeprefix("/").rpartition(":")[2] != actual.rpartition(":")[2]:
        cause, reaction = (
            "`name` does not rename a command",
            f"names this one {code(actual)}, after its file's path",
        )
        # A title, or a short or long form of the real name, was never meant to be typed.
        own, real = (re.sub(r"[\W_]", "", each.lower()) for each in (name, actual))
        is_label = " " in name or own in real or real in own
        context.report(
            "ignored-key", node, cause, reaction, severity="information" if is_label else "warning"
        )


def _check_argument(node: Scalar, name: str, context: Context) -> None:
    if "," in name:
        cause, advice = (
            "commas do not separate the names of arguments",
            "Separate them with spaces, or write a list.",
        )
        fix = respell(node, name.replace(",", " ").strip())
        context.report(
            "invalid-value", node, cause, "does not fill in this argument in the prompt", advice, fix=fix
        )


def _check_file(node: Mapping, values: dict[str, Any], context: Context) -> None:
    check_size(context)
    check_reserved_name(node, context)
    check_body(context)
    _check_hooks(node, values, context)
    _excuse_described_arguments(node, context)
    inline = values.get("context") == "inline" or not node.pair("context")
    for key in "agent", "background":
        if inline and values.get(key) and (pair := node.pair(key)):
            cause = f"{code(key)} works only together with `context: fork`"
            is_for_copilot = values[key] in ("agent", "ask", "edit")  # the modes of its prompts
            severity: Severity = "information" if is_for_copilot else "warning"
            context.report("ignored-key", pair.key, cause, "ignores it", severity=severity)
            context.name_references = [  # it makes no difference whether the name exists
                each._replace(reaction="") if pair.value.start <= each.span.start < pair.value.end else each
                for each in context.name_references
            ]
    length = len(values.get("description", "")) + len(values.get("when_to_use", ""))
    if length > _LISTED_CHARACTERS and (pair := node.pair("description")):
        cause = f"the description has {length:,} characters"
        reaction = f"shows Claude only about the first {_LISTED_CHARACTERS:,}"
        context.report("value-changed", pair.key, cause, reaction, severity="warning")
    if os.path.basename(context.path) == "README.md":
        at, cause = Span(0, line_end(context.source, 0)), "every Markdown file in this folder is a command"
        context.report("misplaced-file", at, cause, "offers this one as `/README`", severity="information")


def _check_hooks(node: Mapping, values: dict[str, Any], context: Context) -> None:
    """A guard that cannot be loaded may be what makes the approvals safe, so they go with it."""
    check_strays(node, values, context, _DROPS_HOOKS)
    hooks = node.get("hooks")
    if context.fault or (hooks and plain(hooks) is not None and "hooks" not in values):
        context.drop_facts(context.fault or "Its `hooks` cannot be loaded.", only=_is_hook_or_approval)
        context.fault = None
        values.pop("hooks", None)
        values.pop("allowed-tools", None)


def _excuse_described_arguments(node: Mapping, context: Context) -> None:
    """People document arguments as `- name: file`. That loses something only if the text uses `$file`."""
    arguments = node.get("arguments")
    if not isinstance(arguments, Sequence):
        return
    used = set(re.compile(r"\$\{?([\w-]+)").findall(context.source, context.body))
    for item in arguments.items:
        if isinstance(item, Mapping) and (name := item.text("name")) and name not in used:
            key: tuple[Span, Code] = context.head(item), "type-mismatch"
            if found := context.findings.get(key):
                context.findings[key] = found._replace(severity="information")


def _is_hook_or_approval(fact: Fact) -> bool:
    return isinstance(fact, Hook) or (isinstance(fact, PermissionRule) and fact.action == "allow")


def _describe(values: dict[str, Any], context: Context) -> dict[str, Any]:
    """Without a description, the first line of the body serves."""
    if not values.get("description", "").strip() and (
        line := re.compile(r"\S[^\n]*").search(context.source, context.body)
    ):
        text = re.sub(r"^#+\s+", "", line[0].lstrip("\ufeff").strip())
        values["description"] = text if len(text) <= 100 else f"{text[:97]}..."
    return values


_DENIED = Field(
    tool_list(SKILL_DENIES, "deny"),
    "Tool calls that are blocked while this skill or command runs.",
    example="Bash(git push *)",
    restricts=True,
)
_FIELDS = {
    "name": Field(
        Text(coerce=scalar_text, check=_check_skill_name),
        "The name that the user types after `/` to run the skill. The folder's name works too.",
        default="the folder's name",
        example="deploy",
    ),
    "description": Field(
        Text(prose=True, coerce=scalar_text),
        "What this skill or command does, and when to use it. Claude reads this to decide whether to load "
        "it.",
        default="the first line below the frontmatter",
        example="Deploys the current branch to staging",
    ),
    "when_to_use": Field(
        Text(prose=True, coerce=scalar_text),
        "More about when to use it. This is added to the description that Claude sees.",
        example="When the user asks to ship or release",
    ),
    "argument-hint": Field(
        Text(bracketed=True, coerce=_hint),
        "A hint on what to type after the name, shown in the `/` menu.",
        example="[environment] [tag]",
    ),
    "arguments": Field(
        Words(
            Text(check=_check_argument), r"\s", each=IGNORES_ITEM, noun="a list or a space-separated string"
        ),
        "Names for the arguments, in order. The text below the frontmatter can then use each as `$name`.",
        example="environment tag",
    ),
    "allowed-tools": Field(
        tool_list(SKILL_ALLOWS, "allow"),
        "Tool calls that need no approval while this skill or command runs. It does not restrict other "
        "tools.",
        example="Read, Bash(git status *)",
    ),
    "disallowed-tools": _DENIED,
    "disallowedTools": _DENIED,
    "disable-model-invocation": Field(
        LENIENT_FLAG,
        "Hides this skill or command from Claude, so that only the user can run it.",
        default="`false`",
        restricts=True,
    ),
    "user-invocable": Field(
        LENIENT_FLAG,
        "Whether the user can run this skill or command from the `/` menu.",
        default="`true`",
        cost=Cost("hides it from the slash menu", leaves=False),
    ),
    "model": Field(
        MODEL,
        "The model to use while this skill or command runs.",
        default="the same as in the session",
        example="haiku",
    ),
    "effort": Field(
        EFFORT,
        "How much reasoning the model does while this skill or command runs.",
        default="the same as in the session",
        example="low",
    ),
    "context": Field(
        Choice(
            {
                "inline": "Runs in the current conversation.",
                "fork": "Runs in a subagent, which gets the text below the frontmatter as its task.",
            }
        ),
        "Whether this skill or command runs in the current conversation or in a subagent.",
        default="`inline`",
        example="fork",
        cost=Cost("runs it in the current conversation"),
    ),
    "agent": Field(
        Text(language=Name("agent", "uses a default agent instead")),
        "The subagent that runs this skill or command. It works only together with `context: fork`.",
        example="Explore",
    ),
    "background": Field(
        LENIENT_FLAG,
        "Whether the subagent runs in the background. It works only together with `context: fork`.",
        example=True,
    ),
    "paths": Field(
        parts.GLOBS,
        "Hides the skill from Claude until Claude works on a file that matches one of these glob patterns.",
        example=["src/**/*.ts"],
    ),
    "shell": Field(
        Choice(
            {
                "bash": "Runs them with the `Bash` tool.",
                "powershell": "Runs them with the `PowerShell` tool.",
            },
            coerce=only_item,
        ),
        "The shell that runs the shell commands in the text below the frontmatter.",
        default="`bash`",
        cost=Cost("uses `bash`"),
    ),
    "hooks": Field(
        parts.HOOKS,
        "Hooks that become active when this skill or command is used.",
        example={"Stop": [{"hooks": [{"type": "command", "command": "npm test"}]}]},
        cost=_DROPS_HOOKS,
        restricts=True,
    ),
    "metadata": Field(
        MapOf(ANYTHING),
        "A place for data of your own. It has no effect in Claude Code.",
        example={"version": "1.0"},
    ),
    "license": Field(
        ANYTHING,
        "The licence, as in the Agent Skills specification. It has no effect in Claude Code.",
        example="MIT",
    ),
    "compatibility": Field(
        ANYTHING,
        "What the skill needs in order to work, as in the Agent Skills specification. It has no effect in "
        "Claude Code.",
        example="Needs git",
    ),
}


def _is_no_limit(tools: object) -> bool:
    """Some authors list the technologies or hosts that a skill is for."""
    names = {name.lower() for name in (*TOOLS.tools, *TOOLS.aliases, *TOOLS.foreign)}
    words = re.findall(r"[\w/-]+", str(tools).lower())
    return limits_nothing(tools) or not any(word in names or word.startswith("mcp_") for word in words)


_MISTAKES = {
    "tools": Mistake(
        advice="Use `disallowed-tools` to block tool calls, or `allowed-tools` to run them without asking.",
        is_needless=lambda tools, skill: "allowed-tools" in skill or _is_no_limit(tools),
    ),
    **dict.fromkeys(("globs", "applyTo"), Mistake(instead="paths")),
    "mode": Mistake(advice="Only VS Code's prompt files have this key.", severity="information"),
    "subtask": Mistake(advice="To run it in a subagent, write `context: fork`."),
    **dict.fromkeys(
        ("permissionMode", "maxTurns", "mcpServers"), Mistake(advice="Only an agent has this key.")
    ),
}
_COMMAND_FIELDS = {key: field for key, field in _FIELDS.items() if key != "paths"} | {
    "name": Field(
        Text(coerce=scalar_text, check=_check_command_name),
        "Gives the command a name other than that of its file. This works only in a plugin.",
        default="the file's name",
        example="ship",
    )
}
_COMMAND_MISTAKES = {key: mistake for key, mistake in _MISTAKES.items() if mistake.instead != "paths"} | {
    "paths": Mistake("`paths` works in skills and rules, not in commands", code="ignored-key")
}


def _kind(name: str, doc: str, body: Body, fields: dict[str, Field], mistakes: dict[str, Mistake]) -> Kind:
    lost = Cost(f"loads this {name} with none of its settings")
    template = {"name": "${1:deploy}"} if name == "skill" else {}
    shape = Record(
        fields,
        noun=f"{name} key",
        each=IGNORES_FIELD,
        unknown=Unknown("information", home="metadata"),
        mistakes=mistakes,
        check=_check_file,
        convert=_describe,
        templates={name: template | {"description": "${2:What it does and when to use it}"}},
    )
    return Kind(name, doc, frontmatter(lost, body), shape, lost)


SKILL = _kind(
    "skill",
    "Instructions that Claude loads when they are relevant, or when the user types `/name`.",
    SKILL_BODY,
    _FIELDS,
    _MISTAKES,
)
COMMAND = _kind(
    "command",
    "A prompt that runs when the user types `/name`.",
    COMMAND_BODY,
    _COMMAND_FIELDS,
    _COMMAND_MISTAKES,
)
