"""What a hook prints and the host does not act on."""

import json

import pytest

from tests.hooks.samples import assert_marked, command_hook, examine, findings, hook_file, script_hook, write

ERROR, WARNING = "error ignored-output", "warning ignored-output"
DENY = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'
PYTHON = "import json, sys\n"


@pytest.mark.parametrize(
    ("event", "output", "verdict"),
    [
        (
            "PreToolUse",
            '{"«permissionDecision»": "deny", "permissionDecisionReason": "No"}',
            f"{ERROR}: lets the call run",
        ),
        ("PreToolUse", '{"«permissionDecision»": "allow"}', WARNING),
        ("PreToolUse", '{"decision": "«allow»"}', f"{WARNING}: print nothing"),
        ("PreToolUse", '{"decision": "«ask»"}', f'{ERROR}: "permissionDecision": "ask"'),
        ("PreToolUse", '{"«hook_specific_output»": {}}', f"{WARNING}: `hookSpecificOutput`"),
        ("PreToolUse", DENY[:-1] + ', "systemMessage": «null»}', f"{ERROR}: must be a string"),
        ("PreToolUse", DENY[:-1] + ', "permission": "deny", "hook": "guard"}', None),
        ("PreToolUse", DENY[:-1] + ', "continue": false}', None),
        ("PreToolUse", '{"continue": true, "status": "ok"}', None),
        ("PreToolUse", "{}", None),
        ("PostToolUse", '{"«message»": "Done", "status": "ok"}', WARNING),
        (
            "PostToolUse",
            '{"«message»": "Done", "status": "ok", "file": "a", "time": 1}',
            "information ignored-output",
        ),
        (
            "PermissionRequest",
            DENY.replace("PreToolUse", "PermissionRequest").replace(
                "permissionDecision", "«permissionDecision»"
            ),
            f"{ERROR}: behavior",
        ),
        ("PermissionRequest", '{"«decision»": "block"}', ERROR),
        (
            "Stop",
            '{"hookSpecificOutput": {"hookEventName": "Stop", "«decision»": "block"}}',
            f"{ERROR}: only outside",
        ),
        ("Stop", '{"continue": false}', None),
        ("Stop", '{"«message»": "Done"}', f"{WARNING}: systemMessage"),
        ("SessionStart", '{"«message»": "Hello"}', f"{WARNING}: additionalContext"),
        ("SessionStart", '{"decision": "approve", "systemMessage": "Hello"}', None),
        (
            "PreCompact",
            '{"«hookSpecificOutput»": {"hookEventName": "PreCompact", "additionalContext": "a"}}',
            ERROR,
        ),
    ],
)
def test_keys_and_values(event, output, verdict):
    assert_marked(command_hook(f"echo '{output}'", event=event), verdict)


@pytest.mark.parametrize(
    ("suffix", "text", "verdict"),
    [
        (".sh", f"echo '{{\"action\": \"blocked\"}}' >&2\necho '{DENY}'\n", None),
        (".sh", """out='{"decision": "«deny»"}'\necho "$out" | jq .\n""", ERROR),
        (".sh", """echo '{"decision": "deny"}' | jq . >> log\n""", None),
        (".sh", 'cat <<EOF\n{"decision": "«deny»", "reason": "$why"}\nEOF\n', ERROR),
        (".sh", 'echo "{\\"decision\\": \\"«deny»\\", \\"reason\\": \\"$why\\"}"\n', ERROR),
        (".sh", 'printf \'{"decision": "«deny»", "reason": "%s"}\\n\' "$why"\n', ERROR),
        (".sh", 'deny() { jq -n --arg r "$1" \'{decision: "«deny»", reason: $r}\'; }\ndeny No\n', ERROR),
        (".sh", 'echo \'{"decision": "deny"}\' >> log\na=$(echo \'{"decision": "deny"}\')\n', None),
        (".sh", 'echo \'{"decision": "deny"}\' | curl -d @- "$URL"\n', None),
        (".sh", 'row() { echo \'{"decision": "deny"}\'; }\nrow >> log\n', None),
        (".sh", 'cat <<EOF >> log\n{"decision": "deny"}\nEOF\n', None),
        (".sh", 'echo \'{"decision": "deny"}\'\necho No >&2\nexit 2\n', None),
        (
            ".sh",
            f'if [ -n "$CURSOR_VERSION" ]; then echo \'{{"permission": '
            f"\"deny\"}}'; else echo '{DENY}'; fi\n",
            None,
        ),
        (
            ".py",
            PYTHON + 'def emit(out):\n    json.dump(out, sys.stdout)\nemit({"decision": "«deny»"})\n',
            ERROR,
        ),
        (
            ".py",
            PYTHON + 'def judge():\n    return {"decision": "«deny»"}\nresult = judge()\n'
            "print(json.dumps(result))\n",
            ERROR,
        ),
        (
            ".py",
            PYTHON + 'if bad:\n    out = {"decision": "deny"}\n    print(json.dumps(out))\n    sys.exit(2)\n'
            "else:\n    out = {}\n    print(json.dumps(out))\n    sys.exit(0)\n",
            None,
        ),
        (
            ".js",
            "if (bad) { const out = {decision: 'deny'}; console.log(JSON.stringify(out)); process.exit(2) }\n"
            "else { const out = {}; console.log(JSON.stringify(out)); process.exit(0) }\n",
            None,
        ),
        (
            ".py",
            PYTHON + 'out = {}\nif bad:\n    out = {"decision": "«deny»"}\nprint(json.dumps(out))\n',
            ERROR,
        ),
        (
            ".py",
            PYTHON + "out = {}\nfor each in calls:\n    print(json.dumps(out))\n"
            '    out = {"decision": "«deny»"}\n',
            ERROR,
        ),
        (
            ".sh",
            """if [ -f a ]; then\n  out='{"decision": "deny"}'\n  echo "$out"\n  exit 2\n"""
            """else\n  out='{}'\n  echo "$out"\n  exit 0\nfi\n""",
            None,
        ),
        (".sh", """out=$(jq -n '{decision: "block", reason: "No"}')\necho "$out"\nexit 2\n""", None),
        (".sh", """out=$(jq -r .tool_name)\necho "$out"\n«exit 2»\n""", f"{WARNING}: stderr"),
        (".py", 'print({"«decision»": "block"})\n', f"{ERROR}: not valid JSON"),
        (".py", PYTHON + f'«print("Checking")»\nprint(json.dumps({DENY}))\n', f"{ERROR}: stderr"),
        (
            ".py",
            PYTHON + 'inner = {"permissionDecision": "deny"}\ninner.update(names)\n'
            'print(json.dumps({"hookSpecificOutput": inner}))\n',
            None,
        ),
        (
            ".py",
            PYTHON + 'print(json.dumps({"hookSpecificOutput": {**base, "permissionDecision": "deny"}}))\n',
            None,
        ),
        (".py", PYTHON + 'print(json.dumps({"decision": "deny"}), file=log)\n', None),
        (".py", PYTHON + 'print(json.dumps({"decision": verdict}))\n', None),
        (
            ".js",
            "process.stdout.write(JSON.stringify({ «hookSpecificOutput»: { "
            "permissionDecision } }) + '\\n')\n",
            ERROR,
        ),
        (
            ".js",
            "const out = { permissionDecision: 'deny' }\nconsole.log(JSON.stringify({ ...wrap(out) }))\n",
            None,
        ),
        (
            ".ts",
            "const out: Reply = { decision: '«deny»' } as const\nconsole.log(JSON.stringify(out))\n",
            ERROR,
        ),
    ],
)
def test_ways_to_print(suffix, text, verdict):
    assert_marked(script_hook(suffix, text), verdict)


def test_each_output_is_judged_for_the_event_that_it_names():
    handlers = [{"type": "command", "command": "sh a.sh"}]
    files = {".claude/settings.json": hook_file("claude", {"PreToolUse": handlers, "Stop": handlers})}
    other = DENY.replace("PreToolUse", "Stop").replace('permissionDecision": "deny', 'additionalContext": "a')
    script = f"if a; then echo '{DENY.replace('deny', '«no»')}'; else echo '{other}'; fi\n"
    assert_marked(files | {"a.sh": script}, WARNING)


def test_output_that_the_command_takes_away_is_not_for_the_host():
    assert_marked(command_hook("sh a.sh >> log") | {"a.sh": 'echo \'{"decision": "deny"}\'\n'})


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        (
            ".sh",
            'echo "{\\"additionalContext\\": \\"$a\\"}"\n',
            'echo "{\\"hookSpecificOutput\\": {\\"hookEventName\\": \\"PreToolUse\\", '
            '\\"additionalContext\\": \\"$a\\"}}"\n',
        ),
        (
            ".py",
            "print(json.dumps({'hookSpecificOutput': {\r\n    'additionalContext': a,\r\n}}))\r\n",
            "print(json.dumps({'hookSpecificOutput': {\r\n    'hookEventName': 'PreToolUse',\r\n"
            "    'additionalContext': a,\r\n}}))\r\n",
        ),
    ],
)
def test_a_fix_keeps_the_quoting_and_the_line_ends(suffix, before, after, tmp_path):
    write(tmp_path, files := script_hook(suffix, before))
    assert examine(tmp_path, files)[1] == {f"hooks/a{suffix}": after}


def test_a_fix_inside_frontmatter(tmp_path):
    agent = "---\nname: a\ndescription: A\nhooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n"
    agent += "          command: |\n            true\n            echo '{\"decision\": %s}'\n---\n"
    write(tmp_path, files := {".claude/agents/a.md": agent % json.dumps("deny")})
    assert examine(tmp_path, files)[1] == {".claude/agents/a.md": agent % json.dumps("block")}


@pytest.mark.parametrize(
    ("script", "event"),
    [
        ("«echo 'Reminder: update the changelog'»\n", "Stop"),
        ('if grep -q .env; then\n  «echo "⚠️ This file holds keys"» >&2\nfi\nexit 0\n', "PreToolUse"),
        ("echo 'Reminder: update the changelog'\n", "SessionStart"),
        ("echo 'Warning: slow' >&2\nexit 2\n", "PostToolUse"),
        ("echo 'Warning: slow' >> log\n", "PostToolUse"),
        ("echo 'Warning: ruff is not installed'\n", "PostToolUse"),
        ("echo 'Formatting'\n", "PostToolUse"),
        ("echo 'Warning: jq is missing' >&2\nexit 0\n", "PostToolUse"),
        ("echo 'Warning: slow' >&2\nexec python3 other.py\n", "PostToolUse"),
        ("echo 'Warning: slow' >&2\npython3 other.py\n", "PostToolUse"),
        ("echo 'Warning: slow' >&2\necho '{\"systemMessage\": \"Slow\"}'\n", "PostToolUse"),
    ],
)
def test_a_warning_in_plain_text_needs_a_way_to_be_heard(script, event):
    verdict = "warning ignored-output: does not give this message" if "«" in script else None
    assert_marked(script_hook(".sh", script, event=event), verdict)


@pytest.mark.parametrize(
    "command", ["echo 'Reminder: run the tests'", """echo '{"additionalContext": "Test"}'"""]
)
def test_advice_at_a_stop_does_not_lead_into_a_loop(command):
    [(_, _, finding)] = findings(command_hook(command, event="Stop"))
    assert "only while the input's `stop_hook_active` is false" in finding.message
    assert finding.fixes == ()
