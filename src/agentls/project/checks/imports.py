"""Reports `@path` imports that were meant to bring in a file and do not, or bring in too much."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, Miss, PathReference
from agentls.model.findings import THE_HOST, Code, Finding, Fix
from agentls.project.checks.missing_files import missing_instructions
from agentls.project.imports import follow, grammar, imports_in, is_outside_project, is_private
from agentls.project.project import Project
from agentls.schema.imports import Imports
from agentls.schema.wording import code
from agentls.syntax.tree import Edit
from agentls.workspace.containment import is_inside

_DOCUMENT = r"(?i)\.(?:md[cx]?|markdown|txt|rst)$"
_FILE = r"\.[A-Za-z]\w*$"
# Examples, globs, and files that each user may or may not have.
_NO_ONE_FILE = r"(?i)(?:^|/)path/to/|\.\.\.|[*{}<>\[$|]|^(?:file(?:name)?|path|name)\.\w+$|\.local\.\w+$"
_SECRETS = r"(?:^|/)\.env(?:\.(?!example$|sample$|template$|dist$)[\w.-]+)?$"
_MOST_INDENT = 80
_SKIPS = "imports nothing here"


def check_imports(
    project: Project, facts: FileFacts, text: Callable[[], str], host: str
) -> Iterator[Finding]:
    when = next(file.when for file in facts.files if file.origin.host == host)
    seen = {os.path.realpath(facts.files[0].path)}
    for reference in imports_in(facts, host):
        if finding := fault_of(project, reference, text):
            yield finding
            continue
        for step in follow(project, [reference], seen):
            if step.facts is None:
                yield _too_deep(reference, step.reference, step.hops)
                continue
            if when and step.hops == 1 and not _is_loaded_anyway(project, reference):
                yield _unscoped(reference)
            yield from _faults_further_on(project, reference, step.reference.target, step.facts)


def _faults_further_on(
    project: Project, first: PathReference, path: str, facts: FileFacts
) -> Iterator[Finding]:
    """An imported file is not checked by itself, so its faults are shown at the import that leads to it."""
    if any(file.origin.host == first.origin.host for file in project.facts(path).files):
        return
    text = cache(lambda: project.disk.read(path).text)
    for reference in imports_in(facts, first.origin.host):
        finding = fault_of(project, reference, text)
        if finding and finding.severity == "warning":
            name = os.path.relpath(path, first.origin.root).replace(os.sep, "/")
            yield finding._replace(span=first.span, cause=f"in {code(name)}, {finding.cause}", fixes=())


def fault_of(project: Project, reference: PathReference, text: Callable[[], str]) -> Finding | None:
    """`text` is that of the file which holds the import."""
    if not (imports := grammar(reference.origin)):
        return None
    if not reference.missed and re.search(_SECRETS, reference.written):
        cause, reaction = f"{code('@' + reference.written)} is an import", "sends this file to the model"
        advice = "If it holds secrets, put the name in backticks."
        return _finding(reference, "imported-secret", cause, reaction, advice, _quoting(reference))
    if is_outside_project(project, reference) and not imports.asks_outside:
        return _outside(reference, imports)
    if is_private(project, reference):
        return None
    target = project.disk.target(reference.target)
    if target == "missing":
        return _missing(project, reference, imports)
    miss = (
        Miss(f"{code(reference.written)} is a folder", "Import each file by itself.")
        if target == "folder"
        else reference.missed
    )
    if not miss:
        return None
    is_meant = re.search(_DOCUMENT, reference.written) or _stands_alone(reference, text())
    if is_meant or (imports.replaces_failures and miss.is_seen):
        return _failure(reference, imports, miss)
    # In a sentence, `@src/` and `@logo.png` may only point at something.
    if target == "folder" or re.search(_SECRETS, reference.written):
        return None
    return _failure(reference, imports, miss)._replace(severity="information")


def _outside(reference: PathReference, imports: Imports) -> Finding | None:
    if imports.replaces_failures and not reference.missed:
        return _failure(
            reference,
            imports,
            Miss(
                f"{code(reference.written)} lies outside the project",
                "Put it in backticks, or move the file.",
            ),
        )
    return None


def _missing(project: Project, reference: PathReference, imports: Imports) -> Finding | None:
    written = reference.written
    is_replaced = imports.replaces_failures and (not reference.missed or reference.missed.is_seen)
    if (meant := _from_root(project, reference)) and (is_replaced or re.search(_FILE, written)):
        edit = Edit(*reference.span, meant.replace(" ", "\\ "))
        cause = f"{THE_HOST} looks for {code(written)} from this file's own folder"
        fix = Fix(f"Change to {code(meant)}", lambda editor: [edit])
        advice = f"Write {code('@' + meant)}."
        if miss := reference.missed:
            advice += f" Besides, {miss.cause}. {miss.advice}"
        finding = _finding(reference, "missing-file", cause, _SKIPS, advice, fix)
        if not is_replaced and _is_loaded_at_start(project, reference, meant):
            return finding._replace(severity="information", excuse="It loads that file anyway.", fixes=())
        return finding
    if _is_meant_as_file(project, reference) and (is_replaced or not reference.missed):
        return missing_instructions(project, reference._replace(reaction=_reaction(imports)))
    if not is_replaced:
        return None
    cause = f"{THE_HOST} reads {code('@' + written)} as an import, and there is no such file"
    advice = "Put it in backticks."
    return _finding(reference, "ignored-import", cause, _reaction(imports), advice, _quoting(reference))


def _is_meant_as_file(project: Project, reference: PathReference) -> bool:
    """Unlike `@types/node`, `@someone` and `@app.route`."""
    written = reference.written
    if re.search(_NO_ONE_FILE, written) or not re.search(_FILE, written):
        return False
    if re.search(_DOCUMENT, written) or written.startswith(("./", "../", "~/")):
        return True
    first, slash, _ = written.partition("/")
    return bool(first and slash) and project.disk.is_folder(os.path.dirname(reference.path), first)


def _from_root(project: Project, reference: PathReference) -> str | None:
    """The path to write, if the file is found from a folder further up."""
    folder = os.path.dirname(reference.path)
    root = reference.origin.root
    for base in root, project.disk.repository(root) or root:
        target = os.path.normpath(os.path.join(base, reference.written.replace("\\ ", " ").lstrip("/")))
        is_other = is_inside(target, base) and target != reference.path
        if is_other and project.disk.target(target) in ("file", "program"):
            return os.path.relpath(target, folder).replace(os.sep, "/")
    return None


def _stands_alone(reference: PathReference, text: str) -> bool:
    start, end = reference.span
    before, after = text[max(0, start - _MOST_INDENT) : start - 1], text[end : end + _MOST_INDENT]
    return not (before.rpartition("\n")[2] + after.partition("\n")[0]).strip(" \t\r\ufeff")


def _is_loaded_anyway(project: Project, reference: PathReference) -> bool:
    """An instruction file, or a rule that says itself when it is loaded."""
    files = project.facts(reference.target).files
    return any(file.kind in ("instructions", "rule") and not file.when for file in files)


def _is_loaded_at_start(project: Project, reference: PathReference, relative: str) -> bool:
    target = os.path.normpath(os.path.join(os.path.dirname(reference.path), relative))
    return any(
        file.origin == reference.origin
        and file.kind in ("instructions", "rule")
        and not (file.when or file.dropped)
        for file in project.facts(target).files
    )


def _reaction(imports: Imports) -> str:
    return "sends the model an error in its place" if imports.replaces_failures else _SKIPS


def _failure(reference: PathReference, imports: Imports, miss: Miss) -> Finding:
    reaction = _reaction(imports) if miss.is_seen else _SKIPS
    return _finding(reference, "ignored-import", miss.cause, reaction, miss.advice)


def _too_deep(first: PathReference, last: PathReference, hops: int) -> Finding:
    cause = f"from here it takes {hops} imports to reach {code(last.written)}"
    reaction = f"stops after {hops - 1} and never loads that file"
    return _finding(first, "ignored-import", cause, reaction, "Import it from a file earlier in the chain.")


def _unscoped(reference: PathReference) -> Finding:
    cause, reaction = (
        "a rule's `paths` does not apply to the files that it imports",
        "loads this file in every session",
    )
    advice = "Move its text into the rule, or name it without the `@`."
    return _finding(reference, "unscoped-import", cause, reaction, advice)


def _quoting(reference: PathReference) -> Fix:
    start, written = reference.span.start - 1, reference.written.rstrip(".,:;!?)")
    edit = Edit(start, start + 1 + len(written), f"`@{written}`")
    return Fix("Put it in backticks", lambda editor: [] if "`" in written else [edit])


def _finding(
    reference: PathReference, kind: Code, cause: str, reaction: str, advice: str, fix: Fix | None = None
) -> Finding:
    hosts = (HOSTS[reference.origin.host].label,)
    return Finding(reference.span, "warning", kind, cause, reaction, advice, hosts, (fix,) if fix else ())
