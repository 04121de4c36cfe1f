"""The `mcp` setting that Gemini CLI and Qwen Code share."""

from agentls.schema.containers import Field, ListOf, Record, Unknown
from agentls.schema.language import Name
from agentls.schema.shapes import ANYTHING, OneOf, Text

# It is declared for its names, so that a rename follows them. Nothing in it is judged.
_NAMES = OneOf(ListOf(OneOf(Text(language=Name("mcp-server")), ANYTHING)), ANYTHING)
_LISTS = {
    "allowed": Field(_NAMES, "The only MCP servers to use.", default="all", example=["docs"]),
    "excluded": Field(_NAMES, "MCP servers to leave out.", default="none", example=["docs"]),
}

SERVER_FILTER = Field(
    OneOf(Record(_LISTS, noun="`mcp` setting", unknown=Unknown(None, kept=ANYTHING)), ANYTHING),
    "Which of the configured MCP servers are used.",
    example={"excluded": ["docs"]},
)
