"""Words the finding for a file that is missing, and tells when its author may well have it."""

import os
import re

from agentls.hosts import HOSTS
from agentls.model.facts import PathReference
from agentls.model.findings import Finding, Fix, Severity
from agentls.project.project import Project
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.tree import Edit
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import upwards
from agentls.workspace.elsewhere import is_kept_out_of_git

NOT_IN_GIT = "Git ignores that path, so the file may be private or made later."


def missing_file(project: Project, reference: PathReference, severity: Severity) -> Finding:
    span, (folder, name) = reference.span, os.path.split(reference.target)
    meant = project.nearest_file(folder, name)
    fixes = []
    if meant and reference.written.endswith(name) and re.fullmatch(r"[\w.-]+", meant):
        edit = Edit(span.end - len(name), span.end, meant)
        fixes.append(
            Fix(f"Change to {code(meant)}", lambda editor: [edit], editor_only=meant.lower() != name.lower())
        )
    cause = f"{code(reference.written)} does not exist"
    if reference.kind == "link":
        cause += ", so the agent cannot follow this link"
    hosts = (HOSTS[reference.origin.host].label,)
    return Finding(
        span, severity, "missing-file", cause, reference.reaction, did_you_mean(meant), hosts, tuple(fixes)
    )


def missing_instructions(project: Project, reference: PathReference) -> Finding:
    """People keep their own instructions out of Git, and have a shared file name them."""
    finding = missing_file(project, reference, "warning")
    if is_private_or_built(project, reference):
        return finding._replace(severity="information", excuse=NOT_IN_GIT)
    forms = (reference.target + suffix for suffix in (".example", ".sample", ".template"))
    has_form = any(project.disk.target(each) != "missing" for each in forms)
    is_optional = has_form or ".local." in reference.written
    return finding._replace(severity="information") if is_optional else finding


def is_private_or_built(project: Project, reference: PathReference) -> bool:
    """A plugin or skill must be complete. If Git ignores the referring file too, its rules show nothing."""
    folder, name = os.path.split(reference.path)
    is_in_skill = name == "SKILL.md" and is_inside(reference.target, folder)
    is_part_of_skill = is_in_skill and not project.disk.has(folder, ".gitignore")  # or it builds some itself
    if (
        reference.origin.scope == "plugin"
        or is_part_of_skill
        or is_kept_out_of_git(reference.path, project.disk)
    ):
        return False
    return is_kept_out_of_git(reference.target, project.disk)


def template_with_it(project: Project, reference: PathReference) -> str | None:
    """For a project in `templates/`, the one beside it that has the file. Scaffolders combine those."""
    root = reference.origin.root
    templates = os.path.dirname(root)
    is_template = reference.origin.scope == "project" and os.path.basename(templates) == "templates"
    if not is_template or project.disk.repository(root) == root or not is_inside(reference.target, root):
        return None
    inner = os.path.relpath(reference.target, root)
    for other in sorted(project.disk.names(templates)):
        if project.disk.target(os.path.join(templates, other, inner)) != "missing":
            return other
    return None


def is_in_absent_submodule(project: Project, reference: PathReference) -> bool:
    """Git leaves an empty folder for a submodule that is not checked out."""
    repository = project.disk.repository(os.path.dirname(reference.path))
    if not repository or not project.disk.has(repository, ".gitmodules"):
        return False
    folders = upwards(os.path.dirname(reference.target))
    nearest = next((folder for folder in folders if project.disk.target(folder) != "missing"), repository)
    return not project.disk.names(nearest)
