"""What loses nothing that the author meant is no warning, while its harmful twin stays one."""

import json

import pytest

from tests.markup import checked, document, project

SETTINGS = ".claude/settings.json"
HANDLER = {"type": "command", "command": "true"}
SERVERS = json.dumps({"servers": {"docs": {"type": "http", "url": "https://example.com/mcp"}}})
COPILOT_IN_USE = "\n=== .github/copilot-instructions.md\nBe brief.\n"
COPILOT_CLI_IN_USE = "\n=== .github/copilot/settings.json\n{}\n"
DESCRIBED = "---\ndescription: Reviews\n---\nReview.\n"
ARGUMENTS = "---\narguments:\n  - name: file\n    required: true\n---\n"


def severities(path, text):
    with project(f"{path}\n{text}") as (_, file):
        return [finding.severity for finding in checked(file).findings]


def hooks(**group):
    return json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER], **group}]}})


def allow(*rules):
    return json.dumps({"permissions": {"allow": rules}})


def server(**fields):
    return json.dumps({"mcpServers": {"docs": {"command": "npx", **fields}}})


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (SETTINGS, allow("Edit(src/**)", "MultiEdit(src/**)"), ["information"]),
        (SETTINGS, allow("Edit(src/**)", "NotebookEdit(src/**)"), ["information"]),
        (SETTINGS, allow("Edit(docs/**)", "MultiEdit(src/**)"), ["warning"]),
        (SETTINGS, allow("Bash(grep -rn export.*Tag src)"), []),
        (SETTINGS, allow("Bash(grep .*)"), ["warning"]),
        ("opencode.json", json.dumps({"permission": {"mcp__docs__search": "allow"}}), ["information"]),
        (
            "opencode.json",
            json.dumps({"permission": {"*": "ask", "mcp__docs__search": "allow"}}),
            ["warning"],
        ),
        (".opencode/settings.json", "{}", ["warning"]),
        (".opencode/settings.json", '{"share": "disabled"}', ["error"]),
        (SETTINGS, hooks(once=True), ["warning"]),
        (SETTINGS, hooks(**{"if": "Bash(git *)"}), ["error"]),
        (SETTINGS, hooks(hooks=[{**HANDLER, "commandWindows": "exit 0"}]), ["information"]),
        (".mcp.json", server(cwd="."), ["information"]),
        (".mcp.json", server(cwd="tools"), ["warning"]),
        (".claude/rules/a.md", "---\nalwaysApply: true\n---\nBe brief.\n", ["information"]),
        (".claude/rules/a.md", "---\nalwaysApply: false\n---\nBe brief.\n", ["warning"]),
        (".claude/rules/a.md", "---\nalwaysApply: false\npaths: '**'\n---\nBe brief.\n", ["information"]),
        (
            ".claude/agents/a.md",
            "---\nname: a\ndescription: Reviews\ntier: 2\n---\nReview.\n",
            ["information"],
        ),
        (".claude/agents/a.md", "---\nname: a\ndescription: d\nnote_model: any\n---\n", ["information"]),
        (".claude/agents/a.md", "---\nname: a\ndescription: d\nnotebook: any\n---\n", ["warning"]),
        (SETTINGS, allow("TeamCreate"), ["information"]),
        (SETTINGS, allow("SlashCommand"), ["warning"]),
        (".claude/settings.local.json", allow("SlashCommand"), ["information"]),
        (".claude/settings.local.json", json.dumps({"permissions": {"deny": ["SlashCommand"]}}), ["warning"]),
        (".codex/hooks.json", hooks(matcher="Read|Bash"), ["information"]),
        (".codex/hooks.json", hooks(matcher="Read"), ["warning"]),
        (".codex/config.toml", "[mcp_servers.docs]\nenabled = false\n", ["information"]),
        (".codex/config.toml", '[mcp_servers.docs]\nargs = ["docs"]\n', ["warning"]),
        (".claude/commands/a.md", f"{ARGUMENTS}Review $ARGUMENTS.\n", ["information"]),
        (".claude/commands/a.md", f"{ARGUMENTS}Review $file.\n", ["error"]),
        (
            ".opencode/skills/a/SKILL.md",
            "---\nname: a\ndescription: d\ncontext: fork\n---\n",
            ["information"],
        ),
        (".opencode/skills/a/SKILL.md", "---\nname: a\ndescription: d\nhooks: a\n---\n", ["warning"]),
        (".claude/agents/shared/style.md", "Be brief.\n", ["information"]),
        (".claude/agents/team/style.md", "Be brief.\n", ["error"]),
        (".claude/agents/shared/style.md", DESCRIBED, ["error"]),
        (".claude/agents/agent-template.md", "Be brief.\n", ["information"]),
        (".claude/agents/agent-template.md", DESCRIBED, ["error"]),
        (".github/agents/copilot-instructions.md", "Be brief.\n", ["information"]),
        (".github/agents/review.md", "Be brief.\n", ["warning"]),
        (".github/prompts/a.prompt (2).md", DESCRIBED, ["information"]),
        (".github/prompts/a.prompts.md", DESCRIBED, ["error"]),
        (".opencode/agents/template.md", "---\nmode: COPY ME\n---\n", ["error"]),
    ],
)
def test_severity_follows_the_loss(path, text, expected):
    assert severities(path, text) == expected


def test_what_copilot_makes_of_claude_codes_settings_is_one_level_milder():
    at_start = json.dumps({"hooks": {"SessionStart": [{"matcher": "startup", "hooks": [HANDLER]}]}})
    assert severities(SETTINGS, at_start + COPILOT_IN_USE) == ["information"]
    assert severities(SETTINGS, hooks(matcher="") + COPILOT_CLI_IN_USE) == ["warning"]


def test_visual_studios_servers_are_left_alone_unless_claude_code_is_in_use():
    solution = f"{SERVERS}\n=== Shop.sln\n"
    with document(f".mcp.json\n{solution}") as loaded:
        assert not loaded
    assert severities(".mcp.json", f"{solution}\n=== CLAUDE.md\nBe brief.\n") == ["error"]
    assert severities(".mcp.json", SERVERS) == ["error"]


def test_opencodes_colour_theme_is_not_its_settings():
    theme = '{"$schema": "https://opencode.ai/theme.json", "defs": {"a": "#000"}}'
    with document(f"src/themes/opencode.json\n{theme}") as loaded:
        assert not loaded
    assert "warning" in severities("opencode.json", theme)


@pytest.mark.parametrize(("hook", "hosts"), [("pre-commit", ["claude"]), ("a.json", ["claude", "copilot"])])
def test_gits_own_hooks_are_no_sign_of_copilot(hook, hosts):
    with document(f"{SETTINGS}\n{{}}\n=== .github/hooks/{hook}\n") as loaded:
        assert [each.host.name for each in loaded.placements] == hosts


@pytest.mark.parametrize(
    ("settings", "found"),
    [
        ({"blockedCommands": ["rm"]}, ["warning"]),
        ({"requireApprovalFor": {"bash": ["rm"]}}, ["warning"]),
        ({"blockedCommands": []}, []),
        ({"skipNewApprovalDialog": True}, []),
        ({"conventions": {"indent": 2}}, []),
    ],
)
def test_an_unknown_setting_is_reported_if_it_lists_limits(settings, found):
    assert severities(SETTINGS, json.dumps(settings)) == found


@pytest.mark.parametrize(("key", "found"), [("paths", ["error"]), ("Status", []), ("description", [])])
def test_frontmatter_below_a_title_is_told_from_a_horizontal_rule(key, found):
    assert severities(".claude/rules/a.md", f"# Money\n\n---\n{key}: '**'\n---\nBe exact.\n") == found


def test_an_agents_md_that_belongs_to_a_skill_is_not_measured():
    text = "Be brief.\n" * 4000 + "=== .codex/config.toml\n\n"
    skill = "=== .agents/skills/a/SKILL.md\n---\nname: a\ndescription: Reviews\n---\nReview.\n"
    assert severities(".agents/skills/a/AGENTS.md", text + skill) == []
    assert severities("web/AGENTS.md", text + skill) == ["warning"]


def test_a_rule_is_not_mended_into_another_that_does_nothing():
    with project(f'{SETTINGS}\n{{"permissions": {{"deny": ["Bash(*|sh:*)"]}}}}') as (_, file):
        [finding] = checked(file).findings
    assert "pipeline" in finding.advice
    assert not finding.fixes


def test_the_record_of_a_past_prompt_is_left_alone():
    with document("history/1.prompt.md\n---\ndate: 2026-01-01\nmodel: {}\n---\nDone.\n") as loaded:
        assert not loaded
    assert severities("prompts/a.prompt.md", "---\nmodel: {}\n---\nReview.\n") == ["warning"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [(".build // .build_id", ["information"]), (".build", ["warning"]), (".tool_name // .tool", ["warning"])],
)
def test_a_hook_that_tries_several_names_does_not_count_on_them(expression, expected):
    group = {"hooks": [{"type": "command", "command": f"jq -r '{expression}' >> log"}]}
    assert severities(SETTINGS, json.dumps({"hooks": {"Stop": [group]}})) == expected


@pytest.mark.parametrize(("value", "expected"), [("e.a || e.b", ["information"]), ("e.a || 1", ["warning"])])
def test_a_default_is_no_second_name(value, expected):
    command = "node $CLAUDE_PROJECT_DIR/a.js"
    settings = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})
    script = f'const e = JSON.parse(require("fs").readFileSync(0, "utf8"));\nsave({value});\n'
    assert severities("a.js", f"{script}=== {SETTINGS}\n{settings}") == expected


@pytest.mark.parametrize(
    ("lines", "cause"),
    [('    "git *": allow\n     "*": ask', "indented further"), ('    "git *": allow: ask', "needs quotes")],
)
def test_a_key_that_is_indented_too_far_is_not_blamed_on_its_colon(lines, cause):
    with project(f".opencode/agents/a.md\n---\npermission:\n  bash:\n{lines}\n---\n") as (_, file):
        [finding] = checked(file).findings
    assert cause in finding.message


def test_an_agent_that_a_command_never_uses_is_not_said_to_be_replaced():
    for context, is_said in ("inline", False), ("fork", True):
        with project(f".claude/commands/a.md\n---\ncontext: {context}\nagent: explore\n---\n") as (_, file):
            assert any("default agent" in each.message for each in checked(file).findings) == is_said


@pytest.mark.parametrize(
    ("handler", "is_refused"),
    [('{"type": "command"}', True), ('{"type": "command", "command": "a", "command": "b"}', False)],
)
def test_only_a_dropped_hook_costs_a_marketplace_its_entry(handler, is_refused):
    entry = '{"name": "kit", "source": "./", "hooks": {"Stop": [{"hooks": [HANDLER]}]}}'
    text = '{"name": "shop", "owner": {"name": "Shop"}, "plugins": [ENTRY]}'.replace("ENTRY", entry)
    with project(f".claude-plugin/marketplace.json\n{text.replace('HANDLER', handler)}") as (_, file):
        [finding] = checked(file).findings
    assert ("plugin" in finding.reaction) == is_refused
