"""A conversion is judged with the rest of both projects, on a real folder."""

import json
import subprocess

import pytest

from agentls.cli.main import main
from agentls.match.answer import answer
from tests.convert.running import hooks, markdown

AGENT = "---\nname: one\ndescription: Reviews\ntools: Read, Bash\n---\nYou review the code.\n"
SKILL = "---\nname: pdf\ndescription: Reads PDFs\n---\nRun scripts/run.sh.\n"
ONE, SETTINGS = ".claude/agents/one.md", ".claude/settings.json"
DENIALS = {"permissions": {"deny": ["Bash(rm *)", "Read(.env)"]}}
SERVER = {"mcpServers": {"db": {"command": "db", "env": {"DB": "hunter2"}}}}


class Shop:
    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(content if isinstance(content, str) else json.dumps(content))

    def convert(self, to, *arguments, out="."):
        paths = [] if arguments and not arguments[-1].startswith("--") else ["."]
        status = main(["convert", "--to", to, "--out", out, *arguments, *paths])
        self.report = "".join(self._capsys.readouterr())
        return status

    def has(self, path):
        return (self.root / path).exists()

    def json(self, path):
        return json.loads((self.root / path).read_text())

    def decisions(self, *calls, agent="build"):
        """Those of opencode, with that agent as the main one."""
        self.write({"../home/.opencode/opencode.json": {"default_agent": agent}})
        return [answer(call, None, "opencode", str(self.root)).ruling.decision for call in calls]


@pytest.fixture
def shop(tmp_path, monkeypatch, capsys):
    subprocess.run(["git", "init", "-q", tmp_path / "shop"], check=True)
    monkeypatch.chdir(tmp_path / "shop")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    return Shop(tmp_path / "shop", capsys)


@pytest.mark.parametrize("path", [".claude", ONE])
def test_an_agent_keeps_the_denials_of_the_settings(shop, path):
    shop.write({ONE: AGENT, SETTINGS: DENIALS})
    assert shop.convert("opencode", path) == 0
    calls = "Bash(rm a)", "Read(.env)", "Read(a/.env)", "Bash(cat .env)", "Bash(make)", "Read(a)"
    assert shop.decisions(*calls, agent="one") == ["deny", "deny", "deny", "deny", "ask", "allow"]


@pytest.mark.parametrize(
    "place", ["opencode.json", "opencode.jsonc", "../home/.config/opencode/opencode.json"]
)
@pytest.mark.parametrize("flags", [[], ["--force"], ["--force", "--allow-loss"]])
def test_the_targets_own_limits_stay(shop, place, flags):
    theirs = {
        "github_delete_repo": "deny",
        "*_drop*": "deny",
        "bash": {"* --force": "deny", "git tag *": "ask"},
    }
    ours = {
        "allow": ["mcp__github", "Bash(git *)", "Bash(make *)"],
        "ask": ["Bash(npm *)"],
        "deny": ["Bash(rm *)"],
    }
    agent = AGENT.replace("Read, Bash", "Bash, mcp__github")
    shop.write({place: {"permission": theirs}, SETTINGS: {"permissions": ours}, ONE: agent})
    assert shop.convert("opencode", *flags) == 0, shop.report
    assert shop.has("opencode.json") != (place == "opencode.jsonc")
    for name in "build", "one":
        denied = (
            "github_delete_repo",
            "github_drop_all",
            "Bash(git push --force)",
            "Bash(npm i --force)",
            "Bash(rm a)",
        )
        assert shop.decisions(*denied, "Bash(git tag a)", agent=name) == ["deny"] * 5 + ["ask"]
    assert shop.convert("opencode", "--check") in (0, 1) and "out of date" not in shop.report


def test_an_action_alone_keeps_its_meaning_when_patterns_join_it(shop):
    shop.write({"opencode.json": {"permission": {"bash": "ask"}}, SETTINGS: DENIALS})
    assert shop.convert("opencode") == 0
    assert shop.decisions("Bash(make)", "Bash(rm a)") == ["ask", "deny"]


def test_a_replaced_agents_limits_need_consent(shop):
    shop.write({ONE: AGENT, ".opencode/agents/one.md": "---\npermission:\n  bash: deny\n---\nMine.\n"})
    assert shop.convert("opencode", "--force", ONE) == 1
    assert "opencode denies `bash` in the agent that this replaces" in shop.report
    assert shop.convert("opencode", "--force", "--allow-loss", ONE) == 0


@pytest.mark.parametrize("to", ["qwen", "gemini", "copilot"])
def test_an_agent_is_refused_without_the_settings_that_limit_it(shop, to):
    shop.write({ONE: AGENT, SETTINGS: DENIALS | {"sandbox": {"enabled": True}}})
    assert shop.convert(to) == 1
    assert "Converted 0 files, refused 2" in shop.report
    shop.write({SETTINGS: DENIALS})
    assert (shop.convert(to, ONE), shop.convert(to)) == (1, int(to != "qwen"))


@pytest.mark.parametrize(("script", "status"), [("exit 2", 1), ("cat >> log", 0)])
def test_an_agent_needs_the_guards_of_the_settings(shop, script, status):
    shop.write({ONE: AGENT, SETTINGS: hooks(matcher="Bash"), "check.sh": script})
    assert shop.convert("opencode", ONE) == status
    assert shop.convert("qwen", ".claude") == 0


@pytest.mark.parametrize(
    ("matcher", "script", "status"),
    [
        ("Bash", "jq .tool_input.command | grep -q shred && exit 2; exit 0", 0),
        ("Bash", """grep -q shred && echo '{"decision": "block", "reason": "No"}'""", 1),
        ("Edit|Write", "jq .tool_input.file_path | grep -q lock && exit 2; exit 0", 1),
        ("*", "jq .tool_input.file_path | grep -q lock && exit 2; exit 0", 1),
    ],
)
def test_copilot_keeps_a_guard_of_claude_code_only_where_it_blocks_there_too(shop, matcher, script, status):
    agent = AGENT.replace("Read", "Write")
    settings = hooks(matcher=matcher, command='sh "$CLAUDE_PROJECT_DIR/check.sh"')
    shop.write({ONE: agent, SETTINGS: settings, "check.sh": script})
    assert shop.convert("copilot", ONE) == status
    assert ("hook in the settings" in shop.report) == bool(status)


def test_a_mode_does_not_skip_what_a_rule_asks_about(shop):
    agent = AGENT.replace("tools:", "permissionMode: bypassPermissions\ntools:")
    shop.write({ONE: agent, SETTINGS: {"permissions": {"ask": ["Bash(git push *)"]}}})
    assert shop.convert("qwen", ".claude") == shop.convert("opencode", ".claude") == 0
    assert "approvalMode: default" in (shop.root / ".qwen/agents/one.md").read_text()
    assert shop.decisions("Bash(git push)", "Bash(make)", agent="one") == ["ask", "allow"]


def test_a_skill_approves_nothing_that_the_settings_deny(shop):
    skill = SKILL.replace("---\nRun", "allowed-tools: Bash(git *)\n---\nRun")
    shop.write(
        {".claude/skills/pdf/SKILL.md": skill, SETTINGS: {"permissions": {"deny": ["Bash(git push *)"]}}}
    )
    assert shop.convert("qwen", ".claude/skills") == 0
    assert "allowedTools" not in (shop.root / ".qwen/skills/pdf/SKILL.md").read_text()


def test_opencode_runs_only_the_approved_commands_of_a_prompt():
    result = markdown("claude", "command", "allowed-tools: Bash(git log:*)", "opencode", "!`git log` !`make`")
    assert result.body == "!`git log` <the output of `make`>"


def test_a_disabled_server_stays_off(shop):
    shop.write({".mcp.json": SERVER, SETTINGS: {"disabledMcpjsonServers": ["db"]}})
    assert shop.convert("opencode") == shop.convert("qwen", ".mcp.json") == 0
    assert shop.json("opencode.json")["mcp"]["db"]["enabled"] is False
    assert not shop.has(".qwen/settings.json")


def test_a_server_brings_the_denials_of_its_tools(shop):
    shop.write({".mcp.json": SERVER, SETTINGS: {"permissions": {"deny": ["mcp__db__drop", "Bash(rm *)"]}}})
    assert shop.convert("opencode", ".mcp.json") == 0
    assert shop.json("opencode.json")["permission"] == {"db_drop": "deny"}


@pytest.mark.parametrize(("script", "status"), [("exit 2", 1), ("date", 0)])
def test_a_hook_that_may_stop_a_prompt_is_not_lost_without_consent(shop, script, status):
    shop.write({SETTINGS: hooks("UserPromptSubmit"), "check.sh": script})
    assert shop.convert("opencode") == status


@pytest.mark.parametrize(("names", "status"), [('"Bash"', 1), ('"Bash", "run_shell_command"', 0)])
def test_a_guard_has_to_know_the_targets_tool_names(shop, names, status):
    shop.write({SETTINGS: hooks(matcher="Bash"), "check.sh": f'if event["tool_name"] in [{names}]: exit(2)'})
    assert shop.convert("qwen") == status


def test_a_secret_stays_out_of_git(shop):
    shop.write({".mcp.json": SERVER, ".gitignore": ".mcp.json\n", "../home/.qwen/settings.json": SERVER})
    for source in ".mcp.json", "../home/.qwen/settings.json":
        assert shop.convert("opencode", "--allow-loss", source) == 1
        assert "may be a secret" in shop.report and not shop.has("opencode.json")
    shop.write({".gitignore": ".mcp.json\nopencode.json\n"})
    assert shop.convert("opencode", ".mcp.json") == 0


def test_a_skills_ignored_files_stay_behind(shop):
    files = dict.fromkeys((".env", "token.txt", "notes.txt"), "x") | {
        "SKILL.md": SKILL,
        ".gitignore": "token*",
    }
    shop.write({f".claude/skills/pdf/{name}": text for name, text in files.items()})
    assert shop.convert("qwen") == 0
    assert sorted(each.name for each in (shop.root / ".qwen/skills/pdf").iterdir()) == [
        ".gitignore",
        "SKILL.md",
        "notes.txt",
    ]


@pytest.mark.parametrize("folder", [".claude/agents", "shared"])
def test_a_link_leads_no_write_over_another_agent(shop, folder):
    shop.write({f"{folder}/a.md": AGENT, f"{folder}/one.md": "Another.", ".qwen/x": "", ".claude/x": ""})
    for link in {".qwen/agents", ".claude/agents"} - {folder}:
        (shop.root / link).symlink_to(f"../{folder}")
    assert shop.convert("qwen", "--force", ".claude/agents/a.md") == 1
    assert (shop.root / folder / "one.md").read_text() == "Another."


@pytest.mark.parametrize("tail", [" /* c */,\n", ", // c, d\n", " // c, d\n", "\n  ,\n"])
@pytest.mark.parametrize("action", ["allow", "deny"])
def test_comments_and_commas_survive_a_merge(shop, tail, action):
    rules = '"a": "allow" /* x, */, // y\n   "b": "ask"'
    before = '{\n "permission": {\n  "bash": {\n   ' + rules + (tail + "}") * 3
    shop.write({"opencode.jsonc": before, SETTINGS: {"permissions": {action: ["Bash(c)", "WebSearch"]}}})
    assert shop.convert("opencode", ".claude") == main(["check", "opencode.jsonc"]) == 0
    assert shop.decisions("Bash(b)", "Bash(c)", "websearch") == ["ask", action, action]
    assert '"a": "allow" /* x, */, // y\n' in (shop.root / "opencode.jsonc").read_text()


def test_an_agent_does_not_take_the_name_of_a_built_in_one(shop):
    command = "---\ndescription: Builds\ncontext: fork\nagent: plan\n---\nBuild it.\n"
    shop.write({ONE: AGENT.replace("one", "plan"), ".claude/commands/go.md": command})
    assert shop.convert("opencode") == 0
    assert [each.name for each in (shop.root / ".opencode/agents").iterdir()] == ["plan-agent.md"]
    assert "agent: plan-agent" in (shop.root / ".opencode/commands/go.md").read_text()


def test_a_plugins_names_and_variables(shop):
    agent = AGENT.replace("Read, Bash", "mcp__plugin_kit_db__query")
    shop.write(
        {
            "kit/.claude-plugin/plugin.json": {"name": "kit"},
            "kit/agents/one.md": agent,
            "kit/.mcp.json": SERVER,
        }
    )
    assert shop.convert("opencode", "kit") == 0
    assert shop.decisions("db_query", "db_drop", agent="one") == ["ask", "deny"]
    shop.write({"kit/.mcp.json": {"mcpServers": {"a": {"command": "${CLAUDE_PLUGIN_ROOT}/a"}}}})
    assert shop.convert("opencode", "kit/.mcp.json") == 1


def test_a_plugins_agent_keeps_a_tool_of_the_plugin_beside_it(shop):
    members = [{"name": name, "source": f"./plugins/{name}"} for name in ("kit", "app")]
    shop.write(
        {
            ".claude-plugin/marketplace.json": {"name": "shop", "owner": {"name": "a"}, "plugins": members},
            "plugins/app/agents/one.md": AGENT.replace("Read, Bash", "mcp__plugin_kit_db__query"),
            "plugins/kit/.mcp.json": SERVER,
        }
    )
    assert shop.convert("opencode", "plugins") == 0
    assert shop.decisions("db_query", "db_drop", agent="one") == ["ask", "deny"]


def test_a_read_only_file_is_refused_before_any_of_its_skill_is_replaced(shop):
    for folder, text in (".claude", "new"), (".qwen", "old"):
        shop.write({f"{folder}/skills/pdf/{name}": SKILL + text for name in ("SKILL.md", "a", "b")})
    (shop.root / ".qwen/skills/pdf/a").chmod(0o444)
    assert shop.convert("qwen", "--force", ".claude") == 1
    assert all(each.read_text().endswith("old") for each in (shop.root / ".qwen/skills/pdf").iterdir())


def test_an_output_folder_inside_a_skill_is_not_part_of_it(shop):
    shop.write({".claude/skills/pdf/SKILL.md": SKILL})
    for _ in range(2):
        assert (
            shop.convert("qwen", "--force", ".claude/skills/pdf/SKILL.md", out=".claude/skills/pdf/out") == 0
        )
    assert len(list(shop.root.glob(".claude/**/SKILL.md"))) == 2


def test_check_and_what_is_left_over(shop):
    shop.write({ONE: AGENT, SETTINGS: {"permissions": {"allow": ["Bash(make *)"]}} | hooks("Stop")})
    assert (shop.convert("qwen", "--check"), shop.has(".qwen")) == (1, False)
    assert ".qwen/agents/one.md is missing" in shop.report
    assert (shop.convert("qwen"), shop.convert("qwen", "--check")) == (0, 0)
    shop.write({ONE: AGENT + "More.\n"})
    assert shop.convert("qwen", "--check") == 1
    assert ".qwen/agents/one.md is out of date" in shop.report
    shop.write({SETTINGS: hooks("Stop", command="./other.sh")})
    assert shop.convert("qwen", "--force") == 0
    assert "Left over: the allow rule `run_shell_command(make *)`" in shop.report
    assert "Left over: the `Stop` hook `./check.sh`" in shop.report
    assert shop.convert("qwen", "--check") == 1
