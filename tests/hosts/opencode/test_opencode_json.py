import json

import pytest

from tests.markup import analysed, check, completed, completions, definitions, references, values

LOCAL = {"type": "local", "command": ["docs"]}


def loaded(settings):
    return values(f"opencode.json\n{json.dumps(settings)}")


@pytest.mark.parametrize(
    "path", ["opencode.json", ".opencode/opencode.jsonc", ".config/opencode/config.json"]
)
def test_comments_commas_and_substitutions(path):
    check(f"""{path}
{{
  // The port comes from {{env:PORT}}.
  "server": {{"port": {{env:PORT}}}},
  "model": "{{env:MODEL}}",
  "share": "{{env:SHARE}}",
}}
""")


def test_files_and_names_are_references():
    source = """.opencode/opencode.json
{
  // "username": "{file:unused}",
  "agent": {"a": {"prompt": "{file:../a.md}"}},
  "default_agent": "a",
  "mcp": {"docs": {"type": "remote", "url": "{file:~/url}"}}
}"""
    assert set(definitions(source)) == {("agent", "a"), ("mcp-server", "docs")}
    assert set(references(source)) == {
        ("agent", "a"),
        ("file", "../a.md"),
    }


def test_keys_of_other_hosts_and_versions():
    check("""opencode.json
{
  "mcpServers": {},
# ^^^^^^^^^^^^ error unknown-key: `mcp`
  "hooks": {},
# ^^^^^^^ error unknown-key: plugin
  "plugins": [],
# ^^^^^^^^^ error unknown-key: `plugin`
  "theme": "dark",
# ^^^^^^^ information unknown-key: `tui.json`
  "permissions": {},
# ^^^^^^^^^^^^^ error unknown-key: refuses to start
  "agent": {"a": {"permissions": []}},
#                 ^^^^^^^^^^^^^ error unknown-key: refuses to start
  "agents": {"b": {"prompt": "Review.", "steps": 0}},
#                  ^^^^^^^^ error unknown-key: only under `agent`
#                                                ^ error invalid-value: drops this agent
  "plugin": ["a", ["b", {}], ["c"]],
#                            ^^^^^ error type-mismatch
  "command": {"c": {}},
#             ^^^ error missing-key: `template`
  "provider": {"p": {"apiKey": "k"}},
#                    ^^^^^^^^ error unknown-key: under `options`
  "lsp": {"css": {"command": ["css"]}, "rust": {"command": ["ra"]}}
#         ^^^^^ error missing-key: `extensions`
}
""")


def test_servers():
    check("""opencode.json
{"mcp": {
  "a": {"type": "local", "command": ["a"], "env": {}, "args": []},
#                                          ^^^^^ error unknown-key: `environment`
#                                                     ^^^^^^ error unknown-key: `command`
  "b": {"type": "stdio", "command": ["b"]},
#               ^^^^^^^ error invalid-value: refuses to start
  "c": {"type": "local", "command": "c", "enabled": true},
#                                   ^^^ error type-mismatch: drops this server's definition
  "d": {"type": "remote", "url": "u", "timeout": 30, "disabled": true},
#                                                ^^ warning timeout-unit
#                                                    ^^^^^^^^^^ error unknown-key: `timeout` is not a number
  "e": {"enabled": false}
}}
""")


def test_a_faulty_server_with_enabled_becomes_a_switch():
    assert loaded({"mcp": {"a": {"command": ["a"]}}}) is None
    assert loaded({"mcp": {"a": {"command": ["a"], "enabled": True}}}) == {"mcp": {"a": {"enabled": True}}}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"mcp": {"servers": {"a": LOCAL | {"disabled": True}}}}, {"mcp": {"a": LOCAL | {"enabled": False}}}),
        ({"mcp": {"servers": LOCAL}}, {"mcp": {"servers": LOCAL}}),
        ({"snapshots": False, "model": "a/b#c"}, {"snapshot": False, "model": "a/b"}),
        ({"skills": ["a", "https://b"]}, {"skills": {"paths": ["a"], "urls": ["https://b"]}}),
        ({"commands": {"a": {"template": "b"}}}, {"command": {"a": {"template": "b"}}}),
        (
            {"agents": {"a": {"system": "b"}}},
            {"agent": {"a": {"prompt": "b", "options": {}, "permission": {}}}},
        ),
        ({"permission": "ask"}, {"permission": {"*": "ask"}}),
    ],
)
def test_other_spellings_are_translated(written, expected):
    assert loaded(written) == expected


def test_completion():
    assert {"local", "remote"} <= completions('opencode.json\n{"mcp": {"a": {"type": "‸"}}}').keys()
    assert "environment" in completions('opencode.json\n{"mcp": {"a": {"type": "local", ‸}}}')
    text = completed('opencode.json\n{"mcp": {\n  ‸\n}}', "local server")
    assert values(f"opencode.json\n{text}")["mcp"]["name"]["type"] == "local"


def test_servers_written_as_for_another_program():
    check("""opencode.json
{"mcp": {"docs": {
  "type": "local",
  "command": ["npx docs"],
#             ^^^^^^^^^^ error invalid-value: not split
  "environment": {
    "A": "${TOKEN}",
#         ^^^^^^^^ error literal-placeholder: `{env:NAME}`
    "B": "${env:TOKEN}",
#         ^^^^^^^^^^^^ error literal-placeholder
    "C": "{env:TOKEN}"
  }
}}}
""")


@pytest.mark.parametrize(
    ("name", "agents", "faulty"),
    [
        ("general", {}, True),
        ("general", {"general": {"mode": "all"}}, False),
        ("helper", {"helper": {"mode": "subagent"}}, True),
        ("helper", {"helper": {}}, False),
    ],
)
def test_the_default_agent_is_no_subagent(name, agents, faulty):
    found = analysed(f"opencode.json\n{json.dumps({'default_agent': name, 'agent': agents})}").findings
    assert [each.code for each in found] == ["invalid-value"] * faulty
