"""Runs a host against a model that makes the given tool calls, one in each turn.

Reads `{"command", "calls", "subagent"}` on stdin. Prints the host's output, the first request of each
conversation, the last request and, for each call, its result and the lines that hooks added to `$LOG`.
"""

import json
import os
import sys
from pathlib import Path

from tests.match.model_server import run_host


def result_of(name, messages):
    for message in messages:
        for part in [message, *(message["content"] if isinstance(message.get("content"), list) else ())]:
            if name in (part.get("tool_use_id"), part.get("tool_call_id")):
                return json.dumps(part["content"])
    return None


class Script:
    def __init__(self, calls, subagent, log):
        self.calls, self.subagent, self.log = calls, subagent, log
        self.turns, self.openings, self.last_request = [], [], None

    def reply(self, request):
        messages, tools = request.get("messages", []), request.get("tools", [])
        if messages and all(message["role"] != "assistant" for message in messages):
            self.openings.append(request | {"tools": [tool.get("name") for tool in tools]})
        if tools:
            self.last_request = request
        result = result_of(self.call_id, messages)
        # Codex and Gemini CLI send no `messages`, so each of their requests that offers tools is a turn.
        is_turn = result is not None or (tools and (not self.turns or not messages))
        call = None
        if self.subagent and tools:
            call, self.subagent = self.subagent, None
        elif is_turn:
            self.turns.append({"result": result, "log": self.log.read_text(encoding="utf-8").split()})
            self.log.write_text("", encoding="utf-8")
            call = self.calls.pop(0) if self.calls else None
        return call, self.call_id

    @property
    def call_id(self):
        return f"call_{len(self.turns)}"


def main():
    given = json.load(sys.stdin)
    log = Path(os.environ["LOG"])
    log.touch()
    script = Script(given["calls"], given["subagent"], log)
    done = run_host(given["command"], script.reply)
    report = {"turns": script.turns, "openings": script.openings, "last_request": script.last_request}
    json.dump(report | {"stdout": done.stdout, "stderr": done.stderr}, sys.stdout)


if __name__ == "__main__":
    main()
