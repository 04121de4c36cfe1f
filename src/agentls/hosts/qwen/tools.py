"""Qwen Code's built-in tools. Agents, rules and matchers each accept a different set of names for them."""

from agentls.schema.tools import Toolbox

_TOOLS = {
    "agent": "Starts a subagent.",
    "artifact": "Publishes a page as an artifact.",
    "ask_user_question": "Asks the user to choose between options.",
    "create_sub_session": "Starts a separate session.",
    "cron_create": "Schedules a prompt.",
    "cron_delete": "Cancels a scheduled prompt.",
    "cron_list": "Lists the scheduled prompts.",
    "display_image": "Shows an image in the terminal.",
    "edit": "Replaces text in a file.",
    "enter_plan_mode": "Switches to plan mode.",
    "enter_worktree": "Moves the session into a git worktree.",
    "exec": "Runs a script that calls other tools.",
    "exit_plan_mode": "Presents a plan and leaves plan mode.",
    "exit_worktree": "Leaves a git worktree.",
    "get_goal": "Reads the session's goal.",
    "glob": "Finds files by name.",
    "grep_search": "Searches the contents of files.",
    "image_gen": "Generates an image.",
    "list_agents": "Lists the background agents.",
    "list_directory": "Lists a folder.",
    "loop_wakeup": "Schedules the next round of a loop.",
    "lsp": "Asks a language server about code.",
    "monitor": "Runs a shell command in the background and reports its output.",
    "notebook_edit": "Changes a cell of a Jupyter notebook.",
    "omni_caption_audio": "Describes a recording.",
    "omni_caption_image": "Describes an image.",
    "omni_clip_audio": "Cuts a part out of a recording.",
    "omni_clip_image": "Crops an image.",
    "omni_clip_video": "Cuts a part out of a video.",
    "omni_convert_image": "Changes an image's format.",
    "omni_downsample_audio": "Makes a recording smaller.",
    "omni_downsample_image": "Makes an image smaller.",
    "omni_downscale_video": "Makes a video smaller.",
    "omni_extract_audio": "Takes the sound track from a video.",
    "omni_extract_keyframes": "Takes still frames from a video.",
    "omni_ocr_image": "Reads the text in an image.",
    "omni_recall_media_memory": "Looks up what Qwen Code remembers about a media file.",
    "omni_transcribe_audio": "Turns speech into text.",
    "omni_understand_video_segments": "Describes a video part by part.",
    "propose_goal": "Suggests a goal for the session.",
    "read_file": "Reads a file.",
    "read_mcp_resource": "Reads a resource of an MCP server.",
    "record_artifact": "Records something that the session has produced.",
    "record_source": "Records a source that the session has used.",
    "report_findings": "Reports the findings of a review.",
    "request_shutdown": "Asks a teammate to stop.",
    "run_shell_command": "Runs a shell command.",
    "save_memory": "Stores a fact for later sessions.",
    "send_message": "Sends a message to another agent.",
    "skill": "Invokes a skill.",
    "structured_output": "Returns the final answer in a given JSON schema.",
    "task_create": "Adds a task to the team's list.",
    "task_list": "Lists the team's tasks.",
    "task_stop": "Stops a background task.",
    "task_update": "Changes one of the team's tasks.",
    "team_create": "Starts a team of agents.",
    "team_delete": "Disbands a team of agents.",
    "team_plan_approval": "Approves or rejects a teammate's plan.",
    "todo_write": "Updates the to-do list.",
    "tool_call": "Calls a tool that `tool_search` has found.",
    "tool_search": "Finds tools that are not loaded up front.",
    "update_goal": "Reports on the session's goal.",
    "web_fetch": "Fetches a web page.",
    "web_search": "Searches the web.",
    "workflow": "Runs a script that directs several agents.",
    "write_file": "Creates or overwrites a file.",
    "zoom_image": "Enlarges a part of an image.",
}
_IRREGULAR_DISPLAY_NAMES = {
    "get_goal": "Goal",
    "grep_search": "Grep",
    "list_directory": "ListFiles",
    "run_shell_command": "Shell",
    "todo_write": "TodoList",
}
_DISPLAY_NAMES = {
    _IRREGULAR_DISPLAY_NAMES.get(tool) or tool.removeprefix("omni_").title().replace("_", ""): tool
    for tool in _TOOLS
}
_AGENT_ALIASES = _DISPLAY_NAMES | {
    "FindFiles": "glob",
    "ReadFolder": "list_directory",
    "SearchFiles": "grep_search",
    "Task": "agent",
    "TodoWrite": "todo_write",
}
# The names to which a rule may add `Tool`. A matcher may add it to any display name.
_CLASSES = (
    "Agent AskUserQuestion CreateSubSession Edit EnterPlanMode Exec ExitPlanMode Glob Grep ImageGen "
    "ListAgents ListFiles LoopWakeup Lsp Monitor NotebookEdit ProposeGoal ReadFile ReadMcpResource "
    "SaveMemory SendMessage Shell Skill Task TodoWrite ToolCall ToolSearch UpdateGoal WebFetch WebSearch "
    "WriteFile ZoomImage"
)
_RULE_ALIASES = {
    **_AGENT_ALIASES,
    **{f"{name}Tool": _AGENT_ALIASES[name] for name in _CLASSES.split()},
    "Bash": "run_shell_command",
    "GetGoal": "get_goal",
    "Read": "read_file",
    "Write": "write_file",
    "replace": "edit",
    "search_file_content": "grep_search",
    "task": "agent",
}
_FOREIGN: dict[str, str | None] = {
    **dict.fromkeys(("BashOutput", "SlashCommand", "TaskGet", "TaskOutput", "TodoRead")),
    "KillShell": "task_stop",
    "LS": "list_directory",
    "MultiEdit": "edit",
    "NotebookRead": "read_file",
    "ReadManyFiles": "read_file",
    "bash": "run_shell_command",
    "google_web_search": "web_search",
    "grep": "grep_search",
    "read": "read_file",
    "read_many_files": "read_file",
    "shell": "run_shell_command",
    "write": "write_file",
    "write_todos": "todo_write",
}

TOOLS = Toolbox(_TOOLS, _RULE_ALIASES, _FOREIGN)  # as permission rules name them
AGENT_TOOLS = TOOLS._replace(aliases=_AGENT_ALIASES)
MATCHER_TOOLS = TOOLS._replace(
    aliases=_RULE_ALIASES | {f"{name}Tool": tool for name, tool in _DISPLAY_NAMES.items()}
)
