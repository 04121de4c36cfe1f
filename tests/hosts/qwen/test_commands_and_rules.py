import pytest

from tests.markup import check, fixed, values


def command(entries, body="Fix {{args}}\n"):
    return f".qwen/commands/git/fix.md\n---\n{entries}---\n{body}"


def rule(entries, body="Use tabs.\n", path=".qwen/rules/style/a.md"):
    return f"{path}\n---\n{entries}---\n{body}"


@pytest.mark.parametrize(
    "entries",
    [
        "argument-hint: [issue]\n#^^^^^^^^^^^^ error type-mismatch: skips this command\n",
        "description: 42\n#            ^^ error type-mismatch\n",
        "disable-model-invocation: 'true'\n#                         ^^^^^^ error type-mismatch\n",
    ],
)
def test_a_wrong_type_skips_the_command(entries):
    check(command(entries))
    assert values(command(entries)) is None


def test_two_hints_survive_through_the_line_parser():
    assert values(command("argument-hint: [a] [b]\n")) == {"argument-hint": "[a] [b]"}


def test_frontmatter_is_optional_and_may_be_empty():
    check(".qwen/commands/a.md\nFix it.\n")
    check(command(""))


def test_claude_codes_keys_are_ignored():
    check(
        command(
            "allowed-tools: Read\n#^^^^^^^^^^^^ warning unknown-key\nname: a\n#^^^ information ignored-key\n"
        )
    )


def test_placeholders():
    body = """\
Fix `$ARGUMENTS` with $1, for $1.50 or $2 per day.
#    ^^^^^^^^^^ warning literal-placeholder: {{args}}
#                     ^^ warning literal-placeholder
Status: !`git status`
#       ^^^^^^^^^^^^^ warning literal-placeholder
Log: !{git log $ARGUMENTS | awk '{print}'} and @{README.md}
"""
    check(command("", body))
    assert "Fix `{{args}}`" in fixed(command("", body))
    assert "!{git status}" in fixed(command("", "!`git status`"))


def test_an_unclosed_injection():
    check(command("", "A { and !{echo {a} and @{b}\n#       ^^ error invalid-body\n"))


def test_a_rules_paths_are_a_string_or_a_list():
    assert values(rule("paths: src/*.{a,b}\n")) == {"paths": ["src/*.{a,b}"]}
    assert values(rule("paths: [a, '', 3]\ndescription: 4\n")) == {"paths": ["a", "3"], "description": "4"}


def test_a_comma_does_not_separate_globs():
    source = rule("paths: a/**, b/*.{c,d}\n#      ^^^^^^^^^^^^^^^ error invalid-value\n")
    check(source)
    assert values(".qwen/rules/a.md\n" + fixed(source)) == {"paths": ["a/**", "b/*.{c,d}"]}


def test_cursors_key_for_paths():
    check(rule("globs: a/**\n#^^^^ error unknown-key: `paths`\n"))


def test_a_rule_without_text_is_skipped():
    assert values(rule("paths: a\n", "<!-- later -->\n")) is None


def test_an_extensions_rule_needs_paths():
    manifest = '=== qwen-extension.json\n{"name": "e"}\n'
    check("rules/a.md\nUse tabs.\n#^^^^^^^^ error missing-key\n" + manifest)
    check(rule("paths: a/**\n", path="rules/a.md") + manifest)


def test_spaces_inside_the_braces_spoil_the_placeholder():
    check(""".qwen/commands/fix.md
Fix {{ args }}, then test {{args}}.
#   ^^^^^^^^^^ warning literal-placeholder: Write `{{args}}`
""")
