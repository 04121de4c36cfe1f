"""The small languages inside strings: rules, matchers, names, paths."""

import os
import re
from collections.abc import Callable, Iterable
from collections.abc import Mapping as Table
from typing import Any, Literal, NamedTuple, Protocol

from agentls.model.facts import NameKind, PathKind
from agentls.schema.context import Context, DeclaredName
from agentls.syntax.tree import Key, Scalar, Span


class Token(NamedTuple):
    span: Span  # in the string's value
    role: Literal["tool", "pattern", "operator", "name", "value"]
    doc: str = ""
    hint: str = ""  # the name that `doc` is about, where it is a tool's


class LoadedFile(NamedTuple):
    path: str
    plugin: str
    values: dict[str, Any]


class Surroundings(Protocol):
    def files(self, kind: str) -> Iterable[LoadedFile]:
        """The host's files of that kind that are within reach."""

    def in_home(self, relative: str) -> dict[str, Any]:
        """A JSON file's object; empty if there is none."""


class Offer(NamedTuple):
    """What may be typed from `start` in the string's value."""

    start: int
    words: Table[str, str] = {}  # each with its doc
    names: NameKind | None = None  # and the workspace's names of this kind,
    pattern: str = "{}"  # each written into this, such as "mcp__{}__"
    folder: str | None = None  # and the files in this folder
    find: Callable[[Surroundings], Iterable[tuple[str, str]]] | None = None  # and these, with descriptions
    in_shell_quotes: bool = False  # the words are inserted between double quotes
    in_shell_word: bool = False  # no quotes are open, so a word with a space needs its own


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
        if not node.text:
            return
        at = context.within(node, 0, len(node.text))
        if self.defines:
            context.facts.append(DeclaredName(self.kind, node.text, at))
            for again in node.repeats if isinstance(node, Key) else ():  # as in `[servers.docs.env]`
                context.refer(self.kind, node.text, context.within(again, 0, len(node.text)))
        else:
            context.refer(self.kind, node.text, at, self.reaction)

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        return () if self.defines else [Offer(0, names=self.kind)]


class RelativePath(Language):
    """A file or folder, counted from the root of the project or plugin."""

    kind: PathKind = "file"

    def __init__(self, reaction: str) -> None:
        self.reaction = reaction

    def base(self, context: Context) -> str:
        return context.placement.root

    def check(self, node: Scalar, context: Context) -> None:
        if node.text and not re.search(r"[$*~{]|://", node.text):
            at = context.within(node, 0, len(node.text))
            context.refer_to_path(self.kind, self.base(context), node.text, at, self.reaction)

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        start = before.rfind("/") + 1
        return [Offer(start, folder=os.path.join(self.base(context), before[:start]))]


class NearbyPath(RelativePath):
    """One counted from the folder of the file that holds it. An absolute one is for some other machine."""

    def base(self, context: Context) -> str:
        return os.path.dirname(context.path)

    def check(self, node: Scalar, context: Context) -> None:
        if not re.match(r"[/\\]|\w:", node.text):
            super().check(node, context)
