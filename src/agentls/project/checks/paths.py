"""Reports scripts, paths and links that lead nowhere, and scripts that cannot be run."""

import os
import re
from collections.abc import Callable, Iterator

from agentls.analysis.placement import is_put_aside
from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, PathReference
from agentls.model.findings import Finding, Fix, Severity
from agentls.project.project import Project
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.markdown import in_prose, outside_samples
from agentls.syntax.tree import Edit
from agentls.workspace.containment import is_inside, relative_path
from agentls.workspace.disk import upwards
from agentls.workspace.elsewhere import is_kept_out_of_git

# What lies in these folders may exist only after an install or a build.
_GENERATED = r"(?:^|/)(?:node_modules|dist|build|target|\.?venv)/"
# Examples such as `[title](url)` are not meant to lead anywhere.
_PATH = r"^\.\.?/|/$|\.[A-Za-z]\w*$"
_STAND_IN = (
    r"(?:^|/)path/to/|^www\.|(?<![A-Za-z])(?:N{3,}|X{3,}|YYYY)(?![a-z])|\.\.\.|…"
    r"|(?:^|/)(?:your|foo|slug)[-_./]"
    r"|(?:^|/)(?:file|filename|link|name|title|image|img|screenshot|[\w-]+-(?:name|title))\.\w+$"
)
_NOT_IN_GIT = "Git ignores that path, so the file may be private or made later."
_MOST_FOLDERS = 20


def check_path_references(project: Project, facts: FileFacts, text: Callable[[], str]) -> Iterator[Finding]:
    dead_links = []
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
        elif _is_dead_link(project, reference):
            dead_links.append(reference)
    if dead_links:
        source, spans = text(), {link.span for link in dead_links}
        prose = set(outside_samples(source, facts.body, in_prose(source, facts.body, spans)))
        yield from (_dead_link(project, link) for link in dead_links if link.span in prose)


def _dead_link(project: Project, link: PathReference) -> Finding:
    finding = missing_file(project, link, "warning")
    if meant := _found_nearby(project, link):
        edit = Edit(*link.span, meant)
        fix = Fix(f"Change to {code(meant)}", lambda editor: [edit], editor_only=True)
        finding = finding._replace(advice=did_you_mean(meant), fixes=(fix,))
    excuse = _excuse_for_link(project, link, is_nearby=bool(meant))
    return finding._replace(severity="information", excuse=excuse) if excuse else finding


def _found_nearby(project: Project, link: PathReference) -> str | None:
    """The path to write, if the link has too few or too many `../`, or lacks one folder."""
    disk, folder = project.disk, os.path.dirname(link.path)
    rest = re.sub(r"^(?:\.\.?/)+", "", link.written)
    if link.written.startswith("../"):
        bases = [*disk.up_to_repository(folder)] if disk.repository(folder) else []
    else:
        below = sorted(name for name, entry in disk.entries(folder).items() if entry == "folder")
        bases = [os.path.join(folder, name) for name in below[:_MOST_FOLDERS]]
    found = [os.path.join(base, rest) for base in bases if disk.has(base, rest)]
    if len(found) != 1 or os.path.normpath(found[0]) == link.path:
        return None
    meant = os.path.relpath(found[0], folder).replace(os.sep, "/")
    return meant if re.fullmatch(r"[\w./-]+", meant) else None


def _excuse_for_link(project: Project, link: PathReference, *, is_nearby: bool) -> str:
    if is_put_aside(link.path, link.origin.root):
        return "This file lies in a folder of templates or of things put aside."
    if is_nearby:
        return ""
    repository = project.disk.repository(os.path.dirname(link.path))
    if repository and not is_inside(link.target, repository):
        return "The link leaves the repository, so it may work elsewhere."
    return _NOT_IN_GIT if _is_private_or_built(project, link) else ""


def _is_private_or_built(project: Project, reference: PathReference) -> bool:
    """A plugin or skill must be complete. If Git ignores the referring file too, its rules show nothing."""
    folder, name = os.path.split(reference.path)
    is_part_of_skill = name == "SKILL.md" and is_inside(reference.target, folder)
    if (
        reference.origin.scope == "plugin"
        or is_part_of_skill
        or is_kept_out_of_git(reference.path, project.disk)
    ):
        return False
    return is_kept_out_of_git(reference.target, project.disk)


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
    if not reference.reaction or _is_in_absent_submodule(project, reference):
        return finding._replace(severity="information")
    if not re.search(_GENERATED, reference.written):
        return finding
    if _is_private_or_built(project, reference):
        return finding._replace(severity="information", excuse=_NOT_IN_GIT)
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


def _is_in_absent_submodule(project: Project, reference: PathReference) -> bool:
    """Git leaves an empty folder for a submodule that is not checked out."""
    repository = project.disk.repository(os.path.dirname(reference.path))
    if not repository or not project.disk.has(repository, ".gitmodules"):
        return False
    folders = upwards(os.path.dirname(reference.target))
    nearest = next((folder for folder in folders if project.disk.target(folder) != "missing"), repository)
    return not project.disk.names(nearest)


def _is_dead_link(project: Project, link: PathReference) -> bool:
    """An agent also finds a path that starts at the root of the plugin, project or repository."""
    if not re.search(_PATH, link.written) or re.search(_STAND_IN, link.written):
        return False
    if _is_in_absent_submodule(project, link):
        return False
    roots = {link.origin.root, project.sources.top(link.origin) or link.origin.root}
    roots.add(os.path.dirname(os.path.realpath(link.path)))  # where it was written, if it is linked here
    targets = (os.path.normpath(os.path.join(root, link.written)) for root in roots)
    return all(project.disk.target(target) == "missing" for target in targets)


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


def missing_instructions(project: Project, reference: PathReference) -> Finding:
    """People keep their own instructions out of Git, and have a shared file name them."""
    finding = missing_file(project, reference, "warning")
    if _is_private_or_built(project, reference):
        return finding._replace(severity="information", excuse=_NOT_IN_GIT)
    forms = (reference.target + suffix for suffix in (".example", ".sample", ".template"))
    is_optional = ".local." in reference.written or any(project.disk.target(each) == "file" for each in forms)
    return finding._replace(severity="information") if is_optional else finding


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
