import pytest

from tests.markup import analysed, check, completions, fixed, hovered, values

AGENT = ".opencode/agents/a.md\n"


def test_an_agent_as_opencode_ends_up_with_it():
    assert values(""".opencode/agent/team/review.md
---
maxSteps: 5
tools:
  write: false
seed: 7
---
""") == {
        "name": "team/review",
        "maxSteps": 5,
        "steps": 5,
        "tools": {"write": False},
        "permission": {"edit": "deny"},
        "seed": 7,
        "options": {"seed": 7},
    }


def test_an_agent_copied_from_claude_code():
    check(f"""{AGENT}---
name: reviewer
tools: Read, Grep
#      ^^^^^^^^^^ error type-mismatch: refuses to start
model: sonnet
#      ^^^^^^ error invalid-value: `provider/model`
color: blue
#      ^^^^ error invalid-value: refuses to start
maxTurns: 5
#^^^^^^^ error unknown-key: `steps`
disallowedTools: Bash
#^^^^^^^^^^^^^^ error unknown-key: `permission`
skills: [a]
#^^^^^ warning unknown-key
---
Review $ARGUMENTS by {{file:./rules.md}}.
#      ^^^^^^^^^^ information literal-placeholder
#                    ^^^^^^^^^^^^^^^^^ warning literal-placeholder
""")


def test_bad_values_are_fatal_and_unknown_keys_go_to_the_provider():
    check(f"""{AGENT}---
hidden: yes
#       ^^^ error type-mismatch: refuses to start
steps: '5'
#      ^^^ error type-mismatch
color: #ff8800
#      ^^^^^^^ error value-changed
mode: "{{env:MODE}}"
#     ^^^^^^^^^^^^ error invalid-value: only in `opencode.json`
temprature: 0
#^^^^^^^^^ warning unknown-key: `temperature`
permissions: deny
#^^^^^^^^^^ error unknown-key: `permission`
top_k: 4
#^^^^ information unknown-key: model provider
prompt: Review.
#       ^^^^^^^ error ignored-key
variant: high
#        ^^^^ warning ignored-key: own `model`
---
""")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("color: blue", 'color: "#0090ff"'),
        ("tools: Read, Write", 'tools:\n  "*": false\n  read: true\n  edit: true'),
        ("tools:\n  - Bash", 'tools:\n  "*": false\n  bash: true'),
    ],
)
def test_fixes(before, after):
    assert fixed(f"{AGENT}---\n{before}\n---\n") == f"---\n{after}\n---\n"


def test_a_mode_is_primary_and_its_faults_cost_only_itself():
    check(""".opencode/modes/a.md
---
mode: subagent
#     ^^^^^^^^ error ignored-key
steps: 0
#      ^ error invalid-value: skips this agent
---
""")
    assert values(".opencode/mode/a.md\nBe brief.")["mode"] == "primary"


def test_commands():
    check(""".opencode/commands/git/fix.md
---
variant: high
#^^^^^^ warning ignored-key: never applies it
subtask: 'true'
#        ^^^^^^ error type-mismatch: refuses to start
allowed-tools: Bash(git:*)
#^^^^^^^^^^^^ warning unknown-key
author: me
#^^^^^ information unknown-key
---
Fix $1 in $ARGUMENTS for $0.50, see !`git status` and @README.md.
Not $0, {{args}} or !{ls}.
#   ^^ warning invalid-body
#       ^^^^^^^^ warning literal-placeholder: `$ARGUMENTS`
#                   ^^^^^ warning literal-placeholder
""")


def test_skills():
    check(".opencode/skills/docs/pdf/SKILL.md\n---\nname: PDF Tools\ndescription: Reads\nlicense: MIT\n---\n")
    check(""".opencode/skill/pdf/SKILL.md
---
name: pdf
#^^^ warning missing-key: does not tell the model
allowed-tools: Read
#^^^^^^^^^^^^ information unknown-key
---
""")


@pytest.mark.parametrize(
    "block", ["description: a", "name: 2048", "name: a\ndescription: [a]", "name: a\nargument-hint: [a] [b]"]
)
def test_a_faulty_skill_is_skipped(block):
    assert values(f".opencode/skills/a/SKILL.md\n---\n{block}\n---\n") is None


def test_the_skills_of_claude_code_count_only_where_opencode_is_in_use():
    def hosts(others):
        source = f".claude/skills/a/SKILL.md\n---\ndescription: Reads\n---\n{others}"
        return [found.host_names for found in analysed(source).findings]

    assert hosts("") == []
    assert hosts("=== opencode.json\n{}") == [("opencode",)]


@pytest.mark.parametrize("path", ["skills/a.md", "skills/a/skill.md", "modes/team/a.md", "config.json"])
def test_misplaced_files(path):
    text = "{}" if path.endswith("json") else "---\nname: a\ndescription: Reads\n---\n"
    assert [found.code for found in analysed(f".opencode/{path}\n{text}").findings] == ["misplaced-file"]


def test_completion_and_hover():
    assert {"subagent", "primary", "all"} <= completions(f"{AGENT}---\nmode: ‸\n---\n").keys()
    assert {"edit", "doom_loop"} <= completions(f"{AGENT}---\npermission:\n  ‸\n---\n").keys()
    assert {"read", "bash"} <= completions(f"{AGENT}---\ntools:\n  ‸\n---\n").keys()
    assert "ask" in completions(f"{AGENT}---\npermission:\n  bash:\n    ls: ‸\n---\n")
    assert "`git`, alone" in hovered(f"{AGENT}---\npermission:\n  bash:\n    g‸it *: ask\n---\n")
    assert "never applies it" in hovered(".opencode/commands/a.md\n---\nvar‸iant: high\n---\n")


def test_an_object_in_the_prompt_is_no_placeholder():
    check(""".opencode/commands/a.md
Answer with {file: "a.md", line: 1} as in {file:./form.txt}
#                                         ^^^^^^^^^^^^^^^^^ warning literal-placeholder
""")
