"""Moving a file in the editor's tree mends what refers to it."""

import json

import pytest

from tests.lsp.editor import Editor, markdown, write

SETTINGS, AGENT, SKILL = ".claude/settings.json", ".claude/agents/a.md", ".claude/skills/deploy/SKILL.md"
SCRIPT, MANIFEST = ".claude/hooks/guard.sh", "kit/.claude-plugin/plugin.json"


def hooks(command, **more):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}, **more})


@pytest.fixture(scope="module")
def move(tmp_path_factory):
    """Gives the texts that change and the warnings, in a project of its own inside one workspace."""
    with Editor(tmp_path_factory.mktemp("moves"), {}) as editor:

        def move(files, *moves):
            project = f"p{len(list(editor.root.iterdir()))}"
            write(editor.root / project, {".git/HEAD": "", **files})
            uris = [editor.uri(f"{project}/{name}") for name in moves]
            pairs = [{"oldUri": old, "newUri": new} for old, new in zip(uris[::2], uris[1::2], strict=True)]
            editor.backlog.clear()
            edit = editor.result("workspace/willRenameFiles", {"files": pairs})
            texts = editor.edited(edit or {})[0]
            warnings = [
                each["params"]["message"] for each in editor.backlog if each["method"] == "window/showMessage"
            ]
            assert editor.log == ""
            changed = {name.removeprefix(f"{project}/"): text for name, text in texts.items()}
            return changed | ({"warning": warnings[0].splitlines()[1]} if warnings else {})

        yield move


@pytest.mark.parametrize(
    ("command", "to", "mended"),
    [
        ('"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh -v', "bin/g.sh", '"$CLAUDE_PROJECT_DIR"/bin/g.sh -v'),
        ("bash ./.claude/hooks/guard.sh", "bin/g.sh", "bash ./bin/g.sh"),
        (
            "sh $(git rev-parse --show-toplevel)/.claude/hooks/guard.sh",
            "g.sh",
            "sh $(git rev-parse --show-toplevel)/g.sh",
        ),
        (".claude/hooks/guard.sh", "g.sh", "./g.sh"),
        ("$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh", "g.sh", "$CLAUDE_PROJECT_DIR/g.sh"),
        ('"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"', "my bin/g.sh", '"$CLAUDE_PROJECT_DIR/my bin/g.sh"'),
        ("$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh", "my bin/g.sh", "$CLAUDE_PROJECT_DIR/'my bin/g.sh'"),
        ("[ -f .claude/hooks/guard.sh ] && . .claude/hooks/guard.sh", "b/g.sh", "[ -f b/g.sh ] && . b/g.sh"),
    ],
)
def test_a_hook_follows_its_script(move, command, to, mended):
    assert move({SETTINGS: hooks(command), SCRIPT: ""}, SCRIPT, to) == {SETTINGS: hooks(mended)}


def test_rules_follow_a_folder_and_other_names_stay(move):
    def settings(folder):
        rules = {"deny": [f"Edit(./{folder}/**)", "Edit(./.claude/hooks-old/**)"]}
        return hooks(f"$CLAUDE_PROJECT_DIR/{folder}/guard.sh", permissions=rules)

    files = {SETTINGS: settings(".claude/hooks"), SCRIPT: ""}
    assert move(files, ".claude/hooks", "tools/hooks") == {SETTINGS: settings("tools/hooks")}
    assert move(files, ".git/HEAD", "HEAD") == {}


def test_a_skills_name_and_its_uses_follow_its_folder(move):
    def files(name):
        return {
            SKILL: markdown("See [steps](steps.md).", name=name),
            AGENT: markdown(name="a", skills=f"[{name}]"),
            SETTINGS: json.dumps({"permissions": {"deny": [f"Skill({name})", f"Skill({name}*)"]}}),
        }

    steps = {".claude/skills/deploy/steps.md": ""}
    assert move(files("deploy") | steps, ".claude/skills/deploy", ".claude/skills/ship") == files("ship")
    assert move(files("deploy") | steps, ".claude/skills/deploy", "archive/deploy") == {}


def test_a_command_gets_the_name_of_its_new_path(move):
    files = {".claude/commands/tag.md": markdown(), SETTINGS: '{"permissions": {"deny": ["Skill(tag)"]}}'}
    assert move(files, ".claude/commands/tag.md", ".claude/commands/git/label.md") == {
        SETTINGS: files[SETTINGS].replace("tag", "git:label")
    }


def test_an_agent_keeps_its_written_name_and_a_manifest_follows_it(move):
    files = {MANIFEST: '{"name": "kit", "agents": ["./crew/a.md"]}', "kit/crew/a.md": markdown(name="a")}
    assert move(files, "kit/crew/a.md", "kit/team/b.md") == {
        MANIFEST: files[MANIFEST].replace("crew/a", "team/b")
    }
    assert move(files, "kit", "plugins/box") == {}
    assert move(files, "kit/crew/a.md", "a.md") == {
        "warning": "`./crew/a.md` in `plugin.json` could not be updated."
    }


def test_links_follow_either_end(move):
    def skill(steps, notes):
        return {SKILL: markdown(f"[a]({steps}#top), `cat {steps.replace('%20', ' ')}` and [b]({notes})")}

    files = skill("docs/steps.md", "../../../notes.md") | {
        ".claude/skills/deploy/docs/steps.md": "",
        "notes.md": "",
    }
    moves = ".claude/skills/deploy/docs", ".claude/skills/deploy/more", "notes.md", "docs/my notes.md"
    assert move(files, *moves) == skill("more/steps.md", "../../../docs/my%20notes.md")
    assert move(files, ".claude/skills/deploy", ".claude/skills/ops/deploy") == skill(
        "docs/steps.md", "../../../../notes.md"
    )


def test_prose_follows_a_real_path_but_not_an_example(move):
    text = "Start in src/app.py. Tests are in `src/**`. Call a new file src/your-feature.py, and open src.\n"
    mended = text.replace("src/app", "lib/app").replace("src/**", "lib/**")
    assert move({"CLAUDE.md": text, "src/app.py": ""}, "src", "lib") == {"CLAUDE.md": mended}


def test_imports_follow_either_end(move):
    files = {"CLAUDE.md": "See @docs/style.md and @types/node.\n", "docs/style.md": "Be brief.\n"}
    assert move(files, "docs/style.md", "guide/my style.md") == {
        "CLAUDE.md": "See @guide/my\\ style.md and @types/node.\n"
    }
    assert move(files, "CLAUDE.md", ".claude/CLAUDE.md") == {
        "CLAUDE.md": "See @../docs/style.md and @types/node.\n"
    }


def test_a_pattern_that_covers_other_files_too_is_left_to_the_user(move):
    files = {SETTINGS: json.dumps({"permissions": {"deny": ["Read(**/.env)"]}}), ".env": ""}
    assert move(files, ".env", ".env.old") == {
        "warning": "`settings.json` is not changed where it may mean another `.env`."
    }


def test_a_path_from_another_folder_is_not_the_moved_one(move):
    prose = markdown("See $HOME/notes.md, ${HOME}/notes.md and <package>/notes.md.")
    assert move({AGENT: prose, "notes.md": ""}, "notes.md", "old.md") == {}
    files = {SETTINGS: hooks('cd "$CLAUDE_PROJECT_DIR/web" && ./scripts/lint.sh'), "scripts/lint.sh": ""}
    assert [*move(files, "scripts", "tools")] == ["warning"]
    files[SETTINGS] = hooks('cd "$CLAUDE_PROJECT_DIR" && lint scripts/lint.sh')
    assert [*move(files, "scripts", "tools")] == [SETTINGS]
