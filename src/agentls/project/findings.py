"""A file's final findings: its own, those across files, then the user's say."""

import os
from collections.abc import Callable, Iterator
from itertools import islice

from agentls import limits
from agentls.analysis.document import Document
from agentls.analysis.merging import merge
from agentls.analysis.policy import apply_policy
from agentls.analysis.verdict import Analysis
from agentls.model.facts import FileFacts
from agentls.model.findings import Finding
from agentls.project.checks.duplicate_names import check_definitions
from agentls.project.checks.listing_budget import check_budget
from agentls.project.checks.overridden_rules import check_overridden_rules
from agentls.project.checks.paths import check_path_references
from agentls.project.checks.unresolved_names import check_name_references
from agentls.project.project import Project
from agentls.schema.host import Placement
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable

_MOST = limits.FINDINGS + 1  # of one check; `merge` says that there are more


def findings_in(project: Project, path: str, text: str | None = None, *, names: bool = True) -> list[Finding]:
    """What both the editor and `check` show. Without `names`, no other file is read."""

    def read() -> str:
        try:
            return project.disk.read(path).text if text is None else text
        except Unreadable:
            return ""

    document, facts = project.file(path)
    if not document:
        return []
    checks = [check_path_references(project, facts, read)]
    if facts.script or any(hook.launches for hook in facts.hooks):
        from agentls.project.checks.hook_scripts import check_hook_scripts

        checks.append(check_hook_scripts(project, path, facts))
    if names:
        checks += [check_name_references(project, facts), check_definitions(project, facts)]
        checks.append(check_overridden_rules(project, facts))
        checks += [check_budget(project, facts), _check_prompt(project, facts, read)]
    across = [_capped(finding, document.placements) for check in checks for finding in islice(check, _MOST)]
    if names and project.sources.personal and path in project.disk.overlays:
        across += _losses_not_told(project, facts, across)
    own = [each for each in facts.findings if not _is_excused(project, facts, each)]
    findings = merge([*own, *across]) if across else own
    if names and any(each.severity != "information" for each in findings):
        from agentls.project.checks.excuses import with_excuses

        findings = with_excuses(project, path, findings, read)
    if facts.suppressions and len(project.paths_to(path)) > 1:  # a host behind a link may need one
        document = document._replace(has_other_hosts=True)
    findings = apply_policy(document, facts.suppressions, findings)
    return findings if names else [each for each in findings if each.code != "unused-suppression"]


def missed_analysis(loader: Loader, path: str, finding: Finding) -> Analysis:
    """For a broken link, or a folder that cannot be entered, with the severity that is configured."""
    severities = loader.configuration(os.path.dirname(path)).severities(path)
    document = Document(path, "", [], severities=severities)
    return Analysis(document, [], apply_policy(document, (), [finding]))


def _capped(finding: Finding, placements: list[Placement]) -> Finding:
    """A specification's cap is for its own rules, and a dead link is one for any reader."""
    if finding.severity == "information":
        return finding
    own = (each for each in placements if each.host.name in finding.host_names)
    placement = next((each for each in own if not each.host.is_specification), None)
    return finding._replace(severity=placement.capped(finding.severity)) if placement else finding


def with_final_findings(project: Project, analysis: Analysis) -> Analysis:
    """For the version of the file that the project knows."""
    document = analysis.document
    return analysis._replace(findings=findings_in(project, document.path, document.text))


def _check_prompt(project: Project, facts: FileFacts, text: Callable[[], str]) -> Iterator[Finding]:
    """Few files need these checks, so they are imported late."""
    kinds = {reference.kind for reference in facts.path_references}
    if "import" in kinds or any(file.kind == "instructions" for file in facts.files):
        from agentls.project.checks.instruction_files import check_instructions

        yield from check_instructions(project, facts, text)
    if kinds & {"glob", "inherited"}:
        from agentls.project.checks.globs import check_globs

        yield from check_globs(project, facts)
    if any(file.origin.root == project.disk.home for file in facts.files):
        from agentls.project.checks.home_files import check_home_files

        yield from check_home_files(project, facts, text)


def _losses_not_told(project: Project, facts: FileFacts, told: list[Finding]) -> list[Finding]:
    from agentls.project.checks.inactive_names import check_standing

    spans = {each.span for each in told if each.code in ("duplicate-name", "over-budget")}
    return [each for each in check_standing(project, facts) if each.span not in spans]


def _is_excused(project: Project, facts: FileFacts, finding: Finding) -> bool:
    if finding.code != "misplaced-file" or facts.files[0].kind != "instructions":
        return False
    from agentls.project.checks.instruction_files import is_there_on_purpose

    return any(is_there_on_purpose(project, file) for file in facts.files)
