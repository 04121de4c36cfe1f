import pytest

from tests.markup import check, completions, values


def skill(entries):
    return f".codex/skills/files/pdf/SKILL.md\n---\n{entries}\n---\nRead the file.\n"


@pytest.mark.parametrize(
    ("entries", "name", "description"),
    [
        (
            "description: |\n  Reads\n  PDFs\ntags: [a]\ntags: [a]\n#^^^ information duplicate-key",
            "pdf",
            "Reads PDFs",
        ),
        ("name: 0x10\ndescription: 1.10", "0x10", "1.10"),
        ("description: {a: b}", "pdf", "{a: b}"),
        (
            "description: Use when: x\n#                    ^ information repaired-syntax",
            "pdf",
            "Use when: x",
        ),
    ],
)
def test_what_loads(entries, name, description):
    check(skill(entries))
    assert values(skill(entries)) == {"name": name, "description": description}


@pytest.mark.parametrize(
    "entries",
    [
        "#^^ error missing-key: skips this skill\nname: pdf",
        "description: [a]\n#^^^^^^^^^^ error type-mismatch",
        "description: a\ndescription: b\n#^^^^^^^^^^ error duplicate-key: skips this skill",
        "description: a\nmetadata: mine\n#         ^^^^ error type-mismatch",
        f"description: a\nname: {'n' * 65}\n#     {'^' * 65} error invalid-value",
        "description: a\n\t \n#^ error invalid-syntax: tab\nname: pdf",
        "description: a: b\n#             ^ error invalid-syntax: `metadata`\nmetadata: {version: 1}",
    ],
)
def test_what_is_skipped(entries):
    check(skill(entries))
    assert values(skill(entries)) is None


def test_fences_may_be_padded_but_not_follow_a_byte_order_mark():
    source = skill("description: Reads PDFs")
    assert values(source.replace("---", " --- "))
    assert values(source.replace("---", "\ufeff---", 1)) is None


def test_completion():
    assert completions(skill("description: a\nmetadata:\n  ‸")).keys() == {"short-description"}
