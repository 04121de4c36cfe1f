import pytest

from tests.markup import analysed, document

HEAD = "---\ndescription: Reviews\n---\n"
HOOKS = '{"hooks": {"Stop": []}}\n'


def placements(source):
    with document(source) as loaded:
        return (
            [f"{placement.host.name} {placement.kind.name}" for placement in loaded.placements]
            if loaded
            else []
        )


@pytest.mark.parametrize(
    ("tools", "host"),
    [
        ("Read, design-mode-server", "claude"),
        ("[read_file, write_file]", "qwen"),
        ("[read_file, write_file, google_web_search]", "gemini"),
    ],
)
def test_whole_tool_names_tell_the_host(tools, host):
    assert placements(f"agents/a.md\n---\ntools: {tools}\n---\n") == [f"{host} agent"]


@pytest.mark.parametrize(
    ("source", "claimed"),
    [
        (f"kit/hooks/hooks.json\n{HOOKS}=== kit/agents/a.md\n", True),
        ('kit/hooks/hooks.json\n{"hooks": {"stop": "${CLAUDE_PLUGIN_ROOT}/a"}}', True),
        (f"kit/hooks/hooks.json\n{HOOKS}", False),
        (f"kit/hooks/hooks.json\n{HOOKS}=== kit/skills/a\n=== kit/gemini-extension.json\n{{}}", False),
        (f"kit/hooks/hooks.json\n{HOOKS}=== kit/skills/a\n=== kit/.codex-plugin/plugin.json\n{{}}", False),
        (f"kit/hooks/hooks.json\n{HOOKS}=== kit/agents/openai.yaml\n=== kit/SKILL.md\n", False),
        (f".other/hooks/hooks.json\n{HOOKS}=== .other/agents/a.md\n", False),
        ('kit/hooks/hooks.json\n{"hooks": {"agentStop": []}}\n=== kit/agents/a.md\n', False),
    ],
)
def test_the_hooks_of_a_plugin_without_a_manifest(source, claimed):
    assert ("claude hooks" in placements(source)) == claimed


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        (".github/prompts/a.md", "`.prompt.md`"),
        (".github/instructions/a.md", "`.instructions.md`"),
        (".gemini/commands/a.md", "`.toml`"),
        (".codex/agents/a.md", "`.toml`"),
    ],
)
def test_a_wrong_suffix_counts_only_with_frontmatter(path, advice):
    [found] = analysed(f"{path}\n{HEAD}").findings
    assert (found.severity, found.code) == ("error", "misplaced-file")
    assert advice in found.message
    assert placements(f"{path}\nText that another file includes.\n") == []


@pytest.mark.parametrize(
    ("folder", "found"), [("kit", ["cursor rule"]), (".kilocode", []), (".opencode", [])]
)
def test_a_rule_in_another_tools_folder_is_not_cursors(folder, found):
    assert placements(f"{folder}/rules/a.mdc\n{HEAD}") == found


@pytest.mark.parametrize(
    ("beside", "codes"),
    [
        ("=== kit/skills/a\n", []),
        ("", ["literal-placeholder"]),
        ("=== kit/skills/a\n=== kit/.claude/settings.json\n{}", ["literal-placeholder"]),
    ],
)
def test_the_servers_of_a_plugin_without_a_manifest(beside, codes):
    servers = '{"mcpServers": {"db": {"command": "${CLAUDE_PLUGIN_ROOT}/db"}}}'
    assert [each.code for each in analysed(f"kit/.mcp.json\n{servers}\n{beside}").findings] == codes


def test_copilots_kind_of_name_in_codexs_folder_is_not_copilots():
    assert placements(f".codex/agents/a.agent.md\n{HEAD}") == ["codex agent"]


def test_capitals_and_folders():
    assert placements("docs/README.instructions.md\n# Index\n") == []
    assert placements(f".claude/skills/s/SKILLS.md\n{HEAD}") == ["claude skill"]
    assert placements(".github/hooks/team/a.json\n{}") == ["copilot hooks"]


def test_an_agent_without_a_description_is_still_an_agent():
    assert placements("agents/a.md\n---\nname: a\n---\n") == ["claude agent"]
    assert placements("agents/a.md\n---\nname: a\nlayout: page\n---\n") == []


def test_a_folder_named_after_a_host_settles_mixed_signs():
    mixed = "---\ntools: [read_file]\ntimeout_mins: 5\n---\n"
    assert placements(f"kit/agents/a.md\n{mixed}") == ["gemini agent"]
    assert placements(f"qwen/agents/a.md\n{mixed}") == ["qwen agent"]
