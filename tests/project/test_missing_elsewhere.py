"""A path that is missing here is no warning if its author may well have it."""

import json

import pytest

from tests.markup import checked, project

SKILL = ".claude/skills/a/SKILL.md"
HEAD = "---\nname: a\ndescription: Reviews\n---\n"


def findings(path, text, *others):
    with project("\n=== ".join([f"{path}\n{text}", *others])) as (_, file):
        return checked(file).findings


def hook(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


@pytest.mark.parametrize(
    ("path", "text", "ignored", "expected"),
    [
        (SKILL, HEAD + "[a](../../../notes/a.md)", "notes/", "information"),
        (SKILL, HEAD + "[a](../../../notes/a.md)", "logs/", "warning"),
        (SKILL, HEAD + "[a](../../../notes/a.md)", "*.md\n!a.md\n!SKILL.md", "warning"),
        (SKILL, HEAD + "[a](../../../notes/a.md)", "notes/\n.claude/", "warning"),
        (SKILL, HEAD + "[a](notes/a.md)", "notes/", "warning"),
        (SKILL, HEAD + "[a](../../../../other/a.md)", "", "information"),
        (".cursor/skills/_old/a/SKILL.md", HEAD + "[a](notes/a.md)", "", "information"),
        ("CLAUDE.md", "@notes/mine.md", "notes", "information"),
        ("CLAUDE.md", "@notes/mine.md", "", "warning"),
        (".claude/settings.json", hook("node $CLAUDE_PROJECT_DIR/dist/a.js"), "dist", "information"),
        (".claude/settings.json", hook("node $CLAUDE_PROJECT_DIR/dist/a.js"), "", "warning"),
        (".claude/settings.json", hook("node $CLAUDE_PROJECT_DIR/hooks/a.js"), "hooks", "error"),
    ],
)
def test_severity(path, text, ignored, expected):
    found = findings(path, text, f".gitignore\n{ignored}\n")
    assert [each.severity for each in found if each.code == "missing-file"] == [expected]


def test_a_plugin_must_bring_what_it_runs():
    others = ".gitignore\ndist\n", '.claude-plugin/plugin.json\n{"name": "kit"}'
    [finding] = findings("hooks/hooks.json", hook('node "${CLAUDE_PLUGIN_ROOT}/dist/a.js"'), *others)
    assert finding.severity == "warning"


@pytest.mark.parametrize(
    ("link", "existing", "advice"),
    [
        ("../../docs/a.md", "docs/a.md", "Did you mean `../../../docs/a.md`?"),
        ("guide.md", ".claude/skills/a/more/guide.md", "Did you mean `more/guide.md`?"),
        ("../SKILL.md", "docs/a.md", ""),
    ],
)
def test_a_link_that_is_one_folder_off_names_the_path(link, existing, advice):
    [finding] = findings(SKILL, f"{HEAD}[a]({link})", f"{existing}\n")
    assert (finding.severity, finding.advice) == ("warning", advice)


def test_a_sample_of_markdown_may_hold_fences_of_its_own():
    text = HEAD + "```markdown\n```sh\nls\n```\n[sample](a.md)\n```\n```\n[real](b.md)\n"
    assert [each.cause[:6] for each in findings(SKILL, text)] == ["`b.md`"]
