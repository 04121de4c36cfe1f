"""Reads a shell program, with the jq filters and the Python or JavaScript one-liners in it."""

import re
from collections.abc import Callable, Iterator

from agentls.syntax.programs.bashisms import bashisms
from agentls.syntax.programs.excerpt import HOLE, Excerpt
from agentls.syntax.programs.jq import fields_read
from agentls.syntax.programs.program import FieldRead, Language, Program
from agentls.syntax.programs.shell_errors import CLOSING_WORDS, syntax_error
from agentls.syntax.programs.shell_input import Jq, ShellInput, stored_as
from agentls.syntax.programs.shell_output import ShellOutput
from agentls.syntax.programs.shell_streams import source_of, stream_of
from agentls.syntax.programs.shell_tree import Command, ShellTree, unquoted
from agentls.syntax.programs.wiring import decides_exit

_LONGEST_SLIP = 200  # where tree-sitter has lost track of more text than this, its tree proves nothing
_MOST_ONE_LINERS = 200
_INLINE: dict[str, tuple[Language, str]] = {
    r"python[\d.]*|\$\{?PY(?:THON)?\w*\}?": ("python", "-c"),
    r"node|bun": ("javascript", "-e|--eval"),
    r"(?:ba|z)?sh": ("shell", "-l?c"),
}


def read_shell(source: Excerpt, read_inner: Callable[[Excerpt, Language], Program]) -> Program:
    tree = ShellTree(source)
    if (tree.has_error or not CLOSING_WORDS.isdisjoint(tree.calls)) and (flaw := syntax_error(source.text)):
        is_reached = not any(_ends_program(tree.commands[node], flaw.span.start) for node in tree.commands)
        flaw = flaw._replace(span=source.span(*flaw.span))
        return Program("shell", syntax_error=flaw if is_reached else None)
    if any(node.kind == "ERROR" and node.end - node.start > _LONGEST_SLIP for node in tree.nodes):
        return Program("shell")
    given = ShellInput(tree)
    printed = ShellOutput(tree, given)
    program = Program(
        "shell",
        tuple(_jq_fields(tree, given)),
        tuple(given.variables()),
        tuple(printed.outputs()),
        tuple(printed.exits()),
        given.may_read_stdin,
        tuple(given.late_reads()),
        has_unseen_code=any(name in tree.calls for name in ("source", ".", "eval", "trap")),
        prints_unseen_json=printed.prints_unseen_json(),
        bashisms=tuple(bashisms(tree)),
        texts=tuple(printed.texts()),
    )
    inners = [(inner, command) for command in tree.commands.values() if (inner := _inner_program(command))]
    for inner, command in inners[:_MOST_ONE_LINERS]:
        program = _joined(program, read_inner(*inner), command, given)
    return program


def _ends_program(command: Command, before: int) -> bool:
    """A shell never parses what follows its last command, such as an attached archive."""
    node = command.node
    is_last = node.text.startswith(("exit", "exec ")) and "\n" in node.source.text[node.end : before]
    return is_last and node.parent is not None and node.parent.kind == "program"


def _jq_fields(tree: ShellTree, given: ShellInput) -> Iterator[FieldRead]:
    for node in tree.calls.get("jq", []):
        jq = Jq(tree.commands[node])
        if jq.filter and jq.parses_stdin and given.gets_stdin(node):
            yield from (read._replace(stored_as=stored_as(node)) for read in fields_read(jq.filter))


def _inner_program(command: Command) -> tuple[Excerpt, Language] | None:
    for name, (language, flag) in _INLINE.items():
        if not re.fullmatch(name, command.name):
            continue
        if len(command.texts) > 1 and re.fullmatch(flag, command.texts[0].text):
            code = command.texts[1]
        else:
            source = source_of(command.node)
            bodies = [part for part in source.children if part.kind == "heredoc_body"] if source else []
            if not bodies or any(text.text != "-" for text in command.texts[:1]):
                return None
            code = unquoted(bodies[0])
        if code.text.strip() and (language != "shell" or HOLE not in code.text):
            return code, language
    return None


def _joined(outer: Program, inner: Program, command: Command, given: ShellInput) -> Program:
    """The inner program counts as far as it is connected to the outer one's streams."""
    node, tree = command.node, given.tree
    fields = inner.fields if given.gets_stdin(node) else ()
    is_heard = stream_of(node, tree) == "stdout"
    is_whole = len(tree.commands) == 1
    unknown_exits = tuple(each._replace(code=None) for each in inner.exits if each.code != 0)
    has_arguments = len(command.arguments) > 2
    variables = tuple(
        read
        for read in inner.variables
        if read.name not in given.values and not (read.name.isdigit() and has_arguments)
    )
    return outer._replace(
        fields=outer.fields
        + tuple(each._replace(stored_as=stored_as(node) or each.stored_as) for each in fields),
        variables=outer.variables + variables,
        outputs=outer.outputs + (inner.outputs if is_heard else ()),
        exits=outer.exits + (inner.exits if decides_exit(node) else unknown_exits),
        reads_stdin=inner.reads_stdin if is_whole else outer.reads_stdin,
        has_unseen_code=outer.has_unseen_code or (is_heard and inner.has_unseen_code),
        prints_unseen_json=outer.prints_unseen_json or (is_heard and inner.prints_unseen_json),
        syntax_error=inner.syntax_error if is_whole else None,
    )
