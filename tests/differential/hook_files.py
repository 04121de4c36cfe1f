"""Seeded JSON hook files with one slip each."""

import json
import random

COMMAND = {"type": "command", "command": "true", "timeout": 3}
MCP_TOOL = {"type": "mcp_tool", "server": "docs", "tool": "search", "input": {"query": "x"}}
HTTP = {"type": "http", "url": "https://example.com", "headers": {"Accept": "*/*"}}

VALID = {
    "gemini": (
        "NAME/.gemini/settings.json",
        {
            "hooks": {
                "BeforeTool": [{"matcher": "glob", "sequential": True, "hooks": [COMMAND, COMMAND]}],
                "SessionStart": [{"matcher": "startup", "hooks": [COMMAND | {"name": "greet"}]}],
            },
            "mcpServers": {"docs": {"command": "docs", "args": ["--stdio"]}},
        },
    ),
    "codex": (
        "NAME/.codex/hooks.json",
        {
            "description": "Checks",
            "hooks": {
                "PreToolUse": [{"matcher": "Bash", "hooks": [COMMAND | {"onFailure": "block"}, MCP_TOOL]}],
                "Stop": [{"matcher": "", "hooks": [COMMAND | {"async": True, "statusMessage": "Checking"}]}],
            },
        },
    ),
    "copilot": (
        ".github/hooks/NAME.json",
        {
            "version": 1,
            "hooks": {
                "preToolUse": [{"bash": "true", "matcher": "bash", "cwd": ".", "env": {"A": "b"}}, HTTP],
                "PostToolUse": [{"matcher": "Edit", "hooks": [COMMAND, {"exec": "true", "args": ["-"]}]}],
                "sessionStart": [{"type": "prompt", "prompt": "Hello"}],
            },
        },
    ),
}
VALUES = (
    *[None, True, 0, -1, 1.5, 30, [0], {}],
    *["", "5", "*", "(", "(?i)a", "(?!a)b", "prompt", "http://example.com"],
)
KEYS = ("Notification", "SessionEnd", "sessionEnd", "comment", "timeoutSec", "exec")
SPELLINGS = (*["TEXT"] * 20, "\ufeffTEXT", "// Checks\nTEXT", "TEXT,")


def places(value):
    """Each container in a JSON value, with each of its keys or indices."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def with_a_slip(valid, rng):
    document = json.loads(json.dumps(valid))
    container, key = rng.choice(list(places(document)))
    slip = rng.choice(["replace", "replace", "replace", "delete", "rename"])
    if slip == "replace":
        container[key] = rng.choice(VALUES)
    else:
        value = container.pop(key)
        if slip == "rename" and isinstance(container, dict):
            container[rng.choice(KEYS)] = value
    return rng.choice(SPELLINGS).replace("TEXT", json.dumps(document, indent=2))


def generate(host, count, seed):
    rng, (path, valid) = random.Random(seed), VALID[host]
    return {path.replace("NAME", f"sample-{number}"): with_a_slip(valid, rng) for number in range(count)}


def handlers(values):
    """Each handler in the values of `agentls show`, with its event."""
    return [
        (event, handler)
        for event, entries in values.get("hooks", {}).items()
        for entry in entries
        for handler in entry.get("hooks", [entry] if entry.keys() - {"matcher"} else [])
    ]
