"""Runs an installed host with no network, no credentials and a home of its own."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / ".tools" / "hosts"


@functools.cache
def without_network():
    """The command prefix that cuts the network off, or none where the system forbids namespaces."""
    if unshare := shutil.which("unshare"):
        for prefix in [unshare, "--net"], [unshare, "--net", "--map-root-user"]:
            if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
                return prefix
    return []


class Sandbox:
    """An empty project and an empty home, in a temporary folder that lasts for a `with` block."""

    def __enter__(self):
        self.root = Path(tempfile.mkdtemp(prefix="agentls-")).resolve()
        self.home, self.project = self.root / "home", self.root / "project"
        self.home.mkdir()
        self.project.mkdir()
        return self

    def __exit__(self, *_):
        shutil.rmtree(self.root)

    def write(self, files):
        """Writes `{path: text}` into the project, line ends untouched."""
        for path, text in files.items():
            (self.project / path).parent.mkdir(parents=True, exist_ok=True)
            (self.project / path).write_bytes(text.encode())

    def run(self, *command, stdin="", env=None, cwd=None, timeout=300):
        """Runs a command in the project. `node` is the pinned Node.js."""
        options = self._isolated(command, env, cwd)
        return subprocess.run(**options, input=stdin, timeout=timeout, capture_output=True, encoding="utf-8")

    def start(self, *command, env=None, cwd=None):
        """Starts a server to talk to over binary pipes, for hosts that quit when their input ends."""
        options = self._isolated(command, env, cwd)
        return subprocess.Popen(**options, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    def _isolated(self, command, env, cwd):
        bare = {"HOME": self.home, "TMPDIR": self.home, "PATH": f"{INSTALLED}/node/bin:/usr/bin:/bin"}
        return {"args": [*without_network(), *command], "cwd": cwd or self.project, "env": bare | (env or {})}
