"""An unresolved merge conflict is one fault, whatever a parser makes of its marks."""

import pytest

from tests.markup import analysed, check

CONFLICT = "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n"


@pytest.mark.parametrize(
    ("before", "ours", "theirs", "after"),
    [
        (
            '.claude/settings.json\n{"permissions": {"allow": [\n"Read",\n',
            '"Bash(a:*)"',
            '"Bash(b:*)"',
            "]}}",
        ),
        (".codex/config.toml\n", 'model = "a"', 'model = "b"', ""),
        (".claude/agents/a.md\n---\nname: a\ndescription: Reviews\n", "model: opus", "model: haiku", "---\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_conflict_is_named_once(before, ours, theirs, after, newline):
    path, _, text = (before + CONFLICT.format(ours, theirs) + after).partition("\n")
    analysis = analysed(path + "\n" + text.replace("\n", newline))
    [finding] = analysis.findings
    assert (finding.severity, analysis.document.text[slice(*finding.span)]) == ("error", "<<<<<<<")
    assert "unresolved merge conflict" in finding.message
    assert analysis.verdicts[0].refusal == finding.message


def test_a_prompt_may_show_a_conflict():
    check(".claude/agents/a.md\n---\nname: a\ndescription: Merges\n---\n" + CONFLICT.format("a", "b"))


def test_a_wrong_guess_at_a_key_brings_no_further_findings():
    analysis = analysed('.codex/config.toml\n[agent]\nmodel = "a"\nsandbox = true\n')
    assert [finding.code for finding in analysis.findings] == ["unknown-key"]
