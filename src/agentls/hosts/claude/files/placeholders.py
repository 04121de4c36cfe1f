"""What is replaced in the body of each kind of file."""

from agentls.schema.formats import Body, Literal

_PROMPT = {
    "$ARGUMENTS": (
        "Everything that the user types after the name. `$ARGUMENTS[0]` is only the first argument."
    ),
    "$0": "The first argument.",
    "$1": "The second argument. Arguments are numbered from zero.",
    "$2": "The third argument. Arguments are numbered from zero.",
    "${CLAUDE_SESSION_ID}": "The session's identifier.",
    "${CLAUDE_EFFORT}": "The current effort level.",
}
_PROJECT = {"${CLAUDE_PROJECT_DIR}": "The project's root folder."}
_SKILL = {"${CLAUDE_SKILL_DIR}": "The folder that holds this `SKILL.md`."}
_PLUGIN = {
    "${CLAUDE_PLUGIN_ROOT}": "The plugin's root folder. It is filled in only in a plugin.",
    "${CLAUDE_PLUGIN_DATA}": "A folder where the plugin may keep data. It is filled in only in a plugin.",
}
_BRACES = Literal(r"\{(?<!\{\{)\{args\}\}", "$ARGUMENTS")
_DOLLAR = Literal(r"\$(?:\{ARGUMENTS\}|\{input:\w+\}|ARGUMENT\b)", "$ARGUMENTS")

SKILL_BODY = Body(
    _PROMPT | _PROJECT | _SKILL | _PLUGIN,
    (_BRACES, _DOLLAR, Literal(r"\$CLAUDE_SKILL_DIR\b", "${CLAUDE_SKILL_DIR}", in_code=True)),
    links=True,
    mention="@",
)
COMMAND_BODY = Body(
    _PROMPT | _PROJECT | _PLUGIN, (_BRACES, _DOLLAR, Literal(r"\$\{CLAUDE_SKILL_DIR\}", None)), mention="@"
)
# An agent gets its task as a message, so a placeholder for it loses nothing.
AGENT_BODY = Body(
    literals=(
        Literal(r"\$ARGUMENTS\b", None, severity="information"),
        _BRACES._replace(instead=None, severity="information"),
    )
)
PLUGIN_AGENT_BODY = AGENT_BODY._replace(placeholders=_PROJECT | _PLUGIN)
