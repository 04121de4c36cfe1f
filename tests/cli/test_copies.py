"""Fixtures, translations, archives and other copies fail no run, unless they are named or configured."""

import json

import pytest

from tests.cli.project import AGENT, agent

FAULTY = agent("permisionMode: plan")
BROKEN_SKILL = "---\nname: [\n---\nBody\n"
FIXTURE = "tests/fixtures/broken/.claude/agents/a.md"


@pytest.mark.parametrize(
    ("path", "folder"),
    [
        (FIXTURE, "tests/fixtures"),
        ("src/lint/__fixtures__/agents/a.md", "src/lint/__fixtures__"),
        ("testdata/agents/a.md", "testdata"),
        ("test/fixture/agents/a.md", "test/fixture"),
        ("shop-test-fixtures/full/.claude/agents/a.md", "shop-test-fixtures"),
        ("tests/scenarios/large/.claude/agents/a.md", "tests"),
        ("evals/shop/.claude/agents/a.md", "evals"),
        ("docs/ja-JP/agents/a.md", "docs/ja-JP"),
        ("docs/i18n/zh/.claude/agents/a.md", "docs/i18n/zh"),
        ("archive/2025/.claude/agents/a.md", "archive"),
        ("plugins/review/.archive/v1/agents/a.md", "plugins/review/.archive"),
        ("reference/kit-main/.claude/agents/a.md", "reference"),
        ("third_party/kit/agents/a.md", "third_party"),
        (".runs/sandbox/.claude/agents/a.md", ".runs"),
    ],
)
def test_a_copy_is_left_out_until_it_is_named(project, path, folder):
    project.write(path, FAULTY)
    done = project.check("--strict")
    assert (done.returncode, done.stdout.startswith(f"Left out 1 file in {folder},")) == (0, True)
    for arguments in [path], [folder], [".", path], [".", folder]:
        assert project.found("path", arguments=arguments) == [path]
    assert project.check(cwd=folder).returncode == 1


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/agents/fixtures/a.md", FAULTY),
        (".claude/agents/docs/ja/a.md", FAULTY),
        (".claude/skills/fixtures/SKILL.md", BROKEN_SKILL),
        ("skills/test-data/SKILL.md", BROKEN_SKILL),
        ("docs/qa/agents/a.md", FAULTY),
        ("tests/e2e/.claude/agents/a.md", FAULTY),
        ("plugins/test/agents/a.md", FAULTY),
        (".claude/agents/test/web/a.md", FAULTY),
        ("tests/api/CLAUDE.md", "@./missing.md\n"),
        (".claude/agents/archive/a.md", FAULTY),
        ("src/archive/CLAUDE.md", "@./missing.md\n"),
        ("apps/vendor/.claude/agents/a.md", FAULTY),
        ("skills/vendor/orders/SKILL.md", BROKEN_SKILL),
        (".devcontainer/.claude/agents/a.md", FAULTY),
        (".ai/shared/agents/a.md", FAULTY),
        ("skills/mail/archive/SKILL.md", BROKEN_SKILL),
        ("skills/.curated/a/SKILL.md", BROKEN_SKILL),
    ],
)
def test_a_file_that_only_resembles_a_copy_is_checked(project, path, text):
    project.write(path, text)
    assert set(project.found("path")) == {path}


@pytest.mark.parametrize(
    "configuration",
    ['exclude = ["!tests/fixtures/"]', '[[files]]\npaths = ["tests/**/*.md"]\nkind = "agent"'],
)
def test_the_configuration_brings_copies_back(project, configuration):
    project.write(FIXTURE, FAULTY)
    project.write("agentls.toml", configuration)
    assert project.found("path") == [FIXTURE]


def test_a_plugin_that_a_marketplace_lists_is_no_copy(project):
    plugins = [{"name": "ja", "source": "./docs/ja"}]
    marketplace = {"name": "shop", "owner": {"name": "Shop"}, "plugins": plugins}
    project.write(".claude-plugin/marketplace.json", json.dumps(marketplace))
    project.write("docs/ja/skills/a/SKILL.md", BROKEN_SKILL)
    assert "docs/ja/skills/a/SKILL.md" in project.found("path")


def test_a_copy_that_is_linked_into_a_hosts_folder_is_checked(project):
    project.write("docs/ja/agents/a.md", FAULTY)
    project.link(AGENT, "../../docs/ja/agents/a.md")
    assert project.found("path") == [AGENT]


def test_fixes_leave_a_fixture_as_it_is(project):
    project.write(FIXTURE, FAULTY)
    project.check("--fix", "--unsafe-fixes")
    assert project.read(FIXTURE) == FAULTY


def test_a_dead_link_in_a_copy_is_left_out(project):
    project.write(AGENT, agent())
    project.link(".runs/1/.claude/skills/gone", "nowhere")
    project.link(".claude/skills/gone", "nowhere")
    assert project.found("path") == [".claude/skills/gone"]
    assert project.found("path", arguments=[".runs"]) == [".runs/1/.claude/skills/gone"]


def test_a_worktree_in_a_hidden_folder_is_checked(project):
    project.write(".worktrees/fix/.git", "gitdir: ../../.git/worktrees/fix\n")
    project.write(f".worktrees/fix/{AGENT}", FAULTY)
    assert project.found("path") == [f".worktrees/fix/{AGENT}"]


def test_a_plugin_in_a_hidden_folder_is_checked_if_a_marketplace_is_there(project):
    project.write(".tools/review/.claude-plugin/plugin.json", '{"name": "review"}')
    project.write(".tools/review/skills/a/SKILL.md", BROKEN_SKILL)
    assert project.found("path") == []
    plugins = [{"name": "review", "source": "./review"}]
    marketplace = {"name": "shop", "owner": {"name": "Shop"}, "plugins": plugins}
    project.write(".tools/.claude-plugin/marketplace.json", json.dumps(marketplace))
    assert ".tools/review/skills/a/SKILL.md" in project.found("path")


@pytest.mark.parametrize("readme", ["README.md", "AGENTS.md"])
@pytest.mark.parametrize("folder", ["agents", "server/prompts/agents"])
def test_the_agents_of_a_program_are_left_out_until_they_are_named(project, folder, readme):
    path = f"{folder}/a.md"
    project.write(".git/HEAD", "")
    project.write(path, FAULTY)
    project.write("package.json", "{}")
    project.write(readme, "A shop that is run by agents.")
    assert project.found("path") == []
    for arguments in [path], [folder], ["--host", "claude"]:
        assert project.found("path", arguments=arguments) == [path]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "Copy them to `~/.claude/agents`.", "package.json": "{}"},
        {"README.md": "Run `npx skills add shop/kit`.", "package.json": "{}"},
        {"README.md": "Agents."},
        {"package.json": "{}"},
        {"README.md": "Agents.", "package.json": "{}", ".claude-plugin/plugin.json": '{"name": "kit"}'},
        {"README.md": "Agents.", "package.json": "{}", "agentls.toml": 'hosts = ["claude"]'},
    ],
)
def test_a_collection_that_is_offered_to_a_host_is_checked(project, files):
    for path, text in {".git/HEAD": "", "agents/a.md": FAULTY, **files}.items():
        project.write(path, text)
    assert project.found("path") == ["agents/a.md"]


def test_a_link_shows_which_host_a_shared_skill_is_for(project):
    project.write(".git/HEAD", "")
    project.write(".agents/skills/a/SKILL.md", "---\nname: a\ndescription: Use for: reviews\n---\nReview.\n")
    assert project.check().returncode == 1
    (project.root / ".claude").mkdir()
    (project.root / ".claude/skills").symlink_to("../.agents/skills")
    assert project.check().returncode == 0
