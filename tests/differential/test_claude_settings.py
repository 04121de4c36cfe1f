import random

from tests.differential.comparison import compare_files
from tests.differential.hook_files import COMMAND, HTTP, MCP_TOOL, with_a_slip
from tests.differential.oracle import oracle_for

VALID = {
    "model": "sonnet",
    "permissions": {"allow": ["Bash(git *)", "Read"], "deny": ["Read(./.env)"], "defaultMode": "plan"},
    "hooks": {
        "PreToolUse": [{"matcher": "Bash", "hooks": [COMMAND | {"if": "Bash(git *)"}, HTTP]}],
        "Stop": [{"hooks": [COMMAND | {"async": True}, {"type": "prompt", "prompt": "Done?"}, MCP_TOOL]}],
    },
}


def differences(count, seed):
    rng = random.Random(seed)
    files = {f"sample-{number}/.claude/settings.json": with_a_slip(VALID, rng) for number in range(count)}
    return compare_files("claude", oracle_for("claude"), files)


def test_show_agrees_on_which_rules_and_hooks_are_left_after_a_slip():
    assert [str(difference) for difference in differences(40, seed=0)] == []
