"""Codex, asked through the listing requests of its app server."""

import json
import os
from typing import ClassVar

from agentls.hosts.codex.events import EVENTS
from tests.differential.hook_files import handlers
from tests.differential.oracle import Kind, Oracle

SKILL_ENTRIES = (
    *["name: NAME", "name: My  NAME", "name: 0x10", "name:", "name: [NAME]", "name: " + "n" * 65],
    *["argument-hint: [a] [b]", "argument-hint: <time: 7d>", "allowed-tools: [Bash(git add:*), Read]"],
    *["metadata:\n  short-description: Short", "metadata:\n  short-description: [a]", "metadata: text"],
    *["metadata:", "metadata: {version: 1.0}", "license: MIT", "license: MIT\nlicense: ISC"],
)


class Codex(Oracle):
    kinds: ClassVar = {"skill": Kind(".codex/skills/NAME/SKILL.md", required=(), optional=SKILL_ENTRIES)}

    def ask(self, sandbox, paths):
        if paths[0].endswith("hooks.json"):
            return self.hooks(sandbox, paths)
        [listing] = self.request(sandbox, "skills/list", [sandbox.project])
        return {
            os.path.relpath(skill["path"], sandbox.project): {
                "name": skill["name"],
                "description": skill["description"],
            }
            for skill in listing["skills"]
        }

    def hooks(self, sandbox, paths):
        listings = self.request(
            sandbox, "hooks/list", [(sandbox.project / path).parents[1] for path in paths]
        )
        return {
            path: {"hooks": sorted(hook["eventName"].lower() for hook in listing["hooks"])}
            for path, listing in zip(paths, listings, strict=True)
            if not any(warning.startswith("failed to parse") for warning in listing["warnings"])
        }

    def comparable(self, path, values):
        return values | {"hooks": sorted(event.lower() for event, _ in handlers(values))}

    def our_names(self):
        return {"events": {event.name for event in EVENTS}}

    def their_names(self, sandbox):
        sandbox.run(self.program, "app-server", "generate-json-schema", "--out", ".")
        schema = json.loads((sandbox.project / "v2" / "HooksListResponse.json").read_bytes())
        events = schema["definitions"]["HookEventName"]["enum"]
        return {"events": {event[0].upper() + event[1:] for event in events}}

    @property
    def program(self):
        return next(self.folder.glob("vendor/*/bin/codex"))

    def request(self, sandbox, method, projects):
        (sandbox.home / ".codex").mkdir()
        trust = "".join(f'[projects."{project}"]\ntrust_level = "trusted"\n' for project in projects)
        (sandbox.home / ".codex" / "config.toml").write_text(trust)
        requests = [
            {"id": 0, "method": "initialize", "params": {"clientInfo": {"name": "agentls", "version": "0"}}},
            {"id": 1, "method": method, "params": {"cwds": list(map(str, projects))}},
        ]
        with sandbox.start(self.program, "app-server") as server:
            server.stdin.writelines(json.dumps(request).encode() + b"\n" for request in requests)
            server.stdin.flush()
            replies = map(json.loads, server.stdout)
            return next(reply["result"]["data"] for reply in replies if reply.get("id") == 1)


ORACLE = Codex
