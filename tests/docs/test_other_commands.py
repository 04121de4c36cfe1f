"""Every other command that a page shows is run here or by another test."""

import os
import re
import subprocess
import sys
from functools import cache
from importlib import import_module

import pytest

from tests.differential.oracle import oracle_for
from tests.docs.pages import PAGES, ROOT, in_blocks, in_prose
from tests.editors.programs import find, new_user, run

# The start of a command, the file that runs it, and the words there that do.
RUN_ELSEWHERE = {
    ".ci/install-editors": (".ci/run", ".ci/install-editors"),
    ".ci/install-hosts": (".ci/run", ".ci/install-hosts"),
    ".ci/run": (".github/workflows/build.yml", ".ci/run"),
    "cd editors/vscode": ("tests/editors/test_vscode.py", '"run", "package"'),
    "claude plugin": ("tests/feedback/test_real_hosts.py", "^claude (plugin .*)"),
    "code --install-extension": ("tests/editors/vscode_window.py", '"--install-extension"'),
    "npm ci": (".ci/install-editors", "npm ci"),
    "npm run package": ("tests/editors/test_vscode.py", '"run", "package"'),
    "pip install": ("tests/install/test_install.py", '"pip", "install"'),
    "python -m scripts.soak": ("tests/lsp/test_soak.py", "soak("),
    "python -m tests.docs.samples": ("tests/docs/test_agentls_commands.py", ".follow(page)"),
    "python scripts/generate_reference.py": ("tests/test_reference.py", "generated()"),
    "scripts/test": (".ci/run", "scripts/test\n"),
    "scripts/test-windows": (".ci/run", "scripts/test-windows "),
    "uv build": ("tests/install/test_install.py", '"build"'),
    "uv tool install": ("tests/install/test_install.py", '"tool", "install"'),
}

# These take minutes, so only their arguments are tried.
WITH_HELP = ("python -m benchmarks", "python -m tests.differential")
WITH_NO_WORK = {
    "python -m tests.convert.survey": ["docs/images"],
    "python -m tests.status.comparison": ["claude", "0", "0"],
}
WITH_A_TEST_BELOW = (
    "python -m scripts.fuzz",
    "python -m scripts.measure_releases",
    "python scripts/draw_status.py",
    "uv pip install atheris",
    "uv tool update-shell",
)

SHOWN = sorted(
    {
        " ".join(command.words).removeprefix(".venv/bin/")
        for page in PAGES
        for command in (*in_blocks(page), *in_prose(page))
        if command.words[0] not in ("agentls", "cat")
    }
)


@cache
def printed_by(*words):
    done = subprocess.run([sys.executable, *words[1:]], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def start_of(line, starts):
    return next((start for start in starts if f"{line} ".startswith(f"{start} ")), None)


@pytest.mark.parametrize("line", SHOWN)
def test_the_command_is_run(line):
    if line.startswith("pytest "):
        assert [*(ROOT / line.split()[1]).glob("test_*.py")] or (ROOT / line.split()[1]).is_file()
    elif start := start_of(line, RUN_ELSEWHERE):
        file, words = RUN_ELSEWHERE[start]
        assert words in (ROOT / file).read_text(encoding="utf-8")
    elif start := start_of(line, WITH_HELP):
        known = re.findall(r"[\w-]+", printed_by(*start.split(), "--help"))
        given = re.sub(r"(--(?!only)[\w-]+) \S+", r"\1", line.removeprefix(start)).split()
        assert {word for word in given if word.islower()} <= {*known}
    elif start := start_of(line, WITH_NO_WORK):
        printed_by(*start.split(), *WITH_NO_WORK[start])
    else:
        assert start_of(line, WITH_A_TEST_BELOW), "nothing runs this command"


@pytest.mark.skipif(sys.platform == "win32", reason="the picture shows POSIX paths")
def test_the_picture_of_status_can_be_drawn(tmp_path, monkeypatch):
    script = import_module("scripts.draw_status")
    monkeypatch.setattr(script, "PICTURE", tmp_path / "status.svg")
    script.main()
    assert "shadowed" in script.PICTURE.read_text(encoding="utf-8")


def test_the_measure_of_older_releases_can_build_its_probes():
    """Running them would download eight releases."""
    script = import_module("scripts.measure_releases")
    assert script.rule_forms() and script.hook_forms()


@pytest.mark.parametrize(
    ("topic", "summary"), [("files", r"\d of 2 agree"), ("mutations", "In all, agentls")]
)
def test_a_short_comparison_with_a_real_host_runs(topic, summary):
    oracle_for("claude")  # skips without it
    command = ["python", "-m", "tests.differential", topic, "claude", "--kind", "agent", "--count", "2"]
    assert re.search(summary, printed_by(*command))


@pytest.mark.skipif(sys.platform == "win32", reason="there it would edit the real user's registry")
def test_uv_puts_its_tools_on_the_path(tmp_path):
    run(find("uv"), "tool", "update-shell", env=new_user(tmp_path) | {"SHELL": "/bin/bash"})
    assert ".local/bin" in (tmp_path / ".bashrc").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="atheris has wheels for few systems")
def test_the_fuzzer_starts(tmp_path):
    install = [find("uv"), "pip", "install", "--python", sys.executable, "--only-binary", ":all:"]
    done = subprocess.run([*install, "--target", tmp_path, "atheris"], capture_output=True, text=True)
    if "No solution found" in done.stderr:
        pytest.skip("atheris has no wheel for this Python")
    assert done.returncode == 0, done.stderr
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "scripts.fuzz", "yaml", "-runs=2", "-seed=1"]
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert "Done 2 " in done.stderr, done.stderr
