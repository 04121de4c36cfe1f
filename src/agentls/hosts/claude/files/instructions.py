"""Rules and output styles: text that goes into the prompt."""

from agentls.hosts.claude.files.frontmatter import frontmatter
from agentls.hosts.claude.files.globs import GLOBS, when_loaded
from agentls.hosts.claude.files.instruction_file import BODY
from agentls.hosts.claude.files.options import LENIENT_FLAG
from agentls.schema.coercions import scalar_text
from agentls.schema.containers import Field, Mistake, Record, Unknown
from agentls.schema.costs import IGNORES_FIELD, Cost
from agentls.schema.formats import Body
from agentls.schema.host import Kind
from agentls.schema.shapes import Text

_UNCONDITIONAL = Cost("loads this rule in every session")
_SCOPED_BY_PATHS = Mistake(
    instead="paths", severity="error", is_needless=lambda _, rule: rule.get("alwaysApply") is True
)

RULE = Kind(
    "rule",
    "Instructions for the whole project, or for some of its files.",
    frontmatter(_UNCONDITIONAL, BODY._replace(when=when_loaded)),
    Record(
        {
            "paths": Field(
                GLOBS,
                "Loads the rule only once Claude works on a file that matches one of these glob patterns. "
                "Give a list, or one string with commas between the patterns. Braces, as in `*.{ts,tsx}`, "
                "list alternatives.",
                default="the rule is loaded in every session",
                example=["src/**/*.{ts,tsx}"],
                cost=_UNCONDITIONAL,
                restricts=True,
            )
        },
        noun="rule key",
        unknown=Unknown("information"),
        mistakes={
            "globs": _SCOPED_BY_PATHS,
            "glob": _SCOPED_BY_PATHS,
            "applyTo": _SCOPED_BY_PATHS,
            "alwaysApply": Mistake(
                advice="A rule is loaded in every session unless it has `paths`.",
                is_needless=lambda always, rule: always is True or "paths" in rule,
            ),
        },
        templates={"rule": {"paths": ["${1:src/**}"]}},
    ),
    _UNCONDITIONAL,
)

_STYLE_FIELDS = {
    "name": Field(
        Text(coerce=scalar_text),
        "The name by which the `outputStyle` setting selects this style.",
        default="the file's name",
        example="Terse",
    ),
    "description": Field(
        Text(prose=True, coerce=scalar_text),
        "The description shown in the list of styles.",
        example="Answers in a few words",
    ),
    "keep-coding-instructions": Field(
        LENIENT_FLAG,
        "Keeps Claude Code's built-in instructions on writing code, in addition to this style.",
        default="`false`",
    ),
}
_FORCE = {
    "force-for-plugin": Field(
        LENIENT_FLAG, "Applies the style whenever the plugin is enabled.", default="`false`"
    )
}
_ONLY_IN_PLUGINS = {
    "force-for-plugin": Mistake("`force-for-plugin` works only for a style in a plugin", code="ignored-key")
}


def _style(fields: dict[str, Field], mistakes: dict[str, Mistake]) -> Kind:
    lost = Cost("loads this style under its file's name, with none of its settings")
    shape = Record(
        fields,
        noun="output style key",
        each=IGNORES_FIELD,
        unknown=Unknown("information"),
        mistakes=mistakes,
        templates={"output style": {"name": "${1:Terse}", "description": "$2"}},
    )
    return Kind(
        "output-style",
        "A way of answering, which is added to the system prompt.",
        frontmatter(lost, Body()),
        shape,
        lost,
    )


OUTPUT_STYLE = _style(_STYLE_FIELDS, _ONLY_IN_PLUGINS)
PLUGIN_OUTPUT_STYLE = _style(_STYLE_FIELDS | _FORCE, {})
