import asyncio
import json
import re
import subprocess
import sys

import pytest

from agentls.lsp.protocol import Protocol, Server
from tests.client import Client, frame, position
from tests.strategies import AGENT, SETTINGS

URI = "file:///project/.claude/agents/a.md"
BROKEN = "---\nname: a\ndescription: b\nmaxTurns: x\n---\n"


@pytest.fixture
def client():
    with Client() as client:
        client.initialize()
        client.open(URI, BROKEN)
        yield client


def error_code(response):
    return response["error"]["code"]


@pytest.mark.parametrize("arguments", [["server"], ["server", "--stdio"], ["--stdio"], []])
def test_every_way_to_start(arguments):
    with Client(arguments) as client:
        assert client.initialize()["serverInfo"]["name"] == "agentls"


def test_bad_requests_are_answered(client):
    assert error_code(client.request("no/such")) == -32601
    assert error_code(client.request("$/no/such", {})) == -32601
    assert error_code(client.request("textDocument/hover")) == -32602
    assert error_code(client.request("textDocument/hover", {"textDocument": 5})) == -32602
    assert error_code(client.request("agentls/show", [])) == -32602
    assert error_code(client.request("initialize", {"capabilities": {}})) == -32600
    for body, code in (b"{oops", -32700), (b"\xff\xfe\xfd", -32700), (b"[]", -32600), (b"{}", -32600):
        client.write(frame(body))
        assert error_code(client.response(None)) == code
    assert client.at("textDocument/hover", URI, 3, 1)


def test_unusual_but_valid_messages(client):
    params = {"textDocument": {"uri": URI}, "position": position(3, 1), "extra": {"jsonrpc": "2.0"}}
    body = json.dumps(
        {"jsonrpc": "2.0", "id": "x", "method": "textDocument/hover", "params": params}
    ).encode()
    for byte in b"content-type: x\r\ncontent-length:%d\r\n\r\n%s" % (len(body), body):
        client.write(bytes([byte]))
    assert client.response("x")["result"]
    assert client.at("textDocument/hover", URI, 999, 999) is None
    assert client.at("textDocument/hover", "file:///never/opened.md", 0, 0) is None


def test_a_cancelled_request_is_still_answered(client):
    params = {
        "textDocument": {"uri": URI},
        "position": position(1, 7),
        "context": {"includeDeclaration": True},
    }
    for method in "textDocument/hover", "textDocument/references":
        number = client.ask(method, params)
        client.notify("$/cancelRequest", {"id": number})
        response = client.response(number)
        assert "result" in response or error_code(response) == -32800


def test_an_internal_error_costs_one_request_and_is_logged_without_its_text(tmp_path, monkeypatch):
    sabotage = "import agentls.ide.hover as h\nh.hover = lambda *_: {}['SEC' + 'RET']\n"
    (tmp_path / "sitecustomize.py").write_text(sabotage)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Client() as client:
        client.initialize()
        client.open(URI, BROKEN)
        params = {"textDocument": {"uri": URI}, "position": position(3, 1)}
        response = client.request("textDocument/hover", params)
        assert error_code(response) == -32603
        assert client.result("textDocument/completion", params)
        assert "KeyError" in client.log
        assert "SECRET" not in client.log + str(response)


def test_a_step_that_a_handler_waited_for_is_forgotten():
    async def wait():
        protocol = Server("agentls", "0", protocol_cls=Protocol).protocol
        finished = asyncio.Event()
        protocol._execute_handler("step", asyncio.sleep, lambda future: finished.set(), (0,))
        assert protocol._request_futures
        await finished.wait()
        assert not protocol._request_futures

    asyncio.run(wait())


def test_requests_outside_the_lifetime_are_refused():
    with Client() as client:
        assert error_code(client.request("shutdown")) == -32002
        client.initialize()
        assert client.result("shutdown") is None
        assert error_code(client.request("workspace/symbol", {"query": ""})) == -32600
        client.notify("exit")
        assert client.process.wait(10) == 0


def test_exit_without_shutdown_fails(client):
    client.notify("exit")
    assert client.process.wait(10) == 1


def test_ends_when_its_input_closes(client):
    client.process.stdin.close()
    assert client.process.wait(10) == 1


def test_ends_when_its_editor_dies():
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor,
        Client() as client,
    ):
        client.initialize(processId=editor.pid)
        editor.communicate(b"\n")
        assert client.process.wait(10) == 1


def test_a_burst_of_edits_is_analysed_once(client):
    client.diagnostics(URI)
    edit = {"range": {"start": position(2, 13), "end": position(2, 13)}, "text": "x"}
    changes = [{"textDocument": {"uri": URI, "version": n}, "contentChanges": [edit]} for n in range(2, 12)]
    messages = [
        {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change} for change in changes
    ]
    client.write(b"".join(frame(json.dumps(message).encode()) for message in messages))
    client.diagnostics(URI, lambda params: params["version"] == 11)
    assert {message["params"].get("version", 1) for message in client.backlog if "params" in message} <= {1}


def test_closing_clears_diagnostics(client):
    assert client.diagnostics(URI)
    client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
    assert client.diagnostics(URI, lambda params: "version" not in params) == []


@pytest.mark.parametrize(
    "uri", ["git:/p/.claude/agents/a.md?ref=1", "vscode-vfs://host/p/.claude/agents/a.md"]
)
def test_other_schemes_are_judged_by_their_path(client, uri):
    client.open("untitled:Untitled-1", BROKEN)
    client.open(uri, BROKEN)
    assert [found["code"] for found in client.diagnostics(uri)] == ["type-mismatch"]


POSITIONED = ("hover", "completion", "definition", "references", "prepareRename")
WHOLE = ("documentSymbol", "foldingRange", "documentLink", "semanticTokens/full")
RANGED = ("codeAction", "inlayHint")


@pytest.mark.parametrize(("encoding", "size"), [("utf-8", 1), ("utf-16", 2), ("utf-32", 4)])
@pytest.mark.parametrize(
    ("name", "text"),
    [(".claude/agents/a.md", AGENT), (".claude/settings.json", SETTINGS)],
    ids=["agent", "settings"],
)
def test_typing_a_file_and_asking_everything_everywhere(tmp_path, name, text, encoding, size):
    uri = (tmp_path / name).as_uri()
    codec = encoding if size == 1 else f"{encoding}-le"

    def widths(text):
        return [len(line.encode(codec)) // size for line in text.split("\n")]

    def ask(methods, typed, **params):
        params = {
            "textDocument": {"uri": uri},
            "context": {"includeDeclaration": True, "diagnostics": []},
            **params,
        }
        if "completion" in methods:
            params["context"]["triggerKind"] = 1
        for number in [client.ask(f"textDocument/{method}", params) for method in methods]:
            response = client.response(number)
            assert "error" not in response or error_code(response) == -32803, response
            assert_inside(response, widths(typed))

    def assert_inside(answer, lines):
        for line, character in re.findall(r'"line": (\d+), "character": (\d+)', json.dumps(answer)):
            assert int(character) <= lines[int(line)]

    with Client() as client:
        client.initialize(tmp_path, encoding=encoding)
        client.open(uri, "")
        places = [(0, 0)]
        for count, character in enumerate(text, 1):
            client.change(uri, count + 1, places[-1], places[-1], character)
            lines = widths(text[:count])
            places.append((len(lines) - 1, lines[-1]))
            assert_inside(client.diagnostics(uri, lambda params, n=count: params["version"] == n + 1), lines)
            here = position(*places[-1])
            ask((*POSITIONED, *WHOLE), text[:count], position=here)
            ask(RANGED, text[:count], range={"start": position(0, 0), "end": here})
        for place in places:
            ask(POSITIONED, text, position=position(*place))

        # The same text, opened whole, must look the same to the server.
        twin = (tmp_path / "twin" / name).as_uri()
        client.open(twin, text)
        for method in "agentls/show", "textDocument/documentSymbol", "textDocument/semanticTokens/full":
            typed, opened = (client.result(method, {"textDocument": {"uri": each}}) for each in (uri, twin))
            assert json.dumps(typed) == json.dumps(opened).replace("/twin", "")
        assert "internal error" not in client.log
