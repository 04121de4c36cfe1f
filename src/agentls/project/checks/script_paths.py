"""Reports a hook that names its script by a path that does not always lead to it."""

import re
from collections.abc import Iterator

from agentls.analysis.hooks.runs import Run
from agentls.model.facts import Hook, PathReference
from agentls.model.findings import Finding, Fix
from agentls.project.project import Project
from agentls.schema.wording import code
from agentls.syntax.editor import Editor
from agentls.syntax.strings import index_at
from agentls.syntax.tree import Edit
from agentls.workspace.containment import relative_path
from agentls.workspace.elsewhere import is_kept_out_of_git


def check_script_path(project: Project, reference: PathReference, run: Run) -> Iterator[Finding]:
    """For a script that is there."""
    if finding := _fault(project, reference, run):
        variable = run.launch.root_variable or next(iter(run.contract.variables), "")
        root = f"${{{variable}}}" if variable else "$(git rev-parse --show-toplevel)"
        fix = Fix(
            f"Start the path with {code(root)}", lambda editor: _rooted(editor, run.hook, reference, root)
        )
        command = run.hook.action
        is_in_command = command is not None and command.start <= reference.span.start < command.end
        yield finding._replace(advice=f"{fix.title}.", fixes=(fix,) if is_in_command else (), related=())


def _fault(project: Project, reference: PathReference, run: Run) -> Finding | None:
    start, span, written = run.launch.assumed_root, reference.span, code(reference.written)
    if start == "plugin":
        cause = f"{written} is in the plugin, but a hook starts in the user's project"
        return run.finding("missing-file", span, cause, "does not find the script there")
    if run.launch.is_guest:  # the host that the hook was written for tells of it
        return None
    if start == "author's folder" and not is_kept_out_of_git(reference.path, project.disk):
        cause = "this path leads into one person's home folder"
        reaction = "cannot run this hook for anyone else"
        return run.finding("unportable-path", span, cause, reaction, severity="warning")
    if start == "working folder" and run.contract.follows_cd and run.event.is_guard:
        cause = f"{written} is a relative path"
        reaction = "cannot run this guard once the model has changed to another folder"
        return run.finding("unportable-path", span, cause, reaction, severity="information")
    return None


def _rooted(editor: Editor, hook: Hook, reference: PathReference, root: str) -> list[Edit]:
    if not hook.action:
        return []
    text, start = hook.action.text, index_at(editor.source, hook.action, reference.span.start)
    if text[:start].count("'") % 2:
        return []
    is_quoted = text[:start].count('"') % 2 or "args" in hook.fields
    inner = re.escape(relative_path(reference.target, hook.origin.root))
    old_root = re.compile(rf"\./|/.*?/(?={inner})").match(text, start)
    end = old_root.end() if old_root else start
    return editor.retext(hook.action, f"{root}/" if is_quoted else f'"{root}"/', start, end)
