"""`agentls status`, and what `show`, `check` and the editor say of the same losses."""

import json

import pytest

from agentls.hosts import HOSTS
from tests.cli.project import Project
from tests.lsp.editor import Editor, markdown, write

SKILL = ".claude/skills/deploy/SKILL.md"
TOKEN = "ghp_" + "a1B2" * 9


class Machine:
    def __init__(self, root):
        self.project, self.home, self.root = Project(root / "shop"), root / "home", root
        self.home.mkdir()
        variables = [
            "ANTHROPIC_MODEL",
            "COLUMNS",
            "LINES",
            *(each.variable for host in HOSTS.values() for each in host.relocations),
        ]
        self.env = dict.fromkeys(variables, "") | {"HOME": str(self.home), "USERPROFILE": str(self.home)}

    def write(self, files):
        """A path may start with `~/`, and what is no text is written as JSON."""
        texts = {path: each if isinstance(each, str) else json.dumps(each) for path, each in files.items()}
        write(self.project.root, {path.replace("~/", "../home/"): text for path, text in texts.items()})

    def run(self, *arguments, **options):
        return self.project.run(*arguments, **(self.env | options))

    def status(self, *arguments, **options):
        return json.loads(self.run("status", "--format", "json", *arguments, **options).stdout)

    def states(self, kind, **options):
        items = self.status(**options)[0]["items"]
        return [(item["name"], item["scope"], item["state"]) for item in items if item["kind"] == kind]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def crowd(count, folder=".claude"):
    return {f"{folder}/skills/s{i:03}/SKILL.md": markdown(description="d" * 500) for i in range(count)}


def test_the_shape_of_the_json(machine):
    machine.write({SKILL: markdown(name="deploy"), f"~/{SKILL}": markdown(), "CLAUDE.md": "Be brief.\n"})
    [status] = machine.status()
    assert (status["host"], status["folder"]) == ("claude", str(machine.project.root))
    assert status["context"]["characters"] == len("Be brief.") + len("- deploy: d\n")
    assert status["items"][-1] == {
        "kind": "skill",
        "name": "deploy",
        "path": SKILL,
        "line": 2,
        "scope": "project",
        "state": "shadowed",
        "reason": f"The skill in `~/{SKILL}` has the same name, and is used instead.",
        "characters": 0,
        "description": "",
    }


def test_each_way_to_lose_a_skill_has_its_reason_and_place(machine):
    plugin = machine.home / "kit"
    machine.write(
        {
            SKILL: markdown(),
            ".claude/settings.local.json": {"skillOverrides": {"deploy": "off"}},
            ".claude/skills/flat.md": markdown(),
            "~/.claude/settings.json": {"enabledPlugins": {"kit@market": False}},
            "~/.claude/plugins/installed_plugins.json": {
                "plugins": {"kit@market": [{"installPath": str(plugin)}]}
            },
            "~/kit/.claude-plugin/plugin.json": {"name": "kit"},
            "~/kit/skills/pack/SKILL.md": markdown(),
        }
    )
    reasons = {item["name"]: (item["state"], item["reason"]) for item in machine.status()[0]["items"]}
    assert reasons["deploy"] == (
        "disabled",
        "`skillOverrides` turns it off. See `.claude/settings.local.json`.",
    )
    off = "`enabledPlugins` in `~/.claude/settings.json` does not turn `kit@market` on."
    assert reasons["kit:pack"] == reasons["kit"] == ("disabled", off)
    assert reasons["flat"][0] == "dropped"


def test_of_two_agents_with_one_name_only_one_is_active(machine):
    machine.write({f".claude/agents/{stem}.md": markdown(name="review") for stem in "ab"})
    assert machine.states("agent") == [("review", "project", "active"), ("review", "project", "shadowed")]


def test_instructions_come_in_order_with_their_imports(machine):
    machine.write(
        {
            "~/.claude/CLAUDE.md": "Mine.",
            "CLAUDE.md": "@docs/a.md @docs/gone.md",
            "docs/a.md": "A.",
            "CLAUDE.local.md": "Local.",
            "AGENTS.md": "Hidden.",
            ".claude/rules/sql.md": "---\npaths: ['*.sql']\n---\nSQL.",
            "api/CLAUDE.md": "API.",
        }
    )
    assert [(name, state) for name, _, state in machine.states("instructions")] == [
        ("~/.claude/CLAUDE.md", "active"),
        ("CLAUDE.md", "active"),
        ("docs/a.md", "active"),
        (".claude/rules/sql.md", "conditional"),
        ("CLAUDE.local.md", "active"),
        ("AGENTS.md", "shadowed"),
        ("@docs/gone.md", "dropped"),
        ("api/CLAUDE.md", "conditional"),
    ]
    assert ("../docs/a.md", "project", "conditional") in machine.states("instructions", cwd="api")


def test_settings_further_up_are_named_as_not_read(machine):
    machine.write({".claude/settings.json": {"permissions": {"deny": ["Read(.env)"]}}, "api/a.py": ""})
    assert machine.states("permission") == [("deny Read(.env)", "project", "active")]
    [status] = machine.status(cwd="api")
    assert not status["items"]
    assert [each["path"] for each in status["not_loaded"]] == [
        (machine.project.root / ".claude/settings.json").as_posix()
    ]


def test_servers_of_each_scope(machine):
    server, root = {"command": "serve"}, machine.project.root.as_posix()
    projects = {
        root: {"mcpServers": {"db": server}, "disabledMcpServers": ["mine"]},
        "/x": {"mcpServers": {"x": server}},
    }
    machine.write(
        {
            "~/.claude.json": {"mcpServers": {"db": server, "mine": server}, "projects": projects},
            ".mcp.json": {"mcpServers": {"db": server, "asked": server, "approved": server}},
            ".claude/settings.json": {"enabledMcpjsonServers": ["approved"]},
        }
    )
    assert sorted(machine.states("server")) == [
        ("approved", "project", "active"),
        ("asked", "project", "conditional"),
        ("db", "local", "active"),
        ("db", "project", "shadowed"),
        ("db", "user", "shadowed"),
        ("mine", "user", "disabled"),
    ]


def test_a_variable_moves_the_users_files(machine):
    machine.write(
        {
            "../work/skills/own/SKILL.md": markdown(),
            "../work/.claude.json": {"mcpServers": {"db": {"command": "serve"}}},
            "../work/CLAUDE.md": "Mine.",
            f"~/{SKILL}": markdown(),
            ".claude/settings.json": {},
        }
    )
    [status] = machine.status(CLAUDE_CONFIG_DIR=str(machine.root / "work"))
    assert [(item["kind"], item["scope"]) for item in status["items"]] == [
        (kind, "user") for kind in ("instructions", "skill", "server")
    ]
    assert status["items"][1]["name"] == "own"


@pytest.mark.parametrize(
    ("host", "variable", "usual", "moved", "names"),
    [
        ("opencode", "OPENCODE_CONFIG_DIR", ".config/opencode", "", {"moved", "usual"}),
        ("gemini", "GEMINI_CLI_HOME", ".gemini", ".gemini/", {"moved"}),
        ("qwen", "QWEN_HOME", ".qwen", "", {"moved"}),
        ("copilot", "COPILOT_HOME", ".copilot", "", {"moved"}),
    ],
)
def test_the_variables_of_other_hosts(machine, host, variable, usual, moved, names):
    machine.write(
        {
            f"~/{usual}/skills/usual/SKILL.md": markdown(name="usual"),
            f"../work/{moved}skills/moved/SKILL.md": markdown(name="moved"),
        }
    )
    [status] = machine.status("--host", host, **{variable: str(machine.root / "work")})
    found = {(item["name"], item["scope"], item["state"]) for item in status["items"]}
    assert found == {(name, "user", "active") for name in names}
    assert variable in status["notes"][0]
    assert [item["name"] for item in machine.status("--host", host)[0]["items"]] == ["usual"]


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        (".claude/skils/ship/SKILL.md", ".claude/skills/ship/SKILL.md"),
        ("~/.cluade/skills/ship/SKILL.md", ".claude/skills/ship/SKILL.md"),
        (".claude/agents/ship.md.txt", ".claude/agents/ship.md"),
        (".claude-plugin/skills/ship/SKILL.md", "skills/ship/SKILL.md"),
    ],
)
def test_a_near_miss_is_named_with_the_path_that_was_meant(machine, path, meant):
    machine.write({path: markdown(name="ship")})
    [item] = machine.status("ship")[0]["items"]
    assert (item["name"], item["state"]) == ("ship", "dropped")
    assert f"Did you mean `{meant}`?" in item["reason"]


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (".agents/skills/ship/SKILL.md", "That folder is read by"),
        ("skills/ship/SKILL.md", "outside the folders in which hosts look"),
        ("api/.claude/skills/ship/SKILL.md", "the project in `api`"),
        (".gemini/agent/ship.md", "Did you mean `.gemini/agents/ship.md`?"),
    ],
)
def test_a_name_that_lies_elsewhere(machine, path, reason):
    machine.write({path: markdown(name="ship"), "CLAUDE.md": "Be brief."})
    done = machine.run("status", "ship")
    assert done.returncode == 1
    assert f"`{path}` is not loaded when Claude Code starts here." in done.stderr
    assert reason in done.stderr


def test_a_hook_that_cannot_work_is_not_called_active(machine):
    commands = "npm test", "bash hooks/gone.sh", "bash hooks/guard.sh"
    hooks = [{"type": "command", "command": command} for command in commands]
    settings = {"hooks": {"PreToolUse": [{"hooks": hooks}]}}
    machine.write({".claude/settings.json": settings, "hooks/guard.sh": "echo Blocked >&2; exit 1\n"})
    items = machine.status()[0]["items"]
    assert [item["state"] for item in items] == ["active", "dropped", "dropped"]
    assert "`hooks/gone.sh` does not exist" in items[1]["reason"]
    assert items[2]["reason"].startswith("In guard.sh, line 1:")


def test_in_a_plugin_that_is_being_written_the_command_shadows_the_skill(machine):
    parts = dict.fromkeys(("commands/go.md", "skills/go/SKILL.md"), markdown())
    machine.write(parts | {".claude-plugin/plugin.json": {"name": "kit"}})
    assert machine.states("skill") == [("kit:go", "plugin", "shadowed")]


def test_a_misplaced_agent_in_toml_is_not_taken_for_a_note(machine):
    machine.write({".codex/agnets/a.toml": 'name = "a"\ndescription = "d"\ndeveloper_instructions = "i"\n'})
    assert machine.project.found("severity", "code") == [("warning", "misplaced-file")]


def test_show_does_not_deny_that_a_host_uses_a_file(machine):
    settings = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bash a.sh"}]}]}}
    machine.write({".cursor/environment.json": {}, ".claude/settings.json": settings, "a.sh": "true"})
    assert "Cursor reads it" in machine.run("show", ".cursor/environment.json").stderr
    assert "a script that a hook runs" in machine.run("show", "a.sh").stderr


def test_all_hosts_together_fit_a_screen(machine):
    folders = ".claude", ".codex", ".cursor", ".gemini", ".github", ".opencode", ".qwen"
    files = {f"{folder}/skills/a/SKILL.md": markdown(name="a") for folder in folders}
    files |= {f"{folder}/skills/b.md": markdown(name="b") for folder in folders}
    machine.write(files | {"AGENTS.md": "Be brief.", "CLAUDE.md": "@docs/gone.md"})
    lines = machine.run("status", COLUMNS="80").stdout.splitlines()
    assert len(lines) <= 24 and max(map(len, lines[1:])) <= 80
    assert all(each["host"] in HOSTS and HOSTS[each["host"]].title in lines[1] for each in machine.status())
    assert len(machine.status()) == 7
    assert "Not active" in lines and any("█" in line for line in lines)


def test_a_name_is_explained_and_a_near_one_suggested(machine):
    machine.write({SKILL: markdown(description="Ships it"), ".claude/skills/other/SKILL.md": markdown()})
    for name in "deploy", "/deploy", SKILL, ".claude/skills/deploy":
        done = machine.run("status", name)
        assert (done.returncode, "other" in done.stdout) == (0, False)
        assert "The model is told: Ships it" in done.stdout
    done = machine.run("status", "delpoy")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Did you mean `deploy`?" in done.stderr


def test_a_crowded_project_fits_a_screen(machine):
    machine.write(crowd(100) | {"CLAUDE.md": "Be brief."})
    text = machine.run("status").stdout
    assert "45 active, 55 name-only" in text
    assert "The budget is 30,000 for the default model" in text
    assert len(text.splitlines()) <= 24
    assert all(f"s{i:03}" in machine.run("status", "--verbose").stdout for i in (0, 99))
    assert "1 active, 99 name-only" in machine.run("status", ANTHROPIC_MODEL="claude-sonnet-4-5").stdout


def test_no_secret_and_no_control_character_is_printed(machine):
    hook = {"type": "command", "command": f"curl -H 'Authorization: Bearer {TOKEN}' x"}
    machine.write(
        {
            ".claude/settings.json": {
                "hooks": {"Stop": [{"hooks": [hook]}]},
                "permissions": {"allow": [f"Bash(gh auth {TOKEN})"]},
                "env": {"KEY": TOKEN},
            },
            ".mcp.json": {"mcpServers": {"a\x1b[2J": {"command": "a", "env": {"KEY": TOKEN}}}},
            SKILL: markdown(description=f"Use {TOKEN}"),
            "CLAUDE.md": "@.env",
            ".env": f"KEY={TOKEN}",
        }
    )
    for arguments in ["--verbose"], ["--format", "json"], ["deploy", "Stop", "Bash", ".env"]:
        text = machine.run("status", *arguments).stdout
        assert "deploy" in text
        assert TOKEN not in text
        assert "\x1b" not in text


def test_files_that_cannot_be_read_do_not_end_it(machine):
    machine.write({".claude/settings.json": "{", "~/.claude.json": {"projects": [1], "skillUsage": 3}})
    machine.project.write("CLAUDE.md", b"caf\xe9")
    [status] = machine.status()
    assert [(item["state"], item["characters"]) for item in status["items"]] == [("active", 4)]
    assert [each["path"] for each in status["not_loaded"]] == [".claude/settings.json"]


def test_every_host_in_use_is_asked(machine):
    machine.write({"AGENTS.md": "Be brief.", "opencode.json": {}, ".gemini/settings.json": {}})
    sizes = {each["host"]: each["context"]["characters"] for each in machine.status()}
    assert sizes == {"opencode": 9, "gemini": 0}
    assert [each["host"] for each in machine.status("--host", "codex")] == ["codex"]


def test_check_warns_once_of_the_budget_and_leaves_the_home_folder_out(machine):
    def found():
        return machine.project.found("path", "code", **machine.env)

    machine.write(crowd(45) | crowd(50, "~/.claude"))
    assert found() == []
    machine.write(crowd(60) | {"~/.claude/settings.json": {"skillListingBudgetFraction": 0.1}})
    assert found() == [(".claude/skills/s046/SKILL.md", "over-budget")]
    machine.write({".claude/settings.json": {"skillListingBudgetFraction": 0.02}})
    assert found() == []


def test_the_budget_of_a_host_that_is_only_assumed_is_information(machine):
    def found():
        return machine.project.found("severity", "code", **machine.env)

    names = [f"{'skill-' * 9}{number}" for number in range(250)]
    machine.write(
        {
            f".agents/skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: Reviews\n---\nGo.\n"
            for name in names
        }
    )
    assert set(found()) == {("information", "over-budget")}
    machine.write({".codex/config.toml": ""})
    assert found() == [("warning", "over-budget")]


def test_files_in_the_home_folder_that_are_not_for_all_projects(machine):
    machine.write(
        {
            "~/.claude.json": {
                "hooks": {},
                "numStartups": 3,
                "projects": {"/x": {"mcpServers": {"a": {"url": "https://a"}}}},
            },
            "~/.claude/settings.local.json": {"model": "opus"},
            "~/.claude/CLAUDE.local.md": "Mine.",
            "~/.claude/AGENTS.md": "Mine.",
            "~/.claude/CLAUDE.md": "Own.",
        }
    )
    assert sorted(machine.project.found("path", "code", cwd="../home", **machine.env)) == [
        (".claude.json", "ignored-key"),
        (".claude.json", "missing-key"),
        (".claude/AGENTS.md", "misplaced-file"),
        (".claude/CLAUDE.local.md", "misplaced-file"),
        (".claude/settings.local.json", "misplaced-file"),
    ]
    machine.write({"~/.claude/CLAUDE.md": "@AGENTS.md @~/.claude/CLAUDE.local.md"})
    paths = machine.project.found("path", cwd="../home", **machine.env)
    assert not [path for path in paths if path.endswith(".md")]


def test_show_says_when_another_file_wins(machine):
    machine.write({SKILL: markdown()})
    assert "skill, loaded" in machine.run("show", SKILL).stdout
    machine.write({f"~/{SKILL}": markdown()})
    text = machine.run("show", SKILL).stdout
    assert "skill, shadowed" in text
    assert f"`~/{SKILL}` has the same name" in text


def test_the_editor_says_so_at_the_name_and_follows_the_settings(machine):
    settings = ".claude/settings.json"
    files = {SKILL: markdown(name="deploy"), settings: '{"skillOverrides": {"deploy": "off"}}'}
    with Editor(machine.project.root, files, home=machine.home) as editor:
        editor.show(SKILL)
        [found] = editor.shows(SKILL, "inactive-name")
        assert editor.covered(SKILL, found["range"]) == "deploy"
        assert "`skillOverrides` turns it off" in found["message"]
        editor.show(settings, "{}")
        assert editor.shows(SKILL) == []


def test_the_editor_follows_an_import(machine):
    files = {"CLAUDE.md": "See @docs/a.md, not `@docs/a.md`.\n", "docs/a.md": "A.\n"}
    with Editor(machine.project.root, files, home=machine.home) as editor:
        assert editor.places(editor.on("definition", "CLAUDE.md", "@do‸cs")) == [("docs/a.md", "")]
        assert [editor.name(link["target"]) for link in editor.on("documentLink", "CLAUDE.md")] == [
            "docs/a.md"
        ]
