"""Which words of a command line name the scripts that it runs."""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

_LONGEST = 10_000  # a longer command is a program of its own
_WRAPPERS = r"exec|env|nohup|time|timeout|\d[\d.]*s?|\w+=.*"
_INTERPRETERS = (
    r"(?:ba|z|da)?sh|source|\.|python[\d.]*|py|uv|poetry|node|npx|bunx?|deno|tsx|ts-node"
    r"|ruby|perl|php|pwsh|powershell"
)
# What may stand before a script's name and takes no value.
_PREAMBLE = rf"{_INTERPRETERS}|run|-[uxyIB]+|--no-[\w-]+|--quiet|--script|-NoProfile|-File"
_GUARD = r"(?:\[|\btest) +(?:! +)?-[defrsx] |command -v "


class Script(NamedTuple):
    word: str  # without its quotes
    is_program: bool  # run directly, not by an interpreter
    elsewhere: bool  # the working folder is no longer the one that the command started in


def has_script_suffix(word: str) -> bool:
    return re.search(r"\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|cmd)$", word) is not None


@lru_cache(512)
def scripts(text: str) -> list[Script]:
    """None for a command that tests for files, since it expects some to be missing."""
    if len(text) > _LONGEST or re.search(_GUARD, text):
        return []
    from agentls.syntax.shell import parse_shell

    found, elsewhere = [], False
    for command in parse_shell(text).commands:
        program, *arguments = [*dropwhile(re.compile(_WRAPPERS).fullmatch, command.words)] or [""]
        elsewhere |= program in ("cd", "pushd")
        if "/" in program:
            found.append(Script(program, not program.endswith((".cmd", ".bat", ".ps1", ".exe")), elsewhere))
        if re.fullmatch(_INTERPRETERS, program.rpartition("/")[2]):
            script = next(dropwhile(re.compile(_PREAMBLE).fullmatch, arguments), "-")
            if script.startswith("$") or (has_script_suffix(script) and not script.startswith("-")):
                found.append(Script(script, False, elsewhere))
    return found
