"""The files around a warning can show that nothing meant is lost. Each case has its loud twin."""

import json

import pytest

from tests.markup import checked, project

SKILL = ".claude/skills/a/SKILL.md\n---\nname: a\ndescription: Reviews\n---\n"
DEAD_LINK = SKILL + "See [more](more.md).\n"
SHARED_SKILL = SKILL.replace(".claude", ".agents")
DISPLAY = ".agents/skills/a/agents/openai.yml\ninterface:\n  display_name: Review\n"
COMMAND = 'prompt = "Plan $ARGUMENTS"\n'
HINT = ".claude/commands/a.md\n---\nargument-hint: [file]\n---\nReview.\n"
COPILOT = ".github/copilot-instructions.md\nBe brief.\n"
BYPASS = '.claude/settings.json\n{"permissions": {"defaultMode": "bypassPermissions"}}'
OWN_FOLDER = "Run ${CLAUDE_SKILL_DIR}/a.sh\n"


def agent(name, line):
    return f".claude/agents/{name}.md\n---\nname: {name}\ndescription: Reviews\n{line}\n---\nReview.\n"


def lock(name, source="github"):
    return "skills-lock.json\n" + json.dumps({"skills": {name: {"sourceType": source}}})


def manifest(path):
    return ".gemini/kit-manifest.json\n" + json.dumps({"files": {path: "0a1b"}})


def findings(*files):
    with project("\n=== ".join(files)) as (_, file):
        return checked(file).findings


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ([DEAD_LINK, lock("a")], [DEAD_LINK, lock("b")]),
        ([DISPLAY, SHARED_SKILL, lock("a")], [DISPLAY, SHARED_SKILL]),
        ([SHARED_SKILL + "Do $ARGUMENTS\n"], [SHARED_SKILL + "Do $ARGUMENTS\n", "QWEN.md\nBe brief.\n"]),
        ([DEAD_LINK, lock("a")], [DEAD_LINK, lock("a", "local")]),
        (
            [f".gemini/commands/speckit.plan.toml\n{COMMAND}", ".specify/a\n"],
            [f".gemini/commands/speckit.plan.toml\n{COMMAND}"],
        ),
        (
            [f".gemini/commands/opsx/plan.toml\n{COMMAND}", "openspec/a\n"],
            [f".gemini/commands/opsxplan.toml\n{COMMAND}", "openspec/a\n"],
        ),
        (
            [f".gemini/commands/plan.toml\n{COMMAND}", manifest("commands/plan.toml")],
            [f".gemini/commands/plan.toml\n{COMMAND}", manifest("commands/ship.toml")],
        ),
        ([agent("a", "vibe: calm"), agent("b", "vibe: bold")], [agent("a", "vibe: calm"), agent("b", "")]),
        (
            [agent("a", "desk:\n  floor: 1"), agent("b", "desk:\n  floor: 2")],
            [agent("a", "desk:\n  floor: 1"), agent("b", "desk:\n  floor: 1")],
        ),
        (
            [agent("a", "rank: 1"), agent("b", "rank: 2")],
            [agent("a", "timeout: 1"), agent("b", "timeout: 2")],
        ),
        (
            [agent("a", "rank: 1"), agent("b", "rank: 2")],
            [agent("a", "efort: low"), agent("b", "efort: max")],
        ),
        ([HINT, COPILOT], [HINT, ".github/copilot/settings.json\n{}"]),
        ([BYPASS, ".zshrc\n"], [BYPASS]),
        (
            [SKILL + OWN_FOLDER, "opencode.json\n{}"],
            [SKILL.replace(".claude", ".opencode") + OWN_FOLDER],
        ),
    ],
)
def test_an_excuse_needs_its_evidence(quiet, loud):
    [excused], [warning] = findings(*quiet), findings(*loud)
    assert (excused.severity, warning.severity) == ("information", "warning")
    assert excused.excuse and excused.message.endswith(excused.excuse)


def test_a_text_among_rules_is_a_note_only_beside_one_that_loads():
    note, rule = ".cursor/rules/a.md\nBe brief.\n", "---\nalwaysApply: true\n---\nBe brief.\n"
    beside = f".cursor/rules/b.mdc\n{rule}"
    assert {each.severity for each in findings(note, beside)} == {"information"}
    assert {each.severity for each in findings(note)} == {"warning"}
    assert [each.severity for each in findings(f".cursor/rules/a.md\n{rule}", beside)] == ["warning"]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (agent("bmad-a", "allowed-tools: Read"), "error"),
        (agent("bmad-a", "tools: Bash(git *)"), "warning"),
        (agent("bmad-a", "readOnly: true").replace(".claude", ".cursor"), "warning"),
        (".cursor/skills/bmad-a/SKILL.md\nReview.\n", "warning"),
    ],
)
def test_an_installer_excuses_no_lost_file_or_limit(file, expected):
    assert [each.severity for each in findings(file, "_bmad/a\n")] == [expected]
