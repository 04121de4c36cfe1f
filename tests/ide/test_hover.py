import pytest

from tests.markup import CURSOR, hovered

AGENT = """.claude/agents/a.md
---
name: a
description: b
tools: "Read, Task"
permissionMode: manual
hooks:
  PreToolUse:
    - matcher: Edit|Write
      hooks:
        - type: command
          command: ./guard
          if: Bash(git commit:*)
          timeout: 5
mcpServers:
  - db: {type: http, url: "http://localhost"}
---
Some prose.
"""


def at(word):
    return hovered(AGENT.replace(word, word[:-1] + CURSOR + word[-1], 1))


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("description", ["Type: a string.\n- Required: yes.", "```yaml\ndescription: "]),
        ("timeout", ["of seconds", "Default: 600"]),
        (
            "PreToolUse",
            ["Matcher: compared with the tool name", "`tool_input`", "Exit code 2: blocks", "```yaml"],
        ),
        ("timeout: 5", ["of seconds"]),
        ("Task", ["Another name for `Agent`"]),
        ("manual", ["Read as `default`"]),
        ("|Write", ["**`Write`**", "exactly `Edit` or `Write`"]),
        ("type: command", ["**`command`**"]),
        ("type: http", ["**`http`**", "HTTP"]),
        ("git commit", ["`git commit`, alone or with any arguments"]),
    ],
)
def test_hover(word, parts):
    markdown = at(word)
    assert [part for part in parts if part not in markdown] == []


def test_prose_has_no_hover():
    assert at("prose") is None


def test_the_users_text_cannot_leave_its_code_span():
    hostile = AGENT.replace("Bash(git commit:*)", f'"Bash(x` ![a](http://h/i) <b>\\n\\n# {CURSOR}y)"')
    (quoted,) = hovered(hostile).split("`")[1::2]
    assert "![a]" in quoted
    assert "\n" not in quoted


def test_json_examples_are_json():
    assert '```json\n"defaultMode": "' in hovered(
        '.claude/settings.json\n{"permissions": {"default‸Mode": "plan"}}'
    )


def test_an_entry_that_the_author_named_is_explained_by_its_map():
    assert "`env`" in hovered('.claude/settings.json\n{"env": {"C‸I": "1"}}')


def test_a_field_without_an_example_gets_one_from_its_parts():
    assert '"type": "command"' in hovered('.codex/hooks.json\n{"hooks": {"Stop": [{"ho‸oks": []}]}}')
