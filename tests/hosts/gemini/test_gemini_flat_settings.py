"""Gemini CLI ignores the top-level settings of its early releases."""

import json

import pytest

from tests.differential.offline import Sandbox
from tests.hooks.sessions import run_session
from tests.markup import analysed

FLAT = {"contextFileName": "NOTES.md", "excludeTools": ["web_fetch"], "coreTools": ["glob", "web_fetch"]}
NESTED = {
    "context": {"fileName": "NOTES.md"},
    "tools": {"exclude": ["web_fetch"], "core": ["glob", "web_fetch"]},
}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (FLAT, ["warning", "error", "error"]),
        (NESTED, []),
        (FLAT | NESTED, ["information"] * 3),
        ({"excludeTools": ["glob", "web_fetch"], "tools": {"exclude": ["glob"]}}, ["error"]),
        ({"contextFileName": "GEMINI.md", "sandbox": False, "excludeTools": []}, ["information"] * 3),
    ],
)
def test_a_flat_key_is_reported_unless_nothing_is_lost(settings, expected):
    findings = analysed(f".gemini/settings.json\n{json.dumps(settings)}").findings
    assert [each.severity for each in findings] == expected


@pytest.mark.parametrize(("settings", "works"), [(FLAT, False), (NESTED, True)])
def test_the_real_host_acts_only_on_the_nested_form(settings, works):
    with Sandbox() as sandbox:
        sandbox.write({".gemini/settings.json": json.dumps(settings), "NOTES.md": "Mind the zebra.\n"})
        request = run_session("gemini", sandbox, []).request
    assert ("Mind the zebra" in request) == works
    assert ('"name": "web_fetch"' not in request) == works
    assert ('"name": "read_file"' not in request) == works
