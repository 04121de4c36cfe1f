"""The project in which a page's commands run.

A page adds to it by showing `$ cat FILE` in a `console` block. After a message has changed,
`python -m tests.docs.samples` puts the real output into every such block.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from tests.cli.project import COMMAND, ENVIRONMENT, Project, agent
from tests.docs.pages import PAGES, in_blocks

_REVIEWER = ".claude/agents/reviewer.md"
_SKILL = "---\ndescription: Ships a build\n---\nShip it.\n"
_TWO_SKILLS = {".claude/skills/deploy/SKILL.md": _SKILL, "~/.claude/skills/deploy/SKILL.md": _SKILL}
_GUARD = "hooks:\n  PreToolUse:\n    - hooks:\n        - {type: command, command: guard}"

_USUAL_FILES = {_REVIEWER: agent("permisionMode: plan", name="reviewer")}
_FILES_BY_PAGE = {
    "convert.md": {
        _REVIEWER: agent("tools: Read, Bash", name="reviewer"),
        ".claude/agents/deployer.md": agent(_GUARD, name="deployer"),
    },
    "instructions.md": {"~/.claude/CLAUDE.md": "Be brief.\n", "~/.claude.json": "{}"},
    "readers.md": {
        "my-plugin/.claude-plugin/plugin.json": '{"name": "my-plugin"}',
        "my-plugin/agents/review.md": agent("tools: Read", "disallowedTools: Write", name="review")
        + "Review the change.\n",
    },
    "troubleshooting.md": _TWO_SKILLS | {".claude/skills/changelog.md": _SKILL, "src/app.py": ""},
}

_STAND_INS = {"path/to/project": ".", "path/to/your/project": "."}
_HOSTS_VARIABLE = re.compile(r"(ANTHROPIC|CLAUDE|CODEX|COPILOT|GEMINI|OPENCODE|QWEN|SLASH|XDG)_")


class Sample:
    """A project that the pages call `/home/me/shop`."""

    def __init__(self, page, home):
        self.home = home.resolve()
        self.project = Project(self.home / "shop")
        for path, text in _FILES_BY_PAGE.get(page.name, _USUAL_FILES).items():
            self.write(path, text)

    def write(self, path, text):
        file = self.project.write(self._located(path), text)
        if text.startswith("#!"):
            file.chmod(0o755)

    def run(self, words):
        """The exit code, and all that a terminal would show."""
        variables = {name: value for name, value in ENVIRONMENT.items() if not _HOSTS_VARIABLE.match(name)}
        done = subprocess.run(
            [*COMMAND, *map(self._located, words[1:])],
            cwd=self.project.root,
            env=variables
            | {"HOME": str(self.home), "COLUMNS": "100", "LINES": "40", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=60,
        )
        output = done.stdout.replace(str(self.project.root), "/home/me/shop")
        return done.returncode, output.replace(self.home.as_posix(), "/home/me")

    def follow(self, page):
        """Each `agentls` command in the page's blocks, in order, with its exit code and output."""
        for command in in_blocks(page):
            if command.words[0] == "cat":
                self.write(command.words[1], command.output)
            elif command.words[0] == "agentls":
                yield command, *self.run(command.words)

    def _located(self, word):
        return str(self.home / word[2:]) if word.startswith("~/") else _STAND_INS.get(word, word)


def refresh(page):
    with tempfile.TemporaryDirectory() as home:
        results = [*Sample(page, Path(home)).follow(page)]
    text = page.read_text(encoding="utf-8")
    for command, _, output in reversed(results):
        if command.output is not None:
            start = command.output_start
            text = text[:start] + output + text[start + len(command.output) :]
    page.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for each in PAGES:
        refresh(each)
