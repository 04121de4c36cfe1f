"""A repository in which to run the real command."""

import json
import os
import subprocess
import sys

AGENT = ".claude/agents/a.md"
SETTINGS = ".claude/settings.json"
COMMAND = [sys.executable, "-m", "agentls"]
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if "COLOR" not in name and "GITHUB" not in name
} | {"TERM": "xterm", "PYTHONUTF8": "1"}

# One line of an agent's frontmatter for each severity.
ERROR = "maxTurns: many"
WARNING = "flavour: mint"
REPAIRED = "---\nname: a\ndescription: Use when: asked\n---\nBody\n"


def agent(*lines, name="a"):
    return "\n".join(["---", f"name: {name}", "description: Reviews code", *lines, "---", "Body", ""])


class Project:
    def __init__(self, root):
        self.root = root
        (root / ".git").mkdir(parents=True)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def link(self, path, target):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).symlink_to(target)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def run(self, *arguments, stdin="", cwd=".", **variables):
        done = subprocess.run(
            [*COMMAND, *arguments],
            cwd=self.root / cwd,
            input=stdin.encode(),
            capture_output=True,
            env=ENVIRONMENT | variables,
            timeout=60,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def check(self, *arguments, **options):
        return self.run("check", *arguments, **options)

    def report(self, *arguments, **options):
        return json.loads(self.check("--format", "json", *arguments, **options).stdout)

    def found(self, *fields, arguments=(), **options):
        """These fields of each diagnostic."""
        rows = self.report(*arguments, **options)["diagnostics"]
        return [tuple(row[field] for field in fields) if fields[1:] else row[fields[0]] for row in rows]
