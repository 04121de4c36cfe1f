"""Commands, policies and extensions."""

import pytest

from tests.markup import check, completions, definitions, fixed, hovered, values

MANIFEST = '=== gemini-extension.json\n{"name": "kit", "version": "1"}'
NAMED = '=== .gemini/settings.json\n{"policyPaths": [".gemini/policies"]}'


@pytest.mark.parametrize("folder", [".gemini", ".qwen"])
def test_commands(folder):
    source = f"""{folder}/commands/git/fix.toml
prompt = \"\"\"\r
Fix \\"$ARGUMENTS\\" after !{{git status\r
#     ^^^^^^^^^^ warning literal-placeholder
#                        ^^ error invalid-body
\"\"\"
"""
    check(source)
    assert '\\"{{args}}\\" after' in fixed(source.replace("status", "status}"))
    assert definitions(source) == [("command", "fix")]
    assert values(f'{folder}/commands/a.toml\ndescription = "d"\n') is None
    assert values(f'{folder}/commands/a.toml\n\ufeffprompt = "p"\n') is None


def test_placeholders_have_hover_and_completion():
    assert "after the command's name" in hovered(".gemini/commands/a.toml\nprompt = '''\nFix {{ar‸gs}}\n'''")
    assert "{{args}}" in completions('.gemini/commands/a.toml\nprompt = "Fix {{‸"')


def test_policies():
    check(f""".gemini/policies/a.toml
[[rule]]
toolName = "run_shell_command"
commandRegex = "^git push"
#               ^ error dead-rule
decision = "deny"
priority = 1000
#          ^^^^ error invalid-value: applies no rule from this file
[[rule]]
toolName = ["Bash", "reviewer"]
#           ^^^^^^ warning unknown-tool
argsPattern = "a(?=b)"
#             ^^^^^^^^ warning invalid-rule: skips this rule
decision = "allow"
priority = 1
[[rules]]
# ^^^^^ error unknown-key
toolName = "glob"
decision = "deny"
priority = 1
{NAMED}""")


def test_a_projects_policies_are_read_only_if_its_settings_name_them():
    assert values(".gemini/policies/a.toml\nrule = []\n") is None
    assert values(f".gemini/policies/a.toml\nrule = []\n{NAMED}") == {"rule": []}


def test_an_extension_cannot_allow():
    check(f"""policies/a.toml
[[rule]]
toolName = "glob"
decision = "allow"
#          ^^^^^^^ warning invalid-rule
priority = 1
{MANIFEST}""")


def test_manifest():
    source = """gemini-extension.json
{"name": "my_kit", "version": "1", "license": "MIT",
#        ^^^^^^^^ error invalid-value: skips the whole extension
 "excludeTools": ["run_shell_command(rm -rf)"]}
#                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error dead-rule
"""
    check(source)
    assert '"my-kit"' in fixed(source)


def test_an_extensions_hooks():
    check(f"""hooks/hooks.json
{{"hooks": {{"PreToolUse": []}}}}
#          ^^^^^^^^^^^^ error unknown-event
{MANIFEST}""")
