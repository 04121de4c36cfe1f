"""opencode's tools, and the permission that governs each."""

from agentls.schema.tools import Toolbox

TOOLS = Toolbox(
    {
        "bash": "Runs a shell command.",
        "read": "Reads a file or lists a folder.",
        "glob": "Finds files by name.",
        "grep": "Searches the contents of files.",
        "edit": "Replaces text in a file.",
        "write": "Creates or overwrites a file.",
        "apply_patch": "Applies a patch. Newer GPT models get it in place of `edit` and `write`.",
        "task": "Starts a subagent.",
        "skill": "Loads a skill.",
        "webfetch": "Fetches a URL.",
        "websearch": "Searches the web.",
        "todowrite": "Keeps the session's to-do list.",
        "question": "Asks the user a question.",
    },
    foreign={
        **dict.fromkeys(("Write", "MultiEdit", "NotebookEdit", "multiedit", "write_file", "replace"), "edit"),
        **dict.fromkeys(("shell", "run_shell_command", "terminal"), "bash"),
        **dict.fromkeys(("LS", "read_file", "list_directory"), "read"),
        "grep_search": "grep",
        "Agent": "task",
        "AskUserQuestion": "question",
        "fetch": "webfetch",
    },
)

# In `permission` these names govern nothing, because their tools ask for `edit`.
GOVERNED_BY_EDIT = ("write", "patch", "apply_patch")


def permission_of_switch(name: str) -> str:
    """The permission that a key of the `tools` map sets."""
    return "edit" if name in ("write", "patch") else name
