import tomllib

import pytest

from tests.markup import analysed, completed, completions

AGENT = ".claude/agents/a.md\n---\nname: a\ndescription: b\n"
GROUP = AGENT + "hooks:\n  PreToolUse:\n    - "


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("‸\n---\n", "tools"),
        ("max‸\n---\n", "maxTurns"),
        ("max‸", "maxTurns"),
        ("oops: [\nmax‸\nmodel: 'x\n---\n", "maxTurns"),
        ("permissionMode: ‸\n---\n", "plan"),
        ("permissionMode: 'pl‸\n---\n", "plan"),
        ("background: ‸\r\n---\r\n", "true"),
        ("tools: Read, Gr‸\n---\n", "Grep"),
        ("tools: [Read, ‸\n---\n", "Grep"),
        ("tools: [Bash(git add:*), Gr‸]\n---\n", "Grep"),
        ('tools: ["Read", "Gr‸\n---\n', "Grep"),
        ("tools:\n  - Read\n  - ‸\n---\n", "Grep"),
        ("hooks:\n  ‸\n---\n", "PreToolUse"),
        ("hooks:\n  Stop: []\n  Pre‸\n---\n", "PreToolUse"),
        ("hooks: {Pre‸\n---\n", "PreToolUse"),
        ("hooks:\n  PreToolUse:\n    - ‸\n---\n", "matcher"),
        ("hooks:\n  PreToolUse:\n    - matcher: Bash\n      ‸\n---\n", "hooks"),
        ("hooks:\n  PreToolUse:\n    - hooks:\n        - type: ‸\n---\n", "prompt"),
        ("hooks:\n  PreToolUse:\n    - hooks:\n        - if: Ba‸\n          type: command\n---\n", "Bash"),
        ("hooks:\n  Stop: [oops\n  PreToolUse:\n    - matcher: a: b\n      ‸\n---\n", "hooks"),
        ("---\nUse $AR‸", None),
    ],
)
def test_offers_in_half_typed_text(typed, offered):
    items = completions(AGENT + typed)
    assert items[offered].doc if offered else not items


def test_keys_that_are_present_are_not_offered():
    items = completions(AGENT + "‸\ntools: Read\n---\n")
    assert "model" in items
    assert not {"name", "description", "tools"} & set(items)


def test_a_handler_is_offered_the_fields_of_its_type():
    items = completions(GROUP + "hooks:\n        - ‸\n          type: prompt\n---\n")
    assert "prompt" in items
    assert "command" not in items


def test_nothing_is_offered_in_prose_or_comments():
    assert not completions(".claude/agents/a.md\n---\nname: a\ndescription: Reviews ‸\n---\n")
    assert not completions(AGENT + "# to‸\n---\n")


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("max‸\n", "maxTurns", "maxTurns: \n"),
        ("max‸Trns: 5\n", "maxTurns", "maxTurns: 5\n"),
        ("tools: Read, Gr‸, Bash\n", "Grep", "tools: Read, Grep, Bash\n"),
        ('tools: "Read,Gr‸"\n', "Grep", 'tools: "Read,Grep"\n'),
        ("hoo‸\n", "hooks", "hooks:\n  \n"),
        (
            "hooks:\n  Sto‸\n",
            "Stop",
            "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: npm test\n",
        ),
    ],
)
def test_inserts(typed, label, result):
    text = completed(AGENT + typed + "---\n", label)
    assert text == f"---\nname: a\ndescription: b\n{result}---\n"


@pytest.mark.parametrize("typed", ["‸", "---‸\n", "ag‸"])
def test_an_empty_file_gets_working_frontmatter(typed):
    path = ".claude/agents/a.md\n"
    text = completed(path + typed, next(iter(completions(path + typed))))
    assert text.startswith("---\nname: ")
    assert analysed(path + text).findings == []


def test_a_body_is_offered_the_placeholders_of_its_host():
    assert completed(".claude/commands/c.md\nFix $AR‸ now", "$ARGUMENTS") == "Fix $ARGUMENTS now"


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ('{"ho‸"}', "hooks", '{"hooks": {}}'),
        ('{\n  "ho‸\n  "model": "x"\n}', "hooks", '{\n  "hooks": {},\n  "model": "x"\n}'),
        ('{"permissions": {"allow": [‸]}}', "Bash", '{"permissions": {"allow": ["Bash"]}}'),
        ('{"permissions": {"defaultMode": "pl‸"}}', "plan", '{"permissions": {"defaultMode": "plan"}}'),
        ('{"hooks": {"Setup": [{"matcher": "x|‸"', "init", '{"hooks": {"Setup": [{"matcher": "x|init"'),
    ],
)
def test_inserts_into_json(typed, label, result):
    assert completed(".claude/settings.json\n" + typed, label) == result


HANDLER = "hooks:\n  PreToolUse:\n    - hooks:\n        - "


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("model:‸", "opus", "model: opus"),
        ("permissionMode:pl‸", "plan", "permissionMode: plan"),
        ("permissionMode: 'pl‸", "plan", "permissionMode: 'plan'"),
        ("tools:\n  -‸", "Grep", "tools:\n  - Grep"),
        ("tools:\n  - Read\n  Gr‸", "Grep", "tools:\n  - Read\n  - Grep"),
        ("hooks:\n  Pre‸\n    - hooks: []", "PreToolUse", "hooks:\n  PreToolUse:\n    - hooks: []"),
        (HANDLER + "type: http\n        ‸", "type", HANDLER + "type: http\n        - type: "),
        (
            HANDLER + "{command: $‸}",
            "${CLAUDE_PROJECT_DIR}",
            HANDLER + "{command: '\"${CLAUDE_PROJECT_DIR}\"'}",
        ),
        (HANDLER + "command: ${‸}/x", "${CLAUDE_PROJECT_DIR}", HANDLER + "command: ${CLAUDE_PROJECT_DIR}/x"),
        (
            HANDLER + "command: |\n            cd $‸",
            "${CLAUDE_PROJECT_DIR}",
            HANDLER + 'command: |\n            cd "${CLAUDE_PROJECT_DIR}"',
        ),
        (
            "hooks:\n  PreToolUse:\n    - matcher: E‸.*$",
            "Edit",
            "hooks:\n  PreToolUse:\n    - matcher: Edit.*$",
        ),
    ],
)
@pytest.mark.parametrize("closing", ["\n---\n", "\n"])
def test_an_item_brings_the_punctuation_that_it_needs(typed, label, result, closing):
    assert completed(AGENT + typed + closing, label) == f"---\nname: a\ndescription: b\n{result}{closing}"


def test_a_blank_line_of_an_unclosed_block_gets_keys():
    assert "Stop" in completions(AGENT + "hooks:\n  ‸\n")


@pytest.mark.parametrize("first", ["‸", "---‸"])
def test_a_prompt_without_frontmatter_is_offered_some(first):
    path = ".github/agents/a.agent.md\n"
    text = completed(f"{path}{first}\n# Reviewer\n", "agent")
    assert text.endswith("\n---\n\n# Reviewer\n")
    assert analysed(path + text).findings == []


@pytest.mark.parametrize("typed", ["$AR‸GUMENTS", "${CLAUDE_SK‸}"])
def test_a_placeholder_replaces_its_own_rest(typed):
    label = "$ARGUMENTS" if "AR" in typed else "${CLAUDE_SKILL_DIR}"
    assert completed(f".claude/skills/s/SKILL.md\nUse {typed} now", label) == f"Use {label} now"


@pytest.mark.parametrize("typed", ['"plan"‸', '‸"plan"'])
def test_nothing_is_offered_beside_a_finished_json_string(typed):
    assert not completions('.claude/settings.json\n{"permissions": {"defaultMode": ' + typed + "}}")


@pytest.mark.parametrize("typed", ["'‸'", "'ne‸'", "'on-‸request'", "'ne‸"])
def test_a_value_between_tomls_single_quotes(typed):
    text = completed(f".codex/config.toml\napproval_policy = {typed}\n", "never")
    assert tomllib.loads(text) == {"approval_policy": "never"}
