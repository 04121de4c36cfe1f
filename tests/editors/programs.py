"""Finds and runs the real programs that the editor and install tests drive."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EDITORS = ROOT / ".tools" / "editors" / "bin"
SEARCH_PATH = os.pathsep.join([sysconfig.get_path("scripts"), str(EDITORS), os.environ["PATH"]])


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing: run .ci/install-editors")


def find(name):
    return shutil.which(name, path=SEARCH_PATH) or missing(name)


def run(*command, **options):
    """The standard output of a command that must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def new_user(home):
    """The environment of someone with no configuration, and this checkout's agentls on PATH."""
    home.mkdir(exist_ok=True)
    return {"HOME": str(home), "PATH": SEARCH_PATH, "LANG": "C.UTF-8", "TERM": "xterm-256color"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def documented(language):
    """The code block that docs/editors.md tells users to paste."""
    page = (ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
    return page.split(f"```{language}\n")[1].split("```")[0]
