"""Makes information of a true finding where the files around it show that nothing meant is lost."""

import json
import os
from collections.abc import Callable
from functools import cached_property

from agentls.analysis.placement import is_retired
from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, HostFile
from agentls.model.findings import Code, Finding
from agentls.project.checks.instruction_files import is_copy_of_a_home
from agentls.project.checks.neighbours import files_beside, unknown_keys_in
from agentls.project.checks.other_readers import OF_KEYS, HostReading, is_for_the_editor
from agentls.project.checks.spare_files import why_spare
from agentls.project.checks.stand_ins import stand_in_for
from agentls.project.project import Project
from agentls.schema.harmless_keys import may_be_setting
from agentls.schema.host import Placement
from agentls.syntax.fences import find_fences
from agentls.workspace.containment import relative_path
from agentls.workspace.elsewhere import MAY_EXIST_ELSEWHERE, leads_elsewhere
from agentls.workspace.installers import has_own_licence, installer_of, is_published
from agentls.workspace.places import Places

# As warnings, these cost only a detail. A lost limit or guard is an error, where the host can have errors.
_OF_THE_TEXT: tuple[Code, ...] = ("literal-placeholder", "missing-file")
_BLEMISHES = (*_OF_THE_TEXT, *OF_KEYS)


def with_excuses(
    project: Project, path: str, findings: list[Finding], text: Callable[[], str]
) -> list[Finding]:
    return [*map(_Excuses(project, path, text).apply, findings)]


class _Excuses:
    def __init__(self, project: Project, path: str, read: Callable[[], str]) -> None:
        document, facts = project.file(path)
        self._project, self._path, self._read = project, path, read
        self._facts: FileFacts = facts
        self._placements = {each.host.name: each for each in document.placements} if document else {}
        self._for_a_user: dict[str, set[object]] = {}

    def apply(self, finding: Finding) -> Finding:
        """A finding of several hosts needs an excuse for each that complains."""
        if finding.severity == "information":
            return finding
        excuses = [
            self._excuse(each) for each in (finding, *finding.others) if each.severity != "information"
        ]
        if None in excuses:
            return finding
        fixes = tuple(fix._replace(editor_only=True) for fix in finding.fixes)  # nothing needs mending
        return finding._replace(severity="information", excuse=excuses[0] or "", fixes=fixes)

    def _excuse(self, finding: Finding) -> str | None:
        host = finding.hosts[0].name if finding.hosts else ""
        if host and is_for_the_editor(finding, HOSTS[host], self._text):
            return "This hook knows the editor's own tools, so it was not written for the CLI."
        file = next((each for each in self._facts.files if each.origin.host == host), None)
        if not file or not (placement := self._placements.get(host)):
            return None
        reading = HostReading(self._project, file, placement, [*self._placements.values()], self._text)
        excuse = reading.excuse_for(finding) or self._for_any_loss(finding, file, placement)
        return (
            excuse if excuse or finding.severity == "error" else self._for_a_warning(finding, file, placement)
        )

    def _for_any_loss(self, finding: Finding, file: HostFile, placement: Placement) -> str | None:
        if finding.code == "misplaced-file" and self._in_a_home(placement):
            return "These files seem to be meant for a home folder, where this one works."
        if finding.code == "unreadable-file" and leads_elsewhere(self._path, self._project.disk):
            return MAY_EXIST_ELSEWHERE
        if finding.code == "ignored-key" and self._repeats_servers(finding, file):
            return "Each of these servers is also defined where it works, so you can remove them here."
        is_minor = finding.severity == "warning" and not file.dropped
        if spare := why_spare(self._project, self._path, placement, self._text, is_minor=is_minor):
            return spare
        harms_others = finding.code == "duplicate-name" or (
            file.dropped and placement.kind.failure.stops_host
        )
        if is_retired(self._path, placement) and not harms_others:
            return "This file lies in a folder of things that are no longer used."
        return stand_in_for(self._project, file, self._text) if file.dropped else None

    def _for_a_warning(self, finding: Finding, file: HostFile, placement: Placement) -> str | None:
        if file.is_misplaced:
            return "The files beside it do load, so this may be a note." if self._is_note(file) else None
        if file.kind == "agent" and self._is_convention(finding):
            return "Other agents here have their own values for it, so it may be for a tool of yours."
        if file.dropped:
            return None
        if file.kind == "settings" and self._works_for_a_user(finding, placement):
            return "These files seem to be meant for a home folder, where the setting works."
        if finding.code not in _BLEMISHES or not placement.kind.has_prompt:
            return None
        may_be_error = placement.capped("error") != "error" and finding.code not in _OF_THE_TEXT
        return None if may_be_error else self._installed(placement) or self._copied(file, placement)

    def _is_for_a_home(self, placement: Placement) -> bool:
        """Whether the project holds dotfiles, or publishes the folder for an installer to copy."""
        root, disk = placement.root, self._project.disk
        return placement.scope == "project" and (
            is_copy_of_a_home(self._project, root) or is_published(self._path, root, disk)
        )

    def _in_a_home(self, placement: Placement) -> Placement | None:
        """How the host would read the file there, if that is where it is meant to go."""
        if not self._is_for_a_home(placement):
            return None
        places = Places([(placement.host.name, placement.host.places)])
        matches = places.matches("user", placement.root, relative_path(self._path, placement.root))
        return next((match.placement() for match in matches if not match.place.unread), None)

    def _repeats_servers(self, finding: Finding, file: HostFile) -> bool:
        key = self._text[slice(*finding.span)].strip('"')
        if file.kind != "settings" or key != "mcpServers":
            return False
        try:
            servers = json.loads(self._text).get(key)
        except (ValueError, RecursionError, AttributeError):
            return False
        origin = file.origin._replace(scope="project") if file.origin.scope == "local" else file.origin
        defined = self._project.definitions.of(origin, "mcp-server").by_name
        return isinstance(servers, dict) and all(name.lower() in defined for name in servers)

    def _installed(self, placement: Placement) -> str | None:
        if not placement.is_in_project:
            return None
        installer = installer_of(self._path, placement.root, self._project.disk)
        return installer and f"{installer} installed this file, and its next update would undo a change."

    def _copied(self, file: HostFile, placement: Placement) -> str | None:
        if (
            file.kind == "skill"
            and placement.scope == "project"
            and has_own_licence(self._path, self._text, self._project.disk)
        ):
            return "This skill has a licence of its own, so it was probably copied from elsewhere."
        return None

    def _is_note(self, file: HostFile) -> bool:
        """A plain text among rules or commands, whose author evidently knows how to name those."""
        if file.kind not in ("rule", "command") or find_fences(self._text):
            return False
        others = files_beside(self._project, self._path, file.origin.host)
        return any(each.kind == file.kind and not each.dropped for each in others)

    def _works_for_a_user(self, finding: Finding, placement: Placement) -> bool:
        if finding.code != "ignored-key" or not (in_a_home := self._in_a_home(placement)):
            return False
        if placement.host.name not in self._for_a_user:
            analysis = self._project.analysis_as(self._path, in_a_home)
            self._for_a_user[placement.host.name] = {each.span for each in analysis.findings}
        return finding.span not in self._for_a_user[placement.host.name]

    def _is_convention(self, finding: Finding) -> bool:
        """An author's own key describes each agent in its own way, which a copied slip does not."""
        if finding.code != "unknown-key" or finding.advice:
            return False
        key = self._text[slice(*finding.span)]
        own = dict(self._facts.unknown_keys).get(key)
        if own is None or may_be_setting(key):
            return False
        values = self._project.remembered(unknown_keys_in, os.path.dirname(self._path)).get(key, {})
        return any(value != own for path, value in values.items() if path != self._path)

    @cached_property
    def _text(self) -> str:
        return self._read()
