"""Runs every check on a program, once for each host."""

from collections.abc import Iterator

from agentls.analysis.hooks.blocking import check_exits, refuses
from agentls.analysis.hooks.input_fields import check_fields, check_late_reads, check_results
from agentls.analysis.hooks.output import check_outputs
from agentls.analysis.hooks.plain_text import check_plain_text
from agentls.analysis.hooks.running import check_bytes, check_syntax
from agentls.analysis.hooks.runs import Run, in_every
from agentls.analysis.hooks.variables import check_variables
from agentls.model.findings import Code, Finding, Related
from agentls.model.hook_scripts import HookScript
from agentls.syntax.programs.program import Program
from agentls.syntax.tree import Span


def check_script(script: HookScript, runs: list[Run]) -> Iterator[Finding]:
    """Each finding leads to all the hooks for which it holds."""
    findings = [finding for run in runs for finding in check_bytes(script, run)]
    served = {run.hook.origin.host for run in runs if not run.launch.is_guest} | script.hosts_named
    for host in dict.fromkeys(run.hook.origin.host for run in runs):
        own = [run for run in runs if run.hook.origin.host == host]
        if script.program:
            findings += check_program(
                script.program, own, script.shebang, serves_others=bool(served - {host})
            )
    findings.sort(key=lambda finding: not finding.fixes)  # of several for one token, the first is shown
    places: dict[tuple[Span, Code], dict[Related, None]] = {}
    for finding in findings:
        places.setdefault((finding.span, finding.code), {}).update(dict.fromkeys(finding.related))
    return (finding._replace(related=tuple(places[finding.span, finding.code])) for finding in findings)


def check_program(
    program: Program, runs: list[Run], shebang: str = "", *, serves_others: bool = False
) -> Iterator[Finding]:
    """`runs` are one host's. A program that `serves_others` may hold their spellings too."""
    for run in runs:
        yield from check_syntax(program, run, shebang)
    yield from check_outputs(program, runs, serves_others)
    yield from check_exits(program, [run for run in runs if run.launch.wiring.decides_exit])
    # The host that a hook was written for has the say about its input and its plain text.
    own = [run for run in runs if not run.launch.is_guest]
    yield from in_every(own, lambda run: check_plain_text(program, run))
    is_guard = any(run.event.is_guard for run in own) and refuses(program)
    findings = [*in_every(own, lambda run: check_variables(program, run))]
    if all(run.launch.wiring.gets_stdin for run in own):
        findings += in_every(own, lambda run: check_fields(program, run, serves_others))
        findings += in_every(own, lambda run: check_results(program, run))
        findings += in_every(own, lambda run: check_late_reads(program, run))
    for finding in findings:
        yield (
            finding._replace(severity="warning") if finding.severity == "error" and not is_guard else finding
        )
