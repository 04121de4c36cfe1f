"""A script's findings in `check`, `match` and the editor."""

import json

import pytest

from agentls.cli.inspector import Inspector, Task
from agentls.cli.targets import find_targets
from agentls.workspace.loader import Loader
from tests.cli.project import Project
from tests.hooks.samples import command_hook, findings, script_hook
from tests.lsp.editor import Editor
from tests.markup import completed, completions, hovered

GUARD = "if grep -q shred; then\n  echo Blocked >&2\n  exit 1\nfi\n"
SCRIPT, SETTINGS = "hooks/a.sh", ".claude/settings.json"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    for name, text in (command_hook(f'bash "$CLAUDE_PROJECT_DIR"/{SCRIPT}') | {SCRIPT: GUARD}).items():
        project.write(name, text)
    return project


def places(project, *arguments, **options):
    report = json.loads(project.run("check", "--format", "json", *arguments, **options).stdout)
    return [(each["path"], each["line"], each["code"]) for each in report["diagnostics"]]


@pytest.mark.parametrize("paths", [(), (SETTINGS,), (SCRIPT,), (SETTINGS, SCRIPT), ("hooks",)])
def test_check_reports_a_script_once_however_it_is_reached(project, paths):
    assert places(project, *paths) == [(SCRIPT, 3, "ineffective-block")]


def test_a_script_that_no_hook_runs_is_not_checked(project):
    project.write("hooks/b.sh", GUARD)
    assert places(project, "hooks/b.sh") == []


def test_a_script_outside_the_project_is_not_read(project):
    project.write(SETTINGS, command_hook("bash ../a.sh")[SETTINGS])
    project.write("../a.sh", GUARD)
    assert places(project) == []


def test_the_fix_is_unsafe_and_changes_only_the_exit_code(project):
    project.run("check", "--fix")
    assert project.read(SCRIPT) == GUARD
    assert project.run("check", "--fix", "--unsafe-fixes").returncode == 0
    assert project.read(SCRIPT) == GUARD.replace("exit 1", "exit 2")


def test_a_baseline_accepts_it_after_its_line_has_moved(project):
    project.run("check", "--write-baseline")
    project.write(SCRIPT, f"# Guards the shell.\n{GUARD}")
    assert places(project) == []


def test_the_configuration_applies(project):
    project.write("agentls.toml", 'exclude = ["hooks/"]\n')
    assert places(project) == []


def test_a_comment_silences_it():
    assert (
        findings(script_hook(".sh", GUARD.replace("exit 1", "exit 1 # agentls: ignore[ineffective-block]")))
        == []
    )
    script = "// agentls: ignore[ineffective-block]\nif (a) { console.error('Denied'); process.exit(%d) }\n"
    assert findings(script_hook(".js", script % 1)) == []
    assert [each.code for _, _, each in findings(script_hook(".js", script % 2))] == ["unused-suppression"]


def test_a_report_hides_a_credential_in_the_script(project):
    project.write(SCRIPT, "curl -H 'Authorization: Bearer abcdef123456789' -d \"$CLAUDE_TOOL_INPUT\" a\n")
    report = project.run("check").stdout
    assert "CLAUDE_TOOL_INPUT" in report
    assert "abcdef123456789" not in report


def test_a_finding_leads_to_each_hook_for_which_it_holds():
    files = script_hook(".sh", GUARD) | script_hook(".sh", GUARD, "codex")
    [(_, _, finding)] = findings(files)
    assert finding.host_names == ("claude", "codex")
    hooks = zip(finding.related, (files[SETTINGS], files[".codex/hooks.json"]), strict=True)
    assert [text[slice(*place.span)] for place, text in hooks] == [SCRIPT, SCRIPT]


def test_match_says_that_a_hook_fires_in_vain(project):
    [hook] = json.loads(project.run("match", "Bash(shred a)", "--format", "json").stdout)["hooks"]
    assert hook["fires"]
    assert hook["no_effect"].startswith("In a.sh, line 3: Exit code 1")
    assert "does not work as meant" in project.run("match", "Bash(shred a)").stdout
    project.write(SCRIPT, GUARD.replace("exit 1", "exit 2"))
    assert "does not work" not in project.run("match", "Bash(shred a)").stdout


def test_hover_on_an_event_shows_its_input_and_output_that_works():
    text = hovered(f'{SETTINGS}\n{{"hooks": {{"PreTool‸Use": []}}}}')
    assert "`tool_input`" in text
    assert '{"hookEventName": "PreToolUse", "permissionDecision": "deny"' in text


def offered(command, event="PreToolUse", **fields):
    return completions(
        f"{SETTINGS}\n" + command_hook(command, event=event, **fields)[SETTINGS].replace("\\u2038", "‸")
    )


def test_completion_after_jq():
    assert {"tool_name", "tool_input.command", "cwd"} <= offered("jq -r '.‸").keys()
    assert offered("jq -r .tool_input.‸", matcher="Write").keys() == {"file_path", "content"}
    assert "prompt" in offered("jq '.cwd, .pro‸'", "UserPromptSubmit")
    assert "cwd" not in offered("jq . a | cat .‸")


@pytest.mark.parametrize(
    ("path", "event"),
    [
        (SETTINGS, "PreToolUse"),
        (SETTINGS, "UserPromptSubmit"),
        (".codex/hooks.json", "PreToolUse"),
        (".gemini/settings.json", "BeforeTool"),
        (".qwen/settings.json", "PreToolUse"),
        (".github/hooks/a.json", "preToolUse"),
    ],
)
def test_the_guard_snippet_has_no_fault(path, event):
    text = completed(f'{path}\n{{"hooks": {{"{event}": [‸]}}}}', "guard")
    assert "exit 2" in text
    assert findings({path: text}) == []


def test_the_server_follows_edits_to_the_script_and_to_its_hook(tmp_path):
    files = script_hook(".sh", GUARD)
    with Editor(tmp_path, files) as editor:
        editor.show(SCRIPT)
        [diagnostic] = editor.shows(SCRIPT, "ineffective-block")
        assert editor.places(each["location"] for each in diagnostic["relatedInformation"]) == [
            (SETTINGS, SCRIPT)
        ]
        actions = editor.on(
            "codeAction", SCRIPT, range=diagnostic["range"], context={"diagnostics": [diagnostic]}
        )
        assert editor.edited(actions[0]["edit"])[0] == {SCRIPT: GUARD.replace("exit 1", "exit 2")}
        editor.show(SETTINGS, files[SETTINGS].replace("PreToolUse", "Notification"))
        editor.shows(SCRIPT)
        editor.show(SETTINGS, files[SETTINGS])
        editor.shows(SCRIPT, "ineffective-block")
        editor.show(SCRIPT, GUARD.replace("exit 1", "exit 2"))
        editor.shows(SCRIPT)


def test_a_failure_of_agentls_in_a_script_is_reported(project, monkeypatch):
    monkeypatch.setattr("agentls.project.checks.hook_scripts.check_script", lambda script, runs: 1 / 0)
    [target] = find_targets([str(project.root / SCRIPT)], loader := Loader())
    [finding] = Inspector(loader, [], Task()).inspect(target).findings
    assert "ZeroDivisionError" in finding.message


COMMENT = "agentls: ignore[ineffective-block]"


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        (".sh", f'echo "Add # {COMMENT} here" >> log\ncat >> log <<E\n# {COMMENT}\nE\n', None),
        (".py", f'é = "a # {COMMENT} b"\nb = """\n# {COMMENT}\n"""\n', None),
        (".js", f"const a = `\n// {COMMENT}\n`\n/* a // {COMMENT} */\n", None),
        (".sh", f"true \\\n# {COMMENT}\nfalse\n", "true \\\n\nfalse\n"),
        (".sh", f"true é # {COMMENT}\n", "true é\n"),
        (".py", f"é = 1  # {COMMENT}  # noqa\r\n", "é = 1  # noqa\r\n"),
        (".ts", f"// {COMMENT}\nconst a: number = 1\n", "const a: number = 1\n"),
    ],
)
def test_fix_removes_only_a_real_comment_and_only_its_own(tmp_path, suffix, before, after):
    project = Project(tmp_path)
    for name, text in script_hook(suffix, before).items():
        project.write(name, text)
    project.check("--fix")
    assert project.read(f"hooks/a{suffix}") == (after or before)


def test_a_list_in_powershell_is_no_script():
    handler = {"type": "command", "powershell": "@('a/b','a/c') | ForEach-Object { mkdir $_ }; ./gone.ps1"}
    files = {".github/hooks/a.json": json.dumps({"version": 1, "hooks": {"sessionStart": [handler]}})}
    assert [token for _, token, _ in findings(files)] == ["./gone.ps1"]
