"""Tells when a host complains about a file that was written for another one."""

from typing import NamedTuple

from agentls.model.facts import HostFile
from agentls.model.findings import Finding
from agentls.project.project import Project
from agentls.schema.host import Host, Placement
from agentls.syntax.fences import find_fences
from agentls.workspace.containment import relative_path
from agentls.workspace.installers import installer_of
from agentls.workspace.signs import has_marker

OF_KEYS = (
    "ignored-key",
    "invalid-value",
    "unavailable-tool",
    "unknown-key",
    "unknown-tool",
    "unresolved-name",
)
_VENDORED = ("vendor", "vendored", "third-party", "third_party")
_OF_HOOKS = ("dead-matcher", "timeout-unit", "unknown-event", "unknown-key", "unknown-tool")


class HostReading(NamedTuple):
    """A file as one of several hosts reads it."""

    project: Project
    file: HostFile
    placement: Placement
    all_placements: list[Placement]
    text: str

    def excuse_for(self, finding: Finding) -> str | None:
        to_be_warned = f"Add `{self.placement.host.name}` to `hosts` to be warned."
        if self.file.kind == "skill" and self._is_only_assumed(finding):
            return f"Nothing here shows that it is in use. {to_be_warned}"
        if finding.code == "missing-key" and self._is_given_no_skills():
            return f"Nothing here shows that it is given skills. {to_be_warned}"
        if self._is_vendored_for_another():
            return f"This is someone else's plugin, which is here for another host. {to_be_warned}"
        if finding.severity == "error":
            return None
        if self.placement.is_incidental and not self._shows_cli():
            return f"Nothing here shows that its CLI is in use. {to_be_warned}"
        if finding.code in _OF_HOOKS and (author := self._author_of_hooks()):
            return f"These hooks use a variable of {author.title}, so they were written for that."
        if not self.placement.guest or self.file.dropped or not self.placement.kind.has_prompt:
            return None
        if finding.code == "literal-placeholder" and not self._owners() <= {*finding.host_names}:
            return "It was written for the host whose folder this is."
        if finding.code == "unknown-key" and self.file.kind == "skill" and not finding.fixes:
            return "Other hosts read this folder too, and may know the key."
        return None

    def _is_only_assumed(self, finding: Finding) -> bool:
        project, path, placement = self.project, self.file.path, self.placement
        if not project.loader.detector.is_only_assumed(placement):
            return False
        if not self.file.dropped:
            is_minor_key = finding.code in (*OF_KEYS, "type-mismatch") and finding.severity != "error"
            return is_minor_key or finding.code in ("literal-placeholder", "over-budget")
        # A link shows which host it is for. An installer fills this folder for whichever there may be.
        is_linked = len(project.paths_to(path)) > 1
        return is_linked or (
            placement.is_in_project and bool(installer_of(path, placement.root, project.disk))
        )

    def _is_given_no_skills(self) -> bool:
        """For a skill without frontmatter. Where nothing shows its CLI, the host may only review changes."""
        host, root = self.placement.host, self.placement.root
        if self.file.kind != "skill" or not (self.placement.guest and host.cli_markers and self._owners()):
            return False
        has_own = any(self.project.disk.has(root, f"{folder}/skills") for folder in host.top_names)
        return not (has_own or self._shows_cli() or find_fences(self.text))

    def _is_vendored_for_another(self) -> bool:
        loader, host, root = self.project.loader, self.placement.host, self.placement.root
        top = self.project.disk.repository(root) if self.placement.scope == "plugin" else None
        if not top or relative_path(root, top).partition("/")[0] not in _VENDORED:
            return False
        in_use = [each.host for each in self.all_placements if loader.detector.in_use(each.host, top)]
        return bool(in_use) and host not in in_use and not (loader.hosts or loader.configuration(root).hosts)

    def _author_of_hooks(self) -> Host | None:
        """A plugin for several hosts has one place for hooks."""
        first, own = self.all_placements[0], self.placement
        is_second = own is not first and (own.scope, own.kind.name, own.severity_cap) == (
            "plugin",
            "hooks",
            "warning",
        )
        return first.host if is_second and f"{first.host.name.upper()}_PLUGIN_ROOT" in self.text else None

    def _owners(self) -> set[str]:
        """The programs whose own folder this is."""
        hosts = (each.host for each in self.all_placements if not each.guest)
        return {host.name for host in hosts if not host.is_specification}

    def _shows_cli(self) -> bool:
        disk, root = self.project.disk, self.placement.root
        folders = disk.up_to_repository(root) if disk.repository(root) else [root]
        own = (folder for folder in folders if folder != disk.home)
        markers = self.placement.host.cli_markers
        return any(has_marker(disk, folder, marker) for folder in own for marker in markers)


def is_for_the_editor(finding: Finding, host: Host, text: str) -> bool:
    """For a hook or its script, where the facts are those of the host's CLI."""
    if finding.code not in ("unknown-input", "ignored-output") or not host.editor_tools:
        return False
    may_work_there = finding.code == "ignored-output" or text.startswith("tool_", finding.span.start)
    return may_work_there and any(tool in text for tool in host.editor_tools)
