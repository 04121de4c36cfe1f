"""Annotations for GitHub Actions."""

import os
from collections.abc import Iterator

from agentls.cli.reports import Report
from agentls.cli.terminal import Output, inert
from agentls.workspace.containment import is_inside

_COMMANDS = {"error": "error", "warning": "warning", "information": "notice"}
_DATA = {"%": "%25"}
_PROPERTY = str.maketrans(_DATA | {":": "%3A", ",": "%2C"})


def render(report: Report, output: Output) -> Iterator[str]:
    checkout = os.environ.get("GITHUB_WORKSPACE")  # GitHub counts from there, wherever the step runs
    for path, finding in report.findings():
        if checkout and is_inside(os.path.abspath(path), checkout):
            path = os.path.relpath(path, checkout).replace(os.sep, "/")
        line, column, end_line, end_column = finding.region
        properties = {"title": f"agentls {finding.code}", "file": path, "line": line, "endLine": end_line}
        if end_line == line:  # GitHub takes columns only then
            properties |= {"col": column, "endColumn": end_column}
        written = ",".join(
            f"{key}={inert(str(value)).translate(_PROPERTY)}" for key, value in properties.items()
        )
        # The log shows only the message, so that repeats the place.
        message = inert(f"{path}:{line}:{column}: {finding.message}").translate(str.maketrans(_DATA))
        yield f"::{_COMMANDS[finding.severity]} {written}::{message}\n"
