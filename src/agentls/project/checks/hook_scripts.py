"""Joins what a script does with the hooks that run it."""

import os
from collections.abc import Iterator

from agentls.analysis.hooks.blocking import check_launch
from agentls.analysis.hooks.checks import check_script
from agentls.analysis.hooks.runs import run_of
from agentls.model.facts import FileFacts
from agentls.model.findings import Finding
from agentls.project.checks.paths import check_path_references
from agentls.project.checks.script_paths import check_script_path
from agentls.project.project import Project


def check_hook_scripts(project: Project, path: str, facts: FileFacts) -> Iterator[Finding]:
    """For a script, or for a file with hooks that run some."""
    if facts.script:
        runs = [run_of(hook, launch) for hook, launch in project.hook_scripts.hooks_running(path)]
        # Git for Windows converts line ends at checkout, and its shell takes them.
        script = facts.script._replace(has_crlf=False, has_bom=False) if os.name == "nt" else facts.script
        yield from check_script(script, [run for run in runs if run])
    present = project.hook_scripts.run_by(path)
    for hook in facts.hooks:
        for launch in hook.launches:
            if not (reference := launch.script):
                continue
            if launch.assumed_root == "repository" and project.disk.has(hook.origin.root, ".git"):
                yield from check_path_references(project, FileFacts(path_references=(reference,)), str)
            if reference.target not in present:
                continue
            run, known = run_of(hook, launch), project.facts(reference.target).script
            if run:
                yield from check_script_path(project, reference, run)
            # A script that serves several events may refuse on another one.
            events = {other.event for other, _ in project.hook_scripts.hooks_running(reference.target)}
            if run and known and known.program and (len(events) == 1 or run.event.is_guard):
                yield from (each._replace(related=()) for each in check_launch(known.program, run))
