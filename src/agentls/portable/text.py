"""Text with placeholders: a prompt, or a string in an MCP server."""

import re
from bisect import bisect
from collections.abc import Iterator
from collections.abc import Mapping as Table
from typing import Literal, NamedTuple

from agentls.portable.terms import Notes

Purpose = Literal["arguments", "argument", "shell", "file", "own", "variable", "default"]

# What each stands for, and the words that a prompt gets where its host would not fill it in.
_PURPOSES: dict[Purpose, tuple[str, str]] = {
    "arguments": ("the arguments", "<the arguments>"),
    "argument": ("a single argument", "<argument %s>"),
    "shell": ("the output of a shell command", "<the output of `%s`>"),
    "file": ("a file's contents", "%s"),
    "own": ("a variable that the host sets", "<%s>"),
    "variable": ("a variable", "${%s}"),
    "default": ("a variable with a default", "${%s}"),
}
# Only what may stand for a file: `@types/node` and `@app.get` do not.
MENTION = (
    r"(?<!\S)@(?!\S{300})"
    r"((?:[\w.~-]+/)+[\w.-]*\.\w+|[\w.-]+\.(?:md|txt|json|ya?ml|toml|[jt]sx?|py))(?![\w/(-])"
)
POSITION = r"\$(\d)(?!\w|[.,]\d|/|\s+per\b)"  # unless it is a price


class Spelling(NamedTuple):
    pattern: str  # a regex, in which the first group to match is the name, number or command
    template: str = ""  # with `%s` for that; empty if it is never written
    first: int = 1  # the number of the first argument
    caveat: str = ""  # how it differs from other hosts'
    # Text that only looks like it gets a space after this many characters. 0: it is harmless; -1: no way out.
    breaks_at: int = 0
    never_asks: bool = False  # the host runs such a command whatever its permission rules say


class Placeholder(NamedTuple):
    purpose: Purpose
    content: "Template"
    written: str
    doubtful: bool = False  # `$1` in a code block may well be the shell's


Template = tuple[str | Placeholder, ...]


class Placeholders:
    """Notes name a placeholder's purpose and never its text, which may be a secret."""

    def __init__(self, spellings: Table[Purpose, Spelling], *, is_prompt: bool = True) -> None:
        self.spellings = spellings
        self.is_prompt = is_prompt

    def read(self, text: str, *, nested: bool = False) -> Template:
        fences = [fence.start() for fence in re.finditer(r"\n[ \t]*```", f"\n{text}")]
        parts: list[str | Placeholder] = []
        at = 0
        for purpose, found in self._find(text):
            inside = next(filter(None, found.groups()[found.lastindex or 0 :]), "")
            if purpose == "argument":
                inside = str(int(inside) - self.spellings[purpose].first + 1)
            content = self.read(inside, nested=True) if purpose == "shell" and not nested else (inside,)
            doubtful = purpose == "argument" and bisect(fences, found.start()) % 2 == 1
            parts += [text[at : found.start()], Placeholder(purpose, content, found[0], doubtful)]
            at = found.end()
        return (*parts, text[at:])

    def write(self, template: Template, notes: Notes) -> str:
        pieces, meant, length = [], set(), 0
        for part in template:
            piece, acts = (part, False) if isinstance(part, str) else self._spell(part, notes)
            meant |= {length} if acts else set()
            pieces.append(piece)
            length += len(piece)
        return self._defuse("".join(pieces), meant, notes)

    def _spell(self, placeholder: Placeholder, notes: Notes) -> tuple[str, bool]:
        """The text, and whether the host is meant to fill it in."""
        purpose = placeholder.purpose
        content = (
            self.write(placeholder.content, notes) if purpose == "shell" else str(placeholder.content[0])
        )
        if placeholder.doubtful:
            notes.approximate("Numbered arguments in code blocks are unchanged, as they may be the shell's.")
            return placeholder.written, True
        if purpose == "default" and purpose not in self.spellings and "variable" in self.spellings:
            notes.approximate(f"{notes.target} has no defaults for variables, so each must be set.")
            purpose, content = "variable", content.partition(":-")[0]
        spelling = self.spellings.get(purpose)
        if spelling and spelling.never_asks and not notes.around.runs_unasked(content):
            reason = "would run a command in the prompt that needs approval, so the prompt names it instead"
            notes.approximate(f"{notes.target} {reason}.")
            return _PURPOSES[purpose][1].replace("%s", content), False
        if spelling and spelling.template:
            shifted = str(int(content) - 1 + spelling.first) if purpose == "argument" else content
            if re.fullmatch(spelling.pattern, spelt := spelling.template.replace("%s", shifted)):
                if spelling.caveat:
                    notes.approximate(spelling.caveat)
                return spelt, True
        noun, words = _PURPOSES[purpose]
        if not self.is_prompt:
            reason = f"{notes.target} does not fill in {noun} here, so the placeholder is plain text."
            notes.lose(reason, widens=purpose == "own")
            return placeholder.written, False
        notes.approximate(
            f"{notes.target} does not fill in {noun} here, so the prompt describes it in words."
        )
        return words.replace("%s", content), False

    def _defuse(self, text: str, meant: set[int], notes: Notes) -> str:
        gaps: dict[int, str] = {}  # what to insert where
        for purpose, found in self._find(text):
            if found.start() in meant:
                continue
            cause = f"{notes.target} would mistake some of the text for {_PURPOSES[purpose][0]}"
            breaks_at = self.spellings[purpose].breaks_at
            if breaks_at < 0:
                notes.lose(f"{cause}.", widens=True)
            elif breaks_at and found[0].startswith("${") and _is_in_shell_code(text, found.start()):
                notes.translate(f"{cause}, so shell code now has `${{NAME-}}`, which a shell reads alike.")
                gaps[found.end() - 1] = "-"
            elif breaks_at:
                notes.approximate(f"{cause}, so a space was put in there.")
                gaps[found.start() + breaks_at] = " "
            else:
                notes.approximate(f"{cause}.")
        if not gaps:
            return text
        places = [*gaps]
        pieces = zip([0, *places], [*places, None], strict=True)
        spaced = "".join(gaps.get(start, "") + text[start:end] for start, end in pieces)
        # One look-alike may have hidden another.
        return self._defuse(spaced, {at + bisect(places, at) for at in meant}, notes)

    def _find(self, text: str) -> Iterator[tuple[Purpose, re.Match[str]]]:
        either = "|".join(
            f"(?P<{purpose}>{spelling.pattern})" for purpose, spelling in self.spellings.items()
        )
        # None starts with a letter or a space, and saying so makes the search several times faster.
        if either:
            for found in re.finditer(f"(?![a-z ])(?:{either})", text):
                yield next(purpose for purpose in self.spellings if purpose == found.lastgroup), found


def _is_in_shell_code(text: str, offset: int) -> bool:
    """Only a fence that opens a block names a language."""
    fence = text.rfind("```", 0, offset)
    return fence >= 0 and re.compile(r"```(?:bash|sh|shell|zsh)\s").match(text, fence) is not None


PROSE = Placeholders({})
VERBATIM = Placeholders({}, is_prompt=False)
# Those in the commands of Gemini CLI and Qwen Code.
INJECTIONS = Placeholders(
    {
        "arguments": Spelling(r"\{\{args\}\}", "{{args}}"),
        "shell": Spelling(r"!\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}|!\{", "!{%s}", breaks_at=1),
        "file": Spelling(r"@\{([^{}]*)\}|@\{", "@{%s}", breaks_at=1),
    }
)
