"""Clients that declare nothing, and leave out what they think does not matter."""

import json

import pytest

from tests.client import Client, position
from tests.lsp.editor import Editor, markdown

SETTINGS = ".claude/settings.json"


def accepted(root, typed, label):
    with Editor(root, {SETTINGS: typed.replace("‸", "")}, {}) as editor:
        item = next(
            item for item in editor.on("completion", SETTINGS, typed)["items"] if item["label"] == label
        )
        edits = [*item.get("additionalTextEdits", ()), item["textEdit"]]
        return editor.edited({"changes": {editor.uri(SETTINGS): edits}})[0][SETTINGS]


@pytest.mark.parametrize(
    ("typed", "label", "value"),
    [
        ('{\n  "model": "😀"\n  "‸"\n  "env": {}\n}', "hooks", {"model": "😀", "hooks": {}, "env": {}}),
        (
            '{"permissions": {"ask": ["Read"\n‸\n"Edit"]}}',
            "Bash",
            {"permissions": {"ask": ["Read", "Bash", "Edit"]}},
        ),
    ],
)
def test_an_item_brings_the_commas_around_it(tmp_path, typed, label, value):
    assert json.loads(accepted(tmp_path, typed, label)) == value


def test_a_template_follows_the_tabs_and_line_ends_of_the_file(tmp_path):
    text = accepted(tmp_path, '{\r\n\t"hooks": {\r\n\t\t‸\r\n\t}\r\n}', "Stop")
    assert text == json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n")
    assert "Stop" in text


def test_fields_that_nothing_depends_on_may_be_left_out(tmp_path):
    document = {"uri": (tmp_path / ".claude/agents/a.md").as_uri()}
    with Client() as client:
        client.result("initialize", {})
        client.notify("initialized")
        client.notify("textDocument/didOpen", {"textDocument": {**document, "text": ""}})
        changes = [{"text": markdown(name="a", modle="opus")}]
        client.notify(
            "textDocument/didChange",
            {"textDocument": document | {"version": None}, "contentChanges": changes},
        )
        line = {"start": position(2, 0), "end": position(2, 1)}
        actions = client.result("textDocument/codeAction", {"textDocument": document, "range": line})
        assert actions[0]["title"] == "Change to `model`"
        assert client.at("textDocument/references", document["uri"], 1, 6) == []
        assert (
            client.request("workspace/executeCommand", {"command": "agentls.convert"})["error"]["code"]
            == -32602
        )
        assert client.log == ""


def test_a_variable_typed_without_its_brace_passes_a_prefix_filter(tmp_path):
    with Editor(tmp_path, {SETTINGS: '{"hooks": {"Stop": [{"hooks": [{"command": "$CL"}]}]}}'}, {}) as editor:
        (item,) = editor.on("completion", SETTINGS, "$CL‸")["items"]
        assert item["filterText"].startswith("$CL")
