"""Tells whether a path that is missing here may well exist for its author."""

import os
import re
from functools import lru_cache

from agentls.model.findings import Finding
from agentls.schema.wording import code
from agentls.syntax.ignore_patterns import is_pattern
from agentls.syntax.tree import Span
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import Disk
from agentls.workspace.patterns import Patterns
from agentls.workspace.reading import Unreadable

MAY_EXIST_ELSEWHERE = "Its target may exist on its author's machine."
_HOME = r"(?:/mnt/[a-z]|[A-Za-z]:)?[/\\](?:Users|home)[/\\][^/\\]+"


def is_kept_out_of_git(path: str, disk: Disk) -> bool:
    """Whether a `.gitignore` names it, so that it is built, installed or private. It need not exist."""
    above = os.path.dirname(path)
    if not disk.repository(above):
        return False
    for folder in disk.up_to_repository(above):
        if disk.has(folder, ".gitignore"):
            try:
                patterns = _patterns(folder, disk.read(os.path.join(folder, ".gitignore")).text)
            except Unreadable:
                continue
            if patterns.takes_back(path):
                return False
            if patterns.match(path) or patterns.match(os.path.join(path, "")):
                return True
    return False


def broken_link(link: str, disk: Disk) -> Finding:
    cause = f"this link to {code(_target(link))} leads to nothing"
    finding = Finding(Span(0, 0), "error", "broken-link", cause)
    if not leads_elsewhere(link, disk):
        return finding
    return finding._replace(severity="information", excuse=MAY_EXIST_ELSEWHERE)


def leads_elsewhere(link: str, disk: Disk) -> bool:
    """Whether a link to nothing leads into another person's home folder, or to what Git ignores."""
    if os.path.exists(link) or not (written := _target(link)):
        return False
    if home := re.match(_HOME, written):
        return disk.target(home[0]) == "missing"
    target = os.path.realpath(link)
    repository = disk.repository(os.path.realpath(os.path.dirname(link)))
    return bool(repository and is_inside(target, repository)) and is_kept_out_of_git(target, disk)


def _target(link: str) -> str:
    try:
        return os.readlink(link)
    except OSError:
        return ""


@lru_cache(64)
def _patterns(folder: str, text: str) -> Patterns:
    return Patterns(folder, [line for line in text.splitlines() if is_pattern(line)])
