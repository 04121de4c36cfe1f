"""Skills, of which opencode reads only the name and the description."""

from typing import Any

from agentls.hosts.opencode.files.body import SKILL_BODY
from agentls.hosts.opencode.files.frontmatter import frontmatter
from agentls.model.findings import Fix
from agentls.schema.containers import Field, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import DROPPED, Cost
from agentls.schema.host import Kind
from agentls.schema.shapes import Shape, Text
from agentls.schema.spelling import nearest
from agentls.syntax.tree import Mapping

_SKIPS = Cost("skips this skill", "file")
_DESCRIPTION = "Writes release notes from the git log"
_UNREAD_KEYS = {"license": "MIT", "compatibility": "Needs git", "metadata": {"version": "1.0"}}
_UNREAD = Shape(convert=lambda value, context: DROPPED)


def _check_listed(node: Mapping, values: dict[str, Any], context: Context) -> None:
    name = node.pair("name")
    if not name or node.partial or node.pair("description"):
        return
    if not nearest("description", (key.text for key, _ in node.pairs)):
        fix = Fix(
            "Add `description`",
            lambda editor: editor.add(node, {"description": _DESCRIPTION}),
            editor_only=True,
        )
        reaction = "does not tell the model about this skill"
        context.report(
            "missing-key", name.key, "`description` is missing", reaction, severity="warning", fix=fix
        )


_FIELDS = {
    "name": Field(
        Text(),
        "The skill's name, which is also the name of the command that runs it. opencode ignores the "
        "folder's name.",
        required=True,
        example="release-notes",
    ),
    "description": Field(
        Text(prose=True),
        "Tells the model when to load the skill. Without it, the model never hears about the skill.",
        example=_DESCRIPTION,
    ),
    **{
        key: Field(_UNREAD, "A key of the Agent Skills format. opencode does not read it.", example=example)
        for key, example in _UNREAD_KEYS.items()
    },
}
_MISTAKES = {
    **dict.fromkeys(
        ("allowed-tools", "allowedTools"),
        Mistake(
            advice="In opencode, tools are approved with the `permission` key of an agent.",
            severity="information",
        ),
    ),
    "hooks": Mistake(),
    # Skills are shared between hosts, and without these one still does its work.
    **dict.fromkeys(
        ("agent", "context", "effort", "model", "paths", "user-invocable"), Mistake(severity="information")
    ),
    "disable-model-invocation": Mistake(advice="Set the skill to `deny` under `permission.skill`."),
}

SKILL = Kind(
    "skill",
    "Instructions that the model loads when they are relevant, or when the user types `/name`.",
    frontmatter(_SKIPS, SKILL_BODY),
    Record(
        _FIELDS,
        noun="skill key",
        unknown=Unknown("information", home="metadata"),
        mistakes=_MISTAKES,
        check=_check_listed,
        templates={"skill": {"name": "${1:name}", "description": "${2:When to use this skill}"}},
    ),
    _SKIPS,
)
