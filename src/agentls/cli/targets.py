"""From the paths on the command line to the files to check."""

import os
from itertools import takewhile
from typing import NamedTuple

from agentls.analysis.document import Document
from agentls.cli.terminal import with_progress
from agentls.model.findings import Finding
from agentls.schema.host import Placement
from agentls.workspace.containment import is_inside
from agentls.workspace.copies import folder_of_copies
from agentls.workspace.links import Links
from agentls.workspace.loader import Loader
from agentls.workspace.signs import HOST_FOLDERS
from agentls.workspace.walk import KIND_FOLDERS, Walker

_INNER_FOLDERS = {*HOST_FOLDERS, *KIND_FOLDERS}


class Target(NamedTuple):
    """One file, however many links lead to it."""

    paths: tuple[str, ...]
    real: str
    workspace: str  # fixes are written only inside this folder
    starts: tuple[str, ...] = ()  # for each path of the walk, the file or folder that the user has named


def find_targets(given: list[str], loader: Loader, missed: dict[str, Finding] | None = None) -> list[Target]:
    """In the order of their paths. `missed` gains the folders that cannot be entered."""
    unreached: dict[str, Finding] = {}
    walker = Walker(loader, unreached.__setitem__)
    targets: dict[str, Target] = {}
    for start in sorted(set(given), key=_steps):
        workspace, starts = workspace_of(start, loader), (start,)
        files = walker.files(start) if os.path.isdir(start) else [(start, os.path.realpath(start))]
        for path, real in with_progress(files, "Finding files"):
            if known := targets.get(real):
                targets[real] = Target((*known.paths, path), real, workspace, (*known.starts, start))
            else:
                real = path if real == path else real  # one string, not two
                targets[real] = Target((path,), real, workspace, starts)
            loader.disk.trim()
        if missed is not None:
            missed |= {
                path: why for path, why in unreached.items() if not folder_of_copies(path, start, loader)
            }
        unreached.clear()
    links = Links(loader.disk)
    return [_with_other_paths(target, links) for target in targets.values()]


def _with_other_paths(target: Target, links: Links) -> Target:
    """A file is judged for the same hosts, whether the user names it or the whole workspace."""
    if target.workspace in target.starts:
        return target
    others = links.paths_to(target.paths[0], target.workspace)
    return target._replace(paths=tuple(dict.fromkeys([*target.paths, *others])))


def copy_in(target: Target, loader: Loader) -> str | None:
    """The folder of fixtures or other copies that it lies in, unless the user has named that."""
    folder = None
    for path, start in zip(target.paths, target.starts, strict=False):
        if path == start or not (folder := folder_of_copies(path, start, loader)):
            return None
    loader.disk.trim()
    return folder


def project_of(target: Target) -> str:
    """Roughly, the folder whose files have to be read together with this one."""
    return os.sep.join(takewhile(lambda step: step not in _INNER_FOLDERS, _steps(target.paths[0])[:-1]))


def are_twins(target: Target) -> bool:
    """Whether its paths differ only in the host's folder, so that it has the same name under each."""
    if len(target.paths) == 1:
        return False
    steps = zip(*map(_steps, target.paths), strict=False)
    differing = [names for names in map(set, steps) if len(names) > 1]
    has_one_depth = len({path.count(os.sep) for path in target.paths}) == 1
    return has_one_depth and len(differing) == 1 and differing[0] <= HOST_FOLDERS


def linked_document(target: Target, loader: Loader) -> Document | None:
    """Under a path where a host finds it, by preference a link's, and for all the hosts that reach it."""
    paths = sorted(target.paths, key=lambda path: path == target.real)
    documents = [document for path in paths if (document := loader.load(path))]
    documents = list(filter(_is_in_place, documents)) or documents[:1]
    placements: dict[str, Placement] = {}
    for placement in (placement for document in documents for placement in document.placements):
        placements.setdefault(placement.host.name, placement)
    return documents[0]._replace(placements=list(placements.values())) if documents else None


def _is_in_place(document: Document) -> bool:
    return any(placement.scope != "loose" and not placement.unread for placement in document.placements)


def workspace_of(path: str, loader: Loader) -> str:
    """The repository around a path; failing that, the current folder if it lies there, or its own."""
    folder = path if os.path.isdir(path) else os.path.dirname(path)
    return loader.disk.repository(folder) or (os.getcwd() if is_inside(folder, os.getcwd()) else folder)


def _steps(path: str) -> list[str]:
    return path.split(os.sep)
