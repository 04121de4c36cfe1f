"""What a shell program prints, and how it exits."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from agentls.syntax.programs.excerpt import HOLE, Excerpt
from agentls.syntax.programs.jq import is_json, object_in
from agentls.syntax.programs.program import Exit, Output, Word
from agentls.syntax.programs.shell_input import Jq, ShellInput
from agentls.syntax.programs.shell_streams import (
    condition_of,
    neighbours,
    redirections,
    source_of,
    stream_of,
)
from agentls.syntax.programs.shell_tree import Command, Node, ShellTree, unquoted
from agentls.syntax.tree import Span

# Commands that write to stderr only when they are misused.
_QUIET = (
    r"echo|printf|exit|return|true|false|:|test|set|cat|jq|[ef]?grep|read|tr|cut|sed|head|basename|dirname"
)
_PREPARATIONS = ("command", "which", "type", "hash", "cd", "source")


class ShellOutput:
    def __init__(self, tree: ShellTree, given: ShellInput) -> None:
        self.tree = tree
        self.given = given
        texts = ((node, self._text_printed(command)) for node, command in tree.commands.items())
        self.printed = {node: text for node, text in texts if text is not None}
        self.streams = {node: stream_of(node, tree) for node in self.printed}
        if re.search(r"\bexec +1?>", tree.root.text):
            self.streams = dict.fromkeys(self.printed)

    def outputs(self) -> Iterator[Output]:
        for node, text in self.printed.items():
            if (stream := self.streams[node]) and (root := object_in(text)):
                is_literal = HOLE not in text.text and self.tree.commands[node].name != "jq"
                is_broken = is_literal and not is_json(text.text)
                yield Output(root, stream, self._exit_code_after(node), self._other_text(node), not is_broken)

    def texts(self) -> Iterator[Word]:
        """Not those in a function, whose caller may capture them."""
        if "exec" in self.tree.calls or (self._runs_other_programs and not self._exit_commands):
            return  # another program gives the exit code
        for node, text in self.printed.items():
            if self.streams[node] and not object_in(text) and not node.inside("function_definition"):
                yield Word(text.text.strip(), node.span)

    def prints_unseen_json(self) -> bool:
        """Whether a command's whole output may be JSON that no literal shows."""
        texts = (text for node, text in self.printed.items() if self.streams[node] == "stdout")
        return any(
            text.text.strip() == HOLE or (text.text.startswith("{") and not object_in(text)) for text in texts
        )

    def exits(self) -> Iterator[Exit]:
        for node in self.tree.calls.get("exit", []):
            if node.inside("command_substitution") or not (arguments := self.tree.commands[node].arguments):
                continue
            said = self._said_before(node)
            function = node.inside("function_definition")
            name = function.child("name") if function else None
            texts = [self.printed[each] for each in said if self.streams[each] == "stdout"]
            are_json = [self._may_be_json(text) for text in texts if text.text.strip()]
            yield Exit(
                self._code(node),
                node.span,
                arguments[0].span if arguments[0].text.isdigit() else None,
                "\n".join([*(self.printed[each].text for each in reversed(said)), name.text if name else ""]),
                cause=self._cause(node),
                prints_text=not all(are_json),
                prints_json=any(are_json),
                may_write_stderr=not self._stderr_writes.isdisjoint({node, None}),
                lets_others_write=self._runs_other_programs,
            )

    def _text_printed(self, command: Command) -> Excerpt | None:
        if command.name == "jq":
            jq = Jq(command)
            return jq.filter if jq.filter and jq.filter.text.lstrip().startswith("{") else None
        if command.name == "cat" and not command.arguments:
            parts = [part for each in redirections(command.node) for part in each.children]
            return next((unquoted(part) for part in parts if part.kind == "heredoc_body"), None)
        if command.name not in ("echo", "printf") or "-v" in (text.text for text in command.texts):
            return None
        texts = [text for text in command.texts if not re.fullmatch(r"-[neE]+|--", text.text)]
        if command.name == "printf" and len(texts) == 2 and re.fullmatch(r"%s(?:\\n)?", texts[0].text):
            return self._filled_in(texts[1])
        if command.name == "printf" and texts:
            return _formatted(texts[0])
        if len(texts) == 1:
            return self._filled_in(texts[0])
        return Excerpt.whole(" ".join(["", *(text.text.lstrip("{") for text in texts)]))

    def _filled_in(self, text: Excerpt) -> Excerpt:
        """For a lone variable that is set only once, the JSON that it is set to."""
        assignments = self._assignments(text)
        value = assignments[0].child("value") if len(assignments) == 1 else None
        return unquoted(value) if value and re.match(r"""["']\{""", value.text) else text

    def _may_be_json(self, text: Excerpt) -> bool:
        """Also for a lone variable that some line sets to an object, or has `jq` build one for."""
        is_object = r"""(?s)\w+=(?:["']\{|"?\$\(\s*jq\b.*?'\s*\{)"""
        assignments = self._assignments(text)
        return text.text.lstrip().startswith("{") or any(
            re.match(is_object, each.text) for each in assignments
        )

    def _assignments(self, text: Excerpt) -> list[Node]:
        name = re.fullmatch(r"\$\{?(\w+)\}?", text.written(0, 1)) if text.text == HOLE else None
        return self.given.values.get(name[1], []) if name else []

    def _code(self, exit: Node) -> int | None:
        arguments = self.tree.commands[exit].arguments
        text = arguments[0].text.strip('"') if arguments else ""
        return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else None

    def _exit_after(self, command: Node) -> Node | None:
        return next((each for each in neighbours(command, 1, 40) if each in self._exit_commands), None)

    def _exit_code_after(self, command: Node) -> int | None:
        exit = self._exit_after(command)
        return self._code(exit) if exit else None

    def _said_before(self, exit: Node) -> list[Node]:
        said = []
        for node in neighbours(exit, -1):
            if node in self.printed:
                said.append(node)
            elif node.kind not in ("command", "variable_assignment", "pipeline"):
                break
        return said

    def _other_text(self, command: Node) -> Span | None:
        following = []
        for node in neighbours(command, 1):
            if node in self._exit_commands:
                break
            following.append(node)
        for node in *self._said_before(command), *following:
            if self.streams.get(node) == "stdout" and self.printed[node].text.strip(f" \n{HOLE}"):
                return node.span
        return None

    def _cause(self, exit: Node) -> Literal["match", "failure", "check", ""]:
        parts = [node for part in condition_of(exit) for node in self._tested(part)]
        commands = [self.tree.commands[node] for node in parts if node in self.tree.commands]
        is_check = _ends_lone_list(exit) and bool(commands) and commands[-1].name not in _PREPARATIONS
        if any(command.name in _PREPARATIONS for command in commands):
            return "check" if is_check else "failure"
        is_comparison = any(map(_compares, parts)) or any(
            (command.name.endswith("grep") and "tool_" not in command.node.text)
            or re.search(r"\b(?:test|contains|startswith)\(", command.node.text)
            for command in commands
        )
        if is_comparison and any(map(self._is_from_stdin, parts)):
            return "match"
        return "check" if is_check else ""

    def _tested(self, condition: Node) -> Iterator[Node]:
        parts = condition.children[:2] if condition.kind == "case_statement" else [condition]
        return (node for part in parts for node in part.descendants())

    def _is_from_stdin(self, node: Node) -> bool:
        if command := self.tree.commands.get(node):
            return command.name in ("jq", "grep", "cat") and not source_of(node)
        return node.kind == "variable_name" and node.text in self._derived

    @cached_property
    def _derived(self) -> set[str]:
        """The variables whose values come from stdin."""
        derived = set(self.given.copies)
        for node in self.tree.nodes:
            if node.kind == "variable_assignment" and (value := node.child("value")):
                inner = list(value.descendants())
                uses_derived = any(each.kind == "variable_name" and each.text in derived for each in inner)
                commands = [self.tree.commands[each] for each in inner if each in self.tree.commands]
                if uses_derived or any(each.name == "jq" and not source_of(each.node) for each in commands):
                    derived.add(node.children[0].text)
        return derived

    @cached_property
    def _exit_commands(self) -> set[Node]:
        return set(self.tree.calls.get("exit", []))

    @cached_property
    def _stderr_writes(self) -> set[Node | None]:
        """For each write to stderr, the exit that is sure to follow it."""
        exits: set[Node | None] = set()
        for node in self.tree.nodes:
            if node.kind == "file_redirect" and re.search(r"&\s*2|stderr", node.text):
                statement = node.inside("redirected_statement", "command")
                is_late = statement and statement.children[0].kind == "list"
                exits.add(self._exit_after(statement) if statement and not is_late else None)
        return exits

    @cached_property
    def _runs_other_programs(self) -> bool:
        return any(not re.fullmatch(_QUIET, name) for name in self.tree.calls)


def _ends_lone_list(exit: Node) -> bool:
    """Whether the program is nothing but `command || exit N`."""
    whole = exit.parent
    program = whole.parent if whole else None
    if not whole or not program or program.kind != "program" or whole.kind != "list":
        return False
    statements = [each for each in program.children if each.kind not in ("comment", ";")]
    return statements == [whole] and whole.children[-2].kind == "||" and whole.children[-1] == exit


def _compares(node: Node) -> bool:
    """Whether it tests for a value or a pattern, and not for the lack of one."""
    if node.kind in ("=", "==") and node.parent and node.parent.kind == "binary_expression":
        return node.parent.children[-1].text.strip("\"'") not in ("", "null")
    return node.kind in ("=~", "case")


def _formatted(form: Excerpt) -> Excerpt:
    """printf's format, with a hole for each value."""
    text = re.sub(r"%[sdbq]", HOLE * 2, form.text)
    return form._replace(text=re.sub(r"\\n(?=\s*(?:$|[\"}])|  )", "  ", text).replace("\\\\", HOLE * 2))
