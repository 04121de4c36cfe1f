import os
import subprocess
import sys

import pytest

from agentls.analysis.catalogue import pages
from tests.cli.project import AGENT, COMMAND, ERROR, REPAIRED, WARNING, agent


@pytest.mark.parametrize(
    ("text", "usual", "strict"),
    [(agent(), 0, 0), (REPAIRED, 0, 0), (agent(WARNING), 0, 1), (agent(ERROR), 1, 1)],
)
def test_exit_code_follows_the_gravest_finding(project, text, usual, strict):
    project.write(AGENT, text)
    assert (project.check().returncode, project.check("--strict").returncode) == (usual, strict)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "found no agents"),
        (["gone.md"], "no file or folder gone.md"),
        (["-"], "--stdin-filename"),
        ([".", "--stdin-filename", AGENT], "takes the place"),
        (["--host", "clod"], "invalid choice"),
        (["--diff", "--write-baseline"], "needs every finding"),
        (["--select", "dead-rule", "--write-baseline"], "needs every finding"),
        (["--select", "dead-rules"], "Did you mean `dead-rule`?"),
    ],
)
def test_misuse_exits_with_2(project, arguments, complaint):
    done = project.check(*arguments)
    assert (done.returncode, complaint in done.stderr) == (2, True)


def test_a_named_file_that_no_host_reads_passes_with_a_word(project):
    project.write("README.md", "# Hello\n")
    done = project.check("README.md")
    assert (done.returncode, done.stdout) == (0, "")
    assert "README.md is excluded, or lies where no host reads it" in done.stderr


def test_json_counts_characters_from_one(project):
    project.write(AGENT, "\ufeff---\r\n{name: a, description: 😀é, maxTurns: many}\r\n---\r\n")
    report = project.report()
    assert "maxTurns" in report["diagnostics"][0].pop("message")
    place = {"path": AGENT, "line": 2, "column": 38, "end_line": 2, "end_column": 42}
    facts = {"severity": "error", "code": "type-mismatch", "hosts": ["claude"]}
    assert report == {"files_checked": 1, "diagnostics": [place | facts]}


def test_host_replaces_detection(project):
    project.write(AGENT, agent(WARNING))
    assert project.found("hosts") == [["claude"]]
    assert {tuple(hosts) for hosts in project.found("hosts", arguments=["--host", "qwen"])} == {("qwen",)}


def test_standard_input_replaces_the_saved_file(project):
    project.write(AGENT, agent(WARNING))
    assert project.found("path", "code", arguments=["--stdin-filename", AGENT], stdin=agent(ERROR)) == [
        (AGENT, "type-mismatch")
    ]


def test_a_closed_pipe_changes_nothing(project):
    project.write(AGENT, agent(ERROR))
    for arguments, status in (["check"], 1), (["explain"], 0):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*COMMAND, *arguments], cwd=project.root, **pipes) as process:
            process.stdout.close()
            assert (process.stderr.read(), process.wait()) == (b"", status)


def test_explain(project):
    assert pages()["unknown-key"].strip() in project.run("explain", "unknown-key").stdout
    assert [line.split()[0] for line in project.run("explain").stdout.splitlines()] == list(pages())
    slip = project.run("explain", "unknown_keys")
    assert (slip.returncode, "Did you mean `unknown-key`?" in slip.stderr) == (2, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_gets_a_message():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "agentls", "explain"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "agentls: no space left on device\n")
