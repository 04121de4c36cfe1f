"""Fields that a program expects on stdin and the event does not send."""

import re
from collections.abc import Iterator

from agentls.analysis.hooks.runs import Run, replacing
from agentls.hosts import HOSTS
from agentls.model.findings import Finding
from agentls.schema.hook_input import tool_inputs
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, codes, did_you_mean
from agentls.syntax.programs.program import FieldRead, Path, Program, Word

# Names that people take for each other.
_SYNONYMS = [
    names.split()
    for names in (
        "tool_input toolArgs input arguments args parameters params tool_args tool_parameters",
        "tool_name toolName tool",
        "tool_response toolResult tool_output tool_result toolOutput output result response",
        "prompt user_prompt userPrompt user_message user_input message",
        "hook_event_name hook_event event_name event hook_type event_type",
        "file_path path file filename",
        "command cmd",
        "agent_type subagent_type agent_name",
        "new_string new_content new_text new_str",
        "old_string old_content old_text old_str",
    )
]


def check_fields(program: Program, run: Run, serves_others: bool) -> Iterator[Finding]:
    """Once for each field."""
    if run.event.input is None:
        return
    sent = run.event.input_fields
    inputs = tool_inputs(run.event, run.hook.matcher.text if run.hook.matcher else "")
    arguments = sorted({name for names in (inputs or {}).values() for name in names})

    def is_sent(path: Path) -> bool:
        is_argument = path[0] == "tool_input" and len(path) > 1 and inputs is not None
        return path[0] in sent and (not is_argument or path[1] in arguments)

    paths = {read.path[:2] for read in program.fields}
    works = {read.stored_as for read in program.fields if is_sent(read.path)} - {""}
    excused = {
        read.path[:2] if read.path[0] in sent else read.path[:1]
        for read in program.fields
        if read.has_fallback or read.stored_as in works or any(map(is_sent, read.alternatives))
    }
    prepared = _sent_on_other_events(run) if ("hook_event_name",) in paths else set()
    # A program that tries several names for one thing does not count on each name that it asks for.
    tries_names = any(len(read.path) == 1 and {*read.alternatives} - {read.path} for read in program.fields)
    reads = sorted(program.fields, key=lambda read: (read.keys[-1].span, len(read.keys)))
    told: set[Path] = set()
    for read in reads:
        path = read.path[:2] if read.path[0] in sent else read.path[:1]
        if is_sent(path) or path in excused or path[0] in prepared:
            continue
        excused |= {path, *read.alternatives}
        if len(path) == 1:
            is_guess = tries_names and path[0] not in _sent_on_other_events(run)
            yield from _unsent_field(read, run, paths, serves_others, is_guess=is_guess)
        elif inputs and not any(
            len(other) == 2 and other[0] == path[0] and is_sent(other) for other in paths
        ):
            told |= {path, *read.alternatives}
            yield _unsent_argument(read.keys[1], list(inputs), arguments, run)
    for read in reads:
        if inputs and not is_sent(read.path) and read.path[:2] not in told:
            for tool in _tools_missed(read, inputs, paths)[:1]:
                told |= {read.path[:2], *read.alternatives}
                yield _unsent_argument(read.keys[1], [tool], inputs[tool], run)


def check_results(program: Program, run: Run) -> Iterator[Finding]:
    tool = run.hook.matcher.text if run.hook.matcher else ""
    if tool in run.contract.absent_results and "tool_response" in run.event.input_fields:
        names, advice = run.contract.absent_results[tool]
        keys = [
            read.keys[1] for read in program.fields if read.path[:1] == ("tool_response",) and read.path[1:]
        ]
        if key := next((key for key in keys if re.fullmatch(names, key.text)), None):
            cause = f"the `tool_response` of {code(tool)} has no {code(key.text)}"
            yield run.finding("unknown-input", key.span, cause, "gives the hook no value here", advice)


def check_late_reads(program: Program, run: Run) -> Iterator[Finding]:
    for span in program.late_reads[:1]:
        cause = "an earlier command has read all of stdin, and the event is sent only once"
        advice = (
            "This command gets nothing. Keep the event in a variable with `input=$(cat)`, and pipe that in."
        )
        yield run.finding("unknown-input", span, cause, advice=advice)


def _tools_missed(read: FieldRead, inputs: dict[str, list[str]], paths: set[Path]) -> list[str]:
    """Those that send this value under a name that the program never asks for, though other reads work."""
    takes_whole_field = any(len(path) < 2 for path in (read.path, *read.alternatives))
    if read.path[0] != "tool_input" or read.has_fallback or takes_whole_field:
        return []
    if len(inputs) > 1 and ("tool_name",) in paths and not read.alternatives:
        return []  # it may be in a branch for another of the tools
    tried = {path[1] for path in read.alternatives}
    return [
        tool
        for tool, names in inputs.items()
        if tried.isdisjoint(names)
        and (meant := _synonym(read.path[1], names))
        and ("tool_input", meant) not in paths
    ]


def _sent_on_other_events(run: Run) -> set[str]:
    """A script that asks for its event's name may be ready for more events than run it."""
    dispatch = HOSTS[run.hook.origin.host].dispatch
    return {name for event in dispatch().events for name in event.input_fields} if dispatch else set()


def _unsent_field(
    read: FieldRead, run: Run, paths: set[Path], serves_others: bool, *, is_guess: bool
) -> Iterator[Finding]:
    key, sent = read.keys[0], run.event.input_fields
    meant = _meant(key.text, sent)
    arguments = " ".join(run.contract.tool_inputs.values()).split() if "tool_input" in sent else []
    argument = None if meant else key.text if key.text in arguments else nearest(key.text, arguments)
    right = (meant,) if meant else ("tool_input", argument) if argument else ()
    if right and any(path[: len(right)] == right for path in paths):  # then this is its fallback
        return
    if not right and (serves_others or run.contract.has_other_runners):
        return
    own = codes((run.event.input or "").split(), "and")
    yield run.finding(
        "unknown-input",
        key.span,
        f"{code(run.event.name)} has no input field {code(key.text)}",
        "gives the hook no value here",
        did_you_mean(".".join(right)) or (f"The fields particular to this event are {own}." if own else ""),
        severity="error" if right else "information" if is_guess else "warning",
        fix=replacing(key.span, meant),
    )


def _unsent_argument(key: Word, tools: list[str], arguments: list[str], run: Run) -> Finding:
    meant = _meant(key.text, arguments)
    return run.finding(
        "unknown-input",
        key.span,
        f"a call of {codes(tools)} has no {code(key.text)} in its `tool_input`",
        "gives the hook no value here",
        did_you_mean(meant) or f"It has {codes(arguments, 'and')}.",
        fix=replacing(key.span, meant),
    )


def _meant(name: str, known: list[str]) -> str | None:
    return _synonym(name, known) or nearest(name, known)


def _synonym(name: str, known: list[str]) -> str | None:
    synonyms = (each for names in _SYNONYMS if name in names for each in names[:2] if each in known)
    return next(synonyms, None)
