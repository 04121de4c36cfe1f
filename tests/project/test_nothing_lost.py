"""A true finding is only information where nothing meant is lost. Each case has its loud twin."""

import json

import pytest

from agentls.cli.main import main
from agentls.workspace.loader import Loader
from tests.markup import checked, project

AGENT = ".claude/agents/a.md\n---\nname: a\ndescription: Reviews\n{}---\n{}Review.\n"
SKILL = "{}/SKILL.md\n---\nname: a\ndescription: Reviews\n{}---\nReview.\n"
COMMAND = ".claude/commands/kit/a.md\n"
PLUGIN = '.claude-plugin/plugin.json\n{"name": "kit"}'
SERVERS = json.dumps({"mcpServers": {"db": {"command": "db"}}})
POLICY = '.gemini/policies/a.toml\n[[rule]]\ntoolName = "glob"\ndecision = "deny"\npriority = 1\n'


def skill(keys="", folder=".claude/skills/a"):
    return SKILL.format(folder, keys)


def rules(name="settings", **lists):
    return f".claude/{name}.json\n{json.dumps({'permissions': lists})}"


def findings(*files):
    with project("\n=== ".join(files)) as (_, file):
        return checked(file).findings


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ([skill("tools: Read, Write, Bash\n")], [skill("tools: Read, Write, Bash(git *)\n")]),
        ([skill("tools: [svelte, cursor]\n")], [skill("tools: [svelte, Read]\n")]),
        (
            [skill(folder="skills/a"), "commands/a.md\nFollow skills/a/SKILL.md.", PLUGIN],
            [skill(folder="skills/a"), "commands/a.md\nUse the skill a.", PLUGIN],
        ),
        ([skill("user-invokable: true\n")], [skill("user-invokable: false\n")]),
        ([AGENT.format("color: red\ncolor: blue\n", "")], [AGENT.format("model: opus\nmodel: haiku\n", "")]),
        (
            [AGENT.format("", "name: a\ncolor: teal\n---\n")],
            [AGENT.format("", "name: a\ntools: Read\n---\n")],
        ),
        ([rules(deny=["Write(.env)", "Read(.env)"])], [rules(deny=["Write(.env)", "Read(.key)"])]),
        (
            [rules("settings.local", allow=["Bash(curl *)"]), rules(deny=["Bash(curl *)"])],
            [rules(allow=["Bash(curl *)"], deny=["Bash(curl *)"])],
        ),
        (
            [f".claude/settings.json\n{SERVERS}", f".mcp.json\n{SERVERS}"],
            [f".claude/settings.json\n{SERVERS}", f".mcp.json\n{SERVERS.replace('db', 'web')}"],
        ),
        ([rules(allow=["Write(a/**)", "Edit(*)"])], [rules(allow=["Write(a/**)", "Edit(b/**)"])]),
        ([rules(deny=["Write(a/**)", "Edit"])], [rules(deny=["Write(a/**)", "NotebookEdit"])]),
        ([rules(allow=["Bash(cd * && make)", "Bash"])], [rules(allow=["Bash(cd * && make)", "Bash(ls)"])]),
        (
            [skill() + "See [more](built/a.md).\n", ".claude/skills/a/.gitignore\nbuilt/\n"],
            [skill() + "See [more](built/a.md).\n", ".gitignore\nbuilt/\n"],
        ),
        ([rules(allow=["Bash(cat a.log | tail -2)"])], [rules(allow=["Bash(cd * && make)"])]),
        (
            [f"{COMMAND}Load the `kit:a` skill.", skill().replace("name: a", "name: kit:a")],
            [f"{COMMAND}Plan the work.", skill().replace("name: a", "name: kit:a")],
        ),
        ([".claude/skills/a.md\n# Skills that we use\n"], [".claude/skills/a.md\n# Review Skill\n"]),
        ([POLICY, ".zshrc\n"], [POLICY]),
        (["CLAUDE.md\nSee @notes.md\n", "notes.md.example\nNotes.\n"], ["CLAUDE.md\nSee @notes.md\n"]),
    ],
)
def test_a_finding_is_loud_only_where_something_is_lost(quiet, loud):
    [note], [fault] = findings(*quiet), findings(*loud)
    assert note.code == fault.code
    assert note.severity == "information" != fault.severity


@pytest.mark.parametrize(("command", "count"), [("yarn", 0), ("crontab -r", 0), ("yarn add", 1), ("rm", 1)])
def test_a_command_that_is_whole_without_arguments_may_be_denied_exactly(command, count):
    assert len(findings(rules(deny=[f"Bash({command})"]))) == count


@pytest.mark.parametrize(
    ("command", "count"), [("rm -rf /*", 0), ("rm -rf *", 0), ("rm -rf *.db", 1), ("git *", 1)]
)
def test_a_star_may_be_part_of_the_command_that_is_denied(command, count):
    assert len(findings(rules(deny=[f"Bash({command}:*)"]))) == count


@pytest.mark.parametrize(("command", "count"), [("grep -r * src", 0), ("git * main", 1)])
def test_an_early_wildcard_matters_only_for_a_program_that_can_do_harm(command, count):
    assert len(findings(rules(allow=[f"Bash({command})"]))) == count


@pytest.mark.parametrize(("command", "count"), [("git checkout .*", 0), ("git push .*", 1)])
def test_a_dot_before_the_wildcard_may_be_the_current_folder(command, count):
    assert len(findings(rules(deny=[f"Bash({command})"]))) == count


@pytest.mark.parametrize(("program", "advice"), [("bash", []), ("db", ["Write `${DB_URL}`."])])
def test_a_shell_behind_a_launcher_fills_in_variables(program, advice):
    server = {"command": "direnv", "args": ["exec", ".", program, "-c", "serve $DB_URL"]}
    found = findings(f".mcp.json\n{json.dumps({'mcpServers': {'db': server}})}")
    assert [each.advice for each in found] == advice


def test_a_path_from_the_root_is_told_where_the_host_starts():
    config = '.codex/config.toml\n[agents.a]\ndescription = "d"\nconfig_file = ".codex/roles/a.toml"\n'
    [finding] = findings(config, ".codex/roles/a.toml\n")
    assert finding.message.startswith("This path starts at the folder of this file")
    assert finding.advice == "Did you mean `roles/a.toml`?"


def test_a_hook_that_rewrites_a_call_is_not_advised_to_deny_it():
    handler = {"type": "command", "command": """echo '{"updatedInput": {"command": "ls"}}'"""}
    [finding] = findings(
        f".claude/settings.json\n{json.dumps({'hooks': {'PreToolUse': [{'hooks': [handler]}]}})}"
    )
    assert "only inside `hookSpecificOutput`" in finding.message
    assert "deny" not in finding.message


@pytest.mark.parametrize(("description", "count"), [("Agents for Antigravity CLI", 0), ("Agents", 1)])
def test_a_plugin_that_is_said_to_be_for_antigravity_is_not_copilots(tmp_path, description, count):
    (tmp_path / "agents").mkdir()
    (tmp_path / "plugin.json").write_text(json.dumps({"name": "kit", "description": description}), "utf-8")
    assert len(Loader().detector.placements(str(tmp_path / "plugin.json"), lambda: "")) == count


def test_a_name_in_frontmatter_that_the_host_does_not_see_clashes_with_nothing():
    other = skill(folder=".claude/skills/b")
    assert [each.code for each in findings(skill(), other)] == ["duplicate-name"]
    assert findings(skill(), other.replace("---", "<!-- Note -->\n---", 1)) == []


def test_advice_on_an_import_names_both_of_its_faults():
    [finding] = findings("sub/CLAUDE.md\nSee (@AGENTS.md) too.\n", "AGENTS.md\nBe brief.\n", ".git/HEAD\n")
    assert "`@../AGENTS.md`" in finding.advice
    assert "Put a space" in finding.advice


@pytest.mark.parametrize(("target", "status"), [("/Users/no-such-user/a.md", 0), ("gone.md", 1)])
def test_an_agent_that_links_into_another_persons_home_fails_no_run(tmp_path, target, status):
    (tmp_path / ".claude/agents").mkdir(parents=True)
    (tmp_path / ".claude/agents/a.md").symlink_to(target)
    assert main(["check", str(tmp_path)]) == status


def test_advice_for_a_rule_leaves_no_second_fault():
    [finding] = findings(rules(deny=["Write(/etc/**)"]))
    assert finding.advice == "Write `Edit(//etc/**)`."


def test_a_missing_key_inside_frontmatter_is_named_with_its_parent():
    keys = "description: Reviews\nmcp-servers:\n  db:\n    type: local\n    command: db\n    args: []\n"
    [finding] = findings(f".github/agents/a.agent.md\n---\n{keys}---\nGo.\n")
    assert finding.message.startswith("`tools` is missing under `db`")


def test_a_codex_rule_without_a_decision_is_not_mended_unasked():
    [finding] = findings('.codex/rules/a.rules\nprefix_rule(pattern = ["rm -rf"])\n')
    assert finding.advice.endswith("the rule will then allow the command.")
    assert [fix.editor_only for fix in finding.fixes] == [True]


@pytest.mark.parametrize(
    ("path", "hosts"),
    [
        ("copilot-cli/skills/a/SKILL.md", [["copilot"]]),
        ("kit/skills/a/SKILL.md", []),
        ("docs/agents/a.md", []),
        (".other/agent/agents/a.md", []),
        (".gemini/skills/agents/a.md", []),
        ("kit/agents/a.md", [["claude"], ["claude"]]),
        (".opencode/instructions/a.instructions.md", []),
        ("kit/instructions/a.instructions.md", [["copilot"]]),
    ],
)
def test_the_folder_around_a_loose_file_says_whom_it_is_for(tmp_path, capsys, path, hosts):
    keys = "name: _a\ndescription: Reviews\n" + (
        "" if "skills" in path else "maxTurns: x\nexcludeAgents: a\n"
    )
    files = {path: f"---\n{keys}---\nReview.\n", "CLAUDE.md": "Be brief.\n", ".git/HEAD": ""}
    for each, text in files.items():
        (tmp_path / each).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / each).write_bytes(text.encode())
    main(["check", "--format", "json", str(tmp_path)])
    found = json.loads(capsys.readouterr().out)["diagnostics"]
    assert [each["hosts"] for each in found if each["severity"] != "information"] == hosts
