"""`agentls check`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from agentls.cli.acceptance import against_baseline, open_baseline
from agentls.cli.findings import Outcome
from agentls.cli.inspector import Inspector, Mode, configuration_mistakes
from agentls.cli.parallel import mapped
from agentls.cli.reports import FORMATS, Report
from agentls.cli.targets import Target, find_targets
from agentls.cli.terminal import Misuse, Output, complain, counted, shown_path, with_progress
from agentls.hosts import HOSTS
from agentls.workspace.baseline import BASELINE_NAME
from agentls.workspace.configuration import CONFIG_NAMES, read_configuration
from agentls.workspace.loader import Loader

_MOST_PASSES = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders; by default the current one")
    add("--host", action="append", choices=HOSTS, default=[], help="judge for this host; may be repeated")
    add("--format", "--output-format", choices=FORMATS, default="full")
    add("--strict", action="store_true", help="fail on warnings too")
    add("-v", "--verbose", action="store_true", help="list information in the text formats")
    add("--config", metavar="FILE", help="use this configuration in place of the nearest")
    add("--stdin-filename", metavar="PATH", help="check standard input as if it were this file")
    add = parser.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the fixes that leave the host's behaviour as it is")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, add those that change it")
    add("--diff", action="store_true", help="print the fixes and write nothing; fail if there are any")
    add = parser.add_argument_group("baseline").add_argument
    add("--write-baseline", action="store_true", help="accept the present errors and warnings")
    add("--baseline", metavar="FILE", help=f"use this file in place of the nearest {BASELINE_NAME}")
    add("--no-baseline", action="store_true", help="report the accepted findings too")


def run(arguments: Namespace) -> int:
    given = _given(arguments)
    loader = _loader(arguments)
    piped = arguments.stdin_filename is not None
    # With --fix, standard output is for the text that came from standard input.
    output = Output(sys.stderr if piped and _mode(arguments) == "fix" else sys.stdout)
    folders = [] if piped else list(filter(os.path.isdir, given))
    targets = [Target((given[0],), given[0], "")] if piped else find_targets(given, loader)

    for path in given:
        loader.configuration(path if path in folders else os.path.dirname(path))
    if mistakes := list(configuration_mistakes(loader.configurations_read)):
        _print(Report(mistakes, 0), arguments, output)
        raise Misuse("nothing is checked until the configuration is mended")
    baseline = open_baseline(arguments, given, loader)
    if piped:
        inspector = Inspector(loader, [], _mode(arguments), arguments.unsafe_fixes)
        only, content = inspector.inspect_piped(given[0], sys.stdin.buffer.read())
        sys.stdout.buffer.write(content if _mode(arguments) == "fix" else b"")
        outcomes = [only] if only else []
    else:
        outcomes = _check_files(targets, loader, folders, arguments)

    for outcome in outcomes:
        if outcome.trouble:
            complain(f"cannot fix {shown_path(outcome.path)}: {outcome.trouble}")
    report = Report(outcomes, len(outcomes), arguments.verbose, sum(outcome.fixed for outcome in outcomes))
    if arguments.diff:
        _print_diffs(report, output)
    else:
        if baseline and outcomes:
            report = against_baseline(report, baseline, renew=arguments.write_baseline)
        _print(report, arguments, output)
    if not outcomes:
        _say_why_empty(given, folders)
    failing = ("error", "warning") if arguments.strict else ("error",)
    failed = report.fixed if arguments.diff else any(f.severity in failing for _, f in report.findings())
    return 1 if failed else 0


def _given(arguments: Namespace) -> list[str]:
    if arguments.write_baseline and (arguments.diff or arguments.no_baseline):
        raise Misuse("--write-baseline goes with neither --diff nor --no-baseline")
    if arguments.stdin_filename is not None:
        if set(arguments.paths) - {"-"}:
            raise Misuse("--stdin-filename takes the place of all other paths")
        return [os.path.abspath(arguments.stdin_filename)]
    for path in arguments.paths:
        if path == "-":
            raise Misuse("standard input needs --stdin-filename, since the path says what a file is")
        if not os.path.lexists(path):
            raise Misuse(f"there is no file or folder {path}")
    return [os.path.abspath(path) for path in arguments.paths or ["."]]


def _loader(arguments: Namespace) -> Loader:
    if arguments.config is None:
        return Loader(arguments.host)
    if not (configuration := read_configuration(os.path.abspath(arguments.config))):
        raise Misuse(f"{arguments.config} has no [tool.agentls] table")
    return Loader(arguments.host, configuration)


def _mode(arguments: Namespace) -> Mode:
    return "diff" if arguments.diff else "fix" if arguments.fix else "check"


def _check_files(
    targets: list[Target], loader: Loader, folders: list[str], arguments: Namespace
) -> list[Outcome]:
    mode, earlier = _mode(arguments), dict[str, int]()
    for _ in range(_MOST_PASSES):
        inspector = Inspector(loader, folders, mode, arguments.unsafe_fixes)
        results = with_progress(mapped(inspector.inspect, targets), "Checking files", len(targets))
        outcomes = [outcome for outcome in results if outcome]
        changed = any(outcome.fixed for outcome in outcomes)
        outcomes = [
            outcome._replace(fixed=outcome.fixed + earlier.get(outcome.path, 0)) for outcome in outcomes
        ]
        if not (changed and mode == "fix" and arguments.unsafe_fixes):
            break
        # An unsafe fix may have changed a name that an earlier file uses.
        loader, earlier = _loader(arguments), {outcome.path: outcome.fixed for outcome in outcomes}
    return outcomes


def _print(report: Report, arguments: Namespace, output: Output) -> None:
    output.write(import_module(f"agentls.cli.reports.{arguments.format}").render(report, output))


def _print_diffs(report: Report, output: Output) -> None:
    styles = {"-": "removed", "+": "added", "@": "faint"}
    lines = (line for outcome in report.outcomes for line in outcome.diff.split("\n")[:-1])
    output.write(
        (output.paint(styles[line[0]], line) if line[0] in styles else line) + "\n" for line in lines
    )
    files = counted(sum(1 for outcome in report.outcomes if outcome.fixed), "file")
    would = f"Would apply {counted(report.fixed, 'fix', 'fixes')} in {files}."
    print(would if report.fixed else "Nothing to fix.", file=sys.stderr)


def _say_why_empty(given: list[str], folders: list[str]) -> None:
    """A named file is no misuse: pre-commit passes whatever has changed."""
    if folders:
        raise Misuse(f"found no agents, skills, commands or settings to check in {shown_path(folders[0])}")
    if not all(os.path.basename(path) in (*CONFIG_NAMES, BASELINE_NAME) for path in given):
        subject = shown_path(given[0]) if len(given) == 1 else "each of these files"
        complain(f"nothing to check: {subject} is excluded, or lies where no host reads it")
