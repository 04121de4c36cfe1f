"""The documented ways to install, each into a fresh environment outside the checkout."""

import json
import os
import subprocess

import pytest

from agentls import __version__
from tests.client import Client
from tests.editors.programs import ROOT, find, missing, run, write

AGENT = "---\nname: a\ndescription: Reviews code\nmaxTurns: many\n---\nReview.\n"


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    built = tmp_path_factory.mktemp("dist")
    run(find("uv"), "build", "--out-dir", built, ROOT)
    return {"wheel": next(built.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}


def pip(python, source, folder):
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", "--no-compile", source)


def uv_tool(python, source, folder):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run(find("uv"), "tool", "install", "--python", python, source, env=os.environ | places)


@pytest.mark.parametrize(
    ("installer", "source", "age"),
    [
        (pip, "wheel", "oldest"),
        (pip, "git", "newest"),
        (uv_tool, "wheel", "newest"),
        (uv_tool, "git", "oldest"),
    ],
)
def test_the_installed_program_checks_and_serves(installer, source, age, sources, tmp_path, monkeypatch):
    python = ROOT / ".tools" / f"python-{age}" / "bin" / "python"
    if not python.exists():
        missing(f"The {age} Python")
    monkeypatch.chdir(tmp_path)
    installer(python, sources[source], tmp_path / "installed")
    agentls = tmp_path / "installed" / "bin" / "agentls"
    write(tmp_path, {"work/.claude/agents/a.md": AGENT})

    assert run(agentls, "--version") == f"agentls {__version__}\n"
    check = subprocess.run([agentls, "check", "--format", "json", "work"], capture_output=True, text=True)
    assert (check.returncode, check.stderr) == (1, "")
    assert [found["code"] for found in json.loads(check.stdout)["diagnostics"]] == ["type-mismatch"]
    with Client(program=[agentls]) as client:
        client.initialize()
        client.open(uri := (tmp_path / "work/.claude/agents/a.md").as_uri(), AGENT)
        assert [found["code"] for found in client.diagnostics(uri)] == ["type-mismatch"]
