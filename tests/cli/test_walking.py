import os
import subprocess
import sys

import pytest

from agentls import limits
from agentls.cli import parallel
from agentls.cli.targets import find_targets
from agentls.workspace.loader import Loader
from agentls.workspace.walk import Walker, walk
from tests.cli.project import AGENT, ERROR, agent


def walked(project, *paths, start="."):
    for path in paths:
        project.write(path, "")
    found = walk(os.path.normpath(project.root / start), Loader())
    return [os.path.relpath(path, project.root).replace(os.sep, "/") for path in found]


def test_gitignore_is_read_at_every_level(project):
    project.write(".git/info/exclude", "mine.md\n")
    project.write(".gitignore", "\ufeff# notes\r\nbuild/\r\n*.draft.md\r\n/top.md\r\n")
    project.write("a/.gitignore", "!keep.draft.md\n")
    files = ["top.md", "x.draft.md", "build/x.md", "a/top.md", "a/keep.draft.md", "a/x.draft.md", "a/mine.md"]
    assert walked(project, *files) == ["a/keep.draft.md", "a/top.md"]
    assert walked(project, start="a") == ["a/keep.draft.md", "a/top.md"]
    assert walked(project, start="build") == ["build/x.md"]


@pytest.mark.parametrize(
    "patterns",
    [
        r"*.d[ae].md \#* \!a.md **/deep/*.md a?c.md /top/** !/top/keep.md x/ !x/y.md [!a-y].md é*",
        "* !*/ !keep.md",
        "/* !/a/ /a/* !/a/deep",
        "a/* !a/deep/ z.md",
        "*.md !a/ !deep/**",
        "/ eep/ op bc.md a/deep/er",
        "y.md !/",
        r"[Dd][Ee]ep/ [Zz].md [k[Aa]bc.md \[Yy].md KEEP.md",
    ],
)
def test_the_walk_agrees_with_git(project, patterns):
    project.write(".gitignore", "\n".join([*patterns.split(), "trailing.md  ", r"a\ b.md"]))
    names = ["a.da.md", "a.db.md", "#a.md", "!a.md", "abc.md", "keep.md", "y.md", "z.md", "é.md", "a b.md"]
    folders = ["", "deep/", "a/deep/", "a/deep/er/", "top/", "a/top/", "x/"]
    found = walked(project, "trailing.md", *(folder + name for folder in folders for name in names))
    git = "git init -q && git ls-files -z --others --exclude-per-directory=.gitignore '*.md'"
    listed = subprocess.check_output(git, shell=True, cwd=project.root, encoding="utf-8")
    assert sorted(found) == sorted(listed.split("\0")[:-1])


def imports_of_checking(path):
    command = [sys.executable, "-X", "importtime", "-m", "agentls", "check", path]
    return subprocess.run(command, capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("path", "text", "parser"),
    [(".mcp.json", "{}", "tree_sitter"), ("a/SKILL.md", "---\na: b\n---\n", "ruamel")],
)
def test_a_file_loads_only_its_own_parser(project, path, text, parser):
    project.write(path, text)
    imports = imports_of_checking(project.root / path)
    assert [name for name in ("tree_sitter", "ruamel") if name in imports] == [parser]


@pytest.mark.parametrize("ignore", ["*.local.json\nagents/", ".claude/"])
def test_a_hosts_local_files_are_walked_though_ignored(project, ignore):
    project.write(".gitignore", ignore)
    assert walked(project, ".claude/settings.local.json", AGENT) == [".claude/settings.local.json"]


def test_dependencies_and_environments_are_skipped(project):
    files = [
        "node_modules/x/SKILL.md",
        "any/pyvenv.cfg",
        "any/SKILL.md",
        "c/conda-meta/a.json",
        "env/SKILL.md",
    ]
    assert walked(project, *files) == ["env/SKILL.md"]


def test_link_loops_end(project):
    project.link("a/up", "..")
    project.link("a/root", "/")
    project.link("a/self", "self")
    for one in range(12):
        for other in range(12):
            project.link(f"web/{one}/{other}", f"../{other}")
    assert walked(project, "a/x.md") == ["a/x.md"]


def test_a_linked_skill_is_reported_once_under_the_link(project):
    project.write("skills/s/SKILL.md", "---\nname: s\ndescription: a\ndescription: b\n---\n")
    project.link(".claude/skills/s", "../../skills/s")
    project.link(".qwen/skills", "../skills")
    report = project.report()
    assert report["files_checked"] == 1
    [found] = [row for row in report["diagnostics"] if row["code"] == "duplicate-key"]
    assert (found["path"], sorted(found["hosts"])) == (".claude/skills/s/SKILL.md", ["claude", "qwen"])


def test_a_link_makes_an_agent_of_any_file(project):
    project.write("notes/b.md", agent(ERROR))
    project.link(AGENT, "../../notes/b.md")
    assert project.found("path") == [AGENT]


def test_the_order_of_arguments_does_not_matter(project):
    paths = [f".claude/agents/{name}.md" for name in "abc"]
    for path in paths:
        project.write(path, agent(ERROR, name=path[-4]))
    assert project.found("path", arguments=[*reversed(paths), ".claude", paths[0]]) == paths


def test_each_unreadable_file_gets_a_message_and_the_rest_are_checked(project):
    project.write(".claude/agents/big.md", "x" * (limits.FILE_BYTES + 1))
    project.write(".claude/agents/latin.md", agent("color: é").encode("latin-1"))
    project.link(".claude/agents/link.md", "gone.md")
    os.mkfifo(project.root / ".claude/agents/pipe.md")
    project.write(".claude/agents/z.md", agent(ERROR))
    expected = [
        ("over-limit", "larger than"),
        ("unreadable-file", "not UTF-8 (see line 4)"),
        ("unreadable-file", "links to nothing"),
        ("unreadable-file", "not a regular file"),
        ("type-mismatch", "maxTurns"),
    ]
    for (code, message), (wanted, part) in zip(project.found("code", "message"), expected, strict=True):
        assert (code, part in message) == (wanted, True)


@pytest.mark.parametrize("path", [".claude/skills", ".claude/skills/s", ".qwen", "kit/skills/s"])
def test_a_link_to_nothing_fails_the_run(project, path):
    project.link(path, "gone")
    assert project.found("path", "code", "severity") == [(path, "broken-link", "error")]
    assert project.check().returncode == 1


@pytest.mark.parametrize(
    ("target", "severity"),
    [
        ("/Users/nobody-here/skills/s", "information"),
        ("../../installed/s", "information"),
        ("../../shared/s", "error"),
        ("/nowhere/s", "error"),
    ],
)
def test_a_link_may_lead_to_what_only_its_author_has(project, target, severity):
    project.write(".gitignore", "installed/\n")
    project.link(".claude/skills/s", target)
    assert project.found("code", "severity") == [("broken-link", severity)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/skills", "../shared"),
        (".claude/skills/s", "../../shared"),
        (".claude/skills/s/SKILL.md", "../../../shared/SKILL.md"),
        (".claude/commands/go.md", "other.md"),
        (".claude/settings.json", "../shared/settings.json"),
    ],
)
def test_a_link_that_was_checked_out_as_text_fails_the_run(project, path, text):
    project.write("shared/notes.txt", "")
    project.write(path, text)
    assert project.found("path", "code") == [(path, "broken-link")]


def test_an_ordinary_file_without_a_suffix_is_no_link(project):
    project.write(AGENT, agent())
    project.write(".claude/VERSION", "release/1.2")
    assert project.found("code") == []


def test_a_folder_that_cannot_be_listed_is_a_finding(project, monkeypatch):
    project.write(AGENT, agent())
    project.write("data/a.md", "")
    scandir = os.scandir

    def refusing(path):
        if path.endswith(("agents", "data")):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    find_targets([str(project.root)], Loader(), missed := {})
    assert [(each.code, each.severity) for each in missed.values()] == [
        ("unreadable-file", "error"),
        ("unreadable-file", "warning"),
    ]


@pytest.mark.parametrize("ignore", [".claude/", "*.md", "agents"])
def test_a_tracked_file_is_checked_though_gitignore_matches_it(project, ignore):
    project.write(AGENT, agent(ERROR))
    subprocess.run(f"git init -q && git add {AGENT}", shell=True, cwd=project.root, check=True)
    project.write(".gitignore", ignore)
    project.write(".claude/agents/draft.md", agent(ERROR, name="draft"))
    assert project.found("path") == project.found("path", arguments=[".claude"])[:1] == [AGENT]


def test_git_runs_no_program_that_the_repository_names(project):
    project.write(AGENT, agent())
    project.write(".gitignore", "*.md")
    setup = f"git init -q && git add -f {AGENT} && git config core.fsmonitor 'touch ran; false'"
    subprocess.run(setup, shell=True, cwd=project.root, check=True)
    assert project.report()["files_checked"] == 1
    assert not (project.root / "ran").exists()


def test_skills_that_link_to_each_other_are_each_checked_once(project):
    project.write("opencode.json", "{}")
    for one in range(20):
        project.write(f".claude/skills/s{one}/SKILL.md", agent(name=f"s{one}"))
        for other in set(range(20)) - {one}:
            project.link(f".claude/skills/s{one}/see-{other}", f"../s{other}")
    report = project.report()
    assert (report["files_checked"], report["diagnostics"]) == (21, [])


def test_very_deep_folders(project):
    folder = project.root / ".claude/commands"
    folder.mkdir(parents=True)
    for _ in range(1100):
        (folder := folder / "d").mkdir()
    (folder / "a.md").write_text("---\neffort: much\n---\nGo.\n")
    try:
        assert project.found("code") == ["invalid-value"]
    finally:  # `shutil.rmtree` would recurse too deeply
        (folder / "a.md").unlink()
        os.removedirs(folder)


def test_a_folder_that_vanishes_is_mentioned(project):
    project.write("a.md", "")
    (project.root / "b").mkdir()
    missed = []
    files = Walker(Loader(), lambda path, finding: missed.append(finding.cause)).files(str(project.root))
    next(files)
    (project.root / "b").rmdir()
    assert list(files) == []
    assert [cause.partition(":")[0] for cause in missed] == ["agentls cannot look into this folder"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="without fork, one process does all")
def test_several_processes_keep_the_order(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    numbers, processes = zip(
        *parallel.mapped(lambda n: (n, os.getpid()), range(6000), lambda n: n // 7), strict=True
    )
    assert numbers == tuple(range(6000))
    assert processes[0] == os.getpid() != processes[-1]
