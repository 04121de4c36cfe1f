"""One printed object, as an answer to one host on one event."""

from collections.abc import Mapping as Table
from typing import NamedTuple

from agentls.analysis.hooks.intent import Purpose, purpose_of, purposes_of
from agentls.analysis.hooks.runs import Run
from agentls.model.findings import Finding, Fix, Severity
from agentls.schema.containers import Field
from agentls.schema.hook_contract import EVENT_NAME, ONLY_ONCE, SPECIFIC, Reply
from agentls.syntax.programs.program import Entry, Object, Output
from agentls.syntax.tree import Span
from agentls.syntax.writing import inline


class Level(NamedTuple):
    """The top level of an answer, or its `hookSpecificOutput`."""

    given: Object
    accepted: Table[str, Field]
    effective: Table[str, Field]  # those that do something on this event
    is_inner: bool = False

    @property
    def entries(self) -> list[Entry]:
        """Less those that only make up the structure."""
        frame = EVENT_NAME if self.is_inner else SPECIFIC
        return [entry for name, entry in self.given.entries.items() if name != frame]


class Answer:
    def __init__(self, output: Output, run: Run) -> None:
        self.output, self.run = output, run
        self.reply = reply = run.event.reply or Reply()
        self.purposes = purposes_of(output)
        inner = output.root.value(SPECIFIC)
        self.inner = inner if isinstance(inner, Object) else None
        self.levels = [Level(output.root, {**run.contract.output, **reply.fields}, reply.fields)]
        if self.inner and not self.is_for_another_event:
            self.levels.append(Level(self.inner, reply.specific, reply.specific, is_inner=True))

    @property
    def is_for_another_event(self) -> bool:
        """Whether the host turns down its `hookSpecificOutput` as a whole."""
        rule = self.run.contract.event_name
        if rule == "optional" or not self.inner:
            return False
        is_misnamed = self.inner.constant(EVENT_NAME) not in (None, self.run.event.name)
        return not self.reply.specific or (rule == "checked" and is_misnamed)

    @property
    def well_placed(self) -> set[Purpose]:
        """The purposes that have a key where the host looks for one."""
        entries = [
            each for level in self.levels for each in level.entries if each.key.text in level.effective
        ]
        placed = {purpose for entry in entries if (purpose := purpose_of(entry))}
        root = self.output.root
        if any(entry.key.text == "decision" and entry.value is None for entry in entries):
            placed.add("refusal")
        if SPECIFIC in root.entries and (not self.inner or self.inner.is_open):
            placed |= self.purposes
        if placed or "systemMessage" in root.entries:
            placed.add("message")
        return placed

    def example(self, key: str = "") -> str:
        example = self.reply.example(self.run.event.name, self.run.contract, key)
        if example and key == "additionalContext" and self.reply.context_resumes:
            return f"Print `{inline(example)}` instead. {ONLY_ONCE}"
        return f"Print this instead: `{inline(example)}`" if example else ""

    def finding(
        self, span: Span, cause: str, reaction: str, advice: str, lost: set[Purpose], fix: Fix | None = None
    ) -> Finding:
        if "refusal" in lost:
            reaction += f" and {self.run.goes_on}"
        severity: Severity = "error" if lost & {"refusal", "context"} else "warning"
        return self.run.finding("ignored-output", span, cause, reaction, advice, severity=severity, fix=fix)
