"""A file that links give several paths is one file, whichever path the editor has open."""

import json

import pytest

from tests.lsp.editor import Editor, markdown, write

SETTINGS, SHARED = ".claude/settings.json", ".agents/skills/lint/SKILL.md"
DENIAL = json.dumps({"permissions": {"deny": ["Skill(lint)"]}})


@pytest.fixture
def start(tmp_path):
    def start(files, **links):
        write(tmp_path, {".git/HEAD": "", **files})
        for link, target in links.items():
            (tmp_path / link).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / link).symlink_to(target)
        return Editor(tmp_path, {})

    return start


def moved(editor, old, new):
    files = [{"oldUri": editor.uri(old), "newUri": editor.uri(new)}]
    texts = editor.edited(editor.result("workspace/willRenameFiles", {"files": files}) or {})[0]
    warnings = [
        each["params"]["message"] for each in editor.backlog if each["method"] == "window/showMessage"
    ]
    return texts, "".join(warnings)


@pytest.mark.parametrize("opened", ["AGENTS.md", "CLAUDE.md"])
def test_a_move_edits_the_unsaved_text(start, opened):
    with start({"AGENTS.md": "Read `docs/d.md`.\n", "docs/d.md": ""}, **{"CLAUDE.md": "AGENTS.md"}) as editor:
        editor.show(opened, "Intro\nRead `docs/d.md`.\n")
        assert moved(editor, "docs/d.md", "docs/e.md") == ({opened: "Intro\nRead `docs/e.md`.\n"}, "")


def test_typing_does_not_part_a_file_from_its_link(start):
    with start({"AGENTS.md": "Be brief.\n"}, **{"CLAUDE.md": "AGENTS.md"}) as editor:
        editor.show("AGENTS.md", "Be brief. See @docs/gone.md\n")
        editor.shows("AGENTS.md", "missing-file")  # and not that `CLAUDE.md` hides it


@pytest.mark.parametrize("opened", [SHARED, ".claude/skills/lint/SKILL.md"])
def test_a_rename_reaches_the_rules_of_the_host_behind_a_link(start, opened):
    files = {SHARED: markdown(name="lint"), SETTINGS: DENIAL}
    with start(files, **{".claude/skills": "../.agents/skills"}) as editor:
        texts, moves = editor.edited(editor.on("rename", opened, "name: l‸int", newName="tidy"))
    assert texts == {opened: markdown(name="tidy"), SETTINGS: DENIAL.replace("lint", "tidy")}
    assert [new.rpartition("/")[2] for new in moves.values()] == ["tidy"]


def test_a_move_reaches_them_too(start):
    files = {SHARED: markdown(name="lint"), SETTINGS: DENIAL}
    with start(files, **{".claude/skills": "../.agents/skills"}) as editor:
        texts, warning = moved(editor, ".agents/skills/lint", ".agents/skills/tidy")
    assert (texts[SETTINGS], len(texts), warning) == (DENIAL.replace("lint", "tidy"), 2, "")


@pytest.mark.parametrize(("new", "path"), [("scripts/b.sh", ".claude/hooks/b.sh"), ("bin/a.sh", "bin/a.sh")])
def test_a_hook_follows_a_script_behind_a_link(start, new, path):
    def hooks(script):
        return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": f"sh {script}"}]}]}})

    files = {"scripts/a.sh": "", SETTINGS: hooks(".claude/hooks/a.sh")}
    with start(files, **{".claude/hooks": "../scripts"}) as editor:
        assert moved(editor, "scripts/a.sh", new) == ({SETTINGS: hooks(path)}, "")


def test_a_move_that_breaks_a_link_says_so_and_the_link_is_then_reported(start, tmp_path):
    with start(
        {SHARED: markdown(name="lint")}, **{".claude/skills/lint": "../../.agents/skills/lint"}
    ) as editor:
        assert "will lead to nothing" in moved(editor, ".agents/skills/lint", ".agents/skills/tidy")[1]
        (tmp_path / ".agents/skills/lint").rename(tmp_path / ".agents/skills/tidy")
        editor.shows(".claude/skills/lint", "broken-link")
