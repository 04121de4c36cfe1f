import pytest

from tests.markup import check, values

BODY = "Review the change.\n"
BROKEN = "description: Use when: x\n"


def agent(entries):
    return f".qwen/agents/a.md\n---\nname: reviewer\n{entries}---\n{BODY}"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_bom_and_line_ends_change_nothing(line_end):
    text = f"\ufeff---\nname: aa\n{BROKEN}tools:\n  - glob\n---\n{BODY}".replace("\n", line_end)
    assert values(f".qwen/agents/a.md\n{text}") == {
        "name": "aa",
        "description": "Use when: x",
        "tools": ["glob"],
    }


def test_the_fences_are_exact():
    entries = "name: aa\ndescription: d\n"
    check(f".qwen/agents/a.md\n--- \n#^^^ error frontmatter-not-seen\n{entries}---\n{BODY}")
    check(f".qwen/agents/a.md\n---\n{entries}--- \n#^^^ error frontmatter-not-seen\n{BODY}")


def test_only_an_agent_needs_a_line_break_after_the_fence():
    text = "---\nname: aa\ndescription: d\n---"
    assert values(f".qwen/agents/a.md\n{text}") is None
    assert values(f".qwen/skills/aa/SKILL.md\n{text}") == {"name": "aa", "description": "d"}


@pytest.mark.parametrize(
    ("entries", "key", "value"),
    [
        ("tools: [glob, edit]\n", "tools", ["[glob", "edit]"]),
        ("tools:\n- glob\n", "tools", None),
        ("tools:\n    - glob\n", "tools", None),
        ("tools:\n  - glob\n\n  # and\n  - edit\n", "tools", ["glob", "edit"]),
        ("runConfig:\n  max_turns: 3\n", "runConfig", {"max_turns": 3}),
        ("hooks:\n  Stop:\n    - hooks: []\n", "hooks", {}),
        ('model: "a \\"b\\""\n', "model", 'a "b"'),
        ("model: 'a' # b\n", "model", "'a' # b"),
        ("model: a\nmodel: b\n", "model", "b"),
        ("model: null\n", "model", None),
        ("maxTurns: 0x10\n", "maxTurns", 16),
        ("background: True\n", "background", None),
    ],
)
def test_what_the_line_parser_makes_of_the_other_keys(entries, key, value):
    assert values(agent(BROKEN + entries)).get(key) == value


def test_a_yaml_error_is_as_grave_as_its_cost():
    mark = "#                    ^"
    check(agent(f"{BROKEN}{mark} information repaired-syntax\ntools: glob, edit\n"))
    check(agent(f"{BROKEN}{mark} error invalid-syntax: loses `tools`\ntools:\n- glob\n"))
    check(agent(f"{BROKEN}{mark} error invalid-syntax: skips this agent\nexecutionBackend: container\n"))


def test_harm_to_a_key_that_is_never_read_is_no_error():
    mark = "#                    ^ information repaired-syntax"
    check(f".qwen/commands/a.md\n---\n{BROKEN}{mark}\ntags: [a]\n#^^^ information unknown-key\n---\nFix.")


def test_unquoted_globs_survive_the_line_parser():
    check(".qwen/rules/a.md\n---\npaths:\n  - **/a\n#   ^^^^ information repaired-syntax\n  - b\n---\nText")


def test_a_block_that_is_no_map_goes_to_the_line_parser():
    source = ".qwen/commands/a.md\n---\ndescription:A\n#^^^^^^^^^^^^ information repaired-syntax\n---\nFix."
    check(source)
    assert values(source) == {"description": "A"}


def test_aliases_work_and_merge_keys_do_not():
    loaded = values(agent("description: &text d\nmodel: *text\n<<: {color: red}\n"))
    assert loaded == {"name": "reviewer", "description": "d", "model": "d"}


def test_the_last_line_break_belongs_to_the_fence():
    assert values(agent("description: |+\n  d\n\n"))["description"] == "d\n"
