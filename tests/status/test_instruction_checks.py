"""What `check` says of instruction files, their imports and their globs."""

import pytest

from agentls.syntax.editor import apply_edits
from agentls.workspace.loader import Loader
from tests.markup import checked, project
from tests.platforms import needs_case
from tests.project.test_checks import check

STYLE = "=== docs/style.md\nBe brief.\n"
CLAUDE = "=== .claude/settings.json\n{}\n"


def codes(source):
    with project(source) as (_, path):
        return [(each.severity, each.code) for each in checked(str(path)).findings]


def after_fix(source):
    with project(source) as (_, path):
        analysis = checked(str(path))
        [finding] = analysis.findings
        return apply_edits(analysis.document.text, finding.fixes[0].edits(None))


def test_words_with_an_at_sign_are_prose_to_claude_code():
    check(
        """CLAUDE.md
Follow @docs/style.md. Use @types/node, @vue/compiler.js and @/components/Button.tsx; ask @someone.
Mail a@b.md, decorate with @app.route, see @docs/ and @docs/style.md:10, or write @path/to/file.md.
Yours: @~/.claude/mine.md, @CLAUDE.local.md and @docs/*.md, and **@docs/style.md#top**.
`@docs/gone.md` <!-- @docs/gone.md -->

    @docs/gone.md
"""
        + STYLE
    )


def test_an_import_that_was_meant_as_a_file():
    check(
        """CLAUDE.md
See @docs/stlye.md, and
#    ^^^^^^^^^^^^^ warning missing-file: Did you mean `style.md`?
the @docs/api.json file
#    ^^^^^^^^^^^^^ warning missing-file
Not (@docs/style.md)
#     ^^^^^^^^^^^^^ warning ignored-import: `(` stands right before the `@`
nor @docs/style.md's
#    ^^^^^^^^^^^^^ warning ignored-import: reads `'s` as part of the path
nor @package.json.
#    ^^^^^^^^^^^^ information ignored-import: reads `.` as part of the path
nor @docs/a.mdc
#    ^^^^^^^^^^ warning ignored-import: imports no `.mdc` files
Keys: @.env
#      ^^^^ warning imported-secret

 @docs
# ^^^^ warning ignored-import: is a folder

<rules>
 @docs/style.md
# ^^^^^^^^^^^^^ warning ignored-import: inside an HTML block
</rules>
=== package.json
=== docs/a.mdc
"""
        + STYLE
    )


def test_an_import_counts_from_its_own_folder():
    assert after_fix(f".claude/CLAUDE.md\nSee @docs/style.md.\n{STYLE}") == "See @../docs/style.md.\n"


@pytest.mark.parametrize(("hops", "expected"), [(4, []), (5, [("warning", "ignored-import")])])
def test_a_chain_of_imports_ends_after_four(hops, expected):
    chain = "".join(f"=== {hop}.md\n@{hop + 1}.md @1.md\n" for hop in range(1, hops))
    assert codes(f"CLAUDE.md\n@1.md\n{chain}=== {hops}.md\nThe end.\n") == expected


def test_a_fault_in_an_imported_file_is_shown_at_the_import():
    check(
        """CLAUDE.md
See @docs/a.md
#    ^^^^^^^^^ warning missing-file: In `docs/a.md`, Claude Code looks for `docs/style.md` from
=== docs/a.md
@docs/style.md
"""
        + STYLE
    )


def test_gemini_replaces_every_word_that_it_cannot_import():
    check(
        """GEMINI.md
Install @types/node, as `@types/node` and me@example.com say in @docs/style.md
#        ^^^^^^^^^^^ warning ignored-import: sends the model an error in its place
See @docs/style.md.
#    ^^^^^^^^^^^^^ warning ignored-import: reads `.` as part of the path
"""
        + STYLE
    )
    assert after_fix("GEMINI.md\nUse @types/node.\n") == "Use `@types/node`.\n"


def test_each_host_has_its_own_grammar():
    text = f"(@docs/style.md) and @docs/style.md.\n{STYLE}"
    assert codes(f"QWEN.md\n{text}") == [("warning", "ignored-import")] * 2
    assert codes(f".github/copilot-instructions.md\n{text}".replace("@docs", "@../docs")) == []
    assert codes("AGENTS.md\n@docs/gone.md\n") == []  # Codex has no imports


@pytest.mark.parametrize(
    "saved", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), str.rstrip]
)
def test_the_way_a_file_is_saved_changes_nothing(saved):
    text = saved("@gone.md\n\n```\n@code.md\n```\n漢字 @docs/style.md\n@docs/lost.md\n")
    with project(f"CLAUDE.md\n{STYLE}") as (_, path):
        path.write_bytes(text.encode())
        analysis = checked(str(path))
    assert [analysis.document.text[slice(*each.span)] for each in analysis.findings] == [
        "gone.md",
        "docs/lost.md",
    ]


def test_an_import_escapes_the_paths_of_its_rule():
    others = f"=== a.sql\n{STYLE}"
    rule = ".claude/rules/sql.md\n---\npaths: ['{}']\n---\n@../../docs/style.md\n"
    assert codes(rule.format("*.sql") + others) == [("warning", "unscoped-import")]
    assert codes(rule.format("**") + others) == []


def test_globs():
    check(
        """.claude/rules/a.md
---
paths:
  - "src/[a-z.ts"
#    ^^^^^^^^^^^ error invalid-value: never closed
  - src/**/*.{rs,go}
#   ^^^^^^^^^^^^^^^^ information unmatched-glob
  - lib
#   ^^^ information unmatched-glob
  - src/**/*.{rs,ts}
  - "*.ts"
  - api/
  - /src/api
  - src/[a-z]*/**
  - "!lib/**"
---
=== src/api/a.ts
"""
    )


def test_claude_md_hides_agents_md_unless_its_text_gets_there():
    def found(claude_md):
        return codes(f"AGENTS.md\nBe brief.\n{CLAUDE}=== CLAUDE.md\n{claude_md}")

    assert found("See AGENTS.md\n") == [("information", "hidden-file")]
    assert found("@AGENTS.md\n") == found("Be brief.\n") == found("<!-- empty -->\n") == []


def test_the_imports_of_a_hidden_file_do_not_matter():
    source = f"AGENTS.md\n@docs/gone.md\n{CLAUDE}"
    assert codes(source) == [("warning", "missing-file")]
    assert codes(f"{source}=== CLAUDE.md\nOwn.\n") == [("information", "hidden-file")]


def test_an_empty_override_hides_the_file_beside_it():
    assert codes("AGENTS.md\nBe brief.\n=== AGENTS.override.md\n") == [("warning", "hidden-file")]
    assert codes("AGENTS.md\nBe brief.\n=== AGENTS.override.md\nOwn.\n") == [("information", "hidden-file")]


@pytest.mark.parametrize(("skill", "found"), [("kit/", []), ("", [("warning", "truncated-file")])])
def test_a_template_in_a_skill_is_never_cut(skill, found):
    others = f"=== {skill}SKILL.md\n=== .git/HEAD\n=== .codex/config.toml\n"
    assert codes(f"kit/templates/AGENTS.md\n{'word ' * 8000}\n{others}") == found


def test_the_cut_is_shown_where_it_falls():
    outer = "é" * 16380  # it leaves eight bytes
    check(
        f"""api/AGENTS.md
One.
Two, three.
#  ^^^^^^^^ warning truncated-file: 32,768 bytes
=== AGENTS.md
{outer}"""
    )
    assert codes(f"AGENTS.md\n{'a' * 32768}") == []
    assert codes(f"api/AGENTS.md\nOne.\n=== AGENTS.md\n{'a' * 32768}") == [("warning", "hidden-file")]


@pytest.mark.parametrize(
    "path",
    [
        ".claude/CLAUDE.local.md",
        pytest.param("claude.md", marks=needs_case),
        ".gemini/GEMINI.md",
        ".qwen/QWEN.md",
        ".codex/AGENTS.md",
    ],
)
def test_files_that_are_never_read(path):
    assert codes(f"{path}\nBe brief.\n") == [("warning", "misplaced-file")]
    assert codes(f"{path}\nBe brief.\n=== .zshrc\n") == []


def test_a_file_that_is_imported_may_lie_anywhere():
    assert codes(".claude/CLAUDE.local.md\nMine.\n=== CLAUDE.md\n@.claude/CLAUDE.local.md\n") == []


def test_other_files_keep_their_kinds():
    with project(".claude/commands/CLAUDE.md\nGo.\n=== docs/claude.md\nA page.\n") as (root, path):
        assert checked(str(path)).verdicts[0].placement.kind.name == "command"
        assert Loader().load(str(root / "docs/claude.md")) is None


def test_further_instructions_of_opencode():
    check(
        """app/.opencode/opencode.json
{"instructions": ["docs/style.md", "~/mine.md", "https://example.com/a.md", "docs/*.md",
  "own.md",
#  ^^^^^^ warning missing-file: Write `.opencode/own.md`
  "rules/*.md"]}
#  ^^^^^^^^^^ information unmatched-glob
=== app/.opencode/own.md
"""
        + STYLE
    )
