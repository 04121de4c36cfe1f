"""The commands that the hand-written pages show."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
GENERATED = ROOT / "docs" / "diagnostics.md"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted({*ROOT.glob("docs/*.md")} - {GENERATED})]

_BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")
_PROMPT = re.compile(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)")
_PROGRAMS = r"(?:agentls|pip|pytest|uv) |python (?!-c)|\.ci/|scripts/\w(?![\w/]*\.py)"
_IN_PROSE = re.compile(rf"`((?:{_PROGRAMS})[^`\n]*)`")
_WORKFLOW_STEP = re.compile(r"run: uvx --from \S+ (agentls .*)")


class Command(NamedTuple):
    line: str
    output: str | None = None  # only a `console` block shows it
    output_start: int = 0  # in the page's text

    @property
    def words(self):
        return shlex.split(self.line, comments=True)


def in_blocks(page):
    for block in _BLOCK.finditer(page.read_text(encoding="utf-8")):
        language, text = block.groups()
        if language == "console":
            for shown in _PROMPT.finditer(text):
                yield Command(shown[1], shown[2], block.start(2) + shown.start(2))
        elif language in ("sh", "bash", "shell"):
            yield from (Command(line) for line in re.split(r"\n| && ", text) if line.strip())
        elif language == "yaml":
            yield from map(Command, _WORKFLOW_STEP.findall(text))


def prose_of(page):
    return _BLOCK.sub("", page.read_text(encoding="utf-8"))


def in_prose(page):
    return [Command(line) for line in _IN_PROSE.findall(prose_of(page))]
