"""What Claude Code gives to the program of any hook, and the answers that it takes."""

from agentls.schema.hook_contract import (
    ADDS_CONTEXT,
    COMMON_OUTPUT,
    CONTEXT,
    PERMISSION,
    PERMISSION_ANSWER,
    REASON,
    Contract,
    Reply,
    accepted,
    decision,
    text,
)

BLOCK = {"decision": decision("approve", "block"), "reason": text("The reason for the hook's decision.")}
PERMISSION_OR_DEFER = PERMISSION | {
    "permissionDecision": decision("allow", "deny", "ask", "defer", example="deny")
}

CONTRACT = Contract(
    input="session_id transcript_path cwd hook_event_name prompt_id permission_mode agent_id agent_type "
    "effort model context_window",
    output=COMMON_OUTPUT | BLOCK | accepted("terminalSequence async asyncTimeout"),
    variables=("CLAUDE_PROJECT_DIR",),
    shell="sh",
    follows_cd=True,
    plugin_variables="CLAUDE_PLUGIN_(?:ROOT|DATA)",
    tool_inputs={
        "Bash": "command timeout description run_in_background dangerouslyDisableSandbox",
        "Read": "file_path offset limit pages allow_large",
        "Write": "file_path content",
        "Edit": "file_path old_string new_string replace_all",
        "MultiEdit": "file_path edits",  # retired, but still in many matchers
        "NotebookEdit": "notebook_path cell_id new_source cell_type edit_mode",
        "Glob": "pattern path",
        "WebFetch": "url prompt offset",
    },
    absent_results={
        "Bash": (r"(?i)(?:exit|return)_?code", "A command that fails fires `PostToolUseFailure` instead."),
    },
    unheard_events=("PreToolUse", "PostToolUse", "Stop"),
    event_name="checked",
    discards_on="a bad value",
)

BEFORE_TOOL = Reply(BLOCK, PERMISSION_OR_DEFER | CONTEXT, stops_too_late=True)
AFTER_TOOL = Reply(BLOCK, ADDS_CONTEXT | accepted("updatedToolOutput updatedMCPToolOutput classifierContext"))
OBJECTS_OR_ADDS = Reply(BLOCK, ADDS_CONTEXT)
ANSWERS_REQUEST = Reply(specific=PERMISSION_ANSWER)
KEEPS_WORKING = Reply(
    {"decision": decision("approve", "block", example="block"), "reason": REASON},
    CONTEXT,
    context_resumes=True,
)
AT_START = Reply(specific=ADDS_CONTEXT | accepted("initialUserMessage sessionTitle watchPaths reloadSkills"))
