"""Fields, variables and arguments that a hook expects and does not get."""

import pytest

from tests.hooks.samples import assert_marked, command_hook, hook_file, script_hook

UNKNOWN, UNSET = "warning unknown-input", "warning literal-placeholder"
PYTHON = "import json, os, sys\ndata = json.load(sys.stdin)\n"
NODE = 'const data = JSON.parse(require("fs").readFileSync(0, "utf8"))\n'


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("jq -r .«toolInput».command", f"{UNKNOWN}: Did you mean `tool_input`?"),
        ("jq -r '.«file_path» // empty'", f"{UNKNOWN}: `tool_input.file_path`"),
        ("jq -r '.[\"«tool_response»\"]'", f"{UNKNOWN}: this event are `tool_name`"),
        ("jq -r '\"\\(.tool_name) \\(.«params».a)\"'", UNKNOWN),
        ("jq 'select(.tool_name == \"Bash\") | .«input»'", UNKNOWN),
        ('e=$(cat); printf "%s" "$e" | jq .«tool»', UNKNOWN),
        ("cat | python3 -c 'import json, sys; print(json.load(sys.stdin)[\"«toolName»\"])'", UNKNOWN),
        ("jq .«toolInput» | grep -q a && { echo No >&2; exit 2; }", "error unknown-input"),
        ("a=$(jq .tool_name); b=$(«jq» .cwd)", f"{UNKNOWN}: sent only once"),
        ("jq -r '.tool_input.command // .toolArgs.command'", None),
        ("jq '.tool_input | .anything'", None),
        ("python3 -c \"import json, sys; json.load(sys.stdin)['$KEY']\"", None),
        ("f() { python3 -c \"import json, sys; d = json.load(sys.stdin); d.get('$1')\"; }; f cwd", None),
        ('e=$(cat); jq --version; jq -r .name 2>/dev/null "$HOME/a.json"', None),
        ('if test -n "$CLAUDE_PROJECT_ROOT"; then cd "$CLAUDE_PROJECT_ROOT"; fi', None),
        ("jq '.tool_input.edits[] | .new_string'", None),
        ("jq '.tool_input.edits | map(.new_string)'", None),
        ("jq '. + {at: now} | .at'", None),
        ("jq .version package.json; jq .name < package.json; npm ls --json | jq .name", None),
        ('e=$(curl -s "$URL"); echo "$e" | jq .name', None),
        ("if [ -f a ]; then jq .cwd; else jq .tool_name; fi", None),
        ("lint «$CLAUDE_TOOL_FILE_PATH»", f"{UNSET}: stdin"),
        ('echo "«$STDIN_JSON»" | jq .tool_name', UNSET),
        ('prettier --write "«$FILE»"', UNSET),
        ("lint «{{file_path}}»; docker ps --format '{{.Names}}'", f"{UNSET}: does not fill in"),
        ('lint "«$1»"', f"{UNSET}: no arguments"),
        ('cd "«$CLAUDE_PROJECT_ROOT»"', f"{UNSET}: `CLAUDE_PROJECT_DIR`"),
        ('cd "${CLAUDE_PROJECT_ROOT:-.}"', None),
        ('curl -d done "$WEBHOOK_URL" "$HOME" "$PATH" "$USER"', None),
        ('jq .cwd >> "$FILE"', None),
        ('jq -r .tool_input.file_path | while read -r FILE; do lint "$FILE"; done', None),
        ("echo '$TOOL_INPUT'; awk '{print $1}' a", None),
        ('say() { echo "$1"; }; say done', None),
    ],
)
def test_commands(command, verdict):
    assert_marked(command_hook(command), verdict)


@pytest.mark.parametrize(
    ("suffix", "text", "verdict"),
    [
        (".sh", 'INPUT="$(cat)"\necho "é 😀"\njq -r .«toolName» <<< "$INPUT"\n', UNKNOWN),
        (".sh", 'file="«$1»"\nlint "$file"\n', UNSET),
        (".sh", 'tool="«$1»"\ninput="$2"\ngrep -q a log && cat notes\n', UNSET),
        (".sh", 'a="«${CLAUDE_TOOL_INPUT:-}»"\nb=$(python3 -c "print(1)")\n', UNSET),
        (".sh", 'a="${CLAUDE_TOOL_INPUT:-}"\n[ -n "$a" ] || a=$(python3 read_event.py)\n', None),
        (".sh", 'if [ "$1" = --verbose ]; then set -x; fi\n', None),
        (".sh", 'input="${CLAUDE_TOOL_INPUT:-$(cat)}"\n', None),
        (".sh", '. ./lib.sh\nlint "$FILE_PATH"\n', None),
        (".sh", 'e=$(cat)\nf=$(echo "$e" | jq .tool_input.a)\n[ -n "$f" ] || f=$(echo "$e" | jq .b)\n', None),
        (".py", PYTHON + 'print("é 😀", data.get("«toolInput»", {}).get("command"))\n', UNKNOWN),
        (
            ".py",
            "import json, sys\ndef read():\n    return json.loads(sys.stdin.read() or '{}')\n"
            "def use(event):\n    return event['«args»']\nuse(read())\n",
            UNKNOWN,
        ),
        (".py", 'import os\ncommand = os.environ.get("«TOOL_INPUT»", "")\n', UNSET),
        (".py", "import sys\nfile_path = «sys.argv[1]»\n", UNSET),
        (".py", PYTHON + 'data.get("tool_input") or data.get("toolArgs")\n', None),
        (".py", PYTHON + 'root = data.get("project") or os.getcwd()\n', None),
        (".py", PYTHON + 'data["at"] = 1\nprint(data["at"])\n', None),
        (
            ".py",
            PYTHON + 'for line in open(data["transcript_path"]):\n    json.loads(line)["message"]\n',
            None,
        ),
        (".py", PYTHON + 'def a():\n    data = json.load(open("a"))\n    return data["name"]\n', None),
        (".py", PYTHON + 'if data["hook_event_name"] == "Stop":\n    data["stop_hook_active"]\n', None),
        (".py", PYTHON + 'data.update(at=1)\nprint(data["at"])\n', None),
        (".js", "function run() { child.stdin.end(); return out }\nJSON.parse(run()).name\n", None),
        (".js", NODE + "const { tool_name, «toolInput» } = data\n", UNKNOWN),
        (
            ".js",
            "let s = ''\nprocess.stdin.on('data', c => s += c).on('end', () => JSON.parse(s).«tool»)\n",
            UNKNOWN,
        ),
        (
            ".js",
            "const parts = []\nfor await (const c of process.stdin) parts.push(c)\n"
            "JSON.parse(Buffer.concat(parts).toString()).«tool»\n",
            UNKNOWN,
        ),
        (".js", "const file = process.env.«CLAUDE_FILE_PATH»\n", UNSET),
        (".js", NODE + "data.tool_input ?? data.toolArgs; data.hasOwnProperty('a')\n", None),
        (
            ".ts",
            "const e: Event = await Bun.stdin.json()\nconst c = (e as any).«toolInput»?.command\n",
            UNKNOWN,
        ),
    ],
)
def test_scripts(suffix, text, verdict):
    assert_marked(script_hook(suffix, text), verdict)


def test_arguments_are_those_of_the_matched_tools():
    assert_marked(command_hook("jq .tool_input.«path»", matcher="Edit|Write"), f"{UNKNOWN}: `file_path`")
    assert_marked(command_hook("jq '.tool_input.file_path // .tool_input.path'", matcher="Edit|Write"))
    assert_marked(command_hook("jq .tool_input.path", matcher="Edit|Grep"))


def test_each_matched_tool_must_send_one_of_the_names_that_are_tried():
    text = "jq '.tool_input.«new_content» // .tool_input.content'"
    assert_marked(command_hook(text, matcher="Edit|Write"), f"{UNKNOWN}: `new_string`")
    assert_marked(command_hook("jq '.tool_input.new_content // .tool_input.content'", matcher="Write"))
    assert_marked(
        command_hook("jq '.tool_name, .tool_input.file_path, .tool_input.new_text'", matcher="Edit|Write")
    )
    assert_marked(command_hook("jq '.tool_input.new_str // .tool_input.new_string'", matcher="Edit|Write"))


def test_a_script_that_takes_all_its_arguments_for_the_event_gets_none():
    assert_marked(script_hook(".sh", 'command="«$@»"\nlint "$command"\n'), f"{UNSET}: no arguments")
    assert_marked(script_hook(".sh", 'main() { lint; }\nmain "$@"\n'))
    assert_marked(command_hook('lint "$@"'))
    assert_marked(script_hook(".sh", 'files="$@"\n[ -z "$files" ] && files=$(ls)\nlint $files\n'))
    assert_marked(script_hook(".sh", 'files="$@"\nlint ${files:-.}\n'))


def test_a_formatter_does_not_read_the_event():
    text = 'files="«${CLAUDE_FILE_PATHS:-}»"\nnpx prettier --write $files\n'
    assert_marked(script_hook(".sh", text), UNSET)
    assert_marked(script_hook(".sh", 'files="${CLAUDE_FILE_PATHS:-}"\nnpx tsx hook.ts $files\n'))


def test_a_shell_commands_result_has_no_exit_code():
    hook = command_hook("jq '.tool_response | .stdout, .«exit_code»'", event="PostToolUse", matcher="Bash")
    assert_marked(hook, f"{UNKNOWN}: PostToolUseFailure")


def test_a_field_that_one_of_the_scripts_events_sends_is_fine():
    handlers = [{"type": "command", "command": "sh a.sh"}]
    files = {".claude/settings.json": hook_file("claude", {"PreToolUse": handlers, "PostToolUse": handlers})}
    assert_marked(files | {"a.sh": "jq '.tool_response, .«prompt»'\n"}, UNKNOWN)


def test_what_the_hook_gives_to_its_script_is_there():
    script = {"a.sh": 'file="$1"\nlint "$file" "$TOOL_NAME"\n'}
    assert_marked(command_hook("TOOL_NAME=Bash sh a.sh README.md") | script)
    assert_marked(command_hook("cat a.json | sh b.sh") | {"b.sh": "jq .name\n"})
    assert_marked(command_hook('lint "$TOOL_NAME"', "gemini", env={"TOOL_NAME": "a"}))


def test_the_projects_variable_is_the_hosts_own():
    assert_marked(command_hook('cd "«$CLAUDE_PROJECT_DIR»"', "codex"), f"{UNSET}: git rev-parse")
    assert_marked(command_hook('cd "$CLAUDE_PROJECT_DIR"', "gemini"))
