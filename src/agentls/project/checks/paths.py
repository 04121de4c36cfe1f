"""Reports scripts and paths that lead nowhere, and scripts that cannot be run."""

import os
import re
from collections.abc import Callable, Iterator

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, PathReference
from agentls.model.findings import Finding, Fix, Severity
from agentls.project.checks.missing_files import (
    NOT_IN_GIT,
    is_in_absent_submodule,
    is_private_or_built,
    missing_file,
    template_with_it,
)
from agentls.project.project import Project
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.tree import Edit
from agentls.workspace.containment import relative_path

# What lies in these folders may exist only after an install or a build.
_GENERATED = r"(?:^|/)(?:node_modules|dist|build|target|\.?venv)/"


def check_path_references(project: Project, facts: FileFacts, text: Callable[[], str]) -> Iterator[Finding]:
    links = []
    for reference in facts.path_references:
        if reference.kind in ("import", "inherited", "glob"):  # each has a check of its own
            continue
        target = project.disk.target(reference.target)
        if reference.kind == "rival":
            if target != "missing":
                yield _rival(reference)
        elif target == "file" and reference.kind == "script":
            yield _not_executable(reference)
        elif target != "missing" or _is_module_found(project, reference):
            continue
        elif reference.kind != "link":
            yield _missing(project, reference)
        else:
            links.append(reference)
    if links:
        from agentls.project.checks.dead_links import check_links  # few files have one

        yield from check_links(project, links, text, facts.body)


def _is_module_found(project: Project, reference: PathReference) -> bool:
    stem = re.sub(r"\.[cm]?js$", "", reference.target)
    suffixes = (".ts", ".tsx", ".mts", ".js", ".mjs") if reference.kind == "module" else ()
    return any(project.disk.target(stem + suffix) != "missing" for suffix in suffixes)


def _missing(project: Project, reference: PathReference) -> Finding:
    finding = missing_file(project, reference, "error")
    if meant := _meant_from_the_root(project, reference):
        cause = f"this path starts at the folder of this file, where {code(reference.written)} does not exist"
        fix = Fix(f"Change to {code(meant)}", lambda editor: [Edit(*reference.span, meant)])
        finding = finding._replace(cause=cause, advice=did_you_mean(meant), fixes=(fix,))
    if is_in_absent_submodule(project, reference):
        return finding._replace(severity="information", excuse="Its submodule may not be checked out.")
    if other := template_with_it(project, reference):
        excuse = f"The template {code(other)} has that file, and may be combined with this one."
        return finding._replace(severity="information", excuse=excuse)
    if not reference.reaction:
        return finding._replace(severity="information")
    if not re.search(_GENERATED, reference.written):
        return finding
    if is_private_or_built(project, reference):
        return finding._replace(severity="information", excuse=NOT_IN_GIT)
    return finding._replace(severity="warning")


def _meant_from_the_root(project: Project, reference: PathReference) -> str | None:
    """The path to write, if this one starts at the project's root and not at the file's folder."""
    folder = os.path.dirname(reference.path)
    from_file, from_root = (
        os.path.normpath(os.path.join(base, reference.written)) for base in (folder, reference.origin.root)
    )
    if reference.target != from_file or project.disk.target(from_root) == "missing":
        return None
    return relative_path(from_root, folder)


def _rival(reference: PathReference) -> Finding:
    cause = f"this value conflicts with the {code(os.path.basename(reference.target))} that exists"
    hosts, advice = (HOSTS[reference.origin.host].label,), "Remove the value or that file."
    return Finding(reference.span, "error", "invalid-value", cause, reference.reaction, advice, hosts)


def _not_executable(reference: PathReference) -> Finding:
    severity: Severity = "error" if reference.reaction else "warning"
    cause = f"{code(reference.written)} is not executable"
    advice = f"Run {code('chmod +x')} on it, or start it with its interpreter."
    hosts = (HOSTS[reference.origin.host].label,)
    return Finding(reference.span, severity, "not-executable", cause, reference.reaction, advice, hosts)
