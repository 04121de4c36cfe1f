"""The editor's features in files whose tables are spread out."""

import pytest

from tests.lsp.editor import Editor

CONFIG, AGENT = ".codex/config.toml", ".codex/agents/critic.toml"
FILES = {
    CONFIG: """[mcp_servers.docs] # ours
command = "docs"
[agents.critic]
description = "Reviews"
config_file = "agents/critic.toml"
[mcp_servers.docs.env]
MODE = "fast"
""",
    AGENT: 'developer_instructions = """\nReview.\n"""\n',
}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("project"), FILES) as editor:
        yield editor
        assert editor.log == ""


@pytest.mark.parametrize("place", ["servers.do‸cs]", "servers.do‸cs.env"])
def test_renaming_a_server_changes_each_of_its_headings(editor, place):
    texts, _ = editor.edited(editor.on("rename", CONFIG, place, newName="manual"))
    assert texts == {CONFIG: FILES[CONFIG].replace("servers.docs", "servers.manual")}


def test_a_name_that_needs_quotes_breaks_nothing(editor):
    reply = editor.request(
        "textDocument/rename", editor.cursor(CONFIG, "servers.do‸cs]") | {"newName": "a.b"}
    )
    assert "error" in reply


def test_a_path_leads_to_its_file(editor):
    assert [name for name, _ in editor.places(editor.on("definition", CONFIG, "agents/cri‸tic"))] == [AGENT]


def test_conversion_is_offered(editor):
    start = {"line": 0, "character": 1}
    actions = editor.on(
        "codeAction", AGENT, range={"start": start, "end": start}, context={"diagnostics": []}
    )
    assert "Convert for Claude Code" in [action["title"] for action in actions]


def test_an_agents_needs_follow_the_unsaved_settings(editor):
    editor.show(AGENT)
    editor.show(CONFIG, FILES[CONFIG].replace('description = "Reviews"\n', ""))
    editor.shows(AGENT, "missing-key")
    editor.show(CONFIG, FILES[CONFIG])
    editor.shows(AGENT)
