"""The commands in a shell script, as far as they can be known without running it."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tree_sitter
import tree_sitter_bash
from tree_sitter import Node

BACKGROUND_JOB = "a background job"
_CONSTRUCTS = {
    "a variable": "simple_expansion expansion",
    "a substitution": "command_substitution process_substitution arithmetic_expansion",
    "an expansion": "ansi_c_string translated_string brace_expression",
    "a group": "subshell compound_statement function_definition",
    "a loop or `case`": "for_statement c_style_for_statement case_statement",
    BACKGROUND_JOB: "&",
}
_OPAQUE = {kind: noun for noun, kinds in _CONSTRUCTS.items() for kind in kinds.split()}


class Command(NamedTuple):
    text: str  # as written, up to its redirections
    statement: str  # with them
    assignments: list[str]  # the `NAME=value` before it
    words: list[str]  # without their quotes; an expansion stays as written
    nested: bool  # in a substitution, group or other construct


class Script(NamedTuple):
    commands: list[Command]
    reads: list[str]  # the files of its redirections
    writes: list[str]
    opaque: str  # the first thing that makes it more than a chain of literal commands; `&` comes last
    unknowable: bool  # not even the names of its commands can be told


@lru_cache(1024)
def parse_shell(text: str) -> Script:
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    root = parser.parse(text.encode(errors="replace")).root_node
    nodes = dict(_descend(root))
    commands = [
        _command(node, nested)
        for node, nested in nodes.items()
        if node.type in ("command", "declaration_command", "unset_command")
    ]
    files = [file for node in nodes if node.type == "file_redirect" for file in _files(node)]
    constructs = sorted(filter(None, map(_opacity, nodes)), key=lambda each: each == BACKGROUND_JOB)
    opaque = "a syntax error" if root.has_error else next(iter(constructs), "")
    assigns = any(node.type in ("variable_assignment", "for_statement") for node in nodes)
    computed = any(command.text.startswith("$") for command in commands)
    return Script(
        [command for command in commands if command.words],
        [path for operator, path in files if "<" in operator],
        [path for operator, path in files if ">" in operator],
        opaque,
        root.has_error or (computed and not assigns),
    )


def _descend(root: Node) -> Iterator[tuple[Node, bool]]:
    pending = [(root, False)]
    while pending:
        node, nested = pending.pop()
        yield node, nested
        pending += [(child, nested or node.type in _OPAQUE) for child in reversed(node.children)]


def _opacity(node: Node) -> str:
    if node.type == "concatenation" and re.search(r"\{[^{}]*(?:,|\.\.)", _text(node)):
        return "an expansion"
    if node.type == "heredoc_start" and not re.search(r"""['"\\]""", _text(node)):
        return "a here-document"
    if len(node.children_by_field_name("destination")) > 1:
        return "arguments after a redirection"
    return _OPAQUE.get(node.type, "")


def _command(node: Node, nested: bool) -> Command:
    parts = [part for part in node.children if not part.type.endswith("_redirect")]
    name = next((i for i, part in enumerate(parts) if part.type != "variable_assignment"), len(parts))
    words = [_unquoted(part) for part in parts]
    statement = node.parent if node.parent and node.parent.type == "redirected_statement" else node
    return Command(_text(node), _text(statement), words[:name], words[name:], nested)


def _files(redirect: Node) -> Iterator[tuple[str, str]]:
    operator = next((child.type for child in redirect.children if not child.is_named), "")
    target = redirect.child_by_field_name("destination")
    is_descriptor = target and target.type == "number" and operator.endswith("&")
    if target and not is_descriptor and _unquoted(target) != "/dev/null":
        yield operator, _unquoted(target)


def _unquoted(word: Node) -> str:
    try:
        return " ".join(shlex.split(_text(word)))
    except ValueError:
        return _text(word)


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
