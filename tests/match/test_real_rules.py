"""`check` reports exactly the rules that miss the call meant, in Claude Code itself, and `match` agrees."""

import json
import sys
from pathlib import Path

import pytest

from tests.differential.offline import ROOT, Sandbox
from tests.differential.oracle import oracle_for
from tests.markup import checked
from tests.match.real_host import logging_hook, predicted, session
from tests.match.test_real_claude import commands, differences, observed, tool_use

# Each rule, and the call that its author meant. No rule bears on another line's call.
PATHS = r"""
    Read(../o1/**) => ../o1/s | Read(/../o2/**) => ../o2/s | Read(a3/../b3/**) => b3/s
    Read(~/../o4/*) => ../o4/s
    Read(b5\a.txt) => b5/a.txt | Read(b6\\a.txt) => b6/a.txt | Read(.\b7\**) => b7/a | Read("b8/a") => b8/a
    Read(*.e9 *.t9) => a.t9 | Read(path:b10/a) => b10/a | Read(b11/[id]/a) => b11/[id]/a
    Read(b12/\[id\]/a) => b12/[id]/a | Read(b13/[...slug]/a) => b13/[...slug]/a | Read(.*\.e14) => a.e14
    Read(^b15/.*$) => b15/a | Read(b16/a,b16/b) => b16/a | Read(b17/./a) => b17/a | Read(b18//a) => b18/a
    Read( b19/a) => b19/a | Read(b20/a ) => b20/a | Read(b21/) => b21/a | Read(b22/my file) => b22/my file
    Read(b23/my\ file) => b23/my file | Read(b24/*) => b24/x/a | Read(b25/[a) => b25/[a
    Read(b26/(auth)/**) => b26/(auth)/a | Read(b27/?.txt) => b27/a.txt | Read(b28/[!a].c) => b28/b.c
    Read(b29/[^a].c) => b29/b.c | Read(b30/*.[ch]) => b30/b.c | Read(b31/*.@(a|b)) => b31/b.a
    Read(b32/.+) => b32/a | Read(b33/\.env) => b33/.env | Read(b34/a;b34/b) => b34/a
    Read(./*.e35) => x/a.e35
    Read(b36/.*) => b36/.rc | Read(b37/a..b) => b37/a..b | Read(b38/** b39/**) => b38/a
    Read(@b40/a) => @b40/a
    Read(b41/**.c) => b41/x/a.c | Read(~b42/a) => ../home/b42/a | Read(~.b43/a) => ../home/.b43/a
    Read(~*.e44) => ~a.e44 | Read(b45/my b45/a) => b45/my b45/a | Read(b46/*.c b47/*.c) => b46/a.c
    Read(b48/ b49/) => b48/a | Read(/b50/a /b51/a) => b50/a | Read(b52/* copy/a) => b52/x copy/a
"""
COMMANDS = """
    Bash(m31 ?) => m31 a | Bash(m32 ...) => m32 a | Bash(m33 *$) => m33 a | Bash(m34 ./...) => m34 ./...
    Bash(m1  a) => m1 a | Bash(m2  *) => m2 a | Bash(m3  a:*) => m3 a | Bash(m4 * > *.txt) => m4 a > b.txt
    Bash(m5 a > b.txt) => m5 a > b.txt | Bash(m6 [ab]) => m6 a | Bash( m7 *) => m7 a | Bash(m8 * ) => m8 a
    Bash(m9 a ) => m9 a | Bash("m10 a") => m10 a | Bash(m11 'a|b' *) => m11 'a|b' c
    Bash(m13 * && m14 *) => m13 a && m14 b | Bash(m15 a && m16:*) => m15 a && m16 b | Bash(m17 **) => m17 a b
    Bash(m18 "a b") => m18 "a b" | Bash(m19 <file>) => m19 a | Bash(m20 * 2>&1) => m20 a 2>&1
    Bash(m21 *; m22 *) => m21 a; m22 b | Bash(m23 a && m24 b) => m23 a && m24 b
    Bash(m25 a 2>&1) => m25 a 2>&1
    Bash(m26 "a > b" *) => m26 "a > b" c | Bash(m27 "a  b") => m27 "a  b" | Bash(m28 * || m29) => m28 a || m29
    Bash(m35 * &) => m35 a & | Bash(m36 a &) => m36 a & | Bash(m37 * & m38 *) => m37 a & m38 b
    Bash(m39 'a&b' *) => m39 'a&b' c | Bash(m40 *:*) => m40 a
"""
PIPELINES = {"Bash(p1 * | p2)": "Bash(p1 a | p2)", "Bash(p3 a | p4)": "Bash(p3 a | p4)"}
NAMES = """
    mcp__d1__.* => mcp__d1__save | mcp__d.2 => mcp__d_2__save | mcp__d3__ => mcp__d3__save
    mcp__d4__save|wipe => mcp__d4__save | mcp__d5:* => mcp__d5__save | mcp__d6__*ve => mcp__d6__save
    mcp__d_7 => mcp__d_7__save | Skill(s1, s2) => Skill(s1) | Skill(s3*) => Skill(s3x)
    Skill("s4") => Skill(s4)
    Skill(name:s5) => Skill(s5) | Skill(s6:*) => Skill(s6x) | Skill(s7) => Skill(s7)
"""
DOMAINS = """
    WebFetch(domain:a1.invalid/*) => a1.invalid/docs | WebFetch(domain:a2.invalid:8443) => a2.invalid:8443
    WebFetch(domain:a3.invalid,b3.invalid) => a3.invalid | WebFetch(domain: a4.invalid) => a4.invalid
    WebFetch(domain:.a5.invalid) => x.a5.invalid | WebFetch(domain:*.a6.invalid) => x.a6.invalid
"""
LIMITS = """
    Agent(a1, a2) => Agent(a1) | Agent(a3*) => Agent(a3x) | Agent("a4") => Agent(a4) | Agent(a5) => Agent(a5)
    Agent(subagent_type:a6*) => Agent(a6x) | Skill(skill:s8) => Skill(s8) | Grep(b1/**) => Grep(b1)
    Bash(m30) => Bash(m30 a) | Bash(git prune) => Bash(git prune -n) | Grep(pattern:g2) => Grep(g2)
    WebSearch(w1) => WebSearch(w1)
"""
USES_OF_FILES = """
    base64 .env | od .env | strings .env | sha256sum .env | sha512sum .env | xxd .env | jq -R . .env | jq .env
    jq --arg a .env . notes | rg x .env | rg -g .env x | grep -A 3 .env notes | grep -e x .env | grep -f .env
    grep -r x . | cut -d .env notes | find .env -name x | find . -name .env | git diff --no-index notes .env
    git grep x .env | git show .env | cd src && cat ../.env | cd src && cat ../top | mv .env a | mv a .env
    cp locked a | sed -i s/a/b/ locked | sed s/a/b/ locked | cat .en* | cat .env.local | cat src/../.env
    /bin/cat .env | X=1 cat .env | timeout 5 cat .env | env X=1 cat .env | xargs cat .env | sed -n 1p locked
"""


def table(text, call="{}"):
    rows = (row.split(" => ") for line in text.strip().splitlines() for row in line.strip().split(" | "))
    return {rule: call.format(meant) for rule, meant in rows}


def files_for(calls):
    server = {"command": sys.executable, "args": ["-S", str(Path(__file__).with_name("mcp_server.py"))]}
    files = {
        ".mcp.json": json.dumps(
            {"mcpServers": dict.fromkeys(["d1", "d.2", "d3", "d4", "d5", "d6", "d.7"], server)}
        )
    }
    for call in calls:
        tool, _, name = call.removesuffix(")").partition("(")
        if tool == "Read":
            files[name] = "text"
        elif tool == "Skill":  # it needs approval because it grants something
            files[f".claude/skills/{name}/SKILL.md"] = "---\nallowed-tools: Bash(zz)\n---\nGo.\n"
        elif tool == "Agent":  # it never starts, so that the turns stay in order
            files[f".claude/agents/{name}.md"] = f"---\nname: {name}\ndescription: d\ntools: None\n---\nGo.\n"
    return files


def run(sandbox, settings, calls, files=None):
    """Claude Code's decision on each call, and the labels of the hooks that fired."""
    settings.setdefault("hooks", {})["PermissionRequest"] = [{"hooks": [logging_hook("asked")]}]
    trust = {"projects": {str(sandbox.project): {"hasTrustDialogAccepted": True}}}
    sandbox.write({".claude/settings.json": json.dumps(settings, indent=0), **(files or {})})
    sandbox.write({"../home/.claude.json": json.dumps(trust)})
    command = [oracle_for("claude").folder / "claude", "-p", "Go.", "--output-format", "stream-json"]
    command += ["--verbose", "--permission-mode", "default"]
    command += ["--tools", "Bash,Read,Write,Grep,Skill,Agent,WebSearch,WebFetch"]
    env = {"ANTHROPIC_BASE_URL": "ADDRESS", "ANTHROPIC_API_KEY": "dummy"}
    env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
    uses = [
        ("WebFetch", {"url": call[9:-1], "prompt": "Read."}) if "://" in call else tool_use(call, sandbox)
        for call in calls
    ]
    output, turns = session(sandbox, command, uses, env)
    messages = map(json.loads, output.splitlines())
    denials = {each["tool_use_id"]: each for each in messages if each.get("subtype") == "permission_denied"}
    return [(observed(turn, denials.get(f"call_{i}", {})), turn["log"]) for i, turn in enumerate(turns, 1)]


def reported(sandbox, texts, *, quietly=False):
    """Those of the strings in the settings that have an error or a warning, or else only information."""
    analysis = checked(sandbox.project / ".claude/settings.json")
    source = analysis.document.text
    found = [each for each in analysis.findings if (each.severity == "information") == quietly]
    lines = [source[: each.span.start].count("\n") for each in found]
    return {text for text in texts if any(json.dumps(text) in source.splitlines()[line] for line in lines)}


@pytest.mark.parametrize("action", ["deny", "allow"])
def test_dead_rules_are_reported_and_no_others(action, monkeypatch):
    rules = table(PATHS, "Read({})") | table(COMMANDS, "Bash({})") | PIPELINES | table(NAMES)
    if action == "deny":
        rules |= table(LIMITS) | table(DOMAINS, "WebFetch(https://{})")
    else:  # reading needs no approval
        rules = {
            rule.replace("Read(", "Edit("): call.replace("Read(", "Write(") for rule, call in rules.items()
        }
        rules["Edit(/b.txt)"] = "Write(b.txt)"
    with Sandbox() as sandbox:
        monkeypatch.setenv("HOME", str(sandbox.home))
        outcomes = run(
            sandbox, {"permissions": {action: [*rules]}}, rules.values(), files_for(rules.values())
        )
        dead = {rule for rule, (decision, _) in zip(rules, outcomes, strict=True) if decision != action}
        assert 40 < len(dead) < len(rules) - 25
        # Claude Code itself saves such approvals of a whole command line.
        saved = {"Bash(p3 a | p4)", "Bash(m36 a &)"} if action == "allow" else set()
        assert saved <= dead & reported(sandbox, rules, quietly=True)
        assert reported(sandbox, rules) == dead - saved
        assert {
            rule for rule, call in rules.items() if predicted(sandbox, "claude", call)[0].decision != action
        } == dead


def test_a_star_before_the_closing_wildcard_denies_a_command_that_has_that_star():
    settings = {"permissions": {"deny": ["Bash(m1 -f /*:*)"]}}
    with Sandbox() as sandbox:
        outcomes = run(sandbox, settings, ["Bash(m1 -f /*)", "Bash(m1 -f /a)"])
    assert [decision == "deny" for decision, _ in outcomes] == [True, False]


def test_dead_conditions_and_matchers_are_reported_and_no_others():
    conditions = table(PATHS, "Read({})") | table(COMMANDS, "Bash({})") | PIPELINES
    matchers = dict.fromkeys(
        ["!Read", "Write;Bash", "Write+Bash", r"Write\|Bash", "^(?!Read)", "Write || Bash"], "Bash(m1 a)"
    )
    matchers |= dict.fromkeys(
        ["mcp__*__save", "mcp__d1__s*e", "mcp__d1:save", "mcp__d1__*", "mcp__.*__save"], "mcp__d1__save"
    )
    groups = [{"hooks": [logging_hook(i, **{"if": text})]} for i, text in enumerate(conditions)]
    groups += [{"matcher": text, "hooks": [logging_hook(i)]} for i, text in enumerate(matchers, len(groups))]
    meant = conditions | matchers
    with Sandbox() as sandbox:
        outcomes = run(sandbox, {"hooks": {"PreToolUse": groups}}, meant.values(), files_for(meant.values()))
        dead = {
            text
            for i, (text, (_, fired)) in enumerate(zip(meant, outcomes, strict=True))
            if str(i) not in fired
        }
        assert reported(sandbox, meant) == dead


def test_overridden_rules_are_reported_and_no_others():
    allowed = {
        "Bash(m1 a *)": "Bash(m1 a b)",
        "Bash(m2 *)": "Bash(m2 b)",
        "Bash(m3 a)": "Bash(m3 a)",
        "Bash(cat .env)": "Bash(cat .env)",
        "Edit(b1/x/**)": "Write(b1/x/a)",
        "Edit(b2/**)": "Write(b2/a)",
        "Edit(*.e3)": "Write(x/a.e3)",
        "Edit(b4/**)": "Write(b4/a)",
        "mcp__d1__save": "mcp__d1__save",
        "mcp__d3": "mcp__d3__save",
    }
    denied = ["Bash(m1:*)", "Bash(m2 a *)", "Read(.env)", "Edit(b1/**)", "Edit(b2/x/**)", "Edit(/*.e3)"]
    denied += ["Read(b4/*)", "mcp__d1", "mcp__d3__wipe"]
    permissions = {"allow": [*allowed], "ask": ["Bash(m3 *)"], "deny": denied}
    with Sandbox() as sandbox:
        outcomes = run(sandbox, {"permissions": permissions}, allowed.values(), files_for([]))
        dead = {rule for rule, (decision, _) in zip(allowed, outcomes, strict=True) if decision != "allow"}
        assert len(dead) == 6
        assert reported(sandbox, allowed) == dead


def test_commands_that_use_a_denied_file_are_denied(monkeypatch):
    permissions = {"allow": ["Bash"], "deny": ["Read(./.env)", "Read(/top)", "Edit(locked)"]}
    with Sandbox() as sandbox:
        sandbox.write({".env": "", "locked": ""})
        files = {".claude/settings.json": {"permissions": permissions}}
        assert [*differences(sandbox, files, commands(USES_OF_FILES), monkeypatch)] == []


# An agent's keys, the tools that its author meant it to have, and those meant to be kept from it.
AGENTS = [
    ("tools: Read, Agent\ndisallowedTools: Agent(Explore)", "Agent", ""),
    ('disallowedTools: "*"', "", "Read"),
    ("disallowedTools: Web*", "", "WebFetch"),
    ("disallowedTools: mcp__d__sa*", "", "mcp__d__save"),
    ("disallowedTools: mcp__*", "Read", "mcp__d__save"),
    ("tools: Read, Bash\ndisallowedTools: Bash", "Bash", ""),
    ("tools: Read, mcp__d__save\ndisallowedTools: mcp__d", "mcp__d__save", ""),
    ("tools: Read, mcp__d\ndisallowedTools: mcp__d__save", "mcp__d__wipe", "mcp__d__save"),
    ("tools: Read, mcp__d__.*", "mcp__d__save", ""),
    ("tools: Read, Grep(src/**)", "Read", "Grep"),
    ("tools: TodoWrite", "TodoWrite", ""),
    ("tools: MultiEdit, LS", "MultiEdit", ""),
    ("tools: AskUserQuestion", "AskUserQuestion", ""),
    ("tools: Read, CronCreate\nbackground: true", "CronCreate", ""),
    ("tools: Read, CronCreate", "CronCreate", ""),
    ("tools: Read, ExitPlanMode", "ExitPlanMode", ""),
    ("tools: Read, ExitPlanMode\npermissionMode: plan", "ExitPlanMode", ""),
]


def test_tool_lists_are_reported_when_the_agent_gets_other_tools():
    server = {"command": sys.executable, "args": [str(Path(__file__).with_name("mcp_server.py"))]}
    texts = {
        f"a{i}": f"---\nname: a{i}\ndescription: d\n{row[0]}\n---\nAGENT-a{i}\n"
        for i, row in enumerate(AGENTS)
    }
    with Sandbox() as sandbox:
        sandbox.write({f".claude/agents/{name}.md": text for name, text in texts.items()})
        sandbox.write({".mcp.json": json.dumps({"mcpServers": {"d": server}})})
        program = Path(__file__).with_name("agent_tools_model.py")
        done = sandbox.run(
            sys.executable, program, oracle_for("claude").folder / "claude", *texts, env={"PYTHONPATH": ROOT}
        )
        tools = json.loads(done.stdout)
        for name, (keys, wanted, unwanted) in zip(texts, AGENTS, strict=True):
            given = {*tools.get(name, ())}
            is_as_meant = {*wanted.split()} <= given and unwanted not in given
            findings = checked(sandbox.project / f".claude/agents/{name}.md").findings
            assert is_as_meant == all(each.severity == "information" for each in findings), keys
            assert (name not in tools) == any("refuses to start" in each.message for each in findings), keys
