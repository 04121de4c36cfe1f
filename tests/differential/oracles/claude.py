"""Claude Code, asked through the control requests of its stream-JSON mode."""

import json
from pathlib import PurePath
from typing import ClassVar

from tests.differential.oracle import Kind, Oracle


class Claude(Oracle):
    kinds: ClassVar = {
        "agent": Kind(
            ".claude/agents/NAME.md", optional=("model: haiku", "model: haiku # cheap", "tools: *")
        ),
    }

    def ask(self, sandbox, paths):
        agents = {agent["name"]: agent for agent in self.request(sandbox, "initialize")["agents"]}
        return {
            path: {"description": agent["description"], "model": agent.get("model")}
            for path in paths
            if (agent := agents.get(PurePath(path).stem))
        }

    def their_names(self, sandbox):
        return {
            "events": {event["name"] for event in self.request(sandbox, "get_hooks_listing")["eventCatalog"]}
        }

    def request(self, sandbox, subtype):
        request = {"type": "control_request", "request_id": "1", "request": {"subtype": subtype}}
        output = sandbox.run(
            self.folder / "claude",
            *["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
            *["--settings", '{"disableAllHooks": true}', "--strict-mcp-config"],
            stdin=json.dumps(request) + "\n",
            env={"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
        ).stdout
        replies = map(json.loads, filter(None, output.split("\n")))
        return next(reply["response"]["response"] for reply in replies if reply["type"] == "control_response")


ORACLE = Claude
