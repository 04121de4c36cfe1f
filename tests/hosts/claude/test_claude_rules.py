import json

import pytest

from tests.hosts.claude.marks import agent, expect, hook, settings, skill
from tests.markup import analysed, completions, fixed, hovered, values

WORKING = [
    "Bash",
    "Bash(*)",
    "Bash(git commit:*)",
    "Bash(npm run lint:fix)",
    "Bash(* --version)",
    "Bash(cut -d, -f1)",
    'Bash(echo "a, b")',
    "Bash(curl http://localhost:*/health)",
    "Bash(rm -rf /:*)",
    "Bash(mkfs.*)",
    "Bash(echo (a))",
    "Read(//etc/hosts)",
    "Read(~/notes/**)",
    "Edit(/src/**)",
    "Write(*)",
    "WebFetch(domain:*.example.com)",
    "Agent(Explore)",
    "mcp__docs",
    "mcp__docs__*",
    "mcp__docs__get_*",
]


@pytest.mark.parametrize("key", ["allow", "ask", "deny"])
def test_rules_that_work_raise_nothing(key):
    expect(settings(permissions={key: WORKING}))


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("Bash«()»", "error invalid-rule"),
        ("Bash«(»ls", "error invalid-rule: no matching one"),
        ("Bash(«\\(»a))", "error invalid-rule: unbalanced"),
        ("Bash(a)« x»", "error invalid-rule: must end"),
        ("«bash»(ls)", "error unknown-tool: `Bash`"),
        ("«Task»(Explore)", "information legacy-name: `Agent`"),
        ("«Delete»", "warning unknown-tool: 2.1.358"),
        ("«MultiEdit»", "warning unknown-tool: no longer"),
        ("«mcp_docs_search»", "error unknown-tool: mcp__server__tool"),
        ("Bash(«:*»)", "error invalid-rule"),
        ("Read(src«:*»)", "error invalid-rule"),
        ("WebFetch(«example.com»)", "error invalid-rule: `WebFetch(domain:example.com)`"),
        ("WebFetch(«domain:https://example.com/a»)", "error invalid-rule: `WebFetch(domain:example.com)`"),
        ("WebSearch(news«*»)", "error invalid-rule"),
        ("mcp__docs__«.*»", "error dead-rule: `mcp__docs__*`"),
        ("mcp__docs__get_«:*»", "error dead-rule: `mcp__docs__get_*`"),
        ("mcp__docs__get«.*»", "error dead-rule: `mcp__docs__get*`"),
        ("mcp__docs«(search)»", "error invalid-rule"),
        ("⟦Bash(a), Bash(b)⟧", "error dead-rule: one rule"),
        ("Bash« »(ls *)", "error dead-rule"),
        ("« »Bash", "error dead-rule"),
        ("Bash(ls)« »", "error dead-rule"),
        ("Bash«:»git status", "error dead-rule: `Bash(git status"),
        ("«.env»", "error dead-rule: `Read(.env)`"),
        ("«npm run build»", "error dead-rule: `Bash(npm run build)`"),
        ("Bash(ls *«,» touch *)", "error dead-rule"),
        ("Bash(ls«,» cat)", "warning dead-rule"),
        ("Bash(ls:*«|»cat:*)", "error dead-rule"),
        ("Bash(git «*» main:*)", "error dead-rule: ordinary character"),
        ("Bash(git« :»*)", "error dead-rule"),
        ("Bash(make docker-«:*»)", "warning dead-rule: `Bash(make docker-*)`"),
        ("Bash(git«:»add)", "warning dead-rule"),
        ("Bash(«command:»ls)", "error dead-rule"),
        ("Bash(npm test«:*» --watch)", "warning dead-rule"),
        ("Bash(touch «.*»)", "warning dead-rule"),
        ("Bash(git «{add,commit}» *)", "warning dead-rule"),
        ("Read(*.«{env,pem}»)", "error dead-rule"),
        ("Read(a«|»b)", "error dead-rule"),
        ("Read(«file_path:»a)", "error dead-rule"),
        ("Read(«/Users»/me/**)", "warning dead-rule: `Read(//Users/me/**)`"),
        ("Read(«$HOME»/.ssh/**)", "error dead-rule: `Read(~/.ssh/**)`"),
        ("Edit(«${CLAUDE_PROJECT_DIR}»/src/**)", "error dead-rule"),
        ("«Write»(src/**)", "error dead-rule: `Edit(src/**)`"),
        ("«Glob»(~/src/**)", "error dead-rule: `Read(~/src/**)`"),
    ],
)
@pytest.mark.parametrize("key", ["allow", "deny"])
def test_faulty_rules_in_settings(key, rule, verdict):
    """A lost approval costs only a question."""
    expect(
        settings(permissions={key: [rule]}), verdict if key == "deny" else verdict.replace("error", "warning")
    )


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("«*»", "warning invalid-rule"),
        ("mcp__«*»", "warning invalid-rule"),
        ("mcp__docs__get«(id:1)»", "warning invalid-rule"),
        ("Bash(git «*» main)", "warning broad-rule"),
        ("Bash(CI=«*» make)", "warning broad-rule"),
        ("Bash(curl * «|» sh)", "warning dead-rule"),
    ],
)
def test_rules_that_deny_but_do_not_allow(rule, verdict):
    expect(settings(permissions={"allow": [rule]}), verdict)
    expect(settings(permissions={"deny": [rule]}))


def test_a_rejected_rule_is_skipped_alone_and_a_dead_one_is_kept():
    rules = ["Bash()", "bash", 5, "", "Bash (ls)", "Read"]
    assert values(settings(permissions={"deny": rules})) == {"permissions": {"deny": ["Bash (ls)", "Read"]}}


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("", None),
        ("Bash()", None),
        ("Bash(git commit:*)", None),
        ("Write(src/**)", None),
        ("Glob(*.ts)", None),
        ("mcp__docs__search", None),
        ("⟦Bash(a) && Bash(b)⟧", "error dead-rule: one handler for each"),
        ("⟦Edit|Write⟧", "error dead-rule"),
        ("Bash(a «&&» b)", "error dead-rule"),
        ("«*»", "error dead-rule"),
        ("«!»Bash(x)", "error dead-rule"),
        ("Edit(*.«{ts,js}»)", "error dead-rule"),
        ("«mcp__docs»", "error dead-rule"),
        ("mcp__docs__«*»", "error dead-rule"),
        ("mcp__docs__get«(id:1)»", "error invalid-rule"),
        ("Skill«(deploy)»", "error dead-rule"),
        ("WebFetch«(domain:example.com)»", "error dead-rule"),
        ("«tool_input.command == 'ls'»", "error dead-rule: not an expression"),
    ],
)
def test_conditions(rule, verdict):
    expect(hook("PreToolUse", **{"if": rule}), verdict)


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("tools: Read Bash, Agent(a, b) mcp__docs mcp__docs__*", None),
        ("tools: Read, *", None),
        ("disallowedTools: mcp__*", None),
        ("tools: «read», Bash", "warning unknown-tool: does not give it"),
        ("tools: [«read_file»]", "error unknown-tool: refuses to start it"),
        ("tools: Read, mcp__«*»", "warning dead-rule"),
        ("tools: Read, mcp__docs__get«*»", "warning dead-rule"),
        ("tools: Bash«(git *)»", "warning broad-rule"),
        ("tools: Read, Bash «(curl only)»", "warning broad-rule: without that limit"),
        ("disallowedTools: Bash «(rm *)»", "error broad-rule: whole tool"),
        ("tools: Read, «AskUserQuestion»", "warning unavailable-tool"),
        ("disallowedTools: Bash«(rm *)»", "error broad-rule: whole tool"),
    ],
)
def test_an_agents_tools(entry, verdict):
    expect(agent(entry), verdict)


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("allowed-tools: Read Bash(git add:*) Bash(${CLAUDE_PLUGIN_ROOT}/run.sh *)", None),
        ("disallowed-tools: Bash(rm *)", None),
        ('allowed-tools: "«*»"', "warning invalid-rule"),
        ("allowed-tools: Bash«()»", "warning broad-rule: every call"),
        ("disallowed-tools: Bash «(rm *)»", "error broad-rule: blocks every call"),
        ("allowed-tools: Bash «(touch *)»", "error broad-rule: every call"),
    ],
)
def test_a_skills_tools(entry, verdict):
    expect(skill(entry), verdict)


def test_joined_rules_are_split():
    def mended(source):
        return json.loads(fixed(source).strip())

    assert mended(settings(permissions={"allow": ["Read|Grep"]}))["permissions"]["allow"] == ["Read", "Grep"]
    handlers = mended(hook("PreToolUse", **{"if": "Bash(a) || Bash(b)"}))["hooks"]["PreToolUse"][0]["hooks"]
    assert [handler["if"] for handler in handlers] == ["Bash(a)", "Bash(b)"]
    assert "allowed-tools: Read, Grep\n" in fixed(skill("allowed-tools: Read|Grep"))


@pytest.mark.parametrize(
    ("rule", "meaning"),
    [
        ("Bash(git ‸push:*)", "the command `git push`, alone or with any arguments"),
        ("Bash(‸ls src)", "exactly the command `ls src`"),
        ("Ba‸sh(ls*)", "Runs a shell command"),
        ("Read(~/‸a/**)", "relative to the home folder"),
        ("mcp__do‸cs", "every tool of the MCP server `docs`"),
        ("Bash(ls *, ‸cat *)", "does not do what it seems to"),
    ],
)
def test_hover_says_what_a_rule_matches(rule, meaning):
    assert meaning in hovered(settings(permissions={"deny": [rule]}))


def test_hover_claims_no_match_for_an_unknown_tool():
    assert "Matches" not in hovered(hook("PreToolUse", **{"if": "bash(git ‸push)"}))


def test_tools_are_completed_in_lists_and_conditions():
    assert "Grep" in completions(agent("tools: Read, Gr‸"))
    assert "Bash" in completions(hook("PreToolUse", **{"if": "B‸"}))
    assert "domain:" in completions(settings(permissions={"allow": ["WebFetch(‸"]}))


def test_command_is_also_the_name_of_a_shell_command():
    expect(settings(permissions={"allow": ["Bash(command:*)"]}))
    expect(settings(permissions={"deny": ["Bash(«command:»make *)"]}), "error dead-rule: `Bash(make *)`")


@pytest.mark.parametrize(
    ("permissions", "verdict"),
    [
        ({"deny": ["«Write»(.env)", "Edit(.env)"]}, "information dead-rule: `Edit(.env)` is listed too"),
        ({"deny": ["Bash(«sudo»)"]}, "warning dead-rule: `Bash(sudo *)`"),
        ({"deny": ["Bash(«sudo»)", "Bash(sudo:*)"]}, "information dead-rule"),
        ({"deny": ["Bash(env)", "Bash(rm -rf /)", "Bash(make deploy)"]}, None),
        ({"ask": ["Bash(make «&&» make test)"]}, "error dead-rule"),
        ({"deny": ["Bash(make && make test)"], "allow": ["Bash(ls && make)"]}, None),
        ({"allow": ["«Grep»(src/**)"]}, "information dead-rule: needs no approval"),
        ({"allow": ["«MultiEdit»", "Edit"]}, "information unknown-tool"),
    ],
)
def test_what_a_rule_costs_depends_on_its_list(permissions, verdict):
    expect(settings(permissions=permissions), verdict)


def test_an_unclosed_command_may_also_be_given_arguments():
    [finding] = analysed(settings(permissions={"allow": ["Bash(git commit"]})).findings
    assert [fix.title for fix in finding.fixes] == [
        "Change to `Bash(git commit)`",
        "Change to `Bash(git commit *)`",
    ]
