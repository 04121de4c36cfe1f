"""Tells when a file that no host loads where it lies is not meant for the host that it is judged for."""

import os
import re

from agentls.analysis.placement import is_put_aside
from agentls.hosts import HOSTS
from agentls.project.checks.neighbours import files_beside
from agentls.project.project import Project
from agentls.schema.host import Placement
from agentls.syntax.fences import find_fences
from agentls.workspace.containment import relative_path
from agentls.workspace.other_programs import other_program_for
from agentls.workspace.readme import readme_of
from agentls.workspace.signs import HOST_FOLDERS

_IDLE = "No host loads this file from here, and this project has others that are in use."
# As Handlebars and Jinja write it: at the start of a line, or in place of a whole value.
_TEMPLATE_SYNTAX = r"(?m)^(?:[\w-]+: *)?\{[{%]"
_MANIFEST = r"plugin\.json|\.\w+-plugin"
_FEWEST_LEFT_OUT = 3  # fewer may have been forgotten
_EXAMPLES = frozenset({"demo", "demos", "example", "examples", "sample", "samples"})


def why_spare(project: Project, path: str, placement: Placement, text: str, *, is_minor: bool) -> str | None:
    """In a sentence. A minor fault needs less evidence."""
    loader, top = project.loader, project.disk.repository(placement.root)
    configuration = loader.configuration(placement.root)
    if loader.hosts or configuration.assignments:
        return None
    is_guessed = placement.scope == "loose" and not configuration.hosts
    if is_guessed and (program := other_program_for(placement.root, text, project.disk)):
        host = placement.host.name
        return f"This file seems to be for {program}. Add `{host}` to `hosts` to be warned."
    if (is_guessed or is_put_aside(path, placement.root)) and _is_template(text):
        return "This file is a template, which has yet to be filled in."
    if not configuration.hosts and _is_plugin_of_another(project, placement):
        return f"The README does not name this host. Add `{placement.host.name}` to `hosts` to be warned."
    if placement.unread and _is_left_for_another(project, path, placement):
        return "Most files here are left out of the manifest, so they may be for the plugin's other program."
    if not top:
        return None
    first, *rest = relative_path(path, top).split("/")
    is_in_host_folder = first.startswith(".") and first.removeprefix(".") in HOSTS
    if placement.scope == "loose" and first.startswith(".") and _has_others(project, top, placement):
        # A plugin or extension that is kept in a host's folder is installed from there.
        is_template = is_in_host_folder and not any("plugin" in each or "extension" in each for each in rest)
        if is_minor or is_template:
            return _IDLE
    if is_minor and not _EXAMPLES.isdisjoint(relative_path(placement.root, top).split("/")):
        return "This file is part of an example."
    if is_minor and placement.scope == "plugin" and is_in_host_folder and _has_licence(project, placement):
        return "This plugin has a licence of its own, so it was probably copied from elsewhere."
    return None


def _is_plugin_of_another(project: Project, placement: Placement) -> bool:
    """Many programs have a `plugin.json` in a folder's root, and Copilot installs Claude Code's plugins."""
    host, root, disk = placement.host, placement.root, project.disk
    if placement.scope != "plugin" or not host.plugins:
        return False
    manifests = [each for each in host.plugins.own_manifests if disk.has(root, each)]
    if manifests == ["plugin.json"] and "$schema" not in (disk.manifest(root, "plugin.json") or {}):
        others = list(HOSTS)
    elif any(name.endswith(".agent.md") for name in disk.names(os.path.join(root, "agents"))):
        others = ["copilot"]
    else:
        return False
    readme = readme_of(root, disk).lower()
    return host.name not in readme and any(name in readme for name in others)


def _is_template(text: str) -> bool:
    fenced = find_fences(text)
    return fenced is not None and re.search(_TEMPLATE_SYNTAX, text[slice(*fenced.block)]) is not None


def _is_left_for_another(project: Project, path: str, placement: Placement) -> bool:
    """A plugin with two manifests may keep each program's agents or commands apart."""
    if placement.scope != "plugin" or placement.kind.name not in ("agent", "command"):
        return False
    manifests = [name for name in project.disk.names(placement.root) if re.fullmatch(_MANIFEST, name)]
    if len(manifests) < 2 or os.path.dirname(os.path.dirname(path)) != placement.root:
        return False
    files = list(files_beside(project, path, placement.host.name))
    left_out = sum(file.is_misplaced for file in files)
    return left_out >= max(_FEWEST_LEFT_OUT, len(files) / 2)


def _has_others(project: Project, top: str, placement: Placement) -> bool:
    return any(project.disk.has(top, f"{folder}/{placement.kind.name}s") for folder in HOST_FOLDERS)


def _has_licence(project: Project, plugin: Placement) -> bool:
    is_nested = project.disk.repository(plugin.root) != plugin.root
    return is_nested and any(name.startswith("LICENSE") for name in project.disk.names(plugin.root))
