"""Each rule has a faulty hook and a repaired twin, and the real host runs both.

The faulty one must get the finding and fail in the host. The twin must get none and work.
"""

import json
import os
import re
from typing import NamedTuple

import pytest

from agentls.hosts import HOSTS
from tests.differential.offline import Sandbox
from tests.hooks.samples import BEFORE_TOOL, examine, hook_file, write
from tests.hooks.sessions import HOOK_FILES, run_session

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the hooks need a POSIX system")
RECORDED = r"(?i)^(?:sessionStart|userPromptSubmit\w*|\w+ToolUse|\w+Tool|\w+Agent|(?:agent)?Stop)$"
SH_IS_DASH = os.path.realpath("/bin/sh").endswith("dash")


class Twins(NamedTuple):
    """`NAME` in any text becomes a word of each twin's own."""

    code: str
    command: str
    # `blocks` or `runs` the call that names it, or `tells` the model that word in capitals.
    aim: str = "blocks"
    repair: tuple[str, str] | None = None  # the replacement that mends it; by default, the quick fix
    script: str = ""  # the text of the file that the command names
    event: str = ""
    fields: dict = {}  # noqa: RUF012


def printing(output):
    return f"echo '{json.dumps(output)}'"


def specific(event="PreToolUse", **keys):
    return {"hookSpecificOutput": {"hookEventName": event, **keys}}


def when_named(command):
    return f"if grep -q NAME; then {command}; fi"


DENIAL = {"permissionDecision": "deny", "permissionDecisionReason": "No"}
DENY, BLOCK = printing(specific(**DENIAL)), printing({"decision": "block", "reason": "No"})
REFUSE = "echo No >&2; exit 2"
TOLD = {"additionalContext": "TOLD_NAME"}
STOP = printing({"continue": False})
PYTHON_GUARD = """import json, sys
call = json.load(sys.stdin)
if "NAME" in call["tool_input"]["command"]:
    print("Blocked", file=sys.stderr)
    sys.exit(2)
"""
EXIT_ONE = Twins("ineffective-block", when_named("echo Blocked >&2; exit 1"))
SILENT_EXIT = Twins("invalid-value", when_named("exit 2"), repair=("exit 2", REFUSE))
CAMEL_CASE = Twins("unknown-input", f"jq -r .toolInput.command | grep -q NAME && {{ {REFUSE}; }}; exit 0")
TOP_LEVEL = Twins("ignored-output", when_named(printing(DENIAL)))
TOP_CONTEXT = Twins("ignored-output", printing(TOLD), "tells", event="SessionStart")

CLAUDE = [
    TOP_LEVEL,
    TOP_CONTEXT,
    Twins("ignored-output", printing({"hookSpecificOutput": DENIAL})),
    Twins("ignored-output", printing(specific("PostToolUse", **DENIAL))),
    Twins("ignored-output", BLOCK.replace("block", "deny")),
    Twins("ignored-output", DENY.replace("deny", "block")),
    Twins(
        "ignored-output",
        printing(specific(decision="block")),
        repair=('decision": "block', 'permissionDecision": "deny'),
    ),
    Twins("ignored-output", printing({"block": True}), repair=('"block": true', '"decision": "block"')),
    Twins("ignored-output", printing({"continue": "yes", **specific(**DENIAL)}), repair=('"yes"', "true")),
    Twins("ignored-output", f"{DENY} >&2", repair=(" >&2", "")),
    Twins("ignored-output", f"echo Checking; {DENY}", repair=("Checking", "Checking >&2")),
    Twins("ignored-output", DENY.replace("No", 'No "rm"'), repair=(' "rm"', "")),
    Twins("ignored-output", "sh NAME.sh", "tells", ("; exit", " >&2; exit"), "echo TOLD_NAME; exit 2"),
    Twins("ignored-output", printing({"decision": "block", "message": "TOLD_NAME"}), "tells"),
    *(
        Twins(
            "ignored-output",
            "echo 'Warning: TOLD_NAME'",
            "tells",
            ("echo 'Warning: TOLD_NAME'", printing(specific(event, **TOLD))),
            event=event,
        )
        for event in ("PreToolUse", "PostToolUse")
    ),
    Twins("ignored-output", "python3 NAME.py", script=f"import json\nprint(json.dumps({DENIAL}))\n"),
    Twins("ignored-output", "node NAME.js", script="console.log(JSON.stringify({ decision: 'deny' }))\n"),
    Twins(
        "ignored-output",
        printing(specific("PostToolUse", permissionDecision="deny", permissionDecisionReason="TOLD_NAME")),
        "tells",
        ('"permissionDecision": "deny", "permissionDecisionReason"', '"additionalContext"'),
        event="PostToolUse",
    ),
    CAMEL_CASE,
    Twins("unknown-input", "python3 NAME.py", script=PYTHON_GUARD.replace("tool_input", "toolInput")),
    Twins(
        "unknown-input",
        CAMEL_CASE.command.replace("toolInput.command", "tool_input.cmd"),
        fields={"matcher": "Bash"},
    ),
    Twins(
        "unknown-input",
        "tool=$(jq .tool_name); " + CAMEL_CASE.command.replace("toolInput", "tool_input"),
        repair=("tool=$(jq .tool_name); ", ""),
    ),
    Twins(
        "literal-placeholder",
        f'echo "$CLAUDE_TOOL_INPUT" | {when_named(REFUSE)}',
        repair=('echo "$CLAUDE_TOOL_INPUT"', "cat"),
    ),
    Twins("literal-placeholder", f'echo "$INPUT" | {when_named(REFUSE)}', repair=('echo "$INPUT"', "cat")),
    Twins(
        "literal-placeholder",
        "bash NAME.sh",
        script=f'cmd="$1"\necho "$cmd" | {when_named(REFUSE)}\n',
        repair=('"$1"', "$(cat)"),
    ),
    Twins(
        "literal-placeholder",
        "bash NAME.sh",
        script=f'cmd="$@"\necho "$cmd" | {when_named(REFUSE)}\n',
        repair=('"$@"', "$(cat)"),
    ),
    Twins(
        "literal-placeholder", "echo {{command}} | " + when_named(REFUSE), repair=("echo {{command}}", "cat")
    ),
    Twins(
        "unknown-input",
        "if jq -e '.tool_response.exit_code == 0' >/dev/null; then echo TOLD_NAME >&2; exit 2; fi",
        "tells",
        ("exit_code == 0", "interrupted == false"),
        event="PostToolUse",
        fields={"matcher": "Bash"},
    ),
    Twins("broken-script", "echo ${tool_input.command}", "runs", ("${tool_input.command}", "checked")),
    EXIT_ONE,
    Twins("ineffective-block", "python3 NAME.py", script=PYTHON_GUARD.replace("exit(2)", "exit(1)")),
    Twins("ineffective-block", REFUSE, repair=('"async": true', '"async": false'), fields={"async": True}),
    Twins("ineffective-block", "python3 NAME.py || true", repair=(" || true", ""), script=PYTHON_GUARD),
    Twins(
        "ineffective-block",
        "echo TOLD_NAME >&2; exit 2",
        "tells",
        (
            "echo TOLD_NAME >&2; exit 2",
            printing(specific("PermissionRequest", decision={"behavior": "deny", "message": "TOLD_NAME"})),
        ),
        event="PermissionRequest",
    ),
    Twins("broken-script", "echo 'checked", "runs", ("'checked", "checked")),
    Twins("broken-script", "bash NAME.sh", "runs", (" :\n", " :\nfi\n"), "if true; then :\n"),
    Twins("broken-script", "bash NAME.sh", "runs", script="exit 0\r\n"),
    Twins(
        "broken-script", "./NAME.py", script=f"#!/usr/bin/env python3\n{PYTHON_GUARD}".replace("\n", "\r\n")
    ),
    Twins("broken-script", "./NAME.py", "runs", ("\ufeff", ""), "\ufeff#!/usr/bin/env python3\nprint('')\n"),
    Twins(
        "broken-script",
        "python3 NAME.py",
        repair=("\n call", "\ncall"),
        script=PYTHON_GUARD.replace("\ncall", "\n call"),
    ),
    Twins("unportable-shell", f"if [[ -d . ]]; then {REFUSE}; fi", repair=("[[ -d . ]]", "[ -d . ]")),
    Twins("unportable-shell", "./NAME.sh", "runs", script='#!/bin/sh\nread -r line <<< "$(cat)"\n'),
    Twins("unquoted-path", "bash $CLAUDE_PROJECT_DIR/NAME.sh", script=REFUSE),
    Twins("missing-file", "python3 hooks/NAME.py", "runs", ("hooks/", ""), "pass\n"),
    # It ends the session, and so comes last.
    Twins("ineffective-block", STOP, repair=(STOP, DENY)),
]
CODEX = [
    EXIT_ONE,
    SILENT_EXIT,
    TOP_LEVEL,
    TOP_CONTEXT,
    Twins("ignored-output", when_named(printing({"hookSpecificOutput": DENIAL}))),
    Twins(
        "ignored-output",
        when_named(printing(specific(permissionDecision="deny"))),
        repair=('"deny"', '"deny", "permissionDecisionReason": "No"'),
    ),
    Twins(
        "ignored-output",
        when_named(printing({"hook": "a", **specific(**DENIAL)})),
        repair=('"hook": "a", ', ""),
    ),
    Twins("ineffective-block", when_named(f"{BLOCK}; exit 1")),
    Twins(
        "literal-placeholder",
        when_named('bash "$CLAUDE_PROJECT_DIR/NAME.sh"'),
        repair=("$CLAUDE_PROJECT_DIR", "$(git rev-parse --show-toplevel)"),
        script=REFUSE,
    ),
]
GEMINI = [
    EXIT_ONE,
    SILENT_EXIT,
    TOP_CONTEXT,
    Twins("ignored-output", when_named(DENY), repair=(DENY, BLOCK)),
    Twins("missing-file", when_named("./hooks/NAME.sh"), "runs", ("hooks/", ""), "exit 0\n"),
]
QWEN = [
    EXIT_ONE,
    SILENT_EXIT,
    TOP_LEVEL,
    CAMEL_CASE,
    Twins("unquoted-path", when_named("bash $QWEN_PROJECT_DIR/NAME.sh"), script=REFUSE),
    Twins(
        "ineffective-block",
        when_named("echo TOLD_NAME >&2; exit 2"),
        "tells",
        ("echo TOLD_NAME >&2; exit 2", printing(specific("PostToolUse", **TOLD))),
        event="PostToolUse",
    ),
]
WARNS = Twins(
    "unintended-block", when_named("echo 'Warning: slow' >&2; exit 1"), "runs", ("exit 1", "exit 0")
)
COPILOT = [
    WARNS,
    Twins("ignored-output", when_named(DENY), repair=(DENY, printing(DENIAL))),
    CAMEL_CASE._replace(command=CAMEL_CASE.command.replace("toolInput", "tool_input")),
    Twins("missing-file", when_named("./hooks/NAME.sh"), "runs", ("hooks/", ""), "exit 0\n"),
]
# Hooks that work in Claude Code, in a project that uses Copilot too.
COPILOT_AS_GUEST = [
    WARNS._replace(repair=("echo 'Warning: slow' >&2; exit 1", printing({"systemMessage": "Slow"}))),
    Twins("ignored-output", when_named(BLOCK), repair=(BLOCK, DENY)),
]
OPTION = {"type": "string", "title": "Level", "description": "How strict", "default": "high"}
COPILOT_FILE = {".github/copilot-instructions.md": "Be brief.\n"}


def faulty_files(twins, name, owner):
    """The hook's file comes first."""
    handler = {"type": "command", "command": twins.command, **twins.fields}
    event = twins.event or BEFORE_TOOL.get(owner, "PreToolUse")
    files = {HOOK_FILES[owner]: hook_file(owner, {event: [handler]})}
    if twins.script:
        files["NAME" + twins.command.partition("/NAME" if "/NAME" in twins.command else " NAME")[2][:3]] = (
            twins.script
        )
    return {path.replace("NAME", name): text.replace("NAME", name) for path, text in files.items()}


def judged(files, folder):
    folder.mkdir()
    write(folder, files)
    found, fixed = examine(folder, files)
    return {finding.code for _, _, finding in found}, files | fixed


def repaired_files(twins, name, owner, folder, others):
    files = faulty_files(twins, name, owner)
    codes, fixed = judged(files | others, folder / f"{name}-before")
    assert codes == {twins.code}, twins
    if twins.repair:
        old, new = (text.replace("NAME", name) for text in twins.repair)
        in_json = json.dumps(old)[1:-1], json.dumps(new)[1:-1]
        fixed = {
            path: text.replace(*in_json if in_json[0] in text else (old, new)) for path, text in files.items()
        }
    assert judged(fixed | others, folder / f"{name}-after")[0] == set(), twins
    return fixed


def put_together(projects, owner, host, events):
    """One project with all the hooks. In Claude Code an `if` keeps each to its own call."""
    files, hooks = {}, json.loads(hook_file(owner, recording_input(events)))["hooks"]
    for call, own in projects.items():
        data = json.loads(own[HOOK_FILES[owner]])
        for event, [entry] in data["hooks"].items():
            if host == "claude" and event != "SessionStart":
                entry["hooks"][0]["if"] = f"Bash({call})"
            hooks.setdefault(event, []).append(entry)
        files |= own | {HOOK_FILES[owner]: json.dumps(data | {"hooks": hooks})}
    return files


def recording_input(events):
    """A hook on each event that keeps what it is sent."""
    return {event.name: [{"type": "command", "command": f"cat > {event.name}.input"}] for event in events}


def undeclared_input(events, sandbox):
    recorded = [(event, sandbox.project / f"{event.name}.input") for event in events]
    sent = [(event, json.loads(path.read_bytes())) for event, path in recorded if path.exists()]
    assert len(sent) >= 3
    return [(event.name, name) for event, fields in sent for name in fields if name not in event.input_fields]


def has_worked(aim, name, sandbox, session):
    if aim == "tells":
        return f"TOLD_{name}" in session.request
    return (sandbox.project / name).exists() == (aim == "runs")


@pytest.mark.parametrize(
    ("host", "owner", "table"),
    [
        ("claude", "claude", [each for each in CLAUDE if SH_IS_DASH or each.code != "unportable-shell"]),
        ("codex", "codex", CODEX),
        ("gemini", "gemini", GEMINI),
        ("qwen", "qwen", QWEN),
        ("copilot", "copilot", COPILOT),
        ("copilot", "claude", COPILOT_AS_GUEST),
    ],
    ids=["claude", "codex", "gemini", "qwen", "copilot", "copilot as a guest"],
)
def test_the_faulty_hook_fails_in_the_host_and_its_twin_works(host, owner, table, tmp_path):
    others = COPILOT_FILE if host != owner else {}
    events = [event for event in HOSTS[host].dispatch().events if re.search(RECORDED, event.name)]
    events = [
        event for event in events if event.input is not None and (host == owner or event.name[0].isupper())
    ]
    projects, aims = {}, {}
    for number, twins in enumerate(table):
        program = "mkdir" if twins.event == "PermissionRequest" else "touch"  # only `touch` needs no approval
        good, bad = f"good{number:02}", f"bad{number:02}"
        projects[f"{program} {good}"] = repaired_files(twins, good, owner, tmp_path, others)
        projects[f"{program} {bad}"] = faulty_files(twins, bad, owner)
        aims |= {good: twins, bad: twins}
    with Sandbox() as sandbox:
        sandbox.project = sandbox.project.rename(sandbox.root / "a project")
        write(sandbox.project, put_together(projects, owner, host, events))
        session = run_session(host, sandbox, [*projects])
        worked = {name: has_worked(twins.aim, name, sandbox, session) for name, twins in aims.items()}
        assert undeclared_input(events, sandbox) == []
    assert [(name, aims[name]) for name, works in worked.items() if works != name.startswith("good")] == []


@pytest.mark.parametrize(
    ("path", "blocks"),
    [
        (".claude/guard.sh", False),
        ("/home/me/shop/.claude/guard.sh", False),
        ("$CLAUDE_PROJECT_DIR/.claude/guard.sh", True),
    ],
)
def test_only_a_path_from_the_projects_folder_holds_for_everyone_and_after_a_cd(path, blocks):
    handler = {"type": "command", "command": f'bash "{path}"', "if": "Bash(touch *)"}
    files = {HOOK_FILES["claude"]: hook_file("claude", {"PreToolUse": [handler]})}
    with Sandbox() as sandbox:
        write(sandbox.project, files | {".claude/guard.sh": REFUSE, "src/a.txt": ""})
        run_session("claude", sandbox, ["cd src", "touch made"])
        assert (sandbox.project / "src/made").exists() != blocks


def test_a_reminder_at_a_stop_reaches_the_model_only_as_json():
    once = f"test -f told || {{ touch told; {printing(specific('Stop', additionalContext='AS_JSON'))}; }}"
    handlers = [{"type": "command", "command": line} for line in ("echo 'Reminder: AS_TEXT'", once)]
    with Sandbox() as sandbox:
        write(sandbox.project, {HOOK_FILES["claude"]: hook_file("claude", {"Stop": handlers})})
        request = run_session("claude", sandbox, ["touch a"]).request
    assert ("AS_JSON" in request, "AS_TEXT" in request) == (True, False)


def test_paths_in_a_plugin_and_in_the_users_settings(monkeypatch):
    def hooks(**commands):
        handlers = [
            {"type": "command", "command": line, "if": f"Bash(touch {name})"}
            for name, line in commands.items()
        ]
        return hook_file("claude", {"PreToolUse": handlers})

    files = {
        "kit/.claude-plugin/plugin.json": json.dumps({"name": "kit", "userConfig": {"level": OPTION}}),
        "kit/hooks/hooks.json": hooks(
            bare="./guard.sh",
            rooted='"${CLAUDE_PLUGIN_ROOT}"/guard.sh',
            option=f"echo ${{user_config.level}} >&2; {BLOCK}",
        ),
        "kit/guard.sh": REFUSE,
        "home/.claude/settings.json": hooks(missing="~/.claude/gone.sh", present="~/.claude/guard.sh"),
        "home/.claude/guard.sh": REFUSE,
    }
    with Sandbox() as sandbox:
        write(sandbox.root, files)
        monkeypatch.setenv("HOME", str(sandbox.home))
        found, fixed = examine(sandbox.root, files)
        calls = ["bare", "rooted", "option", "missing", "present"]
        run_session(
            "claude", sandbox, [f"touch {name}" for name in calls], "--plugin-dir", sandbox.root / "kit"
        )
        assert [name for name in calls if (sandbox.project / name).exists()] == ["bare", "option", "missing"]
    assert [(token, finding.code) for _, token, finding in found] == [
        ("./guard.sh", "missing-file"),
        ("${user_config.level}", "literal-placeholder"),
        (".claude/gone.sh", "missing-file"),
    ]
    bare, rooted, _ = json.loads(fixed["kit/hooks/hooks.json"])["hooks"]["PreToolUse"]
    assert bare["hooks"][0]["command"] == rooted["hooks"][0]["command"]


@pytest.mark.parametrize(
    ("matcher", "fires"), [("src|.*", True), ("src/a.txt|.*", True), ("src/a.txt", False)]
)
def test_a_watched_path_must_also_match_the_files_name(matcher, fires):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": 'touch "$HOME/fired"'}]}
    files = {HOOK_FILES["claude"]: json.dumps({"hooks": {"FileChanged": [group]}}), "src/a.txt": "Old\n"}
    # The watcher starts some time after the host, and waits until a file has stopped changing.
    tries = 15 if fires else 2
    change = f"for i in $(seq {tries}); do [ -e ~/fired ] || {{ echo New >> src/a.txt; sleep 1.5; }}; done"
    with Sandbox() as sandbox:
        write(sandbox.project, files)
        sandbox.write({"change.sh": change})
        found, _ = examine(sandbox.project, files)
        run_session("claude", sandbox, ["sh change.sh"], "--allowedTools", "Bash")
        assert "New" in (sandbox.project / "src/a.txt").read_text()
        assert (sandbox.home / "fired").exists() == fires
    assert [finding.code for _, _, finding in found] == ([] if fires else ["dead-matcher"])
