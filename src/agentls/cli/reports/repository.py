"""Paths as a code host counts them: from the root of the repository."""

import os
from collections.abc import Iterator

from agentls.cli.reports import Report
from agentls.cli.reports.folding import Placed
from agentls.cli.terminal import shown_path
from agentls.workspace.containment import as_tracked, is_inside, relative_path
from agentls.workspace.disk import Disk


def findings_from_root(report: Report, checkout: str = "") -> Iterator[Placed]:
    """The root is `checkout`, or the current folder's repository, or else the file's own."""
    disk = Disk()
    roots = [root for root in (checkout, disk.repository(os.getcwd())) if root]

    def from_root(path: str) -> str:
        around = next((root for root in roots if is_inside(path, root)), None)
        root = around or disk.repository(os.path.dirname(path))
        return relative_path(as_tracked(path, root), root) if root else shown_path(path)

    for outcome in report.outcomes:
        path = from_root(outcome.path) if outcome.findings else ""
        for finding in outcome.findings:
            related = [each._replace(path=from_root(each.path)) for each in finding.related]
            yield path, finding._replace(related=related)
