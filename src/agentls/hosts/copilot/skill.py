"""Skills, and the commands that the CLI reads as skills of one file."""

import os
import re
from itertools import islice
from typing import Any

from agentls.hosts.copilot.frontmatter import frontmatter
from agentls.model.findings import Severity
from agentls.schema.containers import Field, Record, Unknown, Words
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.formats import Body
from agentls.schema.host import Kind
from agentls.schema.shapes import ANYTHING, Choice, Flag, Text
from agentls.syntax.lines import line_end
from agentls.syntax.tree import Node, Scalar, Span

_SKIPS = Cost("skips this skill", "file")
_LONGEST_DESCRIPTION = 1024
_NAME = r" *[A-Za-z0-9][A-Za-z0-9_.: -]*"
_NAME_RULE = "must start with an ASCII letter or digit, and contain only those, spaces, `-`, `_`, `.` and `:`"


def _check_name(node: Scalar, name: str, context: Context) -> None:
    if not re.fullmatch(_NAME, name):
        context.reject("invalid-value", context.head(node), f"a name {_NAME_RULE}")


def _check_file_name(node: Node, values: object, context: Context) -> None:
    stem = _name_from_path(context)
    if not re.fullmatch(_NAME, stem):
        # People hide a shared text from the menu that way.
        severity: Severity = "information" if stem.startswith(("_", ".")) else "error"
        at, cost = Span(0, line_end(context.source, 0)), context.cost._replace(severity=severity)
        context.reject("invalid-value", at, f"the name of a command's file {_NAME_RULE}", cost=cost)


def _name_from_path(context: Context) -> str:
    folder, name = os.path.split(context.path)
    return os.path.basename(folder) if context.placement.kind.name == "skill" else name.removesuffix(".md")


def _with_defaults(values: dict[str, Any], context: Context) -> dict[str, Any]:
    name = values.get("name") or _name_from_path(context)
    prose = re.compile(r"(?m)^[^\S\n]*([^#\s].*)").finditer(context.source, context.body)
    if "description" not in values:
        values["description"] = " ".join(line[1].strip() for line in islice(prose, 3))[:_LONGEST_DESCRIPTION]
    return values | {"name": "-".join(name.split())}


_FIELDS = {
    "name": Field(
        Text(nonempty=True, longest=64, check=_check_name),
        "The name that the user types after `/` to run it. Spaces become `-`.",
        default="the folder's name",
        example="release-notes",
    ),
    "description": Field(
        Text(longest=_LONGEST_DESCRIPTION, prose=True),
        "Tells the model when to use the skill.",
        default="the first three lines below the frontmatter",
        example="Writes release notes from the git log",
    ),
    "argument-hint": Field(
        Text(
            bracketed=True,
            coerce=lambda hint: "" if hint is None else hint,
            convert=lambda hint, context: hint or None,
        ),
        "A hint on what to type after the name, shown while the user types.",
        example="[version]",
    ),
    "allowed-tools": Field(
        Words(Text()), "Tools that need no approval while the skill is active.", example="shell(git:*)"
    ),
    "user-invocable": Field(
        Flag(), "Whether the skill appears in the `/` menu.", default="`true`", example=False, restricts=True
    ),
    "disable-model-invocation": Field(
        Flag(),
        "Keeps the model from starting the skill, so that only the user can.",
        default="`false`",
        example=True,
        restricts=True,
    ),
    "context": Field(
        Choice({"inline": "Runs the skill in the conversation.", "fork": "Runs the skill in a subagent."}),
        "Where VS Code runs the skill.",
        default="in the conversation",
        example="fork",
        cost=Cost("ignores this field", severity="warning"),
    ),
    "license": Field(ANYTHING, "The skill's licence.", example="MIT"),
    "compatibility": Field(ANYTHING, "What the skill needs in order to work.", example="Needs git"),
    "metadata": Field(ANYTHING, "A place for data of your own.", example={"version": "1.0"}),
}

SKILL = Kind(
    "skill",
    "Instructions that the model loads when they are relevant, or when the user types `/name`.",
    frontmatter(_SKIPS)._replace(is_required=True, body=Body(links=True)),
    Record(
        _FIELDS,
        noun="skill key",
        unknown=Unknown("information", home="metadata"),
        convert=_with_defaults,
        templates={"skill": {"name": "${1:name}", "description": "${2:When to use this skill}"}},
    ),
    _SKIPS,
)

_SKIPS_COMMAND = Cost("skips this command", "file")
COMMAND = Kind(
    "command",
    "A command of Claude Code or of a plugin, which the Copilot CLI loads as a skill.",
    frontmatter(_SKIPS_COMMAND),
    Record(
        {key: field for key, field in _FIELDS.items() if key not in ("user-invocable", "context")}
        | {"name": _FIELDS["name"]._replace(default="the file's name")},
        noun="command key",
        check=_check_file_name,
        unknown=Unknown("information"),
        convert=_with_defaults,
    ),
    _SKIPS_COMMAND,
)
