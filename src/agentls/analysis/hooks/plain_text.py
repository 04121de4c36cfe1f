"""Warnings and reminders that a hook prints where nobody gets them."""

from collections.abc import Iterator

from agentls.analysis.hooks.intent import is_advice
from agentls.analysis.hooks.runs import Run
from agentls.model.findings import Finding
from agentls.schema.hook_contract import ONLY_ONCE, Reply
from agentls.schema.wording import code
from agentls.syntax.programs.program import Program
from agentls.syntax.writing import inline


def check_plain_text(program: Program, run: Run) -> Iterator[Finding]:
    """Once for each program, and only for one that has no way to be heard."""
    name = run.event.name
    if name not in run.contract.unheard_events or not run.launch.wiring.is_heard or _may_be_heard(program):
        return
    if advice := next((text for text in program.texts if is_advice(text.text)), None):
        reply = run.event.reply or Reply()
        example = inline(reply.example(name, run.contract, "additionalContext"))
        for_model = f"For the model, print `{example}`. {ONLY_ONCE if reply.context_resumes else ''}"
        yield run.finding(
            "ignored-output",
            advice.span,
            f"a {code(name)} hook that exits with 0 cannot pass on plain text",
            "does not give this message to the model",
            f'For the user, print `{{"systemMessage": "Text"}}`. {for_model}'.rstrip(),
            severity="warning",
        )


def _may_be_heard(program: Program) -> bool:
    may_fail = any(exit.code != 0 for exit in program.exits)
    return may_fail or bool(program.outputs) or program.prints_unseen_json or program.has_unseen_code
