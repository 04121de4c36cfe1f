import json

import pytest

from agentls.hosts.claude.hooks.events import EVENTS
from agentls.hosts.claude.hooks.matchers import selects
from tests.hosts.claude.marks import COMMAND, PLUGIN, agent, expect, hook, json_file, settings, skill
from tests.markup import analysed, completions, fixed, hovered, values

EVENT = {event.name: event for event in EVENTS}
GROUP = {"hooks": [COMMAND]}


@pytest.mark.parametrize(
    "matcher",
    [
        *["", "*", ".*", "Edit|Write", "Edit, Write", "Edit | Write", "^Task$", "^(Edit|Write)$"],
        *["(?<t>Bash)", "Bash(.*)", "Task(Create|Update)", "Notebook.*", "^(?!Read$).*", "create_.*"],
        *["mcp__docs__*", "mcp__.*__write.*", "mcp__docs__search"],
    ],
)
def test_tool_matchers_that_work(matcher):
    expect(hook("PreToolUse", matcher))


@pytest.mark.parametrize(
    ("event", "matcher", "verdict"),
    [
        ("PreToolUse", "«Edit Write»", "error dead-matcher: `Edit|Write`"),
        ("PreToolUse", "«git commit»", "error dead-matcher"),
        ("PreToolUse", "Edit|«write»", "error unknown-tool"),
        ("PreToolUse", "Edit|«MultiEdit»", "information unknown-tool"),
        ("PreToolUse", "«MultiEdit»", "warning unknown-tool"),
        ("PreToolUse", "«mcp__docs»", "error dead-matcher: `mcp__docs__.*`"),
        ("PreToolUse", "«Bash(git *)»", "error dead-matcher: `if`"),
        ("PreToolUse", "Read|«Write(*.ts)»", "error dead-matcher"),
        ("PreToolUse", "«Edit:.*»", "error dead-matcher"),
        ("PreToolUse", "«.*\\.py$»", "error dead-matcher"),
        ("PreToolUse", "^(Edit|«Wirte»)$", "error dead-matcher: `Write`"),
        ("PreToolUse", "Edit.*| «Write»", "error dead-matcher: spaces"),
        ("PreToolUse", "⟦*Bash⟧", "error invalid-matcher"),
        ("PreToolUse", "⟦(?i)bash⟧", "error invalid-matcher"),
        ("PreToolUse", "⟦(?P<n>x)⟧", "error invalid-matcher"),
        ("PreToolUse", "((.*)*)*!", None),
        ("SessionStart", "startup|resume", None),
        ("SessionStart", "«Startup»", "error dead-matcher"),
        ("SessionStart", "«Bash»", "warning dead-matcher"),
        ("StopFailure", "«rate_limit, overloaded»", "warning dead-matcher"),
        ("SubagentStop", "code-reviewer", None),
        ("FileChanged", ".env|.envrc", None),
        ("FileChanged", "⟦*.env⟧", "warning dead-matcher"),
        ("FileChanged", "⟦.env|.env.*⟧", "warning dead-matcher"),
        ("FileChanged", ".github|.*", None),
        ("Stop", "⟦Bash⟧", "warning ignored-key: every time"),
    ],
)
def test_matchers(event, matcher, verdict):
    expect(hook(event, matcher), verdict)


@pytest.mark.parametrize(
    ("matcher", "tool", "selected"),
    [
        ("Edit", "NotebookEdit", False),
        ("Edit$", "NotebookEdit", True),
        ("Task", "Agent", True),
        ("**", "Bash", False),
    ],
)
def test_what_a_matcher_selects(matcher, tool, selected):
    assert selects(matcher, EVENT["PreToolUse"], tool) is selected


@pytest.mark.parametrize("matcher", ["a|kit:b", "^(a|kit:b)$", "^a$|^kit:b$|c.*"])
def test_a_regex_of_plain_names_refers_to_them(matcher):
    (verdict,) = analysed(hook("SubagentStop", matcher)).verdicts
    assert [(found.kind, found.name) for found in verdict.name_references] == [
        ("agent", "a"),
        ("agent", "kit:b"),
    ]


def test_a_rule_moves_from_the_matcher_to_if():
    (group,) = json.loads(fixed(hook("PreToolUse", "Bash(git push *)")))["hooks"]["PreToolUse"]
    assert group == {"matcher": "Bash", "hooks": [COMMAND | {"if": "Bash(git push *)"}]}


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (hook("Stop", **{"if": "⟦Bash⟧"}), "error dead-rule: no tool call"),
        (hook("PreToolUse", "Edit", **{"if": "«Bash»(ls)"}), "error dead-rule: does not match"),
        (hook("PreToolUse", "Edit|Write", **{"if": "«Edit»(*.ts)"}), "warning dead-rule: does not cover"),
        (hook("Stop", timeout=900), None),
        (hook("Stop", timeout=5000).replace("5000", "«5000»"), "warning timeout-unit"),
        (hook("Stop", once=True).replace(": true", ": «true»"), "warning ignored-key"),
        (hook("Stop", type="⟦shell⟧"), "error invalid-value: drops this handler"),
        (hook("PreToolUse", timeout="⟦5⟧"), "error type-mismatch: deny rules included"),
        (hook("Stop", **{"⟦matcher⟧": "Bash"}), "error ignored-key"),
        (hook("Stop", **{"⟦description⟧": "Tests"}), "information unknown-key"),
        (hook("Stop", command="lint «$CLAUDE_FILE_PATHS»"), "warning literal-placeholder: stdin"),
        (hook("PostToolUse", command="TOOL_NAME=$(jq .tool_name); echo $TOOL_NAME"), None),
        (hook("Stop", command="«${CLAUDE_PLUGIN_ROOT}»/check.sh"), "error literal-placeholder"),
        (hook("Stop", command="⟦npm test⟧", args=[]), "error invalid-value: not split"),
        (settings(hooks={"Stop": [{"⟦if⟧": "Bash", **GROUP}]}), "error ignored-key"),
        (settings(hooks={"⟦preToolUse⟧": [GROUP]}), "error unknown-event"),
        (settings(hooks={"⟦BeforeTool⟧": [GROUP]}), "error unknown-event: `PreToolUse`"),
        (settings(hooks={"⟦PreCommit⟧": [GROUP]}), "warning unknown-event"),
        (settings(hooks={"⟦hooks⟧": {"Stop": [GROUP]}}), "error unknown-event"),
        (settings(hooks={"⟦hooks⟧": {"PreToolUse": [GROUP]}}), "error unknown-event: whole file"),
        (settings(hooks="⟦./hooks.json⟧"), "error type-mismatch: ignores it"),
        (settings(hooks=[]), None),
        (settings(hooks={"PreToolUse": None}), None),
        (settings(**{"⟦Stop⟧": [GROUP]}), "error unknown-key: never runs"),
        (settings(**{"⟦PreToolUse⟧": [GROUP]}), "error unknown-key: whole file"),
        (agent("«PreToolUse»: [{hooks: []}]"), "error unknown-key: skips this agent"),
        (agent("hooks: «./hooks.json»"), "error type-mismatch: skips this agent"),
        (skill("«PreToolUse»: [{hooks: []}]"), "error unknown-key: `allowed-tools`"),
    ],
)
def test_hooks(source, verdict):
    expect(source, verdict)


@pytest.mark.parametrize(
    ("event", "handler", "verdict"),
    [
        ("Stop", {"type": "agent", "prompt": "Done?"}, None),
        ("SessionStart", {"type": "⟦prompt⟧", "prompt": "Done?"}, "error unsupported-handler"),
        ("PermissionRequest", {"type": "⟦agent⟧", "prompt": "Safe?"}, "error unsupported-handler"),
        ("Stop", {"type": "http", "url": "⟦${URL}/x⟧"}, "error invalid-value"),
        (
            "Stop",
            {"type": "http", "url": "http://a", "headers": {"A": "⟦$KEY⟧"}},
            "error literal-placeholder",
        ),
        (
            "Stop",
            {"type": "http", "url": "http://a", "headers": {"A": "$KEY"}, "allowedEnvVars": ["KEY"]},
            None,
        ),
    ],
)
def test_handlers(event, handler, verdict):
    expect(settings(hooks={event: [{"hooks": [handler]}]}), verdict)


def test_a_bad_guard_costs_all_around_it_and_any_other_hook_only_itself():
    bad = "hooks: {EVENT: [{hooks: [{type: command}]}]}"
    guard, other = bad.replace("EVENT", "PreToolUse"), bad.replace("EVENT", "Stop")
    assert values(agent(guard)) is None
    assert values(agent(other))["hooks"] == {"Stop": [{"hooks": []}]}
    assert values(skill(f"allowed-tools: Bash\n{guard}")) == {"description": "Ships a build"}
    assert values(skill(f"allowed-tools: Bash\n{other}"))["allowed-tools"] == ["Bash"]
    assert values(hook("PermissionRequest", timeout=0)) is None


def test_a_plugins_hooks_need_their_wrapper():
    bare = json_file("hooks/hooks.json", {"⟦Stop⟧": [GROUP]}) + PLUGIN
    expect(bare, "error unknown-key")
    unmarked = bare.replace("«", "").replace("»", "")
    assert values(unmarked) is None
    assert json.loads(fixed(unmarked)) == {"hooks": {"Stop": [GROUP]}}
    expect("hooks/hooks.json\n«{}»\n" + PLUGIN, "error missing-key")
    expect(json_file("hooks/hooks.json", {"modules": []}) + PLUGIN)


def test_hover_on_an_event_gives_its_matcher_input_and_exit_code():
    text = hovered(settings(hooks={"Pre‸Compact": []}))
    assert all(
        fact in text for fact in ("`manual` or `auto`", "`custom_instructions`", "blocks the compaction")
    )
    assert "exactly `Edit` or `Write`" in hovered(hook("PreToolUse", "Ed‸it|Write"))


def test_completion_follows_the_event():
    assert set(completions(hook("PreCompact", "‸"))) == {"manual", "auto"}
    assert set(completions(hook("SessionStart", type="‸"))) == {"command", "mcp_tool"}
    assert "Write" in completions(hook("PreToolUse", "Edit|‸"))
    assert "PreToolUse" in completions(agent("hooks:\n  ‸"))
    assert "matcher" in completions(agent("hooks:\n  PreToolUse:\n    - ‸"))


@pytest.mark.parametrize(
    ("matcher", "verdict"),
    [
        ("(«edit»|Write)", "warning dead-matcher: for `Edit`"),
        ("(edit|Edit)", None),
        ("(search|Write)", None),
        ("«mcp_docs_».*", "error dead-matcher: `mcp__docs__`"),
        ("mcp_.*", None),
    ],
)
def test_other_hosts_spellings_in_a_regex(matcher, verdict):
    expect(hook("PreToolUse", matcher), verdict)


def test_an_empty_command():
    expect(hook("Stop", command="⟦⟧"), "warning invalid-value: nothing to run")


def test_a_misremembered_variable():
    expect(hook("Stop", command="cd «$CLAUDE_PROJECT_ROOT»"), "warning literal-placeholder: leaves it empty")
