"""Severity follows the consequence, in every host."""

import json
import sys

import pytest

from tests.markup import checked, project

AGENT = "---\nname: one\ndescription: Reviews code\n{}\n---\nReview the whole diff.\n"
CLAUDE, QWEN, COPILOT = ".claude/agents/one.md", ".qwen/agents/one.md", ".github/agents/one.agent.md"
SKILL = ".claude/skills/one/SKILL.md"


def findings(path, text):
    with project(f"{path}\n{text}") as (_, file):
        return checked(file).findings


@pytest.mark.parametrize(
    ("path", "keys", "severities"),
    [
        (CLAUDE, "tools: MultiEdit, LS", ["error", "warning"]),
        (CLAUDE, "tools: magic, docker", ["error", "warning"]),
        (CLAUDE, "tools: Read, Edit, MultiEdit, Glob, LS, TodoWrite", ["information"] * 3),
        (CLAUDE, "tools: Read, MultiEdit", ["warning"]),
        (CLAUDE, "color: magenta", ["warning"]),
        (CLAUDE, "version: 1\ntags: [a]\n_todo: more\nmode: subagent", ["information"] * 4),
        (CLAUDE, "triggers: [review]", ["warning"]),
        (CLAUDE, "phases: [a]\nrisk: low\ninputs: [b]\noutputs: [c]", ["information"] * 4),
        (
            CLAUDE,
            "phases: [a]\nrisk: low\ninputs: [b]\noutputs: [c]\nmaxturns: 1",
            ["information"] * 4 + ["error"],
        ),
        (".claude/agents/agent.template.md", "hooks: [a hook]", ["information"]),
        (".claude/agents/template-writer.md", "hooks: [a hook]", ["error"]),
        (".opencode/agents/template.md", "color: a colour", ["error"]),
        (CLAUDE, "tools: Read\nallowed-tools: Read", ["information"]),
        (".claude/rules/one.md", "paths: .claude/**\napplyTo: .claude/**", ["information"] * 3),
        (".claude/commands/one.md", "agent: ask", ["information"] * 2),
        (".claude/rules/one.md", "applyTo: '**/*'", ["information"] * 3),
        (".claude/rules/one.md", "applyTo: src/**", ["information", "information", "error", "information"]),
        (CLAUDE, "allowed-tools: Read", ["error"]),
        (CLAUDE, "allowed-tools: []", ["information", "error"]),
        (CLAUDE, "readonly: false", ["information"]),
        (CLAUDE, "readonly: true", ["warning"]),
        (QWEN, "color: Automatic Color", ["information"]),
        (QWEN, "color: magenta", ["warning"]),
        (QWEN, "tools: [read_file, read_many_files]", ["information"]),
        (QWEN, "tools: [glob, read_many_files]", ["error"]),
        (COPILOT, "mode: agent\nhidden: true", ["information"] * 2),
        (".gemini/agents/one.md", "version: 1", ["error"]),
        (".opencode/commands/one.md", "argument-hint: <file>", ["information"]),
        (
            ".opencode/agents/one.md",
            "tools: {Read: true, Bash: false}",
            ["information", "information", "error"],
        ),
        (".claude/skills/archive/one/SKILL.md", "", ["information"]),
        (".claude/skills/web/one/SKILL.md", "tools: Read", ["error", "information"]),
    ],
)
def test_frontmatter(path, keys, severities):
    assert [each.severity for each in findings(path, AGENT.format(keys))] == severities


@pytest.mark.parametrize("path", [".mcp.json", ".qwen/settings.json", ".gemini/settings.json"])
def test_a_note_in_a_server_is_harmless(path):
    text = json.dumps({"mcpServers": {"docs": {"command": "docs", "_note": "Ask the team"}}})
    assert {each.severity for each in findings(path, text)} <= {"information"}


@pytest.mark.parametrize("path", [".claude/settings.json", ".qwen/settings.json"])
@pytest.mark.parametrize(("action", "severity"), [("allow", "warning"), ("ask", "error"), ("deny", "error")])
def test_a_dead_approval_costs_less_than_a_dead_limit(path, action, severity):
    [finding] = findings(path, json.dumps({"permissions": {action: ["Bash(make *"]}}))
    assert finding.severity == severity


@pytest.mark.parametrize(
    ("link", "count"),
    [
        ("NNN-title.md", 0),
        ("../stage-YYY/a.md", 0),
        ("docs/YYYY-MM-DD.md", 0),
        ("./feature-name.md", 0),
        ("forms.md", 1),
    ],
)
def test_a_sample_link_need_not_lead_anywhere(link, count):
    assert len(findings(SKILL, AGENT.format("") + f"See [Title]({link}).\n")) == count


@pytest.mark.parametrize(("name", "severity"), [("'OPSX: Apply'", "information"), ("ship", "warning")])
def test_a_command_is_called_by_its_whole_path(name, severity):
    [finding] = findings(".claude/commands/opsx/apply.md", f"---\nname: {name}\n---\nApply.\n")
    assert (finding.severity, "`opsx:apply`" in finding.message) == (severity, True)


@pytest.mark.parametrize(
    ("body", "severity"), [("Use the `one` skill.", "information"), ("Ship it.", "warning")]
)
def test_a_command_that_points_to_its_skill_loses_nothing(body, severity):
    [finding] = findings(".claude/commands/one.md", f"{body}\n=== {SKILL}\n{AGENT.format('')}")
    assert (finding.code, finding.severity) == ("duplicate-name", severity)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_in_a_linked_skill_counts_from_where_it_was_written():
    skill = AGENT.format("") + "See [the rules](../../rules/style.md).\n"
    with project(f"shared/skills/one/SKILL.md\n{skill}=== shared/rules/style.md\n=== .claude/x\n") as (
        root,
        _,
    ):
        (root / ".claude/skills").symlink_to(root / "shared/skills")
        assert checked(root / SKILL).findings == []


@pytest.mark.parametrize(("present", "severity"), [((), "information"), (("README.md",), "error")])
def test_a_script_may_lie_in_a_submodule_that_is_not_checked_out(present, severity):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": "bash tools/bin/audit.sh"}]}]}
    with project(f".claude/settings.json\n{json.dumps({'hooks': hooks})}\n=== .gitmodules\n") as (root, file):
        (root / "tools").mkdir()
        for name in present:
            (root / "tools" / name).touch()
        assert [each.severity for each in checked(file).findings] == [severity]
