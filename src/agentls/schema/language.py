"""The small languages inside strings: rules, matchers, names, paths."""

import os
import re
from collections.abc import Iterable
from collections.abc import Mapping as Table
from typing import Literal, NamedTuple

from agentls.schema.context import Context
from agentls.schema.findings import NameKind
from agentls.syntax.tree import Scalar, Span


class Token(NamedTuple):
    span: Span  # in the string's value
    role: Literal["tool", "pattern", "operator", "name", "value"]
    doc: str = ""
    hint: str = ""  # the name that `doc` is about, where it is a tool's


class Offer(NamedTuple):
    """What may be typed from `start` in the string's value."""

    start: int
    words: Table[str, str] = {}  # each with its doc
    names: NameKind | None = None  # and the workspace's names of this kind,
    pattern: str = "{}"  # each written into this, such as "mcp__{}__"
    folder: str | None = None  # and the files in this folder


class Language:
    def check(self, node: Scalar, context: Context) -> None:
        """Reports faults and references."""

    def tokens(self, text: str) -> Iterable[Token]:
        return ()

    def explain(self, text: str) -> str:
        """Says in plain words what the whole string means. Users' text goes through `wording.code`."""
        return ""

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        """What may follow `before`, the string up to the cursor."""
        return ()


class Name(Language):
    """The name of an agent, skill or server."""

    def __init__(self, kind: NameKind, reaction: str = "", *, defines: bool = False) -> None:
        self.kind = kind
        self.reaction = reaction
        self.defines = defines

    def check(self, node: Scalar, context: Context) -> None:
        if node.text:
            at = context.within(node, 0, len(node.text))
            context.refer(self.kind, node.text, at, self.reaction, defines=self.defines)

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        return () if self.defines else [Offer(0, names=self.kind)]


class RelativePath(Language):
    """A file or folder, counted from the root of the project or package."""

    def __init__(self, reaction: str) -> None:
        self.reaction = reaction

    def check(self, node: Scalar, context: Context) -> None:
        if node.text and not re.search(r"[$*~{]|://", node.text):
            path = os.path.normpath(os.path.join(context.reader.root, node.text))
            context.refer("file", path, context.within(node, 0, len(node.text)), self.reaction)

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        start = before.rfind("/") + 1
        return [Offer(start, folder=os.path.join(context.reader.root, before[:start]))]


class ShellCommand(Language):
    """A command line, in which a path that starts with one of the host's variables names a file."""

    _PATH = r"""\$\{?(\w+)\}?("?)/((?:[^\s"'`;&|<>()$*?{}\[\]\\]|(?<=\w) (?=[\w ./-]*\.\w+"))*)"""

    def __init__(self, variables: Table[str, str], reaction: str, *, runs: bool = True) -> None:
        self.variables = variables  # see `Context.variables`
        self.reaction = reaction
        self.runs = runs  # false for an argument, which is never the program

    def check(self, node: Scalar, context: Context) -> None:
        folders, text = context.variables(self.variables), node.text
        for found in re.finditer(self._PATH, text) if "$" in text else ():
            before = text[max(found.start() - 200, 0) : found.start()]
            path = found[3] if before.endswith('"') and not found[2] else found[3].partition(" ")[0]
            if (
                found[1] not in folders
                or not path
                or re.match(r"[$*?{\[\\]", text[found.end() : found.end() + 1])
            ):
                continue
            # Any other argument may name a file that the command creates or only tests for.
            program = self.runs and re.search(r"""(?:^|[;&|]\s*)(?:\w+=\S*\s+)*["']?$""", before)
            script = re.search(r"\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|ps1|cmd)$", path)
            if (program or script) and not re.search(r"\[ |\btest |[>]\s*\S*$", before):
                at = context.within(node, found.start(3), found.start(3) + len(path))
                target = os.path.normpath(os.path.join(folders[found[1]], path))
                context.refer("script" if program else "file", target, at, self.reaction)

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        folders = context.variables(self.variables)
        if (found := re.search(rf"{self._PATH}$", before)) and found[1] in folders:
            start = before.rfind("/") + 1
            return [Offer(start, folder=os.path.join(folders[found[1]], before[found.start(3) : start]))]
        if found := re.search(r"\$\{?\w*$", before):
            bases = {"project": "The project's root", "package": "The plugin's root", "file": "This file's"}
            words = {f"${{{name}}}": f"{bases[self.variables[name]]} folder." for name in folders}
            return [Offer(found.start(), words)]
        return ()
