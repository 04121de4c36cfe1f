import pytest

from tests.hosts.hook_samples import COMMAND, as_source, findings
from tests.markup import check, completions, fixed, hovered, values

PATH = ".codex/hooks.json"


def hook(event="PreToolUse", matcher=None, **fields):
    return as_source(PATH, {"hooks": {event: [{"matcher": matcher, "hooks": [COMMAND | fields]}]}})


def left(source):
    """How many handlers load, or None if the file does not."""
    loaded = values(source)
    return loaded and sum(len(group["hooks"]) for groups in loaded["hooks"].values() for group in groups)


@pytest.mark.parametrize(
    ("event", "matcher", "expected"),
    [
        ("PreToolUse", "Bash|Edit|update_plan", []),
        ("PreToolUse", "(?i)bash", []),
        ("PreToolUse", r"(?P<any>\p{L}{2,})++", []),
        ("SessionStart", "^startup$", []),
        ("PreToolUse", "bash", ["warning unknown-tool bash"]),
        ("PreToolUse", "Read", ["warning unknown-tool Read"]),
        ("PreToolUse", "Edit|MultiEdit", ["information unknown-tool MultiEdit"]),
        ("PreToolUse", "^(?!Bash)", ["error invalid-matcher ^(?!Bash)"]),
        ("PreToolUse", "a{", ["error invalid-matcher a{"]),
        ("PreToolUse", "*.py", ["error invalid-matcher *.py"]),
        ("SessionStart", "startup|resumed", ["warning dead-matcher resumed"]),
        ("Stop", "(", ["warning dead-matcher ("]),
        ("Notification", "", ["error unknown-event Notification"]),
    ],
)
def test_events_and_matchers(event, matcher, expected):
    assert findings(hook(event, matcher)) == expected


@pytest.mark.parametrize(
    ("event", "fields", "expected", "count"),
    [
        ("Stop", {"timeout": None, "async": True, "statusMessage": "Building"}, [], 1),
        ("Stop", {"timeout": 5000}, ["warning timeout-unit 5000"], 1),
        ("Stop", {"if": "Bash"}, ["error unknown-key if"], 1),
        ("Stop", {"additionalContextLimit": 9}, ["warning ignored-key additionalContextLimit"], 1),
        ("SessionEnd", {"timeout": 10}, ["warning value-changed 10"], 1),
        ("Stop", {"command": " "}, ["error invalid-value  "], 0),
        ("Stop", {"type": "prompt"}, ["error unsupported-handler prompt"], 0),
        ("Stop", {"async": True, "onFailure": "block"}, ["error invalid-value block"], 0),
        ("PreModelRequest", {"onFailure": "block"}, ["error invalid-value block"], 0),
        ("Stop", {"type": "http"}, ["error invalid-value http"], None),
        ("Stop", {"timeout": 1.5}, ["error invalid-value 1.5"], None),
        ("Stop", {"timeout": "5"}, ["error type-mismatch 5"], None),
    ],
)
def test_a_fault_costs_nothing_the_handler_or_the_file(event, fields, expected, count):
    assert findings(hook(event, **fields)) == expected
    assert left(hook(event, **fields)) == count


def test_an_mcp_tool_cannot_run_as_a_session_ends():
    groups = [{"hooks": [{"type": "mcp_tool", "server": "log", "tool": "add"}]}]
    source = as_source(PATH, {"hooks": {"Stop": groups, "SessionEnd": groups}})
    assert findings(source) == ["error unsupported-handler mcp_tool"]
    assert left(source) == 1


def test_a_short_lived_event_cuts_its_timeout():
    assert values(hook("Interrupt", timeout=10))["hooks"]["Interrupt"][0]["hooks"][0]["timeout"] == 3


def test_a_strange_or_repeated_key_costs_the_file():
    check(""".codex/hooks.json
{ "version": 1,
# ^^^^^^^^^ error unknown-key: loads no hook from this file
  "hooks": {"Stop": [], "Stop": []} }
#                       ^^^^^^ error duplicate-key: loads no hook from this file
""")


def test_a_handler_needs_its_group():
    source = as_source(PATH, {"hooks": {"Stop": [COMMAND]}})
    assert left(source) == 0
    assert left(f"{PATH}\n{fixed(source)}") == 1


def test_completion_and_hover():
    assert "PostModelRequest" in completions(hook("‸"))
    assert completions(hook("SessionEnd", type="‸")).keys() == {"command"}
    assert "apply_patch" in hovered(hook(matcher="Ed‸it"))
