"""What the files that define MCP servers have in common."""

import re
from collections.abc import Iterable
from collections.abc import Mapping as Table
from itertools import pairwise
from typing import NamedTuple

from agentls.model.findings import THE_HOST, Fix
from agentls.schema.commands import ShellCommand
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.wording import code, respell
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence, plain

_SHELLS = r"(?:^|/)(?:(?:ba|z|da)?sh|pwsh|powershell)$"
_OFF = {"disabled": True, "enabled": False}  # how programs switch a server off


class ForeignVariable(NamedTuple):
    """Another program's way to write a variable, which this host passes on as it is."""

    pattern: str
    instead: str | None = None  # the host's own; `\1` stands for the pattern's group
    advice: str = ""


class ServerField(ShellCommand):
    """A string in a server's definition. Messages never quote it, since it may be a secret."""

    def __init__(self, field: str, roots: Table[str, str], foreign: Iterable[ForeignVariable]) -> None:
        super().__init__(roots, "cannot start this server", runs=field == "command")
        self.field = field
        self.foreign = foreign

    def check(self, node: Scalar, context: Context) -> None:
        if self.field in ("command", "args"):
            super().check(node, context)
        for pattern, instead, advice in self.foreign:
            for found in re.finditer(pattern, node.text):
                if self.field != "args" or not _expands_itself(context.parents[-1], found[0]):
                    context.report(
                        "literal-placeholder",
                        context.within(node, *found.span()),
                        f"{THE_HOST} does not fill in this variable here",
                        "passes the text on as it is",
                        advice,
                        fix=respell(node, found.expand(instead), *found.span()) if instead else None,
                    )


def _expands_itself(server: Mapping, variable: str) -> bool:
    """A shell does, and so do proxies such as `mcp-remote` for a variable that they are given."""
    if not (found := re.fullmatch(r"\$\{?(\w+)(?::-.*)?\}?", variable)):
        return False
    given = server.get("env")
    return runs_shell(server) or (isinstance(given, Mapping) and given.pair(found[1]) is not None)


def runs_shell(server: Mapping) -> bool:
    """As its command, or behind a launcher as in `direnv exec . bash -c`."""
    arguments = server.get("args")
    words = [str(plain(each)) for each in arguments.items] if isinstance(arguments, Sequence) else []
    launched = (word for word, flag in pairwise(words) if re.fullmatch("-l?c", flag))
    return any(re.search(_SHELLS, word) for word in (server.text("command") or "", *launched))


def has_bare_servers(node: Node, wrapper: str = "mcpServers") -> bool:
    """Whether servers stand at the top level of a file."""
    if not isinstance(node, Mapping) or node.pair(wrapper):
        return False
    return any(
        isinstance(value, Mapping) and any(map(value.pair, ("command", "url", "type")))
        for _, value in node.pairs
    )


def check_switches(server: Mapping, context: Context, advice: str, known: str = "") -> None:
    """Reports the keys with which other programs turn a server off. The host has only the `known` one."""
    for key, value in server.pairs:
        if key.text in _OFF and key.text != known and plain(value) is _OFF[key.text]:
            cause = f"{THE_HOST} has no server field {code(key.text)}"
            cost = Cost("starts this server anyway", "nothing")
            context.reject("unknown-key", key, cause, advice, cost=cost)


def check_program(node: Mapping, context: Context) -> None:
    """For a `command` that is started without a shell."""
    command = node.get("command")
    if isinstance(command, Scalar) and re.match(r"[\w.-]+ +\S", command.text):
        program, *arguments = command.text.split()
        fix = Fix(
            "Move the arguments to `args`",
            lambda editor: editor.retext(command, program) + editor.add(node, {"args": arguments}),
        )
        fixable = not node.pair("args") and not re.search(r"""["'|&;<>\\]""", command.text)
        cause, reaction = "`command` is not split at spaces", "looks for a program with this whole name"
        context.report(
            "invalid-value",
            command,
            cause,
            reaction,
            "Put the arguments in `args`.",
            fix=fix if fixable else None,
        )
