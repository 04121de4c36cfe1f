"""Which words of a command line name the scripts that it runs."""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple

from agentls.syntax.programs.excerpt import Excerpt
from agentls.syntax.programs.program import Wiring
from agentls.syntax.script_names import has_script_suffix

if TYPE_CHECKING:
    from agentls.syntax.programs.shell_tree import Command

_LONGEST = 10_000  # a longer command is a program of its own
_INTERPRETERS = (
    r"(?:ba|z|da)?sh|source|\.|python[\d.]*|py|uv|poetry|node|npx|bunx?|deno|tsx|ts-node"
    r"|ruby|perl|php|pwsh|powershell"
)
# What may stand before a script's name and takes no value.
_PREAMBLE = (
    rf"{_INTERPRETERS}|run|-[euxyAIB]+|--(?:no|allow|experimental)-[\w-]+|--quiet|--script|-NoProfile|-File"
)
_GUARD = r"(?:\[|\btest) +(?:! +)?-[defrsx] |command -v "


class Script(NamedTuple):
    word: Excerpt  # without its quotes; an expansion stays as written
    interpreter: str = ""  # none if it is run directly
    folder: str = ""  # what an earlier `cd` has been given
    is_optional: bool = False  # the command tests for files, and so expects some to be missing
    wiring: Wiring = Wiring()

    @property
    def must_be_executable(self) -> bool:
        return not self.interpreter and not self.word.text.endswith((".cmd", ".bat", ".ps1", ".exe"))


def is_interpreter(program: str) -> bool:
    return re.fullmatch(_INTERPRETERS, program.rpartition("/")[2]) is not None


def script_among(arguments: list[str]) -> int | None:
    """The index of the one that an interpreter runs."""
    rest = list(dropwhile(re.compile(_PREAMBLE).fullmatch, arguments))
    if not rest or rest[0].startswith("-"):
        return None
    is_script = rest[0].startswith(("$", "~/")) or has_script_suffix(rest[0])
    return len(arguments) - len(rest) if is_script else None


@lru_cache(512)
def scripts(text: str) -> list[Script]:
    if len(text) > _LONGEST or not re.search(r"/|\.\w", text):
        return []
    try:
        return _scripts_in(Excerpt.whole(text))
    except RecursionError:
        return []


def _scripts_in(line: Excerpt) -> list[Script]:
    # tree-sitter is slow to import.
    from agentls.syntax.programs.shell_tree import ShellTree, unquoted
    from agentls.syntax.programs.wiring import wiring_of

    tree = ShellTree(line)
    found, folder, is_optional = [], "", re.search(_GUARD, line.text) is not None
    for command in tree.commands.values():
        words = [unquoted(word, keeps_expansions=True) for word in command.words]
        texts = [word.text for word in words]
        if len(tree.commands) == 1 and re.fullmatch(r"(?:ba)?sh -l?c", " ".join(texts[:-1])):
            return _scripts_in(words[-1])
        if command.name in ("cd", "pushd"):
            folder = texts[1] if len(words) == 2 and not folder else "?"
        for index, interpreter in _script_words(command, texts):
            wiring = wiring_of(command, tree)._replace(has_arguments=index < len(words) - 1)
            found.append(Script(words[index], interpreter, folder, is_optional, wiring))
    return found


def _script_words(command: "Command", words: list[str]) -> list[tuple[int, str]]:
    """The index of each, with its interpreter."""
    found = [(0, "")] if words and "/" in words[0] else []
    index = script_among(words[1:]) if words and is_interpreter(words[0]) else None
    is_package = index is not None and words[index] in ("npx", "bunx") and "/" not in words[index + 1]
    return found if index is None or is_package else [*found, (index + 1, command.name)]
