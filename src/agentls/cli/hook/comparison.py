"""Checks some changed files and what depends on them, as they are now and as they were."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from agentls import limits
from agentls.cli.acceptance import against_baselines
from agentls.cli.findings import Outcome, ReportedFinding
from agentls.cli.inspector import Inspector, Task, configuration_mistakes
from agentls.cli.reports import Report
from agentls.cli.scripts import script_targets
from agentls.cli.targets import Target, copy_in
from agentls.model.facts import Definition, FileFacts
from agentls.project.project import Project
from agentls.syntax.tree import Span
from agentls.workspace.baseline import Baseline, nearest_baseline
from agentls.workspace.configuration import CONFIG_NAMES
from agentls.workspace.history import EarlierDisk
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable

_TASK = Task(quoted=("error", "warning"), most=limits.FINDINGS)
_MOST_CHANGES = 100  # beyond that, checking all files costs less than finding those that depend on them


class Compared(NamedTuple):
    path: str
    finding: ReportedFinding
    digest: str  # stays the same when lines move
    is_new: bool


def compare(
    targets: list[Target], changed: Collection[str], folders: list[str], now: Loader, earlier: EarlierDisk
) -> Iterator[Compared]:
    """The errors and warnings that no baseline accepts. `changed` has real paths."""
    before = Loader(disk=earlier)
    inspector, earlier_inspector = Inspector(now, folders, _TASK), Inspector(before, folders, _TASK)
    affected = [each for each in _affected(targets, changed, now, before) if not copy_in(each, now)]
    for target, outcome in _with_scripts(affected, inspector):
        if any(_problems([outcome])):
            old = _earlier_outcome(target, outcome.path, earlier, earlier_inspector)
            yield from _compared(
                [_without_accepted(outcome, now)], [_without_accepted(old, now)] if old else []
            )
    for path in changed:
        if os.path.basename(path) in CONFIG_NAMES:
            for loader in now, before:
                loader.configuration(os.path.dirname(path))
    mistakes = [each for each in configuration_mistakes(now) if os.path.realpath(each.path) in changed]
    yield from _compared(mistakes, configuration_mistakes(before))


def _earlier_outcome(target: Target, path: str, earlier: EarlierDisk, inspector: Inspector) -> Outcome | None:
    """A file that has only been moved brings its old faults along, which then count under `path`."""
    if earlier.had(target.real):
        return inspector.inspect(target)
    source = earlier.moved_from(target.real)
    old = inspector.inspect(Target((source,), source, target.workspace)) if source else None
    return old._replace(path=path, real=target.real) if old else None


def _with_scripts(targets: list[Target], inspector: Inspector) -> list[tuple[Target, Outcome]]:
    """The files, then the scripts that their hooks run."""

    def inspected(some: list[Target]) -> list[tuple[Target, Outcome]]:
        return [(target, outcome) for target in some if (outcome := inspector.inspect(target))]

    files = inspected(targets)
    return files + inspected(script_targets([outcome for _, outcome in files], targets))


def _compared(outcomes: Iterable[Outcome], old_outcomes: Iterable[Outcome]) -> Iterator[Compared]:
    old = Counter(_digest(*each) for each in _problems(old_outcomes))
    for path, finding in _problems(outcomes):
        digest = _digest(path, finding)
        yield Compared(path, finding, digest, is_new=old[digest] <= 0)
        old[digest] -= 1


def _problems(outcomes: Iterable[Outcome]) -> Iterator[tuple[str, ReportedFinding]]:
    for outcome in outcomes:
        yield from ((outcome.path, each) for each in outcome.findings if each.severity != "information")


def file_digest(path: str) -> str:
    """The start of the digest of each finding in the file."""
    return sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:12]


def _digest(path: str, finding: ReportedFinding) -> str:
    """A message may hold a line number, and its advice a guess that depends on other files."""
    cause = re.sub(r"\d+", "", finding.message.partition(". ")[0].removesuffix("."))
    return f"{file_digest(path)}-{sha256(ascii((finding.fingerprint, cause)).encode()).hexdigest()[:12]}"


def _without_accepted(outcome: Outcome, loader: Loader) -> Outcome:
    if not (path := nearest_baseline(os.path.dirname(outcome.path), loader.disk)):
        return outcome
    try:
        baseline = _baseline_at(path)
    except Unreadable:
        return outcome
    return against_baselines(Report([outcome], 1), [baseline], (), renew=False).outcomes[0]


@cache
def _baseline_at(path: str) -> Baseline:
    baseline = Baseline(path)
    baseline.read()
    return baseline


def _affected(targets: list[Target], changed: Collection[str], now: Loader, before: Loader) -> list[Target]:
    """The changed files, and those that mention one by its file name or by a name that it defines."""
    if len(changed) > _MOST_CHANGES:
        return targets
    paths = {*changed, *(path for each in targets if each.real in changed for path in each.paths)}
    projects, words = (Project(now), Project(before)), set()
    for path in paths:
        versions = [project.file(path) for project in projects]
        placements = (each for document, _ in versions if document for each in document.placements)
        if not all(each.kind.has_prompt for each in placements):
            return targets  # settings and manifests bear on files that never mention them
        new, old = (_as_others_see_it(facts) for _, facts in versions)
        if not new or new != old:
            words.add(os.path.basename(path).lower())
            words.update(each.names.own.lower() for each in (*new, *old))
    return [each for each in targets if each.real in changed or (words and _mentions_any(each, words, now))]


def _as_others_see_it(facts: FileFacts) -> list[Definition]:
    """Most edits leave this as it is, and then no other file needs to be read."""
    return [each._replace(span=Span(0, 0), description="") for each in facts.definitions]


def _mentions_any(target: Target, words: Collection[str], loader: Loader) -> bool:
    """Its path counts too, since that can give it a name."""
    try:
        text = "\n".join([*target.paths, loader.disk.read(target.real).text]).lower()
    except Unreadable:
        return False
    return any(word in text for word in words)
