"""Fixes that would be right one by one, but would do harm in the file as it is."""

import pytest

from tests.cli.project import AGENT, Project, agent


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


def after_fixes(project, path, text, *options):
    project.write(path, text)
    project.check("--fix", "--unsafe-fixes", *options)
    return project.read(path)


@pytest.mark.parametrize(("push", "is_moved"), [("deny", False), ("allow", True)])
def test_moving_a_wildcard_never_frees_a_rule_that_overrides_a_denial(project, push, is_moved):
    rules = f'    "git push *": {push}\n    "git *": allow\n    "*": deny\n'
    text = f"---\ndescription: Edits\npermission:\n  bash:\n{rules}---\nEdit.\n"
    assert (after_fixes(project, ".opencode/agents/a.md", text) != text) == is_moved


def test_two_keys_move_into_one_map(project):
    text = "---\nname: a\ndescription: Reviews\n{}---\nReview.\n".format
    before, after = text("owner: me\nlanguages: all\n"), text("metadata:\n  owner: me\n  languages: all\n")
    assert after_fixes(project, ".agents/skills/a/SKILL.md", before, "--host", "agentskills") == after


def test_a_note_behind_a_suppression_stays(project):
    text = agent("model: haiku # agentls: ignore[unknown-key] cheap enough")
    assert after_fixes(project, AGENT, text) == agent("model: haiku # cheap enough")


def test_a_placeholder_that_the_text_explains_stays(project):
    text = "In Gemini CLI, {{args}} is replaced by what you typed.\n"
    assert after_fixes(project, ".claude/commands/a.md", text) == text
