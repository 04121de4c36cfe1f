"""Completion and hover that depend on the workspace or the client, and in our own configuration."""

import json
import tomllib

import pytest

from tests.lsp.editor import Editor, markdown, write

SETTINGS, AGENT, COMMAND = ".claude/settings.json", ".claude/agents/a.md", ".claude/commands/tag.md"
FILES = {
    ".git/HEAD": "",
    ".claude/output-styles/terse.md": markdown(name="Very Terse"),
    ".claude/output-styles/sub/plain.md": "Be plain.\n",
    ".claude/skills/deploy/SKILL.md": markdown(),
    "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
    "kit/output-styles/l.md": markdown(name="Loud"),
    ".claude-plugin/marketplace.json": json.dumps(
        {"name": "team", "owner": {"name": "o"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    ),
    "docs/style.md": "",
    "bin/run tests.sh": "",
}
HOOK = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": %s}]}]}}'
YAML_HOOK = "---\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: %s\n---\n"


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write(home, {".claude/plugins/installed_plugins.json": '{"plugins": {"lint@shop": []}}'})
    with Editor(tmp_path_factory.mktemp("project"), FILES, {}, home=home) as editor:
        editor.result("workspace/symbol", {"query": ""})
        yield editor
        assert editor.log == ""


def at(editor, name, typed):
    editor.show(name, typed.replace("‸", ""))
    return editor.cursor(name, typed)


def items(editor, name, typed, **more):
    found = editor.result("textDocument/completion", at(editor, name, typed) | more)
    return {item["label"]: item for item in found["items"]}


def accepted(editor, name, typed, label):
    item = items(editor, name, typed)[label]
    edits = [*item.get("additionalTextEdits", ()), item["textEdit"]]
    return editor.edited({"changes": {editor.uri(name): edits}})[0][name]


@pytest.mark.parametrize(
    ("name", "typed", "opens"),
    [
        (SETTINGS, '{"permissions": {"allow": ["Bash(npm test *)",‸]}}', False),
        (SETTINGS, '{"permissions": {"allow": ["Read"‸]}}', False),
        (SETTINGS, '{"permissions": {"deny": [‸]}}', False),
        (SETTINGS, "{‸}", False),
        (SETTINGS, '{"permissions": {"deny": ["‸"]}}', True),
        (AGENT, "---\ntools: ‸\n---\n", False),
        (AGENT, "---\ntools: Agent(‸)\n---\n", True),
        (COMMAND, "It costs $‸\n", False),
        (COMMAND, "Go to ${‸\n", True),
    ],
)
def test_the_list_opens_unasked_only_where_the_line_cannot_end(editor, name, typed, opens):
    context = {"triggerKind": 2, "triggerCharacter": typed[typed.index("‸") - 1]}
    assert bool(items(editor, name, typed, context=context)) == opens


@pytest.mark.parametrize(
    ("line", "unfinished"),
    [
        ("maxT‸", True),
        ("tools: Read, Gre‸", True),
        ("permissionMode: acc‸", True),
        ("tools: Read, Grep‸", False),
        ("tools: Task‸", False),
        ("tools: ‸", False),
        ("hooks:‸", False),
        ("color: magenta‸", False),
        ("model: opus‸", False),
        ("skills: de‸", False),  # the user may have such a skill
    ],
)
def test_only_a_word_that_is_wrong_as_it_stands_is_unfinished(editor, line, unfinished):
    place = at(editor, AGENT, f"---\nname: a\ndescription: d\n{line}\n---\n")
    assert editor.result("agentls/isUnfinished", place) is unfinished


def test_a_client_that_lists_no_kinds_gets_the_basic_ones(editor):
    assert items(editor, AGENT, "---\nmodel: ‸\n---\n")["opus"]["kind"] == 12


def test_output_styles_and_plugins(editor):
    assert {"Explanatory", "Very Terse", "plain", "kit:Loud"} <= items(
        editor, SETTINGS, '{"outputStyle": "‸"}'
    ).keys()
    assert items(editor, SETTINGS, '{"enabledPlugins": {"‸"}}').keys() == {"kit@team", "lint@shop"}
    typed = '{"enabledPlugins": {"kit@t‸": true}}'
    assert accepted(editor, SETTINGS, typed, "kit@team") == typed.replace("t‸", "team")


def test_paths_after_an_at_sign(editor):
    assert "docs/" in items(editor, COMMAND, "Follow @‸")
    assert accepted(editor, COMMAND, "Follow @docs/s‸ now", "style.md") == "Follow @docs/style.md now"
    assert "style.md" in items(editor, ".claude/CLAUDE.md", "Follow @../docs/‸")
    assert not items(editor, COMMAND, "Write to me@‸")


@pytest.mark.parametrize(
    ("name", "around", "typed", "result"),
    [
        (SETTINGS, HOOK, '"$‸/a.sh"', r'"\"${CLAUDE_PROJECT_DIR}\"/a.sh"'),
        (SETTINGS, HOOK, r'"sh \"$‸/a.sh\""', r'"sh \"${CLAUDE_PROJECT_DIR}/a.sh\""'),
        (SETTINGS, HOOK, '"${‸}/a.sh", "args": []', '"${CLAUDE_PROJECT_DIR}/a.sh", "args": []'),
        (AGENT, YAML_HOOK, "$CL‸", "'\"${CLAUDE_PROJECT_DIR}\"'"),
        (AGENT, YAML_HOOK, "sh $‸/a.sh", 'sh "${CLAUDE_PROJECT_DIR}"/a.sh'),
    ],
)
def test_a_path_variable_is_quoted_once(editor, name, around, typed, result):
    assert accepted(editor, name, around % typed, "${CLAUDE_PROJECT_DIR}") == around % result


@pytest.mark.parametrize(
    ("name", "around", "typed", "result"),
    [
        (SETTINGS, HOOK, '"$CLAUDE_PROJECT_DIR/bin/‸"', r'"$CLAUDE_PROJECT_DIR/bin/\"run tests.sh\""'),
        (SETTINGS, HOOK, r'"\"$CLAUDE_PROJECT_DIR/bin/‸\""', r'"\"$CLAUDE_PROJECT_DIR/bin/run tests.sh\""'),
        (
            SETTINGS,
            HOOK,
            '"${CLAUDE_PROJECT_DIR}/bin/‸", "args": []',
            '"${CLAUDE_PROJECT_DIR}/bin/run tests.sh", "args": []',
        ),
        (AGENT, YAML_HOOK, "sh $CLAUDE_PROJECT_DIR/bin/r‸", 'sh $CLAUDE_PROJECT_DIR/bin/"run tests.sh"'),
    ],
)
def test_a_file_name_with_a_space_stays_one_word(editor, name, around, typed, result):
    assert accepted(editor, name, around % typed, "run tests.sh") == around % result


def test_a_path_variable_has_a_hover_of_its_own(editor):
    found = editor.result("textDocument/hover", at(editor, SETTINGS, HOOK % '"$CLAUDE_PRO‸JECT_DIR/a.sh"'))
    assert editor.covered(SETTINGS, found["range"]) == "$CLAUDE_PROJECT_DIR"
    assert "The project's root folder" in found["contents"]["value"]


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [
        (".claude/agents/test-runner.md", "agent", "name: test-runner\n"),
        (".github/agents/plan.agent.md", "agent", "name: plan\n"),
        (".claude/skills/ship/SKILL.md", "skill", "name: ship\n"),
        ("box/.claude-plugin/plugin.json", "plugin", '"name": "box"'),
    ],
)
def test_a_template_takes_the_name_of_its_file_or_folder(editor, name, label, expected):
    assert expected in accepted(editor, name, "‸", label)


@pytest.mark.parametrize("indent", [2, 4])
def test_a_completed_hook_is_laid_out_as_people_write_it(editor, indent):
    text = accepted(editor, SETTINGS, json.dumps({"hooks": {}}, indent=indent).replace("{}", '{"‸"}'), "Stop")
    assert text == json.dumps(json.loads(text), indent=indent)


@pytest.mark.parametrize(
    ("typed", "label", "value"),
    [
        ("‸", "hosts", {"hosts": []}),
        ('ex‸\nhosts = ["qwen"]\n', "exclude", {"exclude": [], "hosts": ["qwen"]}),
        ('hosts = ["cl‸"]\n', "claude", {"hosts": ["claude"]}),
        ('hosts = [\n  "qwen",\n  ‸\n]\n', "claude", {"hosts": ["qwen", "claude"]}),
        ("[sev‸]\n", "severity", {"severity": {}}),
        ("[[‸]]\n", "files", {"files": [{}]}),
        ('[severity]\nunk‸ = "off"\n', "unknown-key", {"severity": {"unknown-key": "off"}}),
        ("[severity]\nunknown-key = ‸\n", "off", {"severity": {"unknown-key": "off"}}),
        ('[[files]]\npaths = ["a"]\n‸\n', "kind", {"files": [{"paths": ["a"], "kind": ""}]}),
    ],
)
def test_completes_our_own_configuration(editor, typed, label, value):
    assert tomllib.loads(accepted(editor, "kit/agentls.toml", typed, label)) == value


def test_hover_in_our_own_configuration(editor):
    place = at(editor, "kit/pyproject.toml", '[project]\nname = "x"\n[tool.agentls]\nexcl‸ude = []\n')
    assert 'exclude = ["vendor/"]' in editor.result("textDocument/hover", place)["contents"]["value"]
