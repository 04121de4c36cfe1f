"""What loading one plugin's file cannot show, and so the mutations of the differential suite do not."""

import pytest

from tests.hosts.claude.marks import PLUGIN, expect, json_file, skill
from tests.markup import checked, project

SKILL = "---\ndescription: Ships a build\n---\nShip.\n"


def marketplace(*entries, **fields):
    data = {"name": "team", "owner": {"name": "Team"}, "plugins": entries, **fields}
    return json_file(".claude-plugin/marketplace.json", data)


def remote(**fields):
    return json_file(".mcp.json", {"mcpServers": {"docs": {"type": "http", **fields}}})


def codes(source):
    with project(source) as (_, path):
        return [finding.code for finding in checked(path).findings]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (marketplace({"name": "a", "source": "./a", "hooks": "⟦./h.json⟧"}), "error invalid-value: no hook"),
        (
            marketplace({"name": "a", "source": "./a", "hooks": "⟦./hooks/hooks.json⟧"}),
            "warning invalid-value: loads without it",
        ),
        (marketplace({"name": "a", "source": "⟦./a/.claude-plugin⟧"}), "error invalid-value: without its"),
        (marketplace(name="⟦claude-code-plugins⟧"), "error invalid-value: Anthropic"),
        (marketplace(name="claude-code-plugins", owner={"name": "Anthropic"}), None),
        (remote(url="⟦localhost:3000/mcp⟧"), "error invalid-value: cannot connect"),
        (remote(url="${DOCS_URL}"), None),
        (
            json_file(".claude-plugin/plugin.json", {"name": "a", "settings": {"⟦env⟧": {"A": "b"}}}),
            "warning unknown-key",
        ),
        (remote(url="https://example.com/«${KEY:?unset}»"), "error literal-placeholder"),
        (json_file(".mcp.json", {"workspace": {"command": "db"}}) + PLUGIN, None),
        (skill("name: «anthropic-skills:ship»"), "error invalid-value: reserved"),
        (".claude/skills/synced/SKILL.md\n«---»" + SKILL[3:], "error misplaced-file: reserved"),
        ("skills/synced/SKILL.md\n" + SKILL + PLUGIN, None),
        (skill("", body="REV=«!`git rev-parse HEAD`»\n"), "warning literal-placeholder: does not run"),
        (skill("", body="Rev: !`git rev-parse HEAD`, `a=!` or `b`\n"), None),
        (
            skill("", "skills/s/SKILL.md", "Run «$CLAUDE_PLUGIN_ROOT»/a.sh\n") + PLUGIN,
            "warning literal-placeholder",
        ),
        (skill("", "skills/s/SKILL.md", "A hook runs $CLAUDE_PLUGIN_ROOT/a.sh\n") + PLUGIN, None),
    ],
)
def test_values(source, verdict):
    expect(source, verdict)


def test_an_entrys_paths_count_from_its_source():
    parts = f"=== kit/extra/a/SKILL.md\n{SKILL}"
    assert codes(marketplace({"name": "kit", "source": "./kit", "skills": "./extra"}) + parts) == []
    assert codes(marketplace({"name": "kit", "source": "./kit", "skills": "./kit"}) + parts) == [
        "missing-file"
    ]


@pytest.mark.parametrize(("source", "found"), [("kit", []), ("kitt", ["missing-file"])])
def test_a_bare_source_counts_from_the_plugin_root(source, found):
    text = marketplace({"name": "kit", "source": source}, metadata={"pluginRoot": "./plugins"})
    assert codes(f"{text}=== plugins/kit/skills/a/SKILL.md\n{SKILL}") == found


@pytest.mark.parametrize(
    ("manifest", "beside", "found"),
    [
        ({}, "commands/a.md", []),
        ({}, "skills/a/SKILL.md", ["misplaced-file"]),
        ({"skills": "./more"}, "more/a/SKILL.md", ["misplaced-file"]),
        ({"skills": ["./"]}, "skills/a/SKILL.md", []),
    ],
)
def test_a_skill_at_the_root_yields_to_others(manifest, beside, found):
    plugin = json_file(".claude-plugin/plugin.json", {"name": "kit", **manifest})
    assert codes(f"SKILL.md\n{SKILL}=== {plugin}=== {beside}\n{SKILL}") == found


@pytest.mark.parametrize(
    ("lists", "found"),
    [
        ([["./skills/a"]], ["misplaced-file"]),
        ([["./skills/a"], ["./skills/b"]], []),
        ([["./skills/a"], []], []),
    ],
)
def test_entries_for_the_root_load_only_the_skills_that_they_list(lists, found):
    entries = [{"name": f"kit{number}", "source": "./", "skills": each} for number, each in enumerate(lists)]
    assert (
        codes(f"skills/b/SKILL.md\n{SKILL}=== {marketplace(*entries)}=== skills/a/SKILL.md\n{SKILL}") == found
    )


@pytest.mark.parametrize(
    ("entry", "manifest", "found"),
    [({"skills": "./skills"}, True, ["invalid-value"]), ({"skills": "./skills"}, False, []), ({}, True, [])],
)
def test_an_entry_that_is_the_whole_manifest_cannot_have_another(entry, manifest, found):
    source = marketplace({"name": "kit", "source": "./kit", "strict": False, **entry})
    own = PLUGIN.replace("=== ", "=== kit/") if manifest else ""
    assert codes(f"{source}{own}=== kit/skills/a/SKILL.md\n{SKILL}") == found
