"""Reports an instruction file that another hides or the host cuts, and the faults of its imports."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, HostFile
from agentls.model.findings import Finding
from agentls.project.checks.imports import check_imports
from agentls.project.imports import imports_in
from agentls.project.instructions import finding_of, instructions
from agentls.project.project import Project
from agentls.project.session import session_in, startup_of
from agentls.schema.startup import InstructionFile, Session
from agentls.syntax.lines import line_end, line_start
from agentls.syntax.tree import Span
from agentls.workspace.signs import HOST_FOLDERS

# A repository with one of these holds a copy of someone's home folder.
_DOTFILES = frozenset({".bashrc", ".zshrc", ".gitconfig", ".vimrc", ".tmux.conf"})
_HOST_STATE = ("history.jsonl", "installation_id")  # hosts write these only in a home folder


def check_instructions(project: Project, facts: FileFacts, text: Callable[[], str]) -> Iterator[Finding]:
    text = cache(text)
    for file in facts.files:
        if file.is_misplaced:
            continue
        session, lost = _loss(project, file)
        if session and lost and lost.loss and not _is_read_anyway(project, file, session, lost, text()):
            if lost.loss.severity:
                at = _place_of_loss(text(), lost, session)
                yield finding_of(HOSTS[file.origin.host], lost.loss, at, is_cut=bool(lost.kept_bytes))
            if not lost.kept_bytes:
                continue
        if imports_in(facts, file.origin.host):
            yield from check_imports(project, facts, text, file.origin.host)


def is_there_on_purpose(project: Project, file: HostFile) -> bool:
    """For an instruction file that lies where its host does not look."""
    host, root = HOSTS[file.origin.host], file.origin.root
    if is_copy_of_a_home(project, root):
        return True
    if os.path.basename(file.path) == "AGENTS.md" and project.disk.has(root, "AGENTS.md"):
        return True  # as in any other folder, it is for the work on that folder
    found = instructions(project, host, session_in(project, host, root))
    is_brought_in = any(
        project.disk.is_same_file(each.file.path, file.path)
        and (each.importer or each.file.path != file.path)
        for each in found
    )
    return is_brought_in or (root != project.disk.home and any(each.file.path == file.path for each in found))


def is_copy_of_a_home(project: Project, root: str) -> bool:
    is_called_so = re.search(r"(?i)dot[-_]?files", root) is not None
    disk = project.disk
    has_state = any(disk.has(root, f"{folder}/{name}") for folder in HOST_FOLDERS for name in _HOST_STATE)
    return root != disk.home and (is_called_so or disk.has_any(root, _DOTFILES) or has_state)


def _loss(project: Project, file: HostFile) -> tuple[Session | None, InstructionFile | None]:
    """In a session that is started in the file's own folder."""
    host = HOSTS[file.origin.host]
    declared = startup_of(host).instructions if file.kind == "instructions" else None
    if not declared or file.origin.scope not in ("project", "local"):
        return None, None
    if _is_in_a_skill(project, file.origin.root):  # where nobody starts a session
        return None, None
    session = session_in(project, host, file.origin.root)
    return session, next((each for each in declared(session) if each.path == file.path and each.loss), None)


def _is_in_a_skill(project: Project, folder: str) -> bool:
    """A whole repository may be one skill, and people still work in its folders."""
    disk = project.disk
    inside = [*disk.up_to_repository(folder)][:-1] if disk.repository(folder) else []
    return any(disk.has(each, "SKILL.md") for each in (folder, *inside))


def _is_read_anyway(
    project: Project, file: HostFile, session: Session, lost: InstructionFile, text: str
) -> bool:
    """Through an import, a link or a copy."""
    if lost.kept_bytes:
        return False
    found = instructions(project, HOSTS[file.origin.host], session)
    return any(session.disk.text(each.file.path) == text for each in found if each.state == "active")


def _place_of_loss(text: str, lost: InstructionFile, session: Session) -> Span:
    """The first line, or the rest of the one in which the cut falls."""
    if not lost.kept_bytes:
        return Span(0, line_end(text, 0))
    encoded = text.encode(errors="replace")
    mark = min(3, max(0, session.disk.size(lost.path) - len(encoded)))  # the text lacks a byte order mark
    at = len(encoded[: lost.kept_bytes - mark].decode(errors="ignore"))
    end = line_end(text, at)
    return Span(at if at < end else line_start(text, at), end)
