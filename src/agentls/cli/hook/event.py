"""The events that hosts send to a hook, and the replies through which the model hears of something."""

import json
import os
import re
from typing import Any, Literal, NamedTuple

from agentls.workspace.containment import is_inside

Moment = Literal["start", "write", "stop", "repeated stop"]

_MOMENTS: dict[str, Moment] = {
    "SessionStart": "start",
    "UserPromptSubmit": "start",
    "BeforeAgent": "start",
    "PostToolUse": "write",
    "AfterTool": "write",
    "Stop": "stop",
    "AfterAgent": "stop",
}
_WRITING_TOOL = r"(?i)write|edit|replace|create|patch"
_PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"


class Event(NamedTuple):
    name: str  # empty for Copilot's own events, which do not say
    moment: Moment
    session: str
    folder: str  # it follows the model's `cd`
    start: str  # where the host was started
    written: dict[str, str | None]  # absolute paths, each with its earlier text if the host gives it


def parse_event(content: bytes) -> Event | None:
    """None for one that calls for no answer."""
    data = json.loads(content)
    name = data.get("hook_event_name", "")
    moment = _MOMENTS.get(name) if name else _unnamed_moment(data)
    if moment is None:
        return None
    if moment == "stop" and data.get("stop_hook_active"):
        moment = "repeated stop"
    # Qwen Code submits an empty prompt after each tool call, and a summary starts a session anew.
    if moment == "start" and (data.get("prompt") == "" or data.get("source") == "compact"):
        return None
    folder = os.path.abspath(data.get("cwd") or ".")
    paths = _written_paths(data) if moment == "write" else []
    earlier = _earlier_text(data) if len(paths) == 1 else None
    written = {os.path.abspath(os.path.join(folder, path)): earlier for path in paths}
    session = str(data.get("session_id") or data.get("sessionId") or "")
    start = os.path.abspath(os.environ.get("CLAUDE_PROJECT_DIR") or folder)
    return Event(name, moment, session, folder, start if is_inside(folder, start) else folder, written)


def reply_to(event: Event, text: str) -> dict[str, object]:
    if event.moment == "stop":  # the one reply that makes every host's model go on
        return {"decision": "block", "reason": text}
    if not event.name:
        return {"additionalContext": text}
    return {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}


def _unnamed_moment(data: dict[str, Any]) -> Moment | None:
    if "toolResult" in data:
        return "write"
    if "stopReason" in data and "agentName" not in data:
        return "stop"
    return "start" if "prompt" in data else None


def _written_paths(data: dict[str, Any]) -> list[str]:
    if not re.search(_WRITING_TOOL, data.get("tool_name") or data.get("toolName") or "write"):
        return []
    arguments = data.get("tool_input") or data.get("toolArgs") or {}
    if isinstance(arguments, str):
        arguments = {"input": arguments}
    if path := arguments.get("file_path") or arguments.get("path"):
        return [path]
    patch = arguments.get("command") or arguments.get("input") or ""
    return [path.strip() for path in re.findall(_PATCHED_FILE, patch)]


def _earlier_text(data: dict[str, Any]) -> str | None:
    """Empty for a new file."""
    response = data.get("tool_response")
    if not isinstance(response, dict):
        return None
    if response.get("type") == "create":
        return ""
    display = response.get("returnDisplay")
    text = display.get("originalContent") if isinstance(display, dict) else response.get("originalFile")
    return text if isinstance(text, str) else None
