"""What merely follows from a fault, or from a wrong guess at it, is not reported as more faults."""

import json

import pytest

from tests.markup import analysed, check


def test_a_prompt_is_not_judged_as_yaml_when_a_rule_further_down_closes_the_block():
    check(""".github/agents/a.agent.md
---
description: Plans

You plan things.
#^^^^^^^^^^^^^^^ error invalid-syntax: not closed before this text

## Steps

* Read first: all of it
| a | b |

---
""")


def test_keys_are_not_judged_at_the_level_that_a_stray_bracket_puts_them():
    found = analysed(
        'opencode.json\n{"agent": {"a": {}}, "top_p": 1, "mode": "all"}, "share": "auto"}'
    ).findings
    assert [each.code for each in found] == ["invalid-syntax"]


def test_a_stray_bracket_at_the_end_hides_nothing():
    found = analysed('opencode.json\n{"top_p": 1}}').findings
    assert {each.code for each in found} == {"invalid-syntax", "unknown-key"}


@pytest.mark.parametrize(
    ("table", "count"), [('[project]\nname = "a"\n', 1), ("[project.a]\ntrust_level = 1\n", 2)]
)
def test_a_value_is_checked_as_the_guessed_keys_only_if_it_has_its_form(table, count):
    assert len(analysed(f".codex/config.toml\n{table}").findings) == count


def test_an_empty_alternative_matches_every_tool():
    group = {
        "matcher": 'tool == "Edit" || tool == "Write"',
        "hooks": [{"type": "command", "command": "true"}],
    }
    [found] = analysed(".claude/settings.json\n" + json.dumps({"hooks": {"PreToolUse": [group]}})).findings
    assert (found.code, found.reaction) == ("broad-rule", "runs these hooks every time")


def test_a_wholly_indented_file_has_one_fault():
    found = analysed(".claude/agents/a.md\n  ---\n  name: a\n  description: b\n  ---\n\n  Review.\n").findings
    assert [each.code for each in found] == ["frontmatter-not-seen"]


def test_a_server_without_a_name_is_not_read_as_several_servers():
    manifest = {"name": "kit", "mcpServers": [{"name": "db", "command": "db", "env": {"A": "b"}}]}
    [found] = analysed(".claude-plugin/plugin.json\n" + json.dumps(manifest)).findings
    assert (found.severity, found.cause) == ("error", "this is one server, and not a map of servers")


@pytest.mark.parametrize(
    ("listed", "codes"), [([{"file": "commands/a.md"}], []), (["./b.md"], ["misplaced-file"])]
)
def test_a_command_is_not_blamed_for_a_manifest_of_the_wrong_form(listed, codes):
    manifest = json.dumps({"name": "kit", "commands": listed})
    found = analysed(f"commands/a.md\nGo.\n=== .claude-plugin/plugin.json\n{manifest}").findings
    assert [each.code for each in found] == codes


def test_a_cause_that_several_hosts_share_is_named_once():
    [found] = analysed(".claude/skills/a/SKILL.md\nGo.\n=== opencode.json\n{}\n=== .cursor/a\n").findings
    assert found.message.count("has no frontmatter") == 1
    assert "opencode skips this skill" in found.message
    assert "Cursor skips this skill" in found.message


def test_advice_that_several_hosts_share_is_given_once():
    hooks = json.dumps({"hooks": {"Stop": [{"type": "command", "command": "true"}]}})
    [found] = analysed(f".claude/settings.json\n{hooks}\n=== .cursor/a\n").findings
    assert "Cursor" in found.message
    assert found.message.count("Put it inside a group") == 1


def test_a_definition_below_a_title_is_not_said_to_be_missing():
    found = analysed(
        ".claude/agents/a.md\n# Reviewer\n\n---\nname: a\ndescription: b\n---\nReview.\n"
    ).findings
    assert [each.code for each in found] == ["frontmatter-not-seen"]


def test_a_projects_hooks_file_is_judged_as_the_settings_that_it_belongs_in():
    hooks = {"hooks": {"PreToolUse": [{"type": "command", "command": "true"}]}}
    misplaced, ungrouped = analysed(".claude/hooks.json\n" + json.dumps(hooks)).findings
    assert misplaced.code == "misplaced-file"
    assert "then ignores this whole file" in ungrouped.message


def test_another_hosts_key_does_not_hide_a_value_that_would_fail_under_the_right_key():
    key, value = analysed(".opencode/agent/a.md\n---\npermissions:\n  edit: false\n---\nReview.\n").findings
    assert (key.code, value.code) == ("unknown-key", "type-mismatch")
    assert value.precondition == "you correct the key to `permission`"


def test_a_command_beside_its_list_of_handlers_is_an_error():
    hooks = {"hooks": {"Stop": [{"command": "make", "hooks": []}]}}
    [found] = analysed(".claude/settings.json\n" + json.dumps(hooks)).findings
    assert (found.severity, found.code) == ("error", "ignored-key")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (".claude/agents/a.md\n", "this file is empty"),
        (".claude/settings.json\n# Ours\n{}", "`#` does not start a comment in JSON"),
        (
            '.claude/settings.json\n{"permissions": {"deny": ["Bash(chmod:777)"]}}',
            "this colon is matched as an ordinary character",
        ),
    ],
)
def test_the_cause_is_named_as_its_author_would_see_it(file, cause):
    assert [each.cause for each in analysed(file).findings] == [cause]
