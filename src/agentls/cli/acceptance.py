"""Holds a report against the baseline."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Collection

from agentls.cli.findings import ReportedFinding
from agentls.cli.reports import Report
from agentls.cli.targets import workspace_of
from agentls.cli.terminal import Misuse, complain, shown_path
from agentls.workspace.baseline import BASELINE_NAME, Baseline, nearest_baseline, take_accepted
from agentls.workspace.containment import is_inside, is_on_one_drive
from agentls.workspace.disk import Disk
from agentls.workspace.ignoring import Ignored
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable
from agentls.workspace.writing import Unwritable


def open_baselines(arguments: Namespace, given: list[str], loader: Loader) -> list[Baseline]:
    """The nearest to each given path, or else one that lies above them all. The innermost comes first."""
    if arguments.no_baseline:
        return []
    if arguments.baseline:
        return [_opened(arguments.baseline, may_be_new=arguments.write_baseline)]
    shared = os.path.commonpath([path for path in given if is_on_one_drive(path, given[0])])
    paths = set()
    for start in given:
        if path := nearest_baseline(start, loader.disk) or nearest_baseline(shared, loader.disk):
            paths.add(path)
        elif arguments.write_baseline:
            root = loader.disk.repository(start) or workspace_of(shared, loader)
            paths.add(os.path.join(root, BASELINE_NAME))
    innermost_first = sorted(paths, key=len, reverse=True)
    return [_opened(path, may_be_new=arguments.write_baseline) for path in innermost_first]


def _opened(path: str, *, may_be_new: bool) -> Baseline:
    baseline = Baseline(os.path.abspath(path))
    try:
        if os.path.lexists(path) or not may_be_new:
            baseline.read()
    except Unreadable as error:
        raise Misuse(f"cannot use the baseline {shown_path(baseline.path)}: {error}") from None
    return baseline


def against_baselines(
    report: Report, baselines: list[Baseline], muted: Collection[str], *, renew: bool
) -> Report:
    """The report without the accepted findings. Information fails no run, so none of it is recorded."""
    outcomes, accepted, outdated, ignored = [], 0, 0, Ignored(Disk())
    for outcome in report.outcomes:
        baseline = next((each for each in baselines if is_inside(outcome.path, each.folder)), baselines[-1])
        key = baseline.key(outcome.path, outcome.real)
        if renew:
            recorded = (
                []
                if outcome.findings and outcome.path in ignored
                else filter(_can_be_accepted, outcome.findings)
            )
            baseline.files[key] = Counter(each.fingerprint for each in recorded)
        known, new = Counter(baseline.files.get(key, ())), []
        for finding in outcome.findings:
            if _can_be_accepted(finding) and take_accepted(
                known, finding.fingerprint, finding.open_fingerprint
            ):
                accepted += 1
            else:
                new.append(finding)
        outdated += sum(count for name, count in known.items() if name.partition(" ")[0] not in muted)
        outcomes.append(outcome._replace(findings=new))
    if renew:
        for baseline in baselines:
            _save(baseline)
    return report._replace(outcomes=outcomes, accepted=accepted, outdated=outdated)


def _can_be_accepted(finding: ReportedFinding) -> bool:
    return finding.severity != "information" and bool(finding.fingerprint)


def _save(baseline: Baseline) -> None:
    try:
        baseline.write()
    except Unwritable as error:
        raise Misuse(f"cannot write {shown_path(baseline.path)}: {error}") from None
    complain(f"wrote {shown_path(baseline.path)}")
