"""`agentls check`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from agentls import limits
from agentls.cli.acceptance import against_baselines, open_baselines
from agentls.cli.codes import CODES, known_codes
from agentls.cli.findings import Outcome
from agentls.cli.inspector import Inspector, Mode, Task, configuration_mistakes, missed_folders
from agentls.cli.parallel import mapped
from agentls.cli.reports import FORMATS, Report
from agentls.cli.scripts import script_targets, scripts_inside
from agentls.cli.targets import Target, copy_in, find_targets, project_of
from agentls.cli.terminal import Misuse, Output, complain, shown_path, with_progress
from agentls.hosts import HOSTS
from agentls.model.findings import SEVERITIES, Finding, Severity
from agentls.workspace.baseline import BASELINE_NAME
from agentls.workspace.configuration import CONFIG_NAMES, read_configuration
from agentls.workspace.disk import Disk
from agentls.workspace.loader import Loader
from agentls.workspace.unchecked import unchecked_files

_MOST_PASSES = 5
_PROBLEMS: tuple[Severity, ...] = ("error", "warning")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders; by default the current one")
    add("--host", action="append", choices=HOSTS, default=[], help="check for this host; may be repeated")
    add("--format", "--output-format", choices=FORMATS, default="full")
    add("--statistics", action="store_true", help="count the findings by code, in place of listing them")
    add("--strict", action="store_true", help="fail on warnings too")
    add("-v", "--verbose", action="store_true", help="also list the findings that are only information")
    add(
        "--select", action="extend", type=known_codes, metavar="CODES", help="report and fix only these codes"
    )
    add(
        "--ignore",
        action="extend",
        type=known_codes,
        metavar="CODES",
        help="report and fix all but these codes",
    )
    add("--config", metavar="FILE", help="use this configuration in place of the nearest")
    add("--stdin-filename", metavar="PATH", help="check standard input as if it were this file")
    add = parser.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the fixes that leave the host's behaviour as it is")
    add(
        "--unsafe-fixes",
        action="store_true",
        help="with --fix or --diff, add the fixes that change the host's behaviour",
    )
    add("--diff", action="store_true", help="print the fixes and write nothing; fail if there are any")
    add = parser.add_argument_group("baseline").add_argument
    add(
        "--write-baseline",
        action="store_true",
        help="record today's errors and warnings, so that later runs report only new ones",
    )
    add("--baseline", metavar="FILE", help=f"use this file in place of the nearest {BASELINE_NAME}")
    add("--no-baseline", action="store_true", help="also report the findings that the baseline records")


def run(arguments: Namespace) -> int:
    given, task, loader = _given(arguments), _task(arguments), _loader(arguments)
    piped = arguments.stdin_filename is not None
    # With --fix, standard output is for the text that came from standard input.
    output = Output(sys.stderr if piped and task.mode == "fix" else sys.stdout)
    folders = [] if piped else list(filter(os.path.isdir, given))
    missed: dict[str, Finding] = {}
    targets = [] if piped else find_targets(given, loader, missed) or scripts_inside(folders, loader)
    copies = {target: folder for target in targets if (folder := copy_in(target, loader))}
    targets = [target for target in targets if target not in copies]
    for path in given:
        loader.configuration(path if path in folders else os.path.dirname(path))
    if mistakes := list(configuration_mistakes(loader)):
        _print(Report(mistakes, 0), arguments.format, output)
        raise Misuse("nothing is checked until the configuration is fixed")
    if baselines := open_baselines(arguments, given, loader):
        task = task._replace(most=limits.FINDINGS)  # or the accepted ones would crowd out the new
        task = task._replace(quoted=task.quoted or _PROBLEMS)  # it knows them by their text

    outcomes = _check_piped(given[0], loader, task) if piped else _check(targets, loader, folders, task)
    files_checked = len(outcomes)
    outcomes += missed_folders(missed, loader, task)
    report = Report(outcomes, files_checked, arguments.verbose, sum(outcome.fixed for outcome in outcomes))
    report = report._replace(copies=list(copies.values()), unchecked=unchecked_files(given, loader))
    if baselines and outcomes:
        report = against_baselines(report, baselines, task.muted, renew=arguments.write_baseline)
    _print(report, "diff" if arguments.diff else arguments.format, output, counts=arguments.statistics)
    if not (outcomes or copies):
        _say_why_empty(given, folders, report)
    failing = _PROBLEMS if arguments.strict else ("error",)
    failed = report.fixed if arguments.diff else any(f.severity in failing for _, f in report.findings())
    return 1 if failed else 0


def _given(arguments: Namespace) -> list[str]:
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


def _task(arguments: Namespace) -> Task:
    muted = frozenset(CODES).difference(arguments.select or CODES).union(arguments.ignore or ())
    if arguments.write_baseline and (muted or arguments.diff or arguments.no_baseline):
        raise Misuse(
            "--write-baseline needs every finding: drop --select, --ignore, --diff and --no-baseline"
        )
    if arguments.statistics and (arguments.diff or arguments.format in ("github", "sarif")):
        raise Misuse("--statistics prints text or JSON: drop --diff, --format github and --format sarif")
    mode: Mode = "diff" if arguments.diff else "fix" if arguments.fix else "check"
    return Task(mode, arguments.unsafe_fixes, muted, _quoted(arguments))


def _quoted(arguments: Namespace) -> tuple[Severity, ...]:
    """The findings whose text the report repeats."""
    if arguments.statistics or arguments.format not in ("full", "sarif"):
        return ()
    return SEVERITIES if arguments.verbose or arguments.format == "sarif" else _PROBLEMS


def _loader(arguments: Namespace) -> Loader:
    if arguments.config is None:
        return Loader(arguments.host)
    if not (configuration := read_configuration(os.path.abspath(arguments.config), Disk())):
        raise Misuse(f"{arguments.config} has no [tool.agentls] table")
    return Loader(arguments.host, configuration)


def _check(targets: list[Target], loader: Loader, folders: list[str], task: Task) -> list[Outcome]:
    earlier: dict[str, int] = {}
    for _ in range(_MOST_PASSES):
        inspect = Inspector(loader, folders, task, targets).inspect
        results = mapped(inspect, targets, project_of)
        outcomes = list(filter(None, with_progress(results, "Checking files", len(targets))))
        outcomes += filter(None, mapped(inspect, script_targets(outcomes, targets), project_of))
        changed = any(outcome.fixed for outcome in outcomes)
        if earlier:
            outcomes = [each._replace(fixed=each.fixed + earlier.get(each.path, 0)) for each in outcomes]
        if not (changed and task.mode == "fix" and task.unsafe):
            break
        # An unsafe fix may have changed a name or a manifest that an earlier file depends on.
        loader = Loader(loader.hosts, loader.only_configuration)
        earlier = {each.path: each.fixed for each in outcomes}
    for outcome in outcomes:
        if outcome.trouble:
            complain(f"cannot fix {shown_path(outcome.path)}: {outcome.trouble}")
    return outcomes


def _check_piped(path: str, loader: Loader, task: Task) -> list[Outcome]:
    outcome, content = Inspector(loader, [], task).inspect_piped(path, sys.stdin.buffer.read())
    if task.mode == "fix":
        sys.stdout.buffer.write(content)
    return [outcome] if outcome else []


def _print(report: Report, form: str, output: Output, *, counts: bool = False) -> None:
    module = import_module(f"agentls.cli.reports.{'statistics' if counts else form}")
    render = module.render_json if counts and form == "json" else module.render
    output.write(render(report, output))


def _say_why_empty(given: list[str], folders: list[str], report: Report) -> None:
    """A named file is no misuse: pre-commit passes whatever has changed."""
    if report.unchecked:
        path, [host, *_] = next(iter(report.unchecked.items()))
        complain(f"{host.title} reads {shown_path(path)}, but agentls does not check this kind of file")
        return
    if folders:
        raise Misuse(f"found no agents, skills, commands or settings to check in {shown_path(folders[0])}")
    if not all(os.path.basename(path) in (*CONFIG_NAMES, BASELINE_NAME) for path in given):
        subject = shown_path(given[0]) if len(given) == 1 else "each of these files"
        complain(f"nothing to check: {subject} is excluded, or lies where no host reads it")
