"""Where opencode finds the frontmatter, and what it tries when that is not valid YAML."""

import re
from collections.abc import Iterable, Iterator

from agentls.hosts.opencode.files.scalars import resolve
from agentls.schema.costs import Cost
from agentls.schema.formats import Body, Frontmatter
from agentls.syntax.dialect import Dialect
from agentls.syntax.tree import Broken, Edit, Mapping, Pair, Parsed, Problem, Scalar, Span
from agentls.syntax.yaml import parse_rewritten, parse_yaml

REFUSES_TO_START = Cost("refuses to start", "file", stops_host=True)
LOADS_BARE = Cost("loads this file with no settings and treats the frontmatter as part of the prompt")

_SKIPS = Cost("skips this file", "file")
_DIALECT = Dialect(
    resolve, merges=True, unique_keys=True, known_tags_only=True, loose_indent=True, glued_comments=True
)
_VALUE_WITH_COLON = r"""(?m)^[a-zA-Z_][a-zA-Z0-9_]*[^\S\n]*(:[^\S\n]*+)(?!["'])(?=.*:)(?:.*\S)([^\S\r\n]*)"""
# Invalid YAML that the parser accepts, with what it reads in place of each pattern's group.
_LENIENCIES = {
    # Only the spaces before a line's first tab count as indentation.
    r"(?m)^ *(\t[ \t]*)": "",
    # The next key may start on the same line, as in `description: 'It's this: x'`.
    r"""(?m)^[\w-]+ *: +(?:"[^"\n]*"|'(?:[^'\n]|'')*+') *()(?=[^\s#].*?:\s)""": "\n",
    r"(?m)^[\w-]+ *: +()(?=\? [^:\n]*$)": "\n",
}


def frontmatter(lost: Cost, body: Body) -> Frontmatter:
    form = Frontmatter(
        opening=r"---[^\S\n]*(?:(?i:ya?ml)|json)?[^\S\n]*\n",
        closing=r"(?<=\n)---\r?\n?|\Z",
        lost=lost,
        dialect=_DIALECT,
        first_pass=_parse,
        second_pass=_retry,
        body=body,
    )
    unrepaired = lost._replace(
        reaction=f"{lost.reaction} (it does not try to repair a file that starts with a byte order mark)"
    )
    return form._replace(with_bom={"second_pass": _tolerate, "lost": unrepaired})


def _parse(source: str, block: Span, dialect: Dialect) -> Parsed:
    root, problems = parsed = parse_yaml(source, _without_last_break(source, block), dialect)
    if problems or isinstance(root, Mapping | Broken):
        return parsed
    nothing = Mapping(block.start, block.start, [])
    nothing.partial = True
    return Parsed(
        nothing, [Problem(Span(root.start, root.end), "this line does not have the form `key: value`", block)]
    )


def _tolerate(source: str, block: Span, dialect: Dialect) -> Parsed | None:
    """What opencode's parser makes of faults that it does not notice."""
    root, problems = _parse_leniently(source, block, dialect)
    if problems:
        return None
    if isinstance(root, Mapping):
        return Parsed(root, [])
    # Keys are copied out of whatever was parsed, and those of a string are its indexes.
    letters = root.value if isinstance(root, Scalar) and isinstance(root.value, str) else ""
    parts = [[Scalar(*block, text, text) for text in (str(i), letter)] for i, letter in enumerate(letters)]
    return Parsed(Mapping(*block, [Pair(*pair) for pair in parts]), [])


def _retry(source: str, block: Span, dialect: Dialect) -> Parsed | Cost | None:
    if tolerated := _tolerate(source, block, dialect):
        return tolerated
    if not source.startswith(("---\n", "---\r\n")) or block.end == len(source):
        return None
    edits = list(_as_literal_blocks(source, block))
    # The parser has cached an empty result for the same text, so only a changed text can fail again.
    if not edits and "\r\n" not in source[block.start : block.end - 1]:
        return None
    repaired = _parse_leniently(source, block, dialect, edits)
    return _SKIPS if repaired.problems else repaired


def _as_literal_blocks(source: str, block: Span) -> Iterator[Edit]:
    for line in re.compile(_VALUE_WITH_COLON).finditer(source, *block):
        yield Edit(line.end(1), line.end(1), " |-\n  ")
        yield Edit(*line.span(2), "")


def _parse_leniently(source: str, block: Span, dialect: Dialect, edits: Iterable[Edit] = ()) -> Parsed:
    block = _without_last_break(source, block)
    mended = {
        Edit(*found.span(1), text)
        for problem in parse_yaml(source, block, dialect).problems
        for pattern, text in _LENIENCIES.items()
        for found in re.compile(pattern).finditer(source, *problem.entry)
    }
    return parse_rewritten(source, block, sorted([*edits, *mended]), dialect)


def _without_last_break(source: str, block: Span) -> Span:
    """The line break before the fence is not part of the block, which matters after a blank line."""
    return Span(block.start, block.end - source.endswith("\n\n", *block))
