"""Comments that silence diagnostics: `# agentls: ignore[code]` and `ignore-file[code]`."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from agentls import limits
from agentls.analysis.fixing import behaviour
from agentls.analysis.verdict import Analysis, analyse
from agentls.model.facts import Suppression
from agentls.model.findings import Finding, Fix
from agentls.schema.formats import Yaml
from agentls.schema.wording import code
from agentls.syntax.editor import apply_edits
from agentls.syntax.fences import find_fences
from agentls.syntax.lines import line_break, line_end, line_start
from agentls.syntax.tree import Edit, Node, Scalar, Span, descendants

_COMMENT = r"(?<!\S)#[ \t]*agentls:[ \t]*ignore(-file)?\b(?:\[([^\]\r\n]{0,1000})\])?"
# The next line that is not a comment, and those that belong to it: deeper ones and its list's items.
_NEXT_ENTRY = r"(?:\s*\n|[ \t]*#.*)*+(([ \t]*+)(?:-.*(?:\s*\n\2[ \t].*)*+|.*(?:\s*\n\2[ \t-].*)*+))"


def suppression_fix(analysis: Analysis, found: Finding) -> Fix | None:
    """Adds the comment at the nearest place where every host takes it for one, if there is such a place."""
    text = analysis.document.text
    block, at = _commentable(analysis), found.span.start
    if not block or found.code == "unused-suppression":
        return None
    in_block = block.start <= at < block.end
    entries = [entry.start() for entry in re.compile(r"(?m)^[^\s#-]").finditer(text, block.start, at + 1)]
    starts = [line_start(text, at), *entries[-1:]] if in_block else [block.start]
    comment = f"# agentls: {'ignore' if in_block else 'ignore-file'}[{found.code}]"
    edits = (_line_above(text, start, comment) for start in starts)
    edit = next((edit for edit in edits if _only_silences(analysis, edit, found)), None)
    title = f"Ignore {code(found.code)} {'here' if in_block else 'in this file'}"
    return Fix(title, lambda editor: [edit], safe=True) if edit else None


def _commentable(analysis: Analysis) -> Span | None:
    """The part of the text in which `#` starts a comment."""
    text, form = analysis.document.text, analysis.document.placements[0].kind.format
    if isinstance(form, Yaml) or form.notation.assigns:
        return Span(0, len(text) + 1)
    fenced = find_fences(text)
    return fenced.block if fenced else None


def _line_above(text: str, start: int, new: str) -> Edit:
    line = text[start : line_end(text, start)]
    return Edit(start, start, line[: len(line) - len(line.lstrip())] + new + line_break(text))


def _only_silences(before: Analysis, edit: Edit, found: Finding) -> bool:
    after = analyse(before.document._replace(text=apply_edits(before.document.text, [edit])))
    at = found.span.start
    if at >= edit.start:
        at += len(edit.text)
    return (
        behaviour(after) == behaviour(before)
        and [each.code for each in after.findings] == [each.code for each in before.findings]
        and any(each.covers(found._replace(span=Span(at, at))) for each in suppressions_in(after))
    )


def suppressions_in(analysis: Analysis) -> list[Suppression]:
    text = analysis.document.text
    block = _commentable(analysis)
    if not block or text.find("agentls:", *block) < 0:
        return []
    values = {span for verdict in analysis.verdicts for span in _values(text, verdict.root)}
    comments = islice(re.compile(_COMMENT).finditer(text, *block), limits.DIAGNOSTICS)
    suppressions = (
        suppression
        for comment in comments
        if not any(start <= comment.start() < end for start, end in values)
        for suppression in _parse(text, comment, block)
    )
    return list(islice(suppressions, limits.DIAGNOSTICS))


def suppressions_in_script(text: str, comments: Iterable[Span]) -> list[Suppression]:
    pattern = re.compile(_COMMENT.replace("#", "(?:#|//)"))
    ours = islice((found for span in comments for found in pattern.finditer(text, *span)), limits.DIAGNOSTICS)
    return [each for comment in ours for each in _parse(text, comment, Span(0, len(text) + 1))]


def _parse(text: str, comment: re.Match[str], block: Span) -> Iterator[Suppression]:
    line = Span(line_start(text, comment.start()), line_end(text, comment.start()))
    before = text[line.start : comment.start()].rstrip()
    if comment[1]:
        reach = Span(0, len(text))
    elif not before and (entry := re.compile(_NEXT_ENTRY).match(text, line.end, block.end)):
        reach = Span(line.start, min(entry.end(), block.end - 1))
    else:
        reach = line
    whole = _whole_comment(text, comment, line)
    names = list(re.compile(r"[^\s,]+").finditer(text, *comment.span(2))) if comment[2] else []
    if not names:
        yield Suppression("", Span(*comment.span()), reach, whole)
    for index, name in enumerate(names):
        if len(names) == 1:
            removal = whole
        elif index:
            removal = Span(names[index - 1].end(), name.end())
        else:
            removal = Span(name.start(), names[1].start())
        yield Suppression(name[0], Span(*name.span()), reach, removal)


def _whole_comment(text: str, comment: re.Match[str], line: Span) -> Span:
    """What goes with the last code. Another comment on the line stays, and so does the author's note."""
    before, after = text[line.start : comment.start()].rstrip(), text[comment.end() : line.end]
    if rest := after.lstrip():
        start = comment.start() if rest.startswith(("#", "//")) else text.index("agentls", comment.start())
        return Span(start, line.end - len(rest))
    # The line above may continue into this one.
    keeps_line = before or text[max(0, line.start - 3) : line.start].rstrip("\r\n").endswith("\\")
    return Span(line.start + len(before), line.end + (0 if keeps_line else len(line_break(text))))


def _values(text: str, root: Node) -> Iterator[Span]:
    """Where text is part of a value. A block scalar's first line may still end in a comment."""
    for node in descendants(root):
        if isinstance(node, Scalar):
            yield Span(line_end(text, node.start) if node.style in ("|", ">") else node.start, node.end)
