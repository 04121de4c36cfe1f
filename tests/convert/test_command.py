"""`agentls convert` on a real folder."""

import json
import os
import subprocess

import pytest

from agentls.cli.main import main
from tests.platforms import needs_modes

AGENT = "---\nname: one\ndescription: Reviews\ntools: Read\n---\nYou review the code.\n"
SKILL = "---\nname: pdf\ndescription: Reads PDFs\n---\nRun scripts/run.sh.\n"
WRITTEN = "out/.qwen/agents/one.md"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write(path, content):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / path

    return write


def run(*flags, to="qwen", path="in"):
    return main(["convert", "--to", to, "--out", "out", *flags, path])


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_project_is_converted_and_reported(write, folder, capsys):
    write("in/.claude/agents/one.md", "\ufeff" + AGENT)
    write("in/.claude/rules/style.md", "Be brief.\n")
    assert run() == 0
    assert files(folder / "out") == [".qwen/agents/one.md"]
    assert capsys.readouterr().out == (
        f"in/.claude/agents/one.md -> {WRITTEN}\n"
        "  kept          name\n"
        "  kept          description\n"
        "  translated    tools        Rewritten for Qwen Code.\n"
        "\n"
        "Converted 1 file.\n"
    )


def test_a_refusal_costs_only_its_file(write, folder, capsys):
    write("in/.claude/agents/none.md", AGENT.replace("one", "none").replace("Read", "[]"))
    write("in/.claude/agents/odd.md", b"\xff")
    write("in/.claude/agents/one.md", AGENT)
    assert run("--format", "json") == 1
    rows = json.loads(capsys.readouterr().out)
    assert [(bool(row["refusal"]), row["outputs"]) for row in rows] == [
        (True, []),
        (True, []),
        (False, [WRITTEN]),
    ]
    assert [field["field"] for field in rows[0]["fields"] if field["needs_consent"]] == ["tools"]
    run("--allow-loss")
    assert files(folder / "out") == [".qwen/agents/none.md", ".qwen/agents/one.md"]


def test_bad_usage(write, capsys):
    write("in/.qwen/agents/one.md", AGENT)
    assert (run(), run(path="missing"), run(path="in/.qwen/agents/one.md")) == (2, 2, 1)


def test_a_dry_run_writes_nothing_and_sees_the_same(write, folder, capsys):
    write("in/a/.claude/agents/one.md", AGENT)
    write("in/b/.claude/agents/one.md", AGENT + "More.\n")
    assert run("--dry-run") == 1
    assert not (folder / "out").exists()
    dry = capsys.readouterr().out
    assert run("--force") == 1
    assert "Another file has just been converted" in dry
    assert dry.replace("Would convert", "Converted") == capsys.readouterr().out


def test_only_force_overwrites(write):
    write("in/.claude/agents/one.md", AGENT)
    old = write(WRITTEN, "mine")
    assert (run(), old.read_text()) == (1, "mine")
    assert run("--force") == 0
    assert "read_file" in old.read_text()
    assert run() == 0  # nothing would change


def test_a_skill_brings_its_files(write, folder, capsys):
    skill = write("in/.claude/skills/pdf/SKILL.md", SKILL).parent
    write(skill / "scripts/run.sh", "echo\n").chmod(0o755)
    write(skill / "logo.png", b"\x89\xff\0")
    (skill / "same.png").symlink_to("logo.png")
    (skill / "key").symlink_to(write("private", "key"))
    (skill / "loop").symlink_to(".")
    os.mkfifo(skill / "pipe")
    assert run(to="opencode") == 0
    out = folder / "out/.opencode/skills/pdf"
    assert files(out) == ["SKILL.md", "logo.png", "same.png", "scripts/run.sh"]
    assert (out / "same.png").read_bytes() == b"\x89\xff\0"
    assert os.access(out / "scripts/run.sh", os.X_OK)
    assert "outside the skill's folder" in capsys.readouterr().out


def test_a_skill_does_not_become_a_plugin(write, folder):
    write("in/.qwen/skills/pdf/SKILL.md", SKILL)
    write("in/.qwen/skills/pdf/.claude-plugin/plugin.json", "{}")
    run(to="claude", path="in/.qwen/skills/pdf/SKILL.md")
    assert not (folder / "out/.claude/skills/pdf/.claude-plugin").exists()


def test_a_skill_is_written_whole_or_not_at_all(write, folder):
    write("in/.claude/skills/pdf/SKILL.md", SKILL)
    write("in/.claude/skills/pdf/notes.txt", "new")
    write("out/.qwen/skills/pdf/notes.txt", "mine")
    assert run() == 1
    assert files(folder / "out") == [".qwen/skills/pdf/notes.txt"]


@pytest.mark.parametrize("link", ["out/.qwen", "out/.qwen/agents", WRITTEN])
def test_no_link_leads_a_write_outside(link, write, folder):
    write("in/.claude/agents/one.md", AGENT)
    (folder / "elsewhere").mkdir()
    (folder / link).parent.mkdir(parents=True)
    (folder / link).symlink_to(folder / "elsewhere" / ("new.md" if link == WRITTEN else ""))
    assert run("--force") == 1
    assert not list((folder / "elsewhere").iterdir())


@pytest.mark.parametrize("name", ["../../../../up", "/tmp/up", "..", "a\\..\\..\\up", "\x1b[2J"])
def test_no_name_leads_a_write_outside(name, write, folder, capsys):
    write("in/.opencode/skills/pdf/SKILL.md", SKILL.replace("pdf", json.dumps(name), 1))
    assert run(to="claude") == 0
    [written] = [path for path in files(folder) if not path.startswith("in/")]
    assert written.startswith("out/.claude/skills/") and written.count("/") == 4
    assert "\x1b" not in capsys.readouterr().out


def test_the_source_is_never_overwritten(write, folder):
    source = write("out/.claude/agents/one.md", AGENT)
    (folder / "out/.qwen").symlink_to(".claude")
    assert run("--force", path=str(source)) == 1
    assert source.read_text() == AGENT


def test_json_is_merged_without_disturbing_the_rest(write):
    write("in/.mcp.json", '{"mcpServers": {"db": {"command": "db"}}}')
    write("in/.claude/settings.json", '{"permissions": {"deny": ["WebSearch", "Bash(rm *)"]}}')
    before = '{\r\n\t// mine\r\n\t"permissions": {"deny": ["web_search"]} // why\r\n}'
    target = write("out/.qwen/settings.json", "\ufeff" + before)
    assert (run(), run()) == (0, 0)
    assert target.read_bytes().decode() == (
        "\ufeff{\r\n\t// mine\r\n"
        '\t"permissions": {"deny": ["web_search", "run_shell_command(rm *)"]}, // why\r\n'
        '\t"mcpServers": {\r\n\t\t"db": {\r\n\t\t\t"command": "db"\r\n\t\t}\r\n\t}\r\n}'
    )


def test_an_entry_is_replaced_only_by_force(write):
    write("in/.mcp.json", '{"mcpServers": {"db": {"command": "new"}}}')
    target = write(
        "out/.qwen/settings.json", '{"mcpServers": {"db": {"command": "old"}, "b": {"command": "b"}}}'
    )
    assert run() == 1
    assert "old" in target.read_text()
    assert run("--force") == 0
    assert json.loads(target.read_text()) == {"mcpServers": {"b": {"command": "b"}, "db": {"command": "new"}}}


def test_force_does_not_let_one_source_undo_another(write, folder):
    write("in/.claude/settings.json", '{"permissions": {"deny": ["Bash(rm *)"]}}')
    write("in/.claude/settings.local.json", '{"permissions": {"allow": ["Bash"]}}')
    assert run("--force", "--allow-loss", to="opencode") == 0
    rules = json.loads((folder / "out/opencode.json").read_text())["permission"]["bash"]
    assert list(rules.items()) == [("*", "allow"), ("rm *", "deny")]


def test_broken_json_is_left_alone(write):
    write("in/.mcp.json", '{"mcpServers": {"db": {"command": "db"}}}')
    target = write("out/.qwen/settings.json", '{"a": ')
    assert (run("--force"), target.read_text()) == (1, '{"a": ')


def test_a_guards_script_is_searched_for_a_silent_veto(write, folder):
    guard = {"hooks": [{"type": "command", "command": 'python3 "$CLAUDE_PROJECT_DIR"/guard.py'}]}
    write("in/.claude/settings.json", json.dumps({"hooks": {"PreToolUse": [guard]}}))
    write("in/guard.py", "import sys\nsys.exit(2)\n")
    assert run() == 0
    assert "trap" in (folder / "out/.qwen/settings.json").read_text()


@pytest.mark.parametrize("to", ["qwen", "opencode"])
@pytest.mark.parametrize("flags", [[], ["--dry-run"], ["--format", "json"]])
def test_secrets_are_written_but_never_shown(to, flags, write, capsys):
    secrets = {"A": "hunter2", "B": "${X:-hunter2}", "C": "{file:hunter2}", "D": "${user_config.hunter2}"}
    servers = {
        "a": {"command": "a", "env": secrets},
        "b": {"type": "http", "url": "https://b", "headers": secrets},
    }
    write("in/.mcp.json", json.dumps({"mcpServers": servers}))
    write("in/.claude/settings.json", json.dumps({"env": secrets}))
    run(*flags, to=to)
    run("--allow-loss", *flags, to=to)
    assert "hunter2" not in "".join(capsys.readouterr())


def test_agents_and_commands_in_settings_become_files(write, folder, capsys):
    write("in/prompt.txt", "You review the code.\n")
    write("private", "A private matter.\n")
    agents = {
        "one": {"description": "Reviews", "prompt": "{file:./prompt.txt}", "permission": {"bash": "deny"}},
        "two": {"description": "Tells", "prompt": "{file:../private}"},
    }
    write("in/opencode.json", json.dumps({"agent": agents, "command": {"go": {"template": "Do $ARGUMENTS"}}}))
    assert run() == 1
    assert files(folder / "out") == [".qwen/agents/one.md", ".qwen/commands/go.md"]
    assert "run_shell_command" in (folder / WRITTEN).read_text()
    assert (folder / WRITTEN).read_text().endswith("---\nYou review the code.\n")
    assert "opencode.json#agent.two: refused" in capsys.readouterr().out


def test_a_skills_limit_in_a_bundled_file_is_not_dropped(write):
    write("in/.codex/skills/pdf/SKILL.md", SKILL)
    write("in/.codex/skills/pdf/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    assert (run(), run("--allow-loss")) == (1, 0)


@needs_modes
def test_a_private_file_gives_a_private_result(write, folder):
    write("in/.mcp.json", json.dumps({"mcpServers": {"a": {"command": "a", "env": {"KEY": "hunter2"}}}}))
    (folder / "in/.mcp.json").chmod(0o600)
    assert run() == 0
    assert (folder / "out/.qwen/settings.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("names", ["a", "c", "bc", "ac", "abc", "cad"])
def test_any_entries_can_be_replaced_at_once(write, folder, indent, names):
    old, new = ({name: {"command": word} for name in each} for each, word in [("abc", "old"), (names, "new")])
    write("out/.qwen/settings.json", json.dumps({"mcpServers": old, "ui": {}}, indent=indent))
    write("in/.mcp.json", json.dumps({"mcpServers": new}))
    assert (run(), run("--force")) == (1, 0)
    assert json.loads((folder / "out/.qwen/settings.json").read_text()) == {"mcpServers": old | new, "ui": {}}


def test_show_writes_no_command_into_a_log(write, folder, capsys):
    write("in/.claude/agents/a.md", '---\nname: a\ndescription: "##[error]x"\n---\nText\n')
    assert main(["show", str(folder / "in/.claude/agents/a.md")]) == 0
    assert "##[" not in capsys.readouterr().out


def test_rules_that_are_lost_are_not_also_said_to_be_translated(write, capsys):
    write("in/.claude/settings.json", '{"permissions": {"deny": ["Read(.env)"], "allow": ["Bash(ls)"]}}')
    assert run(to="codex") == 1
    rows = [line for line in capsys.readouterr().out.splitlines() if " permissions" in line]
    assert [row.split()[:3] for row in rows] == [["!", "lost", "permissions"]]


def in_place(to, *flags, path="."):
    return main(["convert", "--to", to, "--out", ".", *flags, path])


def test_a_copied_skills_own_files_are_no_sources_in_the_next_run(write):
    write(".claude/skills/pdf/SKILL.md", SKILL)
    write(".claude/skills/pdf/assets/form.md", "Name:\n")
    assert (in_place("gemini"), in_place("gemini", "--check"), in_place("gemini", "--force")) == (0, 0, 0)


@pytest.mark.parametrize(
    ("to", "path", "copies"),
    [
        ("codex", ".", 0),
        ("codex", ".claude", 0),
        ("codex", ".claude/skills/pdf/SKILL.md", 1),
        ("claude", ".agents", 1),
    ],
)
def test_a_skill_that_the_target_already_finds_is_not_copied(write, folder, capsys, to, path, copies):
    write(".agents/skills/pdf/SKILL.md", SKILL)
    if to != "claude":
        write(".claude/skills/pdf/SKILL.md", SKILL)
    assert in_place(to, path=path) == 0
    assert len(list(folder.glob(f".{to}/skills/*"))) == copies
    assert ("already reads `.agents/skills/pdf/SKILL.md`" in capsys.readouterr().out) == (not copies)


@pytest.mark.parametrize("to", ["gemini", "qwen"])
def test_variables_in_shell_code_still_work(write, folder, to):
    body = 'Set ${A}.\n```bash\necho "${A}_x${B}"\n```\n```js\n`${name}`\n```\n'
    write("in/.claude/agents/one.md", AGENT + body)
    assert run(to=to) == 0
    written = (folder / f"out/.{to}/agents/one.md").read_text("utf-8")
    assert written.endswith('Set ${ A}.\n```bash\necho "${A-}_x${B-}"\n```\n```js\n`${ name}`\n```\n')


TOKEN = "Zq8vLm2xTr9wKp4sAa11Bb22Cc33"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/skills/pdf/config.json", json.dumps({"token": TOKEN})),
        (".claude/skills/pdf/run.sh", f"API_KEY={TOKEN}\n"),
        (".mcp.json", json.dumps({"mcpServers": {"db": {"command": "db", "args": ["--pass", "hunter2"]}}})),
        (
            ".mcp.json",
            json.dumps({"mcpServers": {"db": {"type": "http", "url": f"https://a.test/{TOKEN}/mcp"}}}),
        ),
    ],
)
def test_a_secret_in_an_ignored_file_stays_there(write, folder, capsys, path, text):
    subprocess.run(["git", "init", "-q"], check=True)
    write(".gitignore", ".claude/\n.mcp.json\n")
    skill = write(".claude/skills/pdf/SKILL.md", SKILL)
    write(".claude/skills/pdf/build.sh", "OUT=./build/v2/pages.pdf\nMODE=fast\n")
    assert in_place("cursor", "--dry-run", path=str(skill)) == 0
    write(path, text)
    assert in_place("cursor", path=path if path == ".mcp.json" else str(skill)) == 1
    assert "may be a secret" in capsys.readouterr().out
    assert not (folder / ".cursor").exists()


def test_a_link_to_an_ignored_file_is_as_private_as_that(write, folder):
    subprocess.run(["git", "init", "-q"], check=True)
    write(".gitignore", "private/\n")
    write("private/mcp.json", json.dumps({"mcpServers": {"db": {"command": "db", "env": {"KEY": "A1b2C3"}}}}))
    (folder / ".mcp.json").symlink_to("private/mcp.json")
    assert in_place("cursor", path=".mcp.json") == 1


@pytest.mark.parametrize(
    ("to", "rival"), [("opencode", ".opencode/agent/one.md"), ("qwen", ".qwen/agents/mine.md")]
)
def test_an_agent_of_the_same_name_in_another_file_keeps_its_place(write, capsys, to, rival):
    write(".claude/agents/one.md", AGENT)
    write(rival, AGENT.replace("tools: Read\n", ""))
    assert in_place(to, "--force", path=".claude") == 1
    assert f"`{rival}` already has the name `one`" in capsys.readouterr().out
