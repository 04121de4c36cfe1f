"""`agentls convert`."""

import gc
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from agentls.cli.terminal import Misuse, Output, counted, inert, shown_path
from agentls.convert.destination import Destination
from agentls.convert.plan import Outcome, Plan
from agentls.convert.report import field_name, lines
from agentls.hosts import HOSTS
from agentls.workspace.loader import Loader
from agentls.workspace.walk import walk
from agentls.workspace.writing import Unwritable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, or a folder to search")
    parser.add_argument("--to", required=True, choices=HOSTS, help="the host to write for")
    parser.add_argument("--out", required=True, metavar="DIR", help="the project folder to write under")
    parser.add_argument("--host", "--from", choices=HOSTS, help="read the files as this host does")
    parser.add_argument(
        "--allow-loss", action="store_true", help="write a file even if it loses a restriction"
    )
    parser.add_argument("--force", action="store_true", help="replace files and entries that exist")
    parser.add_argument("--dry-run", action="store_true", help="report, and write nothing")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a copy is missing or out of date"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: Namespace) -> int:
    gc.enable()
    target, loader = HOSTS[arguments.to], Loader([arguments.host] if arguments.host else [])
    destination = Destination(
        target, os.path.abspath(arguments.out), force=arguments.force or arguments.check
    )
    outcomes = Plan(
        _files(arguments.paths, loader), loader, destination, allow_loss=arguments.allow_loss
    ).outcomes
    if not outcomes:
        raise Misuse(f"found nothing to convert for {target.title}")
    if not arguments.dry_run and not arguments.check:
        try:
            destination.write()
        except Unwritable as error:
            raise Misuse(f"{error} Files before it were written.") from None
    output = Output(sys.stdout)
    if arguments.format == "json":
        output.write([json.dumps([_row(outcome) for outcome in outcomes], indent=2), "\n"])
    else:
        report = _differences(outcomes) if arguments.check else _text(outcomes, arguments.dry_run)
        output.write(f"{inert(line)}\n" for line in report)
    return int(any(map(_is_stale, outcomes)) if arguments.check else any(each.refusal for each in outcomes))


def _files(paths: list[str], loader: Loader) -> dict[str, bool]:
    """Each with whether the user named it."""
    files: dict[str, bool] = {}
    for given in map(os.path.abspath, paths):
        if not os.path.lexists(given):
            raise Misuse(f"{shown_path(given)}: no such file or folder")
        files |= dict.fromkeys(walk(given, loader), False) if os.path.isdir(given) else {given: True}
    return files


def _text(outcomes: list[Outcome], is_dry: bool) -> Iterator[str]:
    for outcome in outcomes:
        outputs = outcome.outputs
        more = f" and {counted(len(outputs) - 1, 'more file')}" if outputs[1:] else ""
        result = f" -> {shown_path(outputs[0])}{more}" if outputs else ": nothing to write"
        yield shown_path(outcome.path) + (f": refused. {outcome.refusal}" if outcome.refusal else result)
        yield from lines(outcome.notes)
        yield from (f"  {_left_over(each)}" for each in outcome.left_over)
        yield ""
    refused = sum(bool(outcome.refusal) for outcome in outcomes)
    converted = counted(sum(bool(outcome.outputs) for outcome in outcomes), "file")
    summary = f"Would convert {converted}" if is_dry else f"Converted {converted}"
    yield f"{summary}, refused {refused:,}." if refused else f"{summary}."


def _differences(outcomes: list[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        source = shown_path(outcome.path)
        if outcome.refusal:
            yield f"{source}: refused. {outcome.refusal}"
            yield from lines([note for note in outcome.notes if note.widens])
        for path in outcome.outdated:
            yield f"{source}: {shown_path(path)} is {'out of date' if os.path.exists(path) else 'missing'}."
        yield from (f"{source}: {_left_over(each)}" for each in outcome.left_over)
    stale = sum(map(_is_stale, outcomes))
    total = counted(sum(bool(each.outputs or each.refusal) for each in outcomes), "file")
    yield (
        f"{stale:,} of {total} lack an up-to-date copy."
        if stale
        else f"The copies of {total} are up to date."
    )


def _is_stale(outcome: Outcome) -> bool:
    return bool(outcome.refusal or outcome.outdated or outcome.left_over)


def _left_over(thing: str) -> str:
    return f"Left over: {thing} is not in the source. Remove it unless you added it yourself."


def _row(outcome: Outcome) -> dict[str, object]:
    fields = [
        {"field": field_name(note), "fate": note.fate, "reason": note.reason, "needs_consent": note.widens}
        for note in outcome.notes
    ]
    return {
        "path": shown_path(outcome.path),
        "host": outcome.host or None,
        "refusal": outcome.refusal or None,
        "outputs": [*map(shown_path, outcome.outputs)],
        "outdated": [*map(shown_path, outcome.outdated)],
        "left_over": list(outcome.left_over),
        "fields": fields,
    }
