"""Skills and slash commands, which take the same keys."""

from agentls.hosts.claude.frontmatter import frontmatter
from agentls.schema.coercions import scalar_text
from agentls.schema.containers import Field, MapOf, Record, Unknown
from agentls.schema.findings import IGNORES_FIELD, Cost
from agentls.schema.formats import Body, Literal
from agentls.schema.host import Kind
from agentls.schema.shapes import ANYTHING, Text

_FIELDS = {
    "name": Field(Text(), "The name after the slash."),
    "description": Field(Text(prose=True, coerce=scalar_text), "Tells Claude when to use it."),
    "metadata": Field(MapOf(ANYTHING), "The author's own data."),
}


def _kind(name: str, doc: str) -> Kind:
    lost = Cost(f"loads this {name} with none of its settings")
    body = Body(
        {"$ARGUMENTS": "All that follows the name."},
        (Literal(r"\{\{args\}\}", "$ARGUMENTS"),),
        name == "skill",
    )
    shape = Record(
        _FIELDS, noun=f"{name} key", each=IGNORES_FIELD, unknown=Unknown("information", home="metadata")
    )
    return Kind(name, doc, frontmatter(lost, body), shape, lost)


SKILL = _kind("skill", "Instructions that Claude loads when they are relevant, or on `/name`.")
COMMAND = _kind("command", "A prompt that runs on `/name`.")
