"""The names under which Codex shows its main tools to hooks. It has others, which vary with the model."""

from agentls.schema.tools import Toolbox

TOOLS = Toolbox(
    tools={
        "Bash": "Runs a shell command.",
        "apply_patch": "Creates, changes or deletes files.",
        "spawn_agent": "Starts a subagent.",
    },
    aliases={"Edit": "apply_patch", "Write": "apply_patch", "Agent": "spawn_agent"},
    foreign={
        **dict.fromkeys(("Shell", "shell", "run_shell_command"), "Bash"),
        **dict.fromkeys(("Read", "Grep", "Glob")),
        "MultiEdit": "apply_patch",
        "Task": "spawn_agent",
    },
)
