import json

import pytest

from tests.lsp.editor import Editor, markdown, write

AGENT, SKILL = ".claude/agents/critic.md", ".claude/skills/lint/SKILL.md"
SETTINGS, MANIFEST = ".claude/settings.json", "kit/.claude-plugin/plugin.json"
FILES = {
    AGENT: markdown(
        "The critic runs lint.",
        name='"critic" # ours',
        skills="lint, kit:pack, mine",
        mcpServers="[db]",
        tools="mcp__db__query, mcp__dbx__query",
    ).replace("\n", "\r\n"),
    ".claude/agents/file.md": markdown(
        name="other", skills="[titled, folder]", mcpServers="[{db: {command: x}}, db]"
    ),
    SKILL: "\ufeff" + markdown("[a](a.md)", name="lint", context="fork", agent="critic"),
    ".claude/skills/lint/a.md": "",
    ".claude/skills/folder/SKILL.md": markdown("[see](../lint/a.md#lint)", name="titled"),
    ".claude/commands/git/fix.md": "Fix it.\n",
    SETTINGS: """{"permissions": {"deny": ["Agent(critic)", "Skill(lint *)", "Skill(git:fix)",
"Agent(Plan)"]},
"hooks": {"SubagentStop": [{"matcher": "other|critic", "hooks": [
{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/.claude/skills/lint/lint.sh"}]}]}}""",
    ".mcp.json": '{"mcpServers": {"db": {"command": "db"}, "web": {"command": "web"}}}',
    MANIFEST: '{"name": "kit", "agents": ["./agents/helper.md"]}',
    "kit/agents/helper.md": markdown(skills="pack"),
    "kit/skills/pack/SKILL.md": markdown(context="fork", agent="kit:helper"),
    "nested/.claude/agents/critic.md": markdown(name="critic"),
    "nested/.claude/skills/s/SKILL.md": markdown(context="fork", agent="critic"),
    ".qwen/agents/critic.md": markdown(name="critic"),
    ".qwen/settings.json": '{"permissions": {"deny": ["Agent(critic)"]}}',
    ".claude/agents/empty.md": "",
    ".opencode/agents/team/critic.md": markdown(mode="subagent"),
    ".opencode/commands/go.md": markdown(agent="team/critic"),
    "opencode.json": '{"agent": {"team/critic": {"permission": {"task": {"team/critic": "deny"}}}}}',
}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write(home, {".claude/skills/mine/SKILL.md": markdown(name="mine")})
    with Editor(tmp_path_factory.mktemp("project"), FILES, home=home) as editor:
        yield editor
        assert editor.log == ""


def refusal(editor, name, place, new="new"):
    error = editor.request("textDocument/rename", editor.cursor(name, place) | {"newName": new})["error"]
    assert error["code"] == -32803
    return error["message"]


AGENT_RENAMED = {
    AGENT: [('"critic"', '"new"')],
    SKILL: [("critic", "new")],
    SETTINGS: [("critic", "new")],
}


@pytest.mark.parametrize(
    ("name", "place", "changes", "moves"),
    [
        (AGENT, '"cr‸itic"', AGENT_RENAMED, {AGENT: ".claude/agents/new.md"}),
        (SETTINGS, "|cr‸itic", AGENT_RENAMED, {AGENT: ".claude/agents/new.md"}),
        (
            AGENT,
            "skills: l‸int",
            {
                AGENT: [("lint,", "new,")],
                SKILL: [("lint", "new")],
                SETTINGS: [("(lint", "(new"), ("/lint/", "/new/")],
                ".claude/skills/folder/SKILL.md": [("/lint/", "/new/")],
            },
            {".claude/skills/lint": ".claude/skills/new"},
        ),
        (
            ".claude/skills/folder/SKILL.md",
            "ti‸tled",
            {
                ".claude/skills/folder/SKILL.md": [("titled", "new")],
                ".claude/agents/file.md": [("titled, folder", "new, new")],
            },
            {},
        ),
        (
            AGENT,
            "mcp__d‸b_",
            {AGENT: [("[db]", "[new]"), ("_db_", "_new_")], ".mcp.json": [('"db":', '"new":')]},
            {},
        ),
        (
            AGENT,
            "kit:p‸ack",
            {AGENT: [("pack", "new")], "kit/agents/helper.md": [("pack", "new")]},
            {"kit/skills/pack": "kit/skills/new"},
        ),
        (
            "kit/agents/helper.md",
            "‸---",
            {MANIFEST: [("helper", "new")], "kit/skills/pack/SKILL.md": [("helper", "new")]},
            {"kit/agents/helper.md": "kit/agents/new.md"},
        ),
        (
            SETTINGS,
            "git:f‸ix",
            {SETTINGS: [("fix", "new")]},
            {".claude/commands/git/fix.md": ".claude/commands/git/new.md"},
        ),
        (
            ".qwen/settings.json",
            "cr‸itic",
            {".qwen/settings.json": [("critic", "new")], ".qwen/agents/critic.md": [("critic", "new")]},
            {".qwen/agents/critic.md": ".qwen/agents/new.md"},
        ),
        (
            ".opencode/commands/go.md",
            "cr‸itic",
            {".opencode/commands/go.md": [("critic", "new")], "opencode.json": [("critic", "new")]},
            {".opencode/agents/team/critic.md": ".opencode/agents/team/new.md"},
        ),
    ],
)
def test_changes_every_reference_and_nothing_else(editor, name, place, changes, moves):
    expected = {file: editor.text(file) for file in changes}
    for file, pairs in changes.items():
        for old, new in pairs:
            expected[file] = expected[file].replace(old, new)
    assert editor.edited(editor.on("rename", name, place, newName="new")) == (expected, moves)


def test_prepare_selects_the_authors_part_of_the_name(editor):
    found = editor.on("prepareRename", AGENT, "k‸it:pack")
    assert (editor.covered(AGENT, found["range"]), found["placeholder"]) == ("kit:pack", "pack")
    found = editor.on("prepareRename", AGENT, "kit:pa‸ck")
    assert editor.covered(AGENT, found["range"]) == "pack"
    assert editor.on("prepareRename", AGENT, "descr‸iption") is None


@pytest.mark.parametrize(
    ("name", "place", "new", "reason"),
    [
        (AGENT, '"cr‸itic"', "other", "taken by the agent in `.claude/agents/file.md`"),
        (AGENT, '"cr‸itic"', "Explore", "taken by a built-in agent"),
        (AGENT, '"cr‸itic"', "file", "`file.md` already exists"),
        (AGENT, "[d‸b]", "web", "taken by the MCP server"),
        (AGENT, "[d‸b]", "workspace", "Claude Code"),
        (AGENT, "skills: l‸int", "titled", "taken by the skill"),
        (AGENT, "m‸ine", "new", "outside the workspace"),
        (AGENT, "db‸x", "new", "not defined in this workspace"),
        (SETTINGS, "Pl‸an", "new", "built in"),
        (AGENT, "descr‸iption", "new", "Only an agent"),
        (".qwen/agents/critic.md", "cr‸itic", "system", "Qwen Code"),
        (".mcp.json", "d‸b", "my.db", "cannot have a `.`"),
        *(
            (AGENT, '"cr‸itic"', new, "cannot be a name")
            for new in (
                "",
                "../../x",
                "a/b",
                "a\\b",
                "..",
                "a b",
                "a:b",
                "-a",
                "a__b",
                "true",
                "12",
                "a\n",
                'a"',
            )
        ),
    ],
)
def test_refuses(editor, name, place, new, reason):
    assert reason in refusal(editor, name, place, new)


def test_sees_unsaved_and_just_written_references(tmp_path):
    late = ".claude/commands/late.md"
    with Editor(tmp_path, {AGENT: markdown(name="critic"), SKILL: markdown()}) as editor:
        editor.on("prepareRename", AGENT, "cr‸itic")
        editor.show(SKILL, markdown(context="fork", agent="critic"))
        write(tmp_path, {late: markdown(context="fork", agent="critic")})
        texts, _ = editor.edited(editor.on("rename", AGENT, "cr‸itic", newName="new"))
        assert texts.keys() == {AGENT, SKILL, late}


def test_an_editor_that_cannot_move_files(tmp_path):
    with Editor(tmp_path, FILES, {}, has_folder=False) as editor:
        edit = editor.on("rename", AGENT, '"cr‸itic"', newName="new")
        assert edit.keys() == {"changes"} and editor.edited(edit)[0].keys() == AGENT_RENAMED.keys()
        assert "cannot rename files" in refusal(editor, SETTINGS, "git:f‸ix")


def test_links_do_not_lead_it_outside_or_break(tmp_path):
    root = tmp_path / "project"
    write(tmp_path, {"away/settings.json": FILES[SETTINGS], "away/agents/far.md": markdown(name="far")})
    write(root, {AGENT: markdown(name="critic"), "shared/lint/SKILL.md": markdown(name="lint")})
    (root / SETTINGS).symlink_to(tmp_path / "away/settings.json")
    (root / ".claude/agents/away").symlink_to(tmp_path / "away/agents")
    (root / ".claude/skills").mkdir()
    (root / ".claude/skills/lint").symlink_to("../../shared/lint")
    with Editor(root, {}) as editor:
        assert "`settings.json` would have to change" in refusal(editor, AGENT, "cr‸itic")
        assert "outside the workspace" in refusal(editor, ".claude/agents/away/far.md", "f‸ar")
        for skill in SKILL, "shared/lint/SKILL.md":
            assert "symbolic link" in refusal(editor, skill, "l‸int")


@pytest.mark.parametrize("host", [".claude", ".qwen"])
@pytest.mark.parametrize("matcher", ["mcp__({}|web)__.*", "Edit|^mcp__(?:web|{})__query$"])
def test_a_server_is_found_in_a_group_of_a_regex(tmp_path, host, matcher):
    group = {"matcher": matcher.format("db"), "hooks": [{"type": "command", "command": "true"}]}
    settings, servers = f"{host}/settings.json", {"mcpServers": {"db": {"command": "db"}}}
    files = {settings: json.dumps({"hooks": {"PreToolUse": [group]}}), ".mcp.json": json.dumps(servers)}
    with Editor(tmp_path, files) as editor:
        found = editor.on("references", settings, "d‸b", context={"includeDeclaration": True})
        assert sorted(editor.places(found)) == sorted([(".mcp.json", "db"), (settings, "db")])


def test_wildcards_and_paths_in_rules_follow(tmp_path):
    files = {
        ".mcp.json": '{"mcpServers": {"github": {"command": "a"}}}',
        "opencode.json": json.dumps(
            {"mcp": {"github": {"type": "local", "command": ["a"]}}, "permission": {"github*": "deny"}}
        ),
        SETTINGS: json.dumps(
            {"permissions": {"deny": ["mcp__github*", "Edit(.claude/skills/lint/**)", "Skill(lint*)"]}}
        ),
        SKILL: markdown(
            "!`./.claude/skills/lint/a.sh`", **{"allowed-tools": "Bash(.claude/skills/lint/a.sh *)"}
        ),
        AGENT: markdown(
            "Not .claude/skills/linter or x/.claude/skills/lint.", name="a", disallowedTools="mcp__github*"
        ),
    }
    with Editor(tmp_path, files) as editor:
        for name, place, old, changed in [
            (".mcp.json", "git‸hub", "github", (".mcp.json", SETTINGS, AGENT)),
            ("opencode.json", "git‸hub", "github", ("opencode.json",)),
            (SKILL, "‸---", "lint", (SETTINGS, SKILL)),
        ]:
            texts, _ = editor.edited(editor.on("rename", name, place, newName="new"))
            assert texts == {each: files[each].replace(old, "new") for each in changed}


def test_a_wildcard_in_prose_is_neither_changed_nor_in_the_way(tmp_path):
    files = {
        ".mcp.json": '{"mcpServers": {"github": {"command": "a"}}}',
        AGENT: markdown("Use mcp__git* or mcp__github*.", name="a", disallowedTools="mcp__other__*"),
        "CLAUDE.md": "Never use mcp__git*.\n",
    }
    with Editor(tmp_path, files) as editor:
        texts, _ = editor.edited(editor.on("rename", ".mcp.json", "git‸hub", newName="new"))
        assert list(texts) == [".mcp.json"]


@pytest.mark.parametrize(("rule", "other"), [("mcp__git*", "db"), ("mcp__github*", "github2")])
def test_a_wildcard_that_cannot_follow_stops_the_rename(tmp_path, rule, other):
    servers = {"mcpServers": {name: {"command": "a"} for name in ("github", other)}}
    files = {".mcp.json": json.dumps(servers), SETTINGS: json.dumps({"permissions": {"deny": [rule]}})}
    with Editor(tmp_path, files) as editor:
        assert "would stop covering it" in refusal(editor, ".mcp.json", "git‸hub")
