"""Which hooks run a script. Its path alone does not tell."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from agentls.analysis.document import Document
from agentls.hosts import HOSTS
from agentls.model.facts import Hook, Origin, Scope
from agentls.syntax.script_names import has_script_suffix
from agentls.workspace.containment import is_inside
from agentls.workspace.reading import Unreadable

if TYPE_CHECKING:
    from agentls.model.hook_scripts import Launch
    from agentls.project.project import Project

_Runners = list[tuple[Hook, "Launch"]]
_KINDS_WITH_HOOKS = ("settings", "config", "hooks", "manifest", "agent", "skill", "command")


def may_be_script(path: str) -> bool:
    return has_script_suffix(path) or "." not in os.path.basename(path)


class HookScripts:
    """A script counts for the hooks of the projects, plugins and home folder in which it lies."""

    def __init__(self, project: "Project") -> None:
        self._project = project
        self._files: dict[str, list[str]] = {}  # by root, those that may have hooks
        self._runners: dict[str, dict[str, _Runners]] = {}  # by root and script

    def hooks_running(self, script: str) -> _Runners:
        if not may_be_script(script):
            return []
        roots = self._project.disk.up_to_repository(os.path.dirname(script))
        return [runner for root in roots for runner in self._runners_at(root).get(script, ())]

    def inside(self, folder: str) -> list[str]:
        """The scripts in a folder that the hooks around it run."""
        roots = self._project.disk.up_to_repository(folder)
        scripts = (script for root in roots for script in self._runners_at(root))
        return [script for script in scripts if is_inside(script, folder)]

    def run_by(self, path: str) -> list[str]:
        """The scripts of one file's hooks, as far as they are there."""
        scripts = dict.fromkeys(script for script, _, _ in _launches(self._project.facts(path).hooks))
        return [script for script in scripts if self._project.disk.target(script) in ("file", "program")]

    def load(self, path: str) -> Document | None:
        """None unless it is a text that a hook runs."""
        if not (document := self.describe(path)):
            return None
        try:
            text, bom = self._project.disk.read(path)
        except Unreadable:  # such as a compiled program
            return None
        return document._replace(text=text, bom=bom)

    def describe(self, path: str) -> Document | None:
        """The document without its text."""
        if not self.hooks_running(path):
            return None
        loader = self._project.loader
        configuration = loader.configuration(os.path.dirname(path))
        severities, is_excluded = configuration.severities(path), configuration.exclude.match(path)
        return Document(
            path, "", [], False, configuration.extras, severities, is_excluded, bool(loader.hosts)
        )

    def forget(self, path: str) -> None:
        if not may_be_script(path):
            self._runners.clear()

    def _runners_at(self, root: str) -> dict[str, _Runners]:
        if root not in self._runners:
            runners: dict[str, _Runners] = {}
            for path in filter(self._may_have_hooks, self._files_at(root)):
                for script, hook, launch in _launches(self._project.facts(path).hooks):
                    runners.setdefault(script, []).append((hook, launch))
            self._runners[root] = runners
        return self._runners[root]

    def _files_at(self, root: str) -> list[str]:
        if root not in self._files:
            sources = self._project.sources
            paths = (
                path for origin in self._origins(root) for path in sources.files(origin, _KINDS_WITH_HOOKS)
            )
            self._files[root] = [path for path in dict.fromkeys(paths) if not may_be_script(path)]
        return self._files[root]

    def _origins(self, root: str) -> Iterator[Origin]:
        is_home = root == self._project.disk.home
        if not is_home and not self._project.loader.detector.may_be_root(root):
            return
        scopes: tuple[Scope, ...] = ("user",) if is_home else ("project", "local")
        for host in HOSTS.values():
            if host.dispatch:
                yield from (Origin(host.name, scope, root) for scope in scopes)
                if self._project.loader.detector.is_plugin(host, root):
                    yield Origin(host.name, "plugin", root)

    def _may_have_hooks(self, path: str) -> bool:
        """This spares the parsing of most agents and skills."""
        try:
            return path in self._project.known or "hooks" in self._project.disk.read(path).text
        except Unreadable:
            return False


def _launches(hooks: tuple[Hook, ...]) -> Iterator[tuple[str, Hook, "Launch"]]:
    for hook in hooks:
        for launch in hook.launches:
            script = launch.script.target if launch.script else ""
            if is_inside(script, hook.origin.root) and may_be_script(script):
                yield script, hook, launch
