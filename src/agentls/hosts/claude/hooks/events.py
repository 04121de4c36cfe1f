"""The hook events. `exit_two` is given only where a run or the SDK's types establish it."""

from agentls.hosts.claude.hooks.contract import (
    AFTER_TOOL,
    ANSWERS_REQUEST,
    AT_START,
    BEFORE_TOOL,
    BLOCK,
    CONTRACT,
    KEEPS_WORKING,
    OBJECTS_OR_ADDS,
    PERMISSION_OR_DEFER,
)
from agentls.schema.hook_contract import (
    ADDS_CONTEXT,
    CONTEXT,
    LETS_STOP,
    PERMISSION,
    RUNS_CALL,
    SENDS_PROMPT,
    TELLS_NOTHING,
    Effect,
    Reply,
    accepted,
    blocks,
)
from agentls.schema.hooks import TOOL_NAME, Event, under

# A hook that cannot be loaded on one of these takes everything around it with it.
GUARDS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")
TAKE_IF = (*GUARDS, "PostToolUse", "PostToolUseFailure", "PermissionDenied")

_NO_MODEL = ("command", "http", "mcp_tool")
_CALL = "tool_name tool_input tool_use_id mcp_server"
_STOP = "stop_hook_active last_assistant_message background_tasks session_crons"
_TASK = "task_id task_subject task_description teammate_name team_name"
_CACHE = "context_tokens estimated_cache_write_usd"
_SWITCH = f"from_model to_model requested_model source {_CACHE} prompt_cache_warm cache_ttl pricing"
_WATCHES = Reply(specific=accepted("watchPaths"))
_TELLS_CLAUDE = "passes stderr to Claude"
_INFORMS = Effect("informs", _TELLS_CLAUDE, TELLS_NOTHING)
_NOTIFIES = Effect("notifies", "stops nothing, and only the user sees stderr")
_NOTIFICATIONS = """permission_prompt idle_prompt auth_success auth_storage_failure elicitation_dialog
    elicitation_url_dialog elicitation_complete elicitation_response agent_needs_input agent_completed
    quota_auto_resume_fired quota_auto_resume_stale quota_auto_resume_disabled plugin_notification"""
_API_ERRORS = """authentication_failed oauth_org_not_allowed account_on_hold verification_required
    billing_error rate_limit overloaded invalid_request model_not_found server_error unknown
    max_output_tokens cloud_credential_error"""

EVENTS = under(
    CONTRACT,
    Event(
        "PreToolUse",
        "Fires before a tool runs.",
        TOOL_NAME,
        input=_CALL,
        reply=BEFORE_TOOL,
        exit_two=blocks(f"blocks the call and {_TELLS_CLAUDE}", RUNS_CALL),
    ),
    Event(
        "PostToolUse",
        "Fires after a tool has succeeded.",
        TOOL_NAME,
        input=f"{_CALL} tool_response duration_ms",
        reply=AFTER_TOOL,
        exit_two=Effect("informs", f"{_TELLS_CLAUDE}; the call is not undone", TELLS_NOTHING),
    ),
    Event(
        "PostToolUseFailure",
        "Fires after a tool has failed.",
        TOOL_NAME,
        input=f"{_CALL} error is_interrupt duration_ms",
        reply=OBJECTS_OR_ADDS,
        exit_two=_INFORMS,
    ),
    Event(
        "PostToolBatch",
        "Fires once when all the tool calls that Claude made together are done, before the next request to "
        "the model.",
        input="tool_calls",
        reply=OBJECTS_OR_ADDS,
        exit_two=blocks("ends the turn", "carries on"),
    ),
    Event(
        "PermissionRequest",
        "Fires when a tool call needs the user's approval. The hook may answer instead of the user.",
        TOOL_NAME,
        handlers=(*_NO_MODEL, "prompt"),
        input="tool_name tool_input permission_suggestions mcp_server",
        reply=ANSWERS_REQUEST,
        exit_two=Effect("nothing", "is ignored", "goes on to ask the user"),
    ),
    Event(
        "PermissionDenied",
        "Fires after the `auto` permission mode has denied a tool call.",
        TOOL_NAME,
        input=f"{_CALL} reason",
        reply=Reply(specific=accepted("retry")),
    ),
    Event(
        "PreSkillShellCommand",
        "Fires before a shell command in the text of a skill or command runs.",
        "the shell",
        ("Bash", "PowerShell"),
        handlers=_NO_MODEL,
        input="tool_name tool_input tool_use_id command_name command_source invoked_by",
        reply=Reply(BLOCK, PERMISSION_OR_DEFER),
        exit_two=blocks("skips the command and puts stderr in its place", "runs the command"),
    ),
    Event(
        "UserPromptSubmit",
        "Fires when a prompt is submitted, before Claude sees it.",
        input="prompt source session_title attachments",
        reply=Reply(BLOCK, ADDS_CONTEXT | accepted("sessionTitle suppressOriginalPrompt")),
        exit_two=blocks("blocks the prompt and shows stderr to the user", SENDS_PROMPT),
    ),
    Event(
        "UserPromptExpansion",
        "Fires when a typed slash command is turned into a prompt.",
        "the command's name",
        names="command",
        input="command_name command_args command_source expansion_type prompt",
        reply=Reply(BLOCK, ADDS_CONTEXT | accepted("suppressOriginalPrompt")),
        exit_two=blocks("blocks the command and shows stderr to the user", SENDS_PROMPT),
    ),
    Event(
        "Stop",
        "Fires when Claude is about to end its turn. In an agent's own hooks it fires as `SubagentStop`.",
        input=_STOP,
        reply=KEEPS_WORKING,
        exit_two=Effect("informs", f"{_TELLS_CLAUDE}, which goes on working", LETS_STOP),
    ),
    Event(
        "StopFailure",
        "Fires when an API error ends the turn.",
        "the kind of error",
        tuple(_API_ERRORS.split()),
        handlers=_NO_MODEL,
        input="error error_details last_assistant_message",
        exit_two=_NOTIFIES,
    ),
    Event(
        "Interrupt",
        "Fires when the main conversation's turn is interrupted.",
        "the source of the interrupt",
        ("user", "session", "system"),
        handlers=_NO_MODEL,
        input="source reason via",
        exit_two=Effect("nothing", "is ignored, like all of the hook's output"),
    ),
    Event(
        "SubagentStart",
        "Fires when a subagent starts.",
        "the agent's name",
        names="agent",
        handlers=_NO_MODEL,
        input="",
        reply=Reply(specific=ADDS_CONTEXT),
        exit_two=_NOTIFIES,
    ),
    Event(
        "SubagentStop",
        "Fires when a subagent is about to finish.",
        "the agent's name",
        names="agent",
        input=f"{_STOP} agent_transcript_path",
        reply=KEEPS_WORKING,
        exit_two=Effect("informs", "passes stderr to the subagent, which goes on working", LETS_STOP),
    ),
    Event(
        "SessionStart",
        "Fires when a session starts, resumes or starts over.",
        "the way the session started",
        ("startup", "resume", "clear", "compact", "fork"),
        handlers=("command", "mcp_tool"),
        input=f"source session_title seconds_since_last_response {_CACHE} prompt_cache_likely_expired",
        reply=AT_START,
        exit_two=_NOTIFIES,
    ),
    Event(
        "SessionEnd",
        "Fires when a session ends. By default, all of its hooks together get 1.5 seconds.",
        "the reason the session ended",
        ("clear", "resume", "logout", "prompt_input_exit", "other"),
        handlers=_NO_MODEL,
        input="reason",
        reply=Reply(),
        exit_two=_NOTIFIES,
    ),
    Event(
        "Setup",
        "Fires when Claude Code is started to set up or maintain a repository, as with `--init`.",
        "the trigger",
        ("init", "maintenance"),
        handlers=("command",),
        input="trigger",
        reply=Reply(specific=ADDS_CONTEXT),
        exit_two=_NOTIFIES,
    ),
    Event(
        "PreCompact",
        "Fires before the conversation is summarised to free up context.",
        "the trigger",
        ("manual", "auto"),
        handlers=_NO_MODEL,
        input="trigger custom_instructions",
        reply=Reply(BLOCK),
        exit_two=blocks("blocks the compaction and shows stderr to the user", "compacts the conversation"),
    ),
    Event(
        "PostCompact",
        "Fires after the conversation has been summarised to free up context.",
        "the trigger",
        ("manual", "auto"),
        handlers=_NO_MODEL,
        input="trigger compact_summary",
        reply=Reply(),
        exit_two=_NOTIFIES,
    ),
    Event(
        "PreModelSwitch",
        "Fires before the model is switched on request.",
        "the new model's name",
        handlers=_NO_MODEL,
        input=_SWITCH,
        reply=Reply(BLOCK, PERMISSION),
        exit_two=blocks("blocks the switch and shows stderr to the user", "switches the model"),
    ),
    Event(
        "PostModelSwitch",
        "Fires after the model has changed, for whatever reason.",
        "the new model's name",
        handlers=_NO_MODEL,
        input=_SWITCH,
        reply=Reply(specific=ADDS_CONTEXT),
        exit_two=_NOTIFIES,
    ),
    Event(
        "Notification",
        "Fires when Claude Code notifies the user.",
        "the type of notification",
        tuple(_NOTIFICATIONS.split()),
        handlers=_NO_MODEL,
        input="notification_type message title",
        reply=Reply(specific=CONTEXT),
    ),
    Event(
        "MessageDisplay",
        "Fires for each batch of lines of Claude's answer, as it is displayed.",
        handlers=_NO_MODEL,
        input="delta index final message_id turn_id",
        reply=Reply(specific=accepted("displayContent")),
        exit_two=_NOTIFIES,
    ),
    Event(
        "InstructionsLoaded",
        "Fires when a CLAUDE.md or a rule is loaded.",
        "the reason the session ended",
        ("session_start", "nested_traversal", "path_glob_match", "include", "compact"),
        handlers=_NO_MODEL,
        input="file_path memory_type load_reason globs trigger_file_path parent_file_path",
        reply=Reply(),
        exit_two=_NOTIFIES,
    ),
    Event(
        "ConfigChange",
        "Fires when configuration changes during a session.",
        "the kind of configuration",
        ("user_settings", "project_settings", "local_settings", "policy_settings", "skills"),
        handlers=_NO_MODEL,
        input="source file_path",
    ),
    Event(
        "FileChanged",
        "Fires when a watched file is added, changed or deleted. The matcher lists the files and folders "
        "to watch, and must also match the changed file's name. For a whole folder, write `src|.*`.",
        "the file's name",
        handlers=_NO_MODEL,
        input="file_path event",
        reply=_WATCHES,
    ),
    Event(
        "CwdChanged",
        "Fires after the working folder has changed.",
        handlers=_NO_MODEL,
        input="old_cwd new_cwd",
        reply=_WATCHES,
        exit_two=_NOTIFIES,
    ),
    Event(
        "DirectoryAdded",
        "Fires after a working folder has been added to the session.",
        "the source",
        ("slash_command", "register_repo_root"),
        handlers=_NO_MODEL,
        input="directory source",
    ),
    Event(
        "WorktreeCreate",
        "Fires when a worktree is needed. The hook creates it instead of git. Exit code 2 makes the "
        "creation fail.",
        handlers=_NO_MODEL,
        input="name",
    ),
    Event(
        "WorktreeRemove", "Fires when a worktree is to be removed.", handlers=_NO_MODEL, input="worktree_path"
    ),
    Event(
        "TaskCreated",
        "Fires when a task is added to the task list.",
        input=_TASK,
        exit_two=blocks(f"fails the call and {_TELLS_CLAUDE}", "creates the task"),
    ),
    Event("TaskCompleted", "Fires when a task is marked as completed.", input=_TASK, exit_two=_INFORMS),
    Event(
        "TeammateIdle",
        "Fires when a member of an agent team is about to go idle.",
        input="teammate_name team_name",
    ),
    Event(
        "Elicitation",
        "Fires when an MCP server asks for the user's input. The hook may answer instead of the user.",
        "the server's name",
        names="mcp-server",
        handlers=_NO_MODEL,
        input="mcp_server_name message mode url elicitation_id requested_schema",
    ),
    Event(
        "ElicitationResult",
        "Fires when the user has answered an MCP server, before the answer is sent.",
        "the server's name",
        names="mcp-server",
        handlers=_NO_MODEL,
        input="mcp_server_name elicitation_id mode action content",
    ),
)
