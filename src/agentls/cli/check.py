"""`agentls check`."""

import json
import os
from argparse import ArgumentParser, Namespace

from agentls.analysis.verdict import analyse
from agentls.hosts import HOSTS
from agentls.syntax.lines import Lines
from agentls.workspace.loader import Loader
from agentls.workspace.walk import walk


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH")
    parser.add_argument("--host", action="append", choices=HOSTS, default=[])
    parser.add_argument("--format", choices=("concise", "json"), default="concise")


def run(arguments: Namespace) -> int:
    loader = Loader(arguments.host)
    checked, rows = 0, []
    for given in map(os.path.abspath, arguments.paths):
        for path in walk(given, loader) if os.path.isdir(given) else [given]:
            if document := loader.load(path):
                checked += 1
                lines = Lines(document.text)
                for found in analyse(document).diagnostics:
                    (line, column), (end_line, end_column) = map(lines.position, found.span)
                    place = {
                        "line": line + 1,
                        "column": column + 1,
                        "end_line": end_line + 1,
                        "end_column": end_column + 1,
                    }
                    facts = {"severity": found.severity, "code": found.code, "message": found.message}
                    rows.append({"path": os.path.relpath(path), **place, **facts, "hosts": found.hosts})
    if arguments.format == "json":
        print(json.dumps({"files_checked": checked, "diagnostics": rows}))
    else:
        for row in rows:
            print("{path}:{line}:{column}: {severity} {code}: {message}".format_map(row))
    return any(row["severity"] == "error" for row in rows)
