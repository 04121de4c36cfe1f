import pytest

from tests.hosts.claude.marks import PLUGIN, agent, expect, skill
from tests.markup import check, fixed, values

COMMAND = ".claude/commands/ship.md"


@pytest.mark.parametrize(
    ("entry", "loaded"),
    [
        ('maxTurns: "5"', 5),
        ("maxTurns: 5x", 5),
        ("effort: HIGH", "high"),
        ("effort: med", "medium"),
        ("effort: 3", 3),
        ("permissionMode: manual", "default"),
        ('background: "true"', True),
        ("model: INHERIT", "inherit"),
        ("model: claude-opus-5-6", "claude-opus-5-6"),
        ("skills: a, b", ["a", "b"]),
        ("tools: [Read Grep, Bash]", ["Read", "Grep", "Bash"]),
        (
            "mcpServers: [docs, {db: {command: db, env: {A: b}}}]",
            ["docs", {"db": {"command": "db", "env": {"A": "b"}}}],
        ),
    ],
)
def test_lenient_agent_values(entry, loaded):
    expect(agent(entry))
    assert values(agent(entry))[entry.partition(":")[0]] == loaded


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("«allowed-tools»: Read", "error unknown-key: `tools`"),
        ("«disallowed-tools»: Bash", "error unknown-key"),
        ("«triggers»: review", "warning unknown-key"),
        ("«tools»:", "error type-mismatch: no tools"),
        ("«tools»: {read: true}", "error type-mismatch: no tools"),
        ('tools: «""»', "warning invalid-value: no tools"),
        ("«tools»: []", "information invalid-value"),
        ("model: «sonet»", "error invalid-value: `sonnet`"),
        ("permissionMode: «Plan»", "error invalid-value"),
        ("maxTurns: «0»", "error invalid-value"),
        ("background: «yes»", "warning type-mismatch"),
        ("memory: «global»", "error invalid-value"),
        ("color: «magenta»", "warning invalid-value"),
        ("autoCompactWindow: «5000»", "warning invalid-value"),
        ("«mcpServers»: {db: {command: db}}", "error type-mismatch"),
        ("mcpServers:\n  - «name»: db\n    command: db", "error type-mismatch: drops this item"),
        ('mcpServers:\n  - db: {command: db, args: ["«${URL}»"]}', "error literal-placeholder"),
    ],
)
def test_faulty_agents(entry, verdict):
    expect(agent(entry), verdict)


@pytest.mark.parametrize("name", ["kit«:»a", "«-»a"])
def test_names_that_only_a_plugin_or_a_collection_may_use(name):
    source = f"---\nname: {name}\ndescription: Reviews code\n---\n"
    expect(f".claude/agents/a.md\n{source}", "error invalid-value: skips this agent")
    expect(f"agents/a.md\n{source}{PLUGIN}")
    expect(f"agents/a.md\n{source}")


def test_a_plugins_agent():
    expect(agent("«permissionMode»: plan", "agents/a.md") + PLUGIN, "error ignored-key")
    expect(f"agents/a.md\n---\ndescription: Reviews code\n---\n{PLUGIN}")
    expect(f"agents/a.md\n«Review.»\n{PLUGIN}", "warning missing-key")
    assert values(f"agents/a.md\n---\ndescription: 'a' 'b'\n---\n{PLUGIN}") == {}


@pytest.mark.parametrize(
    ("entry", "loaded"),
    [
        ("disable-model-invocation: ON", True),
        ("user-invocable: 0", False),
        ("argument-hint: [a, b]", "[a, b]"),
        ("argument-hint: [a: b]", "[a: b]"),
        ("arguments: env tag", ["env", "tag"]),
        ("paths: src/*.{ts,js}, lib/**", ["src/*.{ts,js}", "lib/**"]),
        ("disallowedTools: Bash", ["Bash"]),
        ("license: MIT", "MIT"),
    ],
)
def test_lenient_skill_values(entry, loaded):
    expect(skill(entry))
    assert values(skill(entry))[entry.partition(":")[0]] == loaded


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (skill("«author»: me"), "information unknown-key"),
        (skill("«tools»: Read"), "warning unknown-key: `allowed-tools`"),
        (skill("«user-invokable»: false"), "warning unknown-key"),
        (skill("«disable_model_invocation»: true"), "error unknown-key"),
        (skill("user-invocable: «maybe»"), "error type-mismatch: hides it"),
        (skill("«user-invocable»:"), "error type-mismatch: hides it"),
        (skill("arguments: «env,» tag"), "error invalid-value"),
        (skill("context: «Fork»\nagent: Explore"), "error invalid-value: in the current conversation"),
        (skill("«agent»: Explore"), "warning ignored-key"),
        (skill("shell: «zsh»"), "error invalid-value: uses `bash`"),
        (skill("name: «My Skill»"), "information invalid-value"),
        (skill("name: «deploy»", COMMAND), "warning ignored-key"),
        (skill("«paths»: src/**", COMMAND), "warning ignored-key"),
        (
            skill(f"when_to_use: {'long ' * 400}").replace("description", "«description»"),
            "warning value-changed",
        ),
        (skill("", body="Ship «{{args}}».\n"), "warning literal-placeholder: `$ARGUMENTS`"),
        (skill("", body="Run `«$CLAUDE_SKILL_DIR»/a.sh`.\n"), "warning literal-placeholder"),
        (skill("", COMMAND, "Read «${CLAUDE_SKILL_DIR}»/a.md.\n"), "warning literal-placeholder"),
        (agent("", body="Review «$ARGUMENTS».\n"), "information literal-placeholder"),
        (agent("", body="In commands, use the **$ARGUMENTS** placeholder.\n"), None),
        (skill("", body="The «{{args}}» placeholder names a file.\n"), "warning literal-placeholder"),
        (".claude/commands/README.md\n«# Our commands»\n", "information misplaced-file: `/README`"),
        (".claude/rules/a.md\n---\n«globs»: src/**\n---\n", "error unknown-key: `paths`"),
        (".claude/rules/a.md\n---\npaths: «5»\n---\n", "error type-mismatch: every session"),
        (".claude/rules/a.md\n---\npaths:\n  - «**/*.ts»\n---\n", "error invalid-syntax: every session"),
        (".claude/output-styles/a.md\n---\n«force-for-plugin»: true\n---\n", "warning ignored-key"),
        (f"output-styles/a.md\n---\nforce-for-plugin: true\n---\n{PLUGIN}", None),
    ],
)
def test_skills_commands_rules_and_styles(source, verdict):
    expect(source, verdict)


def test_the_first_line_describes_a_command_without_a_description():
    assert values(f"{COMMAND}\n\n# Ship it\n\nNow.\n") == {"description": "Ship it"}


def test_commas_between_arguments_are_removed():
    assert "arguments: env tag\n" in fixed(skill("arguments: env, tag"))


def test_a_file_over_one_mebibyte_is_skipped():
    assert values(skill("", body="é" * 600_000)) is None
    assert values(agent("", body="x" * 1_100_000)) is None


def test_crlf_is_named_where_it_stops_the_repair():
    text = "---\nname: a\ndescription: Use when«:» asked # often\n---\n".replace("\n", "\r\n")
    expect(f".claude/agents/a.md\n{text}", "error invalid-syntax: CRLF")


def test_the_repair_of_one_value_spoils_another():
    check("""\
.claude/agents/a.md
---
name: a
description: Use when: tests fail
#                    ^ error invalid-syntax: reads `model` as the text `haiku # cheap`
model: haiku # cheap
---
""")


@pytest.mark.parametrize(
    ("written", "with_lf", "with_crlf"),
    [
        ("a: b  ", "a: b  ", "a: b  "),
        ("[a] [b]", "[a] [b]", "[a] [b]"),
        ("**/*.ts", "**/*.ts", "**/*.ts"),
        ("[a] b", "[a] b", None),
        ("*a", "*a", None),
        ("> a", "> a", None),
        ('"a" b: c', '"a" b: c', None),
        ("a: b\nmodel: haiku # cheap", "a: b", None),
        ("a: b\ninitialPrompt: |\n  Go.", None, None),
        ("|\n  a\ntools:\n\t- Read", None, "a\n"),
        ('"a" and "b"', None, None),
    ],
)
def test_the_repair_depends_on_the_line_ends(written, with_lf, with_crlf):
    text = f"---\nname: a\ndescription: {written}\n---\n"
    for line_end, description in ("\n", with_lf), ("\r\n", with_crlf):
        loaded = values(".claude/agents/a.md\n" + text.replace("\n", line_end))
        assert (loaded and loaded["description"]) == description
