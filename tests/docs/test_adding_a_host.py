"""The host that docs/adding-a-host.md builds works, in a copy of the package."""

import re
import shutil
import subprocess
import sys

from tests.cli.project import ENVIRONMENT, Project
from tests.docs.pages import ROOT

PAGE = (ROOT / "docs" / "adding-a-host.md").read_text(encoding="utf-8")
# A paragraph that names a file, and the block below it.
FILES = dict(re.findall(r"`([\w/]+\.py)`[^\n]*\n\n```python\n((?s:.*?))```", PAGE))
SKILL = "---\nname: pdf\ndescription: Reads PDFs\n---\nRead it.\n"


def add_the_host(package):
    shutil.copytree(ROOT / "src" / "agentls", package)
    (package / "hosts" / "acme").mkdir()
    for path, text in FILES.items():
        if path.startswith("hosts/"):
            (package / path).write_text(text, encoding="utf-8")
    registry = package / "hosts" / "__init__.py"
    text = registry.read_text(encoding="utf-8")
    registry.write_text(text.replace("NAMES = (", 'NAMES = ("acme", '), encoding="utf-8")


def test_the_example_host_checks_lists_and_converts(tmp_path):
    add_the_host(tmp_path / "agentls")
    project = Project(tmp_path / "shop")
    project.write(".claude/skills/pdf/SKILL.md", SKILL)

    def python(*arguments, cwd=project.root):
        variables = ENVIRONMENT | {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=cwd, env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("-c", FILES["tests/hosts/acme/test_acme_skills.py"] + "test_hidden_is_a_flag()", cwd=ROOT)
    python("-m", "agentls", "convert", "--to", "acme", "--out", ".", ".claude")
    assert "Reads PDFs" in python("-m", "agentls", "show", ".acme/skills/pdf/SKILL.md")
    assert re.search(r"active +skill pdf", python("-m", "agentls", "status", "--host", "acme", "pdf"))
