"""Where Claude Code ends the frontmatter, and how it repairs YAML that does not parse."""

import re

from agentls.schema.findings import Cost
from agentls.schema.formats import Body, Frontmatter
from agentls.syntax.dialect import Dialect
from agentls.syntax.tree import Edit, Parsed, Span
from agentls.syntax.writing import inline
from agentls.syntax.yaml import parse_rewritten, parse_yaml

_REPAIRABLE = r"(?m)^(?:(\t+)|[A-Za-z_-]+:[ \t]+(\S.*))"


def frontmatter(lost: Cost, body: Body) -> Frontmatter:
    return Frontmatter(
        opening=r"---\s*\n",
        closing=r"---\s*",
        lost=lost,
        dialect=Dialect(merges=True),
        second_pass=_repair,
        most_bytes=64 * 1024,
        body=body,
    )


def _repair(source: str, block: Span, dialect: Dialect) -> Parsed:
    edits = []
    for line in re.compile(_REPAIRABLE).finditer(source, *block):
        if line[1]:
            edits.append(Edit(*line.span(1), "  " * len(line[1])))
        elif _needs_quotes(value := line[2].rstrip(), dialect):
            edits.append(Edit(line.start(2), line.start(2) + len(value), inline(value)))
    return parse_rewritten(source, block, edits, dialect)


def _needs_quotes(value: str, dialect: Dialect) -> bool:
    if not re.search(r"[{}\[\]*&#!|>%@`]|: ", value) or (value[0] in "\"'" and value[0] == value[-1]):
        return False
    entry = f"key: {value}"
    return value[0] not in "[\"'" or bool(parse_yaml(entry, Span(0, len(entry)), dialect).problems)
