"""The shared handling of fences and syntax, seen through Claude Code's agents."""

import pytest

from tests.markup import analysed, check, document, fixed, values

AGENT = ".claude/agents/a.md\n"


def test_a_broken_entry_does_not_silence_the_others():
    check(""".claude/agents/a.md
---
name: a
description: 'it's broken'
#                ^ error invalid-syntax: skips this agent
maxTurns: many
#         ^^^^ error type-mismatch
---
""")


def test_a_repair_that_works_is_information():
    source = """.claude/agents/a.md
---
name: a
description: Use when: tests fail
#                    ^ information repaired-syntax
---
"""
    check(source)
    assert values(source)["description"] == "Use when: tests fail"
    assert 'description: "Use when: tests fail"\n' in fixed(source)
    assert analysed(source).findings[0].fixes[0].safe


def test_a_repair_that_changes_another_value_is_an_error():
    source = """.claude/agents/a.md
---
name: a
description: Use when: tests fail
#                    ^ error invalid-syntax: reads `model` as the text `haiku # cheap`
model: haiku # cheap
---
"""
    check(source)
    assert not analysed(source).findings[0].fixes[0].safe


def test_a_repair_that_breaks_another_entry_is_blamed_on_its_cause():
    check(""".claude/agents/a.md
---
name: a
description: Use when: tests fail
#                    ^ error invalid-syntax: breaks `initialPrompt`
initialPrompt: |
  Start here.
---
""")


def test_a_missing_space_is_its_own_fault():
    source = """.claude/agents/a.md
---
name: a
description: Use when: tests fail
#                    ^ information repaired-syntax
model:haiku
#    ^^^^^^ error invalid-syntax: needs a space
---
"""
    check(source)
    assert "model: haiku" in fixed(source.replace("when:", "when"))


def test_unindented_examples_are_one_fault():
    check(""".claude/agents/a.md
---
name: a
description: Reviews code.
<example>
#^^^^^^^^ error invalid-syntax
user: review this
assistant: gladly
</example>
tools: read
#      ^^^^ error unknown-tool
---
""")


def test_keys_behind_an_unseen_fence_are_still_checked():
    source = AGENT + "\n---\nname: a\ndescription: b\nmaxTurns: x\n---\n"
    assert [found.code for found in analysed(source).findings] == ["frontmatter-not-seen", "type-mismatch"]
    assert values(source) is None
    assert fixed(source).startswith("---\n")


def test_dashes_in_a_value_cut_the_block():
    source = """.claude/agents/a.md
---
name: a
description: before --- after
#                   ^^^ error frontmatter-cut
tools: Read
---
"""
    check(source)
    assert values(source) == {"name": "a", "description": "before"}


def test_a_cut_that_loses_a_required_key_says_so():
    check(""".claude/agents/a.md
---
name: a
# --- details
# ^^^ error frontmatter-cut: As a result, it skips this agent.
description: b
---
""")


def test_an_unclosed_block_is_one_fault():
    check(""".claude/agents/a.md
---
#^^ error frontmatter-not-seen: never closed
name: a
description: b

Some prose: with a colon.

| a |
|---|
""")


def test_a_horizontal_rule_is_not_frontmatter():
    check(".claude/commands/c.md\n\n---\nJust prose.\n\n---\nMore.\n")


@pytest.mark.parametrize(("line", "codes"), [("Source: a.md", []), ("paths: '**'", ["frontmatter-not-seen"])])
def test_a_label_under_a_title_is_not_the_start_of_unclosed_frontmatter(line, codes):
    found = analysed(f".claude/rules/a.md\n---\n# Money\n{line}\n\nBe exact.\n").findings
    assert [each.code for each in found] == codes


@pytest.mark.parametrize(
    ("description", "severity"),
    [
        ("Fixes bug #12", "warning"),
        ("Counts the # of files", "warning"),
        ("Reviews code # reword", "information"),
    ],
)
def test_a_comment_cuts_a_description(description, severity):
    source = f"{AGENT}---\nname: a\ndescription: {description}\n---\n"
    assert [(found.code, found.severity) for found in analysed(source).findings] == [
        ("value-changed", severity)
    ]
    assert values(AGENT + fixed(source))["description"] == description


@pytest.mark.parametrize("description", ["!important Reviews code", "&co reviews code"])
def test_a_leading_tag_or_anchor_is_eaten(description):
    source = f"{AGENT}---\nname: a\ndescription: {description}\n---\n"
    assert [found.code for found in analysed(source).findings] == ["value-changed"]
    assert values(AGENT + fixed(source))["description"] == description


@pytest.mark.parametrize(
    "saved",
    [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), str.rstrip],
    ids=["bom", "crlf", "no final newline"],
)
def test_a_file_as_people_save_it(saved):
    clean = "---\nname: обзор\ndescription: Use when: 代码 😀\ntools:\n  - read\nmaxTurns: 5\n---\n"

    def outcome(text):
        return values(AGENT + text), [found.message for found in analysed(AGENT + text).findings]

    assert outcome(saved(clean)) == outcome(clean)
    assert len(outcome(clean)[1]) == 2


def test_a_misplaced_file_without_frontmatter_may_be_a_note():
    check(".claude/skills/conventions.md\nNotes\n#^^^^ information misplaced-file\n")
    check(".claude/skills/deploy.md\n---\n#^^ error misplaced-file\ndescription: b\n---\n")


def test_hosts_that_react_alike_share_one_sentence():
    source = ".claude/skills/s/SKILL.md\n---\nname: s\ndescription: Fixes bug #1\n---\n=== opencode.json\n{}"
    (found,) = analysed(source).findings
    assert found.host_names == ("claude", "opencode")
    assert found.message.count("starts a comment") == 1
    assert found.message.endswith("The same holds for opencode.")


def test_a_stray_fence_leaves_keys_in_the_body():
    check(""".claude/agents/a.md
---
name: a
description: b
---
#^^ error frontmatter-cut: reads `tools`
tools: Read
---
""")
    check(f"{AGENT}---\nname: a\ndescription: b\n---\nNote: this is prose.\n---\n")


def test_a_skill_that_is_named_for_its_folder():
    skill = ".claude/skills/pdf/pdf.md\n---\n%sdescription: b\n---\n"
    check(skill % "#^^ error misplaced-file\n")
    with document(skill % "" + "=== .claude/skills/pdf/SKILL.md\n") as bundled:
        assert bundled is None


@pytest.mark.parametrize(
    ("description", "codes"),
    [("Reviews code", ["value-changed"]), ("Reviews: code", ["repaired-syntax", "invalid-value"])],
)
def test_a_hex_colour_is_one_warning_whether_or_not_the_host_repairs_the_block(description, codes):
    text = f".claude/agents/a.md\n---\nname: a\ndescription: {description}\ncolor: #9333ea\n---\nReview.\n"
    findings = analysed(text).findings
    assert [each.code for each in findings] == codes
    assert findings[-1].severity == "warning"
    assert findings[-1].advice.startswith("Use `red`")
