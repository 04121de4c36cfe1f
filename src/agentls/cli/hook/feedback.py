"""What an agent is told after it has written a file, and when it is about to stop."""

import os
from collections.abc import Iterator

from agentls.cli.hook.comparison import Compared, compare, file_digest
from agentls.cli.hook.event import Event
from agentls.cli.hook.session import Note, Session
from agentls.cli.reports.folding import gravest_first
from agentls.cli.targets import Target, find_targets
from agentls.cli.terminal import counted, inert, shown_path
from agentls.workspace.containment import is_inside
from agentls.workspace.copies import folder_of_copies
from agentls.workspace.disk import upwards
from agentls.workspace.history import EarlierDisk, History
from agentls.workspace.ignoring import NotIgnored
from agentls.workspace.loader import Loader
from agentls.workspace.walk import SKIPPED

_MOST_CHARACTERS = 6000  # Claude Code shows only a preview of more than 10,000


def after_write(event: Event, session: Session) -> str:
    """What the write has caused, and what it leaves in the file of the things that the agent has heard."""
    loader = Loader()
    changed = {os.path.realpath(path) for path in event.written}
    texts = {os.path.realpath(path): text for path, text in event.written.items() if text is not None}
    folders = [*filter(None, {_project_around(path, event.start, loader) for path in event.written})]
    named = [path for path in event.written if os.path.isfile(path) and not _is_copy(path, folders, loader)]
    earlier = EarlierDisk(changed, texts, History(session.turn_start()))
    findings = list(compare(find_targets([*folders, *named], loader), changed, folders, loader, earlier))
    notes = _notes_in_force(session, findings, changed)

    def is_left_unfixed(each: Compared) -> bool:
        return notes.get(each.digest) == "told" and os.path.realpath(each.path) in changed

    caused = [each for each in findings if each.is_new or is_left_unfixed(each)]
    # A stop compares with Git, and must not blame the agent for what the user had left uncommitted.
    old = [each for each in findings if not each.is_new and each.digest not in notes]
    _note(session, [each for each in old if os.path.realpath(each.path) in changed], "old")
    _note(session, caused, "told")
    return _worded(caused, "after this edit")


def at_stop(event: Event, session: Session) -> str:
    """What the turn's changes have caused and the agent has not yet heard of.

    A repeated stop is never answered, so that nothing loops. It only notes what has been fixed.
    """
    loader, since = Loader(), session.turn_start()
    if event.moment == "stop":
        session.start_turn()  # for a host that does not announce the next one
    folder = _project_around(event.folder, event.start, loader)
    if not folder or not (since or loader.disk.has(folder, ".git")):
        return ""
    targets, history = find_targets([folder], loader), History(since)
    changed = set(_changed_files(os.path.realpath(folder), since or 0, targets, history, loader))
    if not changed:
        return ""
    findings = list(compare(targets, changed, [folder], loader, EarlierDisk(changed, {}, history)))
    notes = _notes_in_force(session, findings, changed)
    if event.moment != "stop":
        return ""
    caused = [each for each in findings if each.is_new and each.digest not in notes]
    _note(session, caused, "told")
    return _worded(caused, "after this turn's changes")


def _project_around(path: str, start: str, loader: Loader) -> str | None:
    """The repository, or else the folder that the host works in. A home folder is too large to search."""
    for folder in loader.disk.repository(path), start:
        if folder and is_inside(path, folder) and not is_inside(loader.disk.home, folder):
            return folder
    return None


def _is_copy(path: str, folders: list[str], loader: Loader) -> bool:
    return any(is_inside(path, folder) and folder_of_copies(path, folder, loader) for folder in folders)


def _changed_files(
    folder: str, since: float, targets: list[Target], history: History, loader: Loader
) -> Iterator[str]:
    """By their times. A file that is gone counts if its folder has changed."""
    commit = history.commit_around(folder)
    committed = commit.files.keys() if commit else set()
    for path in {*committed, *NotIgnored(folder, loader.disk, SKIPPED), *(each.real for each in targets)}:
        if ".local." in os.path.basename(path) and path not in committed:
            continue  # the host itself writes to it when the user approves a call
        if f"{os.sep}worktrees{os.sep}" in path.removeprefix(folder):
            continue  # other sessions work there
        status = os.lstat(next(filter(os.path.lexists, upwards(path))))
        if max(status.st_mtime, status.st_ctime) >= since and not os.path.isdir(path):
            yield path


def _notes_in_force(session: Session, findings: list[Compared], changed: set[str]) -> dict[str, str]:
    """It forgets the findings that the changed files no longer have, so that a relapse is news."""
    notes = session.notes()
    files = set(map(file_digest, changed)) if notes else set()
    gone = notes.keys() - {each.digest for each in findings}
    session.add_notes({digest: "fixed" for digest in gone if digest.partition("-")[0] in files})
    return notes


def _note(session: Session, findings: list[Compared], note: Note) -> None:
    session.add_notes({each.digest: note for each in findings})


def _worded(findings: list[Compared], when: str) -> str:
    if not findings:
        return ""
    lines = [f"agentls found {counted(len(findings), 'problem')} in the agent configuration {when}:"]
    size = 0
    for path, finding in gravest_first((shown_path(each.path), each.finding) for each in findings):
        place = f"{path}:{finding.region.line}:{finding.region.column}"
        line = inert(f"{place}: {finding.severity} {finding.code}: {finding.message}")
        if (size := size + len(line)) > _MOST_CHARACTERS:
            lines.append(
                f"`agentls check --format concise` lists the other {len(findings) + 1 - len(lines):,}."
            )
            break
        lines.append(line)
    return "\n".join(
        [*lines, "Fix what you did not intend, and tell the user about anything that you leave unfixed."]
    )
