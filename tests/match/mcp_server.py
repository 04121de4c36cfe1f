"""An MCP server whose three tools do nothing. One result serves every request."""

import json
import sys

RESULT = {
    "protocolVersion": "2024-11-05",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "idle", "version": "1"},
    "tools": [{"name": name, "inputSchema": {"type": "object"}} for name in ("get_page", "save", "wipe")],
    "content": [],
}

for request in map(json.loads, sys.stdin):
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": RESULT}), flush=True)
