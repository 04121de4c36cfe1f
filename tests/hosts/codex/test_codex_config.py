"""`config.toml` and the agents in TOML."""

import pytest

from tests.markup import (
    check,
    checked,
    completed,
    completions,
    definitions,
    fixed,
    hovered,
    project,
    references,
    values,
)

AGENT = 'name = "a"\ndescription = "Reviews"\ndeveloper_instructions = "Review."\n'


def test_a_wrong_value_stops_codex_and_an_unknown_key_does_not():
    check(""".codex/config.toml
approval_policy = "untrusted"
#                 ^^^^^^^^^^^ error invalid-value: Codex refuses to start
web_search = true
#            ^^^^ error type-mismatch
project_doc_max_bytes = 1.0
#                       ^^^ error invalid-value
max_threads = 4
#^^^^^^^^^^ warning unknown-key: Put it under `[agents]`
sandbox_mod = "read-only"
#^^^^^^^^^^ error unknown-key: Did you mean `sandbox_mode`?
notify = 5
#^^^^^ warning ignored-key: ~/.codex/config.toml
[features]
codex_hooks = true
#^^^^^^^^^^ information legacy-name
code_mode = { enabled = true }
zebra = true
#^^^^ warning unknown-key
""")


def test_servers():
    check(""".codex/config.toml
[mcp_servers.both]
command = "docs"
url = "https://example.com"
#^^ error invalid-value: server with `command` cannot have `url`
[mcp_servers.off]
#            ^^^ information missing-key: unless the user's own
enabled = false
[mcp_servers.keys]
url = "https://example.com"
type = "http"
#^^^ information unknown-key
http_headers = { Authorization = "Bearer ${TOKEN}" }
#                                        ^^^^^^^^ warning literal-placeholder
""")


def test_hooks_are_those_of_hooks_json():
    check(""".codex/config.toml
[[hooks.PreToolUse]]
matcher = 5
#         ^ error type-mismatch: refuses to start
[[hooks.PreToolUse.hooks]]
type = "prompt"
#      ^^^^^^^^ error unsupported-handler
[hooks.state.a]
enabled = false
""")


def test_toml_1_1_and_a_byte_order_mark_are_read():
    source = ".codex/config.toml\n\ufeff[mcp_servers]\n"
    source += 'a = {\n  # why\n  command = "\\e\\x41", # it\n  args = [5],\n}\n'
    check(source.replace("[5],\n", "[5],\n#         ^ error type-mismatch\n"))
    assert values(source.replace("5", '"5"'))["mcp_servers"]["a"]["command"] == "\x1bA"


def test_a_syntax_error_hides_no_other_fault():
    check(""".codex/config.toml
model = gpt
#       ^^^ error invalid-syntax
sandbox_mode = "none"
#              ^^^^^^ error invalid-value
""")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('modle = "m" # why\n', 'model = "m" # why\n'),
        ("sandbox_mode = 'readonly'\n", "sandbox_mode = 'read-only'\n"),
        ('hide_agent_reasoning = "true"\n', "hide_agent_reasoning = true\n"),
        (
            '[mcpServers.a]\nurl = "u"\n[mcpServers.b]\nurl = "v"\n',
            '[mcp_servers.a]\nurl = "u"\n[mcp_servers.b]\nurl = "v"\n',
        ),
        ("[hooks.Stop] # why\nhooks = []\n", "[[hooks.Stop]] # why\nhooks = []\n"),
        (
            '[[skills.config]]\r\nname = "a"\r\n[tui]\r\n',
            '[[skills.config]]\r\nname = "a"\r\nenabled = false\r\n[tui]\r\n',
        ),
        ('skills.config = [{ name = "a" }]', 'skills.config = [{ name = "a", enabled = false }]'),
    ],
)
def test_fixes(before, after):
    assert fixed(f".codex/config.toml\n{before}") == after


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[mcp_servers.a]\nurl = "u"\n[tui]\n[mcp_servers.b]\ncomm‸and = "c"\n', "over stdin and stdout"),
        (
            '[mcp_servers.a]\nurl = "u"\n[history]\npersis‸tence = "none"\n[mcp_servers.b]\n',
            "prompts are saved",
        ),
        ("[mcp_servers.a]\n[mcp_ser‸vers.b]\n", "MCP servers, each under its name"),
        ('[[hooks.Stop]]\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "comm‸and"\n', "Runs a shell command"),
        ('sandbox_mode = "read‸-only"\n', "not write any"),
    ],
)
def test_hover(text, expected):
    assert expected in hovered(f".codex/config.toml\n{text}")


def test_completion():
    assert "read-only" in completions('.codex/config.toml\nsandbox_mode = "‸"\n')
    assert "notify" not in completions('.codex/config.toml\nmodel = "m"\n‸\n')
    source = '.codex/config.toml\n[mcp_servers.a]\nurl = "u"\n[tui]\n[mcp_servers.b]\ncomm‸\n'
    assert completed(source, "command").endswith('[mcp_servers.b]\ncommand = ""\n')


def test_what_it_defines_and_refers_to():
    source = """.codex/config.toml
model_instructions_file = "prompt.md"
[mcp_servers.docs]
command = "docs"
[agents.helper]
description = "Helps"
[agents.reviewer]
config_file = "agents/r.toml"
"""
    assert definitions(source) == [("mcp-server", "docs"), ("agent", "helper")]
    assert references(source) == [("file", "prompt.md"), ("file", "agents/r.toml")]


def test_an_agent_is_skipped_for_any_fault():
    check(f""".codex/agents/a.toml
{AGENT}colour = "red"
#^^^^^ error unknown-key: skips this agent
nickname_candidates = ["Zoë"]
#                      ^^^^^ error invalid-value
""")
    assert fixed('.codex/agents/a.toml\nname = "a"\ndescription = "d"\n[features]\n').startswith(
        'name = "a"\ndescription = "d"\ndeveloper_instructions = '
    )


def test_an_agent_cannot_have_a_sandbox_or_servers_of_its_own():
    source = f""".codex/agents/a.toml
{AGENT}model = "m"
sandbox_mode = "read-only"
#^^^^^^^^^^^ error ignored-key: the session that starts it
approval_policy = "never"
#^^^^^^^^^^^^^^ information ignored-key
mcp_servers.docs.command = "docs"
#^^^^^^^^^^ warning ignored-key
"""
    check(source)
    assert set(values(source)) == {"name", "description", "developer_instructions", "model"}


def test_a_declared_agent_takes_its_name_and_description_from_the_settings():
    source = """.codex/roles/r.toml
model = "m"
=== .codex/config.toml
[agents.reviewer]
config_file = "./roles/r.toml"
"""
    check(source + 'description = "Reviews"\n')
    check(source.replace('"m"\n', '"m"\n#^^^^^^^^^^ error missing-key: `description` is missing\n'))
    assert definitions(source) == [("agent", "reviewer")]


def test_a_project_cannot_turn_skills_off():
    check(""".codex/config.toml
[[skills.config]]
#        ^^^^^^ warning ignored-key
name = "a"
enabled = false
""")


def test_every_heading_of_a_server_names_it():
    source = '.codex/config.toml\n[mcp_servers.docs]\ncommand = "d"\n[mcp_servers."docs".env]\nA = "b"\n'
    assert (definitions(source), references(source)) == ([("mcp-server", "docs")], [("mcp-server", "docs")])


def test_comments_silence_findings():
    text = "a = 1 # agentls: ignore[unknown-key]\n# agentls: ignore[unknown-key]\nb = 1\n"
    with project(f'.codex/config.toml\n{text}c = "# agentls: ignore[unknown-key]"') as (_, path):
        assert [each.span.start for each in checked(path).findings] == [len(text)]


def test_a_profile_of_permissions_must_exist():
    check(""".codex/config.toml
default_permissions = "shop"
#                     ^^^^^^ warning invalid-value: unless another `config.toml`
permissions.store.extends = ":workspace"
""")


def test_an_agent_is_offered_only_what_takes_effect():
    offered = completions(f".codex/agents/a.toml\n{AGENT}‸")
    assert "model" in offered
    assert "sandbox_mode" not in offered
