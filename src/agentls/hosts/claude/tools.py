"""Claude Code's built-in tools."""

from agentls.schema.tools import Toolbox

TOOLS = Toolbox(
    tools={
        "Agent": "Starts a subagent.",
        "Bash": "Runs a shell command.",
        "Edit": "Replaces text in a file.",
        "Glob": "Finds files by name.",
        "Grep": "Searches the contents of files.",
        "LSP": "Asks a language server about code.",
        "Read": "Reads a file.",
        "Skill": "Invokes a skill.",
        "WebFetch": "Fetches a web page.",
        "WebSearch": "Searches the web.",
        "Write": "Creates or overwrites a file.",
    },
    aliases={"Task": "Agent"},
    foreign={"MultiEdit": None, "LS": None},
)
