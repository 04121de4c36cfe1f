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
            "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ./script.sh\n",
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
    assert analysed(path + text).diagnostics == []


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
