"""A file that several hosts read, or that several paths lead to."""

import pytest

from tests.cli.project import ERROR, Project, agent

SHARED = ".agents/skills/s/SKILL.md"


def skill(line):
    return f"---\nname: s\ndescription: Reviews\n{line}\n---\nReview.\n"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def linked(project):
    project.write(SHARED, skill("allowed-tool: Read"))
    project.link(".claude/skills/s", "../../.agents/skills/s")
    return project


@pytest.mark.parametrize("path", [SHARED, ".agents", ".claude/skills/s/SKILL.md"])
def test_a_linked_skill_gets_claude_codes_findings_by_any_path(linked, path):
    assert linked.found("code", "severity", arguments=[path]) == [("unknown-key", "warning")]


def test_a_suppression_for_the_host_behind_a_link_stays(linked):
    linked.write(SHARED, text := skill("allowed-tools: Reed # agentls: ignore[unknown-tool]"))
    linked.check("--fix", SHARED)
    assert linked.read(SHARED) == text


def test_a_named_file_is_checked_if_a_hosts_folder_leads_to_it(project):
    project.write("team/a.md", agent(ERROR))
    project.link(".claude/agents", "../team")
    assert project.found("code", arguments=["team/a.md"]) == ["type-mismatch"]


def test_diffs_and_annotations_name_the_path_that_git_tracks(linked):
    assert linked.check("--diff", "--unsafe-fixes").stdout.startswith(f"--- {SHARED}\n")
    assert f"file={SHARED}," in linked.check("--format", "github").stdout


def test_a_fix_for_one_host_does_not_break_the_file_for_another(project):
    project.write(".claude-plugin/plugin.json", '{"name": "kit"}')
    project.write("gemini-extension.json", '{"name": "kit", "version": "1.0.0"}')
    project.write("agents/a.md", text := agent("tools: [Read, Grep]"))
    report = project.check("--fix", "--unsafe-fixes").stdout
    assert project.read("agents/a.md") == text
    assert "Gemini CLI" in report
    assert "can be fixed" not in report


def test_a_file_that_a_link_beside_it_leads_to_is_checked(project):
    project.write("servers.json", '{"mcpServers": {"a": {"url": "https://example.com"}}}')
    project.link(".mcp.json", "servers.json")
    assert project.found("code", arguments=["servers.json"]) == ["missing-key"]
