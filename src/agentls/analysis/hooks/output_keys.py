"""Keys of an answer that the host does not act on."""

from collections.abc import Iterator

from agentls.analysis.hooks.answer import Answer, Level
from agentls.analysis.hooks.intent import Purpose, purpose_of
from agentls.analysis.hooks.output_fixes import wrap_in_specific
from agentls.analysis.hooks.runs import replacing
from agentls.model.findings import Finding
from agentls.schema.hook_contract import EVENT_NAME, SPECIFIC
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.programs.program import Entry

_OWN_RECORD = 4  # so many keys that the host lacks are a record for a log or a test


def check_keys(answer: Answer) -> Iterator[Finding]:
    """Once for each purpose that is lost. A key that merely repeats one for another host is fine."""
    ignored = [
        (entry, level) for level in answer.levels for entry in level.entries if _is_ignored(entry, level)
    ]
    ignored.sort(key=lambda each: purpose_of(each[0]) != "refusal")
    if ignored and answer.run.contract.discards_on == "an unknown key":
        yield _ignored(answer, *ignored[0], "rejects the whole output", answer.purposes)
        return
    settled: set[Purpose | None] = {None, *answer.well_placed}
    for entry, level in ignored:
        purpose = purpose_of(entry)
        if purpose not in settled or _key_meant(answer, entry, level):
            finding = _ignored(answer, entry, level, "ignores it", {purpose} if purpose else set())
            is_record = purpose == "message" and sum(each is level for _, each in ignored) >= _OWN_RECORD
            yield finding._replace(severity="information") if is_record else finding
            settled |= {purpose, "message"}  # a message beside it is its reason, and no fault of its own


def check_stop(answer: Answer) -> Iterator[Finding]:
    root, run = answer.output.root, answer.run
    if (
        root.constant("continue") is False
        and answer.reply.stops_too_late
        and "refusal" not in answer.well_placed
    ):
        cause, span = "`continue: false` does not deny the call", root.entries["continue"].key.span
        yield run.finding("ineffective-block", span, cause, run.goes_on, answer.example())


def _is_ignored(entry: Entry, level: Level) -> bool:
    name = entry.key.text
    if level.is_inner and nearest(name, [EVENT_NAME]):  # reported as a missing name
        return False
    return name not in level.accepted or (name not in level.effective and purpose_of(entry) is not None)


def _key_meant(answer: Answer, entry: Entry, level: Level) -> str | None:
    name, given = entry.key.text, level.given.entries
    if name in level.accepted:
        return None
    if name in ("message", "reason") and "refusal" in answer.well_placed:
        meant = "permissionDecisionReason" if level.is_inner else "reason"
        is_beside_verdict = meant in level.effective and given.keys() & {"decision", "permissionDecision"}
        return meant if is_beside_verdict and meant not in given else None
    frame = [SPECIFIC] if answer.reply.specific and not level.is_inner else []
    near = nearest(name, [*level.accepted, *frame])
    return None if near in given else near


def _ignored(answer: Answer, entry: Entry, level: Level, reaction: str, lost: set[Purpose]) -> Finding:
    name, event, fix = entry.key.text, code(answer.run.event.name), None
    if meant := _key_meant(answer, entry, level):
        cause, advice = f"{event} has no output key {code(name)} here", did_you_mean(meant)
        fix = replacing(entry.key.span, meant)
    elif not level.is_inner and name in answer.reply.specific:
        cause, advice = f"{code(name)} works only inside {code(SPECIFIC)}", answer.example(name)
        fix = wrap_in_specific(level.given, answer.run)
    elif level.is_inner and name in answer.reply.fields:
        cause, advice = f"{code(name)} works only outside {code(SPECIFIC)}", answer.example(name)
    else:
        cause, advice = f"{code(name)} has no effect on {event}", _advice(answer, purpose_of(entry))
    return answer.finding(entry.key.span, cause, reaction, advice, lost, fix)


def _advice(answer: Answer, purpose: Purpose | None) -> str:
    keys = {**answer.reply.specific, **answer.reply.fields}
    if purpose == "refusal":
        verdicts = [key for key in keys if key in ("permissionDecision", "decision")]
        return answer.example(verdicts[0]) if verdicts else ""
    context = keys.get("additionalContext")
    if context and (purpose == "context" or (purpose == "message" and context.example)):
        return answer.example("additionalContext")
    return "To show the user a message, use `systemMessage`." if purpose == "message" else ""
