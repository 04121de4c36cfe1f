"""Edits to a printed object, which keep the quoting of the code around it."""

from agentls.analysis.hooks.runs import Run
from agentls.model.findings import Fix
from agentls.schema.hook_contract import EVENT_NAME, SPECIFIC
from agentls.syntax.programs.program import Object
from agentls.syntax.tree import Edit


def add_event_name(inner: Object, event: str) -> Fix | None:
    edit = Edit(inner.first_key, inner.first_key, _event_name(inner, event))
    return Fix(f"Add `{EVENT_NAME}`", lambda editor: [edit]) if inner.entries else None


def wrap_in_specific(root: Object, run: Run) -> Fix | None:
    """Only if all of its keys belong there."""
    specific = run.event.reply.specific if run.event.reply else {}
    if root.is_open or not root.entries.keys() <= {*specific, EVENT_NAME}:
        return None
    if run.event.reply and run.event.reply.context_resumes:  # the model might then never stop
        return None
    needs_name = run.contract.event_name != "optional" and EVENT_NAME not in root.entries
    name = _event_name(root, run.event.name) if needs_name else ""
    start, end = root.span
    edits = [
        Edit(start + 1, start + 1, f"{root.quote}{SPECIFIC}{root.quote}: {{"),
        Edit(root.first_key, root.first_key, name),
        Edit(end - 1, end - 1, "}"),
    ]
    if root.first_key == start + 1:
        edits[:2] = [edits[0]._replace(text=edits[0].text + name)]
    return Fix(f"Put it inside `{SPECIFIC}`", lambda editor: [edit for edit in edits if edit.text])


def _event_name(given: Object, event: str) -> str:
    quote = given.quote
    return f"{quote}{EVENT_NAME}{quote}: {quote}{event}{quote},{given.gap}"
