"""A file to convert, with what the rest of its project says about it."""

import os
import re
from functools import partial
from typing import NamedTuple

from agentls.analysis.verdict import Analysis, Verdict
from agentls.convert.conversation import Attempt, Conversation, plugin_servers
from agentls.convert.rulings import Rulings
from agentls.model.facts import Definition, Origin, PermissionRule
from agentls.portable.terms import Surroundings
from agentls.project.effective import Effective, Item
from agentls.project.project import Project
from agentls.schema.host import Host, Placement
from agentls.syntax.tree import Span
from agentls.workspace.disk import Disk
from agentls.workspace.ignoring import Ignored
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable

SHARED_KINDS = ("settings", "mcp", "hooks", "manifest", "policy")  # those that bear on other files


class Source(NamedTuple):
    analysis: Analysis
    verdict: Verdict
    rulings: Rulings  # without the user's own settings, unless the file lies among them
    around: Surroundings


class Sources:
    def __init__(self, disk: Disk) -> None:
        self.ignored = Ignored(disk)
        self._disk = disk
        self._projects: dict[tuple[str, bool], Project] = {}  # by host, and whether it is personal
        self._rulings: dict[Origin, Rulings] = {}
        self._servers: dict[tuple[str, str], list[Item[Definition]]] = {}  # by host and folder

    def source(self, analysis: Analysis, verdict: Verdict, in_target: Conversation) -> Source:
        placement = verdict.placement
        if placement.origin not in self._rulings:
            project = self._project(placement.host, personal=placement.scope == "user")
            self._rulings[placement.origin] = Rulings(project, self._effective(project, placement))
        rulings, path = self._rulings[placement.origin], analysis.document.path
        effective = rulings.effective
        servers = [item for item in effective.definitions if item.fact.kind == "mcp-server"]

        def runs_unasked(command: str) -> bool:
            attempt = Attempt("shell", command)
            theirs = Conversation(rulings, rules=approvals(path, verdict)).answer(attempt)
            return theirs.action == "allow" and in_target.answer(attempt).action == "allow"

        around = Surroundings(
            partial(self._scripts, placement.root),
            runs_unasked,
            [each.names.own for each, state, _, _ in servers if state == "disabled" and each.path == path],
            plugin_servers(effective),
        )
        return Source(analysis, verdict, rulings, around)

    def is_private(self, source: Source) -> bool:
        path = source.analysis.document.path
        is_ignored = path in self.ignored or os.path.realpath(path) in self.ignored
        return is_ignored or source.verdict.placement.scope in ("user", "local")

    def _effective(self, project: Project, placement: Placement) -> Effective:
        host, root = placement.host, placement.root
        if placement.scope != "plugin":
            return project.effective(host, root, SHARED_KINDS)
        # Of the plugins beside it only the servers matter, and those are read once for them all.
        own = project.effective(host, root, SHARED_KINDS, with_outer_plugins=False)
        outer = (each for each in own.start.project_folders[1:] if project.loader.detector.may_be_root(each))
        servers = self._plugin_servers(project, host, folder) if (folder := next(outer, None)) else []
        others = [item for item in servers if item.fact.origin.root != root]
        return own._replace(definitions=[*own.definitions, *others])

    def _plugin_servers(self, project: Project, host: Host, folder: str) -> list[Item[Definition]]:
        if (host.name, folder) not in self._servers:
            self._servers[host.name, folder] = [
                item
                for item in project.effective(host, folder, SHARED_KINDS).definitions
                if item.fact.kind == "mcp-server" and item.fact.origin.scope == "plugin"
            ]
        return self._servers[host.name, folder]

    def _project(self, host: Host, *, personal: bool) -> Project:
        if (host.name, personal) not in self._projects:
            loader = Loader([host.name], disk=self._disk)
            self._projects[host.name, personal] = Project(loader, personal=personal)
        return self._projects[host.name, personal]

    def _scripts(self, root: str, command: str) -> list[str]:
        texts = []
        for word in re.findall(r"[^\s;&|<>()]+", command):
            relative = re.sub(r"""["']|\$\{?\w+\}?["']?/""", "", word)
            try:
                texts.append(self._disk.read(os.path.normpath(os.path.join(root, relative))).text)
            except Unreadable:
                continue
        return texts


def source_of(analysis: Analysis, target: Host) -> Verdict | None:
    """The reading to convert: the folder's own host's, unless only a guest loads the file.

    None if the file is the target's already, or of a kind that is never converted.
    """
    verdicts = [
        found
        for found in analysis.verdicts
        if found.placement.kind.name in found.placement.host.portable().forms
    ]
    if not verdicts or verdicts[0].placement.host is target:
        return None
    return next(
        (found for found in verdicts if not found.refusal and found.placement.host is not target), verdicts[0]
    )


def approvals(path: str, verdict: Verdict) -> list[PermissionRule]:
    """The rules that a skill or command adds while it is in use."""
    placement = verdict.placement
    form = placement.host.portable().forms[placement.kind.name]
    texts = verdict.values.get(form.key_for("approved") or "") if placement.kind.name != "agent" else None
    return [
        PermissionRule(placement.origin, path, placement.kind.name, "allow", text, Span(0, 0))
        for text in (texts if isinstance(texts, list) else ())
    ]
