"""Paths to a hook's script that work only in one folder, or on one machine."""

import json

import pytest

from agentls.analysis.fixing import editor_of
from agentls.syntax.editor import apply_edits
from tests.hooks.samples import assert_marked, command_hook, hook_file
from tests.markup import checked, project

GUARD = ".claude/guard.sh"
AT_HOME = f"/Users/me/work/shop/{GUARD}"


def examined(command, event="PreToolUse", settings="settings", beside=""):
    """Each finding's severity and code, and the command after their fixes."""
    hooks = hook_file("claude", {event: [{"type": "command", "command": command}]})
    with project(f".claude/{settings}.json\n{hooks}\n=== {GUARD}\nexit 0\n{beside}") as (_, file):
        analysis = checked(file)
    editor = editor_of(analysis.document)
    edits = [edit for each in analysis.findings for edit in each.fixes[0].edits(editor)]
    [group] = json.loads(apply_edits(analysis.document.text, edits))["hooks"][event]
    return [f"{each.severity} {each.code}" for each in analysis.findings], group["hooks"][0]["command"]


@pytest.mark.parametrize(
    ("command", "severity", "mended"),
    [
        (f"sh {GUARD}", "information", f'sh "${{CLAUDE_PROJECT_DIR}}"/{GUARD}'),
        (f'sh "./{GUARD}" -v', "information", f'sh "${{CLAUDE_PROJECT_DIR}}/{GUARD}" -v'),
        (f"sh {AT_HOME}", "warning", f'sh "${{CLAUDE_PROJECT_DIR}}"/{GUARD}'),
        (f'sh "/home/me/my shop/{GUARD}"', "warning", f'sh "${{CLAUDE_PROJECT_DIR}}/{GUARD}"'),
    ],
)
def test_the_fix_starts_the_path_at_the_project(command, severity, mended):
    assert examined(command) == ([f"{severity} unportable-path"], mended)
    assert examined(mended)[0] == []


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (f'cd "$CLAUDE_PROJECT_DIR" && sh {GUARD}', {}),
        (f"sh {GUARD}", {"event": "SessionStart"}),
        (f"sh /Users/me/{GUARD}", {}),  # the user's own, and not the project's
        ("sh /Users/me/work/tools/.claude/other.sh", {}),
        (f"sh {AT_HOME}", {"settings": "settings.local"}),
        (f"sh {AT_HOME}", {"beside": "=== .gitignore\n.claude/\n"}),
    ],
)
def test_a_path_that_serves_its_purpose_is_left_alone(command, options):
    assert examined(command, **options)[0] == []


def test_the_script_behind_a_home_folder_is_checked_too():
    files = command_hook(f"sh {AT_HOME}") | {GUARD: "jq .«toolInput»\n", ".gitignore": ".claude/\n"}
    assert_marked(files, "warning unknown-input")
