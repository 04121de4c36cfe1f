"""Gemini CLI, asked by calling the loaders in its bundle."""

import json
from pathlib import Path
from typing import ClassVar

from agentls.hosts.gemini.events import EVENTS
from agentls.hosts.gemini.tools import TOOLS
from tests.differential.hook_files import handlers
from tests.differential.oracle import Kind, Oracle

DEFAULTS = {"model": "inherit", "temperature": 1, "max_turns": 30, "timeout_mins": 10}
AGENT_ENTRIES = (
    *["kind: local", "kind: remote", "display_name: Sample", "display_name: 2026-01-15", "color: blue"],
    *["tools: [read_file, glob]", "tools:\n  - mcp_*\n  - replace", "tools: []", 'tools: ["*"]', "tools:"],
    *["tools: [mcp_docs_search, mcp_docs_*]", "tools: [search_file_content]", "tools: [mcp_docs]"],
    *["tools: [mcp__docs__search]", "tools: [Read]", "tools: read_file, glob", "model: flash", "model: 2.5"],
    *["temperature: 0.2", "temperature: 1e-1", 'temperature: "0.2"', "max_turns: 5", "max_turns: 1_0"],
    *["max_turns: 0", "timeout_mins: 5.0", "timeout_mins: 1.5", "agent_card_url: https://example.com/card"],
    "mcp_servers:\n  docs:\n    command: docs\n    args: [--stdio]\n    env: {MODE: fast}",
    "mcp_servers:\n  docs:\n    http_url: https://example.com\n    includeTools: [search]",
    "mcp_servers:\n  docs: {type: stdio, command: docs}",
    "mcp_servers:\n  docs: {url: https://example.com, auth: {type: oauth, scopes: [read]}}",
)
REMOTE_ENTRIES = (
    *["kind: remote", "kind: local", "model: flash", "agent_card_json: '{}'", "auth: {type: apiKey}"],
    *["auth: {type: apiKey, key: $KEY}", "auth: {type: http, scheme: Bearer, token: $TOKEN}"],
    *["auth: {type: http, scheme: Basic, username: me}", "auth: {type: oauth, token_url: nowhere}"],
    *["auth: {type: google-credentials}", "display_name: Sample"],
)
SKILL_ENTRIES = (
    *["license: MIT", "argument-hint: [a] [b]", "allowed-tools: Read, Grep", "metadata:\n  name: other"],
    *["metadata:\n  version: 1.0", "name: 2048", "tags: [a, b]"],
)


class Gemini(Oracle):
    kinds: ClassVar = {
        "agent": Kind(".gemini/agents/NAME.md", optional=AGENT_ENTRIES),
        "remote-agent": Kind(
            ".gemini/agents/NAME.md",
            required=("name: NAME", "agent_card_url: https://example.com/card"),
            optional=REMOTE_ENTRIES,
        ),
        "skill": Kind(".gemini/skills/NAME/SKILL.md", optional=SKILL_ENTRIES),
    }

    def ask(self, sandbox, paths):
        return self.call(sandbox, paths)["loaded"]

    def comparable(self, path, values):
        if path.endswith(".json"):
            return {"hooks": sorted(event for event, _ in handlers(values))}
        remote = "agent_card_url" in values
        defaults = {"description": ""} if remote else DEFAULTS
        return defaults | values | {"mcp_servers": list(values.get("mcp_servers", {}))}

    def our_names(self):
        return {"events": {event.name for event in EVENTS}, "tools": TOOLS.tools}

    def their_names(self, sandbox):
        return self.call(sandbox, [])["names"]

    def call(self, sandbox, paths):
        script, output = Path(__file__).with_suffix(".mjs"), sandbox.root / "answer.json"
        trust = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
        run = sandbox.run("node", script, self.folder / "bundle", output, stdin=json.dumps(paths), env=trust)
        assert run.returncode == 0, run.stderr
        return json.loads(output.read_bytes())


ORACLE = Gemini
