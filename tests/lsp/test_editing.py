import pytest

from tests.client import Client

TEXT = "---\nname: a\ndescription: b\ntools: [😀é, read]\n---\nbody\n"


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "a b/é/.claude/agents/a.md").as_uri()


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 16), ("utf-16", 13), ("utf-32", 12)])
def test_positions_follow_the_agreed_encoding(uri, encoding, column):
    with Client() as client:
        assert client.initialize(encoding=encoding)["capabilities"]["positionEncoding"] == encoding
        client.open(uri, TEXT)
        found = client.diagnostics(uri)[-1]
        assert (found["code"], found["source"]) == ("unknown-tool", "agentls")
        assert found["range"]["start"] == {"line": 3, "character": column}
        client.change(uri, 2, (3, column), (3, column + 1), "R")
        assert len(client.diagnostics(uri, lambda params: params["version"] == 2)) == 1
        assert "Read" in client.at("textDocument/hover", uri, 3, column + 1)["contents"]["value"]


def test_unicode_line_separators_do_not_misplace_later_edits(uri):
    with Client() as client:
        client.initialize()
        client.open(uri, "---\nname: a\ndescription: b\u2028c\x0cd\x85e\nmaxTurns: x\n---\n")
        assert client.diagnostics(uri)[0]["range"]["start"] == {"line": 3, "character": 10}
        client.change(uri, 2, (3, 10), (3, 11), "5")
        assert client.diagnostics(uri, lambda params: params["version"] == 2) == []


@pytest.mark.parametrize("snippets", [True, False])
def test_completion_fits_the_client(uri, snippets):
    with Client() as client:
        client.initialize() if snippets else client.initialize(capabilities={})
        client.open(uri, "---\nhooks:\n  St\n---\n")
        items = client.at("textDocument/completion", uri, 2, 4)["items"]
        stop = next(item for item in items if item["label"] == "Stop")
        assert ("$" in stop["textEdit"]["newText"]) == snippets
        assert stop["textEdit"]["newText"].startswith("Stop:\n  - " if snippets else "Stop:\n    - ")
        assert stop["documentation"]["kind"] == ("markdown" if snippets else "plaintext")


def test_other_markdown_gets_nothing(tmp_path, uri):
    other = (tmp_path / "docs/agents/intro.md").as_uri()
    with Client() as client:
        assert "diagnosticProvider" not in client.initialize()["capabilities"]
        client.open(other, "---\ntitle: Agents\ndescription: a: b\n\n---\n")
        assert client.at("textDocument/completion", other, 3, 0) is None
        assert client.result("agentls/readers", {"textDocument": {"uri": other}}) == []
        client.open(uri, TEXT)
        assert client.diagnostics(uri)
        assert not [message for message in client.backlog if other in str(message)]


def test_says_what_the_host_loads(uri):
    with Client() as client:
        client.initialize()
        client.open(uri, "---\nname: a\ndescription: b\nmaxTurns: x\n---\n")
        document = {"textDocument": {"uri": uri}}
        assert client.result("agentls/readers", document) == [
            {"host": "claude", "title": "Claude Code", "kind": "agent"}
        ]
        assert "Dropped:\n  maxTurns" in client.result("agentls/show", document)["text"]
