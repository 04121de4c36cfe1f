import pytest

from tests.markup import analysed, document

AGENT = "---\nname: a\ndescription: Reviews\n---\nReview.\n"


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        (".claude/setting.json", ".claude/settings.json"),
        (".claude/settings-local.json", ".claude/settings.local.json"),
        (".claude/settings.json.txt", ".claude/settings.json"),
        (".claude/agnets/a.md", ".claude/agents/a.md"),
        ("app/.claude/comands/git/a.md", ".claude/commands/git/a.md"),
        (".claude/skils/a/SKILL.md", ".claude/skills/a/SKILL.md"),
        (".Claude/agents/a.md", ".claude/agents/a.md"),
        (".cluade/agents/a.md", ".claude/agents/a.md"),
        (".claude/agents/a.md.txt", ".claude/agents/a.md"),
        (".gemini/agent/a.md", ".gemini/agents/a.md"),
        (".gemini/agents/a.MD", ".gemini/agents/a.md"),
        (".github/Agents/a.agent.md", ".github/agents/a.agent.md"),
        (".codex/hook.json", ".codex/hooks.json"),
        (".claude-plugin/skills/a/SKILL.md", "skills/a/SKILL.md"),
        (".claude-plugin/plugins.json", ".claude-plugin/plugin.json"),
        (".claude_plugin/plugin.json", ".claude-plugin/plugin.json"),
    ],
)
def test_one_slip_in_a_path(path, meant):
    text = "{}" if ".json" in path else AGENT
    found = next(each for each in analysed(f"{path}\n{text}").findings if each.code == "misplaced-file")
    assert found.severity == "warning"
    assert f"Did you mean `{meant}`?" in found.message
    assert ("ignores case" in found.message) == (path.lower() == meant.lower())


@pytest.mark.parametrize(
    "source",
    [
        ".claude/roles/a.md\n",
        ".claude/_agents/a.md\n",
        ".claude/agents2/a.md\n",
        ".claude/agents/a.md.bak\n",
        ".claude/agents/notes.txt\n",
        ".claude/agnets/README.md\n",
        ".claude/settings.example.json\n",
        ".claude/setting.json\n=== .claude/settings.json\n",
        ".claudex/agents/a.md\n",
        ".coder/hooks.json\n",
        ".zcode-plugin/plugin.json\n",
        ".agent/skills/a/SKILL.md\n",
        ".github/workflows/a.md\n",
        "docs/agnets/a.md\n",
    ],
)
def test_files_of_peoples_own_are_left_alone(source):
    with document(source.replace("\n", "\n" + AGENT, 1)) as loaded:
        assert loaded is None
