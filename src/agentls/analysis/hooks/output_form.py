"""Answers that the host cannot read, or that break its rules for values."""

from collections.abc import Iterator

from agentls.analysis.hooks.answer import Answer, Level
from agentls.analysis.hooks.output_fixes import add_event_name
from agentls.analysis.hooks.runs import replacing
from agentls.model.findings import Finding, Fix
from agentls.schema.containers import Record
from agentls.schema.hook_contract import EVENT_NAME, SPECIFIC
from agentls.schema.shapes import Choice, Flag, Shape, Text
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, codes, did_you_mean
from agentls.syntax.programs.program import Constant, Entry, Object
from agentls.syntax.tree import Span

_REFUSING = ("deny", "block", "denied", "blocked", "reject")
_ALLOWING = ("allow", "approve", "continue", "pass")
_REASONS = {"decision": "reason", "permissionDecision": "permissionDecisionReason"}


def is_delivered(answer: Answer) -> bool:
    output = answer.output
    is_mixed = output.other_text and "refusal" in answer.purposes  # text that holds context is context too
    return output.stream == "stdout" and output.is_json and not is_mixed


def check_delivery(answer: Answer) -> Iterator[Finding]:
    """For one that is not delivered."""
    output, lost = answer.output, answer.purposes
    opening = next((entry.key.span for entry in output.root.entries.values()), output.root.span)
    if output.stream == "stderr":
        if ("refusal" in lost or answer.inner) and not answer.run.contract.reads_json_on_stderr:
            yield answer.finding(
                opening, "this JSON goes to stderr", "ignores it", "Print it on stdout.", lost
            )
    elif not output.is_json:
        if lost - {"message"} or answer.inner:
            yield answer.finding(
                opening, "what this prints is not valid JSON", "does not act on it", "", lost
            )
    elif output.other_text:
        cause, advice = "this text goes to stdout together with the JSON", "Write the text to stderr."
        yield answer.finding(output.other_text, cause, "does not read the JSON", advice, lost)


def check_form(answer: Answer) -> Iterator[Finding]:
    yield from _check_event_name(answer)
    for level in answer.levels:
        for entry in level.entries:
            if field := level.accepted.get(entry.key.text):
                yield from _check_value(answer, entry, field.shape)
                yield from _check_reason(answer, entry, level)


def _fault(answer: Answer, span: Span, cause: str, advice: str, fix: Fix | None = None) -> Finding:
    reaction = "ignores it" if answer.run.contract.discards_on == "nothing" else "rejects the whole output"
    return answer.finding(span, cause, reaction, advice, answer.purposes, fix)


def _check_event_name(answer: Answer) -> Iterator[Finding]:
    inner, event = answer.inner, answer.run.event.name
    if not inner or answer.run.contract.event_name == "optional":
        return
    key, named = answer.output.root.entries[SPECIFIC].key, inner.value(EVENT_NAME)
    if not answer.reply.specific:
        yield _fault(answer, key.span, f"{code(event)} takes no {code(SPECIFIC)}", answer.example())
    elif answer.is_for_another_event and isinstance(named, Constant):
        cause = f"this hook runs on {code(event)}, but its output names {code(str(named.value))}"
        yield _fault(answer, named.span, cause, "", replacing(named.span, event))
    elif EVENT_NAME not in inner.entries and not inner.is_open:
        slips = [entry.key for name, entry in inner.entries.items() if nearest(name, [EVENT_NAME])]
        fix = replacing(slips[0].span, EVENT_NAME) if slips else add_event_name(inner, event)
        cause, advice = f"{code(SPECIFIC)} lacks {code(EVENT_NAME)}", f'Add `"{EVENT_NAME}": "{event}"`.'
        yield _fault(answer, key.span, cause, advice, fix)


def _check_value(answer: Answer, entry: Entry, shape: Shape) -> Iterator[Finding]:
    value, discards_on = entry.value, answer.run.contract.discards_on
    if value is None or (
        isinstance(value, Constant) and value.value is None and discards_on != "a bad value"
    ):
        return
    if isinstance(shape, Record) and isinstance(value, Object):
        for name, inner in value.entries.items():
            if name in shape.fields:
                yield from _check_value(answer, inner, shape.fields[name].shape)
    elif isinstance(shape, Choice):
        if not isinstance(value, Constant) or value.value not in shape.values:
            yield _bad_choice(answer, entry, value, shape)
    elif discards_on != "nothing" and not _has_type(value, shape):
        advice = answer.example() if isinstance(shape, Record) else ""
        yield _fault(answer, value.span, f"{code(entry.key.text)} must be {shape.describe()}", advice)


def _has_type(value: Constant | Object, shape: Shape) -> bool:
    constant = value.value if isinstance(value, Constant) else value
    if isinstance(shape, Flag):
        return isinstance(constant, bool)
    if isinstance(shape, Text):
        return isinstance(constant, str)
    return not isinstance(shape, Record)


def _bad_choice(answer: Answer, entry: Entry, value: Constant | Object, shape: Choice) -> Finding:
    cause = f"{code(entry.key.text)} must be {codes(shape.values)}"
    written = value.value.lower() if isinstance(value, Constant) and isinstance(value.value, str) else ""
    if written in _ALLOWING and written not in shape.values:
        # No fix: to allow may be more than is meant, since it skips the user's approval.
        return _fault(answer, value.span, cause, "If the hook should not block, print nothing.")
    if written == "ask" and "ask" not in shape.values and _can_ask(answer):
        return _fault(answer, value.span, cause, f'Put `"permissionDecision": "ask"` in {code(SPECIFIC)}.')
    synonyms = [each for each in _REFUSING if written in _REFUSING and each in shape.values]
    meant = written if written in shape.values else next(iter(synonyms), nearest(written, shape.values))
    return _fault(answer, value.span, cause, did_you_mean(meant), replacing(value.span, meant))


def _can_ask(answer: Answer) -> bool:
    field = answer.reply.specific.get("permissionDecision")
    return field is not None and isinstance(field.shape, Choice) and "ask" in field.shape.values


def _check_reason(answer: Answer, entry: Entry, level: Level) -> Iterator[Finding]:
    name = _REASONS.get(entry.key.text, "")
    is_required = name in level.effective and level.effective[name].required
    is_refusal = isinstance(entry.value, Constant) and entry.value.value in _REFUSING
    if is_required and is_refusal and name not in level.given.entries and not level.given.is_open:
        yield _fault(answer, entry.key.span, f"this refusal has no {code(name)}", "Add one.")
