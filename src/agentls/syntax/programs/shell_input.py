"""How a shell program gets at its stdin, its variables and its arguments."""

import re
from collections.abc import Iterator
from functools import cached_property

from agentls.syntax.programs.excerpt import HOLE, Excerpt
from agentls.syntax.programs.program import VariableRead
from agentls.syntax.programs.shell_streams import source_of
from agentls.syntax.programs.shell_tree import Command, Node, ShellTree
from agentls.syntax.tree import Span

_JQ_VALUES = {"--arg": 2, "--argjson": 2, "--slurpfile": 2, "--rawfile": 2, "--indent": 1}
_SETTERS = ("read", "mapfile", "readarray", "getopts", "printf")
# Each reads stdin unless it has more operands than this.
_FILTERS = {"cat": 0, "head": 0, "tail": 0, "grep": 1, "egrep": 1, "rg": 1, "sed": 1, "awk": 1}
_READERS = r"jaq|gojq|yq|read|mapfile|readarray|tee|xargs|tr|cut|dd|nc|source|\.|eval"
_RUNNERS = r"python[\d.]*|py|uvx?|node|npx|bunx?|deno|tsx|ruby|perl|php|(?:ba|z|da)?sh|pwsh|.*[/$].*"
# Nobody gives them the event.
_CODE_TOOLS = (
    r"(?:npx|bunx|uvx|uv run)(?: +-[\w-]+)* +(?:prettier|eslint|tsc|biome|jest|vitest|ruff|black|mypy)\s"
)
_CAT = r"(?:timeout \S+ +)?(?:cat(?: +-| +/dev/stdin)?|< */dev/stdin)(?: +2> */dev/null)?(?: *\|\|[^$]*)?"
_EXPANSION = r"\$\{?(\w+|[@*])(:?[-+?])?"
_ONE_VARIABLE = r'"?\$\{?(\w+)(?::?-[^$]*)?\}?"?'


class Jq:
    """A call of jq."""

    def __init__(self, command: Command) -> None:
        self.flags = ""
        operands, skipped = [], 0
        for argument in command.texts:
            if skipped:
                skipped -= 1
            elif argument.text.startswith("--"):
                skipped = _JQ_VALUES.get(argument.text, 0)
                short = {"--null-input": "n", "--slurp": "s", "--raw-input": "R", "--from-file": "f"}
                self.flags += short.get(argument.text, "")
            elif re.fullmatch(r"-\w+", argument.text):
                self.flags += argument.text[1:]
            else:
                operands.append(argument)
        self.filter: Excerpt | None = operands[0] if operands and "f" not in self.flags else None
        self.reads_stdin = len(operands) < 2 and "n" not in self.flags
        self.surely_reads_stdin = self.reads_stdin and bool(self.filter and HOLE not in self.filter.text)
        self.parses_stdin = self.reads_stdin and not set("sR") & set(self.flags)


class ShellInput:
    def __init__(self, tree: ShellTree) -> None:
        self.tree = tree
        self.values: dict[str, list[Node]] = {}  # of each variable: what assigns it
        for node in tree.nodes:
            for name in self._names_set(node):
                self.values.setdefault(name, []).append(node)

    def gets_stdin(self, command: Node) -> bool:
        """Whether it is fed the program's stdin, directly or from a copy."""
        if not (source := source_of(command)):
            return True
        if (feeder := self.tree.commands.get(source)) and _is_plain_cat(feeder):
            return self.gets_stdin(source)
        return self.variable_fed(command) in self.copies

    def variable_fed(self, command: Node) -> str:
        """The `X` of `echo "$X" | command` or `command <<< "$X"`."""
        source = source_of(command)
        feeder = self.tree.commands.get(source) if source else None
        if feeder and feeder.name in ("echo", "printf"):
            words = [
                word for word in feeder.arguments if not re.fullmatch(r"""-\w+|.?%s(?:\\n)?.?""", word.text)
            ]
        else:
            words = source.children[1:] if source and source.kind == "herestring_redirect" else []
        found = re.fullmatch(_ONE_VARIABLE, words[0].text) if len(words) == 1 else None
        return found[1] if found else ""

    @cached_property
    def copies(self) -> set[str]:
        """The variables that hold stdin as it came."""
        return {
            name
            for name, nodes in self.values.items()
            if any(map(self._copies_stdin, nodes))
            and all(
                self._copies_stdin(node) or re.search(r"""=['"]?(?:\{\})?['"]?$""", node.text)
                for node in nodes
            )
        }

    @cached_property
    def may_read_stdin(self) -> bool:
        if re.search(r"/dev/stdin|/dev/fd/0|<&\s*0|@-", self.tree.root.text):
            return True
        return any(
            ((source := source_of(node)) is None or source.kind == "function_definition")
            and _may_read(command)
            for node, command in self.tree.commands.items()
            if command.words
        )

    def late_reads(self) -> Iterator[Span]:
        """The commands that read stdin after one that is sure to have used it up."""
        is_used_up = False
        if re.search(r"\bexec +0?<", self.tree.root.text):
            return
        for node, command in self.tree.commands.items():
            takes_all = _is_plain_cat(command) or (command.name == "jq" and Jq(command).surely_reads_stdin)
            if takes_all and not source_of(node):
                if is_used_up:
                    yield command.words[0].span
                is_used_up |= _always_runs(node)

    def variables(self) -> Iterator[VariableRead]:
        """Those that the program does not set."""
        parsed = {self.variable_fed(node) for node in self.tree.calls.get("jq", [])}
        sets_arguments = any("--" in node.text for node in self.tree.calls.get("set", []))
        for node in self.tree.nodes:
            found = re.match(_EXPANSION, node.text) if node.kind.endswith("expansion") else None
            if not found or found[1] in self.values or found[1] == "0":
                continue
            # Where `$@` is only passed on, it may well be empty.
            if found[1] in ("@", "*") and not stored_as(node):
                continue
            name = "1" if found[1] in ("@", "*") else found[1]
            if name.isdigit() and (sets_arguments or node.inside("function_definition")):
                continue
            is_optional = bool(found[2]) or _is_tested_for(node)
            has_fallback = bool(found[2]) and not re.fullmatch(r"""["']{0,2}\}""", node.text[found.end() :])
            has_fallback |= name.isdigit() and self._has_other_value(stored_as(node))
            span = Span(node.source.span(node.end - len(node.text.lstrip()), node.end).start, node.span.end)
            yield VariableRead(
                name,
                span,
                is_optional,
                has_fallback,
                found[1] in parsed,
                _is_split(node),
                stored_as(node),
            )

    def _has_other_value(self, variable: str) -> bool:
        has_default = re.search(rf"\$\{{{variable}:?[-=][^}}]", self.tree.root.text) is not None
        return bool(variable) and (has_default or len(self.values.get(variable, ())) > 1)

    def _names_set(self, node: Node) -> list[str]:
        if node.kind == "for_statement":
            return [child.text for child in node.children if child.role == "variable"]
        if node.kind == "declaration_command" and not node.text.startswith("export"):
            return [child.text for child in node.children if child.kind == "variable_name"]
        if node.kind == "variable_assignment":
            return [re.split(r"\W", node.text, maxsplit=1)[0]]
        if node.kind == "expansion":
            return re.findall(r"^\$\{(\w+):?=", node.text)
        if (command := self.tree.commands.get(node)) and command.name in _SETTERS:
            return [word.text for word in command.arguments if word.text.isidentifier()]
        return []

    def _copies_stdin(self, node: Node) -> bool:
        if command := self.tree.commands.get(node):
            names = self._names_set(node)
            is_loop = node.role == "condition" and node.inside("while_statement")
            return command.name == "read" and len(names) == 1 and not is_loop and not source_of(node)
        is_copy = re.fullmatch(rf'\w+="?(?:\$\( *{_CAT} *\)|`cat`)"?', node.text)
        source = source_of(node)
        return bool(is_copy) and (not source or source.kind == "function_definition")


def stored_as(node: Node) -> str:
    assignment = node.inside("variable_assignment")
    name = assignment.child("name") if assignment else None
    return name.text if name else ""


def _may_read(command: Command) -> bool:
    """Whether the program may learn of its input through this command."""
    node = command.node
    if command.name == "jq":
        return Jq(command).reads_stdin
    if command.name in _FILTERS:
        operands = [word for word in command.arguments if not re.fullmatch(r"-.*|\d+", word.text)]
        has_values = any(re.fullmatch(r"-[eFv]", word.text) for word in command.arguments)
        return has_values or len(operands) <= _FILTERS[command.name]
    if re.fullmatch(_READERS, command.name):
        return True
    if not re.fullmatch(_RUNNERS, command.words[0].text) or re.match(_CODE_TOOLS, node.text):
        return False
    if command.name.startswith(("python", "node")) and re.search(r"\s-[ce]\s", node.text[:30]):
        return re.search(r"stdin|input\(|\(0\b", node.text) is not None
    # What another program reads is no help to this one, unless that answers or takes over.
    is_captured = node.inside("command_substitution", "process_substitution", "pipeline") is not None
    return is_captured or not node.inside("function_definition")


def _is_tested_for(expansion: Node) -> bool:
    test = expansion.inside("unary_expression", "binary_expression", "command")
    return test is not None and re.search(r"""^(?:test )?-[nzdf] |= *(?:""|'')$""", test.text) is not None


def _is_split(expansion: Node) -> bool:
    holder = next((outer for outer, _ in expansion.ancestry() if outer.kind != "concatenation"), None)
    return holder is not None and holder.kind in ("command", "command_name")


def _is_plain_cat(command: Command) -> bool:
    return command.name == "cat" and all(word.text in ("-", "/dev/stdin") for word in command.arguments)


def _always_runs(command: Node) -> bool:
    for outer, inner in command.ancestry():
        if outer.kind in ("function_definition", "case_item", "expansion", "do_group"):
            return False
        if (outer.kind == "list" and inner.index) or (
            outer.kind == "if_statement" and inner.role != "condition"
        ):
            return False
    return True
