import json

import pytest

from tests.cli.project import AGENT, ERROR, WARNING, Project, agent

BASELINE = "agentls-baseline.json"
OTHER = ".claude/agents/b.md"


@pytest.fixture(autouse=True)
def accepted(project):
    project.write(AGENT, agent(ERROR, WARNING))
    assert project.check("--write-baseline").returncode == 0


def test_the_format(project):
    fingerprints = {"type-mismatch maxTurns: many": 1, "unknown-key flavour": 1}
    assert json.loads(project.read(BASELINE)) == {"version": 1, "files": {AGENT: fingerprints}}


def test_known_findings_survive_moved_lines_from_any_folder(project):
    project.write(AGENT, agent(WARNING, "model: opus", "", ERROR).replace("\n", "\r\n"))
    done = project.check("--strict", "agents/a.md", cwd=".claude")
    assert (done.returncode, "accepts 2 known findings" in done.stdout) == (0, True)
    assert project.check("--no-baseline").returncode == 1


def test_a_file_is_known_by_any_path_to_it(project):
    project.write("agents/b.md", agent(ERROR, name="b"))
    project.link(OTHER, "../../agents/b.md")
    project.check("--write-baseline")
    assert project.found("code", arguments=["agents/b.md"]) == project.found("code", arguments=[OTHER]) == []


def test_each_named_repository_has_its_own(project):
    other, both = Project(project.root.parent / "other"), [".", "../other"]
    other.write(AGENT, agent(ERROR))
    assert project.found("path", arguments=both) == [str(other.root / AGENT)]
    project.check("--write-baseline", *both)
    assert (
        list(json.loads(other.read(BASELINE))["files"])
        == list(json.loads(project.read(BASELINE))["files"])
        == [AGENT]
    )
    assert project.found("path", arguments=both) == other.found("path") == []


def test_a_folder_keeps_its_own_when_another_is_named_too(project):
    for package in "a", "b":
        project.write(f"{package}/{AGENT}", agent(ERROR))
    (project.root / BASELINE).unlink()
    project.check("--write-baseline", "--baseline", f"a/{BASELINE}", "a")
    assert project.found("path", arguments=["a", "b"]) == [f"b/{AGENT}"]


def test_new_findings_fail(project):
    project.write(AGENT, agent(ERROR, WARNING, "permissionMode: many"))
    project.write(OTHER, agent(ERROR, name="b"))
    assert project.found("path", "line") == [(AGENT, 6), (OTHER, 4)]


def test_one_more_of_a_known_finding_fails(project):
    project.write(AGENT, agent("tools: Reed"))
    project.check("--write-baseline")
    project.write(AGENT, agent("tools: Reed, Reed"))
    assert project.found("column") == [14]


def test_renewing_part_keeps_the_rest_and_forgets_what_is_gone(project):
    project.write(OTHER, agent(ERROR, name="b"))
    project.check("--write-baseline", OTHER)
    assert list(json.loads(project.read(BASELINE))["files"]) == [AGENT, OTHER]
    project.write(AGENT, agent())
    (project.root / OTHER).unlink()
    assert "2 in the baseline no longer found" in project.check().stdout
    project.check("--write-baseline")
    assert json.loads(project.read(BASELINE))["files"] == {}


@pytest.mark.parametrize(
    ("text", "reason"),
    [('{"version": 2}', "only version 1"), ("{\n<<<<<<< ours", "line 2"), ("[]", "not a baseline")],
)
def test_a_faulty_baseline_is_neither_used_nor_overwritten(project, text, reason):
    project.write("known.json", text)
    done = project.check("--baseline", "known.json", "--write-baseline")
    assert (done.returncode, reason in done.stderr, project.read("known.json")) == (2, True, text)


def test_a_baseline_holds_nothing_from_an_ignored_file(project):
    project.write(".gitignore", "*.local.json")
    project.write(".claude/settings.local.json", '{"permissions": {"deny": ["bash(private)"]}}')
    project.write(".claude/agents/a.md", agent("maxTurns: many"))
    assert project.check("--write-baseline").returncode == 1
    assert [*json.loads(project.read("agentls-baseline.json"))["files"]] == [".claude/agents/a.md"]


def test_a_released_baseline_with_a_credential_still_accepts_and_is_cleaned_on_writing(project):
    project.write(".claude/settings.json", '{"permissions": {"deny": ["deploy --token zq7Xk"]}}')
    project.write(".claude/agents/a.md", agent())
    # As commit a1a5161 wrote it.
    released = {".claude/settings.json": {"dead-rule permissions.deny: deploy --token zq7Xk": 1}}
    project.write("agentls-baseline.json", json.dumps({"version": 1, "files": released}))
    assert project.check().returncode == 0
    project.check("--write-baseline", ".claude/agents")
    assert "zq7Xk" not in project.read("agentls-baseline.json")
    assert project.check().returncode == 0


def test_a_new_error_shows_among_many_accepted_ones(project):
    rules = [f"bash(task{number})" for number in range(700)]
    project.write(".claude/settings.json", json.dumps({"permissions": {"deny": rules}}))
    assert project.check("--write-baseline").returncode == 0
    project.write(".claude/settings.json", json.dumps({"permissions": {"deny": [*rules, "read(x)"]}}))
    assert project.found("code") == ["unknown-tool"]


def test_no_baseline_accepts_that_findings_were_left_out(project):
    project.write(".claude/settings.json", json.dumps({"permissions": {"deny": ["bash"] * 5100}}))
    project.check("--write-baseline")
    assert project.found("code", "severity") == [("over-limit", "error")]
