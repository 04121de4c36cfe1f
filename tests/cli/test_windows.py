"""What differs on Windows: drives, the case of paths, backslashes, CRLF checkouts and the code page."""

import json
import os
from pathlib import Path

import pytest

from tests.cli.project import AGENT, ERROR, REPAIRED, SETTINGS, WARNING, agent
from tests.lsp.editor import Editor, markdown
from tests.platforms import windows_only


def hook(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


@windows_only
def test_paths_on_two_drives_are_checked_together(project):
    plugin = Path(__file__).parents[2] / "editors" / "claude-code"
    if plugin.drive == project.root.drive:
        pytest.skip("the checkout and the temporary folder are on one drive")
    project.write(AGENT, agent(ERROR))
    for form in "full", "github", "sarif":
        assert AGENT in project.check("--format", form, ".", str(plugin)).stdout
    both = ["--baseline", "both.json", ".", str(plugin)]
    assert project.check("--write-baseline", *both).returncode == 0
    assert project.check(*both).returncode == 0
    assert project.run("match", "--host", "opencode", f"Read({plugin / 'a'})").stderr == ""


@windows_only
def test_a_path_may_have_backslashes_and_a_small_drive_letter(project):
    path = str(project.write(AGENT, agent(ERROR)))
    assert project.found("path", arguments=[path[0].lower() + path[1:]]) == [AGENT]
    assert project.found("path", arguments=[".claude\\agents"]) == [AGENT]


@pytest.mark.parametrize(
    "command",
    [
        r'powershell -NoProfile -File "$CLAUDE_PROJECT_DIR\.claude\hooks\guard.ps1"',
        r'python "$CLAUDE_PROJECT_DIR\.claude\hooks\guard.py"',
        r"python '.claude\hooks\guard.py'",
        r'"C:\Program Files\nodejs\node.exe" "C:\tools\guard.js"',
        r'cmd /c "%CLAUDE_PROJECT_DIR%\.claude\hooks\guard.cmd"',
    ],
)
def test_a_hook_command_with_quoted_backslashes_is_no_fault(project, command):
    for suffix in "ps1", "py", "cmd":
        project.write(f".claude/hooks/guard.{suffix}", "")
    project.write(SETTINGS, hook(command))
    assert project.check("--strict").returncode == 0


def test_a_baseline_holds_in_a_crlf_checkout_and_a_fix_keeps_its_line_ends(project):
    project.write(AGENT, agent(ERROR, WARNING))
    project.write(".claude/agents/b.md", REPAIRED.replace("name: a", "name: b"))
    project.check("--write-baseline")
    for path in AGENT, ".claude/agents/b.md", "agentls-baseline.json":
        project.write(path, project.read(path).replace("\n", "\r\n"))
    done = project.check("--strict", "--fix")
    assert (done.returncode, "Applied 1 fix" in done.stdout) == (0, True)
    assert "\n" not in project.read(".claude/agents/b.md").replace("\r\n", "")


def test_piped_output_is_utf_8_whatever_the_code_page(project):
    project.write(".claude/agents/審査.md", agent(ERROR))
    assert "審査.md" in project.check(PYTHONUTF8="0" if os.name == "nt" else "1").stdout


@windows_only
def test_the_server_takes_a_drive_as_vs_code_spells_it(tmp_path):
    class VsCode(Editor):
        def uri(self, name):
            drive, _, rest = super().uri(name).removeprefix("file:///").partition(":")
            return f"file:///{drive.lower()}%3A{rest}"

    skill = ".claude/skills/style/SKILL.md"
    files = {AGENT: markdown(name="a", skills="style", maxTurns="many"), skill: markdown(name="style")}
    with VsCode(tmp_path, {path: text.replace("\n", "\r\n") for path, text in files.items()}) as editor:
        editor.show(AGENT)
        editor.shows(AGENT, "type-mismatch")
        edit = editor.on("rename", AGENT, "sty‸le", newName="taste")
        texts, moves = editor.edited(edit)
    assert "skills: taste\r\n" in texts[AGENT]
    assert moves == {".claude/skills/style": ".claude/skills/taste"}
    assert editor.uri(AGENT) in json.dumps(edit)
