"""Exit codes that do not do what they are meant to."""

from collections.abc import Iterator

from agentls.analysis.hooks.intent import (
    is_own_failure,
    is_warning,
    purposes_of,
    says_blocked,
    speaks_of_refusal,
)
from agentls.analysis.hooks.runs import Run, in_every
from agentls.model.findings import THE_HOST, Finding, Fix, Severity
from agentls.schema.hook_contract import Effect, Reply
from agentls.schema.wording import code
from agentls.syntax.programs.program import Exit, Program
from agentls.syntax.tree import Edit
from agentls.syntax.writing import inline


def refuses(program: Program) -> bool:
    """Whether it is meant to object to some events."""
    exits = (each.code == 2 or (each.code == 1 and speaks_of_refusal(each)) for each in program.exits)
    return any(exits) or _prints_refusal(program)


def check_exits(program: Program, runs: list[Run]) -> Iterator[Finding]:
    for run in runs:
        yield from _check_exit_one(program, run)
    yield from in_every(runs, lambda run: _check_exit_two(program, run))


def check_launch(program: Program, run: Run) -> Iterator[Finding]:
    """The faults of a guard that lie in its hook, and not in its program."""
    effect, launch = run.event.exit_two, run.launch
    if not effect or effect.kind != "blocks" or launch.is_guest:
        return
    exits_with_two = any(each.code == 2 and not is_own_failure(each) for each in program.exits)
    if launch.background and (exits_with_two or _prints_refusal(program)):
        cause = "this hook is meant to block, but with `async` its answer comes too late"
        yield run.finding("ineffective-block", launch.background, cause, run.goes_on, "Remove `async`.")
    elif exits_with_two and (discard := launch.wiring.exit_discarded_by):
        cause = "the script blocks with exit code 2, but this turns its exit code into 0"
        yield run.finding("ineffective-block", discard, cause, run.goes_on, "Remove it.", severity="warning")


def _check_exit_one(program: Program, run: Run) -> Iterator[Finding]:
    effect = run.event.exit_two
    if not effect or not effect.objects or run.hook.fields.get("onFailure") == "block":
        return
    may_refuse_otherwise = (
        program.prints_unseen_json
        or any(each.code in (2, None) for each in program.exits)
        or _prints_refusal(program)
    )
    for exit in program.exits:
        if exit.code != 1 or is_own_failure(exit) or run.launch.background:
            continue
        if effect.on_any_failure:
            if is_warning(exit):
                cause = f"this exit is meant as a warning, but {THE_HOST} treats any failure as a refusal"
                advice = "It blocks the call. Exit with 0 to let the call run."
                yield run.finding("unintended-block", exit.span, cause, advice=advice, severity="warning")
        elif exit.prints_json:
            if not run.contract.reads_json_after_failure and may_refuse_otherwise:
                yield _exit_one(exit, run, "the printed JSON is read only after exit code 0", 0)
        elif _is_refusal_exit(exit, run, may_refuse_otherwise):
            yield _exit_one(exit, run, "exit code 1 only means that the hook itself failed", 2)


def _is_refusal_exit(exit: Exit, run: Run, may_refuse_otherwise: bool) -> bool:
    if may_refuse_otherwise:
        return says_blocked(exit)
    stops_something = run.event.exit_two is not None and run.event.exit_two.kind == "blocks"
    # Away from tool calls, `command || exit 1` is also how a hook makes sure that it never blocks.
    is_verdict = exit.cause == "match" or (
        exit.cause == "check" and run.event.is_guard and not run.launch.script
    )
    return speaks_of_refusal(exit) or (stops_something and is_verdict and not is_warning(exit))


def _exit_one(exit: Exit, run: Run, cause: str, right: int) -> Finding:
    span, effect = exit.code_span, run.event.exit_two
    fix = Fix(f"Exit with code {right}", lambda editor: [Edit(*span, str(right))]) if span else None
    advice = f"Exit code 2 {effect.words}." if effect and right == 2 else ""
    is_guard = effect is not None and effect.kind == "blocks"
    severity: Severity = "error" if is_guard else "warning"
    return run.finding("ineffective-block", exit.span, cause, run.goes_on, advice, severity=severity, fix=fix)


def _check_exit_two(program: Program, run: Run) -> Iterator[Finding]:
    effect = run.event.exit_two
    if not effect or run.launch.background or run.hook.fields.get("asyncRewake"):
        return
    for exit in program.exits:
        if exit.code != 2:
            continue
        if effect.objects:
            yield from _check_reason(exit, program, run)
        elif _expects_effect(exit, effect, run):
            yield _ignored_exit(exit, effect, run)


def _expects_effect(exit: Exit, effect: Effect, run: Run) -> bool:
    """Where the user is shown stderr, that may be all that the author wants."""
    if is_own_failure(exit) or exit.prints_json or run.launch.is_guest:
        return False
    return effect.kind == "nothing" or speaks_of_refusal(exit)


def _ignored_exit(exit: Exit, effect: Effect, run: Run) -> Finding:
    reply, name = run.event.reply or Reply(), run.event.name
    example = reply.example(name, run.contract) if effect.kind == "nothing" else {}
    cause = f"on {code(name)}, exit code 2 {effect.words}"
    advice = f"Print JSON such as `{inline(example)}`, and exit with 0." if example else ""
    severity: Severity = "error" if "decision" in reply.specific else "warning"
    return run.finding("ineffective-block", exit.span, cause, run.goes_on, advice, severity=severity)


def _check_reason(exit: Exit, program: Program, run: Run) -> Iterator[Finding]:
    needed = run.contract.reason
    if exit.may_write_stderr or needed == "unused" or (program.has_unseen_code and not exit.prints_text):
        return
    advice = "Write the reason to stderr."
    if needed == "stdout or stderr":
        is_silent = not (exit.words.strip() or exit.prints_json)
    else:
        is_silent = needed == "stderr"
    if is_silent and (exit.cause == "match" or not exit.lets_others_write):
        # This fault had its code before the others were known.
        cause = "exit code 2 works only if the hook also writes a reason to stderr"
        severity: Severity = "error" if run.event.is_guard else "warning"
        yield run.finding("invalid-value", exit.span, cause, run.goes_on, advice, severity=severity)
    elif exit.prints_text and needed != "stdout or stderr":
        cause = "the reason for this exit is written to stdout, and only stderr is passed on"
        yield run.finding(
            "ignored-output",
            exit.span,
            cause,
            "does not show that reason",
            advice,
            severity="warning",
        )


def _prints_refusal(program: Program) -> bool:
    return any("refusal" in purposes_of(output) for output in program.outputs)
