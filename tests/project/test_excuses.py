"""The files around a warning can show that nothing meant is lost. Each case has its loud twin."""

import json

import pytest

from tests.markup import checked, project

SKILL = ".claude/skills/a/SKILL.md\n---\nname: a\ndescription: Reviews\n---\n"
DEAD_LINK = SKILL + "See [more](more.md).\n"
SHARED_SKILL = SKILL.replace(".claude", ".agents")
DISPLAY = ".agents/skills/a/agents/openai.yml\ninterface:\n  display_name: Review\n"
POLICY = ".agents/skills/a/agents/openai.yml\npolicy:\n  allow_implicit_invocation: false\n"
MANUAL = SKILL.replace("name: a", "name: a\ndisable-model-invocation: true")
OPENCODE = "opencode.json\n{}"
FURTHER = 'opencode.json\n{"instructions": ["%s"]}'
KIT = '.claude/plugins/kit/.claude-plugin/plugin.json\n{"name": "kit"}'
KIT_SKILL = DEAD_LINK.replace(".claude/", ".claude/plugins/kit/")
COMMAND = 'prompt = "Plan $ARGUMENTS"\n'
HINT = ".claude/commands/a.md\n---\nargument-hint: [file]\n---\nReview.\n"
COPILOT = ".github/copilot-instructions.md\nBe brief.\n"
BYPASS = '.claude/settings.json\n{"permissions": {"defaultMode": "bypassPermissions"}}'
FORMATS = ".claude/agents/formats.md\nAnswer with a table.\n"
OWN_FOLDER = "Run ${CLAUDE_SKILL_DIR}/a.sh\n"


def agent(name, line):
    return f".claude/agents/{name}.md\n---\nname: {name}\ndescription: Reviews\n{line}\n---\nReview.\n"


def lock(name, source="github"):
    return "skills-lock.json\n" + json.dumps({"skills": {name: {"sourceType": source}}})


def manifest(path):
    return ".gemini/kit-manifest.json\n" + json.dumps({"files": {path: "0a1b"}})


def findings(*files):
    with project("\n=== ".join(files)) as (_, file):
        return checked(file).findings


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ([DEAD_LINK, lock("a")], [DEAD_LINK, lock("b")]),
        ([MANUAL.replace(".claude", ".agents"), OPENCODE], [MANUAL.replace(".claude", ".opencode")]),
        (["examples/shop/" + agent("a", "color: teal")], ["apps/shop/" + agent("a", "color: teal")]),
        ([KIT_SKILL, KIT, ".claude/plugins/kit/LICENSE\n"], [KIT_SKILL, KIT, "LICENSE\n"]),
        ([FURTHER % "CLAUDE.md"], [FURTHER % "STYLE.md"]),
        ([SHARED_SKILL + "Do $ARGUMENTS\n"], [SHARED_SKILL + "Do $ARGUMENTS\n", "QWEN.md\nBe brief.\n"]),
        ([DEAD_LINK, lock("a")], [DEAD_LINK, lock("a", "local")]),
        (
            [f".gemini/commands/speckit.plan.toml\n{COMMAND}", ".specify/a\n"],
            [f".gemini/commands/speckit.plan.toml\n{COMMAND}"],
        ),
        (
            [f".gemini/commands/opsx/plan.toml\n{COMMAND}", "openspec/a\n"],
            [f".gemini/commands/opsxplan.toml\n{COMMAND}", "openspec/a\n"],
        ),
        (
            [f".gemini/commands/plan.toml\n{COMMAND}", manifest("commands/plan.toml")],
            [f".gemini/commands/plan.toml\n{COMMAND}", manifest("commands/ship.toml")],
        ),
        ([agent("a", "vibe: calm"), agent("b", "vibe: bold")], [agent("a", "vibe: calm"), agent("b", "")]),
        (
            [agent("a", "desk:\n  floor: 1"), agent("b", "desk:\n  floor: 2")],
            [agent("a", "desk:\n  floor: 1"), agent("b", "desk:\n  floor: 1")],
        ),
        (
            [agent("a", "rank: 1"), agent("b", "rank: 2")],
            [agent("a", "timeout: 1"), agent("b", "timeout: 2")],
        ),
        (
            [agent("a", "rank: 1"), agent("b", "rank: 2")],
            [agent("a", "efort: low"), agent("b", "efort: max")],
        ),
        ([HINT, COPILOT], [HINT, ".github/copilot/settings.json\n{}"]),
        ([BYPASS, ".zshrc\n"], [BYPASS]),
        (
            [SKILL + OWN_FOLDER, "opencode.json\n{}"],
            [SKILL.replace(".claude", ".opencode") + OWN_FOLDER],
        ),
    ],
)
def test_an_excuse_needs_its_evidence(quiet, loud):
    [excused], [warning] = findings(*quiet), findings(*loud)
    assert (excused.severity, warning.severity) == ("information", "warning")
    assert excused.excuse and excused.message.endswith(excused.excuse)


def test_a_text_among_rules_is_a_note_only_beside_one_that_loads():
    note, rule = ".cursor/rules/a.md\nBe brief.\n", "---\nalwaysApply: true\n---\nBe brief.\n"
    beside = f".cursor/rules/b.mdc\n{rule}"
    assert {each.severity for each in findings(note, beside)} == {"information"}
    assert {each.severity for each in findings(note)} == {"warning"}
    assert [each.severity for each in findings(f".cursor/rules/a.md\n{rule}", beside)] == ["warning"]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (agent("bmad-a", "allowed-tools: Read"), "error"),
        (agent("bmad-a", "tools: Bash(git *)"), "warning"),
        (agent("bmad-a", "readOnly: true").replace(".claude", ".cursor"), "warning"),
        (".cursor/skills/bmad-a/SKILL.md\nReview.\n", "warning"),
    ],
)
def test_an_installer_excuses_no_lost_file_or_limit(file, expected):
    assert [each.severity for each in findings(file, "_bmad/a\n")] == [expected]


FLAT = ".claude/skills/fix.md\n# Skill: fix\n\nFix it.\n"
LATE = "\n\n---\nagent: plan\n---\nPlan.\n"
BAD_NAME = SHARED_SKILL.replace("name: a", "name: My Review").replace("/a/", "/my-review/")
HOOK = '.github/hooks/a.json\n{"version": 1, "hooks": {"postToolUse": [{"bash": "jq .%s | grep %s"}]}}'
NOTIFY = '.codex/config.toml\nnotify = ["say"]\n'
STYLE = ".claude/CLAUDE.md\n@.claude/rules/a.md\n"
IDLE = DEAD_LINK.replace(".claude/skills", ".kit/catalogue")
BAD_SKILL = ".opencode/skills/{}/SKILL.md\nReview.\n"
LISTED_HINT = SKILL.replace("name: a", "name: a\nargument-hint: [file]")
GUIDE = ".cursor/rules/guide.mdc\nBe brief.\n"
ALWAYS = ".cursor/rules/main.mdc\n---\nalwaysApply: true\n---\n"
ASKER = agent("a", "tools: Read, AskUserQuestion")
GUARD = ".claude/settings.json\n" + json.dumps(
    {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR/a.sh"'}]}]}}
)
PATTERN = agent("a", "tools: <tool>").replace("agents/", "patterns/agents/")
LOOSE = agent("a", "tools: read, grep").removeprefix(".claude/")
LOOSE_SKILL = "skills/a/SKILL.md\n---\ndescription: Sends\nallowed-tools: message\nmetadata: {%s: {}}\n---\n"
MANIFEST = '.claude-plugin/plugin.json\n{"name": "kit", "mcpServers": {"db": {"command": "%s"}}}'
SERVERS = '.mcp.json\n{"mcpServers": {"db": {"command": "db"}}}'
PLUGIN_AGENT = agent("a", "").removeprefix(".claude/")
STEPS = " ".join(f"step{number}" for number in range(60))
SCOPED = ".claude/rules/a.md\n---\nglobs: src/**\nalwaysApply: %s\n---\nBe brief.\n"
PLANNER = agent("a", "tools: Read, ExitPlanMode")
QWEN_AGENT = agent("one", "tools: [%s, ReadManyFiles]").replace(".claude", ".qwen") + "Review the code.\n"
PATCH = 'opencode.json\n{"permission": {"edit": {"*": "%s"}, "patch": "allow"}}'
PLAIN_SKILL = ".claude/skills/a/SKILL.md\nReview.\n"
ROOT_MANIFEST = 'plugin.json\n{"name": "kit", "skills": [{"name": "a"}]}'
UNFILLED = agent("a", "{{#if tools}}\ntools: {{tools}}\n{{/if}}")
SHARED_HOOKS = (
    'hooks/hooks.json\n{"hooks": {"PreCompact": [{"hooks": [{"type": "command", "command": "%s"}]}]}}'
)
EXTENSION = 'gemini-extension.json\n{"name": "kit", "version": "1.0.0"}'
APPROVING = "---\ndescription: Reviews\nallowed-tools: Read\n---\nReview.\n"
PROMPT = ".github/prompts/a.prompt.md\n---\ndescription: Reviews\ntools: ['%s']\n---\nReview.\n"
PROJECT_POLICY = '.gemini/policies/a.toml\n[[rule]]\ntoolName = "glob"\ndecision = "deny"\npriority = 1\n'
EDITOR_SERVERS = '.vscode/mcp.json\n{"servers": {"%s": "Start the database first."}}'
HANDOVER = "commands/a.md\n---\ndescription: Debugs\nagent: build\n---\nDebug.\n"
TITLED = ".claude/agents/%s.md\n---\ntitle: Our agents\n---\nA list.\n"
UNFILLED = ".claude/agents/%s/a.md\n---\nname: a\ndescription: {{ABOUT}}\n---\nReview.\n"
NESTED = SKILL.replace("skills/", "skills/kit/")
READ_NESTED = "CLAUDE.md\nRead this skill: `.claude/skills/kit/a/SKILL.md`\n"
UNLISTED = [f"commands/{name}.md\nReview.\n" for name in "abc"]
LISTING = '.claude-plugin/plugin.json\n{"name": "kit", "commands": ["./own"]}'
SECOND_MANIFEST = '.factory-plugin/plugin.json\n{"name": "kit"}'
AT_STOP = (
    '.claude/settings.json\n{"hooks": {"Stop": [{"matcher": "%s", '
    '"hooks": [{"type": "command", "command": "date"}]}]}}'
)
ADJUSTED = ".codex/config.toml\n[mcp_servers.db]\n%s\n"
SHARED_HINT = LISTED_HINT.replace(".claude", ".agents")
EDITOR_AGENT = "agents/a.agent.md\n---\nname: a\ndescription: Reviews\ntools: [read, search]\n---\nReview.\n"
VENDORED = [
    "vendor/kit/" + each
    for each in (agent("a", "tools: [Read]").removeprefix(".claude/"), LISTING, EXTENSION)
]
LOWERCASE_TOOLS = agent("a", "tools: read, bash").removeprefix(".claude/")
PIPED, EARLY = "Bash(curl * | bash:*)", "Bash(npm --prefix * run test)"


def rules(**lists):
    return ".claude/settings.json\n" + json.dumps({"permissions": lists})


def package(*files):
    return "package.json\n" + json.dumps({"files": files})


def worst(files):
    severities = {each.severity for each in findings(*files)}
    return next((each for each in ("error", "warning", "information") if each in severities), None)


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ([FLAT.replace("fix.md", "a.md"), SKILL], [FLAT, ".claude/commands/fix.md\nUse the skill.\n"]),
        ([FLAT, ".claude/commands/go.md\nRead `skills/fix.md`.\n"], [FLAT, "CLAUDE.md\n- skills/fix.md\n"]),
        ([".cursor/skills/a/SKILL.md\nReview.\n", SKILL], [".cursor/skills/b/SKILL.md\nReview.\n", SKILL]),
        ([".codex/skills/a.md\n# Skill\n", SHARED_SKILL], [".codex/skills/b.md\n# Skill\n", SHARED_SKILL]),
        ([".opencode/command/archive/a.md" + LATE], [".opencode/command/git/a.md" + LATE]),
        (
            [DEAD_LINK.replace("name: a", "name: a\nlicense: MIT")],
            [DEAD_LINK],
        ),
        ([DEAD_LINK, ".claude/skills/a/LICENSE.txt\n"], [DEAD_LINK, "LICENSE.txt\n"]),
        ([BAD_NAME, lock("My Review")], [BAD_NAME, lock("My Review"), "QWEN.md\nBe brief.\n"]),
        ([IDLE, SKILL], [IDLE]),
        ([agent("a", "tools: Edit, Replace")], [agent("a", "tools: Read, Replace")]),
        (
            [LOWERCASE_TOOLS, "README.md\nClone it to `~/.pi/agent`.\n"],
            [LOWERCASE_TOOLS, "README.md\nClone it to `~/.pi/agent` or `~/.claude/`.\n"],
        ),
        ([AT_STOP % "Stop"], [AT_STOP % "Bash"]),
        ([agent("a", "managed-by: kit")], [agent("a", "managed: kit")]),
        ([ADJUSTED % "tool_timeout_sec = 90"], [ADJUSTED % 'args = ["a"]']),
        ([SHARED_HINT, lock("a")], [SHARED_HINT]),
        (
            [EDITOR_AGENT, LISTING, "README.md\nFor Copilot.\n"],
            [EDITOR_AGENT, LISTING, "README.md\nFor Copilot and Claude Code.\n"],
        ),
        ([*VENDORED, "CLAUDE.md\nBe brief.\n"], [*VENDORED, "GEMINI.md\nBe brief.\n"]),
        ([*VENDORED, "CLAUDE.md\nBe brief.\n"], VENDORED),
        ([TITLED % "INDEX"], [TITLED % "reviewer"]),
        ([UNFILLED % "_templates"], [UNFILLED % "web"]),
        ([NESTED, READ_NESTED], [NESTED, READ_NESTED.replace("Read this skill", "Files")]),
        (
            [FORMATS, ".claude/commands/go.md\n@" + FORMATS.split()[0]],
            [FORMATS, ".claude/commands/go.md\nGo."],
        ),
        ([*UNLISTED, LISTING, SECOND_MANIFEST], [*UNLISTED, LISTING]),
        ([*UNLISTED, LISTING, SECOND_MANIFEST], [UNLISTED[0], LISTING, SECOND_MANIFEST]),
        (
            [FLAT, "CLAUDE.md\nRead this skill first: skills/fix.md\n"],
            [FLAT, "CLAUDE.md\nRead the code. See skills/fix.md\n"],
        ),
        ([PROJECT_POLICY, ".gemini/installation_id\n"], [PROJECT_POLICY]),
        ([FORMATS.replace("formats", "common/formats")], [FORMATS.replace("formats", "web/formats")]),
        ([EDITOR_SERVERS % "//db"], [EDITOR_SERVERS % "db"]),
        (
            [LISTED_HINT.replace("argument-hint: [file]", "tools: [shell]\nallowed-tools: Bash")],
            [LISTED_HINT.replace("argument-hint: [file]", "tools: [shell]")],
        ),
        (
            [ASKER + "Confirm the tests, the docs and the code.\n"],
            [ASKER + "Ask clarifying questions on the tests, the docs and the code.\n"],
        ),
        ([PLAIN_SKILL, COPILOT], [PLAIN_SKILL, ".github/skills/b/SKILL.md\n"]),
        ([PLAIN_SKILL, COPILOT], [PLAIN_SKILL, OPENCODE]),
        (
            [ROOT_MANIFEST, "README.md\nFor Claude.\n"],
            [ROOT_MANIFEST, "README.md\nFor Claude and Copilot.\n"],
        ),
        ([UNFILLED.replace(".claude", "kit")], [UNFILLED]),
        (
            [SHARED_HOOKS % "ls ${CLAUDE_PLUGIN_ROOT}", EXTENSION, MANIFEST],
            [SHARED_HOOKS % "ls", EXTENSION, MANIFEST],
        ),
        ([agent("a", 'isolation: ""')], [agent("a", "isolation: box")]),
        ([agent("a", "isolation: none")], [agent("a", "effort: none")]),
        ([agent("a", "memory: none")], [agent("a", "memory: shared")]),
        ([agent("a", "effort: inherit")], [agent("a", "effort: inherited")]),
        ([agent("a", "mcpServers: []")[8:], MANIFEST], [agent("a", "mcpServers: [db]")[8:], MANIFEST]),
        (
            [HINT.replace("argument-hint: [file]", "mode: agent")],
            [HINT.replace("argument-hint: [file]", "modl: opus")],
        ),
        ([SCOPED.replace("src/**", '["**/*"]') % "null"], [SCOPED % "null"]),
        ([DISPLAY, SHARED_SKILL], [POLICY, SHARED_SKILL]),
        (["home/pi/" + LOOSE], ["home/api/" + LOOSE]),
        (["home/pi/" + LOOSE], ["home/pi/.claude/" + LOOSE]),
        (["home/pi/" + LOOSE], ["home/pi/" + LOOSE, 'agentls.toml\nhosts = ["claude"]\n']),
        ([LOOSE, 'package.json\n{"pi": {}}'], [LOOSE, 'package.json\n{"name": "pi"}']),
        ([LOOSE_SKILL % "openclaw"], [LOOSE_SKILL % "shop"]),
        ([SERVERS, MANIFEST % "db"], [SERVERS, MANIFEST % "other"]),
        (
            [".claude-plugin/" + PLUGIN_AGENT, PLUGIN_AGENT, MANIFEST],
            [".claude-plugin/" + PLUGIN_AGENT + "And test.\n", PLUGIN_AGENT, MANIFEST],
        ),
        (
            [f".claude/commands/a.md\n{STEPS}", SKILL + STEPS],
            [f".claude/commands/a.md\n{STEPS}", SKILL + "Go."],
        ),
        ([f".claude/commands/a.md\n{STEPS}", SKILL + STEPS], [".claude/commands/a.md\nGo.", SKILL + "Go."]),
        ([SCOPED % "true"], [SCOPED % "false"]),
        ([agent("a", "context: fork")], [agent("a", "context: shared")]),
        (
            [PLANNER + "Read the code, the tests and the docs.\n"],
            [PLANNER + "Leave plan mode with the plan, the risks and the costs.\n"],
        ),
        ([QWEN_AGENT % "ReadFile"], [QWEN_AGENT % "Glob"]),
        ([PATCH % "allow"], [PATCH % "ask"]),
        ([PATTERN, agent("b", "")], [PATTERN]),
        ([PATTERN, agent("b", "")], [PATTERN.replace("patterns", "plugins/kit"), agent("b", "")]),
        ([IDLE, SKILL], [IDLE.replace(".kit/", "kit/"), SKILL]),
        (
            [BAD_SKILL.format("archive/a"), "opencode.json\n{}"],
            [BAD_SKILL.format("archive"), "opencode.json\n{}"],
        ),
        (
            [BAD_SKILL.format("api-example"), "opencode.json\n{}"],
            [BAD_SKILL.format("api"), "opencode.json\n{}"],
        ),
        ([FORMATS, agent("a", "") + "See `.claude/agents/formats.md`.\n"], [FORMATS, agent("a", "")]),
        (
            [FORMATS, agent("a", "") + "See `.claude/agents/formats.md`.\n"],
            [FORMATS, ".claude/agents/a.md\nSee `.claude/agents/formats.md`.\n"],
        ),
        ([GUIDE, ALWAYS + "See `.cursor/rules/guide.mdc`.\n"], [GUIDE, ALWAYS]),
        (
            [ASKER + "Read the code, the tests and the docs.\n"],
            [ASKER + "Ask the user for the name of the file.\n"],
        ),
        ([ASKER + "Read the code, the tests and the docs.\n"], [ASKER + "Frag nach.\n"]),
        ([rules(deny=[PIPED, "Bash(curl:*)"])], [rules(deny=[PIPED, "Bash(wget:*)"])]),
        ([rules(deny=[PIPED, "Bash(curl:*)"])], [rules(allow=[PIPED, "Bash(curl:*)"])]),
        ([rules(allow=[EARLY, "Bash(node *)"])], [rules(allow=[EARLY, "Bash(ls *)"])]),
        ([NOTIFY, package(".codex/")], [NOTIFY, package("dist/")]),
        ([HOOK % ("tool_name", "create_file")], [HOOK % ("tool_name", "bash")]),
        ([HOOK % ("tool_name", "create_file")], [HOOK % ("parameters", "create_file")]),
        (['.github/hooks/data/a.json\n{"seen": 1}'], ['.github/hooks/data/a.json\n{"preToolUse": []}']),
        ([STYLE, ".claude/rules/a.md\nA.\n"], [STYLE, ".claude/rules/a.md\n---\npaths: '*'\n---\nA.\n"]),
        ([agent("a", "type: agent")], [agent("a", "type: [fast]")]),
        ([rules(allow=["Write(src/**)", "Edit(**)"])], [rules(allow=["Write(~/a/**)", "Edit(**)"])]),
        (
            [rules(allow=["Write(web/src/**/*.ts)", "Edit(web/src/**)"])],
            [rules(allow=["Write(web/src/**/*.ts)", "Edit(web/lib/**)"])],
        ),
        ([rules(deny=["Write(~/a/b)", "Edit(~/a/**)"])], [rules(deny=["Write(~/a/../b)", "Edit(~/a/**)"])]),
        ([FLAT, agent("a", "") + "Read `skills/fix.md`.\n"], [FLAT, agent("a", "")]),
        (
            ["templates/web/" + GUARD, "templates/base/a.sh\n"],
            ["templates/web/" + GUARD, "templates/base/b.sh\n"],
        ),
        (["templates/web/" + GUARD, "templates/base/a.sh\n"], ["apps/web/" + GUARD, "apps/base/a.sh\n"]),
        ([rules(allow=["Bash(cd * && make *)", "Bash(make *)"])], [rules(allow=["Bash(cd * && make *)"])]),
        (
            [rules(ask=["Write(.env)", "Edit(.env)"])],
            [rules(ask=["Write(.env)"])],
        ),
    ],
)
def test_a_fault_costs_nothing_only_where_the_files_show_it(quiet, loud):
    assert worst(quiet) == "information"
    assert worst(loud) in ("error", "warning")


@pytest.mark.parametrize("folder", [".codex", ".copilot", ".cursor", ".gemini", ".opencode", ".qwen"])
def test_a_template_is_excused_in_the_folder_of_any_host(folder):
    template = PATTERN.replace(".claude", folder)
    assert worst([template, agent("b", "")]) == "information"
    assert worst([template]) == "error"


@pytest.mark.parametrize("folder", [".config/kit", ".claude-plugin/kit", ".gemini/extensions/kit"])
def test_an_agent_that_may_be_installed_from_a_hidden_folder_is_no_template(folder):
    assert worst([PATTERN.replace(".claude/patterns", folder), agent("b", "")]) == "error"


def test_a_retired_file_that_stops_the_host_is_not_excused():
    assert worst([".opencode/agent/archive/a.md\n---\ncolor: blue\n---\nReview.\n"]) == "error"


def test_a_retired_agent_that_takes_the_name_of_another_is_not_excused():
    retired = agent("a", "").replace("agents/", "agents/archive/")
    assert "information" not in (worst([retired, agent("a", "")]), worst([agent("a", ""), retired]))


def test_publishing_a_folder_excuses_nothing_that_fails_everywhere():
    assert worst([FLAT, package(".claude")]) == "error"


def test_a_rule_that_does_nothing_is_not_also_overridden():
    assert len(findings(rules(ask=["Write(.env)"], deny=["Read(.env)"]))) == 1


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        (["commands/agents/a.md\n" + APPROVING], ["agents/a.md\n" + APPROVING]),
        ([PROMPT % "Maps (beta)/*"], [PROMPT % "execute(git *)"]),
        ([HANDOVER, OPENCODE], [HANDOVER, OPENCODE, "CLAUDE.md\nBe brief.\n"]),
        ([".codex/AGENTS.md\nA.\n", "AGENTS.md\nB.\n"], [".codex/AGENTS.md\nA.\n"]),
        ([rules(allow=["mcp__Claude_in_Chrome__find"])], [rules(allow=["mcp__claude-in-chrom__find"])]),
        ([LISTED_HINT, ".github/prompts/a.md\n"], [LISTED_HINT, ".github/prompts/a.prompt.md\n"]),
    ],
)
def test_what_works_is_not_warned_about(quiet, loud):
    assert worst(quiet) in (None, "information")
    assert worst(loud) in ("error", "warning")
