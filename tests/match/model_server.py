"""Runs a host against a stand-in for its model, on loopback.

It must share the host's network namespace, so each user of this module is a program that a sandbox starts.
"""

import json
import os
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.differential.opencode_client import raise_loopback


def anthropic_events(call, name):
    block, reason = {"type": "text", "text": ""}, "end_turn"
    delta = {"type": "text_delta", "text": "Done."}
    if call:
        block, reason = {"type": "tool_use", "id": name, "name": call[0], "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {
        "id": name,
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [],
        "usage": usage,
    }
    for kind, fields in {
        "message_start": {"message": message},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": reason}, "usage": usage},
        "message_stop": {},
    }.items():
        yield f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def openai_events(call, name):
    delta = {"role": "assistant", "content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        delta = {"tool_calls": [{"index": 0, "id": name, "type": "function", "function": function}]}
    for choice in {"delta": delta}, {"delta": {}, "finish_reason": "tool_calls" if call else "stop"}:
        yield f"data: {json.dumps({'id': name, 'model': 'm', 'choices': [{'index': 0, **choice}]})}\n\n"
    yield "data: [DONE]\n\n"


def responses_events(call, name):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if call:
        item = {"type": "function_call", "call_id": name, "name": call[0], "arguments": json.dumps(call[1])}
        item["namespace"], _, item["name"] = call[0].rpartition(".")
        item = {key: value for key, value in item.items() if value}
    for kind, fields in {
        "response.created": {"response": {"id": name}},
        "response.output_item.done": {"item": item},
        "response.completed": {"response": {"id": name}},
    }.items():
        yield f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def gemini_events(call, name):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    yield f"data: {json.dumps({'candidates': [candidate]})}\n\n"


PROTOCOLS = {
    "/messages": anthropic_events,
    "/completions": openai_events,
    "/responses": responses_events,
    "GenerateContent": gemini_events,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        events = next((events for sign, events in PROTOCOLS.items() if sign in self.path), None)
        if events is None:
            self.send_error(404)
            return
        call, name = self.server.reply(request)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(events(call, name)).encode())

    def log_message(self, *_):
        pass


def run_host(command, reply, env=None):
    """The host's finished process. `ADDRESS` in the command and the environment stands for the model's.

    `reply` takes a request, and returns a tool call (or None to say "Done.") and an id for it.
    """
    if [name for _, name in socket.if_nameindex()] == ["lo"]:
        raise_loopback()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.reply = reply
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    variables = {
        name: value.replace("ADDRESS", address) for name, value in (os.environ | (env or {})).items()
    }
    words = [word.replace("ADDRESS", address) for word in command]
    return subprocess.run(words, env=variables, input="", capture_output=True, text=True, timeout=280)
