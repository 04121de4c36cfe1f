"""Exit codes that do not do what they are meant to."""

import pytest

from tests.hooks.samples import assert_marked, command_hook, hook_file, script_hook

IN_VAIN = "error ineffective-block"
PYTHON = "import json, re, sys\ncommand = json.load(sys.stdin)['tool_input']['command']\n"
SHELL = "command=$(jq -r .tool_input.command)\n"
REFUSE = "echo No >&2; exit 2"


@pytest.mark.parametrize(
    ("suffix", "text", "verdict"),
    [
        (".sh", SHELL + 'case "$command" in *shred*) echo Nein >&2; «exit 1»;; esac\n', IN_VAIN),
        (".sh", SHELL + "if [[ $command =~ shred ]]; then «exit 1»; fi\n", IN_VAIN),
        (".sh", SHELL + 'if echo "$command" | grep -q shred; then\n  echo Nein\n  «exit 1»\nfi\n', IN_VAIN),
        (".sh", "echo 'A code block is too long' >&2\nexit 1\n", None),
        (".sh", "grep -q tool_input || exit 1\n", None),
        (".sh", SHELL + '[[ "$command" == *.env ]] && «exit 1»\n', IN_VAIN),
        (".sh", SHELL + '[ "$command" = null ] && exit 1\n', None),
        (".py", PYTHON + "low = command.lower()\n«sys.exit(1 if 'shred' in low else 0)»\n", IN_VAIN),
        (".sh", 'block() { echo "$1" >&2; «exit 1»; }\nblock No\n', IN_VAIN),
        (".sh", f"if a; then {REFUSE}; fi\nif b; then echo 'BLOCKED: b' >&2; «exit 1»; fi\n", IN_VAIN),
        (".sh", SHELL + '[ -n "$command" ] || exit 1\ncd src || exit 1\n', None),
        (".sh", "command -v jq >/dev/null || { echo 'Cannot block without jq' >&2; exit 1; }\n", None),
        (
            ".sh",
            SHELL + 'if echo "$command" | grep -q push; then echo "Warning: a push" >&2; exit 1; fi\n',
            None,
        ),
        (".sh", SHELL + "# Only shown, non-blocking\n[[ $command =~ push ]] && exit 1\n", None),
        (".sh", f"if a; then {REFUSE}; fi\necho 'Permission denied' >&2\nexit 1\n", None),
        (".sh", 'echo \'{"decision": "block", "reason": "Blocked"}\'\nexit 1\n', None),
        (".py", PYTHON + "if re.search('shred', command):\n    «sys.exit('Nein')»\n", IN_VAIN),
        (
            ".py",
            PYTHON
            + "def main():\n    if 'shred' in command:\n        «return 1»\n    return 0\nsys.exit(main())\n",
            IN_VAIN,
        ),
        (
            ".py",
            PYTHON + "try:\n    check(command)\nexcept OSError:\n    print('Blocked by the disk')\n"
            "    sys.exit(1)\n",
            None,
        ),
        (".py", PYTHON + "if not command:\n    sys.exit(1)\n", None),
        (".py", PYTHON + "BLOCK = 2\nif 'a' in command:\n    sys.exit(1)\nsys.exit(BLOCK)\n", None),
        (".js", "if (bad) { console.error('Denied'); «process.exit(1)» }\n", IN_VAIN),
        (".js", "main().catch(error => { console.error('Blocked', error); process.exit(1) })\n", None),
    ],
)
def test_exit_code_1(suffix, text, verdict):
    assert_marked(script_hook(suffix, text), verdict)


@pytest.mark.parametrize(
    ("event", "command", "verdict"),
    [
        ("PreToolUse", "npm test || «exit 1»", IN_VAIN),
        ("PreToolUse", 'cd "$CLAUDE_PROJECT_DIR" && npm test 2>&1 || «exit 1»', IN_VAIN),
        ("PreToolUse", "npm test || exit 1 # only a warning", None),
        ("PreToolUse", "command -v jq || exit 1", None),
        ("PreToolUse", "mkdir -p logs || exit 1; jq . >> logs/calls", None),
        ("PostToolUse", "npm test || exit 1", None),
        ("UserPromptSubmit", "log-prompt || exit 1", None),
        ("SessionStart", "npm install || exit 1", None),
    ],
)
def test_a_command_that_is_only_a_check_and_exit_code_1(event, command, verdict):
    assert_marked(command_hook(command, event=event), verdict)


def test_exit_code_1_is_fine_where_something_makes_a_refusal_of_it():
    guard = "grep -q shred && { echo Blocked >&2; exit 1; }"
    assert_marked(command_hook(guard, onFailure="block"))
    assert_marked(command_hook("sh a.sh || exit 2") | {"a.sh": guard})
    assert_marked(command_hook(guard, "copilot"))


@pytest.mark.parametrize(
    ("host", "event", "command", "verdict"),
    [
        ("claude", "SessionStart", "echo 'Blocked: wrong branch' >&2; «exit 2»", "warning ineffective-block"),
        ("claude", "SessionStart", "echo 'Run the setup first' >&2; exit 2", None),
        ("claude", "PostToolUse", "lint || { echo 'Lint failed'; «exit 2»; }", "warning ignored-output"),
        ("claude", "PreToolUse", "grep -q shred && exit 2", None),
        ("claude", "PreToolUse", "grep -q shred && { echo No; exit 2; } >&2", None),
        ("claude", "PreToolUse", "exec 1>&2; echo No; exit 2", None),
        ("codex", "PreToolUse", "grep -q shred && { echo No; «exit 2»; }", "error invalid-value"),
        ("codex", "PreToolUse", "lint || exit 2", None),
        ("codex", "PreToolUse", "grep -q shred && echo No >&2 && exit 2", None),
        ("gemini", "BeforeTool", "grep -q shred && { echo No; exit 2; }", None),
    ],
)
def test_exit_code_2(host, event, command, verdict):
    assert_marked(command_hook(command, host, event), verdict)


def test_a_guard_in_the_background():
    files = script_hook(".sh", REFUSE, **{"«async»": True})
    assert_marked(files, f"{IN_VAIN}: Remove `async`")
    assert_marked(script_hook(".sh", "jq . >> log", **{"async": True}))
    assert_marked(script_hook(".sh", REFUSE, event="Stop", **{"async": True}))


def test_a_script_may_guard_on_one_event_and_run_in_the_background_on_another():
    handler = {"type": "command", "command": "sh a.sh"}
    hooks = {"PreToolUse": [handler], "PreCompact": [handler | {"async": True}]}
    assert_marked({".claude/settings.json": hook_file("claude", hooks), "a.sh": REFUSE})
